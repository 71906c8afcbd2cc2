// Keeps the effects of a dispatch or a draw in order while its jobs run side by side.
//
// A job has its turn once all earlier ones are over. Until then its contested writes go to a log,
// and it stops only for what gives a result: a contested read, an atomic or a counter.
#ifndef SP_GFX_CPU_STAGES_TURNS_H
#define SP_GFX_CPU_STAGES_TURNS_H

#include "base/threads.h"
#include "gfx/cpu/jobs.h"

#include <southpaw/runtime/batch.h>

#include "gfx/cpu/stages/lanes.h"

struct sp_cpu_device;

// One member's.
typedef struct sp_turns {
    sp_cpu_jobs *jobs;
    sp_team *team;
    int member;
    uint64_t job;
    bool has_turn;
    const sp_batch_resources *resources; // Of every batch that has effects.
    uint8_t *log;
    size_t log_bytes;
    uint64_t start; // Of the job, in nanoseconds.
    int64_t credit; // The time that it has saved the team.
} sp_turns;

#define sp_begin_job SP_PER_SIMD(sp_cpu_begin_job)
#define sp_end_job SP_PER_SIMD(sp_cpu_end_job)
#define sp_use_words_in_turn SP_PER_SIMD(sp_cpu_use_words_in_turn)
#define sp_use_texels_in_turn SP_PER_SIMD(sp_cpu_use_texels_in_turn)
#define sp_run_compute SP_PER_SIMD(sp_cpu_run_compute)

// Sets `job`, or returns false if the member is to take no more.
bool sp_begin_job(sp_turns *turns);
void sp_end_job(sp_turns *turns);

// As sp_run_memory_op() and sp_run_texture_op().
void sp_use_words_in_turn(sp_turns *turns, const sp_batch *batch, const sp_call *call);
void sp_use_texels_in_turn(sp_turns *turns, const sp_batch *batch, const sp_texture_op *op);

// dispatch.c: takes jobs of the device's dispatch until there are none.
void sp_run_compute(struct sp_cpu_device *device, int member);

#endif
