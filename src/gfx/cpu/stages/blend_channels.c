// Blending in floats, where each channel becomes `source * a + destination * b`, and neither factor
// depends on the target; or the lesser or greater of the two. Channels then have no bearing on each
// other, and each gets a short loop with no choice left in it.
#include "gfx/cpu/stages/merge.h"

// One channel's rows.
typedef struct terms {
    const sp_vf *source;
    const sp_vf *source_factor;
    const sp_vf *destination_factor;
    sp_blend_op op; // MIN and MAX have no factors. Any other is made ADD.
} terms;

// Rows that are made only when a factor needs them.
typedef struct factor_rows {
    const sp_merge_target *to;
    int vectors;
    const sp_vf *made[SP_FACTOR_INV_CONSTANT + 1];
    sp_row rows[SP_FACTOR_INV_CONSTANT + 1];
} factor_rows;

static bool reads_target(sp_blend_factor factor)
{
    return factor >= SP_FACTOR_DST_COLOR && factor <= SP_FACTOR_SRC_ALPHA_SATURATE;
}

// The source times the destination's own channel only adds to the destination's factor.
static bool multiplies_by_own(const sp_blend_equation *equation, int channel)
{
    bool own = equation->src == SP_FACTOR_DST_COLOR ||
               (equation->src == SP_FACTOR_DST_ALPHA && channel == 3);
    return own && equation->op == SP_BLEND_OP_ADD;
}

static bool is_separable(const sp_blend_equation *equation, int channel)
{
    return equation->op >= SP_BLEND_OP_MIN ||
           (!reads_target(equation->dst) &&
            (multiplies_by_own(equation, channel) || !reads_target(equation->src)));
}

// A factor is `start + slope * value`, where the value is a row of the source, or else 1.
static void fill_factor(const factor_rows *all, const sp_row *values, float start, float slope,
                        sp_vf *row)
{
    int vectors = all->vectors;
    bool clamped = all->to->texture->normalized;
    for (int i = 0; !values && i < vectors; i++) {
        row[i] = sp_splat(start + slope);
    }
    for (int i = 0; values && i < vectors; i++) {
        sp_vf value = SP_FLOATS(values)[i];
        row[i] = start + slope * (clamped ? sp_clamp_lanes(value, 0, 1) : value);
    }
}

static const sp_vf *factor_row(factor_rows *all, sp_blend_factor factor, int channel)
{
    const sp_merge_target *to = all->to;
    bool of_alpha = factor == SP_FACTOR_SRC_ALPHA || factor == SP_FACTOR_INV_SRC_ALPHA;
    bool of_color = factor == SP_FACTOR_SRC_COLOR || factor == SP_FACTOR_INV_SRC_COLOR;
    bool of_constant = factor >= SP_FACTOR_CONSTANT;
    if (all->made[factor] && !of_color && !of_constant) {
        return all->made[factor];
    }
    int read = of_alpha ? 3 : channel;
    bool is_written = read < 3 || to->has_alpha;
    const sp_row *values = (of_alpha || of_color) && is_written ? &to->source[read] : NULL;
    float slope = factor == SP_FACTOR_ZERO ? 0 : 1;
    if (of_constant) {
        sp_vf constant = sp_splat(to->blend_constant[channel]);
        slope = (to->texture->normalized ? sp_clamp_lanes(constant, 0, 1) : constant)[0];
    }
    bool inverse = factor == SP_FACTOR_INV_SRC_ALPHA || factor == SP_FACTOR_INV_SRC_COLOR ||
                   factor == SP_FACTOR_INV_CONSTANT;
    sp_vf *row = SP_FLOATS(&all->rows[factor]);
    // Adding a negative zero changes nothing, not even a zero's sign.
    fill_factor(all, values, inverse ? 1 : -0.0f, inverse ? -slope : slope, row);
    return all->made[factor] = row;
}

// `spare` takes the row that neither factor has as it stands.
static terms find_terms(factor_rows *all, int channel, sp_vf *spare)
{
    const sp_merge_target *to = all->to;
    const sp_blend_equation *equation = channel < 3 ? &to->blend->color : &to->blend->alpha;
    bool multiplies = multiplies_by_own(equation, channel);
    bool is_written = channel < 3 || to->has_alpha;
    const sp_vf *values =
        is_written ? SP_FLOATS(&to->source[channel]) : factor_row(all, SP_FACTOR_ONE, channel);
    if (equation->op >= SP_BLEND_OP_MIN) {
        return (terms){values, .op = equation->op};
    }
    terms found = {
        values,
        factor_row(all, multiplies ? SP_FACTOR_ZERO : equation->src, channel),
        factor_row(all, equation->dst, channel),
    };
    if (multiplies) {
        bool clamped = to->texture->normalized;
        for (int i = 0, vectors = all->vectors; i < vectors; i++) {
            sp_vf source = clamped ? sp_clamp_lanes(found.source[i], 0, 1) : found.source[i];
            spare[i] = source + found.destination_factor[i];
        }
        return (terms){found.source_factor, found.source_factor, spare};
    }
    if (equation->op != SP_BLEND_OP_ADD) {
        const sp_vf **subtracted =
            equation->op == SP_BLEND_OP_SUBTRACT ? &found.destination_factor : &found.source_factor;
        for (int i = 0; i < all->vectors; i++) {
            spare[i] = -(*subtracted)[i];
        }
        *subtracted = spare;
    }
    return found;
}

