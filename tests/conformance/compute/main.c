// The conformance suite of compute.h, on the back end that SOUTHPAW_BACKEND names.
#include "conformance/compute/suite.h"

enum {
    MAX_TESTS = 128
};

int main(void)
{
    static const struct CMUnitTest *const lists[] = {
        group_tests, buffer_tests,  atomic_tests, counter_tests,
        flow_tests,  texture_tests, pass_tests,   order_tests,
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
