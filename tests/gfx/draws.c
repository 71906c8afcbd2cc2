#include "gfx/suite.h"

// Opens a pass on the screen, with the quad bound.
static sp_device *begin_quad(const fixture *test)
{
    assert_ok(sp_pass_begin(test->device, NULL) && quad_bind(test->device, &test->quad));
    return test->device;
}

static void a_binding_needs_a_slot_in_range_and_a_resource_of_its_kind(void **state)
{
    const test_quad *quad = &((fixture *)*state)->quad;
    sp_device *device = begin_quad(*state);
    assert_refused("slot is 8", sp_set_vertices(device, 8, quad->vertices, 0));
    assert_refused("slot is 14", sp_set_constants(device, SP_STAGE_BOTH, 14, quad->constants));
    assert_refused("slot is 128", sp_set_texture(device, SP_STAGE_BOTH, 128, quad->texture));
    assert_refused("slot is -1", sp_set_sampler(device, SP_STAGE_BOTH, -1, (sp_sampler){0}));
    assert_refused("stages is 0", sp_set_texture(device, 0, 0, quad->texture));
    assert_refused("stages is 64", sp_set_texture(device, 64, 0, quad->texture));
    assert_refused("\"order\" is not a vertex", sp_set_vertices(device, 0, quad->indices, 0));
    assert_refused("not a constant", sp_set_constants(device, SP_STAGE_BOTH, 0, quad->vertices));
    assert_refused("offset 2 ", sp_set_vertices(device, 0, quad->vertices, 2));
    assert_refused("offset 64 ", sp_set_vertices(device, 0, quad->vertices, 64));
    assert_ok(quad_draw(device, quad));
}

static void a_bad_viewport_or_scissor_is_refused(void **state)
{
    sp_device *device = begin_quad(*state);
    static const sp_rect areas[] = {{0, 0, -1, 8},    {NAN, 0, 8, 8},   {0, 0, 8, INFINITY},
                                    {-8193, 0, 8, 8}, {16380, 0, 8, 8}, {-8, 0, 16385, 8}};
    for (size_t i = 0; i < SP_COUNT_OF(areas); i++) {
        assert_refused("a viewport of", sp_set_viewport(device, areas[i], 0, 1));
    }
    sp_rect area = {-8192, -8192, 16384, 16384};
    assert_refused("depths 1 to 0", sp_set_viewport(device, area, 1, 0));
    assert_refused("depths", sp_set_viewport(device, area, 0, NAN));
    assert_ok(sp_set_viewport(device, area, 0.5f, 0.5f));
    assert_refused("width is -1", sp_set_scissor(device, (sp_irect){0, 0, -1, 8}));
    assert_ok(sp_set_scissor(device, (sp_irect){INT32_MAX, INT32_MIN, INT32_MAX, INT32_MAX}));
}

