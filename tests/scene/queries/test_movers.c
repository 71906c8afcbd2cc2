// A mover among walls, steps, slopes and ceilings, against their geometry.
#include "suite.h"

#define RADIUS 0.3f
#define FRAME (1.0f / 60)
#define STILL ((sp_vec3){0})

// Frames a second, and units a second: from 0.002 to 0.5 units in a frame.
static const struct {
    int rate;
    float speed;
} PACES[] = {{60, 4}, {20, 10}, {240, 0.5f}};

enum {
    PACE_COUNT = sizeof PACES / sizeof PACES[0]
};

static sp_object add_floor(sp_scene *scene)
{
    return add_block(scene, (sp_vec3){-50, -1, -50}, (sp_vec3){50, 0, 50});
}

// Returns in how many of the frames it did not stand.
static int run(sp_mover *mover, sp_scene *scene, sp_vec3 walk, int frames, float dt)
{
    int in_the_air = 0;
    for (int i = 0; i < frames; i++) {
        assert_ok(sp_mover_update(mover, scene, walk, dt));
        in_the_air += !mover->ground.id;
    }
    return in_the_air;
}

static int go(sp_mover *mover, sp_scene *scene, sp_vec3 offset, int pace)
{
    float frames = roundf(sp_vec3_length(offset) / PACES[pace].speed * PACES[pace].rate);
    float dt = 1.0f / PACES[pace].rate;
    return run(mover, scene, sp_vec3_scale(offset, 1 / (frames * dt)), (int)frames, dt);
}

static void assert_at_rest(sp_mover *mover, sp_scene *scene, sp_vec3 walk)
{
    sp_vec3 before = mover->position;
    for (int i = 0; i < 30; i++) {
        assert_int_equal(run(mover, scene, walk, 1, FRAME), 0);
        assert_vec3(mover->position, before.x, before.y, before.z, 0);
    }
}

static void it_falls_and_jumps_by_the_formula_at_any_frame_rate(void **state)
{
    sp_object floor = add_floor(*state);
    for (int rate = 10; rate <= 1000; rate *= 10) {
        sp_mover mover = {.position = {0, 3, 0}, .gravity = 10};
        assert_int_equal(run(&mover, *state, STILL, rate / 2, 1.0f / rate), rate / 2);
        assert_near(mover.position.y, 3 - 10 * 0.5 * 0.5 / 2, 1e-4);
        assert_near(mover.velocity.y, -5, 1e-4);
        assert_false(sp_mover_jump(&mover, 1));
        run(&mover, *state, STILL, rate / 2, 1.0f / rate);
        assert_object(mover.ground, floor);
        assert_vec3(mover.position, 0, 0, 0, 1e-4);
        assert_vec3(mover.ground_normal, 0, 1, 0, 1e-6);
        assert_vec3(mover.velocity, 0, 0, 0, 0);
        assert_true(sp_mover_jump(&mover, 1.25f));
        assert_int_equal(run(&mover, *state, (sp_vec3){2, 9, 0}, rate / 2, 1.0f / rate), rate / 2);
        assert_vec3(mover.position, 1, 1.25f, 0, 1e-4);
    }
}

static void a_ceiling_ends_a_jump(void **state)
{
    add_floor(*state);
    add_block(*state, (sp_vec3){-9, 2.3f, -9}, (sp_vec3){9, 3, 9});
    sp_mover mover = {0};
    run(&mover, *state, STILL, 1, FRAME);
    assert_true(sp_mover_jump(&mover, 3));
    run(&mover, *state, (sp_vec3){6, 0, 0}, 3, FRAME);
    assert_vec3(mover.position, 0.3f, 0.5f, 0, 1e-4);
    assert_near(mover.velocity.y, 0, 0);
    run(&mover, *state, STILL, 6, FRAME);
    assert_near(mover.position.y, 0.5 - 20 * 0.1 * 0.1 / 2, 1e-4);
}

