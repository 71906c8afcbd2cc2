// High range, samples and depth, for each kind of target, and the surfaces that read that depth.
#include "scene/pbr_stage.h"

#include <southpaw/sky.h>

#define GREY sp_rgb(0.5f, 0.5f, 0.5f)

// Khronos PBR Neutral, for light whose least channel is at least 0.08.
static sp_color neutral(sp_color light, float exposure)
{
    float rgb[3] = {light.r * exposure - 0.04f, light.g * exposure - 0.04f,
                    light.b * exposure - 0.04f};
    float peak = fmaxf(rgb[0], fmaxf(rgb[1], rgb[2]));
    for (int i = 0; i < 3 && peak > 0.76f; i++) {
        float shown = 1 - 0.24f * 0.24f / (peak - 0.52f);
        rgb[i] = sp_lerp(rgb[i] * shown / peak, shown, 1 - 1 / (0.15f * (peak - shown) + 1));
    }
    return (sp_color){rgb[0], rgb[1], rgb[2], 1};
}

static sp_texture screen_sized(sp_scene *scene, sp_format format)
{
    return test_target(sp_scene_device(scene), format, TEST_SCREEN_SIZE, TEST_SCREEN_SIZE);
}

static void hdr_exposes_and_tone_maps_every_kind_of_colour_once(void **state)
{
    sp_scene *scene = *state;
    const sp_color light = {3, 1, 0.25f, 1};
    const sp_color paint = {0.8f, 0.4f, 0.6f, 1};
    stage_card(scene, stage_paint(scene, paint), (sp_vec3){-3, 0, 0}, 1);
    stage_card(scene, stage_material(scene, (sp_material_desc){light, .unlit = true, .srgb = true}),
               (sp_vec3){-1, 0, 0}, 1);
    stage_card(scene, stage_pbr(scene, (sp_pbr_desc){light, .unlit = true}), (sp_vec3){1, 0, 0}, 1);
    sp_lines *lines = sp_lines_create(sp_scene_device(scene), NULL);
    sp_lines_add(lines, (sp_vec3){2, -1.0f / 16, 0}, (sp_vec3){4, -1.0f / 16, 0},
                 sp_rgb(1, 0.6f, 0.4f));

    const sp_format formats[] = {SP_FORMAT_RGBA8, SP_FORMAT_RGBA8_SRGB, SP_FORMAT_RGB10A2,
                                 SP_FORMAT_RGBA16F, SP_FORMAT_RGBA32F};
    const struct {
        int x;
        sp_color light;
    } places[] = {{8, sp_color_to_linear(paint)},
                  {24, light},
                  {40, light},
                  {56, sp_color_to_linear(sp_rgb(1, 0.6f, 0.4f))},
                  {0, sp_color_to_linear(GREY)}};
    for (int i = 0; i < 5; i++) {
        sp_view_desc view = {screen_sized(scene, formats[i]), GREY, .lines = lines, .exposure = 2,
                             .hdr = true};
        const sp_image *picture = stage_shoot(scene, FRONT_CAMERA, &view);
        for (int j = 0; j < 5; j++) {
            sp_color shown = neutral(places[j].light, 2);
            assert_pixel(picture, places[j].x, MIDDLE, STEP,
                         i < 3 ? sp_color_to_srgb(shown) : shown);
        }
    }
    sp_lines_destroy(lines);
}

static void hdr_takes_a_sky_cube_as_linear_light_whatever_its_format(void **state)
{
    uint8_t texels[6 * 4];
    memset(texels, 128, sizeof texels);
    sp_image cube = {.width = 1, .height = 1, .layers = 6, .cube = true, .data = texels};
    for (int srgb = 0; srgb < 2; srgb++) {
        sp_view_desc view = stage_linear_view(*state);
        view.sky =
            sp_texture_create(sp_scene_device(*state), &(sp_texture_desc){&cube, .srgb = srgb});
        view.hdr = true;
        view.exposure = 4;
        float light = 4 * sp_color_to_linear(sp_rgb(128 * STEP, 0, 0)).r;
        assert_pixel(stage_shoot(*state, FRONT_CAMERA, &view), 9, 9, STEP,
                     sp_rgb(light, light, light));
    }
}

static void fog_takes_the_background_as_it_shows_in_hdr(void **state)
{
    stage_card(*state, stage_paint(*state, SP_RED), (sp_vec3){0}, 2);
    assert_ok(sp_scene_set_fog(*state, &(sp_fog_desc){.density = 5}));
    sp_view_desc view = {.background = GREY, .tone_map = SP_TONE_MAP_NONE, .hdr = true};
    const sp_image *picture = stage_shoot(*state, FRONT_CAMERA, &view);
    assert_pixel(picture, MIDDLE, MIDDLE, STEP, GREY);
    assert_pixel(picture, 0, 0, STEP, GREY);
}

