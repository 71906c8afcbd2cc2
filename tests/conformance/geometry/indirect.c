// Draws whose arguments are in a buffer.
#include "conformance/geometry/suite.h"

// Vertex n is a point on pixel (n, 0). It shows 10 + n, 20 + its row of per-instance data, and its
// two IDs.
static void begin_points(sp_device *device, sp_blend_state blend)
{
    sp_vec4 vertices[8];
    sp_vec4 instances[8];
    for (int i = 0; i < 8; i++) {
        vertices[i] = (sp_vec4){(float)i + 0.5f, 0.5f, 10 + (float)i};
        instances[i] = (sp_vec4){.z = 20 + (float)i};
    }
    sp_pass_begin(device, NULL);
    sp_vertex_layout layout = {
        {{"VALUE", SP_VERTEX_FLOAT4}, {"SHARED", SP_VERTEX_FLOAT4, .slot = 1}},
        .slots[1].per_instance = true};
    use_pipeline(device, (sp_pipeline_desc){&suite_Describe, &suite_ShowFlat, layout,
                                            SP_TOPOLOGY_POINTS, .blend = {blend}});
    bind_vertices(device, vertices, 8);
    sp_set_vertices(device, 1, make_buffer(device, SP_BUFFER_VERTEX, instances, sizeof instances),
                    0);
}

static void an_indirect_draw_takes_each_of_its_arguments(void **state)
{
    sp_device *device = *state;
    const uint32_t words[] = {9, 9, 9, 3, 2, 4, 5};
    sp_buffer arguments = test_storage(device, words, sizeof words, 0);
    begin_points(device, (sp_blend_state){0});
    assert_ok(sp_draw_indirect(device, arguments, 12));
    const sp_image *image = end_screen(device);
    for (int x = 0; x < 8; x++) {
        assert_pixel(image, x, 0, 0, x >= 4 && x < 7 ? shown(10 + x, 26, x - 4, 1) : (sp_color){0});
    }
}

static void an_indexed_indirect_draw_takes_each_of_its_arguments(void **state)
{
    sp_device *device = *state;
    const sp_draw_indexed_arguments wanted[] = {{0}, {2, 3, 1, -4, 2}};
    const uint16_t indices[] = {4, 9, 6, 7};
    sp_buffer arguments = test_storage(device, wanted, sizeof wanted, 0);
    sp_buffer stored = test_storage(device, indices, sizeof indices, 2);
    begin_points(device, (sp_blend_state){0});
    assert_ok(sp_draw_indexed_indirect(device, stored, arguments, sizeof *wanted));
    const sp_image *image = end_screen(device);
    for (int x = 0; x < 8; x++) {
        assert_pixel(image, x, 0, 0,
                     x == 5 || x == 2 ? shown(10 + x, 24, x + 4, 2) : (sp_color){0});
    }
}

static int nowhere(int x, int y)
{
    (void)x;
    (void)y;
    return 0;
}

static void no_vertices_or_no_instances_draw_nothing(void **state)
{
    sp_device *device = *state;
    const sp_draw_arguments wanted[] = {{0, 5}, {5, 0}};
    sp_buffer arguments = test_storage(device, wanted, sizeof wanted, 0);
    begin_points(device, (sp_blend_state){0});
    assert_ok(sp_draw_indirect(device, arguments, 0));
    assert_ok(sp_draw_indirect(device, arguments, sizeof *wanted));
    assert_coverage(end_screen(device), nowhere);
}

// [8.19.2]
static void indices_past_their_buffer_are_zero(void **state)
{
    sp_device *device = *state;
    const sp_draw_indexed_arguments wanted[] = {{5, 1, 2, 1}, {2, 1, 1000, 7}};
    const uint32_t indices[] = {1, 2, 3, 4};
    sp_buffer arguments = test_storage(device, wanted, sizeof wanted, 0);
    sp_buffer stored = make_buffer(device, SP_BUFFER_INDEX32, indices, sizeof indices);
    begin_points(device, (sp_blend_state)ADDITIVE);
    assert_ok(sp_draw_indexed_indirect(device, stored, arguments, 0));
    assert_ok(sp_draw_indexed_indirect(device, stored, arguments, sizeof *wanted));
    const sp_image *image = end_screen(device);
    assert_pixel(image, 1, 0, 0, shown(3 * 11, 3 * 20, 0, 0));
    assert_pixel(image, 4, 0, 0, shown(14, 20, 3, 0));
    assert_pixel(image, 5, 0, 0, shown(15, 20, 4, 0));
    assert_pixel(image, 7, 0, 0, shown(2 * 17, 2 * 20, 0, 0));
}

static void an_indirect_draw_can_stream(void **state)
{
    sp_device *device = *state;
    const sp_draw_indexed_arguments wanted = {3, 2, 1};
    const uint16_t indices[] = {9, 5, 3, 7};
    sp_buffer arguments = test_storage(device, &wanted, sizeof wanted, 0);
    sp_buffer stored = make_buffer(device, SP_BUFFER_INDEX16, indices, sizeof indices);
    sp_buffer sink = begin_capture(device, 8);
    use_streaming_pipeline(device, (sp_pipeline_desc){&suite_Number});
    assert_ok(sp_draw_indexed_indirect(device, stored, arguments, 0));
    values found = end_capture(device, sink, 8);
    assert_int_equal(found.count, 6);
    for (int i = 0; i < 6; i++) {
        assert_value(found, i, indices[1 + i % 3], i < 3 ? 0 : 1);
    }
}

static int three_and_then_six(int x, int y)
{
    return y ? 0 : (x < 3) + (x < 6);
}

static void a_draw_sees_the_arguments_that_a_dispatch_wrote(void **state)
{
    sp_device *device = *state;
    sp_buffer arguments = test_storage(device, NULL, sizeof(sp_draw_arguments), 0);
    sp_pipeline count_up =
        sp_pipeline_create(device, &(sp_pipeline_desc){.compute_shader = &suite_CountUp});
    for (int round = 0; round < 2; round++) {
        assert_ok(sp_compute_begin(device, NULL));
        sp_set_pipeline(device, count_up);
        sp_set_writable_buffer(device, 0, arguments);
        assert_ok(sp_dispatch(device, 1, 1, 1));
        assert_ok(sp_pass_end(device));
        sp_pass_begin(device, &(sp_pass_desc){.colors[0].keep = round != 0});
        use_pipeline(device,
                     (sp_pipeline_desc){&suite_Number, &suite_ShowOne,
                                        .topology = SP_TOPOLOGY_POINTS, .blend = {ADDITIVE}});
        assert_ok(sp_draw_indirect(device, arguments, 0));
        assert_ok(sp_pass_end(device));
    }
    assert_coverage(test_read(device, sp_device_screen(device)), three_and_then_six);
}

const struct CMUnitTest indirect_tests[] = {
    device_test(an_indirect_draw_takes_each_of_its_arguments),
    device_test(an_indexed_indirect_draw_takes_each_of_its_arguments),
    device_test(no_vertices_or_no_instances_draw_nothing),
    device_test(indices_past_their_buffer_are_zero),
    device_test(an_indirect_draw_can_stream),
    device_test(a_draw_sees_the_arguments_that_a_dispatch_wrote),
    {0},
};
