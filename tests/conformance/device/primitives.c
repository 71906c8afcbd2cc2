// Topologies, strip cuts, lines, points and wireframe.
#include "conformance/device/suite.h"

// A zigzag along the top two rows: vertices 2n and 2n + 1 stand at x = 2n.
static void bind_ribbon(sp_device *device, const sp_color *colors)
{
    vertex vertices[12];
    for (int i = 0; i < 12; i++) {
        vertices[i] =
            vertex_at(device, (float)(i - i % 2), i % 2 ? 0 : 2, 0, colors ? colors[i % 4] : RED);
    }
    sp_set_vertices(device, 0, make_buffer(device, SP_BUFFER_VERTEX, vertices, sizeof vertices), 0);
}

// Uses 16- or 32-bit indices, and -1 for the cut.
static void draw_indices(sp_device *device, sp_buffer_kind kind, const int32_t *indices, int count,
                         int base_vertex)
{
    int16_t narrow[32];
    for (int i = 0; i < count; i++) {
        narrow[i] = (int16_t)indices[i];
    }
    sp_buffer buffer = kind == SP_BUFFER_INDEX16
                           ? make_buffer(device, kind, narrow, count * sizeof *narrow)
                           : make_buffer(device, kind, indices, count * sizeof *indices);
    sp_draw(device, &(sp_draw_desc){.count = count, .indices = buffer, .base_vertex = base_vertex});
}

static void a_strip_keeps_its_winding(void **state)
{
    sp_device *device = *state;
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){.topology = SP_TOPOLOGY_TRIANGLE_STRIP});
    bind_ribbon(device, NULL);
    sp_draw(device, &(sp_draw_desc){.count = 6, .first = 2});
    // Starting from an odd vertex turns every triangle over.
    sp_draw(device, &(sp_draw_desc){.count = 5, .first = 7});
    assert_box(end_screen(device), (sp_irect){2, 0, 4, 2}, RED, CLEAR);
}

static void the_all_ones_index_cuts_a_strip_and_resets_its_winding(void **state)
{
    sp_device *device = *state;
    const int32_t indices[] = {-1, 1, 2, 3, -1, -1, 3, 4, -1, 7, 8, 9, 10, -1};
    for (sp_buffer_kind kind = SP_BUFFER_INDEX16; kind <= SP_BUFFER_INDEX32; kind++) {
        begin_screen(device);
        use_pipeline(device, (sp_pipeline_desc){.topology = SP_TOPOLOGY_TRIANGLE_STRIP});
        bind_ribbon(device, NULL);
        draw_indices(device, kind, indices, SP_COUNT_OF(indices), -1);
        assert_pattern(end_screen(device), "......rr "
                                           "r.....rr ");
    }
}

static void index_65535_is_a_vertex_in_a_32_bit_buffer(void **state)
{
    sp_device *device = *state;
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){.topology = SP_TOPOLOGY_TRIANGLE_STRIP});
    bind_ribbon(device, NULL);
    draw_indices(device, SP_BUFFER_INDEX32, (int32_t[]){65534, 65535, 65536, 65537}, 4, -65534);
    assert_box(end_screen(device), (sp_irect){0, 0, 2, 2}, RED, CLEAR);
}

static void incomplete_primitives_vanish(void **state)
{
    sp_device *device = *state;
    const int too_few[] = {[SP_TOPOLOGY_TRIANGLES] = 2,
                           [SP_TOPOLOGY_TRIANGLE_STRIP] = 2,
                           [SP_TOPOLOGY_LINES] = 1,
                           [SP_TOPOLOGY_LINE_STRIP] = 1,
                           [SP_TOPOLOGY_POINTS] = 0};
    begin_screen(device);
    bind_ribbon(device, NULL);
    for (int topology = SP_TOPOLOGY_POINTS; topology >= 0; topology--) {
        use_pipeline(device, (sp_pipeline_desc){.topology = (sp_topology)topology});
        assert_ok(sp_draw(device, &(sp_draw_desc){.count = too_few[topology], .first = 6}));
    }
    sp_draw(device, &(sp_draw_desc){.count = 5});
    assert_ok(sp_draw_instanced(device, &(sp_draw_desc){.count = 3, .first = 6}, 0));
    assert_pattern(end_screen(device), ". "
                                       "r ");
}

// Only the third target of PSTargets is not interpolated.
static const sp_image *draw_flat_ribbon(sp_device *device, sp_topology topology, int count)
{
    sp_pass_desc pass = begin_targets(device, SP_FORMAT_RGBA8, 16, 16);
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSTargets,
                                            .topology = topology,
                                            .raster.cull = SP_CULL_NONE});
    bind_ribbon(device, (sp_color[]){RED, GREEN, BLUE, WHITE});
    sp_draw(device, &(sp_draw_desc){.count = count});
    return end_target(device, pass.colors[2].texture);
}

static void flat_values_come_from_each_triangles_first_vertex(void **state)
{
    assert_pattern(draw_flat_ribbon(*state, SP_TOPOLOGY_TRIANGLE_STRIP, 8), "ggwwgg "
                                                                            "rgbwrg ");
    assert_pattern(draw_flat_ribbon(*state, SP_TOPOLOGY_TRIANGLES, 9), "..ww... "
                                                                       "r..w..b ");
}

