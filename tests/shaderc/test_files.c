#include "compiling.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define MARK "\xEF\xBB\xBF"

static void write_utf16(const char *path, const char *ascii)
{
    char bytes[512] = "\xFF\xFE";
    size_t size = 2;
    for (; *ascii; size += 2) {
        bytes[size] = *ascii++;
    }
    assert_ok(sp_file_write(path, bytes, size));
}

static void test_files_saved_on_windows_give_the_same_output(void **state)
{
    (void)state;
    compile("#define A 2\n#define B 3\nfloat4 PS(float a : A0) : SV_Target { return a * A + B; }");
    char *clean = sp_copy_text(read_text("out/x.hlsl.avx2.c"));
    mkdir("Common", 0777);
    write_text("Common/First.hlsli", MARK "#pragma once\r\n#define A \\\r\n 2 // caf\xE9\r\n");
    write_utf16("Common/second.hlsli", "#include \"..\\common\\FIRST.hlsli\"\r\n#define B 3");
    compile(MARK "#include \"common\\first.hlsli\"\r\n  #  include <Common/Second.hlsli>\r\n"
                 "float4 PS(float a : A0) : SV_Target { return a * A + B; }\r\n");
    assert_string_equal(read_text("out/x.hlsl.avx2.c"), clean);
    free(clean);
}

static void test_a_utf16_file_includes_one_named_with_any_characters(void **state)
{
    (void)state;
    const uint_least16_t source[] = u"\uFEFF#include \"\u00E9\u65E5\U0001F600.hlsli\"\n";
    assert_ok(sp_file_write("wide.hlsli", source, sizeof source - sizeof *source));
    write_text("\xC3\xA9\xE6\x97\xA5\xF0\x9F\x98\x80.hlsli", "float4 found;");
    compile("#include \"wide.hlsli\"\nfloat4 PS() : SV_Target { return found; }");
    assert_file_has("out/x.hlsl.h", "sp_vec4 found;");
}

static void test_guards_and_pragma_once_are_honoured(void **state)
{
    (void)state;
    write_text("a.hlsli", "#pragma once\n#include \"b.hlsli\"\nfloat a() { return 1; }");
    write_text("b.hlsli",
               "#ifndef B\n#define B\n#include \"a.hlsli\"\nfloat b() { return 2; }\n#endif");
    write_text("twice.hlsli", "float4 NAME;");
    compile("#if 0\n#include \"a.hlsli\"\n#include \"absent.hlsli\"\n#endif\n"
            "#include \"a.hlsli\"\n#include \"b.hlsli\"\n#include \"a.hlsli\"\n"
            "#define NAME one\n#include \"twice.hlsli\"\n#undef NAME\n"
            "#define NAME two\n#include \"twice.hlsli\"\n"
            "float4 PS() : SV_Target { return a() + b() + one + two; }");
    assert_file_has("out/x.hlsl.h", "sp_vec4 two;");
}

static void test_lines_are_right_in_and_after_includes(void **state)
{
    (void)state;
    write_text("long.hlsli", "\n\n\n\n\nfloat f() { return VALUE; }\n");
    write_text("x.hlsl", "#include \"long.hlsli\"\n" ANY_SHADER);
    assert_int_equal(run_shaderc(ARGUMENTS("x.hlsl")), 1);
    assert_file_has("log.txt", "long.hlsli:6:20: error: VALUE");
    write_text("x.hlsl", "#include \"long.hlsli\"\n#if 0\n#include \"long.hlsli\"\n#endif\n"
                         "float g() { return nope; }");
    assert_int_equal(run_shaderc(ARGUMENTS("-DVALUE", "x.hlsl")), 1);
    assert_file_has("log.txt", "x.hlsl:5:20: error: nope");
}

static void test_odd_paths_work_and_are_escaped_for_make(void **state)
{
    (void)state;
    mkdir("caf\xC3\xA9 #1", 0777);
    write_text("caf\xC3\xA9 #1/$(a) %s;.hlsli", "#define ONE 1");
    write_text("2 d\xC3\xA9j\xC3\xA0 vu.FX", "#include <$(a) %s;.hlsli>\n" ANY_SHADER);
    assert_int_equal(run_shaderc(ARGUMENTS("-I", "caf\xC3\xA9 #1", "2 d\xC3\xA9j\xC3\xA0 vu.FX")),
                     0);
    assert_file_has("out/2 d\xC3\xA9j\xC3\xA0 vu.FX.h", " shader_2_d_j_vu_PS;");
    assert_file_has("out/2 d\xC3\xA9j\xC3\xA0 vu.FX.d", "/caf\xC3\xA9\\ \\#1/$$(a)\\ %s;.hlsli");
}

static void test_a_binary_file_is_refused(void **state)
{
    (void)state;
    assert_ok(sp_file_write("x.hlsl", "DXBC\0\1\2\3", 8));
    assert_int_equal(run_shaderc(ARGUMENTS("x.hlsl")), 1);
    assert_file_has("log.txt", "x.hlsl: error: not a text file");
}

static void test_a_character_that_only_looks_like_a_space_is_explained(void **state)
{
    (void)state;
    write_text("x.hlsl", "float4\xC2\xA0PS() : SV_Target { return 1; }");
    assert_int_equal(run_shaderc(ARGUMENTS("x.hlsl")), 1);
    assert_file_has("log.txt", "x.hlsl:1:7: error: ");
    assert_file_has("log.txt", "not an ASCII character");
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(test_files_saved_on_windows_give_the_same_output),
    cmocka_unit_test(test_a_utf16_file_includes_one_named_with_any_characters),
    cmocka_unit_test(test_guards_and_pragma_once_are_honoured),
    cmocka_unit_test(test_lines_are_right_in_and_after_includes),
    cmocka_unit_test(test_odd_paths_work_and_are_escaped_for_make),
    cmocka_unit_test(test_a_binary_file_is_refused),
    cmocka_unit_test(test_a_character_that_only_looks_like_a_space_is_explained),
};
const test_group file_tests = {tests, SP_COUNT_OF(tests)};
