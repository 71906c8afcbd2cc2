// Passes of dispatches, and work whose size a buffer gives.
#include "gfx/suite.h"

static const char idle[] = COMPUTING("", "");

static void a_pass_either_draws_or_dispatches(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    sp_pipeline kernel =
        make_pipeline(device, (sp_pipeline_desc){.compute_shader = compile(test, idle)});
    sp_buffer arguments = make_storage(device, 20, 0);
    assert_refused("no pass is open", sp_dispatch(device, 1, 1, 1));
    assert_refused("no pass is open", sp_set_writable_buffer(device, 0, arguments));
    assert_ok(sp_pass_begin(device, NULL) && sp_set_pipeline(device, kernel));
    assert_refused("already open", sp_compute_begin(device, NULL));
    assert_refused("need one from sp_compute_begin()", sp_dispatch(device, 1, 1, 1));
    assert_refused("need one from sp_compute_begin()", sp_dispatch_indirect(device, arguments, 0));
    assert_refused("has a compute shader, but the pass draws", quad_draw(device, &test->quad));
    assert_ok(sp_pass_end(device) && sp_compute_begin(device, "physics"));
    assert_true(sp_pass_describe(device).compute && sp_pass_describe(device).width == 0);
    assert_refused("pass \"physics\": no pipeline is set", sp_dispatch(device, 1, 1, 1));
    assert_ok(sp_set_pipeline(device, test->quad.pipeline));
    assert_refused("has no compute shader, but the pass dispatches", sp_dispatch(device, 1, 1, 1));
    assert_refused("already open", sp_pass_begin(device, NULL));
    assert_refused("still open", sp_device_present(device));
}

static void a_pass_of_dispatches_has_none_of_a_draws_state(void **state)
{
    fixture *test = *state;
    sp_device *device = use_compute(test, idle);
    sp_buffer data = make_storage(device, 20, 0);
    static const char reason[] = "the open pass dispatches, and does not draw";
    assert_refused(reason, sp_set_vertices(device, 0, data, 0));
    assert_refused(reason, sp_set_stream_output(device, 0, data, false));
    assert_refused(reason, sp_set_viewport(device, (sp_rect){0, 0, 1, 1}, 0, 1));
    assert_refused(reason, sp_set_scissor(device, (sp_irect){0}));
    assert_refused(reason, sp_set_blend_constant(device, (sp_color){0}));
    assert_refused(reason, sp_set_stencil_reference(device, 1));
    assert_refused(reason, quad_draw(device, &test->quad));
    assert_refused(reason, sp_draw_indirect(device, data, 0));
    assert_refused(reason, sp_draw_indexed_indirect(device, test->quad.indices, data, 0));
    assert_refused(reason, sp_draw_streamed(device));
    assert_refused(reason, sp_query_begin(device, sp_query_create(device, SP_QUERY_OCCLUSION)));
}

static void a_dispatch_has_from_no_groups_to_direct3ds_limit(void **state)
{
    sp_device *device = use_compute(*state, idle);
    assert_refused("x is 65536, but must be from 0 to 65535", sp_dispatch(device, 65536, 1, 1));
    assert_refused("y is -1", sp_dispatch(device, 0, -1, 1));
    assert_refused("z is 65536", sp_dispatch(device, 1, 1, 65536));
    assert_ok(sp_dispatch(device, SP_MAX_DISPATCH_GROUPS, SP_MAX_DISPATCH_GROUPS, 0));
    assert_int_equal(sp_device_stats(device).dispatches, 0);
    assert_ok(sp_dispatch(device, 1, SP_MAX_DISPATCH_GROUPS, 1));
    assert_ok(sp_dispatch_indirect(device, make_storage(device, 12, 0), 0));
    sp_frame_stats stats = sp_device_stats(device);
    assert_true(stats.dispatches == 2 && stats.passes == 1 && stats.draws == 0);
}

static void indirect_arguments_lie_within_a_storage_buffer(void **state)
{
    fixture *test = *state;
    sp_device *device = use_compute(test, idle);
    sp_buffer data = make_storage(device, 24, 0);
    sp_buffer indices = test->quad.indices;
    assert_refused("arguments: the buffer handle is zero",
                   sp_dispatch_indirect(device, (sp_buffer){0}, 0));
    assert_refused("\"corners\" is not a storage",
                   sp_dispatch_indirect(device, test->quad.vertices, 0));
    assert_refused("multiples of 4", sp_dispatch_indirect(device, data, 2));
    assert_refused("12 bytes at offset 16 reach outside", sp_dispatch_indirect(device, data, 16));
    assert_refused("reach outside", sp_dispatch_indirect(device, data, SIZE_MAX - 3));
    assert_ok(sp_dispatch_indirect(device, data, 12) && sp_pass_end(device));
    assert_ok(sp_pass_begin(device, NULL) && quad_bind(device, &test->quad));
    assert_refused("16 bytes at offset 12", sp_draw_indirect(device, data, 12));
    assert_refused("20 bytes at offset 8", sp_draw_indexed_indirect(device, indices, data, 8));
    assert_refused("index buffer handle is zero",
                   sp_draw_indexed_indirect(device, (sp_buffer){0}, data, 0));
    assert_refused("not an index buffer",
                   sp_draw_indexed_indirect(device, test->quad.vertices, data, 0));
    assert_ok(sp_draw_indirect(device, data, 8) &&
              sp_draw_indexed_indirect(device, indices, data, 4));
}

static void the_stride_of_a_storage_buffer_gives_the_size_of_its_indices(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    sp_draw_desc narrow = {.count = 7, .indices = make_storage(device, 12, 2)};
    sp_draw_desc wide = {.count = 7, .indices = make_storage(device, 12, 12)};
    assert_ok(sp_pass_begin(device, NULL) && quad_bind(device, &test->quad));
    assert_refused("holds 6 indices", sp_draw(device, &narrow));
    assert_refused("holds 3 indices", sp_draw(device, &wide));
}

int run_dispatch_tests(void)
{
    const struct CMUnitTest dispatches[] = {
        fixture_test(a_pass_either_draws_or_dispatches),
        fixture_test(a_pass_of_dispatches_has_none_of_a_draws_state),
        fixture_test(a_dispatch_has_from_no_groups_to_direct3ds_limit),
        fixture_test(indirect_arguments_lie_within_a_storage_buffer),
        fixture_test(the_stride_of_a_storage_buffer_gives_the_size_of_its_indices),
    };
    return cmocka_run_group_tests(dispatches, NULL, NULL);
}
