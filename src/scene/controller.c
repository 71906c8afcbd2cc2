#include <southpaw/controller.h>

#include "scene/camera.h"
#include "scene/collision.h"
#include "scene/heavy.h"
#include "scene/values.h"

#define TWO_PI 6.283185307179586

// A stick pushed all the way turns as fast as a mouse that moves this many counts a second.
#define STICK_COUNTS 500.0f

// Panning by a pixel moves the view by this share of its height, as if it were 600 pixels high.
#define PAN_PER_PIXEL (1.0f / 600)

// Below this many easing times, 1 - exp(-x) has lost more digits than its series has.
#define BRIEF_EASING 0.01f

static float distance_of(const sp_controller *controller)
{
    float distance = sp_or(controller->distance, 5);
    return sp_clamp(distance, fmaxf(controller->min_distance, FLT_MIN),
                    sp_or(controller->max_distance, FLT_MAX));
}

static float key_axis(const sp_input *input, sp_key positive, sp_key negative)
{
    return (float)(sp_key_held(input, positive) - sp_key_held(input, negative));
}

// To the right and ahead, each from -1 to 1.
static sp_vec2 read_walk(const sp_input *input)
{
    float right =
        key_axis(input, SP_KEY_D, SP_KEY_A) + sp_gamepad_value(input, 0, SP_GAMEPAD_LEFT_X);
    float ahead =
        key_axis(input, SP_KEY_W, SP_KEY_S) - sp_gamepad_value(input, 0, SP_GAMEPAD_LEFT_Y);
    return (sp_vec2){sp_clamp(right, -1, 1), sp_clamp(ahead, -1, 1)};
}

static sp_vec2 read_turn(const sp_controller *controller, const sp_input *input, float dt)
{
    sp_vec2 stick = {sp_gamepad_value(input, 0, SP_GAMEPAD_RIGHT_X),
                     sp_gamepad_value(input, 0, SP_GAMEPAD_RIGHT_Y)};
    sp_vec2 counts = sp_vec2_scale(stick, STICK_COUNTS * dt);
    if (controller->always_turn || sp_mouse_held(input, SP_MOUSE_LEFT)) {
        counts = sp_vec2_add(counts, sp_mouse_motion(input));
    }
    return sp_vec2_scale(counts, sp_or(controller->turn_speed, 0.005f));
}

static sp_vec2 read_pan(const sp_controller *controller, const sp_input *input)
{
    bool dragging = sp_mouse_held(input, SP_MOUSE_RIGHT) || sp_mouse_held(input, SP_MOUSE_MIDDLE);
    if (!dragging || controller->always_turn) {
        return (sp_vec2){0};
    }
    sp_vec2 extent =
        sp_camera_extent(&controller->camera, (sp_vec2){1, 1}, distance_of(controller));
    sp_vec2 pixels = sp_mouse_motion(input);
    return sp_vec2_scale((sp_vec2){-pixels.x, pixels.y}, extent.y * PAN_PER_PIXEL);
}

sp_motion sp_controller_read(const sp_controller *controller, const sp_input *input, float dt)
{
    if (!controller || !input) {
        return (sp_motion){.dt = dt};
    }
    sp_vec2 turn = read_turn(controller, input, dt);
    sp_vec2 walk = read_walk(input);
    float up = controller->mode == SP_CONTROLLER_FREE ? key_axis(input, SP_KEY_SPACE, SP_KEY_C) : 0;
    sp_vec3 move = {walk.x, up, walk.y};
    sp_motion motion = {
        .yaw = turn.x,
        .pitch = turn.y,
        .move = sp_vec3_scale(move, sp_or(controller->move_speed, 3) * dt),
        .dt = dt,
    };
    if (controller->mode == SP_CONTROLLER_ORBIT) {
        motion.zoom = sp_mouse_wheel(input).y;
        motion.pan = read_pan(controller, input);
    } else {
        motion.roll =
            key_axis(input, SP_KEY_Q, SP_KEY_E) * sp_or(controller->roll_speed, 1.5f) * dt;
    }
    return motion;
}

