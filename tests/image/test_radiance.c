// Radiance files. A texel is its three bytes, times 2 to the power of its fourth less 136.
#include "base/memory.h"
#include "support/support.h"

#include <southpaw/image.h>

#include <string.h>

#define HEADER "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n"

// One texel above another.
static const uint8_t FLAT[] = {128, 64, 32, 129, 255, 0, 1, 156};

// A row of 8: runs for red, blue and the exponent, and green written out.
static const uint8_t RUNS[] = {2, 2, 0, 8, 136, 128, 8, 0, 1, 2, 3, 4, 5, 6, 7, 136, 9, 136, 136};

typedef struct file {
    uint8_t bytes[512];
    size_t size;
} file;

static file make(const char *header, const uint8_t *texels, size_t size)
{
    file made = {.size = strlen(header) + size};
    memcpy(made.bytes, header, made.size - size);
    memcpy(made.bytes + made.size - size, texels, size);
    return made;
}

static sp_image *load(const char *header, const uint8_t *texels, size_t size)
{
    file made = make(header, texels, size);
    return sp_image_load_memory(made.bytes, made.size);
}

static void headers_as_programs_write_them_give_upright_floats(void **state)
{
    (void)state;
    const char *const headers[] = {
        HEADER "-Y 2 +X 1\n",
        "#?RGBE\r\nFORMAT=32-bit_rle_rgbe\r\n\r\n-Y 2 +X 1\r\n",
        "#?RADIANCE\n\n-Y     2  +X     1\n",
        ("#?HDRSHOP\n# A comment of more than sixty-four letters, which is more than the reader "
         "keeps.\nGAMMA=1\nFORMAT=32-bit_rle_rgbe \nEXPOSURE=1.0\n\n-Y 2 +X 1\n"),
    };
    const float expected[] = {1, 0.5f, 0.25f, 1, 255 * 0x1p20f, 0, 0x1p20f, 1};
    for (size_t i = 0; i < SP_COUNT_OF(headers); i++) {
        sp_image *image = load(headers[i], FLAT, sizeof FLAT);
        assert_ok(image);
        assert_true(image->format == SP_FORMAT_RGBA32F && image->width == 1 && image->height == 2);
        assert_memory_equal(image->data, expected, sizeof expected);
        sp_image_destroy(image);
    }
}

static void runs_are_unpacked(void **state)
{
    (void)state;
    sp_image *image = load(HEADER "-Y 1 +X 8\n", RUNS, sizeof RUNS);
    assert_ok(image);
    for (int x = 0; x < 8; x++) {
        const float expected[] = {128, (float)x, 9, 1};
        assert_memory_equal((sp_color *)image->data + x, expected, sizeof expected);
    }
    sp_image_destroy(image);
}

static void a_file_cut_at_any_point_is_refused(void **state)
{
    (void)state;
    const file files[] = {make(HEADER "-Y 2 +X 1\n", FLAT, sizeof FLAT),
                          make(HEADER "-Y 1 +X 8\n", RUNS, sizeof RUNS)};
    for (size_t i = 0; i < SP_COUNT_OF(files); i++) {
        for (size_t size = 2; size < files[i].size; size++) {
            assert_null(sp_image_load_memory(files[i].bytes, size));
            assert_error_has("cut short");
        }
    }
}

static void what_cannot_be_read_is_refused_by_name(void **state)
{
    (void)state;
    const char *const cases[][2] = {
        {"#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 8\n", "32-bit_rle_xyze"},
        {HEADER "+Y 1 +X 8\n", "\"+Y 1 +X 8\""},
        {HEADER "-Y 0 +X 8\n", "\"-Y 0 +X 8\""},
        {HEADER "-Y 1 +X 16385\n", "16384"},
        {HEADER "-Y 4294967297 +X 8\n", "16384"},
        {HEADER "-Y 4096 +X 8192\n", "cannot hold 8192x4096"},
        {HEADER "-Y 1 +X 9\n", "damaged"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        assert_null(load(cases[i][0], RUNS, sizeof RUNS));
        assert_error_has(cases[i][1]);
    }
    assert_null(load(HEADER "-Y 1 +X 8\n", (uint8_t[]){2, 2, 0, 8, 137, 0}, 6));
    assert_error_has("beyond its row");
    assert_null(load(HEADER "-Y 1 +X 8\n", (uint8_t[]){128, 0, 0, 128, 1, 1, 1, 7}, 8));
    assert_error_has("old run-length");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(headers_as_programs_write_them_give_upright_floats),
        cmocka_unit_test(runs_are_unpacked),
        cmocka_unit_test(a_file_cut_at_any_point_is_refused),
        cmocka_unit_test(what_cannot_be_read_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
