// Picking and camera collision, against formulas, brute force and the drawn picture.
#include "stage.h"

enum {
    OBJECTS = 40
};

static void a_hit_gives_the_object_triangle_point_normal_and_weights(void **state)
{
    sp_vertex corners[] = {{{9, 9, 9}}, {{9, 8, 9}}, {{8, 9, 9}},
                           {{0, 0, 0}}, {{0, 1, 0}}, {{1, 0, 0}}};
    sp_mesh mesh = sp_mesh_create(*state, &(sp_geometry){corners, 6});
    for (int side = -1; side <= 1; side += 2) {
        sp_object object = stage_object(
            *state, (sp_object_desc){mesh, .position = {0, 0, 5}, .scale = {4.0f * side, 2, 1}});
        sp_hit hit = sp_scene_pick(*state, (sp_ray){{(float)side, 1, -1}, {0, 0, 2}});
        assert_true(hit.object.id == object.id);
        assert_int_equal(hit.triangle, 1);
        assert_near(hit.distance, 3, 1e-6);
        assert_vec3(hit.point, side, 1, 5, 1e-6);
        assert_vec3(hit.normal, 0, 0, -1, 1e-6);
        assert_near(hit.weights.x, 0.5, 1e-6);
        assert_near(hit.weights.y, 0.25, 1e-6);
    }
}

static void only_what_could_be_seen_is_picked(void **state)
{
    sp_object behind = stage_card(*state, (sp_material){0}, (sp_vec3){0, 0, 2}, 2);
    sp_object front = stage_card(*state, (sp_material){0}, (sp_vec3){0, 0, 1}, 2);
    sp_ray ray = {{0}, {0, 0, 1}};
    assert_true(sp_scene_pick(*state, ray).object.id == front.id);
    for (unsigned flag = SP_OBJECT_HIDDEN; flag <= SP_OBJECT_NO_COLLISION; flag *= 2) {
        sp_object_set_flags(*state, front, flag);
        bool skipped = flag == SP_OBJECT_HIDDEN || flag == SP_OBJECT_NO_PICK;
        assert_true(sp_scene_pick(*state, ray).object.id == (skipped ? behind : front).id);
    }
    ray = (sp_ray){{0, 0, 3}, {0, 0, -1}};
    assert_false(sp_scene_pick(*state, ray).object.id);
    sp_object_set_material(*state, front,
                           stage_material(*state, (sp_material_desc){.double_sided = true}));
    assert_vec3(sp_scene_pick(*state, ray).normal, 0, 0, 1, 1e-6);
    assert_false(sp_scene_pick(*state, (sp_ray){{0}, {0}}).object.id);
    assert_false(sp_scene_pick(*state, (sp_ray){{NAN}, {0, 0, 1}}).object.id);
}

// The nearest triangle of either facing, with no tree.
static float nearest_by_brute_force(const sp_geometry *geometry, const sp_mat4 *transforms,
                                    sp_ray ray)
{
    float nearest = 0;
    for (int i = 0; i < OBJECTS * geometry->index_count; i += 3) {
        sp_vec3 corners[3];
        for (int k = 0; k < 3; k++) {
            uint32_t index = geometry->indices[i % geometry->index_count + k];
            corners[k] = sp_vec3_transform_point(geometry->vertices[index].position,
                                                 transforms[i / geometry->index_count]);
        }
        float distance;
        if (sp_ray_hits_triangle(ray, corners[0], corners[1], corners[2], &distance)) {
            nearest = nearest == 0 ? distance : fminf(nearest, distance);
        }
    }
    return nearest;
}

static void random_rays_find_what_brute_force_finds(void **state)
{
    uint64_t seed = 7;
    sp_geometry *torus = sp_geometry_create(&(sp_shape){SP_SHAPE_TORUS, .columns = 10, .rows = 5});
    sp_object_desc desc = {sp_mesh_create(*state, torus),
                           stage_material(*state, (sp_material_desc){.double_sided = true})};
    sp_mat4 transforms[OBJECTS];
    for (int i = 0; i < OBJECTS; i++) {
        sp_mat4 flatten = sp_mat4_scaling((sp_vec3){1, i % 5 != 0, 1});
        transforms[i] = sp_mat4_multiply(flatten, stage_random_transform(&seed, 2));
        sp_object_set_transform(*state, stage_object(*state, desc), transforms[i]);
    }
    int hits = 0;
    for (int i = 0; i < 300; i++) {
        sp_ray ray = {stage_random_point(&seed, -2, 2)};
        ray.direction = i % 4 ? stage_random_point(&seed, -1, 1) : (sp_vec3){0, -1, 0};
        sp_hit hit = sp_scene_pick(*state, ray);
        assert_near(hit.distance, nearest_by_brute_force(torus, transforms, ray), 1e-4);
        hits += hit.object.id != 0;
    }
    assert_in_range(hits, 100, 290);
    sp_geometry_destroy(torus);
}

