#include "gfx/cpu/query.h"

#include "base/clock.h"
#include "base/memory.h"

#include <stdlib.h>

static sp_cpu_query *released_query(sp_native_device *device, sp_native_query *native)
{
    sp_cpu_query *query = (sp_cpu_query *)native;
    sp_cpu_release(sp_cpu_device_of(device), query->last_flush);
    return query;
}

sp_native_query *sp_cpu_create_query(sp_native_device *device, sp_query_kind kind)
{
    (void)device;
    sp_cpu_query *query = sp_alloc(1, sizeof *query);
    if (query) {
        query->kind = kind;
    }
    return (sp_native_query *)query;
}

bool sp_cpu_begin_query(sp_native_device *native_device, sp_native_query *native)
{
    sp_cpu_query *query = released_query(native_device, native);
    atomic_store(&query->result, 0);
    sp_cpu_device_of(native_device)->open_query = query;
    return true;
}

bool sp_cpu_end_query(sp_native_device *native_device, sp_native_query *native)
{
    sp_cpu_device *device = sp_cpu_device_of(native_device);
    sp_cpu_query *query = (sp_cpu_query *)native;
    if (query->kind == SP_QUERY_TIMESTAMP) {
        sp_cpu_finish_draws(device);
        atomic_store(&query->result, sp_nanoseconds());
    } else {
        device->open_query = NULL;
    }
    return true;
}

// Nothing else would run the waiting draws for a caller that polls.
bool sp_cpu_finish_query(sp_native_device *device, sp_native_query *native, bool wait,
                         uint64_t *result, bool *done)
{
    (void)wait;
    *result = atomic_load(&released_query(device, native)->result);
    *done = true;
    return true;
}

void sp_cpu_destroy_query(sp_native_device *native_device, sp_native_query *native)
{
    sp_cpu_device *device = sp_cpu_device_of(native_device);
    sp_cpu_query *query = released_query(native_device, native);
    if (device->open_query == query) {
        device->open_query = NULL;
    }
    free(query);
}
