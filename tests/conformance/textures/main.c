// Every kind and format of texture: read, drawn to, copied and written. Numbers in brackets are
// sections of the Direct3D 11.3 specification.
#include "conformance/textures/suite.h"

#include <stdlib.h>

int main(void)
{
    static const struct CMUnitTest *const groups[] = {
        load_tests, sampling_tests, comparison_tests, view_tests,         target_tests,
        mip_tests,  copy_tests,     write_tests,      typed_buffer_tests, built_tests,
    };
    struct CMUnitTest *tests = NULL;
    size_t capacity = 0;
    size_t count = 0;
    for (size_t group = 0; group < SP_COUNT_OF(groups); group++) {
        for (const struct CMUnitTest *test = groups[group]; test->name; test++) {
            if (!SP_RESERVE(tests, capacity, count + 1)) {
                free(tests);
                return EXIT_FAILURE;
            }
            tests[count++] = *test;
        }
    }
    int status = test_run_all(tests, count);
    free(tests);
    return status;
}