static void hdr_leaves_premultiplied_colours_over_a_transparent_background(void **state)
{
    sp_scene *scene = *state;
    sp_material_desc desc = {
        {0.9f, 0.5f, 0.2f, 0.25f}, .alpha_mode = SP_ALPHA_BLEND, .unlit = true, .srgb = true};
    stage_card(scene, stage_material(scene, desc), (sp_vec3){-2, 0, 0}, 2);
    desc.alpha_mode = SP_ALPHA_ADD;
    desc.color.a = 1;
    stage_card(scene, stage_material(scene, desc), (sp_vec3){2, 0, 0}, 2);
    const sp_image *picture = stage_shoot(scene, FRONT_CAMERA, &(sp_view_desc){.hdr = true});
    sp_color own = sp_color_to_srgb(neutral(desc.color, 1));
    assert_pixel(picture, 16, MIDDLE, STEP, (sp_color){own.r / 4, own.g / 4, own.b / 4, 0.25f});
    assert_pixel(picture, 48, MIDDLE, STEP, (sp_color){own.r, own.g, own.b, 0});
    assert_pixel(picture, 0, 0, 0, SP_TRANSPARENT);

    sp_view_desc veiled = {
        .background = {0.3f, 0.2f, 0.1f, 0.5f}, .tone_map = SP_TONE_MAP_NONE, .hdr = true};
    assert_pixel(stage_shoot(scene, FRONT_CAMERA, &veiled), 0, 0, STEP, veiled.background);
}

static void glass_in_hdr_passes_light_that_is_exposed_once(void **state)
{
    sp_scene *scene = *state;
    stage_darkness(scene);
    stage_card(scene, stage_paint(scene, GREY), (sp_vec3){-2, 0, 8}, 2);
    stage_card(scene, stage_pbr(scene, (sp_pbr_desc){sp_rgb(3, 3, 3), .unlit = true}),
               (sp_vec3){0, 0, 8}, 2);
    sp_pbr_desc glass = {GREY, .roughness = 1e-9f, .transmission = 1, .specular = 1e-9f};
    stage_card(scene, stage_pbr(scene, glass), (sp_vec3){0}, 8);
    sp_view_desc view = stage_linear_view(scene);
    view.background = GREY;
    view.exposure = 4;
    view.hdr = true;
    const sp_image *picture = stage_shoot(scene, FRONT_CAMERA, &view);
    float grey = 2 * sp_color_to_linear(GREY).r;
    assert_pixel(picture, 16, MIDDLE, 0.005f, sp_rgb(grey, grey, grey));
    assert_pixel(picture, MIDDLE, MIDDLE, 0.03f, sp_rgb(6, 6, 6));
    assert_pixel(picture, 48, MIDDLE, 0.005f, sp_rgb(grey, grey, grey));
}

static void glass_shows_the_sky_that_is_behind_it(void **state)
{
    sp_scene *scene = *state;
    assert_ok(sp_scene_set_sky(scene, &(sp_sky_desc){.sun = {0, 1, -1}}));
    sp_camera camera = {.rotation = sp_quat_from_euler(-0.3f, 0, 0)};
    sp_view_desc view = {.hdr = true};
    sp_color sky = test_pixel(stage_shoot(scene, camera, &view), MIDDLE, MIDDLE);
    sp_pbr_desc glass = {.roughness = 1e-9f, .transmission = 1, .specular = 1e-9f};
    stage_card(scene, stage_pbr(scene, glass), (sp_vec3){0, 0, 2}, 8);
    assert_true(sky.b > 0.3f);
    assert_pixel(stage_shoot(scene, camera, &view), MIDDLE, MIDDLE, 2 * STEP, sky);
}

// A target of several samples cannot be read, so an empty pass resolves it.
static const sp_image *shoot_any_target(sp_scene *scene, const sp_view_desc *view)
{
    sp_device *device = sp_scene_device(scene);
    if (sp_texture_describe(device, view->target).samples != 4) {
        return stage_shoot(scene, FRONT_CAMERA, view);
    }
    sp_texture resolved = screen_sized(scene, SP_FORMAT_RGBA8);
    sp_pass_desc pass = {.colors[0] = {view->target, .keep = true, .resolve = resolved}};
    assert_ok(sp_scene_draw(scene, &FRONT_CAMERA, view));
    assert_ok(sp_pass_begin(device, &pass) && sp_pass_end(device));
    return test_read(device, resolved);
}