static void it_slides_along_a_wall_of_many_triangles_at_an_even_speed(void **state)
{
    add_slope(*state, STILL, 0, 0.2f);
    sp_vec3 toward = {sp_sin(0.7f), 0, sp_cos(0.7f)};
    sp_vec3 along = {toward.z, 0, -toward.x};
    add_slope(*state, sp_vec3_scale(toward, RADIUS), 90, 0.7f);
    for (int pace = 0; pace < PACE_COUNT; pace++) {
        sp_mover mover = {0};
        sp_vec3 walk = sp_vec3_scale(sp_vec3_add(along, toward), PACES[pace].speed);
        for (int i = 0; i < 2 * PACES[pace].rate; i++) {
            assert_int_equal(run(&mover, *state, walk, 1, 1.0f / PACES[pace].rate), 0);
            assert_near(sp_vec3_dot(mover.position, toward), 0, 1e-4);
            assert_near(mover.position.y, 0, 1e-4);
            assert_near(sp_vec3_dot(mover.velocity, along), PACES[pace].speed, 1e-3);
        }
    }
}

static void it_comes_to_rest_in_sharp_square_and_blunt_corners(void **state)
{
    add_floor(*state);
    for (int degrees = 15; degrees <= 75; degrees += 15) {
        float angle = sp_radians((float)degrees);
        sp_object left = add_slope(*state, (sp_vec3){0, 0, 3}, 90, -angle);
        sp_object right = add_slope(*state, (sp_vec3){0, 0, 3}, 90, angle);
        sp_mover mover = {0};
        run(&mover, *state, (sp_vec3){0.4f, 0, 5}, 120, FRAME);
        assert_vec3(mover.position, 0, 0, 3 - RADIUS / sp_cos(angle), 1e-3);
        assert_at_rest(&mover, *state, (sp_vec3){0.4f, 0, 5});
        sp_object_destroy(*state, left);
        sp_object_destroy(*state, right);
    }
}

static void it_walks_up_and_down_a_step_up_to_its_limit(void **state)
{
    add_floor(*state);
    const float heights[] = {0.05f, 0.2f, 0.35f, 0.36f, 0.42f, 0.7f};
    for (int i = 0; i < 6 * PACE_COUNT; i++) {
        float height = heights[i / PACE_COUNT];
        sp_object step = add_block(*state, (sp_vec3){-9, 0, 0.5f}, (sp_vec3){9, height, 9});
        sp_mover mover = {0};
        assert_int_equal(go(&mover, *state, (sp_vec3){0.5f, 0, 1}, i % PACE_COUNT), 0);
        if (height <= 0.35f) {
            assert_vec3(mover.position, 0.5f, height, 1, 1e-3);
            assert_object(mover.ground, step);
            assert_int_equal(go(&mover, *state, (sp_vec3){0, 0, -1}, i % PACE_COUNT), 0);
            assert_vec3(mover.position, 0.5f, 0, 0, 1e-3);
        } else {
            assert_vec3(mover.position, 0.5f, 0, 0.5f - RADIUS, 1e-3);
            assert_at_rest(&mover, *state, (sp_vec3){0, 0, 4});
        }
        sp_object_destroy(*state, step);
    }
}

static void it_keeps_its_pace_and_footing_on_stairs_and_can_stop_anywhere(void **state)
{
    add_floor(*state);
    add_slope(*state, (sp_vec3){RADIUS, 0, 0}, 90, SP_PI / 2);
    for (int i = 1; i <= 8; i++) {
        add_block(*state, (sp_vec3){-2, 0, 0.25f + 0.25f * i}, (sp_vec3){2, 0.2f * i, 9});
    }
    for (int i = 0; i < 2 * PACE_COUNT; i++) {
        sp_mover mover = {.max_slope = i % 2 ? sp_radians(30) : 0};
        assert_int_equal(go(&mover, *state, (sp_vec3){1, 0, 3}, i / 2), 0);
        assert_vec3(mover.position, 0, 1.6f, 3, 1e-3);
        assert_int_equal(go(&mover, *state, (sp_vec3){0, 0, -3}, i / 2), 0);
        assert_vec3(mover.position, 0, 0, 0, 1e-3);
    }
    sp_mover mover = {0};
    for (int i = 0; i < 20; i++) {
        run(&mover, *state, (sp_vec3){0, 0, 2.5f}, 1, FRAME);
        assert_at_rest(&mover, *state, STILL);
    }
}

