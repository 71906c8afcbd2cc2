// Triangles are sorted along a Morton curve, and split where its leading digit changes. That takes
// linear time, so the first pick on a large mesh is no long stall.
//
// The search moves each box into the world, and not the ray into the mesh, so it needs no inverse:
// it works on a flattened object, and a sphere stays a sphere on a stretched one.
#include "scene/tree.h"

#include "base/memory.h"
#include "base/sort.h"

#include <stdlib.h>

enum {
    LEAF_TRIANGLES = 8,
    AXIS_BITS = 18,
    // A level uses up a digit of the code or, once those are spent, halves the triangles.
    MAX_DEPTH = 3 * AXIS_BITS + 32
};

typedef struct tree_node {
    sp_box box;
    uint32_t first; // A leaf's place in `order`; else the second child. The first comes next.
    uint32_t count; // 0 unless it is a leaf.
} tree_node;

struct sp_tree {
    tree_node *nodes;
    size_t node_count;
    size_t node_capacity;
    uint32_t *order;
};

// --- Building ---

static sp_bounds triangle_bounds(const sp_mesh_record *mesh, uint32_t triangle)
{
    const uint32_t *corners = mesh->corners + 3 * (size_t)triangle;
    sp_bounds bounds = {mesh->positions[corners[0]], mesh->positions[corners[0]]};
    return sp_bounds_add(sp_bounds_add(bounds, mesh->positions[corners[1]]),
                         mesh->positions[corners[2]]);
}

// A coordinate from -1 to 1 as AXIS_BITS bits, with two zeros after each.
static uint64_t spread(float coordinate)
{
    float last = (1 << AXIS_BITS) - 1;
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
    tree_node node = {.first = first, .count = end - first};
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
        node = (tree_node){.first = (uint32_t)tree->node_count};
        if (!added || !add_nodes(tree, mesh, sorted, middle, end, &second)) {
            return false;
        }
        *bounds = sp_bounds_merge(*bounds, second);
    }
    node.box = sp_box_from_bounds(*bounds);
    tree->nodes[index] = node;
    return true;
}

static sp_tree *create_tree(const sp_mesh_record *mesh)
{
    size_t count = (size_t)mesh->triangle_count;
    sp_tree *tree = sp_alloc(1, sizeof *tree);
    sp_sort_entry *entries = sp_alloc(count, sizeof *entries);
    sp_sorter sorter = {0};
    bool built = false;
    if (tree && entries) {
        encode_triangles(mesh, entries);
        const sp_sort_entry *sorted = sp_sort(&sorter, entries, count);
        tree->order = sp_alloc(count, sizeof *tree->order);
        sp_bounds bounds;
        built = sorted && tree->order && add_nodes(tree, mesh, sorted, 0, (uint32_t)count, &bounds);
    }
    sp_sorter_free(&sorter);
    free(entries);
    if (!built) {
        sp_tree_destroy(tree);
        return NULL;
    }
    return tree;
}

void sp_tree_destroy(sp_tree *tree)
{
    if (tree) {
        free(tree->nodes);
        free(tree->order);
        free(tree);
    }
}

// --- Searching ---

typedef struct search {
    sp_probe *probe;
    sp_vec3 slowness; // The reciprocals of the ray's direction, kept finite.
    const sp_object_record *object;
    const sp_mesh_record *mesh;
    float padding; // The probe's radius, and room for the rounding of the object's boxes.
    sp_candidate candidate;
} search;

static float slowness_of(float speed)
{
    return 1 / (fabsf(speed) > 1e-30f ? speed : 1e-30f);
}

static float sum_of_sizes(sp_vec4 v)
{
    return fabsf(v.x) + fabsf(v.y) + fabsf(v.z);
}

// Where the ray enters a box in the world, or infinity if it does not within its limit.
static float entry_of(const search *state, const sp_box *box)
{
    sp_vec3 ahead = sp_vec3_subtract(sp_narrow(box->center), state->probe->ray.origin);
    float padding =
        state->padding + 1e-6f * (sum_of_sizes(sp_widen(ahead)) + sum_of_sizes(box->extent));
    sp_vec3 reach = sp_vec3_add(sp_narrow(box->extent), (sp_vec3){padding, padding, padding});
    sp_vec3 low = sp_vec3_multiply(sp_vec3_subtract(ahead, reach), state->slowness);
    sp_vec3 high = sp_vec3_multiply(sp_vec3_add(ahead, reach), state->slowness);
    sp_vec3 enter = sp_vec3_max((sp_vec3){0}, sp_vec3_min(low, high));
    sp_vec3 leave = sp_vec3_max(low, high);
    float entry = enter.x > enter.y ? enter.x : enter.y;
    entry = enter.z > entry ? enter.z : entry;
    bool meets = entry <= leave.x && entry <= leave.y && entry <= leave.z;
    return meets && entry <= state->probe->limit ? entry : INFINITY;
}

