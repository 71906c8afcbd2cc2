// PNG, JPEG, BMP and TGA files: a precise load must agree with an ordinary one, and survive being
// written again.
#include "fuzz/fuzz.h"
#include "image/samples.h"

#include "base/error.h"
#include "base/memory.h"
#include "image/jpeg.h"
#include "image/load.h"
#include "image/png_files.h"

#include <string.h>

static void check_high_bytes(const sp_image *precise, const sp_image *ordinary)
{
    const uint16_t *deep = precise->data;
    const uint8_t *bytes = ordinary->data;
    size_t size = sp_image_size(ordinary);
    bool is_grey = precise->format == SP_FORMAT_R16;
    for (size_t i = 0; i < size; i++) {
        FUZZ_REQUIRE(bytes[i] == (!is_grey ? deep[i] >> 8 : i % 4 < 3 ? deep[i / 4] >> 8 : 255));
    }
}

static void check_png(const uint8_t *data, size_t size, const sp_image *ordinary)
{
    sp_image *precise = sp_image_decode(data, size, true);
    FUZZ_REQUIRE(precise);
    if (precise->format != SP_FORMAT_RGBA8) {
        check_high_bytes(precise, ordinary);
    }
    size_t written_size;
    uint8_t *written = sp_png_encode(precise, &written_size);
    FUZZ_REQUIRE(written);
    sp_image *again = sp_image_decode(written, written_size, true);
    FUZZ_REQUIRE(again && sp_image_size(again) == sp_image_size(precise));
    FUZZ_REQUIRE(memcmp(again->data, precise->data, sp_image_size(precise)) == 0);
    sp_image_destroy(again);
    free(written);
    sp_image_destroy(precise);
}

static bool accepts(const uint8_t *data, size_t size)
{
    sp_image *image = sp_image_decode(data, size, false);
    if (!image) {
        return false;
    }
    if (sp_is_png(data, size)) {
        check_png(data, size, image);
    }
    sp_image_destroy(image);
    return true;
}

bool fuzz_accepts(const uint8_t *data, size_t size)
{
    bool accepted = accepts(data, size);
    if (accepted || !sp_is_png(data, size)) {
        return accepted;
    }
    // Hardly any change would get past the checksums.
    uint8_t *mended = malloc(size);
    FUZZ_REQUIRE(mended);
    png_mend_checksums(memcpy(mended, data, size), size);
    accepted = accepts(mended, size);
    free(mended);
    return accepted;
}

static void add_sample(fuzz_seed_sink *add, sample file)
{
    add(file.bytes, file.size);
}

static void add_png(fuzz_seed_sink *add, int depth, int color_type, bool has_key)
{
    sample file = png_begin(2, 2, depth, color_type, has_key);
    png_add_chunk(&file, "PLTE", BYTES("redtan"));
    if (has_key) {
        png_add_chunk(&file, "tRNS", BYTES("\0\1"));
    }
    // More than any kind needs, and valid as filters and as indices.
    png_add_rows(&file, (uint8_t[64]){0, 1, 0, 1, 0, 1, 1}, 64);
    png_end(&file);
    add_sample(add, file);
}

void fuzz_make_seeds(fuzz_seed_sink *add)
{
    const bmp_desc bitmaps[] = {
        {12, 2, 2, 4, 0, BYTES("\x23\0\0\0\x01\0\0\0")},
        {40, 5, 3, 8, 1, BYTES("\0\3\1\2\3\0\0\2\1\1\4\2\0\0\1\3\0\1")},
        {40, 5, 3, 4, 2, BYTES("\0\3\x12\x30\0\2\1\1\4\x22\0\1")},
        {40, 1, -2, 32, 0, BYTES("12345678")},
        {124, 2, 2, 16, 3, BYTES("12345678"), {0xf00, 0xf0, 0xf, 0xf000}},
    };
    for (size_t i = 0; i < SP_COUNT_OF(bitmaps); i++) {
        add_sample(add, bmp_make(&bitmaps[i]));
    }
    add_sample(add, tga_make(&(tga_desc){9, 8, 0x10, BYTES("\2\1\2\3\x80\4"), 1}));
    add_sample(add, tga_make(&(tga_desc){2, 16, 0x21, BYTES("12345678")}));
    if (sp_has_png()) {
        add_png(add, 16, 0, false);
        add_png(add, 16, 0, true);
        add_png(add, 16, 6, false);
        add_png(add, 8, 2, false);
        add_png(add, 2, 3, true);
    }
    if (sp_has_jpeg()) {
        add_sample(add, jpeg_make(&(jpeg_desc){JPEG_YCBCR, 2, 2, .restarts = true}));
        add_sample(add, jpeg_make(&(jpeg_desc){JPEG_YCCK, .progressive = true}));
    }
}
