// What materials of every kind share: the scene's constants, order, soft edges and high range.
#include "scene/pbr_stage.h"

#include "shared.hlsl.h"

#define PAINT ((sp_color){0.8f, 0.4f, 0.2f, 1})
#define WEATHER ((shared_Weather){.Paint = {0.8f, 0.4f, 0.2f, 1}})

static sp_object add_weathered_card(sp_scene *scene, sp_vec3 center)
{
    sp_material_desc desc = {.shaders = {.vertex = &shared_VS, .pixel = &shared_PS}};
    return stage_card(scene, stage_material(scene, desc), center, 1);
}

static void the_scenes_constants_reach_both_stages_and_the_shadows(void **state)
{
    sp_scene *scene = *state;
    add_weathered_card(scene, (sp_vec3){0, 0, -2});
    stage_card(scene, (sp_material){0}, (sp_vec3){0}, 8);
    stage_light(scene,
                (sp_light_desc){.direction = {0, -1, 1}, .shadows = true, .shadow_distance = 12});
    for (int side = -1; side <= 1; side += 2) {
        shared_Weather weather = WEATHER;
        weather.Wind.x = (float)side;
        assert_ok(sp_scene_set_constants(scene, &weather, sizeof weather));
        const sp_image *image = stage_shoot(scene, FRONT_CAMERA, NULL);
        assert_pixel(image, MIDDLE + 8 * side, MIDDLE, STEP, PAINT);
        assert_pixel(image, MIDDLE + 8 * side, MIDDLE + 16, STEP, SP_BLACK);
        assert_pixel(image, MIDDLE - 8 * side, MIDDLE + 16, STEP,
                     sp_rgb(0.7071f, 0.7071f, 0.7071f));
    }
}

static void a_shader_that_lacks_its_constants_fails_to_draw(void **state)
{
    sp_scene *scene = *state;
    add_weathered_card(scene, (sp_vec3){0});
    assert_fails(sp_scene_draw(scene, &FRONT_CAMERA, NULL), "b1");
    assert_ok(sp_scene_set_constants(scene, &WEATHER, sizeof(sp_vec4)));
    assert_fails(sp_scene_draw(scene, &FRONT_CAMERA, NULL),
                 "\"sp_scene_set_constants\" has only 16");
    assert_ok(sp_scene_set_constants(scene, &WEATHER, sizeof WEATHER));
    assert_fails(sp_scene_set_constants(scene, NULL, 16), "data is NULL");
    assert_fails(sp_scene_set_constants(scene, &WEATHER, 1 << 20), "size");
    assert_fails(sp_scene_set_constants(NULL, &WEATHER, 16), "the scene is NULL");
    assert_pixel(stage_shoot(scene, FRONT_CAMERA, NULL), MIDDLE, MIDDLE, STEP, PAINT);
    assert_ok(sp_scene_set_constants(scene, NULL, 0));
    assert_fails(sp_scene_draw(scene, &FRONT_CAMERA, NULL), "b1");
    test_take_messages();
}

static void a_scene_without_constants_keeps_the_programs_b1_and_gets_no_other_scenes(void **state)
{
    sp_scene *scene = *state;
    sp_device *device = sp_scene_device(scene);
    sp_scene *other = sp_scene_create(device, NULL);
    add_weathered_card(scene, (sp_vec3){0});
    add_weathered_card(other, (sp_vec3){2, 0, 0});
    assert_ok(sp_scene_set_constants(other, &WEATHER, sizeof WEATHER));
    sp_buffer_desc own = {.kind = SP_BUFFER_CONSTANT, .data = &WEATHER, .size = sizeof WEATHER};
    sp_buffer buffer = sp_buffer_create(device, &own);

    assert_ok(sp_pass_begin(device, NULL));
    assert_ok(sp_scene_draw(other, &FRONT_CAMERA, NULL));
    assert_fails(sp_scene_draw(scene, &FRONT_CAMERA, NULL), "b1");
    assert_ok(sp_set_constants(device, SP_STAGE_BOTH, 1, buffer));
    assert_ok(sp_scene_draw(scene, &FRONT_CAMERA, NULL));
    assert_ok(sp_pass_end(device));
    assert_pixel(test_read(device, sp_device_screen(device)), MIDDLE, MIDDLE, STEP, PAINT);
    sp_scene_destroy(other);
    test_take_messages();
}

