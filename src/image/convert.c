#include "image/convert.h"

#include "base/error.h"
#include "image/bc.h"
#include "image/image.h"
#include "image/texel.h"

#include <string.h>

enum {
    RUN_LENGTH = 256
};

// Passes texels through sp_color, and through `change` if there is one.
static void recode(sp_format from, const uint8_t *source, sp_format to, uint8_t *target,
                   size_t count, sp_color (*change)(sp_color))
{
    size_t source_size = sp_format_describe(from)->block_bytes;
    size_t target_size = sp_format_describe(to)->block_bytes;
    sp_color colors[RUN_LENGTH];
    for (size_t done = 0; done < count; done += RUN_LENGTH) {
        size_t length = count - done < RUN_LENGTH ? count - done : RUN_LENGTH;
        sp_texels_read(from, source + done * source_size, colors, length);
        for (size_t i = 0; change && i < length; i++) {
            colors[i] = change(colors[i]);
        }
        sp_texels_write(to, target + done * target_size, colors, length);
    }
}

// A float cannot hold every integer of 32 bits.
static void recode_integers(sp_format from, const uint8_t *source, sp_format to, uint8_t *target,
                            size_t count)
{
    size_t source_size = sp_format_describe(from)->block_bytes;
    size_t target_size = sp_format_describe(to)->block_bytes;
    int64_t numbers[4 * RUN_LENGTH];
    for (size_t done = 0; done < count; done += RUN_LENGTH) {
        size_t length = count - done < RUN_LENGTH ? count - done : RUN_LENGTH;
        sp_integers_read(from, source + done * source_size, numbers, length);
        sp_integers_write(to, target + done * target_size, numbers, length);
    }
}

static void decompress(const sp_image *source, const sp_image *target)
{
    sp_format from = sp_format_without_srgb(sp_format_decoded(source->format));
    sp_format to = sp_format_without_srgb(target->format);
    size_t block_size = sp_format_describe(source->format)->block_bytes;
    size_t decoded_size = sp_format_describe(from)->block_bytes;
    size_t texel_size = sp_format_describe(to)->block_bytes;
    const uint8_t *block = source->data;
    for (int top = 0; top < source->height; top += 4) {
        for (int left = 0; left < source->width; left += 4, block += block_size) {
            sp_block_texels texels;
            sp_decode_block(source->format, block, &texels);
            size_t columns = source->width - left < 4 ? source->width - left : 4;
            for (int y = top; y < top + 4 && y < source->height; y++) {
                const uint8_t *row = (const uint8_t *)&texels + (y - top) * 4 * decoded_size;
                uint8_t *place =
                    (uint8_t *)target->data + ((size_t)y * source->width + left) * texel_size;
                if (from == to) {
                    memcpy(place, row, columns * texel_size);
                } else {
                    recode(from, row, to, place, columns, NULL);
                }
            }
        }
    }
}

void sp_convert_level(const sp_image *source, const sp_image *target)
{
    sp_format from = sp_format_without_srgb(source->format);
    sp_format to = sp_format_without_srgb(target->format);
    size_t count = (size_t)source->width * source->height;
    if (from == to) {
        memcpy(target->data, source->data, sp_image_size(source));
    } else if (sp_format_describe(from)->block_size > 1) {
        decompress(source, target);
    } else if (sp_format_describe(from)->integer && sp_format_describe(to)->integer) {
        recode_integers(from, source->data, to, target->data, count);
    } else {
        recode(from, source->data, to, target->data, count, NULL);
    }
}

sp_image *sp_image_convert(const sp_image *image, sp_format format)
{
    sp_image shape;
    if (!sp_image_check_colors(image, &shape)) {
        return NULL;
    }
    const sp_format_info *info = sp_format_describe(format);
    if (info && (info->block_size > 1 || info->depth)) {
        sp_fail("cannot convert to %s, which is not an uncompressed colour format", info->name);
        return NULL;
    }
    shape.format = format;
    sp_image *copy = sp_image_create(&shape);
    for (int mip = 0; copy && mip < shape.mips; mip++) {
        for (int layer = 0; layer < sp_image_layers_at(&shape, mip); layer++) {
            sp_image source = sp_image_level(image, mip, layer);
            sp_image target = sp_image_level(copy, mip, layer);
            sp_convert_level(&source, &target);
        }
    }
    return copy;
}

