// Starts one side of a comparison as a process of its own, so that its start and its memory count.
#ifndef SP_BENCH_RUN_H
#define SP_BENCH_RUN_H

#include "side.h"

#include <limits.h>

enum {
    BENCH_GROWTH = 10
};

typedef struct bench_side {
    const char *program; // Beside southpaw-bench.
    sp_backend backend;
    bool grown; // It has BENCH_GROWTH times the options' scale.
} bench_side;

typedef struct bench_run {
    bench_report report;
    double first_frame_ms; // From the start of the process.
} bench_run;

void bench_find_program(const char *name, char path[PATH_MAX]);

bool bench_has_program(const char *name);

// Runs a side for so many timed frames. `picture`, if not NULL, receives the last.
bench_run bench_run_side(bench_side side, const char *scene, const bench_options *options,
                         int frames, sp_image *picture);

#endif
