// Seeded random values, and comparisons, for the tests of the maths.
#ifndef SP_TESTS_MATH_SAMPLES_H
#define SP_TESTS_MATH_SAMPLES_H

#include "support/support.h"

#include <southpaw/math.h>

enum {
    TRIALS = 2000
};

static inline sp_vec3 random_vector(uint64_t *seed, float low, float high)
{
    sp_vec3 v;
    v.x = test_random_between(seed, low, high);
    v.y = test_random_between(seed, low, high);
    v.z = test_random_between(seed, low, high);
    return v;
}

static inline sp_quat random_rotation(uint64_t *seed)
{
    sp_vec3 axis = random_vector(seed, -1, 1);
    return sp_quat_from_axis(axis, test_random_between(seed, -7, 7));
}

// Scaled by 0.2 to 3, turned, and moved by up to 10.
static inline sp_mat4 random_world(uint64_t *seed)
{
    sp_vec3 scale = random_vector(seed, 0.2f, 3);
    sp_quat rotation = random_rotation(seed);
    return sp_mat4_compose(scale, rotation, random_vector(seed, -10, 10));
}

// The expected vector comes last, so that it may be a literal.
#define assert_vector(actual, tolerance, ...)                                                      \
    assert_near(sp_vec3_distance(actual, __VA_ARGS__), 0, tolerance)

#endif
