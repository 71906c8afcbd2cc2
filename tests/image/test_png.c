// PNG files: every kind of pixel, damage that matters and damage that does not.
#include "base/file.h"
#include "base/memory.h"
#include "image/load.h"
#include "image/png_files.h"
#include "image/samples.h"

#include <stdlib.h>
#include <string.h>

enum {
    GREY = 0,
    RGB = 2,
    PALETTE = 3,
    GREY_ALPHA = 4,
    RGBA = 6,
};

static const uint32_t RED_AND_FAINT_BLUE[] = {0xff0000ff, 0x0000ff80};

static sample begin_palette(int depth)
{
    sample file = png_begin(2, 1, depth, PALETTE, false);
    png_add_chunk(&file, "PLTE", BYTES("\xff\0\0\0\0\xff"));
    png_add_chunk(&file, "tRNS", BYTES("\xff\x80"));
    return file;
}

static sample finish(sample file, const char *rows, size_t size)
{
    png_add_rows(&file, rows, size);
    png_end(&file);
    return file;
}

static void each_depth_and_color_type_loads_with_no_gamma(void **state)
{
    (void)state;
    const struct {
        int depth, type;
        const char *rows;
        size_t size;
        uint32_t texels[2];
        const char *key;
        size_t key_size;
    } cases[] = {
        {1, GREY, BYTES("\0\x80"), {0xffffffff, 0x000000ff}},
        {2, GREY, BYTES("\0\x60"), {0x555555ff, 0xaaaaaa00}, BYTES("\0\2")},
        {4, GREY, BYTES("\0\x3c"), {0x333333ff, 0xccccccff}},
        {8, GREY, BYTES("\0\x40\x80"), {0x40404000, 0x808080ff}, BYTES("\xff\x40")},
        {16, GREY, BYTES("\0\x12\xff\x12\x01"), {0x121212ff, 0x12121200}, BYTES("\x12\x01")},
        {8, GREY_ALPHA, BYTES("\0\1\2\3\4"), {0x01010102, 0x03030304}},
        {8, RGB, BYTES("\0\1\2\3\4\5\6"), {0x010203ff, 0x04050600}, BYTES("\0\4\0\5\0\6")},
        {8, RGBA, BYTES("\0\1\2\3\0\5\6\7\x8"), {0x01020300, 0x05060708}, BYTES("\0\1")},
        {16, RGB, BYTES("\0\1z\2z\3z\4z\5z\6z"), {0x010203ff, 0x040506ff}},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sample file = png_begin(2, 1, cases[i].depth, cases[i].type, false);
        png_add_chunk(&file, "gAMA", BYTES("\0\1\x86\xa0"));
        if (cases[i].key) {
            png_add_chunk(&file, "tRNS", cases[i].key, cases[i].key_size);
        }
        file = finish(file, cases[i].rows, cases[i].size);
        assert_sample_shows(&file, 2, 1, cases[i].texels);
    }
    for (int depth = 1; depth <= 8; depth *= 2) {
        char rows[3] = {0, (char)(64 >> 2 * (depth - 1)), 1};
        sample file = finish(begin_palette(depth), rows, depth == 8 ? 3 : 2);
        assert_sample_shows(&file, 2, 1, RED_AND_FAINT_BLUE);
    }
}

static void interlaced_passes_are_put_together(void **state)
{
    (void)state;
    sample file = png_begin(2, 2, 2, PALETTE, true);
    png_add_chunk(&file, "PLTE", BYTES("\1\0\0\2\0\0\3\0\0\4\0\0"));
    file = finish(file, BYTES("\0\x00\0\x40\0\xb0"));
    assert_sample_shows(&file, 2, 2, (uint32_t[]){0x010000ff, 0x020000ff, 0x030000ff, 0x040000ff});
}