static void a_draw_stays_within_its_indices(void **state)
{
    const test_quad *quad = &((fixture *)*state)->quad;
    sp_device *device = begin_quad(*state);
    const struct {
        sp_draw_desc desc;
        const char *error;
    } cases[] = {
        {{.count = -3}, "count is -3"},
        {{.count = 3, .first = INT32_MAX - 2}, "first is"},
        {{.count = 3, .first_instance = INT32_MAX}, "first_instance is"},
        {{.count = 3, .base_vertex = 1}, "there are no indices"},
        {{.count = 3, .indices = quad->vertices}, "not an index buffer"},
        {{.count = 3, .first = 4, .indices = quad->indices}, "\"order\" holds 6 indices"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        assert_refused(cases[i].error, sp_draw(device, &cases[i].desc));
    }
    assert_refused("the descriptor is NULL", sp_draw(device, NULL));
    assert_refused("instances is -1", sp_draw_instanced(device, &(sp_draw_desc){3}, -1));
    assert_int_equal(sp_device_stats(device).draws, 0);
}

static void a_draw_notices_what_was_destroyed_after_it_was_bound(void **state)
{
    const test_quad *quad = &((fixture *)*state)->quad;
    sp_device *device = begin_quad(*state);
    sp_sampler sampler = sp_sampler_create(device, NULL);
    assert_ok(sp_set_sampler(device, SP_STAGE_PIXEL, QUAD_SAMPLER_SLOT, sampler));
    assert_ok(quad_draw(device, quad));
    sp_sampler_destroy(device, sampler);
    assert_refused("s3: the sampler handle is stale", quad_draw(device, quad));
    sp_texture_destroy(device, quad->texture);
    assert_refused("t2: the texture handle is stale", quad_draw(device, quad));
    sp_buffer_destroy(device, quad->constants);
    assert_refused("b1: the buffer handle is stale", quad_draw(device, quad));
    sp_buffer_destroy(device, quad->vertices);
    assert_refused("slot 0: the buffer handle is stale", quad_draw(device, quad));
    sp_buffer_destroy(device, quad->indices);
    assert_refused("the index buffer handle is stale", quad_draw(device, quad));
    sp_pipeline_destroy(device, quad->pipeline);
    assert_refused("the pipeline handle is stale", quad_draw(device, quad));
    assert_ok(sp_pass_end(device));
    assert_int_equal(first_pixel(device, sp_device_screen(device)), 0xffffffff);
}

static void a_refused_pipeline_does_not_leave_the_one_before_in_use(void **state)
{
    sp_device *device = begin_quad(*state);
    assert_refused("handle is zero", sp_set_pipeline(device, (sp_pipeline){0}));
    assert_refused("no pipeline is set", quad_draw(device, &((fixture *)*state)->quad));
}

static void resources_must_be_what_the_shader_declares(void **state)
{
    const test_quad *quad = &((fixture *)*state)->quad;
    sp_device *device = begin_quad(*state);
    sp_texture cube =
        make_texture(device, (sp_texture_desc){.kind = SP_TEXTURE_CUBE, .width = 1, .height = 1});
    sp_texture samples =
        make_texture(device, (sp_texture_desc){.width = 1, .height = 1, .samples = 4});
    sp_sampler comparing =
        sp_sampler_create(device, &(sp_sampler_desc){.compare = SP_COMPARE_LESS});
    sp_buffer half =
        sp_buffer_create(device, &(sp_buffer_desc){SP_BUFFER_CONSTANT, 16, .dynamic = true});
    assert_ok(sp_set_sampler(device, SP_STAGE_PIXEL, QUAD_SAMPLER_SLOT, comparing));
    assert_refused("wants a SamplerState", quad_draw(device, quad));
    assert_ok(sp_set_texture(device, SP_STAGE_PIXEL, QUAD_TEXTURE_SLOT, cube));
    assert_refused("a TextureCube, not a Texture2D", quad_draw(device, quad));
    assert_ok(sp_set_texture(device, SP_STAGE_PIXEL, QUAD_TEXTURE_SLOT, samples));
    assert_refused("bind its resolve", quad_draw(device, quad));
    assert_ok(sp_set_constants(device, SP_STAGE_PIXEL, QUAD_CONSTANT_SLOT, half));
    assert_refused("the cbuffer has 32 bytes", quad_draw(device, quad));
}

static void a_comparison_needs_a_depth_texture_and_a_comparing_sampler(void **state)
{
    const test_quad *quad = &((fixture *)*state)->quad;
    sp_device *device = begin_quad(*state);
    sp_pipeline_desc desc = quad_pipeline_desc();
    desc.pixel_shader = quad_shadow_shader;
    sp_texture depth =
        make_texture(device, (sp_texture_desc){.format = SP_FORMAT_D16, .width = 1, .height = 1});
    sp_sampler comparing =
        sp_sampler_create(device, &(sp_sampler_desc){.compare = SP_COMPARE_LESS});
    assert_ok(sp_set_pipeline(device, sp_pipeline_create(device, &desc)));
    assert_refused("SampleCmp needs a depth format", quad_draw(device, quad));
    assert_ok(sp_set_texture(device, SP_STAGE_PIXEL, QUAD_TEXTURE_SLOT, (sp_texture){0}));
    assert_refused("none is bound", quad_draw(device, quad));
    assert_ok(sp_set_texture(device, SP_STAGE_PIXEL, QUAD_TEXTURE_SLOT, depth));
    assert_refused("wants a SamplerComparisonState", quad_draw(device, quad));
    assert_ok(sp_set_sampler(device, SP_STAGE_PIXEL, QUAD_COMPARISON_SLOT, comparing));
    assert_ok(quad_draw(device, quad));
}

static void each_stage_has_its_own_registers(void **state)
{
    const test_quad *quad = &((fixture *)*state)->quad;
    sp_device *device = begin_quad(*state);
    assert_ok(sp_set_constants(device, SP_STAGE_VERTEX, QUAD_CONSTANT_SLOT, (sp_buffer){0}));
    assert_ok(quad_draw(device, quad));
    assert_ok(sp_set_constants(device, SP_STAGE_BOTH, QUAD_CONSTANT_SLOT, (sp_buffer){0}));
    assert_refused("quad.hlsl:PS, register b1", quad_draw(device, quad));
}

static void statistics_count_the_work_of_one_frame(void **state)
{
    const test_quad *quad = &((fixture *)*state)->quad;
    sp_device *device = begin_quad(*state);
    sp_pipeline_desc desc = quad_pipeline_desc();
    assert_ok(sp_draw_instanced(device, &(sp_draw_desc){.count = 6, .indices = quad->indices}, 5));
    assert_ok(sp_draw(device, &(sp_draw_desc){.count = 0}));
    assert_ok(sp_draw_instanced(device, &(sp_draw_desc){.count = 3}, 0));
    desc.topology = SP_TOPOLOGY_TRIANGLE_STRIP;
    assert_ok(sp_set_pipeline(device, sp_pipeline_create(device, &desc)));
    assert_ok(sp_draw(device, &(sp_draw_desc){.count = 4}));
    desc.topology = SP_TOPOLOGY_LINES;
    assert_ok(sp_set_pipeline(device, sp_pipeline_create(device, &desc)));
    assert_ok(sp_draw(device, &(sp_draw_desc){.count = 4}) && sp_pass_end(device));
    sp_frame_stats stats = sp_device_stats(device);
    assert_int_equal(stats.passes, 1);
    assert_int_equal(stats.draws, 3);
    assert_int_equal(stats.triangles, 2 * 5 + 2);
    assert_ok(sp_device_present(device));
    stats = sp_device_stats(device);
    assert_true(stats.passes == 0 && stats.draws == 0 && stats.triangles == 0);
}

int run_draw_tests(void)
{
    const struct CMUnitTest draws[] = {
        fixture_test(a_binding_needs_a_slot_in_range_and_a_resource_of_its_kind),
        fixture_test(a_bad_viewport_or_scissor_is_refused),
        fixture_test(a_draw_stays_within_its_indices),
        fixture_test(a_draw_notices_what_was_destroyed_after_it_was_bound),
        fixture_test(a_refused_pipeline_does_not_leave_the_one_before_in_use),
        fixture_test(resources_must_be_what_the_shader_declares),
        fixture_test(a_comparison_needs_a_depth_texture_and_a_comparing_sampler),
        fixture_test(each_stage_has_its_own_registers),
        fixture_test(statistics_count_the_work_of_one_frame),
    };
    return cmocka_run_group_tests(draws, NULL, NULL);
}
