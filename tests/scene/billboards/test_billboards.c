// Where billboards are drawn, in what order, and what they leave alone.
#include "scene/stage.h"

#include "custom.hlsl.h"

#include <southpaw/animation.h>
#include <southpaw/billboard.h>
#include <southpaw/collision.h>
#include <southpaw/pbr.h>
#include <southpaw/sky.h>

#define MIDDLE (TEST_SCREEN_SIZE / 2)

static const sp_view_desc NIGHT = {.background = {0, 0, 0, 1}};

static sp_object add_set(sp_scene *scene, sp_billboards_desc desc)
{
    sp_object set = sp_billboards_create(scene, &desc);
    assert_ok(set.id);
    return set;
}

static sp_object add_one(sp_scene *scene, sp_material material, sp_billboard billboard)
{
    return add_set(scene, (sp_billboards_desc){&billboard, 1, material});
}

static sp_material glaze(sp_scene *scene, sp_material_desc desc)
{
    desc.unlit = true;
    desc.alpha_mode = desc.alpha_mode ? desc.alpha_mode : SP_ALPHA_BLEND;
    return stage_material(scene, desc);
}

static sp_camera camera_at(sp_vec3 position, sp_projection projection)
{
    sp_camera camera = {.position = position, .projection = projection, .height = 8};
    sp_camera_look_at(&camera, (sp_vec3){0}, (sp_vec3){0});
    return camera;
}

static void zero_fields_give_a_soft_white_spot_a_unit_wide(void **state)
{
    add_one(*state, (sp_material){0}, (sp_billboard){0});
    sp_camera camera = FRONT_CAMERA;
    camera.height = 1; // A texel a pixel.
    const sp_image *image = stage_shoot(*state, camera, &NIGHT);
    for (int i = 0; i < TEST_SCREEN_SIZE * TEST_SCREEN_SIZE; i += 7) {
        int x = i % TEST_SCREEN_SIZE;
        int y = i / TEST_SCREEN_SIZE;
        float radius = sp_vec2_length((sp_vec2){(float)x - 31.5f, (float)y - 31.5f}) / 31.5f;
        float light = sp_pow(fmaxf(1 - radius * radius, 0), 3);
        assert_pixel(image, x, y, 1.5f * STEP, sp_rgb(light, light, light));
    }
}

// A parallelogram in the world, from middle - right - up to middle + right + up.
typedef struct card {
    sp_vec3 middle, right, up;
} card;

static sp_vec3 with_length(sp_vec3 v, float length)
{
    return sp_vec3_scale(sp_vec3_normalize(v), length);
}

static card expected_card(sp_billboard item, bool upright, sp_mat4 world, const sp_camera *camera)
{
    float scale = 0;
    for (int i = 0; i < 3; i++) {
        scale =
            fmaxf(scale, sp_vec3_length((sp_vec3){world.m[i][0], world.m[i][1], world.m[i][2]}));
    }
    sp_axes axes = sp_camera_axes(camera);
    sp_vec3 middle = sp_vec3_transform_point(item.position, world);
    sp_vec3 sight = camera->projection == SP_PROJECTION_ORTHOGRAPHIC
                        ? axes.look
                        : sp_vec3_subtract(middle, camera->position);
    sp_vec3 stretch = sp_vec3_transform_direction(item.stretch, world);
    bool streak = sp_vec3_length(stretch) > 0;
    sp_quat turn = camera->rotation;
    if (streak) {
        turn = sp_quat_look(sight, stretch);
    } else if (upright) {
        sp_vec3 up = sp_vec3_transform_direction((sp_vec3){0, 1, 0}, world);
        turn = sp_quat_look(sp_vec3_cross(sp_vec3_cross(up, sight), up), up);
    }
    turn = sp_quat_multiply(sp_quat_from_euler(0, 0, streak ? 0 : -item.rotation), turn);
    sp_vec3 up = sp_vec3_rotate((sp_vec3){0, item.size.y * scale / 2, 0}, turn);
    return (card){upright && !streak ? sp_vec3_add(middle, up) : middle,
                  sp_vec3_rotate((sp_vec3){item.size.x * scale / 2, 0, 0}, turn),
                  sp_vec3_add(up, sp_vec3_scale(stretch, 0.5f))};
}

