// Lighting, against the formula in double precision.
#include "stage.h"

typedef struct exact {
    double x, y, z;
} exact;

static exact exact_of(sp_vec3 v)
{
    return (exact){v.x, v.y, v.z};
}

static double dot(exact a, exact b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static exact unit(exact v)
{
    double length = sqrt(dot(v, v));
    return (exact){v.x / length, v.y / length, v.z / length};
}

// How much of a light's ambient (x), diffuse (y) and specular (z) colours reach the eye.
static exact shares_of(const sp_light_desc *light, sp_vec3 point, exact normal, exact to_eye,
                       double power)
{
    exact to_light = unit(exact_of(sp_vec3_scale(light->direction, -1)));
    double cone = 1;
    double fade = 1;
    if (light->kind != SP_LIGHT_DIRECTIONAL) {
        exact offset = exact_of(sp_vec3_subtract(light->position, point));
        double d = sqrt(dot(offset, offset));
        if (light->range > 0 && d > light->range) {
            return (exact){0};
        }
        if (light->kind == SP_LIGHT_SPOT) {
            cone = pow(fmax(dot(unit(offset), to_light), 0), light->exponent);
        }
        to_light = unit(offset);
        fade = 1 / dot(exact_of(light->attenuation), (exact){1, d, d * d});
    }
    double facing = dot(normal, to_light);
    double mirrored = 2 * facing * dot(normal, to_eye) - dot(to_light, to_eye);
    return (exact){cone, cone * fade * fmax(facing, 0),
                   facing > 0 ? cone * fade * pow(fmax(mirrored, 0), power) : 0};
}

static sp_color add_product(sp_color sum, sp_color a, sp_color b, double share)
{
    float s = (float)share;
    return sp_rgb(sum.r + a.r * b.r * s, sum.g + a.g * b.g * s, sum.b + a.b * b.b * s);
}

static sp_color shade(const sp_material_desc *material, const sp_light_desc *lights, int count,
                      sp_vec3 point, sp_vec3 normal, sp_ray sight)
{
    exact to_eye = unit(exact_of(sp_vec3_scale(sight.direction, -1)));
    sp_color lit = SP_BLACK;
    sp_color shine = SP_BLACK;
    for (const sp_light_desc *light = lights; light < lights + count; light++) {
        exact shares = shares_of(light, point, unit(exact_of(normal)), to_eye, material->power);
        lit = add_product(lit, material->ambient, light->ambient, shares.x);
        lit = add_product(lit, material->diffuse, light->diffuse, shares.y);
        shine = add_product(shine, material->specular, light->specular, shares.z);
    }
    sp_color color = add_product(shine, material->color, lit, 1);
    return sp_rgb(fminf(color.r, 1), fminf(color.g, 1), fminf(color.b, 1));
}

static sp_color random_color(uint64_t *seed, float most)
{
    sp_vec3 rgb = stage_random_point(seed, 0, most);
    return sp_rgb(rgb.x, rgb.y, rgb.z);
}

static sp_light_desc random_light(uint64_t *seed, sp_light_kind kind, float strength)
{
    sp_light_desc light = {kind};
    light.position = stage_random_point(seed, -4, 4);
    light.position.y += 3.5f;
    light.direction = stage_random_point(seed, -1, 1);
    light.direction.y -= 0.7f;
    light.ambient = random_color(seed, strength / 3);
    light.diffuse = random_color(seed, strength);
    light.specular = random_color(seed, strength * 2);
    light.attenuation =
        sp_vec3_multiply(stage_random_point(seed, 0.2f, 1), (sp_vec3){1, 0.1f, 0.03f});
    light.exponent = test_random_between(seed, 1, 12);
    return light;
}

// Compares a floor at y = 0 with the formula, wherever no light's range or horizon is close.
static void assert_floor_is_lit(sp_scene *scene, sp_camera camera, sp_material_desc material,
                                const sp_light_desc *lights, int count)
{
    sp_mesh plane =
        stage_mesh(scene, (sp_shape){SP_SHAPE_PLANE, {24, 0, 24}, .columns = 4, .rows = 4});
    sp_object ground =
        stage_object(scene, (sp_object_desc){plane, stage_material(scene, material)});
    camera.position = (sp_vec3){1, 6, -3};
    sp_camera_look_at(&camera, (sp_vec3){0}, (sp_vec3){0});
    const sp_image *picture = stage_shoot(scene, camera, NULL);
    for (int y = 0; y < TEST_SCREEN_SIZE; y++) {
        for (int x = 0; x < TEST_SCREEN_SIZE; x++) {
            sp_ray ray = stage_ray(&camera, x, y);
            sp_vec3 point = sp_ray_at(ray, -ray.origin.y / ray.direction.y);
            bool on_edge = false;
            for (int i = 0; i < count; i++) {
                on_edge |=
                    fabsf(sp_vec3_distance(point, lights[i].position) - lights[i].range) < 0.01f;
            }
            assert_pixel(picture, x, y, on_edge ? 1 : STEP,
                         shade(&material, lights, count, point, (sp_vec3){0, 1, 0}, ray));
        }
    }
    sp_object_destroy(scene, ground);
}

static const sp_material_desc GLOSSY = {
    .color = {0.9f, 0.7f, 0.8f, 1},
    .ambient = {0.5f, 0.6f, 0.7f, 1},
    .diffuse = {0.9f, 0.8f, 0.6f, 1},
    .specular = {0.4f, 0.5f, 0.6f, 1},
    .power = 20,
};

static void each_kind_of_light_follows_the_formula(void **state)
{
    uint64_t seed = 5;
    for (int i = 0; i < 9; i++) {
        sp_light_desc desc = random_light(&seed, (sp_light_kind)(i % 3), 1);
        desc.range = i < 3 ? 0 : desc.position.y + 1.5f;
        sp_light light = stage_light(*state, desc);
        sp_material_desc material = GLOSSY;
        material.power = i < 6 ? 20 : 0.8f + 100 * (float)(i - 6);
        assert_floor_is_lit(*state, (sp_camera){.projection = (sp_projection)(i / 3)}, material,
                            &desc, 1);
        sp_light_destroy(*state, light);
    }
}

static void ten_lights_of_each_kind_add_up_in_both_shaders(void **state)
{
    enum {
        COUNT = 32
    };
    uint64_t seed = 6;
    sp_light_desc lights[COUNT];
    for (int i = 0; i < COUNT; i++) {
        lights[i] = random_light(&seed, (sp_light_kind)(i % 3), 0.12f);
        lights[i].range = i % 2 ? 6 : 0;
        stage_light(*state, lights[i]);
    }
    sp_material_desc material = GLOSSY;
    assert_floor_is_lit(*state, (sp_camera){0}, material, lights, COUNT);
    material.double_sided = true;
    assert_floor_is_lit(*state, (sp_camera){0}, material, lights, COUNT);
}

// More lights have no range than the shaders' list holds.
static void lights_past_the_list_follow_the_same_formula(void **state)
{
    enum {
        COUNT = 120
    };
    uint64_t seed = 7;
    sp_light_desc lights[COUNT];
    for (int i = 0; i < COUNT; i++) {
        lights[i] = random_light(&seed, (sp_light_kind)(i % 3), 0.03f);
        lights[i].range = i % 4 ? 0 : 5;
        stage_light(*state, lights[i]);
    }
    assert_floor_is_lit(*state, (sp_camera){0}, GLOSSY, lights, COUNT);
}

static void a_light_out_of_sight_still_reaches_in(void **state)
{
    sp_light_desc lamp = {
        SP_LIGHT_POINT,       {9, 1, 0},  .ambient = SP_RED,       .diffuse = SP_WHITE,
        .specular = SP_WHITE, .range = 7, .attenuation = {1, 0, 0}};
    stage_light(*state, lamp);
    assert_floor_is_lit(*state, (sp_camera){0}, GLOSSY, &lamp, 1);
}

// Red, green and blue light along the axes show a normal as a colour.
static void show_normals(sp_scene *scene)
{
    stage_light(scene, (sp_light_desc){.direction = {-1, 0, 0}, .diffuse = SP_RED});
    stage_light(scene, (sp_light_desc){.direction = {0, -1, 0}, .diffuse = SP_GREEN});
    stage_light(scene, (sp_light_desc){.direction = {0, 0, 1}, .diffuse = SP_BLUE});
}

static void normals_go_through_the_inverse_transpose(void **state)
{
    show_normals(*state);
    sp_vec3 normal = {0.707f, 0.707f, 0};
    sp_vertex corners[] = {{{-2, -2, 0}, normal}, {{0, 2, 0}, normal}, {{2, -2, 0}, normal}};
    sp_mesh mesh = sp_mesh_create(*state, &(sp_geometry){corners, 3});
    stage_object(*state, (sp_object_desc){mesh, .scale = {2, 1, 1}});
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 32, 32, STEP, sp_rgb(0.447f, 0.894f, 0));
}

