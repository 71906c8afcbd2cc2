// More lights than the shaders' list holds, against a sum over all of them.
#include "../pbr_stage.h"

#include "lit.hlsl.h"

#include <southpaw/sky.h>

#define UP ((sp_vec3){0, 1, 0})

// A scene's lights, as the tests know them.
typedef struct lamps {
    int count;
    sp_light_desc descs[300];
    sp_light handles[300];
} lamps;

// Point lights, and spot lights of every width and direction, above a floor at y = 0. A few are far
// larger than the rest. None has an edge, so every pixel can be compared.
static sp_light_desc random_lamp(uint64_t *seed, int index, sp_vec3 center)
{
    sp_light_desc lamp = {index % 2 ? SP_LIGHT_SPOT : SP_LIGHT_POINT, .soft_range = true};
    lamp.position = sp_vec3_add(center, stage_random_point(seed, -8, 8));
    lamp.position.y = test_random_between(seed, 0.3f, 1);
    lamp.direction = stage_random_point(seed, -1, 1);
    lamp.range = index % 37 ? test_random_between(seed, 1, 2.5f) : 30;
    sp_vec3 rgb = stage_random_point(seed, 0.05f, 0.3f);
    lamp.diffuse = sp_rgb(rgb.x, rgb.y, rgb.z);
    lamp.exponent = 2;
    if (index % 4 == 1) {
        lamp.outer_angle = test_random_between(seed, 0.4f, 3);
    }
    return lamp;
}

static void add_lamps(sp_scene *scene, lamps *all, int count, sp_vec3 center)
{
    uint64_t seed = 11 + (uint64_t)all->count;
    for (int end = all->count + count; all->count < end; all->count++) {
        all->descs[all->count] = random_lamp(&seed, all->count, center);
        all->handles[all->count] = stage_light(scene, all->descs[all->count]);
    }
}

static double strength_at(const sp_light_desc *lamp, sp_vec3 point)
{
    sp_vec3 way = sp_vec3_subtract(point, lamp->position);
    double distance = sp_vec3_length(way);
    double strength = fmax(1 - pow(distance / lamp->range, 4), 0) * -way.y / distance;
    if (lamp->kind == SP_LIGHT_POINT) {
        return strength;
    }
    double cosine = sp_vec3_dot(way, sp_vec3_normalize(lamp->direction)) / distance;
    double outer = lamp->outer_angle > 0 ? cos((double)lamp->outer_angle) : 0;
    return strength * pow(fmax((cosine - outer) / (1 - outer), 0), 2);
}

static sp_color light_on_floor(const lamps *all, sp_vec3 point)
{
    sp_color sum = SP_BLACK;
    for (const sp_light_desc *lamp = all->descs; lamp < all->descs + all->count; lamp++) {
        float strength = (float)strength_at(lamp, point);
        sum.r += lamp->diffuse.r * strength;
        sum.g += lamp->diffuse.g * strength;
        sum.b += lamp->diffuse.b * strength;
    }
    return sp_rgb(fminf(sum.r, 1), fminf(sum.g, 1), fminf(sum.b, 1));
}

static sp_object add_floor(sp_scene *scene, sp_material material)
{
    sp_shape plane = {SP_SHAPE_PLANE, {32, 0, 32}, .columns = 8, .rows = 8};
    return stage_object(scene, (sp_object_desc){stage_mesh(scene, plane), material});
}

static sp_material with_pixel_shader(sp_scene *scene, const sp_shader *shader)
{
    return stage_material(scene, (sp_material_desc){.shaders.pixel = shader});
}

static sp_camera above(sp_projection projection)
{
    sp_camera camera = {.position = {1, 9, -3}, .projection = projection};
    sp_camera_look_at(&camera, (sp_vec3){0}, UP);
    return camera;
}

// Each pixel of the camera's viewport must show the light at `shift` from its point of the floor.
static void assert_lit(const sp_image *picture, sp_camera camera, const lamps *all, sp_vec3 shift)
{
    sp_rect area = sp_camera_viewport(&camera, SCREEN);
    for (int y = (int)area.y; y < (int)(area.y + area.height); y++) {
        for (int x = (int)area.x; x < (int)(area.x + area.width); x++) {
            sp_ray ray = stage_ray(&camera, x, y);
            sp_vec3 point = sp_ray_at(ray, -ray.origin.y / ray.direction.y);
            assert_pixel(picture, x, y, STEP, light_on_floor(all, sp_vec3_add(point, shift)));
        }
    }
}

static void assert_floor_is_lit(sp_scene *scene, sp_camera camera, const lamps *all)
{
    assert_lit(stage_shoot(scene, camera, NULL), camera, all, (sp_vec3){0});
}

