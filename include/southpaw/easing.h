// Smooth changes, over a distance or over time.
#ifndef SOUTHPAW_EASING_H
#define SOUTHPAW_EASING_H

#include <southpaw/math.h>

#ifdef __cplusplus
extern "C" {
#endif

// 0 up to `from`, 1 from `to` on, and an S-shaped curve between. `to` may be the lesser.
SP_API float sp_smoothstep(float from, float to, float value);

// The share of a gap to close in `dt` seconds, so that it shrinks to 1/e of itself every `seconds`
// at any frame rate: x = sp_lerp(x, target, sp_ease(0.2f, dt)). With no `seconds`, it is 1.
SP_API float sp_ease(float seconds, float dt);

#ifdef __cplusplus
}
#endif

#endif
