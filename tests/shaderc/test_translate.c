// The translator to C: what it leaves out, and what it refuses. tests/conformance/hlsl runs its
// output.
#include "compiling.h"

#include "base/file.h"
#include "shaderc/program.h"
#include "shaderc/spirv/read.h"

#include <stdlib.h>
#include <string.h>

#define C_FILE "out/x.hlsl.avx2.c"

static void test_each_part_of_a_vertex_shader_reads_only_its_own_inputs(void **state)
{
    (void)state;
    compile("float4 VS(float3 p : P, float2 uv : UV, out float2 o : UV) : SV_Position {\n"
            "  o = uv.y + p.z; return float4(p.xy, 0, 1); }");
    assert_file_has(C_FILE, ".position = {x_VS_position, 0x3u, 0u, 0 * sizeof(sp_row)}");
    assert_file_has(C_FILE, ".main = {x_VS_main, 0x24u, 0u, 0 * sizeof(sp_row)}");
}

static void test_uniform_work_and_loops_stay_out_of_the_vector_loops(void **state)
{
    (void)state;
    compile("float4 waves[8]; int count;\n"
            "float4 PS(float4 sum : SUM) : SV_Target {\n"
            "  for (int i = 0; i < count; i++) sum *= sin(waves[i].x); return sum; }");
    const char *code = read_text(C_FILE);
    const char *sine = strstr(code, "sp_sine");
    assert_non_null(sine);
    while (*sine != '\n') {
        sine--;
    }
    assert_memory_equal(sine, "\n        v", 10);
    assert_file_lacks(C_FILE, "sp_select");
    assert_file_lacks(C_FILE, "gather");
    assert_file_has(C_FILE, "4 * sizeof(sp_row)");
}

// Translates a pixel shader whose function has these blocks after %entry.
static bool translate(const char *blocks)
{
    sp_text source = {0};
    sp_text_print(
        &source,
        "OpCapability Shader\nOpMemoryModel Logical GLSL450\n"
        "OpEntryPoint Fragment %%main \"main\" %%color\nOpDecorate %%color Location 0\n"
        "%%void = OpTypeVoid\n%%call = OpTypeFunction %%void\n%%bool = OpTypeBool\n"
        "%%float = OpTypeFloat 32\n%%uint = OpTypeInt 32 0\n%%pair = OpTypeVector %%float 2\n"
        "%%true = OpConstantTrue %%bool\n%%one = OpConstant %%float 1\n"
        "%%many = OpConstant %%uint 4000000000\n%%huge = OpTypeArray %%float %%many\n"
        "%%output = OpTypePointer Output %%float\n%%color = OpVariable %%output Output\n"
        "%%main = OpFunction %%void None %%call\n%%entry = OpLabel\n%s\nOpFunctionEnd\n",
        blocks);
    write_text("x.spvasm", sp_text_string(&source));
    sp_text_free(&source);
    assert_int_equal(run(ARGUMENTS(TEST_SPIRV_AS, "x.spvasm", "-o", "x.spv")), 0);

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
        {"OpStore %color %one", "no function whose blocks all end"},
        {"OpBranch %one", "a branch to"},
        {"OpBranch %entry", "a branch to"},
        {"OpBranch %again\n%again = OpLabel\nOpBranch %again", "not structured"},
        {"OpStore %color %later\n%later = OpFAdd %float %one %one\nOpReturn", "malformed"},
        {"OpStore %one %one\nOpReturn", "malformed"},
        {"%both = OpCompositeConstruct %pair %one %one\nOpStore %color %both\nOpReturn",
         "malformed"},
        {"%both = OpCompositeConstruct %pair %one %one %one\nOpReturn", "malformed"},
        {"%part = OpCompositeExtract %float %one 7\nOpReturn", "malformed"},
        {"%all = OpUndef %huge\nOpReturn", "more than 32768 scalars"},
        {"%none = OpFunctionCall %void %main\nOpReturn", "SPIR-V instruction 57"},
    };
    assert_ok(translate("OpStore %color %one\nOpReturn"));
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        assert_false(translate(cases[i].blocks));
        assert_error_has(cases[i].cause);
    }
}

static void test_nesting_is_limited_and_length_is_not(void **state)
{
    (void)state;
    for (int nested = 0; nested < 2; nested++) {
        sp_text blocks = {0};
        sp_text_print(&blocks, "%%test = OpIsNan %%bool %%one\n");
        for (int i = 0; i < 1000; i++) {
            sp_text_print(&blocks,
                          "OpBranchConditional %%test %%a%d %%b%d\n%%a%d = OpLabel\n"
                          "OpStore %%color %%one\n",
                          i, i, i);
            if (nested) {
                sp_text_print(&blocks, "OpReturn\n");
            } else {
                sp_text_print(&blocks, "OpBranch %%b%d\n", i);
            }
            sp_text_print(&blocks, "%%b%d = OpLabel\n", i);
        }
        sp_text_print(&blocks, "OpReturn");
        assert_int_equal(translate(sp_text_string(&blocks)), !nested);
        sp_text_free(&blocks);
    }
    assert_error_has("nested more than 200 deep");
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(test_each_part_of_a_vertex_shader_reads_only_its_own_inputs),
    cmocka_unit_test(test_uniform_work_and_loops_stay_out_of_the_vector_loops),
    cmocka_unit_test(test_malformed_functions_are_refused_with_the_cause),
    cmocka_unit_test(test_nesting_is_limited_and_length_is_not),
};

const test_group translate_tests = {tests, SP_COUNT_OF(tests)};
