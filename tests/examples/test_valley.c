// How the valley looks. The replays that win it are in its own project.
#include "example.h"

static const sp_image *run_with(sp_device *device, const char *script)
{
    return example_picture(device, "valley", "--size", "240x100", "--msaa", "4", "--no-hud",
                           "--replay", script);
}

static void the_sunset_over_the_lake_looks_as_before(void **state)
{
    assert_matches_stored(run_with(*state, VALLEY_REPLAYS "/sunset.input"), "valley");
}

// The lake lies north of the start: above the middle of the map, or below it after a half turn.
static void the_map_turns_with_the_camera(void **state)
{
    const char *scripts[] = {"0 mouse 0 0\n", "0 mouse 628 0\n"};
    for (int turned = 0; turned < 2; turned++) {
        const sp_image *picture = example_picture(*state, "valley", "--size", "270x270", "--replay",
                                                  example_script(scripts[turned]));
        sp_color water = test_pixel(picture, 229, turned ? 41 + 19 : 41 - 19);
        sp_color land = test_pixel(picture, 229, turned ? 41 - 19 : 41 + 19);
        assert_true(water.b > water.g && land.b < land.g);
    }
}

// The map, the shadows and the reflection all follow the window. The reflection takes the
// shadows of the frame before, so it needs two frames.
static void a_resized_window_looks_as_if_it_had_started_so(void **state)
{
    const sp_image *resized = example_picture(*state, "valley", "--size", "32x18", "--replay",
                                              example_script("1 resize 240 136\n2 end\n"));
    const sp_image *started =
        example_picture(*state, "valley", "--size", "240x136", "--frames", "3");
    assert_int_equal(resized->width, 240);
    assert_memory_equal(resized->data, started->data, 240 * 136 * 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(the_sunset_over_the_lake_looks_as_before),
        device_test(the_map_turns_with_the_camera),
        device_test(a_resized_window_looks_as_if_it_had_started_so),
    };
    return run_device_tests(tests);
}
