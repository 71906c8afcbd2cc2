// The sky: where its sun is, and its light against a sum over pictures of it.
#include "scene/pbr_stage.h"

#include <southpaw/sky.h>

#define DUSK ((sp_vec3){0.6f, 0.15f, -0.8f})

static float luminance(sp_color color)
{
    return 0.2126f * color.r + 0.7152f * color.g + 0.0722f * color.b;
}

static sp_camera looking(sp_vec3 direction, float fov)
{
    sp_camera camera = {.fov = fov};
    sp_camera_look_to(&camera, direction, (sp_vec3){0});
    return camera;
}

static void assert_brightest_toward(sp_scene *scene, const sp_view_desc *view, sp_vec3 direction)
{
    sp_camera camera = looking(sp_vec3_add(direction, (sp_vec3){0.05f, 0.03f, 0}), 0.3f);
    const sp_image *image = stage_shoot(scene, camera, view);
    sp_vec3 at = sp_camera_project(&camera, SCREEN, direction);
    float disc = luminance(test_pixel(image, (int)at.x, (int)at.y));
    assert_true(disc > 1);
    // The disc is 4.2 pixels in radius.
    for (int i = 0; i < 4; i++) {
        int x = i < 2 ? 2 * i - 1 : 0;
        int y = i < 2 ? 0 : 2 * i - 5;
        assert_true(luminance(test_pixel(image, (int)at.x + 3 * x, (int)at.y + 3 * y)) >
                    disc * 0.8f);
        assert_true(luminance(test_pixel(image, (int)at.x + 6 * x, (int)at.y + 6 * y)) <
                    disc * 0.3f);
    }
}

static void the_light_comes_from_the_disc_of_the_sun_or_of_the_moon(void **state)
{
    sp_scene *scene = *state;
    sp_view_desc view = stage_linear_view(scene);
    const sp_vec3 up_there = {0.48f, 0.6f, 0.64f};
    for (int night = 0; night < 2; night++) {
        sp_sky_desc sky = {.sun = sp_vec3_scale(up_there, night ? -7.0f : 7.0f)};
        assert_ok(sp_scene_set_sky(scene, &sky));
        assert_brightest_toward(scene, &view, up_there);
        sp_light_desc light = sp_light_describe(scene, sp_scene_sky_light(scene));
        assert_vec3(sp_vec3_normalize(light.direction), -0.48f, -0.6f, -0.64f, 1e-6f);
        assert_true(night ? light.diffuse.b > light.diffuse.r : light.diffuse.r > 0.9f);
    }
}

static void a_day_passes_without_a_jump_or_light_from_far_below(void **state)
{
    sp_scene *scene = *state;
    const int steps = 8000;
    sp_vec3 before = {0};
    for (int i = 0; i <= steps; i++) {
        float angle = 2 * SP_PI * (float)i / (float)steps;
        assert_ok(
            sp_scene_set_sky(scene, &(sp_sky_desc){.sun = {sp_cos(angle), sp_sin(angle), 0}}));
        sp_light_desc light = sp_light_describe(scene, sp_scene_sky_light(scene));
        sp_vec3 flow = sp_vec3_scale(light.direction, luminance(light.diffuse));
        assert_true(i == 0 || sp_vec3_distance(flow, before) < 0.025f);
        assert_true(flow.y < 0.005f);
        before = flow;
    }
}

