// Colours, textures, alpha modes, sRGB and users' shaders.
#include "stage.h"

#include "custom.hlsl.h"

static const sp_image *shoot(sp_scene *scene)
{
    return stage_shoot(scene, FRONT_CAMERA, NULL);
}

static void colour_texture_vertices_and_tint_multiply(void **state)
{
    sp_color half_green = {1, 0.5f, 1, 1};
    sp_vertex corners[] = {
        {{-4, -4, 0}, {0, 0, -1}}, {{-4, 12, 0}, {0, 0, -1}}, {{12, -4, 0}, {0, 0, -1}}};
    sp_color colors[] = {half_green, half_green, {0, 0.5f, 1, 1}};
    sp_material_desc desc = {
        .color = {1, 1, 0.5f, 1},
        .texture = stage_texture(*state, 1, 1, (uint8_t[]){255, 204, 255, 255}, false),
    };
    sp_object_desc object = {sp_mesh_create(*state, &(sp_geometry){corners, 3, .colors = colors}),
                             stage_material(*state, desc), .tint = {1, 1, 0.4f, 1}};
    stage_object(*state, object);
    stage_light(*state, (sp_light_desc){.direction = {0, 0, 1}});
    const sp_image *picture = shoot(*state);
    for (int x = 0; x < TEST_SCREEN_SIZE; x++) {
        assert_pixel(picture, x, 40, STEP, sp_rgb(1 - (x + 0.5f) / 128, 0.4f, 0.2f));
    }
}

static void a_texture_is_upright_and_uses_the_materials_sampler(void **state)
{
    const uint8_t texels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 0, 255};
    sp_sampler crisp = sp_sampler_create(sp_scene_device(*state),
                                         &(sp_sampler_desc){.mag_filter = SP_FILTER_POINT});
    sp_material_desc desc = {.texture = stage_texture(*state, 2, 2, texels, false),
                             .sampler = crisp};
    stage_light(*state, (sp_light_desc){.direction = {0, 0, 1}});
    stage_card(*state, stage_material(*state, desc), (sp_vec3){0}, 8);
    const sp_image *picture = shoot(*state);
    assert_pixel(picture, 31, 31, 0, SP_RED);
    assert_pixel(picture, 32, 31, 0, SP_GREEN);
    assert_pixel(picture, 31, 32, 0, SP_BLUE);
    assert_pixel(picture, 32, 32, 0, SP_YELLOW);
}

static void unlit_and_emissive_surfaces_show_in_the_dark(void **state)
{
    stage_light(*state, (sp_light_desc){.diffuse = SP_BLACK});
    sp_texture glow = stage_texture(*state, 1, 1, (uint8_t[]){51, 102, 255, 0}, false);
    const sp_material_desc descs[] = {
        {.color = {0.2f, 0.4f, 0, 1}, .emissive = {0.2f, 0, 0.6f, 1}, .unlit = true},
        {.emissive = {0.2f, 0, 0.6f, 1}},
        {.emissive_texture = glow},
    };
    for (int i = 0; i < 3; i++) {
        stage_card(*state, stage_material(*state, descs[i]), (sp_vec3){2.0f * i - 2, 0, 0}, 2);
    }
    const sp_image *picture = shoot(*state);
    assert_pixel(picture, 16, 32, STEP, sp_rgb(0.4f, 0.4f, 0.6f));
    assert_pixel(picture, 32, 32, STEP, sp_rgb(0.2f, 0, 0.6f));
    assert_pixel(picture, 48, 32, STEP, sp_rgb(0.2f, 0.4f, 1));
}

