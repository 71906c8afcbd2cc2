// What a shader needs in order to run: its bindings and its scratch memory.
//
// A draw whose pixel shader writes to `u` registers runs alone, between two flushes. So no write
// ever waits, and only those who write need look for a hazard.
#ifndef SP_GFX_CPU_BIND_H
#define SP_GFX_CPU_BIND_H

#include "gfx/cpu/buffer.h"

// The size of a shader's sp_batch_resources; 0 for NULL.
static inline size_t sp_cpu_resource_bytes(const sp_shader *shader)
{
    return shader ? sizeof(sp_batch_resources) + (size_t)shader->view_count * sizeof(sp_batch_view)
                  : 0;
}

// For a shader that runs before the next flush or update.
void sp_cpu_bind_now(const sp_shader *shader, const sp_stage_bindings *bindings,
                     sp_batch_resources *resources);

// For a draw that waits: changing what it uses will flush first.
void sp_cpu_bind_waiting(const sp_cpu_device *device, const sp_shader *shader,
                         const sp_stage_bindings *bindings, sp_batch_resources *resources);

bool sp_cpu_writes_views(const sp_shader *shader);

// Makes what a shader wrote to its `u` registers fit to be sampled, once it has run.
void sp_cpu_finish_writes(const sp_shader *shader, const sp_stage_bindings *bindings);

// Grows each thread's scratch memory to what the function needs.
bool sp_cpu_reserve_scratch(sp_cpu_device *device, const sp_cpu_function *function);

#endif
