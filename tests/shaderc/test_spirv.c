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

static void test_the_descriptor_lists_what_is_used(void **state)
{
    (void)state;
    static const char *const facts[] = {
        ".target_components[1] = 4,",
        ".constant_sizes[2] = 256,",
        ".view_count = 4,",
        "{0, 2, (sp_view_kind)0, (sp_texture_kind)0, (sp_scalar_type)0, 0, 0x6}",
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
    cmocka_unit_test(test_the_descriptor_lists_what_is_used),
};
const test_group spirv_tests = {tests, SP_COUNT_OF(tests)};
