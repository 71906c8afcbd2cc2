// Which texels the quick filters read, and with what weights.
//
// A level's frame (see texture.h) makes wrapping a matter of clamping, and the other modes are
// brought to that: mirrors fold the coordinate first, and a border is mixed in afterwards.
#include "gfx/cpu/stages/footprints.h"

#include "gfx/cpu/stages/span.h"

// Positions are in 256ths of a texel, from the centre of the frame's first texel. They are kept
// from `least` to the level's size plus `beyond_size`.
typedef struct axis {
    float start;
    float least;
    float beyond_size;
} axis;

SP_INLINE bool folds(const sp_lookup *lookup, int along)
{
    sp_address mode = sp_mode_along(lookup, along);
    return mode != SP_ADDRESS_CLAMP && mode != SP_ADDRESS_BORDER && !lookup->texture->cube;
}

// Half a texel more turns the floor of a position into the nearest texel.
SP_INLINE bool is_point_sampler(const sp_sampler_desc *sampler)
{
    return sampler->mag_filter == SP_FILTER_POINT && sampler->min_filter == SP_FILTER_POINT;
}

SP_INLINE axis axis_for(const sp_lookup *lookup, int along)
{
    float start = is_point_sampler(lookup->sampler) ? SP_FRACTION_ONE : SP_FRACTION_ONE / 2.0f;
    if (sp_mode_along(lookup, along) == SP_ADDRESS_WRAP || lookup->texture->cube) {
        return (axis){start, start, start};
    }
    int offset = folds(lookup, along) ? 0 : lookup->op->offset[along];
    return (axis){start + (float)(offset * SP_FRACTION_ONE), SP_FRACTION_ONE, 0};
}

SP_INLINE sp_vi position_on(axis along, sp_vf coordinate, sp_vi size)
{
    sp_vf scale = sp_to_float(size * SP_FRACTION_ONE);
    sp_vf position = sp_max(coordinate * scale + along.start, sp_splat(along.least));
    return sp_round_to_int(sp_min(position, scale + along.beyond_size));
}

// Each lane's width or height. `step` is 0 for the finer level and 1 for the coarser.
SP_INLINE sp_vi size_along(const sp_lookup *lookup, bool mixed, int along, int step, int vector)
{
    const int32_t *sizes = along ? lookup->texture->heights : lookup->texture->widths;
    return mixed ? sp_look_up(sizes, (SP_INTS(lookup->levels)[vector] >> SP_FRACTION_BITS) + step)
                 : sp_splat_int(sizes[lookup->least_level / SP_FRACTION_ONE + step]);
}

// --- Folding ---

// An offset in texels has to come before the fold, and so as a part of the level's size.
static const sp_vf *shift(const sp_lookup *lookup, bool mixed, int along, int step,
                          const sp_vf *coordinates, sp_vf *shifted)
{
    sp_vf offset = sp_splat((float)lookup->op->offset[along]);
    sp_vf distance = {0};
    for (int i = 0; i < lookup->vectors; i++) {
        if (mixed || i == 0) {
            distance = offset / sp_to_float(size_along(lookup, mixed, along, step, i));
        }
        shifted[i] = coordinates[i] + distance;
    }
    return shifted;
}

// Brings a coordinate to where clamping finishes the job.
static const sp_vf *fold(const sp_lookup *lookup, bool mixed, int along, int step, sp_row *row)
{
    const sp_vf *values = SP_FLOATS(along ? lookup->v : lookup->u);
    if (!folds(lookup, along)) {
        return values;
    }
    sp_vf *folded = SP_FLOATS(row);
    if (lookup->op->offset[along]) {
        values = shift(lookup, mixed, along, step, values, folded);
    }
    sp_address mode = sp_mode_along(lookup, along);
    int vectors = lookup->vectors;
    for (int i = 0; mode == SP_ADDRESS_WRAP && i < vectors; i++) {
        folded[i] = values[i] - sp_floor(values[i]);
    }
    for (int i = 0; mode == SP_ADDRESS_MIRROR && i < vectors; i++) {
        folded[i] = sp_abs(values[i] - 2 * sp_round(values[i] * 0.5f));
    }
    for (int i = 0; mode == SP_ADDRESS_MIRROR_ONCE && i < vectors; i++) {
        folded[i] = sp_abs(values[i]);
    }
    return folded;
}

