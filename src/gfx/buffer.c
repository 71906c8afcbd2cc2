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

// New contents: `data` to copy, or else what `fill` writes.
typedef struct contents {
    size_t size;
    const void *data;
    void (*fill)(void *user, void *bytes);
    void *user;
    const char *argument; // The name of the one of those two that the caller gives.
} contents;

static void write_contents(void *bytes, contents source)
{
    if (source.data) {
        memcpy(bytes, source.data, source.size);
    } else {
        source.fill(source.user, bytes);
    }
}

static bool upload(sp_device *device, const sp_buffer_record *record, contents source)
{
    void *bytes = device->table->map_buffer(device->native, record->native, source.size);
    if (!bytes) {
        return false;
    }
    write_contents(bytes, source);
    if (device->table->unmap_buffer) {
        device->table->unmap_buffer(device->native, record->native);
    }
    device->stats.bytes_uploaded += source.size;
    return true;
}

static bool update(sp_device *device, sp_buffer_record *record, contents source)
{
    if (!record->dynamic) {
        return sp_fail("it is not dynamic");
    }
    if (source.size > record->size) {
        return sp_fail("size is %zu, but it holds %zu bytes", source.size, record->size);
    }
    if (source.size == 0) {
        return true;
    }
    if (!source.data && !source.fill) {
        return sp_fail("%s is NULL", source.argument);
    }
    if (record->constants) {
        if (record->uploaded && source.data &&
            memcmp(record->constants, source.data, source.size) == 0) {
            return true;
        }
        write_contents(record->constants, source);
        source = (contents){record->size, .data = record->constants};
    }
    record->uploaded = upload(device, record, source);
    return record->uploaded;
}

static bool find_and_update(sp_device *device, sp_buffer buffer, contents source)
{
    sp_buffer_record *record =
        sp_device_usable(device) ? sp_device_find(&device->buffers, buffer.id, "buffer") : NULL;
    return record && (update(device, record, source) || sp_fail_in("buffer", record->name));
}

bool sp_buffer_update(sp_device *device, sp_buffer buffer, const void *data, size_t size)
{
    return find_and_update(device, buffer, (contents){size, .data = data, .argument = "data"}) ||
           sp_device_refuse(device, __func__);
}

bool sp_buffer_fill(sp_device *device, sp_buffer buffer, size_t size,
                    void (*fill)(void *user, void *bytes), void *user)
{
    contents source = {size, .fill = fill, .user = user, .argument = "fill"};
    return find_and_update(device, buffer, source) || sp_device_refuse(device, __func__);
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
