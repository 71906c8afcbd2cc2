// The time from the built-in lit shader's HLSL to a pipeline, beside glslc's time for that source.
#ifndef SP_BENCH_COMPILE_TIME_H
#define SP_BENCH_COMPILE_TIME_H

#include "options.h"

// In milliseconds, for a vertex and a pixel shader together.
typedef struct bench_compile_time {
    double first_ms; // In a process that has compiled nothing yet.
    // Medians over the rounds.
    double southpaw_ms;
    double glslc_ms;
    double ratio; // Of glslc's time to Southpaw's.
} bench_compile_time;

bench_compile_time bench_time_compiling(const bench_options *options);

#endif
