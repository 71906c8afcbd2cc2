// A character goes sideways and then up or down, each by sweeps, so that it passes through nothing.
#include <southpaw/mover.h>

#include "scene/queries/footing.h"
#include "scene/scene.h"

enum {
    MAX_STRIDES = 64,
    SCALE_BITS = 18
};

// An update is cut into strides no longer than this many radii and seconds, so that it follows the
// ground, and the arc of a jump.
#define STRIDE_LENGTH 0.5f
#define STRIDE_TIME 0.034f

// In radii: what a step may be higher than step_height.
#define STEP_TOLERANCE 0.005f

// Stepping up must gain this share of a stride over staying down.
#define LEAST_GAIN 0.01f

// A ceiling that turns a jump by more than 45 degrees ends it.
#define BUMP_COSINE 0.7071f

static sp_mover with_defaults(sp_mover mover)
{
    mover.radius = sp_or(mover.radius, 0.3f);
    mover.height = sp_or(mover.height, 1.8f);
    mover.step_height = sp_or(mover.step_height, 0.35f);
    mover.max_slope = sp_or(mover.max_slope, sp_radians(50));
    mover.gravity = sp_or(mover.gravity, 20);
    mover.turn_speed = sp_or(mover.turn_speed, 12);
    return mover;
}

static bool check_settings(const sp_mover *mover)
{
    return sp_check_vec3("position", mover->position) &&
           sp_check_vec3("velocity", mover->velocity) &&
           (isfinite(mover->yaw) || sp_fail("yaw is %g", mover->yaw)) &&
           sp_check_amount("radius", mover->radius) && sp_check_amount("height", mover->height) &&
           sp_check_amount("step_height", mover->step_height) &&
           sp_check_amount("gravity", mover->gravity) &&
           sp_check_amount("turn_speed", mover->turn_speed) &&
           (mover->height >= 2 * mover->radius ||
            sp_fail("height is %g, but must be at least twice the radius of %g", mover->height,
                    mover->radius)) &&
           ((mover->max_slope > 0 && mover->max_slope < SP_PI / 2) ||
            sp_fail("max_slope is %g, but must be in radians, between 0 and pi / 2",
                    mover->max_slope));
}

static bool check_object(const sp_scene *scene, sp_object object)
{
    const sp_object_record *record = object.id ? sp_object_find(scene, object) : NULL;
    return !object.id || (record && (!record->parent || sp_fail("its object has a parent")));
}

static sp_walker walker_of(const sp_mover *mover, sp_scene *scene)
{
    float radius = mover->radius;
    return (sp_walker){
        .body = {scene,
                 {mover->layers, mover->object},
                 {{0, radius, 0}, {0, mover->height - radius, 0}, radius}},
        .step_height = mover->step_height + STEP_TOLERANCE * radius,
        .slope_cosine = sp_cos(mover->max_slope),
        .slope_sine = sp_sin(mover->max_slope),
        .gravity = mover->gravity,
    };
}

// --- Sideways ---

typedef struct crossing {
    sp_vec3 position;
    bool blocked;
} crossing;

// Goes by a level offset, and rises over gentle slopes if it `climbs`. All else is an upright wall
// to it, or it would slide up what is too steep.
static crossing cross(const sp_walker *walker, sp_vec3 position, sp_vec3 offset, bool climbs)
{
    sp_slide slide = sp_slide_start(&walker->body, position, offset);
    sp_vec3 gradient = {0};
    bool blocked = false;
    while (sp_slide_advance(&slide)) {
        sp_vec3 normal = slide.hit.normal;
        if (climbs && normal.y >= walker->slope_cosine) {
            gradient = sp_vec3_scale(sp_level(normal), -1 / normal.y);
        } else {
            // Going uphill also brings it nearer to what overhangs.
            bool squeezed = normal.y < 0 && slide.offset.y > 0;
            sp_vec3 wall = sp_vec3_step(sp_level(normal), gradient, squeezed ? normal.y : 0);
            sp_slide_deflect(&slide, sp_vec3_normalize(wall));
            blocked = true;
        }
        slide.offset.y = fmaxf(sp_vec3_dot(gradient, slide.offset), 0);
    }
    return (crossing){slide.position, blocked};
}

