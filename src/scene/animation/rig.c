#include "scene/animation/rig.h"

#include "base/memory.h"

#include <stdlib.h>

void sp_rig_destroy(sp_scene *scene, sp_rig *rig)
{
    if (!rig) {
        return;
    }
    for (int i = 0; i < rig->clip_count; i++) {
        sp_clip_record_at(scene, rig->clips[i])->shared.users--;
        sp_clip_collect(scene, rig->clips[i]);
    }
    free(rig->objects);
    free(rig->rests);
    free(rig->weight_ranges);
    free(rig->rest_weights);
    free(rig->clips);
    free(rig->masks);
    free(rig);
}

static void use_clip(sp_scene *scene, sp_rig *rig, uint32_t clip)
{
    sp_clip_record_at(scene, clip)->shared.users++;
    rig->clips[rig->clip_count++] = clip;
}

sp_rig *sp_rig_clone(sp_scene *scene, const sp_rig *rig)
{
    sp_rig *copy = sp_copy_items(rig, 1, sizeof *rig);
    if (!copy) {
        return NULL;
    }
    size_t count = (size_t)rig->block_count * SP_BLOCK;
    copy->objects = sp_alloc(count, sizeof *rig->objects);
    copy->rests = sp_copy_items(rig->rests, rig->block_count, sizeof *rig->rests);
    copy->weight_ranges = sp_copy_items(rig->weight_ranges, count, sizeof *rig->weight_ranges);
    copy->rest_weights = sp_copy_items(rig->rest_weights, rig->weight_count, sizeof(float));
    copy->masks = sp_copy_items(rig->masks, rig->block_count, SP_MAX_PLAYING_CLIPS);
    copy->clips = sp_alloc((size_t)rig->clip_count, sizeof *rig->clips);
    copy->clip_count = 0;
    if (!copy->objects || !copy->rests || !copy->weight_ranges || !copy->rest_weights ||
        !copy->masks || !copy->clips) {
        sp_rig_destroy(scene, copy);
        return NULL;
    }
    for (int i = 0; i < rig->clip_count; i++) {
        use_clip(scene, copy, rig->clips[i]);
    }
    for (size_t i = 0; i < count; i++) {
        copy->objects[i] = sp_copy_of(scene, rig->objects[i]);
    }
    for (int i = 0; i < rig->layer_count; i++) {
        uint32_t part = sp_animation_of(scene)->copies[rig->layers[i].part];
        copy->layers[i].part = part ? part : rig->layers[i].part;
    }
    return copy;
}

static bool add_object(sp_scene *scene, sp_rig *rig, const sp_rig_desc *desc, int index)
{
    const sp_object_record *object = sp_object_find(scene, desc->objects[index]);
    if (!object) {
        return false;
    }
    sp_rest rest;
    if (desc->rests) {
        rest = desc->rests[index];
    } else {
        sp_mat4_decompose(object->local, &rest.scale, &rest.rotation, &rest.position);
    }
    rest.rotation = sp_quat_normalize(rest.rotation);
    float rows[SP_ROWS];
    _Static_assert(sizeof rows == sizeof rest, "a block's rows are in the order of sp_rest");
    memcpy(rows, &rest, sizeof rows);
    for (int row = 0; row < SP_ROWS; row++) {
        if (!isfinite(rows[row])) {
            return sp_fail("its rest is not finite");
        }
        rig->rests[index / SP_BLOCK].rows[row][index % SP_BLOCK] = rows[row];
    }
    rig->objects[index] = desc->objects[index];
    return true;
}

static bool add_clip(sp_scene *scene, sp_rig *rig, const sp_rig_desc *desc, sp_clip handle)
{
    sp_animation *animation = sp_animation_of(scene);
    const sp_clip_record *clip = sp_shared_find(&animation->clips, handle.id, "clip");
    if (!clip) {
        return false;
    }
    if (clip->objects_needed > desc->object_count) {
        return sp_fail("\"%s\" moves object %d, but there are %d", clip->name,
                       clip->objects_needed - 1, desc->object_count);
    }
    use_clip(scene, rig, sp_slot_of(handle.id));
    for (uint32_t i = 0; i < clip->weight_track_count; i++) {
        const sp_weight_track *track = &clip->weight_tracks[i];
        sp_weight_range *range = &rig->weight_ranges[track->target];
        range->count = track->count > range->count ? track->count : range->count;
    }
    return SP_RESERVE(animation->cursors, animation->cursor_capacity, clip->timeline_count);
}

