// Fog, against the integral of its density in small steps.
#include "scene/pbr_stage.h"

#include <southpaw/sky.h>

#include "fogged.hlsl.h"

#define PAINT ((sp_color){0.8f, 0.3f, 0.1f, 1})
#define MIST ((sp_color){0.3f, 0.6f, 0.9f, 1})
#define EVEN_FOG ((sp_fog_desc){.density = 0.07f, .color = MIST})
#define CAMERA ((sp_camera){.position = {0, 1, -10}})
#define WALL_SIDE 100

static float clarity(const sp_fog_desc *fog, sp_vec3 from, sp_vec3 to)
{
    const int steps = 1000;
    double reach = sp_vec3_distance(from, to);
    double step = fmax(reach - fog->start, 0) / steps;
    double depth = 0;
    for (int i = 0; i < steps; i++) {
        double y = from.y + (to.y - from.y) * (fog->start + (i + 0.5) * step) / reach;
        double falloff = fog->height_falloff > 0 ? fog->height_falloff : 1;
        depth += step * (fog->density + fog->height_density * exp((fog->height - y) / falloff));
    }
    return (float)exp(-depth);
}

// Of the way from a camera through a pixel to the plane z = 0.
static float clarity_at(const sp_fog_desc *fog, sp_camera camera, int x, int y)
{
    sp_ray ray = stage_ray(&camera, x, y);
    sp_vec3 hit =
        sp_vec3_add(ray.origin, sp_vec3_scale(ray.direction, -ray.origin.z / ray.direction.z));
    bool parallel = camera.projection == SP_PROJECTION_ORTHOGRAPHIC;
    return clarity(fog, parallel ? ray.origin : camera.position, hit);
}

static sp_color through(sp_color paint, sp_color fog, float clear)
{
    return sp_color_to_srgb(
        sp_color_lerp(sp_color_to_linear(fog), sp_color_to_linear(paint), clear));
}

static void assert_wall(sp_scene *scene, sp_camera camera, const sp_view_desc *view,
                        sp_fog_desc fog)
{
    assert_ok(sp_scene_set_fog(scene, &fog));
    const sp_image *image = stage_shoot(scene, camera, view);
    for (int y = 0; y < TEST_SCREEN_SIZE; y += 3) {
        int x = y * 5 % TEST_SCREEN_SIZE;
        assert_pixel(image, x, y, STEP, through(PAINT, fog.color, clarity_at(&fog, camera, x, y)));
    }
}

static void fog_is_the_integral_of_its_density_for_both_projections(void **state)
{
    sp_scene *scene = *state;
    stage_card(scene, stage_paint(scene, PAINT), (sp_vec3){0}, WALL_SIDE);
    const sp_fog_desc fogs[] = {
        EVEN_FOG,
        {.density = 0.2f, .start = 10.5f, .color = MIST},
        {.height_density = 0.1f, .color = MIST},
        {.height_density = 0.05f, .height = 2, .height_falloff = 500, .color = MIST},
        {0.02f, .start = 3, .height_density = 0.2f, .height = -1, .height_falloff = 2.5f, MIST},
    };
    sp_camera tilted = FRONT_CAMERA;
    tilted.position.y = 5;
    sp_camera_look_at(&tilted, (sp_vec3){0}, (sp_vec3){0});
    for (size_t i = 0; i < sizeof fogs / sizeof *fogs; i++) {
        assert_wall(scene, CAMERA, NULL, fogs[i]);
        assert_wall(scene, FRONT_CAMERA, NULL, fogs[i]);
        assert_wall(scene, tilted, NULL, fogs[i]);
    }
}

