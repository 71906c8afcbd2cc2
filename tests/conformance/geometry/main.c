// Conformance of all that lies between the vertex shader and the rasterizer, and of indirect draws.
// Numbers in brackets are sections of the Direct3D 11.3 specification.
#include "conformance/geometry/suite.h"

#include <stdlib.h>

int main(void)
{
    static const struct CMUnitTest *const groups[] = {
        stream_tests, primitive_tests, strip_tests,    pattern_tests,
        patch_tests,  distance_tests,  indirect_tests,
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
