// Asking a scene what is in the way: rays, moving spheres and capsules, and overlaps.
//
// Queries meet triangles where they are drawn, poses included, and leave out objects that have
// SP_OBJECT_HIDDEN or SP_OBJECT_NO_COLLISION. The first one builds a tree over the objects, and
// later ones pay only for what has changed. On bad input they find nothing, and set the error.
#ifndef SOUTHPAW_QUERY_H
#define SOUTHPAW_QUERY_H

#include <southpaw/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

// Which objects a query sees. Zero, or NULL, is all of them.
typedef struct sp_object_filter {
    uint32_t layers;  // Only those that are in one of these. Default: all.
    sp_object ignore; // Not this one, or its descendants. A stale handle ignores nothing.
} sp_object_filter;

// All that is within `radius` of the line between two points.
typedef struct sp_capsule {
    sp_vec3 start;
    sp_vec3 end;
    float radius; // Above 0.
} sp_capsule;

// Where a moving shape first touches a triangle.
typedef struct sp_sweep_hit {
    sp_object object; // Zero if nothing is in the way.
    int triangle;     // In the object's mesh.
    float fraction;   // Of the offset that is free, from 0 to 1; 1 if nothing is in the way.
    sp_vec3 point;    // On the triangle, in the world.
    sp_vec3 normal;   // From there toward the shape, of unit length.
    float depth;      // How far the shape already overlapped that triangle, if it did.
} sp_sweep_hit;

// Finds the nearest triangle along a ray, as sp_scene_pick() does, up to `max_distance` lengths of
// its direction. That may be INFINITY.
SP_API sp_hit sp_scene_cast_ray(sp_scene *scene, sp_ray ray, float max_distance,
                                const sp_object_filter *filter);

// Moves a sphere by `offset`, and finds what it first touches. The back of a triangle stops it only
// if the material is double-sided. A triangle that it touches or overlaps at the start stops it, at
// a fraction of 0, only if it would go deeper: it can always slide along, or leave.
SP_API sp_sweep_hit sp_scene_sweep_sphere(sp_scene *scene, sp_vec3 center, float radius,
                                          sp_vec3 offset, const sp_object_filter *filter);

// The same for a capsule, which does not turn on the way.
SP_API sp_sweep_hit sp_scene_sweep_capsule(sp_scene *scene, sp_capsule capsule, sp_vec3 offset,
                                           const sp_object_filter *filter);

// Counts the objects that have a triangle within a sphere, from either side, and stores up to
// `capacity` of them, in no promised order. Meshes are hollow: being inside one is no overlap.
SP_API int sp_scene_overlap_sphere(sp_scene *scene, sp_vec3 center, float radius,
                                   const sp_object_filter *filter, sp_object *objects,
                                   int capacity);

// The same for a capsule.
SP_API int sp_scene_overlap_capsule(sp_scene *scene, sp_capsule capsule,
                                    const sp_object_filter *filter, sp_object *objects,
                                    int capacity);

#ifdef __cplusplus
}
#endif

#endif
