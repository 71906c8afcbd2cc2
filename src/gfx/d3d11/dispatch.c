// Running compute shaders.
#include "gfx/d3d11/internal.h"

// More groups than this are undefined (D3D11.3, 18.6.5), so it makes them none.
static const char guard_source[] =
    "RWBuffer<uint> groups : register(u0);\n"
    "[numthreads(1, 1, 1)] void main()\n"
    "{\n"
    "    uint runs = max(groups[0], max(groups[1], groups[2])) <= 65535u ? 1u : 0u;\n"
    "    groups[0] = groups[0] * runs;\n"
    "    groups[1] = groups[1] * runs;\n"
    "    groups[2] = groups[2] * runs;\n"
    "}\n";

static bool create_guard(sp_d3d11_device *device)
{
    static const sp_buffer_desc desc = {SP_BUFFER_STORAGE, sizeof(sp_dispatch_arguments),
                                        .name = "checked arguments", .typed = true,
                                        .format = SP_FORMAT_R32_UINT};
    sp_d3d11_dispatch_guard *guard = &device->guard;
    if (!guard->arguments) {
        guard->arguments = (sp_d3d11_buffer *)sp_d3d11_create_buffer(&device->base, &desc);
    }
    return guard->arguments && sp_d3d11_compile(device, guard_source, SP_COMPUTE_STAGE,
                                                "the check of arguments", &guard->shader, NULL);
}

void sp_d3d11_release_guard(sp_d3d11_device *device)
{
    sp_d3d11_release(device->guard.shader);
    if (device->guard.arguments) {
        sp_d3d11_destroy_buffer(&device->base, (sp_native_buffer *)device->guard.arguments);
    }
}

// Leaves them in the guard's own buffer.
static bool check_arguments(sp_d3d11_device *device, const sp_native_dispatch *dispatch)
{
    static const sp_shader_view declared = {.writable = true, .kind = SP_VIEW_TYPED};
    const sp_d3d11_dispatch_guard *guard = &device->guard;
    sp_d3d11_writables writables = {.count = 1};
    if ((!guard->shader && !create_guard(device)) ||
        !sp_d3d11_view_buffer(device, guard->arguments, &declared,
                              (ID3D11View **)&writables.views[0])) {
        return false;
    }
    sp_d3d11_copy_buffer(&device->base, (sp_native_buffer *)guard->arguments, 0,
                         dispatch->arguments, dispatch->argument_offset,
                         sizeof(sp_dispatch_arguments));
    sp_d3d11_set_shader(device, SP_COMPUTE_STAGE, guard->shader);
    sp_d3d11_begin_writing(device, SP_COMPUTE_STAGE, &writables);
    ID3D11DeviceContext_Dispatch(device->context, 1, 1, 1);
    sp_d3d11_end_writing(device, SP_COMPUTE_STAGE, &writables);
    return true;
}

bool sp_d3d11_dispatch(sp_native_device *native, const sp_native_dispatch *dispatch)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    sp_d3d11_pipeline *pipeline = (sp_d3d11_pipeline *)dispatch->pipeline;
    const sp_shader *shader = pipeline->shaders[SP_COMPUTE_STAGE]->source;
    sp_d3d11_writables writables;
    if ((dispatch->arguments && !check_arguments(device, dispatch)) ||
        !sp_d3d11_find_writables(device, pipeline, SP_COMPUTE_STAGE, dispatch->bindings,
                                 &writables) ||
        !sp_d3d11_apply_stage(device, shader, dispatch->bindings)) {
        return false;
    }
    sp_d3d11_set_shader(device, SP_COMPUTE_STAGE, writables.shader);
    sp_d3d11_begin_writing(device, SP_COMPUTE_STAGE, &writables);
    if (dispatch->arguments) {
        ID3D11DeviceContext_DispatchIndirect(device->context, device->guard.arguments->buffer, 0);
    } else {
        ID3D11DeviceContext_Dispatch(device->context, dispatch->groups[0], dispatch->groups[1],
                                     dispatch->groups[2]);
    }
    sp_d3d11_end_writing(device, SP_COMPUTE_STAGE, &writables);
    sp_d3d11_log_messages(device);
    return true;
}
