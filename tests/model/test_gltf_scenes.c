// glTF's containers, nodes, skins, clips, cameras and lights.
#include "model/gltf_reading.h"

#include "base/memory.h"

#define ONE_TRIANGLE GLTF_ARRAYS({GLTF_TRIANGLE})
#define ROOT_HALF 0.70710678f

// --- Containers ---

// One point of three bytes.
static bool try_buffer(gltf_reading *reading, const char *uri)
{
    sp_text file = {0};
    gltf_append_json(&file,
                     "\xef\xbb\xbf\r\n{'asset': {'version': '2.0'},\r\n" GLTF_SHOWN(
                         "", ", 'mode': 0") ","
                                            "'accessors': [{'bufferView': 0, 'componentType': "
                                            "5121, 'type': 'VEC3', 'count': 1}],"
                                            "'bufferViews': [{'buffer': 0, 'byteLength': 3}],"
                                            "'buffers': [{'byteLength': 3, 'uri': '");
    gltf_append_json(&file, uri);
    gltf_append_json(&file, "'}]}\r\n");
    return gltf_try(reading, file);
}

static void a_buffer_is_a_data_uri_or_a_file(void **state)
{
    static const char *const uris[] = {
        "data:application/octet-stream;base64,Af4/",
        "data:application/gltf-buffer;base64,Af4%2FAA==",
        "data:;base64,Af4_AAA",
        "data:,%01%fe?",
        "caf%C3%A9%20points.bin",
        "caf\\u00e9 points.bin",
    };
    gltf_reading *reading = *state;
    const sp_model_file files[] = {{"caf\xc3\xa9 points.bin", "\x01\xfe?", 3}, {0}};
    reading->desc.files = files;
    for (size_t i = 0; i < SP_COUNT_OF(uris); i++) {
        assert_ok(try_buffer(reading, uris[i]));
        assert_floats(gltf_geometry(&reading->model)->vertices, 1, 254, -63);
    }
    assert_false(try_buffer(reading, "absent.bin"));
    assert_error_has("buffer 0: \"absent.bin\" was not found");
    assert_false(try_buffer(reading, "data:;base64,Af4"));
    assert_error_has("it claims 3 bytes, and holds 2");
    assert_false(try_buffer(reading, "data:;base64,Af*/"));
    assert_error_has("not valid base64");
}

static void a_glb_that_is_cut_anywhere_is_refused(void **state)
{
    sp_text whole = gltf_make_glb(ONE_TRIANGLE, GLTF_SHOWN("", ""));
    for (size_t size = 4; size < whole.length; size++) {
        sp_text cut = {0};
        sp_text_append(&cut, whole.bytes, size);
        assert_false(gltf_try(*state, cut));
        assert_error_has("cut short");
    }
    whole.bytes[15] = 0x7f;
    assert_false(gltf_try(*state, whole));
    assert_error_has("a chunk claims more than it holds");
}

static void what_is_not_supported_is_named(void **state)
{
    gltf_assert_refused(*state, ONE_TRIANGLE, "'extensionsRequired': ['KHR_texture_basisu']",
                        "it requires the extension KHR_texture_basisu");
    gltf_assert_refused(*state, ONE_TRIANGLE, "'extensionsRequired': ['ACME_%s']", "ACME_%s");
    gltf_assert_refused(*state, ONE_TRIANGLE, "'asset': {'version': '3.0'}", "it is glTF 3.0");
    gltf_assert_refused(*state, ONE_TRIANGLE, "'asset': {'version': '2.1', 'minVersion': '2.1'}",
                        "it needs glTF 2.1");
    gltf_read_warned(*state, ONE_TRIANGLE, "'extensionsUsed': ['KHR_materials_dispersion']",
                     "made.glb: the extension KHR_materials_dispersion is not supported");
    gltf_read(*state, ONE_TRIANGLE,
              "'asset': {'version': '2.1'}, 'extensionsUsed': ['KHR_xmp_json_ld']");
}

