// What the tests of run-time shaders share: short sources, and the colour that a pipeline draws.
#ifndef SP_TESTS_GFX_SHADERS_DRAWING_H
#define SP_TESTS_GFX_SHADERS_DRAWING_H

#include "conformance/harness.h"

#include <southpaw/southpaw.h>

// A pixel shader named PS that returns an expression.
#define RETURNING(expression) "float4 PS() : SV_Target { return " expression "; }\n"

// A vertex shader named VS that covers the target, and gives `value` under a semantic.
#define COVERING(semantic, value)                                                                  \
    "float4 VS(uint id : SV_VertexID, out float4 passed : " semantic ") : SV_Position\n"           \
    "{ passed = " value "; return float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1); }\n"

void write_source(const char *path, const char *text);

// These fail the test unless they succeed. A NULL vertex shader is one that covers the target.
sp_shader *compile_text(const char *source);
sp_shader *compile_file(const char *path, const char *entry);
sp_pipeline pipeline_of(sp_device *device, const sp_shader *vertex, const sp_shader *pixel);

// Draws to a float target. `constants`, unless it is NULL, is bound to every b register.
sp_color color_drawn(sp_device *device, sp_pipeline pipeline, const void *constants, size_t size);

// Fails unless a pipeline that needs no constants draws this red.
#define assert_red(device, pipeline, red)                                                          \
    assert_near(color_drawn(device, pipeline, NULL, 0).r, red, 0)

// An entry of a test list, whose `*state` is a device that watches shaders and keeps its messages.
#define watching_test(function)                                                                    \
    cmocka_unit_test_setup_teardown(function, start_watching, stop_watching)
int start_watching(void **state);
int stop_watching(void **state);

// Presents, and fails unless that logs so many reloads, and one warning that has `warning` in it or
// else, given NULL, none.
#define assert_presents(device, reloads, warning)                                                  \
    check_present(device, reloads, warning, __FILE__, __LINE__)
void check_present(sp_device *device, int reloads, const char *warning, const char *file, int line);

#endif
