// Which pixels a triangle covers: the fill rule, snapping, culling, the viewport and the scissor.
#include "conformance/device/suite.h"

static void draw_triangle(sp_device *device, const sp_vec2 corners[3], sp_color color)
{
    vertex vertices[3];
    for (int i = 0; i < 3; i++) {
        vertices[i] = vertex_at(device, corners[i].x, corners[i].y, 0, color);
    }
    draw_vertices(device, vertices, 3);
}

static void centres_on_top_and_left_edges_are_covered(void **state)
{
    sp_device *device = *state;
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){.depth.compare = SP_COMPARE_ALWAYS});
    draw_triangle(device, (sp_vec2[]){{0.5f, 4.5f}, {4.5f, 0.5f}, {4.5f, 4.5f}}, GREEN);
    draw_triangle(device, (sp_vec2[]){{0.5f, 0.5f}, {4.5f, 0.5f}, {0.5f, 4.5f}}, RED);
    draw_triangle(device, (sp_vec2[]){{8.5f, 0.5f}, {10.5f, 2.5f}, {6.5f, 2.5f}}, BLUE);
    draw_triangle(device, (sp_vec2[]){{6.5f, 2.5f}, {10.5f, 2.5f}, {8.5f, 4.5f}}, WHITE);
    assert_pattern(end_screen(device), "rrrr....... "
                                       "rrrg...bb.. "
                                       "rrgg..wwww. "
                                       "rggg...ww.. ");
}

// An edge 0.3 of a 256th past the centres snaps back onto them, and one 0.7 past does not.
static void positions_snap_to_eight_fraction_bits(void **state)
{
    sp_device *device = *state;
    const float near_side = 0.5f + 0.3f / SUBPIXELS;
    const float far_side = 0.5f + 0.7f / SUBPIXELS;
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){0});
    draw_box(device, (box){{near_side, near_side, 2, 2}, .color = RED});
    draw_box(device, (box){{3 + far_side, far_side, 2, 2}, .color = GREEN});
    assert_pattern(end_screen(device), "rr.... "
                                       "rr..gg "
                                       "....gg ");
}

static void slivers_and_flat_triangles_cover_only_centres_within_them(void **state)
{
    sp_device *device = *state;
    const float hair = 2.0f / SUBPIXELS;
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){.raster.cull = SP_CULL_NONE});
    draw_triangle(device, (sp_vec2[]){{0.5f, 0.5f}, {9.5f, 9.5f}, {4.5f, 4.5f}}, RED);
    draw_triangle(device, (sp_vec2[]){{2.5f, 2.5f}, {2.5f, 2.5f}, {2.5f, 2.5f}}, RED);
    draw_triangle(device, (sp_vec2[]){{0, 4.6f}, {64, 4.6f}, {64, 5.4f}}, RED);
    draw_triangle(device, (sp_vec2[]){{1, 1.5f - hair}, {5, 1.5f}, {1, 1.5f + hair}}, GREEN);
    draw_triangle(device, (sp_vec2[]){{0.5f, 0.5f}, {0.5f + hair, 0.5f}, {0.5f, 0.5f + hair}},
                  BLUE);
    assert_pattern(end_screen(device), "b.... "
                                       ".gggg ");
}

static void culling_follows_the_winding_on_the_target(void **state)
{
    static const struct {
        sp_raster_state raster;
        const char *expected;
    } cases[] = {
        {{SP_CULL_BACK}, "r... "},        {{SP_CULL_FRONT}, "..g. "},
        {{SP_CULL_NONE}, "r.g. "},        {{SP_CULL_BACK, true}, "..g. "},
        {{SP_CULL_FRONT, true}, "r... "}, {{SP_CULL_NONE, true}, "r.g. "},
    };
    sp_device *device = *state;
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        begin_screen(device);
        use_pipeline(device, (sp_pipeline_desc){.raster = cases[i].raster});
        draw_triangle(device, (sp_vec2[]){{0, 0}, {1.5f, 0}, {0, 1.5f}}, RED);
        draw_triangle(device, (sp_vec2[]){{2, 0}, {2, 1.5f}, {3.5f, 0}}, GREEN);
        assert_pattern(end_screen(device), cases[i].expected);
    }
}

// Half the corners land on pixel centres. The mesh reaches past the target, so it is clipped too.
static void draw_random_mesh(sp_device *device, uint64_t seed, int cells)
{
    enum {
        MAX_CELLS = 60
    };
    static vertex vertices[(MAX_CELLS + 1) * (MAX_CELLS + 1)];
    static uint16_t indices[MAX_CELLS * MAX_CELLS * 6];
    sp_pass_info pass = sp_pass_describe(device);
    int side = cells + 1;
    for (int i = 0; i < side * side; i++) {
        int row = i / side;
        float x = ((float)(i % side - 1) + test_random_between(&seed, -0.15f, 0.15f)) / (cells - 2);
        float y = ((float)(row - 1) + test_random_between(&seed, -0.15f, 0.15f)) / (cells - 2);
        x *= (float)pass.width;
        y *= (float)pass.height;
        if (test_random(&seed) % 2 && pass.height / cells >= 10) {
            x = floorf(x) + 0.5f;
            y = floorf(y) + 0.5f;
        }
        vertices[i] = with_w(vertex_at(device, x, y, 0.5f, sp_rgba(STEP, STEP, STEP, STEP)),
                             test_random_between(&seed, 1, 2));
    }
    for (int i = 0; i < cells * cells; i++) {
        int corner = i / cells * side + i % cells;
        const int splits[2][6] = {{0, 1, side, side, 1, side + 1},
                                  {0, 1, side + 1, 0, side + 1, side}};
        const int *split = splits[test_random(&seed) % 2];
        for (int j = 0; j < 6; j++) {
            indices[i * 6 + j] = (uint16_t)(corner + split[j]);
        }
    }
    sp_set_vertices(device, 0, make_buffer(device, SP_BUFFER_VERTEX, vertices, sizeof vertices), 0);
    sp_buffer index_buffer = make_buffer(device, SP_BUFFER_INDEX16, indices, sizeof indices);
    sp_draw(device, &(sp_draw_desc){.count = cells * cells * 6, .indices = index_buffer});
}