static void each_pixel_picks_the_object_that_it_shows(void **state)
{
    uint64_t seed = 8;
    sp_object objects[OBJECTS + 1] = {0};
    sp_material white = stage_paint(*state, SP_WHITE);
    for (int i = 1; i <= OBJECTS; i++) {
        sp_mesh mesh =
            stage_mesh(*state, (sp_shape){(sp_shape_kind)(i % 7), .columns = 8, .rows = 4});
        objects[i] = stage_object(*state, (sp_object_desc){mesh, white});
        sp_object_set_transform(*state, objects[i], stage_random_transform(&seed, 3));
        sp_object_set_tint(*state, objects[i], sp_rgb(i * STEP, 0, 0));
    }
    sp_camera camera = {.position = {0, 0, -7}, .near_z = 1};
    const sp_image *picture = stage_shoot(*state, camera, NULL);
    int different = 0;
    for (int i = 0; i < 64 * 64; i++) {
        long shown = lroundf(test_pixel(picture, i % 64, i / 64).r * 255);
        different += sp_scene_pick(*state, stage_ray(&camera, i % 64, i / 64)).object.id !=
                     objects[shown].id;
    }
    // Drawing snaps vertices to 1/256 of a pixel, so it may differ for a centre that near an edge.
    assert_in_range(different, 0, 8);
}

static void no_ray_slips_through_a_ball_of_a_million_triangles(void **state)
{
    sp_shape shape = {SP_SHAPE_SPHERE, .radius = 1, .columns = 1000, .rows = 501};
    sp_object ball =
        stage_object(*state, (sp_object_desc){stage_mesh(*state, shape), .position = {5, 0, 0}});
    assert_int_equal(sp_object_describe(*state, ball).triangles, 1000000);
    uint64_t seed = 9;
    for (int i = 0; i < 20000; i++) {
        sp_vec3 out = stage_random_point(&seed, -1, 1);
        out = sp_vec3_normalize(i % 2 ? out : (sp_vec3){0, out.y, out.z}); // Along edges too.
        sp_hit hit = sp_scene_pick(
            *state, (sp_ray){{5 + 3 * out.x, 3 * out.y, 3 * out.z}, sp_vec3_scale(out, -1)});
        assert_near(hit.distance, 2, 2e-5);
    }
}

static void many_triangles_in_one_place_give_the_first(void **state)
{
    static uint32_t indices[3000];
    sp_vertex corners[] = {{{-1, -1, 0}}, {{0, 1, 0}}, {{1, -1, 0}}};
    for (int i = 0; i < 3000; i++) {
        indices[i] = (uint32_t)i % 3;
    }
    stage_object(*state, (sp_object_desc){
                             sp_mesh_create(*state, &(sp_geometry){corners, 3, indices, 3000})});
    sp_hit hit = sp_scene_pick(*state, (sp_ray){{0, 0, -1}, {0, 0, 1}});
    assert_true(hit.object.id && hit.triangle == 0);
}

// A wall of many triangles that faces the origin from 5 away, in the direction of `yaw`.
static sp_object add_wall(sp_scene *scene, float yaw)
{
    sp_shape shape = {SP_SHAPE_PLANE, {60, 0, 60}, .columns = 40, .rows = 40};
    return stage_object(scene,
                        (sp_object_desc){stage_mesh(scene, shape),
                                         .position = {5 * sp_sin(yaw), 0, 5 * sp_cos(yaw)},
                                         .rotation = sp_quat_from_euler(-SP_PI / 2, yaw, 0)});
}

