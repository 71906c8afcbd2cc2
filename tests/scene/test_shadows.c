// Shadows on a floor, against rays cast from each pixel toward the light.
#include "stage.h"

#include "custom.hlsl.h"

#define AMBIENT 0.2f

// Looks straight down on the floor, with +Z up the screen. A unit is 8 pixels.
#define TOP_CAMERA ((sp_camera){{0, 20, 0}, {1, 0, 0, 1}, SP_PROJECTION_ORTHOGRAPHIC, .height = 8})

static const sp_color SHADED = {AMBIENT, AMBIENT, AMBIENT, 1};

// A sun that moves shadows along +X by as much as their casters are high, and lights the floor
// fully.
static const sp_light_desc SUN = {.direction = {1, -1, 0},
                                  .ambient = {AMBIENT, AMBIENT, AMBIENT},
                                  .diffuse = {1.14f, 1.14f, 1.14f},
                                  .shadows = true};

static sp_object add_floor(sp_scene *scene, float side)
{
    return stage_object(
        scene, (sp_object_desc){stage_mesh(scene, (sp_shape){SP_SHAPE_PLANE, {side, 0, side}})});
}

// A square over x = -3 to -1, whose shadow under SUN covers pixels 32 to 47 and 24 to 39.
static sp_object add_roof(sp_scene *scene, sp_material material)
{
    sp_mesh square = stage_mesh(scene, (sp_shape){SP_SHAPE_PLANE, {2, 0, 2}});
    return stage_object(scene, (sp_object_desc){square, material, .position = {-2, 3, 0}});
}

static void assert_shadow_of_ball(const sp_image *picture, const sp_camera *camera, sp_vec3 sun,
                                  sp_vec3 center)
{
    sp_vec3 to_sun = sp_vec3_scale(sp_vec3_normalize(sun), -1);
    int shaded = 0;
    for (int i = 0; i < 64 * 64; i++) {
        sp_ray sight = stage_ray(camera, i % 64, i / 64);
        sp_ray beam = {sp_ray_at(sight, -sight.origin.y / sight.direction.y), to_sun};
        bool dark = sp_ray_hits_sphere(beam, center, 0.94f, NULL);
        if (dark == sp_ray_hits_sphere(beam, center, 1.06f, NULL) &&
            !sp_ray_hits_sphere(sight, center, 1.01f, NULL)) {
            float level = AMBIENT + (dark ? 0 : 0.8f * to_sun.y);
            assert_pixel(picture, i % 64, i / 64, STEP, sp_rgb(level, level, level));
            shaded += dark;
        }
    }
    assert_true(shaded > 20);
}

static void a_ball_shades_exactly_what_it_hides_from_the_sun(void **state)
{
    const sp_vec3 suns[] = {{0, -1, 0}, {1, -1, 0}, {-1, -2, -2}, {-3, -1, 1}, {0.2f, -1, 0.7f}};
    add_floor(*state, 2000);
    sp_object ball = stage_object(
        *state, (sp_object_desc){stage_mesh(*state, (sp_shape){SP_SHAPE_SPHERE, .radius = 1})});
    for (int i = 0; i < 5; i++) {
        sp_vec3 center = sp_vec3_scale(suns[i], 3 / suns[i].y); // Its shadow is at the origin.
        sp_object_set_position(*state, ball, center);
        sp_light_desc desc = {.direction = suns[i],
                              .ambient = SHADED,
                              .diffuse = {0.8f, 0.8f, 0.8f},
                              .shadows = true};
        sp_light sun = stage_light(*state, desc);
        sp_camera camera = {.position = {2, 6, -5}};
        sp_camera_look_at(&camera, (sp_vec3){0}, (sp_vec3){0});
        assert_shadow_of_ball(stage_shoot(*state, camera, NULL), &camera, suns[i], center);
        sp_light_destroy(*state, sun);
    }
}

static void a_ball_does_not_shade_itself_at_any_angle(void **state)
{
    // Made from triangles, so the scene does not know that it is convex.
    sp_geometry *ball =
        sp_geometry_create(&(sp_shape){SP_SHAPE_SPHERE, .radius = 3.9f, .columns = 64, .rows = 32});
    stage_object(*state, (sp_object_desc){sp_mesh_create(*state, ball)});
    sp_geometry_destroy(ball);
    uint64_t seed = 2;
    for (int i = 0; i < 6; i++) {
        sp_light_desc desc = {.direction = stage_random_point(&seed, -1, 1), .shadows = true};
        desc.direction.z = fabsf(desc.direction.z);
        sp_light sun = stage_light(*state, desc);
        const sp_image *shadowed = stage_shoot(*state, FRONT_CAMERA, NULL);
        assert_int_equal(sp_scene_last_stats(*state).shadow_draws, 1);
        sp_light_destroy(*state, sun);
        desc.shadows = false;
        sun = stage_light(*state, desc);
        test_assert_alike(shadowed, stage_shoot(*state, FRONT_CAMERA, NULL), (test_tolerance){2});
        sp_light_destroy(*state, sun);
    }
}

