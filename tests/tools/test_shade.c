// southpaw shade, with no window.
#include "base/memory.h"
#include "tools/command.h"

#include <string.h>
#include <sys/stat.h>

#define SHADER(declarations, expression)                                                           \
    declarations "\nfloat4 PS(float4 p : SV_Position, float2 uv : TEXCOORD0) : SV_Target\n"        \
                 "{ return " expression "; }\n"

// Fails unless pixel 1,2 of a picture of 4x8 prints as `expected`. Options may follow the source.
#define assert_prints(expected, ...) check_printed(expected, (const char *[16]){__VA_ARGS__})
static void check_printed(const char *expected, const char *const *given)
{
    const char *words[24] = {"southpaw", "shade", write_text("test.hlsl", given[0]),
                             "--size",   "4x8",   "--print=1,2"};
    memcpy(words + 6, given + 1, 15 * sizeof *given);
    assert_status(run_words(words), 0, __FILE__, __LINE__);
    assert_string_equal(last_output(), expected);
}

static void a_shader_receives_its_position_and_coordinates(void **state)
{
    (void)state;
    assert_prints("1.5 2.5 0.375 0.3125\n", SHADER("", "float4(p.xy, uv)"));
    assert_prints("0.375 0.3125 0 1\n",
                  "float4 main(float4 uv : TEXCOORD) : SV_Target { return uv; }");
    assert_prints("0.375 0.3125 0 1\n",
                  "float4 VS(float4 p : POSITION) : SV_Position { return p; }\n"
                  "float3 PS(float3 uv : TEXCOORD0) : SV_Target { return uv; }");
    assert_prints("0 0 0 1\n",
                  "float4 PS(float4 p : SV_Position) : SV_Target { clip(-p.x); return 5; }");
}

static void a_compute_shader_covers_the_picture_with_whole_groups(void **state)
{
    (void)state;
    assert_prints("0 0 2 32\n",
                  "RWTexture2D<float4> picture : register(u0); float2 resolution;\n"
                  "[numthreads(3, 5, 1)] void CS(uint2 p : SV_DispatchThreadID,\n"
                  "                              uint2 group : SV_GroupID)\n"
                  "{ picture[p] = float4(group, p.y, resolution.x * resolution.y); }");
    assert_prints("1 1 3 7\n", "RWTexture2D<float4> picture;\n"
                               "[numthreads(3, 5, 1)] void CS(uint2 p : SV_DispatchThreadID,\n"
                               "                              uint2 group : SV_GroupID)\n"
                               "{ picture[p - uint2(2, 5)] = float4(group, p); }");
    assert_prints("0 0 0 1\n", "[numthreads(1, 1, 1)] void CS() {}");
    assert_southpaw(1, "shade", "--print=0,0",
                    write_text("test.hlsl",
                               "RWByteAddressBuffer sums;\n"
                               "[numthreads(1, 1, 1)] void CS() { sums.Store(0, 1); }"));
    assert_has(last_errors(), "test.hlsl: nothing is bound to sums");
}

static void what_the_printed_pixel_prints_comes_before_it(void **state)
{
    (void)state;
    assert_southpaw(0, "shade", "--print=1,2", "--backend=cpu",
                    write_text("test.hlsl", "float4 PS(float4 p : SV_Position) : SV_Target\n"
                                            "{ printf(\"at %g %g\", p.xy); return 3; }"));
    assert_has(last_output(), "at 1.5 2.5\n3 3 3 3\n");
    assert_null(strstr(strstr(last_output(), "at 1.5") + 1, "printf"));
}

static void a_traced_pixels_history_comes_before_the_printed_pixel(void **state)
{
    (void)state;
    write_text("test.hlsl", "float4 PS(float4 p : SV_Position) : SV_Target { return p.y; }");
    assert_southpaw(0, "shade", "test.hlsl", "--print=1,2", "--trace-pixel=1,2");
    assert_has(last_output(), "in SV_Position = (-, 2.5, -, -)\n");
    assert_has(last_output(), "target 0 is (2.5, 2.5, 2.5, 2.5)\n2.5 2.5 2.5 2.5\n");
    assert_southpaw(0, "shade", "test.hlsl", "--headless", "--size=8x8", "--trace-pixel=1,2");
    assert_has(last_output(), "out SV_Target0 = (2.5, 2.5, 2.5, 2.5)\n");
    assert_southpaw(2, "shade", "test.hlsl", "--print=1,2", "--trace-pixel=800,0");
    assert_has(last_errors(), "outside a picture of 800x600");
    assert_southpaw(2, "shade", "test.hlsl", "--print=1,2", "--trace-pixel=1,2",
                    "--backend=vulkan");
    assert_has(last_errors(), "needs the cpu back end");
}

