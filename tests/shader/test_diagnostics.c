// What the compiler says of HLSL that is wrong, doubtful or fine.
#include "diagnostics.h"

#include <stdio.h>

// The declarations are on line 1, and the body of a pixel shader on line 3.
typedef struct source_case {
    const char *declarations;
    const char *body;
    const char *message;
} source_case;

static void check_cases(const source_case *cases, size_t count, bool compiles)
{
    for (size_t i = 0; i < count; i++) {
        char source[1024];
        snprintf(source, sizeof source, "float4 a; %s\nfloat4 PS() : SV_Target {\n%s }",
                 cases[i].declarations, cases[i].body);
        check_source(source, cases[i].message, compiles);
    }
}

static void test_a_mistake_is_refused_at_its_place_with_its_cause(void **state)
{
    (void)state;
    static const source_case cases[] = {
        {"", "return a.xyzq;", "3:10: error: float4 has no member xyzq"},
        {"", "float4 v = a.xy; return v;", "3:8: error: float2 cannot be converted to float4"},
        {"", "return float4(a.xy, 1);", "3:8: error: float4 needs 4 components, but this gives 3"},
        {"", "float2 v = {1, 2, 3}; return 0;", "float2 needs 2 components, but this gives 3"},
        {"", "a.x = 1; return a;",
         "3:3: error: this cannot be written to: a global is constant unless it is static"},
        {"void f(out float x) { x = 1; }", "const float c = 1; f(c); return c;",
         "3:22: error: this cannot be written to: it is const"},
        {"", "if (a > 0) return 1; return 0;", "a condition must be a scalar, but this is bool4"},
        {"", "return a & 1;", "3:10: error: & needs integers, but this is float4"},
        {"", "return lerp(a, a);", "lerp takes 3 arguments, not 2"},
        {"float f(float3 v) { return 1; }", "return f(a.xy);",
         "3:12: error: float2 cannot be converted to float3"},
        {"float f(float3 v) { return 1; } float f(float4 v) { return 1; }", "return f(a.xy);",
         "no overload of f takes (float2)"},
        {"float f();", "return f();", "3:8: error: f is declared, but not defined"},
        {"", "int n = 2; float v[n]; return 0;",
         "3:20: error: an array's size must be a constant, and n is not"},
        {"", "float v[2] = {1, 2}; return v[2];", "3:31: error: float[2] has no element 2"},
        {"", "float x; float x; return 0;", "3:16: error: x is already declared"},
        {"", "flaot4 v = a; return v;", "3:1: error: there is no type flaot4"},
        {"struct S { float k; static float f() { return k; } };", "return 0;",
         "k needs an object of its struct"},
        {"struct S { S inner; };", "return 0;", "S cannot hold itself"},
        {"", "break;", "this break is in no loop"},
        {"", "switch (1) { case 1: break; case 2 - 1: break; } return 0;",
         "the switch already has this case"},
        {"", "for (;;) {}", "3:1: error: this loop never ends"},
        {"Texture2D t; SamplerState s;", "return t.SampleCmp(s, 0, 1);",
         "SamplerState cannot be converted to SamplerComparisonState"},
        {"Texture2D t[2];", "return t[a.x].Load(0);",
         "a texture or buffer cannot be chosen at run time"},
        {"", "double d = a.x; return (float)(d * d);", "double is not supported"},
        {"interface I { float f(); };", "return 0;", "interfaces are not supported"},
    };
    check_cases(cases, SP_COUNT_OF(cases), false);
}

static void test_doubtful_hlsl_compiles_with_a_warning(void **state)
{
    (void)state;
    static const source_case cases[] = {
        {"", "return float4(1);", "a constructor of float4 from 1 component"},
        {"", "float3 v = a; return 0;", "float4 is truncated to float3"},
        {"", "float4 v = {1, 2}; return v;",
         "float4 needs 4 components, but this gives 2; the rest are zero"},
        {"", "switch ((int)a.x) { case 0: discard; case 1: break; } return 0;",
         "a case that falls through"},
        {"", "switch ((int)a.x) { case 0: discard; } return 0;",
         "a last case that ends with no break"},
        {"float f() { if (a.x) return 1; }", "return f();", "f can end without a return"},
        {"", "int i = 1; for (int i = 0; i < 2; i++) {} return i;", "this i hides the earlier one"},
        {"float f(float x) { return 1; } float f(float1 x) { return 2; }", "return f(a.x);",
         "several overloads, as f(float) does"},
        {"", "float4 v = a; v.xx = 1; return v;", "a write to one component twice"},
        {"", "float v[4] = a; return v[0];", "float4 as float[4] without a cast"},
        {"", "return 1 / (2 - 2);", "an integer division by zero"},
        {"static const int n = 3;", "float v[2] = {1, 2}; return v[n];",
         "float[2] has no element 3, so its last is taken"},
        {"", "return max((float2x2)a, a)._11;", "refuses max(float2x2, float4)"},
        {"row_major float4 v;", "return v;", "on what is not a matrix"},
        {"cbuffer C { float4 u : packoffset(c1); float4 v; };", "return v;",
         "packoffset on only some members"},
        {"cbuffer C { float4 u : register(c1); };", "return u;", "ignores register(c) here"},
        {"Texture2D t : register(s2);", "return t.Load(0);",
         "t needs a t register, so s2 is ignored"},
        {"Texture2D t; SamplerState s;", "return t.Sample(s, 0, 8);",
         "a texel offset that is not from -8 to 7"},
        {"", "const float c; return c;", "a const with no value"},
        {"", "[loop] [unroll] for (int i = 0; i < 2; i++) {} return 0;", "repeats or contradicts"},
        {"", "float string = 1; return string;", "a reserved word as a name"},
    };
    check_cases(cases, SP_COUNT_OF(cases), true);
}

static void test_valid_hlsl_compiles_in_silence(void **state)
{
    (void)state;
    static const source_case cases[] = {
        {"struct S { float x; }; static const float k[2] = {1, 2};",
         "S s = (S)0; float2x2 n = 0; return s.x + k[1] + mul(a.xy, n).x;", ""},
        {"float f(int n) { switch (n) { case 0: return 1; default: return 2; } }",
         "for (int i = 0; i < 2; i++) {} for (int i = 0; i < 2; i++) {} return f(a.x);", ""},
        {"float f(float x) { while (true) { if (x > 9) return x; x *= 2; } }",
         "if (a.x) return f(a.y); else return (float)a;", ""},
        {"Texture2D t : register(ps, t1); sampler s;",
         "uint h = a.x * 2654435761; return t.Sample(s, a.xy, int2(-8, 7)) * h;", ""},
    };
    check_cases(cases, SP_COUNT_OF(cases), true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_mistake_is_refused_at_its_place_with_its_cause),
        cmocka_unit_test(test_doubtful_hlsl_compiles_with_a_warning),
        cmocka_unit_test(test_valid_hlsl_compiles_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
