// The search for the combination of states in which the CPU back end does worst.
#ifndef SP_BENCH_SWEEP_H
#define SP_BENCH_SWEEP_H

#include "cell.h"
#include "compare.h"

typedef struct bench_timed_cell {
    bench_cell cell;
    char name[BENCH_CELL_NAME_SIZE];
    bench_comparison result;
    bool confirmed; // It was timed again, for longer.
} bench_timed_cell;

typedef struct bench_sweep {
    bench_timed_cell *cells; // The worst first. The caller frees them.
    int count;
} bench_sweep;

// Times some scattered cells. Then it times every cell that differs from the worst along one axis,
// until none of them is worse.
bench_sweep bench_run_sweep(const bench_options *options);

#endif