static void any_number_of_lights_add_up_for_both_projections(void **state)
{
    add_floor(*state, (sp_material){0});
    lamps all = {0};
    const int counts[] = {32, 33, 82, 300};
    for (int i = 0; i < 4; i++) {
        add_lamps(*state, &all, counts[i] - all.count, (sp_vec3){0});
        assert_floor_is_lit(*state, above(SP_PROJECTION_ORTHOGRAPHIC), &all);
        sp_camera camera = above((sp_projection)0);
        const sp_image *unculled = stage_shoot(*state, camera, &(sp_view_desc){.no_culling = true});
        assert_lit(unculled, camera, &all, (sp_vec3){0});
    }
}

static void two_viewports_in_one_pass_each_have_their_own_lights(void **state)
{
    sp_device *device = sp_scene_device(*state);
    add_floor(*state, (sp_material){0});
    lamps all = {0};
    add_lamps(*state, &all, 300, (sp_vec3){0});
    sp_camera cameras[] = {above((sp_projection)0), above((sp_projection)0)};
    sp_texture target = test_target(device, SP_FORMAT_RGBA8, TEST_SCREEN_SIZE, TEST_SCREEN_SIZE);
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.colors[0].texture = target}));
    for (int i = 0; i < 2; i++) {
        cameras[i].viewport = (sp_rect){0.5f * (float)i, 0, 0.5f, 1};
        cameras[i].position.x = i ? 5 : -5;
        assert_ok(sp_scene_draw(*state, &cameras[i], NULL));
    }
    assert_ok(sp_pass_end(device));
    const sp_image *picture = test_read(device, target);
    assert_lit(picture, cameras[0], &all, (sp_vec3){0});
    assert_lit(picture, cameras[1], &all, (sp_vec3){0});
}

static void lights_that_move_or_go_are_seen_in_the_next_picture(void **state)
{
    add_floor(*state, (sp_material){0});
    lamps all = {0};
    add_lamps(*state, &all, 150, (sp_vec3){0});
    sp_camera camera = above((sp_projection)0);
    assert_floor_is_lit(*state, camera, &all);

    all.descs[2].position = (sp_vec3){0, 0.5f, 0};
    assert_ok(sp_light_set(*state, all.handles[2], &all.descs[2]));
    assert_floor_is_lit(*state, camera, &all);
    while (all.count > 10) {
        sp_light_destroy(*state, all.handles[--all.count]);
    }
    assert_floor_is_lit(*state, camera, &all);
}

static void blended_and_custom_materials_see_every_light(void **state)
{
    lamps all = {0};
    add_lamps(*state, &all, 150, (sp_vec3){0});
    sp_object ground = add_floor(*state, (sp_material){0});
    const sp_material materials[] = {
        stage_material(*state, (sp_material_desc){.alpha_mode = SP_ALPHA_BLEND}),
        with_pixel_shader(*state, &lit_DirectPS),
        with_pixel_shader(*state, &lit_BeamsPS),
    };
    for (int i = 0; i < 3; i++) {
        assert_ok(sp_object_set_material(*state, ground, materials[i]));
        assert_floor_is_lit(*state, above((sp_projection)0), &all);
    }
}

static void a_physically_based_surface_shows_the_sum_of_a_few_lights_at_a_time(void **state)
{
    enum {
        GROUPS = 4,
        GROUP_SIZE = 30
    };
    stage_darkness(*state);
    add_floor(*state, stage_pbr(*state, (sp_pbr_desc){.roughness = 0.6f}));
    lamps all = {0};
    add_lamps(*state, &all, GROUPS * GROUP_SIZE, (sp_vec3){0});
    sp_camera camera = above((sp_projection)0);
    const sp_image *whole = stage_measure(*state, camera);
    assert_true(sp_scene_last_stats(*state).lights > 64);

    const sp_image *parts[GROUPS];
    for (int group = 0; group < GROUPS; group++) {
        for (int i = 0; i < all.count; i++) {
            sp_light_desc desc = all.descs[i];
            desc.diffuse = i / GROUP_SIZE == group ? desc.diffuse : SP_BLACK;
            assert_ok(sp_light_set(*state, all.handles[i], &desc));
        }
        parts[group] = stage_measure(*state, camera);
    }
    assert_true(test_pixel(whole, MIDDLE, MIDDLE).g > 0.05f);
    for (int i = 0; i < TEST_SCREEN_SIZE * TEST_SCREEN_SIZE; i++) {
        int x = i % TEST_SCREEN_SIZE;
        int y = i / TEST_SCREEN_SIZE;
        float sum = 0;
        for (int group = 0; group < GROUPS; group++) {
            sum += test_pixel(parts[group], x, y).g;
        }
        // Half floats have 10 bits, and each side was rounded.
        assert_near(test_pixel(whole, x, y).g, sum, sum / 512 + 1e-6);
    }
}

