// Skins, morph weights, and clips that move objects.
#ifndef SOUTHPAW_ANIMATION_H
#define SOUTHPAW_ANIMATION_H

#include <southpaw/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

// What a track changes.
typedef enum sp_track_kind {
    SP_TRACK_POSITION, // Three floats.
    SP_TRACK_ROTATION, // A quaternion's four.
    SP_TRACK_SCALE,    // Three.
    SP_TRACK_WEIGHTS,  // One for each morph target.
} sp_track_kind;

// How a track goes from one key to the next, as in glTF.
typedef enum sp_key_curve {
    SP_CURVE_LINEAR, // Rotations go the short way round, at an even speed.
    SP_CURVE_STEP,
    SP_CURVE_CUBIC, // Each key has three values: the slope before it, itself, and the slope after.
} sp_key_curve;

// The keys of one property of one object.
typedef struct sp_track {
    int target; // Which of the animated objects.
    sp_track_kind kind;
    sp_key_curve curve;
    int key_count;
    const float *times; // In seconds, never falling.
    const float *values;
    int weight_count; // For SP_TRACK_WEIGHTS.
} sp_track;

#ifdef __cplusplus
}
#endif

#endif