// The mean of L (1 + 2 d.n) over six pictures, which is a matte surface's light to the first order.
static float gather(sp_scene *scene, const sp_view_desc *view, sp_vec3 normal)
{
    const sp_vec3 faces[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    double sum = 0;
    double weights = 0;
    for (int face = 0; face < 6; face++) {
        sp_camera camera = looking(faces[face], SP_PI / 2);
        const sp_image *image = stage_shoot(scene, camera, view);
        for (int i = 0; i < TEST_SCREEN_SIZE * TEST_SCREEN_SIZE; i += 3) {
            int x = i % TEST_SCREEN_SIZE;
            int y = i / TEST_SCREEN_SIZE;
            sp_vec3 way = stage_ray(&camera, x, y).direction;
            double solid_angle = pow(sp_vec3_dot(way, faces[face]), 3);
            // The ground is taken without the haze that hides its far edge.
            sp_color light = test_pixel(image, x, y);
            if (way.y < 0) {
                light = face == 3 ? light : test_pixel(image, 0, TEST_SCREEN_SIZE - 1);
            }
            sum += solid_angle * luminance(light) * (1 + 2 * sp_vec3_dot(way, normal));
            weights += solid_angle;
        }
    }
    return (float)(sum / weights);
}

static sp_color show_card(sp_scene *scene, const sp_view_desc *view, sp_material material,
                          sp_vec3 normal)
{
    sp_camera camera = looking(sp_vec3_scale(normal, -1), 0.01f);
    camera.position = sp_vec3_scale(normal, 10);
    sp_object card = stage_card(scene, material, (sp_vec3){0}, 1);
    sp_mat4 upright = sp_object_describe(scene, card).transform;
    assert_ok(sp_object_set_transform(
        scene, card, sp_mat4_multiply(upright, sp_mat4_rotation(camera.rotation))));
    sp_color shown = test_pixel(stage_shoot(scene, camera, view), MIDDLE, MIDDLE);
    sp_object_destroy(scene, card);
    return shown;
}

static sp_material matte_pbr(sp_scene *scene)
{
    sp_pbr_desc desc = sp_pbr_defaults();
    desc.specular = 0;
    sp_material material = stage_pbr(scene, desc);
    assert_ok(sp_pbr_set(scene, material, &desc));
    return material;
}

static void matte_surfaces_of_both_kinds_show_the_light_of_the_sky_that_is_drawn(void **state)
{
    sp_scene *scene = *state;
    sp_view_desc view = stage_linear_view(scene);
    sp_material phong = stage_material(scene, (sp_material_desc){.srgb = true});
    sp_material pbr = matte_pbr(scene);
    // Once the sun has set there is no disc to leave out of the sum. Matte light has a gain of 2.4.
    const sp_sky_desc sky = {
        .sun = {0.59892f, -0.06f, -0.79856f}, .ambient = 0.5f, .no_light = true};
    const sp_vec3 normals[] = {{0, 1, 0}, {0.6f, 0, -0.8f}, {-0.6f, 0, 0.8f}, {0.8f, -0.6f, 0}};
    assert_ok(sp_scene_set_sky(scene, &sky));
    for (size_t i = 0; i < sizeof normals / sizeof *normals; i++) {
        float expected = gather(scene, &view, normals[i]) * 2.4f * sky.ambient;
        sp_color shown = show_card(scene, &view, pbr, normals[i]);
        assert_near(luminance(shown), expected, 0.03f * expected);
        sp_color other = show_card(scene, &view, phong, normals[i]);
        assert_vec3(((sp_vec3){other.r, other.g, other.b}), shown.r, shown.g, shown.b, 1e-3f);
    }
}

static void a_mirror_shows_the_sky_behind_the_camera(void **state)
{
    sp_scene *scene = *state;
    sp_view_desc view = stage_linear_view(scene);
    sp_material mirror = stage_pbr(scene, (sp_pbr_desc){.metallic = 1, .roughness = 1e-3f});
    assert_ok(sp_scene_set_sky(scene, &(sp_sky_desc){.sun = DUSK, .no_light = true}));
    const sp_vec3 ways[] = {{0, 1, 0}, {-0.8f, 0.1f, 0.6f}, {0.8f, 0.2f, 0}, {0, -1, 0}};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        sp_vec3 way = sp_vec3_normalize(ways[i]);
        sp_color shown = show_card(scene, &view, mirror, way);
        assert_pixel(stage_shoot(scene, looking(way, 0.01f), &view), MIDDLE, MIDDLE, 4e-3f, shown);
    }
}

static void clear_glass_shows_the_clouds_behind_it(void **state)
{
    sp_scene *scene = *state;
    sp_camera camera = looking((sp_vec3){0, 0.5f, 1}, 0.5f);
    assert_ok(sp_scene_set_sky(scene, &(sp_sky_desc){.clouds = 0.5f, .no_light = true}));
    sp_pbr_desc glass = {.transmission = 1, .ior = 1, .roughness = 1e-3f};
    for (int hdr = 0; hdr < 2; hdr++) {
        sp_view_desc view = {.tone_map = SP_TONE_MAP_NONE, .hdr = hdr};
        const sp_image *open = stage_shoot(scene, camera, &view);
        sp_object pane = stage_card(scene, stage_pbr(scene, glass), (sp_vec3){0, 0, 1}, 9);
        test_assert_alike(stage_shoot(scene, camera, &view), open, (test_tolerance){.steps = 1});
        sp_object_destroy(scene, pane);
    }
}