static void every_kind_of_material_is_fogged_alike_with_and_without_hdr(void **state)
{
    sp_scene *scene = *state;
    sp_color linear = sp_color_to_linear(PAINT);
    stage_light(scene, (sp_light_desc){.direction = {0, 0, 1}});
    const sp_material materials[] = {
        stage_material(scene, (sp_material_desc){.color = PAINT}),
        stage_material(scene, (sp_material_desc){.color = linear, .srgb = true}),
        stage_material(scene, (sp_material_desc){.color = PAINT, .alpha_mode = SP_ALPHA_MASK}),
        stage_pbr(scene, (sp_pbr_desc){.color = linear, .unlit = true}),
        stage_material(scene, (sp_material_desc){PAINT, .shaders.pixel = &fogged_FinishPS}),
        stage_material(scene, (sp_material_desc){PAINT, .shaders.pixel = &fogged_SurfacePS}),
    };
    sp_object wall = stage_card(scene, materials[0], (sp_vec3){0}, WALL_SIDE);
    for (size_t i = 0; i < sizeof materials / sizeof *materials; i++) {
        assert_ok(sp_object_set_material(scene, wall, materials[i]));
        assert_wall(scene, CAMERA, &(sp_view_desc){.tone_map = SP_TONE_MAP_NONE}, EVEN_FOG);
        assert_wall(scene, CAMERA, &(sp_view_desc){.tone_map = SP_TONE_MAP_NONE, .hdr = true},
                    EVEN_FOG);
    }
}

static void a_shader_that_never_says_where_it_is_stays_clear(void **state)
{
    sp_scene *scene = *state;
    sp_material_desc desc = {.color = PAINT, .shaders.pixel = &fogged_NowherePS};
    stage_card(scene, stage_material(scene, desc), (sp_vec3){0}, WALL_SIDE);
    assert_ok(sp_scene_set_fog(scene, &EVEN_FOG));
    assert_pixel(stage_shoot(scene, CAMERA, NULL), MIDDLE, MIDDLE, STEP, PAINT);
}

static void blended_surfaces_take_the_fogs_colour_and_additive_ones_only_fade(void **state)
{
    sp_scene *scene = *state;
    sp_material_desc desc = {.color = {0.8f, 0.3f, 0.1f, 0.5f}, .unlit = true, .srgb = true};
    sp_material material = stage_material(scene, desc);
    stage_card(scene, material, (sp_vec3){0}, WALL_SIDE);
    assert_ok(sp_scene_set_fog(scene, &EVEN_FOG));
    sp_view_desc view = stage_linear_view(scene);
    view.background = sp_rgb(0.1f, 0.1f, 0.1f);
    float clear = clarity_at(&EVEN_FOG, FRONT_CAMERA, MIDDLE, MIDDLE);

    desc = sp_material_describe(scene, material);
    desc.alpha_mode = SP_ALPHA_BLEND;
    assert_ok(sp_material_set(scene, material, &desc));
    sp_color fogged = sp_color_lerp(sp_color_to_linear(MIST), PAINT, clear);
    assert_pixel(stage_shoot(scene, FRONT_CAMERA, &view), MIDDLE, MIDDLE, 1e-3f,
                 sp_color_lerp(view.background, fogged, 0.5f));

    desc.alpha_mode = SP_ALPHA_ADD;
    assert_ok(sp_material_set(scene, material, &desc));
    assert_pixel(stage_shoot(scene, FRONT_CAMERA, &view), MIDDLE, MIDDLE, 1e-3f,
                 sp_rgb(0.1f + 0.4f * clear, 0.1f + 0.15f * clear, 0.1f + 0.05f * clear));
}

static void a_view_or_null_clears_the_air(void **state)
{
    sp_scene *scene = *state;
    stage_card(scene, stage_paint(scene, PAINT), (sp_vec3){0}, WALL_SIDE);
    assert_ok(sp_scene_set_fog(scene, &EVEN_FOG));
    assert_pixel(stage_shoot(scene, CAMERA, &(sp_view_desc){.no_fog = true}), 9, 9, STEP, PAINT);
    assert_ok(sp_scene_set_fog(scene, NULL));
    assert_pixel(stage_shoot(scene, CAMERA, NULL), 9, 9, STEP, PAINT);
}

