// PNG, JPEG, TGA and BMP files, and what loading and saving do for every format.
#include "base/file.h"
#include "base/memory.h"
#include "image/jpeg.h"
#include "image/png_files.h"
#include "support/pictures.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <direct.h>
#define make_accented_folder() _wmkdir(L"t\u00e9st")
#else
#include <sys/stat.h>
#define make_accented_folder() mkdir("tést", 0777)
#endif

// Each holds a red pixel above a blue one.
// clang-format off
static const uint8_t BMP[] = {
    'B', 'M', 62, 0, 0, 0, 0, 0, 0, 0, 54, 0, 0, 0,
    40, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 1, 0, 32, 0,
    [54] = 255, 0, 0, 255, 0, 0, 255, 255,
};
static const uint8_t TOP_DOWN_BMP[] = {
    'B', 'M', 62, 0, 0, 0, 0, 0, 0, 0, 54, 0, 0, 0,
    40, 0, 0, 0, 1, 0, 0, 0, 0xfe, 0xff, 0xff, 0xff, 1, 0, 32, 0,
    [54] = 0, 0, 255, 255, 255, 0, 0, 255,
};
static const uint8_t TGA[] = {[2] = 2, [12] = 1, 0, 2, 0, 24, 0, 255, 0, 0, 0, 0, 255};
static const uint8_t RLE_TGA[] = {
    [2] = 10, [12] = 1, 0, 2, 0, 24, 0x20, 0x80, 0, 0, 255, 0x80, 255, 0, 0,
};
static const uint8_t PALETTE_PNG[] = {
    137, 'P', 'N', 'G', 13, 10, 26, 10,
    0, 0, 0, 13, 'I', 'H', 'D', 'R', 0, 0, 0, 1, 0, 0, 0, 2, 1, 3, 0, 0, 0, 163, 79, 36, 100,
    0, 0, 0, 6, 'P', 'L', 'T', 'E', 255, 0, 0, 0, 0, 255, 108, 161, 253, 142,
    0, 0, 0, 12, 'I', 'D', 'A', 'T', 120, 156, 99, 96, 96, 104, 0, 0, 0, 132, 0, 129,
    201, 117, 238, 146,
    0, 0, 0, 0, 'I', 'E', 'N', 'D', 174, 66, 96, 130,
};

// One grey block of 8x8: steps of 1, one Huffman code in each table, and a DC term of 8 * 64.
static const uint8_t JPEG[] = {
    0xff, 0xd8,
    0xff, 0xdb, 0, 67, 0, 1,
    [71] = 0xff, 0xc0, 0, 11, 8, 0, 8, 0, 8, 1, 1, 0x11, 0,
    0xff, 0xc4, 0, 20, 0x00, 1, [105] = 10,
    0xff, 0xc4, 0, 20, 0x10, 1, [127] = 0,
    0xff, 0xda, 0, 8, 1, 1, 0, 0, 63, 0,
    0x40, 0x0f,
    0xff, 0xd9,
};

// Of 16 bits a channel: 0x1234 above 0xfedc, and (1, 2, 3) above (4, 5, 6).
static const uint8_t GREY16_PNG[] = {
    137, 80, 78, 71, 13, 10, 26, 10,
    0, 0, 0, 13, 73, 72, 68, 82, 0, 0, 0, 1, 0, 0, 0, 2, 16, 0, 0, 0, 0, 236, 122, 53, 184,
    0, 0, 0, 14, 73, 68, 65, 84, 120, 156, 99, 16, 50, 97, 248, 119, 7, 0, 4, 8, 2, 33, 233, 135,
    76, 132,
    0, 0, 0, 0, 73, 69, 78, 68, 174, 66, 96, 130,
};
static const uint8_t RGB16_PNG[] = {
    137, 80, 78, 71, 13, 10, 26, 10,
    0, 0, 0, 13, 73, 72, 68, 82, 0, 0, 0, 1, 0, 0, 0, 2, 16, 2, 0, 0, 0, 70, 115, 253, 51,
    0, 0, 0, 22, 73, 68, 65, 84, 120, 156, 99, 96, 96, 100, 96, 98, 96, 102, 96, 96, 97, 96, 101,
    96, 3, 0, 0, 111, 0, 22, 227, 53, 172, 165,
    0, 0, 0, 0, 73, 69, 78, 68, 174, 66, 96, 130,
};
// clang-format on

static const struct {
    const uint8_t *bytes;
    size_t size;
} FILES[] = {
    {BMP, sizeof BMP},         {TOP_DOWN_BMP, sizeof TOP_DOWN_BMP}, {TGA, sizeof TGA},
    {RLE_TGA, sizeof RLE_TGA}, {PALETTE_PNG, sizeof PALETTE_PNG},   {JPEG, sizeof JPEG},
};

static void files_are_known_by_content_and_load_upright(void **state)
{
    (void)state;
    for (size_t i = 0; i < SP_COUNT_OF(FILES); i++) {
        assert_ok(sp_file_write("misnamed.dds", FILES[i].bytes, FILES[i].size));
        sp_image *image = test_load_picture("misnamed.dds");
        bool is_grey = FILES[i].bytes == JPEG;
        assert_int_equal(test_rgba_at(image, 0, 0), is_grey ? 0xc0c0c0ff : 0xff0000ff);
        assert_int_equal(test_rgba_at(image, 0, 1), is_grey ? 0xc0c0c0ff : 0x0000ffff);
        sp_image_destroy(image);
    }
}

static void a_file_cut_at_any_point_is_refused(void **state)
{
    (void)state;
    for (size_t i = 0; i < SP_COUNT_OF(FILES); i++) {
        for (size_t size = 0; size < FILES[i].size; size++) {
            assert_null(sp_image_load_memory(FILES[i].bytes, size));
        }
    }
}

