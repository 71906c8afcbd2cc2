// SV_ClipDistance and SV_CullDistance [15.4.1, 15.4.2].
#include "conformance/geometry/suite.h"

#include "distances.hlsl.h"

#include <math.h>

// Each vertex is a place, a clip distance and a cull distance.
static const sp_image *draw_given(sp_device *device, sp_pipeline_desc desc, const sp_vec4 *vertices,
                                  int count)
{
    test_need_features(device, SP_FEATURE_CLIP_DISTANCES);
    desc.vertex_shader = desc.geometry_shader ? &suite_Place : &distances_Given;
    desc.pixel_shader = &suite_ShowOne;
    desc.blend[0] = (sp_blend_state)ADDITIVE;
    sp_pass_begin(device, NULL);
    use_pipeline(device, desc);
    bind_vertices(device, vertices, count);
    assert_ok(sp_draw(device, &(sp_draw_desc){count}));
    return end_screen(device);
}

// The plane is 2x + y = 70, which passes through no pixel's centre.
static const sp_vec4 slanted[] = {{0, 0, 70}, {64, 0, -58}, {0, 64, 6}, {64, 64, -122}};

static int before_the_slant(int x, int y)
{
    return 2 * x + y < 69;
}

static void triangles_end_where_a_clip_distance_is_zero(void **state)
{
    sp_pipeline_desc desc = {.topology = SP_TOPOLOGY_TRIANGLE_STRIP};
    assert_coverage(draw_given(*state, desc, slanted, 4), before_the_slant);
}

static void a_geometry_shader_can_write_the_distances(void **state)
{
    sp_pipeline_desc desc = {.topology = SP_TOPOLOGY_TRIANGLE_STRIP,
                             .geometry_shader = &distances_GivenLater};
    assert_coverage(draw_given(*state, desc, slanted, 4), before_the_slant);
}

static void eight_distances_clip_in_perspective_and_reach_the_pixel_shader(void **state)
{
    sp_device *device = *state;
    test_need_features(device, SP_FEATURE_CLIP_DISTANCES);
    sp_pass_begin(device, NULL);
    use_pipeline(device, (sp_pipeline_desc){&distances_Eight, &distances_ShowPlace});
    bind_vertices(device, (sp_vec4[]){{-16, -16, 1}, {176, -16, 2}, {-16, 176, 4}}, 3);
    assert_ok(sp_draw(device, &(sp_draw_desc){3}));
    const sp_image *image = end_screen(device);
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            int sum = x + y - 63;
            bool inside = x < 52 && y < 54 && x >= 8 && y >= 6 && sum <= 30 && x - y <= 32 &&
                          -sum <= 34 && y - x <= 36;
            assert_pixel(image, x, y, 0,
                         inside ? shown(2 * x + 1, 2 * y + 1, 103 - 2 * x, 1) : (sp_color){0});
        }
    }
}

// Triangle n holds the pixel (8n + 1, 1), and has these distances at its corners.
static void check_triangles(sp_device *device, const float (*clip)[3], const float (*cull)[3],
                            const char *drawn)
{
    sp_vec4 vertices[8 * 3] = {0};
    int count = 0;
    for (; drawn[count]; count++) {
        for (int i = 0; i < 3; i++) {
            vertices[3 * count + i] =
                (sp_vec4){8 * (float)(count + (i == 1)), i == 2 ? 8 : 0, clip ? clip[count][i] : 1,
                          cull ? cull[count][i] : 1};
        }
    }
    const sp_image *image = draw_given(device, (sp_pipeline_desc){0}, vertices, 3 * count);
    for (int i = 0; i < count; i++) {
        int times = drawn[i] - '0';
        assert_pixel(image, 8 * i + 1, 1, 0, shown(times, times, times, times));
    }
}

static void a_triangle_is_culled_only_if_all_its_corners_are_outside(void **state)
{
    const float cull[][3] = {{-1, -2, -3}, {-9, -9, 1}, {-1, 0, -1}, {1, 2, 3}, {-1e-9f, -1, -1}};
    check_triangles(*state, NULL, cull, "01110");
}

static void a_clip_distance_of_zero_is_inside(void **state)
{
    const float clip[][3] = {{0, 0, 0}, {-1, -1, -1}, {0, 0, 1}, {0, 0, -1}};
    check_triangles(*state, clip, NULL, "1010");
}

static void nan_discards_when_clipping_and_is_outside_when_culling(void **state)
{
    const float clip[][3] = {{1, 1, NAN}, {NAN, NAN, NAN}, {1, 1, 1}};
    const float cull[][3] = {{-1, NAN, -1}, {NAN, NAN, NAN}, {NAN, 1, NAN}};
    check_triangles(*state, clip, NULL, "001");
    check_triangles(*state, NULL, cull, "001");
}

static int parts_of_lines(int x, int y)
{
    return (y == 1 && x < 16) || (y == 3 && x >= 24 && x < 32) || (y == 7 && x < 32);
}

static void lines_are_clipped_and_culled(void **state)
{
    const sp_vec4 lines[] = {
        {0.25f, 1.5f, 1},     {32.25f, 1.5f, -1},    {0.25f, 3.5f, -3},    {32.25f, 3.5f, 1},
        {0.25f, 5.5f, 1, -1}, {32.25f, 5.5f, 1, -1}, {0.25f, 7.5f, 1, -1}, {32.25f, 7.5f, 1, 1},
        {0.25f, 9.5f, -1},    {32.25f, 9.5f, -2},
    };
    sp_pipeline_desc desc = {.topology = SP_TOPOLOGY_LINES};
    assert_coverage(draw_given(*state, desc, lines, SP_COUNT_OF(lines)), parts_of_lines);
}

static int first_and_last(int x, int y)
{
    return y == 0 && (x == 0 || x == 3);
}

static void a_point_is_dropped_by_either_distance(void **state)
{
    const sp_vec4 points[] = {
        {0.5f, 0.5f, 1, 1}, {1.5f, 0.5f, -1, 1}, {2.5f, 0.5f, 1, -1}, {3.5f, 0.5f, 0, 0}};
    sp_pipeline_desc desc = {.topology = SP_TOPOLOGY_POINTS};
    assert_coverage(draw_given(*state, desc, points, SP_COUNT_OF(points)), first_and_last);
}

const struct CMUnitTest distance_tests[] = {
    device_test(triangles_end_where_a_clip_distance_is_zero),
    device_test(a_geometry_shader_can_write_the_distances),
    device_test(eight_distances_clip_in_perspective_and_reach_the_pixel_shader),
    device_test(a_triangle_is_culled_only_if_all_its_corners_are_outside),
    device_test(a_clip_distance_of_zero_is_inside),
    device_test(nan_discards_when_clipping_and_is_outside_when_culling),
    device_test(lines_are_clipped_and_culled),
    device_test(a_point_is_dropped_by_either_distance),
    {0},
};
