// Arranging a clip's tracks into timelines, blocks and bands.
#include "base/memory.h"
#include "scene/animation/clip.h"

#include <stdlib.h>

typedef struct entry {
    const sp_track *track;
    uint32_t timeline;
} entry;

static int compare_times(const void *first, const void *second)
{
    const sp_track *a = ((const entry *)first)->track;
    const sp_track *b = ((const entry *)second)->track;
    if (a->key_count != b->key_count) {
        return a->key_count < b->key_count ? -1 : 1;
    }
    size_t size = (size_t)a->key_count * sizeof(float);
    return a->times == b->times ? 0 : memcmp(a->times, b->times, size);
}

// Of two for one property, the later comes first.
static int compare_targets(const void *first, const void *second)
{
    const sp_track *a = ((const entry *)first)->track;
    const sp_track *b = ((const entry *)second)->track;
    if (a->target != b->target) {
        return a->target < b->target ? -1 : 1;
    }
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : (a < b) - (a > b);
}

static bool share_timelines(sp_clip_record *clip, entry *entries, size_t count)
{
    qsort(entries, count, sizeof *entries, compare_times);
    for (size_t i = 0; i < count; i++) {
        const sp_track *track = entries[i].track;
        if (!i || compare_times(&entries[i - 1], &entries[i]) != 0) {
            int last = track->key_count - 1;
            float length = track->times[last] - track->times[0];
            size_t size = (size_t)track->key_count * sizeof(float);
            sp_timeline timeline = {sp_arena_copy(&clip->arena, track->times, size),
                                    track->key_count, length > 0 ? (float)last / length : 0};
            if (!timeline.times) {
                return false;
            }
            clip->timelines[clip->timeline_count++] = timeline;
            clip->duration = fmaxf(clip->duration, track->times[last]);
        }
        entries[i].timeline = clip->timeline_count - 1;
    }
    return true;
}

static size_t values_a_key(const sp_track *track, size_t width)
{
    return track->curve == SP_CURVE_CUBIC ? 3 * width : width;
}

static bool add_weight_track(sp_clip_record *clip, entry from)
{
    const sp_track *track = from.track;
    size_t count = (size_t)track->key_count * values_a_key(track, (size_t)track->weight_count);
    const float *values = sp_arena_copy(&clip->arena, track->values, count * sizeof *values);
    clip->weight_tracks[clip->weight_track_count++] =
        (sp_weight_track){values, from.timeline, track->target, track->weight_count, track->curve};
    return values != NULL;
}

static sp_vec4 unit_rotation(const float *values)
{
    sp_quat unit = sp_quat_normalize((sp_quat){values[0], values[1], values[2], values[3]});
    return (sp_vec4){unit.x, unit.y, unit.z, unit.w};
}

// See SP_ARC_ROWS.
static void make_arc(const sp_track *track, int key, float rows[SP_ARC_ROWS])
{
    int next = key + 1 < track->key_count ? key + 1 : key;
    sp_vec4 from = unit_rotation(track->values + 4 * (size_t)key);
    sp_vec4 to = unit_rotation(track->values + 4 * (size_t)next);
    to = sp_vec4_scale(to, sp_vec4_dot(from, to) < 0 ? -1 : 1);
    float cosine = sp_vec4_dot(from, to);
    sp_vec4 across = sp_vec4_subtract(to, sp_vec4_scale(from, cosine));
    float sine = sqrtf(sp_vec4_dot(across, across));
    across = sp_vec4_scale(across, sine > 0 ? 1 / sine : 0);
    memcpy(rows, &from, sizeof from);
    memcpy(rows + 4, &across, sizeof across);
    rows[8] = sp_atan2(sine, cosine);
}

static bool is_arc(const sp_track *track)
{
    return track->kind == SP_TRACK_ROTATION && track->curve == SP_CURVE_LINEAR;
}

static size_t rows_a_key(const sp_track *track)
{
    int width = sp_first_row((int)track->kind + 1) - sp_first_row((int)track->kind);
    return is_arc(track) ? SP_ARC_ROWS : values_a_key(track, (size_t)width);
}

