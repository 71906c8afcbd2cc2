// Blending bytes by the source's alpha, in 16-bit fixed point. Direct3D asks a blend for no more
// than its target's precision (D3D11.3, 17.5).
#include "gfx/cpu/stages/merge.h"

SP_INLINE bool blends_by_alpha(const sp_blend_equation *equation)
{
    return equation->op == SP_BLEND_OP_ADD &&
           (equation->src == SP_FACTOR_ZERO || equation->src == SP_FACTOR_ONE ||
            equation->src == SP_FACTOR_SRC_ALPHA) &&
           (equation->dst == SP_FACTOR_ZERO || equation->dst == SP_FACTOR_ONE ||
            equation->dst == SP_FACTOR_SRC_ALPHA || equation->dst == SP_FACTOR_INV_SRC_ALPHA);
}

// A destination factor is the source's alpha, ANDed and then XORed with these.
static uint32_t alpha_kept(sp_blend_factor factor)
{
    return factor == SP_FACTOR_SRC_ALPHA || factor == SP_FACTOR_INV_SRC_ALPHA ? 0xffff : 0;
}

static uint32_t alpha_flipped(sp_blend_factor factor)
{
    return factor == SP_FACTOR_ONE || factor == SP_FACTOR_INV_SRC_ALPHA ? 0xffff : 0;
}

// Channels are 8.8 numbers, two to a lane: red with blue, and green with alpha.
SP_INLINE void blend_by_alpha(sp_merge_target to, int first_sample, int end_sample,
                              sp_blend_equation color, sp_blend_equation alpha)
{
    const uint32_t both_halves = 1 | 1 << 16;
    const uint32_t kept[2] = {alpha_kept(color.dst) * both_halves,
                              alpha_kept(color.dst) | alpha_kept(alpha.dst) << 16};
    const uint32_t flipped[2] = {alpha_flipped(color.dst) * both_halves,
                                 alpha_flipped(color.dst) | alpha_flipped(alpha.dst) << 16};
    const int32_t bits = sp_byte_mask(to.channels);
    const sp_vh half = (sp_vh){0} + 128; // Of a code, so that dropping the low byte rounds.
    const sp_vector_list *list = &to.lists[first_sample];
    for (int n = 0, count = list->count; n < count; n++) {
        size_t i = list->vectors[n];
        sp_vf source[4];
        sp_read_source(&to, i, source);
        sp_vf opacity = sp_clamp_lanes(source[3], 0, 1);
        sp_vh weight = sp_both_halves(sp_round_to_int(opacity * 65535));
        sp_vu fixed[4];
        SP_UNROLL
        for (int c = 0; c < 4; c++) {
            sp_blend_factor factor = c < 3 ? color.src : alpha.src;
            sp_vf value = c < 3 ? sp_clamp_lanes(source[c], 0, 1) : opacity;
            if (factor != SP_FACTOR_ONE) {
                value *= factor == SP_FACTOR_ZERO ? sp_splat(0) : opacity;
            }
            fixed[c] = (sp_vu)sp_round_to_int(value * (255 * 256));
        }
        sp_vh red_blue = (sp_vh)(fixed[0] | fixed[2] << 16) + half;
        sp_vh green_alpha = (sp_vh)(fixed[1] | fixed[3] << 16) + half;
        sp_vh factors[2] = {(sp_vh)(((sp_vu)weight & kept[0]) ^ flipped[0]),
                            (sp_vh)(((sp_vu)weight & kept[1]) ^ flipped[1])};
        sp_quad_offsets at = sp_offsets_of(to.pixels, i);
        for (int sample = first_sample; sample < end_sample; sample++) {
            sp_vi old = sp_load_quads(to.planes[0][sample], at.bytes, 1);
            sp_vh low = sp_add_saturated(red_blue, sp_multiply_high((sp_vh)old << 8, factors[0]));
            sp_vh high =
                sp_add_saturated(green_alpha, sp_multiply_high((sp_vh)old & 0xff00, factors[1]));
            sp_vi mask = SP_INTS(&to.pixels->coverage[sample])[i] & bits;
            sp_store_quads(to.planes[0][sample], at.bytes,
                           sp_select_int(mask, (sp_vi)(low >> 8 | (high & 0xff00)), old));
        }
    }
}

// The loop is compiled again for premultiplied sources, and for laying those over the target.
static void blend_quickly(sp_merge_target to)
{
    const sp_blend_equation over = {SP_FACTOR_ONE, SP_FACTOR_INV_SRC_ALPHA};
    sp_blend_equation color = to.blend->color;
    sp_blend_equation alpha = to.blend->alpha;
    if (to.samples > 1) {
        blend_by_alpha(to, 1, SP_MAX_SAMPLES, color, alpha);
    }
    if (!to.has_alpha || color.src != SP_FACTOR_ONE || alpha.src != SP_FACTOR_ONE) {
        blend_by_alpha(to, 0, 1, color, alpha);
    } else if (color.dst == over.dst && alpha.dst == over.dst) {
        blend_by_alpha(to, 0, 1, over, over);
    } else {
        blend_by_alpha(to, 0, 1, (sp_blend_equation){over.src, color.dst},
                       (sp_blend_equation){over.src, alpha.dst});
    }
}

bool sp_blend_fixed(const sp_merge_target *to)
{
    bool can = to->texture->storage == SP_STORE_BYTES && blends_by_alpha(&to->blend->color) &&
               blends_by_alpha(&to->blend->alpha);
    if (can) {
        blend_quickly(*to);
    }
    return can;
}

#include <southpaw/runtime/lanes_end.h>
