// Clipping to the view volume [15.4], and positions that make no sense.
#include "conformance/device/suite.h"

static void depth_is_clipped_to_0_and_1(void **state)
{
    sp_device *device = *state;
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){.depth.compare = SP_COMPARE_ALWAYS});
    vertex ramp[6];
    box_vertices(device, (box){.color = RED}, ramp);
    for (int i = 0; i < 6; i++) {
        ramp[i].position.z = ramp[i].position.x + 0.75f;
        ramp[i] = with_w(ramp[i], (float)(1 + i % 3));
    }
    draw_vertices(device, ramp, 6);
    draw_box(device, (box){.depth = -0.001f, .color = GREEN});
    draw_box(device, (box){.depth = 1.001f, .color = GREEN});
    assert_box(end_screen(device), (sp_irect){8, 0, 32, 64}, RED, CLEAR);
}

static void depths_of_exactly_0_and_1_are_kept(void **state)
{
    sp_device *device = *state;
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){.depth.compare = SP_COMPARE_LESS_EQUAL});
    draw_box(device, (box){.depth = 1, .color = BLUE});
    draw_box(device, (box){{5, 6, 7, 8}, .depth = 0, .color = RED});
    assert_box(end_screen(device), (sp_irect){5, 6, 7, 8}, RED, BLUE);
}

// A floor 200 wide at y = 0, seen from (0, 1, 0) along +Z through 90 degrees, with near at 0.1. Its
// colour holds its position.
static void draw_floor(sp_device *device)
{
    const sp_vec2 corners[] = {{-100, 100},  {100, 100}, {-100, -100},
                               {-100, -100}, {100, 100}, {100, -100}};
    const float range = 1000 / (1000 - 0.1f);
    vertex vertices[6];
    for (int i = 0; i < 6; i++) {
        float x = corners[i].x;
        float z = corners[i].y;
        vertices[i] = (vertex){{x, -1, (z - 0.1f) * range, z}, {x, z, 1, 1}};
    }
    draw_vertices(device, vertices, 6);
}

static void a_floor_that_passes_behind_the_eye_fills_the_lower_half(void **state)
{
    sp_device *device = *state;
    sp_texture target = begin_target(device, SP_FORMAT_RGBA32F, 64, 64);
    use_pipeline(device, (sp_pipeline_desc){0});
    draw_floor(device);
    const sp_image *picture = end_target(device, target);
    for (int y = 0; y < 64; y++) {
        float z = 32 / ((float)y + 0.5f - 32);
        // Snapping moves the far edge by up to a 512th of a pixel, and z by z * z / 32 a pixel.
        float tolerance = 0.001f + z * z / 32 / SUBPIXELS;
        for (int x = 0; x < 64; x++) {
            sp_color floor = {((float)x + 0.5f - 32) / 32 * z, z, 1, 1};
            assert_pixel(picture, x, y, tolerance, y < 32 ? CLEAR : floor);
        }
    }
}

static void triangles_behind_the_eye_are_not_drawn(void **state)
{
    sp_device *device = *state;
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){.raster.cull = SP_CULL_NONE});
    vertex vertices[6];
    box_vertices(device, (box){.depth = 0.5f, .color = RED}, vertices);
    for (int i = 0; i < 6; i++) {
        vertices[i] = with_w(vertices[i], -2);
    }
    draw_vertices(device, vertices, 6);
    assert_filled(end_screen(device), CLEAR);
}

static void huge_triangles_keep_their_edges(void **state)
{
    sp_device *device = *state;
    const float reaches[] = {2, 40, 1000, 30000};
    for (size_t i = 0; i < SP_COUNT_OF(reaches); i++) {
        float reach = reaches[i];
        begin_screen(device);
        use_pipeline(device, (sp_pipeline_desc){0});
        const vertex corners[] = {{{-0.5f, 0.25f, 0.5f, 1}, RED},
                                  {{2 * reach, 0.25f, 0.5f, 1}, RED},
                                  {{-0.5f, -2 * reach, 0.5f, 1}, RED}};
        draw_vertices(device, corners, 3);
        assert_box(end_screen(device), (sp_irect){16, 24, 48, 40}, RED, CLEAR);
    }
}

