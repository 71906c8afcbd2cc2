// Every kind and format of texture: read, drawn to, copied and written. Numbers in brackets are
// sections of the Direct3D 11.3 specification.
#include "conformance/textures/suite.h"

int main(void)
{
    static const struct CMUnitTest *const groups[] = {
        load_tests, sampling_tests, comparison_tests, view_tests,         target_tests,
        mip_tests,  copy_tests,     write_tests,      typed_buffer_tests, built_tests,
    };
    return test_run_groups(groups, SP_COUNT_OF(groups));
}