static void a_mirrored_box_is_lit_and_culled_like_the_plain_one(void **state)
{
    show_normals(*state);
    sp_camera camera = {.position = {1.1f, 0.9f, -1.3f}};
    sp_camera_look_at(&camera, (sp_vec3){0}, (sp_vec3){0});
    sp_object parent = stage_object(*state, (sp_object_desc){0});
    sp_object box =
        stage_object(*state, (sp_object_desc){stage_mesh(*state, (sp_shape){0}), .parent = parent});
    const sp_image *plain = stage_shoot(*state, camera, NULL);
    assert_pixel(plain, 22, 38, STEP, SP_BLUE);
    assert_pixel(plain, 42, 38, STEP, SP_RED);
    assert_pixel(plain, 32, 20, STEP, SP_GREEN);

    sp_object_set_transform(*state, box, sp_mat4_scaling((sp_vec3){-1, 1, 1}));
    test_assert_alike(stage_shoot(*state, camera, NULL), plain, (test_tolerance){0});
    sp_object_set_transform(*state, parent, sp_mat4_scaling((sp_vec3){1, -1, 1}));
    test_assert_alike(stage_shoot(*state, camera, NULL), plain, (test_tolerance){0});
}

static void a_flattened_object_keeps_its_normal(void **state)
{
    show_normals(*state);
    stage_object(*state, (sp_object_desc){stage_mesh(*state, (sp_shape){0}), .scale = {4, 4, 0}});
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 32, 32, STEP, SP_BLUE);
}

