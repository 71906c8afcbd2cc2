// WebP files. The first two were written by libwebp's cwebp.
#include "image/webp.h"
#include "support/pictures.h"

#include <string.h>

// clang-format off
// A red pixel above a half transparent blue one.
static const uint8_t LOSSLESS[] = {
    82, 73, 70, 70, 32, 0, 0, 0, 87, 69, 66, 80, 86, 80, 56, 76,
    19, 0, 0, 0, 47, 0, 64, 0, 16, 15, 16, 251, 63, 255, 15, 252,
    143, 10, 19, 16, 209, 255, 16, 0,
};

// 8x8 of the grey 192.
static const uint8_t LOSSY[] = {
    82, 73, 70, 70, 38, 0, 0, 0, 87, 69, 66, 80, 86, 80, 56, 32,
    26, 0, 0, 0, 48, 1, 0, 157, 1, 42, 8, 0, 8, 0, 0, 0,
    0, 37, 164, 0, 3, 112, 0, 254, 255, 161, 236, 0, 0, 0,
};

static const uint8_t ANIMATED[30] = {
    'R', 'I', 'F', 'F', 22, 0, 0, 0, 'W', 'E', 'B', 'P', 'V', 'P', '8', 'X', 10, 0, 0, 0, 2,
};
// clang-format on

static void need_webp(bool wanted)
{
    if (sp_has_webp() != wanted) {
        skip();
    }
}

static void lossless_is_exact_upright_and_not_premultiplied(void **state)
{
    (void)state;
    need_webp(true);
    sp_image *image = sp_image_load_memory(LOSSLESS, sizeof LOSSLESS);
    assert_ok(image);
    assert_true(image->format == SP_FORMAT_RGBA8 && image->width == 1 && image->height == 2);
    assert_int_equal(test_rgba_at(image, 0, 0), 0xff0000ff);
    assert_int_equal(test_rgba_at(image, 0, 1), 0x0000ff80);
    sp_image_destroy(image);
}

static void lossy_is_near_and_opaque(void **state)
{
    (void)state;
    need_webp(true);
    sp_image *image = sp_image_load_memory(LOSSY, sizeof LOSSY);
    assert_ok(image);
    assert_true(image->width == 8 && image->height == 8);
    for (int i = 0; i < 8 * 8 * 4; i++) {
        assert_near(((uint8_t *)image->data)[i], i % 4 == 3 ? 255 : 192, i % 4 == 3 ? 0 : 1);
    }
    sp_image_destroy(image);
}

static void a_file_cut_at_any_point_is_refused(void **state)
{
    (void)state;
    need_webp(true);
    for (size_t size = 12; size < sizeof LOSSY; size++) {
        assert_null(sp_image_load_memory(LOSSY, size));
        assert_error_has("cut short");
    }
}

static void animation_and_claims_that_are_too_large_are_refused(void **state)
{
    (void)state;
    need_webp(true);
    assert_null(sp_image_load_memory(ANIMATED, sizeof ANIMATED));
    assert_error_has("animated WebP");

    // The two sides, less one, are 14 bits each.
    uint8_t huge[sizeof LOSSLESS];
    memcpy(huge, LOSSLESS, sizeof huge);
    memset(huge + 21, 0xff, 3);
    huge[24] |= 0x0f;
    assert_null(sp_image_load_memory(huge, sizeof huge));
    assert_error_has("16384x16384");
}

static void a_build_without_libwebp_says_so(void **state)
{
    (void)state;
    need_webp(false);
    assert_null(sp_image_load_memory(LOSSLESS, sizeof LOSSLESS));
    assert_error_has("without libwebp");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lossless_is_exact_upright_and_not_premultiplied),
        cmocka_unit_test(lossy_is_near_and_opaque),
        cmocka_unit_test(a_file_cut_at_any_point_is_refused),
        cmocka_unit_test(animation_and_claims_that_are_too_large_are_refused),
        cmocka_unit_test(a_build_without_libwebp_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
