// What model files are found to hold, and which are refused. None of this needs a device.
#include "base/memory.h"
#include "math/samples.h"
#include "model/samples.h"
#include "support/table.h"

#include <southpaw/model.h>

#include <sys/stat.h>

#define PLY_HEADER(format, vertices, faces)                                                        \
    "ply\nformat " format " 1.0\nelement vertex " vertices                                         \
    "\nproperty float x\nproperty float y\n"                                                       \
    "property float z\nelement face " faces                                                        \
    "\nproperty list uchar int vertex_indices\nend_header\n"
#define TRIANGLE_LINES "0 0 0\n1 0 0\n0 2 3\n3 0 1 2\n"
#define TRIANGLE_OBJ "v 0 0 0\nv 1 0 0\nv 0 2 3\nf 1 2 3\n"

static sp_model_info inspect(const char *path, const sp_model_desc *desc)
{
    sp_model_info info;
    assert_ok(sp_model_inspect(path, desc, &info));
    return info;
}

static void assert_refused(const char *path, const char *reason)
{
    sp_model_info info;
    assert_false(sp_model_inspect(path, NULL, &info));
    assert_error_has(path);
    assert_error_has(reason);
    assert_int_equal(info.triangles, 0);
}

static void assert_is_the_triangle(const char *path)
{
    sp_model_info info = inspect(path, NULL);
    assert_int_equal(info.triangles, 1);
    assert_vector(info.bounds.min, 0, (sp_vec3){0, 0, -3});
    assert_vector(info.bounds.max, 0, (sp_vec3){1, 2, 0});
}

static void every_format_has_its_z_negated(void **state)
{
    (void)state;
    assert_is_the_triangle(write_text("a.obj", TRIANGLE_OBJ));
    assert_is_the_triangle(write_text("a.ply", PLY_HEADER("ascii", "3", "1") TRIANGLE_LINES));
    assert_is_the_triangle(write_text("a.off", "OFF\n# A comment\n3 1 0\n" TRIANGLE_LINES));
    assert_is_the_triangle(
        write_text("a.stl", "solid a\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\n"
                            "vertex 1 0 0\nvertex 0 2 3\nendloop\nendfacet\nendsolid a\n"));
}

static void a_file_as_people_save_it_reads_like_a_clean_one(void **state)
{
    (void)state;
    assert_is_the_triangle(write_text("modèle 100%s.OBJ", TRIANGLE_OBJ));
    assert_is_the_triangle(write_text("bom.obj", "\xef\xbb\xbf" TRIANGLE_OBJ));
    assert_is_the_triangle(
        write_text("windows.obj", "v 0 0 0\r\n\r\nv 1 0 0 \r\nv 0 2 3\r\nf 1 2 3"));
    assert_is_the_triangle(
        write_text("indented.obj", "  v 0 0 0\n\tv 1 0 0\n v\t0 2 3\n  f 1 2 3 # top\n"));
}

static void no_way_of_writing_an_obj_vertex_shifts_the_others(void **state)
{
    (void)state;
    const char *const starts[] = {
        " v 0 0 0\n",
        "v .0 .0 .0\n",
        "v 0 0 0 1\n",
        "v 0 \\\r\n0 0\r",
        "# From C:\\models\\\nv 0 0 0#1\n",
    };
    for (size_t i = 0; i < SP_COUNT_OF(starts); i++) {
        char text[128];
        snprintf(text, sizeof text, "%sv 1 0 0\nv 0 2 3\nv 9 9 9\nf 1 2 3\n", starts[i]);
        assert_is_the_triangle(write_text("a.obj", text));
    }
    assert_refused(write_text("a.obj", "# 1\r\n\r\nv 0 0\r\n" TRIANGLE_OBJ),
                   "line 3: a vertex needs");
}

