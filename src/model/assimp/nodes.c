#include "model/assimp/nodes.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>

typedef struct builder {
    sp_model_tree *tree;
    const struct aiScene *scene;
    bool *mesh_seen;
    bool *material_seen;
    bool has_points_or_lines;
} builder;

// assimp's matrices are for columns. Negating Z on the way in and out negates the rest of Z's row
// and column.
static sp_mat4 convert_transform(const struct aiMatrix4x4 *m)
{
    return (sp_mat4){{
        {m->a1, m->b1, -m->c1, 0},
        {m->a2, m->b2, -m->c2, 0},
        {-m->a3, -m->b3, m->c3, 0},
        {m->a4, m->b4, -m->c4, 1},
    }};
}

static bool is_identity(sp_mat4 m)
{
    bool same = true;
    for (int i = 0; i < 16; i++) {
        same &= m.m[i / 4][i % 4] == (i / 4 == i % 4);
    }
    return same;
}

static double fbx_metres_per_unit(const sp_import *import)
{
    const float *single = sp_import_property(import, "UnitScaleFactor", AI_FLOAT);
    const double *precise = sp_import_property(import, "UnitScaleFactor", AI_DOUBLE);
    double centimetres = single ? *single : precise ? *precise : 100;
    return centimetres > 0 ? centimetres / 100 : 1;
}

// An FBX file declares its units and its up axis. Some versions of assimp put them into the root's
// transform, and the others leave that as the identity.
static sp_mat4 find_root_transform(const sp_import *import)
{
    static const sp_mat4 Z_TO_Y = {{{1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}, {0, 0, 0, 1}}};
    sp_mat4 transform = convert_transform(&import->scene->mRootNode->mTransformation);
    const int32_t *up_axis = sp_import_property(import, "UpAxis", AI_INT32);
    bool z_up = import->desc.z_up;
    if (up_axis && is_identity(transform)) {
        float scale = (float)fbx_metres_per_unit(import);
        transform = sp_mat4_scaling((sp_vec3){scale, scale, scale});
        z_up |= *up_axis == 2;
    }
    return z_up ? sp_mat4_multiply(transform, Z_TO_Y) : transform;
}

static bool add_part(sp_model_tree *tree, sp_tree_part part, const char *name)
{
    if (!SP_RESERVE(tree->parts, tree->capacity, tree->count + 1)) {
        return false;
    }
    part.name = sp_copy_text(name);
    tree->parts[tree->count++] = part;
    return part.name != NULL;
}

// Adds a mesh's triangles to the count and the bounds.
static bool measure(builder *build, const struct aiMesh *mesh, const sp_mat4 *world)
{
    sp_model_info *info = &build->tree->info;
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        if (face->mNumIndices != 3) {
            build->has_points_or_lines = true;
            continue;
        }
        info->triangles++;
        for (int corner = 0; corner < 3; corner++) {
            sp_vec3 point = sp_import_vector(mesh->mVertices[face->mIndices[corner]]);
            point = sp_vec3_transform_point(point, *world);
            if (!isfinite(point.x) || !isfinite(point.y) || !isfinite(point.z)) {
                return sp_fail("mesh \"%s\" has a vertex that is not at a finite position",
                               mesh->mName.data);
            }
            info->bounds = sp_bounds_add(info->bounds, point);
        }
    }
    return true;
}

static int count_once(bool *seen)
{
    int count = !*seen;
    *seen = true;
    return count;
}

// The node's own part is the last so far.
static bool add_meshes(builder *build, const struct aiNode *node, const sp_mat4 *world)
{
    sp_model_tree *tree = build->tree;
    int own = (int)tree->count - 1;
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        int index = (int)node->mMeshes[i];
        const struct aiMesh *mesh = build->scene->mMeshes[index];
        int64_t before = tree->info.triangles;
        if (!measure(build, mesh, world)) {
            return false;
        }
        if (tree->info.triangles == before) {
            continue;
        }
        tree->info.meshes += count_once(&build->mesh_seen[index]);
        if (mesh->mMaterialIndex < build->scene->mNumMaterials) {
            tree->info.materials += count_once(&build->material_seen[mesh->mMaterialIndex]);
        }
        if (node->mNumMeshes == 1) {
            tree->parts[own].mesh = index;
        } else if (!add_part(tree, (sp_tree_part){own, index, sp_mat4_identity()}, "")) {
            return false;
        }
    }
    return true;
}

// Where a node stands in the tree.
typedef struct place {
    int parent;
    int depth;
    sp_mat4 parent_world;
} place;

static bool add_node(builder *build, const struct aiNode *node, sp_mat4 transform, const place *at)
{
    if (at->depth > SP_MAX_MODEL_DEPTH) {
        return sp_fail("its nodes are nested beyond the limit of %d", SP_MAX_MODEL_DEPTH);
    }
    sp_model_tree *tree = build->tree;
    place inside = {(int)tree->count, at->depth + 1, sp_mat4_multiply(transform, at->parent_world)};
    tree->info.nodes++;
    bool added = add_part(tree, (sp_tree_part){at->parent, -1, transform}, node->mName.data) &&
                 add_meshes(build, node, &inside.parent_world);
    for (unsigned i = 0; added && i < node->mNumChildren; i++) {
        const struct aiNode *child = node->mChildren[i];
        added = add_node(build, child, convert_transform(&child->mTransformation), &inside);
    }
    return added;
}

bool sp_model_tree_build(sp_model_tree *tree, const sp_import *import)
{
    const struct aiScene *scene = import->scene;
    bool *seen = sp_alloc((size_t)scene->mNumMeshes + scene->mNumMaterials, sizeof *seen);
    if (!seen) {
        return false;
    }
    builder build = {tree, scene, seen, seen + scene->mNumMeshes};
    tree->info.bounds = sp_bounds_empty();
    bool built = add_node(&build, scene->mRootNode, find_root_transform(import),
                          &(place){-1, 1, sp_mat4_identity()});
    free(seen);
    if (built && tree->info.triangles == 0) {
        return sp_fail("the file holds no triangles%s",
                       build.has_points_or_lines ? ", only points or lines" : "");
    }
    if (built && build.has_points_or_lines) {
        sp_log(&import->desc.logger, SP_LOG_WARNING, "%s: its points and lines are left out",
               import->path);
    }
    return built;
}

void sp_model_tree_free(sp_model_tree *tree)
{
    for (size_t i = 0; i < tree->count; i++) {
        free(tree->parts[i].name);
    }
    free(tree->parts);
}
