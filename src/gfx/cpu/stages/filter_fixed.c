// Filtering 8-bit and sRGB textures in 16-bit integers, which do twice the channels of floats in
// each operation. A colour is two vectors of halves: red with blue, and green with alpha.
#include "gfx/cpu/stages/footprints.h"

typedef struct color {
    sp_vh halves[2];
} color;

// What the loops are compiled for.
typedef struct reader {
    const uint8_t *texels;
    sp_cpu_storage storage;
    bool point;
    bool mixed;
    bool keeps_fixed_point; // The results are the two vectors of halves.
} reader;

// `weight` is in 65536ths. Equal ends give that value exactly, and so does no weight.
SP_INLINE color mix(color from, color to, sp_vh weight)
{
    color result;
    SP_UNROLL
    for (int i = 0; i < 2; i++) {
        result.halves[i] = from.halves[i] - sp_multiply_high(from.halves[i], weight) +
                           sp_multiply_high(to.halves[i], weight);
    }
    return result;
}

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

// One read brings a lane both of its texels.
SP_INLINE color read_row(reader from, const uint32_t *indices, sp_vh fraction)
{
    if (from.storage == SP_STORE_WORDS) {
        sp_vi words[4];
        sp_load_indexed_records(from.texels, indices, texel_bytes(from), words);
        return mix((color){{(sp_vh)words[0], (sp_vh)words[1]}},
                   (color){{(sp_vh)words[2], (sp_vh)words[3]}}, fraction << 8);
    }
    sp_vi pair[2];
    sp_load_pairs(from.texels, indices, texel_bytes(from), pair);
    sp_vh left = (sp_vh)pair[0];
    sp_vh right = (sp_vh)pair[1];
    sp_vh rest = SP_FRACTION_ONE - fraction;
    return (color){{(left & 0xff) * rest + (right & 0xff) * fraction,
                    (left >> 8) * rest + (right >> 8) * fraction}};
}

SP_INLINE color read_level(reader from, const sp_footprints *at, size_t pitch, int i)
{
    const uint32_t *indices = &at->top.u[i * SP_LANES];
    if (from.point) {
        return read_texel(from, indices);
    }
    sp_vh across = (sp_vh)SP_INTS(&at->across)[i];
    color top = read_row(from, indices, across);
    if (from.mixed) {
        indices = &at->bottom.u[i * SP_LANES];
    } else {
        from.texels += pitch * texel_bytes(from);
    }
    return mix(top, read_row(from, indices, across), (sp_vh)SP_INTS(&at->down)[i] << 8);
}

SP_INLINE void read_levels(int vectors, reader from, const sp_reads *reads, bool two_levels,
                           sp_row results[4])
{
    const float scale = from.storage == SP_STORE_BYTES ? 1.0f / (255 * 256) : 1.0f / 65535;
    const size_t pitches[2] = {reads->levels[0].pitch, two_levels ? reads->levels[1].pitch : 0};
    for (int i = 0; i < vectors; i++) {
        color result = read_level(from, &reads->levels[0], pitches[0], i);
        if (two_levels) {
            result = mix(result, read_level(from, &reads->levels[1], pitches[1], i),
                         (sp_vh)SP_INTS(&reads->shares)[i]);
        }
        SP_UNROLL
        for (int c = 0; c < 2; c++) {
            sp_vu pair = (sp_vu)result.halves[c];
            if (from.keeps_fixed_point) {
                SP_INTS(&results[c])[i] = (sp_vi)pair;
                continue;
            }
            SP_FLOATS(&results[c])[i] = sp_to_float((sp_vi)(pair & 0xffff)) * scale;
            SP_FLOATS(&results[c + 2])[i] = sp_to_float((sp_vi)(pair >> 16)) * scale;
        }
    }
}

void sp_filter_fixed(const sp_lookup *lookup, const sp_reads *reads, sp_row results[4])
{
    const uint8_t *texels = lookup->texture->texels;
    sp_cpu_storage storage = lookup->texture->storage;
    int vectors = lookup->vectors;
    bool two = reads->two_levels;
    bool keeps = lookup->fixed_results;
    if (reads->point) {
        read_levels(vectors, (reader){texels, storage, true, false, keeps}, reads, two, results);
    } else if (storage == SP_STORE_WORDS) {
        read_levels(vectors, (reader){texels, SP_STORE_WORDS, .mixed = reads->mixed}, reads, two,
                    results);
    } else if (reads->mixed) {
        read_levels(vectors, (reader){texels, SP_STORE_BYTES, .mixed = true, keeps}, reads, two,
                    results);
    } else if (two) {
        read_levels(vectors, (reader){texels, SP_STORE_BYTES, .keeps_fixed_point = keeps}, reads,
                    true, results);
    } else if (keeps) {
        read_levels(vectors, (reader){texels, SP_STORE_BYTES, .keeps_fixed_point = true}, reads,
                    false, results);
    } else {
        read_levels(vectors, (reader){texels, SP_STORE_BYTES}, reads, false, results);
    }
}

#include <southpaw/runtime/lanes_end.h>
