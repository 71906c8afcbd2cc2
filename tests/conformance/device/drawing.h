// Short ways to draw with suite.hlsl and to check the result. Positions are in pixels of the open
// pass. Everything here fails the test if the device refuses it.
#ifndef SP_TESTS_CONFORMANCE_DEVICE_DRAWING_H
#define SP_TESTS_CONFORMANCE_DEVICE_DRAWING_H

#include "base/memory.h"
#include "conformance/harness.h"
#include "suite.hlsl.h"

#define CLEAR sp_rgba(0, 0, 0, 0)
#define RED sp_rgb(1, 0, 0)
#define GREEN sp_rgb(0, 1, 0)
#define BLUE sp_rgb(0, 0, 1)
#define WHITE sp_rgb(1, 1, 1)
#define STEP (1.0f / 255)

typedef struct vertex {
    sp_vec4 position;
    sp_color color;
    sp_vec4 coords;
} vertex;

// What VSInstanced reads from slot 1.
typedef struct instance {
    sp_vec4 shift; // Added to the position, in clip space.
    sp_color shade;
} instance;

// A rectangle whose coordinates start at its top left, and change by `across` and `down` over it.
typedef struct box {
    sp_rect area; // Default: the whole pass.
    float depth;
    sp_color color;
    sp_vec4 coords;
    sp_vec4 across;
    sp_vec4 down;
} box;

vertex vertex_at(const sp_device *device, float x, float y, float depth, sp_color color);

// The same place on the target, at another w.
vertex with_w(vertex point, float w);

// Fills in the plain shaders and the layout of `vertex` where the descriptor has none.
sp_pipeline make_pipeline(sp_device *device, sp_pipeline_desc desc);
void use_pipeline(sp_device *device, sp_pipeline_desc desc);

sp_buffer make_buffer(sp_device *device, sp_buffer_kind kind, const void *data, size_t size);
sp_buffer make_dynamic_buffer(sp_device *device, sp_buffer_kind kind, size_t size);
sp_texture make_texture(sp_device *device, sp_texture_desc desc);
sp_texture make_solid_texture(sp_device *device, sp_color color);

// Binds new constants to a register.
void use_constants(sp_device *device, sp_stages stages, int slot, const void *data, size_t size);

// Binds a new sampler to a register of the pixel shader.
void use_sampler(sp_device *device, int slot, sp_sampler_desc desc);

// Begins a pass on the cleared screen, or on one cleared colour target.
void begin_screen(sp_device *device);
sp_texture begin_target(sp_device *device, sp_format format, int width, int height);

// Begins a pass on as many cleared colour targets as there can be.
sp_pass_desc begin_targets(sp_device *device, sp_format format, int width, int height);

// Ends the pass, and reads the screen or a target.
const sp_image *end_screen(sp_device *device);
const sp_image *end_target(sp_device *device, sp_texture target);

void draw_vertices(sp_device *device, const vertex *vertices, int count);

// Two clockwise triangles.
void box_vertices(const sp_device *device, box shape, vertex vertices[6]);
void draw_box(sp_device *device, box shape);

// A colour of whole 255ths.
sp_color random_color(uint64_t *seed);

// Fills memory with seeded bytes.
void random_bytes(uint64_t *seed, void *bytes, size_t size);

// Fails unless the picture is `inside` within the area and `outside` elsewhere.
#define assert_box(image, ...) check_box(image, __VA_ARGS__, __FILE__, __LINE__)
void check_box(const sp_image *image, sp_irect area, sp_color inside, sp_color outside,
               const char *file, int line);

// Fails unless every pixel is the colour.
#define assert_filled(image, color) assert_box(image, (sp_irect){0}, color, color)

// Fails unless the top left of the picture is as drawn in the text, whose rows each end with a
// space, and the rest is clear. The letters are r, g, b and w; a dot is clear, and ? is anything.
#define assert_pattern(image, rows) check_pattern(image, rows, __FILE__, __LINE__)
void check_pattern(const sp_image *image, const char *rows, const char *file, int line);

#endif