static void a_point_covers_the_pixel_that_holds_it(void **state)
{
    sp_device *device = *state;
    begin_screen(device);
    use_pipeline(device,
                 (sp_pipeline_desc){.topology = SP_TOPOLOGY_POINTS, .raster.cull = SP_CULL_FRONT});
    const vertex points[] = {vertex_at(device, 0.5f, 0.5f, 0.5f, RED),
                             with_w(vertex_at(device, 2.1f, 1.9f, 0.5f, GREEN), 3),
                             vertex_at(device, 4.9f, 0.1f, 0.5f, BLUE),
                             vertex_at(device, 4.5f, 0.5f, 0.6f, WHITE),
                             vertex_at(device, 0.6f, 0.7f, 0.4f, WHITE)};
    draw_vertices(device, points, SP_COUNT_OF(points));
    assert_pattern(end_screen(device), "w...b "
                                       "..g.. ");
}

// A line covers the pixels whose diamonds it leaves [3.4.3], so it has its first and not its last.
static void lines_follow_the_diamond_exit_rule(void **state)
{
    sp_device *device = *state;
    begin_screen(device);
    use_pipeline(device,
                 (sp_pipeline_desc){.topology = SP_TOPOLOGY_LINES, .raster.cull = SP_CULL_FRONT});
    const vertex ends[] = {
        vertex_at(device, 1.5f, 0.5f, 0, RED),    vertex_at(device, 5.5f, 0.5f, 0, RED),
        vertex_at(device, 0.5f, 4.6f, 0, GREEN),  vertex_at(device, 0.5f, 1.6f, 0, GREEN),
        vertex_at(device, 2.5f, 1.5f, 0, BLUE),   vertex_at(device, 5.5f, 4.5f, 0, BLUE),
        vertex_at(device, 12.5f, 0.5f, 0, WHITE), vertex_at(device, 6.5f, 2.5f, 0, WHITE),
        vertex_at(device, 8.4f, 4.5f, 0, RED),    vertex_at(device, 8.6f, 4.5f, 0, RED),
    };
    draw_vertices(device, ends, SP_COUNT_OF(ends));
    assert_pattern(end_screen(device), ".rrrr......ww "
                                       "..b.....www.. "
                                       "g..b...w..... "
                                       "g...b........ "
                                       "g............ ");
}

static void a_line_strip_draws_each_joint_once_and_can_be_cut(void **state)
{
    sp_device *device = *state;
    const sp_blend_equation toggle = {SP_FACTOR_ONE, SP_FACTOR_ONE, SP_BLEND_OP_SUBTRACT};
    const sp_vec2 places[] = {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {5, 1}, {8, 1}};
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){.topology = SP_TOPOLOGY_LINE_STRIP,
                                            .depth.compare = SP_COMPARE_ALWAYS,
                                            .blend[0] = {toggle, toggle}});
    vertex vertices[SP_COUNT_OF(places)];
    for (size_t i = 0; i < SP_COUNT_OF(places); i++) {
        vertices[i] = vertex_at(device, places[i].x + 0.5f, places[i].y + 0.6f, 0, WHITE);
    }
    sp_set_vertices(device, 0, make_buffer(device, SP_BUFFER_VERTEX, vertices, sizeof vertices), 0);
    draw_indices(device, SP_BUFFER_INDEX16, (int32_t[]){0, 1, 2, 3, 0, -1, 4, 5}, 8, 0);
    assert_pattern(end_screen(device), "wwww.... "
                                       "w..w.www "
                                       "w..w.... "
                                       "wwww.... ");
}

static void a_line_is_interpolated_with_perspective(void **state)
{
    sp_device *device = *state;
    sp_texture target = begin_target(device, SP_FORMAT_R32F, 200, 4);
    use_pipeline(device, (sp_pipeline_desc){.topology = SP_TOPOLOGY_LINES});
    const vertex ends[] = {vertex_at(device, 0.5f, 1.5f, 0, CLEAR),
                           with_w(vertex_at(device, 192.5f, 1.5f, 0, RED), 3)};
    draw_vertices(device, ends, 2);
    const sp_image *picture = end_target(device, target);
    for (int x = 0; x < 192; x++) {
        double along = x / 192.0;
        assert_near(test_pixel(picture, x, 1).r, along / 3 / (1 - along + along / 3), 1e-4);
    }
}

static void wireframe_draws_the_edges_of_triangles_that_are_not_culled(void **state)
{
    sp_device *device = *state;
    if (!sp_device_describe(device).wireframe) {
        skip();
    }
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){.raster.wireframe = true});
    const vertex corners[] = {
        vertex_at(device, 0.5f, 0.6f, 0, RED),   vertex_at(device, 5.5f, 0.6f, 0, RED),
        vertex_at(device, 0.5f, 5.6f, 0, RED),   vertex_at(device, 7.5f, 0.5f, 0, GREEN),
        vertex_at(device, 7.5f, 5.5f, 0, GREEN), vertex_at(device, 12.5f, 0.5f, 0, GREEN),
    };
    draw_vertices(device, corners, SP_COUNT_OF(corners));
    assert_pattern(end_screen(device), "rrrrrr "
                                       "r...r. "
                                       "r..r.. "
                                       "r.r... "
                                       "rr.... "
                                       "r..... ");
}

const struct CMUnitTest primitive_tests[] = {
    device_test(a_strip_keeps_its_winding),
    device_test(the_all_ones_index_cuts_a_strip_and_resets_its_winding),
    device_test(index_65535_is_a_vertex_in_a_32_bit_buffer),
    device_test(incomplete_primitives_vanish),
    device_test(flat_values_come_from_each_triangles_first_vertex),
    device_test(a_point_covers_the_pixel_that_holds_it),
    device_test(lines_follow_the_diamond_exit_rule),
    device_test(a_line_strip_draws_each_joint_once_and_can_be_cut),
    device_test(a_line_is_interpolated_with_perspective),
    device_test(wireframe_draws_the_edges_of_triangles_that_are_not_culled),
    {0},
};
