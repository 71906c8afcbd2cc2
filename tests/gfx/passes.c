#include "gfx/suite.h"

static sp_texture make_target(sp_device *device, sp_format format, int size, int samples)
{
    return make_texture(device, (sp_texture_desc){.format = format,
                                                  .width = size,
                                                  .height = size,
                                                  .samples = samples,
                                                  .render_target = true});
}

static void targets_that_do_not_belong_together_are_refused(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    sp_texture color = make_target(device, SP_FORMAT_RGBA8, 8, 1);
    sp_texture smaller = make_target(device, SP_FORMAT_RGBA8, 4, 1);
    sp_texture red = make_target(device, SP_FORMAT_R8, 8, 1);
    sp_texture samples = make_target(device, SP_FORMAT_RGBA8, 8, 4);
    sp_texture depth = make_target(device, SP_FORMAT_D16, 8, 1);
    const struct {
        sp_pass_desc desc;
        const char *error;
    } cases[] = {
        {{.colors = {{test->quad.texture}}}, "colors[0]: texture \"white\": it is not a render"},
        {{.colors = {{depth}}}, "not a colour format"},
        {{.depth = {color}}, "not a depth format"},
        {{.colors = {{color}, {color}}}, "twice"},
        {{.colors = {[1] = {color}}}, "colors[0] before it has no texture"},
        {{.colors = {{color}, {smaller}}}, "its size is 4x4"},
        {{.colors = {{samples}}, .depth = {depth}}, "the first target's is 8x8 with 4"},
        {{.colors = {{color, .mip = 1}}}, "mip is 1"},
        {{.colors = {{color, .mip = -40}}}, "mip is -40"},
        {{.depth = {depth, .layer = 1}}, "layer is 1"},
        {{.colors = {{color, .resolve = red}}}, "the target has one sample"},
        {{.colors = {{samples, .resolve = red}}}, "size and format"},
        {{.colors = {{samples, .resolve = smaller}}}, "size and format"},
        {{.colors = {{.resolve = color}}}, "handle is zero"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        assert_refused(cases[i].error, sp_pass_begin(device, &cases[i].desc));
        assert_int_equal(sp_pass_describe(device).width, 0);
    }
    assert_int_equal(sp_device_stats(device).passes, 0);
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){{{color}, {red}}, {depth}}));
    sp_pass_info info = sp_pass_describe(device);
    assert_true(info.width == 8 && info.samples == 1 && info.color_count == 2 && info.has_depth);
    assert_true(info.color_formats[1] == SP_FORMAT_R8 && info.depth_format == SP_FORMAT_D16);
}

static void passes_neither_nest_nor_span_a_frame_or_a_resize(void **state)
{
    sp_device *device = ((fixture *)*state)->device;
    assert_ok(sp_pass_begin(device, NULL));
    assert_refused("already open", sp_pass_begin(device, NULL));
    assert_refused("still open", sp_device_present(device));
    assert_refused("still open", sp_device_resize(device, 8, 8));
    assert_ok(sp_pass_end(device));
    assert_refused("no pass is open", sp_pass_end(device));
    assert_refused("no pass is open", sp_set_scissor(device, (sp_irect){0}));
    assert_refused("no pass is open", sp_set_blend_constant(device, (sp_color){0}));
    assert_refused("no pass is open", sp_set_stencil_reference(device, 1));
}

static void a_target_of_the_open_pass_is_not_read_updated_or_sampled(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    uint32_t texel = 0;
    sp_image dot = {.width = 1, .height = 1, .data = &texel};
    sp_texture screen = sp_device_screen(device);
    assert_ok(sp_pass_begin(device, NULL) && quad_bind(device, &test->quad));
    assert_refused("target of the open pass", sp_texture_read(device, screen, 0, 0));
    assert_refused("target of the open pass", sp_texture_update(device, screen, &dot, NULL));
    assert_ok(sp_set_texture(device, SP_STAGE_PIXEL, QUAD_TEXTURE_SLOT, screen));
    assert_refused("t2: texture \"screen\": it is a target", quad_draw(device, &test->quad));
    assert_int_equal(first_pixel(device, test->quad.texture), 0xffffffff);
}

