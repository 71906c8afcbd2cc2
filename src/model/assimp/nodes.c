// The hierarchy, flattened, and the reader's entry.
#include "base/hash.h"
#include "model/assimp/converter.h"

#include <assimp/cimport.h>
#include <assimp/version.h>

static double fbx_metres_per_unit(const struct aiScene *scene)
{
    const float *single = sp_assimp_property(scene, "UnitScaleFactor", AI_FLOAT);
    const double *precise = sp_assimp_property(scene, "UnitScaleFactor", AI_DOUBLE);
    double centimetres = single ? *single : precise ? *precise : 100;
    return centimetres > 0 ? centimetres / 100 : 1;
}

// An FBX file declares its units and its up axis. assimp 5.2 leaves the root as the identity, and
// later versions turn it and may scale it to centimetres, so both are worked out here for all.
static sp_mat4 find_root_transform(const sp_converter *work)
{
    const int32_t *up_axis = sp_assimp_property(work->scene, "UpAxis", AI_INT32);
    if (!up_axis) {
        return sp_convert_matrix(&work->scene->mRootNode->mTransformation);
    }
    float scale = (float)fbx_metres_per_unit(work->scene);
    sp_mat4 transform = sp_mat4_scaling((sp_vec3){scale, scale, scale});
    bool turns = *up_axis == 2 && !work->source->desc.z_up;
    return turns ? sp_mat4_multiply(transform, sp_model_z_to_y()) : transform;
}

// Gives at least as many as the description will have.
static bool count_nodes(const struct aiNode *node, int depth, size_t *count)
{
    if (depth > SP_MAX_MODEL_DEPTH) {
        return sp_fail("its nodes are nested beyond the limit of %d", SP_MAX_MODEL_DEPTH);
    }
    *count += 1 + (size_t)node->mNumMeshes;
    bool counted = true;
    for (unsigned i = 0; counted && i < node->mNumChildren; i++) {
        counted = count_nodes(node->mChildren[i], depth + 1, count);
    }
    return counted;
}

static sp_model_node *append_node(sp_model_description *model, int parent, sp_mat4 transform)
{
    sp_model_node *node = &model->nodes[model->node_count++];
    *node = (sp_model_node){
        .name = "", .parent = parent, .transform = transform, .mesh = SP_NONE, .skin = SP_NONE};
    sp_mat4_decompose(transform, &node->scale, &node->rotation, &node->position);
    return node;
}

static bool name_node(sp_converter *work, int index, const struct aiString *name)
{
    uint64_t hash = sp_hash_bytes(name->data, strlen(name->data));
    size_t known = work->names.count;
    uint32_t number;
    work->model->nodes[index].name = sp_convert_name(work, name);
    if (!work->model->nodes[index].name || !sp_weld(&work->names, &hash, &number)) {
        return false;
    }
    if (number == known) {
        work->named_nodes[number] = index;
    }
    return true;
}

int sp_converter_find_node(const sp_converter *work, const char *name, size_t length)
{
    uint64_t hash = sp_hash_bytes(name, length);
    uint32_t number;
    return sp_welder_find(&work->names, &hash, &number) ? work->named_nodes[number] : SP_NONE;
}

// Each mesh has its own bones, so each of several needs a node to itself.
static bool add_meshes(sp_converter *work, const struct aiNode *node, int own)
{
    sp_model_description *model = work->model;
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        unsigned mesh = node->mMeshes[i];
        if (!sp_convert_mesh(work, mesh)) {
            return false;
        }
        if (model->meshes[mesh].surface_count == 0) {
            continue;
        }
        if (node->mNumMeshes == 1) {
            model->nodes[own].mesh = (int)mesh;
        } else {
            append_node(model, own, sp_mat4_identity())->mesh = (int)mesh;
            work->mesh_children[own]++;
            model->added_node_count++;
        }
    }
    return true;
}

static bool add_node(sp_converter *work, const struct aiNode *node, int parent, sp_mat4 transform)
{
    int own = work->model->node_count;
    append_node(work->model, parent, transform);
    bool added = name_node(work, own, &node->mName) && add_meshes(work, node, own);
    for (unsigned i = 0; added && i < node->mNumChildren; i++) {
        const struct aiNode *child = node->mChildren[i];
        added = add_node(work, child, own, sp_convert_matrix(&child->mTransformation));
    }
    return added;
}

// Before 5.3, assimp lists the bones of a Half-Life model side by side, each placed as if it still
// had its parent.
static bool has_broken_skeleton(const struct aiNode *root)
{
    bool found = false;
    for (unsigned i = 0; i < root->mNumChildren; i++) {
        const struct aiNode *child = root->mChildren[i];
        found |= strcmp(child->mName.data, "<MDL_bones>") == 0 && child->mNumChildren > 1;
    }
    return found && aiGetVersionMajor() == 5 && aiGetVersionMinor() < 3;
}

bool sp_convert_nodes(sp_converter *work)
{
    sp_model_description *model = work->model;
    size_t count = 0;
    if (!count_nodes(work->scene->mRootNode, 1, &count)) {
        return false;
    }
    model->nodes = sp_converter_alloc(work, count, sizeof *model->nodes);
    model->meshes = sp_converter_alloc(work, work->scene->mNumMeshes, sizeof *model->meshes);
    work->named_nodes = sp_arena_alloc(&work->scratch, count, sizeof(int));
    work->mesh_children = sp_arena_alloc(&work->scratch, count, sizeof(int));
    if (!model->nodes || !model->meshes || !work->named_nodes || !work->mesh_children) {
        return false;
    }
    model->mesh_count = (int)work->scene->mNumMeshes;
    work->is_rigid = has_broken_skeleton(work->scene->mRootNode);
    if (work->is_rigid) {
        sp_model_warn(work->source, "its bones and clips are left out: they need assimp 5.3");
    }
    return add_node(work, work->scene->mRootNode, SP_NONE, find_root_transform(work));
}

static bool check_triangles(const sp_converter *work)
{
    bool found = false;
    for (int i = 0; i < work->model->mesh_count; i++) {
        found |= work->model->meshes[i].surface_count > 0;
    }
    if (found && work->has_points_or_lines) {
        sp_model_warn(work->source, "its points and lines are left out");
    }
    return found || sp_fail("the file holds no triangles%s",
                            work->has_points_or_lines ? ", only points or lines" : "");
}

bool sp_read_with_assimp(const sp_model_source *source, sp_model_description *model)
{
    sp_converter work = {source, sp_assimp_import(source), model,
                         .names.item_size = sizeof(uint64_t)};
    bool read = work.scene && sp_convert_materials(&work) && sp_convert_nodes(&work) &&
                check_triangles(&work) &&
                (work.is_rigid || (sp_convert_skins(&work) && sp_convert_clips(&work)));
    sp_welder_free(&work.names);
    sp_arena_free(&work.scratch);
    aiReleaseImport(work.scene);
    return read;
}
