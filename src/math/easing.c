// Smooth steps, and easing that does not depend on the frame rate.
#include <southpaw/easing.h>

float sp_smoothstep(float from, float to, float value)
{
    float t = from == to ? (float)(value >= to) : sp_clamp((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

float sp_ease(float seconds, float dt)
{
    return seconds > 0 ? 1 - sp_exp(-fmaxf(dt, 0) / seconds) : 1;
}