static void the_back_of_a_double_sided_surface_is_lit_by_its_own_normal(void **state)
{
    show_normals(*state);
    sp_material both = stage_material(*state, (sp_material_desc){.double_sided = true});
    sp_object card = stage_card(*state, both, (sp_vec3){0}, 4);
    sp_object_set_transform(*state, card, sp_mat4_rotation_x(SP_PI / 2));
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 32, 32, STEP, SP_BLUE);
    sp_object_set_material(*state, card, (sp_material){0});
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 32, 32, 0, SP_TRANSPARENT);
}

static void a_normal_map_follows_the_texture_however_it_is_turned(void **state)
{
    show_normals(*state);
    // Slopes of 0.6 along u and 0.2 against v, which on an upright card are right and up.
    sp_material_desc desc = {
        .normal_map = stage_texture(*state, 1, 1, (uint8_t[]){204, 102, 226, 255}, false)};
    sp_material material = stage_material(*state, desc);
    sp_object parent = stage_object(*state, (sp_object_desc){0});
    sp_object_set_parent(*state, stage_card(*state, material, (sp_vec3){0}, 4), parent);
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 30, 30, STEP,
                 sp_rgb(0.6f, 0.2f, 0.7746f));

    sp_mat4 swap_x_and_y = {{{0, 1, 0, 0}, {1.5f, 0, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
    sp_object_set_transform(*state, parent, swap_x_and_y);
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 30, 30, STEP,
                 sp_rgb(0.2f, 0.6f, 0.7746f));

    desc = sp_material_describe(*state, material);
    desc.normal_green_up = true;
    desc.normal_scale = -1;
    assert_ok(sp_material_set(*state, material, &desc));
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 30, 30, STEP, sp_rgb(0.2f, 0, 0.7746f));
}

static void a_scene_has_a_headlight_only_until_it_is_given_a_light(void **state)
{
    stage_card(*state, (sp_material){0}, (sp_vec3){0}, 4);
    assert_true(test_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 32, 32).g > 0.5f);

    sp_light light = stage_light(*state, (sp_light_desc){.direction = {0, 0, 1}});
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 32, 32, 0, SP_WHITE);
    sp_light_desc faded = sp_light_describe(*state, light);
    faded.diffuse = faded.specular = SP_TRANSPARENT;
    assert_ok(sp_light_set(*state, light, &faded));
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 32, 32, 0, SP_BLACK);
    sp_light_destroy(*state, light);
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 32, 32, 0, SP_BLACK);
}

