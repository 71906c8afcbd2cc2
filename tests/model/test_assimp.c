// The formats that assimp reads.
#include "base/file.h"
#include "base/memory.h"
#include "math/samples.h"
#include "model/samples.h"

#include <southpaw/model.h>

#include <stdio.h>
#include <string.h>

#ifndef _WIN32
#include <glob.h>
#endif

#define ASSIMP_MODELS "/usr/share/assimp/models/"

#define PLY_HEADER(format, vertices, faces, end)                                                   \
    "ply" end "format " format " 1.0" end "element vertex " vertices end "property float x" end    \
    "property float y" end "property float z" end "element face " faces end                        \
    "property list uchar int vertex_indices" end "end_header" end
#define TRIANGLE_LINES "0 0 0\n1 0 0\n0 2 3\n3 0 1 2\n"

static sp_model_info inspect(const char *path)
{
    sp_model_info info;
    assert_ok(sp_model_inspect(path, NULL, &info));
    return info;
}

static void assert_refused(const char *path, const char *reason)
{
    assert_null(sp_model_read(path, NULL));
    assert_error_has(path);
    assert_error_has(reason);
}

static void assert_is_the_triangle(const char *path)
{
    sp_model_info info = inspect(path);
    assert_int_equal(info.triangles, 1);
    assert_vector(info.bounds.min, 1e-30, (sp_vec3){0, 0, -3});
    assert_vector(info.bounds.max, 0, (sp_vec3){1, 2, 0});
}

// The bounds of a model at a time of its first clip.
static sp_bounds bounds_at(const char *path, float seconds)
{
    sp_device *device = sp_device_create(&(sp_device_desc){SP_BACKEND_CPU, 8, 8, .threads = 1});
    sp_scene *scene = sp_scene_create(device, NULL);
    sp_model *model = sp_model_load(scene, path, NULL);
    sp_object copy = sp_model_place(model, NULL);
    assert_ok(copy.id && sp_clip_seek(scene, copy, NULL, seconds));
    sp_bounds bounds = sp_scene_bounds(scene, copy);
    sp_model_destroy(model);
    sp_scene_destroy(scene);
    sp_device_destroy(device);
    return bounds;
}

static void every_format_has_its_z_negated(void **state)
{
    (void)state;
    assert_is_the_triangle(write_text("a.ply", PLY_HEADER("ascii", "3", "1", "\n") TRIANGLE_LINES));
    assert_is_the_triangle(write_text("a.off", "OFF\n# A comment\n3 1 0\n" TRIANGLE_LINES));
    assert_is_the_triangle(
        write_text("a.stl", "solid a\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\n"
                            "vertex 1 0 0\nvertex 0 2 3\nendloop\nendfacet\nendsolid a\n"));
}

