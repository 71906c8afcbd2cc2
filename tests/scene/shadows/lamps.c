// Shadows of spot and point lights, against rays cast from each pixel toward the light.
#include "ground.h"

#include <southpaw/environment.h>
#include <southpaw/pbr.h>

#include <string.h>

#define BALL_RADIUS 0.4f

static const sp_vec3 LAMP = {0, 2, 0};

// Under the light, on a seam and a corner of its cube, and beside it.
static const sp_vec3 BALLS[] = {{0, 0.8f, 0}, {1.2f, 0.8f, 0}, {-1, 1, 1}, {0.2f, 1.2f, -1.3f}};

static const sp_view_desc BARE = {.shadows = SP_SHADOWS_NONE};

static bool meets_a_ball(sp_vec3 point, float radius)
{
    sp_ray beam = {point, sp_vec3_subtract(LAMP, point)};
    bool met = false;
    for (size_t i = 0; i < sizeof BALLS / sizeof BALLS[0]; i++) {
        met |= sp_ray_hits_sphere(beam, BALLS[i], radius, NULL);
    }
    return met;
}

// The floor, the balls and the camera all turn with `root`, and a cube's faces do not.
static void assert_shadows_of_balls(sp_scene *scene, sp_object root, sp_quat turn)
{
    const sp_camera level = ground_camera(0, 0, 10);
    sp_camera camera = level;
    camera.position = sp_vec3_rotate(level.position, turn);
    camera.rotation = sp_quat_multiply(sp_quat_normalize(level.rotation), turn);
    assert_ok(sp_object_set_transform(scene, root, sp_mat4_rotation(turn)));
    const sp_image *shaded = stage_shoot(scene, camera, NULL);
    const sp_image *bare = stage_shoot(scene, camera, &BARE);
    int counts[2] = {0};
    for (int i = 0; i < PIXELS; i++) {
        sp_vec3 point = stage_ray(&level, i % SIDE, i / SIDE).origin;
        point.y = 0;
        bool dark = meets_a_ball(point, 0.89f * BALL_RADIUS);
        float lit = test_pixel(bare, i % SIDE, i / SIDE).r;
        if (dark == meets_a_ball(point, 1.11f * BALL_RADIUS)) {
            assert_near(test_pixel(shaded, i % SIDE, i / SIDE).r, dark ? 0 : lit, 2 * STEP);
            counts[dark] += lit > 0.05f;
        }
    }
    assert_true(counts[0] > 30 && counts[1] > 30);
}

static sp_object add_balls(sp_scene *scene, sp_material floor)
{
    sp_object root = ground_floor(scene, 40);
    assert_ok(sp_object_set_material(scene, root, floor));
    for (size_t i = 0; i < sizeof BALLS / sizeof BALLS[0]; i++) {
        assert_ok(sp_object_set_parent(scene, ground_ball(scene, BALLS[i], BALL_RADIUS), root));
    }
    return root;
}

static void balls_shade_what_they_hide_from_every_kind_of_lamp(void **state)
{
    static const sp_light_desc KINDS[] = {
        {SP_LIGHT_POINT, .range = 12},
        {SP_LIGHT_POINT},
        {SP_LIGHT_POINT, .range = INFINITY},
        {SP_LIGHT_SPOT, .range = 12, .inner_angle = 0.7f, .outer_angle = 0.8f},
        {SP_LIGHT_SPOT},
        {SP_LIGHT_SPOT, .direction = {1, 0, 0}, .inner_angle = 2, .outer_angle = 2.5f},
    };
    sp_object root = add_balls(*state, (sp_material){0});
    uint64_t seed = 9;
    for (size_t i = 0; i < sizeof KINDS / sizeof KINDS[0]; i++) {
        sp_light_desc desc = KINDS[i];
        desc.position = LAMP;
        desc.parent = root;
        desc.shadows = true;
        sp_light lamp = stage_light(*state, desc);
        assert_shadows_of_balls(*state, root, sp_quat_identity());
        for (int turn = 0; turn < 2; turn++) {
            sp_vec3 axis = stage_random_point(&seed, -1, 1);
            assert_shadows_of_balls(*state, root, sp_quat_from_axis(axis, 2 + (float)turn));
        }
        sp_light_destroy(*state, lamp);
    }
}

static void a_physically_based_floor_takes_a_lamps_shadows(void **state)
{
    sp_object root = add_balls(*state, sp_pbr_create(*state, NULL));
    assert_ok(sp_scene_set_environment(*state, &(sp_environment_light){.off = true}));
    stage_light(*state, (sp_light_desc){SP_LIGHT_POINT, LAMP, .range = 12, .shadows = true});
    assert_shadows_of_balls(*state, root, sp_quat_identity());
}

