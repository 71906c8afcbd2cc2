// Where posed meshes are: their joints' matrices, their boxes and their vertices.
#include "scene/animation/state.h"

static const sp_actor *with_weights(const sp_scene *scene, const sp_object_record *object)
{
    const sp_actor *actor = object->actor ? sp_actor_at(scene, object->actor) : NULL;
    return actor && actor->weight_count ? actor : NULL;
}

const sp_actor *sp_weights_of(const sp_scene *scene, const sp_object_record *object)
{
    const sp_actor *own = with_weights(scene, object);
    const sp_object_record *parent = sp_object_at(scene, object->parent);
    return own || parent->mesh ? own : with_weights(scene, parent);
}

sp_pose sp_pose_of(const sp_scene *scene, uint32_t object)
{
    sp_object_record *record = sp_object_at(scene, object);
    sp_pose pose = {record, sp_mesh_at(scene, record->mesh)};
    if (!pose.mesh->deformer) {
        return pose;
    }
    uint32_t skin = record->actor ? sp_actor_at(scene, record->actor)->skin : 0;
    pose.skin = skin ? sp_skin_at(scene, skin) : NULL;
    int targets = pose.mesh->deformer->target_count;
    const sp_actor *weighted = targets ? sp_weights_of(scene, record) : NULL;
    if (weighted) {
        pose.weights = weighted->weights;
        pose.weight_count = weighted->weight_count < targets ? weighted->weight_count : targets;
    }
    return pose;
}

static void visit_if_posed(const sp_scene *scene, uint32_t object,
                           void (*visit)(void *user, const sp_pose *pose), void *user)
{
    sp_pose pose = sp_pose_of(scene, object);
    if (pose.skin || pose.weight_count) {
        visit(user, &pose);
    }
}

// A free actor is all zero, and so names the object that has no mesh.
void sp_for_each_pose(sp_scene *scene, void (*visit)(void *user, const sp_pose *pose), void *user)
{
    for (uint32_t slot = 1; slot < sp_animation_of(scene)->actors.slot_count; slot++) {
        const sp_actor *actor = sp_actor_at(scene, slot);
        const sp_object_record *object = sp_object_at(scene, actor->object);
        if (object->mesh) {
            visit_if_posed(scene, actor->object, visit, user);
            continue;
        }
        uint32_t child = actor->weight_count ? object->first_child : 0;
        for (; child; child = sp_object_at(scene, child)->next_sibling) {
            if (!sp_object_at(scene, child)->actor) {
                visit_if_posed(scene, child, visit, user);
            }
        }
    }
}

void sp_unpose(sp_scene *scene, uint32_t object)
{
    sp_object_record *record = sp_object_at(scene, object);
    record->pose = SP_NO_POSE;
    for (uint32_t child = record->first_child; child;) {
        sp_object_at(scene, child)->pose = SP_NO_POSE;
        child = sp_object_at(scene, child)->next_sibling;
    }
    sp_object_mark_changed(scene, record);
}

// --- Matrices and boxes ---

static void place_skin(const sp_scene *scene, const sp_skin_record *skin)
{
    const sp_object_record *objects = sp_object_at(scene, 0);
    const sp_object *joints = skin->joints;
    const sp_mat4 *inverse_binds = skin->inverse_binds;
    sp_mat4 *matrices = skin->matrices;
    for (int i = 0, count = skin->joint_count; i < count; i++) {
        uint32_t slot = sp_slot_of(joints[i].id);
        if (slot) {
            sp_affine_multiply(&matrices[i], &inverse_binds[i], &objects[slot].world);
        }
    }
}

// A vertex is an average of where its joints put it, so it lies in the box around all of theirs.
static sp_box skinned_box(const sp_deformer *deformer, const sp_mat4 *matrices)
{
    float low[4] = {FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX};
    float high[4] = {-FLT_MAX, -FLT_MAX, -FLT_MAX, -FLT_MAX};
    const sp_joint_box *end = deformer->joint_boxes + deformer->joint_box_count;
    for (const sp_joint_box *box = deformer->joint_boxes; box < end; box++) {
        const float(*rows)[4] = matrices[box->joint].m;
        SP_SIDE_BY_SIDE
        for (int i = 0; i < 4; i++) {
            float center = rows[0][i] * box->center[0][i] + rows[1][i] * box->center[1][i] +
                           rows[2][i] * box->center[2][i] + rows[3][i];
            float extent = fabsf(rows[0][i]) * box->extent[0][i] +
                           fabsf(rows[1][i]) * box->extent[1][i] +
                           fabsf(rows[2][i]) * box->extent[2][i];
            low[i] = low[i] < center - extent ? low[i] : center - extent;
            high[i] = high[i] > center + extent ? high[i] : center + extent;
        }
    }
    return sp_box_from_bounds((sp_bounds){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}});
}