static void a_mesh_counts_at_every_node_that_shows_it(void **state)
{
    (void)state;
    // A quarter turn about Y takes the file's +X to its -Z, which is Southpaw's +Z.
    sp_model_info info = inspect(
        write_gltf("'materials': [{}], 'nodes': [{'children': [1, 2], 'translation': [0, 10, 0]},"
                   "{'mesh': 0, 'translation': [0, 0, 4]},"
                   "{'children': [3], 'rotation': [0, 0.70710678, 0, 0.70710678]},"
                   "{'mesh': 0, 'translation': [5, 0, 0], 'scale': [2, 3, 1]}]"),
        NULL);
    assert_int_equal(info.triangles, 4);
    assert_int_equal(info.nodes, 4);
    assert_int_equal(info.meshes, 1);
    assert_int_equal(info.materials, 1);
    assert_vector(info.bounds.min, 1e-5, (sp_vec3){-1, 7, -4});
    assert_vector(info.bounds.max, 1e-5, (sp_vec3){1, 13, 7});
}

static void z_up_stands_a_model_up(void **state)
{
    (void)state;
    sp_model_info info = inspect(write_text("a.obj", TRIANGLE_OBJ), &(sp_model_desc){.z_up = true});
    assert_vector(info.bounds.min, 0, (sp_vec3){0, 0, 0});
    assert_vector(info.bounds.max, 0, (sp_vec3){1, 3, 2});
}

static void an_fbx_file_comes_upright_and_in_metres(void **state)
{
    (void)state;
    sp_model_info info = inspect(
        write_json(
            "a.fbx",
            "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
            "GlobalSettings: {\nProperties70: {\nP: 'UpAxis', 'int', 'Integer', '',2\n"
            "P: 'FrontAxis', 'int', 'Integer', '',1\nP: 'FrontAxisSign', 'int', 'Integer', '',-1\n"
            "P: 'UnitScaleFactor', 'double', 'Number', '',10\n}\n}\n"
            "Objects: {\nGeometry: 1, 'Geometry::a', 'Mesh' {\nVertices: *9 {\na: "
            "0,0,0,1,0,0,0,2,3\n}\n"
            "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\nModel: 2, 'Model::a', 'Mesh' {\n}\n}\n"
            "Connections: {\nC: 'OO',2,0\nC: 'OO',1,2\n}\n"),
        NULL);
    assert_vector(info.bounds.max, 1e-6, (sp_vec3){0.1f, 0.3f, 0.2f});
}

static void keep_message(void *user, sp_log_level level, const char *message)
{
    assert_int_equal(level, SP_LOG_WARNING);
    snprintf(user, 256, "%s", message);
}

static void what_is_left_out_gets_a_warning(void **state)
{
    (void)state;
    char message[256] = "";
    sp_model_desc desc = {.logger = {keep_message, message}};
    inspect(write_text("clean.obj", TRIANGLE_OBJ), &desc);
    assert_string_equal(message, "");
    sp_model_info info = inspect(write_text("wires.obj", TRIANGLE_OBJ "v 9 9 9\nl 1 4\n"), &desc);
    assert_string_equal(message, "wires.obj: its points and lines are left out");
    assert_vector(info.bounds.max, 0, (sp_vec3){1, 2, 0});
    inspect(write_text("bare.obj", "mtllib gone.mtl\n" TRIANGLE_OBJ), &desc);
    assert_string_equal(message, "bare.obj: material file \"gone.mtl\" was not found");
}