static void it_steps_over_a_log_and_a_thin_board_but_not_under_a_low_roof(void **state)
{
    add_floor(*state);
    sp_shape log = {SP_SHAPE_CYLINDER, .radius = 0.15f, .height = 4, .columns = 12};
    stage_object(*state, (sp_object_desc){stage_mesh(*state, log), .position = {0, 0.15f, 1},
                                          .rotation = sp_quat_from_euler(0, 0, SP_PI / 2)});
    add_block(*state, (sp_vec3){-2, 0, 2}, (sp_vec3){2, 0.3f, 2.001f});
    add_block(*state, (sp_vec3){-2, 0, 3.5f}, (sp_vec3){2, 0.3f, 9});
    add_block(*state, (sp_vec3){-2, 2, 2.8f}, (sp_vec3){2, 3, 9});
    for (int pace = 0; pace < PACE_COUNT; pace++) {
        sp_mover mover = {0};
        assert_int_equal(go(&mover, *state, (sp_vec3){0, 0, 3}, pace), 0);
        assert_vec3(mover.position, 0, 0, 3, 1e-3);
        go(&mover, *state, (sp_vec3){0, 0, 1}, pace);
        assert_true(mover.position.z < 3.5f && mover.position.y < 0.2001f);
    }
}

static void it_falls_from_a_ledge_that_is_more_than_a_step(void **state)
{
    sp_object floor = add_floor(*state);
    add_block(*state, (sp_vec3){-9, 0, -9}, (sp_vec3){9, 1, 1});
    for (int pace = 0; pace < PACE_COUNT; pace++) {
        sp_mover mover = {.position = {0, 1, 0}};
        assert_int_equal(go(&mover, *state, (sp_vec3){0, 0, 1}, pace), 0);
        assert_true(go(&mover, *state, (sp_vec3){0, 0, 1}, pace) > 0);
        run(&mover, *state, STILL, 30, FRAME);
        assert_object(mover.ground, floor);
    }
}

static void it_walks_up_and_down_a_gentle_slope_and_does_not_creep(void **state)
{
    add_floor(*state);
    for (int i = 0; i < 3 * PACE_COUNT; i++) {
        const float degrees[] = {10, 35, 49.5f};
        float angle = sp_radians(degrees[i / PACE_COUNT]);
        sp_object slope = add_slope(*state, (sp_vec3){0, 0, 1}, degrees[i / PACE_COUNT], 0);
        sp_mover mover = {0};
        assert_int_equal(go(&mover, *state, (sp_vec3){1, 0, 3}, i % PACE_COUNT), 0);
        assert_vec3(mover.position, 1, 2 * sp_tan(angle) + RADIUS / sp_cos(angle) - RADIUS, 3,
                    1e-3);
        assert_object(mover.ground, slope);
        assert_vec3(mover.ground_normal, 0, sp_cos(angle), -sp_sin(angle), 1e-4);
        assert_at_rest(&mover, *state, STILL);
        assert_int_equal(go(&mover, *state, (sp_vec3){0, 0, -3}, i % PACE_COUNT), 0);
        assert_vec3(mover.position, 1, 0, 0, 1e-3);
        sp_object_destroy(*state, slope);
    }
}