// The card's left edge lies 0.55 into column 24: beyond its centre, and before two of its samples.
static void a_view_has_the_samples_that_it_asks_for_on_any_target(void **state)
{
    (void)state;
    sp_device *device = test_device((sp_device_desc){.samples = 4});
    sp_scene *scene = sp_scene_create(device, NULL);
    stage_card(scene, stage_paint(scene, SP_WHITE), (sp_vec3){0.55f / 8, 0, 0}, 2);
    sp_texture single = screen_sized(scene, SP_FORMAT_RGBA8);
    sp_texture several = sp_texture_create(
        device,
        &(sp_texture_desc){.width = TEST_SCREEN_SIZE, .height = TEST_SCREEN_SIZE, .samples = 4});
    const struct {
        sp_texture target;
        int samples;
        float cover;
    } cases[] = {{single, 0, 0},  {single, 4, 0.5f}, {several, 0, 0.5f},
                 {several, 1, 0}, {{0}, 0, 0.5f},    {{0}, 1, 0}};
    for (int i = 0; i < 2 * 6; i++) {
        sp_view_desc view = {cases[i / 2].target, .tone_map = SP_TONE_MAP_NONE, .hdr = i % 2,
                             .samples = cases[i / 2].samples};
        float cover = cases[i / 2].cover;
        const sp_image *picture = shoot_any_target(scene, &view);
        assert_pixel(picture, 24, MIDDLE, STEP, (sp_color){cover, cover, cover, cover});
        assert_pixel(picture, 25, MIDDLE, 0, SP_WHITE);
    }
    sp_scene_destroy(scene);
}

static void a_viewport_replaces_its_colour_and_depth_and_leaves_the_rest(void **state)
{
    sp_scene *scene = *state;
    sp_device *device = sp_scene_device(scene);
    stage_card(scene, stage_paint(scene, SP_GREEN), (sp_vec3){0}, 4);
    sp_camera camera = FRONT_CAMERA;
    camera.far_z = 40;
    camera.viewport = (sp_rect){0.625f, 0.25f, 0.5f, 0.5f}; // Some of it is off the target.
    for (int i = 0; i < 4; i++) {
        sp_view_desc view = {i % 2 ? screen_sized(scene, SP_FORMAT_RGBA8) : (sp_texture){0}, SP_RED,
                             .depth =
                                 screen_sized(scene, i % 2 ? SP_FORMAT_D24S8 : SP_FORMAT_D32F)};
        sp_camera whole = FRONT_CAMERA;
        whole.far_z = 20;
        assert_ok(sp_scene_draw(scene, &whole, &view));
        view.background = SP_BLUE;
        view.tone_map = SP_TONE_MAP_NONE;
        view.hdr = i >= 2;
        view.samples = i >= 2 ? 4 : 1;
        const sp_image *picture = stage_shoot(scene, camera, &view);
        const sp_image *depth = test_read(device, view.depth);
        const struct {
            int x;
            int y;
            sp_color color;
            float depth;
        } places[] = {{39, 32, SP_GREEN, 0.5f},  {40, 32, SP_BLUE, 1},      {47, 32, SP_BLUE, 1},
                      {48, 32, SP_GREEN, 0.25f}, {63, 39, SP_GREEN, 0.25f}, {63, 47, SP_BLUE, 1},
                      {63, 48, SP_RED, 1},       {63, 15, SP_RED, 1}};
        for (int j = 0; j < 8; j++) {
            assert_pixel(picture, places[j].x, places[j].y, 0, places[j].color);
            assert_near(test_pixel(depth, places[j].x, places[j].y).r, places[j].depth, 1e-6);
        }
    }
    camera.viewport = (sp_rect){0.5f, 0, 0, 1};
    assert_ok(sp_scene_draw(scene, &camera, &(sp_view_desc){.hdr = true}));
}

static void stage_soft_cards(sp_scene *scene)
{
    sp_material soft = stage_material(
        scene, (sp_material_desc){.alpha_mode = SP_ALPHA_BLEND, .unlit = true, .soft_distance = 2});
    stage_card(scene, soft, (sp_vec3){0}, 20);
    stage_card(scene, stage_paint(scene, SP_BLACK), (sp_vec3){-2, 2, 0.5f}, 4);
    stage_card(scene, stage_paint(scene, SP_BLACK), (sp_vec3){2, 2, 1.5f}, 4);
    stage_card(scene, stage_paint(scene, SP_BLACK), (sp_vec3){-2, -2, -1}, 4);
}