static void a_view_without_culling_has_light_for_points_out_of_sight(void **state)
{
    add_floor(*state, with_pixel_shader(*state, &lit_ElsewherePS));
    sp_vec3 shift = {100, 0, 0};
    sp_camera camera = above((sp_projection)0);
    lamps all = {0};
    for (int round = 0; round < 2; round++) {
        add_lamps(*state, &all, 30, shift);
        assert_lit(stage_shoot(*state, camera, &(sp_view_desc){.no_culling = true}), camera, &all,
                   shift);
        assert_int_equal(sp_scene_last_stats(*state).lights, 0);
    }
}

// Each corner of the card, far out of sight, has 10 lights that give it 0.5 between them.
static void a_vertex_out_of_sight_is_lit(void **state)
{
    sp_material_desc gouraud = {.unlit = true, .shaders.vertex = &lit_GouraudVS};
    stage_card(*state, stage_material(*state, gouraud), (sp_vec3){0}, 40);
    for (int i = 0; i < 40; i++) {
        sp_vec3 place = {i & 1 ? 20 : -20, i & 2 ? 20 : -20, -1};
        stage_light(*state, (sp_light_desc){SP_LIGHT_POINT, place, .range = 2,
                                            .diffuse = {0.05f, 0.05f, 0.05f, 1}});
    }
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 20, 30, STEP, sp_rgb(0.5f, 0.5f, 0.5f));
}

static void stats_count_the_lights_that_reach_into_sight(void **state)
{
    stage_shoot(*state, FRONT_CAMERA, NULL);
    assert_int_equal(sp_scene_last_stats(*state).lights, 0);

    // The camera sees from x = -4 to 4, which the lights up to x = 4.5 reach.
    for (int i = 0; i < 100; i++) {
        stage_light(*state, (sp_light_desc){SP_LIGHT_POINT, {(float)i / 10, 0, 0}, .range = 0.55f});
    }
    sp_object hidden = stage_object(*state, (sp_object_desc){.flags = SP_OBJECT_HIDDEN});
    stage_light(*state, (sp_light_desc){.parent = hidden});
    stage_light(*state, (sp_light_desc){.shadows = true});
    stage_shoot(*state, FRONT_CAMERA, NULL);
    assert_int_equal(sp_scene_last_stats(*state).lights, 46 + 1);
}

// All are small, but for a few that cover everything.
static void a_point_tests_few_of_the_most_lights_that_a_scene_holds(void **state)
{
    stage_card(*state, with_pixel_shader(*state, &lit_TestCountPS), (sp_vec3){0}, 8);
    uint64_t seed = 3;
    for (int i = 0; i < SP_MAX_LIGHTS; i++) {
        sp_light_desc lamp = {SP_LIGHT_POINT, stage_random_point(&seed, -4, 4)};
        lamp.position.z = -0.05f;
        lamp.range = i % 512 ? 0.1f : 20;
        stage_light(*state, lamp);
    }
    const sp_image *picture = stage_shoot(*state, FRONT_CAMERA, NULL);
    assert_int_equal(sp_scene_last_stats(*state).lights, SP_MAX_LIGHTS);
    float sum = 0;
    for (int i = 0; i < TEST_SCREEN_SIZE * TEST_SCREEN_SIZE; i++) {
        sum += test_pixel(picture, i % TEST_SCREEN_SIZE, i / TEST_SCREEN_SIZE).r * 255;
    }
    // Four loops of 8 hold 4,096. Clusters overlap, and the large lights have their own.
    assert_in_range((int)sum / (TEST_SCREEN_SIZE * TEST_SCREEN_SIZE), 4 * 8, 3 * 4 * 8);
}

// The lamp's ambient light is blue, and the 40 others are green.
static void a_lamps_shadow_takes_only_its_own_direct_light(void **state)
{
    sp_scene *scene = *state;
    stage_darkness(scene);
    sp_object wall = stage_card(scene, (sp_material){0}, (sp_vec3){0}, 8);
    stage_card(scene, (sp_material){0}, (sp_vec3){-1, 0, -2}, 1);
    for (int i = 0; i < 40; i++) {
        stage_light(
            scene,
            (sp_light_desc){SP_LIGHT_POINT, {0, 0, -4}, .range = 9, .diffuse = {0, 0.01f, 0, 1}});
    }
    stage_light(scene, (sp_light_desc){SP_LIGHT_POINT,
                                       {0, 0, -4},
                                       .range = 9,
                                       .ambient = SP_BLUE,
                                       .diffuse = SP_RED,
                                       .shadows = true,
                                       .shadow_size = 64});
    const sp_material materials[] = {
        stage_material(scene, (sp_material_desc){.color = SP_WHITE}),
        with_pixel_shader(scene, &lit_DirectPS),
        with_pixel_shader(scene, &lit_BeamsPS),
        stage_pbr(scene, (sp_pbr_desc){.roughness = 1}),
    };
    for (int i = 0; i < 4; i++) {
        assert_ok(sp_object_set_material(scene, wall, materials[i]));
        const sp_image *picture = stage_measure(scene, FRONT_CAMERA);

        // The shadow is from x = -3 to -1. These are at -2.2 and 2.2.
        sp_color expected = test_pixel(picture, 49, MIDDLE);
        assert_true(expected.r > 0.7f && expected.g > 0.3f);
        expected.r = 0;
        assert_pixel(picture, 14, MIDDLE, STEP, expected);
    }
}