static void a_steep_slope_stops_it_and_cannot_be_climbed_by_jumping(void **state)
{
    sp_object floor = add_floor(*state);
    for (int i = 0; i < 2 * PACE_COUNT; i++) {
        float degrees = i % 2 ? 50.5f : 75;
        sp_object slope = add_slope(*state, (sp_vec3){0, 0, 1}, degrees, 0);
        sp_mover mover = {0};
        assert_int_equal(go(&mover, *state, (sp_vec3){1, 0, 2}, i / 2), 0);
        assert_vec3(mover.position, 1, 0, 1 - RADIUS * sp_tan(sp_radians(degrees) / 2), 1e-3);
        assert_at_rest(&mover, *state, (sp_vec3){0, 0, 4});
        int jumps = 0;
        for (int frame = 0; frame < 180; frame++) {
            assert_true(!mover.ground.id || mover.ground.id == floor.id);
            jumps += sp_mover_jump(&mover, 1);
            run(&mover, *state, (sp_vec3){0, 0, 4}, 1, FRAME);
            assert_true(mover.position.y < 1.001f);
        }
        assert_true(jumps >= 3);
        sp_object_destroy(*state, slope);
    }
}

static void it_stands_and_walks_in_a_gully_between_steep_slopes(void **state)
{
    add_slope(*state, STILL, 60, SP_PI / 2);
    add_slope(*state, STILL, 60, -SP_PI / 2);
    sp_mover mover = {.position = {0.5f, 3, 0}};
    run(&mover, *state, STILL, 90, FRAME);
    assert_vec3(mover.position, 0, RADIUS, 0, 1e-3);
    assert_vec3(mover.ground_normal, 0, 1, 0, 1e-3);
    assert_int_equal(go(&mover, *state, (sp_vec3){1, 0, 4}, 0), 0);
    assert_vec3(mover.position, 0, RADIUS, 4, 1e-3);
}

static void it_slides_uphill_along_a_wall_that_overhangs(void **state)
{
    add_slope(*state, STILL, 30, 0);
    add_slope(*state, (sp_vec3){1, 0, 0}, 100, SP_PI / 2);
    sp_mover mover = {0};
    assert_int_equal(go(&mover, *state, (sp_vec3){4, 0, 6}, 0), 0);
    assert_true(mover.position.z > 5 && mover.position.x < 0);
}

static void no_speed_takes_it_through_a_wall_or_floor_of_no_thickness(void **state)
{
    add_slope(*state, STILL, 0, 0);
    add_slope(*state, (sp_vec3){0, 0, 5}, 90, 0);
    for (int i = 0, speed = 100; i < 6; i++, speed *= 10) {
        sp_mover mover = {.position = {0, 9, 0}, .velocity.y = (float)-speed};
        run(&mover, *state, (sp_vec3){0, 0, (float)speed}, 3, 0.1f);
        assert_vec3(mover.position, 0, 0, 5 - RADIUS, 1e-3);
    }
}

static void it_is_freed_from_the_ground_and_rides_a_lift(void **state)
{
    sp_object lift = add_floor(*state);
    sp_mover mover = {.position = {1, -0.8f, 2}};
    for (int i = 0; i < 60; i++) {
        float height = 2 * sp_sin(0.1f * i);
        assert_ok(sp_object_set_position(*state, lift, (sp_vec3){0, height - 0.5f, 0}));
        assert_int_equal(run(&mover, *state, STILL, 1, FRAME), 0);
        assert_vec3(mover.position, 1, height, 2, 1e-3);
    }
}

static void it_turns_its_object_to_its_way_and_passes_other_layers(void **state)
{
    add_floor(*state);
    sp_object_set_layers(*state, add_block(*state, (sp_vec3){1, 0, -9}, (sp_vec3){2, 9, 9}), 2);
    sp_object hero = stage_object(*state, (sp_object_desc){.scale = {0.7f, 1.3f, 2.1f}});
    sp_object shield = add_block(*state, (sp_vec3){-1, 0, 0.2f}, (sp_vec3){1, 1, 0.3f});
    assert_ok(sp_object_set_parent(*state, shield, hero));
    sp_mover mover = {.object = hero, .layers = 1, .yaw = -3, .turn_speed = 3};
    run(&mover, *state, (sp_vec3){3, 0, 0}, 10, FRAME);
    assert_near(mover.yaw, 2 * SP_PI - 3.5, 1e-5);
    run(&mover, *state, (sp_vec3){3, 0, 0}, 50, FRAME);
    for (int i = 0; i < 2000; i++) {
        mover.yaw = (float)(i % 7);
        run(&mover, *state, STILL, 1, FRAME);
    }
    run(&mover, *state, (sp_vec3){1, 0, 0}, 1, 1);
    sp_mat4 world = sp_object_describe(*state, hero).world;
    assert_vec3(sp_vec3_transform_point((sp_vec3){1, 1, 1}, world), 6.1f, 1.3f, -0.7f, 1e-4);
}

