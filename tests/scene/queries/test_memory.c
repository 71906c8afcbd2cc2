// What queries allocate.
#include "suite.h"

#include "hardening/heap.h"

#include <southpaw/mesh.h>

enum {
    BALLS = 300
};

typedef struct row {
    sp_scene *scene;
    sp_geometry *shape;
    sp_mesh mesh;
    sp_object balls[BALLS];
} row;

static void add_row(row *made)
{
    made->shape = sp_geometry_create(&(sp_shape){SP_SHAPE_SPHERE, .columns = 8, .rows = 6});
    made->mesh = sp_mesh_create(made->scene, made->shape);
    for (int i = 0; i < BALLS; i++) {
        made->balls[i] =
            stage_object(made->scene, (sp_object_desc){made->mesh, .position = {2.0f * i, 0, 0}});
    }
}

static void raise_and_find(const row *made, int ball, float height)
{
    sp_vec3 place = {2.0f * ball, height, 0};
    assert_ok(sp_object_set_position(made->scene, made->balls[ball], place));
    sp_mover mover = {.position = {place.x, height + 1, 0}};
    assert_ok(sp_mover_update(&mover, made->scene, (sp_vec3){0}, 0.5f));
    assert_object(mover.ground, made->balls[ball]);
    assert_near(mover.position.y, height + 0.5, 1e-4);
}

static void reshape(const row *made)
{
    assert_ok(sp_mesh_set_vertices(made->scene, made->mesh, made->shape->vertices,
                                   made->shape->vertex_count));
}

static void a_steady_frame_of_moves_and_queries_allocates_nothing(void **state)
{
    row made = {*state};
    add_row(&made);
    for (int frame = 0; frame < 20; frame++) {
        if (frame == 4) {
            heap_fail_after(0);
        }
        reshape(&made);
        raise_and_find(&made, frame, 5);
    }
    assert_false(heap_stop_failing());
    sp_geometry_destroy(made.shape);
}

static void queries_are_right_and_leak_nothing_after_each_failed_allocation(void **state)
{
    sp_device *device = sp_scene_device(*state);
    size_t blocks = 0;
    for (size_t successes = 0, failed = 1; failed; successes++) {
        row made = {sp_scene_create(device, NULL)};
        add_row(&made);
        reshape(&made);
        heap_fail_after(successes);
        raise_and_find(&made, 1, 5);
        reshape(&made);
        raise_and_find(&made, 2, 7);
        failed = heap_stop_failing();
        sp_geometry_destroy(made.shape);
        sp_scene_destroy(made.scene);
        assert_ok(sp_device_present(device));
        assert_true(!successes || heap_in_use().blocks == blocks);
        blocks = heap_in_use().blocks;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(a_steady_frame_of_moves_and_queries_allocates_nothing),
        scene_test(queries_are_right_and_leak_nothing_after_each_failed_allocation),
    };
    return run_device_tests(tests);
}
