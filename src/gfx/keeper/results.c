// What comes back from the device: reads, queries and the pixel trace.
//
// If the device is lost, what was only uploaded is read from its copy. So no loss can fail the
// library's own reads.
#include "gfx/keeper/internal.h"

#include <stdlib.h>
#include <string.h>

typedef struct kept_readback {
    sp_kept kept;
    void *bytes; // From the source's copy, if that has them.
    size_t size;
} kept_readback;

// It is `written` if it has ended on the present device.
typedef struct kept_query {
    sp_kept kept;
    sp_query_kind kind;
} kept_query;

// Takes the result of asking the real back end for something.
static bool settle_result(sp_keeper *keeper, bool arrived)
{
    sp_keeper_settle(keeper, true);
    return keeper->base.away ? sp_fail_by_loss() : arrived;
}

// --- Reads ---

static const void *kept_bytes(const sp_native_read *read)
{
    const sp_kept_buffer *buffer = (sp_kept_buffer *)read->buffer;
    if (!buffer) {
        const sp_image *texels = ((sp_kept_texture *)read->texture)->texels;
        return texels ? sp_image_level(texels, read->mip, read->layer).data : NULL;
    }
    size_t tail = sp_buffer_tail_offset(buffer->desc.size);
    if (read->offset >= tail) {
        return (const char *)&buffer->tail + (read->offset - tail);
    }
    return buffer->bytes ? buffer->bytes + read->offset : NULL;
}

static void read_copy(const sp_native_read *read, void *bytes)
{
    const void *kept = kept_bytes(read);
    if (kept) {
        memcpy(bytes, kept, read->size);
    } else {
        memset(bytes, 0, read->size);
    }
}

static bool read_texture(sp_native_device *native, sp_native_texture *texture, int mip, int layer,
                         sp_image *image)
{
    sp_keeper *keeper = (sp_keeper *)native;
    const sp_kept *kept = (sp_kept *)texture;
    if (kept->lost) {
        return sp_fail_by_loss();
    }
    sp_native_texture *real = sp_keeper_real(keeper, texture);
    bool arrived = settle_result(
        keeper, real && keeper->backend->read_texture(keeper->real, real, mip, layer, image));
    if (!keeper->base.away || kept->written) {
        return arrived;
    }
    sp_native_read read = {
        .size = sp_image_size(image), .texture = texture, .mip = mip, .layer = layer};
    read_copy(&read, image->data);
    return true;
}

static void unmake_readback(sp_keeper *keeper, void *real)
{
    keeper->backend->destroy_readback(keeper->real, real);
}

static void destroy_readback(sp_native_device *native, sp_native_readback *handle)
{
    kept_readback *readback = (kept_readback *)handle;
    free(readback->bytes);
    sp_keeper_forget((sp_keeper *)native, &readback->kept);
}

// One whose source is lost begins too, and fails when it is finished, as one in flight does.
static bool start_read(sp_keeper *keeper, kept_readback *readback, sp_native_read read)
{
    sp_kept *source = read.buffer ? (sp_kept *)read.buffer : (sp_kept *)read.texture;
    if (source->lost) {
        return true;
    }
    if (!source->written) {
        readback->bytes = sp_alloc(read.size, 1);
        if (!readback->bytes) {
            return false;
        }
        read_copy(&read, readback->bytes);
    }
    void *real = sp_keeper_real(keeper, source);
    read.buffer = read.buffer ? real : NULL;
    read.texture = read.texture ? real : NULL;
    readback->kept.real = real ? keeper->backend->begin_read(keeper->real, &read) : NULL;
    return sp_keeper_settle(keeper, readback->kept.real != NULL);
}

static sp_native_readback *begin_read(sp_native_device *native, const sp_native_read *read)
{
    static const sp_kept_type type = {"readback", .unmake = unmake_readback};
    sp_keeper *keeper = (sp_keeper *)native;
    kept_readback blank = {.size = read->size};
    void *readback = sp_keep(keeper, &type, &blank, sizeof blank, NULL);
    if (readback && !start_read(keeper, readback, *read)) {
        destroy_readback(native, readback);
        return NULL;
    }
    return readback;
}

