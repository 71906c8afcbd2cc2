// How a side times its frames, and what it prints for southpaw-bench.
#ifndef SP_BENCH_TIMER_H
#define SP_BENCH_TIMER_H

#include "options.h"

typedef struct bench_timer {
    bench_options options;
    int frame; // The one being drawn. Frame 0 is not timed.
    double first_frame_at;
    double last_frame_at;
    double *times;
} bench_timer;

// Reads the command line, and must come before any renderer starts.
bench_timer bench_start_timer(int argc, char **argv);

// A frame is finished. Returns whether to draw another.
bool bench_note_frame(bench_timer *timer);

// Lines of a label and a value, in the order of bench_report. It ends the timer.
void bench_print_report(bench_timer *timer, const char *renderer);

// With --pixels, the last frame follows that, as RGBA8. It destroys the picture.
void bench_print_picture(sp_image *picture);

#endif
