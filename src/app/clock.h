// Real time, for programs in a window.
#ifndef SP_APP_CLOCK_H
#define SP_APP_CLOCK_H

// Zero is a clock that has not started.
typedef struct sp_frame_clock {
    double last_tick;
    double last_turn; // When the last paced frame was due.
} sp_frame_clock;

// Seconds since some moment in the past.
double sp_clock_now(void);

// The seconds to sleep, so that calls come `period` apart on average. Lost time stays lost.
double sp_clock_pace(sp_frame_clock *clock, double period);

// Leaves the time since `start` out of the next tick.
void sp_clock_skip_since(sp_frame_clock *clock, double start);

// The seconds since the last tick, or `first` if there was none.
double sp_clock_tick(sp_frame_clock *clock, double first);

#endif
