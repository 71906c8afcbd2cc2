#include "gfx/vulkan/pipeline.h"
#include "gfx/vulkan/texture.h"

enum {
    MAX_ATTACHMENTS = SP_MAX_COLOR_TARGETS * 2 + 1,
    PASS_COST = 16 << 10
};

typedef struct attachment {
    sp_vk_level level;
    sp_vk_image_use use;
    VkClearValue clear;
} attachment;

// In the render pass's order.
static uint32_t list_attachments(const sp_native_pass *desc, attachment list[MAX_ATTACHMENTS])
{
    uint32_t count = 0;
    for (int i = 0; i < desc->info.color_count; i++) {
        const sp_native_color_target *color = &desc->colors[i];
        list[count] = (attachment){{color->texture, color->mip, color->layer, desc->info.layers},
                                   SP_VK_COLOR_TARGET};
        sp_clear_words(color->texture->info.format, color->clear, list[count++].clear.color.uint32);
    }
    if (desc->depth) {
        list[count++] =
            (attachment){{desc->depth, 0, desc->depth_layer, desc->info.layers},
                         desc->read_only_depth ? SP_VK_READ_ONLY_TARGET : SP_VK_DEPTH_TARGET,
                         {.depthStencil = {desc->clear_depth, desc->clear_stencil}}};
    }
    for (int i = 0; i < desc->info.color_count; i++) {
        if (desc->colors[i].resolve) {
            list[count++] = (attachment){{desc->colors[i].resolve, 0, 0, 1}, SP_VK_COLOR_TARGET};
        }
    }
    return count;
}

// The slices of a volume's mip share a layout, so only the first target among them changes it.
static bool changes_layout(const attachment *list, uint32_t index)
{
    sp_vk_level level = list[index].level;
    for (uint32_t i = 0; i < index && sp_vk_is_volume(level.texture); i++) {
        if (list[i].level.texture == level.texture && list[i].level.mip == level.mip) {
            return false;
        }
    }
    return true;
}

// A framebuffer costs a driver little, and one that dies with its batch cannot outlive a target.
static VkFramebuffer create_framebuffer(sp_vk_device *device, const attachment *attachments,
                                        uint32_t count)
{
    VkImageView views[MAX_ATTACHMENTS];
    for (uint32_t i = 0; i < count; i++) {
        views[i] = sp_vk_target_view(device, attachments[i].level);
        if (!views[i]) {
            return VK_NULL_HANDLE;
        }
    }
    VkFramebufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = device->pass.render_pass,
        .attachmentCount = count,
        .pAttachments = views,
        .width = (uint32_t)device->pass.desc.info.width,
        .height = (uint32_t)device->pass.desc.info.height,
        .layers = (uint32_t)device->pass.desc.info.layers,
    };
    sp_vk_batch *batch = device->batch;
    VkFramebuffer framebuffer;
    if (!sp_grow(&batch->framebuffers, &batch->framebuffer_capacity, batch->framebuffer_count + 1,
                 sizeof(VkFramebuffer)) ||
        !SP_VK_CREATE(device, vkCreateFramebuffer, &info, &framebuffer)) {
        return VK_NULL_HANDLE;
    }
    batch->framebuffers[batch->framebuffer_count++] = framebuffer;
    return framebuffer;
}

static bool start_recording(sp_vk_device *device, uint32_t keep_mask)
{
    sp_vk_pass *pass = &device->pass;
    attachment attachments[MAX_ATTACHMENTS];
    uint32_t count = list_attachments(&pass->desc, attachments);
    keep_mask |= pass->desc.read_only_depth ? SP_VK_KEEP_DEPTH | SP_VK_READ_ONLY_DEPTH : 0;
    pass->render_pass = sp_vk_find_render_pass(device, &pass->targets, keep_mask);
    VkFramebuffer framebuffer =
        pass->render_pass ? create_framebuffer(device, attachments, count) : VK_NULL_HANDLE;
    if (!framebuffer) {
        return false;
    }
    VkCommandBuffer commands = device->batch->commands;
    VkClearValue clears[MAX_ATTACHMENTS];
    for (uint32_t i = 0; i < count; i++) {
        sp_vk_level level = attachments[i].level;
        if (changes_layout(attachments, i)) {
            sp_vk_change_use(device, commands, level, level.texture->rest, attachments[i].use);
        }
        clears[i] = attachments[i].clear;
    }
    VkRenderPassBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = pass->render_pass,
        .framebuffer = framebuffer,
        .renderArea.extent = {(uint32_t)pass->desc.info.width, (uint32_t)pass->desc.info.height},
        .clearValueCount = count,
        .pClearValues = clears,
    };
    device->vk.vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    device->batch->cost += PASS_COST;
    pass->recording = true;
    device->applied.pipeline = NULL;
    device->applied.has_draw_state = false;
    return true;
}

static void begin_label(sp_vk_device *device, const char *name)
{
    device->pass.labelled = device->messenger && name;
    if (device->pass.labelled) {
        VkDebugUtilsLabelEXT label = {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
                                      .pLabelName = name};
        device->instance_vk.vkCmdBeginDebugUtilsLabelEXT(device->batch->commands, &label);
    }
}

bool sp_vk_begin_pass(sp_native_device *native, const sp_native_pass *desc)
{
    sp_vk_device *device = sp_vk_device_of(native);
    sp_vk_targets targets = {
        .depth = desc->depth ? desc->depth->format->format : VK_FORMAT_UNDEFINED,
        .color_count = (uint32_t)desc->info.color_count,
        .samples = (VkSampleCountFlagBits)desc->info.samples,
    };
    uint32_t keep_mask = desc->keep_depth ? SP_VK_KEEP_DEPTH : 0;
    for (int i = 0; i < desc->info.color_count; i++) {
        targets.colors[i] = desc->colors[i].texture->format->format;
        targets.resolve_mask |= (uint32_t)(desc->colors[i].resolve != NULL) << i;
        keep_mask |= (uint32_t)desc->colors[i].keep << i;
    }
    device->pass.desc = *desc;
    device->pass.targets = targets;
    if (!sp_vk_check_pass(device, &desc->info) || !sp_vk_pace(device) ||
        !start_recording(device, keep_mask)) {
        return false;
    }
    begin_label(device, desc->name);
    return true;
}

void sp_vk_suspend_pass(sp_vk_device *device)
{
    sp_vk_pass *pass = &device->pass;
    if (!pass->recording) {
        return;
    }
    VkCommandBuffer commands = device->batch->commands;
    sp_vk_stop_counting(device);
    if (pass->labelled) {
        device->instance_vk.vkCmdEndDebugUtilsLabelEXT(commands);
    }
    device->vk.vkCmdEndRenderPass(commands);
    pass->labelled = false;
    pass->recording = false;
    attachment attachments[MAX_ATTACHMENTS];
    uint32_t count = list_attachments(&pass->desc, attachments);
    for (uint32_t i = 0; i < count; i++) {
        sp_vk_level level = attachments[i].level;
        sp_vk_image_use rest = level.texture->rest;
        if (rest != attachments[i].use && changes_layout(attachments, i)) {
            sp_vk_change_use(device, commands, level, attachments[i].use, rest);
        }
    }
}

bool sp_vk_resume_pass(sp_vk_device *device)
{
    return device->pass.recording || start_recording(device, SP_VK_KEEP_COLORS | SP_VK_KEEP_DEPTH);
}

bool sp_vk_end_pass(sp_native_device *native)
{
    sp_vk_suspend_pass(sp_vk_device_of(native));
    return true;
}
