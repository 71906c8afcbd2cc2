// The nodes of one scene, with their instances and skins.
#include "base/text.h"
#include "model/gltf/accessors.h"

#include <stdlib.h>
#include <string.h>

typedef struct tree {
    sp_gltf *file;
    sp_gltf_node *nodes; // The file's.
    // The description's, which move to its arena once their number is known.
    sp_model_node *placed;
    size_t capacity;
    int count;
} tree;

// --- The hierarchy ---

static void find_parents(const tree *scene)
{
    int count = scene->file->counts[SP_GLTF_NODES];
    for (int i = 0; i < count; i++) {
        scene->nodes[i] = (sp_gltf_node){.parent = SP_NONE, .index = SP_NONE};
    }
    for (int i = 0; i < count; i++) {
        sp_gltf_value node = sp_gltf_at(scene->file, SP_GLTF_NODES, i);
        SP_GLTF_EACH (reference, sp_gltf_array(node, "children")) {
            sp_gltf_value child = sp_gltf_resolve(reference, SP_GLTF_NODES);
            if (child.json && scene->nodes[child.index].parent != SP_NONE) {
                sp_gltf_fail(child, "it is a child twice, which glTF forbids");
            } else if (child.json) {
                scene->nodes[child.index].parent = i;
            }
        }
    }
}

// Each climb stops at a node whose depth is known.
static void check_depths(const tree *scene, sp_gltf_value root)
{
    sp_gltf_node *nodes = scene->nodes;
    for (int i = 0; i < scene->file->counts[SP_GLTF_NODES]; i++) {
        int steps = 0;
        int above = i;
        for (; above != SP_NONE && !nodes[above].depth && steps <= SP_MAX_MODEL_DEPTH; steps++) {
            above = nodes[above].parent;
        }
        int depth = steps + (above == SP_NONE ? 0 : nodes[above].depth);
        if (depth > SP_MAX_MODEL_DEPTH) {
            sp_gltf_fail(root, "its nodes form a loop, or are nested beyond the limit of %d",
                         SP_MAX_MODEL_DEPTH);
            return;
        }
        for (int node = i; node != above; node = nodes[node].parent) {
            nodes[node].depth = depth--;
        }
    }
}

// --- Nodes ---

// The result moves when another is added.
static sp_model_node *add_node(tree *scene, sp_gltf_value where, int parent)
{
    if (!sp_gltf_spend(where, 2, sizeof(sp_model_node))) {
        return NULL;
    }
    if (!SP_RESERVE(scene->placed, scene->capacity, scene->count + 1)) {
        scene->file->failed = true;
        return NULL;
    }
    sp_model_node *node = &scene->placed[scene->count++];
    *node = (sp_model_node){.name = "", .parent = parent, .mesh = SP_NONE, .skin = SP_NONE};
    return node;
}

typedef struct placement {
    float translation[3], rotation[4], scale[3];
} placement;

static const placement unmoved = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};

static void set_placement(sp_model_node *node, const placement *place)
{
    node->position = sp_gltf_vector(place->translation);
    node->rotation = sp_gltf_unit_rotation(place->rotation);
    node->scale = (sp_vec3){place->scale[0], place->scale[1], place->scale[2]};
    node->transform = sp_mat4_compose(node->scale, node->rotation, node->position);
}

// Adds a node with only its name and transform, and returns its index.
static int place_node(tree *scene, sp_gltf_value item, int parent)
{
    sp_model_node *node = add_node(scene, item, parent);
    if (!node) {
        return SP_NONE;
    }
    node->name = sp_gltf_name(item);
    float matrix[16];
    if (sp_gltf_numbers(item, "matrix", matrix, 16)) {
        node->transform = sp_gltf_matrix(matrix);
        sp_mat4_decompose(node->transform, &node->scale, &node->rotation, &node->position);
    } else {
        placement place = unmoved;
        sp_gltf_numbers(item, "translation", place.translation, 3);
        sp_gltf_numbers(item, "rotation", place.rotation, 4);
        sp_gltf_numbers(item, "scale", place.scale, 3);
        set_placement(node, &place);
    }
    return scene->nodes[item.index].index = scene->count - 1;
}