// Its thread comes long after the log's limit of lines.
static void a_traced_compute_shader_lists_what_the_pixels_thread_printed(void **state)
{
    (void)state;
    write_text("test.hlsl", "RWTexture2D<float4> picture;\n"
                            "[numthreads(8, 8, 2)] void CS(uint3 p : SV_DispatchThreadID) {\n"
                            "    printf(\"product %u\", p.x * p.y);\n"
                            "    printf(\"place %u %u %u\", p);\n"
                            "    picture[p.xy] = 1; }");
    assert_southpaw(0, "shade", "test.hlsl", "--size=64x64", "--print=0,0", "--trace-pixel=50,60");
    assert_has(last_output(), "(test.hlsl:CS)\n"
                              "    thread 50,60,0\n"
                              "      printf: test.hlsl:3: product 3000\n"
                              "      printf: test.hlsl:4: place 50 60 0\n"
                              "pass 1");
}

static void printed_floats_are_unclamped_and_exact(void **state)
{
    (void)state;
    assert_prints("-1000 0.1 16777215 1.0000001\n",
                  SHADER("", "float4(-1000, 0.1, 16777215, asfloat(0x3f800001))"));
}

static void time_resolution_and_mouse_are_filled_whatever_their_types(void **state)
{
    (void)state;
    assert_prints(
        "2.5 4 8 0\n",
        SHADER("float time; float2 resolution; float4 mouse;", "float4(time, resolution, mouse.x)"),
        "--time", "2.5");
    assert_prints("2 4 8 1\n",
                  SHADER("cbuffer A : register(b3) { float pad; uint3 resolution; }"
                         "cbuffer B { int time; }",
                         "float4(time, resolution)"),
                  "--time", "2.5");
    assert_prints("7 7 7 7\n", SHADER("float time;", "time"), "--set", "time=7");
}

static void constants_are_converted_and_placed_by_name(void **state)
{
    (void)state;
    assert_prints("-3 4e+09 1 0\n",
                  SHADER("int i; uint u; bool b; float zero;", "float4(i, u, b, zero)"), "--set",
                  "i=-3.9", "--set", "u=4000000000", "--set=b=true");
    assert_prints("2 4 2 4\n",
                  SHADER("row_major float2x3 r; column_major float2x3 c;",
                         "float4(r._12, r._21, c._12, c._21)"),
                  "--set", "r=1,2,3,4,5,6", "--set", "c=1 2 3 4 5 6");
    assert_prints("2 4 2 4\n",
                  SHADER("struct S { float2x3 m; float first() { return m._12; } }; S r;\n"
                         "#pragma pack_matrix(column_major)\nS c[2]; static S copy = c[1];",
                         "float4(r.first(), r.m._21, c[1].first(), copy.m._21)"),
                  "--set", "r.m=1,2,3,4,5,6", "--set", "c[1].m=1,2,3,4,5,6");
    assert_prints("1 2 3 7\n",
                  SHADER("struct L { float range; float3 color; }; L lights[2]; float2 grid[2][2];",
                         "float4(lights[1].color, grid[1][1].x)"),
                  "--set", "lights[1].color=1,2,3", "--set", "grid=1,2,3,4,5,6,7,8");
}

static void macros_folders_and_the_entry_point_are_passed_on(void **state)
{
    (void)state;
    mkdir("one", 0755);
    mkdir("two", 0755);
    write_text("one/a.hlsli", "#define A 3");
    write_text("two/b.hlsli", "#define B 4");
    assert_prints("1 2 3 4\n",
                  "#include \"a.hlsli\"\n#include \"b.hlsli\"\n"
                  "float4 Other() : SV_Target { return 0; }" SHADER("", "float4(X, Y, A, B)"),
                  "-DX", "-D", "Y=2", "-Ione", "-I", "two", "--entry", "PS");
}

