// The layout and the barriers that each use of a texture needs.
#include "gfx/vulkan/texture.h"

enum {
    DEPTH_TESTS =
        VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
    BARRIER_COST = 256,
};

// Shaders' stages are left out, since which of them exist depends on the device.
static const struct {
    VkImageLayout layout;
    VkPipelineStageFlags stages;
    VkAccessFlags reads;
    VkAccessFlags writes;
} uses[] = {
    [SP_VK_UNUSED] = {VK_IMAGE_LAYOUT_UNDEFINED, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT},
    [SP_VK_SAMPLED] = {VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, 0, VK_ACCESS_SHADER_READ_BIT},
    [SP_VK_SAMPLED_DEPTH] = {VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL, 0,
                             VK_ACCESS_SHADER_READ_BIT},
    [SP_VK_WRITABLE] = {VK_IMAGE_LAYOUT_GENERAL, 0, VK_ACCESS_SHADER_READ_BIT,
                        VK_ACCESS_SHADER_WRITE_BIT},
    [SP_VK_COLOR_TARGET] = {VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                            VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                            VK_ACCESS_COLOR_ATTACHMENT_READ_BIT,
                            VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT},
    [SP_VK_DEPTH_TARGET] = {VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL, DEPTH_TESTS,
                            VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT,
                            VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT},
    // Its store counts as a write, on a device that cannot leave that out.
    [SP_VK_READ_ONLY_TARGET] = {VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL, DEPTH_TESTS,
                                VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT |
                                    VK_ACCESS_SHADER_READ_BIT,
                                VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT},
    [SP_VK_COPY_SOURCE] = {VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                           VK_ACCESS_TRANSFER_READ_BIT},
    [SP_VK_COPY_DESTINATION] = {VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                VK_PIPELINE_STAGE_TRANSFER_BIT, 0, VK_ACCESS_TRANSFER_WRITE_BIT},
    [SP_VK_COPY_WITHIN] = {VK_IMAGE_LAYOUT_GENERAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                           VK_ACCESS_TRANSFER_READ_BIT, VK_ACCESS_TRANSFER_WRITE_BIT},
};

VkImageLayout sp_vk_layout_of(sp_vk_image_use use)
{
    return uses[use].layout;
}

static VkPipelineStageFlags stages_of(const sp_vk_device *device, sp_vk_image_use use)
{
    bool by_shaders = uses[use].reads & VK_ACCESS_SHADER_READ_BIT;
    return uses[use].stages | (by_shaders ? device->shader_stages : 0);
}

VkImageSubresourceRange sp_vk_subresources(sp_vk_level level)
{
    VkImageSubresourceRange range = {level.texture->format->aspects, 0, VK_REMAINING_MIP_LEVELS, 0,
                                     VK_REMAINING_ARRAY_LAYERS};
    if (level.mip >= 0) {
        range.baseMipLevel = (uint32_t)level.mip;
        range.levelCount = 1;
    }
    if (level.mip >= 0 && !sp_vk_is_volume(level.texture)) {
        range.baseArrayLayer = (uint32_t)level.layer;
        range.layerCount = (uint32_t)level.layers;
    }
    return range;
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
    device->vk.vkCmdPipelineBarrier(commands, stages_of(device, before), stages_of(device, after),
                                    0, 0, NULL, 0, NULL, 1, &barrier);
    device->batch->cost += BARRIER_COST;
    // These barriers order the use, so it is noted only to keep uploads from passing it.
    if (commands != device->batch->uploads) {
        level.texture->history.read = device->hazards.now;
    }
}

static bool is_depth(const sp_native_texture *texture)
{
    return texture->format->aspects & VK_IMAGE_ASPECT_DEPTH_BIT;
}

static sp_vk_image_use use_by_shaders(const sp_native_texture *texture)
{
    return texture->info.writable ? SP_VK_WRITABLE
           : is_depth(texture)    ? SP_VK_SAMPLED_DEPTH
                                  : SP_VK_SAMPLED;
}

// Most multisampled textures are only resolved, and a GPU may have to decompress one for shaders.
sp_vk_image_use sp_vk_first_rest(const sp_native_texture *texture)
{
    return texture->info.samples == 1 ? use_by_shaders(texture)
           : is_depth(texture)        ? SP_VK_DEPTH_TARGET
                                      : SP_VK_COLOR_TARGET;
}

void sp_vk_expose_samples(sp_vk_device *device, sp_native_texture *texture)
{
    sp_vk_image_use use = use_by_shaders(texture);
    if (texture->rest != use) {
        sp_vk_suspend_pass(device);
        sp_vk_change_use(device, device->batch->commands, (sp_vk_level){texture, -1}, texture->rest,
                         use);
        texture->rest = use;
    }
}
