#include "gfx/device.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_BUFFER_SIZE = 1 << 30,
    MAX_CONSTANTS_SIZE = 1 << 16,
    REGISTER_SIZE = 16
};

static bool check_desc(const sp_buffer_desc *desc)
{
    size_t limit = desc->kind == SP_BUFFER_CONSTANT ? MAX_CONSTANTS_SIZE : MAX_BUFFER_SIZE;
    if (desc->size == 0 || desc->size > limit) {
        return sp_fail("size is %zu, but must be from 1 to %zu", desc->size, limit);
    }
    if (!desc->data && !desc->dynamic) {
        return sp_fail("data is NULL, but the buffer is not dynamic");
    }
    return sp_check_range("kind", desc->kind, SP_BUFFER_VERTEX, SP_BUFFER_CONSTANT);
}

static bool create_native(sp_device *device, sp_buffer_desc desc, sp_buffer_record *record)
{
    unsigned char *constants = NULL;
    if (desc.kind == SP_BUFFER_CONSTANT) {
        size_t padded = (desc.size + REGISTER_SIZE - 1) / REGISTER_SIZE * REGISTER_SIZE;
        constants = sp_alloc(padded, 1);
        if (!constants) {
            return false;
        }
        if (desc.data) {
            memcpy(constants, desc.data, desc.size);
        }
        desc.data = constants;
        desc.size = padded;
    }
    *record = (sp_buffer_record){.kind = desc.kind, .size = desc.size, .dynamic = desc.dynamic};
    sp_copy_name(record->name, desc.name);
    record->native = device->table->create_buffer(device->native, &desc);
    if (record->native && desc.dynamic) {
        record->constants = constants;
        record->uploaded = true;
    } else {
        free(constants);
    }
    return record->native != NULL;
}

sp_buffer sp_buffer_create(sp_device *device, const sp_buffer_desc *desc)
{
    sp_buffer buffer = {0};
    if (sp_device_can_create(device, desc) && check_desc(desc)) {
        sp_buffer_record *record = sp_pool_add(&device->buffers, &buffer.id);
        if (record && create_native(device, *desc, record)) {
            device->stats.bytes_uploaded += desc->data ? desc->size : 0;
            return buffer;
        }
        sp_pool_remove(&device->buffers, buffer.id);
    }
    sp_fail_in("buffer", desc ? desc->name : NULL);
    return (sp_buffer){0};
}

static bool update(sp_device *device, sp_buffer_record *record, const void *data, size_t size)
{
    if (!record->dynamic) {
        return sp_fail("it is not dynamic");
    }
    if (size > record->size) {
        return sp_fail("size is %zu, but it holds %zu bytes", size, record->size);
    }
    if (size == 0) {
        return true;
    }
    if (!data) {
        return sp_fail("data is NULL");
    }
    if (record->constants) {
        if (record->uploaded && memcmp(record->constants, data, size) == 0) {
            return true;
        }
        data = memcpy(record->constants, data, size);
        size = record->size;
    }
    device->stats.bytes_uploaded += size;
    record->uploaded = device->table->update_buffer(device->native, record->native, data, size);
    return record->uploaded;
}

bool sp_buffer_update(sp_device *device, sp_buffer buffer, const void *data, size_t size)
{
    sp_buffer_record *record =
        sp_device_usable(device) ? sp_device_find(&device->buffers, buffer.id, "buffer") : NULL;
    return (record && (update(device, record, data, size) || sp_fail_in("buffer", record->name))) ||
           sp_device_refuse(device, __func__);
}

void sp_buffer_destroy(sp_device *device, sp_buffer buffer)
{
    if (!device || !buffer.id) {
        return;
    }
    sp_buffer_record *record = sp_device_find(&device->buffers, buffer.id, "buffer");
    if (!record) {
        sp_device_refuse(device, __func__);
        return;
    }
    device->table->destroy_buffer(device->native, record->native);
    free(record->constants);
    sp_pool_remove(&device->buffers, buffer.id);
}
