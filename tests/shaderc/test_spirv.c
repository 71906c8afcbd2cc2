#include "compiling.h"

#include "base/file.h"
#include "shaderc/program.h"
#include "shaderc/spirv/read.h"

#include <stdlib.h>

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
    static const char *const facts[] = {".target_components[1] = 4,",
                                        ".constant_sizes[2] = 256,",
                                        ".texture_mask = 0xF,",
                                        ".compared_texture_mask = 0x4,",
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

static void test_spirv_from_glsl_keeps_its_offsets_and_locations(void **state)
{
    (void)state;
    write_text("plain.vert", "#version 450\n"
                             "layout(binding = 3) uniform Block { float a[3]; vec3 b; };\n"
                             "layout(location = 5) in vec3 position;\n"
                             "layout(location = 2) out vec3 color;\n"
                             "vec4 place() { return vec4(position * a[2], 1); }\n"
                             "void main() { gl_Position = place(); color = b; }\n");
    assert_int_equal(run(ARGUMENTS(TEST_GLSLC, "plain.vert", "-o", "plain.spv")), 0);
    assert_int_equal(run_shaderc(ARGUMENTS("--keep", "plain.spv")), 0);
    assert_file_has("out/plain.spv.h", "offsetof(plain_Block, b) == 48");
    assert_file_has("out/plain.spv.h", "plain_Block_slot = 3,");
    assert_file_has("out/plain.spv.h", "plain_main; // A vertex");
    assert_file_has("out/plain.spv.main.c", "{\"TEXCOORD\", 5,");
    assert_file_has("out/plain.spv.main.c", "{\"TEXCOORD\", 2,");
    assert_valid("out/plain.spv.main.spv");

    write_text("cut.spv", "\x03\x02\x23\x07 and no more");
    assert_int_equal(run_shaderc(ARGUMENTS("cut.spv")), 1);
    assert_file_has("log.txt", "cut.spv: not SPIR-V, or cut off");
}

static void damage_and_check(const char *stage, const char *entry)
{
    assert_int_equal(run(ARGUMENTS(TEST_GLSLC, "-x", "hlsl", stage, entry, "-O", "-g",
                                   "-fhlsl_functionality1", "x.hlsl", "-o", "whole.spv")),
                     0);
    size_t size = 0;
    uint32_t *words = sp_file_read("whole.spv", SP_SPIRV_MAX_BYTES, &size);
    assert_ok(words && sp_check_spirv(words, size));
    uint64_t seed = 2;
    int refused = 0;
    for (int i = 0; i < 500; i++) {
        uint32_t *word = &words[test_random(&seed) % (size / 4)];
        uint32_t original = *word;
        *word = test_random(&seed) % (i % 2 ? words[3] : UINT32_MAX);
        refused += !sp_check_spirv(words, size);
        *word = original;
    }
    assert_in_range(refused, 50, 499);
    for (size_t cut = 0; cut < 40; cut++) {
        assert_false(sp_check_spirv(words, cut));
    }
    free(words);
}

static void test_damaged_spirv_is_refused_or_harmless(void **state)
{
    (void)state;
    write_text("x.hlsl", "cbuffer C { float a[3]; float4x4 m; }; Texture2D t; SamplerState s;\n"
                         "float4 VS(float4x4 w : W, uint i : SV_VertexID) : SV_Position\n"
                         "{ return mul(w[0], m) * a[i]; }\n"
                         "float4 PS(float4 p : SV_Position, int2 i : I) : SV_Target {\n"
                         "  for (int n = 0; n < i.x; n++) p += t.Sample(s, p.xy) * m[n][i.y];\n"
                         "  clip(p.x); return p + int(p.w) / i.y; }");
    damage_and_check("-fshader-stage=vert", "-fentry-point=VS");
    damage_and_check("-fshader-stage=frag", "-fentry-point=PS");
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(test_the_spirv_is_valid_for_vulkan),
    cmocka_unit_test(test_the_descriptor_lists_what_is_used),
    cmocka_unit_test(test_spirv_from_glsl_keeps_its_offsets_and_locations),
    cmocka_unit_test(test_damaged_spirv_is_refused_or_harmless),
};
const test_group spirv_tests = {tests, SP_COUNT_OF(tests)};