static void bad_settings_are_named_and_change_nothing(void **state)
{
    sp_object parent = stage_object(*state, (sp_object_desc){0});
    const struct {
        sp_mover mover;
        const char *error;
    } cases[] = {
        {{.position.x = NAN}, "position is"},
        {{.velocity.y = INFINITY}, "velocity is"},
        {{.yaw = NAN}, "yaw is"},
        {{.radius = -1}, "radius is -1"},
        {{.radius = 1}, "at least twice the radius"},
        {{.step_height = NAN}, "step_height is"},
        {{.max_slope = 45}, "in radians"},
        {{.gravity = -9.8f}, "gravity is -9.8"},
        {{.turn_speed = -1}, "turn_speed is"},
        {{.object = {12345}}, "stale"},
        {{.object = stage_object(*state, (sp_object_desc){.parent = parent})}, "has a parent"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        sp_mover mover = cases[i].mover;
        assert_false(sp_mover_update(&mover, *state, STILL, FRAME));
        assert_error_has(cases[i].error);
        assert_near(mover.position.y, 0, 0);
    }
    sp_mover mover = {0};
    assert_false(sp_mover_update(&mover, *state, (sp_vec3){NAN}, FRAME));
    assert_error_has("walk is");
    assert_false(sp_mover_update(&mover, *state, STILL, -1));
    assert_error_has("dt is -1");
    assert_false(sp_mover_update(&mover, *state, (sp_vec3){1e30f}, 1e30f));
    assert_error_has("farther than a float");
    assert_false(sp_mover_update(&mover, NULL, STILL, FRAME) || sp_mover_jump(NULL, 1) ||
                 sp_mover_update(NULL, *state, STILL, FRAME) || sp_mover_jump(&mover, -1));
    assert_error_has("height is -1");
    assert_ok(sp_mover_update(&mover, *state, (sp_vec3){1, 0, 0}, 0));
    assert_vec3(mover.position, 0, 0, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(it_falls_and_jumps_by_the_formula_at_any_frame_rate),
        scene_test(a_ceiling_ends_a_jump),
        scene_test(it_slides_along_a_wall_of_many_triangles_at_an_even_speed),
        scene_test(it_comes_to_rest_in_sharp_square_and_blunt_corners),
        scene_test(it_walks_up_and_down_a_step_up_to_its_limit),
        scene_test(it_keeps_its_pace_and_footing_on_stairs_and_can_stop_anywhere),
        scene_test(it_steps_over_a_log_and_a_thin_board_but_not_under_a_low_roof),
        scene_test(it_falls_from_a_ledge_that_is_more_than_a_step),
        scene_test(it_walks_up_and_down_a_gentle_slope_and_does_not_creep),
        scene_test(a_steep_slope_stops_it_and_cannot_be_climbed_by_jumping),
        scene_test(it_stands_and_walks_in_a_gully_between_steep_slopes),
        scene_test(it_slides_uphill_along_a_wall_that_overhangs),
        scene_test(no_speed_takes_it_through_a_wall_or_floor_of_no_thickness),
        scene_test(it_is_freed_from_the_ground_and_rides_a_lift),
        scene_test(it_turns_its_object_to_its_way_and_passes_other_layers),
        scene_test(bad_settings_are_named_and_change_nothing),
        {0},
    };
    const struct CMUnitTest *groups[] = {tests, rough_ground_tests, camera_tests};
    return test_run_groups(groups, sizeof groups / sizeof groups[0]);
}
