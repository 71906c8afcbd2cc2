// Queries.
#ifndef SP_GFX_CPU_QUERY_H
#define SP_GFX_CPU_QUERY_H

#include "gfx/cpu/tracer.h"

typedef struct sp_cpu_query {
    sp_query_kind kind;
    atomic_uint_least64_t result;
    uint64_t last_flush;
} sp_cpu_query;

// For a draw that waits: where it is to count its samples, or NULL.
static inline atomic_uint_least64_t *sp_cpu_use_open_query(sp_cpu_device *device)
{
    if (!device->open_query) {
        return NULL;
    }
    device->open_query->last_flush = device->flush_number;
    return &device->open_query->result;
}

sp_native_query *sp_cpu_create_query(sp_native_device *device, sp_query_kind kind);
bool sp_cpu_begin_query(sp_native_device *native_device, sp_native_query *native);
bool sp_cpu_end_query(sp_native_device *native_device, sp_native_query *native);
bool sp_cpu_finish_query(sp_native_device *device, sp_native_query *native, bool wait,
                         uint64_t *result, bool *done);
void sp_cpu_destroy_query(sp_native_device *native_device, sp_native_query *native);

#endif
