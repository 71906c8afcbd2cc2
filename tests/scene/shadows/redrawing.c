// What is drawn again, and what is not.
#include "../puppet.h"
#include "ground.h"

#include "custom.hlsl.h"

#include <southpaw/mesh.h>

// Over the origin, with every lamp in sight.
#define OVERHEAD ((sp_camera){{0, 12, 0}, {1, 0, 0, 1}, .fov = 1.6f})

// Lights straight over the origin, of every kind of map.
static const sp_light_desc KINDS[] = {
    {.shadows = true},
    {.shadows = true, .cascades = 2, .shadow_distance = 60},
    {SP_LIGHT_POINT, {0, 9, 0}, .range = 30, .shadows = true, .shadow_size = 128},
    {SP_LIGHT_SPOT, {0, 9, 0}, .outer_angle = 1, .shadows = true, .shadow_size = 128},
};

enum {
    KIND_COUNT = sizeof KINDS / sizeof KINDS[0]
};

// Maps of another size, drawn once, leave nothing of the old ones.
static void forget_maps(sp_scene *scene, sp_light light)
{
    sp_light_desc kept = sp_light_describe(scene, light);
    sp_light_desc other = kept;
    other.shadow_size = 16;
    assert_ok(sp_light_set(scene, light, &other) &&
              sp_scene_update_shadows(scene, &OVERHEAD, SCREEN) &&
              sp_light_set(scene, light, &kept));
}

static void change(sp_scene *scene, sp_object *object, const sp_mesh meshes[2], uint64_t *seed)
{
    sp_vec3 place = stage_random_point(seed, -6, 6);
    place.y = 4 + place.y / 2;
    int choice = (int)(test_random(seed) % 6);
    sp_object_info info = sp_object_describe(scene, *object);
    if (choice == 0) {
        assert_ok(sp_object_set_flags(scene, *object, info.flags ? 0 : SP_OBJECT_HIDDEN));
    } else if (choice == 1) {
        assert_ok(sp_object_set_mesh(scene, *object, meshes[info.mesh.id == meshes[0].id]));
    } else if (choice == 2) {
        sp_object_destroy(scene, *object);
        *object = stage_object(scene, (sp_object_desc){meshes[0], .position = place});
    } else {
        assert_ok(sp_object_set_position(scene, *object, place));
    }
}

static void patched_maps_give_the_picture_of_maps_drawn_whole(void **state)
{
    ground_floor(*state, 30);
    ground_box(*state, (sp_vec3){0, 4, 0}, (sp_vec3){0.1f, 9, 20});
    ground_box(*state, (sp_vec3){0, 0, 0}, (sp_vec3){20, 0.1f, 0.1f});
    const sp_mesh meshes[] = {stage_mesh(*state, (sp_shape){0}),
                              stage_mesh(*state, (sp_shape){SP_SHAPE_CONE})};
    uint64_t seed = 3;
    sp_object objects[24];
    for (int i = 0; i < 24; i++) {
        objects[i] = stage_object(*state, (sp_object_desc){meshes[i % 2]});
        change(*state, &objects[i], meshes, &seed);
    }
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        sp_light light = stage_light(*state, KINDS[kind]);
        for (int round = 0; round < 24; round++) {
            // From one change a frame to more than there are patches.
            for (int i = 0; i <= round % 4; i++) {
                change(*state, &objects[(round * 5 + i) % 24], meshes, &seed);
            }
            assert_ok(sp_scene_update_shadows(*state, &OVERHEAD, SCREEN));
            if (round % 6 == 5) {
                const sp_image *patched = ground_inspect(*state, 0, 0, 24);
                forget_maps(*state, light);
                assert_ok(sp_scene_update_shadows(*state, &OVERHEAD, SCREEN));
                test_assert_alike(patched, ground_inspect(*state, 0, 0, 24), (test_tolerance){0});
            }
        }
        sp_light_destroy(*state, light);
    }
}

