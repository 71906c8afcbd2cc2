// The options that render and view share, and the lists that info prints.
#include "base/file.h"
#include "tools/command.h"

#include <stdio.h>
#include <string.h>

// At 90 degrees and 4 units away, a unit is 8 pixels.
#define FRONT "-o", "out.png", "--size", "64x64", "--eye=0,0,-4", "--target=0,0,0", "--fov=90"
#define CLEAR "--background", "transparent"
#define LINEAR "--tone-map", "none"

// A matte square from -1 to 1 that faces +Z. Its first clip moves it 2 along X in 2 seconds, and
// its second triples it in 1. A light stands 3 in front of it, where it gives 0.5 pi lux. The
// second scene is the square in glass that halves the light.
static const char ACTOR[] =
    "{'asset': {'version': '2.0'}, 'scene': 0,"
    "'scenes': [{'name': 'Set', 'nodes': [0, 1, 2]}, {'name': 'Glass', 'nodes': [3]}],"
    "'nodes': [{'mesh': 0}, {'name': 'Close \\'up\\'', 'camera': 0, 'translation': [1, 0, 2]},"
    "{'name': 'Lamp', 'translation': [0, 0, 3], 'extensions': {'KHR_lights_punctual': {'light': "
    "0}}},"
    "{'mesh': 1}],"
    "'cameras': [{'type': 'orthographic', 'orthographic': {'xmag': 2, 'ymag': 2, 'znear': 1.9, "
    "'zfar': 2.1}}],"
    "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'point', 'intensity': 14.137}]},"
    "'KHR_materials_variants': {'variants': [{'name': 'Red'}]}},"
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'mode': 6, 'material': 0,"
    "'extensions': {'KHR_materials_variants': {'mappings': [{'material': 1, 'variants': [0]}]}}}]},"
    "{'primitives': [{'attributes': {'POSITION': 0}, 'mode': 6, 'material': 2}]}],"
    "'materials': [{'pbrMetallicRoughness': {'metallicFactor': 0},"
    "'extensions': {'KHR_materials_specular': {'specularFactor': 0}}},"
    "{'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1]}, 'extensions': "
    "{'KHR_materials_unlit': {}}},"
    "{'pbrMetallicRoughness': {'metallicFactor': 0, 'roughnessFactor': 0},"
    "'extensions': {'KHR_materials_specular': {'specularFactor': 0},"
    "'KHR_materials_transmission': {'transmissionFactor': 1}, 'KHR_materials_volume':"
    "{'thicknessFactor': 1, 'attenuationDistance': 1, 'attenuationColor': [0.5, 0.5, 0.5]}}}],"
    "'animations': [{'name': 'Slide', 'samplers': [{'input': 1, 'output': 2}],"
    "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]},"
    "{'name': 'Grow', 'samplers': [{'input': 3, 'output': 4}],"
    "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'scale'}}]}],"
    "'buffers': [{'uri': 'actor.bin', 'byteLength': 112}],"
    "'bufferViews': [{'buffer': 0, 'byteLength': 112}], 'accessors': ["
    "{'bufferView': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC3'},"
    "{'bufferView': 0, 'componentType': 5126, 'count': 2, 'type': 'SCALAR', 'byteOffset': 48},"
    "{'bufferView': 0, 'componentType': 5126, 'count': 2, 'type': 'VEC3', 'byteOffset': 56},"
    "{'bufferView': 0, 'componentType': 5126, 'count': 2, 'type': 'SCALAR', 'byteOffset': 80},"
    "{'bufferView': 0, 'componentType': 5126, 'count': 2, 'type': 'VEC3', 'byteOffset': 88}]}";

static int write_files(void **state)
{
    (void)state;
    const float numbers[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0, 0, 2,
                             0,  0,  0, 2, 0,  0, 0, 1, 1, 1,  1, 3, 3, 3};
    assert_ok(sp_file_write("actor.bin", numbers, sizeof numbers));
    write_json("actor.gltf", ACTOR);
    write_text("square.obj", OBJ_SQUARE_POINTS OBJ_SQUARE_FACE);
    write_texture("black.png", 0xff, 0xff, 0xff, 0xff);
    write_texture("white.png", ~0u, ~0u, ~0u, ~0u);
    // 0.5 in linear light.
    write_texture("grey.png", 0xbcbcbcff, 0xbcbcbcff, 0xbcbcbcff, 0xbcbcbcff);
    return 0;
}