static void a_target_destroyed_in_its_pass_is_stale_but_still_resolves(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    sp_texture samples = make_target(device, SP_FORMAT_RGBA8, 8, 4);
    sp_texture result = make_target(device, SP_FORMAT_RGBA8, 8, 1);
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){{{samples, .resolve = result}}}));
    sp_texture_destroy(device, samples);
    assert_int_equal(sp_texture_describe(device, samples).width, 0);
    assert_ok(quad_bind(device, &test->quad) && quad_draw(device, &test->quad));
    assert_ok(sp_pass_end(device));
    assert_int_equal(first_pixel(device, result), 0xffffffff);
    assert_int_equal(test->errors_logged, 0);
}

static void a_pass_starts_with_nothing_bound(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    assert_ok(sp_pass_begin(device, NULL) && quad_bind(device, &test->quad));
    assert_ok(sp_set_scissor(device, (sp_irect){0}) && sp_pass_end(device));
    assert_ok(sp_pass_begin(device, NULL));
    assert_refused("no pipeline is set", quad_draw(device, &test->quad));
    assert_ok(sp_set_pipeline(device, test->quad.pipeline));
    assert_refused("vertex slot 0: no buffer is bound", quad_draw(device, &test->quad));
    assert_ok(sp_set_vertices(device, 0, test->quad.vertices, 0));
    assert_refused("register b1: no buffer is bound", quad_draw(device, &test->quad));
    assert_ok(quad_bind(device, &test->quad) && quad_draw(device, &test->quad));
    assert_int_equal(sp_device_stats(device).draws, 1);
}

static void a_pass_takes_layers_that_exist_or_a_size_with_no_targets(void **state)
{
    sp_device *device = ((fixture *)*state)->device;
    sp_texture_desc desc = {
        .kind = SP_TEXTURE_2D_ARRAY, .width = 8, .height = 8, .layers = 3, .samples = 4};
    sp_texture array = make_texture(device, desc);
    sp_texture volume = make_texture(device, (sp_texture_desc){.kind = SP_TEXTURE_3D,
                                                               .width = 8,
                                                               .height = 8,
                                                               .mips = 2,
                                                               .render_target = true,
                                                               .depth = 4});
    sp_texture color = make_target(device, SP_FORMAT_RGBA8, 8, 1);
    sp_texture depth = make_target(device, SP_FORMAT_D32F, 8, 1);
    sp_texture samples = make_target(device, SP_FORMAT_R8_UINT, 8, 4);
    sp_texture integers = make_target(device, SP_FORMAT_R8_UINT, 8, 1);
    const struct {
        sp_pass_desc desc;
        const char *error;
    } cases[] = {
        {{.layers = -1}, "layers is -1"},
        {{.layers = 2}, "\"screen\": the pass's layers is 2"},
        {{.colors = {{array, .layer = 1}}, .layers = 3}, "layers is 3, but must be from 1 to 2"},
        {{.colors = {{volume, .mip = 1, .layer = 2}}}, "layer is 2, but must be from 0 to 1"},
        {{.colors = {{volume}, {color}}}, "Texture2D, which cannot share a pass with a Texture3D"},
        {{.colors = {{volume}}, .depth = {depth}}, "which cannot share a pass with a Texture3D"},
        {{.colors = {{array, .resolve = color}}, .layers = 2}, "the pass has several layers"},
        {{.colors = {{samples, .resolve = integers}}}, "cannot be averaged"},
        {{.colors = {{color}}, .width = 8, .height = 8}, "only for a pass with no targets"},
        {{.width = 8}, "height is 0"},
        {{.width = 16385, .height = 1}, "width is 16385"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        assert_refused(cases[i].error, sp_pass_begin(device, &cases[i].desc));
    }
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){{{volume, .layer = 1}}, .layers = 3}));
    assert_int_equal(sp_pass_describe(device).layers, 3);
    assert_ok(sp_pass_end(device) &&
              sp_pass_begin(device, &(sp_pass_desc){.width = 5, .height = 7}));
    sp_pass_info info = sp_pass_describe(device);
    assert_true(info.width == 5 && info.height == 7 && info.samples == 1 && info.layers == 1);
    assert_true(info.color_count == 0 && !info.has_depth && !info.compute);
}