// --- Footprints ---

// Moves the lanes that take the nearest texel onto its centre, where its neighbours have no weight.
SP_INLINE sp_vi snap(sp_vi position, sp_vi point)
{
    return (position + (point & (SP_FRACTION_ONE / 2))) & ~(point & (SP_FRACTION_ONE - 1));
}

SP_INLINE void find_footprints(const sp_lookup *lookup, const sp_vf *const coordinates[2], int step,
                               bool mixed, bool snaps, sp_reads *reads)
{
    const sp_cpu_texture *texture = lookup->texture;
    const axis horizontal = axis_for(lookup, 0);
    const axis vertical = axis_for(lookup, 1);
    const sp_vf *u = coordinates[0];
    const sp_vf *v = coordinates[1];
    const sp_row *levels = lookup->levels;
    const sp_row *layers = lookup->layers;
    sp_footprints *found = &reads->levels[step];
    sp_level level = sp_level_of(texture, lookup->least_level / SP_FRACTION_ONE + step);
    found->pitch = (size_t)level.pitch[0];
    for (int i = 0, vectors = lookup->vectors; i < vectors; i++) {
        if (mixed) {
            level = sp_level_of_lanes(texture, (SP_INTS(levels)[i] >> SP_FRACTION_BITS) + step);
        }
        sp_vi x = position_on(horizontal, u[i], level.width);
        sp_vi y = position_on(vertical, v[i], level.height);
        if (snaps) {
            sp_vi point = sp_point_lanes(lookup, i);
            x = snap(x, point);
            y = snap(y, point);
        }
        // Both factors fit in 16 bits, whose product is quicker than that of 32.
        sp_vi index = level.corner + sp_dot_halves(y >> SP_FRACTION_BITS, level.pitch) +
                      (x >> SP_FRACTION_BITS);
        if (layers) {
            index += SP_INTS(layers)[i];
        }
        if (mixed) {
            SP_INTS(&found->bottom)[i] = index + level.pitch;
        }
        SP_INTS(&found->top)[i] = index;
        SP_INTS(&found->across)[i] = (sp_vi)sp_low_byte_in_halves(x);
        SP_INTS(&found->down)[i] = (sp_vi)sp_low_byte_in_halves(y);
    }
}

// Which filters the lanes of a sampler that has two of them use, as bits.
enum {
    SOME_POINT = 1,
    SOME_LINEAR = 2,
};

static int filters_in_use(const sp_lookup *lookup)
{
    sp_vi some = {0};
    sp_vi all = sp_splat_int(-1);
    for (int i = 0; i < lookup->vectors; i++) {
        sp_vi point = sp_point_lanes(lookup, i);
        some |= point;
        all &= point;
    }
    return (sp_any(some) ? SOME_POINT : 0) | (sp_any(~all) ? SOME_LINEAR : 0);
}

