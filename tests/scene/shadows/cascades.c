// The sun's cascades, against the geometry of what casts the shadows.
#include "ground.h"

#include "reader.hlsl.h"

// The outer share of a cascade, in which it fades.
#define FADE 0.15f

// Straight down, so that the floor shows how much of it arrives. The radii are 3, 9 and 27.
static const sp_light_desc NOON = {.shadows = true, .cascades = 3, .shadow_distance = 27};

// About a texel of a cascade of 256: an eighth of its side is spare, and so is a border.
static float texel_of(float radius, float softness)
{
    return 2 * radius / (224 - 2 * (ceilf(3.15f * softness + 0.1f) + 1));
}

static void stand_at(sp_scene *scene, float x, float z)
{
    assert_ok(sp_scene_update_shadows(scene, &(sp_camera){.position = {x, 0, z}}, SCREEN));
}

static float smooth(float along)
{
    float part = sp_clamp(along, 0, 1);
    return part * part * (3 - 2 * part);
}

// The floor is dark before `edge` and lit after it.
static void assert_edge(sp_scene *scene, float edge, float texel, float softness)
{
    float side = 16 * texel;
    const sp_image *picture = ground_inspect(scene, edge, 0, side);
    float lit = 0;
    for (int x = 0; x < SIDE; x++) {
        lit += test_pixel(picture, x, SIDE / 2).r / SIDE;
    }
    float miss = (0.5f - lit) * side;
    assert_near(miss, 0, 0.52f * texel);
    for (int x = 0; x < SIDE; x++) {
        float from_edge = (((float)x + 0.5f) / SIDE - 0.5f) * side - miss;
        float expected = smooth(0.5f + from_edge / (3 * softness * texel));
        assert_near(test_pixel(picture, x, SIDE / 2).r, expected, 3 * STEP);
    }
}

static void an_edge_is_in_place_and_as_wide_as_its_cascade_and_softness_say(void **state)
{
    ground_floor(*state, 100);
    ground_box(*state, (sp_vec3){-4.63f, 5, 0}, (sp_vec3){10, 1, 10});
    sp_light sun = stage_light(*state, NOON);
    for (int i = 0; i < 4; i++) {
        sp_light_desc desc = sp_light_describe(*state, sun);
        desc.shadow_softness = (const float[]){1, 0.5f, 1.7f, 4}[i];
        assert_ok(sp_light_set(*state, sun, &desc));
        for (int cascade = 0; cascade < 3; cascade++) {
            float radius = (const float[]){3, 9, 27}[cascade];
            stand_at(*state, 0, 0.6f * radius);
            assert_edge(*state, 0.37f, texel_of(radius, desc.shadow_softness),
                        desc.shadow_softness);
        }
    }
}

static void an_edge_stays_put_while_the_camera_moves_turns_and_zooms(void **state)
{
    const sp_vec3 far_out = {700, 0, -300};
    sp_object_set_position(*state, ground_floor(*state, 100), far_out);
    ground_ball(*state, sp_vec3_add(far_out, (sp_vec3){-2, 3, -1}), 0.3f);
    sp_light_desc sun = NOON;
    sun.direction = (sp_vec3){2, -3, 1};
    stage_light(*state, sun);
    stand_at(*state, far_out.x, far_out.z);
    const sp_image *first = ground_inspect(*state, far_out.x, far_out.z, 1);
    assert_true(test_pixel(first, 32, 32).r == 0 && test_pixel(first, 0, 0).r > 0.7f);
    uint64_t seed = 4;
    int redrawn = 0;
    for (int i = 0; i < 12; i++) {
        sp_camera camera = {sp_vec3_add(far_out, stage_random_point(&seed, -1, 1)),
                            .fov = 0.3f + 0.15f * (float)i};
        sp_camera_look_to(&camera, stage_random_point(&seed, -1, 1), (sp_vec3){0});
        redrawn += ground_maps_drawn(*state, camera) > 0;
        test_assert_alike(ground_inspect(*state, far_out.x, far_out.z, 1), first,
                          (test_tolerance){0});
    }
    assert_true(redrawn > 6);
}

