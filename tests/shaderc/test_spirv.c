#include "compiling.h"

// Something for every pass to do.
static const char busy_shaders[] =
    "struct Light { float3 direction; column_major float3x2 frame; int kind; };\n"
    "cbuffer Scene : register(b2) { float weights[3]; float3 eye; Light lights[4]; int2 count; };\n"
    "Texture2D color[2]; Texture2DArray shadow; TextureCube sky;\n"
    "SamplerState smooth; SamplerComparisonState compare;\n"
    "struct V { float4 p : SV_Position; centroid float2 uv[2] : UV; nointerpolation int i : I; };\n"
    "V VS(float4x4 m : M, uint v : SV_VertexID, uint i : SV_InstanceID) {\n"
    "  V o; o.p = m[v] * weights[i]; o.uv[0] = lights[i].frame[v]; o.i = v << i;\n"
    "  if (v > 3) return o;\n"
    "  o.uv[1] = eye.xy; return o; }\n"
    "float4 PS(V v, bool front : SV_IsFrontFace, out float depth : SV_Depth) : SV_Target1 {\n"
    "  float4 sum = sky.Sample(smooth, eye); float local[4] = {v.p.x, ddx(v.p.y), 2, 3};\n"
    "  for (int n = 0; n < count.x; n++) sum.xyz += lights[n].direction % local[n];\n"
    "  [unroll] for (int k = 0; k < 2; k++) sum += color[k].Sample(smooth, v.uv[k], int2(k % 2, "
    "0));\n"
    "  clip(sum.a); depth = shadow.SampleCmp(compare, v.p.xyw, 0.5);\n"
    "  return saturate(round(sum)) + (int2(sum.xy) % count + v.i / count).xyxy + isnan(sum) + "
    "front;\n"
    "}";

static const char other_stages[] =
    "struct Item { float3 at; column_major float2x2 turn; int kind; };\n"
    "StructuredBuffer<Item> items; Buffer<int2> pairs; ByteAddressBuffer bytes;\n"
    "Texture1DArray<uint> strip; Texture3D fog; Texture2DMS<float4> rough;\n"
    "AppendStructuredBuffer<Item> kept; RWTexture2D<uint> heads; RWBuffer<float4> colors;\n"
    "groupshared int sums[64];\n"
    "[numthreads(8, 8, 1)] void CS(uint3 id : SV_DispatchThreadID, uint i : SV_GroupIndex) {\n"
    "  sums[i] = pairs[i].y; GroupMemoryBarrierWithGroupSync(); InterlockedMin(sums[0], i);\n"
    "  if (sums[63 - i] > 0) kept.Append(items[bytes.Load(4 * i)]); }\n"
    "struct V { float4 p : SV_Position; float2 d : SV_ClipDistance; };\n"
    "struct F { float e[3] : SV_TessFactor; float i : SV_InsideTessFactor; float k : K; };\n"
    "F Patch(OutputPatch<V, 3> p) { F f = (F)p[2].d.x; return f; }\n"
    "[domain(\"tri\")] [partitioning(\"pow2\")] [outputtopology(\"triangle_cw\")]\n"
    "[outputcontrolpoints(3)] [patchconstantfunc(\"Patch\")] void HS(InputPatch<V, 3> p) {}\n"
    "[domain(\"tri\")] V DS(F f, OutputPatch<V, 3> p, float3 at : SV_DomainLocation)\n"
    "{ V v = p[f.k]; v.p += fog.Load(at.xyzz * f.i); return v; }\n"
    "struct G { V v; uint layer : SV_RenderTargetArrayIndex; };\n"
    "[maxvertexcount(4)] [instance(2)]\n"
    "void GS(lineadj V v[4], uint i : SV_GSInstanceID, inout LineStream<G> s)\n"
    "{ for (uint n = 0; n <= i; n++) { G g = {v[n], i}; s.Append(g); } s.RestartStrip(); }\n"
    "uint2 PS(V v, uint i : SV_SampleIndex, inout uint c : SV_Coverage) : SV_Target {\n"
    "  uint old; clip(v.d); InterlockedExchange(heads[v.p.xy], i, old);\n"
    "  colors[old] = rough.Load(v.p.xy, i); return strip[v.p.xy]; }";

static void assert_valid(const char *path)
{
    if (run(ARGUMENTS(TEST_SPIRV_VAL, "--target-env", "vulkan1.1", path))) {
        fail_msg("%s: %s", path, read_text("log.txt"));
    }
}

static void test_the_spirv_is_valid_for_vulkan(void **state)
{
    (void)state;
    compile(busy_shaders);
    assert_valid("out/x.hlsl.VS.spv");
    assert_valid("out/x.hlsl.PS.spv");
}

static void test_so_is_that_of_every_stage_and_view(void **state)
{
    (void)state;
    compile(other_stages);
    assert_valid("out/x.hlsl.CS.spv");
    assert_valid("out/x.hlsl.HS.spv");
    assert_valid("out/x.hlsl.DS.spv");
    assert_valid("out/x.hlsl.GS.spv");
    assert_valid("out/x.hlsl.PS.spv");
}

static void test_so_is_that_of_a_hull_shader_with_no_points(void **state)
{
    (void)state;
    compile(
        "void Patch(out float e[2] : SV_TessFactor) { e[0] = e[1] = 2; }\n"
        "[domain(\"isoline\")] [partitioning(\"integer\")] [outputtopology(\"line\")]\n"
        "[outputcontrolpoints(0)] [patchconstantfunc(\"Patch\")] float3 HS() : A { return 1; }");
    assert_valid("out/x.hlsl.HS.spv");
}

static void test_the_descriptor_lists_what_is_used(void **state)
{
    (void)state;
    static const char *const facts[] = {
        ".target_components[1] = 4,",
        ".constant_sizes[2] = 256,",
        ".view_count = 4,",
        "{0, 2, (sp_view_kind)0, (sp_texture_kind)1, (sp_scalar_type)0, 0, 0x6}",
        ".sampler_mask = 0x3,",
        ".comparison_sampler_mask = 0x2,",
        ".discards = 1,",
        ".writes_depth = 1,",
        "{\"M\", 3,",
        "{\"UV\", 1,",
        "register(b2)",
        "register(t3)",
        "register(s1)"};
    compile(busy_shaders);
    for (size_t i = 0; i < SP_COUNT_OF(facts); i++) {
        assert_file_has("out/x.hlsl.main.c", facts[i]);
    }
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(test_the_spirv_is_valid_for_vulkan),
    cmocka_unit_test(test_so_is_that_of_every_stage_and_view),
    cmocka_unit_test(test_so_is_that_of_a_hull_shader_with_no_points),
    cmocka_unit_test(test_the_descriptor_lists_what_is_used),
};
const test_group spirv_tests = {tests, SP_COUNT_OF(tests)};
