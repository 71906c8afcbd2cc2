// Sweeps and overlaps against brute force, among stretched, sheared, mirrored and flat objects.
#include "suite.h"

enum {
    OBJECTS = 30,
    TRIANGLES = 36, // Of each.
    TRIALS = 200
};

typedef struct heap {
    sp_object objects[OBJECTS];
    triangle triangles[OBJECTS][TRIANGLES];
} heap;

// The flat ones are among these.
static bool is_double_sided(int object)
{
    return object % 2 == 0;
}

static uint32_t layer_of(int object)
{
    return 1u << object % 3;
}

static heap *add_heap(sp_scene *scene, uint64_t *seed)
{
    heap *made = test_malloc(sizeof *made);
    sp_geometry *torus =
        sp_geometry_create(&(sp_shape){SP_SHAPE_TORUS, .radius = 0.8f, .columns = 6, .rows = 3});
    assert_int_equal(torus->index_count, 3 * TRIANGLES);
    sp_mesh mesh = sp_mesh_create(scene, torus);
    sp_material both = stage_material(scene, (sp_material_desc){.double_sided = true});
    for (int i = 0; i < OBJECTS; i++) {
        sp_mat4 shear = sp_mat4_scaling((sp_vec3){1, i % 6 != 0, 1});
        shear.m[0][2] = test_random_between(seed, -1, 1);
        sp_mat4 world = sp_mat4_multiply(shear, stage_random_transform(seed, 4));
        made->objects[i] =
            stage_object(scene, (sp_object_desc){mesh, is_double_sided(i) ? both : (sp_material){0},
                                                 .layers = layer_of(i)});
        assert_ok(sp_object_set_transform(scene, made->objects[i], world));
        for (int k = 0; k < TRIANGLES; k++) {
            made->triangles[i][k] = reference_triangle(torus, k, world);
        }
    }
    sp_geometry_destroy(torus);
    return made;
}

// Every other one is a sphere, and some are upright.
static sp_capsule random_capsule(uint64_t *seed, int trial)
{
    sp_vec3 start = stage_random_point(seed, -5, 5);
    sp_vec3 axis = trial % 4 == 1 ? stage_random_point(seed, -1, 1) : (sp_vec3){0, trial % 2, 0};
    return (sp_capsule){start, sp_vec3_add(start, axis), test_random_between(seed, 0.02f, 0.7f)};
}

static double least_gap(const heap *world, int object, sp_capsule capsule)
{
    double least = INFINITY;
    for (int i = 0; i < TRIANGLES; i++) {
        least = fmin(least, reference_gap(&world->triangles[object][i], capsule, 0));
    }
    return least;
}

// NAN if it starts in touch with something.
static double first_touch(const heap *world, sp_capsule capsule, sp_vec3 offset)
{
    double first = 1;
    for (int i = 0; i < OBJECTS; i++) {
        if (least_gap(world, i, capsule) <= 0) {
            return NAN;
        }
    }
    for (int i = 0; i < OBJECTS * TRIANGLES; i++) {
        const triangle *target = &world->triangles[i / TRIANGLES][i % TRIANGLES];
        if (is_double_sided(i / TRIANGLES) || reference_height(target, capsule.start) >= 0 ||
            reference_height(target, capsule.end) >= 0) {
            first = fmin(first, reference_sweep(target, capsule, offset));
        }
    }
    return first;
}

// The point is on the triangle that is named, and a radius along the normal is on the axis.
static void check_contact(const heap *world, sp_capsule capsule, sp_vec3 offset, sp_sweep_hit hit)
{
    int object = 0;
    while (object < OBJECTS - 1 && world->objects[object].id != hit.object.id) {
        object++;
    }
    const triangle *target = &world->triangles[object][hit.triangle];
    assert_near(reference_gap(target, (sp_capsule){hit.point, hit.point}, 1), 0, 1e-5);
    assert_near(sp_vec3_length(hit.normal), 1, 1e-6);
    sp_vec3 center = sp_vec3_add(hit.point, sp_vec3_scale(hit.normal, capsule.radius));
    center = sp_vec3_subtract(center, sp_vec3_scale(offset, hit.fraction));
    assert_near(sp_vec3_distance(capsule.start, center) + sp_vec3_distance(center, capsule.end),
                sp_vec3_distance(capsule.start, capsule.end), 1e-5);
    assert_true(hit.depth == 0 && sp_vec3_dot(hit.normal, offset) < 0);
}

static void sweeps_stop_where_brute_force_first_touches(void **state)
{
    uint64_t seed = 21;
    heap *world = add_heap(*state, &seed);
    int hits = 0;
    int misses = 0;
    for (int i = 0; i < TRIALS; i++) {
        sp_capsule capsule = random_capsule(&seed, i);
        sp_vec3 offset = sp_vec3_subtract(stage_random_point(&seed, -3, 3), capsule.start);
        offset = i % 5 ? offset : (sp_vec3){0, offset.y, 0};
        double expected = first_touch(world, capsule, offset);
        if (isnan(expected)) {
            continue;
        }
        sp_sweep_hit hit =
            i % 2 ? sp_scene_sweep_capsule(*state, capsule, offset, NULL)
                  : sp_scene_sweep_sphere(*state, capsule.start, capsule.radius, offset, NULL);
        assert_near(hit.fraction, expected, 1e-5);
        assert_int_equal(hit.object.id != 0, expected < 1);
        if (hit.object.id) {
            check_contact(world, capsule, offset, hit);
        }
        ++*(hit.object.id ? &hits : &misses);
    }
    assert_true(hits > TRIALS / 4 && misses > TRIALS / 10);
    test_free(world);
}

static void overlaps_list_what_brute_force_finds_in_the_layers_asked_for(void **state)
{
    uint64_t seed = 22;
    heap *world = add_heap(*state, &seed);
    int total = 0;
    for (int i = 0; i < TRIALS; i++) {
        sp_capsule capsule = random_capsule(&seed, i);
        capsule.radius *= 3;
        sp_object_filter filter = {test_random(&seed) % 8, world->objects[i % OBJECTS]};
        sp_object found[OBJECTS];
        int count = i % 2 ? sp_scene_overlap_capsule(*state, capsule, &filter, found, OBJECTS)
                          : sp_scene_overlap_sphere(*state, capsule.start, capsule.radius, &filter,
                                                    found, OBJECTS);
        total += count;
        for (int object = 0; object < OBJECTS; object++) {
            int listed = 0;
            for (int k = 0; k < count; k++) {
                listed += found[k].id == world->objects[object].id;
            }
            bool seen =
                object != i % OBJECTS && (!filter.layers || filter.layers & layer_of(object));
            assert_int_equal(listed, seen && least_gap(world, object, capsule) <= 0);
        }
    }
    assert_true(total > TRIALS / 2);
    test_free(world);
}

const struct CMUnitTest sweep_tests[] = {
    scene_test(sweeps_stop_where_brute_force_first_touches),
    scene_test(overlaps_list_what_brute_force_finds_in_the_layers_asked_for),
    {0},
};