static void one_cascade_blends_into_the_next(void **state)
{
    ground_floor(*state, 100);
    ground_box(*state, (sp_vec3){-5, 5, 0}, (sp_vec3){10, 1, 10});
    stage_light(*state, NOON);
    stand_at(*state, 0, 1);
    const sp_image *fine = ground_inspect(*state, 0, 0, 0.5f);
    stand_at(*state, 0, 5);
    const sp_image *coarse = ground_inspect(*state, 0, 0, 0.5f);
    stand_at(*state, 0, 2.78f);
    const sp_image *between = ground_inspect(*state, 0, 0, 0.5f);
    sp_camera camera = ground_camera(0, 0, 0.5f);
    float widest_gap = 0;
    for (int i = 0; i < PIXELS; i++) {
        sp_vec3 point = stage_ray(&camera, i % SIDE, i / SIDE).origin;
        float away = sp_vec3_distance(point, (sp_vec3){0, point.y, 2.78f});
        float from = test_pixel(coarse, i % SIDE, i / SIDE).r;
        float gap = test_pixel(fine, i % SIDE, i / SIDE).r - from;
        assert_near(test_pixel(between, i % SIDE, i / SIDE).r,
                    from + gap * sp_clamp((1 - away / 3) / FADE, 0, 1), 2 * STEP);
        widest_gap = fmaxf(widest_gap, fabsf(gap));
    }
    assert_true(widest_gap > 0.2f);
}

static void shadows_are_whole_all_round_and_fade_out_at_their_distance(void **state)
{
    ground_floor(*state, 200);
    ground_box(*state, (sp_vec3){0, 500, 0}, (sp_vec3){2000, 1, 2000});
    sp_light_desc sun = NOON;
    sun.direction = (sp_vec3){3, -4, 0};
    for (int i = 0; i < 3; i++) {
        sun.cascades = 2 + i;
        sun.shadow_size = (const int[]){16, 101, 256}[i];
        sun.shadow_softness = (const float[]){4, 2, 1}[i];
        sp_light light = stage_light(*state, sun);
        const sp_vec3 eye = {3.3f * (float)i, 0, 2.9f};
        stand_at(*state, eye.x, eye.z);
        const sp_image *picture = ground_inspect(*state, 0, 0, 70);
        sp_camera camera = ground_camera(0, 0, 70);
        for (int k = 0; k < PIXELS; k++) {
            float away = sp_vec3_distance(stage_ray(&camera, k % SIDE, k / SIDE).origin, eye);
            assert_near(test_pixel(picture, k % SIDE, k / SIDE).r,
                        0.8f * (1 - sp_clamp((1 - away / 27) / FADE, 0, 1)), 1.5f * STEP);
        }
        sp_light_destroy(*state, light);
    }
}

// --- Hills ---

static float hill_height(float x, float z)
{
    return 1.2f * sp_sin(0.45f * x) * sp_cos(0.3f * z);
}

static void add_hills(sp_scene *scene)
{
    sp_geometry *land =
        sp_geometry_create(&(sp_shape){SP_SHAPE_PLANE, {64, 0, 64}, .columns = 96, .rows = 96});
    assert_ok(land);
    for (int i = 0; i < land->vertex_count; i++) {
        sp_vec3 *position = &land->vertices[i].position;
        position->y = hill_height(position->x, position->z);
    }
    assert_ok(sp_geometry_compute_normals(land));
    stage_object(scene, (sp_object_desc){sp_mesh_create(scene, land)});
    sp_geometry_destroy(land);
}