// Over a card at z = 0, where pixel (x, 32) is at ((x - 31.5) / 8, -1 / 16).
static void assert_shape_of_light(sp_scene *scene, sp_light_desc light)
{
    sp_light made = stage_light(scene, light);
    const sp_image *picture = stage_shoot(scene, FRONT_CAMERA, NULL);
    for (int x = 0; x < TEST_SCREEN_SIZE; x++) {
        double d = sqrt(pow((x - 31.5) / 8, 2) + 1.0 / 256 + pow(light.position.z, 2));
        double cosine = -light.position.z / d;
        double shape = light.soft_range ? fmax(1 - pow(d / light.range, 4), 0) : 1;
        if (light.kind == SP_LIGHT_SPOT) {
            double inner = cos((double)light.inner_angle);
            double outer = cos((double)light.outer_angle);
            shape *= pow(fmin(fmax((cosine - outer) / (inner - outer), 0), 1), 2);
        }
        assert_near(test_pixel(picture, x, 32).r, cosine * shape, STEP);
    }
    sp_light_destroy(scene, made);
}

static void cone_angles_and_soft_ranges_are_as_in_gltf(void **state)
{
    stage_card(*state, (sp_material){0}, (sp_vec3){0}, 8);
    sp_light_desc light = {
        SP_LIGHT_POINT, {0, 0, -2}, .direction = {0, 0, 1}, .range = 4, .soft_range = true};
    assert_shape_of_light(*state, light);
    light.kind = SP_LIGHT_SPOT;
    light.inner_angle = 0.4f;
    light.outer_angle = 0.9f;
    assert_shape_of_light(*state, light);
    light.soft_range = false;
    assert_shape_of_light(*state, light);
    light.inner_angle = 1;
    assert_false(sp_light_create(*state, &light).id);
    assert_error_has("inner_angle is 1");
}

// The greatest difference between neighbours on a row through the middle of the light.
static float steepest_step(sp_scene *scene, bool soft_range)
{
    sp_light light = stage_light(
        scene,
        (sp_light_desc){SP_LIGHT_POINT, {0, 0, -2}, .range = 3.5f, .soft_range = soft_range});
    const sp_image *picture = stage_shoot(scene, FRONT_CAMERA, NULL);
    sp_light_destroy(scene, light);
    assert_pixel(picture, 0, 32, 0, SP_BLACK);
    float steepest = 0;
    for (int x = 1; x < TEST_SCREEN_SIZE; x++) {
        float step = test_pixel(picture, x, 32).r - test_pixel(picture, x - 1, 32).r;
        steepest = fmaxf(steepest, fabsf(step));
    }
    return steepest;
}

// At the range, the cosine is 2 / 3.5, and the fade's slope is 4 / 3.5 for each unit of distance. A
// pixel is 1 / 8 wide, and the sine of the angle there is 0.82.
static void a_range_ends_in_a_hard_edge_unless_it_is_soft(void **state)
{
    stage_card(*state, (sp_material){0}, (sp_vec3){0}, 8);
    assert_near(steepest_step(*state, false), 2 / 3.5, 0.02);
    assert_near(steepest_step(*state, true), 2 / 3.5 * 4 / 3.5 * 0.82 / 8, 2 * STEP);
}

