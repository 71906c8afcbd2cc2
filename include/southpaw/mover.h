// A character that walks, climbs, falls and jumps among a scene's triangles.
//
// It is an upright capsule, and up is +Y. It has no mass, and pushes nothing.
#ifndef SOUTHPAW_MOVER_H
#define SOUTHPAW_MOVER_H

#include <southpaw/collision.h>

#ifdef __cplusplus
extern "C" {
#endif

// A character's state and settings, any of which may be changed between updates. Zero is a person,
// in metres, at the origin.
typedef struct sp_mover {
    sp_vec3 position; // Of its feet.
    float yaw;        // The way it faces, to the right about Y. 0 is along +Z.
    // Its look, or zero. Updates give it that position and yaw, and keep its scale, so it must have
    // no parent. It and its descendants are never in the way.
    sp_object object;
    uint32_t layers; // Only the objects in one of these are in the way. Default: all.

    float radius;      // Default 0.3.
    float height;      // At least twice the radius. Default 1.8.
    float step_height; // The highest ledge that it walks up, or down without falling. Default 0.35.
    float max_slope;   // The steepest ground that it stands on, in radians. Default 50 degrees.
    float gravity;     // Units a second, each second. Default 20.
    float turn_speed;  // Radians a second, toward the way it walks. Default 12.

    // What the last update did. x and z are how fast it really went. y is its speed of rising,
    // which is 0 on the ground and carries over: set it to throw the character upward.
    sp_vec3 velocity;
    sp_object ground;      // What it stands on. Zero in the air, and on too steep a slope.
    sp_vec3 ground_normal; // Zero then too.
} sp_mover;

// Moves a character for `dt` seconds. `walk` is the velocity that it wants, in the world; its y is
// unused. It slides along what stops it, and at no speed passes through the front of a triangle.
// On bad input it fails, and changes nothing.
SP_API bool sp_mover_update(sp_mover *mover, sp_scene *scene, sp_vec3 walk, float dt);

// Starts a jump that would peak `height` above its feet, if it stands. Returns whether it did.
SP_API bool sp_mover_jump(sp_mover *mover, float height);

#ifdef __cplusplus
}
#endif

#endif
