// Physically based shading, against glTF's formulas in double precision, and against optics.
#include "pbr_stage.h"

#include "pbr_custom.hlsl.h"

#define PI 3.14159265358979323846
#define NEAR_CAMERA ((sp_camera){.position = {0, 0, -4}})
#define LAMP ((sp_vec3){1.5f, 1, -2})

// A direction as a card sees it: x is to its right, y is up it, and z is out of it.
typedef struct exact {
    double x, y, z;
} exact;

static exact unit(double x, double y, double z)
{
    double length = sqrt(x * x + y * y + z * z);
    return (exact){x / length, y / length, z / length};
}

static double mix(double a, double b, double part)
{
    return a + (b - a) * part;
}

static double schlick(double f0, double cosine)
{
    return mix(f0, 1, pow(1 - cosine, 5));
}

// Smith's lambda, and the microfacet model, as Heitz (2014) gives them.
static double lambda(exact w, double along, double across)
{
    return (sqrt(1 + (pow(along * w.x, 2) + pow(across * w.y, 2)) / (w.z * w.z)) - 1) / 2;
}

static double microfacets(exact l, exact v, double along, double across)
{
    exact h = unit(l.x + v.x, l.y + v.y, l.z + v.z);
    double spread = pow(h.x / along, 2) + pow(h.y / across, 2) + h.z * h.z;
    double distribution = 1 / (PI * along * across * spread * spread);
    double masking = 1 / (1 + lambda(l, along, across) + lambda(v, along, across));
    return distribution * masking / (4 * l.z * v.z);
}

static exact turned(exact w, double angle)
{
    return (exact){w.x * cos(angle) + w.y * sin(angle), w.y * cos(angle) - w.x * sin(angle), w.z};
}

// The red channel of the BRDF of a material whose specular colour is grey.
static double brdf(const sp_pbr_desc *m, exact l, exact v)
{
    exact h = unit(l.x + v.x, l.y + v.y, l.z + v.z);
    double cosine = h.x * v.x + h.y * v.y + h.z * v.z;
    double alpha = pow(m->roughness, 2);
    double gloss = microfacets(turned(l, m->anisotropy_rotation), turned(v, m->anisotropy_rotation),
                               mix(alpha, 1, pow(m->anisotropy, 2)), alpha);
    double f0 = fmin(pow((m->ior - 1) / (m->ior + 1), 2) * m->specular_color.r, 1);
    double dielectric = mix(m->color.r / PI, gloss, m->specular * schlick(f0, cosine));
    double base = mix(dielectric, gloss * schlick(m->color.r, cosine), m->metallic);
    if (m->sheen_color.r > 0) {
        double power = 1 / pow(m->sheen_roughness, 2);
        double fibres = (2 + power) * pow(1 - h.z * h.z, power / 2) / (2 * PI);
        base += m->sheen_color.r * fibres / (4 * (l.z + v.z - l.z * v.z));
    }
    double coat = fmax(pow(m->clearcoat_roughness, 2), 1e-3);
    return mix(base, microfacets(l, v, coat, coat), m->clearcoat * schlick(0.04, v.z));
}

// A lamp near a card and a camera give every pixel other angles.
static void assert_reflects_as_specified(sp_scene *scene, sp_pbr_desc desc)
{
    sp_material material = stage_pbr(scene, desc);
    desc = sp_pbr_describe(scene, material);
    sp_object card = stage_card(scene, material, (sp_vec3){0}, 8);
    sp_light lamp =
        stage_light(scene, (sp_light_desc){SP_LIGHT_POINT, LAMP, .diffuse = sp_rgb(3, 3, 3),
                                           .ambient = SP_WHITE, .attenuation = {0, 0, 1}});
    stage_darkness(scene);
    sp_camera camera = NEAR_CAMERA;
    const sp_image *picture = stage_measure(scene, camera);
    for (int i = 0; i < TEST_SCREEN_SIZE * TEST_SCREEN_SIZE; i++) {
        int x = i % TEST_SCREEN_SIZE;
        int y = i / TEST_SCREEN_SIZE;
        sp_vec3 way = stage_ray(&camera, x, y).direction;
        exact offset = {LAMP.x - 4.0 * way.x / way.z, LAMP.y - 4.0 * way.y / way.z, -LAMP.z};
        exact l = unit(offset.x, offset.y, offset.z);
        double lux = 3 * PI * l.z * pow(l.z / offset.z, 2);
        double expected = lux * brdf(&desc, l, unit(-way.x, -way.y, way.z));
        assert_near(test_pixel(picture, x, y).r, expected, 1e-4 + expected * 0.004);
    }
    sp_object_destroy(scene, card);
    sp_light_destroy(scene, lamp);
}

