// Starting, fading and stopping clips, and the passing of time.
#include "base/text.h"
#include "scene/animation/rig.h"

#include <limits.h>

enum {
    MOST_NAMES_LISTED = 24
};

// A weight is at most this, so that sums of them stay finite.
#define MOST_WEIGHT 1e6f

// One of an object's clips.
typedef struct choice {
    sp_scene *scene;
    sp_object object;
    sp_rig *rig;
    int index;
    const sp_clip_record *clip;
    sp_layer *layer; // NULL unless it is playing.
} choice;

static sp_rig *rig_of(const sp_scene *scene, const sp_object_record *object)
{
    return object && object->actor ? sp_actor_at(scene, object->actor)->rig : NULL;
}

static bool fail_in(const sp_scene *scene, sp_object object)
{
    const sp_object_record *record = scene ? sp_pool_get(&scene->objects, object.id) : NULL;
    return record && sp_fail_in_object(record->name);
}

// --- Finding a clip ---

static int find_index(const sp_scene *scene, const sp_rig *rig, const char *name)
{
    for (int i = 0; i < rig->clip_count; i++) {
        if (strcmp(sp_clip_record_at(scene, rig->clips[i])->name, name) == 0) {
            return i;
        }
    }
    int64_t number = 0;
    const char *digit = name;
    for (; *digit >= '0' && *digit <= '9' && number < rig->clip_count; digit++) {
        number = number * 10 + (*digit - '0');
    }
    return *name && !*digit && number < rig->clip_count ? (int)number : -1;
}

static bool fail_name(const sp_scene *scene, const sp_rig *rig, const char *name)
{
    sp_text names = {0};
    for (int i = 0; i < rig->clip_count && i < MOST_NAMES_LISTED; i++) {
        sp_text_print(&names, "%s%d \"%s\"", i ? ", " : "", i,
                      sp_clip_record_at(scene, rig->clips[i])->name);
    }
    sp_fail("no clip is named \"%s\"; it has %s%s", name, sp_text_string(&names),
            rig->clip_count > MOST_NAMES_LISTED ? " and more" : "");
    sp_text_free(&names);
    return false;
}

static choice choose_index(sp_scene *scene, sp_object object, sp_rig *rig, int index)
{
    choice chosen = {scene, object, rig, index, sp_clip_record_at(scene, rig->clips[index])};
    for (int i = 0; i < rig->layer_count; i++) {
        if (rig->layers[i].index == index && !sp_layer_is_gone(&rig->layers[i])) {
            chosen.layer = &rig->layers[i];
        }
    }
    return chosen;
}

// Its rig is NULL on failure.
static choice choose(sp_scene *scene, sp_object object, const char *name)
{
    const sp_object_record *record = sp_object_find(scene, object);
    sp_rig *rig = rig_of(scene, record);
    if (rig && rig->clip_count) {
        int index = name ? find_index(scene, rig, name) : 0;
        if (index >= 0) {
            return choose_index(scene, object, rig, index);
        }
        fail_name(scene, rig, name);
    } else if (record) {
        sp_fail("it has no clips");
    }
    return (choice){0};
}

static sp_clip_info describe(const choice *chosen)
{
    sp_clip_info info = {chosen->clip->name, chosen->index, chosen->clip->duration};
    const sp_layer *layer = chosen->layer;
    if (layer) {
        info.playing = true;
        info.finished = layer->finished;
        info.time = layer->time;
        info.speed = layer->speed;
        info.weight = layer->weight * layer->presence;
    }
    return info;
}

int sp_clip_count(sp_scene *scene, sp_object object)
{
    const sp_rig *rig = rig_of(scene, sp_object_find(scene, object));
    return rig ? rig->clip_count : 0;
}

sp_clip_info sp_clip_at(sp_scene *scene, sp_object object, int index)
{
    const sp_object_record *record = sp_object_find(scene, object);
    sp_rig *rig = rig_of(scene, record);
    if (!rig || index < 0 || index >= rig->clip_count) {
        if (record) {
            sp_fail("it has no clip %d", index);
            sp_fail_in_object(record->name);
        }
        return (sp_clip_info){0};
    }
    choice chosen = choose_index(scene, object, rig, index);
    return describe(&chosen);
}

sp_clip_info sp_clip_find(sp_scene *scene, sp_object object, const char *clip)
{
    choice chosen = choose(scene, object, clip);
    if (!chosen.rig) {
        fail_in(scene, object);
        return (sp_clip_info){0};
    }
    return describe(&chosen);
}

