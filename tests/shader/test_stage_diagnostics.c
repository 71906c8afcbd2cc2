// What the compiler says of the attributes, parameters and semantics of each stage.
#include "diagnostics.h"

#define VERTEX "struct V { float4 p : SV_Position; };\n"
#define GEOMETRY(attributes, parameters, body)                                                     \
    VERTEX attributes " void GS(" parameters ") { " body " }"
#define FACTORS(edges, insides)                                                                    \
    "struct F { float e[" #edges "] : SV_TessFactor; float i[" #insides                            \
    "] : SV_InsideTessFactor; };\n"
#define PATCH(parameters) "F Patch(" parameters ") { return (F)1; }\n"
#define HULL_WITH(domain, partitioning, topology, points)                                          \
    "[domain(\"" #domain "\")] [partitioning(\"" #partitioning "\")] [outputtopology(\"" #topology \
    "\")] [outputcontrolpoints(" #points ")] [patchconstantfunc(\"Patch\")]\n"
#define TRIANGLES HULL_WITH(tri, integer, triangle_cw, 3)
#define HULL(parameters) "V HS(" parameters ") { return (V)0; }"
#define PLAIN_PATCH VERTEX FACTORS(3, 1) PATCH("")

typedef struct source_case {
    const char *source;
    const char *message;
} source_case;

static void check_cases(const source_case *cases, size_t count, bool compiles)
{
    for (size_t i = 0; i < count; i++) {
        check_source(cases[i].source, cases[i].message, compiles);
    }
}

static void test_a_compute_shader_keeps_to_its_limits_and_system_values(void **state)
{
    (void)state;
    static const source_case cases[] = {
        {"void CS(uint3 id : SV_DispatchThreadID) {}", "1:6: error: CS needs [numthreads]"},
        {"[numthreads(8, 8)] void CS() {}", "[numthreads] takes 3 arguments, not 2"},
        {"[numthreads(0, 1, 1)] void CS() {}", "1:13: error: [numthreads] takes 1 to 1024 here"},
        {"[numthreads(1, 1, 65)] void CS() {}", "takes 1 to 64 here, not 65"},
        {"[numthreads(32, 32, 2)] void CS() {}",
         "a group of 2048 threads passes the limit of 1024"},
        {"static int n = 1; [numthreads(n, 1, 1)] void CS() { n++; }", "must be a constant"},
        {"int n; [numthreads(n, 1, 1)] void CS() {}", "must be a constant"},
        {"[numthreads(1, 1, 1)] float CS() : A { return 1; }", "a compute shader has no output A"},
        {"[numthreads(1, 1, 1)] void CS(uint4 id : SV_GroupID) {}", "has three components"},
        {"[numthreads(1, 1, 1)] void CS(uint2 i : SV_GroupIndex) {}", "is a scalar"},
    };
    check_cases(cases, SP_COUNT_OF(cases), false);
}

static void test_a_geometry_shader_needs_a_primitive_and_streams_that_fit(void **state)
{
    (void)state;
    static const source_case cases[] = {
        {GEOMETRY("", "point V v[1], inout PointStream<V> s", ""), "GS needs [maxvertexcount]"},
        {GEOMETRY("[maxvertexcount(1025)]", "point V v[1]", ""), "takes 1 to 1024 here, not 1025"},
        {GEOMETRY("[maxvertexcount(257)]", "point V v[1], inout PointStream<V> s", ""),
         "times the 4 scalars of a vertex passes the limit of 1024"},
        {GEOMETRY("[maxvertexcount(1)] [instance(33)]", "point V v[1]", ""), "takes 1 to 32 here"},
        {GEOMETRY("[maxvertexcount(1)]", "inout PointStream<V> s", ""), "needs an input that is"},
        {GEOMETRY("[maxvertexcount(1)]", "InputPatch<V, 5> v", ""),
         "only with 1, 2, 3, 4 or 6 points"},
        {GEOMETRY("[maxvertexcount(1)]", "lineadj V v[2]", ""), "an array of 4 vertices"},
        {GEOMETRY("[maxvertexcount(1)]", "line V v[2], float w[3] : W", ""),
         "this input has 3 points, and another has 2"},
        {GEOMETRY("[maxvertexcount(1)]", "point V v[1], out V w", "w = v[0];"),
         "gives its output only through streams"},
        {GEOMETRY("[maxvertexcount(2)]",
                  "point V v[1], inout PointStream<V> a, inout LineStream<V> b",
                  "a.RestartStrip(); b.RestartStrip();"),
         "of several streams, each must be a PointStream"},
        {GEOMETRY("[maxvertexcount(1)]", "point V v[1], inout PointStream<V> s", "s.Append();"),
         "Append cannot take ()"},
        {GEOMETRY("[maxvertexcount(1)]", "point V v[1], float w : W, inout PointStream<V> s",
                  "s.Append((V)w);"),
         "W belongs to each vertex of the primitive"},
    };
    check_cases(cases, SP_COUNT_OF(cases), false);
}