// 1 if a ray to the sun soon clears the hills by `margin`, -1 if it is as far within one, else 0.
static int sunlight_at(float x, float z, sp_vec3 to_sun, float margin)
{
    sp_ray ray = {{x, hill_height(x, z), z}, to_sun};
    int verdict = 1;
    for (int step = 1; step < 56; step++) {
        float along = 0.3f * (float)step;
        sp_vec3 point = sp_ray_at(ray, along);
        float clearance = point.y - hill_height(point.x, point.z);
        if (clearance < -margin) {
            return -1;
        }
        verdict = clearance < fminf(0.08f * along, margin) ? 0 : verdict;
    }
    return verdict;
}

static void hills_under_a_low_sun_shade_only_what_they_hide(void **state)
{
    add_hills(*state);
    sp_light_desc sun = {.diffuse = {2, 2, 2},
                         .shadows = true,
                         .cascades = 3,
                         .shadow_distance = 27,
                         .shadow_size = 1024};
    sp_camera above = ground_camera(0, 0, 28);
    above.position.y = 5;
    above.far_z = 10;
    for (int i = 0; i < 2; i++) {
        sun.direction = i ? (sp_vec3){-1, -0.2f, 1} : (sp_vec3){1, -0.12f, 0.3f};
        sun.shadow_softness = i ? 3 : 1;
        sp_light light = stage_light(*state, sun);
        stand_at(*state, 1, 2);
        const sp_image *shaded =
            stage_shoot(*state, above, &(sp_view_desc){.shadows = SP_SHADOWS_REUSE});
        const sp_image *bare =
            stage_shoot(*state, above, &(sp_view_desc){.shadows = SP_SHADOWS_NONE});
        sp_vec3 to_sun = sp_vec3_scale(sp_vec3_normalize(sun.direction), -1);
        int counts[3] = {0};
        for (int k = 0; k < PIXELS; k++) {
            sp_vec3 point = stage_ray(&above, k % SIDE, k / SIDE).origin;
            // Of the coarsest cascade: the offset and the filter's reach.
            float margin = 0.06f * (1 + 3.2f * sun.shadow_softness);
            int verdict = sunlight_at(point.x, point.z, to_sun, margin);
            float lit = test_pixel(bare, k % SIDE, k / SIDE).r;
            if (verdict) {
                assert_near(test_pixel(shaded, k % SIDE, k / SIDE).r, verdict > 0 ? lit : 0,
                            2 * STEP);
            }
            counts[verdict + 1] += lit > 0.05f || verdict < 0;
        }
        assert_true(counts[0] > 50 && counts[2] > 1000);
        sp_light_destroy(*state, light);
    }
}

static void the_shadow_of_a_thin_wall_starts_at_its_foot_under_a_low_sun(void **state)
{
    ground_floor(*state, 100);
    ground_box(*state, (sp_vec3){-0.01f, 1, 0}, (sp_vec3){0.02f, 2, 10});
    sp_light_desc sun = NOON;
    sun.direction = (sp_vec3){1, -0.1f, 0};
    sun.diffuse = sp_rgb(10.05f, 10.05f, 10.05f);
    stage_light(*state, sun);
    stand_at(*state, 0, 1);
    const sp_image *picture = ground_inspect(*state, 0, 0, 0.64f);
    for (int x = 0; x < SIDE; x++) {
        if (x < 30 || x >= 32) {
            assert_near(test_pixel(picture, x, 32).r, x < 30, 2 * STEP);
        }
    }
}

// --- Other cameras and shaders ---

static void a_shader_that_reads_the_map_itself_sees_the_widest_cascade(void **state)
{
    sp_object_set_material(*state, ground_floor(*state, 100),
                           stage_material(*state, (sp_material_desc){.shaders.pixel = &reader_PS}));
    ground_box(*state, (sp_vec3){0, 5, 0}, (sp_vec3){2, 1, 40});
    stage_light(*state, NOON);
    stand_at(*state, 0, 0);
    const sp_image *picture = ground_inspect(*state, 0, 0, 32);
    for (int y = 0; y < SIDE; y++) {
        assert_pixel(picture, 32, y, STEP, SP_BLACK);
        assert_pixel(picture, 36, y, STEP, SP_WHITE);
    }
}

