// What a view chooses to draw: levels of detail, layers, and the order of what blends.
#include "../puppet.h"

#include <southpaw/collision.h>
#include <southpaw/mesh.h>

static const sp_color RED = {1, 0, 0, 1};
static const sp_color GREEN = {0, 1, 0, 1};
static const sp_color BLUE = {0, 0, 1, 1};
static const sp_color NOTHING = {0};

// A square of one colour that faces -Z, moved along X, of 2 triangles, or of the first alone.
static sp_mesh make_square(sp_scene *scene, sp_color color, float x, int triangles)
{
    sp_geometry square = puppet_square();
    sp_vertex vertices[4];
    sp_color colors[4] = {color, color, color, color};
    for (int i = 0; i < 4; i++) {
        vertices[i] = square.vertices[i];
        vertices[i].position.x += x;
    }
    sp_mesh mesh =
        sp_mesh_create(scene, &(sp_geometry){vertices, 4, square.indices, 3 * triangles, colors});
    assert_ok(mesh.id);
    return mesh;
}

// Red; green from 20; blue from 40; and nothing from 60.
static sp_mesh make_ladder(sp_scene *scene)
{
    sp_mesh mesh = make_square(scene, RED, 0, 2);
    const sp_mesh_level levels[] = {
        {make_square(scene, GREEN, 0, 2), 20}, {make_square(scene, BLUE, 0, 1), 40}, {{0}, 60}};
    assert_ok(sp_mesh_set_levels(scene, mesh, levels, 3));
    return mesh;
}

static sp_camera from_afar(float distance)
{
    sp_camera camera = FRONT_CAMERA;
    camera.position.z = -distance;
    return camera;
}

// --- Levels ---

static void each_level_takes_over_at_its_distance_in_either_projection(void **state)
{
    stage_object(*state, (sp_object_desc){make_ladder(*state), stage_paint(*state, SP_WHITE),
                                          .position = {0.5f, -0.5f, 0}});
    const struct {
        float distance;
        int triangles;
        sp_color color;
    } CASES[] = {{19.99f, 2, RED},  {20, 2, GREEN},   {39.99f, 2, GREEN}, {40, 1, BLUE},
                 {59.99f, 1, BLUE}, {60, 0, NOTHING}, {5, 2, RED}};
    for (int i = 0; i < 14; i++) {
        sp_camera camera = from_afar(CASES[i % 7].distance);
        if (i >= 7) {
            camera = (sp_camera){.position = camera.position, .fov = 0.2f};
        }
        const sp_image *picture = stage_shoot(*state, camera, &(sp_view_desc){.no_culling = i % 2});
        assert_pixel(picture, 32, 31, 0, CASES[i % 7].color);
        sp_scene_stats stats = sp_scene_last_stats(*state);
        assert_int_equal(stats.triangles, CASES[i % 7].triangles);
        assert_int_equal(stats.objects, 1);
        assert_int_equal(stats.culled, CASES[i % 7].triangles == 0);
    }
}

static void distance_is_to_the_nearest_point_of_the_box_and_each_level_is_one_draw(void **state)
{
    sp_mesh mesh = make_ladder(*state);
    uint64_t seed = 1;
    int triangles = 0;
    for (int i = 0; i < 500; i++) {
        sp_vec3 at = stage_random_point(&seed, -50, 50);
        float scale = test_random_between(&seed, 1, 9);
        stage_object(*state, (sp_object_desc){mesh, .position = at, .scale = {scale, scale, 1}});
        sp_vec3 gap = {fmaxf(fabsf(at.x) - scale, 0), fmaxf(fabsf(at.y) - scale, 0), at.z + 10};
        triangles += (sp_vec3_length(gap) < 40) + (sp_vec3_length(gap) < 60);
    }
    stage_shoot(*state, FRONT_CAMERA, &(sp_view_desc){.no_culling = true});
    assert_int_equal(sp_scene_last_stats(*state).triangles, triangles);
    assert_int_equal(sp_scene_last_stats(*state).draws, 3);
}

static void meshes_that_share_a_level_share_its_draw(void **state)
{
    sp_mesh_level level = {make_square(*state, GREEN, 0, 1), 5};
    for (int i = 0; i < 6; i++) {
        sp_mesh mesh = make_square(*state, RED, 0, 2);
        assert_ok(sp_mesh_set_levels(*state, mesh, &level, 1));
        stage_object(*state, (sp_object_desc){i ? mesh : level.mesh, .position.z = (float)i});
    }
    stage_shoot(*state, FRONT_CAMERA, NULL);
    assert_int_equal(sp_scene_last_stats(*state).draws, 1);
    assert_int_equal(sp_scene_last_stats(*state).triangles, 6);
}