static void any_flipped_bit_is_refused(void **state)
{
    (void)state;
    const sample whole = finish(begin_palette(8), BYTES("\0\0\1"));
    for (size_t bit = 0; bit < 8 * whole.size; bit++) {
        sample file = whole;
        file.bytes[bit / 8] ^= 1 << bit % 8;
        assert_null(sp_image_load_memory(file.bytes, file.size));
    }
    sample file = whole;
    file.bytes[file.size - 21] ^= 1;
    assert_sample_refused(&file, "checksum fails");
    png_mend_checksums(file.bytes, file.size);
    assert_sample_refused(&file, "checksum fails");
}

static void pixels_that_would_be_made_up_are_refused(void **state)
{
    (void)state;
    sample file = finish(begin_palette(8), BYTES("\0\0\2"));
    assert_sample_refused(&file, "beyond the palette");
    file = finish(begin_palette(8), BYTES("\0\0"));
    assert_sample_refused(&file, "damaged");
    file = finish(begin_palette(8), BYTES("\5\0\0"));
    assert_sample_refused(&file, "damaged");

    file = png_begin(1, 1, 8, GREY, false);
    png_add_rows(&file, BYTES("\0\0"));
    png_add_chunk(&file, "tRNS", BYTES("\0\0"));
    png_end(&file);
    assert_sample_refused(&file, "tRNS");

    file.size = 8;
    png_add_chunk(&file, "CgBI", BYTES("\x50\0\x20\6"));
    assert_sample_refused(&file, "CgBI");
}

static void faults_that_leave_the_pixels_alone_are_forgiven(void **state)
{
    (void)state;
    sample file = begin_palette(8);
    png_add_chunk(&file, "iCCP", BYTES("no profile"));
    png_add_chunk(&file, "sRGB", BYTES("too long"));
    png_add_chunk(&file, "tEXt", BYTES("Title\0Bad checksum"));
    file.bytes[file.size - 1] ^= 1;
    file = finish(file, BYTES("\0\0\1 and more than the rows need"));
    sample_add(&file, BYTES("trailing bytes"));
    assert_sample_shows(&file, 2, 1, RED_AND_FAINT_BLUE);
}

static void keep_message(void *user, sp_log_level level, const char *message)
{
    assert_int_equal(level, SP_LOG_WARNING);
    sample_add(user, message, strlen(message));
}

static void an_animation_gives_its_still_picture_and_a_warning(void **state)
{
    (void)state;
    sample file = begin_palette(8);
    png_add_chunk(&file, "acTL", BYTES("\0\0\0\1\0\0\0\0"));
    file = finish(file, BYTES("\0\0\1"));
    assert_ok(sp_file_write("moving.png", file.bytes, file.size));
    sample said = {0};
    sp_image *image = sp_image_load_logged("moving.png", false,
                                           &(sp_logger){.write = keep_message, .user = &said});
    assert_ok(image);
    assert_int_equal(test_rgba_at(image, 1, 0), RED_AND_FAINT_BLUE[1]);
    assert_non_null(strstr((const char *)said.bytes, "moving.png: an animated PNG"));
    sp_image_destroy(image);
}

static void data_far_beyond_the_last_row_is_not_inflated(void **state)
{
    (void)state;
    sp_image *noise = sp_image_create(&(sp_image){.width = 256, .height = 256});
    uint64_t seed = 1;
    for (int i = 1; i < 256 * 256; i++) {
        ((uint32_t *)noise->data)[i] = test_random(&seed);
    }
    size_t size;
    uint8_t *file = sp_png_encode(noise, &size);
    sp_image_destroy(noise);
    memcpy(file + 16, (uint8_t[]){0, 0, 0, 1, 0, 0, 0, 1}, 8);
    png_mend_checksums(file, 33);
    assert_null(sp_image_load_memory(file, size));
    assert_error_has("far more data");
    free(file);
}

static void assert_holds(sp_image *image, sp_format format, const uint16_t *values, size_t count)
{
    assert_ok(image);
    assert_int_equal(image->format, format);
    assert_int_equal(sp_image_size(image), 2 * count);
    assert_memory_equal(image->data, values, 2 * count);
    sp_image_destroy(image);
}

