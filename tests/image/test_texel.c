#include "image/texel.h"
#include "support/support.h"

static void halves_have_the_values_of_ieee_754(void **state)
{
    (void)state;
    for (int bits = 0; bits < 0x7c00; bits++) {
        int exponent = bits >> 10;
        double value = exponent ? ldexp(1024 + (bits & 1023), exponent - 25) : ldexp(bits, -24);
        assert_near(sp_half_to_float((uint16_t)bits), value, 0);
        assert_near(sp_half_to_float((uint16_t)(bits | 0x8000)), -value, 0);
    }
    assert_true(sp_half_to_float(0xfc00) == -INFINITY);
    assert_true(isnan(sp_half_to_float(0x7c01)));
}

static void floats_round_to_the_nearest_half_with_ties_to_even(void **state)
{
    (void)state;
    for (uint16_t bits = 0; bits < 0x7c00; bits++) {
        float value = sp_half_to_float(bits);
        float tie = (value + (bits == 0x7bff ? 65536 : sp_half_to_float(bits + 1))) / 2;
        assert_int_equal(sp_float_to_half(value), bits);
        assert_int_equal(sp_float_to_half(-value), bits | 0x8000);
        assert_int_equal(sp_float_to_half(nextafterf(tie, 0)), bits);
        assert_int_equal(sp_float_to_half(tie), bits + (bits & 1));
        assert_int_equal(sp_float_to_half(nextafterf(tie, INFINITY)), bits + 1);
    }
    assert_int_equal(sp_float_to_half(-1e30f), 0xfc00);
    assert_true(isnan(sp_half_to_float(sp_float_to_half(NAN))));
}

static double srgb_curve(double code)
{
    double value = code / 255;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static void the_srgb_table_changes_code_where_the_curve_does(void **state)
{
    (void)state;
    sp_srgb_encoder encoder;
    sp_start_srgb_encoder(&encoder);
    for (int code = 0; code <= 255; code++) {
        assert_int_equal(sp_encode_srgb(&encoder, (float)srgb_curve(fmax(code - 0.499, 0))), code);
        assert_int_equal(sp_encode_srgb(&encoder, (float)srgb_curve(fmin(code + 0.499, 255))),
                         code);
    }
}

static void srgb_codes_follow_the_standard_curve(void **state)
{
    (void)state;
    for (int code = 0; code < 256; code++) {
        assert_near(sp_srgb_to_linear[code], srgb_curve(code), 1e-7);
        assert_int_equal(sp_linear_to_srgb((float)srgb_curve(code - 0.499)), code);
        assert_int_equal(sp_linear_to_srgb((float)srgb_curve(code + 0.499)), code);
    }
}

static void values_outside_the_range_of_a_byte_are_clamped(void **state)
{
    (void)state;
    const float values[] = {NAN, -INFINITY, -1, 2, INFINITY};
    const int codes[] = {0, 0, 0, 255, 255};
    for (int i = 0; i < 5; i++) {
        assert_int_equal(sp_linear_to_srgb(values[i]), codes[i]);
        assert_int_equal(sp_float_to_unorm8(values[i]), codes[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(halves_have_the_values_of_ieee_754),
        cmocka_unit_test(floats_round_to_the_nearest_half_with_ties_to_even),
        cmocka_unit_test(the_srgb_table_changes_code_where_the_curve_does),
        cmocka_unit_test(srgb_codes_follow_the_standard_curve),
        cmocka_unit_test(values_outside_the_range_of_a_byte_are_clamped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
