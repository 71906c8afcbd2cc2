// Runs a few lines of HLSL on a texture. Everything here fails the test if the device refuses it.
#ifndef SP_TESTS_CONFORMANCE_TEXTURES_PROBE_H
#define SP_TESTS_CONFORMANCE_TEXTURES_PROBE_H

#include "base/error.h"
#include "conformance/textures/formats.h"

#include <math.h>

// The kinds of texture that shaders address by whole texels, each at an awkward size.
typedef struct texture_shape {
    sp_texture_kind kind;
    const char *type;  // "Texture1DArray"
    const char *place; // The swizzle that takes its coordinates from x, y and z: "xz".
    sp_image image;
} texture_shape;

enum {
    SHAPE_COUNT = 5
};
extern const texture_shape texture_shapes[SHAPE_COUNT];
const texture_shape *shape_of(sp_texture_kind kind);

// The shape's image, in a format and with so many mips.
sp_image image_like(const texture_shape *shape, sp_format format, int mips);

// A format for each width and kind of number.
enum {
    TYPICAL_COUNT = 7
};
extern const sp_format typical_formats[TYPICAL_COUNT];

sp_texture make_texture(sp_device *device, sp_texture_desc desc);
sp_texture make_view(sp_device *device, sp_texture_view_desc desc);

// A texture of the image's shape and format, which does not start with its texels.
sp_texture make_blank(sp_device *device, sp_image image, sp_texture_desc desc);

// As printf. The text lasts for the next seven calls.
const char *text(const char *format, ...) SP_PRINTF(1);

// Covers the open pass with a pixel shader, and whatever else `desc` asks.
void draw_code(sp_device *device, const char *source, sp_pipeline_desc desc);

// Runs a compute shader in the open pass.
void dispatch_code(sp_device *device, const char *source, int x, int y, int z);

enum {
    PROBE_SIDE = 16,
    PROBE_COUNT = PROBE_SIDE * PROBE_SIDE,
};

// An expression, which is worked out for each of PROBE_COUNT pixels. It has the resource `t`, the
// sampler `s`, the pixel's `position`, and its input as the float4 `p` and the int4 `n`.
typedef struct probe {
    const char *type; // Of `t`, without that of its texels.
    const char *expression;
    sp_texture texture;
    sp_buffer buffer;
    sp_format format; // Of the buffer.
    sp_sampler_desc sampler;
    const char *before; // Statements.
    sp_vec4 inputs[PROBE_COUNT];
    texel results[PROBE_COUNT];
} probe;

void run_probe(sp_device *device, probe *job);

// From `low` to `high`, both included.
int random_int(uint64_t *seed, int low, int high);

// Places in and just around an image, as x, y, z and mip. Those that the shape lacks are 0.
void choose_places(probe *job, const texture_shape *shape, const sp_image *image);

// Fails unless the results are the texels at those places, or zero outside the image.
void assert_places_loaded(const probe *job, const sp_image *image);

// Values for a shader to write at int3 n, in and beyond the range of every narrow format: as the
// source of a function `made(n)`, and as its result.
const char *made_source(sp_format format);
texel made_texel(sp_format format, int x, int y, int z);

#endif
