// Filtering textures of floats, and comparing with them.
#include "gfx/cpu/stages/footprints.h"
#include "gfx/cpu/stages/span.h"

SP_INLINE sp_vf fraction_of(const sp_row *fractions, int vector)
{
    return sp_to_float(SP_INTS(fractions)[vector] & UINT8_MAX) * (1.0f / SP_FRACTION_ONE);
}

SP_INLINE sp_vf share_of(const sp_reads *reads, int vector)
{
    return sp_to_float(SP_INTS(&reads->shares)[vector] & UINT16_MAX) * (1.0f / SP_SHARE_ONE);
}

// The texels of a level, and those that lie below them.
typedef struct rows {
    const uint8_t *texels[2];
    const sp_row *indices[2];
} rows;

SP_INLINE rows rows_of(const sp_lookup *lookup, const sp_reads *reads, int step)
{
    const sp_cpu_texture *texture = lookup->texture;
    const sp_footprints *at = &reads->levels[step];
    size_t pitch = reads->mixed ? 0 : at->pitch * (size_t)texture->texel_bytes;
    return (rows){{texture->texels, texture->texels + pitch},
                  {&at->top, reads->mixed ? &at->bottom : &at->top}};
}

// --- Four channels ---
//
// A texel is a quad, so texels are mixed as they lie in memory, and only the result is transposed.

enum {
    TEXEL_BYTES = sizeof(float[4])
};

// Without care, an infinite texel may give NaN. No other result differs, but in the sign of a zero.
SP_INLINE sp_vf mix(sp_vf from, sp_vf to, sp_vf fraction, bool careful)
{
    if (careful) {
        return sp_mix_texels(from, to, fraction);
    }
    return from + (to - from) * fraction;
}

// Mixes the texels at `indices` with those `gap` bytes on.
SP_INLINE sp_vf mix_two(const uint8_t *texels, const uint32_t *indices, size_t gap, sp_vf fraction,
                        bool careful)
{
    return mix((sp_vf)sp_load_indexed_quads(texels, indices, TEXEL_BYTES),
               (sp_vf)sp_load_indexed_quads(texels + gap, indices, TEXEL_BYTES), fraction, careful);
}

// Adding zero gives every zero one sign, whichever loop made it. Returns the lanes that have a NaN,
// and perhaps some that have infinities.
SP_INLINE sp_vi store_colors(sp_vi colors[4], int vector, sp_row results[4])
{
    sp_transpose_quads(colors);
    SP_UNROLL
    for (int c = 0; c < 4; c++) {
        SP_FLOATS(&results[c])[vector] = (sp_vf)colors[c] + 0.0f;
    }
    sp_vf sum = ((sp_vf)colors[0] + (sp_vf)colors[1]) + ((sp_vf)colors[2] + (sp_vf)colors[3]);
    return ~sp_is_number(sum);
}

SP_INLINE bool filter_four(int vectors, rows from, const sp_footprints *at, bool careful,
                           sp_row results[4])
{
    sp_vi spoiled = {0};
    for (int i = 0; i < vectors; i++) {
        sp_vf across = fraction_of(&at->across, i);
        sp_vf down = fraction_of(&at->down, i);
        sp_vi colors[4];
        SP_UNROLL
        for (int lane = 0; lane < 4; lane++) {
            sp_vf mixed[2];
            SP_UNROLL
            for (int row = 0; row < 2; row++) {
                mixed[row] = mix_two(from.texels[row], &from.indices[row]->u[i * SP_LANES + lane],
                                     TEXEL_BYTES, sp_lane_of_quads(across, lane), careful);
            }
            colors[lane] = (sp_vi)mix(mixed[0], mixed[1], sp_lane_of_quads(down, lane), careful);
        }
        spoiled |= store_colors(colors, i, results);
    }
    return !sp_any(spoiled);
}

