// Buffers. An update between two draws leaves the old contents where the first one reads them.
#include "gfx/cpu/buffer.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static sp_buffer_extent extent_of(const sp_cpu_buffer *buffer, const sp_buffer_desc *desc)
{
    size_t texel_bytes = desc->typed ? (size_t)sp_format_describe(desc->format)->block_bytes : 0;
    return (sp_buffer_extent){
        .words = (uint32_t *)buffer->home,
        .word_count = (uint32_t)(desc->size / sizeof(uint32_t)),
        .texel_count = texel_bytes ? (uint32_t)(desc->size / texel_bytes) : 0,
        .format = desc->format,
        .counter = &sp_cpu_tail_of(buffer)->count,
    };
}

sp_native_buffer *sp_cpu_create_buffer(sp_native_device *device, const sp_buffer_desc *desc)
{
    (void)device;
    bool storage = desc->kind == SP_BUFFER_STORAGE;
    size_t bytes =
        storage ? sp_buffer_tail_offset(desc->size) + sizeof(sp_buffer_tail) : desc->size;
    sp_cpu_buffer *buffer = sp_alloc(1, sizeof *buffer);
    uint8_t *home = buffer ? sp_alloc_aligned(bytes + SP_BUFFER_PADDING) : NULL;
    if (!home) {
        free(buffer);
        return NULL;
    }
    if (desc->data) {
        memcpy(home, desc->data, desc->size);
    }
    *buffer = (sp_cpu_buffer){.data = home, .home = home, .size = desc->size};
    buffer->index_bytes = desc->kind == SP_BUFFER_INDEX16 || (storage && desc->stride == 2) ? 2 : 4;
    if (storage) {
        buffer->extent = extent_of(buffer, desc);
    }
    return (sp_native_buffer *)buffer;
}

void *sp_cpu_map_buffer(sp_native_device *native_device, sp_native_buffer *native, size_t size)
{
    sp_cpu_device *device = sp_cpu_device_of(native_device);
    sp_cpu_buffer *buffer = (sp_cpu_buffer *)native;
    uint8_t *place = NULL;
    if (buffer->last_flush == device->flush_number) {
        place = sp_cpu_command_memory(device, size + SP_BUFFER_PADDING);
    }
    if (!place) {
        sp_cpu_release(device, buffer->last_flush);
        place = buffer->home;
    } else if (buffer->data == buffer->home) {
        buffer->next_moved = device->moved_buffers;
        device->moved_buffers = buffer;
    }
    buffer->data = place;
    buffer->size = size;
    return place;
}

void sp_cpu_return_buffers_home(sp_cpu_device *device)
{
    for (sp_cpu_buffer *buffer = device->moved_buffers; buffer; buffer = buffer->next_moved) {
        buffer->data = memcpy(buffer->home, buffer->data, buffer->size);
    }
    device->moved_buffers = NULL;
}

void sp_cpu_destroy_buffer(sp_native_device *device, sp_native_buffer *native)
{
    sp_cpu_buffer *buffer = (sp_cpu_buffer *)native;
    sp_cpu_release(sp_cpu_device_of(device), buffer->last_flush);
    sp_free_aligned(buffer->home);
    free(buffer);
}

void *sp_cpu_map_storage(sp_native_device *device, sp_native_buffer *native)
{
    sp_cpu_buffer *buffer = (sp_cpu_buffer *)native;
    sp_cpu_release(sp_cpu_device_of(device), buffer->last_flush);
    return buffer->home;
}

bool sp_cpu_write_buffer(sp_native_device *device, sp_native_buffer *native, size_t offset,
                         const void *data, size_t size)
{
    memcpy((uint8_t *)sp_cpu_map_storage(device, native) + offset, data, size);
    return true;
}

bool sp_cpu_copy_buffer(sp_native_device *device, sp_native_buffer *to, size_t to_offset,
                        sp_native_buffer *from, size_t from_offset, size_t size)
{
    return sp_cpu_write_buffer(device, to, to_offset, ((sp_cpu_buffer *)from)->home + from_offset,
                               size);
}

bool sp_cpu_clear_buffer(sp_native_device *device, sp_native_buffer *native, uint32_t word)
{
    (void)device;
    sp_buffer_extent extent = ((sp_cpu_buffer *)native)->extent;
    for (uint32_t i = 0; i < extent.word_count; i++) {
        extent.words[i] = word;
    }
    return true;
}
