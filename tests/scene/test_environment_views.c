// Showing an environment behind a scene, and what is refused.
#include "probe.h"

#include "base/file.h"
#include "base/memory.h"

static const sp_view_desc PLAIN_SKY = {.show_environment = true, .tone_map = SP_TONE_MAP_NONE};

static sp_color compass(sp_vec3 direction)
{
    return sp_rgb(0.5f + 0.4f * direction.x, 0.5f + 0.4f * direction.y, 0.5f + 0.4f * direction.z);
}

static sp_camera looking(sp_vec3 direction)
{
    sp_camera camera = {0};
    sp_camera_look_to(&camera, direction, (sp_vec3){0});
    return camera;
}

static void each_pixel_shows_its_ray_across_the_seam_and_the_pole(void **state)
{
    const float yaw = 0.25f;
    probe_light_with(*state, probe_panorama(512, 256, compass), (sp_environment_light){.yaw = yaw});
    const sp_vec3 directions[] = {{-1, 0, 0}, {0, 1, 0.1f}, {1, -1, -1}};
    for (size_t d = 0; d < SP_COUNT_OF(directions); d++) {
        sp_camera camera = looking(directions[d]);
        const sp_image *picture = stage_shoot(*state, camera, &PLAIN_SKY);
        for (int i = 0; i < TEST_SCREEN_SIZE * TEST_SCREEN_SIZE; i++) {
            int x = i % TEST_SCREEN_SIZE;
            int y = i / TEST_SCREEN_SIZE;
            sp_vec3 from = sp_vec3_transform_direction(stage_ray(&camera, x, y).direction,
                                                       sp_mat4_rotation_y(-yaw));
            assert_pixel(picture, x, y, 2 * STEP, sp_color_to_srgb(compass(from)));
        }
    }
}

static void a_files_middle_is_plus_x_and_three_quarters_across_is_minus_z(void **state)
{
    // Six texels across: the second is centred on a quarter, and the fifth on three quarters.
    static const char file[] = "#?RADIANCE\n\n-Y 1 +X 6\n"
                               "\0\0\0\0\0\0\200\201\200\0\0\201\200\0\0\201\0\200\0\201\0\0\0\0";
    assert_ok(sp_file_write("six.hdr", file, sizeof file - 1));
    sp_environment *environment = sp_environment_load(sp_scene_device(*state), "six.hdr");
    assert_ok(environment &&
              sp_scene_set_environment(*state, &(sp_environment_light){environment}));
    sp_environment_destroy(environment);
    const sp_vec3 directions[] = {{1, 0, 0}, {0, 0, -1}, {0, 0, 1}};
    for (int i = 0; i < 3; i++) {
        sp_camera camera = looking(directions[i]);
        camera.fov = 0.001f;
        assert_pixel(stage_shoot(*state, camera, &PLAIN_SKY), 32, 32, 2 * STEP,
                     sp_rgb((float)(i == 0), (float)(i == 1), (float)(i == 2)));
    }
}

static void a_cube_is_exposed_and_tone_mapped_behind_objects(void **state)
{
    sp_image *cube = sp_image_create(&(sp_image){SP_FORMAT_RGBA32F, 4, 4, .cube = true});
    assert_ok(cube);
    for (int i = 0; i < 16; i++) {
        ((sp_color *)sp_image_level(cube, 0, 4).data)[i] = sp_rgb(0.125f, 0.0625f, 0.03125f);
    }
    probe_light_with(*state, cube, (sp_environment_light){.intensity = 2});
    stage_card(*state, stage_paint(*state, sp_rgb(0, 1, 0)), (sp_vec3){0}, 2);
    sp_view_desc view = {.show_environment = true, .exposure = 2};
    const sp_image *picture = stage_shoot(*state, FRONT_CAMERA, &view);
    assert_pixel(picture, 32, 32, 0, sp_rgb(0, 1, 0));
    assert_pixel(picture, 10, 10, STEP, sp_color_to_srgb(sp_rgb(0.46f, 0.21f, 0.085f)));

    view.target = test_target(sp_scene_device(*state), SP_FORMAT_RGBA16F, 64, 64);
    picture = stage_shoot(*state, FRONT_CAMERA, &view);
    assert_pixel(picture, 10, 10, 0.001f, sp_rgb(0.46f, 0.21f, 0.085f));

    view.tone_map = SP_TONE_MAP_NONE;
    view.exposure = 0x1p19f;
    picture = stage_shoot(*state, FRONT_CAMERA, &view);
    assert_pixel(picture, 10, 10, 32, sp_rgb(65504, 65504, 32768));
}

static void images_that_are_no_panorama_or_cube_are_refused(void **state)
{
    sp_device *device = sp_scene_device(*state);
    static const struct {
        sp_image shape;
        const char *reason;
    } cases[] = {
        {{SP_FORMAT_RGBA8_UINT, 2, 1}, "RGBA8_UINT"},
        {{SP_FORMAT_R8, 2, 1}, "R8"},
        {{SP_FORMAT_RGBA8, 2, 1, .layers = 6}, "an array"},
        {{SP_FORMAT_RGBA8, 2, 1, .depth = 2}, "a volume"},
        {{SP_FORMAT_RGBA8, 400, 300}, "400x300"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sp_image *image = sp_image_create(&cases[i].shape);
        assert_ok(image);
        assert_null(sp_environment_create(device, image));
        assert_error_has(cases[i].reason);
        sp_image_destroy(image);
    }
    assert_null(sp_environment_create(device, NULL));
    assert_null(sp_environment_create(NULL, NULL));
    assert_null(sp_environment_load(device, "absent.hdr"));
    assert_error_has("absent.hdr");
}

static void wrong_settings_are_refused_by_name(void **state)
{
    assert_false(sp_scene_set_environment(*state, &(sp_environment_light){.intensity = -1}));
    assert_error_has("intensity");
    assert_false(sp_scene_set_environment(*state, &(sp_environment_light){.yaw = NAN}));
    assert_error_has("yaw");
    assert_false(sp_scene_set_environment(NULL, NULL));

    sp_image black = {.width = 1, .height = 1, .data = (uint8_t[4]){0}};
    sp_environment *foreign = sp_environment_create(test_device((sp_device_desc){0}), &black);
    assert_ok(foreign);
    assert_false(sp_scene_set_environment(*state, &(sp_environment_light){foreign}));
    assert_error_has("another device");
    sp_environment_destroy(foreign);

    assert_ok(sp_scene_set_environment(*state, NULL));
    assert_false(sp_scene_draw(*state, NULL, &(sp_view_desc){.exposure = -1}));
    assert_error_has("exposure");
    assert_false(sp_scene_draw(*state, NULL, &(sp_view_desc){.tone_map = (sp_tone_map)3}));
    assert_error_has("tone_map");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(each_pixel_shows_its_ray_across_the_seam_and_the_pole),
        scene_test(a_files_middle_is_plus_x_and_three_quarters_across_is_minus_z),
        scene_test(a_cube_is_exposed_and_tone_mapped_behind_objects),
        scene_test(images_that_are_no_panorama_or_cube_are_refused),
        scene_test(wrong_settings_are_refused_by_name),
    };
    return run_device_tests(tests);
}
