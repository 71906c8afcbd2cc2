// What a capsule meets, standing or moving straight. Nothing here checks its input.
#ifndef SP_SCENE_QUERIES_SWEEP_H
#define SP_SCENE_QUERIES_SWEEP_H

#include "scene/values.h"

#include <southpaw/collision.h>

// The sine of the shallowest approach that counts, to what is already touched. Less is rounding,
// on a slide along the surface.
#define SP_LEAST_APPROACH 1e-5f

// A shape around a position that is given with each call, and what is in its way.
typedef struct sp_body {
    sp_scene *scene;
    sp_object_filter filter;
    sp_capsule shape;
} sp_body;

// How near counts as touching, so that a body that was moved to a surface is still at it once its
// position has been rounded.
float sp_body_slop(const sp_body *body, sp_vec3 position);

// As sp_scene_sweep_capsule().
sp_sweep_hit sp_body_sweep(const sp_body *body, sp_vec3 position, sp_vec3 offset);

// The triangle that a body overlaps most, among those that could stop it.
sp_sweep_hit sp_body_deepest(const sp_body *body, sp_vec3 position);

// As sp_scene_overlap_capsule().
int sp_body_overlaps(const sp_body *body, sp_vec3 position, sp_object *objects, int capacity);

#endif
