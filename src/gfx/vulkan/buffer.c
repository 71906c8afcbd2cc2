#include "gfx/vulkan/buffer.h"

#include <stdlib.h>

enum {
    // Large buffers are uploaded in pieces, so that staging memory stays bounded.
    UPLOAD_PIECE = 16 << 20,
    READING_STAGES = VK_PIPELINE_STAGE_VERTEX_INPUT_BIT | VK_PIPELINE_STAGE_VERTEX_SHADER_BIT |
                     VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
};

static const VkBufferUsageFlags usages[] = {
    [SP_BUFFER_VERTEX] = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT,
    [SP_BUFFER_INDEX16] = VK_BUFFER_USAGE_INDEX_BUFFER_BIT,
    [SP_BUFFER_INDEX32] = VK_BUFFER_USAGE_INDEX_BUFFER_BIT,
    [SP_BUFFER_CONSTANT] = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
};

static void copy_home(sp_vk_device *device, const sp_native_buffer *buffer, sp_vk_span source,
                      VkDeviceSize offset)
{
    VkBufferCopy region = {source.offset, offset, source.size};
    device->vk.vkCmdCopyBuffer(device->batch->uploads, source.buffer, buffer->home.handle, 1,
                               &region);
    device->batch->fills_buffers = true;
}

static bool upload(sp_vk_device *device, const sp_native_buffer *buffer, const unsigned char *data)
{
    if (!data) {
        device->vk.vkCmdFillBuffer(device->batch->uploads, buffer->home.handle, 0, VK_WHOLE_SIZE,
                                   0);
        device->batch->fills_buffers = true;
        return true;
    }
    for (size_t done = 0; done < buffer->size; done += UPLOAD_PIECE) {
        size_t size = buffer->size - done < UPLOAD_PIECE ? buffer->size - done : UPLOAD_PIECE;
        sp_vk_span staged;
        if (!sp_vk_pace(device) || !sp_vk_ring_write(device, &device->staging, data + done, size,
                                                     SP_VK_BUFFER_ALIGNMENT, &staged)) {
            return false;
        }
        copy_home(device, buffer, staged, done);
    }
    return true;
}

static void release(sp_vk_device *device, void *resource)
{
    sp_native_buffer *buffer = resource;
    sp_vk_destroy_storage(device, &buffer->home);
    free(buffer);
}

sp_native_buffer *sp_vk_create_buffer(sp_native_device *native, const sp_buffer_desc *desc)
{
    sp_vk_device *device = sp_vk_device_of(native);
    sp_native_buffer *buffer = sp_vk_pace(device) ? sp_alloc(1, sizeof *buffer) : NULL;
    if (!buffer) {
        return NULL;
    }
    buffer->kind = desc->kind;
    buffer->size = desc->size;
    // Zeros are written four at a time.
    VkDeviceSize size = desc->data ? desc->size : sp_align_up(desc->size, 4);
    if (!sp_vk_create_storage(device, size, usages[desc->kind] | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                              SP_VK_MEMORY_DEVICE, &buffer->home) ||
        !upload(device, buffer, desc->data)) {
        sp_vk_destroy_buffer(native, buffer);
        return NULL;
    }
    buffer->contents = (sp_vk_span){buffer->home.handle, 0, buffer->size};
    sp_vk_name(device, VK_OBJECT_TYPE_BUFFER, (uint64_t)buffer->home.handle, desc->name);
    return buffer;
}

void *sp_vk_map_buffer(sp_native_device *native, sp_native_buffer *buffer, size_t size)
{
    sp_vk_device *device = sp_vk_device_of(native);
    if (!sp_vk_pace(device)) {
        return NULL;
    }
    bool was_home = buffer->contents.buffer == buffer->home.handle;
    VkDeviceSize alignment =
        buffer->kind == SP_BUFFER_CONSTANT
            ? sp_align_up(device->limits.minUniformBufferOffsetAlignment, SP_VK_BUFFER_ALIGNMENT)
            : SP_VK_BUFFER_ALIGNMENT;
    void *bytes = sp_vk_ring_take(device, &device->dynamic, size, alignment, &buffer->contents);
    if (!bytes) {
        return NULL;
    }
    buffer->updated_batch = device->batch_number;
    if (was_home) {
        buffer->next_streamed = device->streamed;
        device->streamed = buffer;
    }
    return bytes;
}

// It leaves the list of streamed buffers when this batch is submitted, before it is released.
void sp_vk_destroy_buffer(sp_native_device *native, sp_native_buffer *buffer)
{
    buffer->destroyed = true;
    sp_vk_release_later(sp_vk_device_of(native), &buffer->garbage, release, buffer->size);
}

static void barrier(sp_vk_device *device, VkPipelineStageFlags before, VkPipelineStageFlags after,
                    VkAccessFlags access_after)
{
    VkMemoryBarrier memory = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask = access_after,
    };
    device->vk.vkCmdPipelineBarrier(device->batch->uploads, VK_PIPELINE_STAGE_TRANSFER_BIT | before,
                                    after, 0, 1, &memory, 0, NULL, 0, NULL);
}

// A buffer that goes home was in the ring throughout this batch, so none of the batch's draws
// reads the home that is overwritten ahead of them.
void sp_vk_finish_buffer_uploads(sp_vk_device *device)
{
    bool earlier_use_is_over = false;
    for (sp_native_buffer **link = &device->streamed; *link;) {
        sp_native_buffer *buffer = *link;
        if (!buffer->destroyed && buffer->updated_batch == device->batch_number) {
            link = &buffer->next_streamed;
            continue;
        }
        *link = buffer->next_streamed;
        if (buffer->destroyed) {
            continue;
        }
        if (!earlier_use_is_over) {
            barrier(device, READING_STAGES, VK_PIPELINE_STAGE_TRANSFER_BIT,
                    VK_ACCESS_TRANSFER_WRITE_BIT);
            earlier_use_is_over = true;
        }
        copy_home(device, buffer, buffer->contents, 0);
        buffer->contents = (sp_vk_span){buffer->home.handle, 0, buffer->size};
    }
    if (device->batch->fills_buffers) {
        barrier(device, 0, READING_STAGES,
                VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_INDEX_READ_BIT |
                    VK_ACCESS_UNIFORM_READ_BIT);
        device->batch->fills_buffers = false;
    }
}
