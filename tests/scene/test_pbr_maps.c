// The maps of physically based materials.
#include "pbr_stage.h"

#define RED sp_rgb(1, 0, 0)
#define GREEN sp_rgb(0, 1, 0)
#define BLUE sp_rgb(0, 0, 1)

// Red and green, above blue and white.
static sp_pbr_map quarters(sp_scene *scene, sp_address address)
{
    static const uint8_t TEXELS[] = {255, 0, 0,   255, 0,   255, 0,   255,
                                     0,   0, 255, 255, 255, 255, 255, 255};
    sp_sampler_desc sampler = {SP_FILTER_POINT, SP_FILTER_POINT, SP_FILTER_POINT, address, address};
    return (sp_pbr_map){stage_texture(scene, 2, 2, TEXELS, false),
                        sp_sampler_create(sp_scene_device(scene), &sampler)};
}

static const sp_image *picture_of(sp_scene *scene, sp_pbr_desc desc)
{
    sp_object card = stage_card(scene, stage_pbr(scene, desc), (sp_vec3){0}, 8);
    const sp_image *picture = stage_measure(scene, FRONT_CAMERA);
    sp_object_destroy(scene, card);
    return picture;
}

static void assert_quarters(const sp_image *picture, sp_color top_left, sp_color top_right,
                            sp_color bottom_left)
{
    assert_pixel(picture, 16, 16, 0.002f, top_left);
    assert_pixel(picture, 48, 16, 0.002f, top_right);
    assert_pixel(picture, 16, 48, 0.002f, bottom_left);
}

static void coordinates_are_scaled_then_turned_then_offset(void **state)
{
    sp_pbr_desc desc = {.unlit = true,
                        .maps[SP_PBR_MAP_COLOR] = quarters(*state, SP_ADDRESS_CLAMP)};
    assert_quarters(picture_of(*state, desc), RED, GREEN, BLUE);
    // (u, v) becomes (v, 1 - u).
    desc.maps[SP_PBR_MAP_COLOR].rotation = SP_PI / 2;
    desc.maps[SP_PBR_MAP_COLOR].offset = (sp_vec2){0, 1};
    assert_quarters(picture_of(*state, desc), BLUE, RED, SP_WHITE);
    // And then (v, 1 - u / 2).
    desc.maps[SP_PBR_MAP_COLOR].scale = (sp_vec2){0.5f, 1};
    assert_quarters(picture_of(*state, desc), BLUE, BLUE, SP_WHITE);
}

static void each_map_has_its_own_sampler(void **state)
{
    stage_even_light(*state, 1);
    sp_pbr_desc desc = {.specular = 1e-9f,
                        .maps[SP_PBR_MAP_COLOR] = quarters(*state, SP_ADDRESS_CLAMP),
                        .maps[SP_PBR_MAP_EMISSIVE] = quarters(*state, SP_ADDRESS_WRAP)};
    desc.maps[SP_PBR_MAP_COLOR].offset.x = 1;
    desc.maps[SP_PBR_MAP_EMISSIVE].offset.x = 1;
    assert_quarters(picture_of(*state, desc), sp_rgb(1, 1, 0), sp_rgb(0, 2, 0), sp_rgb(1, 1, 2));
}

// A card whose further sets each lie in one quarter of a texture.
static sp_mesh detailed_card(sp_scene *scene, sp_vec4 *tangents)
{
    sp_vertex vertices[] = {{{-4, 4, 0}, {0, 0, -1}, {0, 0}},
                            {{12, 4, 0}, {0, 0, -1}, {2, 0}},
                            {{-4, -12, 0}, {0, 0, -1}, {0, 2}}};
    sp_vec2 second[] = {{0.75f, 0.25f}, {0.75f, 0.25f}, {0.75f, 0.25f}};
    sp_vec2 fourth[] = {{0.25f, 0.75f}, {0.25f, 0.75f}, {0.25f, 0.75f}};
    sp_mesh mesh =
        sp_mesh_create(scene, &(sp_geometry){vertices, 3, .more_uvs = {second, NULL, fourth},
                                             .tangents = tangents});
    assert_ok(mesh.id);
    return mesh;
}