static void no_light_leaks_and_no_shade_gathers_at_a_cubes_seams(void **state)
{
    ground_floor(*state, 40);
    sp_object lid = ground_box(*state, LAMP, (sp_vec3){0.5f, 0.5f, 0.5f});
    // Its maps lie beside the lamp's, and hold nothing.
    stage_light(*state,
                (sp_light_desc){SP_LIGHT_POINT, {0, -5, 0}, .shadows = true, .shadow_size = 16});
    for (int i = 0; i < 3; i++) {
        sp_light lamp =
            stage_light(*state, (sp_light_desc){SP_LIGHT_POINT, LAMP, .shadows = true,
                                                .shadow_size = (const int[]){64, 75, 128}[i],
                                                .shadow_softness = (const float[]){1, 2.5f, 4}[i]});
        sp_camera camera = ground_camera(0, 0, 8);
        sp_object_set_flags(*state, lid, 0);
        const sp_image *shut = stage_shoot(*state, camera, NULL);
        for (int k = 0; k < PIXELS; k++) {
            assert_pixel(shut, k % SIDE, k / SIDE, 0, SP_BLACK);
        }
        sp_object_set_flags(*state, lid, SP_OBJECT_NO_SHADOW);
        const sp_image *open = stage_shoot(*state, camera, NULL);
        test_assert_alike(open, stage_shoot(*state, camera, &BARE), (test_tolerance){1});
        sp_light_destroy(*state, lamp);
    }
}

// A lamp that lights the floor within 2 of (x, 0), but for the shadow of a ball right under it.
static sp_light add_lamp(sp_scene *scene, float x, int variety)
{
    ground_ball(scene, (sp_vec3){x, 0.5f, 0}, 0.2f);
    return stage_light(scene, (sp_light_desc){variety % 3 ? SP_LIGHT_POINT : SP_LIGHT_SPOT,
                                              {x, 1, 0},
                                              .range = 2.2f,
                                              .outer_angle = 1.1f,
                                              .shadows = true,
                                              .shadow_size = 64 + 10 * variety});
}

static void count_warnings(void *user, sp_log_level level, const char *message)
{
    *(int *)user += level == SP_LOG_WARNING && strstr(message, "only the nearest 8 cast");
}

static void the_nearest_eight_lamps_cast_and_a_ninth_is_warned_of_once(void **state)
{
    int warnings = 0;
    sp_scene *scene = sp_scene_create(sp_scene_device(*state),
                                      &(sp_scene_desc){.logger = {count_warnings, &warnings}});
    ground_floor(scene, 200);
    for (int i = 0; i < 11; i++) {
        add_lamp(scene, 5 * (float)i, i);
        stage_shoot(scene, ground_camera(0, 0, 200), NULL);
        assert_int_equal(warnings, i >= 8);
    }
    for (int turn = 0; turn < 3; turn++) {
        int first = (const int[]){3, 1, 0}[turn];
        stage_shoot(scene, ground_camera(5 * ((float)first + 3.5f), 0, 200), NULL);
        for (int i = 0; i < 11; i++) {
            assert_int_equal(ground_is_dark(scene, 5 * (float)i, 0), i >= first && i < first + 8);
            assert_false(ground_is_dark(scene, 5 * (float)i, 0.7f));
        }
    }
    assert_int_equal(warnings, 1);
    sp_scene_destroy(scene);
}

static void a_lamp_that_is_out_of_sight_or_dark_draws_no_map(void **state)
{
    ground_floor(*state, 200);
    add_lamp(*state, 0, 1);
    add_lamp(*state, 20, 0);
    sp_light_desc dark = {SP_LIGHT_POINT, LAMP, .diffuse = SP_BLACK, .shadows = true};
    stage_light(*state, dark);
    // It would reach into sight, if it did not shine the other way.
    stage_light(*state, (sp_light_desc){SP_LIGHT_SPOT,
                                        {-20, 1, 0},
                                        {-1, 0, 0},
                                        .range = 30,
                                        .outer_angle = 0.5f,
                                        .shadows = true});
    assert_int_equal(ground_maps_drawn(*state, ground_camera(10, 0, 4)), 0);
    assert_int_equal(ground_maps_drawn(*state, ground_camera(20, 0, 4)), 1);
    assert_int_equal(ground_maps_drawn(*state, ground_camera(0, 0, 4)), 6);
}

static void a_lamps_shadows_fade_out_at_their_distance(void **state)
{
    ground_floor(*state, 200);
    sp_light lamp = add_lamp(*state, 0, 1);
    sp_light_desc desc = sp_light_describe(*state, lamp);
    desc.shadow_distance = 20;
    assert_ok(sp_light_set(*state, lamp, &desc));
    assert_int_equal(ground_maps_drawn(*state, (sp_camera){.position = {0, 1, -20.1f}}), 0);
    for (int away = 16; away <= 21; away++) {
        stage_shoot(*state, (sp_camera){.position = {0, 1, (float)-away}}, NULL);
        assert_near(test_pixel(ground_inspect(*state, 0, 0, 0.1f), 32, 32).r,
                    sp_clamp((float)(away - 17) / 3, 0, 1), STEP);
    }
}

const struct CMUnitTest lamp_tests[] = {
    scene_test(balls_shade_what_they_hide_from_every_kind_of_lamp),
    scene_test(a_physically_based_floor_takes_a_lamps_shadows),
    scene_test(no_light_leaks_and_no_shade_gathers_at_a_cubes_seams),
    scene_test(the_nearest_eight_lamps_cast_and_a_ninth_is_warned_of_once),
    scene_test(a_lamp_that_is_out_of_sight_or_dark_draws_no_map),
    scene_test(a_lamps_shadows_fade_out_at_their_distance),
    {0},
};
