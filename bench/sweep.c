#include "sweep.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_CELLS = 200,
    QUICK_FRAMES = 3,
    CAREFUL_FRAMES = 5,
    CAREFUL_ROUNDS = 5,
};

// Counts that the user gave take the place of these.
static bench_comparison time_cell(const char *name, bench_options options, int frames, int rounds)
{
    options.frames = options.frames ? options.frames : frames;
    options.rounds = options.rounds ? options.rounds : rounds;
    return bench_compare(name, &options);
}

// Returns whether the cell was new.
static bool add_cell(bench_sweep *sweep, bench_cell cell, const bench_options *options)
{
    for (int i = 0; i < sweep->count; i++) {
        if (memcmp(&sweep->cells[i].cell, &cell, sizeof cell) == 0) {
            return false;
        }
    }
    bench_timed_cell *timed = &sweep->cells[sweep->count++];
    timed->cell = cell;
    bench_name_cell(cell, timed->name);
    timed->result = time_cell(timed->name, *options, QUICK_FRAMES, 1);
    return true;
}

static int compare_ratios(const void *a, const void *b)
{
    double first = ((const bench_timed_cell *)a)->result.ratio;
    double second = ((const bench_timed_cell *)b)->result.ratio;
    return (first > second) - (first < second);
}

// The least of many quick timings is often only the unluckiest.
static bench_cell confirm_worst(bench_sweep *sweep, const bench_options *options)
{
    for (;;) {
        qsort(sweep->cells, (size_t)sweep->count, sizeof *sweep->cells, compare_ratios);
        bench_timed_cell *worst = sweep->cells;
        if (worst->confirmed) {
            return worst->cell;
        }
        worst->result = time_cell(worst->name, *options, CAREFUL_FRAMES, CAREFUL_ROUNDS);
        worst->confirmed = true;
    }
}

// Returns whether any was new.
static bool add_neighbours(bench_sweep *sweep, bench_cell cell, const bench_options *options)
{
    bool added = false;
    for (int axis = 0; axis < BENCH_AXES; axis++) {
        for (int choice = 0; choice < bench_choice_count((bench_axis)axis); choice++) {
            bench_cell neighbour = cell;
            neighbour.choices[axis] = choice;
            added |= add_cell(sweep, neighbour, options);
        }
    }
    return added;
}

bench_sweep bench_run_sweep(const bench_options *options)
{
    bench_sweep sweep = {bench_alloc((size_t)bench_cell_count(), sizeof *sweep.cells)};
    int scattered = options->cells ? options->cells : DEFAULT_CELLS;
    for (int i = 0; i < scattered && i < bench_cell_count(); i++) {
        add_cell(&sweep, bench_cell_at(i), options);
    }
    bench_cell worst;
    do {
        worst = confirm_worst(&sweep, options);
    } while (scattered > 1 && add_neighbours(&sweep, worst, options));
    return sweep;
}
