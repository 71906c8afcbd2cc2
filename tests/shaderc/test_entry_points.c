#include "compiling.h"

#define HEADER "out/x.hlsl.h"
#define VARYINGS "struct Varyings { float4 position : sv_position; float2 a : A, b : B; };\n"
#define VERTEX_SHADER "Varyings VS(float4 p : POSITION) { return (Varyings)p.x; }\n"

static void test_semantics_give_the_stage(void **state)
{
    (void)state;
    compile(VARYINGS VERTEX_SHADER
            "struct Targets { float4 first : SV_Target0; float4 second : SV_Target1; };\n"
            "Targets Both(Varyings v) { return (Targets)v.a.x; }\n"
            "void Outs(float4 p : P, out float4 position : SV_Position) { position = p; }\n"
            "void InPlace(inout float4 position : SV_Position) { position *= 2; }\n"
            "float Depth(Varyings v) : SV_Depth { return v.b.x; }\n"
            "void Cut(Varyings v) { clip(v.a); }\n");
    assert_file_has(HEADER, "x_VS; // A vertex");
    assert_file_has(HEADER, "x_Outs; // A vertex");
    assert_file_has(HEADER, "x_InPlace; // A vertex");
    assert_file_has(HEADER, "x_Both; // A pixel");
    assert_file_has(HEADER, "x_Depth; // A pixel");
    assert_file_has(HEADER, "x_Cut; // A pixel");
}

static void test_attributes_give_the_other_stages(void **state)
{
    (void)state;
    compile(VARYINGS "struct Point { float4 p : P; };\n"
                     "struct Factors { float edges[2] : SV_TessFactor; };\n"
                     "Point Feed(Point given) { return given; }\n"
                     "Factors helper_patch(InputPatch<Point, 2> p) { return (Factors)p[0].p.x; }\n"
                     "[domain(\"isoline\")] [partitioning(\"pow2\")] [outputtopology(\"line\")]\n"
                     "[outputcontrolpoints(1)] [patchconstantfunc(\"helper_patch\")]\n"
                     "Point Hull(InputPatch<Point, 2> p) { return p[1]; }\n"
                     "[domain(\"isoline\")] Varyings Domain(OutputPatch<Point, 1> p)\n"
                     "{ return (Varyings)p[0].p.x; }\n"
                     "void helper_emit(inout LineStream<Varyings> s) { s.RestartStrip(); }\n"
                     "void helper_thread(uint3 id : SV_DispatchThreadID) {}\n"
                     "[numthreads(1, 1, 1)] void Compute() {}\n");
    assert_file_has(HEADER, "x_Feed; // A vertex");
    assert_file_has(HEADER, "x_Hull; // A hull");
    assert_file_has(HEADER, "x_Domain; // A domain");
    assert_file_has(HEADER, "x_Compute; // A compute");
    assert_file_lacks(HEADER, "helper");
}

static void test_helpers_are_not_entry_points(void **state)
{
    (void)state;
    write_text("library.hlsli", VARYINGS VERTEX_SHADER);
    compile("#include \"library.hlsli\"\n"
            "Varyings helper_make(float scale) { return (Varyings)scale; }\n"
            "void helper_change(inout Varyings v) { v.a = 0; }\n"
            "void helper_cut(Varyings v) { clip(v.a); }\n"
            "float helper_read(Varyings v) { return v.b.x; }\n"
            "static float4 helper_static() : SV_Target { return 0; }\n"
            "// float4 helper_comment() : SV_Target { return 0; }\n"
            "#if 0\nfloat4 helper_skipped() : SV_Target { return 0; }\n#endif\n"
            "float4 PS(Varyings v) : SV_Target { helper_cut(v); helper_change(v); return 1; }\n");
    assert_file_has(HEADER, "x_PS");
    assert_file_lacks(HEADER, "helper");
    assert_file_lacks(HEADER, "x_VS");
}

static void test_a_variant_takes_the_entry_points_that_it_includes(void **state)
{
    (void)state;
    write_text("base.hlsl", "float4 PS() : SV_Target { return LEVEL; }");
    compile("#define LEVEL 0.25\n#include \"base.hlsl\"");
    assert_file_has("out/x.hlsl.main.c", "0.25f");
}

