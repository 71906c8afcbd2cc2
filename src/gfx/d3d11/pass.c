// Binding, clearing and resolving the targets of a pass.
#include "gfx/d3d11/internal.h"

static ID3D11View *prepare_target(sp_d3d11_device *device, sp_native_texture *handle,
                                  sp_d3d11_target target)
{
    sp_d3d11_texture *texture = (sp_d3d11_texture *)handle;
    sp_d3d11_unbind_texture(device, texture);
    return sp_d3d11_view_target(device, texture, target);
}

static void clear_targets(sp_d3d11_device *device, ID3D11RenderTargetView *const *colors,
                          ID3D11View *depth)
{
    const sp_native_pass *pass = &device->pass;
    for (int i = 0; i < pass->info.color_count; i++) {
        if (!pass->colors[i].keep) {
            sp_d3d11_clear_color(device, (ID3D11View *)colors[i], pass->info.color_formats[i],
                                 pass->colors[i].clear);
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
        sp_d3d11_target target = {color->mip, color->layer, pass->info.layers};
        colors[i] = (ID3D11RenderTargetView *)prepare_target(device, color->texture, target);
        if (!colors[i]) {
            return false;
        }
    }
    sp_d3d11_target target = {0, pass->depth_layer, pass->info.layers, pass->read_only_depth};
    ID3D11View *depth = pass->depth ? prepare_target(device, pass->depth, target) : NULL;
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

static void finish_color(sp_d3d11_device *device, const sp_native_color_target *color)
{
    sp_d3d11_texture *source = (sp_d3d11_texture *)color->texture;
    sp_d3d11_texture *resolve = (sp_d3d11_texture *)color->resolve;
    source->changes++;
    if (resolve) {
        resolve->changes++;
        ID3D11DeviceContext_ResolveSubresource(device->context, resolve->resource, 0,
                                               source->resource,
                                               sp_d3d11_subresource(source, 0, color->layer),
                                               sp_d3d11_texture_format(source->info.format).typed);
    }
}

bool sp_d3d11_end_pass(sp_native_device *native)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    const sp_native_pass *pass = &device->pass;
    // The context would otherwise refuse to read them, and keep destroyed ones in memory.
    ID3D11DeviceContext_OMSetRenderTargets(device->context, 0, NULL, NULL);
    sp_d3d11_apply_streams(device, 0, NULL);
    for (int i = 0; i < pass->info.color_count; i++) {
        finish_color(device, &pass->colors[i]);
    }
    if (pass->depth && !pass->read_only_depth) {
        ((sp_d3d11_texture *)pass->depth)->changes++;
    }
    if (device->pass_annotated) {
        ID3DUserDefinedAnnotation_EndEvent(device->annotation);
    }
    sp_d3d11_log_messages(device);
    return sp_d3d11_check_alive(device);
}
