#include "gfx/cpu/texture.h"

#include "base/error.h"
#include "base/memory.h"
#include "image/texel.h"

#include <stdlib.h>
#include <string.h>

enum {
    // Rows start on cache lines, so that no two tiles of a target share one.
    ROW_ALIGNMENT = 16,
    // The sampler addresses 32-bit words with signed 32-bit lanes.
    MAX_TEXELS = 1 << 29,
    PIECE = 256,
};

static const int storage_bytes[] = {
    [SP_STORE_BYTES] = 4, [SP_STORE_WORDS] = 8, [SP_STORE_FLOATS] = 16, [SP_STORE_DEPTH] = 4};

static sp_cpu_storage storage_of(sp_format format)
{
    const sp_format_info *info = sp_format_describe(format);
    if (info->depth) {
        return SP_STORE_DEPTH;
    }
    if (info->srgb) {
        return SP_STORE_WORDS;
    }
    return info->block_bytes == info->channels ? SP_STORE_BYTES : SP_STORE_FLOATS;
}

static uint16_t to_word(float value)
{
    return (uint16_t)(int)(value * 65535.0 + 0.5);
}

void sp_cpu_fill_srgb_table(int32_t table[SP_SRGB_TABLE_SIZE])
{
    for (int i = 0; i < SP_SRGB_TABLE_SIZE; i++) {
        float root = (float)i / (SP_SRGB_TABLE_SIZE - 1);
        table[i] = to_word(sp_srgb_to_linear[sp_linear_to_srgb(root * root)]);
    }
}

static void pack_colors(sp_cpu_storage storage, void *texels, const sp_color *colors, size_t count)
{
    if (storage != SP_STORE_WORDS) {
        sp_format format = storage == SP_STORE_BYTES ? SP_FORMAT_RGBA8 : SP_FORMAT_RGBA32F;
        sp_texels_write(format, texels, colors, count);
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
        sp_format format = storage == SP_STORE_BYTES ? SP_FORMAT_RGBA8 : SP_FORMAT_RGBA32F;
        sp_texels_read(format, texels, colors, count);
        return;
    }
    const uint16_t *words = texels;
    for (size_t i = 0; i < count; i++, words += 4) {
        colors[i] = (sp_color){words[0] / 65535.0f, words[2] / 65535.0f, words[1] / 65535.0f,
                               words[3] / 65535.0f};
    }
}

static bool stored_as_given(const sp_cpu_texture *texture)
{
    return texture->format == SP_FORMAT_RGBA8 || texture->format == SP_FORMAT_RGBA32F ||
           texture->storage == SP_STORE_DEPTH;
}

// NULL writes the format's zeros.
static void write_row(const sp_cpu_texture *texture, uint8_t *texels, const uint8_t *source,
                      size_t count)
{
    static const uint8_t zeros[PIECE * sizeof(sp_color)];
    if (source && stored_as_given(texture)) {
        memcpy(texels, source, count * (size_t)texture->texel_bytes);
        return;
    }
    size_t source_bytes = (size_t)sp_format_describe(texture->format)->block_bytes;
    for (size_t x = 0; x < count; x += PIECE) {
        sp_color colors[PIECE];
        size_t piece = count - x < PIECE ? count - x : PIECE;
        sp_texels_read(texture->format, source ? source + x * source_bytes : zeros, colors, piece);
        pack_colors(texture->storage, texels + x * (size_t)texture->texel_bytes, colors, piece);
    }
}

static void read_row(const sp_cpu_texture *texture, const uint8_t *texels, uint8_t *result,
                     size_t count)
{
    if (stored_as_given(texture)) {
        memcpy(result, texels, count * (size_t)texture->texel_bytes);
        return;
    }
    size_t result_bytes = (size_t)sp_format_describe(texture->format)->block_bytes;
    for (size_t x = 0; x < count; x += PIECE) {
        sp_color colors[PIECE];
        size_t piece = count - x < PIECE ? count - x : PIECE;
        unpack_colors(texture->storage, texels + x * (size_t)texture->texel_bytes, colors, piece);
        sp_texels_write(texture->format, result + x * result_bytes, colors, piece);
    }
}