static void each_map_has_its_own_set_of_coordinates(void **state)
{
    sp_scene *scene = *state;
    stage_darkness(scene);
    sp_pbr_desc desc = {.maps[SP_PBR_MAP_EMISSIVE] = quarters(scene, SP_ADDRESS_WRAP)};
    sp_object card = stage_object(scene, (sp_object_desc){detailed_card(scene, NULL)});
    const sp_color expected[SP_MAX_UV_SETS] = {RED, GREEN, RED, BLUE};
    for (int set = 0; set < SP_MAX_UV_SETS; set++) {
        desc.maps[SP_PBR_MAP_EMISSIVE].uv_set = set;
        assert_ok(sp_object_set_material(scene, card, stage_pbr(scene, desc)));
        assert_pixel(stage_measure(scene, FRONT_CAMERA), 16, 16, 0.002f, expected[set]);
    }
}

// The light comes from (2, 3, -6) / 7, and the texel leans right and up by (0.6, 0.2, 1).
static void normal_maps_follow_the_tangents_or_else_the_coordinates(void **state)
{
    sp_scene *scene = *state;
    stage_darkness(scene);
    stage_light(scene, (sp_light_desc){.direction = {-2, -3, 6}});
    const double length = 7 * sqrt(0.36 + 0.04 + 1);
    sp_pbr_desc desc = {.specular = 1e-9f,
                        .maps[SP_PBR_MAP_NORMAL] = stage_flat_map(scene, 204, 153, 255, 255)};
    assert_near(test_pixel(picture_of(scene, desc), 16, 16).r, (1.2 + 0.6 + 6) / length, 0.002);
    desc.maps[SP_PBR_MAP_NORMAL].scale = (sp_vec2){-1, 1};
    assert_near(test_pixel(picture_of(scene, desc), 16, 16).r, (-1.2 + 0.6 + 6) / length, 0.002);
    desc.normal_scale = 2;
    assert_near(test_pixel(picture_of(scene, desc), 16, 16).r, (-2.4 + 1.2 + 6) / (7 * sqrt(2.6)),
                0.002);

    // The tangent is up, and cross(normal, tangent) is right.
    desc.normal_scale = 1;
    for (int side = -1; side <= 1; side += 2) {
        sp_vec4 up = {0, 1, 0, (float)side};
        sp_mesh mesh = detailed_card(scene, (sp_vec4[]){up, up, up});
        sp_object card = stage_object(scene, (sp_object_desc){mesh, stage_pbr(scene, desc)});
        assert_near(test_pixel(stage_measure(scene, FRONT_CAMERA), 16, 16).r,
                    (1.8 + 0.4 * side + 6) / length, 0.002);
        sp_object_destroy(scene, card);
    }
}

// The light is along +X, and the texels lean that way by 0.6.
static void a_normal_keeps_its_z_or_has_it_worked_out(void **state)
{
    stage_darkness(*state);
    stage_light(*state, (sp_light_desc){.direction = {-1, 0, 0}});
    sp_pbr_desc desc = {.specular = 1e-9f,
                        .maps[SP_PBR_MAP_NORMAL] = stage_flat_map(*state, 204, 153, 51, 255)};
    assert_near(test_pixel(picture_of(*state, desc), 16, 16).r, 0.6 / sqrt(0.76), 0.002);
    sp_image pair = {
        .format = SP_FORMAT_RG8, .width = 1, .height = 1, .data = (uint8_t[]){204, 153}};
    desc.maps[SP_PBR_MAP_NORMAL].texture =
        sp_texture_create(sp_scene_device(*state), &(sp_texture_desc){.image = &pair});
    assert_near(test_pixel(picture_of(*state, desc), 16, 16).r, 0.6, 0.002);
}

static void alpha_blends_by_the_colour_times_its_map(void **state)
{
    stage_card(*state, stage_paint(*state, BLUE), (sp_vec3){0, 0, 1}, 8);
    sp_pbr_desc desc = {{1, 0, 0, 0.5f},
                        .alpha_mode = SP_ALPHA_BLEND,
                        .unlit = true,
                        .maps[SP_PBR_MAP_COLOR] = stage_flat_map(*state, 255, 255, 255, 204)};
    assert_pixel(picture_of(*state, desc), 16, 16, 0.002f, sp_rgb(0.4f, 0, 0.6f));
}

