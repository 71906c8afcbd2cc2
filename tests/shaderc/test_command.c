#include "compiling.h"

#include <glob.h>

static void test_help_and_version_succeed(void **state)
{
    (void)state;
    assert_int_equal(run_shaderc(ARGUMENTS("--help")), 0);
    assert_file_has("log.txt", "Usage: southpaw-shaderc");
    assert_int_equal(run_shaderc(ARGUMENTS("--version")), 0);
    assert_file_has("log.txt", sp_version());
}

static void test_a_wrong_command_line_exits_with_2(void **state)
{
    (void)state;
    assert_int_equal(run_shaderc(ARGUMENTS("--colour", "x.hlsl")), 2);
    assert_file_has("log.txt", "--colour");
    assert_int_equal(run(ARGUMENTS(TEST_SHADERC)), 2);
}

static void test_a_missing_file_is_named(void **state)
{
    (void)state;
    assert_int_equal(run_shaderc(ARGUMENTS("absent.hlsl")), 1);
    assert_file_has("log.txt", "absent.hlsl: error: no such file");
}

static void test_options_that_name_other_compilers_are_accepted_and_ignored(void **state)
{
    (void)state;
    write_text("x.hlsl", ANY_SHADER);
    assert_int_equal(
        run_shaderc(ARGUMENTS("--glslc", "./absent", "--spirv-opt=./absent", "x.hlsl")), 0);
    assert_file_has("out/x.hlsl.h", "x_PS;");
}

static size_t count_files(const char *pattern)
{
    glob_t found = {0};
    size_t count = glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

static void test_a_failure_leaves_neither_old_nor_partial_output(void **state)
{
    (void)state;
    write_text("partial.hlsl", ANY_SHADER);
    assert_int_equal(run_shaderc(ARGUMENTS("partial.hlsl")), 0);
    assert_int_equal(count_files("out/partial.*"), 5);
    write_text("partial.hlsl", ANY_SHADER "float4 Late(uint i : SV_GSInstanceID) : SV_Target"
                                          "{ return i; }");
    assert_int_equal(run_shaderc(ARGUMENTS("partial.hlsl")), 1);
    assert_int_equal(count_files("out/partial.*"), 1);
    assert_true(file_exists("out/partial.hlsl.d"));
}

static void test_defines_and_the_prefix_reach_the_header(void **state)
{
    (void)state;
    write_text("x.hlsl", "#if ON\ncbuffer C : register(SLOT) { float a; };\n#endif\n" ANY_SHADER);
    assert_int_equal(run_shaderc(ARGUMENTS("-DON", "-D", "SLOT=b7", "--prefix=my", "x.hlsl")), 0);
    assert_file_has("out/x.hlsl.h", "my_x_C_slot = 7");
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(test_help_and_version_succeed),
    cmocka_unit_test(test_a_wrong_command_line_exits_with_2),
    cmocka_unit_test(test_a_missing_file_is_named),
    cmocka_unit_test(test_options_that_name_other_compilers_are_accepted_and_ignored),
    cmocka_unit_test(test_a_failure_leaves_neither_old_nor_partial_output),
    cmocka_unit_test(test_defines_and_the_prefix_reach_the_header),
};
const test_group command_tests = {tests, SP_COUNT_OF(tests)};
