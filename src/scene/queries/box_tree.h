// A balanced tree over numbered boxes, which can come, go and move one at a time.
#ifndef SP_SCENE_QUERIES_BOX_TREE_H
#define SP_SCENE_QUERIES_BOX_TREE_H

#include <southpaw/math.h>

enum {
    // Siblings differ in height by 1 at most, so 2^24 items are under 1.45 * 24 levels deep.
    SP_BOX_TREE_MAX_DEPTH = 40
};

// Node 2 i is the leaf of item i, and the odd nodes are branches. There is no item 0, so node 0
// stands for none.
typedef struct sp_box_node {
    sp_bounds bounds;
    uint32_t children[2];
    uint32_t parent; // For a free branch, the next.
    int height;      // 0 for a leaf.
} sp_box_node;

typedef struct sp_box_entry {
    sp_vec3 center;
    uint32_t item;
} sp_box_entry;

// Zero is empty.
typedef struct sp_box_tree {
    sp_box_node *nodes;
    size_t node_count;
    size_t node_capacity;
    uint32_t root;
    uint32_t first_free;
    sp_box_entry *entries; // The items that wait for sp_box_tree_build().
    size_t entry_count;
    size_t entry_capacity;
} sp_box_tree;

// Makes room for the items below `count`. Nothing else allocates.
bool sp_box_tree_reserve(sp_box_tree *tree, size_t count);
void sp_box_tree_free(sp_box_tree *tree);

// To start afresh: empty the tree, offer it each item, and build it.
void sp_box_tree_empty(sp_box_tree *tree);
void sp_box_tree_offer(sp_box_tree *tree, uint32_t item, sp_bounds bounds);
void sp_box_tree_build(sp_box_tree *tree);

// Adds or moves an item, whose bounds are finite.
void sp_box_tree_put(sp_box_tree *tree, uint32_t item, sp_bounds bounds);

// Removes an item, if it is there.
void sp_box_tree_remove(sp_box_tree *tree, uint32_t item);

#endif