static void each_alpha_mode_gives_its_colour_and_alpha(void **state)
{
    const struct {
        sp_alpha_mode mode;
        float cutoff;
        sp_color expected;
    } cases[] = {
        {SP_ALPHA_OPAQUE, 0, {1, 0, 0, 1}},    {SP_ALPHA_MASK, 0, {0, 0, 1, 0.5f}},
        {SP_ALPHA_MASK, 0.39f, {1, 0, 0, 1}},  {SP_ALPHA_BLEND, 0, {0.4f, 0, 0.6f, 0.7f}},
        {SP_ALPHA_ADD, 0, {0.4f, 0, 1, 0.5f}}, {SP_ALPHA_COPY, 0, {1, 0, 0, 0.4f}},
    };
    stage_light(*state, (sp_light_desc){.direction = {0, 0, 1}});
    sp_texture texture = stage_texture(*state, 1, 1, (uint8_t[]){255, 0, 0, 204}, false);
    for (int i = 0; i < 12; i++) {
        sp_material_desc desc = {.texture = texture,
                                 .diffuse = {1, 1, 1, 0.5f},
                                 .alpha_mode = cases[i / 2].mode,
                                 .alpha_cutoff = cases[i / 2].cutoff,
                                 .unlit = i % 2};
        sp_object card = stage_card(*state, stage_material(*state, desc), (sp_vec3){0}, 2);
        sp_view_desc view = {.background = {0, 0, 1, 0.5f}};
        assert_pixel(stage_shoot(*state, FRONT_CAMERA, &view), 32, 32, STEP, cases[i / 2].expected);
        sp_object_destroy(*state, card);
    }
}

static void blended_objects_are_drawn_far_to_near_after_opaque_ones(void **state)
{
    const sp_color colors[] = {{1, 0, 0, 0.5f}, {0, 1, 0, 0.5f}, {0, 0, 1, 0.5f}};
    const float depths[] = {1, -1, 0};
    for (int i = 0; i < 3; i++) {
        sp_material_desc desc = {.color = colors[i], .alpha_mode = SP_ALPHA_BLEND, .unlit = true};
        stage_card(*state, stage_material(*state, desc), (sp_vec3){0, 0, depths[i]}, 8);
    }
    stage_card(*state, stage_paint(*state, SP_WHITE), (sp_vec3){2, 0, -0.5f}, 2);
    const sp_image *picture = shoot(*state);
    assert_pixel(picture, 16, 32, STEP, sp_rgba(0.125f, 0.5f, 0.25f, 0.875f));
    assert_pixel(picture, 48, 32, STEP, sp_rgb(0.5f, 1, 0.5f));
}

static void blended_objects_at_one_depth_keep_their_order(void **state)
{
    sp_material glass =
        stage_material(*state, (sp_material_desc){.alpha_mode = SP_ALPHA_BLEND, .unlit = true});
    sp_object first = stage_card(*state, glass, (sp_vec3){0}, 2);
    sp_object_set_tint(*state, sp_object_clone(*state, first), SP_GREEN);
    assert_pixel(shoot(*state), 32, 32, 0, SP_GREEN);
    assert_int_equal(sp_scene_last_stats(*state).draws, 1);
}

