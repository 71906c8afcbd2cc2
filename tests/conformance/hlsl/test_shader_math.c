// The CPU shaders' own elementary functions, against the C library in double precision.
#include "support/support.h"

#include <float.h>
#include <math.h>

#include <southpaw/runtime/batch.h>
#include <southpaw/runtime/lanes.h>
#include <southpaw/runtime/shader_support.h>

enum {
    SAMPLES = 100000
};

#define PI 3.14159265358979323846

// Direct3D 11's bound on the error of exp, log and rsq.
#define DIRECT3D_ERROR 0x1p-21

#define at(function, value) function(sp_splat(value))[0]

// A float, kept as a double for the reference functions.
static double sweep(int sample, double low, double high)
{
    return (float)(low + (high - low) * sample / SAMPLES);
}

static void assert_relative(double actual, double expected, double tolerance)
{
    assert_near(actual, expected, tolerance * fabs(expected));
}

static void test_exp2_is_within_direct3d_error(void **state)
{
    (void)state;
    for (int i = 0; i < SAMPLES; i++) {
        double x = i % 2 ? sweep(i, -125.49, 127.99) : sweep(i, -1, 1);
        assert_relative(at(sp_exp2, x), exp2(x), DIRECT3D_ERROR);
    }
}

// Direct3D asks only for an absolute bound near 1, which would spoil a high power.
static void test_log2_has_a_small_relative_error_even_near_one(void **state)
{
    (void)state;
    for (int i = 0; i <= SAMPLES; i++) {
        double x = i % 2 ? (float)exp2(sweep(i, -126, 127.99)) : sweep(i, 0.5, 2);
        assert_relative(at(sp_log2, x), log2(x), DIRECT3D_ERROR);
    }
}

static void test_powers_of_two_are_exact(void **state)
{
    (void)state;
    for (int exponent = -125; exponent <= 127; exponent++) {
        assert_near(at(sp_exp2, exponent), ldexp(1, exponent), 0);
        assert_near(at(sp_log2, ldexpf(1, exponent)), exponent, 0);
    }
}

static void test_rsqrt_is_within_direct3d_error(void **state)
{
    (void)state;
    for (int i = 0; i < SAMPLES; i++) {
        double x = (float)exp2(sweep(i, -126, 127.99));
        assert_relative(at(sp_rsqrt, x), 1 / sqrt(x), DIRECT3D_ERROR);
    }
}

// Direct3D allows 8e-4, and only to 100 pi.
static void test_sine_and_cosine_hold_for_thousands_of_turns(void **state)
{
    (void)state;
    for (int i = 0; i <= SAMPLES; i++) {
        double x = i % 2 ? sweep(i, -10000, 10000) : sweep(i, -2 * PI, 2 * PI);
        assert_near(at(sp_sine, x), sin(x), 3e-7);
        assert_near(at(sp_cosine, x), cos(x), 3e-7);
    }
    assert_near(at(sp_sine, 0), 0, 0);
    assert_near(at(sp_cosine, 0), 1, 0);
}

static void test_sine_and_cosine_of_any_number_stay_within_one(void **state)
{
    (void)state;
    for (int i = 0; i < SAMPLES; i++) {
        double x = (float)exp2(sweep(i, -126, 127.99));
        assert_near(at(sp_sine, x), 0, 1);
        assert_near(at(sp_cosine, -x), 0, 1);
    }
}

static void test_arctangent_holds_all_round_the_circle(void **state)
{
    (void)state;
    for (int i = 0; i <= SAMPLES; i++) {
        double angle = sweep(i, -3.14159, 3.14159);
        double y = (float)ldexp(sin(angle), i % 160 - 80);
        double x = (float)ldexp(cos(angle), i % 160 - 80);
        assert_near(sp_arctangent(sp_splat(y), sp_splat(x))[0], atan2(y, x), 5e-7);
    }
    assert_near(sp_arctangent(sp_splat(0), sp_splat(0))[0], 0, 0);
    assert_near(sp_arctangent(sp_splat(INFINITY), sp_splat(1))[0], PI / 2, 1e-7);
}

static void test_zero_infinity_and_nan_give_direct3d_results(void **state)
{
    (void)state;
    assert_true(at(sp_exp2, -INFINITY) == 0 && at(sp_exp2, -127) == 0);
    assert_true(at(sp_exp2, INFINITY) == INFINITY && at(sp_exp2, 128) == INFINITY);
    assert_true(at(sp_log2, 0) == -INFINITY && at(sp_log2, -0.0f) == -INFINITY);
    assert_true(at(sp_log2, FLT_MIN / 2) == -INFINITY && at(sp_log2, INFINITY) == INFINITY);
    assert_true(at(sp_rsqrt, 0) == INFINITY && at(sp_rsqrt, INFINITY) == 0);
    const float undefined[] = {
        at(sp_exp2, NAN),
        at(sp_exp2, at(sp_log2, -1)),
        at(sp_log2, NAN),
        at(sp_log2, -INFINITY),
        at(sp_rsqrt, -1),
        at(sp_sine, INFINITY),
        at(sp_cosine, NAN),
        sp_arctangent(sp_splat(NAN), sp_splat(1))[0],
        sp_arctangent(sp_splat(1), sp_splat(NAN))[0],
    };
    for (size_t i = 0; i < sizeof undefined / sizeof *undefined; i++) {
        assert_true(isnan(undefined[i]));
    }
}

static void test_halves_round_toward_zero_and_survive_a_round_trip(void **state)
{
    (void)state;
    for (uint32_t half = 0; half <= 0x7c00; half++) {
        float value = sp_from_half(sp_splat_bits(half))[0];
        assert_int_equal(at(sp_to_half, -value), half | 0x8000);
        assert_int_equal(at(sp_to_half, nextafterf(value, 0)), half ? half - 1 : 0);
    }
    assert_near(sp_from_half(sp_splat_bits(0x3e00))[0], 1.5, 0);
    assert_true(isnan(sp_from_half(sp_to_half(sp_splat(NAN)))[0]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_exp2_is_within_direct3d_error),
        cmocka_unit_test(test_log2_has_a_small_relative_error_even_near_one),
        cmocka_unit_test(test_powers_of_two_are_exact),
        cmocka_unit_test(test_rsqrt_is_within_direct3d_error),
        cmocka_unit_test(test_sine_and_cosine_hold_for_thousands_of_turns),
        cmocka_unit_test(test_sine_and_cosine_of_any_number_stay_within_one),
        cmocka_unit_test(test_arctangent_holds_all_round_the_circle),
        cmocka_unit_test(test_zero_infinity_and_nan_give_direct3d_results),
        cmocka_unit_test(test_halves_round_toward_zero_and_survive_a_round_trip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include <southpaw/runtime/lanes_end.h>
