// The tile map: its layers scroll at their own speeds, and coins are picked up.
#include "example.h"

#include <stdio.h>

// The bird starts at x = 40 and flies 90 pixels a second, so 12 in each of these frames. The camera
// follows it from x = 160.
static const sp_image *run_until(sp_device *device, int frame, const char *size)
{
    char events[64];
    snprintf(events, sizeof events, "0 dt 0.13333333\n%d end\n", frame);
    return example_picture(device, "tiles", "--size", size, "--replay", example_script(events));
}

static void assert_row_moved(const sp_image *before, const sp_image *after, int y, int distance)
{
    int changed = 0;
    for (int x = 0; x < 320 - distance; x++) {
        assert_int_equal(test_rgba_at(after, x, y), test_rgba_at(before, x + distance, y));
        changed += test_rgba_at(after, x, y) != test_rgba_at(before, x, y);
    }
    assert_true(changed > 0);
}

static void the_sky_scrolls_an_eighth_as_fast_as_the_bird(void **state)
{
    const sp_image *before = run_until(*state, 0, "320x240");
    const sp_image *after = run_until(*state, 11, "320x240");
    assert_row_moved(before, after, 40, 24 / 8);
    assert_int_not_equal(test_rgba_at(before, 11, 11), 0xffcd3cff);
    assert_int_equal(test_rgba_at(after, 11, 11), 0xffcd3cff);
    assert_matches_stored(after, "tiles");
}

static void every_pixel_is_enlarged_whole(void **state)
{
    const sp_image *picture = run_until(*state, 12, "640x480");
    for (int y = 0; y < 480; y++) {
        for (int x = 0; x < 640; x++) {
            assert_int_equal(test_rgba_at(picture, x, y), test_rgba_at(picture, x & ~1, y & ~1));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(the_sky_scrolls_an_eighth_as_fast_as_the_bird),
        device_test(every_pixel_is_enlarged_whole),
    };
    return run_device_tests(tests);
}
