// Filtering along one axis: which texels, by any address mode, and how they mix.
#ifndef SP_GFX_CPU_STAGES_SPAN_H
#define SP_GFX_CPU_STAGES_SPAN_H

#include "gfx/cpu/stages/depth.h"
#include "gfx/cpu/stages/sample.h"

// The two texels that a position lies between.
typedef struct sp_span {
    sp_vi texels[2]; // From the frame's first.
    sp_vi outside[2];
    sp_vf fraction;
} sp_span;

// The remainder, never negative, of a small value.
SP_INLINE sp_vi sp_wrapped(sp_vi value, sp_vi size)
{
    // Half more keeps the quotient away from whole numbers, where rounding could cross one.
    sp_vf turns = sp_floor((sp_to_float(value) + 0.5f) / sp_to_float(size));
    return value - sp_truncate_to_int(turns) * size;
}

// See D3D11.3, 7.18.9.
SP_INLINE sp_vi sp_address_texel(sp_address mode, sp_vi texel, sp_vi size)
{
    if (mode == SP_ADDRESS_WRAP) {
        return sp_wrapped(texel, size);
    }
    if (mode == SP_ADDRESS_MIRROR) {
        texel = sp_wrapped(texel, size * 2);
        return sp_min_int(texel, size * 2 - 1 - texel);
    }
    if (mode == SP_ADDRESS_MIRROR_ONCE) {
        texel ^= texel >> 31;
    }
    return sp_clamp_int(texel, sp_splat_int(0), size - 1);
}

SP_INLINE sp_address sp_mode_along(const sp_lookup *lookup, int axis)
{
    const sp_sampler_desc *sampler = lookup->sampler;
    return axis == 0 ? sampler->address_u : axis == 1 ? sampler->address_v : sampler->address_w;
}

// In 256ths of a texel, from the level's edge.
SP_INLINE sp_vi sp_position_in(sp_address mode, sp_vf coordinate, sp_vi size)
{
    if (mode == SP_ADDRESS_WRAP || mode == SP_ADDRESS_MIRROR) {
        coordinate -= 2 * sp_floor(coordinate * 0.5f);
    }
    // Two turns are a period of either mode. Any other is far outside the texture at 2^24.
    sp_vf scaled = coordinate * sp_to_float(size * SP_FRACTION_ONE);
    return sp_round_to_int(sp_clamp_lanes(scaled, -0x1p24f, 0x1p24f));
}

static inline sp_span sp_span_at(const sp_lookup *lookup, int axis, sp_vf coordinate, sp_vi size,
                                 sp_vi point)
{
    sp_address mode = sp_mode_along(lookup, axis);
    bool cube = lookup->texture->cube;
    sp_vi position = cube ? sp_position_in(SP_ADDRESS_CLAMP, sp_clamp_lanes(coordinate, 0, 1), size)
                          : sp_position_in(mode, coordinate, size);
    position = sp_select_int(point, position & -SP_FRACTION_ONE, position - SP_FRACTION_ONE / 2);
    sp_span result = {.fraction = sp_to_float(position & (SP_FRACTION_ONE - 1)) / SP_FRACTION_ONE};
    SP_UNROLL
    for (int i = 0; i < 2; i++) {
        sp_vi texel = (position >> SP_FRACTION_BITS) + i;
        if (cube) {
            result.texels[i] = sp_min_int(texel, size) + 1;
            continue;
        }
        texel += lookup->op->offset[axis];
        result.texels[i] = sp_address_texel(mode, texel, size) + 1;
        if (mode == SP_ADDRESS_BORDER) {
            result.outside[i] = (sp_vu)texel >= (sp_vu)size;
        }
    }
    return result;
}

// The border takes the place of the channels that the format has.
static inline void sp_apply_border(const sp_lookup *lookup, sp_vi outside, sp_vf color[4])
{
    sp_border border = lookup->sampler->border;
    for (int c = 0; c < lookup->texture->channels; c++) {
        bool lit = border == SP_BORDER_WHITE || (c == 3 && border == SP_BORDER_BLACK);
        color[c] = sp_select(
            outside, (sp_vf)sp_splat_int(lit ? sp_cpu_one(lookup->texture->layout.encoding) : 0),
            color[c]);
    }
}

SP_INLINE sp_vf sp_one_where(sp_vi mask)
{
    return (sp_vf)(mask & (sp_vi)sp_splat(1));
}

// 1 where a comparison passes, else 0. The reference is first brought to the format's range.
SP_INLINE sp_vf sp_compare_texel(const sp_lookup *lookup, int vector, sp_vf depth)
{
    sp_vf reference = SP_FLOATS(lookup->op->reference)[vector];
    if (lookup->texture->normalized) {
        reference = sp_clamp_lanes(reference, 0, 1);
    }
    return sp_one_where(sp_floats_pass(lookup->sampler->compare, reference, depth));
}

// A texel with no weight has no effect, even if it is infinite.
SP_INLINE sp_vf sp_mix_texels(sp_vf from, sp_vf to, sp_vf fraction)
{
    return sp_select((fraction == 0) | (from == to), from, from + (to - from) * fraction);
}

SP_INLINE sp_vi sp_point_lanes(const sp_lookup *lookup, int vector)
{
    if (lookup->op->kind == SP_TEXTURE_OP_GATHER) {
        return sp_splat_int(0);
    }
    sp_vi point = sp_splat_int(-(lookup->sampler->min_filter == SP_FILTER_POINT));
    if (lookup->magnified) {
        point ^= SP_INTS(lookup->magnified)[vector];
    }
    return point;
}

#endif
