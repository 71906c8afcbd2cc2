// SPIR-V from another compiler: what is kept of it, and what is refused. tests/conformance/hlsl
// draws with some.
#include "compiling.h"

#include "base/file.h"
#include "shaderc/output.h"
#include "shaderc/spirv/module.h"
#include "shaderc/spirv/read.h"

#include <stdlib.h>

static void run_glslc(const char *path, const char *source)
{
    write_text(path, source);
    assert_int_equal(run(ARGUMENTS(TEST_GLSLC, path, "-o", "plain.spv")), 0);
}

static void assert_glsl_compiles(const char *path, const char *source)
{
    run_glslc(path, source);
    if (run_shaderc(ARGUMENTS("--keep", "plain.spv")) != 0 ||
        run(ARGUMENTS(TEST_SPIRV_VAL, "--target-env", "vulkan1.1", "out/plain.spv.main.spv"))) {
        fail_msg("%s", read_text("log.txt"));
    }
}

static void test_spirv_from_glsl_keeps_its_offsets_and_locations(void **state)
{
    (void)state;
    assert_glsl_compiles("plain.vert",
                         "#version 450\n"
                         "layout(binding = 3) uniform Block { float a[3]; vec3 b; };\n"
                         "layout(location = 5) in vec3 position;\n"
                         "layout(location = 2) out vec3 color;\n"
                         "vec4 place() { return vec4(position * a[2], 1); }\n"
                         "void main() { gl_Position = place(); color = b; }\n");
    assert_file_has("out/plain.spv.h", "offsetof(plain_Block, b) == 48");
    assert_file_has("out/plain.spv.h", "plain_Block_slot = 3,");
    assert_file_has("out/plain.spv.h", "plain_main; // A vertex");
    assert_file_has("out/plain.spv.main.c", "{\"TEXCOORD\", 5,");
    assert_file_has("out/plain.spv.main.c", "{\"TEXCOORD\", 2,");
}

static void test_a_binding_is_a_register_with_or_without_its_base(void **state)
{
    (void)state;
    assert_glsl_compiles("plain.frag",
                         "#version 450\n"
                         "layout(set = 1, binding = 18) uniform texture2D picture;\n"
                         "layout(binding = 4) uniform texture2D depth;\n"
                         "layout(binding = 33) uniform sampler filtering;\n"
                         "layout(binding = 2) uniform samplerShadow comparing;\n"
                         "layout(location = 0) out vec4 color;\n"
                         "void main() {\n"
                         "  color = texture(sampler2D(picture, filtering), gl_FragCoord.xy) *\n"
                         "    texture(sampler2DShadow(depth, comparing), gl_FragCoord.xyz); }\n");
    assert_file_has("out/plain.spv.h", "plain_picture_slot = 2,");
    assert_file_has("out/plain.spv.h", "plain_depth_slot = 4,");
    assert_file_has("out/plain.spv.h", "plain_filtering_slot = 1,");
    assert_file_has("out/plain.spv.main.c",
                    "{0, 4, (sp_view_kind)0, (sp_texture_kind)0, (sp_scalar_type)0, 0, 0x6}");
    assert_file_has("out/plain.spv.main.c", ".comparison_sampler_mask = 0x4,");
}