static void visit_triangle(search *state, uint32_t triangle)
{
    const uint32_t *corners = state->mesh->corners + 3 * (size_t)triangle;
    sp_candidate *candidate = &state->candidate;
    for (int i = 0; i < 3; i++) {
        uint32_t vertex = corners[candidate->swapped ? (3 - i) % 3 : i];
        candidate->corners[i] =
            sp_affine_point(&state->object->world, state->mesh->positions[vertex]);
    }
    candidate->triangle = (int)triangle;
    state->probe->visit(state->probe, candidate);
}

typedef struct pending_node {
    uint32_t index;
    float entry;
} pending_node;

static pending_node approach(const search *state, uint32_t index)
{
    sp_box box = sp_affine_box(&state->object->world, &state->mesh->tree->nodes[index].box);
    return (pending_node){index, entry_of(state, &box)};
}

static void search_tree(search *state, const sp_tree *tree)
{
    pending_node stack[MAX_DEPTH + 1] = {{0, 0}};
    for (int height = 1; height > 0;) {
        pending_node top = stack[--height];
        const tree_node *node = &tree->nodes[top.index];
        if (top.entry > state->probe->limit) {
            continue;
        }
        for (uint32_t i = 0; i < node->count; i++) {
            visit_triangle(state, tree->order[node->first + i]);
        }
        if (!node->count) {
            pending_node first = approach(state, top.index + 1);
            pending_node second = approach(state, node->first);
            stack[height++] = first.entry <= second.entry ? second : first;
            stack[height++] = first.entry <= second.entry ? first : second;
        }
    }
}

// A tree would not outlast the frame, so each triangle's own box is tried.
static void search_posed(search *state, const sp_mesh_record *mesh, const sp_vec3 *positions)
{
    sp_candidate *candidate = &state->candidate;
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const uint32_t *corners = mesh->corners + 3 * (size_t)triangle;
        sp_bounds bounds = {positions[corners[0]], positions[corners[0]]};
        for (int i = 0; i < 3; i++) {
            candidate->corners[i] = positions[corners[candidate->swapped ? (3 - i) % 3 : i]];
            bounds = sp_bounds_add(bounds, candidate->corners[i]);
        }
        sp_box box = sp_box_from_bounds(bounds);
        if (entry_of(state, &box) <= state->probe->limit) {
            candidate->triangle = triangle;
            state->probe->visit(state->probe, candidate);
        }
    }
}

// With too few triangles for a tree, or no memory for one, every triangle is a candidate.
static void search_mesh(search *state, sp_mesh_record *mesh)
{
    if (!mesh->tree && mesh->triangle_count > 2 * LEAF_TRIANGLES) {
        mesh->tree = create_tree(mesh);
    }
    state->mesh = mesh;
    if (mesh->tree) {
        search_tree(state, mesh->tree);
        return;
    }
    for (int i = 0; i < mesh->triangle_count; i++) {
        visit_triangle(state, (uint32_t)i);
    }
}

void sp_probe_scene(sp_scene *scene, sp_probe *probe)
{
    sp_scene_place(scene);
    sp_vec3 direction = probe->ray.direction;
    search state = {
        .probe = probe,
        .slowness = {slowness_of(direction.x), slowness_of(direction.y), slowness_of(direction.z)},
    };
    for (uint32_t slot = 1; slot < scene->objects.slot_count; slot++) {
        const sp_object_record *object = sp_object_at(scene, slot);
        if (!sp_object_takes_part(object, probe->left_out)) {
            continue;
        }

        float size = sum_of_sizes(object->box.center) + sum_of_sizes(object->box.extent) +
                     sum_of_sizes(sp_row_of(&object->world, 3));
        state.padding = probe->radius + 1e-6f * size;
        if (entry_of(&state, &object->box) <= probe->limit) {
            state.object = object;
            state.candidate = (sp_candidate){
                .object = slot,
                .swapped = object->mirrored,
                .double_sided = sp_material_at(scene, object->material)->desc.double_sided,
            };
            sp_mesh_record *mesh = sp_mesh_at(scene, object->mesh);
            const sp_vec3 *posed =
                scene->pose_hooks ? scene->pose_hooks->positions(scene, slot) : NULL;
            if (posed) {
                search_posed(&state, mesh, posed);
            } else {
                search_mesh(&state, mesh);
            }
        }
    }
}
