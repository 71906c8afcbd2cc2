// Any blend into a target that is kept in floats, a vector at a time.
#include "gfx/cpu/stages/merge.h"

typedef struct blend_inputs {
    sp_vf source[4];
    sp_vf destination[4];
    sp_vf constant[4];
} blend_inputs;

SP_INLINE sp_vf factor_of(sp_blend_factor factor, int channel, const blend_inputs *in)
{
    switch (factor) {
    case SP_FACTOR_ZERO:
        return sp_splat(0);
    case SP_FACTOR_SRC_COLOR:
        return in->source[channel];
    case SP_FACTOR_INV_SRC_COLOR:
        return 1 - in->source[channel];
    case SP_FACTOR_SRC_ALPHA:
        return in->source[3];
    case SP_FACTOR_INV_SRC_ALPHA:
        return 1 - in->source[3];
    case SP_FACTOR_DST_COLOR:
        return in->destination[channel];
    case SP_FACTOR_INV_DST_COLOR:
        return 1 - in->destination[channel];
    case SP_FACTOR_DST_ALPHA:
        return in->destination[3];
    case SP_FACTOR_INV_DST_ALPHA:
        return 1 - in->destination[3];
    case SP_FACTOR_SRC_ALPHA_SATURATE:
        return channel == 3 ? sp_splat(1) : sp_min(in->source[3], 1 - in->destination[3]);
    case SP_FACTOR_CONSTANT:
        return in->constant[channel];
    case SP_FACTOR_INV_CONSTANT:
        return 1 - in->constant[channel];
    default:
        return sp_splat(1);
    }
}

static sp_vf blend_channel(const sp_blend_state *blend, int channel, const blend_inputs *in)
{
    const sp_blend_equation *equation = channel < 3 ? &blend->color : &blend->alpha;
    sp_vf source = in->source[channel];
    sp_vf destination = in->destination[channel];
    if (equation->op == SP_BLEND_OP_MIN || equation->op == SP_BLEND_OP_MAX) {
        return equation->op == SP_BLEND_OP_MIN ? sp_min(source, destination)
                                               : sp_max(source, destination);
    }
    source *= factor_of(equation->src, channel, in);
    destination *= factor_of(equation->dst, channel, in);
    return equation->op == SP_BLEND_OP_ADD        ? source + destination
           : equation->op == SP_BLEND_OP_SUBTRACT ? source - destination
                                                  : destination - source;
}

static void blend_floats(const sp_merge_target *to, int vector, int sample, blend_inputs *in)
{
    const uint32_t *offsets = &to->pixels->offsets[vector * SP_QUADS];
    for (int c = 0; c < 4; c++) {
        in->destination[c] = c < to->texture->channels
                                 ? (sp_vf)sp_load_quads(to->planes[c][sample], offsets, 1)
                                 : sp_splat(c == 3);
    }
    sp_vi covered = SP_INTS(&to->pixels->coverage[sample])[vector];
    for (int c = 0; c < 4; c++) {
        if (to->channels >> c & 1) {
            sp_vf result =
                sp_quantize(to->srgb_table, to->texture, c, blend_channel(to->blend, c, in));
            sp_store_quads(to->planes[c][sample], offsets,
                           (sp_vi)sp_select(covered, result, in->destination[c]));
        }
    }
}

static void blend_vector(const sp_merge_target *to, int vector, int sample)
{
    blend_inputs in;
    sp_read_source(to, (size_t)vector, in.source);
    for (int c = 0; c < 4; c++) {
        in.constant[c] = sp_splat(to->blend_constant[c]);
        if (to->texture->normalized) {
            in.source[c] = sp_clamp_lanes(in.source[c], 0, 1);
            in.constant[c] = sp_clamp_lanes(in.constant[c], 0, 1);
        }
    }
    blend_floats(to, vector, sample, &in);
}

void sp_blend_anything(const sp_merge_target *to)
{
    for (int sample = 0; sample < to->samples; sample++) {
        const sp_vector_list *list = &to->lists[sample > 0];
        for (int n = 0; n < list->count; n++) {
            blend_vector(to, list->vectors[n], sample);
        }
    }
}

#include <southpaw/runtime/lanes_end.h>
