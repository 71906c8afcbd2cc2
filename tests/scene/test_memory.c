// What a scene allocates as frames go by.
#include "puppet.h"

#include "hardening/heap.h"

#include <southpaw/mesh.h>
#include <southpaw/pbr.h>
#include <southpaw/sky.h>
#include <southpaw/terrain.h>

enum {
    OBJECTS = 500,
    WARM_FRAMES = 8
};

// Moves everything, and draws two views with shadows, blending and lines, and one pick.
static void run_frame(sp_scene *scene, const sp_object *objects, const sp_view_desc *view,
                      int frame)
{
    uint64_t seed = (uint64_t)frame % 2;
    sp_lines_clear(view->lines);
    for (int i = 0; i < OBJECTS; i++) {
        sp_mat4 transform = stage_random_transform(&seed, 9);
        sp_object_set_transform(scene, objects[i], transform);
        sp_lines_add_axes(view->lines, transform, 1);
    }
    assert_ok(sp_scene_draw(scene, &FRONT_CAMERA, view));
    assert_ok(sp_scene_draw(scene, &(sp_camera){.viewport = {0, 0, 0.5f, 0.5f}}, NULL));
    sp_scene_pick(scene, (sp_ray){{0, 0, -20}, {0, 0, 1}});
    assert_ok(sp_device_present(sp_scene_device(scene)));
}

static void a_steady_frame_allocates_nothing(void **state)
{
    sp_device *device = sp_scene_device(*state);
    sp_mesh cone = stage_mesh(*state, (sp_shape){SP_SHAPE_CONE, .columns = 6, .rows = 2});
    sp_material glass = stage_material(*state, (sp_material_desc){.alpha_mode = SP_ALPHA_BLEND});
    sp_object objects[OBJECTS];
    for (int i = 0; i < OBJECTS; i++) {
        objects[i] = stage_object(*state, (sp_object_desc){cone, i % 4 ? (sp_material){0} : glass});
    }
    stage_light(*state, (sp_light_desc){.shadows = true});
    sp_view_desc view = {test_target(device, SP_FORMAT_RGBA8, 32, 32),
                         .lines = sp_lines_create(device, NULL)};
    for (int frame = 0; frame < 2 * WARM_FRAMES; frame++) {
        if (frame == WARM_FRAMES) {
            heap_fail_after(0);
        }
        run_frame(*state, objects, &view, frame);
    }
    assert_false(heap_stop_failing());
    sp_lines_destroy(view.lines);
}

static void a_steady_animated_frame_allocates_nothing(void **state)
{
    sp_object copies[OBJECTS] = {puppet_create(*state, (sp_material){0}).root};
    for (int i = 1; i < OBJECTS; i++) {
        copies[i] = sp_object_clone(*state, copies[0]);
        assert_ok(sp_object_set_position(*state, copies[i], (sp_vec3){(float)i, 0, 0}));
    }
    stage_light(*state, (sp_light_desc){.direction = {1, 0, 1}, .shadows = true});
    for (int frame = 0; frame < 2 * WARM_FRAMES; frame++) {
        if (frame == WARM_FRAMES) {
            heap_fail_after(0);
        }
        for (int i = 0; i < OBJECTS; i++) {
            sp_play_desc how = {.fade = 0.3f, .part = i % 3 ? NULL : "hip"};
            assert_ok(
                sp_clip_play(*state, copies[i], (i + frame / 2) % 2 ? "Grow" : "Slide", &how));
        }
        assert_ok(sp_scene_animate(*state, 0.25f) && sp_scene_draw(*state, &FRONT_CAMERA, NULL));
        sp_scene_pick(*state, (sp_ray){{0, 0, -20}, {0, 0, 1}});
        assert_ok(sp_device_present(sp_scene_device(*state)));
    }
    assert_false(heap_stop_failing());
}

static void ignore_message(void *user, sp_log_level level, const char *message)
{
    (void)user;
    (void)level;
    (void)message;
}

static bool animate_a_copy(sp_scene *scene)
{
    puppet doll = puppet_create(scene, (sp_material){0});
    sp_object copy = doll.root.id ? sp_object_clone(scene, doll.root) : doll.root;
    bool drawn =
        copy.id && sp_clip_seek(scene, copy, "Grow", 1) && sp_scene_draw(scene, NULL, NULL);
    sp_geometry *posed = drawn ? sp_object_read(scene, doll.body) : NULL;
    bool read = posed != NULL;
    sp_geometry_destroy(posed);
    return read;
}

static void fail_each_allocation(bool (*work)(sp_scene *scene))
{
    size_t blocks = heap_in_use().blocks;
    for (size_t successes = 0, failed = 1; failed; successes++) {
        sp_device_desc desc = {SP_BACKEND_CPU, .width = 8, .height = 8, .threads = 1};
        desc.logger.write = ignore_message;
        sp_device *device = sp_device_create(&desc);
        sp_scene *scene = sp_scene_create(device, NULL);
        assert_ok(scene);
        heap_fail_after(successes);
        bool done = work(scene);
        failed = heap_stop_failing();
        assert_ok(done || failed);
        assert_ok(work(scene));
        sp_scene_destroy(scene);
        sp_device_destroy(device);
        assert_int_equal(heap_in_use().blocks, blocks);
    }
}

