// Recording a dispatch.
#include "gfx/vulkan/buffer.h"
#include "gfx/vulkan/descriptors.h"

enum {
    DISPATCH_COST = 256
};

bool sp_vk_dispatch(sp_native_device *native, const sp_native_dispatch *dispatch)
{
    sp_vk_device *device = sp_vk_device_of(native);
    sp_native_buffer *arguments = dispatch->arguments ? sp_vk_limit_groups(device, dispatch) : NULL;
    if ((dispatch->arguments && !arguments) || !sp_vk_pace(device)) {
        return false;
    }
    sp_vk_note_bindings(device, dispatch->pipeline, dispatch->bindings);
    if (arguments) {
        sp_vk_note_read(&device->hazards, &arguments->history);
    }
    sp_vk_settle(device);
    if (!sp_vk_apply_pipeline(device, dispatch->pipeline, dispatch->bindings) ||
        !sp_vk_apply_bindings(device, dispatch->bindings)) {
        return false;
    }
    VkCommandBuffer commands = device->batch->commands;
    const uint32_t *groups = dispatch->groups;
    if (arguments) {
        device->vk.vkCmdDispatchIndirect(commands, arguments->home.handle, 0);
    } else {
        device->vk.vkCmdDispatch(commands, groups[0], groups[1], groups[2]);
    }
    device->batch->cost += DISPATCH_COST;
    return true;
}
