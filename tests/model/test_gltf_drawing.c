// glTF files of kinds that loaders often get wrong, from their bytes to the screen.
#include "conformance/harness.h"
#include "model/gltf_writer.h"

#include "image/webp.h"

#include <southpaw/model.h>

#define FAN ", 'mode': 6"
#define NORMALIZED "'normalized': true"
#define UPRIGHT GLTF_FLOATS(2, 0, 1, 1, 1, 1, 0, 0, 0)
#define ALL_ON_JOINT_0                                                                             \
    {GLTF_ZEROS(4, 4), "'componentType': 5121"},                                                   \
    {                                                                                              \
        GLTF_FLOATS(4, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)                             \
    }
#define SKINNED_MESH GLTF_MESH(", 'JOINTS_0': 1, 'WEIGHTS_0': 2", FAN)

// Red and green above blue and white, as a PNG file and as a lossless WebP file.
#define PNG_IMAGE                                                                                  \
    "{'uri': 'data:image/png;base64,"                                                              \
    "iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAIAAAD91JpzAAAAFklEQVQI12P4z8DA8J+BkYHh////DAAe"             \
    "9gT9SMYJHwAAAABJRU5ErkJggg=="                                                                 \
    "'}"
#define WEBP_IMAGE                                                                                 \
    "{'uri': 'data:image/webp;base64,"                                                             \
    "UklGRiwAAABXRUJQVlA4TB8AAAAvAUAAAB8gEEjeHzqN+RcQFPwf3fxHZA/gBgwR/Q8BAA=="                     \
    "'}"
#define NEAREST "'samplers': [{'magFilter': 9728}, {'magFilter': 9728, 'wrapT': 33071}],"
#define PNG_TEXTURES                                                                               \
    NEAREST "'images': [" PNG_IMAGE "],"                                                           \
            "'textures': [{'source': 0, 'sampler': 0}, {'source': 0, 'sampler': 1}],"
#define UNLIT                                                                                      \
    "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}},"                   \
    "'extensions': {'KHR_materials_unlit': {}}}],"
#define TEXTURED_MESH GLTF_MESH(", 'TEXCOORD_0': 1", FAN ", 'material': 0")

static sp_model *load(sp_scene *scene, const gltf_array *arrays, const char *members)
{
    sp_text file = gltf_make_glb(arrays, members);
    sp_model *model =
        sp_model_load(scene, "made.glb", &(sp_model_desc){.data = file.bytes, .size = file.length});
    sp_text_free(&file);
    return model;
}

// Checks the middle of each quarter of the square from -1 to 1, in rows from the top, against a
// letter for its colour. Only a full channel counts, so that no reflection does.
static void assert_shows(sp_device *device, const gltf_array *arrays, const char *members,
                         const char *letters)
{
    sp_scene *scene = sp_scene_create(device, NULL);
    sp_model *model = load(scene, arrays, members);
    assert_ok(sp_model_place(model, NULL).id);
    sp_camera front = {.position.z = -5, .projection = SP_PROJECTION_ORTHOGRAPHIC, .height = 2};
    assert_ok(sp_scene_draw(scene, &front,
                            &(sp_view_desc){.background = SP_BLACK, .tone_map = SP_TONE_MAP_NONE}));
    const sp_image *picture = test_read(device, sp_device_screen(device));
    for (int i = 0; i < 4; i++) {
        char letter = letters[i];
        sp_color expected = {letter == 'r' || letter == 'w', letter == 'g' || letter == 'w',
                             letter == 'b' || letter == 'w', 1};
        assert_pixel(picture, i % 2 ? 48 : 15, i / 2 ? 48 : 15, 1 / 255.0f, expected);
    }
    sp_model_destroy(model);
    sp_scene_destroy(scene);
}

// The model must be flat in Z, and reach as far left as right.
static void assert_reaches(sp_device *device, const gltf_array *arrays, const char *members,
                           float right, float top)
{
    sp_scene *scene = sp_scene_create(device, NULL);
    sp_model *model = load(scene, arrays, members);
    assert_ok(model);
    sp_bounds bounds = sp_model_describe(model).bounds;
    assert_near(sp_vec3_distance(bounds.max, (sp_vec3){right, top, 0}), 0, 1e-4);
    assert_near(bounds.min.x, -right, 1e-4);
    assert_near(bounds.min.z, 0, 1e-4);
    sp_model_destroy(model);
    sp_scene_destroy(scene);
}

// As Blender exports it: the armature is small and lies down, and the inverse bind undoes both.
static void a_skinned_mesh_ignores_the_scaled_armature_above_it(void **state)
{
    const gltf_array *arrays =
        GLTF_ARRAYS({GLTF_SQUARE}, ALL_ON_JOINT_0,
                    {GLTF_FLOATS(16, 100, 0, 0, 0, 0, 0, -100, 0, 0, 100, 0, 0, 0, 0, 0, 1)});
    assert_reaches(*state, arrays,
                   "'nodes': [{'scale': [0.01, 0.01, 0.01], 'children': [1, 2],"
                   "'rotation': [0.70710678, 0, 0, 0.70710678]}, {}, {'mesh': 0, 'skin': 0}],"
                   "'skins': [{'joints': [1], 'inverseBindMatrices': 3}]," SKINNED_MESH,
                   1, 1);
}