static void a_walker_redraws_only_his_own_patch_of_the_maps_that_hold_him(void **state)
{
    ground_floor(*state, 100);
    for (int i = 0; i < 20; i++) {
        ground_box(*state, (sp_vec3){(float)i - 10, 1, 0}, (sp_vec3){0.5f, 2, 0.5f});
    }
    sp_object walker = ground_ball(*state, (sp_vec3){20, 1, 20}, 0.5f);
    stage_light(*state, (sp_light_desc){.shadows = true, .cascades = 3, .shadow_distance = 36});
    stage_light(*state, (sp_light_desc){SP_LIGHT_POINT, {0, 3, 2}, .range = 6, .shadows = true});
    stage_light(*state,
                (sp_light_desc){
                    SP_LIGHT_SPOT, {0, 6, 20}, .range = 8, .outer_angle = 0.5f, .shadows = true});
    sp_camera camera = {.position = {0, 1, -2}};
    assert_int_equal(ground_maps_drawn(*state, camera), 3 + 6 + 1);
    int draws = sp_scene_last_stats(*state).shadow_draws;
    assert_int_equal(ground_maps_drawn(*state, camera), 0);
    assert_true(draws > 22 && sp_scene_last_stats(*state).shadow_draws == draws);

    assert_ok(sp_object_set_position(*state, walker, (sp_vec3){20.2f, 1, 20}));
    assert_int_equal(ground_maps_drawn(*state, camera), 1);
    assert_int_equal(sp_scene_last_stats(*state).shadow_draws, 2); // Himself, and the floor.
    assert_ok(sp_object_set_position(*state, walker, (sp_vec3){0, 1, 20}));
    assert_int_equal(ground_maps_drawn(*state, camera), 2);

    // Nor does what casts no shadow count, or what changes none.
    sp_object ghost = ground_ball(*state, (sp_vec3){0, 1, 1}, 1);
    assert_ok(sp_object_set_flags(*state, ghost, SP_OBJECT_NO_SHADOW));
    assert_ok(sp_object_set_material(*state, walker, stage_paint(*state, SP_RED)));
    sp_camera_look_to(&camera, (sp_vec3){1, 0, 2}, (sp_vec3){0});
    assert_int_equal(ground_maps_drawn(*state, camera), 0);
}

static void a_lamp_keeps_its_maps_out_of_sight_and_catches_up_on_return(void **state)
{
    ground_floor(*state, 200);
    sp_object ball = ground_ball(*state, (sp_vec3){0, 1, 0}, 0.3f);
    stage_light(*state, (sp_light_desc){SP_LIGHT_POINT, {0, 4, 0}, .range = 6, .shadows = true});
    stage_light(*state, (sp_light_desc){SP_LIGHT_SPOT, {50, 4, 0}, .range = 6, .shadows = true});
    ground_maps_drawn(*state, ground_camera(0, 0, 200));
    assert_int_equal(ground_maps_drawn(*state, ground_camera(50, 0, 4)), 0);
    assert_ok(sp_object_set_position(*state, ball, (sp_vec3){1.5f, 1, 0}));
    assert_int_equal(ground_maps_drawn(*state, ground_camera(50, 0, 4)), 0);
    assert_int_equal(ground_maps_drawn(*state, ground_camera(0, 0, 4)), 1);
    assert_true(ground_is_dark(*state, 2, 0) && !ground_is_dark(*state, 0, 0));
}

// Under any of KINDS, a caster at a height of 2 over x = -2, or over x = 2, shades these points.
static void assert_shaded(sp_scene *scene, bool left, bool right)
{
    assert_ok(sp_scene_update_shadows(scene, &OVERHEAD, SCREEN));
    assert_int_equal(ground_is_dark(scene, -2.3f, 0), left);
    assert_int_equal(ground_is_dark(scene, 2.3f, 0), right);
}

static void poses_are_followed_and_a_still_one_is_not_drawn_again(void **state)
{
    ground_floor(*state, 30);
    puppet made = puppet_create(*state, (sp_material){0});
    sp_quat flat = sp_quat_from_axis((sp_vec3){1, 0, 0}, SP_PI / 2);
    sp_object_set_transform(*state, made.root,
                            sp_mat4_compose((sp_vec3){1, 1, 1}, flat, (sp_vec3){-2, 2, 0}));
    sp_object far_off = stage_object(*state, (sp_object_desc){0});
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        sp_light light = stage_light(*state, KINDS[kind]);
        assert_shaded(*state, true, false);
        assert_ok(sp_object_set_position(*state, made.hip, (sp_vec3){4, 0, 0}));
        assert_shaded(*state, false, true);
        assert_ok(sp_object_set_position(*state, made.hip, (sp_vec3){0}));
        assert_shaded(*state, true, false);
        assert_ok(sp_object_set_weights(*state, made.body, (const float[]){0, 4}, 2));
        assert_shaded(*state, true, true);
        assert_ok(sp_object_set_position(*state, far_off, (sp_vec3){(float)kind, 0, 0}));
        assert_int_equal(ground_maps_drawn(*state, OVERHEAD), 0);
        assert_ok(sp_object_set_weights(*state, made.body, (const float[]){0, 0}, 2));
        sp_light_destroy(*state, light);
    }
}

