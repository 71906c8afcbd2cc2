// What shadow maps allocate, and what becomes of them when that fails.
#include "../stage.h"

#include "hardening/heap.h"

#include <string.h>

enum {
    LAMPS = 12, // More than keep their maps.
    WARM_FRAMES = 4 * LAMPS
};

// Returns a box that may be moved.
static sp_object fill(sp_scene *scene, int lamps)
{
    stage_card(scene, (sp_material){0}, (sp_vec3){0, 0, 2}, 500);
    stage_light(scene, (sp_light_desc){.direction = {1, 0, 1},
                                       .diffuse = {0.5f, 0, 0, 1},
                                       .shadows = true,
                                       .cascades = 3,
                                       .shadow_distance = 30,
                                       .shadow_size = 64});
    for (int i = 0; i < lamps; i++) {
        stage_light(scene, (sp_light_desc){SP_LIGHT_POINT,
                                           {20 * (float)i, 1, -2},
                                           .range = 6,
                                           .shadows = true,
                                           .shadow_size = 32});
    }
    return stage_object(scene, (sp_object_desc){stage_mesh(scene, (sp_shape){0})});
}

static void a_walk_past_lamps_allocates_nothing(void **state)
{
    sp_object walker = fill(*state, LAMPS);
    for (int frame = 0; frame < WARM_FRAMES + 2 * LAMPS; frame++) {
        if (frame == WARM_FRAMES) {
            heap_fail_after(0);
        }
        sp_vec3 place = {20 * (float)(frame % LAMPS), 0, 0};
        sp_camera camera = {.position = {place.x, 0, -6}};
        assert_ok(sp_object_set_position(*state, walker, place) &&
                  sp_scene_draw(*state, &camera, NULL) &&
                  sp_device_present(sp_scene_device(*state)));
    }
    assert_false(heap_stop_failing());
}

// The device is the CPU back end's, whose allocations are all in view.
static void a_failed_allocation_leaks_nothing_and_the_next_frame_is_right(void **state)
{
    (void)state;
    const sp_camera camera = {.position = {0, 0, -6}};
    sp_image *expected = NULL;
    bool failed_one = true;
    for (size_t turn = 0; failed_one; turn++) {
        size_t blocks = heap_in_use().blocks;
        sp_device *device = sp_device_create(
            &(sp_device_desc){.backend = SP_BACKEND_CPU, .width = 32, .height = 32, .threads = 1});
        sp_scene *scene = sp_scene_create(device, NULL);
        fill(scene, 1);
        if (turn) {
            heap_fail_after(turn - 1);
            bool updated = sp_scene_update_shadows(scene, &camera, SCREEN);
            failed_one = heap_stop_failing();
            assert_true(updated || strstr(sp_error(), "memory"));
        }
        assert_ok(sp_scene_draw(scene, &camera, NULL));
        sp_image *picture = sp_texture_read(device, sp_device_screen(device), 0, 0);
        sp_scene_destroy(scene);
        sp_device_destroy(device);
        if (!turn) {
            expected = picture;
            continue;
        }
        test_assert_alike(picture, expected, (test_tolerance){0});
        sp_image_destroy(picture);
        assert_int_equal(heap_in_use().blocks, blocks);
    }
    sp_image_destroy(expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(a_walk_past_lamps_allocates_nothing),
        scene_test(a_failed_allocation_leaks_nothing_and_the_next_frame_is_right),
    };
    return run_device_tests(tests);
}
