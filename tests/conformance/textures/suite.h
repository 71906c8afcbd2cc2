// The groups of tests that main.c runs. Each list ends with an empty entry.
#ifndef SP_TESTS_CONFORMANCE_TEXTURES_SUITE_H
#define SP_TESTS_CONFORMANCE_TEXTURES_SUITE_H

#include "conformance/textures/probe.h"

extern const struct CMUnitTest built_tests[];
extern const struct CMUnitTest comparison_tests[];
extern const struct CMUnitTest copy_tests[];
extern const struct CMUnitTest load_tests[];
extern const struct CMUnitTest mip_tests[];
extern const struct CMUnitTest sampling_tests[];
extern const struct CMUnitTest target_tests[];
extern const struct CMUnitTest typed_buffer_tests[];
extern const struct CMUnitTest view_tests[];
extern const struct CMUnitTest write_tests[];

#endif
