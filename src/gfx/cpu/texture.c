#include "gfx/cpu/texture.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    // Rows start on cache lines, so that no two tiles of a target share one.
    ROW_ALIGNMENT = 16,
    // The sampler addresses 32-bit words with signed 32-bit lanes.
    MAX_TEXELS = 1 << 29,
};

static const int storage_bytes[] = {
    [SP_STORE_BYTES] = 4, [SP_STORE_WORDS] = 8,   [SP_STORE_FLOATS] = 16,
    [SP_STORE_FLOAT] = 4, [SP_STORE_INTEGER] = 4, [SP_STORE_INTEGERS] = 16};

static sp_cpu_storage storage_of(sp_format format)
{
    const sp_format_info *info = sp_format_describe(format);
    if (info->depth) {
        return SP_STORE_FLOAT;
    }
    if (info->integer) {
        return info->channels == 1 ? SP_STORE_INTEGER : SP_STORE_INTEGERS;
    }
    if (info->srgb) {
        return SP_STORE_WORDS;
    }
    if (sp_texel_layout_of(format).bits[0] == 8) {
        return SP_STORE_BYTES;
    }
    return info->channels == 1 ? SP_STORE_FLOAT : SP_STORE_FLOATS;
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
        sp_cpu_write_row(texture, row, data + (size_t)y * row_bytes(image), (size_t)image->width);
    }
    sp_cpu_texture_frame(texture, origin->mip, origin->layer);
    texture->resolution = 0;
}

void sp_cpu_texture_read(const sp_cpu_texture *texture, int mip, int layer, sp_image *image)
{
    for (int y = 0; y < image->height; y++) {
        sp_cpu_read_row(texture, sp_cpu_texel(texture, mip, layer, 0, y),
                        (uint8_t *)image->data + (size_t)y * row_bytes(image),
                        (size_t)image->width);
    }
}

void sp_cpu_texture_fill(sp_cpu_texture *texture, const void *texel)
{
    size_t block = ROW_ALIGNMENT * (size_t)texture->texel_bytes;
    sp_cpu_write_row(texture, texture->texels, texel, 1);
    for (size_t done = (size_t)texture->texel_bytes; done < block; done *= 2) {
        memcpy(texture->texels + done, texture->texels, done);
    }
    size_t blocks = (size_t)texture->layer_texels / ROW_ALIGNMENT *
                    (size_t)sp_cpu_layer(texture, texture->extent.layers, 0);
    for (size_t i = 1; i < blocks; i++) {
        memcpy(texture->texels + i * block, texture->texels, block);
    }
    texture->resolution = 0;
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
    uint64_t texels = (uint64_t)texture->layer_texels * (uint64_t)layers;
    if (texels > MAX_TEXELS) {
        return sp_fail("it has %llu texels, but the CPU back end's limit is %d",
                       (unsigned long long)texels, MAX_TEXELS);
    }
    // A filter that takes the nearest texel of the last frame still reads the row below.
    uint64_t bytes = (texels + (uint64_t)texture->pitches[0]) * (uint64_t)texture->texel_bytes;
    if (bytes > PTRDIFF_MAX) {
        return sp_fail("it needs %llu bytes, too many for this machine's address space",
                       (unsigned long long)bytes);
    }
    texture->bytes = (size_t)bytes;
    texture->texels = sp_alloc_aligned(texture->bytes);
    if (texture->texels && sp_format_describe(texture->format)->stencil) {
        texture->stencil = sp_alloc_aligned((size_t)texels);
        return texture->stencil != NULL;
    }
    return texture->texels != NULL;
}

static void upload(sp_cpu_texture *texture, const sp_texture_info *info, const void *data)
{
    sp_image image = {info->format,
                      info->width,
                      info->height,
                      info->mips,
                      info->layers,
                      .data = (void *)data,
                      .depth = info->kind == SP_TEXTURE_3D ? info->depth : 0};
    for (int mip = 0; mip < info->mips; mip++) {
        for (int layer = 0; layer < sp_cpu_layers_at(texture, mip); layer++) {
            sp_image level = sp_image_level(&image, mip, layer);
            sp_cpu_texture_write(texture, &level, &(sp_texture_origin){.mip = mip, .layer = layer});
        }
    }
}

static void take_shape(sp_cpu_texture *texture, const sp_texture_info *info)
{
    int layers = info->kind == SP_TEXTURE_3D ? info->depth : info->layers;
    texture->extent =
        (sp_texture_extent){info->width, info->height, layers, info->mips, info->samples};
    texture->kind = info->kind;
    texture->cube = info->kind == SP_TEXTURE_CUBE || info->kind == SP_TEXTURE_CUBE_ARRAY;
}

static void take_format(sp_cpu_texture *texture, sp_format format)
{
    const sp_format_info *info = sp_format_describe(format);
    texture->format = format;
    texture->storage = storage_of(format);
    texture->channels = info->channels;
    texture->texel_bytes = storage_bytes[texture->storage];
    texture->layout = sp_texel_layout_of(info->depth ? SP_FORMAT_R32F : format);
    texture->normalized =
        info->depth ? format != SP_FORMAT_D32F : texture->layout.encoding == SP_ENCODE_UNORM;
}

sp_cpu_texture *sp_cpu_texture_create(const sp_texture_info *info, const void *data)
{
    sp_cpu_texture *texture = sp_alloc(1, sizeof *texture);
    if (!texture) {
        return NULL;
    }
    take_shape(texture, info);
    take_format(texture, info->format);
    texture->owner = texture;
    texture->wraps = !texture->cube;
    texture->writable = info->writable;
    lay_out_levels(texture);
    if (!allocate(texture, sp_cpu_layer(texture, texture->extent.layers, 0))) {
        sp_cpu_texture_destroy(texture);
        return NULL;
    }
    bool keeps_alpha = texture->storage != SP_STORE_FLOAT && texture->storage != SP_STORE_INTEGER;
    if (data) {
        upload(texture, info, data);
    } else if (keeps_alpha && texture->channels < 4) {
        sp_cpu_texture_fill(texture, (const uint32_t[4]){0});
    }
    return texture;
}

sp_cpu_texture *sp_cpu_texture_create_view(sp_cpu_texture *texture, const sp_texture_info *info,
                                           int first_mip, int first_layer)
{
    sp_cpu_texture *view = sp_alloc(1, sizeof *view);
    if (!view) {
        return NULL;
    }
    texture->owner->has_views = true;
    *view = *texture;
    take_shape(view, info);
    view->first_mip += first_mip;
    view->first_layer += first_layer;
    view->texels += (size_t)sp_cpu_layer(texture, first_layer, 0) * (size_t)texture->layer_texels *
                    (size_t)texture->texel_bytes;
    view->stencil = NULL;
    for (int i = 0; i < SP_LEVEL_TABLE_SIZE; i++) {
        int mip = first_mip + (i < info->mips ? i : info->mips - 1);
        view->widths[i] = texture->widths[mip];
        view->heights[i] = texture->heights[mip];
        view->pitches[i] = texture->pitches[mip];
        view->corners[i] = texture->corners[mip];
    }
    return view;
}

void sp_cpu_texture_destroy(sp_cpu_texture *texture)
{
    if (texture->owner == texture) {
        sp_free_aligned(texture->texels);
        sp_free_aligned(texture->stencil);
    }
    free(texture);
}
