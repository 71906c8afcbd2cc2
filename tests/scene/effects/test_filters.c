// Bloom, ambient occlusion and FXAA.
#include "scene/pbr_stage.h"

#include <southpaw/sky.h>

// --- Bloom ---

static sp_material stage_glow(sp_scene *scene, sp_color light)
{
    return stage_material(scene, (sp_material_desc){light, .unlit = true, .srgb = true});
}

static void light_below_the_threshold_does_not_glow(void **state)
{
    stage_card(*state, stage_glow(*state, sp_rgb(4, 2, 1)), (sp_vec3){0}, 2);
    sp_view_desc view = {.background = SP_BLACK, .exposure = 0.5f, .hdr = true};
    const sp_image *plain = stage_shoot(*state, FRONT_CAMERA, &view);
    view.bloom = (sp_bloom){.strength = 3, .threshold = 2};
    test_assert_alike(stage_shoot(*state, FRONT_CAMERA, &view), plain, (test_tolerance){0});
}

// Its sides are odd, like those of several of the levels below it. A unit is a pixel.
static const sp_image *shoot_glow(sp_scene *scene, float side)
{
    const int width = 101;
    const int height = 67;
    stage_card(scene, stage_glow(scene, sp_rgb(2, 1, 0)), (sp_vec3){-2.5f, 1.5f, 0}, side);
    sp_camera camera = FRONT_CAMERA;
    camera.height = (float)height;
    sp_view_desc view = {test_target(sp_scene_device(scene), SP_FORMAT_RGBA16F, width, height),
                         .exposure = 2, .tone_map = SP_TONE_MAP_NONE, .bloom.strength = 1};
    return stage_shoot(scene, camera, &view);
}

// Exposed, the card is (4, 2, 0), of which 3/4 is beyond 1. Half a step of the glow's 8 bits is
// 0.02.
static void a_glow_adds_half_of_the_light_beyond_the_threshold(void **state)
{
    const sp_image *picture = shoot_glow(*state, 200);
    for (int y = 0; y < picture->height; y += 11) {
        for (int x = 0; x < picture->width; x += 10) {
            assert_pixel(picture, x, y, 0.025f, sp_rgb(4 + 1.5f, 2 + 0.75f, 0));
        }
    }
}

// The card covers 8x8 pixels about (48, 32).
static void a_glow_fades_evenly_on_every_side_and_leaves_alpha(void **state)
{
    const sp_image *picture = shoot_glow(*state, 8);
    const float glow_step = 0.0066f; // One in its 8 bits, where it is brightest outside the card.
    float nearer = 1;
    for (int away = 4; away < 16; away++) {
        sp_color right = test_pixel(picture, 48 + away, 32);
        assert_true(right.r > 0 && right.r < nearer && right.a == 0);
        assert_pixel(picture, 47 - away, 31, glow_step, right);
        assert_pixel(picture, 48, 32 + away, glow_step, right);
        nearer = right.r;
    }
}

// --- Ambient occlusion ---

// White walls that meet squarely in an upright crease down the middle of the screen. With a
// negative `depth`, they meet in a ridge.
static void stage_corner(sp_scene *scene, float depth)
{
    sp_mesh wall = stage_mesh(scene, (sp_shape){SP_SHAPE_PLANE, {8 * sqrtf(2), 0, 20}});
    sp_material white = stage_paint(scene, SP_WHITE);
    for (int side = -1; side <= 1; side += 2) {
        sp_quat turn = sp_quat_from_euler(-SP_PI / 2, (float)side * depth * SP_PI / 4, 0);
        stage_object(scene,
                     (sp_object_desc){wall, white, .position = {(float)side * 4, 0, -4 * depth},
                                      .rotation = turn});
    }
}

static const sp_view_desc OCCLUDED = {.background = {1, 1, 1, 1}, .ambient_occlusion = {1, 1}};

static void assert_white(const sp_image *picture)
{
    for (int i = 0; i < picture->width * picture->height; i++) {
        assert_pixel(picture, i % picture->width, i / picture->width, 0, SP_WHITE);
    }
}

static void nothing_shades_a_ridge_nor_what_is_beyond_the_radius(void **state)
{
    sp_scene *scene = *state;
    stage_corner(scene, -1);
    stage_card(scene, stage_paint(scene, SP_WHITE), (sp_vec3){0.3f, 0.3f, -1.5f}, 2);
    assert_white(stage_shoot(scene, FRONT_CAMERA, &OCCLUDED));
    assert_white(
        stage_shoot(scene, (sp_camera){{0, 0, -5}, .fov = 2, .far_z = INFINITY}, &OCCLUDED));
}

// occlusion.hlsl's sum as an integral, over the rays of the screen around a point of the left wall
// that is `gap` units to the left of the crease.
static float light_beside_crease(float gap)
{
    const int steps = 64;
    float sum = 0;
    for (int i = 0; i < steps * steps; i++) {
        int ring = i / steps;
        float angle = 2 * SP_PI * ((float)(i % steps) + 0.5f) / (float)steps;
        float along = 0.125f + ((float)ring + 0.5f) / (float)steps;
        sp_vec3 to = {along * sp_cos(angle), along * sp_sin(angle), 0};
        to.z = gap - fabsf(to.x - gap);
        float length = sp_vec3_length(to);
        float rise = (to.x - to.z) / sqrtf(2) / length;
        sum += fmaxf(rise - 0.15f, 0) * fmaxf(1 - length * length, 0);
    }
    return sp_pow(2, -5 * sum / (float)(steps * steps));
}

