#include "gfx/vulkan/device.h"

#include <stdlib.h>
#include <string.h>

enum {
    CHUNK_SIZE = 1 << 20,
    IDLE_BATCHES = 8
};

struct sp_vk_chunk {
    sp_vk_storage storage;
    VkDeviceSize size;
    uint64_t last_batch; // The last that may read it.
};

static bool add_chunk(sp_vk_device *device, sp_vk_ring *ring, size_t needed)
{
    // The slack lets data that grows a little each frame keep its chunk.
    VkDeviceSize size =
        needed <= CHUNK_SIZE ? CHUNK_SIZE : sp_align_up(needed + needed / 8, CHUNK_SIZE);
    sp_vk_chunk chunk = {.size = size};
    if (!SP_RESERVE(ring->chunks, ring->capacity, ring->count + 1) ||
        !sp_vk_create_storage(device, size, ring->usage, ring->use, &chunk.storage)) {
        return false;
    }
    ring->chunks[ring->count++] = chunk;
    return true;
}

// Takes the smallest free chunk that will do, which leaves the others to be trimmed.
static bool next_chunk(sp_vk_device *device, sp_vk_ring *ring, size_t needed)
{
    size_t best = ring->count;
    for (size_t i = 0; i < ring->count; i++) {
        const sp_vk_chunk *chunk = &ring->chunks[i];
        if (chunk->last_batch <= device->finished_batch && chunk->size >= needed &&
            (best == ring->count || chunk->size < ring->chunks[best].size)) {
            best = i;
        }
    }
    if (best == ring->count && !add_chunk(device, ring, needed)) {
        return false;
    }
    ring->current = best;
    return true;
}

void *sp_vk_ring_take(sp_vk_device *device, sp_vk_ring *ring, size_t size, VkDeviceSize alignment,
                      sp_vk_span *span)
{
    VkDeviceSize offset = sp_align_up(ring->used, alignment);
    if (ring->current >= ring->count || offset + size > ring->chunks[ring->current].size) {
        if (!next_chunk(device, ring, size)) {
            return NULL;
        }
        offset = 0;
    }
    sp_vk_chunk *chunk = &ring->chunks[ring->current];
    chunk->last_batch = device->batch_number + ring->extra_batches;
    ring->used = offset + size;
    device->batch->cost += size;
    *span = (sp_vk_span){chunk->storage.handle, offset, size};
    return chunk->storage.bytes + offset;
}

bool sp_vk_ring_write(sp_vk_device *device, sp_vk_ring *ring, const void *data, size_t size,
                      VkDeviceSize alignment, sp_vk_span *span)
{
    void *bytes = sp_vk_ring_take(device, ring, size, alignment, span);
    if (!bytes) {
        return false;
    }
    if (data) {
        memcpy(bytes, data, size);
    } else {
        memset(bytes, 0, size);
    }
    return true;
}

void sp_vk_ring_trim(sp_vk_device *device, sp_vk_ring *ring)
{
    size_t kept = 0;
    size_t current = SIZE_MAX;
    for (size_t i = 0; i < ring->count; i++) {
        if (ring->chunks[i].last_batch + IDLE_BATCHES <= device->finished_batch) {
            sp_vk_destroy_storage(device, &ring->chunks[i].storage);
        } else {
            current = i == ring->current ? kept : current;
            ring->chunks[kept++] = ring->chunks[i];
        }
    }
    ring->count = kept;
    ring->current = current;
}

void sp_vk_ring_destroy(sp_vk_device *device, sp_vk_ring *ring)
{
    for (size_t i = 0; i < ring->count; i++) {
        sp_vk_destroy_storage(device, &ring->chunks[i].storage);
    }
    free(ring->chunks);
}
