// Transmission and volume, against Snell's law and Beer's.
#include "pbr_stage.h"

#define RED sp_rgb(1, 0, 0)
#define BLUE sp_rgb(0, 0, 1)

// Glass that reflects nothing, before a wall that is red on the left and blue on the right.
static sp_object stage_window(sp_scene *scene, sp_pbr_desc glass, float brightness)
{
    stage_darkness(scene);
    sp_pbr_desc left = {sp_rgb(brightness, 0, 0), .unlit = true};
    sp_pbr_desc right = {sp_rgb(0, 0, brightness), .unlit = true};
    stage_card(scene, stage_pbr(scene, left), (sp_vec3){-4, 0, 8}, 8);
    stage_card(scene, stage_pbr(scene, right), (sp_vec3){4, 0, 8}, 8);
    glass.specular = 1e-9f;
    glass.roughness = fmaxf(glass.roughness, 1e-9f);
    return stage_card(scene, stage_pbr(scene, glass), (sp_vec3){0}, 6);
}

static void thin_glass_tints_light_that_passes_one(void **state)
{
    stage_window(*state, (sp_pbr_desc){sp_rgb(0.5f, 1, 0.25f), .transmission = 0.75f}, 8);
    const sp_image *picture = stage_measure(*state, FRONT_CAMERA);
    assert_pixel(picture, MIDDLE - 1, MIDDLE, 0.02f, sp_rgb(3, 0, 0));
    assert_pixel(picture, MIDDLE, MIDDLE, 0.02f, sp_rgb(0, 0, 1.5f));
}

static void a_volume_absorbs_over_its_thickness_in_the_world(void **state)
{
    sp_scene *scene = *state;
    sp_pbr_desc glass = {.transmission = 1,
                         .thickness = 1,
                         .attenuation_color = sp_rgb(0.5f, 1, 0),
                         .attenuation_distance = 0.5f};
    sp_object window = stage_window(scene, glass, 1);
    const sp_image *picture = stage_measure(scene, FRONT_CAMERA);
    assert_pixel(picture, 24, MIDDLE, 0.002f, sp_rgb(0.25f, 0, 0));
    assert_pixel(picture, 40, MIDDLE, 0.002f, SP_BLACK);
    sp_quat upright = sp_quat_from_euler(-SP_PI / 2, 0, 0);
    assert_ok(sp_object_set_transform(
        scene, window, sp_mat4_compose((sp_vec3){0.5f, 0.5f, 0.5f}, upright, (sp_vec3){0})));
    assert_pixel(stage_measure(scene, FRONT_CAMERA), 24, MIDDLE, 0.002f, sp_rgb(0.5f, 0, 0));
}

// Light that meets an index of 2 at 45 degrees goes on at 20.7, which is 24.3 off its way. Over a
// thickness of 2.43 that is one unit, or 8 pixels.
static void a_volume_bends_light_by_snells_law(void **state)
{
    sp_scene *scene = *state;
    sp_object window =
        stage_window(scene, (sp_pbr_desc){.transmission = 1, .thickness = 2.4305f, .ior = 2}, 1);
    // Its inward normal leans to the right.
    sp_quat leaning = sp_quat_from_euler(-SP_PI / 2, SP_PI / 4, 0);
    assert_ok(sp_object_set_transform(scene, window,
                                      sp_mat4_compose((sp_vec3){1, 1, 1}, leaning, (sp_vec3){0})));
    const sp_image *picture = stage_measure(scene, FRONT_CAMERA);
    assert_pixel(picture, MIDDLE - 9, MIDDLE, 0.02f, RED);
    assert_pixel(picture, MIDDLE - 8, MIDDLE, 0.02f, BLUE);
}

static void rough_glass_blurs_unless_its_index_is_one(void **state)
{
    sp_scene *scene = *state;
    sp_object window = stage_window(scene, (sp_pbr_desc){.transmission = 1, .roughness = 1}, 1);
    assert_pixel(stage_measure(scene, FRONT_CAMERA), 24, MIDDLE, 0.01f, sp_rgb(0.5f, 0, 0.5f));
    sp_pbr_desc air = {.transmission = 1, .roughness = 1, .ior = 1, .specular = 1e-9f};
    assert_ok(sp_object_set_material(scene, window, stage_pbr(scene, air)));
    assert_pixel(stage_measure(scene, FRONT_CAMERA), MIDDLE - 1, MIDDLE, 0.01f, RED);
}

// Straight through, the lobe's peak is 1 / (4 alpha^2), of which 4% is reflected.
static void a_light_behind_frosted_glass_shines_through(void **state)
{
    sp_scene *scene = *state;
    stage_darkness(scene);
    stage_card(scene, stage_pbr(scene, (sp_pbr_desc){.transmission = 1}), (sp_vec3){0}, 8);
    stage_light(scene, (sp_light_desc){.direction = {0, 0, -1}, .diffuse = RED});
    assert_pixel(stage_measure(scene, FRONT_CAMERA), MIDDLE, MIDDLE, 0.01f,
                 sp_rgb(4 * 0.96f, 0, 0));
}

