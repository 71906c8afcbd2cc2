// Recording a dispatch.
#include "gfx/vulkan/buffer.h"
#include "gfx/vulkan/descriptors.h"

enum {
    DISPATCH_COST = 256
};

bool sp_vk_dispatch(sp_native_device *native, const sp_native_dispatch *dispatch)
{
    sp_vk_device *device = sp_vk_device_of(native);
    if (!sp_vk_pace(device)) {
        return false;
    }
    sp_vk_note_bindings(device, dispatch->pipeline, dispatch->bindings);
    if (dispatch->arguments) {
        sp_vk_note_read(&device->hazards, &dispatch->arguments->history);
    }
    sp_vk_settle(device);
    if (!sp_vk_apply_pipeline(device, dispatch->pipeline, dispatch->bindings) ||
        !sp_vk_apply_bindings(device, dispatch->bindings)) {
        return false;
    }
    VkCommandBuffer commands = device->batch->commands;
    const uint32_t *groups = dispatch->groups;
    if (dispatch->arguments) {
        device->vk.vkCmdDispatchIndirect(commands, dispatch->arguments->home.handle,
                                         dispatch->argument_offset);
    } else {
        device->vk.vkCmdDispatch(commands, groups[0], groups[1], groups[2]);
    }
    device->batch->cost += DISPATCH_COST;
    return true;
}