// Each layer is one texel whose red is its number.
static void write_layers(const char *path, sp_format format, int layers, bool cube)
{
    uint8_t texels[6][4] = {{0}, {51}, {102}, {153}, {204}, {255}};
    assert_ok(sp_image_save(&(sp_image){format, 1, 1, 1, layers, cube, texels}, path));
}

static void textures_of_each_kind_are_bound_as_they_are_stored(void **state)
{
    (void)state;
    write_texture("four.png", 0x000000ff, 0x000000ff, 0x000000ff, 0x330000ff);
    write_layers("array.dds", SP_FORMAT_RGBA8_SRGB, 3, false);
    write_layers("cube.dds", SP_FORMAT_RGBA8, 6, true);
    assert_prints(
        "51 102 153 0\n",
        SHADER("Texture2D flat[2]; Texture2DArray array; TextureCube cube; SamplerState s;",
               "round(255 * float4(flat[1].Load(int3(1, 1, 0)).r,"
               "array.Sample(s, float3(uv, 2)).r, cube.Sample(s, float3(0, -1, 0)).r,"
               "flat[0].Sample(s, uv).a))"),
        "--texture", "flat[1]=four.png", "--texture", "array=array.dds", "--texture",
        "cube=cube.dds");
    assert_has(last_errors(), "warning: texture flat[0]");
    assert_null(strstr(last_errors(), "flat[1]"));
}

static void a_direct3d_9_sampler_names_its_texture(void **state)
{
    (void)state;
    write_texture("red.png", 0xff0000ff, 0xff0000ff, 0xff0000ff, 0xff0000ff);
    assert_prints("1 0 0 1\n",
                  "sampler2D image;\n"
                  "float4 main(float2 uv : TEXCOORD0) : COLOR { return tex2D(image, uv); }",
                  "--texture", "image=red.png");
    assert_null(strstr(last_errors(), "reads as zeros"));
}

static void the_picture_is_saved_beside_the_printed_pixel(void **state)
{
    (void)state;
    assert_prints("0.375 0.3125 2 0.2\n", SHADER("", "float4(uv, 2, 0.2)"), "-o", "out.png");
    sp_image *picture = test_load_picture("out.png");
    assert_int_equal(picture->width, 4);
    assert_int_equal(picture->height, 8);
    assert_int_equal(test_rgba_at(picture, 0, 0), 0x2010ff33);
    assert_int_equal(test_rgba_at(picture, 3, 7), 0xdfefff33);
    sp_image_destroy(picture);
}

static void each_failure_is_named_and_leaves_no_picture(void **state)
{
    (void)state;
    write_layers("cube.dds", SP_FORMAT_RGBA8, 6, true);
    write_text("good.hlsl",
               SHADER("struct S { int i; } s; float3 v; Texture2D t; Texture2D many[2];",
                      "s.i + v.x + t.Load(0)"));
    write_text("typo.hlsl", SHADER("", "oops"));
    write_text("color.hlsl", "float4 PS(float4 c : COLOR) : SV_Target { return c; }");
    write_text("compare.hlsl",
               SHADER("Texture2D depth; SamplerComparisonState c;", "depth.SampleCmp(c, uv, 0)"));
    static const struct {
        int status;
        const char *message;
        const char *words[3];
    } cases[] = {
        {1, "absent.hlsl", {"absent.hlsl"}},
        {1, "typo.hlsl:3:10", {"typo.hlsl"}},
        {1, "COLOR0", {"color.hlsl"}},
        {1, "depth is for comparing", {"compare.hlsl"}},
        {1, "Absent", {"good.hlsl", "--entry", "Absent"}},
        {1, "no constant \"w\"", {"good.hlsl", "--set", "w=1"}},
        {1, "v takes 3 numbers, not 2", {"good.hlsl", "--set", "v=1,2"}},
        {1, "v takes 3 numbers, not 4", {"good.hlsl", "--set", "v=1,2,3,4"}},
        {1, "s is a struct", {"good.hlsl", "--set", "s=1"}},
        {1, "s.i is an int", {"good.hlsl", "--set", "s.i=3e9"}},
        {1, "no texture \"v\"", {"good.hlsl", "--texture", "v=cube.dds"}},
        {1, "absent.png", {"good.hlsl", "--texture", "t=absent.png"}},
        {1, "holds a TextureCube", {"good.hlsl", "--texture", "t=cube.dds"}},
        {1, "many is an array", {"good.hlsl", "--texture", "many=cube.dds"}},
        {2, "missing", {NULL}},
        {2, "\"extra\"", {"good.hlsl", "extra"}},
        {2, "\"--frames\"", {"good.hlsl", "--frames", "1"}},
        {2, "--set", {"good.hlsl", "--set", "v"}},
        {2, "--set", {"good.hlsl", "--set", "v=1,,2"}},
        {2, "--set", {"good.hlsl", "--set", "v=1,2,x"}},
        {2, "--texture", {"good.hlsl", "--texture", "t="}},
        {2, "--print", {"good.hlsl", "--print", "1"}},
        {2, "outside", {"good.hlsl", "--print", "800,0"}},
        {2, "--time", {"good.hlsl", "--time", "noon"}},
        {2, "never.jpg", {"good.hlsl", "-o", "never.jpg"}},
        {2, "-D needs a value", {"good.hlsl", "-D"}},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        const char *const *words = cases[i].words;
        assert_southpaw(cases[i].status, "shade", "-o", "never.png", words[0], words[1], words[2]);
        assert_has(last_errors(), cases[i].message);
        assert_string_equal(last_output(), "");
    }
    assert_int_equal(count_files("never*"), 0);
}

