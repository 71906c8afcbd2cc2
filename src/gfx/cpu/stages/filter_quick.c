// The common filters: 8-bit and sRGB textures, in 16-bit integers, and shadow maps.
//
// Addresses come first, for the whole batch, and texels second, so that many reads are in flight.
// A colour is two vectors of 16-bit halves: red with blue, and green with alpha.
#include "gfx/cpu/stages/depth.h"
#include "gfx/cpu/stages/sample.h"

// Where each lane reads in one level: the left texels of its two rows, and its place between.
typedef struct footprints {
    sp_row top;
    sp_row bottom;
    sp_row across; // The fractions, in both halves of a lane.
    sp_row down;
    size_t pitch; // Stands for `bottom` if the batch reads one level.
} footprints;

// Which levels a batch reads.
typedef enum level_spread {
    ONE_LEVEL, // And one layer, the first.
    SAME_LEVELS,
    MIXED_LEVELS, // Lanes differ.
} level_spread;

typedef struct color {
    sp_vh halves[2];
} color;

// Positions are counted from the centre of the frame's first texel, and limited to a range that
// depends on the address mode.
typedef struct axis {
    float start;
    float least;
    float beyond_size;
} axis;

SP_INLINE axis axis_for(const sp_lookup *lookup, sp_address mode, int offset)
{
    bool point = lookup->sampler->mag_filter == SP_FILTER_POINT;
    bool framed = mode == SP_ADDRESS_WRAP || lookup->texture->cube;
    float start = point ? SP_FRACTION_ONE : SP_FRACTION_ONE / 2.0f;
    return framed ? (axis){start, start, start}
                  : (axis){start + (float)(offset * SP_FRACTION_ONE), SP_FRACTION_ONE, 0};
}

// Brings a coordinate to where clamping finishes the job.
static const sp_row *fold(const sp_lookup *lookup, sp_address mode, const sp_row *coordinates,
                          sp_row *folded)
{
    if (mode == SP_ADDRESS_CLAMP || lookup->texture->cube) {
        return coordinates;
    }
    for (int i = 0, vectors = lookup->vectors; i < vectors; i++) {
        sp_vf value = SP_FLOATS(coordinates)[i];
        if (mode == SP_ADDRESS_WRAP) {
            value -= sp_floor(value);
        } else if (mode == SP_ADDRESS_MIRROR) {
            value = sp_abs(value - 2 * sp_round(value * 0.5f));
        } else {
            value = sp_abs(value);
        }
        SP_FLOATS(folded)[i] = value;
    }
    return folded;
}

SP_INLINE sp_vi position_on(axis along, sp_vf coordinate, sp_vi size)
{
    sp_vf scale = sp_to_float(size * SP_FRACTION_ONE);
    sp_vf position = sp_max(coordinate * scale + along.start, sp_splat(along.least));
    return sp_round_to_int(sp_min(position, scale + along.beyond_size));
}

// `step` is 0 for the finer level and 1 for the coarser.
SP_INLINE void find_footprints(const sp_lookup *lookup, const sp_vf *u, const sp_vf *v, int step,
                               level_spread spread, footprints *found)
{
    const sp_cpu_texture *texture = lookup->texture;
    const axis horizontal = axis_for(lookup, lookup->sampler->address_u, lookup->op->offset[0]);
    const axis vertical = axis_for(lookup, lookup->sampler->address_v, lookup->op->offset[1]);
    const sp_row *levels = lookup->levels;
    const sp_row *layers = lookup->layers;
    sp_level level = sp_level_of(texture, lookup->least_level / SP_FRACTION_ONE + step);
    found->pitch = (size_t)level.pitch[0];
    for (int i = 0, vectors = lookup->vectors; i < vectors; i++) {
        if (spread == MIXED_LEVELS) {
            level = sp_level_of_lanes(texture, (SP_INTS(levels)[i] >> 8) + step);
        }
        sp_vi x = position_on(horizontal, u[i], level.width);
        sp_vi y = position_on(vertical, v[i], level.height);
        sp_vi index = level.corner + sp_dot_halves(y >> 8, level.pitch) + (x >> 8);
        if (spread != ONE_LEVEL) {
            index += sp_layer_start(layers, i);
            SP_INTS(&found->bottom)[i] = index + level.pitch;
        }
        SP_INTS(&found->top)[i] = index;
        SP_INTS(&found->across)[i] = (sp_vi)sp_low_byte_in_halves(x);
        SP_INTS(&found->down)[i] = (sp_vi)sp_low_byte_in_halves(y);
    }
}