static void occlusion_dims_the_environment_but_not_the_lights(void **state)
{
    stage_even_light(*state, 1);
    stage_light(*state, (sp_light_desc){.direction = {0, 0, 1}, .diffuse = RED});
    sp_pbr_desc desc = {.specular = 1e-9f,
                        .occlusion_strength = 0.5f,
                        .maps[SP_PBR_MAP_OCCLUSION] = stage_flat_map(*state, 51, 255, 255, 255)};
    assert_pixel(picture_of(*state, desc), 16, 16, 0.003f, sp_rgb(1.6f, 0.6f, 0.6f));
}

static sp_pbr_desc every_layer(void)
{
    return (sp_pbr_desc){.color = SP_WHITE,
                         .metallic = 0.5f,
                         .roughness = 0.9f,
                         .emissive = sp_rgb(0.25f, 0.25f, 0.25f),
                         .specular = 1,
                         .specular_color = sp_rgb(9, 9, 9),
                         .clearcoat = 1,
                         .clearcoat_roughness = 0.75f,
                         .sheen_color = SP_WHITE,
                         .sheen_roughness = 1,
                         .transmission = 1,
                         .thickness = 1,
                         .attenuation_color = sp_rgb(0.5f, 0.1f, 0.9f),
                         .attenuation_distance = 1,
                         .iridescence = 1,
                         .anisotropy = 1};
}

// sRGB decodes 0.2, 0.4 and 0.6 as these.
static sp_color times_texel(sp_color color)
{
    return sp_rgb(color.r * 0.033105f, color.g * 0.132868f, color.b * 0.318547f);
}

static void all_maps_at_once_multiply_their_fields_by_their_channels(void **state)
{
    sp_scene *scene = *state;
    stage_even_light(scene, 2);
    stage_light(scene, (sp_light_desc){SP_LIGHT_POINT, {1, 1, -2}});
    sp_pbr_desc mapped = every_layer();
    sp_pbr_map texel = stage_flat_map(scene, 51, 102, 153, 204);
    for (int kind = 0; kind < SP_MAX_PBR_MAPS; kind++) {
        bool bends = kind == SP_PBR_MAP_NORMAL || kind == SP_PBR_MAP_CLEARCOAT_NORMAL;
        mapped.maps[kind] =
            bends || kind == SP_PBR_MAP_OCCLUSION ? stage_flat_map(scene, 255, 0, 255, 0) : texel;
    }
    mapped.normal_scale = 1e-9f;
    mapped.clearcoat_normal_scale = 1e-9f;
    mapped.anisotropy_rotation = 0.5f;

    sp_pbr_desc plain = every_layer();
    plain.color = times_texel(plain.color);
    plain.emissive = times_texel(plain.emissive);
    plain.specular_color = times_texel(plain.specular_color);
    plain.sheen_color = times_texel(plain.sheen_color);
    plain.metallic *= 0.6f;
    plain.roughness *= 0.4f;
    plain.specular = 0.8f;
    plain.clearcoat = 0.2f;
    plain.clearcoat_roughness *= 0.4f;
    plain.sheen_roughness = 0.8f;
    plain.transmission = 0.2f;
    plain.thickness = 0.4f;
    plain.iridescence = 0.2f;
    plain.iridescence_thickest = 100 + 300 * 0.4f;
    plain.anisotropy = 0.6f;
    plain.anisotropy_rotation = 0.5f + 0.3217506f; // The map's (-0.6, -0.2) lies along that.
    const sp_image *expected = picture_of(scene, plain);
    const sp_image *picture = picture_of(scene, mapped);
    for (int i = 0; i < TEST_SCREEN_SIZE * TEST_SCREEN_SIZE; i++) {
        int x = i % TEST_SCREEN_SIZE;
        int y = i / TEST_SCREEN_SIZE;
        assert_pixel(picture, x, y, 0.003f, test_pixel(expected, x, y));
    }
}

