// Writing, copying, clearing and reading parts of buffers, and their counters.
#include "gfx/device.h"

sp_buffer_record *sp_storage_find(const sp_device *device, sp_buffer buffer)
{
    sp_buffer_record *record = sp_device_find(&device->buffers, buffer.id, "buffer");
    if (record && record->kind != SP_BUFFER_STORAGE) {
        sp_fail("buffer \"%s\" is not a storage buffer", record->name);
        return NULL;
    }
    return record;
}

bool sp_check_words(const sp_buffer_record *record, size_t offset, size_t size)
{
    if (offset % 4 || size % 4) {
        return sp_fail("offset %zu and size %zu in buffer \"%s\" must be multiples of 4", offset,
                       size, record->name);
    }
    return (offset <= record->size && size <= record->size - offset) ||
           sp_fail("%zu bytes at offset %zu reach outside the %zu of buffer \"%s\"", size, offset,
                   record->size, record->name);
}

// A dynamic buffer's contents move with each update, so back ends cannot copy them.
static sp_native_buffer *find_words(const sp_device *device, sp_buffer buffer, size_t offset,
                                    size_t size)
{
    const sp_buffer_record *record = sp_device_find(&device->buffers, buffer.id, "buffer");
    if (record && record->dynamic) {
        sp_fail("buffer \"%s\" is dynamic, so it cannot be copied or read", record->name);
        return NULL;
    }
    return record && sp_check_words(record, offset, size) ? record->native : NULL;
}

static bool write_words(sp_device *device, sp_buffer buffer, size_t offset, const void *data,
                        size_t size)
{
    const sp_buffer_record *record = sp_storage_find(device, buffer);
    if (!record || !sp_check_words(record, offset, size)) {
        return false;
    }
    if (size == 0) {
        return true;
    }
    if (!data) {
        return sp_fail("data is NULL");
    }
    device->stats.bytes_uploaded += size;
    return device->table->write_buffer(device->native, record->native, offset, data, size);
}

bool sp_buffer_write(sp_device *device, sp_buffer buffer, size_t offset, const void *data,
                     size_t size)
{
    return (sp_device_usable(device) && write_words(device, buffer, offset, data, size)) ||
           sp_device_refuse(device, __func__);
}

static bool copy_to(sp_device *device, sp_buffer to, size_t offset, const sp_native_read *source)
{
    sp_native_buffer *target = find_words(device, to, offset, source->size);
    if (!target) {
        return false;
    }
    if (target == source->buffer) {
        return sp_fail("a buffer cannot be copied to itself");
    }
    return source->size == 0 ||
           device->table->copy_buffer(device->native, target, offset, source->buffer,
                                      source->offset, source->size);
}

bool sp_plan_buffer_read(const sp_device *device, sp_buffer buffer, size_t offset, size_t size,
                         sp_native_read *read)
{
    *read = (sp_native_read){find_words(device, buffer, offset, size), offset, size};
    return read->buffer != NULL;
}

bool sp_buffer_copy(sp_device *device, sp_buffer to, size_t to_offset, sp_buffer from,
                    size_t from_offset, size_t size)
{
    sp_native_read source;
    return (sp_can_transfer(device) &&
            sp_plan_buffer_read(device, from, from_offset, size, &source) &&
            copy_to(device, to, to_offset, &source)) ||
           sp_device_refuse(device, __func__);
}

bool sp_buffer_clear(sp_device *device, sp_buffer buffer, uint32_t word)
{
    const sp_buffer_record *record =
        sp_can_transfer(device) ? sp_storage_find(device, buffer) : NULL;
    return (record && device->table->clear_buffer(device->native, record->native, word)) ||
           sp_device_refuse(device, __func__);
}

static bool read_now(sp_device *device, const sp_native_read *read, void *data)
{
    if (read->size == 0) {
        return true;
    }
    if (!data) {
        return sp_fail("the place for the result is NULL");
    }
    sp_native_readback *readback = device->table->begin_read(device->native, read);
    if (!readback) {
        return false;
    }
    bool done = false;
    bool finished = device->table->finish_read(device->native, readback, true, data, &done);
    device->table->destroy_readback(device->native, readback);
    return finished;
}

bool sp_buffer_read(sp_device *device, sp_buffer buffer, size_t offset, void *data, size_t size)
{
    sp_native_read read;
    return (sp_can_transfer(device) && sp_plan_buffer_read(device, buffer, offset, size, &read) &&
            read_now(device, &read, data)) ||
           sp_device_refuse(device, __func__);
}

// --- Counters ---

static bool find_count(const sp_device *device, sp_buffer buffer, sp_native_read *place)
{
    const sp_buffer_record *record = sp_storage_find(device, buffer);
    if (!record) {
        return false;
    }
    size_t offset = sp_buffer_tail_offset(record->size) + offsetof(sp_buffer_tail, count);
    *place = (sp_native_read){record->native, offset, sizeof(uint32_t)};
    return true;
}

bool sp_buffer_set_count(sp_device *device, sp_buffer buffer, uint32_t count)
{
    sp_native_read place;
    return (sp_device_usable(device) && find_count(device, buffer, &place) &&
            device->table->write_buffer(device->native, place.buffer, place.offset, &count,
                                        sizeof count)) ||
           sp_device_refuse(device, __func__);
}

bool sp_buffer_copy_count(sp_device *device, sp_buffer to, size_t offset, sp_buffer from)
{
    sp_native_read place;
    return (sp_can_transfer(device) && find_count(device, from, &place) &&
            copy_to(device, to, offset, &place)) ||
           sp_device_refuse(device, __func__);
}

bool sp_buffer_read_count(sp_device *device, sp_buffer buffer, uint32_t *count)
{
    sp_native_read place;
    return (sp_can_transfer(device) && find_count(device, buffer, &place) &&
            read_now(device, &place, count)) ||
           sp_device_refuse(device, __func__);
}
