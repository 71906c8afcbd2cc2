// Copying texels to and between textures.
#include "gfx/vulkan/texture.h"

enum {
    TEXEL_ALIGNMENT = 16
};

static VkImageSubresourceLayers layers_of(sp_vk_level level)
{
    bool is_volume = sp_vk_is_volume(level.texture);
    return (VkImageSubresourceLayers){level.texture->format->aspects, (uint32_t)level.mip,
                                      is_volume ? 0 : (uint32_t)level.layer,
                                      is_volume ? 1 : (uint32_t)level.layers};
}

static sp_vk_level level_at(sp_native_texture *texture, const sp_texture_origin *origin)
{
    return (sp_vk_level){texture, origin->mip, origin->layer, 1};
}

static VkOffset3D offset_at(const sp_native_texture *texture, const sp_texture_origin *origin)
{
    return (VkOffset3D){origin->x, origin->y, sp_vk_is_volume(texture) ? origin->layer : 0};
}

VkBufferImageCopy sp_vk_whole_region(sp_vk_level level)
{
    const sp_texture_info *info = &level.texture->info;
    bool is_volume = sp_vk_is_volume(level.texture);
    VkBufferImageCopy region = {
        .imageSubresource = layers_of(level),
        .imageOffset.z = is_volume ? level.layer : 0,
        .imageExtent = {(uint32_t)sp_mip_size(info->width, level.mip),
                        (uint32_t)sp_mip_size(info->height, level.mip),
                        is_volume ? (uint32_t)level.layers : 1},
    };
    region.imageSubresource.aspectMask &= ~VK_IMAGE_ASPECT_STENCIL_BIT;
    return region;
}

// --- From the CPU ---

static void clear(sp_vk_device *device, VkCommandBuffer commands, sp_vk_level whole,
                  const uint32_t words[4])
{
    VkImageLayout layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    VkImageSubresourceRange range = sp_vk_subresources(whole);
    if (range.aspectMask == VK_IMAGE_ASPECT_COLOR_BIT) {
        VkClearColorValue color = {.uint32 = {words[0], words[1], words[2], words[3]}};
        device->vk.vkCmdClearColorImage(commands, whole.texture->image, layout, &color, 1, &range);
    } else {
        device->vk.vkCmdClearDepthStencilImage(commands, whole.texture->image, layout,
                                               &(VkClearDepthStencilValue){0}, 1, &range);
    }
}

