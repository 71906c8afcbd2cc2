// Keeping a tree over a scene's objects up to date.
#ifndef SP_SCENE_QUERIES_INDEX_H
#define SP_SCENE_QUERIES_INDEX_H

#include "scene/queries/box_tree.h"
#include "scene/scene.h"

// Some roundings of a float, as a share of it.
#define SP_ROUNDING 1e-6f

static inline float sp_sum_of_sizes(sp_vec4 v)
{
    return fabsf(v.x) + fabsf(v.y) + fabsf(v.z);
}

// How far outside its box rounding may put an object's triangles.
static inline float sp_rounding_of(const sp_object_record *object)
{
    return SP_ROUNDING *
           (sp_sum_of_sizes(object->box.center) + sp_sum_of_sizes(object->box.extent) +
            sp_sum_of_sizes(sp_row_of(&object->world, 3)));
}

// Places the scene, and gives a tree whose items are the slots of the objects that have triangles.
// NULL if memory runs out, or if so much keeps changing that it is quicker to try every object.
const sp_box_tree *sp_scene_index(sp_scene *scene);

#endif