// `fraction` is in 256ths. Equal ends give that value exactly.
SP_INLINE color mix(color from, color to, sp_vh fraction)
{
    sp_vh weight = fraction << 8;
    color result;
    SP_UNROLL
    for (int i = 0; i < 2; i++) {
        result.halves[i] = from.halves[i] - sp_multiply_high(from.halves[i], weight) +
                           sp_multiply_high(to.halves[i], weight);
    }
    return result;
}

// What the loops are compiled for.
typedef struct reader {
    const uint8_t *texels;
    sp_cpu_storage storage;
    bool point;
    bool one_level;
} reader;

SP_INLINE size_t texel_bytes(reader from)
{
    return from.storage == SP_STORE_BYTES ? 4 : 8;
}

// Bytes become 8.8 numbers.
SP_INLINE color read_texel(reader from, const uint32_t *indices)
{
    sp_vi words[2];
    sp_load_pairs(from.texels, indices, texel_bytes(from), words);
    if (from.storage == SP_STORE_BYTES) {
        return (color){{(sp_vh)words[0] << 8, (sp_vh)words[0] & 0xff00}};
    }
    return (color){{(sp_vh)words[0], (sp_vh)words[1]}};
}

SP_INLINE color read_row(reader from, const uint32_t *indices, sp_vh fraction)
{
    if (from.storage == SP_STORE_WORDS) {
        color left = read_texel(from, indices);
        from.texels += texel_bytes(from);
        return mix(left, read_texel(from, indices), fraction);
    }
    sp_vi pair[2];
    sp_load_pairs(from.texels, indices, texel_bytes(from), pair);
    sp_vh left = (sp_vh)pair[0];
    sp_vh right = (sp_vh)pair[1];
    sp_vh rest = SP_FRACTION_ONE - fraction;
    return (color){{(left & 0xff) * rest + (right & 0xff) * fraction,
                    (left >> 8) * rest + (right >> 8) * fraction}};
}

SP_INLINE color read_level(reader from, const footprints *at, int i)
{
    const uint32_t *indices = &at->top.u[i * SP_LANES];
    if (from.point) {
        return read_texel(from, indices);
    }
    sp_vh across = (sp_vh)SP_INTS(&at->across)[i];
    color top = read_row(from, indices, across);
    if (from.one_level) {
        from.texels += at->pitch * texel_bytes(from);
    } else {
        indices = &at->bottom.u[i * SP_LANES];
    }
    return mix(top, read_row(from, indices, across), (sp_vh)SP_INTS(&at->down)[i]);
}

SP_INLINE void read_levels(const sp_lookup *lookup, reader from, const footprints at[2],
                           bool two_levels, sp_row results[4])
{
    const sp_row *levels = lookup->levels;
    const float scale = from.storage == SP_STORE_BYTES ? 1.0f / (255 * 256) : 1.0f / 65535;
    for (int i = 0, vectors = lookup->vectors; i < vectors; i++) {
        color result = read_level(from, &at[0], i);
        if (two_levels) {
            result =
                mix(result, read_level(from, &at[1], i), sp_low_byte_in_halves(SP_INTS(levels)[i]));
        }
        SP_UNROLL
        for (int c = 0; c < 2; c++) {
            sp_vu pair = (sp_vu)result.halves[c];
            SP_FLOATS(&results[c])[i] = sp_to_float((sp_vi)(pair & 0xffff)) * scale;
            SP_FLOATS(&results[c + 2])[i] = sp_to_float((sp_vi)(pair >> 16)) * scale;
        }
    }
}

// The share of a row's two texels that passes, in 256ths.
SP_INLINE sp_vi compare_row(const void *texels, const uint32_t *indices, sp_vi across,
                            sp_vf reference, sp_compare compare)
{
    sp_vi depths[2];
    sp_load_pairs(texels, indices, sizeof(float), depths);
    return (sp_floats_pass(compare, reference, (sp_vf)depths[0]) & (SP_FRACTION_ONE - across)) +
           (sp_floats_pass(compare, reference, (sp_vf)depths[1]) & across);
}