// Returns whether it bumped its head.
static bool rise(const sp_walker *walker, sp_vec3 *position, float distance)
{
    sp_slide slide = sp_slide_start(&walker->body, *position, (sp_vec3){0, distance, 0});
    bool bumped = false;
    while (!bumped && sp_slide_advance(&slide)) {
        sp_slide_deflect(&slide, slide.hit.normal);
        bumped = sp_slide_is_turned(&slide, BUMP_COSINE);
    }
    *position = slide.position;
    return bumped;
}

// Finds the ground within `reach` below where a stride began, or else leaves the feet in the air.
static sp_footing settle(const sp_walker *walker, sp_vec3 from, sp_vec3 to, float reach)
{
    sp_footing footing = sp_walker_descend(walker, to, fmaxf(to.y - from.y, 0) + reach);
    return footing.ground.id ? footing : (sp_footing){to};
}

// How far the ground may drop in a stride: by the steepest slope, and by what is left of a step
// once the round foot has rolled over its edge.
static float reach_of(const sp_walker *walker, sp_vec3 offset)
{
    float radius = walker->body.shape.radius;
    float rolled = radius * (1 - walker->slope_cosine);
    float slope = sp_vec3_length(offset) * walker->slope_sine / walker->slope_cosine;
    return fmaxf(walker->step_height - rolled, STEP_TOLERANCE * radius) +
           fminf(slope, walker->body.shape.end.y + radius);
}

static float gain_of(sp_footing from, sp_footing to, sp_vec3 offset)
{
    return sp_vec3_dot(sp_vec3_subtract(to.position, from.position), offset) /
           sp_vec3_dot(offset, offset);
}

static sp_footing walk_on_ground(const sp_walker *walker, sp_footing from, sp_vec3 offset)
{
    float reach = reach_of(walker, offset);
    crossing low = cross(walker, from.position, offset, true);
    sp_footing plain = settle(walker, from.position, low.position, reach);
    // Settling may slide it back off a steep bank, which it would then try again and again.
    if (plain.ground.id && gain_of(from, plain, offset) <= 0) {
        plain = from;
    }
    if (!low.blocked) {
        return plain;
    }
    sp_vec3 raised = from.position;
    rise(walker, &raised, walker->step_height);
    sp_footing stepped =
        settle(walker, from.position, cross(walker, raised, offset, false).position, reach);
    bool better = stepped.ground.id && stepped.height - from.height <= walker->step_height &&
                  gain_of(plain, stepped, offset) > LEAST_GAIN;
    return better ? stepped : plain;
}

// --- Updates ---

// The arc is exact, so a jump is as high at any frame rate.
static sp_footing fly(const sp_walker *walker, sp_vec3 position, sp_vec3 offset, float *rising,
                      float dt)
{
    float height = (*rising - walker->gravity * dt / 2) * dt;
    *rising -= walker->gravity * dt;
    position = cross(walker, position, offset, true).position;
    if (height < 0) {
        return sp_walker_descend(walker, position, -height);
    }
    if (rise(walker, &position, height)) {
        *rising = fminf(*rising, 0);
    }
    return (sp_footing){position};
}

static void move(sp_mover *mover, const sp_walker *walker, sp_vec3 walk, float dt)
{
    sp_vec3 start = sp_body_push_out(&walker->body, mover->position, walker->slope_cosine);
    float rising = mover->velocity.y;
    sp_footing footing = {start};
    if (mover->ground.id && rising <= 0) {
        footing = settle(walker, start, start, walker->step_height);
    }
    float length = sp_vec3_length(walk) * dt / (STRIDE_LENGTH * walker->body.shape.radius);
    int strides = (int)sp_clamp(ceilf(fmaxf(length, dt / STRIDE_TIME)), 1, MAX_STRIDES);
    float stride_time = dt / (float)strides;
    sp_vec3 offset = sp_vec3_scale(walk, stride_time);
    for (int i = 0; i < strides; i++) {
        if (!footing.ground.id) {
            footing = fly(walker, footing.position, offset, &rising, stride_time);
        } else if (!sp_vec3_is_zero(offset)) {
            footing = walk_on_ground(walker, footing, offset);
        }
        rising = footing.ground.id ? 0 : rising;
    }
    sp_vec3 gone = sp_vec3_subtract(footing.position, start);
    mover->velocity = (sp_vec3){gone.x / dt, rising, gone.z / dt};
    mover->position = footing.position;
    mover->ground = footing.ground;
    mover->ground_normal = footing.normal;
}