static float encode(double linear)
{
    return (float)(linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}

static double decode(int byte)
{
    return byte <= 10 ? byte / 255.0 / 12.92 : pow((byte / 255.0 + 0.055) / 1.055, 2.4);
}

static void srgb_materials_are_lit_in_linear_light_on_any_target(void **state)
{
    const sp_format formats[] = {SP_FORMAT_RGBA8, SP_FORMAT_RGBA8_SRGB, SP_FORMAT_RGBA16F};
    sp_color linear = sp_rgb((float)decode(200) / 4, (float)decode(100) / 4, (float)decode(9) / 4);
    sp_color encoded = sp_rgb(encode(linear.r), encode(linear.g), encode(linear.b));
    stage_light(*state, (sp_light_desc){.direction = {0, 0, 1}, .diffuse = {0.25f, 0.25f, 0.25f}});
    for (int i = 0; i < 6; i++) {
        sp_material_desc desc = {
            .texture = stage_texture(*state, 1, 1, (uint8_t[]){200, 100, 9, 255}, i % 2),
            .srgb = true};
        sp_object card = stage_card(*state, stage_material(*state, desc), (sp_vec3){0}, 8);
        sp_view_desc view = {test_target(sp_scene_device(*state), formats[i / 2], 8, 8)};
        assert_pixel(stage_shoot(*state, FRONT_CAMERA, &view), 4, 4, STEP,
                     i < 4 ? encoded : linear);
        sp_object_destroy(*state, card);
    }
}

static void a_users_shaders_get_their_constants_textures_and_the_lights(void **state)
{
    sp_device *device = sp_scene_device(*state);
    custom_Settings settings = {{-100, 0, 0}};
    sp_material_desc desc = {
        .shaders = {&custom_VS, &custom_PS,
                    sp_buffer_create(
                        device, &(sp_buffer_desc){SP_BUFFER_CONSTANT, sizeof settings, &settings})},
    };
    desc.shaders.textures[3] = stage_texture(*state, 1, 1, (uint8_t[]){255, 102, 0, 255}, false);
    stage_light(*state, (sp_light_desc){.direction = {0, -3, 4}});
    stage_card(*state, stage_material(*state, desc), (sp_vec3){98, 0, 0}, 2);
    desc.shaders.pixel = NULL;
    stage_card(*state, stage_material(*state, desc), (sp_vec3){100, 0, 0}, 2);
    desc.shaders.vertex = NULL;
    desc.shaders.pixel = &custom_PS;
    stage_card(*state, stage_material(*state, desc), (sp_vec3){2, 0, 0}, 2);

    const sp_image *picture = shoot(*state);
    assert_pixel(picture, 16, 32, STEP, sp_rgb(0, 0.32f, 0.8f));
    assert_pixel(picture, 32, 32, STEP, sp_rgb(0.8f, 0.8f, 0.8f));
    assert_pixel(picture, 48, 32, STEP, sp_rgb(0, 0.32f, 0.8f));
}

static void a_bad_material_is_refused_and_changes_nothing(void **state)
{
    sp_device *device = sp_scene_device(*state);
    sp_texture gone = stage_texture(*state, 1, 1, (uint8_t[4]){0}, false);
    sp_texture_destroy(device, gone);
    sp_texture cube = sp_texture_create(
        device, &(sp_texture_desc){.kind = SP_TEXTURE_CUBE, .width = 1, .height = 1});
    const struct {
        sp_material_desc desc;
        const char *message;
    } cases[] = {
        {{.color = {NAN}}, "color is"},
        {{.power = -1}, "power is -1"},
        {{.alpha_mode = (sp_alpha_mode)9}, "alpha_mode 9"},
        {{.normal_map = gone}, "normal_map is stale"},
        {{.texture = cube}, "texture must be a 2D"},
        {{.shaders.vertex = &custom_PS}, "which is a pixel shader"},
    };
    sp_material red = stage_paint(*state, SP_RED);
    stage_card(*state, red, (sp_vec3){0}, 2);
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_false(sp_material_create(*state, &cases[i].desc).id);
        assert_error_has(cases[i].message);
        assert_false(sp_material_set(*state, red, &cases[i].desc));
    }
    assert_pixel(shoot(*state), 32, 32, 0, SP_RED);
}

static void a_destroyed_texture_fails_its_own_objects_alone(void **state)
{
    sp_texture texture = stage_texture(*state, 1, 1, (uint8_t[4]){0}, false);
    stage_card(*state, stage_material(*state, (sp_material_desc){.texture = texture}), (sp_vec3){0},
               2);
    stage_card(*state, stage_paint(*state, SP_RED), (sp_vec3){2, 0, 0}, 2);
    sp_device *device = sp_scene_device(*state);
    sp_texture_destroy(device, texture);
    assert_false(sp_scene_draw(*state, &FRONT_CAMERA, NULL));
    assert_error_has("texture");
    assert_int_equal(test_take_messages(), 1);
    assert_pixel(test_read(device, sp_device_screen(device)), 48, 32, 0, SP_RED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(colour_texture_vertices_and_tint_multiply),
        scene_test(a_texture_is_upright_and_uses_the_materials_sampler),
        scene_test(unlit_and_emissive_surfaces_show_in_the_dark),
        scene_test(each_alpha_mode_gives_its_colour_and_alpha),
        scene_test(blended_objects_are_drawn_far_to_near_after_opaque_ones),
        scene_test(blended_objects_at_one_depth_keep_their_order),
        scene_test(srgb_materials_are_lit_in_linear_light_on_any_target),
        scene_test(a_users_shaders_get_their_constants_textures_and_the_lights),
        scene_test(a_bad_material_is_refused_and_changes_nothing),
        scene_test(a_destroyed_texture_fails_its_own_objects_alone),
    };
    return run_device_tests(tests);
}