static void a_crowd_is_followed_and_is_left_alone_once_it_stops(void **state)
{
    ground_floor(*state, 30);
    sp_object crowd = stage_object(*state, (sp_object_desc){.position = {0, 2, 0}});
    sp_mesh slat = stage_mesh(*state, (sp_shape){.size = {2, 0.1f, 0.1f}});
    for (int i = 0; i < 80; i++) {
        stage_object(*state,
                     (sp_object_desc){slat, .parent = crowd, .position.z = (float)i / 20 - 2});
    }
    // These hold the fitted map still.
    ground_box(*state, (sp_vec3){-8, 3, -8}, (sp_vec3){1, 1, 1});
    ground_box(*state, (sp_vec3){8, 3, 8}, (sp_vec3){1, 1, 1});
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        sp_light light = stage_light(*state, KINDS[kind]);
        // The fitted map runs through two rests from comparing.
        for (int frame = 0; frame < (kind ? 4 : 40); frame++) {
            bool right = frame % 3 == 0;
            assert_ok(sp_object_set_position(*state, crowd, (sp_vec3){right ? 2.0f : -2.0f, 2, 0}));
            assert_shaded(*state, !right, right);
        }
        assert_shaded(*state, false, true);
        assert_int_equal(ground_maps_drawn(*state, OVERHEAD), 0);
        sp_light_destroy(*state, light);
    }
}

static void paint_holes(sp_scene *scene, sp_texture texture, bool left, bool right)
{
    uint8_t texels[2][4] = {{9, 9, 9, left ? 0 : 255}, {9, 9, 9, right ? 0 : 255}};
    assert_ok(sp_texture_update(sp_scene_device(scene), texture,
                                &(sp_image){.width = 2, .height = 1, .data = texels}, NULL));
}

static sp_object add_fence(sp_scene *scene, sp_texture texture)
{
    ground_floor(scene, 30);
    sp_material_desc fence = {.texture = texture, .alpha_mode = SP_ALPHA_MASK};
    sp_mesh strip = stage_mesh(scene, (sp_shape){SP_SHAPE_PLANE, {8, 0, 2}});
    return stage_object(
        scene, (sp_object_desc){strip, stage_material(scene, fence), .position = {0, 2, 0}});
}

static void holes_follow_their_texture_cutoff_and_tint_and_are_otherwise_kept(void **state)
{
    sp_device *device = sp_scene_device(*state);
    sp_texture texture = stage_texture(*state, 2, 1, (uint8_t[8]){0}, false);
    sp_texture solid = stage_texture(*state, 2, 1, (uint8_t[8]){[3] = 200, [7] = 200}, false);
    sp_object fence =
        add_fence(*state, sp_texture_create_view(device, &(sp_texture_view_desc){texture}));
    sp_material material = sp_object_describe(*state, fence).material;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        sp_light light = stage_light(*state, KINDS[kind]);
        paint_holes(*state, texture, false, true);
        assert_shaded(*state, true, false);
        assert_int_equal(ground_maps_drawn(*state, OVERHEAD), 0);
        paint_holes(*state, texture, true, false);
        assert_shaded(*state, false, true);
        assert_ok(sp_texture_copy(device, texture, solid, NULL));
        assert_shaded(*state, true, true);
        for (int back = 0; back < 2; back++) {
            assert_ok(sp_object_set_tint(*state, fence, back ? SP_WHITE : SP_TRANSPARENT));
            assert_shaded(*state, back, back);
        }
        sp_material_desc desc = sp_material_describe(*state, material);
        for (int back = 0; back < 2; back++) {
            desc.alpha_cutoff = back ? 0.5f : 0.9f;
            assert_ok(sp_material_set(*state, material, &desc));
            assert_shaded(*state, back, back);
        }
        sp_light_destroy(*state, light);
    }
}

