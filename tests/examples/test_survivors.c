// The examples that survive a lost device: the next frame is that of a run with no loss.
#include "example.h"

static void assert_survives(sp_device *device, const char *program)
{
    const sp_image *expected =
        example_picture(device, program, "--size", "160x120", "--frames", "3");
    const sp_image *actual = example_picture(device, program, "--size", "160x120", "--frames", "3",
                                             "--lose-device", "1");
    assert_example_printed("the device is lost on purpose");
    test_assert_alike(actual, expected, (test_tolerance){0});
}

static void a_tile_map_comes_back(void **state)
{
    assert_survives(*state, "tiles");
}

static void a_panel_of_imgui_comes_back(void **state)
{
    assert_survives(*state, "tuner");
}

static void the_island_is_computed_again(void **state)
{
    assert_survives(*state, "terrain");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(a_tile_map_comes_back),
        device_test(a_panel_of_imgui_comes_back),
        device_test(the_island_is_computed_again),
    };
    return run_device_tests(tests);
}
