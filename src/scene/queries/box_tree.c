#include "scene/queries/box_tree.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>

// The room that a moved item's leaf gets on each side, as a share of its girth, so that most of its
// next moves leave the tree alone.
#define MARGIN 0.05f

// A leaf that has this many times its item's girth is fitted again.
#define MOST_SLACK 2

static void release_branch(sp_box_tree *tree, uint32_t branch)
{
    tree->nodes[branch].parent = tree->first_free;
    tree->first_free = branch;
}

static uint32_t take_branch(sp_box_tree *tree)
{
    uint32_t branch = tree->first_free;
    tree->first_free = tree->nodes[branch].parent;
    return branch;
}

static void add_unused_nodes(sp_box_tree *tree, size_t node_count)
{
    for (; tree->node_count < node_count; tree->node_count += 2) {
        tree->nodes[tree->node_count] = (sp_box_node){0};
        release_branch(tree, (uint32_t)tree->node_count + 1);
    }
}

bool sp_box_tree_reserve(sp_box_tree *tree, size_t count)
{
    if (!SP_RESERVE(tree->nodes, tree->node_capacity, 2 * count) ||
        !SP_RESERVE(tree->entries, tree->entry_capacity, count)) {
        return false;
    }
    add_unused_nodes(tree, 2 * count);
    return true;
}

void sp_box_tree_free(sp_box_tree *tree)
{
    free(tree->nodes);
    free(tree->entries);
}

// Makes a branch the parent of two nodes, and fits it around them.
static void join(sp_box_node *nodes, uint32_t branch, uint32_t first, uint32_t second)
{
    sp_box_node *a = &nodes[first];
    sp_box_node *b = &nodes[second];
    a->parent = b->parent = branch;
    nodes[branch].children[0] = first;
    nodes[branch].children[1] = second;
    nodes[branch].bounds = sp_bounds_merge(a->bounds, b->bounds);
    nodes[branch].height = 1 + (a->height > b->height ? a->height : b->height);
}

// --- Building ---

void sp_box_tree_empty(sp_box_tree *tree)
{
    size_t node_count = tree->node_count;
    tree->node_count = tree->entry_count = 0;
    tree->root = tree->first_free = 0;
    add_unused_nodes(tree, node_count);
}

void sp_box_tree_offer(sp_box_tree *tree, uint32_t item, sp_bounds bounds)
{
    tree->nodes[2 * (size_t)item].bounds = bounds;
    tree->entries[tree->entry_count++] = (sp_box_entry){sp_bounds_center(bounds), item};
}

