#include "gfx/vulkan/readback.h"

#include "gfx/vulkan/buffer.h"
#include "gfx/vulkan/texture.h"

#include <stdlib.h>
#include <string.h>

enum {
    D24_MAX = 0xffffff
};

struct sp_native_readback {
    sp_vk_garbage garbage;
    sp_vk_storage copy;
    size_t size;     // Of the result.
    VkFormat format; // Undefined for a buffer.
    uint64_t batch;
};

static void copy_bytes(sp_vk_device *device, const sp_native_read *read, VkBuffer to)
{
    sp_vk_note_read(&device->hazards, &read->buffer->history);
    sp_vk_settle(device);
    VkBufferCopy region = {read->offset, 0, read->size};
    device->vk.vkCmdCopyBuffer(device->batch->commands, read->buffer->home.handle, to, 1, &region);
}

static void copy_level(sp_vk_device *device, const sp_native_read *read, VkBuffer to)
{
    VkCommandBuffer commands = device->batch->commands;
    sp_native_texture *texture = read->texture;
    sp_vk_level level = {texture, read->mip, read->layer, 1};
    VkBufferImageCopy region = sp_vk_whole_region(level);
    sp_vk_change_use(device, commands, level, texture->rest, SP_VK_COPY_SOURCE);
    device->vk.vkCmdCopyImageToBuffer(commands, texture->image,
                                      VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, to, 1, &region);
    sp_vk_change_use(device, commands, level, SP_VK_COPY_SOURCE, texture->rest);
}

sp_native_readback *sp_vk_begin_read(sp_native_device *native, const sp_native_read *read)
{
    sp_vk_device *device = sp_vk_device_of(native);
    sp_native_readback *readback = sp_vk_pace(device) ? sp_alloc(1, sizeof *readback) : NULL;
    if (!readback || !sp_vk_create_storage(device, read->size, VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                                           SP_VK_MEMORY_READBACK, &readback->copy)) {
        free(readback);
        return NULL;
    }
    readback->size = read->size;
    readback->format = read->buffer ? VK_FORMAT_UNDEFINED : read->texture->format->format;
    readback->batch = device->batch_number;
    sp_vk_suspend_pass(device);
    (read->buffer ? copy_bytes : copy_level)(device, read, readback->copy.handle);
    VkMemoryBarrier to_host = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_HOST_READ_BIT,
    };
    device->vk.vkCmdPipelineBarrier(device->batch->commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                    VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, NULL, 0, NULL);
    return readback;
}

static void unpack(const sp_native_readback *readback, void *bytes)
{
    const void *texels = readback->copy.bytes;
    size_t count = readback->size / sizeof(float);
    float *depths = bytes;
    if (readback->format == VK_FORMAT_D16_UNORM) {
        const uint16_t *stored = texels;
        for (size_t i = 0; i < count; i++) {
            depths[i] = (float)stored[i] / UINT16_MAX;
        }
    } else if (readback->format == VK_FORMAT_D24_UNORM_S8_UINT) {
        const uint32_t *stored = texels;
        for (size_t i = 0; i < count; i++) {
            depths[i] = (float)(stored[i] & D24_MAX) / (float)D24_MAX;
        }
    } else {
        memcpy(bytes, texels, readback->size);
    }
}

bool sp_vk_finish_read(sp_native_device *native, sp_native_readback *readback, bool wait,
                       void *bytes, bool *done)
{
    sp_vk_device *device = sp_vk_device_of(native);
    if (!sp_vk_advance(device, readback->batch, wait)) {
        return false;
    }
    *done = readback->batch <= device->finished_batch;
    if (*done) {
        unpack(readback, bytes);
    }
    return true;
}

static void release(sp_vk_device *device, void *resource)
{
    sp_native_readback *readback = resource;
    sp_vk_destroy_storage(device, &readback->copy);
    free(readback);
}

void sp_vk_destroy_readback(sp_native_device *native, sp_native_readback *readback)
{
    sp_vk_device *device = sp_vk_device_of(native);
    if (readback->batch <= device->finished_batch) {
        release(device, readback);
    } else {
        sp_vk_release_later(device, &readback->garbage, release, readback->size);
    }
}

bool sp_vk_read_now(sp_vk_device *device, const sp_native_read *read, void *bytes)
{
    sp_native_readback *readback = sp_vk_begin_read(&device->base, read);
    if (!readback) {
        return false;
    }
    bool done;
    bool finished = sp_vk_finish_read(&device->base, readback, true, bytes, &done);
    sp_vk_destroy_readback(&device->base, readback);
    return finished;
}

bool sp_vk_read_texture(sp_native_device *native, sp_native_texture *texture, int mip, int layer,
                        sp_image *image)
{
    sp_native_read read = {
        .size = sp_image_size(image), .texture = texture, .mip = mip, .layer = layer};
    return sp_vk_read_now(sp_vk_device_of(native), &read, image->data);
}
