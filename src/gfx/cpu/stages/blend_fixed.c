// Blending bytes by the source's alpha, or multiplying them, in 16-bit fixed point. Direct3D asks a
// blend for no more than its target's precision (D3D11.3, 17.5).
#include "gfx/cpu/pixel_plan.h"

#include "gfx/cpu/stages/merge.h"

// Channels are 8.8 numbers, two to a lane: red with blue, and green with alpha.
typedef struct source {
    sp_vh halves[2]; // Times their factors.
    sp_vh opacity;   // In 65536ths, in both halves.
} source;

// What the loop is compiled for.
typedef struct blender {
    sp_blend_equation color;
    sp_blend_equation alpha;
    bool tinted; // See tinted.c.
    int first_sample;
    int end_sample;
    bool all_channels;
} blender;

// A factor is the source's alpha, ANDed and then XORed with these.
typedef struct factor_bits {
    uint32_t kept;
    uint32_t flipped;
} factor_bits;

// The source is then read as if its factor were 1, and meets the destination later.
SP_INLINE bool multiplies(sp_blend_factor factor)
{
    return factor == SP_FACTOR_DST_COLOR || factor == SP_FACTOR_DST_ALPHA;
}

SP_INLINE factor_bits bits_of(sp_blend_factor factor)
{
    return (factor_bits){
        factor == SP_FACTOR_SRC_ALPHA || factor == SP_FACTOR_INV_SRC_ALPHA ? UINT16_MAX : 0,
        factor == SP_FACTOR_ONE || factor == SP_FACTOR_INV_SRC_ALPHA || multiplies(factor)
            ? UINT16_MAX
            : 0,
    };
}

SP_INLINE sp_vh apply_factors(sp_vh values, sp_vh opacity, sp_blend_factor low_half,
                              sp_blend_factor high_half)
{
    factor_bits low = bits_of(low_half);
    factor_bits high = bits_of(high_half);
    sp_vu factors =
        ((sp_vu)opacity & (low.kept | high.kept << 16)) ^ (low.flipped | high.flipped << 16);
    return sp_multiply_high(values, (sp_vh)factors);
}

SP_INLINE source read_floats(const sp_merge_target *to, blender by, size_t vector)
{
    sp_vf color[4];
    sp_read_source(to, vector, color);
    sp_vf opacity = sp_clamp_lanes(color[3], 0, 1);
    sp_vu fixed[4];
    SP_UNROLL
    for (int c = 0; c < 4; c++) {
        sp_blend_factor factor = c < 3 ? by.color.src : by.alpha.src;
        sp_vf value = c < 3 ? sp_clamp_lanes(color[c], 0, 1) : opacity;
        if (factor != SP_FACTOR_ONE && !multiplies(factor)) {
            value *= factor == SP_FACTOR_ZERO ? sp_splat(0) : opacity;
        }
        fixed[c] = (sp_vu)sp_round_to_int(value * (255 * 256));
    }
    return (source){{(sp_vh)(fixed[0] | fixed[2] << 16), (sp_vh)(fixed[1] | fixed[3] << 16)},
                    sp_both_halves(sp_round_to_int(opacity * UINT16_MAX))};
}

// In a blended draw, each vector is of one triangle.
SP_INLINE source read_tinted(const sp_pixels *pixels, blender by, size_t vector, uint32_t slot)
{
    source found;
    SP_UNROLL
    for (int i = 0; i < 2; i++) {
        found.halves[i] = sp_multiply_high((sp_vh)SP_INTS(&pixels->fixed_colors[i])[vector],
                                           (sp_vh)sp_splat_int(pixels->tints[i][slot]));
    }
    found.opacity = sp_as_factor(sp_high_halves(found.halves[1]));
    if (by.color.src != SP_FACTOR_ONE || by.alpha.src != SP_FACTOR_ONE) {
        found.halves[0] = apply_factors(found.halves[0], found.opacity, by.color.src, by.color.src);
        found.halves[1] = apply_factors(found.halves[1], found.opacity, by.color.src, by.alpha.src);
    }
    return found;
}

// One vector of halves, with half a code more, so that dropping the low byte rounds.
SP_INLINE sp_vh blend_halves(sp_vh from, sp_vh opacity, sp_vh old, sp_blend_equation low,
                             sp_blend_equation high)
{
    if (multiplies(low.src) || multiplies(high.src)) {
        uint32_t halves =
            (multiplies(low.src) ? 0xffffu : 0) | (multiplies(high.src) ? 0xffff0000u : 0);
        from = (sp_vh)sp_select_int(sp_splat_int((int32_t)halves),
                                    (sp_vi)sp_multiply_high(old, sp_as_factor(from)), (sp_vi)from);
    }
    return sp_add_saturated(from + 128, apply_factors(old, opacity, low.dst, high.dst));
}

SP_INLINE void blend(sp_merge_target to, blender by)
{
    const int32_t bits = sp_byte_mask(to.channels);
    const uint32_t *quads = to.pixels->quads;
    const sp_vector_list *list = &to.lists[by.first_sample];
    for (int n = 0, count = list->count; n < count; n++) {
        size_t i = list->vectors[n];
        source from = by.tinted
                          ? read_tinted(to.pixels, by, i, quads[i * SP_QUADS] >> SP_QUAD_SLOT_SHIFT)
                          : read_floats(&to, by, i);
        sp_quad_offsets at = sp_offsets_of(to.pixels, i);
        for (int sample = by.first_sample; sample < by.end_sample; sample++) {
            sp_vi old = sp_load_quads(to.planes[0][sample], at.bytes, 1);
            sp_vh low =
                blend_halves(from.halves[0], from.opacity, (sp_vh)old << 8, by.color, by.color);
            sp_vh high =
                blend_halves(from.halves[1], from.opacity, (sp_vh)old & 0xff00, by.color, by.alpha);
            sp_vi covered = SP_INTS(&to.pixels->coverage[sample])[i];
            sp_vi blended = (sp_vi)(low >> 8 | (high & 0xff00));
            sp_store_quads(to.planes[0][sample], at.bytes,
                           by.all_channels ? sp_select_by_sign(covered, blended, old)
                                           : sp_select_int(covered & bits, blended, old));
        }
    }
}

SP_INLINE bool lays_over(sp_blend_equation equation)
{
    return equation.src == SP_FACTOR_ONE && equation.dst == SP_FACTOR_INV_SRC_ALPHA;
}

// The loop is compiled again for laying a premultiplied source over the target.
SP_INLINE void blend_samples(const sp_merge_target *to, bool tinted)
{
    const sp_blend_equation over = {SP_FACTOR_ONE, SP_FACTOR_INV_SRC_ALPHA};
    sp_blend_equation color = to->blend->color;
    sp_blend_equation alpha = to->blend->alpha;
    if (to->samples > 1) {
        blend(*to, (blender){color, alpha, tinted, 1, SP_MAX_SAMPLES});
    }
    if (to->has_alpha && to->channels == SP_CHANNEL_ALL && lays_over(color) && lays_over(alpha)) {
        blend(*to, (blender){over, over, tinted, 0, 1, .all_channels = true});
    } else {
        blend(*to, (blender){color, alpha, tinted, 0, 1});
    }
}

bool sp_blend_fixed(const sp_merge_target *to)
{
    if (to->pixels->tinted) {
        blend_samples(to, true);
        return true;
    }
    bool can = sp_cpu_blends_in_fixed_point(to->texture, to->blend);
    if (can) {
        blend_samples(to, false);
    }
    return can;
}

#include <southpaw/runtime/lanes_end.h>
