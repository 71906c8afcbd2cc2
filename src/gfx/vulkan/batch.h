// Batches: the commands of one submission, with everything that must live until they have run.
//
// A batch is normally a frame. While one is recorded, the one before it runs on the GPU.
#ifndef SP_GFX_VULKAN_BATCH_H
#define SP_GFX_VULKAN_BATCH_H

#include "gfx/vulkan/query.h"

enum {
    SP_VK_BATCHES = 2,
    SP_VK_MAX_BATCH_COST = 64 << 20
};

// The first member of a resource. The list runs through the resources, so that destroying one
// never allocates.
typedef struct sp_vk_garbage {
    struct sp_vk_garbage *next;
    void (*release)(sp_vk_device *device, void *resource);
} sp_vk_garbage;

typedef struct sp_vk_descriptor_pools {
    VkDescriptorPool *handles;
    size_t count;
    size_t capacity;
    size_t used_count;
    uint32_t sets_left; // These two are of the last one used.
    uint32_t descriptors_left;
} sp_vk_descriptor_pools;

typedef struct sp_vk_batch {
    VkCommandPool command_pool;
    VkCommandBuffer uploads; // Runs before `commands`, so copies need not interrupt a pass.
    VkCommandBuffer commands;
    VkCommandBuffer showing; // Only this waits for the window's image.
    VkSemaphore image_acquired;
    VkFence finished;
    uint64_t number;
    bool in_flight;
    bool fills_buffers;
    uint64_t cost; // Roughly the bytes that it holds on to.
    sp_vk_descriptor_pools descriptor_pools;
    VkFramebuffer *framebuffers;
    size_t framebuffer_count;
    size_t framebuffer_capacity;
    sp_vk_query_slots query_slots[SP_VK_QUERY_KINDS];
    sp_vk_garbage *garbage;
} sp_vk_batch;

bool sp_vk_start_batches(sp_vk_device *device);

// The device must be idle or lost.
void sp_vk_destroy_batches(sp_vk_device *device);

// Submits the current batch, suspending any pass. With a `shown` semaphore,
// `showing` runs too, and then signals it. Failure loses the device.
bool sp_vk_submit(sp_vk_device *device, VkSemaphore shown);

// Starts the batch after one that sp_vk_submit() sent.
bool sp_vk_next_batch(sp_vk_device *device);

// Brings `finished_batch` up to `number`, submitting the current batch if that is the one. Without
// `wait` it goes only as far as it can at once.
bool sp_vk_advance(sp_vk_device *device, uint64_t number, bool wait);

// Submits a batch that has grown large, which bounds memory however long a frame is.
bool sp_vk_pace(sp_vk_device *device);

// Calls `release` when the commands recorded so far have run. `size` is the memory at stake.
void sp_vk_release_later(sp_vk_device *device, sp_vk_garbage *resource,
                         void (*release)(sp_vk_device *device, void *resource), uint64_t size);

bool sp_vk_begin_commands(sp_vk_device *device, VkCommandBuffer commands);

#endif
