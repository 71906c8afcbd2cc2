// The entry points of one instruction set.
#include "gfx/cpu/stages/float_mode.h"
#include "gfx/cpu/stages/turns.h"
#include "gfx/cpu/stages/worker.h"

static sp_worker *prepare(sp_worker *worker, sp_cpu_round *round, void *scratch)
{
    worker->round = round;
    worker->scratch = scratch;
    return worker;
}

static void run_geometry(sp_cpu_round *round, int thread, void *worker, void *scratch)
{
    uint64_t mode = swap_float_mode(FLUSHING_MODE);
    sp_run_geometry(prepare(worker, round, scratch), thread);
    swap_float_mode(mode);
}

static void run_tiles(sp_cpu_round *round, int thread, void *worker, void *scratch)
{
    uint64_t mode = swap_float_mode(FLUSHING_MODE);
    sp_run_tiles(prepare(worker, round, scratch), thread);
    swap_float_mode(mode);
}

extern const struct sp_cpu_amplify_stages SP_PER_SIMD(sp_cpu_amplify_stages);

const sp_cpu_stages SP_PER_SIMD(sp_cpu_stages) = {
    .worker_bytes = sizeof(sp_worker),
    .run_geometry = run_geometry,
    .run_tiles = run_tiles,
    .run_compute = sp_run_compute,
    .shrink_rows = sp_shrink_rows,
    .amplify = &SP_PER_SIMD(sp_cpu_amplify_stages),
};

#include <southpaw/runtime/lanes_end.h>