SP_INLINE void compare_level(const sp_lookup *lookup, const footprints *at, sp_compare compare,
                             sp_row *result)
{
    const void *texels = lookup->texture->texels;
    for (int i = 0, vectors = lookup->vectors; i < vectors; i++) {
        sp_vf reference = sp_reference_of(lookup, i);
        sp_vi across = SP_INTS(&at->across)[i] & 0xff;
        sp_vi down = SP_INTS(&at->down)[i] & 0xff;
        sp_vi top = compare_row(texels, &at->top.u[i * SP_LANES], across, reference, compare);
        sp_vi bottom = compare_row(texels, &at->bottom.u[i * SP_LANES], across, reference, compare);
        sp_vi passed = sp_dot_halves(top | bottom << 16, (SP_FRACTION_ONE - down) | down << 16);
        SP_FLOATS(result)[i] = sp_to_float(passed) * (1.0f / (SP_FRACTION_ONE * SP_FRACTION_ONE));
    }
}

static bool is_common_address(const sp_cpu_texture *texture, sp_address mode, int offset)
{
    // A face that is viewed on its own still has the frame that its cube needs.
    if (mode == SP_ADDRESS_WRAP && !texture->wraps && !texture->cube) {
        return false;
    }
    return mode == SP_ADDRESS_CLAMP || (mode != SP_ADDRESS_BORDER && !offset);
}

static bool is_common(const sp_lookup *lookup)
{
    const sp_sampler_desc *sampler = lookup->sampler;
    const sp_texture_op *op = lookup->op;
    bool usual_texels = op->reference ? lookup->texture->storage == SP_STORE_DEPTH &&
                                            sampler->mag_filter == SP_FILTER_LINEAR
                                      : lookup->texture->storage <= SP_STORE_WORDS;
    return usual_texels && op->kind != SP_TEXTURE_OP_GATHER &&
           sampler->min_filter == sampler->mag_filter &&
           is_common_address(lookup->texture, sampler->address_u, op->offset[0]) &&
           is_common_address(lookup->texture, sampler->address_v, op->offset[1]);
}

bool sp_filter_quickly(const sp_lookup *lookup, sp_row results[4])
{
    if (!is_common(lookup)) {
        return false;
    }
    const sp_sampler_desc *sampler = lookup->sampler;
    sp_row folded[2];
    const sp_vf *u = SP_FLOATS(fold(lookup, sampler->address_u, lookup->u, &folded[0]));
    const sp_vf *v = SP_FLOATS(fold(lookup, sampler->address_v, lookup->v, &folded[1]));

    // A level with no weight changes nothing, so leaving it out gives the same bits.
    bool mixed = (lookup->least_level ^ lookup->greatest_level) >= SP_FRACTION_ONE;
    bool two_levels = sampler->mip_filter == SP_FILTER_LINEAR &&
                      (mixed || lookup->greatest_level % SP_FRACTION_ONE);
    const uint8_t *texels = lookup->texture->texels;
    sp_cpu_storage storage = lookup->texture->storage;
    footprints at[2];
    if (!mixed && !two_levels && !lookup->layers && storage == SP_STORE_BYTES &&
        sampler->mag_filter == SP_FILTER_LINEAR) {
        find_footprints(lookup, u, v, 0, ONE_LEVEL, at);
        read_levels(lookup, (reader){texels, SP_STORE_BYTES, .one_level = true}, at, false,
                    results);
        return true;
    }
    for (int step = 0; step <= two_levels; step++) {
        if (mixed) {
            find_footprints(lookup, u, v, step, MIXED_LEVELS, &at[step]);
        } else {
            find_footprints(lookup, u, v, step, SAME_LEVELS, &at[step]);
        }
    }
    if (storage == SP_STORE_DEPTH && sampler->compare == SP_COMPARE_LESS_EQUAL) {
        compare_level(lookup, at, SP_COMPARE_LESS_EQUAL, results);
    } else if (storage == SP_STORE_DEPTH) {
        compare_level(lookup, at, sampler->compare, results);
    } else if (sampler->mag_filter == SP_FILTER_POINT) {
        read_levels(lookup, (reader){texels, storage, .point = true}, at, two_levels, results);
    } else if (storage == SP_STORE_WORDS) {
        read_levels(lookup, (reader){texels, SP_STORE_WORDS}, at, two_levels, results);
    } else {
        read_levels(lookup, (reader){texels, SP_STORE_BYTES}, at, two_levels, results);
    }
    return true;
}

#include <southpaw/runtime/lanes_end.h>