static void a_malformed_property_is_refused_with_its_place(void **state)
{
    static const char *const faults[][2] = {
        {"'nodes': {}", "\"nodes\" is not an array"},
        {"'nodes': [[1]]", "node 0: what should hold \"children\" is not an object"},
        {"'nodes': [{}, {'mesh': 0}]", "node 1: mesh 0 does not exist"},
        {"'nodes': [{'mesh': '0'}]", "its index into \"meshes\" is not a number"},
        {"'nodes': [{'scale': [1, 2]}]", "\"scale\" does not hold 3 numbers"},
        {"'nodes': [{'children': [0.5]}]", "node 0.5 does not exist"},
        {"'nodes': [{'children': [1, 1]}, {}]", "node 1: it is a child twice"},
        {"'nodes': [{'children': [1]}, {'children': [0]}]", "its nodes form a loop"},
        {"'scene': 0", "scene 0 does not exist"},
        {"'nodes': [", "its JSON is malformed"},
        {GLTF_SHOWN("", ", 'mode': 7"), "mesh 0: 7 is not a primitive's \"mode\""},
    };
    for (size_t i = 0; i < SP_COUNT_OF(faults); i++) {
        gltf_assert_refused(*state, ONE_TRIANGLE, faults[i][0], faults[i][1]);
    }
}

// --- Nodes ---

// (1, 2, 3) is scaled to (2, 6, 12), turned about Y to (12, 6, -2), and moved to (22, 26, 28).
static void a_transform_is_mirrored_as_its_parts_or_as_a_matrix(void **state)
{
    const sp_model_description *model =
        gltf_read(*state, ONE_TRIANGLE,
                  "'nodes': [{'scale': [2, 3, 4], 'rotation': [0, 0.70710678, 0, 0.70710678],"
                  "'translation': [10, 20, 30]},"
                  "{'matrix': [0, 0, -2, 0, 0, 3, 0, 0, 4, 0, 0, 0, 10, 20, 30, 1]}]");
    for (int i = 0; i < 2; i++) {
        const sp_model_node *node = &model->nodes[i];
        sp_vec3 point = sp_vec3_transform_point((sp_vec3){1, 2, -3}, node->transform);
        assert_floats(&point, 22, 26, -28);
        sp_mat4 joined = sp_mat4_compose(node->scale, node->rotation, node->position);
        point = sp_vec3_transform_point((sp_vec3){1, 2, -3}, joined);
        assert_floats(&point, 22, 26, -28);
    }
}

static void a_scene_is_chosen_by_the_file_or_by_name_or_number(void **state)
{
    gltf_reading *reading = *state;
    const char *members =
        "'scene': 1, 'scenes': [{'name': 'day', 'nodes': [0]}, {'nodes': [1, 2]}],"
        "'nodes': [{'name': 'sun'}, {'name': 'crater'},"
        "{'name': 'moon', 'children': [1]}]";
    const sp_model_description *model = gltf_read(reading, ONE_TRIANGLE, members);
    assert_int_equal(model->node_count, 2);
    assert_string_equal(model->nodes[1].name, "crater");
    assert_int_equal(model->nodes[1].parent, 0);
    assert_int_equal(model->scene_count, 2);
    for (int i = 0; i < 2; i++) {
        reading->desc.scene = i ? "day" : "0";
        assert_string_equal(gltf_read(reading, ONE_TRIANGLE, members)->nodes[0].name, "sun");
    }
    reading->desc.scene = "2";
    gltf_assert_refused(reading, ONE_TRIANGLE, members, "no scene \"2\"; it has 0 \"day\", 1 \"\"");
}