static void a_joint_that_is_turned_in_the_file_turns_its_mesh(void **state)
{
    assert_reaches(
        *state, GLTF_ARRAYS({GLTF_SQUARE}, ALL_ON_JOINT_0),
        "'nodes': [{'rotation': [0, 0, 0.38268343, 0.92387953]}, {'mesh': 0, 'skin': 0}],"
        "'skins': [{'joints': [0]}]," SKINNED_MESH,
        1.41421356f, 1.41421356f);
}

static void default_weights_hold_and_a_target_with_no_view_adds_nothing(void **state)
{
    assert_reaches(
        *state,
        GLTF_ARRAYS({GLTF_SQUARE}, {GLTF_FLOATS(3, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0)},
                    {GLTF_ZEROS(3, 4)}),
        "'nodes': [{'mesh': 0}], 'meshes': [{'weights': [0.3, 1], 'primitives': [{"
        "'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 1}, {'POSITION': 2}]" FAN "}]}]",
        1, 1.3f);
}

static void quantized_positions_and_coordinates_draw_as_floats_do(void **state)
{
    assert_shows(*state, GLTF_ARRAYS({GLTF_SQUARE}, {UPRIGHT}),
                 PNG_TEXTURES UNLIT "'nodes': [{'mesh': 0}]," TEXTURED_MESH, "rgbw");
    assert_shows(*state,
                 GLTF_ARRAYS({GLTF_INT16(4, -500, -500, 0, 0, 500, -500, 0, 0, 500, 500, 0, 0, -500,
                                         500, 0, 0),
                              "'type': 'VEC3'", "'byteStride': 8"},
                             {GLTF_UINT16(2, 0, 65535, 65535, 65535, 65535, 0, 0, 0), NORMALIZED}),
                 "'extensionsRequired': ['KHR_mesh_quantization']," PNG_TEXTURES UNLIT
                 "'nodes': [{'mesh': 0, 'scale': [0.002, 0.002, 0.002]}]," TEXTURED_MESH,
                 "rgbw");
}

// The glow's set is mirrored in u. It is moved down by half, where its sampler clamps. The metal is
// black, so that only the glow shows.
static void a_glow_has_its_own_set_transform_and_sampler(void **state)
{
    assert_shows(
        *state, GLTF_ARRAYS({GLTF_SQUARE}, {UPRIGHT}, {GLTF_FLOATS(2, 1, 1, 0, 1, 0, 0, 1, 0)}),
        PNG_TEXTURES "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0},"
                     "'baseColorFactor': [0, 0, 0, 1], 'roughnessFactor': 0},"
                     "'emissiveFactor': [1, 1, 1], 'emissiveTexture': {'index': 1, 'texCoord': 1,"
                     "'extensions': {'KHR_texture_transform': {'offset': [0, 0.5]}}}}]," GLTF_SHOWN(
                         ", 'TEXCOORD_0': 1, 'TEXCOORD_1': 2", FAN ", 'material': 0"),
        "wbwb");
}

static void a_webp_texture_is_shown_or_refused_by_name(void **state)
{
    const gltf_array *arrays = GLTF_ARRAYS({GLTF_SQUARE}, {UPRIGHT});
    const char *members =
        "'extensionsRequired': ['EXT_texture_webp'], 'images': [" WEBP_IMAGE "]," NEAREST
        "'textures': [{'sampler': 0, 'extensions': {'EXT_texture_webp': {'source': 0}}}]," UNLIT
        "'nodes': [{'mesh': 0}]," TEXTURED_MESH;
    if (sp_has_webp()) {
        assert_shows(*state, arrays, members, "rgbw");
        return;
    }
    sp_scene *scene = sp_scene_create(*state, NULL);
    assert_null(load(scene, arrays, members));
    assert_error_has("EXT_texture_webp");
    sp_scene_destroy(scene);
}

static void each_instance_is_drawn(void **state)
{
    assert_shows(*state,
                 GLTF_ARRAYS({GLTF_SQUARE}, {GLTF_ZEROS(2, 4)},
                             {GLTF_FLOATS(3, -1, 1, 0, 1, 1, 0, 1, -1, 0)}),
                 PNG_TEXTURES UNLIT
                 "'nodes': [{'mesh': 0, 'scale': [0.5, 0.5, 0.5], 'extensions': {"
                 "'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 2}}}}]"
                 "," TEXTURED_MESH,
                 "rr.r");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(a_skinned_mesh_ignores_the_scaled_armature_above_it),
        device_test(a_joint_that_is_turned_in_the_file_turns_its_mesh),
        device_test(default_weights_hold_and_a_target_with_no_view_adds_nothing),
        device_test(quantized_positions_and_coordinates_draw_as_floats_do),
        device_test(a_glow_has_its_own_set_transform_and_sampler),
        device_test(a_webp_texture_is_shown_or_refused_by_name),
        device_test(each_instance_is_drawn),
    };
    return run_device_tests(tests);
}
