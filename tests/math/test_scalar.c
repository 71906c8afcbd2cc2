// Elementary functions against the C library's doubles, and colours.
#include "math/samples.h"

#include <southpaw/easing.h>

static void assert_within_one_ulp(float actual, double exact)
{
    float magnitude = fabsf((float)exact);
    assert_near(actual, exact, nextafterf(magnitude, INFINITY) - magnitude);
}

// As likely in one binade as in another.
static float random_magnitude(uint64_t *seed, int least_exponent, int most_exponent)
{
    int exponent = least_exponent + (int)(test_random(seed) % (most_exponent - least_exponent));
    return ldexpf(test_random_between(seed, 1, 2), exponent);
}

static void trigonometry_is_within_one_unit_in_the_last_place(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 10 * TRIALS; i++) {
        double angle = i < 1000 ? i * (SP_PI / 2) : random_magnitude(&seed, -20, 19);
        angle = i % 3 ? angle : -angle;
        assert_within_one_ulp(sp_sin(angle), sin(angle));
        assert_within_one_ulp(sp_cos(angle), cos(angle));
        assert_within_one_ulp(sp_tan(angle), tan(angle));
        double x = test_random_between(&seed, -1, 1);
        assert_within_one_ulp(sp_asin(x), asin(x));
        assert_within_one_ulp(sp_acos(x), acos(x));
        assert_within_one_ulp(sp_atan2(angle, x), atan2(angle, x));
    }
}

static void powers_and_logarithms_are_within_one_unit_in_the_last_place(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (int i = 0; i < 10 * TRIALS; i++) {
        double x = test_random_between(&seed, -100, 88);
        assert_within_one_ulp(sp_exp(x), exp(x));
        double y = random_magnitude(&seed, -140, 126);
        assert_within_one_ulp(sp_ln(y), log(y));
        double base = random_magnitude(&seed, -4, 4);
        assert_within_one_ulp(sp_pow(base, x / 4), pow(base, x / 4));
    }
}

static void special_arguments_give_the_documented_results(void **state)
{
    (void)state;
    assert_true(isnan(sp_sin(INFINITY)) && isnan(sp_cos(NAN)) && isnan(sp_exp(NAN)));
    assert_true(fabsf(sp_sin(1e30f)) <= 1);
    assert_near(sp_asin(1.5f), SP_PI / 2, 0);
    assert_near(sp_acos(-1.5f), SP_PI, 0);
    assert_near(sp_atan2(0, 0), 0, 0);
    assert_near(sp_atan2(0, -1), SP_PI, 0);
    assert_true(sp_exp(1000) == INFINITY && sp_exp(-1000) == 0);
    assert_true(sp_ln(0) == -INFINITY && isnan(sp_ln(-1)));
    assert_true(sp_pow(0, 0) == 1 && sp_pow(0, 2) == 0 && sp_pow(0, -1) == INFINITY);
    assert_true(sp_pow(-2, 3) == -8 && sp_pow(-2, 2) == 4 && isnan(sp_pow(-2, 0.5f)));
    assert_near(sp_clamp(NAN, 1, 2), 1, 0);
    assert_near(sp_degrees(sp_radians(90)), 90, 1e-5);
}

static void a_wrapped_angle_points_the_same_way(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (int i = 0; i < TRIALS; i++) {
        double angle = test_random_between(&seed, -1000, 1000);
        assert_near(sp_wrap_angle(angle), atan2(sin(angle), cos(angle)), 1e-6);
    }
}

static void colours_convert_between_srgb_and_linear_light(void **state)
{
    (void)state;
    sp_color color = sp_color_from_hex(0xff800a);
    sp_color linear = sp_color_to_linear(color);
    assert_near(linear.r, 1, 0);
    assert_near(linear.g, 0.2158605, 1e-6);
    assert_near(linear.b, 10 / 255.0 / 12.92, 1e-9);
    assert_near(linear.a, 1, 0);
    for (int code = 0; code < 256; code++) {
        float value = code / 255.0f;
        sp_color back = sp_color_to_srgb(sp_color_to_linear(sp_rgba(value, 0, 0, value)));
        assert_near(back.r, value, 1e-6);
        assert_near(back.a, value, 0);
    }
    sp_color mixed = sp_color_lerp(SP_RED, SP_TRANSPARENT, 0.25f);
    assert_true(mixed.r == 0.75f && mixed.g == 0 && mixed.b == 0 && mixed.a == 0.75f);
}

static void a_smooth_step_rises_either_way_and_holds_beyond_its_ends(void **state)
{
    (void)state;
    assert_near(sp_smoothstep(2, 6, 3), 5 / 32.0, 0);
    assert_near(sp_smoothstep(6, 2, 3), 27 / 32.0, 0);
    assert_near(sp_smoothstep(2, 6, -9), 0, 0);
    assert_near(sp_smoothstep(2, 6, INFINITY), 1, 0);
    assert_near(sp_smoothstep(2, 2, 1), 0, 0);
    assert_near(sp_smoothstep(2, 2, 2), 1, 0);
}

static void easing_leaves_the_same_gap_at_any_frame_rate(void **state)
{
    (void)state;
    for (int frames = 1; frames < 300; frames *= 3) {
        float gap = 1;
        for (int i = 0; i < frames; i++) {
            gap = sp_lerp(gap, 0, sp_ease(0.5f, 1.0f / (float)frames));
        }
        assert_near(gap, exp(-2), frames * 0x1p-24);
    }
    assert_near(sp_ease(0, 0), 1, 0);
    assert_near(sp_ease(1, -1), 0, 0);
    assert_near(sp_ease(1, NAN), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_is_within_one_unit_in_the_last_place),
        cmocka_unit_test(powers_and_logarithms_are_within_one_unit_in_the_last_place),
        cmocka_unit_test(special_arguments_give_the_documented_results),
        cmocka_unit_test(a_wrapped_angle_points_the_same_way),
        cmocka_unit_test(colours_convert_between_srgb_and_linear_light),
        cmocka_unit_test(a_smooth_step_rises_either_way_and_holds_beyond_its_ends),
        cmocka_unit_test(easing_leaves_the_same_gap_at_any_frame_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
