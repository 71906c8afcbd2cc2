// Microsoft's compiler refuses some HLSL that Wine's takes, so the text is held to its documented
// errors here.
#include "support/support.h"

#include <southpaw/runtime/shader.h>

#include <string.h>

static sp_shader *compile(const char *body)
{
    const sp_shader_include includes[] = {{"body", body}, {0}};
    sp_shader *shader = sp_shader_create(&(sp_shader_desc){
        .source = "Texture2D picture; SamplerState smooth; int count;\n"
                  "float4 PS(float2 uv : TEXCOORD) : SV_Target {\n"
                  "    float4 sum = 0;\n"
                  "#include \"body\"\n"
                  "    return sum;\n"
                  "}\n",
        .includes = includes,
    });
    assert_ok(shader);
    return shader;
}

static int lines_with(const sp_shader *shader, const char *text)
{
    int count = 0;
    for (const char *const *line = shader->hlsl; *line; line++) {
        count += strstr(*line, text) != NULL;
    }
    return count;
}

// X3511 is for a loop that must be unrolled, as one that samples must, and has no provable bound.
static void test_a_sampling_loop_keeps_its_bound_or_is_unrolled(void **state)
{
    (void)state;
    sp_shader *shader = compile("[unroll(12)] while (picture.Sample(smooth, uv).a < uv.x) {"
                                "    sum += uv.xyxy; uv *= 0.9; }");
    int loops = lines_with(shader, "for (");
    assert_int_equal(lines_with(shader, "[unroll(12)] for ("), loops);
    assert_true(loops == 1 || lines_with(shader, ".Sample(") >= 12);
    sp_shader_destroy(shader);
}

// X3531 is for [loop] on a loop that must be unrolled.
static void test_only_a_loop_without_derivatives_is_forbidden_to_unroll(void **state)
{
    (void)state;
    sp_shader *shader =
        compile("for (int i = 0; i < count; i++) sum += picture.Sample(smooth, uv * i);"
                "while (sum.x < uv.x) sum += picture.SampleLevel(smooth, sum.xy, 0);");
    assert_int_equal(lines_with(shader, "for ("), 2);
    assert_int_equal(lines_with(shader, "[loop] for ("), 1);
    assert_int_equal(lines_with(shader, "[unroll"), 0);
    sp_shader_destroy(shader);
}

// X3708 is for `continue` within `switch`.
static void test_a_continue_within_a_switch_is_rewritten(void **state)
{
    (void)state;
    sp_shader *shader =
        compile("for (int i = 0; i < count; i++) {"
                "    switch (i ^ count) { case 1: continue; default: sum.x++; break; }"
                "    sum *= uv.y; }");
    assert_int_equal(lines_with(shader, "for ("), 1);
    assert_int_equal(lines_with(shader, "continue"), 0);
    assert_int_equal(lines_with(shader, "switch"), 0);
    sp_shader_destroy(shader);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_sampling_loop_keeps_its_bound_or_is_unrolled),
        cmocka_unit_test(test_only_a_loop_without_derivatives_is_forbidden_to_unroll),
        cmocka_unit_test(test_a_continue_within_a_switch_is_rewritten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
