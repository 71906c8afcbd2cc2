// Finding the triangles that a ray, or a moving shape, may meet.
#ifndef SP_SCENE_QUERIES_PROBE_H
#define SP_SCENE_QUERIES_PROBE_H

#include "scene/scene.h"

#include <southpaw/collision.h>

// A triangle in the world, clockwise from its front even if its object is mirrored.
typedef struct sp_candidate {
    uint32_t object;
    int triangle;
    sp_vec3 corners[3];
    bool swapped; // Its last two corners changed places for that.
    bool double_sided;
} sp_candidate;

// Settles ties, so that no answer depends on the shape of a tree. Any comes before none.
static inline bool sp_candidate_precedes(const sp_candidate *a, const sp_candidate *b)
{
    return !b->object || a->object < b->object ||
           (a->object == b->object && a->triangle < b->triangle);
}

// A box whose centre moves along a ray.
typedef struct sp_probe {
    sp_ray ray;
    sp_vec3 extent;
    float limit;       // How far along the ray to look. `visit` lowers it as it finds things.
    unsigned left_out; // sp_object_flags
    sp_object_filter filter;
    void (*visit)(struct sp_probe *probe, const sp_candidate *candidate);
    void *user;
    bool object_done; // `visit` sets it to skip the rest of an object's triangles.
} sp_probe;

// Visits every triangle that the box meets, up to its limit, and some others nearby.
void sp_probe_scene(sp_scene *scene, sp_probe *probe);

#endif
