// Radiance files: whatever is read must be finite light.
#include "fuzz/fuzz.h"

#include "base/error.h"
#include "image/radiance.h"

bool fuzz_accepts(const uint8_t *data, size_t size)
{
    if (!sp_is_radiance(data, size)) {
        return sp_fail("not a Radiance file");
    }
    sp_image *image = sp_image_load_memory(data, size);
    if (!image) {
        return false;
    }
    FUZZ_REQUIRE(image->format == SP_FORMAT_RGBA32F);
    const float *values = image->data;
    size_t count = sp_image_size(image) / sizeof *values;
    for (size_t i = 0; i < count; i++) {
        FUZZ_REQUIRE(values[i] >= 0 && isfinite(values[i]));
    }
    sp_image_destroy(image);
    return true;
}

void fuzz_make_seeds(fuzz_seed_sink *add)
{
    static const char flat[] = "#?RGBE\r\n# A comment\r\n\r\n-Y 2 +X 1\r\nabc\200def\377";
    static const char runs[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n"
                               "\2\2\0\10\210r\10greenish\204b\204B\210\200";
    add(flat, sizeof flat - 1);
    add(runs, sizeof runs - 1);
}
