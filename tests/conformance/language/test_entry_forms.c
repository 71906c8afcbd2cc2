// Rules of the language that take more than a pixel shader to see.
#include "conformance/harness.h"

#include "base/memory.h"

#include <southpaw/shader.h>

#include <stdio.h>

// One triangle over the whole target, whose `value` is what the pixel shader gives.
#define COMMON                                                                                     \
    "struct V { float4 p : SV_Position; nointerpolation float4 value : VALUE; };\n"                \
    "V VS(uint i : SV_VertexID)\n"                                                                 \
    "{ V v = {i == 2 ? 3 : -1, i == 1 ? 3 : -1, 0.5, 1, float4(1, 2, 3, 4) * (i + 1)}; return v; " \
    "}\n"                                                                                          \
    "float4 PS(V v) : SV_Target { return v.value; }\n"

static sp_shader *compile(const char *source, const char *entry)
{
    sp_shader *shader =
        entry ? sp_shader_create(&(sp_shader_desc){.source = source, .entry = entry}) : NULL;
    if (entry && !shader) {
        fail_msg("%s", sp_error());
    }
    return shader;
}

typedef struct drawing {
    const char *source;
    const char *pixel;
    const char *geometry;
    bool tessellates;
    sp_texture texture;
    sp_sampler sampler;
} drawing;

static const sp_image *draw(sp_device *device, drawing what)
{
    sp_shader *shaders[] = {
        compile(what.source, "VS"), compile(what.source, what.pixel ? what.pixel : "PS"),
        compile(what.source, what.geometry), compile(what.source, what.tessellates ? "HS" : NULL),
        compile(what.source, what.tessellates ? "DS" : NULL)};
    sp_pipeline pipeline = sp_pipeline_create(
        device, &(sp_pipeline_desc){shaders[0], shaders[1], .geometry_shader = shaders[2],
                                    .hull_shader = shaders[3], .domain_shader = shaders[4],
                                    .raster.cull = SP_CULL_NONE});
    for (size_t i = 0; i < SP_COUNT_OF(shaders); i++) {
        sp_shader_destroy(shaders[i]);
    }
    sp_texture target = test_target(device, SP_FORMAT_RGBA32F, 2, 2);
    sp_pass_begin(device, &(sp_pass_desc){.colors[0].texture = target});
    assert_true(sp_set_pipeline(device, pipeline));
    if (what.texture.id) {
        sp_set_texture(device, SP_STAGE_PIXEL, 0, what.texture);
    }
    if (what.sampler.id) {
        sp_set_sampler(device, SP_STAGE_PIXEL, 0, what.sampler);
    }
    assert_true(sp_draw(device, &(sp_draw_desc){.count = 3}));
    sp_pass_end(device);
    return test_read(device, target);
}

// --- Tessellation ---

// `body` sets the patch's `k`, which is drawn. It has the points `p`, whose first value is (1, 2,
// 3, 4), and outputs to spare. The hull shader has no outputs, and so hands on its patch.
static void assert_patch_gives(sp_device *device, const char *partitioning, const char *body,
                               sp_color expected)
{
    char source[2048];
    snprintf(
        source, sizeof source,
        COMMON
        "struct F { float e[3] : SV_TessFactor; float i : SV_InsideTessFactor; float4 k : K; };\n"
        "F Patch(OutputPatch<V, 3> p) { float4 a = p[0].value, k = 0, e; float2 r, u;\n"
        "  %s; F f = {1, 1, 1, 1, k}; return f; }\n"
        "[domain(\"tri\")] [partitioning(\"%s\")] [outputtopology(\"triangle_cw\")]\n"
        "[outputcontrolpoints(3)] [patchconstantfunc(\"Patch\")] void HS(InputPatch<V, 3> p) {}\n"
        "[domain(\"tri\")] V DS(F f, OutputPatch<V, 3> p, float3 at : SV_DomainLocation)\n"
        "{ V v = {p[0].p * at.x + p[1].p * at.y + p[2].p * at.z, f.k}; return v; }",
        body, partitioning);
    assert_pixel(draw(device, (drawing){source, .tessellates = true}), 0, 1, 1e-5f, expected);
}

