// A clip's life, and the checks of its tracks.
#include "scene/animation/clip.h"

enum {
    MOST_TARGETS = SP_POOL_SLOT_MASK,
    MOST_VALUES = 1 << 26 // Of a clip. Tracks may share their arrays, but each gets a copy.
};

static bool check_times(const sp_track *track)
{
    for (int i = 0; i < track->key_count; i++) {
        if (!isfinite(track->times[i]) || (i && track->times[i] < track->times[i - 1])) {
            return sp_fail("times[%d] is %g, but times must be finite and never fall", i,
                           track->times[i]);
        }
    }
    return true;
}

static bool check_values(const sp_track *track, uint64_t *total)
{
    int width = track->kind == SP_TRACK_WEIGHTS
                    ? track->weight_count
                    : sp_first_row((int)track->kind + 1) - sp_first_row((int)track->kind);
    if (width < 1) {
        return sp_fail("weight_count is %d, but must be at least 1", width);
    }
    uint64_t count = (uint64_t)track->key_count * (uint64_t)width;
    count *= track->curve == SP_CURVE_CUBIC ? 3 : 1;
    *total += count;
    if (*total > MOST_VALUES) {
        return sp_fail("it brings the clip to more than %d values", MOST_VALUES);
    }
    for (int i = 0; i < (int)count; i++) {
        if (!isfinite(track->values[i])) {
            return sp_fail("values[%d] is %g", i, track->values[i]);
        }
    }
    return true;
}

static bool check_track(const sp_track *track, uint64_t *total_values)
{
    if (track->key_count < 1) {
        return sp_fail("key_count is %d, but must be at least 1", track->key_count);
    }
    if (!track->times || !track->values) {
        return sp_fail("%s is NULL", track->times ? "values" : "times");
    }
    return sp_check_choice("target", track->target, MOST_TARGETS) &&
           sp_check_choice("kind", (int)track->kind, SP_TRACK_WEIGHTS) &&
           sp_check_choice("curve", (int)track->curve, SP_CURVE_CUBIC) &&
           check_values(track, total_values) && check_times(track);
}

static bool check_desc(const sp_clip_desc *desc)
{
    if (desc->track_count < 0 || (desc->track_count && !desc->tracks)) {
        return sp_fail("track_count is %d%s", desc->track_count,
                       desc->track_count < 0 ? "" : ", but tracks is NULL");
    }
    uint64_t total_values = 0;
    for (int i = 0; i < desc->track_count; i++) {
        if (!check_track(&desc->tracks[i], &total_values)) {
            return sp_fail("track %d: %s", i, sp_error());
        }
    }
    return true;
}

sp_clip sp_clip_create(sp_scene *scene, const sp_clip_desc *desc)
{
    sp_clip_desc given = desc ? *desc : (sp_clip_desc){0};
    const char *name = given.name ? given.name : "";
    sp_animation *animation = sp_animation_start(scene);
    sp_clip clip = {0};
    sp_clip_record *record =
        animation && check_desc(&given) ? sp_pool_add(&animation->clips, &clip.id) : NULL;
    if (record) {
        record->name = sp_arena_copy(&record->arena, name, strlen(name));
        if (record->name && sp_arrange_tracks(record, given.tracks, (size_t)given.track_count)) {
            return clip;
        }
        sp_clip_destroy(scene, clip);
    }
    sp_fail("clip \"%s\": %s", name, sp_error());
    return (sp_clip){0};
}

void sp_clip_destroy(sp_scene *scene, sp_clip clip)
{
    const sp_animation *animation = scene && clip.id ? sp_animation_of(scene) : NULL;
    sp_shared *shared = animation ? sp_shared_find(&animation->clips, clip.id, "clip") : NULL;
    if (shared) {
        shared->destroyed = true;
        sp_clip_collect(scene, sp_slot_of(clip.id));
    }
}

void sp_clip_collect(sp_scene *scene, uint32_t slot)
{
    sp_pool *clips = &sp_animation_of(scene)->clips;
    sp_clip_record *clip = sp_clip_record_at(scene, slot);
    if (clip->shared.destroyed && !clip->shared.users) {
        sp_arena_free(&clip->arena);
        *clip = (sp_clip_record){0};
        sp_pool_remove(clips, clips->slots[slot].id);
    }
}
