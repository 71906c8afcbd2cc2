// The shapes example, against rays cast by its specification.
#include "examples/example.h"

enum {
    WIDTH = 160,
    HEIGHT = 120
};

static sp_color cast(sp_ray ray)
{
    float to_box = INFINITY;
    float to_plane = INFINITY;
    sp_ray_hits_bounds(ray, (sp_bounds){{-1, -1, -1}, {1, 1, 1}}, &to_box);
    sp_ray_hits_bounds(ray, (sp_bounds){{-5, 0, -5}, {5, 0, 5}}, &to_plane);
    bool plane_shows = ray.direction.y < 0 && to_plane >= 1 && to_plane < to_box;
    return plane_shows ? SP_RED : isfinite(to_box) ? sp_rgb(0, 1, 0.3f) : SP_BLACK;
}

// Each ray is one unit deep in the view, so the near plane is at distance 1.
static void assert_turned(const sp_image *picture, float about_x, float about_y)
{
    sp_mat4 to_shapes =
        sp_mat4_multiply(sp_mat4_rotation_y(-about_y), sp_mat4_rotation_x(-about_x));
    sp_vec3 look = sp_vec3_normalize((sp_vec3){0, -1, 5});
    sp_image *expected = sp_image_create(&(sp_image){SP_FORMAT_RGBA32F, WIDTH, HEIGHT});
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            float up = (HEIGHT - 1.0f - 2 * y) / HEIGHT;
            sp_vec3 direction = {(2 * x + 1.0f - WIDTH) / HEIGHT, look.y + up * look.z,
                                 look.z - up * look.y};
            ((sp_color *)expected->data)[y * WIDTH + x] =
                cast((sp_ray){sp_vec3_transform_point((sp_vec3){0, 1, -5}, to_shapes),
                              sp_vec3_transform_direction(direction, to_shapes)});
        }
    }
    // The outliers are pixels whose centres lie on an edge.
    test_assert_alike(picture, expected, (test_tolerance){1, 6});
    sp_image_destroy(expected);
}

static void the_shapes_turn_by_x_then_y_while_the_mouse_drags(void **state)
{
    const char *script = example_script("0 mouse 500 500\n1 resize 160 120\n");
    assert_turned(
        example_picture(*state, "shapes", "--no-hud", "--size", "30x70", "--replay", script), 0, 0);
    script = example_script("0 button left down\n1 mouse 60 50\n");
    assert_turned(
        example_picture(*state, "shapes", "--no-hud", "--size", "160x120", "--replay", script),
        -0.5f, -0.6f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(the_shapes_turn_by_x_then_y_while_the_mouse_drags)};
    return run_device_tests(tests);
}