static void test_naming_entry_points_leaves_out_other_stages(void **state)
{
    (void)state;
    write_text("x.hlsl", VARYINGS VERTEX_SHADER ANY_SHADER
               "[maxvertexcount(1)]\n"
               "void GS(point Varyings v[1], inout PointStream<Varyings> s) { s.Append(v[0]); }");
    assert_int_equal(run_shaderc(ARGUMENTS("x.hlsl")), 0);
    assert_file_has(HEADER, "x_GS; // A geometry");
    assert_int_equal(run_shaderc(ARGUMENTS("x.hlsl", "-e", "VS")), 0);
    assert_file_has(HEADER, "x_VS");
    assert_file_lacks(HEADER, "x_PS");
    assert_file_lacks(HEADER, "x_GS");
    assert_int_equal(run_shaderc(ARGUMENTS("x.hlsl", "-e", "Absent")), 1);
    assert_file_has("log.txt", "there is no entry point Absent");
}

static void test_an_effect_compiles_and_says_what_it_ignores(void **state)
{
    (void)state;
    compile(
        "float4 tint : DIFFUSE < string UIName = \"a; // b }\"; > = {1, 1, 1, 1};\n"
        "cbuffer Frame { float fog = 5; };\n"
        "SamplerState smooth { Filter = MIN_MAG_MIP_LINEAR; };\n"
        "BlendState Add { BlendEnable[0] = TRUE; };\n" VARYINGS VERTEX_SHADER
        "float4 PS(Varyings v, uniform float scale, uniform bool foggy) : SV_Target\n"
        "{ return foggy ? fog * scale : tint * scale; }\n"
        "VertexShader shared_shader = CompileShader(vs_5_0, VS());\n"
        "technique11 Clear { pass P0 { SetVertexShader(shared_shader);\n"
        "  SetGeometryShader(NULL); SetPixelShader(CompileShader(ps_5_0, PS(0.375, false))); }\n"
        "  pass Again { SetPixelShader(CompileShader(ps_5_0, PS(0.625, true))); } }\n");
    assert_file_has("log.txt", "x.hlsl:1:8: warning: Direct3D 11 ignores this initializer");
    assert_file_has("log.txt", "x.hlsl:2:23: warning: Direct3D 11 ignores this initializer");
    assert_file_has("log.txt", "x.hlsl:3:14: warning: this state is ignored");
    assert_file_has("log.txt", "x.hlsl:4:12: warning: this state is ignored");
    assert_file_has(HEADER, "x_VS;");
    assert_file_has(HEADER, "x_Clear_PS;");
    assert_file_has(HEADER, "x_Clear_Again_PS;");
    assert_file_has(HEADER, "float fog;");
    assert_file_has("out/x.hlsl.main.c", "0.375f");
    assert_file_has("out/x.hlsl.main.c", "0.625f");

    compile("float4 PS() : SV_Target { return 0.125; }\n"
            "float4 PS(uniform float k) : SV_Target { return k; }\n"
            "technique11 A { pass { SetPixelShader(CompileShader(ps_5_0, PS())); } }\n"
            "technique11 B { pass { SetPixelShader(CompileShader(ps_5_0, PS(0.875))); } }\n");
    assert_file_has(HEADER, "x_PS;");
    assert_file_has(HEADER, "x_B_PS;");
    assert_file_has("out/x.hlsl.main.c", "0.125f");
    assert_file_has("out/x.hlsl.main.c", "0.875f");
}

static void test_remainders_may_still_be_constant_expressions(void **state)
{
    (void)state;
    compile("static const int N = 7;\nstatic const int M = N % 4;\n"
            "cbuffer C { float4 a[M]; float4 b[N % 5]; };\n"
            "float4 PS(int i : I) : SV_Target {\n"
            "  switch (i % 3) { case N % 3: return 1.xxxx; }\n"
            "  i %= 2; return min(a[i % 2] + b[0], 1.#INF); }");
    assert_file_has(HEADER, "a[3]");
    assert_file_has(HEADER, "b[2]");
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(test_semantics_give_the_stage),
    cmocka_unit_test(test_attributes_give_the_other_stages),
    cmocka_unit_test(test_helpers_are_not_entry_points),
    cmocka_unit_test(test_a_variant_takes_the_entry_points_that_it_includes),
    cmocka_unit_test(test_naming_entry_points_leaves_out_other_stages),
    cmocka_unit_test(test_an_effect_compiles_and_says_what_it_ignores),
    cmocka_unit_test(test_remainders_may_still_be_constant_expressions),
};
const test_group entry_point_tests = {tests, SP_COUNT_OF(tests)};
