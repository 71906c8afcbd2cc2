// Hierarchies, handles and lifetimes.
#include "stage.h"

enum {
    CROWD = 60,
    DEEP = 100000
};

// What the scene should hold, kept the slow and obvious way.
typedef struct shadow_object {
    sp_object handle; // Zero once it is destroyed.
    int parent;       // -1 for none.
    sp_mat4 transform;
} shadow_object;

static bool descends_from(const shadow_object *objects, int index, int ancestor)
{
    while (index >= 0 && index != ancestor) {
        index = objects[index].parent;
    }
    return index == ancestor;
}

static void assert_placed(sp_scene *scene, const shadow_object *objects, int index)
{
    sp_mat4 world = sp_mat4_identity();
    for (int i = index; i >= 0; i = objects[i].parent) {
        world = sp_mat4_multiply(world, objects[i].transform);
    }
    sp_object_info info = sp_object_describe(scene, objects[index].handle);
    int parent = objects[index].parent;
    assert_true(info.parent.id == (parent < 0 ? 0 : objects[parent].handle.id));
    for (int i = 0; i < 16; i++) {
        float expected = world.m[i / 4][i % 4];
        assert_near(info.world.m[i / 4][i % 4], expected, 1e-3 * (1 + fabsf(expected)));
    }
}

static void destroy_with_descendants(sp_scene *scene, shadow_object *objects, int index)
{
    sp_object_destroy(scene, objects[index].handle);
    for (int i = 0; i < CROWD; i++) {
        if (objects[i].handle.id && descends_from(objects, i, index)) {
            assert_null(sp_object_describe(scene, objects[i].handle).name);
            objects[i].handle.id = 0;
        }
    }
}

static void random_edits_keep_every_world_matrix_right(void **state)
{
    shadow_object objects[CROWD] = {0};
    uint64_t seed = 3;
    for (int step = 0; step < 20000; step++) {
        int index = (int)(test_random(&seed) % CROWD);
        int other = (int)(test_random(&seed) % CROWD);
        uint32_t action = test_random(&seed) % 16;
        shadow_object *object = &objects[index];
        sp_object parent = objects[other].handle;
        if (!object->handle.id) {
            *object = (shadow_object){stage_object(*state, (sp_object_desc){.parent = parent}),
                                      parent.id ? other : -1, sp_mat4_identity()};
        } else if (action == 0) {
            destroy_with_descendants(*state, objects, index);
        } else if (action == 1) {
            sp_scene_bounds(*state, (sp_object){0});
        } else if (action < 5) {
            bool cycle = parent.id && descends_from(objects, other, index);
            assert_int_equal(sp_object_set_parent(*state, object->handle, parent), !cycle);
            object->parent = cycle ? object->parent : parent.id ? other : -1;
        } else if (action < 10) {
            object->transform = stage_random_transform(&seed, 2);
            assert_ok(sp_object_set_transform(*state, object->handle, object->transform));
        } else {
            assert_placed(*state, objects, index);
        }
    }
}

static void a_hierarchy_may_be_very_deep(void **state)
{
    sp_object root = stage_object(*state, (sp_object_desc){0});
    sp_object last = root;
    for (int i = 0; i < DEEP; i++) {
        sp_object next = stage_object(*state, (sp_object_desc){.position = {1, 0, 0}});
        assert_ok(sp_object_set_parent(*state, next, last));
        last = next;
    }
    sp_object_set_parent(*state, stage_card(*state, stage_paint(*state, SP_RED), (sp_vec3){0}, 2),
                         last);
    sp_object copy = sp_object_clone(*state, root);
    sp_object_set_position(*state, copy, (sp_vec3){-DEEP, 0, 0});
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 32, 32, 0, SP_RED);
    sp_object_destroy(*state, copy);
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 32, 32, 0, SP_TRANSPARENT);
}

static void hiding_an_object_hides_its_descendants(void **state)
{
    sp_object group = stage_object(*state, (sp_object_desc){.position = {2, 0, 0}});
    sp_object card = stage_card(*state, stage_paint(*state, SP_RED), (sp_vec3){0}, 2);
    sp_object_set_parent(*state, card, group);
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 48, 32, 0, SP_RED);

    sp_object_set_flags(*state, group, SP_OBJECT_HIDDEN);
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 48, 32, 0, SP_TRANSPARENT);
    assert_true(sp_bounds_is_empty(sp_scene_bounds(*state, card)));
    sp_object_set_parent(*state, card, (sp_object){0});
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 32, 32, 0, SP_RED);
}

static void a_clone_has_the_same_tree_and_its_own_place(void **state)
{
    sp_mesh box = stage_mesh(*state, (sp_shape){.size = {2, 4, 6}});
    sp_object car = stage_object(*state, (sp_object_desc){.name = "car"});
    sp_object axle = stage_object(*state, (sp_object_desc){.parent = car, .name = "axle"});
    stage_object(*state,
                 (sp_object_desc){box, .parent = axle, .position = {1, 0, 0}, .name = "wheel"});
    stage_object(*state, (sp_object_desc){.parent = car, .name = "roof", .user = &car});

    sp_object copy = sp_object_clone(*state, car);
    sp_object_set_position(*state, copy, (sp_vec3){10, 0, 0});
    sp_object_destroy(*state, car);
    sp_object_info first = sp_object_describe(*state, sp_object_describe(*state, copy).first_child);
    assert_string_equal(first.name, "axle");
    assert_ptr_equal(sp_object_describe(*state, first.next_sibling).user, &car);
    assert_true(sp_scene_find(*state, copy, "wheel").id == first.first_child.id);
    assert_false(sp_scene_find(*state, first.first_child, "roof").id);
    assert_vec3(sp_scene_bounds(*state, (sp_object){0}).min, 10, -2, -3, 0);
    assert_vec3(sp_scene_bounds(*state, copy).max, 12, 2, 3, 0);
}

