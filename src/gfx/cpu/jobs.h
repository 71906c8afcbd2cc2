// The queue of a dispatch's jobs or of a round's tiles, which stages/turns.c hands to the team.
#ifndef SP_GFX_CPU_JOBS_H
#define SP_GFX_CPU_JOBS_H

#include <southpaw/runtime/shader.h>

#include <stdatomic.h>

enum {
    SP_EFFECT_LOG_BYTES = 512 << 10
};

typedef struct sp_cpu_jobs {
    uint64_t count;
    bool has_turns;                  // Some effect or read must wait for those of earlier jobs.
    bool is_contested[SP_MAX_VIEWS]; // With turns: one job may change what another uses.

    _Alignas(64) _Atomic uint64_t next; // Without turns.
    _Atomic uint64_t finished;          // With them.
} sp_cpu_jobs;

static inline void sp_cpu_restart_jobs(sp_cpu_jobs *jobs)
{
    atomic_store(&jobs->next, 0);
    atomic_store(&jobs->finished, 0);
}

#endif