// Each node is the child of the next, but for every `depth`th.
static bool try_chains(gltf_reading *reading, int count, int depth)
{
    sp_text members = {0};
    sp_text_print(&members, "'nodes': [{}");
    for (int i = 1; i < count; i++) {
        sp_text_print(&members, ", {'%s': [%d]}", i % depth ? "children" : "extras", i - 1);
    }
    sp_text_print(&members, "]");
    sp_text file = gltf_make_glb(ONE_TRIANGLE, sp_text_string(&members));
    sp_text_free(&members);
    return gltf_try(reading, file);
}

static void nodes_may_be_many_and_as_deep_as_the_limit(void **state)
{
    gltf_reading *reading = *state;
    assert_ok(try_chains(reading, 100000, SP_MAX_MODEL_DEPTH));
    assert_int_equal(reading->model.node_count, 100000);
    assert_false(try_chains(reading, 2000, SP_MAX_MODEL_DEPTH + 1));
    assert_error_has("nested beyond the limit of 1024");
}

#define INSTANCED(attributes)                                                                      \
    "'nodes': [{'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {" attributes  \
    "}}}}]," GLTF_MESH("", "")

static void instances_are_children_that_show_the_mesh(void **state)
{
    const gltf_array *arrays =
        GLTF_ARRAYS({GLTF_TRIANGLE},
                    {GLTF_INT8(4, 0, 0, 0, 127, 0, 0, 0, 127, 90, 0, 0, 90), "'normalized': true"},
                    {GLTF_ZEROS(3, 1), "'count': 2000000000"});
    const sp_model_description *model =
        gltf_read(*state, arrays, INSTANCED("'TRANSLATION': 0, 'ROTATION': 1"));
    assert_int_equal(model->node_count, 4);
    assert_int_equal(model->nodes[0].mesh, SP_NONE);
    assert_int_equal(model->nodes[3].mesh, 0);
    assert_int_equal(model->nodes[3].parent, 0);
    // A quarter turn about X takes +Y to glTF's +Z.
    sp_vec3 point = sp_vec3_transform_point((sp_vec3){0, 1, 0}, model->nodes[3].transform);
    assert_floats(&point, 0, 3, -2);
    gltf_assert_refused(*state, arrays, INSTANCED("'TRANSLATION': 0, 'SCALE': 2"),
                        "differ in count");
    gltf_assert_refused(*state, arrays, INSTANCED("'SCALE': 2"), "beyond the limit of 256 MB");
}

#define SKINNED(joints)                                                                            \
    "'scenes': [{'nodes': [0]}], 'skins': [{}, {'inverseBindMatrices': 3, 'joints': " joints "}]," \
    "'nodes': [{'mesh': 0, 'skin': 1}, {'name': 'hand'}, {'mesh': 0, 'children': "                 \
    "[1]}]," GLTF_MESH(", 'JOINTS_0': 1, 'WEIGHTS_0': 2", ", 'mode': 0")

static void a_skin_brings_its_joints_from_outside_the_scene(void **state)
{
    const gltf_array *arrays =
        GLTF_ARRAYS({GLTF_ZEROS(3, 1)}, {GLTF_UINT8(4, 0, 9, 9, 9)}, {GLTF_FLOATS(4, 1, 0, 0, 0)},
                    {GLTF_FLOATS(16, 0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 4, 5, 6, 1)});
    const sp_model_description *model = gltf_read(*state, arrays, SKINNED("[1]"));
    const sp_model_skin *skin = &model->skins[model->nodes[0].skin];
    const sp_model_node *hand = &model->nodes[skin->joints[0]];
    assert_string_equal(hand->name, "hand");
    assert_int_equal(hand->parent, 1);
    assert_int_equal(model->nodes[1].mesh, SP_NONE);
    // In the file, (1, 2, 3) goes to (7, 7, 5).
    sp_vec3 point = sp_vec3_transform_point((sp_vec3){1, 2, -3}, skin->inverse_binds[0]);
    assert_floats(&point, 7, 7, -5);
    gltf_assert_refused(*state, arrays, SKINNED("[]"), "its mesh uses joint 0, and its skin has 0");
    gltf_assert_refused(*state, arrays, SKINNED("[1, 2]"), "2 joints, and 1 inverse bind");
}