static void given_colours_replace_those_of_the_hour(void **state)
{
    sp_scene *scene = *state;
    sp_sky_desc sky = {
        .sun = {0, 0.05f, -1}, .zenith = {0.2f, 0.7f, 0.4f, 1}, .horizon = {0.9f, 0.5f, 0.7f, 1}};
    assert_ok(sp_scene_set_sky(scene, &sky));
    assert_pixel(stage_shoot(scene, looking((sp_vec3){0, 1, 0}, 0.01f), NULL), MIDDLE, MIDDLE, STEP,
                 sky.zenith);
    assert_pixel(stage_shoot(scene, looking((sp_vec3){0, 0, 1}, 0.001f), NULL), MIDDLE, MIDDLE,
                 STEP, sky.horizon);
}

static int count_changed(const sp_image *image, const sp_image *before)
{
    int changed = 0;
    for (int i = 0; i < TEST_SCREEN_SIZE * TEST_SCREEN_SIZE; i++) {
        int x = i % TEST_SCREEN_SIZE;
        int y = i / TEST_SCREEN_SIZE;
        changed += fabsf(test_pixel(image, x, y).r - test_pixel(before, x, y).r) > 2.5f * STEP;
    }
    return changed;
}

static void clouds_cover_more_as_asked_and_drift_along_x(void **state)
{
    sp_scene *scene = *state;
    sp_camera camera = {.fov = 2};
    sp_camera_look_to(&camera, (sp_vec3){0, 1, 0}, (sp_vec3){0, 0, 1});
    sp_sky_desc sky = {0};
    assert_ok(sp_scene_set_sky(scene, &sky));
    const sp_image *clear = stage_shoot(scene, camera, NULL);
    const sp_image *cloudy = clear;
    for (int i = 1; i <= 2; i++) {
        int covered = count_changed(cloudy, clear);
        sky.clouds = 0.25f * (float)i;
        assert_ok(sp_scene_set_sky(scene, &sky));
        cloudy = stage_shoot(scene, camera, NULL);
        assert_true(count_changed(cloudy, clear) > covered + 200);
    }
    sky.cloud_drift.x = 1;
    assert_ok(sp_scene_set_sky(scene, &sky));
    assert_true(count_changed(stage_shoot(scene, camera, NULL), cloudy) > 1000);
    sky.cloud_drift = (sp_vec2){6000, -6};
    assert_ok(sp_scene_set_sky(scene, &sky));
    assert_int_equal(count_changed(stage_shoot(scene, camera, NULL), cloudy), 0);
}

static void stars_come_out_only_at_night(void **state)
{
    sp_scene *scene = *state;
    for (int night = 0; night < 2; night++) {
        assert_ok(sp_scene_set_sky(scene, &(sp_sky_desc){.sun = {1, night ? -0.5f : 0, 0}}));
        const sp_image *image = stage_shoot(scene, looking((sp_vec3){0, 1, 1}, 0.2f), NULL);
        int peaks = 0;
        for (int y = 0; y < TEST_SCREEN_SIZE; y++) {
            for (int x = 1; x < TEST_SCREEN_SIZE; x++) {
                peaks += test_pixel(image, x, y).r > test_pixel(image, x - 1, y).r + 0.05f;
            }
        }
        assert_true(night ? peaks > 0 && peaks < 100 : peaks == 0);
    }
}

static void a_cube_or_an_environment_wins_over_the_sky_which_wins_over_the_studio(void **state)
{
    sp_scene *scene = *state;
    sp_device *device = sp_scene_device(scene);
    sp_view_desc view = stage_linear_view(scene);
    sp_material pbr = matte_pbr(scene);
    sp_color texels[6] = {SP_RED, SP_RED, SP_RED, SP_RED, SP_RED, SP_RED};
    sp_image red = {
        .format = SP_FORMAT_RGBA32F, .width = 1, .height = 1, .cube = true, .data = texels};
    assert_ok(sp_scene_set_sky(scene, &(sp_sky_desc){.no_light = true}));
    const sp_image *sky = stage_shoot(scene, FRONT_CAMERA, &view);

    view.sky = sp_texture_create(device, &(sp_texture_desc){.image = &red});
    assert_pixel(stage_shoot(scene, FRONT_CAMERA, &view), 9, 9, 1e-3f, SP_RED);
    view.show_environment = true;
    assert_pixel(stage_shoot(scene, FRONT_CAMERA, &view), 9, 9, 0, test_pixel(sky, 9, 9));
    assert_ok(sp_scene_set_environment(scene, &(sp_environment_light){.off = true}));
    assert_near(show_card(scene, &view, pbr, (sp_vec3){0, 1, 0}).b, 0, 0);

    sp_environment *environment = sp_environment_create(device, &red);
    assert_ok(sp_scene_set_environment(scene, &(sp_environment_light){environment}));
    sp_environment_destroy(environment);
    assert_pixel(stage_shoot(scene, FRONT_CAMERA, &view), 9, 9, 2e-3f, SP_RED);
    assert_near(show_card(scene, &view, pbr, (sp_vec3){0, 1, 0}).r, SP_RED.r, 0.01f);
    view = (sp_view_desc){.target = view.target};
    assert_pixel(stage_shoot(scene, FRONT_CAMERA, &view), 9, 9, 0, test_pixel(sky, 9, 9));
}

