// The foxes, which the program builds and animates.
#include "example.h"

static const sp_image *run_with(sp_device *device, const char *events)
{
    return example_picture(device, "foxes", "--size", "200x150", "--replay",
                           example_script(events));
}

static void the_running_foxes_look_as_before(void **state)
{
    assert_matches_stored(run_with(*state, "0 dt 0.2\n1 end\n"), "foxes");
}

// At rest the camera holds still, and only the clip on the neck differs.
static void looking_around_moves_the_heads_and_not_the_legs(void **state)
{
    const sp_image *ahead = run_with(*state, "0 dt 0.5\n0 key 1 down\n1 end\n");
    const sp_image *aside = run_with(*state, "0 dt 0.5\n0 key 1 down\n0 key l down\n1 end\n");
    int head_changes = 0;
    int leg_pixels = 0;
    for (int x = 75; x < 130; x++) {
        for (int y = 30; y < 65; y++) {
            head_changes += test_pixel(ahead, x, y).r != test_pixel(aside, x, y).r;
        }
        for (int y = 85; y < 105; y++) {
            bool dark = test_pixel(ahead, x, y).b < 0.3f;
            leg_pixels += dark;
            assert_int_equal(test_pixel(aside, x, y).b < 0.3f, dark);
        }
    }
    assert_true(head_changes > 100 && leg_pixels > 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(the_running_foxes_look_as_before),
        device_test(looking_around_moves_the_heads_and_not_the_legs),
    };
    return run_device_tests(tests);
}
