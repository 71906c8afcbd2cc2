// Runs two sides in turns, since a machine's speed drifts by more than the differences that matter.
#ifndef SP_BENCH_COMPARE_H
#define SP_BENCH_COMPARE_H

#include "catalog.h"

// Medians over the rounds.
typedef struct bench_side_result {
    double frame_ms;
    double first_frame_ms;
    double peak_mb;
    bench_report last;
} bench_side_result;

typedef struct bench_comparison {
    bench_side_result sides[BENCH_SIDES];
    double ratio; // The median of the rounds' own.
    double psnr;
    bool agree; // If the last frames do not, it has warned of that.
} bench_comparison;

// Counts of frames and rounds that are not given come from a trial.
bench_comparison bench_compare(const char *scene, const bench_options *options);

#endif
