// Matching a pipeline's stages to each other, to its topology and to its stream output.
#include "gfx/suite.h"

#include "gfx/device.h"

#define POINT "struct Point { float4 position : SV_Position; float2 uv : TEXCOORD0; };"

#define GEOMETRY_SHADER(parameters, output)                                                        \
    POINT "struct Output {" output "}; [maxvertexcount(1)]"                                        \
          "void main(" parameters ", inout PointStream<Output> s) { s.Append((Output)1); }"

#define FACTORS                                                                                    \
    "struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor;"

static const char hull_source[] = POINT FACTORS
    "float bulge : BULGE; }; Factors Patch() { return (Factors)1; }"
    "[domain(\"tri\")] [partitioning(\"integer\")] [outputtopology(\"triangle_cw\")]"
    "[outputcontrolpoints(3)] [patchconstantfunc(\"Patch\")]"
    "Point main(InputPatch<Point, 4> p, uint i : SV_OutputControlPointID) { return p[i]; }";

#define DOMAIN_SHADER(domain, parameters, result)                                                  \
    POINT "struct Other { float bulge : BULGE; }; [domain(\"" domain "\")]"                        \
          "Point main(" parameters ") { return (Point)(" result "); }"

// Fails unless the descriptor is refused once one of its fields is changed.
#define assert_change_refused(text, change)                                                        \
    do {                                                                                           \
        sp_pipeline_desc changed = desc;                                                           \
        changed.change;                                                                            \
        assert_refused(text, sp_pipeline_create(test->device, &changed).id);                       \
    } while (0)

static sp_pipeline_desc tessellating_desc(fixture *test)
{
    sp_pipeline_desc desc = quad_pipeline_desc();
    desc.hull_shader = compile(test, hull_source);
    desc.domain_shader = compile(
        test, DOMAIN_SHADER("tri", "OutputPatch<Point, 3> p, float b : BULGE", "p[0].uv.x + b"));
    make_pipeline(test->device, desc);
    return desc;
}

static void a_compute_pipeline_has_nothing_else(void **state)
{
    fixture *test = *state;
    sp_pipeline_desc quad = quad_pipeline_desc();
    sp_pipeline_desc desc = {.compute_shader = compile(test, COMPUTING("", ""))};
    make_pipeline(test->device, desc);
    assert_change_refused("pixel_shader is set, but so is compute_shader",
                          pixel_shader = quad.pixel_shader);
    assert_change_refused("has no layout", layout = quad.layout);
    assert_change_refused("no stream_output", stream_output.elements[0].semantic = "A");
    assert_change_refused("compute_shader is quad.hlsl:VS, which is a vertex shader",
                          compute_shader = quad.vertex_shader);
    assert_change_refused("which is a compute shader", geometry_shader = desc.compute_shader);
}