static void copy_keys(const sp_track *track, float *lane)
{
    size_t rows = rows_a_key(track);
    for (int key = 0; key < track->key_count; key++) {
        float arc[SP_ARC_ROWS] = {0};
        if (is_arc(track)) {
            make_arc(track, key, arc);
        }
        const float *values = is_arc(track) ? arc : track->values + (size_t)key * rows;
        for (size_t row = 0; row < rows; row++) {
            lane[((size_t)key * rows + row) * SP_BLOCK] = values[row];
        }
    }
}

// Puts a track in the last block, whose bands start at `bands`.
static bool add_to_band(sp_clip_record *clip, sp_band *bands, entry from)
{
    const sp_track *track = from.track;
    sp_clip_block *block = &clip->blocks[clip->block_count - 1];
    sp_band *end = bands + block->band_count;
    sp_band *band = bands;
    while (band < end && (band->kind != track->kind || band->curve != track->curve ||
                          band->timeline != from.timeline)) {
        band++;
    }
    if (band == end) {
        size_t rows = (size_t)track->key_count * rows_a_key(track);
        const float *values = sp_arena_alloc(&clip->arena, rows, SP_BLOCK * sizeof(float));
        if (!values) {
            return false;
        }
        *band = (sp_band){
            {1, 1, 1, 1}, values, from.timeline, (uint8_t)track->kind, (uint8_t)track->curve};
        block->band_count++;
    }
    int lane = track->target % SP_BLOCK;
    band->keep[lane] = 0;
    block->moved[track->kind] |= (uint8_t)(1 << lane);
    block->moved_at_all |= (uint8_t)(1 << lane);
    copy_keys(track, (float *)band->values + lane);
    return true;
}

static bool add_tracks(sp_clip_record *clip, entry *entries, size_t count, sp_band *bands)
{
    qsort(entries, count, sizeof *entries, compare_targets);
    sp_clip_block *block = NULL;
    bool added = true;
    for (size_t i = 0; added && i < count; i++) {
        const sp_track *track = entries[i].track;
        const sp_track *before = i ? entries[i - 1].track : NULL;
        if (before && before->target == track->target && before->kind == track->kind) {
            continue;
        }
        clip->objects_needed = track->target + 1;
        if (track->kind == SP_TRACK_WEIGHTS) {
            added = add_weight_track(clip, entries[i]);
            continue;
        }
        uint32_t index = (uint32_t)track->target / SP_BLOCK;
        if (!block || block->index != index) {
            bands += block ? block->band_count : 0;
            block = &clip->blocks[clip->block_count++];
            *block = (sp_clip_block){.index = index, .bands = bands};
        }
        added = add_to_band(clip, bands, entries[i]);
    }
    return added;
}

static void find_shortcuts(const sp_clip_record *clip, sp_band *band)
{
    for (uint32_t i = 0; i < clip->block_count; i++) {
        sp_clip_block *block = &clip->blocks[i];
        int found = 0;
        for (const sp_band *end = band + block->band_count; band < end; band++) {
            bool whole = band->curve == SP_CURVE_LINEAR;
            for (int lane = 0; lane < SP_BLOCK; lane++) {
                whole &= band->keep[lane] == 0 || !(block->moved_at_all >> lane & 1);
            }
            band->shortcut =
                (uint8_t)(whole ? SP_SHORTCUT_POSITIONS + band->kind : SP_SHORTCUT_NONE);
            found += whole;
        }
        block->keeps = found < SP_TRANSFORM_KINDS;
    }
}

bool sp_arrange_tracks(sp_clip_record *clip, const sp_track *tracks, size_t count)
{
    if (!count) {
        return true;
    }
    sp_arena *arena = &clip->arena;
    clip->timelines = sp_arena_alloc(arena, count, sizeof *clip->timelines);
    clip->blocks = sp_arena_alloc(arena, count, sizeof *clip->blocks);
    clip->weight_tracks = sp_arena_alloc(arena, count, sizeof *clip->weight_tracks);
    sp_band *bands = sp_arena_alloc(arena, count, sizeof *bands);
    entry *entries = sp_alloc(count, sizeof *entries);
    for (size_t i = 0; entries && i < count; i++) {
        entries[i].track = &tracks[i];
    }
    bool arranged = clip->timelines && clip->blocks && clip->weight_tracks && bands && entries &&
                    share_timelines(clip, entries, count) &&
                    add_tracks(clip, entries, count, bands);
    if (arranged) {
        find_shortcuts(clip, bands);
    }
    free(entries);
    return arranged;
}