static void a_crease_is_shaded_as_the_integral_says_with_no_noise(void **state)
{
    stage_corner(*state, 1);
    for (int samples = 1; samples <= 4; samples += 3) {
        sp_view_desc view = OCCLUDED;
        view.samples = samples;
        const sp_image *picture = stage_shoot(*state, FRONT_CAMERA, &view);
        for (int x = 18; x <= 28; x += 2) {
            float expected = 0;
            for (int i = -3; i <= 3; i++) {
                float gap = fabsf(31.5f - (float)(x + 2 * i)) / 8;
                expected += light_beside_crease(gap) * (4 - fabsf((float)i)) / 16;
            }
            float light = test_pixel(picture, x, MIDDLE).r;
            assert_near(light, expected, 0.05);
            for (int y = 20; y < 44; y++) {
                assert_pixel(picture, x, y, STEP, sp_rgb(light, light, light));
            }
        }
        assert_true(test_pixel(picture, MIDDLE, MIDDLE).r < 0.85f);
    }
}

static void occlusion_spares_blended_things_fog_and_what_is_in_front(void **state)
{
    sp_scene *scene = *state;
    stage_corner(scene, 1);
    sp_material_desc veil = {.alpha_mode = SP_ALPHA_BLEND, .unlit = true};
    stage_card(scene, stage_material(scene, veil), (sp_vec3){0, 2, -6}, 1);
    stage_card(scene, stage_paint(scene, SP_WHITE), (sp_vec3){0.125f, -2.125f, -6}, 1);
    const sp_image *picture = stage_shoot(scene, FRONT_CAMERA, &OCCLUDED);
    assert_true(test_pixel(picture, MIDDLE, MIDDLE).r < 0.85f);
    for (int i = 0; i < 64; i++) {
        assert_pixel(picture, 28 + i % 8, 12 + i / 8, 0, SP_WHITE);
        assert_pixel(picture, 29 + i % 8, 45 + i / 8, STEP, SP_WHITE);
    }
    assert_ok(sp_scene_set_fog(scene, &(sp_fog_desc){.density = 1}));
    assert_white(stage_shoot(scene, FRONT_CAMERA, &OCCLUDED));
}

// --- FXAA ---

// Over the middle of the picture, against the share of each pixel that lies under a line through
// the centre. With `upright`, rows and columns change places.
static float error_along_edge(const sp_image *picture, float slope, bool upright)
{
    const float middle = SCREEN.x / 2;
    float error = 0;
    for (int along = 16; along < 48; along++) {
        for (int across = 8; across < 56; across++) {
            float cover = 0;
            for (int i = 0; i < 16; i++) {
                float edge = middle - slope * ((float)along - middle + ((float)i + 0.5f) / 16);
                cover += sp_clamp((float)across + 1 - edge, 0, 1) / 16;
            }
            sp_color pixel =
                upright ? test_pixel(picture, across, along) : test_pixel(picture, along, across);
            error += fabsf(pixel.a - cover);
        }
    }
    return error;
}

static void fxaa_more_than_halves_the_error_along_a_sloping_edge(void **state)
{
    sp_scene *scene = *state;
    sp_object hinge = stage_object(scene, (sp_object_desc){0});
    sp_object card = stage_card(scene, stage_paint(scene, SP_WHITE), (sp_vec3){0, -10, 0}, 20);
    assert_ok(sp_object_set_parent(scene, card, hinge));
    const float angles[] = {0.08f, -0.2f, 0.3f};
    for (int i = 0; i < 2 * 3; i++) {
        bool upright = i % 2;
        float angle = angles[i / 2];
        sp_quat roll = sp_quat_from_axis((sp_vec3){0, 0, 1}, upright ? SP_PI / 2 - angle : angle);
        assert_ok(sp_object_set_transform(scene, hinge, sp_mat4_rotation(roll)));
        const sp_image *jagged = stage_shoot(scene, FRONT_CAMERA, NULL);
        const sp_image *smooth = stage_shoot(scene, FRONT_CAMERA, &(sp_view_desc){.fxaa = true});
        float error = error_along_edge(jagged, sp_tan(angle), upright);
        assert_near(error, 32 * 0.25f, 1);
        assert_near(error_along_edge(smooth, sp_tan(angle), upright), 0, error / 2);
    }
}

static void fxaa_leaves_a_level_edge_sharp(void **state)
{
    stage_card(*state, stage_paint(*state, SP_WHITE), (sp_vec3){0, -10, 0}, 20);
    const sp_image *plain = stage_shoot(*state, FRONT_CAMERA, NULL);
    test_assert_alike(stage_shoot(*state, FRONT_CAMERA, &(sp_view_desc){.fxaa = true}), plain,
                      (test_tolerance){0});
}

static void every_effect_works_on_a_single_pixel(void **state)
{
    sp_view_desc view = {test_target(sp_scene_device(*state), SP_FORMAT_RGBA8, 1, 1),
                         .tone_map = SP_TONE_MAP_NONE,
                         .samples = 4,
                         .bloom = {1},
                         .ambient_occlusion = {1, 100},
                         .fxaa = true};
    stage_card(*state, stage_paint(*state, SP_GREEN), (sp_vec3){0}, 20);
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, &view), 0, 0, 0, SP_GREEN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(light_below_the_threshold_does_not_glow),
        scene_test(a_glow_adds_half_of_the_light_beyond_the_threshold),
        scene_test(a_glow_fades_evenly_on_every_side_and_leaves_alpha),
        scene_test(nothing_shades_a_ridge_nor_what_is_beyond_the_radius),
        scene_test(a_crease_is_shaded_as_the_integral_says_with_no_noise),
        scene_test(occlusion_spares_blended_things_fog_and_what_is_in_front),
        scene_test(fxaa_more_than_halves_the_error_along_a_sloping_edge),
        scene_test(fxaa_leaves_a_level_edge_sharp),
        scene_test(every_effect_works_on_a_single_pixel),
    };
    return run_device_tests(tests);
}
