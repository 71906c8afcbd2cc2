// Stream output, and drawing what was streamed [14, 8.9].
#include "conformance/geometry/suite.h"

static void stream_numbers(sp_device *device, sp_topology topology, int count)
{
    use_streaming_pipeline(device, (sp_pipeline_desc){&suite_Number, .topology = topology});
    assert_ok(sp_draw(device, &(sp_draw_desc){count}));
}

// `expected` has a digit for each vertex ID.
static void assert_numbers(values found, const char *expected)
{
    int count = 0;
    for (; expected[count]; count++) {
        assert_value(found, count, (float)(expected[count] - '0'));
    }
    assert_int_equal(found.count, count);
}

static void elements_are_packed_in_order_and_the_rest_of_a_stride_is_kept(void **state)
{
    sp_device *device = *state;
    sp_buffer second = make_sink(device, 2);
    sp_buffer first = begin_capture(device, 4);
    sp_stream_output output = {
        {{"VALUE", 3}, {"SV_Position", 2}, {"VALUE", 4, .slot = 3}}, .strides = {32}, .only = true};
    use_pipeline(device,
                 (sp_pipeline_desc){.topology = SP_TOPOLOGY_LINES, .stream_output = output});
    sp_set_stream_output(device, 3, second, false);
    bind_vertices(device, (sp_vec4[]){{16, 8, 1, 2}, {48, 64, 3, 4}}, 2);
    assert_ok(sp_draw(device, &(sp_draw_desc){2}));
    values found = end_capture(device, first, 4);
    assert_value(found, 0, 16, 8, 1, -0.5f);
    assert_value(found, 1, 0.75f, UNWRITTEN, UNWRITTEN, UNWRITTEN);
    assert_value(found, 2, 48, 64, 3, 0.5f);
    assert_value(found, 3, -1, UNWRITTEN, UNWRITTEN, UNWRITTEN);
    found = read_sink(device, second, 2);
    assert_value(found, 0, 16, 8, 1, 2);
    assert_value(found, 1, 48, 64, 3, 4);
}

static void each_draw_goes_on_from_the_last_until_the_buffer_is_bound_anew(void **state)
{
    sp_device *device = *state;
    sp_buffer sink = begin_capture(device, 16);
    stream_numbers(device, SP_TOPOLOGY_POINTS, 2);
    stream_numbers(device, SP_TOPOLOGY_TRIANGLES, 4);
    assert_numbers(end_capture(device, sink, 16), "01012");

    sp_pass_begin(device, NULL);
    sp_set_stream_output(device, 0, sink, true);
    stream_numbers(device, SP_TOPOLOGY_LINES, 4);
    assert_numbers(end_capture(device, sink, 16), "010120123");

    sp_pass_begin(device, NULL);
    sp_set_stream_output(device, 0, sink, false);
    stream_numbers(device, SP_TOPOLOGY_POINTS, 4);
    assert_numbers(end_capture(device, sink, 16), "012320123");
}

static void only_primitives_that_fit_in_every_buffer_are_written(void **state)
{
    sp_device *device = *state;
    sp_buffer small = make_sink(device, 8);
    sp_buffer large = begin_capture(device, 16);
    sp_stream_output output = {{{"VALUE"}, {"SV_Position", .slot = 1}}, .only = true};
    use_pipeline(device, (sp_pipeline_desc){&suite_Number, .stream_output = output});
    sp_set_stream_output(device, 1, small, false);
    assert_ok(sp_draw(device, &(sp_draw_desc){12}));
    assert_ok(sp_draw(device, &(sp_draw_desc){3}));
    assert_numbers(end_capture(device, large, 16), "012345");
    assert_int_equal(read_sink(device, small, 8).count, 6);
}

static int first_five(int x, int y)
{
    return y == 0 && x < 5;
}

static void a_draw_streams_whatever_becomes_of_its_pixels(void **state)
{
    sp_device *device = *state;
    sp_buffer sink = make_sink(device, 16);
    sp_pass_begin(device, NULL);
    sp_set_stream_output(device, 0, sink, false);
    use_pipeline(device,
                 (sp_pipeline_desc){&suite_Number, &suite_ShowOne, .topology = SP_TOPOLOGY_POINTS,
                                    .stream_output = {{{"VALUE"}}}});
    assert_ok(sp_draw(device, &(sp_draw_desc){5}));
    sp_set_scissor(device, (sp_irect){0});
    assert_ok(sp_draw(device, &(sp_draw_desc){8}));
    assert_coverage(end_screen(device), first_five);
    assert_numbers(read_sink(device, sink, 16), "0123401234567");
}

static void the_vertices_that_were_streamed_are_drawn_from_the_offset_on(void **state)
{
    sp_device *device = *state;
    sp_buffer second = make_sink(device, 16);
    sp_buffer first = begin_capture(device, 16);
    stream_numbers(device, SP_TOPOLOGY_POINTS, 9);
    sp_set_stream_output(device, 0, first, false);
    stream_numbers(device, SP_TOPOLOGY_POINTS, 7);
    sp_set_stream_output(device, 0, second, false);
    use_streaming_pipeline(device, (sp_pipeline_desc){.topology = SP_TOPOLOGY_LINES});
    const size_t offsets[] = {0, 3, 8};
    for (size_t i = 0; i < SP_COUNT_OF(offsets); i++) {
        sp_set_vertices(device, 0, first, offsets[i] * sizeof(sp_vec4));
        assert_ok(sp_draw_streamed(device));
    }
    assert_numbers(end_capture(device, second, 16), "0123453456");
}

static int two_runs(int x, int y)
{
    return (y == 1 && x < 3) || (y == 2 && x < 2);
}

static void stream_row(sp_device *device, sp_buffer sink, float y, int count)
{
    bind_vertices(device, (sp_vec4[]){{0.5f, y}, {1.5f, y}, {2.5f, y}}, 3);
    sp_set_stream_output(device, 0, sink, false);
    use_streaming_pipeline(device, (sp_pipeline_desc){.topology = SP_TOPOLOGY_POINTS});
    assert_ok(sp_draw(device, &(sp_draw_desc){count}));
    sp_set_vertices(device, 0, sink, 0);
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_ShowOne,
                                            .blend = {ADDITIVE},
                                            .topology = SP_TOPOLOGY_POINTS});
    assert_ok(sp_draw_streamed(device));
}

static void a_draw_keeps_the_vertices_that_a_later_one_streams_over(void **state)
{
    sp_device *device = *state;
    sp_buffer sink = make_sink(device, 4);
    sp_pass_begin(device, NULL);
    stream_row(device, sink, 1.5f, 3);
    stream_row(device, sink, 2.5f, 2);
    assert_coverage(end_screen(device), two_runs);
}

const struct CMUnitTest stream_tests[] = {
    device_test(elements_are_packed_in_order_and_the_rest_of_a_stride_is_kept),
    device_test(each_draw_goes_on_from_the_last_until_the_buffer_is_bound_anew),
    device_test(only_primitives_that_fit_in_every_buffer_are_written),
    device_test(a_draw_streams_whatever_becomes_of_its_pixels),
    device_test(the_vertices_that_were_streamed_are_drawn_from_the_offset_on),
    device_test(a_draw_keeps_the_vertices_that_a_later_one_streams_over),
    {0},
};
