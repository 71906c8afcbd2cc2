// A third-person camera: by walls, past posts, and after a hero.
#include "suite.h"

#define FRAME (1.0f / 60)

static float distance_of(const sp_controller *orbit)
{
    return sp_vec3_distance(orbit->camera.position, orbit->position);
}

// The wall is at x = 0, and the target to its left.
static void an_orbit_camera_by_a_wall_keeps_its_distance_and_its_radius(void **state)
{
    add_slope(*state, (sp_vec3){0}, 90, SP_PI / 2);
    const float gaps[] = {0.2f, 0.3f, 0.31f};
    for (int i = 0; i < 3; i++) {
        sp_controller orbit = {.position.x = -gaps[i], .distance = 6, .collide_with = *state};
        for (int degrees = 0; degrees < 90; degrees++) {
            orbit.yaw = -sp_radians((float)degrees);
            sp_controller_move(&orbit, NULL);
            assert_near(orbit.camera.position.x, -fmaxf(0.3f, degrees ? 0 : gaps[i]), 1e-3);
            // Where the line of sight meets the wall.
            float most = degrees ? fminf(gaps[i] / sp_sin(sp_radians((float)degrees)), 6) : 6;
            float back = -orbit.camera.position.z / sp_cos((float)orbit.yaw);
            assert_true(back < most + 1e-3f && back > (degrees <= 1 ? 5.999f : 0.7f * most));
        }
    }
}

static void an_orbit_camera_does_not_jump_as_its_target_nears_a_wall(void **state)
{
    add_slope(*state, (sp_vec3){0}, 90, SP_PI / 2);
    sp_controller orbit = {.position.x = -1, .yaw = -0.3, .distance = 6, .collide_with = *state};
    sp_controller_move(&orbit, NULL);
    for (int i = 100; i > 0; i--) {
        sp_vec3 before = orbit.camera.position;
        orbit.position.x = -0.01f * i;
        sp_controller_move(&orbit, NULL);
        assert_true(sp_vec3_distance(before, orbit.camera.position) < 0.04f);
    }
}

static sp_object add_post(sp_scene *scene)
{
    return add_block(scene, (sp_vec3){-0.05f, -5, -2.1f}, (sp_vec3){0.05f, 5, -2});
}

static void past_a_thin_post_it_pulls_in_at_once_and_eases_out_at_any_frame_rate(void **state)
{
    add_post(*state);
    for (int rate = 10; rate <= 1000; rate *= 10) {
        sp_controller orbit = {.distance = 6, .collide_with = *state, .return_time = 0.5f};
        sp_controller_follow(&orbit, NULL, (sp_vec3){-1, 0, 0}, 1.0f / rate);
        assert_near(distance_of(&orbit), 6, 1e-5);
        sp_controller_follow(&orbit, NULL, (sp_vec3){0}, 1.0f / rate);
        assert_near(distance_of(&orbit), 1.7, 1e-5);
        for (int i = 1; i <= rate; i++) {
            sp_controller_follow(&orbit, NULL, (sp_vec3){1, 0, 0}, 1.0f / rate);
            assert_near(distance_of(&orbit), 6 - 4.3 * sp_exp(-2.0f * i / rate), 1e-3);
        }
        sp_controller_move(&orbit, NULL);
        assert_near(distance_of(&orbit), 6, 1e-5);
    }
}

static void circling_past_a_post_it_never_touches_it_or_loses_sight(void **state)
{
    add_post(*state);
    sp_controller orbit = {.yaw = -0.5, .distance = 6, .collide_with = *state, .return_time = 0.3f};
    float nearest = 6;
    float last = 6;
    for (int i = 0; i < 240; i++) {
        sp_controller_move(&orbit, &(sp_motion){.yaw = 0.01f, .dt = FRAME});
        sp_capsule sight = {orbit.position, orbit.camera.position, 0.299f};
        assert_int_equal(sp_scene_overlap_capsule(*state, sight, NULL, NULL, 0), 0);
        assert_true(distance_of(&orbit) - last <= 4.3f * FRAME / 0.3f);
        last = distance_of(&orbit);
        nearest = fminf(nearest, last);
    }
    assert_near(nearest, 1.7, 1e-3);
    assert_near(last, 6, 1e-3);
}

