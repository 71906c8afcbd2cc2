// Orbit, first-person and free cameras, driven by input or by plain numbers.
#ifndef SOUTHPAW_CONTROLLER_H
#define SOUTHPAW_CONTROLLER_H

#include <southpaw/collision.h>
#include <southpaw/input.h>

#ifdef __cplusplus
extern "C" {
#endif

// How a controller's camera moves.
typedef enum sp_controller_mode {
    SP_CONTROLLER_ORBIT,        // Third person: looks at `position` from `distance` away.
    SP_CONTROLLER_FIRST_PERSON, // Stands at `position`, and walks level.
    SP_CONTROLLER_FREE,         // Stands at `position`, and flies where it looks.
} sp_controller_mode;

// A camera with its state and settings, any of which may be changed between updates. Zero orbits
// the origin. The camera is rebuilt from the angles on each update, so its axes never drift.
typedef struct sp_controller {
    sp_controller_mode mode;
    sp_camera camera; // The result. Updates set its position and rotation, and leave the rest.

    sp_vec3 position;
    double yaw;     // To the right, about world Y. 0 looks along +Z.
    double pitch;   // Downward.
    double roll;    // To the left, about the look axis. It changes neither heading nor movement.
    float distance; // Default 5.

    bool always_turn; // For a captured mouse: it turns the camera with no button held.
    float turn_speed; // Radians for a count or pixel of the mouse. Default 0.005.
    float move_speed; // Units a second. Default 3.
    float roll_speed; // Radians a second. Default 1.5.
    float zoom_step;  // Units for a notch of the wheel. Default: a tenth of the distance.

    float min_pitch; // If both are 0, 89 degrees either way.
    float max_pitch;
    float min_distance; // Default: no limit.
    float max_distance; // Default: no limit.
    sp_bounds limits;   // The box that `position` stays within. Default: none.

    // With a scene, a first-person or free camera slides along its surfaces, and an orbit camera
    // pulls in before them. The pointer is kept.
    sp_scene *collide_with;
    float radius;            // How far the camera keeps from surfaces. Default 0.3.
    sp_object_filter filter; // What is in its way. Give it a hero to ignore.

    // Easing, as the seconds in which a gap shrinks to 1/e of itself. Default: none.
    float follow_time; // Between `position` and the target of sp_controller_follow().
    float return_time; // Of an orbit camera that goes out again. It always pulls in at once.

    // What easing remembers.
    bool following; // Clear it for a cut: the next sp_controller_follow() goes straight there.
    sp_vec3 last_target;
    float pulled_in; // The share of `distance` that the camera has given up.
} sp_controller;

// What one update does to a controller. It turns first, and then moves.
typedef struct sp_motion {
    float yaw; // In radians, as in sp_controller.
    float pitch;
    float roll;
    sp_vec3 move; // In units: x to the right and level, y straight up, z forward as the mode walks.
    sp_vec2 pan;  // In units, along the camera's own right and up axes.
    float zoom;   // In notches, nearer. Only an orbit camera zooms.
    float dt;     // The seconds that pass, for `return_time`.
} sp_motion;

// Moves a controller by this frame's input, which may be NULL; `dt` is in seconds.
//
// Dragging with the left button, or the first gamepad's right stick, turns. W, S, A and D, or the
// left stick, move. An orbit camera zooms with the wheel, and pans with the right or middle button.
// The others roll with Q and E, and a free one rises with Space and sinks with C.
SP_API void sp_controller_update(sp_controller *controller, const sp_input *input, float dt);

// The first half of sp_controller_update(): what the input asks for, to be changed as you like.
SP_API sp_motion sp_controller_read(const sp_controller *controller, const sp_input *input,
                                    float dt);

// The second half: applies a motion within the limits, and places the camera. NULL only places it.
SP_API void sp_controller_move(sp_controller *controller, const sp_motion *motion);

// An update for a camera that goes with a character: the input only turns and zooms it, and
// `position` goes to `target`, such as the character's head.
SP_API void sp_controller_follow(sp_controller *controller, const sp_input *input, sp_vec3 target,
                                 float dt);

// Where W, S, A and D, or the left stick, ask to walk, by the camera's heading: a level vector in
// the world, no longer than 1.
SP_API sp_vec3 sp_controller_walk(const sp_controller *controller, const sp_input *input);

// Sets the angles, position and distance so that the camera looks from `eye` at `target`, as far
// as the limits allow.
SP_API void sp_controller_look_at(sp_controller *controller, sp_vec3 eye, sp_vec3 target);

// Changes the mode and leaves the camera where it is, which setting the field alone does not.
SP_API void sp_controller_set_mode(sp_controller *controller, sp_controller_mode mode);

#ifdef __cplusplus
}
#endif

#endif
