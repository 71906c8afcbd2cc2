#include <southpaw/atlas.h>

#include "base/error.h"

#define DEFAULT_DURATION 0.1f

// Durations are floats, so 0.1 is a little over a tenth. This lets a frame start on time even so.
#define TIME_TOLERANCE (1 + 1e-7)

static bool check_animation(const sp_sprite_animation *animation)
{
    return (animation && animation->frames && animation->frame_count > 0) ||
           sp_fail("the animation is NULL, or has no frames");
}

static bool turns(const sp_sprite_animation *animation)
{
    return animation->frame_count > 1 && (animation->direction == SP_PLAY_PING_PONG ||
                                          animation->direction == SP_PLAY_PING_PONG_REVERSE);
}

// The frames shown before the animation starts over.
static int64_t steps_in_cycle(const sp_sprite_animation *animation)
{
    return turns(animation) ? 2 * ((int64_t)animation->frame_count - 1) : animation->frame_count;
}

// The frames shown by an animation that ends.
static int64_t steps_in_all(const sp_sprite_animation *animation)
{
    int64_t count = animation->frame_count;
    return turns(animation) ? animation->repeat * (count - 1) + 1 : animation->repeat * count;
}

static const sp_sprite_frame *frame_at_step(const sp_sprite_animation *animation, int64_t step)
{
    int64_t cycle = steps_in_cycle(animation);
    step %= cycle;
    int64_t index = step < animation->frame_count ? step : cycle - step;
    bool reversed = animation->direction == SP_PLAY_REVERSE ||
                    animation->direction == SP_PLAY_PING_PONG_REVERSE;
    return &animation->frames[reversed ? animation->frame_count - 1 - index : index];
}

static double duration_of_step(const sp_sprite_animation *animation, int64_t step)
{
    float duration = animation->frame_duration > 0 ? animation->frame_duration
                                                   : frame_at_step(animation, step)->duration;
    return duration > 0 ? duration : DEFAULT_DURATION;
}

static double duration_of_steps(const sp_sprite_animation *animation, int64_t count)
{
    double seconds = 0;
    for (int64_t step = 0; step < count; step++) {
        seconds += duration_of_step(animation, step);
    }
    return seconds;
}

double sp_sprite_animation_duration(const sp_sprite_animation *animation)
{
    if (!check_animation(animation)) {
        return 0;
    }
    int64_t cycle = steps_in_cycle(animation);
    int64_t steps = animation->repeat > 0 ? steps_in_all(animation) : cycle;
    int64_t whole_cycles = steps / cycle;
    return (double)whole_cycles * duration_of_steps(animation, cycle) +
           duration_of_steps(animation, steps % cycle);
}

const sp_sprite_frame *sp_sprite_animation_frame(const sp_sprite_animation *animation,
                                                 double seconds)
{
    if (!check_animation(animation)) {
        return NULL;
    }
    seconds = seconds > 0 ? seconds * TIME_TOLERANCE : 0;
    if (animation->repeat > 0 && seconds >= sp_sprite_animation_duration(animation)) {
        return frame_at_step(animation, steps_in_all(animation) - 1);
    }
    int64_t cycle = steps_in_cycle(animation);
    seconds = fmod(seconds, duration_of_steps(animation, cycle));
    int64_t step = 0;
    for (; step < cycle - 1 && seconds >= duration_of_step(animation, step); step++) {
        seconds -= duration_of_step(animation, step);
    }
    return frame_at_step(animation, step);
}
