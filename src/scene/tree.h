// A bounding volume hierarchy over one mesh's triangles.
#ifndef SP_SCENE_TREE_H
#define SP_SCENE_TREE_H

#include "base/sort.h"
#include "scene/scene.h"

#include <stdlib.h>

enum {
    SP_TREE_AXIS_BITS = 18,
    // A level uses up a digit of a Morton code or, once those are spent, halves the triangles.
    SP_TREE_MAX_DEPTH = 3 * SP_TREE_AXIS_BITS + 32
};

typedef struct sp_tree_node {
    sp_box box;
    uint32_t first; // A leaf's place in `order`; else the second child. The first comes next.
    uint32_t count; // 0 unless it is a leaf.
} sp_tree_node;

typedef struct sp_tree {
    sp_tree_node *nodes;
    size_t node_count;
    size_t node_capacity;
    uint32_t *order;
    size_t order_capacity;
    bool stale; // The mesh has changed since.

    // Room to build in, which only a mesh that changes keeps.
    sp_sort_entry *entries;
    size_t entry_capacity;
    sp_sorter sorter;
} sp_tree;

// A mesh's tree, brought up to date. NULL if it has too few triangles to need one, or memory runs
// out.
const sp_tree *sp_tree_of(sp_mesh_record *mesh);

// Inline, so that the core needs none of src/scene/queries.
static inline void sp_tree_destroy(sp_tree *tree)
{
    if (tree) {
        free(tree->nodes);
        free(tree->order);
        free(tree->entries);
        sp_sorter_free(&tree->sorter);
        free(tree);
    }
}

#endif