static size_t row_bytes(const sp_image *image)
{
    return (size_t)image->width * (size_t)sp_format_describe(image->format)->block_bytes;
}

void sp_cpu_texture_write(sp_cpu_texture *texture, const sp_image *image,
                          const sp_texture_origin *origin)
{
    const uint8_t *data = image->data;
    for (int y = 0; y < image->height; y++) {
        void *row = sp_cpu_texel(texture, origin->mip, origin->layer, origin->x, origin->y + y);
        write_row(texture, row, data ? data + (size_t)y * row_bytes(image) : NULL,
                  (size_t)image->width);
    }
    sp_cpu_texture_frame(texture, origin->mip, origin->layer);
    texture->resolution = 0;
}

void sp_cpu_texture_read(const sp_cpu_texture *texture, int mip, int layer, sp_image *image)
{
    for (int y = 0; y < image->height; y++) {
        read_row(texture, sp_cpu_texel(texture, mip, layer, 0, y),
                 (uint8_t *)image->data + (size_t)y * row_bytes(image), (size_t)image->width);
    }
}

static void lay_out_levels(sp_cpu_texture *texture)
{
    int32_t corner = ROW_ALIGNMENT - 1;
    for (int i = 0; i < SP_LEVEL_TABLE_SIZE; i++) {
        int mip = i < texture->extent.mips ? i : texture->extent.mips - 1;
        int width = texture->extent.width >> mip;
        int height = texture->extent.height >> mip;
        texture->widths[i] = width ? width : 1;
        texture->heights[i] = height ? height : 1;
        texture->pitches[i] = (texture->widths[i] + 1 + ROW_ALIGNMENT) & -ROW_ALIGNMENT;
        texture->corners[i] = mip == i ? corner : texture->corners[mip];
        corner += mip == i ? texture->pitches[i] * (texture->heights[i] + 2) : 0;
    }
    texture->layer_texels = corner + 1;
}

static bool allocate(sp_cpu_texture *texture, int layers)
{
    size_t texels = (size_t)texture->layer_texels * (size_t)layers;
    if (texels > MAX_TEXELS) {
        return sp_fail("it has %zu texels, but the CPU back end's limit is %d", texels, MAX_TEXELS);
    }
    texture->texels = sp_alloc_aligned(texels * (size_t)texture->texel_bytes);
    if (texture->texels && sp_format_describe(texture->format)->stencil) {
        texture->stencil = sp_alloc_aligned(texels);
        return texture->stencil != NULL;
    }
    return texture->texels != NULL;
}

static void fill(sp_cpu_texture *texture, int layers, const uint8_t *data)
{
    for (int layer = 0; layer < layers; layer++) {
        for (int mip = 0; mip < texture->extent.mips; mip++) {
            sp_image level = {.format = texture->format,
                              .width = texture->widths[mip],
                              .height = texture->heights[mip],
                              .data = (void *)data};
            sp_cpu_texture_write(texture, &level, &(sp_texture_origin){.mip = mip, .layer = layer});
            data = data ? data + row_bytes(&level) * (size_t)level.height : NULL;
        }
    }
}

sp_cpu_texture *sp_cpu_texture_create(const sp_texture_info *info, const void *data)
{
    sp_cpu_texture *texture = sp_alloc(1, sizeof *texture);
    if (!texture) {
        return NULL;
    }
    texture->extent = (sp_texture_extent){info->width, info->height, info->layers, info->mips};
    texture->kind = info->kind;
    texture->format = info->format;
    texture->storage = storage_of(info->format);
    const sp_format_info *format = sp_format_describe(info->format);
    texture->channels = format->depth ? 1 : format->channels;
    texture->texel_bytes = storage_bytes[texture->storage];
    lay_out_levels(texture);
    int layers = info->layers * info->samples;
    if (!allocate(texture, layers)) {
        sp_cpu_texture_destroy(texture);
        return NULL;
    }
    bool lacks_alpha = !format->depth && format->channels < 4;
    if (data || lacks_alpha) {
        fill(texture, layers, data);
    }
    return texture;
}

void sp_cpu_texture_destroy(sp_cpu_texture *texture)
{
    sp_free_aligned(texture->texels);
    sp_free_aligned(texture->stencil);
    free(texture);
}