// Notes the present weights of the objects whose weights are moved, and gives them room for more.
static bool add_weights(sp_scene *scene, sp_rig *rig, int object_count)
{
    for (int i = 0; i < object_count; i++) {
        rig->weight_ranges[i].first = (uint32_t)rig->weight_count;
        rig->weight_count += (size_t)rig->weight_ranges[i].count;
    }
    rig->rest_weights = sp_alloc(rig->weight_count, sizeof(float));
    for (int i = 0; rig->rest_weights && i < object_count; i++) {
        sp_weight_range range = rig->weight_ranges[i];
        if (range.count && rig->objects[i].id) {
            sp_object_weights(scene, rig->objects[i], rig->rest_weights + range.first, range.count);
            sp_actor *actor = sp_actor_start(scene, sp_slot_of(rig->objects[i].id));
            if (!actor || !sp_actor_reserve_weights(actor, range.count)) {
                return false;
            }
        }
    }
    return rig->rest_weights != NULL;
}

static bool fill_rig(sp_scene *scene, sp_rig *rig, const sp_rig_desc *desc)
{
    rig->block_count = ((uint32_t)desc->object_count + SP_BLOCK - 1) / SP_BLOCK;
    size_t count = (size_t)rig->block_count * SP_BLOCK;
    rig->objects = sp_alloc(count, sizeof *rig->objects);
    rig->rests = sp_alloc(rig->block_count, sizeof *rig->rests);
    rig->weight_ranges = sp_alloc(count, sizeof *rig->weight_ranges);
    rig->masks = sp_alloc(rig->block_count, SP_MAX_PLAYING_CLIPS);
    rig->clips = sp_alloc((size_t)desc->clip_count, sizeof *rig->clips);
    if (!rig->objects || !rig->rests || !rig->weight_ranges || !rig->masks || !rig->clips) {
        return false;
    }
    for (int i = 0; i < desc->object_count; i++) {
        if (desc->objects[i].id && !add_object(scene, rig, desc, i)) {
            return sp_fail("objects[%d]: %s", i, sp_error());
        }
    }
    for (int i = 0; i < desc->clip_count; i++) {
        if (!add_clip(scene, rig, desc, desc->clips[i])) {
            return sp_fail("clips[%d]: %s", i, sp_error());
        }
    }
    sp_animation *animation = sp_animation_of(scene);
    return add_weights(scene, rig, desc->object_count) &&
           SP_RESERVE(animation->blocks, animation->block_capacity, rig->block_count + 1) &&
           SP_RESERVE(animation->weights, animation->weight_capacity,
                      SP_WEIGHT_ARRAYS * rig->weight_count + 1);
}

static bool check_list(const char *name, const void *items, int count)
{
    return (count >= 0 && (items || !count)) ||
           sp_fail("%s_count is %d%s", name, count, count < 0 ? "" : ", but the list is NULL");
}

static bool set_rig(sp_scene *scene, uint32_t object, const sp_rig_desc *desc)
{
    if (!sp_actor_start(scene, object)) {
        return false;
    }
    sp_rig *rig = NULL;
    if (desc) {
        bool valid = check_list("object", desc->objects, desc->object_count) &&
                     check_list("clip", desc->clips, desc->clip_count);
        rig = valid ? sp_alloc(1, sizeof *rig) : NULL;
        if (!rig || !fill_rig(scene, rig, desc)) {
            sp_rig_destroy(scene, rig);
            return sp_fail("rig: %s", sp_error());
        }
    }
    sp_actor *actor = sp_actor_at(scene, sp_object_at(scene, object)->actor);
    sp_rig_destroy(scene, actor->rig);
    actor->rig = rig;
    return true;
}

bool sp_object_set_rig(sp_scene *scene, sp_object object, const sp_rig_desc *desc)
{
    const sp_object_record *record = sp_object_find(scene, object);
    return record &&
           (set_rig(scene, sp_slot_of(object.id), desc) || sp_fail_in_object(record->name));
}