static void a_level_that_reaches_into_sight_is_drawn_and_only_the_finest_is_met(void **state)
{
    sp_mesh mesh = make_square(*state, RED, 6, 2);
    sp_mesh_level level = {make_square(*state, GREEN, 6, 2), 5};
    sp_object object = stage_object(*state, (sp_object_desc){mesh, stage_paint(*state, SP_WHITE)});
    assert_ok(sp_mesh_set_levels(*state, mesh, &level, 1));
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 32, 32, 0, NOTHING);
    assert_ok(sp_mesh_set_vertices(*state, level.mesh, puppet_square().vertices, 4));
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 32, 32, 0, GREEN);

    assert_int_equal(sp_scene_pick(*state, stage_ray(&FRONT_CAMERA, 32, 32)).object.id, 0);
    assert_int_equal(sp_scene_overlap_sphere(*state, (sp_vec3){0}, 1, NULL, NULL, 0), 0);
    assert_int_equal(sp_scene_overlap_sphere(*state, (sp_vec3){6, 0, 0}, 1, NULL, NULL, 0), 1);
    assert_bounds(sp_scene_bounds(*state, object), 5, -1, 7, 1);

    assert_ok(sp_mesh_set_levels(*state, mesh, NULL, 0));
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 32, 32, 0, NOTHING);
    assert_int_equal(sp_scene_last_stats(*state).culled, 1);
}

static void a_shadow_is_that_of_the_level_that_the_camera_sees(void **state)
{
    sp_mesh mesh = make_square(*state, RED, 0, 2);
    const sp_mesh_level levels[] = {{make_square(*state, GREEN, -4, 2), 20}, {{0}, 40}};
    assert_ok(sp_mesh_set_levels(*state, mesh, levels, 2));
    stage_object(*state, (sp_object_desc){mesh});
    stage_card(*state, (sp_material){0}, (sp_vec3){0, 0, 2}, 8);
    stage_light(*state, (sp_light_desc){.direction = {1, 0, 1}, .shadows = true});
    for (int i = 0; i < 4; i++) {
        const sp_image *picture = stage_shoot(*state, from_afar(10 + 20 * (float)(i % 3)), NULL);
        assert_near(test_pixel(picture, 48, 32).r, i % 3 == 0 ? 0 : sqrtf(0.5f), STEP);
        assert_near(test_pixel(picture, 16, 32).r, i % 3 == 1 ? 0 : sqrtf(0.5f), STEP);
    }
}

static void a_mesh_keeps_its_levels_after_their_handles_are_destroyed(void **state)
{
    sp_mesh_level level = {make_square(*state, GREEN, 0, 2), 5};
    sp_mesh mesh = make_square(*state, RED, 0, 2);
    stage_object(*state, (sp_object_desc){mesh, stage_paint(*state, SP_WHITE)});
    assert_ok(sp_mesh_set_levels(*state, mesh, &level, 1));
    sp_mesh_destroy(*state, level.mesh);
    make_square(*state, BLUE, 0, 2);
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 32, 32, 0, GREEN);
    assert_false(sp_mesh_set_levels(*state, mesh, &level, 1));
    assert_error_has("level 0: the mesh handle is stale");
    assert_ok(sp_mesh_set_levels(*state, mesh, NULL, 0));
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 32, 32, 0, RED);
}