static void the_edge_of_a_shadow_is_a_smooth_ramp(void **state)
{
    add_floor(*state, 8);
    add_roof(*state, (sp_material){0});
    stage_light(*state, SUN);
    sp_camera close = TOP_CAMERA;
    close.position = (sp_vec3){1, 1, 1};
    close.height = 0.1f;
    // The map is fitted to the whole roof, and then seen from close by.
    sp_device *device = sp_scene_device(*state);
    assert_ok(sp_scene_update_shadows(*state, &TOP_CAMERA, SCREEN));
    assert_ok(sp_pass_begin(device, NULL) && sp_scene_draw(*state, &close, NULL) &&
              sp_pass_end(device));
    const sp_image *picture = test_read(device, sp_device_screen(device));
    assert_pixel(picture, 32, 0, STEP, SP_WHITE);
    assert_pixel(picture, 32, 63, STEP, SHADED);
    for (int y = 0; y < 63; y++) {
        assert_near(test_pixel(picture, 32, y).g - test_pixel(picture, 32, y + 1).g, 0.04, 0.045);
    }
}

static void assert_roof_shadow(sp_scene *scene, bool left, bool right)
{
    const sp_image *picture = stage_shoot(scene, TOP_CAMERA, NULL);
    assert_pixel(picture, 34, 30, STEP, left ? SHADED : SP_WHITE);
    assert_pixel(picture, 45, 30, STEP, right ? SHADED : SP_WHITE);
    assert_pixel(picture, 50, 30, STEP, SP_WHITE);
}

static void only_solid_and_visible_parts_cast_shadows(void **state)
{
    add_floor(*state, 8);
    stage_light(*state, SUN);
    sp_object roof = add_roof(*state, (sp_material){0});
    assert_roof_shadow(*state, true, true);
    sp_object_set_flags(*state, roof, SP_OBJECT_NO_SHADOW);
    assert_roof_shadow(*state, false, false);
    sp_object_set_flags(*state, roof, SP_OBJECT_HIDDEN);
    assert_roof_shadow(*state, false, false);
    sp_object_set_flags(*state, roof, 0);
    sp_object_set_material(
        *state, roof, stage_material(*state, (sp_material_desc){.alpha_mode = SP_ALPHA_BLEND}));
    assert_roof_shadow(*state, false, false);

    uint8_t texels[2][4] = {{9, 9, 9, 255}, {9, 9, 9, 0}};
    sp_material_desc fence = {.texture = stage_texture(*state, 2, 1, texels[0], false),
                              .alpha_mode = SP_ALPHA_MASK};
    sp_object_set_material(*state, roof, stage_material(*state, fence));
    assert_roof_shadow(*state, true, false);
    texels[0][3] = 0;
    texels[1][3] = 255;
    assert_ok(sp_texture_update(sp_scene_device(*state), fence.texture,
                                &(sp_image){.width = 2, .height = 1, .data = texels}, NULL));
    assert_roof_shadow(*state, false, true);
}

static void a_users_vertex_shader_moves_its_shadow(void **state)
{
    sp_device *device = sp_scene_device(*state);
    sp_buffer_desc desc = {SP_BUFFER_CONSTANT, sizeof(custom_Settings), .dynamic = true};
    sp_material_desc moved = {
        .shaders = {&custom_VS, .constants = sp_buffer_create(device, &desc)}};
    add_floor(*state, 8);
    add_roof(*state, stage_material(*state, moved));
    stage_light(*state, SUN);
    assert_roof_shadow(*state, true, true);
    custom_Settings settings = {{-1, 0, 0}};
    assert_ok(sp_buffer_update(device, moved.shaders.constants, &settings, sizeof settings));
    assert_roof_shadow(*state, true, false);
}

static void a_caster_far_out_of_sight_still_shades_and_other_lights_still_shine(void **state)
{
    add_floor(*state, 8);
    sp_object_set_position(*state, add_roof(*state, (sp_material){0}), (sp_vec3){-499, 500, 0});
    stage_light(*state, (sp_light_desc){.diffuse = {0.4f, 0, 0, 1}});
    stage_light(*state, SUN);
    const sp_image *picture = stage_shoot(*state, TOP_CAMERA, NULL);
    assert_int_equal(sp_scene_last_stats(*state).culled, 1);
    assert_pixel(picture, 40, 32, STEP, sp_rgb(0.6f, AMBIENT, AMBIENT));
    assert_pixel(picture, 20, 32, STEP, SP_WHITE);
}

