#include "gfx/vulkan/buffer.h"
#include "gfx/vulkan/descriptors.h"

#include <stdlib.h>

enum {

    RESOURCE_COST = 4096
};

// The commands of a batch that fails are gone, and with them the contents and layouts of images.
static bool lose_device(sp_vk_device *device)
{
    device->base.lost = true;
    return false;
}

static bool create_batch(sp_vk_device *device, sp_vk_batch *batch)
{
    VkCommandPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
        .queueFamilyIndex = device->queue_family,
    };
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    if (!SP_VK_CREATE(device, vkCreateCommandPool, &pool, &batch->command_pool) ||
        !SP_VK_CREATE(device, vkCreateFence, &fence, &batch->finished) ||
        !SP_VK_CREATE(device, vkCreateSemaphore, &semaphore, &batch->image_acquired)) {
        return false;
    }
    VkCommandBufferAllocateInfo buffer = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = batch->command_pool,
        .commandBufferCount = 1,
    };
    return SP_VK_CALL(device, vkAllocateCommandBuffers, &buffer, &batch->uploads) &&
           SP_VK_CALL(device, vkAllocateCommandBuffers, &buffer, &batch->commands) &&
           SP_VK_CALL(device, vkAllocateCommandBuffers, &buffer, &batch->showing);
}

bool sp_vk_start_batches(sp_vk_device *device)
{
    for (int i = 0; i < SP_VK_BATCHES; i++) {
        if (!create_batch(device, &device->batches[i])) {
            return false;
        }
    }
    return sp_vk_next_batch(device);
}

static void collect_garbage(sp_vk_device *device, sp_vk_batch *batch)
{
    while (batch->framebuffer_count) {
        device->vk.vkDestroyFramebuffer(device->handle,
                                        batch->framebuffers[--batch->framebuffer_count], NULL);
    }
    while (batch->garbage) {
        sp_vk_garbage *resource = batch->garbage;
        batch->garbage = resource->next;
        resource->release(device, resource);
    }
}

void sp_vk_destroy_batches(sp_vk_device *device)
{
    for (int i = 0; i < SP_VK_BATCHES; i++) {
        sp_vk_batch *batch = &device->batches[i];
        device->vk.vkDestroyCommandPool(device->handle, batch->command_pool, NULL);
        device->vk.vkDestroyFence(device->handle, batch->finished, NULL);
        device->vk.vkDestroySemaphore(device->handle, batch->image_acquired, NULL);
        sp_vk_destroy_descriptor_pools(device, &batch->descriptor_pools);
        sp_vk_destroy_query_slots(device, batch->query_slots);
        collect_garbage(device, batch);
        free(batch->framebuffers);
    }
}

void sp_vk_release_later(sp_vk_device *device, sp_vk_garbage *resource,
                         void (*release)(sp_vk_device *device, void *resource), uint64_t size)
{
    *resource = (sp_vk_garbage){device->batch->garbage, release};
    device->batch->garbage = resource;
    device->batch->cost += RESOURCE_COST + size;
}

static bool wait_for(sp_vk_device *device, sp_vk_batch *batch)
{
    if (!batch->in_flight) {
        return true;
    }
    if (!SP_VK_CALL(device, vkWaitForFences, 1, &batch->finished, VK_TRUE, UINT64_MAX) ||
        !SP_VK_CALL(device, vkResetFences, 1, &batch->finished) ||
        !sp_vk_collect_queries(device, batch->query_slots)) {
        return lose_device(device);
    }
    batch->in_flight = false;
    device->finished_batch = batch->number;
    collect_garbage(device, batch);
    return true;
}

bool sp_vk_begin_commands(sp_vk_device *device, VkCommandBuffer commands)
{
    VkCommandBufferBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
    };
    return sp_vk_check(device, device->vk.vkBeginCommandBuffer(commands, &info),
                       "vkBeginCommandBuffer") ||
           lose_device(device);
}

bool sp_vk_next_batch(sp_vk_device *device)
{
    sp_vk_batch *batch = &device->batches[++device->batch_number % SP_VK_BATCHES];
    device->batch = batch;
    if (!wait_for(device, batch)) {
        return false;
    }
    batch->number = device->batch_number;
    batch->cost = 0;
    device->hazards.batch_start = ++device->hazards.now;
    device->applied.pipeline = NULL;
    batch->descriptor_pools.used_count = 0;
    batch->descriptor_pools.sets_left = 0;
    sp_vk_ring_trim(device, &device->dynamic);
    sp_vk_ring_trim(device, &device->staging);
    return (SP_VK_CALL(device, vkResetCommandPool, batch->command_pool, 0) ||
            lose_device(device)) &&
           sp_vk_begin_commands(device, batch->uploads) &&
           sp_vk_begin_commands(device, batch->commands);
}

static bool end_commands(sp_vk_device *device, VkCommandBuffer commands)
{
    return sp_vk_check(device, device->vk.vkEndCommandBuffer(commands), "vkEndCommandBuffer");
}

bool sp_vk_submit(sp_vk_device *device, VkSemaphore shown)
{
    sp_vk_batch *batch = device->batch;
    sp_vk_suspend_pass(device);
    sp_vk_finish_buffer_uploads(device);
    VkCommandBuffer drawing[] = {batch->uploads, batch->commands};
    VkPipelineStageFlags waiting_stage = VK_PIPELINE_STAGE_TRANSFER_BIT;
    VkSubmitInfo parts[] = {
        {
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
            .commandBufferCount = SP_COUNT_OF(drawing),
            .pCommandBuffers = drawing,
        },
        {
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
            .waitSemaphoreCount = 1,
            .pWaitSemaphores = &batch->image_acquired,
            .pWaitDstStageMask = &waiting_stage,
            .commandBufferCount = 1,
            .pCommandBuffers = &batch->showing,
            .signalSemaphoreCount = 1,
            .pSignalSemaphores = &shown,
        },
    };
    batch->in_flight =
        end_commands(device, batch->uploads) && end_commands(device, batch->commands) &&
        (!shown || end_commands(device, batch->showing)) &&
        sp_vk_check(device,
                    device->vk.vkQueueSubmit(device->queue, shown ? 2 : 1, parts, batch->finished),
                    "vkQueueSubmit");
    return batch->in_flight || lose_device(device);
}

// Batches are finished in order, and only the one before the current can be running.
bool sp_vk_advance(sp_vk_device *device, uint64_t number, bool wait)
{
    while (device->finished_batch < number) {
        sp_vk_batch *running = &device->batches[(device->batch_number - 1) % SP_VK_BATCHES];
        if (running->in_flight && !wait &&
            device->vk.vkGetFenceStatus(device->handle, running->finished) == VK_NOT_READY) {
            return true;
        }
        bool submits = number == device->batch_number;
        if (!(submits ? sp_vk_submit(device, VK_NULL_HANDLE) && sp_vk_next_batch(device)
                      : wait_for(device, running))) {
            return false;
        }
    }
    return true;
}

bool sp_vk_pace(sp_vk_device *device)
{
    return device->batch->cost < SP_VK_MAX_BATCH_COST ||
           (sp_vk_submit(device, VK_NULL_HANDLE) && sp_vk_next_batch(device));
}