static void it_lags_a_moving_target_by_the_formula_at_any_frame_rate(void **state)
{
    (void)state;
    for (int rate = 1; rate <= 1000; rate *= 10) {
        sp_controller orbit = {.follow_time = 0.5f};
        for (int i = 0; i <= rate; i++) {
            sp_controller_follow(&orbit, NULL, (sp_vec3){4.0f * i / rate, 1, 0}, 1.0f / rate);
        }
        float expected = 4 - 4 * 0.5f * (1 - sp_exp(-2));
        assert_vec3(orbit.camera.position, expected, 1, -5, 2e-4);
        sp_controller_follow(&orbit, NULL, (sp_vec3){9, 9, 9}, 0);
        sp_controller_follow(&orbit, NULL, (sp_vec3){NAN}, FRAME);
        assert_error_has("the target is");
        assert_vec3(orbit.position, expected, 1, 0, 2e-4);
        orbit.following = false;
        sp_controller_follow(&orbit, NULL, (sp_vec3){7, 7, 7}, FRAME);
        assert_vec3(orbit.position, 7, 7, 7, 0);
    }
}

static void its_lag_does_not_leave_it_behind_a_wall(void **state)
{
    add_block(*state, (sp_vec3){-0.1f, -9, -9}, (sp_vec3){0.1f, 9, 9});
    sp_controller orbit = {.collide_with = *state, .follow_time = 1};
    sp_controller_follow(&orbit, NULL, (sp_vec3){-2, 0, 0}, FRAME);
    sp_controller_follow(&orbit, NULL, (sp_vec3){2, 0, 0}, FRAME);
    assert_vec3(orbit.camera.position, 0.4f, 0, -5, 1e-3);
}

static void it_ignores_a_hero_with_its_parts_and_other_layers(void **state)
{
    sp_object hero = stage_object(*state, (sp_object_desc){0});
    assert_ok(sp_object_set_parent(*state, add_post(*state), hero));
    sp_object leaves = add_block(*state, (sp_vec3){-1, -1, -5}, (sp_vec3){1, 1, -4});
    assert_ok(sp_object_set_layers(*state, leaves, 2));
    const sp_object_filter filters[] = {{0}, {.ignore = hero}, {1, hero}};
    const float distances[] = {1.7f, 3.7f, 6};
    for (int i = 0; i < 3; i++) {
        sp_controller orbit = {.distance = 6, .collide_with = *state, .filter = filters[i]};
        sp_controller_move(&orbit, NULL);
        assert_near(distance_of(&orbit), distances[i], 1e-5);
    }
}

static void with_no_easing_asked_for_it_keeps_nothing_from_frame_to_frame(void **state)
{
    add_post(*state);
    sp_controller updated = {.distance = 6, .collide_with = *state};
    sp_controller followed = updated;
    for (int x = -1; x <= 1; x++) {
        updated.position.x = (float)x;
        sp_controller_update(&updated, NULL, FRAME);
        assert_vec3(updated.camera.position, x, 0, x ? -6 : -1.7f, 1e-6);
        sp_controller_follow(&followed, NULL, updated.position, FRAME);
        assert_memory_equal(&followed.camera.position, &updated.camera.position, sizeof(sp_vec3));
    }
}

static void keys_walk_a_hero_by_its_heading_and_do_not_move_it(void **state)
{
    (void)state;
    sp_input *input = sp_input_create();
    sp_controller orbit = {.yaw = SP_PI / 2, .pitch = 1};
    assert_vec3(sp_controller_walk(&orbit, input), 0, 0, 0, 0);
    assert_ok(sp_input_add_event(input, &(sp_event){SP_EVENT_KEY, true, SP_KEY_W}));
    assert_vec3(sp_controller_walk(&orbit, input), 1, 0, 0, 1e-6);
    assert_ok(sp_input_add_event(input, &(sp_event){SP_EVENT_KEY, true, SP_KEY_D}));
    assert_vec3(sp_controller_walk(&orbit, input), sqrtf(0.5f), 0, -sqrtf(0.5f), 1e-6);
    assert_ok(sp_input_add_event(input, &(sp_event){SP_EVENT_MOUSE_WHEEL, .vector.y = 1}));
    sp_controller_follow(&orbit, input, (sp_vec3){1, 2, 3}, 1);
    assert_vec3(orbit.position, 1, 2, 3, 0);
    assert_near(distance_of(&orbit), 4.5, 1e-5);
    sp_input_destroy(input);
}

const struct CMUnitTest camera_tests[] = {
    scene_test(an_orbit_camera_by_a_wall_keeps_its_distance_and_its_radius),
    scene_test(an_orbit_camera_does_not_jump_as_its_target_nears_a_wall),
    scene_test(past_a_thin_post_it_pulls_in_at_once_and_eases_out_at_any_frame_rate),
    scene_test(circling_past_a_post_it_never_touches_it_or_loses_sight),
    scene_test(it_lags_a_moving_target_by_the_formula_at_any_frame_rate),
    scene_test(its_lag_does_not_leave_it_behind_a_wall),
    scene_test(it_ignores_a_hero_with_its_parts_and_other_layers),
    scene_test(with_no_easing_asked_for_it_keeps_nothing_from_frame_to_frame),
    scene_test(keys_walk_a_hero_by_its_heading_and_do_not_move_it),
    {0},
};