static void a_roof_larger_than_everything_shades_what_is_under_it(void **state)
{
    add_floor(*state, 8);
    sp_object_set_position(*state, add_floor(*state, 400), (sp_vec3){0, 30, 0});
    stage_light(*state, SUN);
    const sp_image *picture = stage_shoot(*state, TOP_CAMERA, NULL);
    for (int i = 0; i < 64; i++) {
        assert_pixel(picture, i, i, STEP, SHADED);
    }
}

static void shadows_hold_still_and_are_not_redrawn_while_only_the_camera_moves(void **state)
{
    add_floor(*state, 100);
    sp_object roof = add_roof(*state, (sp_material){0});
    stage_light(*state, SUN);
    sp_device *device = sp_scene_device(*state);
    sp_camera camera = TOP_CAMERA;
    const sp_image *before = stage_shoot(*state, camera, NULL);
    assert_ok(sp_device_present(device));
    camera.position.z += 0.25f;
    const sp_image *after = stage_shoot(*state, camera, NULL);
    assert_int_equal(sp_device_stats(device).passes, 1);
    for (int i = 0; i < 64 * 62; i++) {
        assert_pixel(after, i % 64, i / 64 + 2, STEP, test_pixel(before, i % 64, i / 64));
    }
    sp_object_set_position(*state, roof, (sp_vec3){-3, 3, 0});
    assert_roof_shadow(*state, true, false);
}

static void a_scene_looks_and_picks_the_same_at_any_size(void **state)
{
    sp_object root = stage_object(*state, (sp_object_desc){0});
    sp_material_desc bumpy = {
        .normal_map = stage_texture(*state, 1, 1, (uint8_t[]){180, 100, 240, 255}, false),
        .specular = SP_WHITE,
    };
    sp_object_desc desc = {stage_mesh(*state, (sp_shape){SP_SHAPE_TORUS, .radius = 2}),
                           stage_material(*state, bumpy), root, .position = {-1, 1, 0}};
    sp_object torus = stage_object(*state, desc);
    sp_object_set_parent(*state, add_floor(*state, 16), root);
    stage_light(*state, SUN);
    const sp_image *ordinary = NULL;
    for (int i = 0; i < 3; i++) {
        float size = (const float[]){1, 0x1p-20f, 0x1p24f}[i];
        sp_object_set_transform(*state, root, sp_mat4_scaling((sp_vec3){size, size, size}));
        sp_camera camera = {{0, 8 * size, 0}, {1, 0, 0, 1}, .near_z = size, .far_z = INFINITY};
        const sp_image *picture = stage_shoot(*state, camera, NULL);
        ordinary = i ? ordinary : picture;
        test_assert_alike(picture, ordinary, (test_tolerance){1});
        assert_true(sp_scene_pick(*state, stage_ray(&camera, 40, 32)).object.id == torus.id);
    }
}

static void objects_beyond_the_range_of_floats_harm_no_others(void **state)
{
    add_floor(*state, 8);
    add_roof(*state, (sp_material){0});
    stage_light(*state, SUN);
    sp_object_desc huge = {.position = {0, -1e30f, 0}, .scale = {1e30f, 1e30f, 1e30f}};
    huge.parent = stage_object(*state, huge);
    huge.mesh = stage_mesh(*state, (sp_shape){SP_SHAPE_SPHERE});
    stage_object(*state, huge);
    assert_roof_shadow(*state, true, true);
    assert_vec3(sp_scene_pick(*state, (sp_ray){{1, 1, 0}, {0, -1, 0}}).point, 1, 0, 0, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(a_ball_shades_exactly_what_it_hides_from_the_sun),
        scene_test(a_ball_does_not_shade_itself_at_any_angle),
        scene_test(the_edge_of_a_shadow_is_a_smooth_ramp),
        scene_test(only_solid_and_visible_parts_cast_shadows),
        scene_test(a_users_vertex_shader_moves_its_shadow),
        scene_test(a_caster_far_out_of_sight_still_shades_and_other_lights_still_shine),
        scene_test(a_roof_larger_than_everything_shades_what_is_under_it),
        scene_test(shadows_hold_still_and_are_not_redrawn_while_only_the_camera_moves),
        scene_test(a_scene_looks_and_picks_the_same_at_any_size),
        scene_test(objects_beyond_the_range_of_floats_harm_no_others),
    };
    return run_device_tests(tests);
}
