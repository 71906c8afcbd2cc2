// DDS files and block decoding: whatever is read must decode, and survive being written again.
#include "fuzz/fuzz.h"
#include "support/support.h"

#include "base/error.h"
#include "base/memory.h"
#include "image/dds.h"

#include <string.h>

enum {
    SEED_SIDE = 4,
    SEED_TEXEL_BYTES = 512
};

static void check_round_trip(const sp_image *image)
{
    size_t size;
    void *file = sp_dds_encode(image, &size);
    FUZZ_REQUIRE(file);
    sp_image *again = sp_dds_decode(file, size);
    FUZZ_REQUIRE(again && again->format == image->format);
    FUZZ_REQUIRE(sp_image_size(again) == sp_image_size(image));
    FUZZ_REQUIRE(memcmp(again->data, image->data, sp_image_size(image)) == 0);
    sp_image_destroy(again);
    free(file);
}

static void check_result(sp_image *result)
{
    FUZZ_REQUIRE(result);
    sp_image_destroy(result);
}

bool fuzz_accepts(const uint8_t *data, size_t size)
{
    // Other formats have fuzzers of their own.
    if (size < 4 || memcmp(data, "DDS ", 4) != 0) {
        return sp_fail("not a DDS file");
    }
    sp_image *image = sp_image_load_memory(data, size);
    if (!image) {
        return false;
    }
    check_round_trip(image);
    check_result(sp_image_preview(image));
    sp_image top = sp_image_level(image, 0, 0);
    check_result(sp_image_generate_mips(image->depth ? image : &top));
    sp_image_destroy(image);
    return true;
}

static void fill_randomly(uint8_t *bytes, size_t size, uint64_t seed)
{
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)test_random(&seed);
    }
}

static void add_written(fuzz_seed_sink *add, sp_image shape)
{
    sp_image *image = sp_image_create(&shape);
    FUZZ_REQUIRE(image);
    fill_randomly(image->data, sp_image_size(image), shape.format);
    size_t size;
    void *file = sp_dds_encode(image, &size);
    FUZZ_REQUIRE(file);
    add(file, size);
    free(file);
    sp_image_destroy(image);
}

// The kinds of file that Southpaw reads but does not write.
static void add_legacy(fuzz_seed_sink *add, sp_dds_pixel_format format, uint32_t caps2)
{
    struct {
        sp_dds_header header;
        uint8_t texels[SEED_TEXEL_BYTES];
    } file = {{.magic = SP_DDS_MAGIC,
               .size = sizeof file.header - sizeof file.header.magic,
               .width = SEED_SIDE,
               .height = SEED_SIDE,
               .depth = SEED_SIDE,
               .mips = 2,
               .pixel_format = format,
               .caps2 = caps2}};
    fill_randomly(file.texels, sizeof file.texels, format.flags);
    add(&file, sizeof file);
}

void fuzz_make_seeds(fuzz_seed_sink *add)
{
    for (sp_format format = 0; sp_format_describe(format); format++) {
        if (!sp_format_describe(format)->depth) {
            add_written(add, (sp_image){format, 5, 7, .mips = 2});
        }
    }
    add_written(add, (sp_image){SP_FORMAT_RG16, 3, 2, .mips = 3, .depth = 5});
    add_written(add, (sp_image){SP_FORMAT_BC1, 4, 4, .mips = 3, .cube = true});
    add_written(add, (sp_image){SP_FORMAT_R8, 3, 1, .layers = 4});
    static const sp_dds_pixel_format formats[] = {
        {32, SP_DDPF_RGB, 0, 24, {0xff0000, 0xff00, 0xff}},
        {32, SP_DDPF_RGB | SP_DDPF_ALPHAPIXELS, 0, 16, {0x7c00, 0x3e0, 0x1f, 0x8000}},
        {32, SP_DDPF_LUMINANCE | SP_DDPF_ALPHAPIXELS, 0, 16, {0xff, 0, 0, 0xff00}},
        {32, SP_DDPF_ALPHA, 0, 8, {0, 0, 0, 0xff}},
        {32, SP_DDPF_BUMPDUDV, 0, 16, {0xff, 0xff00}},
        {32, SP_DDPF_FOURCC, SP_FOURCC('D', 'X', 'T', '4')},
    };
    for (size_t i = 0; i < SP_COUNT_OF(formats); i++) {
        add_legacy(add, formats[i], 0);
    }
    add_legacy(add, formats[0], SP_DDSCAPS2_VOLUME);
    add_legacy(add, formats[1], SP_DDSCAPS2_CUBEMAP | SP_DDSCAPS2_ALL_FACES);
}
