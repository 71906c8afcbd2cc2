// The example's picture, against rays cast at the pyramid.
#include "example.h"

#define R 5.66f

enum {
    WIDTH = 160,
    HEIGHT = 120
};

static const sp_vec3 corners[8] = {{0, 8, 0}, {R, 0, -R}, {-R, 0, -R}, {-R, 0, R},
                                   {0, 8, 0}, {R, 0, R},  {R, 0, -R},  {-R, 0, R}};
static const sp_vec3 colors[8] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 1, 1},
                                  {1, 0, 0}, {1, 0, 1}, {0, 1, 0}, {0, 1, 1}};

// Which of the surfaces along a ray shows.
typedef enum surface {
    NEAREST,
    FARTHEST,
    LAST_DRAWN
} surface;

static float area(sp_vec3 a, sp_vec3 b, sp_vec3 c)
{
    return sp_vec3_length(sp_vec3_cross(sp_vec3_subtract(b, a), sp_vec3_subtract(c, a)));
}

static sp_vec3 cast(sp_ray ray, surface wanted)
{
    sp_vec3 color = {0, 128 / 255.0f, 0};
    float shown = 0;
    for (int i = 0; i < 6; i++) {
        const sp_vec3 *v = corners + i;
        float distance;
        if (!sp_ray_hits_triangle(ray, v[0], v[1], v[2], &distance) ||
            (shown > 0 && wanted == (distance < shown ? FARTHEST : NEAREST))) {
            continue;
        }
        shown = distance;
        color = (sp_vec3){0};
        for (int k = 0; k < 3; k++) {
            float weight = area(sp_ray_at(ray, distance), v[(k + 1) % 3], v[(k + 2) % 3]) /
                           area(v[0], v[1], v[2]);
            color = sp_vec3_add(color, sp_vec3_scale(colors[i + k], weight));
        }
    }
    return color;
}

static void check_frame(sp_device *device, const char *events, float seconds, float near_z,
                        surface wanted)
{
    const sp_image *picture = example_picture(device, "pyramid", "--no-hud", "--size", "160x120",
                                              "--replay", example_script(events));
    sp_mat4 view = sp_mat4_look_at((sp_vec3){0, 10, -20}, (sp_vec3){0, 3, 0}, (sp_vec3){0, 1, 0});
    sp_mat4 transform = sp_mat4_multiply(sp_mat4_multiply(sp_mat4_rotation_y(0.5f * seconds), view),
                                         sp_mat4_perspective(SP_PI / 4, 4 / 3.0f, near_z, 100));
    static uint8_t expected[HEIGHT][WIDTH][4];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            sp_ray ray = sp_ray_from_pixel((sp_vec2){x + 0.5f, y + 0.5f},
                                           (sp_rect){0, 0, WIDTH, HEIGHT}, transform);
            sp_vec3 color = cast(ray, wanted);
            const float channels[4] = {color.x, color.y, color.z, 1};
            for (int i = 0; i < 4; i++) {
                expected[y][x][i] = (uint8_t)lroundf(sp_clamp(channels[i], 0, 1) * 255);
            }
        }
    }
    // Vertices snap to 1/256 of a pixel, which can move an edge past a pixel's centre.
    test_assert_alike(picture, &(sp_image){.width = WIDTH, .height = HEIGHT, .data = expected},
                      (test_tolerance){.steps = 1, .outliers = 3});
}

static void it_turns_half_a_radian_for_each_second_of_earlier_frames(void **state)
{
    check_frame(*state, "", 0, 1, NEAREST);
    check_frame(*state, "0 dt 1\n2 dt 3\n3 dt 9\n", 5, 1, NEAREST);
}

static void a_fan_and_sixteen_bit_depth_give_the_same_picture(void **state)
{
    check_frame(*state, "0 dt 7\n0 key t down\n1 key x down\n", 7, 1, NEAREST);
}

static void culling_clockwise_triangles_shows_the_inside(void **state)
{
    check_frame(*state, "0 dt 1\n1 key c down\n", 1, 1, FARTHEST);
}

static void with_no_culling_or_depth_test_the_last_triangle_shows(void **state)
{
    check_frame(*state, "0 dt 1\n0 key c down\n0 key c up\n1 key c down\n1 key z down\n", 1, 1,
                LAST_DRAWN);
}

static void the_near_plane_cuts_through_it(void **state)
{
    check_frame(*state, "0 dt 1.1\n0 key c down\n0 key c up\n0 key up down\n1 key c down\n", 1.1f,
                1 + 8 * 2.2f, NEAREST);
}

static void the_second_viewpoint_in_wireframe_looks_as_before(void **state)
{
    assert_matches_stored(example_picture(*state, "pyramid", "--no-hud", "--size", "200x150",
                                          "--replay",
                                          example_script("0 key v down\n0 key w down\n")),
                          "pyramid_frustum");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(it_turns_half_a_radian_for_each_second_of_earlier_frames),
        device_test(a_fan_and_sixteen_bit_depth_give_the_same_picture),
        device_test(culling_clockwise_triangles_shows_the_inside),
        device_test(with_no_culling_or_depth_test_the_last_triangle_shows),
        device_test(the_near_plane_cuts_through_it),
        device_test(the_second_viewpoint_in_wireframe_looks_as_before),
    };
    return run_device_tests(tests);
}