static void test_a_hull_shader_agrees_with_its_domain_and_patches(void **state)
{
    (void)state;
    static const source_case cases[] = {
        {PLAIN_PATCH "[outputcontrolpoints(3)]" HULL(""), "HS needs [domain], to be a hull shader"},
        {PLAIN_PATCH HULL_WITH(hex, integer, point, 3) HULL(""),
         "[domain] takes \"isoline\", \"tri\" or \"quad\""},
        {PLAIN_PATCH HULL_WITH(tri, odd, point, 3) HULL(""), "[partitioning] takes \"integer\""},
        {PLAIN_PATCH HULL_WITH(tri, pow2, line, 3) HULL(""), "gives points or triangles"},
        {PLAIN_PATCH HULL_WITH(tri, pow2, point, 33) HULL(""), "takes 0 to 32 here, not 33"},
        {PLAIN_PATCH "[maxtessfactor(65)]" TRIANGLES HULL(""), "[maxtessfactor] takes 1 to 64"},
        {VERTEX TRIANGLES HULL(""), "there is no patch constant function Patch"},
        {PLAIN_PATCH HULL_WITH(quad, integer, point, 3) HULL(""),
         "Patch must write 4 of SV_TessFactor, not 3"},
        {VERTEX FACTORS(3, 2) PATCH("") TRIANGLES HULL(""),
         "this domain has 1 of SV_InsideTessFactor"},
        {PLAIN_PATCH TRIANGLES HULL("InputPatch<V, 33> p"), "33 points passes the limit of 32"},
        {PLAIN_PATCH TRIANGLES HULL("OutputPatch<V, 3> p"), "only the patch constant function"},
        {VERTEX FACTORS(3, 1) PATCH("OutputPatch<V, 4> p") TRIANGLES HULL(""),
         "has 4 points, but [outputcontrolpoints] says 3"},
        {VERTEX FACTORS(3, 1) PATCH("InputPatch<V, 4> p") TRIANGLES HULL("InputPatch<V, 3> p"),
         "this input has 3 points, and another has 4"},
        {VERTEX "V DS(OutputPatch<V, 3> p) { return p[0]; }", "DS needs [domain]"},
    };
    check_cases(cases, SP_COUNT_OF(cases), false);
}

static void test_a_system_value_is_refused_where_it_has_no_meaning(void **state)
{
    (void)state;
    static const source_case cases[] = {
        {"float4 PS(uint i : SV_GSInstanceID) : SV_Target { return i; }",
         "SV_GSInstanceID is not supported as an input of a pixel shader"},
        {GEOMETRY("struct W { V v; uint i : SV_ViewportArrayIndex; }; [maxvertexcount(1)]",
                  "point V v[1], inout PointStream<W> s", ""),
         "SV_ViewportArrayIndex is not supported as an output of a geometry shader"},
        {"float4 VS(out int d : SV_ClipDistance) : SV_Position { d = 1; return 0; }",
         "SV_ClipDistance must be of floats"},
        {"float4 VS(out float4 a[2] : SV_ClipDistance, out float b : SV_CullDistance) : SV_Position"
         "{ a[0] = a[1] = b = 1; return 0; }",
         "more than 8 clip and cull distances"},
        {"float4 PS() : SV_Target { float a, b; ProcessIsolineTessFactors(1, 2, a, b); return a; }",
         "ProcessIsolineTessFactors needs a hull shader"},
        {"[earlydepthstencil] float PS() : SV_Depth { return 0; }", "so it cannot be written"},
        {"float4 PS() : SV_Target8 { return 1; }", "past the limit of 8 targets"},
    };
    check_cases(cases, SP_COUNT_OF(cases), false);
}

static void test_what_has_no_effect_is_warned_of(void **state)
{
    (void)state;
    static const source_case cases[] = {
        {"float4 VS(out uint i : SV_RenderTargetArrayIndex) : SV_Position { i = 1; return 0; }",
         "only a geometry shader chooses the layer"},
        {"float4 c; [clipplanes(c)] float4 VS() : SV_Position { return 0; }",
         "[clipplanes] is ignored"},
    };
    check_cases(cases, SP_COUNT_OF(cases), true);
}

static void test_each_stage_compiles_in_silence_at_its_limits(void **state)
{
    (void)state;
    static const source_case cases[] = {
        {"static const int N = 4; [NumThreads(N * N, 1, 64)] void CS(uint i : SV_GroupID) {}", ""},
        {GEOMETRY("[maxvertexcount(256)] [instance(32)]",
                  "triangleadj V v[6], uint i : SV_GSInstanceID, inout LineStream<V> s",
                  "s.Append(v[i]); s.RestartStrip();"),
         ""},
        {VERTEX FACTORS(4, 2) PATCH("OutputPatch<V, 32> p") "[maxtessfactor(64.0)]" HULL_WITH(
             quad, fractional_even, triangle_ccw, 32) HULL("InputPatch<V, 32> p"),
         ""},
        {VERTEX
         "[domain(\"isoline\")] V DS(float2 at : SV_DomainLocation, const OutputPatch<V, 1> p)"
         "{ return (V)(at.xyxy + p[0].p); }",
         ""},
        {"static int n = 2; [numthreads(n, 1, 1)] void CS() {}", ""},
        {"[numthreads(2, 1, 1)] void CS(); void CS() {}", ""},
        {GEOMETRY("[maxvertexcount(1)]",
                  "point V v[1], inout LineStream<V> a, inout LineStream<V> unused",
                  "a.Append(v[0]);"),
         ""},
        {"[earlydepthstencil] uint4 PS(sample float a : A, uint i : SV_PrimitiveID,"
         "inout uint c : SV_Coverage) : SV_Target7 { return a + i; }",
         ""},
    };
    check_cases(cases, SP_COUNT_OF(cases), true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_compute_shader_keeps_to_its_limits_and_system_values),
        cmocka_unit_test(test_a_geometry_shader_needs_a_primitive_and_streams_that_fit),
        cmocka_unit_test(test_a_hull_shader_agrees_with_its_domain_and_patches),
        cmocka_unit_test(test_a_system_value_is_refused_where_it_has_no_meaning),
        cmocka_unit_test(test_what_has_no_effect_is_warned_of),
        cmocka_unit_test(test_each_stage_compiles_in_silence_at_its_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