// Checks each pixel that is clear of the edges and seams, and counts those on the card.
static int assert_quarters(const sp_image *image, const sp_camera *camera, card shape)
{
    const sp_color quarters[2][2] = {{SP_RED, SP_GREEN}, {SP_BLUE, SP_WHITE}};
    sp_plane plane = sp_plane_from_point(shape.middle, sp_vec3_cross(shape.right, shape.up));
    int covered = 0;
    for (int i = 0; i < TEST_SCREEN_SIZE * TEST_SCREEN_SIZE; i++) {
        sp_ray ray = stage_ray(camera, i % TEST_SCREEN_SIZE, i / TEST_SCREEN_SIZE);
        float distance = 0;
        bool hit = sp_ray_hits_plane(ray, plane, &distance);
        sp_vec3 offset = sp_vec3_subtract(sp_ray_at(ray, distance), shape.middle);
        float x = sp_vec3_dot(offset, shape.right) / sp_vec3_dot(shape.right, shape.right);
        float y = sp_vec3_dot(offset, shape.up) / sp_vec3_dot(shape.up, shape.up);
        float farther = fmaxf(fabsf(x), fabsf(y));
        bool inside = hit && farther < 0.97f && fminf(fabsf(x), fabsf(y)) > 0.03f;
        if (inside || !hit || farther > 1.03f) {
            assert_pixel(image, i % TEST_SCREEN_SIZE, i / TEST_SCREEN_SIZE, 0,
                         inside ? quarters[y < 0][x > 0] : SP_BLACK);
        }
        covered += inside;
    }
    return covered;
}

static sp_material quartered(sp_scene *scene)
{
    const uint8_t texels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255};
    sp_sampler_desc sharp = {.min_filter = SP_FILTER_POINT, .mag_filter = SP_FILTER_POINT};
    return stage_material(
        scene, (sp_material_desc){.texture = stage_texture(scene, 2, 2, texels, false),
                                  .sampler = sp_sampler_create(sp_scene_device(scene), &sharp),
                                  .unlit = true});
}

// The parents mirror and shear, and many billboards hang over the picture's edge.
static void each_kind_lies_where_geometry_puts_it_under_any_parent(void **state)
{
    sp_material material = quartered(*state);
    sp_object parent = stage_object(*state, (sp_object_desc){0});
    uint64_t seed = 1;
    for (int kind = 0; kind < 4; kind++) {
        bool upright = kind % 2;
        sp_object set = add_set(
            *state,
            (sp_billboards_desc){.material = material, .upright = upright, .parent = parent});
        int covered = 0;
        for (int i = 0; i < 16; i++) {
            sp_billboard item = {.position = stage_random_point(&seed, -1.5f, 1.5f),
                                 .size = {1.5f, 2}};
            item.rotation = i % 3 ? test_random_between(&seed, -SP_PI, SP_PI) : 0;
            item.stretch = kind < 2 ? (sp_vec3){0} : stage_random_point(&seed, -1, 1);
            assert_ok(sp_billboards_set(*state, set, &item, 1));
            assert_ok(sp_object_set_transform(*state, parent, stage_random_transform(&seed, 1)));
            assert_ok(sp_object_set_transform(*state, set, stage_random_transform(&seed, 1)));
            sp_camera camera =
                camera_at(with_length(stage_random_point(&seed, -1, 1), 20),
                          i % 2 ? SP_PROJECTION_ORTHOGRAPHIC : SP_PROJECTION_PERSPECTIVE);
            sp_camera_roll(&camera, (float)i);
            const sp_image *image = stage_shoot(*state, camera, &NIGHT);
            sp_mat4 world = sp_object_describe(*state, set).world;
            covered +=
                assert_quarters(image, &camera, expected_card(item, upright, world, &camera));
        }
        assert_in_range(covered, 2000, 60000);
        sp_object_destroy(*state, set);
    }
}

static void an_upright_one_follows_a_camera_that_moves_without_turning(void **state)
{
    sp_billboard tree = {.size = {2, 3}};
    add_set(*state, (sp_billboards_desc){&tree, 1, quartered(*state), .upright = true});
    for (int x = -3; x <= 3; x += 3) {
        sp_camera camera = {.position = {(float)x, 1, -7}};
        card shape = expected_card(tree, true, sp_mat4_identity(), &camera);
        assert_in_range(assert_quarters(stage_shoot(*state, camera, &NIGHT), &camera, shape), 250,
                        500);
    }
}

