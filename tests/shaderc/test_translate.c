// The translator to C: what it leaves out. tests/conformance/hlsl runs its output.
#include "compiling.h"

#include <string.h>

#define C_FILE "out/x.hlsl.avx2.c"

static void test_each_part_of_a_vertex_shader_reads_only_its_own_inputs(void **state)
{
    (void)state;
    compile("float4 VS(float3 p : P, float2 uv : UV, out float2 o : UV) : SV_Position {\n"
            "  o = uv.y + p.z; return float4(p.xy, 0, 1); }");
    assert_file_has(C_FILE, ".position = {x_VS_position, 0x3u, 0u, 0 * sizeof(sp_row),");
    assert_file_has(C_FILE, ".main = {x_VS_main, 0x24u, 0u, 0 * sizeof(sp_row),");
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

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(test_each_part_of_a_vertex_shader_reads_only_its_own_inputs),
    cmocka_unit_test(test_uniform_work_and_loops_stay_out_of_the_vector_loops),
};

const test_group translate_tests = {tests, SP_COUNT_OF(tests)};
