// Binding, clearing and resolving the targets of a pass.
#include "gfx/d3d11/internal.h"

// Direct3D would unbind a texture that becomes a target by itself, unknown to `applied`.
static ID3D11View *prepare_target(sp_d3d11_device *device, sp_native_texture *handle, int mip,
                                  int layer)
{
    sp_d3d11_texture *texture = (sp_d3d11_texture *)handle;
    sp_d3d11_unbind_texture(device, texture);
    return sp_d3d11_target_view(device, texture, mip, layer);
}

void sp_d3d11_clear_depth(sp_d3d11_device *device, ID3D11View *view, sp_format format, float depth,
                          uint8_t stencil)
{
    UINT parts =
        D3D11_CLEAR_DEPTH | (sp_format_describe(format)->stencil ? D3D11_CLEAR_STENCIL : 0);
    ID3D11DeviceContext_ClearDepthStencilView(device->context, (ID3D11DepthStencilView *)view,
                                              parts, depth, stencil);
}

static void clear_targets(sp_d3d11_device *device, ID3D11RenderTargetView *const *colors,
                          ID3D11View *depth)
{
    const sp_native_pass *pass = &device->pass;
    for (int i = 0; i < pass->info.color_count; i++) {
        sp_color clear = pass->colors[i].clear;
        const float channels[4] = {clear.r, clear.g, clear.b, clear.a};
        if (!pass->colors[i].keep) {
            ID3D11DeviceContext_ClearRenderTargetView(device->context, colors[i], channels);
        }
    }
    if (depth && !pass->keep_depth) {
        sp_d3d11_clear_depth(device, depth, pass->info.depth_format, pass->clear_depth,
                             pass->clear_stencil);
    }
}

bool sp_d3d11_begin_pass(sp_native_device *native, const sp_native_pass *pass)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    ID3D11RenderTargetView *colors[SP_MAX_COLOR_TARGETS] = {0};
    for (int i = 0; i < pass->info.color_count; i++) {
        const sp_native_color_target *color = &pass->colors[i];
        colors[i] = (ID3D11RenderTargetView *)prepare_target(device, color->texture, color->mip,
                                                             color->layer);
        if (!colors[i]) {
            return false;
        }
    }
    ID3D11View *depth =
        pass->depth ? prepare_target(device, pass->depth, 0, pass->depth_layer) : NULL;
    if (pass->depth && !depth) {
        return false;
    }
    device->pass = *pass;
    device->pass_annotated = sp_d3d11_begin_event(device, pass->name);
    ID3D11DeviceContext_OMSetRenderTargets(device->context, (UINT)pass->info.color_count, colors,
                                           (ID3D11DepthStencilView *)depth);
    clear_targets(device, colors, depth);
    return true;
}

bool sp_d3d11_end_pass(sp_native_device *native)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    const sp_native_pass *pass = &device->pass;
    // The context would otherwise keep destroyed targets in memory.
    ID3D11DeviceContext_OMSetRenderTargets(device->context, 0, NULL, NULL);
    for (int i = 0; i < pass->info.color_count; i++) {
        const sp_d3d11_texture *source = (sp_d3d11_texture *)pass->colors[i].texture;
        const sp_d3d11_texture *resolve = (sp_d3d11_texture *)pass->colors[i].resolve;
        if (resolve) {
            ID3D11DeviceContext_ResolveSubresource(
                device->context, resolve->resource, 0, source->resource, 0,
                sp_d3d11_texture_format(source->info.format).typed);
        }
    }
    if (device->pass_annotated) {
        ID3DUserDefinedAnnotation_EndEvent(device->annotation);
    }
    sp_d3d11_log_messages(device);
    return sp_d3d11_check_alive(device);
}
