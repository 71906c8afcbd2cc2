// The buffers that southpaw/hlsl/pose.hlsli reads.
#include "base/memory.h"
#include "posed.hlsl.h"
#include "scene/animation/state.h"

#include <southpaw/compute.h>
#include <southpaw/shader.h>

#include <stdlib.h>

// The start of an object's record in ScenePoses.
typedef struct record_header {
    uint32_t matrices;
    uint32_t influence_sets;
    uint32_t target_count;
    uint32_t unused;
} record_header;

typedef struct record_target {
    uint32_t changes;
    float weight;
} record_target;

_Static_assert(sizeof(sp_influence) == 24 && sizeof(sp_vertex_change) == 36,
               "pose.hlsli counts on these sizes");

typedef struct upload {
    sp_scene *scene;
    size_t size;
    const sp_shader *last_checked;
    unsigned char *bytes;
    bool failed;
} upload;

// --- What a mesh needs, the first time that it is posed ---

static bool create_storage(sp_device *device, sp_buffer *buffer, const void *data, size_t size,
                           const char *name)
{
    if (size && !buffer->id) {
        sp_buffer_desc desc = {SP_BUFFER_STORAGE, size, data, .name = name};
        *buffer = sp_buffer_create(device, &desc);
    }
    return !size || buffer->id;
}

// See sp_instance's `pose`.
static bool give_colors(sp_device *device, sp_mesh_record *mesh)
{
    size_t count = (size_t)mesh->vertex_count;
    sp_color *colors = mesh->colors.id ? NULL : sp_alloc(count, sizeof *colors);
    if (colors) {
        for (size_t i = 0; i < count; i++) {
            colors[i] = SP_WHITE;
        }
        sp_buffer_desc desc = {.size = count * sizeof *colors, .data = colors, .name = "mesh"};
        mesh->colors = sp_buffer_create(device, &desc);
        free(colors);
    }
    return mesh->colors.id != 0;
}

static bool prepare_mesh(sp_device *device, sp_mesh_record *mesh)
{
    sp_deformer *deformer = mesh->deformer;
    size_t count = (size_t)mesh->vertex_count;
    size_t influences = count * (size_t)deformer->influence_sets * sizeof(sp_influence);
    size_t changes = count * (size_t)deformer->target_count * sizeof(sp_vertex_change);
    if (!create_storage(device, &deformer->influence_buffer, deformer->influences, influences,
                        "influences") ||
        !create_storage(device, &deformer->change_buffer, deformer->changes, changes,
                        "morph targets") ||
        !give_colors(device, mesh)) {
        return false;
    }
    mesh->form |= SP_FORM_COLORS;
    mesh->posed_shader = &sp_posed_PosedVS;
    return true;
}

// --- A material's own vertex shader ---

static bool applies_pose(const sp_shader *shader)
{
    for (int i = 0, count = sp_shader_describe(shader).resource_count; i < count; i++) {
        sp_shader_resource resource = sp_shader_resource_at(shader, i);
        if (resource.kind == SP_REGISTER_TEXTURE && resource.slot == sp_posed_ScenePoses_slot) {
            return resource.used;
        }
    }
    return false;
}

static bool check_shader(sp_scene *scene, const sp_shader *shader)
{
    sp_animation *animation = sp_animation_of(scene);
    for (size_t i = 0; i < animation->warned_count; i++) {
        if (animation->warned[i] == shader) {
            return true;
        }
    }
    if (applies_pose(shader)) {
        return true;
    }
    if (!sp_grow((void *)&animation->warned, &animation->warned_capacity,
                 animation->warned_count + 1, sizeof(const sp_shader *))) {
        return false;
    }
    animation->warned[animation->warned_count++] = shader;
    sp_log(&scene->logger, SP_LOG_WARNING,
           "%s draws a skinned or morphed mesh without its pose: call SceneApplyPose(), from "
           "southpaw/hlsl/pose.hlsli",
           sp_shader_describe(shader).name);
    return true;
}

// --- Each frame ---

