// What collision.h promises, case by case.
#include "suite.h"

static void layers_are_inherited_until_an_object_has_its_own(void **state)
{
    sp_object root = stage_object(*state, (sp_object_desc){0});
    sp_object child = stage_object(*state, (sp_object_desc){.parent = root});
    sp_object own = stage_object(*state, (sp_object_desc){.parent = child, .layers = 8});
    assert_int_equal(sp_object_describe(*state, child).layers, 1);
    assert_ok(sp_object_set_layers(*state, root, 0x80000002));
    assert_int_equal(sp_object_describe(*state, child).layers, 0x80000002);
    assert_int_equal(sp_object_describe(*state, sp_object_clone(*state, own)).layers, 8);
    assert_ok(sp_object_set_layers(*state, own, 0));
    assert_int_equal(sp_object_describe(*state, own).layers, 0x80000002);
    assert_ok(sp_object_set_parent(*state, child, (sp_object){0}));
    assert_int_equal(sp_object_describe(*state, own).layers, 1);
    sp_object_destroy(*state, root);
    assert_false(sp_object_set_layers(*state, root, 1));
    assert_error_has("stale");
}

static void a_ray_ends_at_its_distance_and_a_stale_handle_ignores_nothing(void **state)
{
    sp_ray ray = {{0}, {0, 0, 2}};
    assert_false(sp_scene_cast_ray(*state, ray, INFINITY, NULL).object.id);
    sp_object gone = add_block(*state, (sp_vec3){-1, -1, 1}, (sp_vec3){1, 1, 2});
    sp_object_destroy(*state, gone);
    sp_object block = add_block(*state, (sp_vec3){-1, -1, 4}, (sp_vec3){1, 1, 5});
    assert_object(sp_scene_cast_ray(*state, ray, 2, &(sp_object_filter){.ignore = gone}).object,
                  block);
    assert_false(sp_scene_cast_ray(*state, ray, 1.99f, NULL).object.id);
}

static void a_shape_that_starts_in_contact_is_stopped_only_from_going_deeper(void **state)
{
    sp_object floor = add_slope(*state, (sp_vec3){0}, 0, 0.3f);
    sp_object wall = add_block(*state, (sp_vec3){10, -1, -20}, (sp_vec3){11, 5, 20});
    for (int i = 0; i < 3; i++) {
        float depth = 0.2f * i;
        sp_vec3 center = {0.1f, 0.5f - depth, 0.2f};
        sp_sweep_hit hit =
            sp_scene_sweep_sphere(*state, center, 0.5f, (sp_vec3){3, -0.01f, 0}, NULL);
        assert_object(hit.object, floor);
        assert_near(hit.fraction, 0, 0);
        assert_near(hit.depth, depth, 1e-6);
        assert_vec3(hit.normal, 0, 1, 0, 1e-6);
        assert_vec3(hit.point, 0.1f, 0, 0.2f, 1e-6);
        assert_false(
            sp_scene_sweep_sphere(*state, center, 0.5f, (sp_vec3){9, 0.01f, 4}, NULL).object.id);
        assert_near(sp_scene_sweep_sphere(*state, center, 0.5f, (sp_vec3){0}, NULL).fraction, 1, 0);
        hit = sp_scene_sweep_sphere(*state, center, 0.5f, (sp_vec3){20, 0, 7}, NULL);
        assert_object(hit.object, wall);
        assert_near(hit.fraction, 9.4 / 20, 1e-6);
    }
    sp_capsule pierced = {{0, -1, 0}, {0, 2, 0}, 0.5f};
    assert_near(sp_scene_sweep_capsule(*state, pierced, (sp_vec3){0, -1, 0}, NULL).depth, 1.5,
                1e-6);
    assert_false(sp_scene_sweep_capsule(*state, pierced, (sp_vec3){0, 9, 0}, NULL).object.id);
}

static void a_small_fast_sphere_stops_at_a_vast_triangle(void **state)
{
    sp_shape shape = {SP_SHAPE_PLANE, {1e5f, 0, 1e5f}};
    stage_object(*state, (sp_object_desc){stage_mesh(*state, shape)});
    sp_sweep_hit hit =
        sp_scene_sweep_sphere(*state, (sp_vec3){1, 3, 2}, 1e-3f, (sp_vec3){0, -1e6f, 0}, NULL);
    assert_near(3 - 1e6 * hit.fraction, 1e-3, 1e-6);
    assert_vec3(hit.normal, 0, 1, 0, 0);
}