// Each instance becomes a child of the node. False if the node has none.
static bool add_instances(tree *scene, sp_gltf_value item)
{
    sp_gltf_value attributes =
        sp_gltf_object(sp_gltf_extension(item, "EXT_mesh_gpu_instancing"), "attributes");
    const sp_gltf_accessor *parts[] = {
        sp_gltf_get_accessor(attributes, "TRANSLATION", 3, 3),
        sp_gltf_get_accessor(attributes, "ROTATION", 4, 4),
        sp_gltf_get_accessor(attributes, "SCALE", 3, 3),
    };
    const sp_gltf_accessor *any = parts[0] ? parts[0] : parts[1] ? parts[1] : parts[2];
    if (!any || !sp_gltf_spend(item, any->count, sizeof(placement))) {
        return false;
    }
    for (size_t i = 0; i < any->count; i++) {
        placement place = unmoved;
        float *numbers[] = {place.translation, place.rotation, place.scale};
        for (size_t k = 0; k < SP_COUNT_OF(parts); k++) {
            if (parts[k] &&
                (parts[k]->count != any->count || !sp_gltf_read_element(parts[k], i, numbers[k]))) {
                sp_gltf_fail(item, "its instances' attributes differ in count, or are not finite");
            }
        }
        sp_model_node *instance = add_node(scene, item, scene->nodes[item.index].index);
        if (!instance) {
            break;
        }
        set_placement(instance, &place);
    }
    return true;
}

// Until the skins are read, a node's `skin` is the file's index.
static void show_mesh(tree *scene, sp_gltf_value item)
{
    const sp_gltf_mesh *mesh = sp_gltf_get_mesh(sp_gltf_follow(item, "mesh", SP_GLTF_MESHES));
    if (!mesh || mesh->index == SP_NONE) {
        return;
    }
    sp_gltf_node *node = &scene->nodes[item.index];
    node->target_count = mesh->target_count;
    node->first_shown = node->index + add_instances(scene, item);
    node->shown_count = scene->count - node->first_shown;
    const float *weights = sp_gltf_weights(item, mesh->target_count);
    sp_gltf_value skin = sp_gltf_follow(item, "skin", SP_GLTF_SKINS);
    for (int i = node->first_shown; i < scene->count; i++) {
        scene->placed[i].mesh = mesh->index;
        scene->placed[i].weights = weights ? weights : mesh->weights;
        scene->placed[i].skin = skin.json && mesh->joints_needed ? skin.index : SP_NONE;
    }
}

// Its depth was checked.
static void show_branch(tree *scene, sp_gltf_value item, int parent)
{
    bool is_new = item.json && scene->nodes[item.index].index == SP_NONE;
    int index = is_new ? place_node(scene, item, parent) : SP_NONE;
    if (index == SP_NONE) {
        return;
    }
    scene->placed[index].camera = sp_gltf_camera(item);
    scene->placed[index].light = sp_gltf_light(item);
    show_mesh(scene, item);
    SP_GLTF_EACH (child, sp_gltf_array(item, "children")) {
        show_branch(scene, sp_gltf_resolve(child, SP_GLTF_NODES), index);
    }
}

// --- Skins ---

// A joint outside the scene is added with its ancestors, and without what they show.
static int place_joint(tree *scene, int node)
{
    if (node == SP_NONE || scene->nodes[node].index != SP_NONE) {
        return node == SP_NONE ? SP_NONE : scene->nodes[node].index;
    }
    int parent = place_joint(scene, scene->nodes[node].parent);
    return place_node(scene, sp_gltf_at(scene->file, SP_GLTF_NODES, node), parent);
}