// The coat's normal is (0.6, 0.2, 1) made unit, and a light along the mirrored sight hits its peak.
static void the_clearcoat_has_its_own_normal_map(void **state)
{
    stage_darkness(*state);
    stage_light(*state, (sp_light_desc){.direction = {-1.2f, -0.4f, 0.6f}});
    sp_pbr_desc desc = {SP_BLACK, .specular = 1e-9f, .clearcoat = 1, .clearcoat_roughness = 0.25f,
                        .maps[SP_PBR_MAP_CLEARCOAT_NORMAL] =
                            stage_flat_map(*state, 204, 153, 255, 255)};
    const double cosine = 1 / sqrt(1.4);
    const double alpha = 0.0625;
    double peak =
        1 / (4 * alpha * alpha * sqrt(cosine * cosine * (1 - alpha * alpha) + alpha * alpha));
    double fresnel = 0.04 + 0.96 * pow(1 - cosine, 5);
    assert_near(test_pixel(picture_of(*state, desc), 16, 16).r, peak * fresnel, 0.01);
}

static void samplers_that_do_not_fit_are_refused_by_name(void **state)
{
    sp_scene *scene = *state;
    sp_pbr_desc desc = every_layer();
    for (int kind = 0; kind < SP_MAX_PBR_MAPS; kind++) {
        desc.maps[kind] = quarters(scene, SP_ADDRESS_WRAP);
    }
    assert_fails(sp_pbr_create(scene, &desc).id,
                 "no sampler register is left for maps[SP_PBR_MAP_THICKNESS]");
    for (int kind = SP_PBR_MAP_SPECULAR; kind <= SP_PBR_MAP_CLEARCOAT_NORMAL; kind++) {
        desc.maps[kind].sampler = (sp_sampler){0};
    }
    stage_pbr(scene, desc);
}

static void masks_cut_holes_in_surfaces_and_their_shadows(void **state)
{
    sp_scene *scene = *state;
    stage_darkness(scene);
    stage_light(scene, (sp_light_desc){.direction = {0, -3, 4}, .shadows = true});
    stage_card(scene, stage_pbr(scene, (sp_pbr_desc){.specular = 1e-9f}), (sp_vec3){0, 0, 4}, 8);
    // The offset puts the hole on the right.
    sp_pbr_map mask = quarters(scene, SP_ADDRESS_WRAP);
    mask.texture = stage_texture(scene, 2, 1, (uint8_t[]){255, 0, 0, 100, 255, 0, 0, 150}, false);
    mask.offset.x = 0.5f;
    sp_pbr_desc desc = {.alpha_mode = SP_ALPHA_MASK, .unlit = true, .maps[SP_PBR_MAP_COLOR] = mask};
    stage_card(scene, stage_pbr(scene, desc), (sp_vec3){0, 2, 0}, 2);
    const sp_image *picture = stage_measure(scene, FRONT_CAMERA);
    const sp_color lit = sp_rgb(0.8f, 0.8f, 0.8f);
    assert_pixel(picture, 28, 16, 0.002f, RED);
    assert_pixel(picture, 36, 16, 0.002f, lit);
    assert_pixel(picture, 28, 40, 0.002f, SP_BLACK);
    assert_pixel(picture, 36, 40, 0.002f, lit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(coordinates_are_scaled_then_turned_then_offset),
        scene_test(each_map_has_its_own_sampler),
        scene_test(each_map_has_its_own_set_of_coordinates),
        scene_test(normal_maps_follow_the_tangents_or_else_the_coordinates),
        scene_test(a_normal_keeps_its_z_or_has_it_worked_out),
        scene_test(alpha_blends_by_the_colour_times_its_map),
        scene_test(occlusion_dims_the_environment_but_not_the_lights),
        scene_test(all_maps_at_once_multiply_their_fields_by_their_channels),
        scene_test(the_clearcoat_has_its_own_normal_map),
        scene_test(samplers_that_do_not_fit_are_refused_by_name),
        scene_test(masks_cut_holes_in_surfaces_and_their_shadows),
    };
    return run_device_tests(tests);
}
