// A clip as it is sampled. Objects are taken four at a time, as a block whose numbers lie side by
// side, so that a compiler can work on the four at once.
#ifndef SP_SCENE_ANIMATION_CLIP_H
#define SP_SCENE_ANIMATION_CLIP_H

#include "base/arena.h"
#include "scene/animation/state.h"

enum {
    SP_BLOCK = 4,
    SP_TRANSFORM_KINDS = 3, // Of sp_track_kind.
    // The first of each one's rows in a block.
    SP_ROW_POSITION = 0,
    SP_ROW_ROTATION = 3,
    SP_ROW_SCALE = 7,
    SP_ROWS = 10,
    // A linear rotation's key is a quaternion, the one at right angles to it on the way to the next
    // key's, and the angle between it and that key's.
    SP_ARC_ROWS = 9,
};

static inline int sp_first_row(int kind)
{
    static const int FIRST[] = {SP_ROW_POSITION, SP_ROW_ROTATION, SP_ROW_SCALE, SP_ROWS};
    return FIRST[kind];
}

// The transforms of four objects.
typedef struct sp_block {
    float rows[SP_ROWS][SP_BLOCK];
} sp_block;

// The times of keys, which tracks that have the same ones share.
typedef struct sp_timeline {
    const float *times;
    int count;
    float keys_a_second; // On average, which finds a key at once if they are evenly spaced.
} sp_timeline;

// Where a time falls on a timeline.
typedef struct sp_cursor {
    size_t key;
    size_t next; // The same, beyond either end.
    float share; // Of the way from one to the other.
    float span;  // The seconds between them.
} sp_cursor;

// A linear band that has a track for each object that the clip moves in its block need keep
// nothing.
typedef enum sp_shortcut {
    SP_SHORTCUT_NONE,
    SP_SHORTCUT_POSITIONS,
    SP_SHORTCUT_ROTATIONS,
    SP_SHORTCUT_SCALES,
} sp_shortcut;

// The tracks within one block that have the same kind, curve and timeline.
typedef struct sp_band {
    float keep[SP_BLOCK]; // 1 for an object that has no track here, whose values are all zero.
    const float *values;  // For each key, rows as in a block.
    uint32_t timeline;
    uint8_t kind;
    uint8_t curve;
    uint8_t shortcut; // sp_shortcut
} sp_band;

// What a clip does to one block.
typedef struct sp_clip_block {
    uint32_t index;
    uint32_t band_count;
    const sp_band *bands;
    uint8_t moved[SP_TRANSFORM_KINDS]; // A bit for each object.
    uint8_t moved_at_all;
    bool keeps; // Some rows of the block are kept, or read.
} sp_clip_block;

typedef struct sp_weight_track {
    const float *values;
    uint32_t timeline;
    int target;
    int count;
    sp_track_curve curve;
} sp_weight_track;

typedef struct sp_clip_record {
    sp_shared shared;
    sp_arena arena;
    const char *name;
    float duration;
    int objects_needed;
    sp_timeline *timelines;
    uint32_t timeline_count;
    sp_clip_block *blocks;
    uint32_t block_count;
    sp_weight_track *weight_tracks;
    uint32_t weight_track_count;
} sp_clip_record;

static inline sp_clip_record *sp_clip_record_at(const sp_scene *scene, uint32_t slot)
{
    return (sp_clip_record *)(void *)sp_animation_of(scene)->clips.items + slot;
}

// --- clip.c ---

// Frees a clip if its handle is destroyed and no rig uses it.
void sp_clip_collect(sp_scene *scene, uint32_t slot);

// --- bands.c ---

// Fills a zeroed clip from tracks that have been checked.
bool sp_arrange_tracks(sp_clip_record *clip, const sp_track *tracks, size_t count);

// --- sample.c ---

// Gives a cursor for each of a clip's timelines.
void sp_find_keys(const sp_clip_record *clip, float time, sp_cursor *cursors);

// Gives a block as a clip moves it from rest. Rotations are not of unit length, and the objects
// that it does not move at all are left with numbers that mean nothing.
void sp_sample_block(const sp_clip_block *from, const sp_cursor *cursors, const sp_block *rest,
                     sp_block *block);

void sp_sample_weights(const sp_weight_track *track, const sp_cursor *cursors, float *weights);

#endif