// Changes two 16-bit sides in a file's header to `high` * 256 + `low`.
static void assert_size_refused(const uint8_t *file, size_t size, const int places[4], uint8_t high,
                                uint8_t low, const char *reason)
{
    uint8_t copy[256];
    memcpy(copy, file, size);
    copy[places[0]] = copy[places[2]] = high;
    copy[places[1]] = copy[places[3]] = low;
    assert_null(sp_image_load_memory(copy, size));
    assert_error_has(reason);
}

static void a_header_that_claims_too_much_is_refused(void **state)
{
    (void)state;
    const int places[][4] = {
        {19, 18, 23, 22}, {19, 18, 19, 18}, {13, 12, 15, 14},
        {13, 12, 15, 14}, {18, 19, 22, 23}, {76, 77, 78, 79},
    };
    for (size_t i = 0; i < SP_COUNT_OF(FILES); i++) {
        assert_size_refused(FILES[i].bytes, FILES[i].size, places[i], 0x40, 1, "16384");
        assert_size_refused(FILES[i].bytes, FILES[i].size, places[i], 0x40, 0, "cut short");
    }
}

static void a_png_keeps_every_byte_under_any_name(void **state)
{
    (void)state;
    uint32_t texels[37 * 11];
    uint64_t seed = 1;
    for (size_t i = 0; i < SP_COUNT_OF(texels); i++) {
        texels[i] = test_random(&seed);
    }
    sp_image image = {.width = 37, .height = 11, .data = texels};
    make_accented_folder();
    assert_ok(sp_image_save(&image, "tést/纹理 100%s.PNG"));
    sp_image *loaded = test_load_picture("tést/纹理 100%s.PNG");
    assert_int_equal(test_compare_pictures(loaded, &image).pixels, 0);
    sp_image_destroy(loaded);
}

static void assert_loads(sp_image *image, sp_format format, const void *texels, size_t size)
{
    assert_ok(image);
    assert_int_equal(image->format, format);
    assert_int_equal(sp_image_size(image), size);
    assert_memory_equal(image->data, texels, size);
    sp_image_destroy(image);
}

static void a_png_keeps_16_bits_only_when_loaded_precisely(void **state)
{
    (void)state;
    assert_ok(sp_file_write("grey16.png", GREY16_PNG, sizeof GREY16_PNG));
    assert_loads(sp_image_load_precise("grey16.png"), SP_FORMAT_R16, (uint16_t[]){0x1234, 0xfedc},
                 4);
    assert_loads(sp_image_load("grey16.png"), SP_FORMAT_RGBA8, "\x12\x12\x12\xff\xfe\xfe\xfe\xff",
                 8);
    assert_ok(sp_file_write("rgb16.png", RGB16_PNG, sizeof RGB16_PNG));
    assert_loads(sp_image_load_precise("rgb16.png"), SP_FORMAT_RGBA16,
                 (uint16_t[]){1, 2, 3, 65535, 4, 5, 6, 65535}, 16);
    assert_ok(sp_file_write("palette.png", PALETTE_PNG, sizeof PALETTE_PNG));
    assert_loads(sp_image_load_precise("palette.png"), SP_FORMAT_RGBA8, "\xff\0\0\xff\0\0\xff\xff",
                 8);
    assert_ok(sp_file_write("grey16.png", GREY16_PNG, sizeof GREY16_PNG - 20));
    assert_null(sp_image_load_precise("grey16.png"));
    assert_error_has("grey16.png: the file is");
}

static void errors_name_the_file_and_the_cause(void **state)
{
    (void)state;
    assert_null(sp_image_load("absent.png"));
    assert_error_has("absent.png: No such file");
    assert_ok(sp_file_write("empty.png", "", 0));
    assert_null(sp_image_load("empty.png"));
    assert_error_has("empty.png: the file is empty");
    assert_ok(sp_file_write("page.png", "<html>Not found</html>", 22));
    assert_null(sp_image_load("page.png"));
    assert_error_has("page.png: not a DDS, PNG");
    assert_null(sp_image_load(NULL));
    assert_null(sp_image_load_memory(NULL, 1));

    sp_image image = {.width = 1, .height = 1, .data = (uint8_t[4]){0}};
    assert_false(sp_image_save(&image, "picture.jpg"));
    assert_error_has("picture.jpg: the name must end in .png or .dds");
    assert_false(sp_image_save(&image, "absent/picture.png"));
    assert_error_has("absent/picture.png");
}

static void the_picture_comparison_measures_what_it_says(void **state)
{
    (void)state;
    sp_image black = {.width = 3, .height = 1, .data = (uint8_t[12]){0}};
    sp_image other = {.width = 3, .height = 1, .data = (uint8_t[12]){3, [7] = 9}};
    test_difference difference = test_compare_pictures(&black, &other);
    assert_int_equal(difference.largest, 9);
    assert_int_equal(difference.pixels, 2);
    assert_near(difference.psnr, 20 * log10(255), 1e-9);
}

int main(void)
{
    if (!sp_has_png() || !sp_has_jpeg()) {
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_are_known_by_content_and_load_upright),
        cmocka_unit_test(a_file_cut_at_any_point_is_refused),
        cmocka_unit_test(a_header_that_claims_too_much_is_refused),
        cmocka_unit_test(a_png_keeps_every_byte_under_any_name),
        cmocka_unit_test(a_png_keeps_16_bits_only_when_loaded_precisely),
        cmocka_unit_test(errors_name_the_file_and_the_cause),
        cmocka_unit_test(the_picture_comparison_measures_what_it_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
