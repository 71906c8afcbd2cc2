// What a scene gains with its first skin, morph weight or clip.
#ifndef SP_SCENE_ANIMATION_STATE_H
#define SP_SCENE_ANIMATION_STATE_H

#include "scene/deformer.h"
#include "scene/scene.h"

#include <southpaw/animation.h>

// Before a short loop whose turns can run as one SIMD instruction. GCC would unroll it first, and
// then often fail to see that.
#if defined(__GNUC__) && !defined(__clang__)
#define SP_SIDE_BY_SIDE _Pragma("GCC unroll 1")
#else
#define SP_SIDE_BY_SIDE
#endif

typedef struct sp_skin_record {
    sp_shared shared;
    int joint_count;
    sp_object *joints;
    sp_mat4 *inverse_binds;
    sp_mat4 *matrices; // From the mesh to the world, once sp_scene_place() has run.
    uint32_t offset;   // Of those, in the buffer of poses.
    uint32_t copy;     // While objects are being cloned: the skin that their copies take.
} sp_skin_record;

// What an object has beyond its record. Few have any.
typedef struct sp_actor {
    uint32_t object;
    uint32_t skin;
    float *weights;
    int weight_count;
    size_t weight_capacity; // It never shrinks, so a rig can count on the room that it reserved.
    struct sp_rig *rig;
} sp_actor;

// Slot 0 of each pool is none.
typedef struct sp_animation {
    sp_pose_hooks hooks;
    sp_pool actors;
    sp_pool skins;
    sp_pool clips;

    sp_buffer poses; // ScenePoses
    size_t pose_capacity;
    uint64_t uploaded_version;
    const sp_shader **warned; // Of not applying the pose.
    size_t warned_count;
    size_t warned_capacity;

    // Room to work in, which is reserved for the largest rig.
    struct sp_blend_block *blocks;
    size_t block_capacity;
    struct sp_cursor *cursors;
    size_t cursor_capacity;
    float *weights;
    size_t weight_capacity;

    uint32_t *copies; // While objects are being cloned: the slot of each one's copy. Else zeros.
    size_t copy_capacity;
} sp_animation;

// The hooks are its first member.
static inline sp_animation *sp_animation_of(const sp_scene *scene)
{
    return (sp_animation *)(void *)scene->pose_hooks;
}

static inline sp_actor *sp_actor_at(const sp_scene *scene, uint32_t slot)
{
    return (sp_actor *)(void *)sp_animation_of(scene)->actors.items + slot;
}

static inline sp_skin_record *sp_skin_at(const sp_scene *scene, uint32_t slot)
{
    return (sp_skin_record *)(void *)sp_animation_of(scene)->skins.items + slot;
}

// Skins share these, so a joint that moves has a 64th of the other skins placed again too.
static inline uint64_t sp_skin_bit(uint32_t slot)
{
    return (uint64_t)1 << slot % 64;
}

// --- state.c ---

// The scene's state, which the first call makes. NULL on failure, as for a NULL scene.
sp_animation *sp_animation_start(sp_scene *scene);

// A live object's actor, which the first call makes. That may move the others.
sp_actor *sp_actor_start(sp_scene *scene, uint32_t object);

// Zeroes the destroyed objects of every skin and rig, so that the rest need no check.
void sp_strike_out_lost(sp_scene *scene);

// Makes room for morph weights. New ones are zero.
bool sp_actor_reserve_weights(sp_actor *actor, int count);

// A copy of an array, released with free().
void *sp_copy_items(const void *items, size_t count, size_t size);

// --- clone.c ---

bool sp_clone_actors(sp_scene *scene, uint32_t root, uint32_t copy);

// While objects are being cloned: an object's copy, or zero if it has none.
sp_object sp_copy_of(const sp_scene *scene, sp_object object);

// --- skin.c ---

// Changes an actor's skin, and frees the old one if that was its last use.
void sp_actor_use_skin(sp_scene *scene, sp_actor *actor, uint32_t skin);
void sp_skin_free(sp_skin_record *skin);

// Adds a skin with no handle, whose joints are the copies of another's. Returns its slot, or 0.
uint32_t sp_skin_clone(sp_scene *scene, uint32_t slot);

bool sp_prepare_mesh_change(sp_scene *scene, uint32_t object, uint32_t mesh);

// --- pose.c ---

// How an object's mesh is deformed.
typedef struct sp_pose {
    sp_object_record *object;
    sp_mesh_record *mesh;
    const sp_skin_record *skin; // Or NULL.
    const float *weights;
    int weight_count; // No more than the mesh has targets.
} sp_pose;

// The actor whose weights an object shows: its own, its group's, or NULL.
const sp_actor *sp_weights_of(const sp_scene *scene, const sp_object_record *object);

sp_pose sp_pose_of(const sp_scene *scene, uint32_t object);

// Visits each object whose pose has a skin or weights, always in the same order.
void sp_for_each_pose(sp_scene *scene, void (*visit)(void *user, const sp_pose *pose), void *user);

// Forgets the pose of an object and its children, which may no longer have one.
void sp_unpose(sp_scene *scene, uint32_t object);

// What SceneApplyPose() does to a vertex: what is added to it, and then its world matrix.
sp_vertex_change sp_pose_change(const sp_pose *pose, int vertex);
sp_mat4 sp_pose_matrix(const sp_pose *pose, int vertex);

void sp_place_poses(sp_scene *scene);
const sp_vec3 *sp_posed_positions(sp_scene *scene, uint32_t object);

// --- upload.c ---

bool sp_upload_poses(sp_scene *scene);
bool sp_bind_poses(sp_scene *scene, const sp_mesh_record *mesh);

#endif
