#include "app/clock.h"

#include "base/clock.h"

#include <math.h>

double sp_clock_now(void)
{
    return (double)sp_nanoseconds() / 1e9;
}

double sp_clock_pace(sp_frame_clock *clock, double period)
{
    double now = sp_clock_now();
    clock->last_turn = fmax(clock->last_turn + period, now);
    return clock->last_turn - now;
}

void sp_clock_skip_since(sp_frame_clock *clock, double start)
{
    if (clock->last_tick > 0) {
        clock->last_tick += sp_clock_now() - start;
    }
}

double sp_clock_tick(sp_frame_clock *clock, double first)
{
    double now = sp_clock_now();
    double elapsed = clock->last_tick > 0 ? now - clock->last_tick : first;
    clock->last_tick = now;
    return elapsed;
}