static uint32_t pixel_at(int x, int y)
{
    sp_image *picture = test_load_picture("out.png");
    uint32_t pixel = test_rgba_at(picture, x, y);
    sp_image_destroy(picture);
    return pixel;
}

static double light_at(int x, int y)
{
    return sp_color_to_linear(sp_color_from_hex(pixel_at(x, y) >> 8)).g;
}

// Where the middle row differs from the top left corner.
typedef struct span {
    int left;
    int width;
} span;

static span find_span(void)
{
    sp_image *picture = test_load_picture("out.png");
    span found = {0};
    for (int x = picture->width - 1; x >= 0; x--) {
        if (test_rgba_at(picture, x, picture->height / 2) != test_rgba_at(picture, 0, 0)) {
            found = (span){x, found.width + 1};
        }
    }
    sp_image_destroy(picture);
    return found;
}

#define assert_span(first, count)                                                                  \
    assert_true(find_span().left == (first) && find_span().width == (count))

static void the_panorama_behind_is_exposed_and_tone_mapped(void **state)
{
    (void)state;
#define SKY "render", "square.obj", FRONT, "--environment", "grey.png", "--background=environment"
    assert_southpaw(0, SKY, LINEAR);
    assert_near(light_at(1, 1), 0.5, 0.01);
    assert_southpaw(0, SKY, LINEAR, "--exposure", "0.5");
    assert_near(light_at(1, 1), 0.25, 0.01);
    // Below its knee, Khronos PBR Neutral takes away 0.04.
    assert_southpaw(0, SKY);
    assert_near(light_at(1, 1), 0.46, 0.01);
}

static void a_panorama_alone_lights_even_a_phong_model(void **state)
{
    (void)state;
    assert_southpaw(0, "render", "square.obj", FRONT, "--environment", "black.png");
    assert_int_equal(pixel_at(32, 32), 0xff);
    assert_southpaw(0, "render", "square.obj", FRONT, "--environment", "grey.png", LINEAR);
    assert_near(light_at(32, 32), 0.5, 0.03);
}

static void lights_and_volumes_keep_the_files_distances(void **state)
{
    (void)state;
    assert_southpaw(0, "render", "actor.gltf", FRONT, "--environment", "black.png", LINEAR);
    assert_near(light_at(32, 32), 0.5, 0.01);
    assert_southpaw(0, "render", "actor.gltf", FRONT, "--scene", "Glass", "--environment",
                    "white.png", "--background", "environment", LINEAR);
    assert_near(light_at(32, 32), 0.5, 0.02);
}

static void a_clip_by_name_or_number_poses_the_model_and_repeats(void **state)
{
    (void)state;
    assert_southpaw(0, "render", "actor.gltf", FRONT, CLEAR);
    assert_span(24, 16);
    assert_southpaw(0, "render", "actor.gltf", FRONT, CLEAR, "--animation", "Slide", "--time", "2");
    assert_span(40, 16);
    assert_southpaw(0, "render", "actor.gltf", FRONT, CLEAR, "--time", "2.5");
    assert_span(28, 16);
    assert_southpaw(0, "render", "actor.gltf", FRONT, CLEAR, "--animation", "1", "--time", "0.5");
    assert_span(16, 32);
}

static void a_model_is_framed_in_its_pose(void **state)
{
    (void)state;
    assert_southpaw(0, "render", "actor.gltf", "-o", "rest.png", "--size=64x64");
    assert_southpaw(0, "render", "actor.gltf", "-o", "out.png", "--size=64x64", "--animation=Grow",
                    "--time=1");
    assert_true(test_compare_picture_files("out.png", "rest.png").psnr > 40);
    assert_in_range(find_span().width, 48, 60);
}