static void plastic_and_metal_reflect_as_gltf_says(void **state)
{
    const sp_color color = sp_rgb(0.7f, 0.2f, 0.1f);
    assert_reflects_as_specified(*state, (sp_pbr_desc){0});
    assert_reflects_as_specified(*state, (sp_pbr_desc){color, .metallic = 1, .roughness = 0.3f});
    assert_reflects_as_specified(*state, (sp_pbr_desc){color, .metallic = 0.4f, .roughness = 1});
}

static void ior_and_specular_change_what_plastic_reflects(void **state)
{
    assert_reflects_as_specified(*state, (sp_pbr_desc){.ior = 2.4f, .specular = 0.6f});
    assert_reflects_as_specified(*state, (sp_pbr_desc){.specular_color = sp_rgb(4, 4, 4)});
}

static void clearcoat_adds_a_lobe_and_dims_the_base(void **state)
{
    assert_reflects_as_specified(
        *state, (sp_pbr_desc){.roughness = 0.9f, .clearcoat = 0.8f, .clearcoat_roughness = 0.3f});
}

static void anisotropy_stretches_the_highlight_along_its_direction(void **state)
{
    assert_reflects_as_specified(*state, (sp_pbr_desc){.metallic = 1,
                                                       .roughness = 0.35f,
                                                       .anisotropy = 0.7f,
                                                       .anisotropy_rotation = 0.5f});
}

// The base reflects nothing, so how much the sheen takes from it does not matter.
static void sheen_has_the_charlie_lobe(void **state)
{
    assert_reflects_as_specified(*state, (sp_pbr_desc){SP_BLACK, .specular = 1e-9f,
                                                       .sheen_color = sp_rgb(0.9f, 0, 0),
                                                       .sheen_roughness = 0.6f});
}

static sp_color look_at(sp_scene *scene, sp_pbr_desc desc)
{
    sp_object card = stage_card(scene, stage_pbr(scene, desc), (sp_vec3){0}, 8);
    sp_color seen = test_pixel(stage_measure(scene, FRONT_CAMERA), MIDDLE, MIDDLE);
    sp_object_destroy(scene, card);
    return seen;
}

static void what_absorbs_nothing_vanishes_in_even_light(void **state)
{
    const sp_pbr_desc materials[] = {
        {.roughness = 0.1f},
        {.roughness = 1},
        {.metallic = 1, .roughness = 0.1f},
        {.metallic = 1, .roughness = 1},
        {.metallic = 1, .anisotropy = 1},
        {.clearcoat = 1, .clearcoat_roughness = 0.4f},
        {.sheen_color = SP_WHITE, .sheen_roughness = 0.7f},
        {.transmission = 1, .thickness = 1},
    };
    sp_scene *scene = *state;
    stage_even_light(scene, 2);
    sp_material material = stage_pbr(scene, materials[0]);
    sp_object ball = stage_object(
        scene,
        (sp_object_desc){stage_mesh(scene, (sp_shape){SP_SHAPE_SPHERE, {6, 6, 6}}), material});
    sp_view_desc view = stage_linear_view(scene);
    view.show_environment = true;
    for (size_t i = 0; i < sizeof materials / sizeof materials[0]; i++) {
        assert_ok(sp_object_set_material(scene, ball, stage_pbr(scene, materials[i])));
        const sp_image *picture = stage_shoot(scene, FRONT_CAMERA, &view);
        for (int x = 0; x < TEST_SCREEN_SIZE; x++) {
            assert_pixel(picture, x, MIDDLE, 0.01f, sp_rgb(2, 2, 2));
        }
    }
}

