// Skins, morph weights, and clips that move objects.
//
//     sp_clip_play(scene, fox, "Run", &(sp_play_desc){.fade = 0.3f}); // When it starts to run.
//     sp_scene_animate(scene, seconds);                               // Once a frame.
//
// A joint is an ordinary object: find it by name, move it, or make it a sword's parent. Shadows,
// culling, bounds, picking and camera collision follow the pose. sp_object_clone() gives a copy its
// own pose, and goes on playing what the original plays.
#ifndef SOUTHPAW_ANIMATION_H
#define SOUTHPAW_ANIMATION_H

#include <southpaw/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SP_MAX_JOINTS 65536
#define SP_MAX_PLAYING_CLIPS 16

// --- Skins and morph weights ---

// A handle to the joints that bend one or more objects' meshes.
typedef struct sp_skin {
    uint64_t id;
} sp_skin;

// The joints that a geometry's influences count within.
typedef struct sp_skin_desc {
    const sp_object *joints; // One that is destroyed stays where it last was.
    int joint_count;         // From 1 to SP_MAX_JOINTS.
    // From the mesh to each joint. Default: the mesh is modelled in the world, around the joints as
    // they now stand.
    const sp_mat4 *inverse_binds;
} sp_skin_desc;

// Makes a skin from a copy of its descriptor.
SP_API sp_skin sp_skin_create(sp_scene *scene, const sp_skin_desc *desc);

// Destroys a skin, once no object uses it, as for a mesh.
SP_API void sp_skin_destroy(sp_scene *scene, sp_skin skin);

// Makes joints bend an object's mesh, which must have influences and name no joint that the skin
// lacks. The joints alone then place it: its own transform plays no part. Zero removes the skin.
SP_API bool sp_object_set_skin(sp_scene *scene, sp_object object, sp_skin skin);

// Sets how much of each morph target an object shows. NULL is `count` zeros, and targets beyond
// `count` have none. A group's weights hold for those of its children that have none of their own.
SP_API bool sp_object_set_weights(sp_scene *scene, sp_object object, const float *weights,
                                  int count);

// Copies at most `capacity` of an object's morph weights, and returns how many it has.
SP_API int sp_object_weights(sp_scene *scene, sp_object object, float *weights, int capacity);

// --- Reading vertices back, outside a pass. Free the result with sp_geometry_destroy(). ---

// A mesh's geometry, with indices, and with influences whose weights add up to 1.
SP_API sp_geometry *sp_mesh_read(sp_scene *scene, sp_mesh mesh);

// An object's mesh as it is drawn: morphed, skinned and in the world, with unit normals, and with
// no influences or targets.
SP_API sp_geometry *sp_object_read(sp_scene *scene, sp_object object);

// --- Clips ---

// What a track changes.
typedef enum sp_track_kind {
    SP_TRACK_POSITION, // Three floats.
    SP_TRACK_ROTATION, // A quaternion's four.
    SP_TRACK_SCALE,    // Three.
    SP_TRACK_WEIGHTS,  // One for each morph target.
} sp_track_kind;

// How a track goes from one key to the next, as in glTF.
typedef enum sp_track_curve {
    SP_CURVE_LINEAR, // Rotations go the short way round, at an even speed.
    SP_CURVE_STEP,
    SP_CURVE_CUBIC, // Each key has three values: the slope before it, itself, and the slope after.
} sp_track_curve;

// The keys of one property of one object.
typedef struct sp_track {
    int target; // Which of the animated objects.
    sp_track_kind kind;
    sp_track_curve curve;
    int key_count;
    const float *times;  // In seconds, never falling.
    const float *values; // For each key in turn, as `kind` and `curve` say.
    int weight_count;    // For SP_TRACK_WEIGHTS.
} sp_track;

// A handle to tracks that any number of rigs can share.
typedef struct sp_clip {
    uint64_t id;
} sp_clip;

// A clip. It runs from 0 to its last key. Each track holds its first and last values beyond them.
typedef struct sp_clip_desc {
    const char *name;
    const sp_track *tracks; // Of two for one property, the later counts.
    int track_count;
} sp_clip_desc;

