// Billboards, which are flat pictures that turn to each camera, and particles made of them.
//
// A set of billboards is an object, and so is an emitter. Move, parent, hide, tint, clone and
// destroy them with the calls of scene.h. Each is one draw, and is culled as a whole. They receive
// shadows but cast none, and picking, collision and sp_scene_bounds() pass them by.
#ifndef SOUTHPAW_BILLBOARD_H
#define SOUTHPAW_BILLBOARD_H

#include <southpaw/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SP_MAX_BILLBOARDS (1 << 20) // In one set. It also bounds an emitter's rate * life.
#define SP_MAX_PARTICLE_KEYS 4

// Makes a texture like the default material's, which you destroy: a white spot that fades to its
// rim.
SP_API sp_texture sp_texture_spot(sp_device *device);

// --- Billboards ---

// One billboard, within its set's object, whose greatest scale multiplies its size. Zero fields
// mean defaults, so leave out one that has shrunk to nothing or faded to transparent black.
typedef struct sp_billboard {
    sp_vec3 position; // Of its middle or, if it is upright, of the middle of its foot.
    sp_vec2 size;     // The width defaults to 1, and the height to the width.
    float rotation;   // About its position, clockwise as the camera sees it.
    sp_color color;   // As a vertex's, and may pass 1. Default white.
    sp_rect uv;       // Its part of the texture, which a negative width mirrors. Default: all.
    // Draws it out into a streak: its top moves by half of this, and its foot as far the other way.
    // A streak lies along this, whatever its rotation, and is never upright.
    sp_vec3 stretch;
} sp_billboard;

// A set of billboards.
typedef struct sp_billboards_desc {
    const sp_billboard *billboards; // Copied. A set may start with none.
    int count;
    sp_material material; // Of any kind. Default: a soft round spot, unlit and blended.
    bool additive;        // The default material adds light.
    bool upright;         // They turn only about the object's Y, as trees and grass do.
    sp_vec3 normal;       // They are lit as if they faced this way. Default: the way they do face.
    sp_object parent;
    const char *name;
} sp_billboards_desc;

// Adds a set. If its material is SP_ALPHA_BLEND, it is sorted far to near for each camera.
SP_API sp_object sp_billboards_create(sp_scene *scene, const sp_billboards_desc *desc);

// Replaces a set's billboards with a copy of `count` others. On failure it is as it was.
SP_API bool sp_billboards_set(sp_scene *scene, sp_object set, const sp_billboard *billboards,
                              int count);

// How many billboards a set has, or how many of an emitter's particles are alive; 0 on failure.
SP_API int sp_billboards_count(sp_scene *scene, sp_object set);

// Copies up to `capacity` of those, and returns how many it copied. Particles are in the world.
SP_API int sp_billboards_read(sp_scene *scene, sp_object set, sp_billboard *billboards,
                              int capacity);

// --- Particles ---

// An emitter. A particle takes its place, direction and scale from the emitter's object as it is
// born, and from then on stays in the world.
typedef struct sp_emitter_desc {
    sp_object parent;
    sp_vec3 position; // Within the parent.
    const char *name;
    sp_material material; // These three, as for a set.
    bool additive;
    sp_vec3 normal; // In the world.

    float rate;      // Particles a second. Default none: see sp_emitter_burst().
    bool prewarm;    // At its first update, it is as if it had long been running.
    float life;      // In seconds. Default 1.
    float variation; // Each one's life, speed and size are less by up to this share, from 0 to 1.
    uint32_t seed;   // The same seed gives the same particles.

    sp_vec3 box;  // They start anywhere in a box of this size, around the emitter,
    float radius; // and up to this far from there.
    sp_vec3 velocity;
    float spread;    // The greatest angle from `velocity` at which they set out. Pi is every way.
    float inherit;   // The share of the emitter's own velocity that is added, from 0 to 1.
    sp_vec3 gravity; // An acceleration, in the world's directions. Upward, it makes smoke rise.
    float drag;      // Without gravity, their speed falls to 1/e in 1/drag seconds.
    float spin;      // They start at any angle, and turn at up to this many radians a second.
    float stretch;   // They are streaks, as long as they travel in this many seconds.

    // These are spread evenly from birth to death. Zeros at the end are not counted.
    float sizes[SP_MAX_PARTICLE_KEYS];     // Default 0.25.
    sp_color colors[SP_MAX_PARTICLE_KEYS]; // Default: white, fading in and out.
    // The texture is a sheet of so many frames, which each plays once, row by row. Default 1.
    int columns;
    int rows;
} sp_emitter_desc;

// Adds an emitter. A clone of it starts afresh, with a seed of its own.
SP_API sp_object sp_emitter_create(sp_scene *scene, const sp_emitter_desc *desc);

// Changes how many particles are born a second. At 0, those that are alive live out their lives.
SP_API bool sp_emitter_set_rate(sp_scene *scene, sp_object emitter, float rate);

// Adds `count` particles at once, from where the emitter is now.
SP_API bool sp_emitter_burst(sp_scene *scene, sp_object emitter, int count);

// Lets time pass for every emitter, hidden or not. Call it once a frame, after moving them: each is
// taken to have come in a straight line since its last update. Apart from that, and from rounding,
// how time is cut into steps makes no difference. A step may be from 0 to a million seconds.
SP_API bool sp_scene_update_particles(sp_scene *scene, float seconds);

#ifdef __cplusplus
}
#endif

#endif