static void read_only_depth_may_be_sampled_and_not_written(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    sp_texture color = make_target(device, SP_FORMAT_RGBA8, 8, 1);
    test->quad.texture = make_target(device, SP_FORMAT_D24S8, 8, 1);
    sp_pass_desc pass = {{{color}}, {test->quad.texture}};
    assert_ok(sp_pass_begin(device, &pass) && quad_bind(device, &test->quad));
    assert_refused("it is a target of the pass", quad_draw(device, &test->quad));
    pass.depth.read_only = true;
    assert_ok(sp_pass_end(device) && sp_pass_begin(device, &pass) &&
              quad_bind(device, &test->quad));
    assert_refused("the pipeline's must be too", quad_draw(device, &test->quad));
    sp_pipeline_desc desc = quad_pipeline_desc();
    desc.depth.read_only = true;
    assert_ok(sp_set_pipeline(device, make_pipeline(device, desc)) &&
              quad_draw(device, &test->quad));
    desc.stencil.back.depth_fail = SP_STENCIL_INVERT;
    assert_ok(sp_set_pipeline(device, make_pipeline(device, desc)));
    assert_refused("it changes the stencil", quad_draw(device, &test->quad));
    assert_ok(sp_pass_end(device));
    assert_int_equal(first_pixel(device, color) >> 24, 0xff);
}

static void a_narrow_target_takes_only_the_type_that_its_format_holds(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    sp_pass_desc pass = {{{make_target(device, SP_FORMAT_R16_UINT, 8, 1)}}};
    assert_ok(sp_pass_begin(device, &pass) && quad_bind(device, &test->quad));
    assert_refused("SV_Target0 as float, but its format, R16_UINT, holds uint",
                   quad_draw(device, &test->quad));
    use_pixel_shader(test, "int main() : SV_Target { return 1; }");
    assert_refused("SV_Target0 as int", quad_draw(device, &test->quad));
    use_pixel_shader(
        test, "uint main(out int unseen : SV_Target1) : SV_Target0 { unseen = 1; return 1; }");
    assert_ok(quad_draw(device, &test->quad));
}

static void a_target_of_32_bit_channels_takes_the_bits_of_another_type_with_a_warning(void **state)
{
    static const struct {
        sp_format format;
        const char *source;
    } cases[] = {
        {SP_FORMAT_RG32F, "uint2 main() : SV_Target { return uint2(0x3f800000, 0xc0000000); }"},
        {SP_FORMAT_RGBA32_INT, "float4 main() : SV_Target { return float4(1, -2, 0, 0); }"},
        {SP_FORMAT_RG32_UINT, "int2 main() : SV_Target { return int2(0x3f800000, -0x40000000); }"},
    };
    fixture *test = *state;
    sp_device *device = test->device;
    for (int i = 0; i < (int)SP_COUNT_OF(cases); i++) {
        sp_texture target = make_target(device, cases[i].format, 1, 1);
        assert_ok(sp_pass_begin(device, &(sp_pass_desc){{{target}}}) &&
                  quad_bind(device, &test->quad));
        use_pixel_shader(test, cases[i].source);
        assert_ok(quad_draw(device, &test->quad) && quad_draw(device, &test->quad));
        assert_int_equal(test->warnings_logged, i + 1);
        assert_ok(sp_pass_end(device));
        const float *bits = sp_readback_data(device, sp_texture_read_later(device, target, 0, 0));
        assert_true(bits && bits[0] == 1 && bits[1] == -2);
    }
}

int run_pass_tests(void)
{
    const struct CMUnitTest passes[] = {
        fixture_test(targets_that_do_not_belong_together_are_refused),
        fixture_test(passes_neither_nest_nor_span_a_frame_or_a_resize),
        fixture_test(a_target_of_the_open_pass_is_not_read_updated_or_sampled),
        fixture_test(a_target_destroyed_in_its_pass_is_stale_but_still_resolves),
        fixture_test(a_pass_starts_with_nothing_bound),
        fixture_test(a_pass_takes_layers_that_exist_or_a_size_with_no_targets),
        fixture_test(read_only_depth_may_be_sampled_and_not_written),
        fixture_test(a_narrow_target_takes_only_the_type_that_its_format_holds),
        fixture_test(a_target_of_32_bit_channels_takes_the_bits_of_another_type_with_a_warning),
    };
    return cmocka_run_group_tests(passes, NULL, NULL);
}