SP_INLINE sp_vf blend(terms in, size_t vector, bool clamped, sp_vf old)
{
    sp_vf source = in.source[vector];
    if (clamped) {
        source = sp_clamp_lanes(source, 0, 1);
    }
    if (__builtin_expect(in.op != SP_BLEND_OP_ADD, 0)) {
        return in.op == SP_BLEND_OP_MIN ? sp_min(source, old) : sp_max(source, old);
    }
    return source * in.source_factor[vector] + old * in.destination_factor[vector];
}

SP_INLINE void blend_plane(const sp_merge_target *to, int sample, terms in, sp_rounding rounding,
                           int32_t *plane)
{
    const sp_pixels *pixels = to->pixels;
    const sp_vi *coverage = SP_INTS(&pixels->coverage[sample]);
    const sp_vector_list *list = &to->lists[sample > 0];
    for (int n = 0, count = list->count; n < count; n++) {
        size_t i = list->vectors[n];
        sp_quad_offsets at = sp_offsets_of(pixels, i);
        sp_vf old = (sp_vf)sp_load_quads(plane, at.bytes, 1);
        sp_vf result = blend(in, i, rounding.encoding == SP_ENCODE_UNORM, old);
        sp_store_quads(plane, at.bytes,
                       (sp_vi)sp_select(coverage[i], sp_round_channel(rounding, result), old));
    }
}

// Where in the list the triangle that starts at `first` ends.
SP_INLINE int end_of_triangle(const sp_pixels *pixels, const sp_vector_list *list, int first)
{
    const uint32_t *quads = pixels->quads;
    uint32_t slot = quads[list->vectors[first] * SP_QUADS] >> SP_QUAD_SLOT_SHIFT;
    if (quads[list->vectors[list->count - 1] * SP_QUADS] >> SP_QUAD_SLOT_SHIFT == slot) {
        return list->count;
    }
    int end = first + 1;
    while (quads[list->vectors[end] * SP_QUADS] >> SP_QUAD_SLOT_SHIFT == slot) {
        end++;
    }
    return end;
}

// The way through the table is too long for a processor to overlap many turns of it, so it is cut
// in two. No triangle covers a quad twice, and so one may read all its quads before it writes any.
static void blend_srgb(const sp_merge_target *to, int sample, terms in, int32_t *plane)
{
    const sp_pixels *pixels = to->pixels;
    const sp_vi *coverage = SP_INTS(&pixels->coverage[sample]);
    const sp_vector_list *list = &to->lists[sample > 0];
    const float *table = to->srgb_table;
    sp_row olds;
    sp_row indices;
    for (int first = 0, end; first < list->count; first = end) {
        end = end_of_triangle(pixels, list, first);
        for (int n = first; n < end; n++) {
            size_t i = list->vectors[n];
            sp_vf old = (sp_vf)sp_load_quads(plane, sp_offsets_of(pixels, i).bytes, 1);
            SP_FLOATS(&olds)[i] = old;
            SP_INTS(&indices)[i] = sp_srgb_index(blend(in, i, true, old));
        }
        for (int n = first; n < end; n++) {
            size_t i = list->vectors[n];
            sp_vf result =
                sp_select(coverage[i], sp_srgb_at(table, &indices, i), SP_FLOATS(&olds)[i]);
            sp_store_quads(plane, sp_offsets_of(pixels, i).bytes, (sp_vi)result);
        }
    }
}

static void blend_floats(const sp_merge_target *to, int channel, int sample, terms in)
{
    sp_rounding rounding = sp_rounding_of(to->srgb_table, to->texture, channel);
    int32_t *plane = to->planes[channel][sample];
    if (rounding.kind == SP_ROUND_SRGB) {
        blend_srgb(to, sample, in, plane);
        return;
    }
    SP_UNROLL
    for (int known = 0; known < SP_ROUNDING_KINDS; known++) {
        if ((int)rounding.kind == known) {
            blend_plane(to, sample, in, sp_known_rounding(rounding, known), plane);
        }
    }
}

bool sp_blend_channels(const sp_merge_target *to)
{
    if (!is_separable(&to->blend->color, 0) || !is_separable(&to->blend->alpha, 3)) {
        return false;
    }
    factor_rows all;
    all.to = to;
    all.vectors = to->pixels->vectors;
    memset(all.made, 0, sizeof all.made);
    for (unsigned channels = to->channels; channels; channels &= channels - 1) {
        int channel = __builtin_ctz(channels);
        sp_row spare;
        terms in = find_terms(&all, channel, SP_FLOATS(&spare));
        for (int sample = 0; sample < to->samples; sample++) {
            blend_floats(to, channel, sample, in);
        }
    }
    return true;
}

#include <southpaw/runtime/lanes_end.h>
