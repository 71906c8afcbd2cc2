// Mapped memory for data that lives a batch or two: chunks are filled in turn, and used again
// once the GPU has finished with them.
#ifndef SP_GFX_VULKAN_RING_H
#define SP_GFX_VULKAN_RING_H

#include "gfx/vulkan/memory.h"

typedef struct sp_vk_chunk sp_vk_chunk;

typedef struct sp_vk_ring {
    sp_vk_memory_use use;
    VkBufferUsageFlags usage;
    uint64_t extra_batches; // How many batches after the current one may read what is written.
    sp_vk_chunk *chunks;
    size_t count;
    size_t capacity;
    size_t current;
    VkDeviceSize used; // Of the current chunk.
} sp_vk_ring;

// A place in a buffer.
typedef struct sp_vk_span {
    VkBuffer buffer;
    VkDeviceSize offset;
    VkDeviceSize size;
} sp_vk_span;

// Gives bytes of the ring to write, or NULL with the span unchanged.
void *sp_vk_ring_take(sp_vk_device *device, sp_vk_ring *ring, size_t size, VkDeviceSize alignment,
                      sp_vk_span *span);

// Copies `data` into the ring, or zeros if it is NULL. On failure the span is unchanged.
bool sp_vk_ring_write(sp_vk_device *device, sp_vk_ring *ring, const void *data, size_t size,
                      VkDeviceSize alignment, sp_vk_span *span);

// Frees chunks that have not been needed for a while.
void sp_vk_ring_trim(sp_vk_device *device, sp_vk_ring *ring);

void sp_vk_ring_destroy(sp_vk_device *device, sp_vk_ring *ring);

#endif
