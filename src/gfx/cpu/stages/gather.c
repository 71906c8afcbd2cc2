// Gather, for the vectors whose texels all lie side by side within the level. At its edges the
// order of the four shows, which the quick filters' frame does not keep, so filter_general.c does
// those.
#include "gfx/cpu/stages/span.h"
#include "gfx/cpu/stages/texels.h"

// What the loop reads of one axis, copied so that no store can change it.
typedef struct axis {
    const sp_vf *coordinates;
    sp_address mode;
    sp_vi size;
    int32_t offset;
} axis;

static axis axis_of(const sp_lookup *lookup, int along, sp_vi size)
{
    sp_address mode = lookup->texture->cube ? SP_ADDRESS_CLAMP : sp_mode_along(lookup, along);
    return (axis){SP_FLOATS(along ? lookup->v : lookup->u), mode, size, lookup->op->offset[along]};
}

// The first of each lane's two texels. Clears the lanes of `inside` that lack either.
SP_INLINE sp_vi first_texels(axis along, int vector, sp_vi *inside)
{
    sp_vi position = sp_position_in(along.mode, along.coordinates[vector], along.size);
    sp_vi texel = ((position - SP_FRACTION_ONE / 2) >> SP_FRACTION_BITS) + along.offset;
    if (along.mode == SP_ADDRESS_WRAP) {
        texel -= along.size & (texel >= along.size);
    }
    *inside &= (texel >= 0) & (texel < along.size - 1);
    return texel;
}

// Gives each lane the index of its top left texel, and says which vectors can use theirs.
static void find_corners(const sp_lookup *lookup, sp_level level, sp_row *corners, bool *usable)
{
    const axis across = axis_of(lookup, 0, level.width);
    const axis down = axis_of(lookup, 1, level.height);
    const sp_row *layers = lookup->layers;
    for (int i = 0, vectors = lookup->vectors; i < vectors; i++) {
        sp_vi inside = sp_splat_int(-1);
        sp_vu x = (sp_vu)first_texels(across, i, &inside);
        sp_vu y = (sp_vu)sp_dot_halves(first_texels(down, i, &inside), level.pitch);
        sp_vi first = level.corner + level.pitch + 1 + sp_layer_start(layers, i);
        SP_INTS(corners)[i] = (sp_vi)((sp_vu)first + y + x);
        usable[i] = sp_all(inside);
    }
}

// One channel of a row's left and right texels.
SP_INLINE void read_pair(const uint8_t *texels, sp_cpu_storage storage, int channel,
                         const uint32_t *indices, sp_vf pair[2])
{
    sp_vi words[4];
    if (storage == SP_STORE_WORDS) {
        sp_load_indexed_records(texels, indices, sizeof(int32_t[2]), words);
        for (int i = 0; i < 2; i++) {
            pair[i] = sp_from_word(words[2 * i + channel % 2] >> (channel / 2 * 16) & UINT16_MAX);
        }
    } else if (storage == SP_STORE_FLOATS || storage == SP_STORE_INTEGERS) {
        // The half of each texel that has the channel.
        for (size_t i = 0; i < 2; i++) {
            sp_load_pairs(texels + i * sizeof(sp_quad) + (size_t)channel / 2 * sizeof(int32_t[2]),
                          indices, sizeof(sp_quad), words);
            pair[i] = (sp_vf)words[channel % 2];
        }
    } else {
        sp_load_pairs(texels, indices, sizeof(int32_t), words);
        SP_UNROLL
        for (int i = 0; i < 2; i++) {
            pair[i] = storage == SP_STORE_BYTES ? sp_from_byte(words[i] >> (8 * channel) & 0xff)
                                                : (sp_vf)words[i];
        }
    }
}

SP_INLINE void gather(const sp_lookup *lookup, sp_cpu_storage storage, const sp_row *corners,
                      const bool *usable, size_t row_bytes, sp_row results[4])
{
    const uint8_t *texels = lookup->texture->texels;
    const int channel = lookup->op->reference ? 0 : lookup->op->component;
    const sp_vf *references = SP_FLOATS(lookup->op->reference);
    const bool normalized = lookup->texture->normalized;
    const sp_compare compare = lookup->sampler->compare;
    for (int i = 0, vectors = lookup->vectors; i < vectors; i++) {
        if (!usable[i]) {
            sp_filter_vector(lookup, i, results);
            continue;
        }
        sp_vf top[2];
        sp_vf bottom[2];
        read_pair(texels, storage, channel, &corners->u[i * SP_LANES], top);
        read_pair(texels + row_bytes, storage, channel, &corners->u[i * SP_LANES], bottom);
        // Counter-clockwise from the bottom left (D3D11.3, 22.4.2).
        sp_vf found[4] = {bottom[0], bottom[1], top[1], top[0]};
        if (references) {
            sp_vf reference = normalized ? sp_clamp_lanes(references[i], 0, 1) : references[i];
            SP_UNROLL
            for (int c = 0; c < 4; c++) {
                found[c] = sp_one_where(sp_floats_pass(compare, reference, found[c]));
            }
        }
        SP_UNROLL
        for (int c = 0; c < 4; c++) {
            SP_FLOATS(&results[c])[i] = found[c];
        }
    }
}

void sp_gather_texels(const sp_lookup *lookup, sp_row results[4])
{
    const sp_cpu_texture *texture = lookup->texture;
    if (!lookup->op->reference && lookup->op->component >= texture->channels) {
        sp_filter_anything(lookup, results);
        return;
    }
    sp_level level = sp_level_of(texture, lookup->least_level / SP_FRACTION_ONE);
    sp_row corners;
    bool usable[SP_BATCH_LANES / SP_LANES];
    find_corners(lookup, level, &corners, usable);
    size_t row_bytes = (size_t)level.pitch[0] * (size_t)texture->texel_bytes;
    if (texture->storage == SP_STORE_BYTES) {
        gather(lookup, SP_STORE_BYTES, &corners, usable, row_bytes, results);
    } else if (texture->storage == SP_STORE_FLOAT) {
        gather(lookup, SP_STORE_FLOAT, &corners, usable, row_bytes, results);
    } else {
        gather(lookup, texture->storage, &corners, usable, row_bytes, results);
    }
}

#include <southpaw/runtime/lanes_end.h>