// --- Fading ---

// Layers that start to fade together end together, so a cross-fade's weights keep their sum.
static void fade_to(sp_layer *layer, bool leaving, float seconds)
{
    float goal = leaving ? 0 : 1;
    layer->leaving = leaving;
    layer->presence = seconds >= FLT_MIN ? layer->presence : goal;
    layer->fade_rate = seconds >= FLT_MIN ? (goal - layer->presence) / seconds : 0;
}

static bool stop(sp_scene *scene, sp_object object, const char *clip, float fade)
{
    choice chosen = choose(scene, object, clip);
    if (!chosen.rig || !sp_check_amount("fade", fade)) {
        return false;
    }
    for (int i = 0; i < chosen.rig->layer_count; i++) {
        sp_layer *layer = &chosen.rig->layers[i];
        if ((!clip || layer == chosen.layer) && (!layer->leaving || fade == 0)) {
            fade_to(layer, true, fade);
        }
    }
    return true;
}

bool sp_clip_stop(sp_scene *scene, sp_object object, const char *clip, float fade)
{
    return stop(scene, object, clip, fade) || fail_in(scene, object);
}

// --- Starting ---

static bool check_speed(float speed)
{
    return isfinite(speed) || sp_fail("speed is %g", speed);
}

static bool check_weight(float weight)
{
    return (weight >= 0 && weight <= MOST_WEIGHT) ||
           sp_fail("weight is %g, but must be from 0 to %g", weight, MOST_WEIGHT);
}

static void limit_to_part(const sp_scene *scene, const sp_rig *rig, sp_layer *layer, uint32_t part)
{
    layer->part = part;
    layer->part_size = part ? 0 : INT_MAX;
    uint8_t *masks = sp_masks_of(rig, layer);
    memset(masks, 0, rig->block_count);
    for (uint32_t i = 0; part && i < rig->block_count * SP_BLOCK; i++) {
        bool live = sp_pool_get(&scene->objects, rig->objects[i].id) != NULL;
        uint32_t slot = live ? sp_slot_of(rig->objects[i].id) : 0;
        while (slot && slot != part) {
            slot = sp_object_at(scene, slot)->parent;
        }
        masks[i / SP_BLOCK] |= (uint8_t)((slot != 0) << i % SP_BLOCK);
        layer->part_size += slot != 0;
    }
}

// With no room, the faintest of the layers that are on their way out goes at once.
static bool make_room(sp_scene *scene, sp_rig *rig, uint32_t part, bool replaces)
{
    sp_layer *faintest = NULL;
    for (sp_layer *layer = rig->layers; layer < rig->layers + rig->layer_count; layer++) {
        bool going = layer->leaving || (replaces && layer->part == part);
        faintest = going && (!faintest || layer->presence < faintest->presence) ? layer : faintest;
    }
    if (!faintest) {
        return sp_fail("it is playing %d clips, which is the most", SP_MAX_PLAYING_CLIPS);
    }
    fade_to(faintest, true, 0);
    sp_rig_apply(scene, rig);
    return true;
}

static bool add_layer(choice *chosen, uint32_t part, bool replaces)
{
    sp_rig *rig = chosen->rig;
    if (rig->layer_count == SP_MAX_PLAYING_CLIPS &&
        !make_room(chosen->scene, rig, part, replaces)) {
        return false;
    }
    chosen->layer = &rig->layers[rig->layer_count++];
    *chosen->layer = (sp_layer){.index = chosen->index,
                                .clip = rig->clips[chosen->index],
                                .leaving = true,
                                .finished = true};
    limit_to_part(chosen->scene, rig, chosen->layer, part);
    return true;
}

// A call that changes nothing leaves the fades as they are going.
static void fade_in(const choice *chosen, const sp_play_desc *desc)
{
    sp_layer *own = chosen->layer;
    bool anew = own->leaving || desc->fade == 0;
    if (anew) {
        fade_to(own, false, desc->fade);
    }
    for (int i = 0; !desc->blend && i < chosen->rig->layer_count; i++) {
        sp_layer *other = &chosen->rig->layers[i];
        if (other != own && other->part == own->part && (anew || !other->leaving)) {
            fade_to(other, true, desc->fade);
        }
    }
}