static void plan_reads(const sp_lookup *lookup, sp_reads *reads)
{
    // A level with no weight changes nothing, so leaving it out gives the same bits.
    bool mixed = (lookup->least_level ^ lookup->greatest_level) >= SP_FRACTION_ONE;
    int filters = lookup->magnified ? filters_in_use(lookup) : 0;
    reads->mixed = mixed;
    reads->two_levels = lookup->sampler->mip_filter == SP_FILTER_LINEAR &&
                        (mixed || lookup->greatest_level % SP_FRACTION_ONE);
    reads->point = is_point_sampler(lookup->sampler) || filters == SOME_POINT;
    sp_row folded[2];
    const sp_vf *coordinates[2] = {0};
    for (int step = 0; step <= reads->two_levels; step++) {
        for (int along = 0; along < 2; along++) {
            if (step == 0 || lookup->op->offset[along]) {
                coordinates[along] = fold(lookup, mixed, along, step, &folded[along]);
            }
        }
        if (filters & SOME_POINT) {
            find_footprints(lookup, coordinates, step, mixed, true, reads);
        } else if (mixed) {
            find_footprints(lookup, coordinates, step, true, false, reads);
        } else {
            find_footprints(lookup, coordinates, step, false, false, reads);
        }
    }
    for (int i = 0, vectors = reads->two_levels ? lookup->vectors : 0; i < vectors; i++) {
        SP_INTS(&reads->shares)
        [i] = (sp_vi)(sp_low_byte_in_halves(SP_INTS(lookup->levels)[i]) << 8);
    }
}

// --- Borders ---
//
// Where one of an axis's two texels is outside, clamping gives all the weight to the other. So the
// result is the clamped one, times the weight that the texels inside should have had, and the
// border for the rest.

SP_INLINE bool has_border(const sp_lookup *lookup, int along)
{
    return sp_mode_along(lookup, along) == SP_ADDRESS_BORDER && !lookup->texture->cube;
}

// For each axis, whether some lane may have a texel outside, in its coarser level.
static void find_near_borders(const sp_lookup *lookup, bool nears[2])
{
    // Positive floats sort as their bits do. Any other, and NaN, then lies beyond one end.
    const sp_vi *values[2] = {SP_INTS(lookup->u), SP_INTS(lookup->v)};
    sp_vi least[2] = {values[0][0], values[1][0]};
    sp_vi greatest[2] = {least[0], least[1]};
    for (int i = 1, vectors = lookup->vectors; i < vectors; i++) {
        SP_UNROLL
        for (int along = 0; along < 2; along++) {
            least[along] = sp_min_int(least[along], values[along][i]);
            greatest[along] = sp_max_int(greatest[along], values[along][i]);
        }
    }
    int mip = (lookup->greatest_level + SP_FRACTION_ONE - 1) / SP_FRACTION_ONE;
    SP_UNROLL
    for (int along = 0; along < 2; along++) {
        int size = (along ? lookup->texture->heights : lookup->texture->widths)[mip];
        float margin = (float)(1 + __builtin_abs(lookup->op->offset[along])) / (float)size;
        nears[along] =
            has_border(lookup, along) && sp_any((least[along] < (sp_vi)sp_splat(margin)) |
                                                (greatest[along] > (sp_vi)sp_splat(1 - margin)));
    }
}

// Multiplies each lane's weight by that of its texels that are inside along one axis.
static void weigh_axis(const sp_lookup *lookup, bool mixed, int along, int step, sp_vf *weights)
{
    const axis with_border = {axis_for(lookup, along).start, 0, SP_FRACTION_ONE};
    const sp_vf *values = SP_FLOATS(along ? lookup->v : lookup->u);
    const bool snaps = lookup->magnified;
    const int kept_bits = is_point_sampler(lookup->sampler) ? -SP_FRACTION_ONE : -1;
    sp_vi size = size_along(lookup, false, along, step, 0);
    for (int i = 0, vectors = lookup->vectors; i < vectors; i++) {
        if (mixed) {
            size = size_along(lookup, true, along, step, i);
        }
        sp_vi position = position_on(with_border, values[i], size) & kept_bits;
        if (snaps) {
            position = snap(position, sp_point_lanes(lookup, i));
        }
        sp_vi to_edge = sp_min_int(position, (size + 1) * SP_FRACTION_ONE - position);
        weights[i] *= sp_min(sp_to_float(to_edge) * (1.0f / SP_FRACTION_ONE), sp_splat(1));
    }
}

