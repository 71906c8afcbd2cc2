// The conformance suite of the pixel stage, on the back end that SOUTHPAW_BACKEND names.
#include "conformance/pixels/suite.h"

enum {
    MAX_TESTS = 128
};

int main(void)
{
    static const struct CMUnitTest *const lists[] = {
        sample_tests, depth_tests,    layer_tests, query_tests,
        write_tests,  printing_tests, trace_tests, reason_tests,
    };
    struct CMUnitTest tests[MAX_TESTS];
    size_t count = 0;
    for (size_t i = 0; i < SP_COUNT_OF(lists); i++) {
        for (const struct CMUnitTest *test = lists[i]; test->name; test++) {
            assert_true(count < MAX_TESTS);
            tests[count++] = *test;
        }
    }
    return test_run_all(tests, count);
}