// Under a white sky and over black ground, a wall's mirror direction is all sky or all ground, but
// the roughest lobe lies around its normal, and sees half of each.
static void the_roughest_reflection_lies_around_the_normal(void **state)
{
    sp_scene *scene = *state;
    uint8_t texels[16 * 8 * 4] = {0};
    memset(texels, 255, sizeof texels / 2);
    sp_environment *sky = sp_environment_create(
        sp_scene_device(scene), &(sp_image){.width = 16, .height = 8, .data = texels});
    assert_ok(sky && sp_scene_set_environment(scene, &(sp_environment_light){sky}));
    sp_environment_destroy(sky);
    sp_camera below = FRONT_CAMERA;
    below.position.y = -10;
    sp_camera_look_at(&below, (sp_vec3){0}, (sp_vec3){0});
    sp_object wall = stage_card(
        scene, stage_pbr(scene, (sp_pbr_desc){.metallic = 1, .roughness = 0.01f}), (sp_vec3){0}, 8);
    assert_near(test_pixel(stage_measure(scene, below), MIDDLE, MIDDLE).g, 1, 0.01);
    assert_ok(sp_object_set_material(
        scene, wall, stage_pbr(scene, (sp_pbr_desc){.metallic = 1, .roughness = 1})));
    assert_near(test_pixel(stage_measure(scene, below), MIDDLE, MIDDLE).g, 0.5, 0.01);
}

static void smooth_surfaces_reflect_their_f0_head_on(void **state)
{
    stage_even_light(*state, 1);
    assert_near(look_at(*state, (sp_pbr_desc){SP_BLACK, .roughness = 0.01f}).g, 0.04, 0.001);
    assert_near(look_at(*state, (sp_pbr_desc){SP_BLACK, .roughness = 0.01f, .ior = 3}).g, 0.25,
                0.002);
    sp_color gold = look_at(*state, (sp_pbr_desc){sp_rgb(1, 0.7f, 0.3f), 1, 0.01f});
    assert_near(gold.g, 0.7, 0.003);
    assert_near(gold.b, 0.3, 0.003);
}

static float film_luminance(sp_scene *scene, float ior, float nanometres)
{
    sp_color seen =
        look_at(scene, (sp_pbr_desc){SP_BLACK, .roughness = 0.01f, .iridescence = 1,
                                     .iridescence_ior = ior, .iridescence_thickest = nanometres});
    return 0.2126f * seen.r + 0.7152f * seen.g + 0.0722f * seen.b;
}

// The eye's response peaks at 555 nm, and is about 100 nm wide.
static void films_interfere_as_on_a_coated_lens(void **state)
{
    stage_even_light(*state, 1);
    const float ior = 1.2247f; // The root of the glass's, at which a quarter wave cancels all.
    assert_near(film_luminance(*state, ior, 555 / (4 * ior)), 0, 0.002);
    assert_near(film_luminance(*state, ior, 555 / (2 * ior)), 0.04, 0.003);
    // Thick films do not interfere: the two faces' reflections add, over all their bounces.
    const double top = 1.0 / 9;
    const double bottom = 1.0 / 49;
    assert_near(film_luminance(*state, 2, 20000),
                top + (1 - top) * (1 - top) * bottom / (1 - top * bottom), 0.001);
}