static void a_soft_surface_fades_by_the_distance_to_what_is_behind(void **state)
{
    stage_soft_cards(*state);
    const sp_camera cameras[] = {
        FRONT_CAMERA,
        {.position = {0, 0, -10}, .far_z = INFINITY, .viewport = {0.25f, 0.25f, 0.5f, 0.5f}}};
    for (int i = 0; i < 4; i++) {
        sp_view_desc view = {.background = SP_BLACK, .samples = i < 2 ? 1 : 4};
        const sp_image *picture = stage_shoot(*state, cameras[i % 2], &view);
        assert_pixel(picture, 28, 28, STEP, sp_rgb(0.25f, 0.25f, 0.25f));
        assert_pixel(picture, 36, 28, STEP, sp_rgb(0.75f, 0.75f, 0.75f));
        assert_pixel(picture, 28, 36, 0, SP_BLACK);
        assert_pixel(picture, 36, 36, 0, SP_WHITE);
    }
}

static void count_soft_warnings(void *user, sp_log_level level, const char *message)
{
    *(int *)user += level == SP_LOG_WARNING && strstr(message, "soft_distance");
}

static void an_open_pass_refuses_effects_and_warns_once_of_soft_surfaces(void **state)
{
    int warnings = 0;
    sp_device *device = sp_scene_device(*state);
    sp_scene *scene = sp_scene_create(
        device, &(sp_scene_desc){.logger = {.write = count_soft_warnings, .user = &warnings}});
    stage_soft_cards(scene);
    const struct {
        sp_view_desc view;
        const char *message;
    } cases[] = {
        {{.hdr = true}, "hdr is set"},
        {{.samples = 4}, "samples is set"},
        {{.depth = screen_sized(scene, SP_FORMAT_D32F)}, "depth is set"},
        {{.bloom.strength = 1}, "bloom is set"},
        {{.ambient_occlusion.strength = 1}, "ambient_occlusion is set"},
        {{.fxaa = true}, "fxaa is set"},
    };
    assert_ok(sp_pass_begin(device, NULL));
    for (int i = 0; i < 6; i++) {
        assert_fails(sp_scene_draw(scene, NULL, &cases[i].view), cases[i].message);
        assert_ok(sp_scene_draw(scene, &FRONT_CAMERA, &(sp_view_desc){.samples = 1}));
    }
    assert_ok(sp_pass_end(device));
    assert_int_equal(warnings, 1);
    assert_pixel(test_read(device, sp_device_screen(device)), 28, 28, 0, SP_WHITE);
    sp_scene_destroy(scene);
}

static void a_bad_field_is_refused_by_name(void **state)
{
    sp_device *device = sp_scene_device(*state);
    sp_texture stale = screen_sized(*state, SP_FORMAT_D32F);
    sp_texture_destroy(device, stale);
    const struct {
        sp_view_desc view;
        const char *message;
    } cases[] = {
        {{.samples = 2}, "samples is 2"},
        {{.shadows = (sp_view_shadows)3}, "shadows 3 does not exist"},
        {{.bloom = {NAN}}, "bloom.strength"},
        {{.bloom = {1, -1}}, "bloom.threshold"},
        {{.ambient_occlusion = {-1}}, "ambient_occlusion.strength"},
        {{.ambient_occlusion = {1, INFINITY}}, "ambient_occlusion.radius"},
        {{.depth = stale}, "depth is stale"},
        {{.depth = screen_sized(*state, SP_FORMAT_R32F)}, "of a depth format"},
        {{.depth = test_target(device, SP_FORMAT_D16, 8, 8)},
         "depth is 8x8, but the target is 64x64"},
        {{screen_sized(*state, SP_FORMAT_D32F)}, "of a colour format"},
        {{screen_sized(*state, SP_FORMAT_R32_UINT), .hdr = true}, "integer format"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_fails(sp_scene_draw(*state, NULL, &cases[i].view), cases[i].message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(hdr_exposes_and_tone_maps_every_kind_of_colour_once),
        scene_test(hdr_takes_a_sky_cube_as_linear_light_whatever_its_format),
        scene_test(fog_takes_the_background_as_it_shows_in_hdr),
        scene_test(hdr_leaves_premultiplied_colours_over_a_transparent_background),
        scene_test(glass_in_hdr_passes_light_that_is_exposed_once),
        scene_test(glass_shows_the_sky_that_is_behind_it),
        scene_test(a_view_has_the_samples_that_it_asks_for_on_any_target),
        scene_test(a_viewport_replaces_its_colour_and_depth_and_leaves_the_rest),
        scene_test(a_soft_surface_fades_by_the_distance_to_what_is_behind),
        scene_test(an_open_pass_refuses_effects_and_warns_once_of_soft_surfaces),
        scene_test(a_bad_field_is_refused_by_name),
    };
    return run_device_tests(tests);
}
