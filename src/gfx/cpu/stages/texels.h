// A texel for each lane, to and from the memory of a texture. Integers travel as their bits.
#ifndef SP_GFX_CPU_STAGES_TEXELS_H
#define SP_GFX_CPU_STAGES_TEXELS_H

#include "gfx/cpu/stages/color.h"

SP_INLINE sp_vu sp_lanes_of(const sp_row *row, int vector)
{
    return row ? (sp_vu)SP_INTS(row)[vector] : (sp_vu){0};
}

// For every byte, these two products give the float nearest to its 255th, as one would not.
SP_INLINE sp_vf sp_from_byte(sp_vi byte)
{
    return sp_to_float(byte) * 3 * (1.0f / (3 * 255));
}

// For storage of one word a texel. `one` is the alpha of a format that has none.
SP_INLINE void sp_unpack_word(sp_cpu_storage storage, int32_t one, sp_vi word, sp_vf color[4])
{
    if (storage == SP_STORE_BYTES) {
        SP_UNROLL
        for (int c = 0; c < 4; c++) {
            color[c] = sp_from_byte((sp_vi)((sp_vu)word >> (8 * c) & 0xff));
        }
    } else {
        color[0] = (sp_vf)word;
        color[1] = color[2] = sp_splat(0);
        color[3] = (sp_vf)sp_splat_int(one);
    }
}

// Reading a texel of one word also touches the next.
SP_INLINE void sp_read_stored(const uint8_t *texels, sp_cpu_storage storage, int32_t one,
                              const uint32_t indices[SP_LANES], sp_vf color[4])
{
    sp_vi words[2];
    if (storage == SP_STORE_FLOATS || storage == SP_STORE_INTEGERS) {
        sp_load_indexed_records(texels, indices, sizeof(sp_quad), (sp_vi *)color);
    } else if (storage == SP_STORE_WORDS) {
        sp_load_pairs(texels, indices, sizeof(int32_t[2]), words);
        sp_unpack_words(words, color);
    } else {
        sp_load_pairs(texels, indices, sizeof(int32_t), words);
        sp_unpack_word(storage, one, words[0], color);
    }
}

static inline void sp_read_texels(const sp_cpu_texture *texture, sp_vi index, sp_vf color[4])
{
    _Alignas(64) uint32_t indices[SP_LANES];
    *(sp_vi *)indices = index;
    sp_read_stored(texture->texels, texture->storage, sp_cpu_one(texture->layout.encoding), indices,
                   color);
}

// An op's atomic for one vector, on texels of one word.
static inline void sp_change_texels(const sp_texture_op *op, int vector,
                                    const uint32_t indices[SP_LANES], sp_vi acting, void *texels)
{
    const sp_atomic atomic = (sp_atomic)op->component;
    const uint32_t *values = &op->values[0]->u[vector * SP_LANES];
    const uint32_t *expected = op->values[1] ? &op->values[1]->u[vector * SP_LANES] : values;
    _Alignas(64) uint32_t before[SP_LANES] = {0};
    for (unsigned lanes = sp_sign_bits(acting); lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        uint32_t *word = (uint32_t *)texels + indices[lane];
        before[lane] = *word;
        *word = sp_apply_atomic(atomic, *word, values[lane], expected[lane]);
    }
    if (op->results) {
        SP_INTS(op->results)[vector] = sp_load(before);
    }
}

SP_INLINE void sp_scatter_sized(uint8_t *base, size_t size, sp_vi index, unsigned lanes,
                                const sp_quad records[SP_LANES])
{
    _Alignas(64) uint32_t indices[SP_LANES];
    *(sp_vi *)indices = index;
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        memcpy(base + indices[lane] * size, &records[lane], size);
    }
}

// For the lanes of `mask`, from first to last, writes the first `size` bytes of `words`.
static inline void sp_scatter_texels(void *base, int size, sp_vi index, sp_vi mask,
                                     const sp_vi words[4])
{
    _Alignas(64) sp_quad records[SP_LANES];
    sp_store_records(records, 1, words[0], words[1], words[2], words[3]);
    // Copies of a known size are single moves.
    SP_UNROLL
    for (int known = 1; known <= 16; known *= 2) {
        if (size == known) {
            sp_scatter_sized(base, (size_t)known, index, sp_sign_bits(mask), records);
        }
    }
}

// Rounds to the texture's format. The table is needed only for sRGB.
static inline void sp_write_texels(const sp_cpu_texture *texture, const float *srgb_table,
                                   sp_vi index, sp_vi mask, const sp_vf color[4])
{
    bool bytes = texture->storage == SP_STORE_BYTES;
    sp_vf kept[4];
    for (int c = 0; c < 4; c++) {
        kept[c] = !bytes                  ? sp_quantize(srgb_table, texture, c, color[c])
                  : c < texture->channels ? color[c]
                                          : sp_splat(c == 3);
    }
    sp_vi words[4] = {(sp_vi)kept[0], (sp_vi)kept[1], (sp_vi)kept[2], (sp_vi)kept[3]};
    if (bytes) {
        words[0] = sp_pack_bytes(kept);
    } else if (texture->storage == SP_STORE_WORDS) {
        sp_pack_words(kept, words);
    }
    sp_scatter_texels(texture->texels, texture->texel_bytes, index, mask, words);
}

#endif
