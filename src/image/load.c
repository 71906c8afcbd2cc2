// Loading: chooses the decoder, and names the file in errors.
#include "image/load.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/file.h"
#include "image/bmp.h"
#include "image/dds.h"
#include "image/foreign.h"
#include "image/jpeg.h"
#include "image/png_files.h"
#include "image/radiance.h"
#include "image/tga.h"
#include "image/webp.h"

#include <stdlib.h>

#define FORMATS "DDS, PNG, JPEG, TGA, BMP, WebP or Radiance"

static sp_image *refuse(const uint8_t *file, size_t size)
{
    const char *format = sp_foreign_image_format(file, size);
    if (format) {
        sp_fail("%s is not supported: convert the image to " FORMATS, format);
    } else {
        sp_fail("not a " FORMATS " image, or its header is damaged");
    }
    return NULL;
}

sp_image *sp_image_decode(const uint8_t *file, size_t size, bool precise)
{
    if (!file || !size) {
        sp_fail("the file is empty");
        return NULL;
    }
    if (size > SP_MAX_IMAGE_FILE_SIZE) {
        sp_fail("the file is larger than the limit of %u bytes", SP_MAX_IMAGE_FILE_SIZE);
        return NULL;
    }
    if (size >= 4 && sp_read_number(file, 4) == SP_DDS_MAGIC) {
        return sp_dds_decode(file, size);
    }
    return sp_is_png(file, size)        ? sp_png_decode(file, size, precise)
           : sp_is_jpeg(file, size)     ? sp_jpeg_decode(file, size)
           : sp_is_webp(file, size)     ? sp_webp_decode(file, size)
           : sp_is_bmp(file, size)      ? sp_bmp_decode(file, size)
           : sp_is_radiance(file, size) ? sp_radiance_decode(file, size)
           : sp_is_tga(file, size)      ? sp_tga_decode(file, size)
                                        : refuse(file, size);
}

static void warn_of_animation(const uint8_t *file, size_t size, const char *name,
                              const sp_logger *logger)
{
    if (sp_is_png(file, size) && sp_png_is_animated(file, size)) {
        sp_log(logger, SP_LOG_WARNING, "%s: an animated PNG gives only its still picture", name);
    }
}

sp_image *sp_image_load_logged(const char *path, bool precise, const sp_logger *logger)
{
    size_t size;
    void *file = sp_file_read(path, SP_MAX_IMAGE_FILE_SIZE, &size);
    if (!file) {
        return NULL;
    }
    sp_image *image = sp_image_decode(file, size, precise);
    if (image) {
        warn_of_animation(file, size, path, logger);
    } else {
        sp_fail("%s: %s", path, sp_error());
    }
    free(file);
    return image;
}

sp_image *sp_image_load_memory(const void *data, size_t size)
{
    sp_image *image = sp_image_decode(data, size, false);
    if (image) {
        warn_of_animation(data, size, "an image in memory", NULL);
    }
    return image;
}

sp_image *sp_image_load(const char *path)
{
    return sp_image_load_logged(path, false, NULL);
}

sp_image *sp_image_load_precise(const char *path)
{
    return sp_image_load_logged(path, true, NULL);
}
