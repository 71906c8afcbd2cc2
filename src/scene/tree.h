// Finding the triangles that a ray, or a moving sphere, may meet.
#ifndef SP_SCENE_TREE_H
#define SP_SCENE_TREE_H

#include "scene/scene.h"

// A bounding volume hierarchy over one mesh's triangles.
typedef struct sp_tree sp_tree;

void sp_tree_destroy(sp_tree *tree);

// A triangle in the world, clockwise from its front even if its object is mirrored.
typedef struct sp_candidate {
    uint32_t object;
    int triangle;
    sp_vec3 corners[3];
    bool swapped; // Its last two corners changed places for that.
    bool double_sided;
} sp_candidate;

typedef struct sp_probe {
    sp_ray ray;
    float radius;
    float limit;       // How far along the ray to look. `visit` lowers it as it finds things.
    unsigned left_out; // sp_object_flags
    void (*visit)(struct sp_probe *probe, const sp_candidate *candidate);
    void *user;
} sp_probe;

// Visits every triangle within the radius of the ray, up to its limit, and some others nearby.
void sp_probe_scene(sp_scene *scene, sp_probe *probe);

#endif
