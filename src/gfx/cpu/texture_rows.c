// Rows of texels, between a texture's format and the wider one in which it is kept.
#include "gfx/cpu/texture.h"

#include "image/convert.h"

#include <string.h>

enum {
    PIECE = 256,
    LONG_ROW = 32,
};

static uint16_t to_word(float value)
{
    return (uint16_t)(int)(value * 65535.0 + 0.5);
}

void sp_cpu_fill_srgb_table(float table[SP_SRGB_TABLE_SIZE])
{
    for (int i = 0; i < SP_SRGB_TABLE_SIZE; i++) {
        float root = (float)i / (SP_SRGB_TABLE_SIZE - 1);
        // As sp_from_word() has it.
        table[i] =
            (float)to_word(sp_srgb_to_linear[sp_linear_to_srgb(root * root)]) * (1.0f / 65535);
    }
}

// The format in which colours are kept, unless that is as words.
static sp_format kept_format(sp_cpu_storage storage)
{
    return storage == SP_STORE_BYTES   ? SP_FORMAT_RGBA8
           : storage == SP_STORE_FLOAT ? SP_FORMAT_R32F
                                       : SP_FORMAT_RGBA32F;
}

static void pack_colors(sp_cpu_storage storage, void *texels, const sp_color *colors, size_t count)
{
    if (storage != SP_STORE_WORDS) {
        sp_texels_write(kept_format(storage), texels, colors, count);
        return;
    }
    uint16_t *words = texels;
    for (size_t i = 0; i < count; i++, words += 4) {
        words[0] = to_word(colors[i].r);
        words[1] = to_word(colors[i].b);
        words[2] = to_word(colors[i].g);
        words[3] = to_word(colors[i].a);
    }
}

static void unpack_colors(sp_cpu_storage storage, const void *texels, sp_color *colors,
                          size_t count)
{
    if (storage != SP_STORE_WORDS) {
        sp_texels_read(kept_format(storage), texels, colors, count);
        return;
    }
    const uint16_t *words = texels;
    for (size_t i = 0; i < count; i++, words += 4) {
        colors[i] = (sp_color){words[0] / 65535.0f, words[2] / 65535.0f, words[1] / 65535.0f,
                               words[3] / 65535.0f};
    }
}

// A table is quicker than floats, once a row is long enough to repay filling it.
static void widen_srgb(uint16_t *restrict words, const uint8_t *restrict bytes, size_t count)
{
    uint16_t light[UINT8_MAX + 1];
    for (int code = 0; code <= UINT8_MAX; code++) {
        light[code] = to_word(sp_srgb_to_linear[code]);
    }
    for (size_t i = 0; i < count; i++, words += 4, bytes += 4) {
        words[0] = light[bytes[0]];
        words[1] = light[bytes[2]];
        words[2] = light[bytes[1]];
        words[3] = (uint16_t)(bytes[3] << 8 | bytes[3]);
    }
}

static bool stored_as_given(const sp_cpu_texture *texture)
{
    bool whole_words =
        texture->layout.bits[0] == 32 && texture->channels * 4 == texture->texel_bytes;
    return texture->format == SP_FORMAT_RGBA8 || whole_words;
}

// The format in which a texture of integers is kept.
static sp_format integer_format(const sp_cpu_texture *texture)
{
    static const sp_format formats[2][2] = {{SP_FORMAT_RGBA32_UINT, SP_FORMAT_RGBA32_INT},
                                            {SP_FORMAT_R32_UINT, SP_FORMAT_R32_INT}};
    return formats[texture->storage == SP_STORE_INTEGER][texture->layout.encoding == SP_ENCODE_INT];
}

void sp_cpu_write_row(const sp_cpu_texture *texture, void *texels, const void *source, size_t count)
{
    const sp_format_info *info = sp_format_describe(texture->format);
    if (stored_as_given(texture)) {
        memcpy(texels, source, count * (size_t)texture->texel_bytes);
        return;
    }
    if (texture->storage == SP_STORE_WORDS && count >= LONG_ROW) {
        widen_srgb(texels, source, count);
        return;
    }
    if (info->integer) {
        sp_convert_level(&(sp_image){texture->format, (int)count, 1, .data = (void *)source},
                         &(sp_image){integer_format(texture), (int)count, 1, .data = texels});
        return;
    }
    for (size_t x = 0; x < count; x += PIECE) {
        sp_color colors[PIECE];
        size_t piece = count - x < PIECE ? count - x : PIECE;
        sp_texels_read(texture->format, (const uint8_t *)source + x * (size_t)info->block_bytes,
                       colors, piece);
        pack_colors(texture->storage, (uint8_t *)texels + x * (size_t)texture->texel_bytes, colors,
                    piece);
    }
}

void sp_cpu_read_row(const sp_cpu_texture *texture, const void *texels, void *result, size_t count)
{
    const sp_format_info *info = sp_format_describe(texture->format);
    if (stored_as_given(texture)) {
        memcpy(result, texels, count * (size_t)texture->texel_bytes);
        return;
    }
    if (info->integer) {
        sp_convert_level(
            &(sp_image){integer_format(texture), (int)count, 1, .data = (void *)texels},
            &(sp_image){texture->format, (int)count, 1, .data = result});
        return;
    }
    for (size_t x = 0; x < count; x += PIECE) {
        sp_color colors[PIECE];
        size_t piece = count - x < PIECE ? count - x : PIECE;
        unpack_colors(texture->storage, (const uint8_t *)texels + x * (size_t)texture->texel_bytes,
                      colors, piece);
        sp_texels_write(texture->format, (uint8_t *)result + x * (size_t)info->block_bytes, colors,
                        piece);
    }
}