static void a_walker_slides_along_a_wall_at_any_step_size(void **state)
{
    add_wall(*state, 0);
    for (int steps = 1; steps <= 1000; steps *= 10) {
        sp_controller walker = {SP_CONTROLLER_FIRST_PERSON, .collide_with = *state, .radius = 0.5f};
        for (int i = 0; i < steps; i++) {
            sp_controller_move(&walker, &(sp_motion){.move = {12.0f / steps, 0, 30.0f / steps}});
        }
        assert_vec3(walker.camera.position, 12, 0, 4.5f, 2e-3);
        sp_controller_move(&walker, &(sp_motion){.move = {-5, 0, -2}});
        assert_vec3(walker.camera.position, 7, 0, 2.5f, 2e-3);
    }
}

static void a_walker_stops_in_a_sharp_corner_and_stays_level_at_a_slope(void **state)
{
    sp_object walls[] = {add_wall(*state, SP_PI / 3), add_wall(*state, -SP_PI / 3)};
    sp_controller walker = {SP_CONTROLLER_FIRST_PERSON, .yaw = 0.2, .collide_with = *state,
                            .radius = 0.5f};
    for (int i = 0; i < 100; i++) {
        sp_controller_move(&walker, &(sp_motion){.move.z = 0.3f});
    }
    assert_vec3(walker.position, 0, 0, 9, 5e-3);

    sp_object_set_flags(*state, walls[0], SP_OBJECT_NO_COLLISION);
    sp_object_set_transform(
        *state, walls[1],
        sp_mat4_multiply(sp_mat4_rotation_x(-SP_PI / 6), sp_mat4_translation((sp_vec3){0, 0, 20})));
    walker.yaw = 0;
    sp_controller_move(&walker, &(sp_motion){.move.z = 50});
    assert_vec3(walker.position, 0, 0, 19, 5e-3);
    walker.mode = SP_CONTROLLER_FREE;
    sp_controller_move(&walker, &(sp_motion){.move.z = 4});
    assert_vec3(walker.position, 0, sqrtf(3), 22, 5e-3);
}

static void a_flying_camera_never_enters_a_solid(void **state)
{
    sp_object_desc box = {stage_mesh(*state, (sp_shape){0}), .scale = {-2, 4, 6}};
    stage_object(*state, box);
    sp_controller flyer = {SP_CONTROLLER_FREE, .position = {3, 0, 0}, .collide_with = *state,
                           .limits = {{-2, -3, -4}, {3, 3, 4}}};
    uint64_t seed = 12;
    int touches = 0;
    for (int i = 0; i < 5000; i++) {
        sp_controller_move(&flyer, &(sp_motion){.move = stage_random_point(&seed, -2, 2)});
        sp_vec3 at = flyer.position;
        sp_vec3 nearest = sp_vec3_min(sp_vec3_max(at, (sp_vec3){-1, -2, -3}), (sp_vec3){1, 2, 3});
        assert_true(sp_vec3_distance(at, nearest) > 0.299f);
        touches += sp_vec3_distance(at, nearest) < 0.302f;
    }
    assert_true(touches > 200);
}

static void an_orbit_camera_pulls_in_before_a_wall_and_goes_out_again(void **state)
{
    add_wall(*state, SP_PI);
    stage_object(*state, (sp_object_desc){stage_mesh(*state, (sp_shape){0})}); // What it looks at.
    sp_controller orbit = {.distance = 20, .collide_with = *state, .radius = 0.5f};
    sp_controller_move(&orbit, NULL);
    assert_vec3(orbit.camera.position, 0, 0, -4.5f, 1e-3);
    sp_controller_move(&orbit, &(sp_motion){.yaw = SP_PI / 4});
    assert_vec3(orbit.camera.position, -4.5f, 0, -4.5f, 1e-3);
    sp_controller_move(&orbit, &(sp_motion){.yaw = SP_PI / 4});
    assert_vec3(orbit.camera.position, -20, 0, 0, 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(a_hit_gives_the_object_triangle_point_normal_and_weights),
        scene_test(only_what_could_be_seen_is_picked),
        scene_test(random_rays_find_what_brute_force_finds),
        scene_test(each_pixel_picks_the_object_that_it_shows),
        scene_test(no_ray_slips_through_a_ball_of_a_million_triangles),
        scene_test(many_triangles_in_one_place_give_the_first),
        scene_test(a_walker_slides_along_a_wall_at_any_step_size),
        scene_test(a_walker_stops_in_a_sharp_corner_and_stays_level_at_a_slope),
        scene_test(a_flying_camera_never_enters_a_solid),
        scene_test(an_orbit_camera_pulls_in_before_a_wall_and_goes_out_again),
    };
    return run_device_tests(tests);
}
