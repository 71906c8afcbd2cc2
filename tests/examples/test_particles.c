// The fountain, against the arithmetic of a throw.
#include "example.h"

enum {
    WIDTH = 200,
    HEIGHT = 150,
    BACKGROUND = 0x080810ff,
};

static const sp_image *run_for(sp_device *device, const char *events)
{
    return example_picture(device, "particles", "--size", "200x150", "--replay",
                           example_script(events));
}

static int first_lit_row(const sp_image *picture)
{
    int pixel = 0;
    while (pixel < WIDTH * HEIGHT &&
           test_rgba_at(picture, pixel % WIDTH, pixel / WIDTH) == BACKGROUND) {
        pixel++;
    }
    return pixel / WIDTH;
}

// The fastest sparks rise 9 * 9 / (2 * 10) = 4.05 units, which is the height of the eye. So they
// turn on the horizon, wherever they are, and a streak reaches 1.25 pixels past its spark.
static void the_sparks_rise_as_far_as_their_speed_allows(void **state)
{
    float horizon = HEIGHT / 2.0f * (1 - (4.05f - 1.1f) / 10 / tanf(SP_PI / 8));
    int row = first_lit_row(run_for(*state, "0 dt 0.25\n5 end\n"));
    assert_in_range(row, (int)(horizon - 2), (int)horizon);
}

static void once_the_first_have_died_it_looks_as_before(void **state)
{
    assert_matches_stored(run_for(*state, "0 dt 0.25\n13 end\n"), "particles");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(the_sparks_rise_as_far_as_their_speed_allows),
        device_test(once_the_first_have_died_it_looks_as_before),
    };
    return run_device_tests(tests);
}
