#include "compiling.h"

#include "base/text.h"

#define HEADER "out/x.hlsl.h"

// The header's own assertions then compare the C compiler's offsets with the shader's.
static void assert_header_compiles(void)
{
    static const char *const languages[][2] = {{"-xc", "-std=c11"}, {"-xc++", "-std=c++11"}};
    write_text("user.c", "#include \"" HEADER "\"\n#include \"" HEADER "\"\n");
    for (size_t i = 0; i < SP_COUNT_OF(languages); i++) {
        if (run(ARGUMENTS(TEST_COMPILER, languages[i][0], languages[i][1], "-Wall", "-Wextra",
                          "-Wpedantic", "-Werror", "-fsyntax-only", "-I", TEST_INCLUDE,
                          "user.c"))) {
            fail_msg("%s", read_text("log.txt"));
        }
    }
}

static void test_offsets_follow_direct3d_packing(void **state)
{
    (void)state;
    static const struct {
        const char *members;
        int offset_of_z;
    } cases[] = {
        {"float2 a; float3 z;", 16},
        {"float a; float3 z;", 4},
        {"float a; float2 b; float2 z;", 16},
        {"float a; float z[1];", 16},
        {"float a[3]; float3 z;", 36},
        {"float2 a[2]; float3 z;", 32},
        {"float a[2][3]; float z;", 84},
        {"float3x3 a; float z;", 44},
        {"float a; float2x2 z;", 16},
        {"float4x2 a; float2 z;", 56},
        {"column_major float4x2 a; float z;", 32},
        {"column_major float2x3 a[2]; float z;", 88},
        {"float a; Pair z;", 16},
        {"Pair a; float z;", 8},
        {"Pair a[2]; bool z;", 24},
        {"half a; min16float b; uint z;", 8},
    };
    sp_text source = {0};
    sp_text_print(&source, "struct Pair { float x, y; };\n" ANY_SHADER);
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sp_text_print(&source, "#define a a%zu\n#define b b%zu\n#define z z%zu\n", i, i, i);
        sp_text_print(&source, "cbuffer C%zu { %s };\n#undef a\n#undef b\n#undef z\n", i,
                      cases[i].members);
    }
    compile(source.bytes);
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sp_text_free(&source);
        sp_text_print(&source, "offsetof(x_C%zu, z%zu) == %d)", i, i, cases[i].offset_of_z);
        assert_file_has(HEADER, source.bytes);
    }
    sp_text_free(&source);
    assert_header_compiles();
}

static void test_the_element_of_a_buffer_has_no_padding(void **state)
{
    (void)state;
    compile("struct Part { float2 a; };\n"
            "struct Item { float2 at; float3 way; float weights[3]; float3x3 turn; Part part[2]; "
            "int z; };\n"
            "struct Both { float a[2]; float z; };\n"
            "cbuffer C { Both one; }; StructuredBuffer<Both> many : register(t3);\n"
            "RWStructuredBuffer<Item> items;\n" ANY_SHADER);
    assert_file_has(HEADER, "offsetof(x_Item, way) == 8)");
    assert_file_has(HEADER, "offsetof(x_Item, z) == 84)");
    assert_file_has(HEADER, "sizeof(x_Item) == 88)");
    assert_file_has(HEADER, "offsetof(x_Both, z) == 20)");
    assert_file_has(HEADER, "offsetof(x_Both_2, z) == 8)");
    assert_file_has(HEADER, "x_many_slot = 3");
    assert_file_has(HEADER, "x_items_slot = 1"); // The colour target has u0.
    assert_header_compiles();
}

static void write_random_members(sp_text *out, uint64_t *seed, int block, int struct_count)
{
    static const char *const types[] = {"float",
                                        "float2",
                                        "float3",
                                        "float4",
                                        "int",
                                        "uint2",
                                        "bool3",
                                        "float4x4",
                                        "float3x3",
                                        "float4x2",
                                        "column_major float2x3",
                                        "column_major float4x4"};
    for (int i = (int)(test_random(seed) % 5); i >= 0; i--) {
        if (struct_count && test_random(seed) % 3 == 0) {
            sp_text_print(out, "S%u", test_random(seed) % struct_count);
        } else {
            sp_text_print(out, "%s", types[test_random(seed) % SP_COUNT_OF(types)]);
        }
        sp_text_print(out, " m%d_%d", block, i);
        for (int dimensions = 0; dimensions < 2 && test_random(seed) % 3 == 0; dimensions++) {
            sp_text_print(out, "[%u]", 1 + test_random(seed) % 2);
        }
        sp_text_print(out, "; ");
    }
}

static void test_any_cbuffer_has_a_c_struct_with_its_offsets(void **state)
{
    (void)state;
    enum {
        STRUCTS = 6,
        BLOCKS = 200,
    };
    uint64_t seed = 1;
    sp_text source = {0};
    for (int i = 0; i < BLOCKS; i++) {
        sp_text_print(&source, i < STRUCTS ? "struct S%d { " : "cbuffer C%d { ", i);
        write_random_members(&source, &seed, i, i < STRUCTS ? i : STRUCTS);
        sp_text_print(&source, "};\n");
    }
    sp_text_print(&source, ANY_SHADER);
    compile(source.bytes);
    sp_text_free(&source);
    assert_file_has(HEADER, "sizeof(x_C199)");
    assert_header_compiles();
}