static void phong_and_the_background_look_the_same_through_glass(void **state)
{
    sp_scene *scene = *state;
    stage_darkness(scene);
    const sp_color paint = sp_rgb(0.2f, 0.4f, 0.6f);
    stage_card(scene, stage_paint(scene, paint), (sp_vec3){-4, 0, 8}, 8);
    sp_pbr_desc glass = {.transmission = 1, .roughness = 1e-9f, .specular = 1e-9f};
    stage_card(scene, stage_pbr(scene, glass), (sp_vec3){0}, 6);
    sp_view_desc view = {
        .background = sp_rgb(0.8f, 0.6f, 0.4f), .exposure = 3, .tone_map = SP_TONE_MAP_NONE};
    const sp_image *picture = stage_shoot(scene, FRONT_CAMERA, &view);
    assert_pixel(picture, 24, MIDDLE, STEP, paint);
    assert_pixel(picture, 40, MIDDLE, STEP, view.background);
}

static void a_viewport_sees_its_own_part_through_glass(void **state)
{
    stage_window(*state, (sp_pbr_desc){.transmission = 1}, 1);
    sp_camera camera = FRONT_CAMERA;
    camera.viewport = (sp_rect){0.5f, 0, 0.5f, 0.5f};
    const sp_image *picture = stage_measure(*state, camera);
    assert_pixel(picture, 47, 16, 0.01f, RED);
    assert_pixel(picture, 48, 16, 0.01f, BLUE);
}

static uint64_t passes_of(sp_scene *scene, sp_camera camera)
{
    assert_ok(sp_device_present(sp_scene_device(scene)));
    assert_ok(sp_scene_draw(scene, &camera, NULL));
    return sp_device_stats(sp_scene_device(scene)).passes;
}

static void glass_out_of_sight_costs_no_pass(void **state)
{
    stage_window(*state, (sp_pbr_desc){.transmission = 1}, 1);
    assert_true(passes_of(*state, FRONT_CAMERA) > 1);
    sp_camera beyond = FRONT_CAMERA;
    beyond.position.z = 4;
    assert_int_equal(passes_of(*state, beyond), 1);
}

static void count_message(void *user, sp_log_level level, const char *message)
{
    *(int *)user += level == SP_LOG_WARNING && strstr(message, "sp_scene_update_transmission");
}

static const sp_image *draw_in_own_pass(sp_scene *scene, const sp_camera *camera)
{
    sp_device *device = sp_scene_device(scene);
    assert_ok(sp_pass_begin(device, NULL));
    assert_fails(sp_scene_update_transmission(scene, camera, NULL, SCREEN), "a pass is still open");
    assert_ok(sp_scene_draw(scene, camera, &(sp_view_desc){.tone_map = SP_TONE_MAP_NONE}));
    assert_ok(sp_pass_end(device));
    return test_read(device, sp_device_screen(device));
}

static void your_own_pass_needs_an_update_or_shows_the_environment_and_warns(void **state)
{
    int warnings = 0;
    sp_scene *scene =
        sp_scene_create(sp_scene_device(*state),
                        &(sp_scene_desc){.logger = {.write = count_message, .user = &warnings}});
    sp_object window = stage_window(scene, (sp_pbr_desc){.transmission = 1}, 1);
    stage_even_light(scene, 1);
    sp_camera camera = FRONT_CAMERA;
    assert_ok(sp_scene_update_transmission(scene, &camera, NULL, SCREEN));
    assert_pixel(draw_in_own_pass(scene, &camera), 24, MIDDLE, STEP, RED);
    assert_int_equal(warnings, 0);
    assert_ok(sp_object_set_tint(scene, window, sp_rgb(0, 1, 1)));
    assert_pixel(draw_in_own_pass(scene, &camera), 24, MIDDLE, STEP, sp_rgb(0, 1, 1));
    draw_in_own_pass(scene, &camera);
    assert_int_equal(warnings, 1);
    sp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(thin_glass_tints_light_that_passes_one),
        scene_test(a_volume_absorbs_over_its_thickness_in_the_world),
        scene_test(a_volume_bends_light_by_snells_law),
        scene_test(rough_glass_blurs_unless_its_index_is_one),
        scene_test(a_light_behind_frosted_glass_shines_through),
        scene_test(phong_and_the_background_look_the_same_through_glass),
        scene_test(a_viewport_sees_its_own_part_through_glass),
        scene_test(glass_out_of_sight_costs_no_pass),
        scene_test(your_own_pass_needs_an_update_or_shows_the_environment_and_warns),
    };
    return run_device_tests(tests);
}
