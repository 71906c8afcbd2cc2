// Conformance of all that lies between the vertex shader and the rasterizer, and of indirect draws.
// Numbers in brackets are sections of the Direct3D 11.3 specification.
#include "conformance/geometry/suite.h"

int main(void)
{
    static const struct CMUnitTest *const groups[] = {
        stream_tests, primitive_tests, strip_tests,    pattern_tests,
        patch_tests,  distance_tests,  indirect_tests,
    };
    return test_run_groups(groups, SP_COUNT_OF(groups));
}