static void turn(sp_controller *controller, const sp_motion *motion)
{
    bool unlimited = controller->min_pitch == 0 && controller->max_pitch == 0;
    float lowest = unlimited ? sp_radians(-89) : controller->min_pitch;
    float highest = unlimited ? sp_radians(89) : controller->max_pitch;
    controller->yaw = remainder(controller->yaw + motion->yaw, TWO_PI);
    controller->pitch = fmin(fmax(controller->pitch + motion->pitch, lowest), highest);
    controller->roll = remainder(controller->roll + motion->roll, TWO_PI);
    controller->camera.rotation = sp_quat_from_euler(
        (float)controller->pitch, (float)controller->yaw, (float)controller->roll);
}

// An orthographic picture does not grow as its camera nears, so its height follows the distance.
static void zoom(sp_controller *controller, float notches)
{
    float before = distance_of(controller);
    float after = controller->zoom_step != 0 ? before - notches * controller->zoom_step
                                             : before * sp_pow(0.9f, notches);
    // With no lower limit, a step that would pass through the target is not taken.
    controller->distance = after > 0 ? after : sp_or(controller->min_distance, before);
    controller->distance = distance_of(controller);
    if (notches != 0 && controller->camera.projection == SP_PROJECTION_ORTHOGRAPHIC) {
        controller->camera.height =
            sp_camera_complete(&controller->camera).height * (controller->distance / before);
    }
}

static sp_vec3 displacement(const sp_controller *controller, const sp_motion *motion)
{
    sp_axes axes = sp_camera_axes(&controller->camera);
    sp_vec3 heading = {sp_sin((float)controller->yaw), 0, sp_cos((float)controller->yaw)};
    sp_vec3 forward = controller->mode == SP_CONTROLLER_FREE ? axes.look : heading;
    sp_vec3 offset = {heading.z * motion->move.x, motion->move.y, -heading.x * motion->move.x};
    offset = sp_vec3_step(offset, forward, motion->move.z);
    return sp_vec3_step(sp_vec3_step(offset, axes.right, motion->pan.x), axes.up, motion->pan.y);
}

static sp_vec3 within_limits(sp_bounds limits, sp_vec3 point)
{
    if (sp_vec3_is_zero(limits.min) && sp_vec3_is_zero(limits.max)) {
        return point;
    }
    return sp_vec3_min(sp_vec3_max(point, limits.min), limits.max);
}

static bool collides(const sp_controller *controller)
{
    return controller->collide_with && sp_check_linked(sp_heavy_camera_collision, "collide_with");
}

static void travel(sp_controller *controller, sp_vec3 offset)
{
    sp_vec3 from = controller->position;
    sp_vec3 to = within_limits(controller->limits, sp_vec3_add(from, offset));
    if (controller->mode != SP_CONTROLLER_ORBIT && collides(controller)) {
        offset = sp_vec3_subtract(to, from);
        bool level = controller->mode == SP_CONTROLLER_FIRST_PERSON && offset.y == 0;
        to = within_limits(controller->limits,
                           sp_heavy_camera_collision->slide(controller, offset, level));
    }
    controller->position = to;
}

// The share of a gap that easing leaves after some seconds.
static float share_left(float easing_time, float dt)
{
    return easing_time > 0 ? sp_exp(-fmaxf(dt, 0) / easing_time) : 0;
}

// The eye is always on the part of the way that is clear, so it never passes through anything.
static sp_vec3 orbit(sp_controller *controller, float lingering)
{
    sp_vec3 back =
        sp_vec3_scale(sp_camera_axes(&controller->camera).look, -distance_of(controller));
    sp_reach reach = {.share = 1};
    if (collides(controller)) {
        reach = sp_heavy_camera_collision->reach(controller, controller->position, back);
    }
    float to_regain = fmaxf(controller->pulled_in - (1 - reach.share), 0);
    float share = reach.share - fminf(to_regain, reach.share) * lingering;
    controller->pulled_in = 1 - share;
    sp_vec3 eye = sp_vec3_step(controller->position, back, share);
    return reach.cramped ? sp_heavy_camera_collision->keep_clear(controller, eye) : eye;
}

// One NaN, say from a dt that was never measured, would stay in the angles for good.
static bool is_finite(const sp_motion *motion)
{
    return isfinite(motion->yaw + motion->pitch + motion->roll + motion->zoom + motion->pan.x +
                    motion->pan.y) &&
           sp_vec3_is_finite(motion->move);
}

