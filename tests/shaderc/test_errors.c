#include "compiling.h"

#define PS(parameters, body) "float4 PS(" parameters ") : SV_Target {\n" body " }"

typedef struct source_case {
    const char *source;
    const char *message;
} source_case;

static void assert_refused(const source_case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        write_text("x.hlsl", cases[i].source);
        if (run_shaderc(ARGUMENTS("x.hlsl")) != 1) {
            fail_msg("this was not refused:\n%s", cases[i].source);
        }
        assert_file_has("log.txt", cases[i].message);
        assert_false(file_exists("out/x.hlsl.h"));
    }
}

static void test_mistakes_are_reported_with_file_and_line(void **state)
{
    (void)state;
    static const source_case cases[] = {
        {PS("", "/* two\nlines */ return nope;"), "x.hlsl:3:17: error: nope is not declared\n"
                                                  "lines */ return nope; }\n"
                                                  "                ^\n"},
        {"#define A 1 + \\\n 2\n" PS("", "return nope;"), "x.hlsl:4:8: error: nope"},
        {PS("", "return (1;"), "x.hlsl:2:10: error: expected ')'"},
        {ANY_SHADER "}", "x.hlsl:2:1: error: this '}' closes nothing"},
        {ANY_SHADER "/* never ends", "x.hlsl:2:1: error: the file ends inside this /* comment"},
        {"\n#include \"absent.hlsli\"",
         "x.hlsl:2:10: error: cannot find the included file absent.hlsli"},
        {"", "x.hlsl: error: no entry point"},
        {"\n" PS("float2 uv", "return 1;"), "x.hlsl:2:18: error: uv needs a semantic"},
        {"float f(float x) { return f(x); }\n" PS("", "return f(1);"),
         "x.hlsl:1:27: error: f calls itself"},
        {ANY_SHADER "technique11 T { pass P { SetPixelShader(CompileShader(ps_5_0, Q())); } }",
         "x.hlsl:2:63: error: there is no function Q"},
    };
    assert_refused(cases, SP_COUNT_OF(cases));
}

static void test_registers_and_packing_are_checked(void **state)
{
    (void)state;
    static const source_case cases[] = {
        {"Texture2D t : register(t128);\n" PS("", "return t.Load(0);"),
         "x.hlsl:3:10: error: t needs register t128, but the last is t127"},
        {"Texture2D a : register(t1), b : register(t1);\n" PS("", "return a.Load(0) + b.Load(0);"),
         "a and b both use register t1"},
        {"Texture2D t : register(t0, space1);" ANY_SHADER, "x.hlsl:1:28: error: register spaces"},
        {"cbuffer C { float4 a[4097]; };" ANY_SHADER, "cbuffer C is larger than the limit"},
        {"cbuffer C { float4 a : packoffset(c0); float b : packoffset(c0.z); };" PS("",
                                                                                    "return b;"),
         "x.hlsl:1:46: error: b overlaps a"},
        {"cbuffer C { float3 a : packoffset(c0.z); };" ANY_SHADER, "a cannot start at byte 8"},
        {PS("float4 a[17] : A", "float4 s = 0; [unroll] for (int i = 0; i < 17; i++) s += a[i];"
                                "return s;"),
         "past the limit of 16 inputs"},
    };
    assert_refused(cases, SP_COUNT_OF(cases));
}

static void test_what_a_back_end_lacks_is_refused_by_name(void **state)
{
    (void)state;
    static const source_case cases[] = {
        {PS("float a : A", "double d = a; return (float)(d * d);"), "double is not"},
        {PS("float a : A", "return EvaluateAttributeCentroid(a);"),
         "x.hlsl:2:8: error: EvaluateAttributeCentroid is not supported"},
        {PS("", "return GetRenderTargetSampleCount();"), "GetRenderTargetSampleCount is not"},
        {PS("", "abort(); return 1;"), "abort is not"},
        {"RasterizerOrderedTexture2D<float> u;" PS("", "u[uint2(0, 0)] = 1; return 1;"),
         "RasterizerOrderedTexture2D"},
        {"Texture2D t[2];" PS("int i : I", "return t[i].Load(0);"), "cannot be chosen at run time"},
    };
    assert_refused(cases, SP_COUNT_OF(cases));
}

static void test_valid_hlsl_compiles_without_a_word(void **state)
{
    (void)state;
    static const char *const sources[] = {
        "float4 PS() : COLOR { return 1; }",
        PS("uniform float a", "return a;"),
        PS("float a : A0, float b : a", "return a + b;"),
        "cbuffer C {\nstatic const float k = 1; };" ANY_SHADER,
        PS("nointerpolation bool a : A", "return a;"),
        PS("float2x2 m : M", "return abs(m)[0].xyxy;"),
        "Texture2D t; SamplerState s;" PS("int2 i : I", "return t.Gather(s, 0.5, i);"),
        "float4 VS(column_major float4x4 m : M) : SV_Position { return m[0]; }",
        "#pragma pack_matrix(column_major)\n"
        "float4 VS(matrix m : M) : SV_Position { return m[0]; }",
    };
    for (size_t i = 0; i < SP_COUNT_OF(sources); i++) {
        compile(sources[i]);
        assert_string_equal(read_text("log.txt"), "");
    }
}

static void test_what_is_ignored_or_not_portable_is_warned_of(void **state)
{
    (void)state;
    static const source_case cases[] = {
        {"Texture2D t : register(s0);" ANY_SHADER, "x.hlsl:1:24: warning: t needs a t register"},
        {"struct S { matrix m; };\ncolumn_major S s;" ANY_SHADER, "on what is not a matrix"},
        {"cbuffer C { float4 a : packoffset(c0); float b : packoffset(c0.z); };" ANY_SHADER,
         "x.hlsl:1:46: warning: b overlaps a"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        compile(cases[i].source);
        assert_file_has("log.txt", cases[i].message);
    }
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(test_mistakes_are_reported_with_file_and_line),
    cmocka_unit_test(test_registers_and_packing_are_checked),
    cmocka_unit_test(test_what_a_back_end_lacks_is_refused_by_name),
    cmocka_unit_test(test_valid_hlsl_compiles_without_a_word),
    cmocka_unit_test(test_what_is_ignored_or_not_portable_is_warned_of),
};
const test_group error_tests = {tests, SP_COUNT_OF(tests)};
