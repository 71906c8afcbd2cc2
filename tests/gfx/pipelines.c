#include "gfx/suite.h"

#include <southpaw/runtime/shader.h>

// Fails unless the quad's pipeline is refused once one of its fields is changed.
#define assert_change_refused(text, change)                                                        \
    do {                                                                                           \
        sp_pipeline_desc desc = quad_pipeline_desc();                                              \
        desc.change;                                                                               \
        assert_refused(text, sp_pipeline_create(((fixture *)*state)->device, &desc).id);           \
    } while (0)

static void shaders_must_be_of_this_release_and_their_stage(void **state)
{
    sp_shader older = *quad_pipeline_desc().vertex_shader;
    older.abi--;
    assert_change_refused("pipeline \"quad\": vertex_shader is NULL", vertex_shader = NULL);
    assert_change_refused("this release's southpaw-shaderc", vertex_shader = &older);
    assert_change_refused("which is a pixel shader", vertex_shader = quad_shadow_shader);
    assert_change_refused("which is a vertex shader", pixel_shader = desc.vertex_shader);
}

static void a_pixel_shader_reads_only_what_the_vertex_shader_writes(void **state)
{
    sp_shader wider = *quad_unlinkable_shader;
    sp_shader_variable input = wider.inputs[0];
    input.semantic = "TEXCOORD";
    wider.inputs = &input;
    assert_change_refused("reads NORMAL0, which quad.hlsl:VS does not write",
                          pixel_shader = quad_unlinkable_shader);
    assert_change_refused("as float3, but quad.hlsl:VS writes float2", pixel_shader = &wider);
}

static void a_layout_gives_each_input_once_and_in_its_type(void **state)
{
    sp_vertex_element again = {"position0", SP_VERTEX_FLOAT2};
    assert_change_refused("TEXCOORD0, which the layout lacks", layout.elements[1].semantic = NULL);
    assert_change_refused("which the layout lacks", layout.elements[1].semantic = "TEXCOORD1");
    assert_change_refused("which the layout lacks", layout.elements[1].semantic = "TEXCOORDS");
    assert_change_refused("POSITION0, which the layout has twice", layout.elements[2] = again);
    assert_change_refused("as float, but the layout's format gives uint",
                          layout.elements[0].format = SP_VERTEX_UINT2);
}

static void a_bad_layout_is_refused_by_field(void **state)
{
    assert_change_refused("\"POSITION\": format 0 does not exist", layout.elements[0].format = 0);
    assert_change_refused("slot is 8", layout.elements[0].slot = 8);
    assert_change_refused("offset is -4", layout.elements[1].offset = -4);
    assert_change_refused("offset 10 is no multiple of 4", layout.elements[1].offset = 10);
    assert_change_refused("stride is 12, but must be from 16", layout.slots[0].stride = 12);
    assert_change_refused("stride 18 is no multiple of 4", layout.slots[0].stride = 18);
    assert_change_refused("stride is 2052", layout.slots[0].stride = 2052);
    assert_change_refused("stride is 2052", layout.elements[1].offset = 2044);
}

static void bad_fixed_state_is_refused_by_field(void **state)
{
    assert_change_refused("topology is 10", topology = (sp_topology)10);
    assert_change_refused("raster.cull is 3", raster.cull = (sp_cull)3);
    assert_change_refused("must be finite", raster.slope_depth_bias = INFINITY);
    assert_change_refused("must be finite", raster.depth_bias_clamp = NAN);
    assert_change_refused("depth.compare is 9", depth.compare = (sp_compare)9);
    assert_change_refused("stencil compare is 9", stencil.back.compare = (sp_compare)9);
    assert_change_refused("stencil pass is 8", stencil.front.pass = (sp_stencil_op)8);
    assert_change_refused("blend[0]: src is 14", blend[0].color.src = (sp_blend_factor)14);
    assert_change_refused("blend[3]: op is 5", blend[3].alpha.op = (sp_blend_op)5);
    assert_change_refused("keep_channels is 16", blend[1].keep_channels = 16);
}

static void semantics_match_in_any_case_and_order_beside_unread_elements(void **state)
{
    fixture *test = *state;
    sp_pipeline_desc desc = quad_pipeline_desc();
    desc.layout = (sp_vertex_layout){.elements = {{"COLOR", SP_VERTEX_UNORM8X4, .slot = 5},
                                                  {"texcoord0", SP_VERTEX_FLOAT2, .offset = 8},
                                                  {"Position", SP_VERTEX_FLOAT2}}};
    test->quad.pipeline = sp_pipeline_create(test->device, &desc);
    assert_ok(sp_pass_begin(test->device, NULL) && quad_bind(test->device, &test->quad));
    assert_ok(quad_draw(test->device, &test->quad) && sp_pass_end(test->device));
    assert_int_equal(first_pixel(test->device, sp_device_screen(test->device)), 0xffffffff);
}

int run_pipeline_tests(void)
{
    const struct CMUnitTest pipelines[] = {
        fixture_test(shaders_must_be_of_this_release_and_their_stage),
        fixture_test(a_pixel_shader_reads_only_what_the_vertex_shader_writes),
        fixture_test(a_layout_gives_each_input_once_and_in_its_type),
        fixture_test(a_bad_layout_is_refused_by_field),
        fixture_test(bad_fixed_state_is_refused_by_field),
        fixture_test(semantics_match_in_any_case_and_order_beside_unread_elements),
    };
    return cmocka_run_group_tests(pipelines, NULL, NULL);
}
