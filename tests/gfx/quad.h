// The least that a draw needs: a textured, tinted quad that covers its target.
#ifndef SP_TESTS_GFX_QUAD_H
#define SP_TESTS_GFX_QUAD_H

#include <southpaw/gfx.h>

// The registers of quad.hlsl.
enum {
    QUAD_CONSTANT_SLOT = 1,
    QUAD_TEXTURE_SLOT = 2,
    QUAD_SAMPLER_SLOT = 3,
    QUAD_SKY_SLOT = 0,
    QUAD_COMPARISON_SLOT = 0,
};

// A pixel is texture * tint + glow.
typedef struct quad_constants {
    sp_color tint;
    sp_color glow;
} quad_constants;

// Reads a depth texture by comparison, and a cube.
extern const sp_shader *const quad_shadow_shader;
// Reads NORMAL, which the vertex shader does not write.
extern const sp_shader *const quad_unlinkable_shader;

typedef struct test_quad {
    sp_pipeline pipeline;
    sp_buffer vertices;
    sp_buffer indices;   // Six, of 16 bits.
    sp_buffer constants; // Dynamic, with a white tint.
    sp_texture texture;  // 2x2, and white.
} test_quad;

sp_pipeline_desc quad_pipeline_desc(void);

// On failure, what was made stays with the device.
bool quad_create(sp_device *device, test_quad *quad);
void quad_destroy(sp_device *device, const test_quad *quad);

// These need an open pass. The second uses whatever is bound.
bool quad_bind(sp_device *device, const test_quad *quad);
bool quad_draw(sp_device *device, const test_quad *quad);

#endif