static void animation_survives_each_failed_allocation(void **state)
{
    (void)state;
    fail_each_allocation(animate_a_copy);
}

static bool draw_an_hour(sp_scene *scene, float angle)
{
    sp_sky_desc sky = {.sun = {sp_cos(angle), sp_sin(angle), 0}, .clouds = 0.4f};
    return sp_scene_set_sky(scene, &sky) &&
           sp_scene_set_fog(scene, &(sp_fog_desc){.density = 0.1f, .height = angle}) &&
           sp_scene_set_constants(scene, &angle, sizeof angle) && sp_scene_draw(scene, NULL, NULL);
}

static bool go_outdoors(sp_scene *scene)
{
    return sp_pbr_create(scene, NULL).id && draw_an_hour(scene, 1);
}

static void the_open_air_survives_each_failed_allocation(void **state)
{
    (void)state;
    fail_each_allocation(go_outdoors);
}

static void a_passing_day_allocates_nothing(void **state)
{
    stage_card(*state, sp_pbr_create(*state, NULL), (sp_vec3){0, 0, 3}, 1);
    for (int frame = 0; frame < 2 * WARM_FRAMES; frame++) {
        if (frame == WARM_FRAMES) {
            heap_fail_after(0);
        }
        assert_ok(draw_an_hour(*state, (float)frame) && sp_device_present(sp_scene_device(*state)));
    }
    assert_false(heap_stop_failing());
}

static void a_steady_frame_of_changing_meshes_allocates_nothing(void **state)
{
    sp_geometry *ball = sp_geometry_create(&(sp_shape){SP_SHAPE_SPHERE, .columns = 8, .rows = 8});
    sp_mesh waving = sp_mesh_create(*state, ball);
    sp_mesh growing = stage_mesh(*state, (sp_shape){0});
    assert_ok(sp_mesh_set_levels(*state, waving, &(sp_mesh_level){growing, 5}, 1));
    stage_object(*state, (sp_object_desc){waving});
    stage_object(*state, (sp_object_desc){growing, .position.z = -2});
    stage_light(*state, (sp_light_desc){.direction = {0, 0, 1}, .shadows = true});
    for (int frame = 0; frame < 2 * WARM_FRAMES; frame++) {
        if (frame == WARM_FRAMES) {
            heap_fail_after(0);
        }
        sp_geometry part = *ball;
        part.index_count = ball->index_count / 9 * 3 * (frame % 4);
        ball->vertices[20].position.y = (float)(frame % 2);
        assert_ok(sp_mesh_set_vertices(*state, waving, ball->vertices, ball->vertex_count));
        assert_ok(sp_mesh_set_geometry(*state, growing, &part));
        assert_ok(sp_scene_draw(*state, &FRONT_CAMERA, NULL));
        assert_ok(sp_scene_pick(*state, (sp_ray){{0.1f, 0.1f, -20}, {0, 0, 1}}).object.id);
        assert_ok(sp_device_present(sp_scene_device(*state)));
    }
    assert_false(heap_stop_failing());
    sp_geometry_destroy(ball);
}

static sp_color paint_white(void *user, sp_vec3 position, sp_vec3 normal)
{
    (void)user;
    (void)position;
    (void)normal;
    return SP_WHITE;
}

// It draws even after a failure, which must leave nothing half made.
static bool shape_land(sp_scene *scene)
{
    static const float HEIGHTS[14 * 8];
    sp_terrain_desc land = {
        .heights = HEIGHTS, .columns = 14, .rows = 8, .color = paint_white, .piece_size = 8};
    sp_geometry square = puppet_square();
    sp_mesh mesh = sp_mesh_create(scene, &square);
    sp_vertex vertices[9] = {0};
    sp_color colors[9] = {0};
    sp_vec4 tangents[9] = {0};
    sp_geometry larger = {vertices, 9, .colors = colors, .tangents = tangents};
    bool shaped = sp_object_create(scene, &(sp_object_desc){mesh}).id &&
                  sp_mesh_set_vertices(scene, mesh, square.vertices, 4) &&
                  sp_mesh_set_geometry(scene, mesh, &larger) && sp_terrain_create(scene, &land).id;
    return sp_scene_draw(scene, &FRONT_CAMERA, NULL) && shaped;
}

static void terrain_and_changing_meshes_survive_each_failed_allocation(void **state)
{
    (void)state;
    fail_each_allocation(shape_land);
}

