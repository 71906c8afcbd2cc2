// A texel for each lane, to and from the memory of a texture. Integers travel as their bits.
#ifndef SP_GFX_CPU_STAGES_TEXELS_H
#define SP_GFX_CPU_STAGES_TEXELS_H

#include "gfx/cpu/stages/color.h"

// For a texture that keeps one word for each texel.
SP_INLINE void sp_unpack_texels(const sp_cpu_texture *texture, sp_vi word, sp_vf color[4])
{
    if (texture->storage == SP_STORE_BYTES) {
        for (int c = 0; c < 4; c++) {
            color[c] = sp_to_float(word >> (8 * c) & 0xff) / 255;
        }
    } else {
        color[0] = (sp_vf)word;
        color[1] = color[2] = sp_splat(0);
        color[3] = (sp_vf)sp_splat_int(sp_cpu_one(texture->layout.encoding));
    }
}

// Reading a texel of one word also touches the next.
static inline void sp_read_texels(const sp_cpu_texture *texture, sp_vi index, sp_vf color[4])
{
    _Alignas(64) uint32_t indices[SP_LANES];
    *(sp_vi *)indices = index;
    sp_vi words[2];
    sp_load_pairs(texture->texels, indices, (size_t)texture->texel_bytes, words);
    if (texture->texel_bytes == sizeof(int32_t)) {
        sp_unpack_texels(texture, words[0], color);
    } else if (texture->storage == SP_STORE_WORDS) {
        sp_unpack_words(words, color);
    } else {
        color[0] = (sp_vf)words[0];
        color[1] = (sp_vf)words[1];
        sp_load_pairs(texture->texels + sizeof(float[2]), indices, sizeof(float[4]),
                      (sp_vi *)&color[2]);
    }
}

SP_INLINE void sp_scatter_sized(uint8_t *base, size_t size, sp_vi index, unsigned lanes,
                                const sp_quad records[SP_LANES])
{
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        memcpy(base + (uint32_t)index[lane] * size, &records[lane], size);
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