static void holes_follow_a_render_target(void **state)
{
    sp_device *device = sp_scene_device(*state);
    sp_texture target = test_target(device, SP_FORMAT_RGBA8, 2, 1);
    add_fence(*state, target);
    stage_light(*state, KINDS[1]);
    for (int turn = 0; turn < 3; turn++) {
        sp_pass_desc pass = {.colors[0] = {target, .clear.a = (float)(turn % 2)}};
        assert_ok(sp_pass_begin(device, &pass) && sp_pass_end(device));
        assert_shaded(*state, turn % 2, turn % 2);
    }
}

static void a_textures_revision_grows_with_each_change_or_else_is_zero(void **state)
{
    sp_device *device = sp_scene_device(*state);
    sp_texture texture = stage_texture(*state, 2, 1, (uint8_t[8]){0}, false);
    uint64_t first = sp_texture_revision(device, texture);
    assert_true(first > 0 && sp_texture_revision(device, texture) == first);
    paint_holes(*state, texture, true, true);
    assert_true(sp_texture_revision(device, texture) > first);
    assert_int_equal(sp_texture_revision(NULL, texture), 0);
    sp_texture_destroy(device, texture);
    assert_int_equal(sp_texture_revision(device, texture), 0);
    assert_int_equal(sp_texture_revision(device, sp_device_screen(device)), 0);
    sp_texture_desc writable = {
        .format = SP_FORMAT_R32F, .width = 1, .height = 1, .writable = true};
    texture = sp_texture_create(device, &writable);
    assert_true(texture.id && sp_texture_revision(device, texture) == 0);
}

static void a_vertex_shader_follows_constants_that_change_without_the_scene(void **state)
{
    sp_device *device = sp_scene_device(*state);
    sp_buffer_desc desc = {SP_BUFFER_CONSTANT, sizeof(custom_Settings), .dynamic = true};
    sp_material_desc moved = {
        .shaders = {&custom_VS, .constants = sp_buffer_create(device, &desc)}};
    ground_floor(*state, 30);
    sp_object_set_material(*state, ground_box(*state, (sp_vec3){0, 2, 0}, (sp_vec3){2, 0.1f, 4}),
                           stage_material(*state, moved));
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        sp_light light = stage_light(*state, KINDS[kind]);
        for (int right = 0; right < 2; right++) {
            custom_Settings settings = {{right ? 2.0f : -2.0f, 0, 0}};
            assert_ok(
                sp_buffer_update(device, moved.shaders.constants, &settings, sizeof settings));
            assert_shaded(*state, !right, right);
        }
        sp_light_destroy(*state, light);
    }
}

static void a_shadow_follows_its_meshs_level_and_its_vertices(void **state)
{
    ground_floor(*state, 30);
    sp_mesh wide = stage_mesh(*state, (sp_shape){.size = {8, 0.1f, 2}});
    sp_geometry *narrow = sp_geometry_create(&(sp_shape){.size = {2, 0.1f, 2}});
    sp_mesh coarse = sp_mesh_create(*state, narrow);
    assert_ok(sp_mesh_set_levels(*state, wide, (sp_mesh_level[]){{coarse, 7}}, 1));
    stage_object(*state, (sp_object_desc){wide, .position = {0, 2, 0}});
    sp_camera close = OVERHEAD;
    close.position.y = 5;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        sp_light light = stage_light(*state, KINDS[kind]);
        assert_shaded(*state, false, false);
        ground_maps_drawn(*state, close);
        assert_true(ground_is_dark(*state, 2.3f, 0));
        assert_shaded(*state, false, false);
        for (int back = 0; back < 2; back++) {
            for (int i = 0; i < narrow->vertex_count; i++) {
                narrow->vertices[i].position.x += back ? -2 : 2;
            }
            assert_ok(sp_mesh_set_geometry(*state, coarse, narrow));
            assert_shaded(*state, false, !back);
        }
        sp_light_destroy(*state, light);
    }
    sp_geometry_destroy(narrow);
}

// --- Views ---