static void emission_passes_one_and_unlit_shows_only_its_colour(void **state)
{
    stage_darkness(*state);
    assert_near(look_at(*state, (sp_pbr_desc){.emissive = sp_rgb(8, 0, 0)}).r, 8, 0.01);
    assert_near(look_at(*state, (sp_pbr_desc){.emissive = sp_rgb(8, 0, 0), .clearcoat = 1}).r,
                8 * 0.96, 0.01);
    sp_pbr_desc unlit = {sp_rgb(0.25f, 0, 0), .emissive = SP_WHITE, .unlit = true};
    assert_near(look_at(*state, unlit).r, 0.25, 0.001);
}

static void the_default_light_is_for_phong_alone(void **state)
{
    assert_true(look_at(*state, (sp_pbr_desc){.metallic = 1}).g > 0.05f);
    stage_darkness(*state);
    assert_near(look_at(*state, (sp_pbr_desc){0}).g, 0, 0);
}

static void the_view_exposes_and_tone_maps_all_but_phong(void **state)
{
    sp_scene *scene = *state;
    sp_color grey = sp_rgb(0.25f, 0.25f, 0.25f);
    stage_card(scene, stage_pbr(scene, (sp_pbr_desc){grey, .unlit = true}), (sp_vec3){-2, 0, 0}, 4);
    stage_card(scene, stage_paint(scene, grey), (sp_vec3){2, 0, 0}, 4);
    // Neutral takes 0.04 from 0.5, and sRGB encodes 0.46 as 0.7084.
    const sp_image *picture = stage_shoot(scene, FRONT_CAMERA, &(sp_view_desc){.exposure = 2});
    assert_pixel(picture, 16, MIDDLE, STEP, sp_rgb(0.7084f, 0.7084f, 0.7084f));
    assert_pixel(picture, 48, MIDDLE, STEP, grey);
    assert_fails(sp_scene_draw(scene, NULL, &(sp_view_desc){.exposure = -1}), "exposure is -1");
    assert_fails(sp_scene_draw(scene, NULL, &(sp_view_desc){.tone_map = (sp_tone_map)3}),
                 "tone_map 3");
}

static void the_back_of_a_double_sided_surface_is_lit_as_a_front(void **state)
{
    sp_scene *scene = *state;
    stage_darkness(scene);
    sp_material material = stage_pbr(scene, (sp_pbr_desc){.specular = 1e-9f, .double_sided = true});
    stage_card(scene, material, (sp_vec3){0}, 8);
    stage_light(scene, (sp_light_desc){.direction = {0, 3, -4}});
    sp_camera behind = FRONT_CAMERA;
    behind.position.z = 10;
    sp_camera_look_at(&behind, (sp_vec3){0}, (sp_vec3){0});
    assert_pixel(stage_measure(scene, behind), MIDDLE, MIDDLE, 0.001f, sp_rgb(0.8f, 0.8f, 0.8f));
    assert_pixel(stage_measure(scene, FRONT_CAMERA), MIDDLE, MIDDLE, 0, SP_BLACK);
}

static void custom_shaders_change_a_surface_and_shade_it(void **state)
{
    sp_scene *scene = *state;
    stage_light(scene, (sp_light_desc){SP_LIGHT_POINT, LAMP});
    sp_pbr_desc gilt = {sp_rgb(0.5f, 0.75f, 0.25f), 1, .clearcoat = 0.5f,
                        .clearcoat_roughness = 0.25f};
    sp_object card = stage_card(scene, stage_pbr(scene, gilt), (sp_vec3){0, 2, 0}, 4);
    const sp_image *built_in = stage_shoot(scene, FRONT_CAMERA, NULL);
    sp_object_destroy(scene, card);
    sp_pbr_desc custom = {sp_rgb(0.5f, 1, 1), .shaders = {&pbr_custom_VS, &pbr_custom_PS}};
    stage_card(scene, stage_pbr(scene, custom), (sp_vec3){0}, 4);
    test_assert_alike(stage_shoot(scene, FRONT_CAMERA, NULL), built_in, (test_tolerance){1});
}