void sp_controller_move(sp_controller *controller, const sp_motion *motion)
{
    if (!controller) {
        return;
    }
    sp_motion step = motion && is_finite(motion) ? *motion : (sp_motion){0};
    turn(controller, &step);
    if (controller->mode == SP_CONTROLLER_ORBIT) {
        zoom(controller, step.zoom);
    }
    travel(controller, displacement(controller, &step));
    float lingering = motion ? share_left(controller->return_time, step.dt) : 0;
    controller->camera.position = controller->mode == SP_CONTROLLER_ORBIT
                                      ? orbit(controller, lingering)
                                      : controller->position;
}

void sp_controller_update(sp_controller *controller, const sp_input *input, float dt)
{
    sp_motion motion = sp_controller_read(controller, input, dt);
    sp_controller_move(controller, &motion);
}

// From the target to the eased position. The gap g obeys g' = -g / time - velocity, which is solved
// exactly for a target that went straight, so the lag is the same at any frame rate.
static sp_vec3 lag_behind(const sp_controller *controller, sp_vec3 target, float dt)
{
    float times = dt / controller->follow_time;
    float left = share_left(controller->follow_time, dt);
    float mean_left = times < BRIEF_EASING ? 1 - times / 2 : (1 - left) / times;
    sp_vec3 gap = sp_vec3_subtract(controller->position, controller->last_target);
    sp_vec3 gone = sp_vec3_subtract(target, controller->last_target);
    return sp_vec3_step(sp_vec3_scale(gap, left), gone, -mean_left);
}

static void go_after(sp_controller *controller, sp_vec3 target, float dt)
{
    sp_vec3 lag = {0};
    if (!controller->following) {
        controller->pulled_in = 0;
    } else if (controller->follow_time > 0) {
        lag = lag_behind(controller, target, dt);
        // It would cut the corners that the target goes around.
        if (collides(controller)) {
            lag =
                sp_vec3_scale(lag, sp_heavy_camera_collision->reach(controller, target, lag).share);
        }
    }
    controller->position = sp_vec3_add(target, lag);
    controller->last_target = target;
    controller->following = true;
}

void sp_controller_follow(sp_controller *controller, const sp_input *input, sp_vec3 target,
                          float dt)
{
    if (!controller || !sp_check_vec3("the target", target) || !sp_check_amount("dt", dt)) {
        return;
    }
    go_after(controller, target, dt);
    sp_motion motion = sp_controller_read(controller, input, dt);
    motion.move = (sp_vec3){0};
    motion.pan = (sp_vec2){0};
    sp_controller_move(controller, &motion);
}

sp_vec3 sp_controller_walk(const sp_controller *controller, const sp_input *input)
{
    if (!controller || !input) {
        return (sp_vec3){0};
    }
    sp_vec2 walk = read_walk(input);
    walk = sp_vec2_scale(walk, 1 / fmaxf(sp_vec2_length(walk), 1));
    float sine = sp_sin((float)controller->yaw);
    float cosine = sp_cos((float)controller->yaw);
    return (sp_vec3){walk.x * cosine + walk.y * sine, 0, walk.y * cosine - walk.x * sine};
}

void sp_controller_look_at(sp_controller *controller, sp_vec3 eye, sp_vec3 target)
{
    if (!controller) {
        return;
    }
    sp_vec3 sight = sp_vec3_subtract(target, eye);
    float level = sp_vec2_length((sp_vec2){sight.x, sight.z});
    if (level > 0) {
        controller->yaw = sp_atan2(sight.x, sight.z);
    }
    if (!sp_vec3_is_zero(sight)) {
        controller->pitch = sp_atan2(-sight.y, level);
        controller->distance = sp_vec3_length(sight);
    }
    controller->roll = 0;
    controller->position = controller->mode == SP_CONTROLLER_ORBIT ? target : eye;
    sp_controller_move(controller, NULL);
}

void sp_controller_set_mode(sp_controller *controller, sp_controller_mode mode)
{
    if (!controller || controller->mode == mode) {
        return;
    }
    sp_controller_move(controller, NULL);
    float ahead = mode == SP_CONTROLLER_ORBIT ? distance_of(controller) : 0;
    controller->position =
        sp_vec3_step(controller->camera.position, sp_camera_axes(&controller->camera).look, ahead);
    controller->mode = mode;
    sp_controller_move(controller, NULL);
}