static void shadow_fields_that_cannot_apply_are_refused_by_name(void **state)
{
    const struct {
        sp_light_desc desc;
        const char *error;
    } cases[] = {
        {{.cascades = -1}, "cascades is -1"},
        {{.cascades = SP_MAX_CASCADES + 1}, "cascades is 5"},
        {{SP_LIGHT_SPOT, .shadows = true, .cascades = 2}, "only a directional light"},
        {{.shadow_size = 15}, "shadow_size is 15"},
        {{.shadow_size = 1 << 30}, "shadow_size is 1073741824"},
        {{.shadow_softness = -1}, "shadow_softness is -1"},
        {{.shadow_softness = NAN}, "shadow_softness is"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_false(sp_light_create(*state, &cases[i].desc).id);
        assert_error_has(cases[i].error);
    }
}

static void only_one_directional_light_at_a_time_has_shadows(void **state)
{
    sp_light_desc sun = {.shadows = true};
    sp_light_desc lamp = {SP_LIGHT_POINT, .range = 5, .shadows = true};
    sp_light first = stage_light(*state, sun);
    sp_light second = stage_light(*state, lamp);
    assert_ok(sp_light_set(*state, first, &sun));
    assert_false(sp_light_set(*state, second, &sun));
    assert_error_has("another directional light already casts");
    assert_ok(sp_light_set(*state, first, &lamp) && sp_light_set(*state, second, &sun));
    sp_light_destroy(*state, second);
    stage_light(*state, sun);
}

static void a_light_follows_its_parent_and_hides_with_it(void **state)
{
    sp_scene *scene = *state;
    stage_card(scene, (sp_material){0}, (sp_vec3){0, 0, 2}, 8);
    stage_card(scene, (sp_material){0}, (sp_vec3){0}, 2);
    sp_light spot = stage_light(
        scene,
        (sp_light_desc){SP_LIGHT_SPOT, {2, 1, -3}, .direction = {0, 0, 1}, .diffuse = SP_RED});
    sp_light sun = stage_light(
        scene, (sp_light_desc){.direction = {1, 0, 1}, .diffuse = SP_BLUE, .shadows = true});
    const sp_image *expected = stage_shoot(scene, FRONT_CAMERA, NULL);

    // It turns +X to -Z, and +Z to +X.
    sp_object top = stage_object(scene, (sp_object_desc){.rotation = {0, 1, 0, 1}});
    sp_object holder = stage_object(scene, (sp_object_desc){.parent = top, .position = {0, 1, 0}});
    assert_ok(sp_light_set(scene, spot,
                           &(sp_light_desc){SP_LIGHT_SPOT,
                                            {3, 0, 2},
                                            .direction = {-1, 0, 0},
                                            .diffuse = SP_RED,
                                            .parent = holder}));
    assert_ok(sp_light_set(
        scene, sun,
        &(sp_light_desc){
            .direction = {-1, 0, 1}, .diffuse = SP_BLUE, .shadows = true, .parent = holder}));
    test_assert_alike(stage_shoot(scene, FRONT_CAMERA, NULL), expected, (test_tolerance){1});
    assert_ok(sp_object_set_flags(scene, top, SP_OBJECT_HIDDEN));
    assert_pixel(stage_shoot(scene, FRONT_CAMERA, NULL), 48, 24, 0, SP_BLACK);
}

static void a_light_dies_with_its_parent_and_leaves_its_place_free(void **state)
{
    sp_scene *scene = *state;
    stage_card(scene, (sp_material){0}, (sp_vec3){0}, 8);
    sp_light_desc desc = {.direction = {0, 0, 1}};
    for (int round = 0; round < 2; round++) {
        desc.parent = stage_object(scene, (sp_object_desc){0});
        sp_light light = {0};
        for (int i = 0; i < SP_MAX_LIGHTS; i++) {
            desc.shadows = i == 0;
            light = stage_light(scene, desc);
        }
        assert_false(sp_light_create(scene, NULL).id);
        assert_error_has("at most 4096 lights");
        sp_object_destroy(scene, desc.parent);
        assert_false(sp_light_set(scene, light, &(sp_light_desc){0}));
        assert_error_has("the light handle is stale");
    }
    assert_pixel(stage_shoot(scene, FRONT_CAMERA, NULL), 32, 32, 0, SP_BLACK);
    assert_false(sp_light_create(scene, &desc).id);
    assert_error_has("the parent handle is stale");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(each_kind_of_light_follows_the_formula),
        scene_test(ten_lights_of_each_kind_add_up_in_both_shaders),
        scene_test(lights_past_the_list_follow_the_same_formula),
        scene_test(a_light_out_of_sight_still_reaches_in),
        scene_test(normals_go_through_the_inverse_transpose),
        scene_test(a_mirrored_box_is_lit_and_culled_like_the_plain_one),
        scene_test(a_flattened_object_keeps_its_normal),
        scene_test(the_back_of_a_double_sided_surface_is_lit_by_its_own_normal),
        scene_test(a_normal_map_follows_the_texture_however_it_is_turned),
        scene_test(a_scene_has_a_headlight_only_until_it_is_given_a_light),
        scene_test(cone_angles_and_soft_ranges_are_as_in_gltf),
        scene_test(a_range_ends_in_a_hard_edge_unless_it_is_soft),
        scene_test(shadow_fields_that_cannot_apply_are_refused_by_name),
        scene_test(only_one_directional_light_at_a_time_has_shadows),
        scene_test(a_light_follows_its_parent_and_hides_with_it),
        scene_test(a_light_dies_with_its_parent_and_leaves_its_place_free),
    };
    return run_device_tests(tests);
}
