// Dispatches.
//
// Threads are numbered by group, and then within it, with x running fastest. A batch is a fixed
// count of them in a row, and the result is always that of running the batches one after another.
#ifndef SP_GFX_CPU_COMPUTE_H
#define SP_GFX_CPU_COMPUTE_H

#include "gfx/cpu/device.h"

// docs/compute.md states the first two, which fix the order that a program sees.
enum {
    SP_COMPUTE_BATCH_LANES = 256,
    SP_BATCH_GROUP_WORDS = 32768,
    SP_MAX_ROW_SPAN = (SP_MAX_GROUP_THREADS + SP_BATCH_LANES - 1) / SP_BATCH_LANES,
};

// One member of the team's.
typedef struct sp_compute_memory {
    sp_row system[SP_SYSTEM_ROWS * SP_MAX_ROW_SPAN];
    uint32_t group_words[SP_BATCH_GROUP_WORDS];
    uint8_t log[SP_EFFECT_LOG_BYTES];
} sp_compute_memory;

typedef struct sp_cpu_compute {
    sp_compute_memory *memories[SP_MAX_THREADS];
    sp_batch_resources *resources;

    // The rest is of the dispatch that is running.
    const sp_shader *shader;
    const sp_cpu_shader *code;
    uint32_t groups[3];
    uint32_t group_threads;
    uint64_t threads;
    uint32_t batch_lanes;
    uint64_t job_threads; // A member takes these at a time, in whole batches.
    bool is_alone;        // The team does not run.

    // SV_GroupThreadID by thread, going round again for as long as a batch may need.
    uint32_t thread_ids[3][SP_MAX_GROUP_THREADS + SP_COMPUTE_BATCH_LANES];
    sp_row group_starts; // Each lane's first word of group memory.

    sp_cpu_jobs jobs;
} sp_cpu_compute;

bool sp_cpu_dispatch(sp_native_device *native, const sp_native_dispatch *dispatch);
void sp_cpu_free_compute(sp_cpu_device *device);

#endif
