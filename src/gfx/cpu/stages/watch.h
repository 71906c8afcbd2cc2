// What an occlusion query and the pixel trace see of a tile.
#ifndef SP_GFX_CPU_STAGES_WATCH_H
#define SP_GFX_CPU_STAGES_WATCH_H

#include "gfx/cpu/tracer.h"

#include "gfx/cpu/stages/worker.h"

// One sample of a vector of pixels, all of one triangle, on its way to the tests.
typedef struct sp_samples {
    sp_vi x; // In the tile.
    sp_vi y;
    sp_vi covered;
    sp_vi depth;
    sp_vi *stored_depth;
    sp_vi *stencil;
    uint32_t triangle;
    int sample;
} sp_samples;

#define sp_test_watched SP_PER_SIMD(sp_cpu_test_watched)
#define sp_settle_query SP_PER_SIMD(sp_cpu_settle_query)
#define sp_trace_inputs SP_PER_SIMD(sp_cpu_watch_inputs)
#define sp_trace_print SP_PER_SIMD(sp_cpu_watch_print)
#define sp_trace_outputs SP_PER_SIMD(sp_cpu_watch_outputs)
#define sp_trace_drops SP_PER_SIMD(sp_cpu_watch_drops)
#define sp_merge_traced SP_PER_SIMD(sp_cpu_merge_traced)

// sp_test_samples() for a watched draw. It narrows `covered` to the lanes that pass.
void sp_test_watched(sp_worker *worker, sp_samples *samples);

// Gives a query the samples that this thread has counted for it.
void sp_settle_query(sp_worker *worker);

// The rest are for a traced batch, whose row of covered lanes is filled.
void sp_trace_inputs(const sp_worker *worker, const sp_batch *batch);
void sp_trace_print(const sp_worker *worker, const sp_batch *batch, const sp_call *call);
void sp_trace_outputs(const sp_worker *worker, const sp_batch *batch);

// Before the coverage is narrowed to the samples that have a bit in `kept`.
void sp_trace_drops(const sp_worker *worker, const sp_row *kept, sp_fate fate);

// Any late tests, and sp_merge().
void sp_merge_traced(sp_worker *worker);

#endif