static float along(sp_vec3 v, int axis)
{
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static int widest_axis(const sp_box_entry *entries, int count)
{
    sp_bounds bounds = {entries[0].center, entries[0].center};
    for (int i = 1; i < count; i++) {
        bounds = sp_bounds_add(bounds, entries[i].center);
    }
    sp_vec3 size = sp_bounds_size(bounds);
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

// Hoare's selection of the lower half. Pivots are hashed, since rows and rings defeat fixed ones.
static void halve(sp_box_entry *entries, int count, int axis)
{
    for (int first = 0, last = count - 1; first < last;) {
        int length = last - first + 1;
        int chosen = first + (int)(sp_hash_bytes(&length, sizeof length) % (uint64_t)length);
        float pivot = along(entries[chosen].center, axis);
        int low = first;
        int high = last;
        while (low <= high) {
            if (along(entries[low].center, axis) < pivot) {
                low++;
            } else if (along(entries[high].center, axis) > pivot) {
                high--;
            } else {
                sp_box_entry swapped = entries[low];
                entries[low++] = entries[high];
                entries[high--] = swapped;
            }
        }
        first = high < count / 2 ? low : first;
        last = low > count / 2 ? high : last;
    }
}

static uint32_t build(sp_box_tree *tree, sp_box_entry *entries, int count)
{
    if (count == 1) {
        return 2 * entries[0].item;
    }
    halve(entries, count, widest_axis(entries, count));
    uint32_t branch = take_branch(tree);
    uint32_t first = build(tree, entries, count / 2);
    join(tree->nodes, branch, first, build(tree, entries + count / 2, count - count / 2));
    return branch;
}

void sp_box_tree_build(sp_box_tree *tree)
{
    tree->root = tree->entry_count ? build(tree, tree->entries, (int)tree->entry_count) : 0;
    tree->nodes[tree->root].parent = 0;
}

// --- Changing ---

static float girth_of(sp_bounds bounds)
{
    sp_vec3 size = sp_bounds_size(bounds);
    return size.x + size.y + size.z;
}

static float joint_girth(const sp_box_node *a, const sp_box_node *b)
{
    return girth_of(sp_bounds_merge(a->bounds, b->bounds));
}

// Fits a branch again. If one child is two levels taller than the other, the short one changes
// places with the taller grandchild or, of equals, with the one that is farther from it.
static void balance(sp_box_node *nodes, uint32_t branch)
{
    const uint32_t *children = nodes[branch].children;
    bool second_is_taller = nodes[children[1]].height > nodes[children[0]].height;
    uint32_t tall = children[second_is_taller];
    uint32_t other = children[!second_is_taller];
    if (nodes[tall].height > nodes[other].height + 1) {
        const sp_box_node *a = &nodes[nodes[tall].children[0]];
        const sp_box_node *b = &nodes[nodes[tall].children[1]];
        bool second_rises = a->height == b->height
                                ? joint_girth(b, &nodes[other]) > joint_girth(a, &nodes[other])
                                : b->height > a->height;
        uint32_t rising = nodes[tall].children[second_rises];
        join(nodes, tall, other, nodes[tall].children[!second_rises]);
        other = rising;
    }
    join(nodes, branch, tall, other);
}

// Hangs a node where another hung from `parent`, and mends all that is above it.
static void replace(sp_box_tree *tree, uint32_t parent, uint32_t old, uint32_t node)
{
    sp_box_node *nodes = tree->nodes;
    nodes[node].parent = parent;
    *(parent ? &nodes[parent].children[nodes[parent].children[1] == old] : &tree->root) = node;
    for (; parent; parent = nodes[parent].parent) {
        balance(nodes, parent);
    }
}

static bool holds(const sp_box_tree *tree, uint32_t leaf)
{
    return tree->nodes[leaf].parent || tree->root == leaf;
}

void sp_box_tree_remove(sp_box_tree *tree, uint32_t item)
{
    sp_box_node *nodes = tree->nodes;
    uint32_t leaf = 2 * item;
    uint32_t branch = nodes[leaf].parent;
    if (branch) {
        uint32_t sibling = nodes[branch].children[nodes[branch].children[0] == leaf];
        replace(tree, nodes[branch].parent, branch, sibling);
        release_branch(tree, branch);
        nodes[leaf].parent = 0;
    } else if (tree->root == leaf) {
        tree->root = 0;
    }
}

// How much a node would grow to take a leaf, and how far apart their centres are. By
// growth alone, a branch that holds something as wide as the ground would draw every leaf to it.
static float remoteness(const sp_box_node *node, const sp_box_node *leaf)
{
    sp_vec3 apart =
        sp_vec3_subtract(sp_bounds_center(node->bounds), sp_bounds_center(leaf->bounds));
    float growth = joint_girth(node, leaf) - girth_of(node->bounds);
    return growth + fabsf(apart.x) + fabsf(apart.y) + fabsf(apart.z);
}

static void insert(sp_box_tree *tree, uint32_t leaf)
{
    sp_box_node *nodes = tree->nodes;
    uint32_t sibling = tree->root;
    if (!sibling) {
        tree->root = leaf;
        return;
    }
    while (nodes[sibling].height) {
        const uint32_t *children = nodes[sibling].children;
        sibling = children[remoteness(&nodes[children[1]], &nodes[leaf]) <
                           remoteness(&nodes[children[0]], &nodes[leaf])];
    }
    uint32_t parent = nodes[sibling].parent;
    uint32_t branch = take_branch(tree);
    join(nodes, branch, sibling, leaf);
    replace(tree, parent, sibling, branch);
}

void sp_box_tree_put(sp_box_tree *tree, uint32_t item, sp_bounds bounds)
{
    uint32_t leaf = 2 * item;
    if (holds(tree, leaf)) {
        sp_bounds old = tree->nodes[leaf].bounds;
        if (sp_bounds_contains(old, bounds.min) && sp_bounds_contains(old, bounds.max) &&
            girth_of(old) <= MOST_SLACK * girth_of(bounds)) {
            return;
        }
        sp_box_tree_remove(tree, item);
        float margin = MARGIN * girth_of(bounds);
        bounds.min = sp_vec3_subtract(bounds.min, (sp_vec3){margin, margin, margin});
        bounds.max = sp_vec3_add(bounds.max, (sp_vec3){margin, margin, margin});
    }
    tree->nodes[leaf].bounds = bounds;
    insert(tree, leaf);
}