static void uv_picks_a_part_of_the_texture_and_may_mirror_it(void **state)
{
    add_one(*state, quartered(*state), (sp_billboard){.size = {4}, .uv = {1, 0.5f, -1, 0.5f}});
    const sp_image *image = stage_shoot(*state, FRONT_CAMERA, &NIGHT);
    assert_pixel(image, 20, 20, 0, SP_WHITE);
    assert_pixel(image, 44, 20, 0, SP_BLUE);
}

static void two_cameras_in_one_pass_each_see_them_far_to_near(void **state)
{
    enum {
        COUNT = 40
    };
    sp_billboard items[COUNT];
    sp_color colors[COUNT]; // By z.
    uint64_t seed = 2;
    for (int i = 0; i < COUNT; i++) {
        int z = i * 17 % COUNT;
        sp_vec3 rgb = stage_random_point(&seed, 0, 1);
        colors[z] = sp_rgba(rgb.x, rgb.y, rgb.z, 0.5f);
        items[i] = (sp_billboard){{0, 0, (float)z / 8 - 2}, .color = colors[z]};
    }
    add_set(*state, (sp_billboards_desc){items, COUNT,
                                         glaze(*state, (sp_material_desc){.color = SP_WHITE})});
    sp_device *device = sp_scene_device(*state);
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.colors[0].clear = SP_BLACK}));
    sp_color expected[2] = {SP_BLACK, SP_BLACK};
    for (int side = 0; side < 2; side++) {
        sp_camera camera = camera_at((sp_vec3){0, 0, side ? 6 : -6}, SP_PROJECTION_PERSPECTIVE);
        camera.viewport = (sp_rect){0.5f * (float)side, 0, 0.5f, 1};
        assert_ok(sp_scene_draw(*state, &camera, NULL));
        for (int i = 0; i < COUNT; i++) {
            expected[side] = sp_color_lerp(expected[side], colors[side ? i : COUNT - 1 - i], 0.5f);
            expected[side].a = 1;
        }
    }
    assert_ok(sp_pass_end(device));
    const sp_image *image = test_read(device, sp_device_screen(device));
    assert_pixel(image, 16, MIDDLE, 2 * STEP, expected[0]);
    assert_pixel(image, 48, MIDDLE, 2 * STEP, expected[1]);
}

// The red one is deeper along the camera's axis, and yet its card passes in front.
static void upright_ones_are_sorted_by_how_far_they_stand(void **state)
{
    sp_billboard items[] = {{{1, -2, 5.2f}, {8}, .color = SP_RED},
                            {{3, -2, 5}, {8}, .color = SP_BLUE}};
    add_set(*state,
            (sp_billboards_desc){items, 2, glaze(*state, (sp_material_desc){.color = SP_WHITE}),
                                 .upright = true});
    assert_pixel(stage_shoot(*state, (sp_camera){0}, &NIGHT), 50, MIDDLE, 0, SP_RED);
}

static void a_higher_order_puts_a_spark_over_water_whose_centre_is_nearer(void **state)
{
    sp_material water = glaze(*state, (sp_material_desc){.color = {0, 0, 1, 0.9f}});
    stage_object(*state,
                 (sp_object_desc){stage_mesh(*state, (sp_shape){SP_SHAPE_PLANE, {40, 0, 40}}),
                                  water, .position = {0, -1, -4}});
    sp_material spark = glaze(*state, (sp_material_desc){.alpha_mode = SP_ALPHA_ADD});
    add_one(*state, spark, (sp_billboard){.color = SP_RED});
    sp_camera camera = camera_at((sp_vec3){0, 3, -8}, SP_PROJECTION_PERSPECTIVE);
    assert_pixel(stage_shoot(*state, camera, &NIGHT), MIDDLE, MIDDLE, STEP, sp_rgb(0.1f, 0, 0.9f));
    sp_material_desc desc = sp_material_describe(*state, spark);
    desc.order = 1;
    assert_ok(sp_material_set(*state, spark, &desc));
    assert_pixel(stage_shoot(*state, camera, &NIGHT), MIDDLE, MIDDLE, STEP, sp_rgb(1, 0, 0.9f));
}

static void a_soft_one_fades_as_it_nears_what_is_behind(void **state)
{
    stage_card(*state, stage_paint(*state, SP_BLACK), (sp_vec3){0}, 8);
    sp_billboard items[] = {{{-2, 0, -1}}, {{2, 0, -3}}};
    add_set(*state,
            (sp_billboards_desc){items, 2, glaze(*state, (sp_material_desc){.soft_distance = 2})});
    const sp_image *image = stage_shoot(*state, FRONT_CAMERA, &NIGHT);
    assert_pixel(image, 16, MIDDLE, STEP, sp_rgb(0.5f, 0.5f, 0.5f));
    assert_pixel(image, 48, MIDDLE, 0, SP_WHITE);
}

