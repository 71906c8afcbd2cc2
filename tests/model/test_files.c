// What model files are found to hold, and which are refused. None of this needs a device.
#include "base/file.h"
#include "base/memory.h"
#include "math/samples.h"
#include "model/samples.h"
#include "support/table.h"

#include <southpaw/model.h>

#include <stdlib.h>
#include <string.h>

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

        {"wide.obj", "\xff\xfev", "UTF-16"},
        {"index.obj", "v 0 0 0\nv 1 0 0\nf 1 2 99\n", "out of range"},
        {"nan.obj", "v nan 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "finite"},
        {"huge.obj", "v 1e99 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "finite position"},
        {"syntax.gltf", "{\"asset\": }", "at byte 10"},
        {"short.glb", "glTF", "cut short"},
        {"claims.glb", "glTF2222~~~~~~~~JSON{}", "cut short"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        assert_refused(write_text(cases[i][0], cases[i][1]), cases[i][2]);
    }
    assert_refused("absent.obj", "No such file");
    assert_false(sp_model_inspect(NULL, NULL, &(sp_model_info){0}));
    assert_false(sp_model_inspect("prose.obj", NULL, NULL));
}

static void move_file(const char *from, const char *to)
{
    remove(to);
    assert_int_equal(rename(from, to), 0);
}

static void a_folder_is_taken_as_it_is_named_though_uris_are_unescaped(void **state)
{
    (void)state;
    make_sample_folder("my%20models");
    write_puppet();
    move_file("puppet.gltf", "my%20models/a.gltf");
    move_file("puppet.bin", "my%20models/puppet.bin");
    assert_int_equal(inspect("my%20models/a.gltf", NULL).triangles, 2);
}

static void a_gltf_file_without_its_buffer_names_it(void **state)
{
    (void)state;
    const char *path = write_puppet();
    assert_int_equal(remove("puppet.bin"), 0);
    assert_refused(path, "puppet.bin");
}

static void a_model_and_its_files_can_come_from_memory(void **state)
{
    (void)state;
    sp_model_file files[2] = {{"PUPPET.BIN"}};
    sp_model_desc desc = {.files = files};
    void *text = sp_file_read(write_puppet(), 1 << 20, &desc.size);
    void *buffer = sp_file_read("puppet.bin", 1 << 20, &files[0].size);
    desc.data = text;
    files[0].data = buffer;
    assert_int_equal(inspect("nowhere/a.gltf", &desc).triangles, 2);
    assert_int_equal(inspect("nowhere/no extension", &desc).triangles, 2);
    files[0].name = "other.bin";
    assert_null(sp_model_read("nowhere/a.gltf", &desc));
    assert_error_has("puppet.bin");
    free(text);
    free(buffer);

    // What follows the given size is no part of the model.
    desc = (sp_model_desc){.data = TRIANGLE_OBJ "f 3 2 1\n", .size = strlen(TRIANGLE_OBJ)};
    assert_int_equal(inspect("a.obj", &desc).triangles, 1);
    desc.data = NULL;
    assert_null(sp_model_read("a.obj", &desc));
    assert_error_has("a.obj: its data is NULL");
}

static void lists_are_counted_named_and_searched_by_name_or_number(void **state)
{
    (void)state;
    static const char *const NAMES[][2] = {
        [SP_MODEL_CLIPS] = {"Raise", "Lean"}, [SP_MODEL_CAMERAS] = {"Eye"},
        [SP_MODEL_LIGHTS] = {"Lamp"},         [SP_MODEL_SCENES] = {"Stage", "Wings"},
        [SP_MODEL_VARIANTS] = {"Green"},      [SP_MODEL_PARTS] = {"Body"},
    };
    sp_model *model = sp_model_read(write_puppet(), NULL);
    assert_ok(model);
    for (sp_model_list list = SP_MODEL_CLIPS; list <= SP_MODEL_PARTS; list++) {
        int count = NAMES[list][1] ? 2 : 1;
        assert_int_equal(sp_model_count(model, list), count);
        assert_string_equal(sp_model_name(model, list, count - 1), NAMES[list][count - 1]);
        assert_int_equal(sp_model_find(model, list, NAMES[list][count - 1]), count - 1);
        assert_int_equal(sp_model_find(model, list, "1"), count == 2 ? 1 : -1);
        assert_null(sp_model_name(model, list, count));
        assert_null(sp_model_name(model, list, -1));
    }
    assert_int_equal(sp_model_find(model, SP_MODEL_CLIPS, "%s"), -1);
    assert_error_has("puppet.gltf: there is no clip \"%s\"; it has 0 \"Raise\", 1 \"Lean\"");
    assert_int_equal(sp_model_find(model, SP_MODEL_CLIPS, "99999999999999999999"), -1);
    assert_near(sp_model_clip_duration(model, 1), 2, 0);
    assert_int_equal(sp_model_place(model, NULL).id, 0);
    assert_error_has("cannot be placed");
    sp_model_destroy(model);
}

static void bounds_and_positions_follow_the_default_pose(void **state)
{
    (void)state;
    sp_model *model = sp_model_read(write_puppet(), NULL);
    sp_model_info info = sp_model_describe(model);
    assert_int_equal(info.joints, 2);
    assert_int_equal(info.morph_targets, 1);
    assert_vector(info.bounds.min, 0, (sp_vec3){-0.5f, -1, 0});
    assert_vector(info.bounds.max, 0, (sp_vec3){1.5f, 2, 0});

    sp_model_part part = sp_model_part_at(model, 0);
    sp_vec3 positions[4];
    assert_string_equal(part.material, "Paint");
    assert_int_equal(part.geometry->vertex_count, 4);
    assert_near(part.transform.m[3][0], 0, 0);
    assert_ok(sp_model_part_positions(model, 0, positions));
    for (int i = 0; i < 4; i++) {
        sp_vec3 stored = part.geometry->vertices[i].position;
        assert_vector(positions[i], 0, (sp_vec3){stored.x + 0.5f, stored.y > 0 ? 2 : -1, 0});
    }
    assert_null(sp_model_part_at(model, 1).geometry);
    sp_model_destroy(model);
}

static void a_scene_is_chosen_only_where_there_are_scenes(void **state)
{
    (void)state;
    sp_model_desc desc = {.scene = "Wings"};
    assert_vector(inspect(write_puppet(), &desc).bounds.max, 0, (sp_vec3){1, 1, 0});
    assert_null(sp_model_read(write_text("a.obj", TRIANGLE_OBJ), &desc));
    assert_error_has("a.obj: it has no scenes");
}

static void nodes_must_form_a_tree_within_the_depth_limit(void **state)
{
    (void)state;
    assert_int_equal(inspect(write_deep_gltf(SP_MAX_MODEL_DEPTH), NULL).nodes, SP_MAX_MODEL_DEPTH);
    assert_refused(write_deep_gltf(SP_MAX_MODEL_DEPTH + 1), "limit of 1024");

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
            assert_refused(path, "no triangles");
            continue;
        }
        sp_model_info info = inspect(path, NULL);
        sp_bounds box = info.bounds;
        assert_int_equal(info.triangles, triangles);
        // The index measures triangles before they are posed.
        if (info.joints || info.morph_targets) {
            continue;
        }
        assert_corner(&index, "bbox_min", (sp_vec3){box.min.x, box.min.y, -box.max.z});
        assert_corner(&index, "bbox_max", (sp_vec3){box.max.x, box.max.y, -box.min.z});
    }
    assert_true(count > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {

        cmocka_unit_test(a_file_as_people_save_it_reads_like_a_clean_one),
        cmocka_unit_test(no_way_of_writing_an_obj_vertex_shifts_the_others),
        cmocka_unit_test(a_mesh_counts_at_every_node_that_shows_it),
        cmocka_unit_test(z_up_stands_a_model_up),

        cmocka_unit_test(what_is_left_out_gets_a_warning),
        cmocka_unit_test(bad_files_are_refused_by_name_with_the_cause),
        cmocka_unit_test(a_folder_is_taken_as_it_is_named_though_uris_are_unescaped),
        cmocka_unit_test(a_gltf_file_without_its_buffer_names_it),
        cmocka_unit_test(a_model_and_its_files_can_come_from_memory),
        cmocka_unit_test(lists_are_counted_named_and_searched_by_name_or_number),
        cmocka_unit_test(bounds_and_positions_follow_the_default_pose),
        cmocka_unit_test(a_scene_is_chosen_only_where_there_are_scenes),
        cmocka_unit_test(nodes_must_form_a_tree_within_the_depth_limit),
        cmocka_unit_test(outside_models_have_the_triangles_and_bounds_of_their_index),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