static void the_sky_keeps_one_light_with_the_shadows_asked_for_and_takes_it_away(void **state)
{
    sp_scene *scene = *state;
    assert_int_equal(sp_scene_sky_light(scene).id, 0);
    sp_sky_desc sky = {.light = {.shadows = true, .cascades = 3}};
    assert_ok(sp_scene_set_sky(scene, &sky));
    sp_light light = sp_scene_sky_light(scene);
    sp_light_desc plain = sp_light_describe(scene, light);
    assert_true(plain.shadows && plain.cascades == 3);

    sky.light.diffuse = sp_rgb(2, 0.5f, 1);
    assert_ok(sp_scene_set_sky(scene, &sky));
    assert_int_equal(sp_scene_sky_light(scene).id, light.id);
    assert_near(sp_light_describe(scene, light).diffuse.r, 2 * plain.diffuse.r, 0);
    assert_near(sp_light_describe(scene, light).specular.g, plain.diffuse.g / 2, 0);

    sp_light_destroy(scene, light);
    assert_int_equal(sp_scene_sky_light(scene).id, 0);
    assert_ok(sp_scene_set_sky(scene, &sky));
    light = sp_scene_sky_light(scene);
    assert_ok(light.id);
    assert_ok(sp_scene_set_sky(scene, NULL));
    assert_fails(sp_light_set(scene, light, &plain), "stale");
    assert_pixel(stage_shoot(scene, FRONT_CAMERA, NULL), 9, 9, 0, SP_TRANSPARENT);
}

static void a_bad_sky_is_refused_by_field_and_changes_nothing(void **state)
{
    sp_scene *scene = *state;
    const struct {
        sp_sky_desc sky;
        const char *error;
    } cases[] = {
        {{.sun.y = NAN}, "sun is"},
        {{.clouds = 1.5f}, "clouds is 1.5"},
        {{.clouds = NAN}, "clouds is"},
        {{.cloud_drift.y = INFINITY}, "cloud_drift is"},
        {{.zenith.r = -1}, "zenith is"},
        {{.horizon.a = NAN}, "horizon is"},
        {{.ground.b = 2}, "ground is"},
        {{.ambient = -1}, "ambient is -1"},
        {{.light.kind = SP_LIGHT_SPOT}, "must be directional"},
        {{.light.direction.x = 1}, "`sun` aims"},
        {{.light.parent.id = 1}, "parent"},
        {{.light.cascades = SP_MAX_CASCADES + 1}, "cascades"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_fails(sp_scene_set_sky(scene, &cases[i].sky), cases[i].error);
    }
    assert_fails(sp_scene_set_sky(NULL, &(sp_sky_desc){0}), "the scene is NULL");
    assert_fails(sp_scene_sky_light(NULL).id, "the scene is NULL");
    assert_int_equal(sp_scene_sky_light(scene).id, 0);
    assert_pixel(stage_shoot(scene, FRONT_CAMERA, NULL), 9, 9, 0, SP_TRANSPARENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(the_light_comes_from_the_disc_of_the_sun_or_of_the_moon),
        scene_test(a_day_passes_without_a_jump_or_light_from_far_below),
        scene_test(matte_surfaces_of_both_kinds_show_the_light_of_the_sky_that_is_drawn),
        scene_test(a_mirror_shows_the_sky_behind_the_camera),
        scene_test(clear_glass_shows_the_clouds_behind_it),
        scene_test(given_colours_replace_those_of_the_hour),
        scene_test(clouds_cover_more_as_asked_and_drift_along_x),
        scene_test(stars_come_out_only_at_night),
        scene_test(a_cube_or_an_environment_wins_over_the_sky_which_wins_over_the_studio),
        scene_test(the_sky_keeps_one_light_with_the_shadows_asked_for_and_takes_it_away),
        scene_test(a_bad_sky_is_refused_by_field_and_changes_nothing),
    };
    return run_device_tests(tests);
}
