// Triangles are sorted along a Morton curve, and split where its leading digit changes. That takes
// linear time, so the first pick on a large mesh is no long stall.
#include "scene/tree.h"

#include "base/memory.h"

enum {
    LEAF_TRIANGLES = 8
};

static sp_bounds triangle_bounds(const sp_mesh_record *mesh, uint32_t triangle)
{
    const uint32_t *corners = mesh->corners + 3 * (size_t)triangle;
    sp_bounds bounds = {mesh->positions[corners[0]], mesh->positions[corners[0]]};
    return sp_bounds_add(sp_bounds_add(bounds, mesh->positions[corners[1]]),
                         mesh->positions[corners[2]]);
}

// A coordinate from -1 to 1 as SP_TREE_AXIS_BITS bits, with two zeros after each.
static uint64_t spread(float coordinate)
{
    float last = (1 << SP_TREE_AXIS_BITS) - 1;
    uint64_t bits = (uint32_t)sp_clamp((coordinate + 1) * (last / 2), 0, last);
    bits = (bits | bits << 32) & 0x001f00000000ffffu;
    bits = (bits | bits << 16) & 0x001f0000ff0000ffu;
    bits = (bits | bits << 8) & 0x100f00f00f00f00fu;
    bits = (bits | bits << 4) & 0x10c30c30c30c30c3u;
    return (bits | bits << 2) & 0x1249249249249249u;
}

static void encode_triangles(const sp_mesh_record *mesh, sp_sort_entry *entries)
{
    sp_vec4 extent = mesh->box.extent;
    float scale = 1 / fmaxf(fmaxf(extent.x, extent.y), fmaxf(extent.z, FLT_MIN));
    for (uint32_t i = 0; i < (uint32_t)mesh->triangle_count; i++) {
        sp_vec3 center = sp_bounds_center(triangle_bounds(mesh, i));
        sp_vec3 at = sp_vec3_scale(sp_vec3_subtract(center, sp_narrow(mesh->box.center)), scale);
        entries[i] = (sp_sort_entry){spread(at.x) << 2 | spread(at.y) << 1 | spread(at.z), i};
    }
}

static uint32_t split(const sp_sort_entry *sorted, uint32_t first, uint32_t end)
{
    uint64_t differing = sorted[first].key ^ sorted[end - 1].key;
    if (!differing) {
        return first + (end - first) / 2;
    }
    uint64_t digit = (uint64_t)1 << (sp_bit_length(differing) - 1);
    uint32_t low = first;
    uint32_t high = end - 1;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(sorted[middle].key & digit ? &high : &low) = middle;
    }
    return high;
}

// Appends the nodes over sorted triangles `first` to `end`, and gives their bounds.
static bool add_nodes(sp_tree *tree, const sp_mesh_record *mesh, const sp_sort_entry *sorted,
                      uint32_t first, uint32_t end, sp_bounds *bounds)
{
    if (!SP_RESERVE(tree->nodes, tree->node_capacity, tree->node_count + 1)) {
        return false;
    }
    size_t index = tree->node_count++;
    sp_tree_node node = {.first = first, .count = end - first};
    if (node.count <= LEAF_TRIANGLES) {
        *bounds = sp_bounds_empty();
        for (uint32_t i = first; i < end; i++) {
            tree->order[i] = sorted[i].item;
            *bounds = sp_bounds_merge(*bounds, triangle_bounds(mesh, sorted[i].item));
        }
    } else {
        uint32_t middle = split(sorted, first, end);
        sp_bounds second;
        bool added = add_nodes(tree, mesh, sorted, first, middle, bounds);
        node = (sp_tree_node){.first = (uint32_t)tree->node_count};
        if (!added || !add_nodes(tree, mesh, sorted, middle, end, &second)) {
            return false;
        }
        *bounds = sp_bounds_merge(*bounds, second);
    }
    node.box = sp_box_from_bounds(*bounds);
    tree->nodes[index] = node;
    return true;
}

static bool build(sp_tree *tree, const sp_mesh_record *mesh)
{
    size_t count = (size_t)mesh->triangle_count;
    if (!SP_RESERVE(tree->entries, tree->entry_capacity, count) ||
        !SP_RESERVE(tree->order, tree->order_capacity, count)) {
        return false;
    }
    encode_triangles(mesh, tree->entries);
    const sp_sort_entry *sorted = sp_sort(&tree->sorter, tree->entries, count);
    tree->node_count = 0;
    sp_bounds bounds;
    return sorted && add_nodes(tree, mesh, sorted, 0, (uint32_t)count, &bounds);
}

static sp_tree *create(const sp_mesh_record *mesh)
{
    sp_tree *tree = sp_alloc(1, sizeof *tree);
    if (!tree || !build(tree, mesh)) {
        sp_tree_destroy(tree);
        return NULL;
    }
    free(tree->entries);
    sp_sorter_free(&tree->sorter);
    tree->entries = NULL;
    tree->entry_capacity = 0;
    tree->sorter = (sp_sorter){0};
    return tree;
}

const sp_tree *sp_tree_of(sp_mesh_record *mesh)
{
    if (mesh->triangle_count <= 2 * LEAF_TRIANGLES) {
        return NULL;
    }
    if (!mesh->tree) {
        mesh->tree = create(mesh);
    } else if (mesh->tree->stale) {
        mesh->tree->stale = !build(mesh->tree, mesh);
    }
    return mesh->tree && !mesh->tree->stale ? mesh->tree : NULL;
}
