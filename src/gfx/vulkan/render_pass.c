// The cache of VkRenderPass objects. Barriers stand outside them, so they change no layout.
#include "gfx/vulkan/device.h"

#include <stdlib.h>
#include <string.h>

struct sp_vk_render_pass {
    sp_vk_targets targets;
    uint32_t keep_mask;
    VkRenderPass handle;
};

typedef struct attachment_list {
    VkAttachmentDescription items[SP_MAX_COLOR_TARGETS * 2 + 1];
    uint32_t count;
} attachment_list;

// Everything is stored, even depth that is to be discarded, since the pass may be suspended.
static VkAttachmentReference attach(attachment_list *list, VkFormat format,
                                    VkSampleCountFlagBits samples, VkAttachmentLoadOp load,
                                    VkImageLayout layout)
{
    list->items[list->count] = (VkAttachmentDescription){
        .format = format,
        .samples = samples,
        .loadOp = load,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
        .stencilLoadOp = load,
        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_STORE,
        .initialLayout = layout,
        .finalLayout = layout,
    };
    return (VkAttachmentReference){list->count++, layout};
}

static VkAttachmentLoadOp load_op(bool keep)
{
    return keep ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_CLEAR;
}

static VkAttachmentReference attach_depth(const sp_vk_device *device,
                                          const struct sp_vk_render_pass *pass,
                                          attachment_list *list)
{
    bool read_only = pass->keep_mask & SP_VK_READ_ONLY_DEPTH;
    VkAttachmentReference depth =
        attach(list, pass->targets.depth, pass->targets.samples,
               load_op(pass->keep_mask & SP_VK_KEEP_DEPTH),
               read_only ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL
                         : VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
    // Even a store of what was loaded counts as a write, which races with the shaders that read it.
    if (read_only && device->features.stores_nothing) {
        list->items[depth.attachment].storeOp = VK_ATTACHMENT_STORE_OP_NONE;
        list->items[depth.attachment].stencilStoreOp = VK_ATTACHMENT_STORE_OP_NONE;
    }
    return depth;
}

static bool create(sp_vk_device *device, struct sp_vk_render_pass *pass)
{
    const sp_vk_targets *targets = &pass->targets;
    const VkImageLayout color_layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    attachment_list list = {0};
    VkAttachmentReference colors[SP_MAX_COLOR_TARGETS];
    VkAttachmentReference resolves[SP_MAX_COLOR_TARGETS];
    VkAttachmentReference depth;
    for (uint32_t i = 0; i < targets->color_count; i++) {
        colors[i] = attach(&list, targets->colors[i], targets->samples,
                           load_op(pass->keep_mask >> i & 1), color_layout);
    }
    if (targets->depth) {
        depth = attach_depth(device, pass, &list);
    }
    for (uint32_t i = 0; i < targets->color_count; i++) {
        resolves[i] = targets->resolve_mask >> i & 1
                          ? attach(&list, targets->colors[i], VK_SAMPLE_COUNT_1_BIT,
                                   VK_ATTACHMENT_LOAD_OP_DONT_CARE, color_layout)
                          : (VkAttachmentReference){VK_ATTACHMENT_UNUSED};
    }
    VkSubpassDescription subpass = {
        .pipelineBindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS,
        .colorAttachmentCount = targets->color_count,
        .pColorAttachments = colors,
        .pResolveAttachments = targets->resolve_mask ? resolves : NULL,
        .pDepthStencilAttachment = targets->depth ? &depth : NULL,
    };
    VkRenderPassCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        .attachmentCount = list.count,
        .pAttachments = list.items,
        .subpassCount = 1,
        .pSubpasses = &subpass,
    };
    return SP_VK_CREATE(device, vkCreateRenderPass, &info, &pass->handle);
}

VkRenderPass sp_vk_find_render_pass(sp_vk_device *device, const sp_vk_targets *targets,
                                    uint32_t keep_mask)
{
    sp_vk_render_passes *cache = &device->render_passes;
    for (size_t i = 0; i < cache->count; i++) {
        const struct sp_vk_render_pass *pass = &cache->items[i];
        if (pass->keep_mask == keep_mask && memcmp(&pass->targets, targets, sizeof *targets) == 0) {
            return pass->handle;
        }
    }
    struct sp_vk_render_pass pass = {.targets = *targets, .keep_mask = keep_mask};
    if (!SP_RESERVE(cache->items, cache->capacity, cache->count + 1) || !create(device, &pass)) {
        return VK_NULL_HANDLE;
    }
    cache->items[cache->count++] = pass;
    return pass.handle;
}

void sp_vk_destroy_render_passes(sp_vk_device *device)
{
    sp_vk_render_passes *cache = &device->render_passes;
    for (size_t i = 0; i < cache->count; i++) {
        device->vk.vkDestroyRenderPass(device->handle, cache->items[i].handle, NULL);
    }
    free(cache->items);
}
