// What the tests of the pixel stage share. Each list of tests ends with an empty entry.
#ifndef SP_TESTS_CONFORMANCE_PIXELS_SUITE_H
#define SP_TESTS_CONFORMANCE_PIXELS_SUITE_H

#include "base/memory.h"
#include "conformance/harness.h"

#include "plain.hlsl.h"

extern const struct CMUnitTest depth_tests[];
extern const struct CMUnitTest layer_tests[];
extern const struct CMUnitTest printing_tests[];
extern const struct CMUnitTest query_tests[];
extern const struct CMUnitTest reason_tests[];
extern const struct CMUnitTest sample_tests[];
extern const struct CMUnitTest trace_tests[];
extern const struct CMUnitTest write_tests[];

#define WHITE ((sp_color){1, 1, 1, 1})
#define RED ((sp_color){1, 0, 0, 1})
#define GREEN ((sp_color){0, 1, 0, 1})
#define CLEAR ((sp_color){0, 0, 0, 0})
#define ADDITIVE ((sp_blend_state){{SP_FACTOR_ONE, SP_FACTOR_ONE}, {SP_FACTOR_ONE, SP_FACTOR_ONE}})

// Direct3D's four samples, in pixels from a pixel's top left corner.
extern const float sample_places[4][2];

typedef struct vertex {
    float position[4];
    sp_color color;
} vertex;

// At a place in the open pass, in pixels.
vertex vertex_at(sp_device *device, float x, float y, float depth, sp_color color);

// Two clockwise triangles, of which the first has the top right corner.
void make_rectangle(sp_device *device, sp_rect area, float depth, sp_color color, vertex six[6]);

// Sets a pipeline that reads those vertices. The vertex shader is plain_VS unless one is given.
void use_pipeline(sp_device *device, sp_pipeline_desc desc);
void use_vertices(sp_device *device, const vertex *vertices, int count);

void draw_vertices(sp_device *device, const vertex *vertices, int count);
void draw_rectangle(sp_device *device, sp_rect area, float depth, sp_color color);

// Covers the open pass with one triangle.
void draw_everywhere(sp_device *device, float depth, sp_color color);

// Begins a pass on a new RGBA16F target with D24S8 depth, and returns the target.
sp_texture begin_target(sp_device *device, int width, int height, int samples);

// Ends the pass, and reads its target. If that has four samples, each channel is one's red.
const sp_image *end_target(sp_device *device, sp_texture target);

// Fails unless a picture is exactly one colour within an area, and another elsewhere.
void assert_area(const sp_image *picture, sp_irect area, sp_color inside, sp_color outside);

// Skips a test of what Direct3D leaves open, or of what only the CPU back end has.
void need_cpu(sp_device *device);

// Fails unless a text has these lines, given as one string, in this order. Each may be a part of
// its line.
#define assert_lines(text, lines) test_assert_lines(text, lines, __FILE__, __LINE__)
void test_assert_lines(const char *text, const char *lines, const char *file, int line);

#endif
