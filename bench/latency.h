// Things that happen once, beside another tool's time for them.
#ifndef SP_BENCH_LATENCY_H
#define SP_BENCH_LATENCY_H

#include "options.h"

// In milliseconds.
typedef struct bench_latency {
    double first_ms; // Southpaw's first time.
    // Medians over the rounds.
    double southpaw_ms;
    double peer_ms;
    double ratio; // Of the peer's time to Southpaw's.
} bench_latency;

// From the built-in lit shader's HLSL to a pipeline, beside glslc.
bench_latency bench_time_compiling(const bench_options *options);

// `southpaw render` on the options' model at 512x512, from start to exit, beside F3D.
bench_latency bench_time_rendering(const bench_options *options);

#endif
