// The device's conformance suite: every feature of gfx.h and pipeline.h, on the back end that
// SOUTHPAW_BACKEND names. Numbers in brackets are sections of the Direct3D 11.3 specification.
#include "conformance/device/suite.h"

int main(void)
{
    static const struct CMUnitTest *const groups[] = {
        coverage_tests,      clipping_tests,    primitive_tests,   vertex_tests,
        interpolation_tests, depth_tests,       stencil_tests,     blending_tests,
        sampling_tests,      texture_tests,     target_tests,      multisampling_tests,
        resource_tests,      large_frame_tests, random_draw_tests, random_scene_tests,
        combination_tests,
    };
    return test_run_groups(groups, SP_COUNT_OF(groups));
}
