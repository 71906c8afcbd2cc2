// The island: its patches meet, and are divided by their distance.
#include "example.h"

#include <southpaw/camera.h>

enum {
    WIDTH = 200,
    HEIGHT = 150,
};

static const sp_image *run_with(sp_device *device, const char *events)
{
    test_need_features(device, SP_FEATURE_TESSELLATION);
    return example_picture(device, "terrain", "--size", "200x150", "--replay",
                           example_script(events));
}

// This view has no sky or sea behind the patches, and shows each one's factor as red, of 32. The
// bottom row sees the sea, whose patches are flat.
static void patches_are_divided_by_distance_and_leave_no_cracks(void **state)
{
    const sp_image *picture = run_with(*state, "0 key t down\n");
    for (int y = HEIGHT / 2; y < HEIGHT; y++) {
        for (int x = WIDTH / 4; x < 3 * WIDTH / 4; x++) {
            assert_int_not_equal(test_rgba_at(picture, x, y), 0x000000ff);
        }
    }
    sp_camera camera = {.position = {8, 27, -88}, .fov = SP_PI / 4};
    sp_camera_look_at(&camera, (sp_vec3){0, 1, -8}, (sp_vec3){0});
    for (int column = -3; column < 3; column++) {
        sp_vec3 middle = {4.0f * (float)column + 2, 0, -50};
        sp_vec3 pixel = sp_camera_project(&camera, (sp_vec2){WIDTH, HEIGHT}, middle);
        long red = lroundf(255 * 700 / sp_vec3_distance(camera.position, middle) / 32);
        assert_in_range(test_rgba_at(picture, (int)pixel.x, (int)pixel.y) >> 24, red - 1, red + 1);
    }
}

static void the_island_looks_as_before(void **state)
{
    assert_matches_stored(run_with(*state, ""), "terrain");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(patches_are_divided_by_distance_and_leave_no_cracks),
        device_test(the_island_looks_as_before),
    };
    return run_device_tests(tests);
}