static size_t count_texels(const sp_image *image)
{
    return sp_image_size(image) / sp_format_describe(image->format)->block_bytes;
}

void sp_image_change(sp_image *image, sp_color (*change)(sp_color color))
{
    recode(image->format, image->data, image->format, image->data, count_texels(image), change);
}

void sp_image_ignore_blank_alpha(sp_image *level)
{
    uint8_t *texels = level->data;
    size_t size = sp_image_size(level);
    for (size_t i = 3; i < size; i += 4) {
        if (texels[i]) {
            return;
        }
    }
    for (size_t i = 3; i < size; i += 4) {
        texels[i] = 255;
    }
}

static sp_color premultiply(sp_color color)
{
    return sp_rgba(color.r * color.a, color.g * color.a, color.b * color.a, color.a);
}

static void premultiply_bytes(uint8_t *texel, size_t count)
{
    for (size_t i = 0; i < count; i++, texel += 4) {
        for (int channel = 0; channel < 3; channel++) {
            texel[channel] = (uint8_t)((texel[channel] * texel[3] + 127) / 255);
        }
    }
}

sp_image *sp_image_premultiply(const sp_image *image)
{
    sp_image shape;
    if (!sp_image_check_colors(image, &shape)) {
        return NULL;
    }
    const sp_format_info *info = sp_format_describe(shape.format);
    if (info->integer) {
        sp_fail("%s is an integer format, which cannot be premultiplied", info->name);
        return NULL;
    }
    sp_image *copy = sp_image_convert(image, sp_format_decoded(shape.format));
    if (copy && copy->format == SP_FORMAT_RGBA8) {
        premultiply_bytes(copy->data, count_texels(copy));
    } else if (copy) {
        sp_image_change(copy, premultiply);
    }
    return copy;
}

static sp_color spread_red(sp_color color)
{
    return sp_rgb(color.r, color.r, color.r);
}

static sp_color remove_sign(sp_color color)
{
    return sp_rgb((color.r + 1) / 2, (color.g + 1) / 2, (color.b + 1) / 2);
}

static sp_image *preview_signed(const sp_image *image)
{
    sp_image *floats = sp_image_convert(image, SP_FORMAT_RGBA32F);
    if (!floats) {
        return NULL;
    }
    sp_image_change(floats, remove_sign);
    sp_image *bytes = sp_image_convert(floats, SP_FORMAT_RGBA8);
    sp_image_destroy(floats);
    return bytes;
}

static sp_color make_opaque(sp_color color)
{
    return sp_rgb(color.r, color.g, color.b);
}

static sp_image *preview_integers(const sp_image *image)
{
    sp_image *bytes = sp_image_convert(image, SP_FORMAT_RGBA8_UINT);
    if (bytes) {
        bytes->format = SP_FORMAT_RGBA8;
    }
    if (bytes && sp_format_describe(image->format)->channels < 4) {
        sp_image_change(bytes, make_opaque);
    }
    return bytes;
}

sp_image *sp_image_preview(const sp_image *image)
{
    sp_image shape;
    if (!sp_image_check_colors(image, &shape)) {
        return NULL;
    }
    const sp_format_info *info = sp_format_describe(shape.format);
    sp_image *preview =
        info->integer ? preview_integers(image)
        : shape.format == SP_FORMAT_BC4_SNORM || shape.format == SP_FORMAT_BC5_SNORM
            ? preview_signed(image)
            : sp_image_convert(image, info->srgb ? SP_FORMAT_RGBA8_SRGB : SP_FORMAT_RGBA8);
    if (preview && info->channels == 1) {
        sp_image_change(preview, spread_red);
    }
    return preview;
}