static void far_things_melt_into_the_background_or_the_sky(void **state)
{
    sp_scene *scene = *state;
    sp_object wall = stage_card(scene, stage_paint(scene, PAINT), (sp_vec3){0}, WALL_SIDE);
    assert_ok(sp_scene_set_fog(scene, &(sp_fog_desc){.density = 3}));
    assert_pixel(stage_shoot(scene, CAMERA, &(sp_view_desc){.background = MIST}), 9, 9, STEP, MIST);

    // Below the horizon there is no sun, cloud or star, and dusk has many colours.
    assert_ok(sp_scene_set_sky(scene, &(sp_sky_desc){.sun = {1, 0, 1}, .clouds = 0.5f}));
    const sp_image *land = stage_shoot(scene, CAMERA, NULL);
    sp_object_destroy(scene, wall);
    const sp_image *sky = stage_shoot(scene, CAMERA, NULL);
    for (int x = 0; x < TEST_SCREEN_SIZE; x++) {
        assert_pixel(land, x, MIDDLE, STEP, test_pixel(sky, x, MIDDLE));
        assert_pixel(land, x, MIDDLE + 20, STEP, test_pixel(sky, x, MIDDLE + 20));
    }
    assert_true(test_pixel(land, TEST_SCREEN_SIZE - 1, MIDDLE).r >
                test_pixel(land, 0, MIDDLE).r + 0.1f);
}

static void a_sky_meets_coloured_fog_at_the_horizon_and_is_clear_overhead(void **state)
{
    sp_scene *scene = *state;
    assert_ok(sp_scene_set_sky(scene, &(sp_sky_desc){0}));
    sp_color high = test_pixel(stage_shoot(scene, CAMERA, NULL), MIDDLE, 0);
    assert_ok(sp_scene_set_fog(scene, &(sp_fog_desc){.density = 0.1f, .color = PAINT}));
    const sp_image *image = stage_shoot(scene, CAMERA, NULL);
    assert_pixel(image, MIDDLE, MIDDLE, STEP, PAINT);
    assert_pixel(image, MIDDLE, 0, 0, high);
}

static void extreme_mist_is_opaque_below_and_clear_above(void **state)
{
    sp_scene *scene = *state;
    stage_card(scene, stage_paint(scene, PAINT), (sp_vec3){0}, WALL_SIDE);
    sp_fog_desc fog = {.height_density = 1e30f, .height_falloff = 1e-30f, .color = MIST};
    assert_ok(sp_scene_set_fog(scene, &fog));
    const sp_image *image = stage_shoot(scene, CAMERA, NULL);
    assert_pixel(image, MIDDLE, 0, STEP, PAINT);
    assert_pixel(image, MIDDLE, TEST_SCREEN_SIZE - 1, STEP, MIST);
}

static void bad_fog_is_refused_by_field_and_changes_nothing(void **state)
{
    sp_scene *scene = *state;
    stage_card(scene, stage_paint(scene, PAINT), (sp_vec3){0}, WALL_SIDE);
    assert_ok(sp_scene_set_fog(scene, &(sp_fog_desc){.density = 9, .color = MIST}));
    assert_fails(sp_scene_set_fog(NULL, &EVEN_FOG), "the scene is NULL");
    assert_fails(sp_scene_set_fog(scene, &(sp_fog_desc){.density = -1}), "density is -1");
    assert_fails(sp_scene_set_fog(scene, &(sp_fog_desc){.start = INFINITY}), "start is");
    assert_fails(sp_scene_set_fog(scene, &(sp_fog_desc){.height_density = NAN}), "height_density");
    assert_fails(sp_scene_set_fog(scene, &(sp_fog_desc){.height = NAN}), "height is");
    assert_fails(sp_scene_set_fog(scene, &(sp_fog_desc){.height_falloff = -2}), "height_falloff");
    assert_fails(sp_scene_set_fog(scene, &(sp_fog_desc){.color.g = -1}), "color is");
    assert_pixel(stage_shoot(scene, CAMERA, NULL), MIDDLE, MIDDLE, STEP, MIST);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(fog_is_the_integral_of_its_density_for_both_projections),
        scene_test(every_kind_of_material_is_fogged_alike_with_and_without_hdr),
        scene_test(a_shader_that_never_says_where_it_is_stays_clear),
        scene_test(blended_surfaces_take_the_fogs_colour_and_additive_ones_only_fade),
        scene_test(a_view_or_null_clears_the_air),
        scene_test(far_things_melt_into_the_background_or_the_sky),
        scene_test(a_sky_meets_coloured_fog_at_the_horizon_and_is_clear_overhead),
        scene_test(extreme_mist_is_opaque_below_and_clear_above),
        scene_test(bad_fog_is_refused_by_field_and_changes_nothing),
    };
    return run_device_tests(tests);
}
