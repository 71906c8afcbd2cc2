// Random numbers against SplitMix64's published values and their statistics, and noise.
#include "support/support.h"

#include <southpaw/random.h>

enum {
    DRAWS = 20000
};

static void a_stream_gives_the_high_bits_of_splitmix64(void **state)
{
    (void)state;
    const uint64_t from_zero[] = {0xE220A8397B1DCDAFU, 0x6E789E6AA1B965F4U, 0x06C45D188009454FU};
    sp_random whole = {0};
    sp_random real = {0};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(sp_random_below(&whole, 1 << 30), from_zero[i] >> 34);
        assert_near(sp_random_between(&real, -2, 6), -2 + 8 * ((double)from_zero[i] * 0x1p-64),
                    1e-6);
    }
    assert_int_equal(sp_random_below(&whole, 0), 0);
    assert_int_equal(sp_random_below(&whole, -5), 0);
}

static void points_fill_each_eighth_of_a_box_alike(void **state)
{
    (void)state;
    sp_bounds box = {{-1, 10, 3}, {1, 14, 9}};
    sp_random random = {7};
    int eighths[8] = {0};
    for (int i = 0; i < DRAWS; i++) {
        sp_vec3 point = sp_random_point(&random, box);
        assert_true(sp_bounds_contains(box, point));
        eighths[(point.x > 0) + 2 * (point.y > 12) + 4 * (point.z > 6)]++;
    }
    double deviation = sqrt(DRAWS * (1 / 8.0) * (7 / 8.0));
    for (int i = 0; i < 8; i++) {
        assert_near(eighths[i], DRAWS / 8.0, 4 * deviation);
    }
}

static void noise_is_centred_and_smooth_and_seeds_are_unrelated(void **state)
{
    (void)state;
    sp_random random = {1};
    double sum = 0;
    double squares = 0;
    double products = 0;
    for (int i = 0; i < DRAWS; i++) {
        sp_vec3 at = sp_random_point(&random, (sp_bounds){{-40, -40, -40}, {40, 40, 40}});
        float value = sp_noise(at, 3, 5);
        assert_true(fabsf(value) < 1);
        // A step of 0.02 crosses a cell's wall often, and a seam there would be a jump of about 1.
        assert_near(sp_noise(sp_vec3_add(at, (sp_vec3){0.01f, 0.01f, 0.01f}), 3, 5), value, 0.15);
        sum += value;
        squares += value * value;
        products += value * sp_noise(at, 3, 6);
    }
    assert_near(sum / DRAWS, 0, 0.01);
    assert_near(products / squares, 0, 0.03);
    assert_true(sqrt(squares / DRAWS) > 0.2);
}

static void noise_varies_on_whole_numbers_and_takes_any_argument(void **state)
{
    (void)state;
    sp_vec3 at = {3, 0, -2};
    assert_true(sp_noise(at, 1, 0) != sp_noise((sp_vec3){4, 0, -2}, 1, 0));
    assert_near(sp_noise(at, -3, 0), sp_noise(at, 1, 0), 0);
    assert_near(sp_noise(at, 99, 0), sp_noise(at, SP_MAX_OCTAVES, 0), 0);
    assert_near(sp_noise((sp_vec3){NAN, 0, INFINITY}, 2, 0), 0, 0);
    assert_true(fabsf(sp_noise((sp_vec3){3e38f, -3e38f, 0.5f}, SP_MAX_OCTAVES, UINT32_MAX)) < 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stream_gives_the_high_bits_of_splitmix64),
        cmocka_unit_test(points_fill_each_eighth_of_a_box_alike),
        cmocka_unit_test(noise_is_centred_and_smooth_and_seeds_are_unrelated),
        cmocka_unit_test(noise_varies_on_whole_numbers_and_takes_any_argument),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