static void bounds_are_tight_around_a_turned_mesh(void **state)
{
    sp_mesh ball = stage_mesh(*state, (sp_shape){SP_SHAPE_SPHERE, .radius = 1});
    stage_object(*state, (sp_object_desc){ball, .rotation = sp_quat_from_euler(0, SP_PI / 4, 0)});
    assert_vec3(sp_scene_bounds(*state, (sp_object){0}).max, 1, 1, 1, 1e-5);
}

static void objects_keep_a_destroyed_mesh_and_material_until_they_go(void **state)
{
    sp_object card = stage_card(*state, stage_paint(*state, SP_RED), (sp_vec3){0}, 2);
    sp_object_info info = sp_object_describe(*state, card);
    sp_mesh_destroy(*state, info.mesh);
    sp_material_destroy(*state, info.material);
    sp_material green = stage_paint(*state, SP_GREEN);
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 32, 32, 0, SP_RED);
    assert_false(sp_object_create(*state, &(sp_object_desc){info.mesh, .name = "late"}).id);
    assert_error_has("object \"late\": the mesh handle is stale");
    assert_false(sp_object_set_material(*state, card, info.material));

    assert_ok(sp_object_set_material(*state, card, green));
    assert_ok(sp_object_set_mesh(*state, card, stage_mesh(*state, (sp_shape){.size = {6, 6, 6}})));
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 10, 32, 0, SP_GREEN);
}

static void bad_meshes_objects_and_lights_are_refused_by_cause(void **state)
{
    sp_vertex corners[4] = {{{0}}, {{0, NAN, 0}}};
    assert_false(sp_mesh_create(*state, &(sp_geometry){corners, 4}).id);
    assert_error_has("vertex_count is 4");
    assert_false(sp_mesh_create(*state, &(sp_geometry){corners, 3}).id);
    assert_error_has("vertex 1: position");
    assert_false(sp_mesh_create(*state, &(sp_geometry){corners, 1, (uint32_t[]){0, 0, 1}, 3}).id);
    assert_error_has("indices[2] is 1");

    sp_object object = stage_object(*state, (sp_object_desc){.name = "crate"});
    assert_false(sp_object_set_transform(*state, object, sp_mat4_rotation_x(NAN)));
    assert_error_has("object \"crate\": the transform is not finite");
    assert_false(sp_object_set_position(*state, object, (sp_vec3){INFINITY}));
    assert_false(sp_object_set_flags(*state, object, 256));
    assert_false(sp_object_set_parent(*state, object, object));
    assert_error_has("its own ancestor");

    sp_light_desc lamp = {SP_LIGHT_POINT, .shadows = true, .cascades = 2};
    assert_false(sp_light_create(*state, &lamp).id);
    assert_error_has("only a directional light");
    stage_light(*state, (sp_light_desc){.shadows = true});
    assert_false(sp_light_create(*state, &(sp_light_desc){.shadows = true}).id);
    assert_error_has("already casts");
    assert_false(sp_light_create(*state, &(sp_light_desc){.range = -1}).id);
    assert_error_has("range is -1");
}

static void handles_of_another_scene_and_a_null_scene_fail(void **state)
{
    sp_scene *other = sp_scene_create(sp_scene_device(*state), NULL);
    sp_object foreign = stage_object(other, (sp_object_desc){0});
    sp_object_destroy(other, foreign);
    foreign = stage_object(other, (sp_object_desc){0});
    stage_object(*state, (sp_object_desc){0});
    assert_false(sp_object_set_tint(*state, foreign, SP_RED));
    assert_error_has("another scene's");
    sp_scene_destroy(other);

    sp_scene *none = sp_scene_create(NULL, NULL);
    assert_null(none);
    assert_false(sp_mesh_from_shape(none, NULL).id || sp_material_create(none, NULL).id ||
                 sp_light_create(none, NULL).id || sp_object_create(none, NULL).id ||
                 sp_object_clone(none, foreign).id || sp_scene_find(none, foreign, "").id ||
                 sp_scene_pick(none, (sp_ray){0}).object.id || sp_scene_draw(none, NULL, NULL));
    assert_error_has("the scene is NULL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(random_edits_keep_every_world_matrix_right),
        scene_test(a_hierarchy_may_be_very_deep),
        scene_test(hiding_an_object_hides_its_descendants),
        scene_test(a_clone_has_the_same_tree_and_its_own_place),
        scene_test(bounds_are_tight_around_a_turned_mesh),
        scene_test(objects_keep_a_destroyed_mesh_and_material_until_they_go),
        scene_test(bad_meshes_objects_and_lights_are_refused_by_cause),
        scene_test(handles_of_another_scene_and_a_null_scene_fail),
    };
    return run_device_tests(tests);
}