static void test_what_the_back_ends_lack_is_refused_by_name(void **state)
{
    (void)state;
    static const struct {
        const char *declaration;
        const char *value;
        const char *cause;
    } cases[] = {
        {"layout(binding = 0) uniform sampler2D both;", "texture(both, vec2(0))",
         "both is a texture and a sampler in one"},
        {"layout(push_constant) uniform P { vec4 v; } pushed;", "pushed.v",
         "pushed is a push constant"},
        {"layout(binding = 0) buffer B { vec4 v; } stored;", "stored.v",
         "stored is a StructuredBuffer"},
        {"layout(binding = 0) uniform D { double d; };", "vec4(d)", "do not support double"},
        {"layout(binding = 15) uniform Far { vec4 v; };", "v", "Far needs register b15"},
        {"", "gl_PointCoord.xyxy", "system value that the back ends do not support"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sp_text source = {0};
        sp_text_print(&source,
                      "#version 450\n%s\nlayout(location = 0) out vec4 color;\n"
                      "void main() { color = %s; }\n",
                      cases[i].declaration, cases[i].value);
        run_glslc("plain.frag", sp_text_string(&source));
        sp_text_free(&source);
        assert_int_equal(run_shaderc(ARGUMENTS("plain.spv")), 1);
        assert_file_has("log.txt", "plain.spv: ");
        assert_file_has("log.txt", cases[i].cause);
    }
}

static void test_a_file_that_is_not_spirv_is_refused(void **state)
{
    (void)state;
    write_text("cut.spv", "\x03\x02\x23\x07 and no more");
    assert_int_equal(run_shaderc(ARGUMENTS("cut.spv")), 1);
    assert_file_has("log.txt", "cut.spv: error: not SPIR-V, or cut off");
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
    for (size_t cut = 0; cut < (size_t)SP_SPIRV_HEADER_WORDS * 8; cut++) {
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

// Compiles a pixel shader whose function has these blocks after %entry.
static bool takes_blocks(const char *blocks)
{
    sp_text source = {0};
    sp_text_print(
        &source,
        "OpCapability Shader\nOpMemoryModel Logical GLSL450\n"
        "OpEntryPoint Fragment %%main \"main\" %%color %%given\n"
        "OpDecorate %%color Location 0\nOpDecorate %%given Location 0\n"
        "%%void = OpTypeVoid\n%%call = OpTypeFunction %%void\n%%bool = OpTypeBool\n"
        "%%float = OpTypeFloat 32\n%%uint = OpTypeInt 32 0\n%%pair = OpTypeVector %%float 2\n"
        "%%true = OpConstantTrue %%bool\n%%one = OpConstant %%float 1\n"
        "%%many = OpConstant %%uint 4000000000\n%%huge = OpTypeArray %%float %%many\n"
        "%%output = OpTypePointer Output %%float\n%%color = OpVariable %%output Output\n"
        "%%input = OpTypePointer Input %%float\n%%given = OpVariable %%input Input\n"
        "%%main = OpFunction %%void None %%call\n%%entry = OpLabel\n%s\nOpFunctionEnd\n",
        blocks);
    write_text("x.spvasm", sp_text_string(&source));
    sp_text_free(&source);
    assert_int_equal(
        run(ARGUMENTS(TEST_SPIRV_AS, "--target-env", "vulkan1.1", "x.spvasm", "-o", "x.spv")), 0);

    size_t size = 0;
    void *bytes = sp_file_read("x.spv", SP_SPIRV_MAX_BYTES, &size);
    assert_ok(bytes);
    bool ok = sp_check_spirv(bytes, size);
    free(bytes);
    return ok;
}

static void test_malformed_functions_are_refused_with_the_cause(void **state)
{
    (void)state;
    static const struct {
        const char *blocks;
        const char *cause;
    } cases[] = {
        {"OpStore %color %one", "does not end with a branch or a return"},
        {"OpBranch %one", "a branch to"},
        {"OpBranch %entry", "not structured"},
        {"OpBranch %again\n%again = OpLabel\nOpBranch %again", "not structured"},
        {"OpStore %color %later\n%later = OpFAdd %float %one %one\nOpReturn", "malformed"},
        {"OpStore %one %one\nOpReturn", "malformed"},
        {"%both = OpCompositeConstruct %pair %one %one\nOpStore %color %both\nOpReturn",
         "malformed"},
        {"%both = OpCompositeConstruct %pair %one %one %one\nOpReturn", "malformed"},
        {"%part = OpCompositeExtract %float %one 7\nOpReturn", "malformed"},
        {"%all = OpUndef %huge\nOpReturn", "more than 32768 scalars"},
        {"%none = OpFunctionCall %void %main\nOpReturn", "recursive"},
    };
    assert_ok(takes_blocks("OpStore %color %one\nOpReturn"));
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        assert_false(takes_blocks(cases[i].blocks));
        assert_error_has(cases[i].cause);
    }
}

static bool takes_branches(int count, bool nested)
{
    sp_text blocks = {0};
    sp_text_print(&blocks, "%%read = OpLoad %%float %%given\n%%test = OpIsNan %%bool %%read\n");
    for (int i = 0; i < count; i++) {
        sp_text_print(&blocks,
                      "OpSelectionMerge %%b%d None\nOpBranchConditional %%test %%a%d %%b%d\n"
                      "%%a%d = OpLabel\nOpStore %%color %%one\n",
                      i, i, i, i);
        if (!nested) {
            sp_text_print(&blocks, "OpBranch %%b%d\n%%b%d = OpLabel\n", i, i);
        }
    }
    for (int i = count; nested && i-- > 0;) {
        sp_text_print(&blocks, "OpBranch %%b%d\n%%b%d = OpLabel\n", i, i);
    }
    sp_text_print(&blocks, "OpReturn");
    bool ok = takes_blocks(sp_text_string(&blocks));
    sp_text_free(&blocks);
    return ok;
}

static void test_nesting_is_limited_and_length_is_not(void **state)
{
    (void)state;
    assert_ok(takes_branches(1000, false));
    assert_ok(takes_branches(199, true));
    assert_false(takes_branches(1000, true));
    assert_error_has("nested more than 200 deep");
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(test_spirv_from_glsl_keeps_its_offsets_and_locations),
    cmocka_unit_test(test_a_binding_is_a_register_with_or_without_its_base),
    cmocka_unit_test(test_what_the_back_ends_lack_is_refused_by_name),
    cmocka_unit_test(test_a_file_that_is_not_spirv_is_refused),
    cmocka_unit_test(test_damaged_spirv_is_refused_or_harmless),
    cmocka_unit_test(test_malformed_functions_are_refused_with_the_cause),
    cmocka_unit_test(test_nesting_is_limited_and_length_is_not),
};

const test_group spirv_input_tests = {tests, SP_COUNT_OF(tests)};
