// Buffers.
#ifndef SP_GFX_CPU_BUFFER_H
#define SP_GFX_CPU_BUFFER_H

#include "gfx/cpu/device.h"

typedef struct sp_cpu_buffer {
    sp_buffer_extent extent; // Of a storage buffer, whose data is always at home.
    // `home`, or newer contents in the command memory while waiting draws read older ones.
    const uint8_t *data;
    uint8_t *home;
    size_t size; // Of the last update.
    int index_bytes;
    uint64_t last_flush;
    struct sp_cpu_buffer *next_moved;
} sp_cpu_buffer;

static inline sp_buffer_tail *sp_cpu_tail_of(const sp_cpu_buffer *storage)
{
    return (sp_buffer_tail *)(storage->home + sp_buffer_tail_offset(storage->size));
}

// Indirect arguments. Whatever writes a buffer has finished by the time its call returns.
static inline const uint32_t *sp_cpu_buffer_words(const sp_native_buffer *storage, size_t offset)
{
    return ((const sp_cpu_buffer *)storage)->extent.words + offset / sizeof(uint32_t);
}

sp_native_buffer *sp_cpu_create_buffer(sp_native_device *device, const sp_buffer_desc *desc);
void *sp_cpu_map_buffer(sp_native_device *device, sp_native_buffer *native, size_t size);
void sp_cpu_destroy_buffer(sp_native_device *device, sp_native_buffer *native);
void sp_cpu_return_buffers_home(sp_cpu_device *device);
void *sp_cpu_map_storage(sp_native_device *device, sp_native_buffer *native);
bool sp_cpu_write_buffer(sp_native_device *device, sp_native_buffer *native, size_t offset,
                         const void *data, size_t size);
bool sp_cpu_copy_buffer(sp_native_device *device, sp_native_buffer *to, size_t to_offset,
                        sp_native_buffer *from, size_t from_offset, size_t size);
bool sp_cpu_clear_buffer(sp_native_device *device, sp_native_buffer *native, uint32_t word);

// readback.c
sp_native_readback *sp_cpu_begin_read(sp_native_device *device, const sp_native_read *read);
bool sp_cpu_finish_read(sp_native_device *device, sp_native_readback *native, bool wait,
                        void *bytes, bool *done);
void sp_cpu_destroy_readback(sp_native_device *device, sp_native_readback *native);

#endif
