// Buffers, each with a copy of what was uploaded to it.
#include "gfx/keeper/internal.h"

#include <string.h>

static void *make(sp_keeper *keeper, sp_kept *kept)
{
    sp_kept_buffer *buffer = (sp_kept_buffer *)kept;
    const sp_backend_table *backend = keeper->backend;
    sp_buffer_desc desc = buffer->desc;
    desc.data = buffer->bytes;
    desc.name = kept->name;
    buffer->streamed = false;
    sp_native_buffer *real = backend->create_buffer(keeper->real, &desc);
    if (real && buffer->tail.size &&
        !backend->write_buffer(keeper->real, real, sp_buffer_tail_offset(desc.size), &buffer->tail,
                               sizeof buffer->tail)) {
        backend->destroy_buffer(keeper->real, real);
        return NULL;
    }
    if (real && kept->empty && backend->empty_buffer) {
        backend->empty_buffer(keeper->real, real);
    }
    return real;
}

static void unmake(sp_keeper *keeper, void *real)
{
    keeper->backend->destroy_buffer(keeper->real, real);
}

static bool have_bytes(sp_kept_buffer *buffer)
{
    buffer->bytes = buffer->bytes ? buffer->bytes : sp_alloc_aligned(buffer->desc.size);
    return buffer->bytes != NULL;
}

static bool keep_bytes(sp_kept_buffer *buffer, size_t offset, const void *data, size_t size)
{
    if (!have_bytes(buffer)) {
        return false;
    }
    memcpy(buffer->bytes + offset, data, size);
    buffer->kept.lost = false;
    return true;
}

static sp_native_buffer *create(sp_native_device *native, const sp_buffer_desc *desc)
{
    static const sp_kept_type type = {"buffer", make, unmake};
    sp_kept_buffer buffer = {{.has_format = desc->typed, .format = desc->format}, *desc};
    if (desc->data && !keep_bytes(&buffer, 0, desc->data, desc->size)) {
        return NULL;
    }
    void *kept = sp_keep((sp_keeper *)native, &type, &buffer, sizeof buffer, desc->name);
    if (!kept) {
        sp_free_aligned(buffer.bytes);
    }
    return kept;
}

static void destroy(sp_native_device *native, sp_native_buffer *handle)
{
    sp_kept_buffer *buffer = (sp_kept_buffer *)handle;
    sp_free_aligned(buffer->bytes);
    sp_keeper_forget((sp_keeper *)native, &buffer->kept);
}

static bool make_empty(sp_native_device *native, sp_native_buffer *handle)
{
    sp_keeper *keeper = (sp_keeper *)native;
    ((sp_kept *)handle)->empty = true;
    sp_native_buffer *real = sp_keeper_real(keeper, handle);
    return keeper->backend->empty_buffer &&
           (!real || keeper->backend->empty_buffer(keeper->real, real));
}

// --- Uploads ---

// The caller fills the copy, since a GPU's memory is too slow to read from.
static void *map(sp_native_device *native, sp_native_buffer *handle, size_t size)
{
    sp_keeper *keeper = (sp_keeper *)native;
    sp_kept_buffer *buffer = (sp_kept_buffer *)handle;
    if (!have_bytes(buffer)) {
        return NULL;
    }
    sp_native_buffer *real = sp_keeper_real(keeper, buffer);
    keeper->mapping = real ? keeper->backend->map_buffer(keeper->real, real, size) : NULL;
    keeper->mapped_size = size;
    return sp_keeper_settle(keeper, keeper->mapping != NULL) ? buffer->bytes : NULL;
}

static void unmap(sp_native_device *native, sp_native_buffer *handle)
{
    sp_keeper *keeper = (sp_keeper *)native;
    const sp_kept_buffer *buffer = (sp_kept_buffer *)handle;
    if (keeper->mapping) {
        memcpy(keeper->mapping, buffer->bytes, keeper->mapped_size);
        if (keeper->backend->unmap_buffer) {
            keeper->backend->unmap_buffer(keeper->real, buffer->kept.real);
        }
    }
}

static bool write_bytes(sp_native_device *native, sp_native_buffer *handle, size_t offset,
                        const void *data, size_t size)
{
    sp_keeper *keeper = (sp_keeper *)native;
    sp_kept_buffer *buffer = (sp_kept_buffer *)handle;
    size_t tail = sp_buffer_tail_offset(buffer->desc.size);
    if (offset >= tail) {
        memcpy((unsigned char *)&buffer->tail + (offset - tail), data, size);
    } else if (!keep_bytes(buffer, offset, data, size)) {
        return false;
    }
    sp_native_buffer *real = sp_keeper_real(keeper, buffer);
    return sp_keeper_settle(
        keeper, real && keeper->backend->write_buffer(keeper->real, real, offset, data, size));
}

// --- The device's own writes ---

static bool copy(sp_native_device *native, sp_native_buffer *to, size_t to_offset,
                 sp_native_buffer *from, size_t from_offset, size_t size)
{
    sp_keeper *keeper = (sp_keeper *)native;
    sp_native_buffer *target = sp_keeper_target(keeper, to);
    sp_native_buffer *source = target ? sp_keeper_source(keeper, from) : NULL;
    return sp_keeper_settle(keeper,
                            source && keeper->backend->copy_buffer(keeper->real, target, to_offset,
                                                                   source, from_offset, size));
}

static bool clear(sp_native_device *native, sp_native_buffer *handle, uint32_t word)
{
    sp_keeper *keeper = (sp_keeper *)native;
    sp_native_buffer *real = sp_keeper_target(keeper, handle);
    return sp_keeper_settle(keeper,
                            real && keeper->backend->clear_buffer(keeper->real, real, word));
}

void sp_keeper_add_buffers(sp_backend_table *table)
{
    table->create_buffer = create;
    table->destroy_buffer = destroy;
    table->empty_buffer = make_empty;
    table->map_buffer = map;
    table->unmap_buffer = unmap;
    table->write_buffer = write_bytes;
    table->copy_buffer = copy;
    table->clear_buffer = clear;
}