static void overlaps_are_counted_beyond_the_capacity_and_meshes_are_hollow(void **state)
{
    add_block(*state, (sp_vec3){-9, -9, -9}, (sp_vec3){9, 9, 9});
    for (int i = 0; i < 3; i++) {
        add_block(*state, (sp_vec3){1, 0, 0}, (sp_vec3){2, 1, 1});
    }
    sp_object found[3] = {0};
    assert_int_equal(sp_scene_overlap_sphere(*state, (sp_vec3){0}, 0.99f, NULL, found, 2), 0);
    assert_int_equal(sp_scene_overlap_sphere(*state, (sp_vec3){0}, 1, NULL, found, 2), 3);
    assert_true(found[0].id && found[1].id && !found[2].id);
    assert_ok(sp_object_set_flags(*state, found[0], SP_OBJECT_NO_COLLISION));
    assert_int_equal(sp_scene_overlap_sphere(*state, (sp_vec3){0}, 9, NULL, NULL, 0), 3);
}

static void an_object_too_far_for_a_float_hides_no_other(void **state)
{
    sp_object block = add_block(*state, (sp_vec3){-1, -1, 4}, (sp_vec3){1, 1, 5});
    sp_object_desc desc = {stage_mesh(*state, (sp_shape){0}), .position = {1e35f, 0, 0},
                           .scale = {1e30f, 1e30f, 1e30f}};
    for (int i = 0; i < 4; i++) {
        desc.parent = stage_object(*state, desc);
        assert_object(sp_scene_pick(*state, (sp_ray){{0}, {0, 0, 1}}).object, block);
    }
}

static void bad_input_finds_nothing_and_is_named(void **state)
{
    add_block(*state, (sp_vec3){-1, -1, 0}, (sp_vec3){1, 1, 1});
    sp_vec3 from = {0, 0, -0.5f};
    sp_vec3 ahead = {0, 0, 1};
    assert_false(sp_scene_cast_ray(*state, (sp_ray){from, ahead}, NAN, NULL).object.id);
    assert_error_has("max_distance is");
    assert_false(sp_scene_cast_ray(NULL, (sp_ray){from, ahead}, 1, NULL).object.id);
    assert_error_has("the scene is NULL");
    assert_false(sp_scene_sweep_sphere(*state, from, 0, ahead, NULL).object.id);
    assert_error_has("radius is 0");
    assert_false(sp_scene_sweep_sphere(*state, from, 1, (sp_vec3){INFINITY}, NULL).object.id);
    assert_error_has("offset is");
    assert_false(
        sp_scene_sweep_capsule(*state, (sp_capsule){from, {NAN}, 1}, ahead, NULL).object.id);
    assert_error_has("end is");
    assert_false(sp_scene_overlap_sphere(NULL, from, 1, NULL, NULL, 0));
    assert_error_has("the scene is NULL");
    assert_false(sp_scene_overlap_sphere(*state, from, 1, NULL, NULL, 1));
    assert_error_has("objects is NULL");
    assert_false(sp_scene_overlap_sphere(*state, from, 1, NULL, NULL, -1));
    assert_error_has("capacity is -1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(layers_are_inherited_until_an_object_has_its_own),
        scene_test(a_ray_ends_at_its_distance_and_a_stale_handle_ignores_nothing),
        scene_test(a_shape_that_starts_in_contact_is_stopped_only_from_going_deeper),
        scene_test(a_small_fast_sphere_stops_at_a_vast_triangle),
        scene_test(overlaps_are_counted_beyond_the_capacity_and_meshes_are_hollow),
        scene_test(an_object_too_far_for_a_float_hides_no_other),
        scene_test(bad_input_finds_nothing_and_is_named),
        {0},
    };
    const struct CMUnitTest *groups[] = {tests, sweep_tests, change_tests};
    return test_run_groups(groups, sizeof groups / sizeof groups[0]);
}