// Finds the weight of all that is inside, and divides that anew between two levels. Every product
// is exact, so a lane that is wholly inside keeps its share, and gets a weight of 1.
static void weigh_inside(const sp_lookup *lookup, const bool nears[2], sp_reads *reads,
                         sp_row *inside)
{
    sp_row coarser;
    int vectors = lookup->vectors;
    for (int step = 0; step <= reads->two_levels; step++) {
        sp_vf *weights = SP_FLOATS(step ? &coarser : inside);
        for (int i = 0; i < vectors; i++) {
            weights[i] = sp_splat(1);
        }
        for (int along = 0; along < 2; along++) {
            if (nears[along]) {
                weigh_axis(lookup, reads->mixed, along, step, weights);
            }
        }
    }
    for (int i = 0; reads->two_levels && i < vectors; i++) {
        sp_vf share = sp_to_float(SP_INTS(&reads->shares)[i] & UINT16_MAX) * (1.0f / SP_SHARE_ONE);
        sp_vf from_coarser = SP_FLOATS(&coarser)[i] * share;
        sp_vf weight = SP_FLOATS(inside)[i] * (1 - share) + from_coarser;
        share = sp_clamp_lanes(from_coarser / weight * SP_SHARE_ONE, 0, SP_SHARE_ONE - 1);
        SP_INTS(&reads->shares)[i] = (sp_vi)sp_both_halves(sp_round_to_int(share));
        SP_FLOATS(inside)[i] = weight;
    }
}

static void mix_in_border(const sp_lookup *lookup, const sp_row *inside, sp_row results[4])
{
    sp_vf borders[4] = {0};
    sp_apply_border(lookup, sp_splat_int(-1), borders);
    bool compares = lookup->op->reference;
    for (int c = 0; c < (compares ? 1 : lookup->texture->channels); c++) {
        sp_vf border = borders[c];
        sp_vf *result = SP_FLOATS(&results[c]);
        for (int i = 0, vectors = lookup->vectors; i < vectors; i++) {
            if (compares) {
                border = sp_compare_texel(lookup, i, borders[c]);
            }
            // The ends are exact, and the second even beside an infinite texel.
            sp_vf weight = SP_FLOATS(inside)[i];
            sp_vf mixed = sp_select(weight == 1, result[i], border + (result[i] - border) * weight);
            result[i] = sp_select(weight == 0, border, mixed);
        }
    }
}

// --- The choice of a filter ---

static bool is_quick(const sp_lookup *lookup)
{
    const sp_cpu_texture *texture = lookup->texture;
    // A face that is viewed on its own still has the frame that its cube needs.
    bool wraps =
        sp_mode_along(lookup, 0) == SP_ADDRESS_WRAP || sp_mode_along(lookup, 1) == SP_ADDRESS_WRAP;
    bool framed = texture->wraps || texture->cube || !wraps;
    bool filtered = lookup->op->reference ? texture->storage == SP_STORE_FLOAT
                                          : texture->storage <= SP_STORE_FLOAT;
    return framed && filtered;
}

void sp_filter_layers(const sp_lookup *lookup, sp_row results[4])
{
    if (!is_quick(lookup)) {
        sp_filter_anything(lookup, results);
        return;
    }
    bool nears[2] = {false, false};
    if (has_border(lookup, 0) || has_border(lookup, 1)) {
        find_near_borders(lookup, nears);
    }
    sp_reads reads;
    plan_reads(lookup, &reads);
    sp_row inside;
    if (nears[0] || nears[1]) {
        weigh_inside(lookup, nears, &reads, &inside);
    }
    sp_cpu_storage storage = lookup->texture->storage;
    (storage == SP_STORE_FLOAT    ? sp_filter_one_float
     : storage == SP_STORE_FLOATS ? sp_filter_floats
                                  : sp_filter_fixed)(lookup, &reads, results);
    if (nears[0] || nears[1]) {
        mix_in_border(lookup, &inside, results);
    }
}

#include <southpaw/runtime/lanes_end.h>
