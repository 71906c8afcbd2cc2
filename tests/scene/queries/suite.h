// What the tests of queries, movers and following cameras share.
#ifndef SP_TESTS_SCENE_QUERIES_SUITE_H
#define SP_TESTS_SCENE_QUERIES_SUITE_H

#include "scene/stage.h"

#include <southpaw/mover.h>

// Each list ends at a test with no name.
extern const struct CMUnitTest camera_tests[];
extern const struct CMUnitTest change_tests[];
extern const struct CMUnitTest rough_ground_tests[];
extern const struct CMUnitTest sweep_tests[];

#define assert_object(actual, expected) assert_int_equal((actual).id, (expected).id)

// Adds a box between two corners.
static inline sp_object add_block(sp_scene *scene, sp_vec3 low, sp_vec3 high)
{
    return stage_object(scene, (sp_object_desc){stage_mesh(scene, (sp_shape){0}),
                                                .position = sp_vec3_lerp(low, high, 0.5f),
                                                .scale = sp_vec3_subtract(high, low)});
}

// Adds a square of many triangles, 60 wide, that rises along +Z and is then turned to the right.
static inline sp_object add_slope(sp_scene *scene, sp_vec3 center, float degrees, float yaw)
{
    sp_shape shape = {SP_SHAPE_PLANE, {60, 0, 60}, .columns = 40, .rows = 40};
    return stage_object(
        scene, (sp_object_desc){stage_mesh(scene, shape), .position = center,
                                .rotation = sp_quat_from_euler(-sp_radians(degrees), yaw, 0)});
}

// --- reference.c: searches and plain formulas, which share no arithmetic with the library ---

typedef struct triangle {
    double corners[3][3];
} triangle;

// A triangle of an indexed geometry in the world, clockwise from its front.
triangle reference_triangle(const sp_geometry *geometry, int index, sp_mat4 world);

// How far a point is in front of a triangle's plane.
double reference_height(const triangle *target, sp_vec3 point);

// The gap to a capsule, which is below 0 if they overlap. A gap above `enough` may be understated,
// though not to below that.
double reference_gap(const triangle *target, sp_capsule capsule, double enough);

// The fraction of an offset at which a capsule that starts clear first touches, or INFINITY.
double reference_sweep(const triangle *target, sp_capsule capsule, sp_vec3 offset);

// The distance along a ray to a triangle's front, or INFINITY.
double reference_ray(const triangle *target, sp_ray ray);

#endif
