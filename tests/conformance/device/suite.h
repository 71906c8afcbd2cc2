// The groups of tests that main.c runs. Each list ends with an empty entry.
#ifndef SP_TESTS_CONFORMANCE_DEVICE_SUITE_H
#define SP_TESTS_CONFORMANCE_DEVICE_SUITE_H

#include "conformance/device/drawing.h"
#include "conformance/device/rules.h"

extern const struct CMUnitTest blending_tests[];
extern const struct CMUnitTest clipping_tests[];
extern const struct CMUnitTest combination_tests[];
extern const struct CMUnitTest coverage_tests[];
extern const struct CMUnitTest depth_tests[];
extern const struct CMUnitTest interpolation_tests[];
extern const struct CMUnitTest large_frame_tests[];
extern const struct CMUnitTest multisampling_tests[];
extern const struct CMUnitTest primitive_tests[];
extern const struct CMUnitTest random_draw_tests[];
extern const struct CMUnitTest random_scene_tests[];
extern const struct CMUnitTest resource_tests[];
extern const struct CMUnitTest sampling_tests[];
extern const struct CMUnitTest stencil_tests[];
extern const struct CMUnitTest target_tests[];
extern const struct CMUnitTest texture_tests[];
extern const struct CMUnitTest vertex_tests[];

#endif