static void triangles_that_share_edges_draw_each_pixel_once(void **state)
{
    sp_device *device = *state;
    const sp_blend_equation add = {SP_FACTOR_ONE, SP_FACTOR_ONE};
    sp_pipeline additive = make_pipeline(device, (sp_pipeline_desc){.blend[0] = {add, add}});
    const int cell_counts[] = {3, 7, 13, 60};
    for (size_t i = 0; i < SP_COUNT_OF(cell_counts); i++) {
        sp_texture target = begin_target(device, SP_FORMAT_RGBA8, 197, 131);
        sp_set_pipeline(device, additive);
        draw_random_mesh(device, i + 1, cell_counts[i]);
        assert_filled(end_target(device, target), sp_rgba(STEP, STEP, STEP, STEP));
    }
}

// A triangle that covers all of clip space and more.
static void draw_beyond_clip_space(sp_device *device, sp_color color)
{
    const vertex corners[] = {
        {{-3, 3, 0, 1}, color}, {{9, 3, 0, 1}, color}, {{-3, -9, 0, 1}, color}};
    draw_vertices(device, corners, 3);
}

static void the_viewport_maps_clip_space_and_confines_drawing(void **state)
{
    sp_device *device = *state;
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){.depth.compare = SP_COMPARE_ALWAYS});
    sp_set_viewport(device, (sp_rect){3, 1, 4, 2}, 0, 1);
    draw_beyond_clip_space(device, RED);
    draw_box(device, (box){{0, 0, 32, 32}, .color = GREEN});
    sp_set_viewport(device, (sp_rect){-6, -4, 8, 8}, 0, 1);
    draw_box(device, (box){{56, 48, 99, 99}, .color = BLUE});
    sp_set_viewport(device, (sp_rect){0, 0, 0, 64}, 0, 1);
    draw_beyond_clip_space(device, WHITE);
    assert_pattern(end_screen(device), "....... "
                                       "...ggrr "
                                       ".b.rrrr "
                                       ".b..... ");
}

static void a_viewport_may_be_fractional_or_far_larger_than_the_target(void **state)
{
    sp_device *device = *state;
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){0});
    sp_set_viewport(device, (sp_rect){0.75f, 0.25f, 64, 64}, 0, 1);
    draw_box(device, (box){{2, 2, 3, 3}, .color = RED});
    assert_box(end_screen(device), (sp_irect){3, 2, 3, 3}, RED, CLEAR);

    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){0});
    sp_set_viewport(device, (sp_rect){-8192 + 10, -8192 + 20, 16384, 16384}, 0, 1);
    draw_box(device, (box){{31.875f, 31.875f, 0.125f, 0.125f}, .color = GREEN});
    assert_box(end_screen(device), (sp_irect){0, 0, 10, 20}, GREEN, CLEAR);
}

static void the_scissor_confines_drawing_until_the_pass_ends(void **state)
{
    static const sp_irect cases[][2] = {
        {{63, 3, 67, 62}, {63, 3, 67, 62}},
        {{-5, -9, 6, 10}, {0, 0, 1, 1}},
        {{129, 65, 999, 999}, {129, 65, 2, 2}},
        {{5, 5, 0, 9}, {0}},
        {{200, 0, 9, 9}, {0}},
    };
    sp_device *device = *state;
    sp_pipeline plain = make_pipeline(device, (sp_pipeline_desc){0});
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sp_texture target = begin_target(device, SP_FORMAT_RGBA8, 131, 67);
        sp_set_pipeline(device, plain);
        draw_beyond_clip_space(device, BLUE);
        sp_set_scissor(device, cases[i][0]);
        draw_beyond_clip_space(device, RED);
        assert_box(end_target(device, target), cases[i][1], RED, BLUE);
    }
}

const struct CMUnitTest coverage_tests[] = {
    device_test(centres_on_top_and_left_edges_are_covered),
    device_test(positions_snap_to_eight_fraction_bits),
    device_test(slivers_and_flat_triangles_cover_only_centres_within_them),
    device_test(culling_follows_the_winding_on_the_target),
    device_test(triangles_that_share_edges_draw_each_pixel_once),
    device_test(the_viewport_maps_clip_space_and_confines_drawing),
    device_test(a_viewport_may_be_fractional_or_far_larger_than_the_target),
    device_test(the_scissor_confines_drawing_until_the_pass_ends),
    {0},
};