static void test_a_hull_shader_with_no_outputs_hands_on_its_patch(void **state)
{
    test_need_features(*state, SP_FEATURE_TESSELLATION);
    assert_patch_gives(*state, "integer", "k = p[1].value + 10 * p[2].value",
                       (sp_color){32, 64, 96, 128});
}

static void test_factors_are_clamped_rounded_and_reduced(void **state)
{
    static const struct {
        const char *partitioning;
        const char *body;
        sp_color expected;
    } cases[] = {
        {"integer",
         "ProcessQuadTessFactorsAvg(a * float4(0.5, 1.25, 1, 99), 1, k, r, u)",
         {1, 3, 3, 64}},
        {"pow2",
         "ProcessQuadTessFactorsMin(a * float4(1, 1.25, 11, 1), 1, k, r, u)",
         {1, 4, 64, 4}},
        {"fractional_even",
         "ProcessQuadTessFactorsMax(a * float4(1, 1.25, 1, 99), 1, k, r, u)",
         {2, 2.5f, 3, 64}},
        {"fractional_odd",
         "ProcessTriTessFactorsMax(a.xyz * float3(0.5, 1.25, 99), 1, k.xyz, k.w, u.x)",
         {1, 2.5f, 63, 63}},
        // The average of 4, 8, 12 and 16, scaled.
        {"integer", "ProcessQuadTessFactorsAvg(a * 4, 0.25, e, k.xy, k.zw)", {3, 3, 2.5f, 2.5f}},
        // U follows edges 1 and 3, and a scale stops at 1.
        {"pow2", "Process2DQuadTessFactorsMin(a * 5, float2(0.5, 2), e, k.xy, k.zw)", {8, 8, 5, 5}},
        {"integer", "Process2DQuadTessFactorsMax(a * 2.5, 1, e, k.xy, k.zw)", {10, 8, 10, 7.5f}},
        // Below 3, an odd inside ignores the scale and takes the average, up to 3.
        {"fractional_odd",
         "ProcessTriTessFactorsMin(a.xyz, 0.1, e.xyz, k.x, k.y);"
         "ProcessTriTessFactorsMin(a.xyz * 9, 0.1, e.xyz, k.z, k.w)",
         {2, 2, 3, 3}},
        // An edge that culls the patch still does.
        {"integer",
         "ProcessTriTessFactorsAvg(a.xyz - 1, 1, k.xyz, k.w, u.x); k += a",
         {1, 2, 3, 4}},
        {"fractional_even", "ProcessIsolineTessFactors(a.z * 1.5, a.z * 1.5, k.x, k.y)", {4.5f, 5}},
    };
    test_need_features(*state, SP_FEATURE_TESSELLATION);
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        assert_patch_gives(*state, cases[i].partitioning, cases[i].body, cases[i].expected);
    }
}

// --- The rest ---

static void test_a_geometry_shader_takes_a_patch_of_three_as_a_triangle(void **state)
{
    test_need_features(*state, SP_FEATURE_GEOMETRY_SHADERS);
    const char *source =
        COMMON "[maxvertexcount(3)] void GS(InputPatch<V, 3> p, inout TriangleStream<V> s)\n"
               "{ for (int i = 0; i < 3; i++) { V v = {p[i].p, p[2].value}; s.Append(v); } }";
    assert_pixel(draw(*state, (drawing){source, .geometry = "GS"}), 0, 1, 0,
                 (sp_color){3, 6, 9, 12});
}