static void tessellation_takes_two_shaders_that_agree_on_the_patch(void **state)
{
    fixture *test = *state;
    sp_pipeline_desc desc = tessellating_desc(test);
    assert_change_refused("hull_shader is NULL", hull_shader = NULL);
    assert_change_refused("domain_shader is NULL", domain_shader = NULL);
    assert_change_refused("must be SP_TOPOLOGY_PATCHES", topology = SP_TOPOLOGY_LINES);
    assert_change_refused("patch_points is 3, but test.hlsl:main takes 4", patch_points = 3);
    static const char *const domains[][2] = {
        {DOMAIN_SHADER("quad", "float2 uv : SV_DomainLocation", "uv.x"), "is \"tri\", but that of"},
        {DOMAIN_SHADER("tri", "OutputPatch<Point, 4> p", "p[0].uv.x"),
         "takes 4 control points, but"},
        {DOMAIN_SHADER("tri", "OutputPatch<Other, 3> p", "p[0].bulge"),
         "does not write for each control point"},
        {DOMAIN_SHADER("tri", "float2 uv : TEXCOORD0", "uv.x"), "does not write for the patch"},
        {DOMAIN_SHADER("tri", "uint b : BULGE", "b"), "as uint1, but test.hlsl:main writes float1"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(domains); i++) {
        assert_change_refused(domains[i][1], domain_shader = compile(test, domains[i][0]));
    }
    test->device->native->features &= ~(unsigned)SP_FEATURE_TESSELLATION;
    assert_change_refused("SP_FEATURE_TESSELLATION is lacking", name = NULL);
    desc = quad_pipeline_desc();
    assert_change_refused("patches need a hull shader", topology = SP_TOPOLOGY_PATCHES);
    assert_change_refused("patches need a hull shader", patch_points = 3);
}

static void a_geometry_shader_takes_the_primitives_that_reach_it(void **state)
{
    fixture *test = *state;
    sp_pipeline_desc desc = quad_pipeline_desc();
    desc.geometry_shader = compile(test, GEOMETRY_SHADER("lineadj Point p[4]", "Point p;"));
    assert_change_refused("takes lines with adjacency, but the topology gives lines",
                          topology = SP_TOPOLOGY_LINE_STRIP);
    desc.topology = SP_TOPOLOGY_LINE_STRIP_ADJACENT;
    make_pipeline(test->device, desc);
    const sp_shader *geometry = desc.geometry_shader;
    desc = tessellating_desc(test);
    assert_change_refused("but the tessellator gives triangles", geometry_shader = geometry);
    test->device->native->features &= ~(unsigned)SP_FEATURE_GEOMETRY_SHADERS;
    assert_change_refused("SP_FEATURE_GEOMETRY_SHADERS is lacking", geometry_shader = geometry);
}

static void each_stage_reads_only_what_the_one_before_it_writes(void **state)
{
    fixture *test = *state;
    sp_pipeline_desc desc = quad_pipeline_desc();
    static const char *const geometries[][2] = {
        {GEOMETRY_SHADER("triangle Point p[3]", "float4 p : SV_Position;"),
         "quad.hlsl:PS reads TEXCOORD0, which test.hlsl:main does not write"},
        {GEOMETRY_SHADER("triangle Point p[3]", "float2 uv : TEXCOORD0;"), "writes no SV_Position"},
        {POINT "[maxvertexcount(1)] void main(triangle float n[3] : NORMAL, inout "
               "PointStream<Point> s) { s.Append((Point)n[0]); }",
         "reads NORMAL0, which quad.hlsl:VS does not write"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(geometries); i++) {
        assert_change_refused(geometries[i][1], geometry_shader = compile(test, geometries[i][0]));
    }
    desc.pixel_shader =
        compile(test, "float main(uint i : SV_PrimitiveID) : SV_Target { return i; }");
    make_pipeline(test->device, desc);
    assert_change_refused("reads SV_PrimitiveID, which test.hlsl:main does not write",
                          geometry_shader =
                              compile(test, GEOMETRY_SHADER("triangle Point p[3]", "Point p;")));
}

static void stream_output_is_refused_by_element(void **state)
{
    fixture *test = *state;
    sp_pipeline_desc desc = quad_pipeline_desc();
    assert_change_refused("there are no elements", stream_output.only = true);
    desc.stream_output = (sp_stream_output){{{"sv_position", 3}, {"TEXCOORD"}}};
    make_pipeline(test->device, desc);
    assert_change_refused("element \"NORMAL\": quad.hlsl:VS does not write it",
                          stream_output.elements[1].semantic = "NORMAL");
    assert_change_refused("components is 3, but must be from 1 to 2",
                          stream_output.elements[1].components = 3);
    assert_change_refused("slot is 4", stream_output.elements[1].slot = 4);
    assert_change_refused("stream is 1", stream_output.elements[1].stream = 1);
    assert_change_refused("strides[0]: stride is 16, but must be from 20",
                          stream_output.strides[0] = 16);
    assert_change_refused("stride 22 is no multiple of 4", stream_output.strides[0] = 22);
    desc.geometry_shader = compile(
        test, POINT
        "struct Size { float size : SIZE; }; [maxvertexcount(2)]"
        "void main(triangle Point p[3], inout PointStream<Point> a, inout PointStream<Size> b)"
        "{ a.Append(p[0]); b.Append((Size)1); }");
    desc.stream_output.elements[2] = (sp_stream_element){"SIZE", .slot = 1, .stream = 1};
    make_pipeline(test->device, desc);
    assert_change_refused("slot 0 already takes stream 0", stream_output.elements[2].slot = 0);
    assert_change_refused("does not write it to that stream", stream_output.elements[2].stream = 0);
}

static void blending_and_alpha_to_coverage_need_float_targets(void **state)
{
    fixture *test = *state;
    sp_pipeline_desc desc = quad_pipeline_desc();
    desc.pixel_shader = compile(test, "uint4 main() : SV_Target { return 1; }");
    assert_change_refused("writes integers, which cannot be blended",
                          blend[0].color.dst = SP_FACTOR_ONE);
    assert_change_refused("SV_Target0 is a float4", alpha_to_coverage = true);
    desc.pixel_shader = NULL;
    assert_change_refused("alpha_to_coverage needs a pixel shader", alpha_to_coverage = true);
}

static void a_streamed_draw_needs_a_storage_buffer_in_slot_zero(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    assert_ok(sp_pass_begin(device, NULL) && quad_bind(device, &test->quad));
    assert_refused("vertex slot 0: buffer \"corners\" is not a storage", sp_draw_streamed(device));
    assert_refused("not a storage", sp_set_stream_output(device, 0, test->quad.vertices, false));
    assert_refused("slot is 4", sp_set_stream_output(device, 4, (sp_buffer){0}, false));
    assert_ok(sp_set_vertices(device, 0, make_storage(device, 64, 0), 0) &&
              sp_draw_streamed(device));
    assert_int_equal(sp_device_stats(device).draws, 0);
    sp_pipeline_desc desc = quad_pipeline_desc();
    desc.layout.slots[0].per_instance = true;
    assert_ok(sp_set_pipeline(device, make_pipeline(device, desc)));
    assert_refused("reads no vertices from slot 0", sp_draw_streamed(device));
    desc.stream_output.elements[0] = (sp_stream_element){"TEXCOORD", .slot = 2};
    assert_ok(sp_set_pipeline(device, make_pipeline(device, desc)));
    assert_refused("stream output slot 2: no buffer is bound", quad_draw(device, &test->quad));
}

int run_stage_tests(void)
{
    const struct CMUnitTest stages[] = {
        fixture_test(a_compute_pipeline_has_nothing_else),
        fixture_test(tessellation_takes_two_shaders_that_agree_on_the_patch),
        fixture_test(a_geometry_shader_takes_the_primitives_that_reach_it),
        fixture_test(each_stage_reads_only_what_the_one_before_it_writes),
        fixture_test(stream_output_is_refused_by_element),
        fixture_test(blending_and_alpha_to_coverage_need_float_targets),
        fixture_test(a_streamed_draw_needs_a_storage_buffer_in_slot_zero),
    };
    return cmocka_run_group_tests(stages, NULL, NULL);
}
