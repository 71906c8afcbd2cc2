// assimp lists the vertices of each bone, and a geometry the joints of each vertex.
#include "model/assimp/converter.h"

enum {
    MAX_INFLUENCES = 8 // Of a vertex. It keeps the strongest.
};

static bool counts(const struct aiMesh *mesh, const struct aiVertexWeight *weight)
{
    return weight->mVertexId < mesh->mNumVertices && weight->mWeight > 0 &&
           isfinite(weight->mWeight);
}

// Zero on failure.
static int count_sets(const struct aiMesh *mesh, sp_arena *arena)
{
    unsigned *tally = sp_arena_alloc(arena, mesh->mNumVertices, sizeof *tally);
    unsigned most = 1;
    for (unsigned i = 0; tally && i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        for (unsigned j = 0; j < bone->mNumWeights; j++) {
            const struct aiVertexWeight *weight = &bone->mWeights[j];
            if (counts(mesh, weight) && ++tally[weight->mVertexId] > most &&
                most < MAX_INFLUENCES) {
                most++;
            }
        }
    }
    return tally ? (int)(most + 3) / 4 : 0;
}

static void replace_weakest(sp_influence *influences, int sets, unsigned joint, float weight)
{
    int weakest = 0;
    for (int i = 1; i < 4 * sets; i++) {
        if (influences[i / 4].weights[i % 4] < influences[weakest / 4].weights[weakest % 4]) {
            weakest = i;
        }
    }
    if (weight > influences[weakest / 4].weights[weakest % 4]) {
        influences[weakest / 4].joints[weakest % 4] = (uint16_t)joint;
        influences[weakest / 4].weights[weakest % 4] = weight;
    }
}

bool sp_convert_influences(const struct aiMesh *mesh, sp_geometry *geometry, sp_arena *arena)
{
    if (mesh->mNumBones == 0) {
        return true;
    }
    if (mesh->mNumBones >= SP_MAX_JOINTS) {
        return sp_fail("mesh \"%s\" is beyond the limit of %d bones", mesh->mName.data,
                       SP_MAX_JOINTS - 1);
    }
    int sets = count_sets(mesh, arena);
    sp_influence *influences =
        sets ? sp_arena_alloc(arena, mesh->mNumVertices, sets * sizeof *influences) : NULL;
    if (!influences) {
        return false;
    }
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        for (unsigned j = 0; j < bone->mNumWeights; j++) {
            const struct aiVertexWeight *weight = &bone->mWeights[j];
            if (counts(mesh, weight)) {
                replace_weakest(influences + (size_t)weight->mVertexId * sets, sets, i,
                                weight->mWeight);
            }
        }
    }
    for (size_t i = 0; i < mesh->mNumVertices; i++) {
        if (influences[i * sets].weights[0] == 0) {
            influences[i * sets] = (sp_influence){{(uint16_t)mesh->mNumBones}, {1}};
        }
    }
    geometry->influences = influences;
    geometry->influence_sets = sets;
    return true;
}

static bool has_loose_vertices(const sp_geometry *geometry, unsigned bone_count)
{
    for (size_t i = 0; i < (size_t)geometry->vertex_count; i++) {
        if (geometry->influences[i * geometry->influence_sets].joints[0] == bone_count) {
            return true;
        }
    }
    return false;
}

static bool is_finite(const sp_mat4 *matrix)
{
    bool finite = true;
    for (int i = 0; i < 16; i++) {
        finite &= isfinite(matrix->m[i / 4][i % 4]) != 0;
    }
    return finite;
}

// What no bone moves stays with the mesh's own node. Counts the bones that cannot be used.
static bool convert_skin(const sp_converter *work, int node, sp_model_skin *skin, int *lost)
{
    int index = work->model->nodes[node].mesh;
    const struct aiMesh *mesh = work->scene->mMeshes[index];
    const sp_geometry *geometry = &work->model->meshes[index].surfaces[0].geometry;
    unsigned count = mesh->mNumBones + has_loose_vertices(geometry, mesh->mNumBones);
    skin->joint_count = (int)count;
    skin->joints = sp_converter_alloc(work, count, sizeof *skin->joints);
    skin->inverse_binds = sp_converter_alloc(work, count, sizeof *skin->inverse_binds);
    if (!skin->joints || !skin->inverse_binds) {
        return false;
    }
    for (unsigned i = 0; i < count; i++) {
        skin->joints[i] = node;
        skin->inverse_binds[i] = sp_mat4_identity();
        if (i == mesh->mNumBones) {
            break;
        }
        const struct aiBone *bone = mesh->mBones[i];
        int joint = sp_converter_find_node(work, bone->mName.data, strlen(bone->mName.data));
        sp_mat4 inverse_bind = sp_convert_matrix(&bone->mOffsetMatrix);
        if (joint != SP_NONE && is_finite(&inverse_bind)) {
            skin->joints[i] = joint;
            skin->inverse_binds[i] = inverse_bind;
        } else {
            ++*lost;
        }
    }
    return true;
}

bool sp_convert_skins(sp_converter *work)
{
    sp_model_description *model = work->model;
    model->skins = sp_converter_alloc(work, (size_t)model->node_count, sizeof *model->skins);
    bool converted = model->skins != NULL;
    int lost = 0;
    for (int i = 0; converted && i < model->node_count; i++) {
        sp_model_node *node = &model->nodes[i];
        if (node->mesh != SP_NONE && work->scene->mMeshes[node->mesh]->mNumBones > 0) {
            node->skin = model->skin_count++;
            converted = convert_skin(work, i, &model->skins[node->skin], &lost);
        }
    }
    if (lost) {
        sp_model_warn(work->source,
                      "%d of its bones have no node or no finite place, and move nothing", lost);
    }
    return converted;
}