// --- Clips ---

#define CLIP(path, sampler)                                                                        \
    "'animations': [{'name': 'wave', 'samplers': [{'input': 1, 'output': 2" sampler "}],"          \
    "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': '" path                             \
    "'}}]}]," GLTF_SHOWN("", ", 'targets': [{}, {}]")
#define CUBIC ", 'interpolation': 'CUBICSPLINE'"

static const sp_track *only_track(const sp_model_description *model)
{
    assert_int_equal(model->clip_count, 1);
    assert_string_equal(model->clips[0].name, "wave");
    assert_int_equal(model->clips[0].track_count, 1);
    return model->clips[0].tracks;
}

static void keys_and_their_slopes_are_mirrored(void **state)
{
    const gltf_array *vectors = GLTF_ARRAYS({GLTF_TRIANGLE}, {GLTF_FLOATS(1, 0.5f)},
                                            {GLTF_FLOATS(3, 1, 2, 3, 4, 5, 6, 7, 8, 9)});
    const sp_track *track = only_track(gltf_read(*state, vectors, CLIP("translation", CUBIC)));
    assert_int_equal(track->curve, SP_CURVE_CUBIC);
    assert_int_equal(track->key_count, 1);
    assert_floats(track->times, 0.5f);
    assert_floats(track->values, 1, 2, -3, 4, 5, -6, 7, 8, -9);
    track = only_track(gltf_read(*state, vectors, CLIP("scale", CUBIC)));
    assert_int_equal(track->kind, SP_TRACK_SCALE);
    assert_floats(track->values, 1, 2, 3, 4, 5, 6, 7, 8, 9);
    track = only_track(gltf_read(*state,
                                 GLTF_ARRAYS({GLTF_TRIANGLE}, {GLTF_FLOATS(1, 0)},
                                             {GLTF_FLOATS(4, 1, 2, 3, 4, 0, 0, 0, 1, 0, 0, 0, 0)}),
                                 CLIP("rotation", CUBIC)));
    assert_floats(track->values, -1, -2, 3, 4, 0, 0, 0, 1, 0, 0, 0, 0);
}

static void keys_may_be_fractions_of_integers(void **state)
{
    const sp_track *track =
        only_track(gltf_read(*state,
                             GLTF_ARRAYS({GLTF_TRIANGLE}, {GLTF_FLOATS(1, 0)},
                                         {GLTF_INT16(4, 0, 23170, 0, 23170), "'normalized': true"}),
                             CLIP("rotation", "")));
    assert_int_equal(track->curve, SP_CURVE_LINEAR);
    assert_floats(track->values, 0, -ROOT_HALF, 0, ROOT_HALF);
    track =
        only_track(gltf_read(*state,
                             GLTF_ARRAYS({GLTF_TRIANGLE}, {GLTF_FLOATS(1, 0, 1)},
                                         {GLTF_UINT8(1, 0, 51, 102, 255), "'normalized': true"}),
                             CLIP("weights", ", 'interpolation': 'STEP'")));
    assert_int_equal(track->curve, SP_CURVE_STEP);
    assert_int_equal(track->weight_count, 2);
    assert_floats(track->values, 0, 0.2f, 0.4f, 1);
}

static void a_senseless_channel_is_left_out_with_a_warning(void **state)
{
    static const char *const faults[][2] = {
        {CLIP("scale", ""), "animation 0: a channel is left out: its times are out of order"},
        {CLIP("scale", CUBIC), "its values do not match its times"},
        {CLIP("colour", ""), "its \"path\" is unknown"},
        {CLIP("scale", ", 'interpolation': 'SMOOTH'"), "its \"interpolation\" is unknown"},
    };
    const gltf_array *arrays =
        GLTF_ARRAYS({GLTF_TRIANGLE}, {GLTF_FLOATS(1, 1, 0)}, {GLTF_ZEROS(3, 2)});
    for (size_t i = 0; i < SP_COUNT_OF(faults); i++) {
        const sp_model_description *model =
            gltf_read_warned(*state, arrays, faults[i][0], faults[i][1]);
        assert_int_equal(model->clips[0].track_count, 0);
    }
}

