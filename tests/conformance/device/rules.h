// Direct3D 11's rules, written as plainly as they can be, to compute what tests should see.
#ifndef SP_TESTS_CONFORMANCE_DEVICE_RULES_H
#define SP_TESTS_CONFORMANCE_DEVICE_RULES_H

#include <southpaw/gfx.h>

enum {
    SUBPIXELS = 256
};

// A position on the target, in 256ths of a pixel.
typedef struct point {
    int64_t x;
    int64_t y;
} point;

// Twice the area, which is positive for a clockwise triangle.
int64_t rule_area(point a, point b, point c);

// Whether a triangle of either winding covers a sample, by the top-left rule [3.4.2.1].
bool rule_covers(const point corners[3], point sample);

// Where a sample of a pixel lies, with 1 or 4 samples [19.2.4].
point rule_sample_position(int x, int y, int sample, int samples);

bool rule_compare(sp_compare compare, double incoming, double stored);
uint8_t rule_stencil(sp_stencil_op op, uint8_t stored, uint8_t reference);

// The blend equation and write mask, with no clamping or rounding.
sp_color rule_blend(const sp_blend_state *blend, sp_color source, sp_color destination,
                    sp_color constant);

// What a target of this format holds after a colour is written, as test_pixel() gives it.
sp_color rule_store(sp_format format, sp_color color);

// What a shader or the blender reads from a stored colour.
sp_color rule_load(sp_format format, sp_color stored);

// Isotropic sampling of a layer of an uncompressed image, before bias and clamping [7.18].
sp_color rule_sample(const sp_image *image, int layer, const sp_sampler_desc *sampler, double u,
                     double v, double lod);

// The direction through a point of a cube's face, where u and v run from 0 to 1 [7.18.11].
sp_vec3 rule_cube_direction(int face, float u, float v);

#endif