static void copy_levels(sp_vk_device *device, sp_native_texture *texture, sp_vk_span source)
{
    const sp_texture_info *info = &texture->info;
    for (int layer = 0; layer < info->layers; layer++) {
        for (int mip = 0; mip < info->mips; mip++) {
            int slices = sp_mip_size(info->depth, mip);
            VkBufferImageCopy region =
                sp_vk_whole_region((sp_vk_level){texture, mip, layer, slices});
            region.bufferOffset = source.offset;
            device->vk.vkCmdCopyBufferToImage(device->batch->uploads, source.buffer, texture->image,
                                              VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
            sp_image slice = {info->format, (int)region.imageExtent.width,
                              (int)region.imageExtent.height};
            source.offset += sp_image_size(&slice) * (size_t)slices;
        }
    }
}

bool sp_vk_fill_texture(sp_vk_device *device, sp_native_texture *texture, const void *data)
{
    const sp_texture_info *info = &texture->info;
    sp_image shape = {info->format, info->width,
                      info->height, info->mips,
                      info->layers, .depth = sp_vk_is_volume(texture) ? info->depth : 0};
    // Compressed images cannot be cleared, so their zeros are copied.
    bool copied = data || sp_format_describe(info->format)->block_size > 1;
    sp_vk_span staged = {0};
    if (copied && !sp_vk_ring_write(device, &device->staging, data, sp_image_size(&shape),
                                    TEXEL_ALIGNMENT, &staged)) {
        return false;
    }
    VkCommandBuffer commands = device->batch->uploads;
    sp_vk_level whole = {texture, -1};
    sp_vk_change_use(device, commands, whole, SP_VK_UNUSED, SP_VK_COPY_DESTINATION);
    if (copied) {
        copy_levels(device, texture, staged);
    } else {
        clear(device, commands, whole, (uint32_t[4]){0});
    }
    sp_vk_change_use(device, commands, whole, SP_VK_COPY_DESTINATION, texture->rest);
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
    if (sp_vk_used_in_batch(&device->hazards, &texture->history)) {
        sp_vk_suspend_pass(device);
        commands = device->batch->commands;
    }
    sp_vk_level level = level_at(texture, origin);
    VkBufferImageCopy region = {
        .bufferOffset = staged.offset,
        .imageSubresource = layers_of(level),
        .imageOffset = offset_at(texture, origin),
        .imageExtent = {(uint32_t)image->width, (uint32_t)image->height, 1},
    };
    sp_vk_change_use(device, commands, level, texture->rest, SP_VK_COPY_DESTINATION);
    device->vk.vkCmdCopyBufferToImage(commands, staged.buffer, texture->image,
                                      VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
    sp_vk_change_use(device, commands, level, SP_VK_COPY_DESTINATION, texture->rest);
    return true;
}

// --- On the device ---

static void leave_rest(sp_vk_device *device, sp_vk_level level, sp_vk_image_use use)
{
    sp_vk_change_use(device, device->batch->commands, level, level.texture->rest, use);
}

static void return_to_rest(sp_vk_device *device, sp_vk_level level, sp_vk_image_use use)
{
    sp_vk_change_use(device, device->batch->commands, level, use, level.texture->rest);
}

bool sp_vk_copy_texture(sp_native_device *native, const sp_native_copy *copy)
{
    sp_vk_device *device = sp_vk_device_of(native);
    if (!sp_vk_pace(device)) {
        return false;
    }
    sp_vk_level from = level_at(copy->from, &copy->from_origin);
    sp_vk_level to = level_at(copy->to, &copy->to_origin);
    VkImageCopy region = {layers_of(from),
                          offset_at(copy->from, &copy->from_origin),
                          layers_of(to),
                          offset_at(copy->to, &copy->to_origin),
                          {(uint32_t)copy->width, (uint32_t)copy->height, 1}};
    bool share_layout = copy->from == copy->to && from.mip == to.mip && sp_vk_is_volume(copy->to);
    sp_vk_image_use reading = share_layout ? SP_VK_COPY_WITHIN : SP_VK_COPY_SOURCE;
    sp_vk_image_use writing = share_layout ? SP_VK_COPY_WITHIN : SP_VK_COPY_DESTINATION;
    leave_rest(device, from, reading);
    if (!share_layout) {
        leave_rest(device, to, writing);
    }
    device->vk.vkCmdCopyImage(device->batch->commands, copy->from->image, sp_vk_layout_of(reading),
                              copy->to->image, sp_vk_layout_of(writing), 1, &region);
    return_to_rest(device, from, reading);
    if (!share_layout) {
        return_to_rest(device, to, writing);
    }
    return true;
}

bool sp_vk_clear_texture(sp_native_device *native, sp_native_texture *texture,
                         const uint32_t words[4])
{
    sp_vk_device *device = sp_vk_device_of(native);
    if (!sp_vk_pace(device)) {
        return false;
    }
    sp_vk_level whole = {texture, -1};
    leave_rest(device, whole, SP_VK_COPY_DESTINATION);
    clear(device, device->batch->commands, whole, words);
    return_to_rest(device, whole, SP_VK_COPY_DESTINATION);
    return true;
}

static VkOffset3D far_corner(const sp_texture_info *info, int mip)
{
    return (VkOffset3D){sp_mip_size(info->width, mip), sp_mip_size(info->height, mip),
                        sp_mip_size(info->depth, mip)};
}

bool sp_vk_generate_mips(sp_native_device *native, sp_native_texture *texture)
{
    sp_vk_device *device = sp_vk_device_of(native);
    if (!texture->format->blits) {
        return sp_vk_draw_mips(device, texture);
    }
    if (!sp_vk_pace(device)) {
        return false;
    }
    VkCommandBuffer commands = device->batch->commands;
    const sp_texture_info *info = &texture->info;
    sp_vk_level from = {texture, 0, 0, info->layers};
    leave_rest(device, from, SP_VK_COPY_SOURCE);
    for (int mip = 1; mip < info->mips; mip++) {
        sp_vk_level to = {texture, mip, 0, info->layers};
        VkImageBlit region = {
            .srcSubresource = layers_of(from),
            .srcOffsets[1] = far_corner(info, from.mip),
            .dstSubresource = layers_of(to),
            .dstOffsets[1] = far_corner(info, mip),
        };
        leave_rest(device, to, SP_VK_COPY_DESTINATION);
        device->vk.vkCmdBlitImage(commands, texture->image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                  texture->image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region,
                                  VK_FILTER_LINEAR);
        sp_vk_change_use(device, commands, to, SP_VK_COPY_DESTINATION, SP_VK_COPY_SOURCE);
        from = to;
    }
    return_to_rest(device, (sp_vk_level){texture, -1}, SP_VK_COPY_SOURCE);
    return true;
}