static void levels_that_loop_chain_or_are_out_of_order_are_refused(void **state)
{
    sp_mesh fine = make_square(*state, RED, 0, 2);
    sp_mesh coarse = make_square(*state, GREEN, 0, 2);
    sp_mesh other = make_square(*state, BLUE, 0, 2);
    assert_ok(sp_mesh_set_levels(*state, fine, &(sp_mesh_level){coarse, 5}, 1));
    const struct {
        sp_mesh mesh;
        sp_mesh_level levels[2];
        int count;
        const char *error;
    } CASES[] = {
        {fine, {{fine, 5}}, 1, "cannot be its own level"},
        {coarse, {{fine, 5}}, 1, "is a level of another"},
        {other, {{fine, 5}}, 1, "has levels of its own"},
        {other, {{coarse, 0}}, 1, "level 0: distance is 0, but must be more than 0"},
        {other, {{coarse, 5}, {{0}, 5}}, 2, "level 1: distance is 5, but must be more than 5"},
        {other, {{coarse, NAN}}, 1, "must be finite"},
        {other, {{coarse, 5}}, -1, "count is -1"},
        {other, {{coarse, 5}}, SP_MAX_MESH_LEVELS + 1, "must be from 0 to 7"},
        {{0}, {{coarse, 5}}, 1, "the mesh handle is zero"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_false(sp_mesh_set_levels(*state, CASES[i].mesh, CASES[i].levels, CASES[i].count));
        assert_error_has(CASES[i].error);
    }
    assert_false(sp_mesh_set_levels(*state, other, NULL, 1));
    assert_error_has("levels is NULL");
    sp_mesh_destroy(*state, fine);
    assert_ok(sp_mesh_set_levels(*state, coarse, &(sp_mesh_level){other, 5}, 1));
}

// --- Layers and order ---

static void a_view_shows_only_the_objects_in_its_layers(void **state)
{
    sp_material white = stage_paint(*state, SP_WHITE);
    sp_object group = stage_object(*state, (sp_object_desc){.layers = 1u << 31 | 2});
    stage_object(*state, (sp_object_desc){make_square(*state, RED, -3, 2), white});
    stage_object(*state, (sp_object_desc){make_square(*state, GREEN, 0, 2), white, group});
    stage_object(*state,
                 (sp_object_desc){make_square(*state, BLUE, 3, 2), white, group, .layers = 4});
    static const uint32_t LAYERS[] = {0, 1, 2, 1u << 31, 5, 8};
    static const int SHOWN[] = {7, 1, 2, 2, 5, 0};
    for (int i = 0; i < 6; i++) {
        const sp_image *picture =
            stage_shoot(*state, FRONT_CAMERA, &(sp_view_desc){.layers = LAYERS[i]});
        assert_pixel(picture, 8, 32, 0, SHOWN[i] & 1 ? RED : NOTHING);
        assert_pixel(picture, 32, 32, 0, SHOWN[i] & 2 ? GREEN : NOTHING);
        assert_pixel(picture, 56, 32, 0, SHOWN[i] & 4 ? BLUE : NOTHING);
    }
}

static void a_spark_of_a_higher_order_shows_over_water_whose_centre_is_nearer(void **state)
{
    sp_material_desc water = {{0, 0, 1, 0.8f}, .alpha_mode = SP_ALPHA_BLEND, .unlit = true};
    sp_material_desc glow = {RED, .alpha_mode = SP_ALPHA_ADD, .unlit = true};
    sp_material spark = stage_material(*state, glow);
    stage_card(*state, stage_material(*state, water), (sp_vec3){0}, 8);
    stage_card(*state, spark, (sp_vec3){0, 0, 1}, 2);
    assert_near(test_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 32, 32).r, 0.2, STEP);
    glow = sp_material_describe(*state, spark);
    glow.order = 1;
    assert_ok(sp_material_set(*state, spark, &glow));
    assert_near(test_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 32, 32).r, 1, STEP);
}

static void what_blends_goes_by_order_and_then_far_to_near(void **state)
{
    // In the order in which they must be drawn. Each covers all but the left of the one before.
    static const struct {
        int order;
        float z;
    } CARDS[] = {{-128, 1}, {-1, 900}, {0, 5}, {0, 2}, {1, 3}, {127, 900}, {127, -9}};
    for (int made = 0; made < 7; made++) {
        int i = made * 3 % 7;
        sp_material_desc desc = {{(float)i / 8, 0, 1, 1},
                                 .alpha_mode = SP_ALPHA_BLEND,
                                 .unlit = true,
                                 .order = CARDS[i].order};
        stage_card(*state, stage_material(*state, desc), (sp_vec3){(float)i, 0, CARDS[i].z}, 8);
    }
    const sp_image *picture = stage_shoot(*state, FRONT_CAMERA, NULL);
    for (int i = 0; i < 7; i++) {
        assert_pixel(picture, 8 * i + 4, 32, STEP, (sp_color){(float)i / 8, 0, 1, 1});
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(each_level_takes_over_at_its_distance_in_either_projection),
        scene_test(distance_is_to_the_nearest_point_of_the_box_and_each_level_is_one_draw),
        scene_test(meshes_that_share_a_level_share_its_draw),
        scene_test(a_level_that_reaches_into_sight_is_drawn_and_only_the_finest_is_met),
        scene_test(a_shadow_is_that_of_the_level_that_the_camera_sees),
        scene_test(a_mesh_keeps_its_levels_after_their_handles_are_destroyed),
        scene_test(levels_that_loop_chain_or_are_out_of_order_are_refused),
        scene_test(a_view_shows_only_the_objects_in_its_layers),
        scene_test(a_spark_of_a_higher_order_shows_over_water_whose_centre_is_nearer),
        scene_test(what_blends_goes_by_order_and_then_far_to_near),
    };
    return run_device_tests(tests);
}
