// A mover that wanders over seeded hills and rubble.
#include "suite.h"

enum {
    CELLS = 16,
    ROCKS = 40,
    TRIANGLES = 2 * CELLS * CELLS + 12 * ROCKS,
    LEGS = 40,
    LEG_FRAMES = 60
};

#define FRAME (1.0f / 60)

// Adds an object, and appends its triangles.
static triangle *add(sp_scene *scene, const sp_geometry *shape, sp_mat4 world, triangle *end)
{
    sp_object object = stage_object(scene, (sp_object_desc){sp_mesh_create(scene, shape)});
    assert_ok(sp_object_set_transform(scene, object, world));
    for (int i = 0; i < shape->index_count / 3; i++) {
        *end++ = reference_triangle(shape, i, world);
    }
    return end;
}

// A bowl, whose rim is too steep to leave by.
static triangle *add_land(sp_scene *scene, uint64_t seed, float roughness, int rocks)
{
    triangle *triangles = test_calloc(TRIANGLES, sizeof *triangles);
    sp_geometry *land = sp_geometry_create(
        &(sp_shape){SP_SHAPE_PLANE, {CELLS, 0, CELLS}, .columns = CELLS, .rows = CELLS});
    for (int i = 0; i < land->vertex_count; i++) {
        sp_vec3 *at = &land->vertices[i].position;
        bool rim = fmaxf(fabsf(at->x), fabsf(at->z)) > CELLS / 2.0f - 0.5f;
        at->y = rim ? 9 : test_random_between(&seed, 0, roughness);
    }
    triangle *end = add(scene, land, sp_mat4_identity(), triangles);
    sp_geometry *box = sp_geometry_create(&(sp_shape){0});
    for (int i = 0; i < rocks; i++) {
        sp_mat4 world = stage_random_transform(&seed, 7);
        world.m[3][1] = test_random_between(&seed, 0, 1.5f);
        end = add(scene, box, world, end);
    }
    sp_geometry_destroy(land);
    sp_geometry_destroy(box);
    return triangles;
}

static double least_gap(const triangle *triangles, sp_vec3 feet)
{
    sp_capsule body = {{feet.x, feet.y + 0.3f, feet.z}, {feet.x, feet.y + 1.5f, feet.z}, 0.3f};
    double least = INFINITY;
    for (int i = 0; i < TRIANGLES; i++) {
        least = fmin(least, reference_gap(&triangles[i], body, 0.01));
    }
    return least;
}

static sp_vec3 random_walk(uint64_t *seed)
{
    float angle = test_random_between(seed, -SP_PI, SP_PI);
    float speed = test_random_between(seed, 1, 8);
    return (sp_vec3){speed * sp_sin(angle), 0, speed * sp_cos(angle)};
}

static void it_never_sinks_into_rubble_or_hovers_and_a_twin_does_the_same(void **state)
{
    uint64_t seed = 31;
    triangle *triangles = add_land(*state, seed, 1.2f, ROCKS);
    sp_mover mover = {.position = {0, 6, 0}};
    float covered = 0;
    for (int leg = 0; leg < LEGS; leg++) {
        sp_vec3 walk = random_walk(&seed);
        sp_mover_jump(&mover, leg % 2 ? 1.5f : 0);
        sp_mover twin = mover;
        for (int i = 0; i < LEG_FRAMES; i++) {
            assert_ok(sp_mover_update(&mover, *state, walk, FRAME));
            covered += sp_vec2_length((sp_vec2){mover.velocity.x, mover.velocity.z}) * FRAME;
            double gap = i % 4 ? 0 : least_gap(triangles, mover.position);
            assert_true(gap > -1e-3 && (!mover.ground.id || gap < 1e-3) &&
                        mover.position.y > -1e-3);
        }
        // The twin meets another tree, with the same objects in it.
        for (int i = 0; i < LEG_FRAMES; i++) {
            sp_object passing =
                add_block(*state, (sp_vec3){-9, 20, (float)i}, (sp_vec3){9, 21, 99});
            assert_ok(sp_mover_update(&twin, *state, walk, FRAME));
            sp_object_destroy(*state, passing);
        }
        assert_memory_equal(&twin.position, &mover.position, sizeof(sp_vec3));
    }
    assert_true(covered > LEGS);
    test_free(triangles);
}

// To shake is to go back and forth, or up and down, in frame after frame.
static void it_never_shakes_or_loses_ground_among_rubble_and_finds_a_footing(void **state)
{
    uint64_t seed = 32;
    test_free(add_land(*state, seed, 1.2f, ROCKS));
    for (int leg = 0; leg < LEGS; leg++) {
        sp_mover mover = {.position = stage_random_point(&seed, -6, 6)};
        mover.position.y = 4;
        sp_vec3 walk = random_walk(&seed);
        sp_vec3 last = {0};
        int reversals = 0;
        for (int i = 0; i < 4 * LEG_FRAMES; i++) {
            sp_mover before = mover;
            assert_ok(sp_mover_update(&mover, *state, walk, FRAME));
            sp_vec3 gone = sp_vec3_subtract(mover.position, before.position);
            assert_true(!before.ground.id || !mover.ground.id || sp_vec3_dot(gone, walk) >= 0);
            if (sp_vec3_length(gone) > 1e-3f) {
                reversals += sp_vec3_dot(sp_vec3_normalize(gone), last) < -0.5f;
                last = sp_vec3_normalize(gone);
            }
        }
        assert_in_range(reversals, 0, 4);
        for (int i = 0; i < LEG_FRAMES; i++) {
            assert_ok(sp_mover_update(&mover, *state, (sp_vec3){0}, FRAME));
        }
        assert_true(mover.ground.id);
    }
}

static void gentle_hills_neither_slow_it_nor_throw_it_off(void **state)
{
    uint64_t seed = 33;
    test_free(add_land(*state, seed, 0.8f, 0));
    for (int leg = 0; leg < LEGS; leg++) {
        sp_mover mover = {.position = stage_random_point(&seed, -2, 2)};
        mover.position.y = 1;
        assert_ok(sp_mover_update(&mover, *state, (sp_vec3){0}, 1));
        sp_vec3 walk = random_walk(&seed);
        for (int i = 0; i < LEG_FRAMES / 2; i++) {
            assert_ok(sp_mover_update(&mover, *state, walk, FRAME));
            assert_true(mover.ground.id);
            assert_vec3(mover.velocity, walk.x, 0, walk.z, 1e-3);
        }
    }
}

const struct CMUnitTest rough_ground_tests[] = {
    scene_test(it_never_sinks_into_rubble_or_hovers_and_a_twin_does_the_same),
    scene_test(it_never_shakes_or_loses_ground_among_rubble_and_finds_a_footing),
    scene_test(gentle_hills_neither_slow_it_nor_throw_it_off),
    {0},
};
