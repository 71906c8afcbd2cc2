// The entry points of one instruction set, and the floating-point mode that they run in.
#include "gfx/cpu/stages/worker.h"

// Direct3D flushes denormals. The caller's own mode, whatever it is, must not change a picture.
#ifdef __aarch64__
enum {
    FLUSHING_MODE = 1 << 24
};

static uint64_t swap_float_mode(uint64_t mode)
{
    uint64_t previous;
    __asm__ volatile("mrs %0, fpcr" : "=r"(previous));
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
    return previous;
}
#else
enum {
    DENORMALS_ARE_ZERO = 0x40,
    FLUSHING_MODE = _MM_MASK_MASK | _MM_FLUSH_ZERO_ON | DENORMALS_ARE_ZERO
};

static uint64_t swap_float_mode(uint64_t mode)
{
    uint64_t previous = _mm_getcsr();
    _mm_setcsr((unsigned)mode);
    return previous;
}
#endif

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

static void run_tiles(sp_cpu_round *round, void *worker, void *scratch)
{
    uint64_t mode = swap_float_mode(FLUSHING_MODE);
    sp_run_tiles(prepare(worker, round, scratch));
    swap_float_mode(mode);
}

const sp_cpu_stages SP_PER_SIMD(sp_cpu_stages) = {
    .worker_bytes = sizeof(sp_worker),
    .run_geometry = run_geometry,
    .run_tiles = run_tiles,
};

#include <southpaw/runtime/lanes_end.h>