static void a_minimap_reuses_or_omits_the_shadows_and_draws_no_map(void **state)
{
    ground_floor(*state, 30);
    ground_box(*state, (sp_vec3){0, 2, 0}, (sp_vec3){4, 0.1f, 4});
    sp_device *device = sp_scene_device(*state);
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        sp_light light = stage_light(*state, KINDS[kind]);
        assert_true(ground_maps_drawn(*state, OVERHEAD) > 0);
        for (int omit = 1; omit >= 0; omit--) {
            assert_ok(sp_device_present(device));
            sp_view_desc view = {.shadows = omit ? SP_SHADOWS_NONE : SP_SHADOWS_REUSE};
            const sp_image *picture = stage_shoot(*state, ground_camera(0, 0, 1), &view);
            assert_near(test_pixel(picture, 32, 32).r, omit, STEP);
            assert_int_equal(sp_device_stats(device).passes, 1);
            assert_int_equal(sp_scene_last_stats(*state).shadow_maps, 0);
        }
        assert_int_equal(ground_maps_drawn(*state, OVERHEAD), 0);
        sp_light_destroy(*state, light);
    }
}

static void a_pass_of_your_own_shows_every_kind_of_shadow(void **state)
{
    ground_floor(*state, 30);
    ground_ball(*state, (sp_vec3){0, 4, 0}, 1);
    sp_device *device = sp_scene_device(*state);
    sp_camera low = {{0, 2, 0}, {1, 0, 0, 1}, .fov = 2};
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        sp_light light = stage_light(*state, KINDS[kind]);
        assert_ok(sp_scene_update_shadows(*state, &low, SCREEN) && sp_pass_begin(device, NULL) &&
                  sp_scene_draw(*state, &low, NULL) && sp_pass_end(device));
        assert_true(sp_scene_last_stats(*state).shadow_maps > 0);
        const sp_image *own = test_read(device, sp_device_screen(device));
        assert_true(test_pixel(own, 32, 32).r == 0 && test_pixel(own, 0, 32).r > 0.5f);
        test_assert_alike(own, stage_shoot(*state, low, NULL), (test_tolerance){0});
        sp_light_destroy(*state, light);
    }
}

static void reused_shadows_do_not_pass_to_another_light(void **state)
{
    ground_floor(*state, 30);
    ground_box(*state, (sp_vec3){0, 2, 0}, (sp_vec3){4, 0.1f, 4});
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        sp_light light = stage_light(*state, KINDS[kind]);
        ground_maps_drawn(*state, OVERHEAD);
        sp_light_destroy(*state, light);
        light = stage_light(*state, KINDS[kind]);
        assert_false(ground_is_dark(*state, 0, 0));
        sp_light_destroy(*state, light);
    }
}

static void an_object_outside_a_views_layers_still_casts(void **state)
{
    ground_floor(*state, 30);
    sp_object_set_layers(*state, ground_box(*state, (sp_vec3){0, 2, 0}, (sp_vec3){4, 0.1f, 4}), 2);
    stage_light(*state, KINDS[1]);
    const sp_image *picture = stage_shoot(*state, OVERHEAD, &(sp_view_desc){.layers = 1});
    assert_pixel(picture, 32, 32, 0, SP_BLACK);
    assert_pixel(picture, 42, 32, STEP, SP_WHITE);
}

const struct CMUnitTest redrawing_tests[] = {
    scene_test(patched_maps_give_the_picture_of_maps_drawn_whole),
    scene_test(a_walker_redraws_only_his_own_patch_of_the_maps_that_hold_him),
    scene_test(a_lamp_keeps_its_maps_out_of_sight_and_catches_up_on_return),
    scene_test(poses_are_followed_and_a_still_one_is_not_drawn_again),
    scene_test(a_crowd_is_followed_and_is_left_alone_once_it_stops),
    scene_test(holes_follow_their_texture_cutoff_and_tint_and_are_otherwise_kept),
    scene_test(holes_follow_a_render_target),
    scene_test(a_textures_revision_grows_with_each_change_or_else_is_zero),
    scene_test(a_vertex_shader_follows_constants_that_change_without_the_scene),
    scene_test(a_shadow_follows_its_meshs_level_and_its_vertices),
    scene_test(a_minimap_reuses_or_omits_the_shadows_and_draws_no_map),
    scene_test(a_pass_of_your_own_shows_every_kind_of_shadow),
    scene_test(reused_shadows_do_not_pass_to_another_light),
    scene_test(an_object_outside_a_views_layers_still_casts),
    {0},
};
