// What billboards and particles allocate.
#include "scene/stage.h"

#include "hardening/heap.h"

#include <southpaw/billboard.h>

enum {
    COUNT = 100,
    WARM_FRAMES = 12
};

static const sp_billboard ITEMS[COUNT] = {{{1, 2, 3}}};

static void a_steady_frame_allocates_nothing(void **state)
{
    sp_object set = sp_billboards_create(*state, NULL);
    sp_object smoke = sp_emitter_create(
        *state,
        &(sp_emitter_desc){.rate = 200, .variation = 0.5f, .velocity = {0, 1, 0}, .spread = 1});
    for (int frame = 0; frame < 2 * WARM_FRAMES; frame++) {
        if (frame == WARM_FRAMES) {
            heap_fail_after(0);
        }
        assert_ok(sp_billboards_set(*state, set, ITEMS, COUNT - frame % 3 * 40));
        assert_ok(sp_object_set_position(*state, smoke, (sp_vec3){(float)(frame % 2), 0, 0}));
        assert_ok(sp_scene_update_particles(*state, 0.25f));
        assert_ok(sp_scene_draw(*state, &FRONT_CAMERA, NULL));
        assert_ok(sp_scene_draw(*state, &(sp_camera){.position = {0, 0, -9}}, NULL));
        assert_ok(sp_device_present(sp_scene_device(*state)));
    }
    assert_false(heap_stop_failing());
}

static bool draw_copies(sp_scene *scene)
{
    sp_object set = sp_billboards_create(scene, &(sp_billboards_desc){ITEMS, 3});
    sp_object sparks =
        set.id ? sp_emitter_create(scene, &(sp_emitter_desc){.parent = set, .rate = 4}) : set;
    return sparks.id && sp_object_clone(scene, set).id && sp_emitter_burst(scene, sparks, 8) &&
           sp_scene_update_particles(scene, 0.9f) && sp_scene_draw(scene, &FRONT_CAMERA, NULL) &&
           sp_billboards_set(scene, set, ITEMS, COUNT) && sp_scene_draw(scene, &FRONT_CAMERA, NULL);
}

static void ignore_message(void *user, sp_log_level level, const char *message)
{
    (void)user;
    (void)level;
    (void)message;
}

static void they_survive_each_failed_allocation(void **state)
{
    (void)state;
    size_t blocks = heap_in_use().blocks;
    for (size_t successes = 0, failed = 1; failed; successes++) {
        sp_device *device = sp_device_create(&(sp_device_desc){
            SP_BACKEND_CPU, .width = 8, .height = 8, .threads = 1, .logger.write = ignore_message});
        sp_scene *scene = sp_scene_create(device, NULL);
        assert_ok(scene);
        heap_fail_after(successes);
        bool done = draw_copies(scene);
        failed = heap_stop_failing();
        assert_ok(done || failed);
        assert_ok(draw_copies(scene));
        sp_scene_destroy(scene);
        sp_device_destroy(device);
        assert_int_equal(heap_in_use().blocks, blocks);
    }
}

static void destroyed_emitters_leave_nothing_behind(void **state)
{
    size_t blocks = 0;
    for (int frame = 0; frame < 4 * WARM_FRAMES; frame++) {
        sp_object blast = sp_emitter_create(*state, NULL);
        assert_ok(sp_emitter_burst(*state, blast, 5) && sp_scene_draw(*state, &FRONT_CAMERA, NULL));
        sp_object_destroy(*state, blast);
        assert_ok(sp_device_present(sp_scene_device(*state)));
        blocks = frame == WARM_FRAMES ? heap_in_use().blocks : blocks;
    }
    assert_in_range(heap_in_use().blocks, 1, blocks + 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(they_survive_each_failed_allocation),
        scene_test(destroyed_emitters_leave_nothing_behind),
    };
    return run_device_tests(tests);
}
