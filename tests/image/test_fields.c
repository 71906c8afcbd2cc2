// Integers, 16-bit UNORM and the packed formats.
#include "base/memory.h"
#include "image/texel.h"
#include "support/pictures.h"

static uint32_t packed(sp_format format, sp_color color)
{
    uint32_t texel = 0;
    sp_texels_write(format, &texel, &color, 1);
    return texel;
}

static sp_color unpacked(sp_format format, uint32_t texel)
{
    sp_color color;
    sp_texels_read(format, &texel, &color, 1);
    return color;
}

static void unorm_codes_are_evenly_spaced_and_survive_a_trip(void **state)
{
    (void)state;
    for (uint32_t code = 0; code <= 0xffff; code++) {
        sp_color color = unpacked(SP_FORMAT_RG16, code << 16);
        assert_near(color.g, code / 65535.0, 6e-8);
        assert_int_equal(packed(SP_FORMAT_RG16, color), code << 16);
    }
    assert_int_equal(packed(SP_FORMAT_RGB10A2, sp_rgba(2, NAN, 0.25f, 0.7f)),
                     1023 | 256 << 20 | 2u << 30);
}

static double small_float(uint32_t field, int mantissa_bits)
{
    int exponent = (int)(field >> mantissa_bits);
    double fraction = ldexp(field, -mantissa_bits) - exponent;
    return exponent ? ldexp(1 + fraction, exponent - 15) : ldexp(fraction, -14);
}

static void small_floats_round_to_the_nearest(void **state)
{
    (void)state;
    for (uint32_t field = 0; field < 0x7bf; field++) {
        double value = small_float(field, 6);
        float tie = (float)((value + small_float(field + 1, 6)) / 2);
        assert_near(unpacked(SP_FORMAT_RG11B10F, field << 11).g, value, 0);
        sp_color around = sp_rgb(nextafterf(tie, 0), nextafterf(tie, INFINITY), 0);
        assert_int_equal(packed(SP_FORMAT_RG11B10F, around), field | (field + 1) << 11);
    }
    for (uint32_t field = 0; field < 0x3e0; field++) {
        sp_color blue = sp_rgb(0, 0, (float)small_float(field, 5));
        assert_int_equal(packed(SP_FORMAT_RG11B10F, blue), field << 22);
    }
}

static void small_floats_have_no_sign_and_stay_finite(void **state)
{
    (void)state;
    assert_int_equal(packed(SP_FORMAT_RG11B10F, sp_rgb(-1, 1e30f, INFINITY)),
                     0x7bf << 11 | 0x3e0u << 22);
    uint32_t texel = packed(SP_FORMAT_RG11B10F, sp_rgb(NAN, -INFINITY, 0));
    assert_true(isnan(unpacked(SP_FORMAT_RG11B10F, texel).r));
    assert_int_equal(texel >> 11, 0);
}

static void floats_become_integers_toward_zero_and_saturated(void **state)
{
    (void)state;
    assert_int_equal(packed(SP_FORMAT_RGBA8_UINT, sp_rgba(2.9f, -5, 300, NAN)), 0x00ff0002);
    assert_int_equal(packed(SP_FORMAT_RGBA8_INT, sp_rgba(-2.9f, -500, 300, 1)), 0x017f80fe);
    assert_int_equal(packed(SP_FORMAT_R32_UINT, sp_rgb(INFINITY, 0, 0)), 0xffffffff);
    assert_int_equal(packed(SP_FORMAT_R32_INT, sp_rgb(-INFINITY, 0, 0)), 0x80000000);
}

static void integers_convert_to_each_other_exactly(void **state)
{
    (void)state;
    uint32_t texels[] = {0x7ffffffd, 0xfffffffe};
    sp_image image = {SP_FORMAT_R32_UINT, 2, 1, .data = texels};
    sp_image *wide = sp_image_convert(&image, SP_FORMAT_RGBA32_INT);
    const int32_t expected[] = {0x7ffffffd, 0, 0, 1, INT32_MAX, 0, 0, 1};
    assert_memory_equal(wide->data, expected, sizeof expected);
    image.format = SP_FORMAT_R32_INT;
    sp_image *narrow = sp_image_convert(&image, SP_FORMAT_R16_INT);
    const int16_t saturated[] = {INT16_MAX, -2};
    assert_memory_equal(narrow->data, saturated, sizeof saturated);
    sp_image_destroy(wide);
    sp_image_destroy(narrow);
}

static void integers_are_shown_but_never_mixed(void **state)
{
    (void)state;
    int16_t texels[] = {0x33, -4, 900, 7};
    sp_image image = {SP_FORMAT_R16_INT, 4, 1, .data = texels};
    sp_image *preview = sp_image_preview(&image);
    const uint32_t shown[] = {0x333333ff, 0x000000ff, 0xffffffff, 0x070707ff};
    for (int x = 0; x < 4; x++) {
        assert_int_equal(test_rgba_at(preview, x, 0), shown[x]);
    }
    sp_image *chain = sp_image_generate_mips(&image);
    const int16_t picked[] = {0x33, -4, 900, 7, 0x33, 900, 0x33};
    assert_memory_equal(chain->data, picked, sizeof picked);
    assert_null(sp_image_premultiply(&image));
    assert_error_has("R16_INT");
    sp_image_destroy(preview);
    sp_image_destroy(chain);
}

static void mips_of_two_bits_of_alpha_keep_their_mean(void **state)
{
    (void)state;
    uint32_t texels[] = {0, 3u << 30};
    sp_image *chain = sp_image_generate_mips(&(sp_image){SP_FORMAT_RGB10A2, 2, 1, .data = texels});
    sp_color mean;
    sp_texels_read(chain->format, sp_image_level(chain, 1, 0).data, &mean, 1);
    assert_near(mean.a, 0.5, 0);
    sp_image_destroy(chain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unorm_codes_are_evenly_spaced_and_survive_a_trip),
        cmocka_unit_test(small_floats_round_to_the_nearest),
        cmocka_unit_test(small_floats_have_no_sign_and_stay_finite),
        cmocka_unit_test(floats_become_integers_toward_zero_and_saturated),
        cmocka_unit_test(integers_convert_to_each_other_exactly),
        cmocka_unit_test(integers_are_shown_but_never_mixed),
        cmocka_unit_test(mips_of_two_bits_of_alpha_keep_their_mean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