// For taps that lie on a row or a column of texels, as those of a separable blur do.
static bool filter_two(int vectors, const uint8_t *texels, const sp_row *indices, size_t gap,
                       const sp_row *fractions, sp_row results[4])
{
    sp_vi spoiled = {0};
    for (int i = 0; i < vectors; i++) {
        sp_vf fraction = fraction_of(fractions, i);
        sp_vi colors[4];
        SP_UNROLL
        for (int lane = 0; lane < 4; lane++) {
            colors[lane] = (sp_vi)mix_two(texels, &indices->u[i * SP_LANES + lane], gap,
                                          sp_lane_of_quads(fraction, lane), false);
        }
        spoiled |= store_colors(colors, i, results);
    }
    return !sp_any(spoiled);
}

// A texel keeps its bits, unless the sampler has another filter too, with whose they must agree.
static void read_nearest(const sp_lookup *lookup, const sp_row *indices, sp_row results[4])
{
    const uint8_t *texels = lookup->texture->texels;
    const bool as_filtered = lookup->magnified;
    for (int i = 0, vectors = lookup->vectors; i < vectors; i++) {
        sp_vi colors[4];
        sp_load_indexed_records(texels, &indices->u[i * SP_LANES], TEXEL_BYTES, colors);
        SP_UNROLL
        for (int c = 0; c < 4; c++) {
            SP_INTS(&results[c])[i] = colors[c];
            if (as_filtered) {
                SP_FLOATS(&results[c])[i] += 0.0f;
            }
        }
    }
}

static bool is_all_zero(const sp_row *row, int vectors)
{
    sp_vi bits = SP_INTS(row)[0];
    for (int i = 1, end = sp_any(bits != 0) ? 0 : vectors; i < end; i++) {
        bits |= SP_INTS(row)[i];
    }
    return !sp_any(bits != 0);
}

static void filter_level(const sp_lookup *lookup, const sp_reads *reads, int step,
                         sp_row results[4])
{
    const sp_footprints *at = &reads->levels[step];
    rows from = rows_of(lookup, reads, step);
    int vectors = lookup->vectors;
    if (reads->point) {
        read_nearest(lookup, &at->top, results);
        return;
    }
    bool sound;
    if (is_all_zero(&at->down, vectors)) {
        sound = filter_two(vectors, from.texels[0], &at->top, TEXEL_BYTES, &at->across, results);
    } else if (!reads->mixed && is_all_zero(&at->across, vectors)) {
        sound = filter_two(vectors, from.texels[0], &at->top, at->pitch * TEXEL_BYTES, &at->down,
                           results);
    } else {
        sound = filter_four(vectors, from, at, false, results);
    }
    if (!sound) {
        filter_four(vectors, from, at, true, results);
    }
}

static void mix_levels(const sp_reads *reads, int vectors, int channels, const sp_row *coarser,
                       sp_row *results)
{
    for (int i = 0; i < vectors; i++) {
        sp_vf share = share_of(reads, i);
        for (int c = 0; c < channels; c++) {
            sp_vf *result = &SP_FLOATS(&results[c])[i];
            *result = sp_mix_texels(*result, SP_FLOATS(&coarser[c])[i], share);
        }
    }
}

void sp_filter_floats(const sp_lookup *lookup, const sp_reads *reads, sp_row results[4])
{
    filter_level(lookup, reads, 0, results);
    if (reads->two_levels) {
        sp_row coarser[4];
        filter_level(lookup, reads, 1, coarser);
        mix_levels(reads, lookup->vectors, 4, coarser, results);
    }
}

// --- One channel ---

SP_INLINE void read_pair(rows from, int row, int vector, sp_vf pair[2])
{
    sp_load_pairs(from.texels[row], &from.indices[row]->u[vector * SP_LANES], sizeof(float),
                  (sp_vi *)pair);
}

