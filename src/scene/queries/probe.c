// The search moves each box into the world, and not the ray into the mesh, so it needs no inverse:
// it works on a flattened object, and a sphere stays a sphere on a stretched one.
#include "scene/queries/probe.h"

#include "scene/queries/index.h"
#include "scene/tree.h"

typedef struct search {
    sp_scene *scene;
    sp_probe *probe;
    sp_vec3 slowness; // The reciprocals of the ray's direction, kept finite.
    uint32_t layers;
    uint32_t ignored;
    const sp_object_record *object;
    const sp_mesh_record *mesh;
    float rounding; // Of the boxes being tried.
    sp_candidate candidate;
} search;

static float slowness_of(float speed)
{
    return 1 / (fabsf(speed) > 1e-30f ? speed : 1e-30f);
}

// Where the ray enters a box in the world, or infinity if it does not within its limit.
static float entry_of(const search *state, const sp_box *box)
{
    sp_vec3 ahead = sp_vec3_subtract(sp_narrow(box->center), state->probe->ray.origin);
    sp_vec4 extent = sp_vec4_add(box->extent, sp_widen(state->probe->extent));
    float padding = state->rounding +
                    SP_ROUNDING * (sp_sum_of_sizes(sp_widen(ahead)) + sp_sum_of_sizes(extent));
    sp_vec3 reach = sp_vec3_add(sp_narrow(extent), (sp_vec3){padding, padding, padding});
    sp_vec3 low = sp_vec3_multiply(sp_vec3_subtract(ahead, reach), state->slowness);
    sp_vec3 high = sp_vec3_multiply(sp_vec3_add(ahead, reach), state->slowness);
    sp_vec3 enter = sp_vec3_max((sp_vec3){0}, sp_vec3_min(low, high));
    sp_vec3 leave = sp_vec3_max(low, high);
    float entry = enter.x > enter.y ? enter.x : enter.y;
    entry = enter.z > entry ? enter.z : entry;
    bool meets = entry <= leave.x && entry <= leave.y && entry <= leave.z;
    return meets && entry <= state->probe->limit ? entry : INFINITY;
}

static void visit(search *state, int triangle)
{
    state->candidate.triangle = triangle;
    if (!state->probe->object_done) {
        state->probe->visit(state->probe, &state->candidate);
    }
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
    visit(state, (int)triangle);
}

typedef struct pending_node {
    uint32_t index;
    float entry;
} pending_node;

static void push_nearer_last(pending_node *top, pending_node first, pending_node second)
{
    top[0] = first.entry <= second.entry ? second : first;
    top[1] = first.entry <= second.entry ? first : second;
}

static pending_node approach(const search *state, uint32_t index)
{
    sp_box box = sp_affine_box(&state->object->world, &state->mesh->tree->nodes[index].box);
    return (pending_node){index, entry_of(state, &box)};
}

static void search_tree(search *state, const sp_tree *tree)
{
    pending_node stack[SP_TREE_MAX_DEPTH + 1] = {{0, 0}};
    for (int height = 1; height > 0 && !state->probe->object_done;) {
        pending_node top = stack[--height];
        const sp_tree_node *node = &tree->nodes[top.index];
        if (top.entry > state->probe->limit) {
            continue;
        }
        for (uint32_t i = 0; i < node->count; i++) {
            visit_triangle(state, tree->order[node->first + i]);
        }
        if (!node->count) {
            push_nearer_last(stack + height, approach(state, top.index + 1),
                             approach(state, node->first));
            height += 2;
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
            visit(state, triangle);
        }
    }
}

static void search_mesh(search *state, sp_mesh_record *mesh)
{
    const sp_tree *tree = sp_tree_of(mesh);
    state->mesh = mesh;
    if (tree) {
        search_tree(state, tree);
        return;
    }
    for (int i = 0; i < mesh->triangle_count; i++) {
        visit_triangle(state, (uint32_t)i);
    }
}

static bool is_ignored(const search *state, uint32_t slot)
{
    while (state->ignored && slot && slot != state->ignored) {
        slot = sp_object_at(state->scene, slot)->parent;
    }
    return slot && slot == state->ignored;
}

static void search_object(search *state, uint32_t slot)
{
    sp_scene *scene = state->scene;
    sp_probe *probe = state->probe;
    const sp_object_record *object = sp_object_at(scene, slot);
    if (!sp_object_takes_part(object, probe->left_out) ||
        !(object->inherited_layers & state->layers)) {
        return;
    }
    state->rounding = sp_rounding_of(object);
    if (entry_of(state, &object->box) > probe->limit || is_ignored(state, slot)) {
        return;
    }
    state->object = object;
    state->candidate = (sp_candidate){
        .object = slot,
        .swapped = object->mirrored,
        .double_sided = sp_material_at(scene, object->material)->desc.double_sided,
    };
    probe->object_done = false;
    sp_mesh_record *mesh = sp_mesh_at(scene, object->mesh);
    const sp_vec3 *posed = scene->pose_hooks ? scene->pose_hooks->positions(scene, slot) : NULL;
    if (posed) {
        search_posed(state, mesh, posed);
    } else {
        search_mesh(state, mesh);
    }
}

static pending_node approach_objects(search *state, const sp_box_tree *tree, uint32_t index)
{
    sp_box box = sp_box_from_bounds(tree->nodes[index].bounds);
    state->rounding = SP_ROUNDING * sp_sum_of_sizes(box.center);
    return (pending_node){index, entry_of(state, &box)};
}

static void search_objects(search *state, const sp_box_tree *tree)
{
    pending_node stack[SP_BOX_TREE_MAX_DEPTH + 1] = {{tree->root, 0}};
    for (int height = tree->root ? 1 : 0; height > 0; state->scene->steps++) {
        pending_node top = stack[--height];
        if (top.entry > state->probe->limit) {
            continue;
        }
        const sp_box_node *node = &tree->nodes[top.index];
        if (node->height) {
            push_nearer_last(stack + height, approach_objects(state, tree, node->children[0]),
                             approach_objects(state, tree, node->children[1]));
            height += 2;
        } else {
            search_object(state, top.index / 2);
        }
    }
}

void sp_probe_scene(sp_scene *scene, sp_probe *probe)
{
    sp_vec3 direction = probe->ray.direction;
    sp_object_filter filter = probe->filter;
    search state = {
        .scene = scene,
        .probe = probe,
        .slowness = {slowness_of(direction.x), slowness_of(direction.y), slowness_of(direction.z)},
        .layers = filter.layers ? filter.layers : UINT32_MAX,
        .ignored =
            sp_pool_get(&scene->objects, filter.ignore.id) ? sp_slot_of(filter.ignore.id) : 0,
    };
    const sp_box_tree *tree = sp_scene_index(scene);
    if (tree) {
        search_objects(&state, tree);
        return;
    }
    for (uint32_t slot = 1; slot < scene->objects.slot_count; slot++) {
        search_object(&state, slot);
    }
    scene->steps += scene->objects.slot_count;
}