static void bad_files_are_refused_by_name_with_the_cause(void **state)
{
    (void)state;
    const char *const cases[][3] = {
        {"empty.obj", "", "empty"},
        {"prose.obj", "There is nothing to see here.\n", "no triangles"},
        {"prose.txt", "There is nothing to see here.\n", "not a kind of model"},
        {"wires.obj", "v 0 0 0\nv 1 1 1\nl 1 2\n", "only points or lines"},
        {"wide.obj", "\xff\xfev", "UTF-16"},
        {"index.obj", "v 0 0 0\nv 1 0 0\nf 1 2 99\n", "out of range"},
        {"nan.obj", "v nan 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "finite"},
        {"huge.obj", "v 1e99 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "finite position"},
        {"syntax.gltf", "{\"asset\": }", "at byte 10"},
        {"short.glb", "glTF", "cut short"},
        {"claims.glb", "glTF2222~~~~~~~~JSON{}", "cut short"},
        {"faces.ply", PLY_HEADER("ascii", "3", "2") TRIANGLE_LINES, "cut short"},
        {"vertices.ply", PLY_HEADER("binary_little_endian", "30000000", "1") "1234", "cut short"},
        {"header.ply", "ply\nformat ascii 1.0\n", "cut short"},
        {"vertices.off", "OFF\n30000000 1 0\n" TRIANGLE_LINES, "cut short"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        assert_refused(write_text(cases[i][0], cases[i][1]), cases[i][2]);
    }
    assert_refused("absent.obj", "No such file");
    assert_false(sp_model_inspect(NULL, NULL, &(sp_model_info){0}));
    assert_false(sp_model_inspect("prose.obj", NULL, NULL));
}

static void a_folder_is_taken_as_it_is_named_though_uris_are_unescaped(void **state)
{
    (void)state;
    mkdir("my%20models", 0777);
    assert_int_equal(rename(write_deep_gltf(1), "my%20models/a.gltf"), 0);
    assert_int_equal(rename("the squäre.bin", "my%20models/the squäre.bin"), 0);
    assert_int_equal(inspect("my%20models/a.gltf", NULL).triangles, 2);
}

static void a_gltf_file_without_its_buffer_names_it(void **state)
{
    (void)state;
    const char *path = write_deep_gltf(1);
    assert_int_equal(remove("the squäre.bin"), 0);
    assert_refused(path, "squäre.bin");
}

static void nodes_must_form_a_tree_within_the_depth_limit(void **state)
{
    (void)state;
    assert_int_equal(inspect(write_deep_gltf(SP_MAX_MODEL_DEPTH), NULL).nodes, SP_MAX_MODEL_DEPTH);
    assert_refused(write_deep_gltf(SP_MAX_MODEL_DEPTH + 1), "limit of 1024");
    assert_refused(write_deep_collada(SP_MAX_MODEL_DEPTH), "limit of 1024");
    assert_refused(write_deep_gltf(100000), "limit of 1024");
    assert_refused(write_gltf("'nodes': [{'children': [1]}, {'children': [0]}]"), "loop");
    assert_refused(write_gltf("'nodes': [{'children': [1, 1]}, {}]"), "child twice");
    assert_refused(write_gltf("'nodes': [{'children': [1]}]"), "does not exist");
}

static void assert_corner(test_table *index, const char *column, sp_vec3 in_file)
{
    double expected[3];
    assert_int_equal(test_table_numbers(index, column, expected, 3), 3);
    sp_vec3 corner = {(float)expected[0], (float)expected[1], (float)expected[2]};
    // The index gives six digits.
    assert_vector(in_file, 1e-5 * fmaxf(1, sp_vec3_length(corner)), corner);
}

static void outside_models_have_the_triangles_and_bounds_of_their_index(void **state)
{
    (void)state;
    test_table index;
    int count = 0;
    for (test_table_open(&index, "models/index.tsv"); test_table_next(&index); count++) {
        const char *path = test_table_file(&index, "models");
        int triangles = test_table_int(&index, "triangles");
        if (triangles == 0) {
            assert_refused(path, ": ");
            continue;
        }
        sp_model_info info = inspect(path, NULL);
        sp_bounds box = info.bounds;
        assert_int_equal(info.triangles, triangles);
        assert_corner(&index, "bbox_min", (sp_vec3){box.min.x, box.min.y, -box.max.z});
        assert_corner(&index, "bbox_max", (sp_vec3){box.max.x, box.max.y, -box.min.z});
    }
    assert_true(count > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_has_its_z_negated),
        cmocka_unit_test(a_file_as_people_save_it_reads_like_a_clean_one),
        cmocka_unit_test(no_way_of_writing_an_obj_vertex_shifts_the_others),
        cmocka_unit_test(a_mesh_counts_at_every_node_that_shows_it),
        cmocka_unit_test(z_up_stands_a_model_up),
        cmocka_unit_test(an_fbx_file_comes_upright_and_in_metres),
        cmocka_unit_test(what_is_left_out_gets_a_warning),
        cmocka_unit_test(bad_files_are_refused_by_name_with_the_cause),
        cmocka_unit_test(a_folder_is_taken_as_it_is_named_though_uris_are_unescaped),
        cmocka_unit_test(a_gltf_file_without_its_buffer_names_it),
        cmocka_unit_test(nodes_must_form_a_tree_within_the_depth_limit),
        cmocka_unit_test(outside_models_have_the_triangles_and_bounds_of_their_index),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