static void filter_single(int vectors, rows from, const sp_footprints *at, sp_row *result)
{
    for (int i = 0; i < vectors; i++) {
        sp_vf across = fraction_of(&at->across, i);
        sp_vf top[2];
        sp_vf bottom[2];
        read_pair(from, 0, i, top);
        read_pair(from, 1, i, bottom);
        SP_FLOATS(result)
        [i] = sp_mix_texels(sp_mix_texels(top[0], top[1], across),
                            sp_mix_texels(bottom[0], bottom[1], across), fraction_of(&at->down, i));
    }
}

static void read_single(const sp_lookup *lookup, rows from, sp_row *result)
{
    for (int i = 0; i < lookup->vectors; i++) {
        sp_vf pair[2];
        read_pair(from, 0, i, pair);
        SP_FLOATS(result)
        [i] = lookup->op->reference ? sp_compare_texel(lookup, i, pair[0]) : pair[0];
    }
}

// Masks for a row's left and right texels, in the halves of a lane.
SP_INLINE sp_vh compare_row(rows from, int row, int vector, sp_vf reference, sp_compare compare)
{
    sp_vf depths[2];
    sp_load_paired(from.texels[row], &from.indices[row]->u[vector * SP_LANES], sizeof(float),
                   depths);
    return sp_pack_masks(
        sp_floats_pass(compare, SP_QUAD_SHUFFLE(reference, 0, 0, 1, 1), depths[0]),
        sp_floats_pass(compare, SP_QUAD_SHUFFLE(reference, 2, 2, 3, 3), depths[1]));
}

SP_INLINE void compare_four(const sp_lookup *lookup, rows from, const sp_footprints *at,
                            sp_compare compare, sp_row *result)
{
    const sp_vf *references = SP_FLOATS(lookup->op->reference);
    const bool normalized = lookup->texture->normalized;
    for (int i = 0, vectors = lookup->vectors; i < vectors; i++) {
        sp_vf reference = normalized ? sp_clamp_lanes(references[i], 0, 1) : references[i];
        sp_vh down = (sp_vh)SP_INTS(&at->down)[i];
        sp_vh columns = (compare_row(from, 0, i, reference, compare) & (SP_FRACTION_ONE - down)) +
                        (compare_row(from, 1, i, reference, compare) & down);
        // In the low half, 255 - across and 1 more is the left column's weight.
        sp_vi passed = sp_dot_halves((sp_vi)columns, (SP_INTS(&at->across)[i] ^ UINT8_MAX) + 1);
        SP_FLOATS(result)[i] = sp_to_float(passed) * (1.0f / (SP_FRACTION_ONE * SP_FRACTION_ONE));
    }
}

static void filter_single_level(const sp_lookup *lookup, const sp_reads *reads, int step,
                                sp_row *result)
{
    const sp_footprints *at = &reads->levels[step];
    rows from = rows_of(lookup, reads, step);
    sp_compare compare = lookup->sampler->compare;
    if (reads->point) {
        read_single(lookup, from, result);
    } else if (!lookup->op->reference) {
        filter_single(lookup->vectors, from, at, result);
    } else if (compare == SP_COMPARE_LESS_EQUAL && !reads->mixed) {
        from.indices[1] = from.indices[0]; // As it was, but now the compiler reads them once.
        compare_four(lookup, from, at, SP_COMPARE_LESS_EQUAL, result);
    } else {
        compare_four(lookup, from, at, compare, result);
    }
}

void sp_filter_one_float(const sp_lookup *lookup, const sp_reads *reads, sp_row results[4])
{
    filter_single_level(lookup, reads, 0, results);
    if (reads->two_levels) {
        sp_row coarser;
        filter_single_level(lookup, reads, 1, &coarser);
        mix_levels(reads, lookup->vectors, 1, &coarser, results);
    }
    for (int i = 0, vectors = lookup->op->reference ? 0 : lookup->vectors; i < vectors; i++) {
        SP_FLOATS(&results[1])[i] = SP_FLOATS(&results[2])[i] = sp_splat(0);
        SP_FLOATS(&results[3])[i] = sp_splat(1);
    }
}

#include <southpaw/runtime/lanes_end.h>
