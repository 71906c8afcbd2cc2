#include "gfx/vulkan/texture.h"

#include <stdlib.h>

static const struct {
    VkImageLayout layout;
    VkPipelineStageFlags stages;
    VkAccessFlags reads;
    VkAccessFlags writes;
} uses[] = {
    [SP_VK_UNUSED] = {VK_IMAGE_LAYOUT_UNDEFINED, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT},
    [SP_VK_SAMPLED] = {VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                       VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                       VK_ACCESS_SHADER_READ_BIT},
    [SP_VK_COLOR_TARGET] = {VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                            VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                            VK_ACCESS_COLOR_ATTACHMENT_READ_BIT,
                            VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT},
    [SP_VK_DEPTH_TARGET] = {VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
                            VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT |
                                VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
                            VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT,
                            VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT},
    [SP_VK_COPY_SOURCE] = {VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                           VK_ACCESS_TRANSFER_READ_BIT},
    [SP_VK_COPY_DESTINATION] = {VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                VK_PIPELINE_STAGE_TRANSFER_BIT, 0, VK_ACCESS_TRANSFER_WRITE_BIT},
};

static const VkImageViewType view_types[] = {
    [SP_TEXTURE_2D] = VK_IMAGE_VIEW_TYPE_2D,
    [SP_TEXTURE_2D_ARRAY] = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
    [SP_TEXTURE_CUBE] = VK_IMAGE_VIEW_TYPE_CUBE,
};

static bool is_depth(const sp_native_texture *texture)
{
    return texture->format->aspects & VK_IMAGE_ASPECT_DEPTH_BIT;
}

sp_vk_image_use sp_vk_resting_use(const sp_native_texture *texture)
{
    if (texture->info.samples == 1) {
        return SP_VK_SAMPLED;
    }
    return is_depth(texture) ? SP_VK_DEPTH_TARGET : SP_VK_COLOR_TARGET;
}

VkImageSubresourceRange sp_vk_subresources(sp_vk_level level)
{
    const sp_native_texture *texture = level.texture;
    if (level.mip < 0) {
        return (VkImageSubresourceRange){texture->format->aspects, 0, (uint32_t)texture->info.mips,
                                         0, (uint32_t)texture->info.layers};
    }
    return (VkImageSubresourceRange){texture->format->aspects, (uint32_t)level.mip, 1,
                                     (uint32_t)level.layer, 1};
}

void sp_vk_change_use(sp_vk_device *device, VkCommandBuffer commands, sp_vk_level level,
                      sp_vk_image_use before, sp_vk_image_use after)
{
    VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = uses[before].writes,
        .dstAccessMask = uses[after].reads | uses[after].writes,
        .oldLayout = uses[before].layout,
        .newLayout = uses[after].layout,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = level.texture->image,
        .subresourceRange = sp_vk_subresources(level),
    };
    device->vk.vkCmdPipelineBarrier(commands, uses[before].stages, uses[after].stages, 0, 0, NULL,
                                    0, NULL, 1, &barrier);
    if (commands != device->batch->uploads) {
        level.texture->used_batch = device->batch_number;
    }
}

static bool create_view(sp_vk_device *device, const sp_native_texture *texture,
                        VkImageViewType type, VkImageSubresourceRange range, VkImageView *view)
{
    VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = texture->image,
        .viewType = type,
        .format = texture->format->format,
        .subresourceRange = range,
    };
    return SP_VK_CREATE(device, vkCreateImageView, &info, view);
}

VkImageView sp_vk_target_view(sp_vk_device *device, sp_vk_level level)
{
    sp_native_texture *texture = level.texture;
    VkImageView *view = &texture->target_views[level.layer * texture->info.mips + level.mip];
    if (!*view) {
        create_view(device, texture, VK_IMAGE_VIEW_TYPE_2D, sp_vk_subresources(level), view);
    }
    return *view;
}

static bool create_views(sp_vk_device *device, sp_native_texture *texture)
{
    const sp_texture_info *info = &texture->info;
    if (info->render_target) {
        texture->target_views = sp_alloc((size_t)info->mips * info->layers, sizeof(VkImageView));
        if (!texture->target_views) {
            return false;
        }
    }
    VkImageSubresourceRange all = sp_vk_subresources((sp_vk_level){texture, -1, 0});
    all.aspectMask &= ~VK_IMAGE_ASPECT_STENCIL_BIT;
    return info->samples > 1 ||
           create_view(device, texture, view_types[info->kind], all, &texture->sampled_view);
}

static bool create_image(sp_vk_device *device, sp_native_texture *texture)
{
    const sp_texture_info *shape = &texture->info;
    if ((uint32_t)shape->layers > device->limits.maxImageArrayLayers) {
        return sp_fail("layers is %d, but this device's limit is %u", shape->layers,
                       device->limits.maxImageArrayLayers);
    }
    VkImageUsageFlags usage = VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if (shape->samples == 1) {
        usage |= VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    }
    if (shape->render_target) {
        usage |= is_depth(texture) ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                   : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    }
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = shape->kind == SP_TEXTURE_CUBE ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = texture->format->format,
        .extent = {(uint32_t)shape->width, (uint32_t)shape->height, 1},
        .mipLevels = (uint32_t)shape->mips,
        .arrayLayers = (uint32_t)shape->layers,
        .samples = (VkSampleCountFlagBits)shape->samples,
        .usage = usage,
    };
    return SP_VK_CREATE(device, vkCreateImage, &info, &texture->image) &&
           sp_vk_allocate_image(device, texture->image, &texture->allocation);
}

static void release(sp_vk_device *device, void *resource)
{
    sp_native_texture *texture = resource;
    for (int i = 0; texture->target_views && i < texture->info.mips * texture->info.layers; i++) {
        device->vk.vkDestroyImageView(device->handle, texture->target_views[i], NULL);
    }
    device->vk.vkDestroyImageView(device->handle, texture->sampled_view, NULL);
    device->vk.vkDestroyImage(device->handle, texture->image, NULL);
    sp_vk_free(device, texture->allocation);
    free(texture->target_views);
    free(texture);
}

sp_native_texture *sp_vk_create_texture(sp_native_device *native, const sp_texture_info *info,
                                        const void *data, const char *name)
{
    sp_vk_device *device = sp_vk_device_of(native);
    sp_native_texture *texture = sp_vk_pace(device) ? sp_alloc(1, sizeof *texture) : NULL;
    if (!texture) {
        return NULL;
    }
    texture->info = *info;
    texture->format = &device->formats[info->format];
    if (!create_image(device, texture) || !create_views(device, texture) ||
        !sp_vk_fill_texture(device, texture, data)) {
        release(device, texture);
        return NULL;
    }
    sp_vk_name(device, VK_OBJECT_TYPE_IMAGE, (uint64_t)texture->image, name);
    return texture;
}

void sp_vk_destroy_texture(sp_native_device *native, sp_native_texture *texture)
{
    sp_vk_release_later(sp_vk_device_of(native), &texture->garbage, release,
                        texture->allocation.range.size);
}