static void test_names_that_c_cannot_use_are_changed(void **state)
{
    (void)state;
    compile("struct Light { float4 color; };\n"
            "cbuffer Light { Light light; };\n"
            "cbuffer Words { float restrict; float xor; };\n" ANY_SHADER);
    assert_file_has(HEADER, "x_Light_2 light;");
    assert_file_has(HEADER, "float restrict_;");
    assert_file_has(HEADER, "float xor_;");
    assert_header_compiles();
}

static void test_members_named_like_macros_can_be_used(void **state)
{
    (void)state;
    compile("struct Lens { float far; float errno[2]; };\n"
            "cbuffer Names { float4 near, linux, near_; int2 errno; float COUNT; Lens unix; "
            "};\n" ANY_SHADER);
    assert_header_compiles();
    write_text("user.c", "#include <errno.h>\n#define near\n#define far\n#define COUNT 3\n"
                         "#include \"" HEADER "\"\n"
                         "_Static_assert(offsetof(x_Names, near__) == 0 && COUNT == 3, \"\");\n"
                         "_Static_assert(offsetof(x_Names, linux_) == 16, \"\");\n"
                         "_Static_assert(offsetof(x_Names, near_) == 32, \"\");\n"
                         "_Static_assert(offsetof(x_Names, errno_[1]) == 52, \"\");\n"
                         "_Static_assert(offsetof(x_Names, unix_.errno_[1].value) == 96, \"\");\n"
                         "#undef far\nx_Lens lens = {.far = 1};\n"
                         "int near last_error(void) { return errno; }\n");
    if (run(ARGUMENTS(TEST_COMPILER, "-std=gnu11", "-Wall", "-Werror", "-fsyntax-only", "-I",
                      TEST_INCLUDE, "user.c"))) {
        fail_msg("%s", read_text("log.txt"));
    }
}

static void test_names_that_would_meet_in_c_are_kept_apart(void **state)
{
    (void)state;
    compile("cbuffer PS { float a[2]; float a_last, xor, xor_; };\n"
            "cbuffer color_slot { float b; }; Texture2D color;\n" ANY_SHADER);
    assert_file_has(HEADER, "sp_shader x_PS;");
    assert_file_has(HEADER, "offsetof(x_PS_, a_last) == 20");
    assert_file_has(HEADER, "offsetof(x_PS_, xor__) == 24");
    assert_header_compiles();
}

static void test_a_structs_matrices_are_packed_as_its_use_says(void **state)
{
    (void)state;
    compile("struct S { float4x2 m; float z; }; struct Outer { column_major S s; float z; };\n"
            "cbuffer Rows { S a; Outer outer; float b; };\n"
            "#pragma pack_matrix(column_major)\n"
            "cbuffer Columns { S c[2]; float d; };\n" ANY_SHADER);
    assert_file_has(HEADER, "offsetof(x_S, z) == 56");
    assert_file_has(HEADER, "offsetof(x_S_2, z) == 32");
    assert_file_has(HEADER, "offsetof(x_Outer, z) == 36");
    assert_file_has(HEADER, "offsetof(x_Columns, d) == 84");
    assert_file_lacks(HEADER, "x_S_3");
    assert_header_compiles();
}

static void test_unused_resources_keep_their_registers(void **state)
{
    (void)state;
    compile("Texture2D automatic[2], later; Texture2D given : register(t1);\n"
            "cbuffer Given : register(b0) { float a; }; cbuffer Automatic { float b; };\n"
            "float loose; static float hidden; const float constant = 1;\n"
            "sampler linear_sampler : register(ps, s3); cbuffer Empty {};\n" ANY_SHADER);
    assert_file_has(HEADER, "x_automatic_slot = 2,");
    assert_file_has(HEADER, "x_later_slot = 0,");
    assert_file_has(HEADER, "x_Globals_slot = 1,");
    assert_file_has(HEADER, "x_Automatic_slot = 2,");
    assert_file_has(HEADER, "x_Empty_slot = 3,");
    assert_file_has(HEADER, "x_linear_sampler_slot = 3,");
    assert_file_has(HEADER, "float loose;");
    assert_file_lacks(HEADER, "hidden");
    assert_file_lacks(HEADER, "constant");
    assert_file_lacks("out/x.hlsl.main.c", ".view_count");
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(test_offsets_follow_direct3d_packing),
    cmocka_unit_test(test_the_element_of_a_buffer_has_no_padding),
    cmocka_unit_test(test_any_cbuffer_has_a_c_struct_with_its_offsets),
    cmocka_unit_test(test_names_that_c_cannot_use_are_changed),
    cmocka_unit_test(test_members_named_like_macros_can_be_used),
    cmocka_unit_test(test_names_that_would_meet_in_c_are_kept_apart),
    cmocka_unit_test(test_a_structs_matrices_are_packed_as_its_use_says),
    cmocka_unit_test(test_unused_resources_keep_their_registers),
};
const test_group header_tests = {tests, SP_COUNT_OF(tests)};