static void an_orthographic_camera_takes_one_fitted_map(void **state)
{
    ground_floor(*state, 100);
    ground_ball(*state, (sp_vec3){0, 5, 0}, 1);
    sp_light sun = stage_light(*state, (sp_light_desc){.shadows = true});
    const sp_image *one = stage_shoot(*state, ground_camera(0, 0, 4), NULL);
    assert_true(test_pixel(one, 32, 32).r == 0 && test_pixel(one, 0, 0).r == 1);
    sp_light_destroy(*state, sun);
    stage_light(*state, NOON);
    test_assert_alike(stage_shoot(*state, ground_camera(0, 0, 4), NULL), one, (test_tolerance){0});
    assert_int_equal(sp_scene_last_stats(*state).shadow_maps, 1);
}

static void one_fitted_map_takes_its_lights_size_and_softness(void **state)
{
    ground_floor(*state, 100);
    ground_box(*state, (sp_vec3){-1, 5, 0}, (sp_vec3){2, 1, 2});
    stage_light(*state, (sp_light_desc){.shadows = true, .shadow_size = 88, .shadow_softness = 3});
    stage_shoot(*state, ground_camera(0, 0, 8), NULL);
    // The 66 texels within the border hold 2 units, and a texel's size is rounded up to 1/32.
    assert_edge(*state, 0, 1.0f / 32, 3);
}

static void cascades_serve_a_camera_that_sees_without_end(void **state)
{
    ground_floor(*state, 20);
    ground_box(*state, (sp_vec3){6, 5, 6}, (sp_vec3){4, 1, 4});
    stage_light(*state, (sp_light_desc){.shadows = true, .cascades = 4});
    assert_int_equal(ground_maps_drawn(*state, (sp_camera){.far_z = INFINITY}), 4);
    assert_true(ground_is_dark(*state, 6, 6) && !ground_is_dark(*state, 1, 6));
}

static void sizes_and_softness_out_of_range_are_refused_by_name(void **state)
{
    static const struct {
        sp_light_desc light;
        const char *error;
    } CASES[] = {
        {{.shadow_size = 15}, "shadow_size is 15"},
        {{SP_LIGHT_POINT, .shadow_size = 4096}, "from 16 to 2048"},
        {{.cascades = 5}, "cascades is 5"},
        {{SP_LIGHT_SPOT, .cascades = 2}, "only a directional light"},
        {{.shadow_softness = 4.5f}, "shadow_softness is 4.5"},
        {{.shadow_softness = -1}, "shadow_softness is -1"},
        {{.shadow_softness = NAN}, "shadow_softness is"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof CASES[0]; i++) {
        sp_light_desc light = CASES[i].light;
        light.shadows = true;
        assert_false(sp_light_create(*state, &light).id);
        assert_error_has(CASES[i].error);
    }
}

const struct CMUnitTest cascade_tests[] = {
    scene_test(an_edge_is_in_place_and_as_wide_as_its_cascade_and_softness_say),
    scene_test(an_edge_stays_put_while_the_camera_moves_turns_and_zooms),
    scene_test(one_cascade_blends_into_the_next),
    scene_test(shadows_are_whole_all_round_and_fade_out_at_their_distance),
    scene_test(hills_under_a_low_sun_shade_only_what_they_hide),
    scene_test(the_shadow_of_a_thin_wall_starts_at_its_foot_under_a_low_sun),
    scene_test(a_shader_that_reads_the_map_itself_sees_the_widest_cascade),
    scene_test(an_orthographic_camera_takes_one_fitted_map),
    scene_test(one_fitted_map_takes_its_lights_size_and_softness),
    scene_test(cascades_serve_a_camera_that_sees_without_end),
    scene_test(sizes_and_softness_out_of_range_are_refused_by_name),
    {0},
};