static bool finish_read(sp_native_device *native, sp_native_readback *handle, bool wait,
                        void *bytes, bool *done)
{
    sp_keeper *keeper = (sp_keeper *)native;
    const kept_readback *readback = (kept_readback *)handle;
    if (!keeper->base.away && readback->kept.real) {
        bool sound =
            keeper->backend->finish_read(keeper->real, readback->kept.real, wait, bytes, done);
        if (settle_result(keeper, sound) || !keeper->base.away) {
            return sound;
        }
    }
    if (!readback->bytes) {
        return sp_fail_by_loss();
    }
    memcpy(bytes, readback->bytes, readback->size);
    *done = true;
    return true;
}

// --- Queries ---

static void *make_query(sp_keeper *keeper, sp_kept *kept)
{
    return keeper->backend->create_query(keeper->real, ((kept_query *)kept)->kind);
}

static void unmake_query(sp_keeper *keeper, void *real)
{
    keeper->backend->destroy_query(keeper->real, real);
}

static sp_native_query *create_query(sp_native_device *native, sp_query_kind kind)
{
    static const sp_kept_type type = {"query", make_query, unmake_query};
    kept_query query = {.kind = kind};
    return sp_keep((sp_keeper *)native, &type, &query, sizeof query, NULL);
}

static void destroy_query(sp_native_device *native, sp_native_query *query)
{
    sp_keeper_forget((sp_keeper *)native, (sp_kept *)query);
}

static bool begin_query(sp_native_device *native, sp_native_query *query)
{
    sp_keeper *keeper = (sp_keeper *)native;
    sp_native_query *real = sp_keeper_real(keeper, query);
    return sp_keeper_settle(keeper, real && keeper->backend->begin_query(keeper->real, real));
}

static bool end_query(sp_native_device *native, sp_native_query *query)
{
    sp_keeper *keeper = (sp_keeper *)native;
    sp_native_query *real = sp_keeper_target(keeper, query);
    return sp_keeper_settle(keeper, real && keeper->backend->end_query(keeper->real, real));
}

static bool finish_query(sp_native_device *native, sp_native_query *query, bool wait,
                         uint64_t *result, bool *done)
{
    sp_keeper *keeper = (sp_keeper *)native;
    const sp_kept *kept = (sp_kept *)query;
    if (keeper->base.away || !kept->written) {
        return sp_fail_by_loss();
    }
    return settle_result(
        keeper, keeper->backend->finish_query(keeper->real, kept->real, wait, result, done));
}

// --- The pixel trace ---

static bool begin_trace(sp_native_device *native, int x, int y)
{
    sp_keeper *keeper = (sp_keeper *)native;
    keeper->tracing = !keeper->base.away && keeper->backend->begin_trace(keeper->real, x, y);
    return sp_keeper_settle(keeper, keeper->tracing);
}

static const char *end_trace(sp_native_device *native)
{
    sp_keeper *keeper = (sp_keeper *)native;
    bool whole = keeper->tracing && !keeper->base.away;
    keeper->tracing = false;
    return whole ? keeper->backend->end_trace(keeper->real)
                 : "The device was lost during the trace.\n";
}

static void trace_skipped(sp_native_device *native, const char *pipeline, const char *why)
{
    sp_keeper *keeper = (sp_keeper *)native;
    if (keeper->tracing && !keeper->base.away) {
        keeper->backend->trace_skipped(keeper->real, pipeline, why);
    }
}

void sp_keeper_add_results(sp_backend_table *table)
{
    table->read_texture = read_texture;
    table->begin_read = begin_read;
    table->finish_read = finish_read;
    table->destroy_readback = destroy_readback;
    table->create_query = create_query;
    table->begin_query = begin_query;
    table->end_query = end_query;
    table->finish_query = finish_query;
    table->destroy_query = destroy_query;
    table->begin_trace = begin_trace;
    table->end_trace = end_trace;
    table->trace_skipped = trace_skipped;
}
