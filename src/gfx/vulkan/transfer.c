// Copying texels to and from textures.
#include "gfx/vulkan/texture.h"

#include <string.h>

enum {
    TEXEL_ALIGNMENT = 16,
    D24_MAX = 0xffffff
};

static VkBufferImageCopy region_of(sp_vk_level level, const sp_image *image, VkDeviceSize offset)
{
    VkImageAspectFlags aspect = level.texture->format->aspects & ~VK_IMAGE_ASPECT_STENCIL_BIT;
    return (VkBufferImageCopy){
        .bufferOffset = offset,
        .imageSubresource = {aspect, (uint32_t)level.mip, (uint32_t)level.layer, 1},
        .imageExtent = {(uint32_t)image->width, (uint32_t)image->height, 1},
    };
}

static void clear(sp_vk_device *device, sp_vk_level whole)
{
    VkCommandBuffer commands = device->batch->uploads;
    VkImageLayout layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    VkImageSubresourceRange range = sp_vk_subresources(whole);
    if (range.aspectMask == VK_IMAGE_ASPECT_COLOR_BIT) {
        device->vk.vkCmdClearColorImage(commands, whole.texture->image, layout,
                                        &(VkClearColorValue){{0}}, 1, &range);
    } else {
        device->vk.vkCmdClearDepthStencilImage(commands, whole.texture->image, layout,
                                               &(VkClearDepthStencilValue){0}, 1, &range);
    }
}

static void copy_levels(sp_vk_device *device, sp_native_texture *texture, sp_vk_span source)
{
    const sp_texture_info *info = &texture->info;
    for (int layer = 0; layer < info->layers; layer++) {
        sp_image level = {.format = info->format, .width = info->width, .height = info->height};
        for (int mip = 0; mip < info->mips; mip++) {
            VkBufferImageCopy region =
                region_of((sp_vk_level){texture, mip, layer}, &level, source.offset);
            device->vk.vkCmdCopyBufferToImage(device->batch->uploads, source.buffer, texture->image,
                                              VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
            source.offset += sp_image_size(&level);
            level.width = level.width > 1 ? level.width / 2 : 1;
            level.height = level.height > 1 ? level.height / 2 : 1;
        }
    }
}

bool sp_vk_fill_texture(sp_vk_device *device, sp_native_texture *texture, const void *data)
{
    const sp_texture_info *info = &texture->info;
    sp_image shape = {info->format, info->width, info->height, info->mips, info->layers};
    // Compressed images cannot be cleared, so their zeros are copied.
    bool copied = data || sp_format_describe(info->format)->block_size > 1;
    sp_vk_span staged = {0};
    if (copied && !sp_vk_ring_write(device, &device->staging, data, sp_image_size(&shape),
                                    TEXEL_ALIGNMENT, &staged)) {
        return false;
    }
    sp_vk_level whole = {texture, -1, 0};
    sp_vk_change_use(device, device->batch->uploads, whole, SP_VK_UNUSED, SP_VK_COPY_DESTINATION);
    if (copied) {
        copy_levels(device, texture, staged);
    } else {
        clear(device, whole);
    }
    sp_vk_change_use(device, device->batch->uploads, whole, SP_VK_COPY_DESTINATION,
                     sp_vk_resting_use(texture));
    return true;
}

bool sp_vk_update_texture(sp_native_device *native, sp_native_texture *texture,
                          const sp_image *image, const sp_texture_origin *origin)
{
    sp_vk_device *device = sp_vk_device_of(native);
    sp_vk_span staged;
    if (!sp_vk_pace(device) || !sp_vk_ring_write(device, &device->staging, image->data,
                                                 sp_image_size(image), TEXEL_ALIGNMENT, &staged)) {
        return false;
    }
    // The copy can go ahead of the batch's draws unless one of them must see the old texels.
    VkCommandBuffer commands = device->batch->uploads;
    if (texture->used_batch == device->batch_number) {
        sp_vk_suspend_pass(device);
        commands = device->batch->commands;
    }
    sp_vk_level level = {texture, origin->mip, origin->layer};
    VkBufferImageCopy region = region_of(level, image, staged.offset);
    region.imageOffset = (VkOffset3D){origin->x, origin->y, 0};
    sp_vk_change_use(device, commands, level, SP_VK_SAMPLED, SP_VK_COPY_DESTINATION);
    device->vk.vkCmdCopyBufferToImage(commands, staged.buffer, texture->image,
                                      VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
    sp_vk_change_use(device, commands, level, SP_VK_COPY_DESTINATION, SP_VK_SAMPLED);
    return true;
}

static void unpack(VkFormat format, const void *texels, sp_image *image)
{
    size_t count = (size_t)image->width * image->height;
    float *depths = image->data;
    if (format == VK_FORMAT_D16_UNORM) {
        const uint16_t *stored = texels;
        for (size_t i = 0; i < count; i++) {
            depths[i] = (float)stored[i] / UINT16_MAX;
        }
    } else if (format == VK_FORMAT_D24_UNORM_S8_UINT) {
        const uint32_t *stored = texels;
        for (size_t i = 0; i < count; i++) {
            depths[i] = (float)(stored[i] & D24_MAX) / (float)D24_MAX;
        }
    } else {
        memcpy(image->data, texels, sp_image_size(image));
    }
}

bool sp_vk_read_texture(sp_native_device *native, sp_native_texture *texture, int mip, int layer,
                        sp_image *image)
{
    sp_vk_device *device = sp_vk_device_of(native);
    sp_vk_storage copy;
    if (!sp_vk_create_storage(device, sp_image_size(image), VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                              SP_VK_MEMORY_READBACK, &copy)) {
        return false;
    }
    sp_vk_suspend_pass(device);
    VkCommandBuffer commands = device->batch->commands;
    sp_vk_level level = {texture, mip, layer};
    VkBufferImageCopy region = region_of(level, image, 0);
    sp_vk_change_use(device, commands, level, SP_VK_SAMPLED, SP_VK_COPY_SOURCE);
    device->vk.vkCmdCopyImageToBuffer(
        commands, texture->image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, copy.handle, 1, &region);
    sp_vk_change_use(device, commands, level, SP_VK_COPY_SOURCE, SP_VK_SAMPLED);
    VkMemoryBarrier to_host = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_HOST_READ_BIT,
    };
    device->vk.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                    VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, NULL, 0, NULL);
    bool finished = sp_vk_finish(device);
    if (finished) {
        unpack(texture->format->format, copy.bytes, image);
    } else {
        // The copy may have been submitted before the failure.
        device->vk.vkDeviceWaitIdle(device->handle);
    }
    sp_vk_destroy_storage(device, &copy);
    return finished;
}