static float turn(float yaw, sp_vec3 walk, float most)
{
    if (sp_vec3_is_zero(walk)) {
        return yaw;
    }
    float wanted = sp_atan2(walk.x, walk.z);
    float apart = sp_wrap_angle(wanted - yaw);
    return fabsf(apart) <= most ? wanted : sp_wrap_angle(yaw + copysignf(most, apart));
}

// A scale that is read back from a turned matrix every frame would drift, unless it is rounded.
static float scale_of(const sp_mat4 *transform, int axis)
{
    int exponent;
    float mantissa = frexpf(sp_vec3_length(sp_narrow(sp_row_of(transform, axis))), &exponent);
    return ldexpf(rintf(ldexpf(mantissa, SCALE_BITS)), exponent - SCALE_BITS);
}

// One that stands still leaves the scene as it is, and so its shadows too.
static bool place_object(const sp_mover *mover, sp_scene *scene)
{
    const sp_mat4 *old = &sp_object_at(scene, sp_slot_of(mover->object.id))->local;
    sp_vec3 scale = {sp_affine_mirrors(old) ? -scale_of(old, 0) : scale_of(old, 0),
                     scale_of(old, 1), scale_of(old, 2)};
    sp_mat4 transform =
        sp_mat4_compose(scale, sp_quat_from_axis((sp_vec3){0, 1, 0}, mover->yaw), mover->position);
    bool same = true;
    for (int i = 0; i < 16; i++) {
        same &= transform.m[i / 4][i % 4] == old->m[i / 4][i % 4];
    }
    return same || sp_object_set_transform(scene, mover->object, transform);
}

static bool update(sp_mover *mover, sp_scene *scene, sp_vec3 walk, float dt)
{
    sp_mover settings = with_defaults(*mover);
    if (!sp_scene_exists(scene) || !check_settings(&settings) ||
        !check_object(scene, mover->object) || !sp_check_vec3("walk", walk) ||
        !sp_check_amount("dt", dt)) {
        return false;
    }
    if (dt > 0) {
        sp_walker walker = walker_of(&settings, scene);
        move(mover, &walker, walk, dt);
        mover->yaw = turn(mover->yaw, walk, settings.turn_speed * dt);
    }
    if (!sp_vec3_is_finite(mover->position) || !sp_vec3_is_finite(mover->velocity)) {
        return sp_fail("it would go farther than a float can tell, in a dt of %g", dt);
    }
    return !mover->object.id || place_object(mover, scene);
}

bool sp_mover_update(sp_mover *mover, sp_scene *scene, sp_vec3 walk, float dt)
{
    if (!mover) {
        return sp_fail("the mover is NULL");
    }
    sp_mover moved = *mover;
    if (!update(&moved, scene, sp_level(walk), dt)) {
        return sp_fail("mover: %s", sp_error());
    }
    *mover = moved;
    return true;
}

bool sp_mover_jump(sp_mover *mover, float height)
{
    if (!mover) {
        return sp_fail("the mover is NULL");
    }
    float gravity = with_defaults(*mover).gravity;
    if (!sp_check_amount("the jump's height", height) || !sp_check_amount("gravity", gravity) ||
        !mover->ground.id) {
        return false;
    }
    mover->velocity.y = sqrtf(2 * gravity * height);
    mover->ground = (sp_object){0};
    mover->ground_normal = (sp_vec3){0};
    return true;
}
