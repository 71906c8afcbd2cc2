#include "cases.h"

#include "conformance/idioms/bench.h"

#include <southpaw/shader.h>

#include <stdio.h>

static void ignore_warning(void *user, sp_log_level level, const char *message)
{
    (void)user, (void)level, (void)message;
}

static void check_cases(sp_device *device, const language_case *cases)
{
    test_bench bench = bench_begin(device);
    for (const language_case *next = cases; next->declarations; next++) {
        char source[2048];
        int length = snprintf(source, sizeof source,
                              "cbuffer CB0 : register(b0) { float4 a, b; float4x4 m; };\n"
                              "cbuffer CB1 : register(b1) { int4 ia; uint4 ub; };\n%s\n%s%s%s",
                              next->declarations,
                              next->body ? "float4 PS(float4 p : SV_Position) : SV_Target {\n" : "",
                              next->body ? next->body : "", next->body ? "\n}" : "");
        assert_in_range(length, 1, sizeof source - 1);
        sp_shader_desc desc = {.source = source, .entry = "PS", .logger.write = ignore_warning};
        sp_shader *shader = sp_shader_create(&desc);
        int failures = bench.failures;
        bench_expect(&bench, shader, next->expected);
        sp_shader_destroy(shader);
        if (bench.failures > failures) {
            print_error("    in: %s %s\n", next->declarations, next->body ? next->body : "");
        }
    }
    assert_int_equal(bench.failures, 0);
}

#define CHECK(name, cases)                                                                         \
    static void name(void **state)                                                                 \
    {                                                                                              \
        check_cases(*state, cases);                                                                \
    }

CHECK(test_names_are_found_in_the_nearest_scope, scope_cases)
CHECK(test_structs_inherit_and_methods_see_their_object, struct_cases)
CHECK(test_arguments_are_copied_in_and_out_of_the_best_overload, call_cases)
CHECK(test_values_convert_as_microsofts_compiler_has_it, conversion_cases)
CHECK(test_loops_and_switches_take_the_right_turns, flow_cases)
CHECK(test_intrinsics_take_every_base_and_shape, intrinsic_cases)
CHECK(test_constants_lie_where_direct3d_packs_them, layout_cases)
CHECK(test_textures_are_read_by_every_method, texture_cases)
CHECK(test_a_sample_keeps_to_its_clamp_on_the_level, level_clamp_cases)
CHECK(test_macros_expand_as_microsofts_do, preprocessor_cases)

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(test_names_are_found_in_the_nearest_scope),
        device_test(test_structs_inherit_and_methods_see_their_object),
        device_test(test_arguments_are_copied_in_and_out_of_the_best_overload),
        device_test(test_values_convert_as_microsofts_compiler_has_it),
        device_test(test_loops_and_switches_take_the_right_turns),
        device_test(test_intrinsics_take_every_base_and_shape),
        device_test(test_constants_lie_where_direct3d_packs_them),
        device_test(test_textures_are_read_by_every_method),
        device_test(test_a_sample_keeps_to_its_clamp_on_the_level),
        device_test(test_macros_expand_as_microsofts_do),
    };
    return run_device_tests(tests);
}
