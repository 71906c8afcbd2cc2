// Saving: chooses the file format, and names the file in errors. Nothing here reaches a decoder, so
// a program that only takes screenshots links none.
#include "base/error.h"
#include "base/file.h"
#include "base/path.h"
#include "image/dds.h"
#include "image/image.h"
#include "image/png_files.h"
#include "image/texel.h"

#include <stdlib.h>

static bool is_deep(sp_format format)
{
    bool is_signed_block = format == SP_FORMAT_BC4_SNORM || format == SP_FORMAT_BC5_SNORM;
    return !is_signed_block && sp_texel_layout_of(sp_format_decoded(format)).bits[0] > 8;
}

static sp_image *with_16_bits(const sp_image *level)
{
    const sp_format_info *info = sp_format_describe(level->format);
    sp_format format = info->channels == 1 ? SP_FORMAT_R16 : SP_FORMAT_RGBA16;
    if (!info->integer) {
        return sp_image_convert(level, format);
    }
    sp_image *copy =
        sp_image_convert(level, info->channels == 1 ? SP_FORMAT_R16_UINT : SP_FORMAT_RGBA16_UINT);
    if (!copy) {
        return NULL;
    }
    copy->format = format;
    // An integer format's missing alpha is 1, which would be all but invisible.
    for (size_t i = 0; info->channels == 2 && i < (size_t)copy->width * copy->height; i++) {
        ((uint16_t *)copy->data)[4 * i + 3] = UINT16_MAX;
    }
    return copy;
}

static void *encode_png(const sp_image *image, bool precise, size_t *size)
{
    sp_image level = sp_image_level(image, 0, 0);
    if (sp_format_without_srgb(level.format) == SP_FORMAT_RGBA8) {
        return sp_png_encode(&level, size);
    }
    sp_image *copy =
        precise && is_deep(level.format) ? with_16_bits(&level) : sp_image_preview(&level);
    void *file = copy ? sp_png_encode(copy, size) : NULL;
    sp_image_destroy(copy);
    return file;
}

static void *encode(const sp_image *image, const char *path, bool precise, size_t *size)
{
    sp_image checked;
    if (!sp_image_check_colors(image, &checked)) {
        return NULL;
    }
    if (sp_path_ends_with(path, ".png")) {
        return encode_png(&checked, precise, size);
    }
    if (sp_path_ends_with(path, ".dds")) {
        return sp_dds_encode(&checked, size);
    }
    sp_fail("the name must end in .png or .dds");
    return NULL;
}

static bool save(const sp_image *image, const char *path, bool precise)
{
    if (!path || !*path) {
        return sp_fail("the file name is empty");
    }
    size_t size = 0;
    void *file = encode(image, path, precise, &size);
    if (!file) {
        return sp_fail("%s: %s", path, sp_error());
    }
    bool written = sp_file_write(path, file, size);
    free(file);
    return written;
}

bool sp_image_save(const sp_image *image, const char *path)
{
    return save(image, path, false);
}

bool sp_image_save_precise(const sp_image *image, const char *path)
{
    return save(image, path, true);
}
