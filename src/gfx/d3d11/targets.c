// Textures as passes draw to them.
#include "gfx/d3d11/internal.h"

// Depth has one mip, so its second row is free for the views that are read-only.
static size_t row_count(const sp_texture_info *info)
{
    return sp_format_describe(info->format)->depth ? 2 : (size_t)info->mips;
}

static HRESULT create_color_view(sp_d3d11_device *device, const sp_d3d11_texture *texture,
                                 sp_d3d11_target target, ID3D11View **view)
{
    static const D3D11_RTV_DIMENSION dimensions[][2] = {
        [SP_TEXTURE_2D] = {D3D11_RTV_DIMENSION_TEXTURE2D, D3D11_RTV_DIMENSION_TEXTURE2DMS},
        [SP_TEXTURE_2D_ARRAY] = {D3D11_RTV_DIMENSION_TEXTURE2DARRAY,
                                 D3D11_RTV_DIMENSION_TEXTURE2DMSARRAY},
        [SP_TEXTURE_CUBE] = {D3D11_RTV_DIMENSION_TEXTURE2DARRAY},
        [SP_TEXTURE_CUBE_ARRAY] = {D3D11_RTV_DIMENSION_TEXTURE2DARRAY},
        [SP_TEXTURE_1D] = {D3D11_RTV_DIMENSION_TEXTURE1D},
        [SP_TEXTURE_1D_ARRAY] = {D3D11_RTV_DIMENSION_TEXTURE1DARRAY},
        [SP_TEXTURE_3D] = {D3D11_RTV_DIMENSION_TEXTURE3D},
    };
    const sp_texture_info *info = &texture->info;
    D3D11_RENDER_TARGET_VIEW_DESC desc = {sp_d3d11_texture_format(info->format).typed,
                                          dimensions[info->kind][info->samples > 1]};
    if (info->samples > 1) {
        desc.Texture2DMSArray = (D3D11_TEX2DMS_ARRAY_RTV){(UINT)target.layer, (UINT)target.layers};
    } else {
        // The other members of the union have these fields, or the first, in the same order.
        desc.Texture2DArray =
            (D3D11_TEX2D_ARRAY_RTV){(UINT)target.mip, (UINT)target.layer, (UINT)target.layers};
    }
    return ID3D11Device_CreateRenderTargetView(device->device, texture->resource, &desc,
                                               (ID3D11RenderTargetView **)view);
}

static HRESULT create_depth_view(sp_d3d11_device *device, const sp_d3d11_texture *texture,
                                 sp_d3d11_target target, ID3D11View **view)
{
    const sp_texture_info *info = &texture->info;
    bool is_single = info->kind == SP_TEXTURE_2D;
    D3D11_DEPTH_STENCIL_VIEW_DESC desc = {.Format = sp_d3d11_texture_format(info->format).typed};
    if (target.read_only) {
        desc.Flags = D3D11_DSV_READ_ONLY_DEPTH |
                     (sp_format_describe(info->format)->stencil ? D3D11_DSV_READ_ONLY_STENCIL : 0);
    }
    if (info->samples > 1) {
        desc.ViewDimension =
            is_single ? D3D11_DSV_DIMENSION_TEXTURE2DMS : D3D11_DSV_DIMENSION_TEXTURE2DMSARRAY;
        desc.Texture2DMSArray = (D3D11_TEX2DMS_ARRAY_DSV){(UINT)target.layer, (UINT)target.layers};
    } else {
        desc.ViewDimension =
            is_single ? D3D11_DSV_DIMENSION_TEXTURE2D : D3D11_DSV_DIMENSION_TEXTURE2DARRAY;
        desc.Texture2DArray = (D3D11_TEX2D_ARRAY_DSV){0, (UINT)target.layer, (UINT)target.layers};
    }
    return ID3D11Device_CreateDepthStencilView(device->device, texture->resource, &desc,
                                               (ID3D11DepthStencilView **)view);
}

ID3D11View *sp_d3d11_view_target(sp_d3d11_device *device, sp_d3d11_texture *texture,
                                 sp_d3d11_target target)
{
    const sp_texture_info *info = &texture->info;
    size_t columns = (size_t)sp_d3d11_layers_at(info, 0);
    if (!texture->target_views) {
        texture->target_views = sp_alloc(row_count(info) * columns, sizeof *texture->target_views);
        if (!texture->target_views) {
            return NULL;
        }
    }
    size_t row = target.read_only ? 1 : (size_t)target.mip;
    sp_d3d11_target_view *kept = &texture->target_views[row * columns + (size_t)target.layer];
    if (kept->view && kept->layers == target.layers) {
        return kept->view;
    }
    sp_d3d11_release(kept->view);
    *kept = (sp_d3d11_target_view){NULL, target.layers};
    HRESULT result = sp_format_describe(info->format)->depth
                         ? create_depth_view(device, texture, target, &kept->view)
                         : create_color_view(device, texture, target, &kept->view);
    return sp_d3d11_check(device, result, "make a target view") ? kept->view : NULL;
}

void sp_d3d11_release_targets(sp_d3d11_texture *texture)
{
    size_t count = row_count(&texture->info) * (size_t)sp_d3d11_layers_at(&texture->info, 0);
    for (size_t i = 0; texture->target_views && i < count; i++) {
        sp_d3d11_release(texture->target_views[i].view);
    }
    free(texture->target_views);
}

void sp_d3d11_clear_color(sp_d3d11_device *device, ID3D11View *view, sp_format format,
                          sp_color color)
{
    const sp_format_info *info = sp_format_describe(format);
    float channels[4] = {color.r, color.g, color.b, color.a};
    uint32_t words[4];
    sp_clear_words(format, color, words);
    for (int i = 0; info->integer && i < 4; i++) {
        channels[i] = info->signed_integer ? (float)(int32_t)words[i] : (float)words[i];
    }
    ID3D11DeviceContext_ClearRenderTargetView(device->context, (ID3D11RenderTargetView *)view,
                                              channels);
}

void sp_d3d11_clear_depth(sp_d3d11_device *device, ID3D11View *view, sp_format format, float depth,
                          uint8_t stencil)
{
    UINT parts =
        D3D11_CLEAR_DEPTH | (sp_format_describe(format)->stencil ? D3D11_CLEAR_STENCIL : 0);
    ID3D11DeviceContext_ClearDepthStencilView(device->context, (ID3D11DepthStencilView *)view,
                                              parts, depth, stencil);
}