static void both_kinds_of_call_reach_a_material(void **state)
{
    sp_scene *scene = *state;
    sp_material material = stage_paint(scene, SP_WHITE);
    stage_card(scene, material, (sp_vec3){0}, 8);
    assert_false(sp_material_is_pbr(scene, material));
    sp_pbr_desc desc = sp_pbr_defaults();
    desc.roughness = 0;
    desc.alpha_cutoff = 0;
    desc.metallic = 1;
    assert_ok(sp_pbr_set(scene, material, &desc));
    sp_material_desc shared = sp_material_describe(scene, material);
    shared.color = sp_rgb(0.5f, 0.25f, 1);
    assert_ok(sp_material_set(scene, material, &shared));
    assert_true(sp_material_is_pbr(scene, material));
    desc = sp_pbr_describe(scene, material);
    assert_true(desc.roughness == 0 && desc.alpha_cutoff == 0 && desc.color.g == 0.25f);
    stage_even_light(scene, 1);
    assert_pixel(stage_measure(scene, FRONT_CAMERA), MIDDLE, MIDDLE, 0.003f, shared.color);
}

static void bad_descriptors_are_refused_by_field_and_change_nothing(void **state)
{
    sp_scene *scene = *state;
    assert_fails(sp_scene_draw(scene, NULL, &(sp_view_desc){.show_environment = true}),
                 "sp_scene_set_environment");
    assert_fails(sp_pbr_create(NULL, NULL).id, "the scene is NULL");
    assert_fails(sp_pbr_create(scene, &(sp_pbr_desc){.roughness = -1}).id, "roughness is -1");
    assert_fails(sp_pbr_create(scene, &(sp_pbr_desc){.thickness = NAN}).id, "thickness");
    assert_fails(sp_pbr_create(scene, &(sp_pbr_desc){.maps[SP_PBR_MAP_NORMAL].uv_set = 4}).id,
                 "maps[SP_PBR_MAP_NORMAL] has uv_set 4");
    sp_material material = stage_pbr(scene, (sp_pbr_desc){.metallic = 1});
    sp_pbr_desc stale = {.maps[SP_PBR_MAP_THICKNESS] = stage_flat_map(scene, 0, 0, 0, 0)};
    sp_texture_destroy(sp_scene_device(scene), stale.maps[SP_PBR_MAP_THICKNESS].texture);
    assert_fails(sp_pbr_set(scene, material, &stale), "maps[SP_PBR_MAP_THICKNESS] is stale");
    assert_fails(sp_pbr_set(scene, material, NULL), "NULL");
    assert_true(sp_pbr_describe(scene, material).metallic == 1);
    sp_material_destroy(scene, material);
    assert_fails(sp_pbr_set(scene, material, &stale), "stale");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(plastic_and_metal_reflect_as_gltf_says),
        scene_test(ior_and_specular_change_what_plastic_reflects),
        scene_test(clearcoat_adds_a_lobe_and_dims_the_base),
        scene_test(anisotropy_stretches_the_highlight_along_its_direction),
        scene_test(sheen_has_the_charlie_lobe),
        scene_test(what_absorbs_nothing_vanishes_in_even_light),
        scene_test(the_roughest_reflection_lies_around_the_normal),
        scene_test(smooth_surfaces_reflect_their_f0_head_on),
        scene_test(films_interfere_as_on_a_coated_lens),
        scene_test(emission_passes_one_and_unlit_shows_only_its_colour),
        scene_test(the_default_light_is_for_phong_alone),
        scene_test(the_view_exposes_and_tone_maps_all_but_phong),
        scene_test(the_back_of_a_double_sided_surface_is_lit_as_a_front),
        scene_test(custom_shaders_change_a_surface_and_shade_it),
        scene_test(both_kinds_of_call_reach_a_material),
        scene_test(bad_descriptors_are_refused_by_field_and_change_nothing),
    };
    return run_device_tests(tests);
}