static void test_a_stream_may_lie_within_an_array_and_a_struct(void **state)
{
    test_need_features(*state, SP_FEATURE_GEOMETRY_SHADERS);
    const char *source =
        COMMON "struct Sink { TriangleStream<V> to; };\n"
               "[maxvertexcount(3)] void GS(inout Sink s[1], triangle V p[3])\n"
               "{ for (int i = 0; i < 3; i++) { V v = {p[i].p, p[1].value}; s[0].to.Append(v); } }";
    assert_pixel(draw(*state, (drawing){source, .geometry = "GS"}), 0, 1, 0,
                 (sp_color){2, 4, 6, 8});
}

static void test_a_sampler_within_a_struct_has_a_texture_of_its_own(void **state)
{
    float texel[] = {5, 6, 7, 8};
    sp_image image = {SP_FORMAT_RGBA32F, 1, 1, .data = texel};
    const char *source = COMMON "struct { float k; sampler s; } look;\n"
                                "float4 Read() : SV_Target { return tex2D(look.s, 0.5); }";
    drawing what = {source, "Read",
                    .texture = sp_texture_create(*state, &(sp_texture_desc){&image})};
    assert_pixel(draw(*state, what), 0, 1, 0, (sp_color){5, 6, 7, 8});
}

static void test_a_texture_declared_with_one_sample_reads_a_plain_one(void **state)
{
    float texels[] = {1, 2, 3, 4, 5, 6};
    sp_image image = {SP_FORMAT_R32F, 3, 2, .data = texels};
    const char *source =
        COMMON "Texture2DMS<float, 1> t;\n"
               "float4 read(Texture2DMS<float> any) { float4 r; any.GetDimensions(r.x, r.y, r.z);\n"
               "  r.w = any.Load(int2(1, 1), 0); return r; }\n"
               "float4 Read() : SV_Target { return read(t); }";
    drawing what = {source, "Read",
                    .texture = sp_texture_create(*state, &(sp_texture_desc){&image})};
    assert_pixel(draw(*state, what), 0, 1, 0, (sp_color){3, 2, 1, 5});
}

static void test_a_gather_compares_depth_whichever_channel_it_names(void **state)
{
    sp_device *device = *state;
    const char *source =
        COMMON "Texture2D t; SamplerComparisonState s;\n"
               "float4 Read() : SV_Target { return float4(t.GatherCmpGreen(s, 0.5, 0.5).x,\n"
               "  t.GatherCmpBlue(s, 0.5, 0.5).y, t.GatherCmpAlpha(s, 0.5, 0.5).z, "
               "t.GatherCmpGreen(s, 0.5, 1).w); }";
    drawing what = {source, "Read", .texture = test_target(device, SP_FORMAT_D32F, 2, 2),
                    .sampler =
                        sp_sampler_create(device, &(sp_sampler_desc){.compare = SP_COMPARE_LESS})};
    sp_pass_begin(device, &(sp_pass_desc){.depth.texture = what.texture});
    sp_pass_end(device);
    assert_pixel(draw(device, what), 0, 1, 0, (sp_color){1, 1, 1, 0});
}

static void test_the_first_attributes_of_a_function_count(void **state)
{
    (void)state;
    sp_shader *shader =
        compile("[numthreads(2, 3, 4)] void CS(); [numthreads(1, 1, 1)] void CS() {}", "CS");
    assert_int_equal(sp_shader_describe(shader).group_size[1], 3);
    sp_shader_destroy(shader);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(test_a_hull_shader_with_no_outputs_hands_on_its_patch),
        device_test(test_factors_are_clamped_rounded_and_reduced),
        device_test(test_a_geometry_shader_takes_a_patch_of_three_as_a_triangle),
        device_test(test_a_stream_may_lie_within_an_array_and_a_struct),
        device_test(test_a_sampler_within_a_struct_has_a_texture_of_its_own),
        device_test(test_a_texture_declared_with_one_sample_reads_a_plain_one),
        device_test(test_a_gather_compares_depth_whichever_channel_it_names),
        device_test(test_the_first_attributes_of_a_function_count),
    };
    return run_device_tests(tests);
}