static uint32_t last_frame_at(int x, int y)
{
    sp_image *picture = test_load_picture("frame.png");
    uint32_t pixel = test_rgba_at(picture, x, y);
    sp_image_destroy(picture);
    return pixel;
}

static void a_headless_window_follows_the_clock_and_the_mouse(void **state)
{
    (void)state;
    write_text("moving.hlsl", SHADER("float time; float3 mouse; float k;",
                                     "float4(time * k, mouse.x, mouse.y * mouse.z, 255) / 255"));
    write_text("script.input", "southpaw-input 1\n0 dt 0.5\n1 pointer 16 32\n4 button left down\n");
    assert_southpaw(0, "shade", "--headless", "--set", "k=10", "moving.hlsl", "--time", "3",
                    "--size", "64x64", "--replay", "script.input", "--screenshot", "frame.png");
    assert_int_equal(last_frame_at(5, 5), 0x321020ff);
    assert_southpaw(1, "shade", "moving.hlsl", "--headless", "--set", "absent=1");
    assert_has(last_errors(), "absent");
    assert_southpaw(1, "shade", "absent.hlsl", "--headless");
    assert_has(last_errors(), "absent.hlsl");
}

static void a_window_that_never_had_a_shader_shows_why_and_exits_with_1(void **state)
{
    (void)state;
    write_text("typo.hlsl", SHADER("", "oops"));
    assert_southpaw(1, "shade", "typo.hlsl", "--headless", "--frames", "40", "--screenshot",
                    "frame.png");
    assert_has(last_errors(), "typo.hlsl:3:10");
    assert_null(strstr(strstr(last_errors(), "typo.hlsl:3:10") + 1, "typo.hlsl:3:10"));
    assert_int_not_equal(last_frame_at(2, 2), 0x000000ff);
    assert_int_equal(last_frame_at(2, 590), 0x000000ff);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shader_receives_its_position_and_coordinates),
        cmocka_unit_test(a_compute_shader_covers_the_picture_with_whole_groups),
        cmocka_unit_test(what_the_printed_pixel_prints_comes_before_it),
        cmocka_unit_test(a_traced_pixels_history_comes_before_the_printed_pixel),
        cmocka_unit_test(a_traced_compute_shader_lists_what_the_pixels_thread_printed),
        cmocka_unit_test(printed_floats_are_unclamped_and_exact),
        cmocka_unit_test(time_resolution_and_mouse_are_filled_whatever_their_types),
        cmocka_unit_test(constants_are_converted_and_placed_by_name),
        cmocka_unit_test(macros_folders_and_the_entry_point_are_passed_on),
        cmocka_unit_test(textures_of_each_kind_are_bound_as_they_are_stored),
        cmocka_unit_test(a_direct3d_9_sampler_names_its_texture),
        cmocka_unit_test(the_picture_is_saved_beside_the_printed_pixel),
        cmocka_unit_test(each_failure_is_named_and_leaves_no_picture),
        cmocka_unit_test(a_headless_window_follows_the_clock_and_the_mouse),
        cmocka_unit_test(a_window_that_never_had_a_shader_shows_why_and_exits_with_1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