// --- Cameras and lights ---

static void cameras_keep_their_lenses(void **state)
{
    const sp_model_description *model = gltf_read_warned(
        *state, ONE_TRIANGLE,
        "'nodes': [{'camera': 0}, {'camera': 1}, {'camera': 2}], 'cameras': ["
        "{'type': 'perspective', 'perspective': {'yfov': 0.7, 'znear': 0.5}},"
        "{'type': 'orthographic', 'orthographic': {'xmag': 9, 'ymag': 3, 'znear': 0, 'zfar': 8}},"
        "{'type': 'perspective', 'perspective': {'yfov': 45, 'znear': 1}}]",
        "camera 2: its view is impossible");
    assert_int_equal(model->nodes[0].camera->projection, SP_PROJECTION_PERSPECTIVE);
    assert_floats(&model->nodes[0].camera->fov, 0.7f, 0, 0.5f, 500000);
    assert_int_equal(model->nodes[1].camera->projection, SP_PROJECTION_ORTHOGRAPHIC);
    assert_floats(&model->nodes[1].camera->height, 6, 0, 8);
    assert_null(model->nodes[2].camera);
}

#define LIT(number) "{'extensions': {'KHR_lights_punctual': {'light': " #number "}}}"

static void a_light_of_pi_lux_is_1(void **state)
{
    const sp_model_description *model =
        gltf_read(*state, ONE_TRIANGLE,
                  "'extensions': {'KHR_lights_punctual': {'lights': ["
                  "{'type': 'directional', 'intensity': 6.2831853, 'color': [1, 0.5, 0]},"
                  "{'type': 'spot', 'range': 4, 'spot': {'innerConeAngle': 0.25}}]}},"
                  "'nodes': [" LIT(0) "," LIT(1) "]");
    const sp_light_desc *sun = model->nodes[0].light;
    assert_int_equal(sun->kind, SP_LIGHT_DIRECTIONAL);
    assert_floats(&sun->diffuse, 2, 1, 0);
    assert_floats(&sun->direction, 0, 0, 1);
    const sp_light_desc *spot = model->nodes[1].light;
    assert_int_equal(spot->kind, SP_LIGHT_SPOT);
    assert_floats(&spot->diffuse, 1 / SP_PI);
    assert_floats(&spot->range, 4, 0, 0, 1);
    assert_floats(&spot->inner_angle, 0.25f, SP_PI / 4);
    assert_true(spot->soft_range);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gltf_test(a_buffer_is_a_data_uri_or_a_file),
        gltf_test(a_glb_that_is_cut_anywhere_is_refused),
        gltf_test(what_is_not_supported_is_named),
        gltf_test(a_malformed_property_is_refused_with_its_place),
        gltf_test(a_transform_is_mirrored_as_its_parts_or_as_a_matrix),
        gltf_test(a_scene_is_chosen_by_the_file_or_by_name_or_number),
        gltf_test(nodes_may_be_many_and_as_deep_as_the_limit),
        gltf_test(instances_are_children_that_show_the_mesh),
        gltf_test(a_skin_brings_its_joints_from_outside_the_scene),
        gltf_test(keys_and_their_slopes_are_mirrored),
        gltf_test(keys_may_be_fractions_of_integers),
        gltf_test(a_senseless_channel_is_left_out_with_a_warning),
        gltf_test(cameras_keep_their_lenses),
        gltf_test(a_light_of_pi_lux_is_1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