static void every_kind_of_material_lights_and_fogs_it_as_it_does_a_card(void **state)
{
    const uint8_t texels[] = {200, 150, 100, 255, 90, 90, 250, 0};
    sp_texture texture = stage_texture(*state, 2, 1, texels, false);
    const sp_material materials[] = {
        stage_material(*state, (sp_material_desc){.specular = SP_RED, .power = 4}),
        stage_material(*state, (sp_material_desc){.texture = texture, .alpha_mode = SP_ALPHA_MASK}),
        stage_material(
            *state, (sp_material_desc){.shaders = {.pixel = &custom_PS, .textures[3] = texture}}),
        sp_pbr_create(*state,
                      &(sp_pbr_desc){.color = {1, 0.5f, 0, 0.7f}, .alpha_mode = SP_ALPHA_BLEND}),
    };
    stage_light(*state, (sp_light_desc){SP_LIGHT_POINT, .position = {1, 2, -3}});
    assert_ok(sp_scene_set_fog(*state, &(sp_fog_desc){.density = 0.05f, .color = SP_GREEN}));
    for (int i = 0; i < 4; i++) {
        sp_object object = stage_card(*state, materials[i], (sp_vec3){0}, 4);
        const sp_image *expected = stage_shoot(*state, FRONT_CAMERA, &NIGHT);
        assert_true(test_pixel(expected, 24, MIDDLE).r > 0.1f);
        sp_object_destroy(*state, object);
        object = add_one(*state, materials[i], (sp_billboard){.size = {2}});
        sp_mat4 askew =
            sp_mat4_compose((sp_vec3){-2, 1, 0.5f}, sp_quat_from_euler(1, 2, 3), (sp_vec3){0});
        assert_ok(sp_object_set_transform(*state, object, askew));
        test_assert_alike(stage_shoot(*state, FRONT_CAMERA, &NIGHT), expected,
                          (test_tolerance){1, 0});
        sp_object_destroy(*state, object);
    }
}

static void a_given_normal_lights_them_alike_from_every_side(void **state)
{
    stage_light(*state, (sp_light_desc){.direction = {0, -3, 4}});
    add_set(*state,
            (sp_billboards_desc){&(sp_billboard){.size = {1}}, 1,
                                 stage_material(*state, (sp_material_desc){.color = SP_WHITE}),
                                 .normal = {0, 5, 0}});
    for (int side = -1; side <= 1; side += 2) {
        sp_camera camera = camera_at((sp_vec3){1, 0, 5 * (float)side}, SP_PROJECTION_PERSPECTIVE);
        assert_pixel(stage_shoot(*state, camera, &NIGHT), MIDDLE, MIDDLE, STEP,
                     sp_rgb(0.6f, 0.6f, 0.6f));
    }
}

static void a_colour_above_one_reaches_a_float_target(void **state)
{
    add_one(*state, stage_paint(*state, SP_WHITE), (sp_billboard){.color = {8, 2, 0.5f, 1}});
    sp_view_desc view = {test_target(sp_scene_device(*state), SP_FORMAT_RGBA16F, 16, 16)};
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, &view), 8, 8, 0.01f, sp_rgb(8, 2, 0.5f));
}