static void a_target_that_keeps_changing_size_leaves_no_depth_behind(void **state)
{
    sp_device *device = sp_scene_device(*state);
    size_t blocks = 0;
    for (int frame = 0; frame < 60; frame++) {
        sp_view_desc view = {test_target(device, SP_FORMAT_RGBA8, 99 - frame, 8)};
        assert_ok(sp_scene_draw(*state, NULL, &view) && sp_device_present(device));
        sp_texture_destroy(device, view.target);
        blocks = frame == WARM_FRAMES ? heap_in_use().blocks : blocks;
    }
    assert_in_range(heap_in_use().blocks, 1, blocks + 8);
}

// They stand in a row along X, ten to a unit, so FRONT_CAMERA sees up to 90 of them.
static bool add_lamps(sp_scene *scene, int count)
{
    bool added = true;
    for (int i = 0; added && i < count; i++) {
        sp_light_desc lamp = {SP_LIGHT_POINT, {(float)i / 10, 0, -0.2f}, .range = 0.5f};
        added = sp_light_create(scene, &lamp).id != 0;
    }
    return added;
}

static void a_camera_that_paces_among_many_lights_allocates_nothing(void **state)
{
    stage_card(*state, (sp_material){0}, (sp_vec3){0}, 40);
    assert_ok(add_lamps(*state, 200));
    sp_camera camera = FRONT_CAMERA;
    for (int frame = 0; frame < 2 * WARM_FRAMES; frame++) {
        if (frame == WARM_FRAMES) {
            heap_fail_after(0);
        }
        camera.position.x = (float)(frame % 4);
        assert_ok(sp_scene_draw(*state, &camera, NULL));
        assert_ok(sp_device_present(sp_scene_device(*state)));
    }
    assert_false(heap_stop_failing());
}

// The second draw outgrows the room that the first made.
static bool draw_many_lights(sp_scene *scene)
{
    return add_lamps(scene, 40) && sp_scene_draw(scene, &FRONT_CAMERA, NULL) &&
           add_lamps(scene, 100) && sp_scene_draw(scene, &FRONT_CAMERA, NULL);
}

static void many_lights_survive_each_failed_allocation(void **state)
{
    (void)state;
    fail_each_allocation(draw_many_lights);
}

static bool draw_with_effects(sp_scene *scene, sp_rect viewport)
{
    sp_view_desc view = {
        .samples = 4, .bloom.strength = 1, .ambient_occlusion.strength = 1, .fxaa = true};
    return sp_scene_draw(scene, &(sp_camera){.viewport = viewport}, &view);
}

static bool draw_a_game_and_its_map(sp_scene *scene)
{
    return draw_with_effects(scene, (sp_rect){0}) &&
           draw_with_effects(scene, (sp_rect){0.5f, 0, 0.5f, 0.25f});
}

static void effects_survive_each_failed_allocation(void **state)
{
    (void)state;
    fail_each_allocation(draw_a_game_and_its_map);
}

static void effects_in_views_of_two_sizes_allocate_nothing(void **state)
{
    for (int frame = 0; frame < 2 * WARM_FRAMES; frame++) {
        if (frame == WARM_FRAMES) {
            heap_fail_after(0);
        }
        assert_ok(draw_a_game_and_its_map(*state) && sp_device_present(sp_scene_device(*state)));
    }
    assert_false(heap_stop_failing());
}

// Vulkan keeps what is destroyed for a few frames, which the first half of each loop covers.
static void effects_keep_no_more_as_the_screen_or_a_viewport_shrinks(void **state)
{
    const int frames = 24;
    sp_device *device = sp_scene_device(*state);
    for (int resizes = 1; resizes >= 0; resizes--) {
        size_t blocks = 0;
        for (int frame = 0; frame < frames; frame++) {
            float width = resizes ? 1 : 1 - (float)frame / 64;
            assert_ok(!resizes || sp_device_resize(device, 63 + frames - frame, 8));
            assert_ok(draw_with_effects(*state, (sp_rect){0, 0, width, 1}));
            assert_ok(sp_device_present(device));
            blocks = frame == frames / 2 ? heap_in_use().blocks : blocks;
        }
        assert_in_range(heap_in_use().blocks, 1, blocks + 8);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(a_steady_frame_allocates_nothing),
        scene_test(a_steady_animated_frame_allocates_nothing),
        cmocka_unit_test(animation_survives_each_failed_allocation),
        cmocka_unit_test(the_open_air_survives_each_failed_allocation),
        scene_test(a_passing_day_allocates_nothing),
        scene_test(a_steady_frame_of_changing_meshes_allocates_nothing),
        cmocka_unit_test(terrain_and_changing_meshes_survive_each_failed_allocation),
        scene_test(a_target_that_keeps_changing_size_leaves_no_depth_behind),
        cmocka_unit_test(effects_survive_each_failed_allocation),
        scene_test(effects_in_views_of_two_sizes_allocate_nothing),
        scene_test(effects_keep_no_more_as_the_screen_or_a_viewport_shrinks),
        scene_test(a_camera_that_paces_among_many_lights_allocates_nothing),
        cmocka_unit_test(many_lights_survive_each_failed_allocation),
    };
    return run_device_tests(tests);
}
