// Loading and saving: chooses the file format, and names the file in errors.
#include "base/error.h"
#include "base/file.h"
#include "image/bytes.h"
#include "image/dds.h"
#include "image/image.h"
#include "image/radiance.h"
#include "image/stb.h"
#include "image/webp.h"

#include <stdlib.h>
#include <string.h>

static sp_image *decode(const void *data, size_t size, bool precise)
{
    if (!data || !size) {
        sp_fail("the file is empty");
        return NULL;
    }
    if (size > SP_MAX_IMAGE_FILE_SIZE) {
        sp_fail("the file is larger than the limit of %u bytes", SP_MAX_IMAGE_FILE_SIZE);
        return NULL;
    }
    if (sp_is_radiance(data, size)) {
        return sp_radiance_decode(data, size);
    }
    if (sp_is_webp(data, size)) {
        return sp_webp_decode(data, size);
    }
    bool is_dds = size >= 4 && sp_read_number(data, 4) == SP_DDS_MAGIC;
    return is_dds ? sp_dds_decode(data, size) : sp_stb_decode(data, size, precise);
}

static sp_image *load(const char *path, bool precise)
{
    size_t size;
    void *file = sp_file_read(path, SP_MAX_IMAGE_FILE_SIZE, &size);
    if (!file) {
        return NULL;
    }
    sp_image *image = decode(file, size, precise);
    free(file);
    if (!image) {
        sp_fail("%s: %s", path, sp_error());
    }
    return image;
}

sp_image *sp_image_load_memory(const void *data, size_t size)
{
    return decode(data, size, false);
}

sp_image *sp_image_load(const char *path)
{
    return load(path, false);
}

sp_image *sp_image_load_precise(const char *path)
{
    return load(path, true);
}

// `extension` is a dot and lower-case letters; the path's may be in either case.
static bool has_extension(const char *path, const char *extension)
{
    const char *end = strrchr(path, '.');
    if (!end || strlen(end) != strlen(extension)) {
        return false;
    }
    for (size_t i = 1; end[i]; i++) {
        if (end[i] != extension[i] && end[i] != extension[i] - 'a' + 'A') {
            return false;
        }
    }
    return true;
}

static void *encode_png(const sp_image *image, size_t *size)
{
    sp_image level = sp_image_level(image, 0, 0);
    sp_image *preview = sp_image_preview(&level);
    void *file = preview ? sp_stb_encode_png(preview, size) : NULL;
    sp_image_destroy(preview);
    return file;
}

static void *encode(const sp_image *image, const char *path, size_t *size)
{
    sp_image checked;
    if (!sp_image_check_colors(image, &checked)) {
        return NULL;
    }
    if (has_extension(path, ".png")) {
        return encode_png(&checked, size);
    }
    if (has_extension(path, ".dds")) {
        return sp_dds_encode(&checked, size);
    }
    sp_fail("the name must end in .png or .dds");
    return NULL;
}

bool sp_image_save(const sp_image *image, const char *path)
{
    if (!path || !*path) {
        return sp_fail("the file name is empty");
    }
    size_t size = 0;
    void *file = encode(image, path, &size);
    if (!file) {
        return sp_fail("%s: %s", path, sp_error());
    }
    bool written = sp_file_write(path, file, size);
    free(file);
    return written;
}