static void a_set_shows_only_when_it_is_in_sight_and_in_the_view(void **state)
{
    sp_object set = add_one(*state, stage_paint(*state, SP_WHITE), (sp_billboard){{50, 0, 0}});
    sp_camera aside = FRONT_CAMERA;
    aside.position.x = 50;
    stage_shoot(*state, FRONT_CAMERA, &NIGHT);
    assert_int_equal(sp_scene_last_stats(*state).culled, 1);
    assert_pixel(stage_shoot(*state, aside, &NIGHT), MIDDLE, MIDDLE, 0, SP_WHITE);
    assert_int_equal(sp_scene_last_stats(*state).triangles, 2);

    assert_ok(sp_object_set_layers(*state, set, 2));
    assert_pixel(stage_shoot(*state, aside, &(sp_view_desc){.layers = 1}), MIDDLE, MIDDLE, 0,
                 SP_TRANSPARENT);
    assert_pixel(stage_shoot(*state, aside, &(sp_view_desc){.layers = 2}), MIDDLE, MIDDLE, 0,
                 SP_WHITE);
    assert_ok(sp_object_set_flags(*state, set, SP_OBJECT_HIDDEN));
    assert_pixel(stage_shoot(*state, aside, &NIGHT), MIDDLE, MIDDLE, 0, SP_BLACK);
    assert_ok(sp_object_set_flags(*state, set, 0));
    assert_ok(sp_object_set_transform(*state, set, sp_mat4_scaling((sp_vec3){1, 1, 0})));
    assert_pixel(stage_shoot(*state, aside, &NIGHT), MIDDLE, MIDDLE, 0, SP_BLACK);
    assert_ok(sp_object_set_transform(*state, set, sp_mat4_identity()));
    assert_pixel(stage_shoot(*state, aside, &NIGHT), MIDDLE, MIDDLE, 0, SP_WHITE);
    assert_ok(sp_billboards_set(*state, set, NULL, 0));
    assert_pixel(stage_shoot(*state, aside, &NIGHT), MIDDLE, MIDDLE, 0, SP_BLACK);
}

// With more vertices than 16 bits can count.
static void a_set_may_grow_and_shrink(void **state)
{
    enum {
        MANY = 17000
    };
    static sp_billboard items[MANY];
    for (int i = 0; i < MANY - 1; i++) {
        items[i] = (sp_billboard){{3, 3, 0}, {0.01f}};
    }
    sp_object set = add_one(*state, stage_paint(*state, SP_WHITE), items[0]);
    const int counts[] = {1, MANY, MANY - 1};
    for (int i = 0; i < 3; i++) {
        assert_ok(sp_billboards_set(*state, set, items, counts[i]));
        assert_pixel(stage_shoot(*state, FRONT_CAMERA, &NIGHT), MIDDLE, MIDDLE, 0,
                     counts[i] == MANY ? SP_WHITE : SP_BLACK);
        assert_int_equal(sp_scene_last_stats(*state).draws, 1);
    }
}

static void they_cast_no_shadow_and_leave_shadow_maps_alone(void **state)
{
    stage_light(*state,
                (sp_light_desc){.direction = {1, 0, 1}, .shadows = true, .shadow_distance = 20});
    stage_card(*state, (sp_material){0}, (sp_vec3){0}, 8);
    stage_card(*state, (sp_material){0}, (sp_vec3){-2, 2, -2}, 1);
    sp_color lit = test_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), MIDDLE, MIDDLE);
    assert_int_equal(sp_scene_last_stats(*state).shadow_maps, 1);
    sp_object set = add_one(*state, stage_paint(*state, SP_RED), (sp_billboard){0});
    sp_emitter_desc sparks = {.position = {3, -3, -1}, .rate = 50, .velocity = {0, 1, 0}};
    assert_ok(sp_emitter_create(*state, &sparks).id);
    for (int i = 0; i < 3; i++) {
        assert_ok(sp_billboards_set(*state, set, &(sp_billboard){{-2, 0.1f * (float)i, -2}}, 1));
        assert_ok(sp_scene_update_particles(*state, 0.1f));
        stage_shoot(*state, camera_at((sp_vec3){5, 0, -5}, SP_PROJECTION_PERSPECTIVE),
                    &(sp_view_desc){.shadows = SP_SHADOWS_NONE});
        const sp_image *image = stage_shoot(*state, FRONT_CAMERA, NULL);
        assert_int_equal(sp_scene_last_stats(*state).shadow_maps, 0);
        assert_pixel(image, MIDDLE, MIDDLE, 0, lit);
        assert_pixel(image, 16, MIDDLE, 0, SP_RED);
    }
}

static void queries_pass_them_by(void **state)
{
    sp_object set = add_one(*state, stage_paint(*state, SP_RED), (sp_billboard){.size = {4}});
    stage_shoot(*state, FRONT_CAMERA, NULL);
    sp_ray ray = {{0.1f, 0, -5}, {0, 0, 10}};
    assert_false(sp_scene_pick(*state, ray).object.id);
    assert_false(sp_scene_sweep_sphere(*state, ray.origin, 1, ray.direction, NULL).object.id);
    assert_true(sp_bounds_is_empty(sp_scene_bounds(*state, set)));
    assert_null(sp_object_read(*state, set));
    assert_error_has("billboards");
}