static void grey_of_16_bits_keeps_its_alpha_or_its_key(void **state)
{
    (void)state;
    sample file = finish(png_begin(1, 1, 16, GREY_ALPHA, false), BYTES("\0\1\2\3\4"));
    assert_holds(sp_image_decode(file.bytes, file.size, true), SP_FORMAT_RGBA16,
                 (uint16_t[]){0x102, 0x102, 0x102, 0x304}, 4);
    file = png_begin(2, 1, 16, GREY, false);
    png_add_chunk(&file, "tRNS", BYTES("\1\2"));
    file = finish(file, BYTES("\0\1\2\1\3"));
    assert_holds(sp_image_decode(file.bytes, file.size, true), SP_FORMAT_RGBA16,
                 (uint16_t[]){0x102, 0x102, 0x102, 0, 0x103, 0x103, 0x103, 0xffff}, 8);
}

static sp_image *save_and_load(sp_format format, int width, int height, void *texels)
{
    assert_ok(
        sp_image_save_precise(&(sp_image){format, width, height, .data = texels}, "deep.png"));
    return sp_image_load_precise("deep.png");
}

static void a_height_map_keeps_all_its_65536_levels(void **state)
{
    (void)state;
    static uint16_t heights[65536];
    for (size_t i = 0; i < SP_COUNT_OF(heights); i++) {
        heights[i] = (uint16_t)i;
    }
    assert_holds(save_and_load(SP_FORMAT_R16, 256, 256, heights), SP_FORMAT_R16, heights, 65536);
    assert_holds(save_and_load(SP_FORMAT_RGBA16, 128, 128, heights), SP_FORMAT_RGBA16, heights,
                 65536);
}

static void other_deep_formats_are_saved_in_16_bits(void **state)
{
    (void)state;
    assert_holds(save_and_load(SP_FORMAT_R32F, 3, 1, (float[]){-1, 0.2f, 2}), SP_FORMAT_R16,
                 (uint16_t[]){0, 13107, 65535}, 3);
    assert_holds(save_and_load(SP_FORMAT_RG32_UINT, 1, 1, (uint32_t[]){300, 70000}),
                 SP_FORMAT_RGBA16, (uint16_t[]){300, 65535, 0, 65535}, 4);
    assert_holds(save_and_load(SP_FORMAT_R8, 1, 1, (uint8_t[]){0x33}), SP_FORMAT_RGBA8,
                 (uint16_t[]){0x3333, 0xff33}, 2);
}

static void a_build_without_libpng_says_so(void **state)
{
    (void)state;
    sample file = finish(begin_palette(8), BYTES("\0\0\1"));
    assert_sample_refused(&file, "without libpng");
    assert_false(sp_image_save(&(sp_image){.width = 1, .height = 1, .data = file.bytes}, "a.png"));
    assert_error_has("a.png: PNG is not supported");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_depth_and_color_type_loads_with_no_gamma),
        cmocka_unit_test(interlaced_passes_are_put_together),
        cmocka_unit_test(any_flipped_bit_is_refused),
        cmocka_unit_test(pixels_that_would_be_made_up_are_refused),
        cmocka_unit_test(faults_that_leave_the_pixels_alone_are_forgiven),
        cmocka_unit_test(an_animation_gives_its_still_picture_and_a_warning),
        cmocka_unit_test(data_far_beyond_the_last_row_is_not_inflated),
        cmocka_unit_test(grey_of_16_bits_keeps_its_alpha_or_its_key),
        cmocka_unit_test(a_height_map_keeps_all_its_65536_levels),
        cmocka_unit_test(other_deep_formats_are_saved_in_16_bits),
    };
    const struct CMUnitTest without[] = {cmocka_unit_test(a_build_without_libpng_says_so)};
    return sp_has_png() ? cmocka_run_group_tests(tests, NULL, NULL)
                        : cmocka_run_group_tests(without, NULL, NULL);
}
