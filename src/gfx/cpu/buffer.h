// Buffers.
#ifndef SP_GFX_CPU_BUFFER_H
#define SP_GFX_CPU_BUFFER_H

#include "gfx/cpu/device.h"

typedef struct sp_cpu_buffer {
    // `home`, or newer contents in the command memory while waiting draws read older ones.
    const uint8_t *data;
    uint8_t *home;
    size_t size; // Of the last update.
    sp_buffer_kind kind;
    uint64_t last_flush;
    struct sp_cpu_buffer *next_moved;
} sp_cpu_buffer;

sp_native_buffer *sp_cpu_create_buffer(sp_native_device *device, const sp_buffer_desc *desc);
void *sp_cpu_map_buffer(sp_native_device *device, sp_native_buffer *native, size_t size);
void sp_cpu_destroy_buffer(sp_native_device *device, sp_native_buffer *native);
void sp_cpu_return_buffers_home(sp_cpu_device *device);

#endif