static void a_clone_has_billboards_of_its_own(void **state)
{
    sp_object group = stage_object(*state, (sp_object_desc){.position = {-2, 0, 0}});
    add_set(*state,
            (sp_billboards_desc){&(sp_billboard){.color = SP_RED}, 1, stage_paint(*state, SP_WHITE),
                                 .parent = group, .name = "set"});
    sp_object copy = sp_object_clone(*state, group);
    sp_mat4 turned =
        sp_mat4_multiply(sp_mat4_rotation_y(2), sp_mat4_translation((sp_vec3){2, 0, 0}));
    assert_ok(sp_object_set_transform(*state, copy, turned));
    sp_billboard green = {.color = SP_GREEN};
    assert_ok(sp_billboards_set(*state, sp_scene_find(*state, group, "set"), &green, 1));
    const sp_image *image = stage_shoot(*state, FRONT_CAMERA, &NIGHT);
    assert_pixel(image, 16, MIDDLE, 0, SP_GREEN);
    assert_pixel(image, 48, MIDDLE, 0, SP_RED);
    sp_object_destroy(*state, group);
    image = stage_shoot(*state, FRONT_CAMERA, &NIGHT);
    assert_pixel(image, 16, MIDDLE, 0, SP_BLACK);
    assert_pixel(image, 48, MIDDLE, 0, SP_RED);
}

static void what_is_wrong_is_refused_by_name_and_changes_nothing(void **state)
{
    const struct {
        sp_billboard item;
        const char *message;
    } cases[] = {
        {{.position.y = NAN}, "billboard 1: position"},
        {{.size.y = -1}, "size.y"},
        {{.size.x = 1e30f}, "size is too great"},
        {{.rotation = INFINITY}, "rotation"},
        {{.color.a = NAN}, "color"},
        {{.uv.width = NAN}, "uv"},
        {{.stretch.z = INFINITY}, "stretch"},
    };
    sp_object set = add_one(*state, (sp_material){0}, (sp_billboard){.rotation = 2});
    sp_billboard items[2] = {0};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        items[1] = cases[i].item;
        assert_false(sp_billboards_set(*state, set, items, 2));
        assert_error_has(cases[i].message);
    }
    assert_false(sp_billboards_set(*state, set, items, -1) ||
                 sp_billboards_set(*state, set, NULL, 1));
    assert_false(sp_billboards_set(*state, set, items, SP_MAX_BILLBOARDS + 1));
    assert_int_equal(sp_billboards_read(*state, set, items, 2), 1);
    assert_near(items[0].rotation, 2, 0);

    sp_billboards_desc both = {.material = stage_paint(*state, SP_RED), .additive = true};
    assert_false(sp_billboards_create(*state, &both).id);
    assert_error_has("SP_ALPHA_ADD");
    assert_false(sp_billboards_create(NULL, NULL).id);
    assert_error_has("scene is NULL");
    assert_ok(sp_object_set_mesh(*state, set, stage_mesh(*state, (sp_shape){0})));
    assert_false(sp_billboards_set(*state, set, NULL, 0));
    assert_error_has("neither a set of billboards");
    sp_object_destroy(*state, set);
    assert_int_equal(sp_billboards_count(*state, set), 0);
    assert_error_has("stale");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(zero_fields_give_a_soft_white_spot_a_unit_wide),
        scene_test(each_kind_lies_where_geometry_puts_it_under_any_parent),
        scene_test(an_upright_one_follows_a_camera_that_moves_without_turning),
        scene_test(uv_picks_a_part_of_the_texture_and_may_mirror_it),
        scene_test(two_cameras_in_one_pass_each_see_them_far_to_near),
        scene_test(upright_ones_are_sorted_by_how_far_they_stand),
        scene_test(a_higher_order_puts_a_spark_over_water_whose_centre_is_nearer),
        scene_test(a_soft_one_fades_as_it_nears_what_is_behind),
        scene_test(every_kind_of_material_lights_and_fogs_it_as_it_does_a_card),
        scene_test(a_given_normal_lights_them_alike_from_every_side),
        scene_test(a_colour_above_one_reaches_a_float_target),
        scene_test(a_set_shows_only_when_it_is_in_sight_and_in_the_view),
        scene_test(a_set_may_grow_and_shrink),
        scene_test(they_cast_no_shadow_and_leave_shadow_maps_alone),
        scene_test(queries_pass_them_by),
        scene_test(a_clone_has_billboards_of_its_own),
        scene_test(what_is_wrong_is_refused_by_name_and_changes_nothing),
    };
    return run_device_tests(tests);
}