static void lines_and_points_are_clipped(void **state)
{
    sp_device *device = *state;
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){.topology = SP_TOPOLOGY_POINTS});
    const vertex points[] = {vertex_at(device, 0.5f, 0.5f, -0.1f, RED),
                             vertex_at(device, 1.5f, 0.5f, 1.1f, RED),
                             vertex_at(device, -9.5f, 0.5f, 0.5f, RED),
                             with_w(vertex_at(device, 2.5f, 0.5f, 0, RED), -1)};
    draw_vertices(device, points, SP_COUNT_OF(points));
    use_pipeline(device, (sp_pipeline_desc){.topology = SP_TOPOLOGY_LINES});
    // The first is within the depth range from x = 2.25 to 6.25.
    const vertex lines[] = {
        vertex_at(device, -1.75f, 1.5f, -1, GREEN), vertex_at(device, 10.25f, 1.5f, 2, GREEN),
        vertex_at(device, -5000, 3.5f, 0.5f, BLUE), vertex_at(device, 4.25f, 3.5f, 0.5f, BLUE)};
    draw_vertices(device, lines, SP_COUNT_OF(lines));
    assert_pattern(end_screen(device), "....... "
                                       "..gggg. "
                                       "....... "
                                       "bbbb... ");
}

// The wild triangles lie behind the sound one, since where they reach is not specified.
static void wild_vertices_leave_other_triangles_unharmed(void **state)
{
    sp_device *device = *state;
    const sp_vec4 wild[] = {{1e30f, 1e30f, 0.9f, 1},
                            {-1e30f, 0, 0.9f, 1},
                            {NAN, 0, 0.9f, 1},
                            {0, 0, 0.9f, NAN},
                            {0.5f, 0.5f, 0, 0},
                            {0, 0, 0, 0},
                            {INFINITY, -INFINITY, 0.9f, 1},
                            {1e30f, 0, 9e29f, 1e30f},
                            {1e-30f, 0, 9e-31f, 1e-30f}};
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){.raster.cull = SP_CULL_NONE,
                                            .depth.compare = SP_COMPARE_LESS_EQUAL});
    vertex vertices[SP_COUNT_OF(wild) * 3 + 6];
    for (size_t i = 0; i < SP_COUNT_OF(wild); i++) {
        vertices[i * 3] = vertex_at(device, 3, 3, 0.9f, RED);
        vertices[i * 3 + 1] = vertex_at(device, 40, 9, 0.9f, RED);
        vertices[i * 3 + 2] = (vertex){wild[i], RED};
    }
    box_vertices(device, (box){.color = GREEN}, &vertices[SP_COUNT_OF(wild) * 3]);
    draw_vertices(device, vertices, SP_COUNT_OF(vertices));
    const sp_topology others[] = {SP_TOPOLOGY_LINE_STRIP, SP_TOPOLOGY_POINTS};
    for (size_t i = 0; i < SP_COUNT_OF(others); i++) {
        use_pipeline(device, (sp_pipeline_desc){.topology = others[i]});
        draw_vertices(device, vertices, SP_COUNT_OF(wild) * 3);
    }
    assert_filled(end_screen(device), GREEN);
}

// The triangle's other two corners coincide, so it has no area wherever the third is read.
static void an_index_past_the_buffer_leaves_other_triangles_unharmed(void **state)
{
    sp_device *device = *state;
    const uint32_t indices[] = {0, 1, 2, 0, 0, 6, 1, 1, 100000, 2, 2, 0x7fffffff, 3, 4, 5};
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){0});
    vertex vertices[6];
    box_vertices(device, (box){{9, 8, 7, 6}, .color = GREEN}, vertices);
    sp_set_vertices(device, 0, make_buffer(device, SP_BUFFER_VERTEX, vertices, sizeof vertices), 0);
    sp_buffer index_buffer = make_buffer(device, SP_BUFFER_INDEX32, indices, sizeof indices);
    sp_draw(device, &(sp_draw_desc){.count = SP_COUNT_OF(indices), .indices = index_buffer});
    sp_draw(device, &(sp_draw_desc){.count = 3, .indices = index_buffer, .base_vertex = 1000});
    sp_draw(device, &(sp_draw_desc){.count = 30, .first = 6});
    assert_box(end_screen(device), (sp_irect){9, 8, 7, 6}, GREEN, CLEAR);
}

const struct CMUnitTest clipping_tests[] = {
    device_test(depth_is_clipped_to_0_and_1),
    device_test(depths_of_exactly_0_and_1_are_kept),
    device_test(a_floor_that_passes_behind_the_eye_fills_the_lower_half),
    device_test(triangles_behind_the_eye_are_not_drawn),
    device_test(huge_triangles_keep_their_edges),
    device_test(lines_and_points_are_clipped),
    device_test(wild_vertices_leave_other_triangles_unharmed),
    device_test(an_index_past_the_buffer_leaves_other_triangles_unharmed),
    {0},
};
