// What a call writes, it cannot also have bound in another way.
#include "gfx/suite.h"

static bool dispatch(sp_device *device)
{
    return sp_dispatch(device, 1, 1, 1);
}

static void a_dispatch_has_what_it_writes_bound_only_once(void **state)
{
    sp_device *device = use_compute(
        *state, COMPUTING("RWByteAddressBuffer a, b; ByteAddressBuffer c : register(t3);",
                          "a.Store(0, c.Load(0)); b.Store(0, 1);"));
    sp_buffer data = make_storage(device, 16, 0);
    assert_ok(sp_set_writable_buffer(device, 0, data) && sp_set_writable_buffer(device, 1, data));
    assert_refused(
        "buffer \"data\" is written through register u0, so it cannot also be register u1",
        dispatch(device));
    assert_ok(sp_set_writable_buffer(device, 0, (sp_buffer){0}) && dispatch(device));
    assert_refused("u1, so it cannot also be the arguments", sp_dispatch_indirect(device, data, 0));
    assert_ok(sp_set_buffer(device, SP_STAGE_COMPUTE, 3, data));
    assert_refused("u1, so it cannot also be register t3", dispatch(device));
    assert_ok(sp_set_writable_buffer(device, 1, (sp_buffer){0}) &&
              sp_dispatch_indirect(device, data, 0));
}

static void registers_that_no_shader_uses_do_not_clash(void **state)
{
    sp_device *device = use_compute(
        *state, COMPUTING("RWByteAddressBuffer a; ByteAddressBuffer b;", "a.Store(0, b.Load(0));"));
    sp_buffer data = make_storage(device, 16, 0);
    assert_ok(sp_set_writable_buffer(device, 0, data) && sp_set_writable_buffer(device, 1, data));
    assert_ok(sp_set_buffer(device, SP_STAGE_COMPUTE, 1, data) &&
              sp_set_buffer(device, SP_STAGE_BOTH, 0, data));
    assert_ok(dispatch(device));
}

static void views_clash_only_where_their_levels_meet(void **state)
{
    sp_device *device =
        use_compute(*state, COMPUTING("RWTexture2DArray<float4> to; Texture2DArray from;",
                                      "to[uint3(0, 0, 0)] = from.Load(0);"));
    sp_texture array = make_texture(device, (sp_texture_desc){.kind = SP_TEXTURE_2D_ARRAY,
                                                              .width = 4,
                                                              .height = 4,
                                                              .mips = 3,
                                                              .layers = 4,
                                                              .name = "chain",
                                                              .writable = true});
    // Only the first mip of this is written.
    sp_texture_view_desc written = {array, SP_TEXTURE_2D_ARRAY, 1, .first_layer = 1, .layers = 2};
    const struct {
        sp_texture_view_desc read;
        bool clashes;
    } cases[] = {
        {{array, SP_TEXTURE_2D_ARRAY}, true},
        {{array, SP_TEXTURE_2D_ARRAY, .mips = 1}, false},
        {{array, SP_TEXTURE_2D_ARRAY, .first_mip = 2}, false},
        {{array, SP_TEXTURE_2D_ARRAY, .layers = 1}, false},
        {{array, SP_TEXTURE_2D_ARRAY, .first_layer = 2}, true},
        {{array, SP_TEXTURE_2D_ARRAY, .first_layer = 3}, false},
    };
    assert_ok(sp_set_writable_texture(device, 0, sp_texture_create_view(device, &written)));
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sp_texture read = sp_texture_create_view(device, &cases[i].read);
        assert_ok(read.id && sp_set_texture(device, SP_STAGE_COMPUTE, 0, read));
        assert_int_equal(dispatch(device), !cases[i].clashes);
    }
    assert_ok(sp_set_texture(device, SP_STAGE_COMPUTE, 0, array));
    assert_refused("texture \"chain\" is written through register u0", dispatch(device));
}

static void a_draw_reads_no_geometry_from_what_its_pixels_write(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    sp_buffer data = make_storage(device, 64, 0);
    assert_ok(sp_pass_begin(device, NULL) && quad_bind(device, &test->quad));
    use_pixel_shader(test, "RWByteAddressBuffer b : register(u1); float4 main() : SV_Target { "
                           "b.Store(0, 0); return 1; }");
    assert_ok(sp_set_writable_buffer(device, 1, data) && quad_draw(device, &test->quad));
    assert_refused("cannot also be the indices",
                   sp_draw(device, &(sp_draw_desc){3, .indices = data}));
    assert_refused("cannot also be the arguments", sp_draw_indirect(device, data, 0));
    assert_ok(sp_set_vertices(device, 0, data, 0));
    assert_refused("cannot also be vertex slot 0", quad_draw(device, &test->quad));
}

static void a_pixel_shader_does_not_write_its_target_through_a_register(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    sp_texture target = make_texture(
        device, (sp_texture_desc){
                    .width = 2, .height = 2, .mips = 2, .render_target = true, .writable = true});
    sp_texture smaller =
        sp_texture_create_view(device, &(sp_texture_view_desc){target, .first_mip = 1});
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){{{target}}}) && quad_bind(device, &test->quad));
    use_pixel_shader(test, "RWTexture2D<float4> t : register(u1); float4 main() : SV_Target { "
                           "t[uint2(0, 0)] = 1; return 1; }");
    assert_ok(sp_set_writable_texture(device, 1, target));
    assert_refused("u1: texture \"unnamed\": it is a target", quad_draw(device, &test->quad));
    assert_ok(sp_set_writable_texture(device, 1, smaller) && quad_draw(device, &test->quad));
}

static void stream_output_goes_to_buffers_of_its_own(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    sp_buffer first = make_storage(device, 64, 0);
    sp_buffer second = make_storage(device, 64, 0);
    sp_pipeline_desc desc = quad_pipeline_desc();
    desc.stream_output =
        (sp_stream_output){{{"SV_Position"}, {"TEXCOORD", .slot = 1}}, .only = true};
    test->quad.pipeline = make_pipeline(device, desc);
    assert_ok(sp_pass_begin(device, NULL) && quad_bind(device, &test->quad));
    assert_ok(sp_set_stream_output(device, 0, first, false) &&
              sp_set_stream_output(device, 1, first, false));
    assert_refused("stream output slot 0, so it cannot also be stream output slot 1",
                   quad_draw(device, &test->quad));
    assert_ok(sp_set_stream_output(device, 1, second, false) && quad_draw(device, &test->quad));
    assert_ok(sp_set_vertices(device, 0, second, 0));
    assert_refused("slot 1, so it cannot also be vertex slot 0", sp_draw_streamed(device));
}

int run_hazard_tests(void)
{
    const struct CMUnitTest hazards[] = {
        fixture_test(a_dispatch_has_what_it_writes_bound_only_once),
        fixture_test(registers_that_no_shader_uses_do_not_clash),
        fixture_test(views_clash_only_where_their_levels_meet),
        fixture_test(a_draw_reads_no_geometry_from_what_its_pixels_write),
        fixture_test(a_pixel_shader_does_not_write_its_target_through_a_register),
        fixture_test(stream_output_goes_to_buffers_of_its_own),
    };
    return cmocka_run_group_tests(hazards, NULL, NULL);
}
