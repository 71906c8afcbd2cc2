// The conformance suite of the pixel stage, on the back end that SOUTHPAW_BACKEND names.
#include "conformance/pixels/suite.h"

int main(void)
{
    static const struct CMUnitTest *const lists[] = {
        sample_tests, depth_tests,    layer_tests, query_tests,
        write_tests,  printing_tests, trace_tests, reason_tests,
    };
    return test_run_groups(lists, SP_COUNT_OF(lists));
}