static void phong_surfaces_take_the_skys_light_in_place_of_the_headlight(void **state)
{
    sp_scene *scene = *state;
    sp_shape sphere = {SP_SHAPE_SPHERE, .radius = 3};
    sp_object ball = stage_object(
        scene, (sp_object_desc){stage_mesh(scene, sphere), with_pixel_shader(scene, &lit_SkyPS)});
    assert_ok(sp_scene_set_sky(scene, &(sp_sky_desc){.no_light = true}));
    const sp_image *sky = stage_measure(scene, FRONT_CAMERA);
    assert_true(test_pixel(sky, MIDDLE, 12).b > 1.5f * test_pixel(sky, MIDDLE, 52).b);

    sp_material_desc desc = {.ambient = {0.5f, 0.5f, 0.5f, 1}, .srgb = true};
    assert_ok(sp_object_set_material(scene, ball, stage_material(scene, desc)));
    const sp_image *linear = stage_measure(scene, FRONT_CAMERA);

    desc.srgb = false;
    stage_light(scene, (sp_light_desc){.ambient = {0.6f, 0.6f, 0.6f, 1}, .diffuse = SP_BLACK});
    assert_ok(sp_object_set_material(scene, ball, stage_material(scene, desc)));
    const sp_image *encoded = stage_shoot(scene, FRONT_CAMERA, NULL);
    desc.shaders.pixel = &lit_DirectPS;
    assert_ok(sp_object_set_material(scene, ball, stage_material(scene, desc)));
    const sp_image *custom = stage_shoot(scene, FRONT_CAMERA, NULL);

    for (int y = 12; y <= 52; y++) {
        double light = test_pixel(sky, MIDDLE, y).b;
        assert_near(test_pixel(linear, MIDDLE, y).b, 0.5 * light, light / 512);
        assert_near(test_pixel(encoded, MIDDLE, y).b, 0.5 * sqrt(0.6 * 0.6 + light), STEP);
        assert_near(test_pixel(custom, MIDDLE, y).b, 0.5 * sqrt(0.6 * 0.6 + light), STEP);
    }
}

static void count_warning(void *user, sp_log_level level, const char *message)
{
    assert_int_equal(level, SP_LOG_WARNING);
    assert_non_null(strstr(message, "FirstLightPS reads only SceneLightList"));
    ++*(int *)user;
}

static void a_shader_that_reads_only_the_list_is_warned_of_once_it_misses_lights(void **state)
{
    int warnings = 0;
    sp_scene *scene = sp_scene_create(sp_scene_device(*state),
                                      &(sp_scene_desc){.logger = {count_warning, &warnings}});
    stage_card(scene, with_pixel_shader(scene, &lit_DirectPS), (sp_vec3){0, 0, 1}, 8);
    stage_card(scene, with_pixel_shader(scene, &lit_FirstLightPS), (sp_vec3){0}, 8);
    stage_light(scene, (sp_light_desc){.diffuse = SP_RED});
    for (int count = 2; count < 36; count++) {
        stage_light(scene, (sp_light_desc){SP_LIGHT_POINT, .range = 1});
        assert_pixel(stage_shoot(scene, FRONT_CAMERA, NULL), MIDDLE, MIDDLE, 0, SP_RED);
        assert_int_equal(warnings, count > 32);
    }
    sp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(any_number_of_lights_add_up_for_both_projections),
        scene_test(two_viewports_in_one_pass_each_have_their_own_lights),
        scene_test(lights_that_move_or_go_are_seen_in_the_next_picture),
        scene_test(blended_and_custom_materials_see_every_light),
        scene_test(a_physically_based_surface_shows_the_sum_of_a_few_lights_at_a_time),
        scene_test(a_view_without_culling_has_light_for_points_out_of_sight),
        scene_test(a_vertex_out_of_sight_is_lit),
        scene_test(stats_count_the_lights_that_reach_into_sight),
        scene_test(a_point_tests_few_of_the_most_lights_that_a_scene_holds),
        scene_test(a_lamps_shadow_takes_only_its_own_direct_light),
        scene_test(phong_surfaces_take_the_skys_light_in_place_of_the_headlight),
        scene_test(a_shader_that_reads_only_the_list_is_warned_of_once_it_misses_lights),
    };
    return run_device_tests(tests);
}