// A record has room for every target, so that the buffer's size does not follow the weights.
static void lay_out_record(void *user, const sp_pose *pose)
{
    upload *job = user;
    sp_scene *scene = job->scene;
    const sp_shader *custom = sp_material_at(scene, pose->object->material)->desc.shaders.vertex;
    if (custom && custom != job->last_checked) {
        job->failed |= !check_shader(scene, custom);
        job->last_checked = custom;
    }
    job->failed |= !pose->mesh->posed_shader && !prepare_mesh(scene->device, pose->mesh);
    pose->object->pose = (uint32_t)job->size;
    job->size += sizeof(record_header) + (size_t)pose->weight_count * sizeof(record_target);
}

static void write_record(void *user, const sp_pose *pose)
{
    unsigned char *record = ((upload *)user)->bytes + pose->object->pose;
    unsigned char *targets = record + sizeof(record_header);
    record_header header = {0};
    if (pose->skin) {
        header.matrices = pose->skin->offset;
        header.influence_sets = (uint32_t)pose->mesh->deformer->influence_sets;
    }
    uint32_t target_size = (uint32_t)pose->mesh->vertex_count * (uint32_t)sizeof(sp_vertex_change);
    uint32_t idle = (uint32_t)pose->weight_count;
    for (int i = 0; i < pose->weight_count; i++) {
        record_target target = {(uint32_t)i * target_size, pose->weights[i]};
        uint32_t place = target.weight != 0 ? header.target_count++ : --idle;
        memcpy(targets + place * sizeof target, &target, sizeof target);
    }
    memcpy(record, &header, sizeof header);
}

static void fill(void *user, void *bytes)
{
    upload *job = user;
    job->bytes = bytes;
    for (uint32_t slot = 1; slot < sp_animation_of(job->scene)->skins.slot_count; slot++) {
        const sp_skin_record *skin = sp_skin_at(job->scene, slot);
        if (skin->shared.users) {
            memcpy(job->bytes + skin->offset, skin->matrices,
                   (size_t)skin->joint_count * sizeof(sp_mat4));
        }
    }
    sp_for_each_pose(job->scene, write_record, job);
}

static bool reserve(sp_device *device, sp_animation *animation, size_t size)
{
    if (size <= animation->pose_capacity) {
        return true;
    }
    size_t capacity = size + size / 16 * 4;
    sp_buffer larger = {0};
    if (!create_storage(device, &larger, NULL, capacity, "poses")) {
        return false;
    }
    sp_buffer_destroy(device, animation->poses);
    animation->poses = larger;
    animation->pose_capacity = capacity;
    return true;
}

bool sp_upload_poses(sp_scene *scene)
{
    sp_animation *animation = sp_animation_of(scene);
    if (animation->uploaded_version == scene->version) {
        return true;
    }
    upload job = {scene};
    for (uint32_t slot = 1; slot < animation->skins.slot_count; slot++) {
        sp_skin_record *skin = sp_skin_at(scene, slot);
        skin->offset = (uint32_t)job.size;
        job.size += skin->shared.users ? (size_t)skin->joint_count * sizeof(sp_mat4) : 0;
    }
    sp_for_each_pose(scene, lay_out_record, &job);
    if (job.failed || !reserve(scene->device, animation, job.size) ||
        (job.size && !sp_buffer_fill(scene->device, animation->poses, job.size, fill, &job))) {
        return false;
    }
    animation->uploaded_version = scene->version;
    return true;
}

bool sp_bind_poses(sp_scene *scene, const sp_mesh_record *mesh)
{
    sp_device *device = scene->device;
    return sp_set_buffer(device, SP_STAGE_VERTEX, sp_posed_ScenePoses_slot,
                         sp_animation_of(scene)->poses) &&
           sp_set_buffer(device, SP_STAGE_VERTEX, sp_posed_SceneInfluences_slot,
                         mesh->deformer->influence_buffer) &&
           sp_set_buffer(device, SP_STAGE_VERTEX, sp_posed_SceneTargets_slot,
                         mesh->deformer->change_buffer);
}
