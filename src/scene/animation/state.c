// The life of a scene's animation state and of its actors, and their morph weights.
#include "scene/animation/state.h"

#include "base/memory.h"
#include "scene/animation/rig.h"

#include <stdlib.h>

void *sp_copy_items(const void *items, size_t count, size_t size)
{
    void *copy = sp_alloc(count, size);
    if (copy && count) {
        memcpy(copy, items, count * size);
    }
    return copy;
}

static void remove_actor(sp_scene *scene, uint32_t slot)
{
    sp_pool *actors = &sp_animation_of(scene)->actors;
    sp_actor *actor = sp_actor_at(scene, slot);
    sp_actor_use_skin(scene, actor, 0);
    sp_rig_destroy(scene, actor->rig);
    free(actor->weights);
    sp_object_at(scene, actor->object)->actor = 0;
    *actor = (sp_actor){0};
    sp_pool_remove(actors, actors->slots[slot].id);
}

static void destroy(sp_scene *scene)
{
    sp_animation *animation = sp_animation_of(scene);
    for (uint32_t slot = 1; slot < animation->actors.slot_count; slot++) {
        if (sp_pool_at(&animation->actors, slot)) {
            remove_actor(scene, slot);
        }
    }
    for (uint32_t slot = 1; slot < animation->skins.slot_count; slot++) {
        sp_skin_free(sp_skin_at(scene, slot));
    }
    for (uint32_t slot = 1; slot < animation->clips.slot_count; slot++) {
        sp_arena_free(&sp_clip_record_at(scene, slot)->arena);
    }
    sp_pool_free(&animation->actors);
    sp_pool_free(&animation->skins);
    sp_pool_free(&animation->clips);
    sp_buffer_destroy(scene->device, animation->poses);
    free((void *)animation->warned);
    free(animation->blocks);
    free(animation->cursors);
    free(animation->weights);
    free(animation->copies);
    free(animation);
    scene->pose_hooks = NULL;
}

sp_animation *sp_animation_start(sp_scene *scene)
{
    if (!sp_scene_exists(scene)) {
        return NULL;
    }
    if (scene->pose_hooks) {
        return sp_animation_of(scene);
    }
    sp_animation *animation = sp_alloc(1, sizeof *animation);
    if (!animation) {
        return NULL;
    }
    *animation = (sp_animation){
        .hooks =
            {
                .place = sp_place_poses,
                .upload = sp_upload_poses,
                .bind = sp_bind_poses,
                .positions = sp_posed_positions,
                .prepare_mesh_change = sp_prepare_mesh_change,
                .clone = sp_clone_actors,
                .remove_actor = remove_actor,
                .destroy = destroy,
            },
        .actors.item_size = sizeof(sp_actor),
        .skins.item_size = sizeof(sp_skin_record),
        .clips.item_size = sizeof(sp_clip_record),
    };
    scene->pose_hooks = &animation->hooks;
    uint64_t id;
    if (sp_pool_add(&animation->actors, &id) && sp_pool_add(&animation->skins, &id) &&
        sp_pool_add(&animation->clips, &id)) {
        return animation;
    }
    destroy(scene);
    return NULL;
}

sp_actor *sp_actor_start(sp_scene *scene, uint32_t object)
{
    sp_animation *animation = sp_animation_start(scene);
    sp_object_record *record = sp_object_at(scene, object);
    if (animation && !record->actor) {
        uint64_t id;
        sp_actor *actor = sp_pool_add(&animation->actors, &id);
        if (actor) {
            actor->object = object;
            record->actor = sp_slot_of(id);
        }
    }
    return record->actor ? sp_actor_at(scene, record->actor) : NULL;
}

static void strike_out(const sp_scene *scene, sp_object *objects, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        objects[i].id = sp_pool_get(&scene->objects, objects[i].id) ? objects[i].id : 0;
    }
}

void sp_strike_out_lost(sp_scene *scene)
{
    sp_animation *animation = sp_animation_of(scene);
    if (!animation->hooks.lost_objects) {
        return;
    }
    for (uint32_t slot = 1; slot < animation->skins.slot_count; slot++) {
        const sp_skin_record *skin = sp_skin_at(scene, slot);
        strike_out(scene, skin->joints, (size_t)skin->joint_count);
    }
    for (uint32_t slot = 1; slot < animation->actors.slot_count; slot++) {
        const sp_rig *rig = sp_actor_at(scene, slot)->rig;
        if (rig) {
            strike_out(scene, rig->objects, (size_t)rig->block_count * SP_BLOCK);
        }
    }
    animation->hooks.lost_objects = false;
}

bool sp_actor_reserve_weights(sp_actor *actor, int count)
{
    if (!SP_RESERVE(actor->weights, actor->weight_capacity, count)) {
        return false;
    }
    for (int i = actor->weight_count; i < count; i++) {
        actor->weights[i] = 0;
    }
    return true;
}

static bool set_weights(sp_scene *scene, uint32_t object, const float *weights, int count)
{
    if (count < 0) {
        return sp_fail("the count of weights is %d", count);
    }
    for (int i = 0; weights && i < count; i++) {
        if (!isfinite(weights[i])) {
            return sp_fail("weights[%d] is %g", i, weights[i]);
        }
    }
    sp_actor *actor = sp_actor_start(scene, object);
    if (!actor || !sp_actor_reserve_weights(actor, count)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        actor->weights[i] = weights ? weights[i] : 0;
    }
    if (!count) {
        sp_unpose(scene, object);
    }
    actor->weight_count = count;
    scene->version++;
    return true;
}

bool sp_object_set_weights(sp_scene *scene, sp_object object, const float *weights, int count)
{
    const sp_object_record *record = sp_object_find(scene, object);
    return record && (set_weights(scene, sp_slot_of(object.id), weights, count) ||
                      sp_fail_in_object(record->name));
}

int sp_object_weights(sp_scene *scene, sp_object object, float *weights, int capacity)
{
    const sp_object_record *record = sp_object_find(scene, object);
    const sp_actor *actor = record ? sp_weights_of(scene, record) : NULL;
    int count = actor ? actor->weight_count : 0;
    for (int i = 0; weights && i < count && i < capacity; i++) {
        weights[i] = actor->weights[i];
    }
    return count;
}
