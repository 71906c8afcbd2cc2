// Buffers. An update between two draws leaves the old contents where the first one reads them.
#include "gfx/cpu/buffer.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

sp_native_buffer *sp_cpu_create_buffer(sp_native_device *device, const sp_buffer_desc *desc)
{
    (void)device;
    sp_cpu_buffer *buffer = sp_alloc(1, sizeof *buffer);
    uint8_t *home = buffer ? sp_alloc_aligned(desc->size + SP_BUFFER_PADDING) : NULL;
    if (!home) {
        free(buffer);
        return NULL;
    }
    if (desc->data) {
        memcpy(home, desc->data, desc->size);
    }
    *buffer = (sp_cpu_buffer){.data = home, .home = home, .size = desc->size, .kind = desc->kind};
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
