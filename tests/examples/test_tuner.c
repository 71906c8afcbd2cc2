// The scene that is tuned through ImGui.
#include "example.h"

// Input is the same on every back end, and this one starts soonest.
static const sp_image *run_with(sp_device *device, const char *script)
{
    return example_picture(device, "tuner", "--backend", "cpu", "--size", "400x300", "--replay",
                           script);
}

// The panel ends at x = 190.
static int changes_beside_the_panel(const sp_image *before, const sp_image *after)
{
    int changes = 0;
    for (int y = 0; y < before->height; y++) {
        for (int x = 192; x < before->width; x++) {
            changes += test_rgba_at(before, x, y) != test_rgba_at(after, x, y);
        }
    }
    return changes;
}

// Its text field ignores a drag, and so must the camera.
static void only_a_drag_beside_the_panel_turns_the_camera(void **state)
{
    const sp_image *still = run_with(*state, example_script(""));
    const char *script = example_script("1 pointer 100 46\n1 button left down\n2 pointer 300 46\n");
    assert_int_equal(changes_beside_the_panel(still, run_with(*state, script)), 0);
    script = example_script("1 pointer 220 46\n1 button left down\n2 pointer 300 46\n");
    assert_true(changes_beside_the_panel(still, run_with(*state, script)) > 1000);
}

// Each version of ImGui draws its widgets a little differently.
static void the_tuned_scene_looks_as_before(void **state)
{
    if (!HAS_IMGUI_1_86) {
        skip();
    }
    assert_matches_stored(
        example_picture(*state, "tuner", "--size", "400x300", "--replay", TUNER_REPLAY), "tuner");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(only_a_drag_beside_the_panel_turns_the_camera),
        device_test(the_tuned_scene_looks_as_before),
    };
    return run_device_tests(tests);
}
