// The hall, against trying every light at every pixel.
#include "example.h"

// Neither side is a multiple of a tile's.
static const sp_image *run_with(sp_device *device, const char *events)
{
    return example_picture(device, "deferred", "--size", "200x150", "--replay",
                           example_script(events));
}

static void no_tile_leaves_out_a_light_that_reaches_it(void **state)
{
    test_assert_alike(run_with(*state, "0 dt 2\n1 end\n"),
                      run_with(*state, "0 dt 2\n1 key l down\n"), (test_tolerance){0});
}

// This view has 70% of a red that is full at 24 lights.
static void a_near_tile_has_few_of_the_lights(void **state)
{
    const sp_image *picture = run_with(*state, "0 key t down\n");
    for (int x = 8; x < picture->width; x += 16) {
        assert_true(test_rgba_at(picture, x, picture->height - 1) >> 24 < 0.7 * 255);
    }
}

static void the_hall_looks_as_before(void **state)
{
    assert_matches_stored(run_with(*state, ""), "deferred");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(no_tile_leaves_out_a_light_that_reaches_it),
        device_test(a_near_tile_has_few_of_the_lights),
        device_test(the_hall_looks_as_before),
    };
    return run_device_tests(tests);
}