static void read_skin(tree *scene, sp_gltf_value item, sp_model_skin *skin)
{
    sp_gltf_value joints = sp_gltf_array(item, "joints");
    size_t count = (size_t)sp_gltf_length(joints);
    const sp_gltf_accessor *binds = sp_gltf_get_accessor(item, "inverseBindMatrices", 16, 16);
    if (binds && binds->count < count) {
        sp_gltf_fail(item, "it has %zu joints, and %zu inverse bind matrices", count, binds->count);
    }
    skin->joints = sp_gltf_keep(item, count, sizeof *skin->joints);
    skin->inverse_binds = sp_gltf_keep(item, count, sizeof *skin->inverse_binds);
    SP_GLTF_EACH (reference, joints) {
        int i = skin->joint_count++;
        float matrix[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
        if (binds && !sp_gltf_read_element(binds, (size_t)i, matrix)) {
            sp_gltf_fail(item, "an inverse bind matrix is not finite");
        }
        sp_gltf_value joint = sp_gltf_resolve(reference, SP_GLTF_NODES);
        skin->joints[i] = joint.json ? place_joint(scene, joint.index) : SP_NONE;
        skin->inverse_binds[i] = sp_gltf_matrix(matrix);
    }
}

static void attach_skin(tree *scene, sp_gltf_value item)
{
    sp_model_description *model = scene->file->model;
    const sp_gltf_node *node = &scene->nodes[item.index];
    int index = node->shown_count ? scene->placed[node->first_shown].skin : SP_NONE;
    if (index == SP_NONE) {
        return;
    }
    sp_gltf_item *entry = &scene->file->items[SP_GLTF_SKINS][index];
    if (!entry->made) {
        entry->made = &model->skins[model->skin_count++];
        read_skin(scene, sp_gltf_at(scene->file, SP_GLTF_SKINS, index), entry->made);
    }
    const sp_model_skin *skin = entry->made;
    const sp_gltf_mesh *mesh = sp_gltf_get_mesh(sp_gltf_follow(item, "mesh", SP_GLTF_MESHES));
    if (mesh && mesh->joints_needed > skin->joint_count) {
        sp_gltf_fail(item, "its mesh uses joint %d, and its skin has %d joints",
                     mesh->joints_needed - 1, skin->joint_count);
    }
    for (int i = 0; i < node->shown_count; i++) {
        scene->placed[node->first_shown + i].skin = (int)(skin - model->skins);
    }
}

// --- Scenes ---

static void refuse_scene(sp_gltf_value root, const char *wanted)
{
    const sp_model_description *model = root.file->model;
    sp_text names = {0};
    for (int i = 0; i < model->scene_count && names.length < SP_MESSAGE_SIZE; i++) {
        sp_text_print(&names, "%s%d \"%s\"", i ? ", " : "; it has ", i, model->scenes[i]);
    }
    sp_gltf_fail(root, "it has no scene \"%s\"%s", wanted, sp_text_string(&names));
    sp_text_free(&names);
}

// Absent if the file has no scenes.
static sp_gltf_value choose_scene(sp_gltf_value root)
{
    const sp_model_description *model = root.file->model;
    const char *wanted = root.file->source->desc.scene;
    if (!wanted || !*wanted) {
        sp_gltf_value chosen = sp_gltf_follow(root, "scene", SP_GLTF_SCENES);
        return chosen.json || !model->scene_count ? chosen
                                                  : sp_gltf_at(root.file, SP_GLTF_SCENES, 0);
    }
    for (int i = 0; i < model->scene_count; i++) {
        if (strcmp(model->scenes[i], wanted) == 0) {
            return sp_gltf_at(root.file, SP_GLTF_SCENES, i);
        }
    }
    char *end;
    long number = strtol(wanted, &end, 10);
    if (!*end && number >= 0 && number < model->scene_count) {
        return sp_gltf_at(root.file, SP_GLTF_SCENES, (int)number);
    }
    refuse_scene(root, wanted);
    return (sp_gltf_value){root.file};
}

static void show_scene(tree *scene, sp_gltf_value item)
{
    for (int i = 0; !item.json && i < scene->file->counts[SP_GLTF_NODES]; i++) {
        if (scene->nodes[i].parent == SP_NONE) {
            show_branch(scene, sp_gltf_at(scene->file, SP_GLTF_NODES, i), SP_NONE);
        }
    }
    // Some exporters list children too. Those come second, when most have found their parents.
    for (int pass = 0; pass < 2; pass++) {
        SP_GLTF_EACH (reference, sp_gltf_array(item, "nodes")) {
            sp_gltf_value node = sp_gltf_resolve(reference, SP_GLTF_NODES);
            if (node.json && (pass || scene->nodes[node.index].parent == SP_NONE)) {
                show_branch(scene, node, SP_NONE);
            }
        }
    }
}

const sp_gltf_node *sp_gltf_read_scene(sp_gltf_value root)
{
    sp_gltf *file = root.file;
    sp_model_description *model = file->model;
    tree scene = {file, sp_gltf_scratch(root, file->counts[SP_GLTF_NODES], sizeof(sp_gltf_node))};
    model->meshes = sp_gltf_keep(root, file->counts[SP_GLTF_MESHES], sizeof *model->meshes);
    model->skins = sp_gltf_keep(root, file->counts[SP_GLTF_SKINS], sizeof *model->skins);
    if (file->failed) {
        return NULL;
    }
    find_parents(&scene);
    check_depths(&scene, root);
    show_scene(&scene, choose_scene(root));
    for (int i = 0; !file->failed && i < file->counts[SP_GLTF_NODES]; i++) {
        attach_skin(&scene, sp_gltf_at(file, SP_GLTF_NODES, i));
    }
    model->nodes = sp_gltf_keep(root, scene.count, sizeof *model->nodes);
    if (model->nodes && scene.placed) {
        memcpy(model->nodes, scene.placed, scene.count * sizeof *model->nodes);
        model->node_count = scene.count;
    }
    free(scene.placed);
    return file->failed ? NULL : scene.nodes;
}
