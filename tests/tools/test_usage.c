// Help, mistakes on the command line, and southpaw info.
#include "base/memory.h"
#include "tools/command.h"

#include <unistd.h>

static void each_command_has_help(void **state)
{
    (void)state;
    const char *const commands[] = {"view", "render", "info", "convert", "shade"};
    for (size_t i = 0; i < SP_COUNT_OF(commands); i++) {
        assert_southpaw(0, "--help");
        assert_has(last_output(), commands[i]);
        assert_southpaw(0, commands[i], "--help");
        assert_has(last_output(), "Usage: southpaw ");
        assert_has(last_output(), commands[i]);
    }
    assert_southpaw(0, "--version");
    assert_has(last_output(), sp_version());
}

static void a_mistake_exits_with_2_and_is_named(void **state)
{
    (void)state;
    // What the message has, and then the command line.
    const char *const cases[][8] = {
        {"Usage", "southpaw"},
        {"\"paint\"", "southpaw", "paint"},
        {"missing", "southpaw", "info"},
        {"\"b\"", "southpaw", "info", "a", "b"},
        {"\"--yaml\"", "southpaw", "info", "a", "--yaml"},
        {"\"-q\"", "southpaw", "info", "-qq", "a"},
        {"\"--json=1\"", "southpaw", "info", "a", "--json=1"},
        {"\"--yaml\"", "southpaw", "view", "--yaml"},
        {"b.jpg", "southpaw", "convert", "a.png", "b.jpg"},
        {"--mip", "southpaw", "convert", "a.png", "b.png", "--mip", "-1"},
        {"--face", "southpaw", "convert", "a.png", "b.png", "--face", "up"},
        {"-o is missing", "southpaw", "render", "a.obj"},
        {"-o needs a value", "southpaw", "render", "a.obj", "-o"},
        {"b.jpg", "southpaw", "render", "a.obj", "-o", "b.jpg"},
        {"folder", "southpaw", "render", "a.obj", "b.obj", "-o", "c.png"},
        {"--size", "southpaw", "render", "--size", "640"},
        {"--size", "southpaw", "render", "--size", "0x10"},
        {"--size", "southpaw", "render", "--size=16385x1"},
        {"--eye", "southpaw", "render", "--eye", "1,2"},
        {"--eye", "southpaw", "render", "--eye", "1,2,3,4"},
        {"--target", "southpaw", "render", "--target", "1,nan,3"},
        {"--fov", "southpaw", "render", "--fov", "180"},
        {"--background", "southpaw", "render", "--background", "#12345"},
        {"--turntable", "southpaw", "render", "--turntable", "0"},
        {"--backend", "southpaw", "render", "--backend", "metal"},
        {"--tone-map", "southpaw", "render", "--tone-map", "filmic"},
        {"--exposure", "southpaw", "render", "--exposure", "0"},
        {"--time", "southpaw", "view", "--time", "-1"},
        {"--camera", "southpaw", "render", "a.glb", "-oa.png", "--camera=0", "--fov=30"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        assert_int_equal(run_words(cases[i] + 1), 2);
        assert_has(last_errors(), cases[i][0]);
        assert_string_equal(last_output(), "");
    }
}

static void info_describes_a_model_in_southpaws_coordinates(void **state)
{
    (void)state;
    write_text("-odd \"name\".obj", "mtllib gone.mtl\nv 0 0 0\nv 1.5 0 0\nv 0 2 3\nf 1 2 3\n");
    assert_southpaw(0, "info", "--json", "--", "-odd \"name\".obj");
    assert_string_equal(last_output(),
                        "{\"kind\": \"model\", \"triangles\": 1, \"bounds\": {\"min\": [0, 0, -3], "
                        "\"max\": [1.5, 2, 0]}, \"nodes\": 2, \"meshes\": 1, \"materials\": 1}\n");
    assert_has(last_errors(), "warning: -odd \"name\".obj: material file \"gone.mtl\"");
    assert_southpaw(0, "info", "./-odd \"name\".obj", "--z-up");
    assert_has(last_output(), "triangles: 1\nbounds:\n  min: 0 0 0\n  max: 1.5 3 2\n");
}

static void info_describes_a_texture(void **state)
{
    (void)state;
    sp_image *image = sp_image_create(
        &(sp_image){SP_FORMAT_BC7_SRGB, 8, 8, .mips = 3, .layers = 12, .cube = true});
    assert_ok(sp_image_save(image, "sky.DDS"));
    sp_image_destroy(image);
    assert_southpaw(0, "info", "sky.DDS", "--json");
    assert_string_equal(
        last_output(),
        "{\"kind\": \"texture\", \"width\": 8, \"height\": 8, \"format\": \"BC7_SRGB\", "
        "\"mips\": 3, \"faces\": 6, \"layers\": 2}\n");
    assert_southpaw(0, "info", "sky.DDS");
    assert_has(last_output(), "width: 8\nheight: 8\nformat: BC7_SRGB\nmips: 3\nfaces: 6\n");
}

static void info_on_a_bad_file_exits_with_1_and_names_it(void **state)
{
    (void)state;
    const char *const paths[] = {"absent.glb", "absent.png", ".",
                                 write_text("junk.dds", "DDS junk"), write_deep_gltf(5000)};
    for (size_t i = 0; i < SP_COUNT_OF(paths); i++) {
        assert_southpaw(1, "info", "--json", paths[i]);
        assert_has(last_errors(), paths[i]);
        assert_string_equal(last_output(), "");
    }
}

static void a_file_beyond_the_size_limit_is_refused_unread(void **state)
{
    (void)state;
    const char *const paths[] = {"sparse.dds", "sparse.glb"};
    for (size_t i = 0; i < SP_COUNT_OF(paths); i++) {
        assert_int_equal(truncate(write_text(paths[i], ""), SP_MAX_IMAGE_FILE_SIZE + 1), 0);
        assert_southpaw(1, "info", paths[i]);
        assert_int_equal(unlink(paths[i]), 0);
        assert_has(last_errors(), "larger than the limit");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_command_has_help),
        cmocka_unit_test(a_mistake_exits_with_2_and_is_named),
        cmocka_unit_test(info_describes_a_model_in_southpaws_coordinates),
        cmocka_unit_test(info_describes_a_texture),
        cmocka_unit_test(info_on_a_bad_file_exits_with_1_and_names_it),
        cmocka_unit_test(a_file_beyond_the_size_limit_is_refused_unread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