static void bad_files_are_refused_by_name_with_the_cause(void **state)
{
    (void)state;
    const char *const cases[][3] = {
        {"faces.ply", PLY_HEADER("ascii", "3", "2", "\n") TRIANGLE_LINES, "cut short"},
        {"vertices.ply", PLY_HEADER("binary_little_endian", "30000000", "1", "\n") "1234",
         "cut short"},
        {"header.ply", "ply\nformat ascii 1.0\n", "cut short"},
        {"vertices.off", "OFF\n30000000 1 0\n" TRIANGLE_LINES, "cut short"},
        {"wires.off", "OFF\n2 1 0\n0 0 0\n1 1 1\n2 0 1\n", "only points or lines"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        assert_refused(write_text(cases[i][0], cases[i][1]), cases[i][2]);
    }
    assert_refused(write_deep_collada(SP_MAX_MODEL_DEPTH), "limit of 1024");
}

// --- PLY ---

static void binary_ply_data_may_begin_with_any_byte(void **state)
{
    (void)state;
    const char *const headers[] = {PLY_HEADER("binary_little_endian", "3", "1", "\n"),
                                   PLY_HEADER("binary_little_endian", "3", "1", "\r\n")};
    const float vertices[9] = {0, 0, 0, 1, 0, 0, 0, 2, 3};
    const uint8_t face[13] = {3, [5] = 1, [9] = 2};
    for (int i = 0; i < 2 * 256; i++) {
        uint8_t file[512];
        size_t length = (size_t)snprintf((char *)file, sizeof file, "%s", headers[i / 256]);
        memcpy(file + length, vertices, sizeof vertices);
        memcpy(file + length + sizeof vertices, face, sizeof face);
        file[length] = (uint8_t)i;
        assert_ok(sp_file_write("a.ply", file, length + sizeof vertices + sizeof face));
        assert_is_the_triangle("a.ply");
    }
}

static void the_reported_ply_file_has_two_triangles(void **state)
{
    (void)state;
    sp_model_info info = inspect(test_data_path("faults/ply/first-byte-0a.ply"));
    assert_int_equal(info.triangles, 2);
    assert_vector(info.bounds.min, 1e-5, (sp_vec3){-1, -1, 0});
    assert_vector(info.bounds.max, 1e-5, (sp_vec3){1, 1, 0});
}

// --- FBX ---

// The triangle, in a node that has these properties.
static const char *write_fbx(const char *settings, const char *properties, const char *objects,
                             const char *connections)
{
    char text[4096];
    snprintf(text, sizeof text,
             "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
             "GlobalSettings: {\nProperties70: {\n%s}\n}\n"
             "Objects: {\nGeometry: 1, 'Geometry::a', 'Mesh' {\n"
             "Vertices: *9 {\na: 0,0,0,1,0,0,0,2,3\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
             "Model: 2, 'Model::a', 'Mesh' {\nProperties70: {\n%s}\n}\n%s}\n"
             "Connections: {\nC: 'OO',2,0\nC: 'OO',1,2\n%s}\n",
             settings, properties, objects, connections);
    return write_json("a.fbx", text);
}

#define FBX_UNITS(centimetres) "P: 'UnitScaleFactor', 'double', 'Number', ''," #centimetres "\n"
#define FBX_Z_UP                                                                                   \
    "P: 'UpAxis', 'int', 'Integer', '',2\nP: 'FrontAxis', 'int', 'Integer', '',1\n"                \
    "P: 'FrontAxisSign', 'int', 'Integer', '',-1\n"

// Object 5 is a curve node of the clip "Move", and 6 a curve with keys at 0 and 1 second.
#define FBX_CLIP(values)                                                                           \
    "AnimationStack: 3, 'AnimStack::Move', '' {\n}\nAnimationLayer: 4, 'AnimLayer::a', '' {\n}\n"  \
    "AnimationCurveNode: 5, 'AnimCurveNode::a', '' {\n}\nAnimationCurve: 6, 'AnimCurve::', '' {\n" \
    "KeyTime: *2 {\na: 0,46186158000\n}\nKeyValueFloat: *2 {\na: " values "\n}\n}\n"
#define FBX_CLIP_LINKS "C: 'OO',4,3\nC: 'OO',5,4\n"
#define FBX_METRES_AT_30_FRAMES FBX_UNITS(100) "P: 'TimeMode', 'enum', '', '',6\n"

static void an_fbx_file_comes_upright_and_in_metres(void **state)
{
    (void)state;
    assert_vector(inspect(write_fbx(FBX_Z_UP FBX_UNITS(1), "", "", "")).bounds.max, 1e-7,
                  (sp_vec3){0.01f, 0.03f, 0.02f});
    assert_vector(inspect(write_fbx(FBX_Z_UP FBX_UNITS(10), "", "", "")).bounds.max, 1e-6,
                  (sp_vec3){0.1f, 0.3f, 0.2f});
    assert_is_the_triangle(write_fbx(FBX_UNITS(100), "", "", ""));
}

static void an_fbx_clip_applies_a_pre_rotation_and_a_translation_once(void **state)
{
    (void)state;
    const char *path = write_fbx(
        FBX_METRES_AT_30_FRAMES,
        "P: 'PreRotation', 'Vector3D', 'Vector', '',0,0,90\n"
        "P: 'Lcl Translation', 'Lcl Translation', '', 'A',10,0,0\n",
        FBX_CLIP("0,90"), FBX_CLIP_LINKS "C: 'OP',5,2, 'Lcl Rotation'\nC: 'OP',6,5, 'd|Z'\n");
    assert_vector(inspect(path).bounds.min, 1e-5, (sp_vec3){8, 0, -3});
    assert_vector(bounds_at(path, 0).min, 1e-5, (sp_vec3){8, 0, -3});
    assert_vector(bounds_at(path, 1).min, 1e-5, (sp_vec3){9, -2, -3});
}

static void an_fbx_clip_moves_a_blend_shape(void **state)
{
    (void)state;
    const char *path = write_fbx(
        FBX_METRES_AT_30_FRAMES, "",
        FBX_CLIP("0,100") "Deformer: 7, 'Deformer::a', 'BlendShape' {\n}\n"
                          "Deformer: 8, 'SubDeformer::a', 'BlendShapeChannel' {\n}\n"
                          "Geometry: 9, 'Geometry::b', 'Shape' {\nIndexes: *1 {\na: 1\n}\n"
                          "Vertices: *3 {\na: 4,0,0\n}\nNormals: *3 {\na: 0,0,0\n}\n}\n",
        FBX_CLIP_LINKS "C: 'OO',7,1\nC: 'OO',8,7\nC: 'OO',9,8\nC: 'OP',5,8, 'DeformPercent'\n"
                       "C: 'OP',6,5, 'd|DeformPercent'\n");
    assert_is_the_triangle(path);
    assert_vector(bounds_at(path, 0.5f).max, 1e-5, (sp_vec3){3, 2, 0});
}

// --- X, which is left-handed, and so comes as it is written ---

static void a_bone_moves_its_vertices_and_the_rest_stay_with_their_node(void **state)
{
    (void)state;
    const char *path = write_boned_triangle();
    sp_model_info info = inspect(path);
    assert_vector(info.bounds.min, 0, (sp_vec3){-1, 0, 0});
    assert_vector(info.bounds.max, 0, (sp_vec3){0, 6, 3});
    assert_vector(bounds_at(path, 1).max, 1e-6, (sp_vec3){0, 7, 5});
}

// --- assimp's own models ---

static void need_file(const char *path)
{
    if (!sp_file_get_stamp(path, &(sp_file_stamp){0})) {
        skip();
    }
}

// Its head is a mesh of its own, which only its bones bring to the body.
static void the_x_character_is_whole(void **state)
{
    (void)state;
    need_file(ASSIMP_MODELS "X/BCN_Epileptic.X");
    sp_model *model = sp_model_read(ASSIMP_MODELS "X/BCN_Epileptic.X", NULL);
    sp_bounds boxes[3] = {0};
    assert_int_equal(sp_model_count(model, SP_MODEL_PARTS), SP_COUNT_OF(boxes));
    for (int i = 0; i < 3; i++) {
        int count = sp_model_part_at(model, i).geometry->vertex_count;
        sp_vec3 *positions = test_calloc((size_t)count, sizeof *positions);
        assert_ok(sp_model_part_positions(model, i, positions));
        boxes[i] = sp_bounds_empty();
        for (int j = 0; j < count; j++) {
            boxes[i] = sp_bounds_add(boxes[i], positions[j]);
        }
        test_free(positions);
    }
    int torso = sp_model_find(model, SP_MODEL_PARTS, "Torso");
    assert_in_range(torso, 0, 2);
    for (int i = 0; i < 3; i++) {
        assert_true(sp_bounds_overlaps(boxes[torso], boxes[i]));
    }
    sp_model_destroy(model);
}

#ifndef _WIN32
// Each file that may be refused, with a part of the reason.
static const char *const REFUSALS[][2] = {
    {"Collada/cameras.dae", "no triangles"},
    {"Collada/cube_UTF16LE.dae", "malformed XML"},
    {"Collada/library_animation_clips.dae", "real number"},
    {"Collada/lights.dae", "no triangles"},
    {"FBX/transparentTest.fbx", "out of range"},
    {"OBJ/box_UTF16BE.obj", "UTF-16"},
    {"OBJ/number_formats.obj", "line 11"}, // It has 3.1+e2.
    {"OBJ/point_cloud.obj", "no triangles"},
    {"PLY/issue623.ply", "no triangles"},
    {"PLY/points.ply", "no triangles"},
    {"PLY/pond.0.ply", "no triangles"},
    {"STL/triangle_with_empty_solid.stl", "no vertices"},
    {"glTF/BoxTextured-glTF-Binary/BoxTextured.glb", "cut short"},
};

static bool may_be_refused(const char *path)
{
    for (size_t i = 0; i < SP_COUNT_OF(REFUSALS); i++) {
        if (strcmp(path + strlen(ASSIMP_MODELS), REFUSALS[i][0]) == 0) {
            return strstr(sp_error(), path) && strstr(sp_error(), REFUSALS[i][1]);
        }
    }
    return false;
}

static void ignore_message(void *user, sp_log_level level, const char *message)
{
    (void)user;
    (void)level;
    (void)message;
}

static bool load_and_play(sp_scene *scene, const char *path)
{
    sp_model *model = sp_model_load(scene, path, &(sp_model_desc){.logger = {ignore_message}});
    sp_object copy = sp_model_place(model, NULL);
    bool worked = copy.id != 0;
    if (worked && sp_model_count(model, SP_MODEL_CLIPS) > 0) {
        worked = sp_clip_seek(scene, copy, NULL, sp_model_clip_duration(model, 0) / 2);
    }
    sp_model_destroy(model);
    return worked;
}

static void assimps_test_models_load_but_for_those_that_are_named(void **state)
{
    (void)state;
    static const char *const PATTERNS[] = {
        "3DS/*.3[dD][sS]",
        "Collada/*.[dD][aA][eE]",
        "FBX/*.fbx",
        "OBJ/*.obj",
        "OFF/*.off",
        "PLY/*.ply",
        "STL/*.[sS][tT][lL]",
        "X/*.[xX]",
        "glTF/BoxTextured-glTF*/*.gltf",
        "glTF/BoxTextured-glTF*/*.glb",
    };
    need_file(ASSIMP_MODELS "Collada/duck.dae");
    glob_t found = {0};
    for (size_t i = 0; i < SP_COUNT_OF(PATTERNS); i++) {
        char pattern[128];
        snprintf(pattern, sizeof pattern, ASSIMP_MODELS "%s", PATTERNS[i]);
        assert_int_equal(glob(pattern, i ? GLOB_APPEND : 0, NULL, &found), 0);
    }
    sp_device *device = sp_device_create(&(sp_device_desc){SP_BACKEND_CPU, 8, 8, .threads = 1});
    sp_scene *scene = sp_scene_create(device, NULL);
    int failures = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        if (!load_and_play(scene, found.gl_pathv[i]) && !may_be_refused(found.gl_pathv[i])) {
            print_error("%s\n", sp_error());
            failures++;
        }
    }
    sp_scene_destroy(scene);
    sp_device_destroy(device);
    globfree(&found);
    assert_int_equal(failures, 0);
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_has_its_z_negated),
        cmocka_unit_test(bad_files_are_refused_by_name_with_the_cause),
        cmocka_unit_test(binary_ply_data_may_begin_with_any_byte),
        cmocka_unit_test(the_reported_ply_file_has_two_triangles),
        cmocka_unit_test(an_fbx_file_comes_upright_and_in_metres),
        cmocka_unit_test(an_fbx_clip_applies_a_pre_rotation_and_a_translation_once),
        cmocka_unit_test(an_fbx_clip_moves_a_blend_shape),
        cmocka_unit_test(a_bone_moves_its_vertices_and_the_rest_stay_with_their_node),
        cmocka_unit_test(the_x_character_is_whole),
#ifndef _WIN32
        cmocka_unit_test(assimps_test_models_load_but_for_those_that_are_named),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
