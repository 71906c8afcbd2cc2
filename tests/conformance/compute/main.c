// The conformance suite of compute.h, on the back end that SOUTHPAW_BACKEND names.
#include "conformance/compute/suite.h"

int main(void)
{
    static const struct CMUnitTest *const lists[] = {
        group_tests,   buffer_tests, atomic_tests, counter_tests,  flow_tests,
        texture_tests, pass_tests,   order_tests,  denormal_tests,
    };
    return test_run_groups(lists, SP_COUNT_OF(lists));
}