// How far the targets can move a vertex along each of the mesh's axes.
static sp_vec4 morph_reach(const sp_pose *pose)
{
    sp_vec4 reach = {0};
    for (int i = 0; i < pose->weight_count; i++) {
        sp_vec4 step = sp_vec4_scale(pose->mesh->deformer->reaches[i], fabsf(pose->weights[i]));
        reach = sp_vec4_add(reach, step);
    }
    return reach;
}

// The same along the world's axes, under whichever joint stretches it most.
static sp_vec4 skinned_reach(const sp_pose *pose)
{
    const sp_deformer *deformer = pose->mesh->deformer;
    sp_box reach = {.extent = morph_reach(pose)};
    sp_vec3 most = {0};
    for (int i = 0; i < deformer->joint_box_count; i++) {
        const sp_mat4 *matrix = &pose->skin->matrices[deformer->joint_boxes[i].joint];
        most = sp_vec3_max(most, sp_narrow(sp_affine_box(matrix, &reach).extent));
    }
    return sp_widen(most);
}

static void place_pose(void *user, const sp_pose *pose)
{
    sp_scene *scene = user;
    sp_object_record *object = pose->object;
    if (!pose->weight_count && !(object->skins & scene->moved_skins)) {
        return;
    }
    sp_object_mark_moved(scene, object);
    if (!pose->skin) {
        sp_box box = pose->mesh->box;
        box.extent = sp_vec4_add(box.extent, morph_reach(pose));
        object->box = sp_affine_box(&object->world, &box);
        return;
    }
    const sp_deformer *deformer = pose->mesh->deformer;
    object->box = skinned_box(deformer, pose->skin->matrices);
    object->mirrored = sp_affine_mirrors(&pose->skin->matrices[deformer->joint_boxes[0].joint]);
    if (pose->weight_count) {
        object->box.extent = sp_vec4_add(object->box.extent, skinned_reach(pose));
    }
}

void sp_place_poses(sp_scene *scene)
{
    sp_strike_out_lost(scene);
    for (uint32_t slot = 1; slot < sp_animation_of(scene)->skins.slot_count; slot++) {
        if (scene->moved_skins & sp_skin_bit(slot)) {
            place_skin(scene, sp_skin_at(scene, slot));
        }
    }
    sp_for_each_pose(scene, place_pose, scene);
    scene->moved_skins = 0;
}

// --- Vertices ---

sp_vertex_change sp_pose_change(const sp_pose *pose, int vertex)
{
    sp_vertex_change sum = {0};
    for (int i = 0; i < pose->weight_count; i++) {
        float weight = pose->weights[i];
        size_t first = (size_t)i * (size_t)pose->mesh->vertex_count;
        if (weight != 0) {
            const sp_vertex_change *change = pose->mesh->deformer->changes + first + vertex;
            sum.position = sp_vec3_step(sum.position, change->position, weight);
            sum.normal = sp_vec3_step(sum.normal, change->normal, weight);
            sum.tangent = sp_vec3_step(sum.tangent, change->tangent, weight);
        }
    }
    return sum;
}

sp_mat4 sp_pose_matrix(const sp_pose *pose, int vertex)
{
    if (!pose->skin) {
        return pose->object->world;
    }
    int sets = pose->mesh->deformer->influence_sets;
    const sp_influence *influences = pose->mesh->deformer->influences + (size_t)vertex * sets;
    sp_mat4 sum = {0};
    for (int i = 0; i < 4 * sets && influences[i / 4].weights[i % 4] > 0; i++) {
        const sp_mat4 *matrix = &pose->skin->matrices[influences[i / 4].joints[i % 4]];
        for (int k = 0; k < 16; k++) {
            sum.m[k / 4][k % 4] += matrix->m[k / 4][k % 4] * influences[i / 4].weights[i % 4];
        }
    }
    return sum;
}

const sp_vec3 *sp_posed_positions(sp_scene *scene, uint32_t object)
{
    sp_pose pose = sp_pose_of(scene, object);
    if (!pose.skin && !pose.weight_count) {
        return NULL;
    }
    sp_deformer *deformer = pose.mesh->deformer;
    if (deformer->posed_slot != object || deformer->posed_version != scene->version) {
        for (int i = 0; i < pose.mesh->vertex_count; i++) {
            sp_mat4 matrix = sp_pose_matrix(&pose, i);
            sp_vec3 position =
                sp_vec3_add(pose.mesh->positions[i], sp_pose_change(&pose, i).position);
            deformer->posed_positions[i] = sp_affine_point(&matrix, position);
        }
        deformer->posed_slot = object;
        deformer->posed_version = scene->version;
    }
    return deformer->posed_positions;
}