static bool start(choice *chosen, const sp_play_desc *desc)
{
    sp_object part = {0};
    if (desc->part) {
        part = sp_scene_find(chosen->scene, chosen->object, desc->part);
        if (!part.id) {
            return sp_fail("part: %s", sp_error());
        }
    }
    uint32_t slot = sp_slot_of(part.id);
    if (chosen->layer && chosen->layer->part != slot) {
        // It stays in its old part while that fades.
        fade_to(chosen->layer, true, desc->fade);
        chosen->layer->index = -1;
        chosen->layer = NULL;
    }
    if (!chosen->layer && !add_layer(chosen, slot, !desc->blend)) {
        return false;
    }
    sp_layer *layer = chosen->layer;
    layer->speed = sp_or(desc->speed, 1);
    layer->weight = sp_or(desc->weight, 1);
    layer->once = desc->once;
    if (layer->finished) {
        layer->time = layer->speed < 0 ? chosen->clip->duration : 0;
        layer->finished = false;
    }
    fade_in(chosen, desc);
    return true;
}

bool sp_clip_play(sp_scene *scene, sp_object object, const char *clip, const sp_play_desc *desc)
{
    sp_play_desc how = desc ? *desc : (sp_play_desc){0};
    choice chosen = choose(scene, object, clip);
    return (chosen.rig && sp_check_amount("fade", how.fade) && check_speed(how.speed) &&
            check_weight(how.weight) && start(&chosen, &how)) ||
           fail_in(scene, object);
}

// --- Time ---

static float time_within(const sp_layer *layer, float time, float duration)
{
    if (time >= 0 && time <= duration) {
        return time;
    }
    if (layer->once || duration == 0 || !isfinite(time)) {
        return time > 0 ? duration : 0;
    }
    return time > 0 ? fmodf(time, duration) : duration + fmodf(time, duration);
}

static bool seek(choice *chosen, float seconds)
{
    if (!isfinite(seconds)) {
        return sp_fail("the time is %g", seconds);
    }
    if (!chosen->layer) {
        if (!start(chosen, &(sp_play_desc){.once = true})) {
            return false;
        }
        chosen->layer->speed = 0;
    }
    chosen->layer->time = time_within(chosen->layer, seconds, chosen->clip->duration);
    chosen->layer->finished = false;
    sp_rig_apply(chosen->scene, chosen->rig);
    return true;
}

bool sp_clip_seek(sp_scene *scene, sp_object object, const char *clip, float seconds)
{
    choice chosen = choose(scene, object, clip);
    return (chosen.rig && seek(&chosen, seconds)) || fail_in(scene, object);
}

static sp_layer *playing_layer(sp_scene *scene, sp_object object, const char *clip)
{
    choice chosen = choose(scene, object, clip);
    if (chosen.rig && !chosen.layer) {
        sp_fail("\"%s\" is not playing", chosen.clip->name);
    }
    return chosen.layer;
}

bool sp_clip_set_speed(sp_scene *scene, sp_object object, const char *clip, float speed)
{
    sp_layer *layer = playing_layer(scene, object, clip);
    if (!layer || !check_speed(speed)) {
        return fail_in(scene, object);
    }
    layer->speed = speed;
    return true;
}

bool sp_clip_set_weight(sp_scene *scene, sp_object object, const char *clip, float weight)
{
    sp_layer *layer = playing_layer(scene, object, clip);
    if (!layer || !check_weight(weight)) {
        return fail_in(scene, object);
    }
    layer->weight = weight;
    return true;
}

static void advance(sp_layer *layer, float duration, float seconds)
{
    float presence = layer->presence + layer->fade_rate * seconds;
    layer->presence = presence < 0 ? 0 : presence > 1 ? 1 : presence;
    layer->time = time_within(layer, layer->time + layer->speed * seconds, duration);
    if (layer->once && layer->speed != 0) {
        layer->finished = layer->time == (layer->speed > 0 ? duration : 0);
    }
}

bool sp_scene_animate(sp_scene *scene, float seconds)
{
    if (!sp_scene_exists(scene) || !sp_check_amount("seconds", seconds)) {
        return sp_fail("%s: %s", __func__, sp_error());
    }
    uint32_t count = scene->pose_hooks ? sp_animation_of(scene)->actors.slot_count : 0;
    for (uint32_t slot = 1; slot < count; slot++) {
        sp_rig *rig = sp_actor_at(scene, slot)->rig;
        if (!rig || !rig->layer_count) {
            continue;
        }
        for (sp_layer *layer = rig->layers; layer < rig->layers + rig->layer_count; layer++) {
            advance(layer, sp_clip_record_at(scene, layer->clip)->duration, seconds);
        }
        sp_rig_apply(scene, rig);
    }
    return true;
}
