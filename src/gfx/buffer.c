// Making and destroying buffers, and replacing their contents.
#include "gfx/device.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_BUFFER_SIZE = 1 << 30,
    MAX_CONSTANTS_SIZE = 1 << 16,
    MAX_TYPED_ELEMENTS = 1 << 27, // D3D11_REQ_BUFFER_RESOURCE_TEXEL_COUNT_2_TO_EXP
    REGISTER_SIZE = 16
};

static bool check_typed(const sp_device *device, const sp_buffer_desc *desc)
{
    const sp_format_info *format = sp_format_describe(desc->format);
    if (!format) {
        return sp_fail("format %d does not exist", (int)desc->format);
    }
    if (!sp_device_format_support(device, desc->format).typed_buffer) {
        return sp_fail("format %s cannot be a typed buffer's on this device", format->name);
    }
    if (desc->size % (size_t)format->block_bytes) {
        return sp_fail("size %zu is no multiple of the %d bytes of format %s", desc->size,
                       format->block_bytes, format->name);
    }
    return sp_check_range("the number of its elements", (long long)desc->size / format->block_bytes,
                          1, MAX_TYPED_ELEMENTS);
}

static bool check_storage(const sp_device *device, const sp_buffer_desc *desc)
{
    if (!sp_check_range("stride", desc->stride, 0, SP_MAX_STRIDE)) {
        return false;
    }
    if (desc->stride % 4 && desc->stride != 2) {
        return sp_fail("stride %d is neither 2 nor a multiple of 4", desc->stride);
    }
    if (desc->size % 4) {
        return sp_fail("size %zu is no multiple of 4", desc->size);
    }
    if (desc->stride && desc->size % (size_t)desc->stride) {
        return sp_fail("size %zu is no multiple of its stride, %d", desc->size, desc->stride);
    }
    return desc->typed ? check_typed(device, desc)
                       : !desc->format || sp_fail("format is set, but typed is not");
}

static bool check_desc(const sp_device *device, const sp_buffer_desc *desc)
{
    size_t limit = desc->kind == SP_BUFFER_CONSTANT ? MAX_CONSTANTS_SIZE : MAX_BUFFER_SIZE;
    if (desc->size == 0 || desc->size > limit) {
        return sp_fail("size is %zu, but must be from 1 to %zu", desc->size, limit);
    }
    if (desc->kind == SP_BUFFER_STORAGE) {
        return check_storage(device, desc);
    }
    if (desc->stride || desc->typed || desc->format) {
        return sp_fail("stride, typed and format are only for SP_BUFFER_STORAGE");
    }
    if (!desc->data && !desc->dynamic) {
        return sp_fail("data is NULL, but the buffer is not dynamic");
    }
    return sp_check_range("kind", desc->kind, SP_BUFFER_VERTEX, SP_BUFFER_STORAGE);
}

static bool create_storage(sp_device *device, sp_buffer_desc desc, sp_buffer_record *record)
{
    desc.dynamic = false;
    *record = (sp_buffer_record){
        .kind = desc.kind,
        .size = desc.size,
        .stride = desc.stride,
        .typed = desc.typed,
        .format = desc.format,
        .support = sp_device_format_support(device, desc.format),
    };
    sp_copy_name(record->name, desc.name);
    record->native = device->table->create_buffer(device->native, &desc);
    if (!record->native) {
        return false;
    }
    sp_buffer_tail tail = {.size = (uint32_t)desc.size};
    if (!device->table->write_buffer(device->native, record->native,
                                     sp_buffer_tail_offset(desc.size), &tail, sizeof tail)) {
        device->table->destroy_buffer(device->native, record->native);
        return false;
    }
    return true;
}

static bool create_native(sp_device *device, sp_buffer_desc desc, sp_buffer_record *record)
{
    if (desc.kind == SP_BUFFER_STORAGE) {
        return create_storage(device, desc, record);
    }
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
    if (sp_device_can_create(device, desc) && check_desc(device, desc)) {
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

// The room is kept for the next frame, unless it is large.
static bool write_staged(sp_device *device, const sp_buffer_record *record, contents source,
                         size_t size)
{
    if (size > device->staging_size) {
        sp_free_aligned(device->staging);
        device->staging = sp_alloc_aligned(size);
        device->staging_size = device->staging ? size : 0;
    }
    if (!device->staging) {
        return false;
    }
    write_contents(device->staging, source);
    memset(device->staging + source.size, 0, size - source.size);
    bool written =
        device->table->write_buffer(device->native, record->native, 0, device->staging, size);
    if (size > (size_t)32 << 20) {
        sp_free_aligned(device->staging);
        device->staging = NULL;
        device->staging_size = 0;
    }
    return written;
}

// A back end takes whole words.
static bool upload_storage(sp_device *device, const sp_buffer_record *record, contents source)
{
    size_t size = (source.size + 3) / 4 * 4;
    bool written = true;
    if (source.data && size == source.size) {
        written = device->table->write_buffer(device->native, record->native, 0, source.data, size);
    } else if (device->table->map_storage) {
        unsigned char *bytes = device->table->map_storage(device->native, record->native);
        write_contents(bytes, source);
        memset(bytes + source.size, 0, size - source.size);
    } else {
        written = write_staged(device, record, source, size);
    }
    device->stats.bytes_uploaded += written ? source.size : 0;
    return written;
}

static bool update(sp_device *device, sp_buffer_record *record, contents source)
{
    if (!record->dynamic && record->kind != SP_BUFFER_STORAGE) {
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
    if (record->kind == SP_BUFFER_STORAGE) {
        return upload_storage(device, record, source);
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
