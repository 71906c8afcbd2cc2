// Checking a dispatch, and handing it to the back end.
#include "gfx/registers.h"

static bool can_dispatch(const sp_device *device)
{
    return sp_pass_usable(device) &&
           (device->pass.info.compute ||
            sp_fail("the open pass draws: dispatches need one from sp_compute_begin()"));
}

static bool submit(sp_device *device, sp_native_dispatch dispatch, sp_buffer arguments)
{
    sp_pipeline_record *pipeline = sp_current_pipeline(device);
    if (!pipeline) {
        return false;
    }
    if (!sp_resolve_registers(device, pipeline, (sp_buffer){0}, arguments)) {
        return sp_fail_in("pipeline", pipeline->name);
    }
    if (!dispatch.arguments && !(dispatch.groups[0] && dispatch.groups[1] && dispatch.groups[2])) {
        return true;
    }
    dispatch.pipeline = pipeline->native;
    dispatch.bindings = &device->draw.stages[SP_COMPUTE_STAGE];
    device->stats.dispatches++;
    return device->table->dispatch(device->native, &dispatch);
}

static bool refuse_dispatch(sp_device *device, const char *call)
{
    if (device && device->pass.open && *device->pass.name) {
        sp_fail_in("pass", device->pass.name);
    }
    return sp_device_refuse(device, call);
}

bool sp_dispatch(sp_device *device, int x, int y, int z)
{
    sp_native_dispatch dispatch = {.groups = {(uint32_t)x, (uint32_t)y, (uint32_t)z}};
    return (can_dispatch(device) && sp_check_range("x", x, 0, SP_MAX_DISPATCH_GROUPS) &&
            sp_check_range("y", y, 0, SP_MAX_DISPATCH_GROUPS) &&
            sp_check_range("z", z, 0, SP_MAX_DISPATCH_GROUPS) &&
            submit(device, dispatch, (sp_buffer){0})) ||
           refuse_dispatch(device, __func__);
}

bool sp_dispatch_indirect(sp_device *device, sp_buffer arguments, size_t offset)
{
    sp_native_dispatch dispatch = {.argument_offset = (uint32_t)offset};
    if (can_dispatch(device)) {
        dispatch.arguments =
            sp_resolve_arguments(device, arguments, offset, sizeof(sp_dispatch_arguments));
    }
    return (dispatch.arguments && submit(device, dispatch, arguments)) ||
           refuse_dispatch(device, __func__);
}
