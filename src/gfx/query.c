// Occlusion queries and timestamps.
#include "gfx/device.h"

static sp_query_record *find(const sp_device *device, sp_query query)
{
    return sp_device_usable(device) ? sp_device_find(&device->queries, query.id, "query") : NULL;
}

sp_query sp_query_create(sp_device *device, sp_query_kind kind)
{
    sp_query query = {0};
    if (sp_device_usable(device) && sp_check_range("kind", kind, 0, SP_QUERY_TIMESTAMP) &&
        sp_check_features(device, kind == SP_QUERY_TIMESTAMP ? SP_FEATURE_TIMESTAMPS : 0)) {
        sp_query_record *record = sp_pool_add(&device->queries, &query.id);
        if (record) {
            record->kind = kind;
            record->native = device->table->create_query(device->native, kind);
        }
        if (record && record->native) {
            return query;
        }
        sp_pool_remove(&device->queries, query.id);
    }
    sp_fail_in("query", NULL);
    return (sp_query){0};
}

static bool begin(sp_device *device, sp_query query, sp_query_record *record)
{
    if (record->kind != SP_QUERY_OCCLUSION) {
        return sp_fail("a timestamp has no beginning, only an end");
    }
    if (!sp_drawing_pass_usable(device)) {
        return false;
    }
    if (device->pass.query.id) {
        return sp_fail("an occlusion query is already open");
    }
    bool begun = device->table->begin_query(device->native, record->native);
    record->progress = begun ? SP_PROGRESS_NONE : SP_PROGRESS_FAILED;
    device->pass.query = begun ? query : (sp_query){0};
    return begun;
}

bool sp_query_begin(sp_device *device, sp_query query)
{
    sp_query_record *record = find(device, query);
    return (record && begin(device, query, record)) || sp_device_refuse(device, __func__);
}

static bool end(sp_device *device, sp_query_record *record)
{
    bool ended =
        sp_device_usable(device) && device->table->end_query(device->native, record->native);
    record->progress = ended ? SP_PROGRESS_PENDING : SP_PROGRESS_FAILED;
    return ended;
}

bool sp_end_open_query(sp_device *device)
{
    sp_query_record *record = sp_pool_get(&device->queries, device->pass.query.id);
    device->pass.query = (sp_query){0};
    return !record || end(device, record);
}

static bool end_occlusion(sp_device *device, sp_query query)
{
    return query.id == device->pass.query.id ? sp_end_open_query(device)
                                             : sp_fail("the occlusion query is not open");
}

bool sp_query_end(sp_device *device, sp_query query)
{
    sp_query_record *record = find(device, query);
    return (record && (record->kind == SP_QUERY_TIMESTAMP ? end(device, record)
                                                          : end_occlusion(device, query))) ||
           sp_device_refuse(device, __func__);
}

// Asks the back end about a query that is pending. NULL after any failure, now or earlier.
static const sp_query_record *advance(sp_device *device, sp_query query, bool wait)
{
    sp_query_record *record = find(device, query);
    if (!record || record->progress == SP_PROGRESS_DONE) {
        return record;
    }
    if (record->progress == SP_PROGRESS_LOST) {
        sp_fail_by_loss();
        return NULL;
    }
    if (record->progress != SP_PROGRESS_PENDING) {
        sp_fail("the query has %s", record->progress == SP_PROGRESS_NONE ? "not ended" : "failed");
        return NULL;
    }
    bool done = false;
    if (!device->table->finish_query(device->native, record->native, wait, &record->result,
                                     &done)) {
        record->progress = sp_failed_by_loss() ? SP_PROGRESS_LOST : SP_PROGRESS_FAILED;
        return NULL;
    }
    record->progress = done ? SP_PROGRESS_DONE : SP_PROGRESS_PENDING;
    return record;
}

bool sp_query_ready(sp_device *device, sp_query query)
{
    const sp_query_record *record = advance(device, query, false);
    if (!record) {
        sp_device_refuse(device, __func__);
    }
    return !record || record->progress == SP_PROGRESS_DONE;
}

bool sp_query_result(sp_device *device, sp_query query, uint64_t *result)
{
    if (!result) {
        sp_fail("result is NULL");
        return sp_device_refuse(device, __func__);
    }
    const sp_query_record *record = advance(device, query, true);
    *result = record ? record->result : 0;
    return record || sp_device_refuse(device, __func__);
}

void sp_query_destroy(sp_device *device, sp_query query)
{
    if (!device || !query.id) {
        return;
    }
    const sp_query_record *record = sp_device_find(&device->queries, query.id, "query");
    if (!record) {
        sp_device_refuse(device, __func__);
        return;
    }
    if (query.id == device->pass.query.id) {
        sp_end_open_query(device);
    }
    device->table->destroy_query(device->native, record->native);
    sp_pool_remove(&device->queries, query.id);
}
