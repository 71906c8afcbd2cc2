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
    int changed_above = 0;
    int changed_fur_below = 0;
    for (int i = 0; i < 200 * 150; i++) {
        sp_color a = test_pixel(ahead, i % 200, i / 200);
        sp_color b = test_pixel(aside, i % 200, i / 200);
        changed_above += i / 200 < 65 && a.r != b.r;
        changed_fur_below += i / 200 > 110 && (a.r > a.b + 0.1f) != (b.r > b.b + 0.1f);
    }
    assert_true(changed_above > 100);
    assert_int_equal(changed_fur_below, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(the_running_foxes_look_as_before),
        device_test(looking_around_moves_the_heads_and_not_the_legs),
    };
    return run_device_tests(tests);
}
