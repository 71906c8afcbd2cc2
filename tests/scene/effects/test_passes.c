// The program's own passes over a view's picture.
#include "scene/pbr_stage.h"

#include "passes.hlsl.h"

#include <southpaw/shader.h>

static sp_post_pass line_pass(const float gain_and_offset[2], bool before_tone_map)
{
    return (sp_post_pass){&passes_LinePS, gain_and_offset, 2 * sizeof(float),
                          .before_tone_map = before_tone_map};
}

static sp_texture exact_target(sp_scene *scene)
{
    return test_target(sp_scene_device(scene), SP_FORMAT_RGBA32F, TEST_SCREEN_SIZE,
                       TEST_SCREEN_SIZE);
}

static void passes_run_in_order_each_with_its_own_constants(void **state)
{
    sp_view_desc view = {
        .background = sp_rgb(0.2f, 0.4f, 0.8f),
        .post = {line_pass((float[]){-1, 1}, false), [2] = line_pass((float[]){0.5f, 0}, false),
                 line_pass((float[]){1, 0.2f}, false)},
    };
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, &view), 5, 5, STEP, sp_rgb(0.6f, 0.5f, 0.3f));
}

static void a_pass_before_the_tone_map_has_light_that_is_not_yet_exposed(void **state)
{
    sp_material_desc bright = {sp_rgb(2, 4, 6), .unlit = true, .srgb = true};
    stage_card(*state, stage_material(*state, bright), (sp_vec3){0}, 8);
    sp_view_desc view = {
        .exposure = 0.25f,
        .tone_map = SP_TONE_MAP_NONE,
        .post = {line_pass((float[]){-1, 1}, false), line_pass((float[]){0.5f, -0.5f}, true)},
    };
    sp_color shown = sp_color_to_srgb(sp_rgb(0.125f, 0.375f, 0.625f));
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, &view), 5, 5, STEP,
                 sp_rgb(1 - shown.r, 1 - shown.g, 1 - shown.b));
}

static void a_pass_sees_its_textures_and_the_scenes_constants(void **state)
{
    assert_ok(sp_scene_set_constants(*state, (float[4]){0, 0.6f}, 4 * sizeof(float)));
    sp_texture extra = stage_texture(*state, 1, 1, (uint8_t[4]){51}, false);
    sp_view_desc view = {.hdr = true, .post = {{&passes_InputsPS, .textures[3] = extra}}};
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, &view), 5, 5, 0.001f, sp_rgb(0.2f, 0.6f, 0));
    view.target = exact_target(*state);
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, &view), 5, 5, 0.001f, sp_rgb(0.2f, 0.6f, 1));
}

static void a_pass_counts_pixels_from_the_corner_of_the_viewport(void **state)
{
    sp_view_desc view = {exact_target(*state), .post = {{&passes_PlacePS}}};
    const sp_image *picture =
        stage_shoot(*state, (sp_camera){.viewport = {0.5f, 0.25f, 0.25f, 0.5f}}, &view);
    assert_pixel(picture, 35, 21, 0.001f, (sp_color){3.5f, 5.5f, 3.5f, 5.5f});
    assert_pixel(picture, 31, 21, 0, SP_TRANSPARENT);
}

// The card faces the camera, so that all of a pixel's samples have one depth.
static void a_pass_finds_the_point_that_picking_finds(void **state)
{
    sp_scene *scene = *state;
    sp_quat turn = sp_quat_from_euler(0.3f, 0.7f, 0.2f);
    sp_object rig = stage_object(scene, (sp_object_desc){.position = {3, -2, 5}, .rotation = turn});
    assert_ok(sp_object_set_parent(
        scene, stage_card(scene, (sp_material){0}, (sp_vec3){0, 0, 6}, 30), rig));
    for (int i = 0; i < 4; i++) {
        sp_camera camera = {{3, -2, 5}, turn, .near_z = 1, .far_z = i == 3 ? INFINITY : 50};
        camera.projection = i == 1 ? SP_PROJECTION_ORTHOGRAPHIC : SP_PROJECTION_PERSPECTIVE;
        sp_view_desc view = {exact_target(scene), .samples = i == 2 ? 4 : 1,
                             .post = {{&passes_WorldPS}}};
        const sp_image *picture = stage_shoot(scene, camera, &view);
        for (int at = 0; at < TEST_SCREEN_SIZE; at += 9) {
            int y = at * 5 % TEST_SCREEN_SIZE;
            sp_vec3 point = sp_scene_pick(scene, stage_ray(&camera, at, y)).point;
            assert_pixel(picture, at, y, 0.001f, (sp_color){point.x, point.y, point.z, 6});
        }
    }
}

// Each may take the address of the one before.
static void shaders_made_at_run_time_can_replace_each_other(void **state)
{
    const char *const channels[] = {"ORDER=gbra", "ORDER=brga", "ORDER=rgba"};
    const sp_color expected[] = {SP_BLUE, SP_GREEN, SP_RED};
    for (int i = 0; i < 3; i++) {
        sp_shader *shader = sp_shader_create(&(sp_shader_desc){
            .source =
                "#include \"southpaw/hlsl/post.hlsli\"\n"
                "float4 PS(PostPixel pixel) : SV_Target { return PostColor(pixel.uv).ORDER; }",
            .defines = (const char *const[]){channels[i], NULL},
        });
        assert_ok(shader);
        sp_view_desc view = {.background = SP_RED, .post = {{shader}}};
        assert_pixel(stage_shoot(*state, FRONT_CAMERA, &view), 5, 5, 0, expected[i]);
        sp_shader_destroy(shader);
    }
}

static void a_bad_pass_is_refused_by_its_field(void **state)
{
    sp_device *device = sp_scene_device(*state);
    sp_texture target = exact_target(*state);
    sp_texture stale = exact_target(*state);
    sp_texture_destroy(device, stale);
    const float numbers[2] = {0};
    const struct {
        sp_post_pass pass;
        const char *message;
    } cases[] = {
        {{&passes_VS}, "post[1]: passes.hlsl:VS is not a pixel shader"},
        {{&passes_LinePS, NULL, 8}, "constants is NULL"},
        {{&passes_LinePS, numbers, 4}, "constants_size is 4, but must be from the 8 bytes"},
        {{&passes_LinePS, numbers, 65537}, "constants_size is 65537"},
        {{&passes_PlacePS, .textures[2] = stale}, "textures[2] is stale"},
        {{&passes_PlacePS, .textures[0] = target}, "textures[0] is the view's target"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        sp_view_desc view = {target, .post[1] = cases[i].pass};
        assert_fails(sp_scene_draw(*state, NULL, &view), cases[i].message);
    }
    assert_ok(sp_pass_begin(device, NULL));
    assert_fails(sp_scene_draw(*state, NULL, &(sp_view_desc){.post = {{&passes_PlacePS}}}),
                 "post is set");
    assert_ok(sp_pass_end(device));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(passes_run_in_order_each_with_its_own_constants),
        scene_test(a_pass_before_the_tone_map_has_light_that_is_not_yet_exposed),
        scene_test(a_pass_sees_its_textures_and_the_scenes_constants),
        scene_test(a_pass_counts_pixels_from_the_corner_of_the_viewport),
        scene_test(a_pass_finds_the_point_that_picking_finds),
        scene_test(shaders_made_at_run_time_can_replace_each_other),
        scene_test(a_bad_pass_is_refused_by_its_field),
    };
    return run_device_tests(tests);
}