static void order_and_soft_distance_are_checked_and_reached_by_both_kinds_of_call(void **state)
{
    sp_scene *scene = *state;
    assert_fails(sp_material_create(scene, &(sp_material_desc){.order = 128}).id, "order is 128");
    assert_fails(sp_pbr_create(scene, &(sp_pbr_desc){.order = -129}).id, "order is -129");
    assert_fails(sp_material_create(scene, &(sp_material_desc){.soft_distance = NAN}).id,
                 "soft_distance");
    assert_fails(sp_pbr_create(scene, &(sp_pbr_desc){.soft_distance = -1}).id, "soft_distance");

    sp_material material = stage_pbr(scene, (sp_pbr_desc){.order = -128, .soft_distance = 2});
    sp_material_desc shared = sp_material_describe(scene, material);
    assert_true(shared.order == -128 && shared.soft_distance == 2);
    shared.order = 127;
    shared.soft_distance = 3;
    assert_ok(sp_material_set(scene, material, &shared));
    sp_pbr_desc desc = sp_pbr_describe(scene, material);
    assert_true(desc.order == 127 && desc.soft_distance == 3);
}

static void blended_materials_of_both_kinds_fade_near_what_is_behind(void **state)
{
    sp_scene *scene = *state;
    sp_material_desc phong = {.unlit = true, .alpha_mode = SP_ALPHA_ADD, .soft_distance = 2};
    sp_pbr_desc pbr = {.unlit = true, .alpha_mode = SP_ALPHA_BLEND, .soft_distance = 2};
    stage_card(scene, stage_paint(scene, SP_BLACK), (sp_vec3){0}, 8);
    stage_card(scene, stage_material(scene, phong), (sp_vec3){-2, 0, -0.5f}, 1);
    stage_card(scene, stage_pbr(scene, pbr), (sp_vec3){0, 0, -1.5f}, 1);
    phong.alpha_mode = SP_ALPHA_COPY;
    stage_card(scene, stage_material(scene, phong), (sp_vec3){2, 0, -0.5f}, 1);
    const sp_image *image =
        stage_shoot(scene, FRONT_CAMERA, &(sp_view_desc){.tone_map = SP_TONE_MAP_NONE});
    assert_pixel(image, MIDDLE - 16, MIDDLE, STEP, sp_rgb(0.25f, 0.25f, 0.25f));
    assert_pixel(image, MIDDLE, MIDDLE, STEP, sp_rgb(0.75f, 0.75f, 0.75f));
    assert_pixel(image, MIDDLE + 16, MIDDLE, STEP, SP_WHITE);
}

static void an_hdr_view_decodes_phong_above_one_and_exposes_everything_once(void **state)
{
    sp_scene *scene = *state;
    const sp_color bright = {2, 0.5f, 0.02f, 1};
    const sp_color light = {4.9538f, 0.21404f, 0.001548f, 1};
    stage_card(scene, stage_paint(scene, bright), (sp_vec3){-2, 0, 0}, 1);
    stage_card(scene, stage_pbr(scene, (sp_pbr_desc){.color = light, .unlit = true}),
               (sp_vec3){2, 0, 0}, 1);
    sp_view_desc view = stage_linear_view(scene);
    view.hdr = true;
    view.exposure = 0.25f;
    const sp_image *image = stage_shoot(scene, FRONT_CAMERA, &view);
    for (int side = -1; side <= 1; side += 2) {
        assert_pixel(image, MIDDLE + 16 * side, MIDDLE, 2e-3f,
                     sp_rgb(light.r / 4, light.g / 4, light.b / 4));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(the_scenes_constants_reach_both_stages_and_the_shadows),
        scene_test(a_shader_that_lacks_its_constants_fails_to_draw),
        scene_test(a_scene_without_constants_keeps_the_programs_b1_and_gets_no_other_scenes),
        scene_test(order_and_soft_distance_are_checked_and_reached_by_both_kinds_of_call),
        scene_test(blended_materials_of_both_kinds_fade_near_what_is_behind),
        scene_test(an_hdr_view_decodes_phong_above_one_and_exposes_everything_once),
    };
    return run_device_tests(tests);
}