static void a_variant_and_a_camera_are_the_files(void **state)
{
    (void)state;
    assert_southpaw(0, "render", "actor.gltf", "-o", "out.png", "--size=64x64", "--camera=0",
                    "--variant=Red", LINEAR);
    assert_span(0, 32);
    assert_int_equal(pixel_at(16, 32), 0xff0000ff);
}

static void what_the_file_lacks_is_named_with_what_it_has(void **state)
{
    (void)state;
    const char *const cases[][2] = {{"--animation", "Slide"},
                                    {"--variant", "Red"},
                                    {"--scene", "Glass"},
                                    {"--camera", "Close"}};
    for (int i = 0; i < 4; i++) {
        assert_southpaw(1, "render", "actor.gltf", "-o", "never.png", cases[i][0], "Other");
        assert_has(last_errors(), "actor.gltf");
        assert_has(last_errors(), "Other");
        assert_has(last_errors(), cases[i][1]);
    }
    assert_southpaw(1, "render", "actor.gltf", "square.obj", "-o", "never",
                    "--environment=gone.hdr");
    assert_has(last_errors(), "gone.hdr");
    assert_null(strstr(strchr(last_errors(), '\n'), "gone.hdr"));
    assert_int_equal(count_files("never*"), 0);
}

// Each frame lasts half a second. The file's camera shows x from -1 to 3, at 16 pixels a unit.
static void view(const char *option, const char *frames, const char *events)
{
    char script[256];
    snprintf(script, sizeof script, "southpaw-input 1\n0 dt 0.5\n%s", events);
    assert_southpaw(0, "view", "actor.gltf", "--headless", "--no-hud", "--size=64x64", "--camera=0",
                    option, "--frames", frames, "--replay", write_text("script.input", script),
                    "--screenshot", "out.png");
}

#define TAP(frame, key) frame " key " key " down\n" frame " key " key " up\n"

static void view_plays_pauses_and_steps_through_clips(void **state)
{
    (void)state;
    view("--exposure=1", "3", "");
    assert_span(0, 32);
    view("--animation=Slide", "3", "");
    assert_span(16, 32);
    view("--time=1", "2", "");
    assert_span(24, 32);
    view("--animation=Slide", "4", TAP("1", "p"));
    assert_span(8, 32);
    view("--exposure=1", "3", TAP("1", "p"));
    assert_span(8, 32);
    view("--animation=Slide", "3", TAP("1", "b"));
    assert_span(0, 32);
    view("--animation=Grow", "4", TAP("0", "n") TAP("1", "n"));
    assert_span(16, 32);
}

static void info_lists_clips_cameras_lights_scenes_and_variants(void **state)
{
    (void)state;
    assert_southpaw(0, "info", "actor.gltf", "--json");
    assert_has(
        last_output(),
        "\"clips\": [{\"name\": \"Slide\", \"duration\": 2}, {\"name\": \"Grow\", \"duration\": "
        "1}], "
        "\"cameras\": [{\"name\": \"Close \\\"up\\\"\"}], \"lights\": [{\"name\": \"Lamp\"}], "
        "\"scenes\": [{\"name\": \"Set\"}, {\"name\": \"Glass\"}], "
        "\"variants\": [{\"name\": \"Red\"}]}\n");
    assert_southpaw(0, "info", "actor.gltf");
    assert_has(last_output(), "clips:\n  0: \"Slide\", 2 s\n  1: \"Grow\", 1 s\ncameras:\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_panorama_behind_is_exposed_and_tone_mapped),
        cmocka_unit_test(a_panorama_alone_lights_even_a_phong_model),
        cmocka_unit_test(lights_and_volumes_keep_the_files_distances),
        cmocka_unit_test(a_clip_by_name_or_number_poses_the_model_and_repeats),
        cmocka_unit_test(a_model_is_framed_in_its_pose),
        cmocka_unit_test(a_variant_and_a_camera_are_the_files),
        cmocka_unit_test(what_the_file_lacks_is_named_with_what_it_has),
        cmocka_unit_test(view_plays_pauses_and_steps_through_clips),
        cmocka_unit_test(info_lists_clips_cameras_lights_scenes_and_variants),
    };
    return cmocka_run_group_tests(tests, write_files, NULL);
}
