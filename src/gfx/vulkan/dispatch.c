// Recording a dispatch.
#include "gfx/vulkan/buffer.h"
#include "gfx/vulkan/descriptors.h"

#include "groups.hlsl.h"

enum {
    DISPATCH_COST = 256
};

static bool record(sp_vk_device *device, const sp_native_dispatch *dispatch)
{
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

static bool prepare_limiter(sp_vk_device *device)
{
    static const sp_linked_pipeline limit = {.shaders[SP_COMPUTE_STAGE] = &sp_vk_groups_Limit};
    static const sp_buffer_desc groups = {SP_BUFFER_STORAGE, sizeof(sp_dispatch_arguments),
                                          .name = "limited groups"};
    if (!device->limiter) {
        device->limiter = sp_vk_create_pipeline(&device->base, &limit, "limit groups");
    }
    if (device->limiter && !device->limited_groups) {
        device->limited_groups = sp_vk_create_buffer(&device->base, &groups);
    }
    return device->limited_groups != NULL;
}

// Leaves the dispatch's arguments in `limited_groups`.
static bool limit_groups(sp_vk_device *device, const sp_native_dispatch *dispatch)
{
    if (!prepare_limiter(device) ||
        !sp_vk_copy_buffer(&device->base, device->limited_groups, 0, dispatch->arguments,
                           dispatch->argument_offset, sizeof(sp_dispatch_arguments))) {
        return false;
    }
    sp_stage_bindings bindings = {.views[0].buffer = device->limited_groups};
    return record(device, &(sp_native_dispatch){device->limiter, &bindings, {1, 1, 1}});
}

bool sp_vk_dispatch(sp_native_device *native, const sp_native_dispatch *dispatch)
{
    sp_vk_device *device = sp_vk_device_of(native);
    if (!dispatch->arguments) {
        return record(device, dispatch);
    }
    return limit_groups(device, dispatch) &&
           record(device, &(sp_native_dispatch){dispatch->pipeline, dispatch->bindings,
                                                .arguments = device->limited_groups});
}

void sp_vk_destroy_limiter(sp_vk_device *device)
{
    if (device->limiter) {
        sp_vk_destroy_pipeline(&device->base, device->limiter);
    }
    if (device->limited_groups) {
        sp_vk_destroy_buffer(&device->base, device->limited_groups);
    }
}
