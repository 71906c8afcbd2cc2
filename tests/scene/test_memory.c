// What a scene allocates as frames go by.
#include "stage.h"

#include "hardening/heap.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(a_steady_frame_allocates_nothing),
        scene_test(a_target_that_keeps_changing_size_leaves_no_depth_behind),
    };
    return run_device_tests(tests);
}
