// Moving a sphere through a scene.
#ifndef SP_SCENE_COLLISION_H
#define SP_SCENE_COLLISION_H

#include <southpaw/scene.h>

// A sphere that moves from `origin` to `origin + offset`.
typedef struct sp_sweep {
    sp_vec3 origin;
    sp_vec3 offset;
    float radius;
} sp_sweep;

typedef struct sp_contact {
    float share;    // Of the offset that is free: 1 if nothing is in the way.
    sp_vec3 normal; // From the surface to the sphere's centre.
} sp_contact;

// The first surface that the sphere meets. One that it already overlaps stops it only from going
// deeper, and the back of a one-sided triangle does not stop it at all.
sp_contact sp_sweep_scene(sp_scene *scene, sp_sweep sweep);

// Where the sphere ends up if it slides along what it meets. A level one keeps its height.
sp_vec3 sp_slide(sp_scene *scene, sp_sweep sweep, bool level);

#endif
