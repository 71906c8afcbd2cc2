#include "compiling.h"

#define PS(parameters, body) "float4 PS(" parameters ") : SV_Target {\n" body " }"

typedef struct refusal {
    const char *source;
    const char *message;
} refusal;

static void assert_refused(const refusal *cases, size_t count)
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
    static const refusal cases[] = {
        {PS("", "/* two\nlines */ return nope;"), "x.hlsl:3: error: 'nope'"},
        {"#define A 1 + \\\n 2\n" PS("", "return nope;"), "x.hlsl:4: error: 'nope'"},
        {PS("", "return (1;"), "x.hlsl:2: '(' is not closed"},
        {ANY_SHADER "}", "x.hlsl:2: '}' closes nothing"},
        {ANY_SHADER "/* never ends", "x.hlsl:2: the file ends inside a /* comment"},
        {"\n#include \"absent.hlsli\"",
         "x.hlsl:2: error: '#error' : cannot find the included file"},
        {"", "x.hlsl: no entry point"},
        {"\n" PS("float2 uv", "return 1;"), "x.hlsl:2: uv needs a semantic"},
        {"float4 PS() : COLOR { return 1; }", "x.hlsl:1: PS writes none of SV_Position"},
        {PS("uniform float a", "return a;"), "x.hlsl:1: PS has uniform parameters"},
        {PS("float a : A0, float b : a", "return a + b;"), "two inputs have the semantic A0"},
        {"float f(float x) { return f(x); }\n" PS("", "return f(1);"), "Recursion"},
        {ANY_SHADER "technique11 T { pass P { SetPixelShader(CompileShader(ps_5_0, Q())); } }",
         "x.hlsl:2: there is no function Q"},
    };
    assert_refused(cases, SP_COUNT_OF(cases));
}

static void test_registers_and_packing_are_checked(void **state)
{
    (void)state;
    static const refusal cases[] = {
        {"Texture2D t : register(t16);\n" PS("", "return t.Load(0);"),
         "x.hlsl:3: t needs register t16, but the last is t15"},
        {"Texture2D a : register(t1), b : register(t1);\n" PS("", "return a.Load(0) + b.Load(0);"),
         "a and b both use register t1"},
        {"Texture2D t : register(s0);" ANY_SHADER, "x.hlsl:1: t needs a register such as t0"},
        {"Texture2D t : register(t0, space1);" ANY_SHADER, "x.hlsl:1: register spaces"},
        {"cbuffer C { float4 a[4097]; };" ANY_SHADER, "cbuffer C: it is larger than the limit"},
        {"cbuffer C { float4 a : packoffset(c0); float b : packoffset(c0.z); };" ANY_SHADER,
         "cbuffer C: b overlaps a"},
        {"cbuffer C { float3 a : packoffset(c0.z); };" ANY_SHADER, "a cannot start at byte 8"},
        {"cbuffer C {\nstatic const float k = 1; };" ANY_SHADER, "x.hlsl:2: move k out"},
        {PS("float4 a[17] : A", "float4 s = 0; [unroll] for (int i = 0; i < 17; i++) s += a[i];"
                                "return s;"),
         "past the limit of 16 inputs"},
        {"float4 PS() : SV_Target4 { return 1; }", "past the limit of 4 targets"},
    };
    assert_refused(cases, SP_COUNT_OF(cases));
}

static void test_what_a_back_end_lacks_is_refused_by_name(void **state)
{
    (void)state;
    static const refusal cases[] = {
        {"Texture3D t;\n" PS("", "return t.Load(0);"), "x.hlsl:3: t is a Texture3D"},
        {"Texture2DMS<float4> t;" PS("", "return t.Load(int2(0, 0), 0);"), "t is a Texture2DMS"},
        {"Texture2D<uint4> t;" PS("", "return t.Load(0);"), "t is a texture of integers"},
        {"StructuredBuffer<float4> b;" PS("", "return b[0];"), "b is a StructuredBuffer"},
        {"RWTexture2D<float4> u;" PS("", "u[uint2(0, 0)] = 1; return 1;"), "u is an RWTexture"},
        {PS("uint id : SV_PrimitiveID", "return id;"), "SV_PRIMITIVEID is a system value"},
        {PS("sample float a : A", "return a;"), "A is interpolated for each sample"},
        {PS("float a : A", "double d = a; return (float)(d * d);"), "do not support double"},
        {PS("nointerpolation bool a : A", "return a;"), "a bool cannot pass between stages"},
        {"uint4 PS() : SV_Target { return 1; }", "no render target holds integers"},
        {"Texture2D t; SamplerComparisonState s;" PS("", "return t.GatherCmp(s, 0.5, 1);"),
         "do not support GatherCmp"},
        {PS("float2x2 m : M", "return abs(m)[0].xyxy;"), "x.hlsl:1: PS: glslc cannot compile this"},
        {"[earlydepthstencil]" ANY_SHADER, "[earlydepthstencil]"},
        {"[numthreads(1, 1, 1)] void CS() {}", "x.hlsl:1: CS is a compute shader"},
        {"Texture2D t[2];" PS("int i : I", "return t[i].Load(0);"), "needs a constant index"},
        {"Texture2D t; SamplerState s;" PS("int2 i : I", "return t.Gather(s, 0.5, i);"),
         "x.hlsl:2: the back ends support only one constant texel offset"},
        {"float4 VS(column_major float4x4 m : M) : SV_Position { return m[0]; }",
         "x.hlsl:1: m must be row_major"},
        {"#pragma pack_matrix(column_major)\nfloat4 VS(matrix m : M) : SV_Position { return m[0]; "
         "}",
         "x.hlsl:2: m must be row_major"},
    };
    assert_refused(cases, SP_COUNT_OF(cases));
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(test_mistakes_are_reported_with_file_and_line),
    cmocka_unit_test(test_registers_and_packing_are_checked),
    cmocka_unit_test(test_what_a_back_end_lacks_is_refused_by_name),
};
const test_group error_tests = {tests, SP_COUNT_OF(tests)};