// Makes a clip from a copy of its tracks. Each needs a key, and finite numbers.
SP_API sp_clip sp_clip_create(sp_scene *scene, const sp_clip_desc *desc);

// Destroys a clip, once no rig uses it, as for a mesh.
SP_API void sp_clip_destroy(sp_scene *scene, sp_clip clip);

// A transform in the parts that tracks change. Zero fields are not defaults here.
typedef struct sp_rest {
    sp_vec3 position;
    sp_quat rotation;
    sp_vec3 scale;
} sp_rest;

// What an object can play, and what that moves. A loaded model has one already.
typedef struct sp_rig_desc {
    const sp_object *objects; // What the tracks' targets count within. Zero ones are left out.
    int object_count;
    // Where each is when no clip says otherwise. Default: as it now stands, as for its weights.
    const sp_rest *rests;
    const sp_clip *clips;
    int clip_count;
} sp_rig_desc;

// Gives an object, usually the root of a character, clips to play. NULL takes them away.
SP_API bool sp_object_set_rig(sp_scene *scene, sp_object object, const sp_rig_desc *desc);

// --- Playing ---
//
// `object` has a rig. `clip` is a name or, failing that, a number such as "2"; NULL is the first.

// One of an object's clips, and how it is playing.
typedef struct sp_clip_info {
    const char *name; // Never NULL for a clip that exists, and lives as long as the rig.
    int index;
    float duration; // In seconds.
    bool playing;   // It has a part in the pose, if only while it fades or holds its last key.
    bool finished;  // It played once, and holds its last key.
    float time;     // Seconds into the clip.
    float speed;
    float weight; // As far as it has faded.
} sp_clip_info;

// How many clips an object has: 0 with no rig.
SP_API int sp_clip_count(sp_scene *scene, sp_object object);

// Describes an object's clip by its index; all zero if there is none.
SP_API sp_clip_info sp_clip_at(sp_scene *scene, sp_object object, int index);

// The same by its name. The error lists the names that there are.
SP_API sp_clip_info sp_clip_find(sp_scene *scene, sp_object object, const char *clip);

// How a clip is played. Zero loops it, in place of the others, at once.
typedef struct sp_play_desc {
    float fade;   // Seconds in which it comes in, while those that it replaces go out.
    bool once;    // It stops at its end, and holds that pose.
    float speed;  // Default 1. Below 0 it runs backwards.
    float weight; // Default 1. Clips are averaged by weight; the rest pose makes them up to 1.
    bool blend;   // It replaces none.
    // Limits it to the object of this name and its descendants, such as "Spine". There it lies over
    // the clips of the whole body, by its weight, and replaces only those of the same part.
    const char *part;
} sp_play_desc;

// Plays a clip, of at most SP_MAX_PLAYING_CLIPS at once. One that is playing and not finished goes
// on from where it is, so this may be called every frame. The next sp_scene_animate() shows it.
SP_API bool sp_clip_play(sp_scene *scene, sp_object object, const char *clip,
                         const sp_play_desc *desc);

// Fades a clip out over `fade` seconds, or all of them if `clip` is NULL. What it moved goes back
// to rest.
SP_API bool sp_clip_stop(sp_scene *scene, sp_object object, const char *clip, float fade);

// Moves a clip to a time, and poses the object at once. One that is not playing is started in
// place of the others, paused; a time beyond its end is then its end.
SP_API bool sp_clip_seek(sp_scene *scene, sp_object object, const char *clip, float seconds);

// Changes a playing clip's speed. 0 pauses it.
SP_API bool sp_clip_set_speed(sp_scene *scene, sp_object object, const char *clip, float speed);

// Changes a playing clip's weight at once. At 0 it keeps time, and has no effect.
SP_API bool sp_clip_set_weight(sp_scene *scene, sp_object object, const char *clip, float weight);

// Advances all that plays by `seconds`, and sets the transforms and weights of what it moves. To
// override a joint, set its transform after this. Objects that no clip moves are left alone.
SP_API bool sp_scene_animate(sp_scene *scene, float seconds);

#ifdef __cplusplus
}
#endif

#endif
