#include "image/webp.h"

#include "base/bytes.h"
#include "base/error.h"

#include <string.h>

enum {
    RIFF_HEADER_SIZE = 8
};

bool sp_is_webp(const uint8_t *file, size_t size)
{
    return size >= RIFF_HEADER_SIZE + 4 && memcmp(file, "RIFF", 4) == 0 &&
           memcmp(file + RIFF_HEADER_SIZE, "WEBP", 4) == 0;
}

#ifdef SP_HAS_WEBP

#include "image/claims.h"

#include <webp/decode.h>

bool sp_has_webp(void)
{
    return true;
}

static bool check_status(VP8StatusCode status)
{
    if (status == VP8_STATUS_OUT_OF_MEMORY) {
        return sp_fail("out of memory");
    }
    if (status == VP8_STATUS_NOT_ENOUGH_DATA || status == VP8_STATUS_SUSPENDED) {
        return sp_fail("the file is cut short");
    }
    return status == VP8_STATUS_OK || sp_fail("the WebP file is damaged or of an unsupported kind");
}

static bool read_claims(const uint8_t *file, size_t size, WebPBitstreamFeatures *claims)
{
    if (sp_read_number(file + 4, 4) > size - RIFF_HEADER_SIZE) {
        return sp_fail("the file is cut short");
    }
    if (!check_status(WebPGetFeatures(file, size, claims))) {
        return false;
    }
    if (claims->has_animation) {
        return sp_fail("animated WebP is not supported");
    }
    sp_image shape;
    return sp_claim_shape(SP_FORMAT_RGBA8, claims->width, claims->height, &shape) &&
           sp_claim_density(&shape, size);
}

sp_image *sp_webp_decode(const uint8_t *file, size_t size)
{
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config)) {
        sp_fail("libwebp is not the version that Southpaw was built with");
        return NULL;
    }
    if (!read_claims(file, size, &config.input)) {
        return NULL;
    }
    sp_image *image =
        sp_image_create(&(sp_image){.width = config.input.width, .height = config.input.height});
    if (!image) {
        return NULL;
    }
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = (WebPRGBABuffer){image->data, 4 * image->width, sp_image_size(image)};
    if (!check_status(WebPDecode(file, size, &config))) {
        sp_image_destroy(image);
        return NULL;
    }
    return image;
}

#else

bool sp_has_webp(void)
{
    return false;
}

sp_image *sp_webp_decode(const uint8_t *file, size_t size)
{
    (void)file;
    (void)size;
    sp_fail("WebP is not supported: Southpaw was built without libwebp");
    return NULL;
}

#endif
