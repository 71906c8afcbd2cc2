// Making textures and their views.
#include "gfx/d3d11/internal.h"

#include "image/image.h"

static size_t subresource_count(const sp_texture_info *info)
{
    return (size_t)info->mips * (size_t)info->layers;
}

static D3D11_TEXTURE2D_DESC describe(const sp_texture_info *info)
{
    bool multisampled = info->samples > 1;
    UINT target = sp_format_describe(info->format)->depth ? D3D11_BIND_DEPTH_STENCIL
                                                          : D3D11_BIND_RENDER_TARGET;
    return (D3D11_TEXTURE2D_DESC){
        .Width = (UINT)info->width,
        .Height = (UINT)info->height,
        .MipLevels = (UINT)info->mips,
        .ArraySize = (UINT)info->layers,
        .Format = sp_d3d11_texture_format(info->format).stored,
        .SampleDesc = {.Count = (UINT)info->samples,
                       .Quality = multisampled ? (UINT)D3D11_STANDARD_MULTISAMPLE_PATTERN : 0},
        .Usage = D3D11_USAGE_DEFAULT,
        .BindFlags =
            (multisampled ? 0 : D3D11_BIND_SHADER_RESOURCE) | (info->render_target ? target : 0),
        .MiscFlags = info->kind == SP_TEXTURE_CUBE ? D3D11_RESOURCE_MISC_TEXTURECUBE : 0,
    };
}

static bool create_resource(sp_d3d11_device *device, sp_d3d11_texture *texture,
                            const D3D11_SUBRESOURCE_DATA *levels)
{
    D3D11_TEXTURE2D_DESC desc = describe(&texture->info);
    ID3D11Texture2D *created = NULL;
    HRESULT result = ID3D11Device_CreateTexture2D(device->device, &desc, levels, &created);
    texture->resource = (ID3D11Resource *)created;
    return sp_d3d11_check(device, result, "make a texture");
}

// With no data, every level is read from one block of zeros.
static bool create_filled(sp_d3d11_device *device, sp_d3d11_texture *texture, const void *data)
{
    const sp_texture_info *info = &texture->info;
    sp_image image = {.format = info->format, .width = info->width, .height = info->height};
    void *zeros = data ? NULL : sp_alloc(sp_image_size(&image), 1);
    D3D11_SUBRESOURCE_DATA *levels = sp_alloc(subresource_count(info), sizeof *levels);
    bool allocated = levels && (data || zeros);
    image.mips = info->mips;
    image.layers = info->layers;
    image.data = (void *)data;
    for (int i = 0; allocated && i < info->mips * info->layers; i++) {
        int mip = i % info->mips;
        levels[i].pSysMem = data ? sp_image_level(&image, mip, i / info->mips).data : zeros;
        levels[i].SysMemPitch = sp_d3d11_row_pitch(info->format, sp_mip_size(info->width, mip));
    }
    bool created = allocated && create_resource(device, texture, levels);
    free(levels);
    free(zeros);
    return created;
}

// A multisampled texture takes no initial data, and clearing is quicker than uploading.
static bool create_cleared(sp_d3d11_device *device, sp_d3d11_texture *texture)
{
    static const float zero[4] = {0};
    const sp_texture_info *info = &texture->info;
    if (!create_resource(device, texture, NULL)) {
        return false;
    }
    for (int i = 0; i < info->mips * info->layers; i++) {
        ID3D11View *view = sp_d3d11_target_view(device, texture, i % info->mips, i / info->mips);
        if (!view) {
            return false;
        }
        if (sp_format_describe(info->format)->depth) {
            sp_d3d11_clear_depth(device, view, info->format, 0, 0);
        } else {
            ID3D11DeviceContext_ClearRenderTargetView(device->context,
                                                      (ID3D11RenderTargetView *)view, zero);
        }
    }
    return true;
}

static bool create_shader_view(sp_d3d11_device *device, sp_d3d11_texture *texture)
{
    const sp_texture_info *info = &texture->info;
    D3D11_SHADER_RESOURCE_VIEW_DESC desc = {.Format =
                                                sp_d3d11_texture_format(info->format).sampled};
    if (info->kind == SP_TEXTURE_CUBE) {
        desc.ViewDimension = D3D11_SRV_DIMENSION_TEXTURECUBE;
        desc.TextureCube.MipLevels = (UINT)info->mips;
    } else if (info->kind == SP_TEXTURE_2D_ARRAY) {
        desc.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DARRAY;
        desc.Texture2DArray.MipLevels = (UINT)info->mips;
        desc.Texture2DArray.ArraySize = (UINT)info->layers;
    } else {
        desc.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2D;
        desc.Texture2D.MipLevels = (UINT)info->mips;
    }
    HRESULT result = ID3D11Device_CreateShaderResourceView(device->device, texture->resource, &desc,
                                                           &texture->shader_view);
    return sp_d3d11_check(device, result, "make a shader resource view");
}

static HRESULT create_color_view(sp_d3d11_device *device, const sp_d3d11_texture *texture, int mip,
                                 int layer, ID3D11View **view)
{
    const sp_texture_info *info = &texture->info;
    D3D11_RENDER_TARGET_VIEW_DESC desc = {.Format = sp_d3d11_texture_format(info->format).typed};
    if (info->samples > 1) {
        desc.ViewDimension = D3D11_RTV_DIMENSION_TEXTURE2DMS;
    } else if (info->kind == SP_TEXTURE_2D) {
        desc.ViewDimension = D3D11_RTV_DIMENSION_TEXTURE2D;
        desc.Texture2D.MipSlice = (UINT)mip;
    } else {
        desc.ViewDimension = D3D11_RTV_DIMENSION_TEXTURE2DARRAY;
        desc.Texture2DArray = (D3D11_TEX2D_ARRAY_RTV){
            .MipSlice = (UINT)mip, .FirstArraySlice = (UINT)layer, .ArraySize = 1};
    }
    return ID3D11Device_CreateRenderTargetView(device->device, texture->resource, &desc,
                                               (ID3D11RenderTargetView **)view);
}

static HRESULT create_depth_view(sp_d3d11_device *device, const sp_d3d11_texture *texture,
                                 int layer, ID3D11View **view)
{
    const sp_texture_info *info = &texture->info;
    D3D11_DEPTH_STENCIL_VIEW_DESC desc = {.Format = sp_d3d11_texture_format(info->format).typed};
    if (info->samples > 1) {
        desc.ViewDimension = D3D11_DSV_DIMENSION_TEXTURE2DMS;
    } else if (info->kind == SP_TEXTURE_2D) {
        desc.ViewDimension = D3D11_DSV_DIMENSION_TEXTURE2D;
    } else {
        desc.ViewDimension = D3D11_DSV_DIMENSION_TEXTURE2DARRAY;
        desc.Texture2DArray =
            (D3D11_TEX2D_ARRAY_DSV){.FirstArraySlice = (UINT)layer, .ArraySize = 1};
    }
    return ID3D11Device_CreateDepthStencilView(device->device, texture->resource, &desc,
                                               (ID3D11DepthStencilView **)view);
}

ID3D11View *sp_d3d11_target_view(sp_d3d11_device *device, sp_d3d11_texture *texture, int mip,
                                 int layer)
{
    ID3D11View **view = &texture->target_views[sp_d3d11_subresource(texture, mip, layer)];
    if (*view) {
        return *view;
    }
    HRESULT result = sp_format_describe(texture->info.format)->depth
                         ? create_depth_view(device, texture, layer, view)
                         : create_color_view(device, texture, mip, layer, view);
    return sp_d3d11_check(device, result, "make a target view") ? *view : NULL;
}

static bool create(sp_d3d11_device *device, sp_d3d11_texture *texture, const void *data)
{
    const sp_texture_info *info = &texture->info;
    if (info->render_target) {
        texture->target_views = sp_alloc(subresource_count(info), sizeof(void *));
        if (!texture->target_views) {
            return false;
        }
    }
    bool created = info->render_target && !data ? create_cleared(device, texture)
                                                : create_filled(device, texture, data);
    return created && (info->samples > 1 || create_shader_view(device, texture));
}

sp_native_texture *sp_d3d11_create_texture(sp_native_device *native, const sp_texture_info *info,
                                           const void *data, const char *name)
{
    sp_d3d11_texture *texture = sp_alloc(1, sizeof *texture);
    if (!texture) {
        return NULL;
    }
    texture->info = *info;
    if (!create((sp_d3d11_device *)native, texture, data)) {
        sp_d3d11_destroy_texture(native, (sp_native_texture *)texture);
        return NULL;
    }
    sp_d3d11_set_name(texture->resource, name);
    return (sp_native_texture *)texture;
}

void sp_d3d11_destroy_texture(sp_native_device *native, sp_native_texture *handle)
{
    sp_d3d11_texture *texture = (sp_d3d11_texture *)handle;
    sp_d3d11_unbind_texture((sp_d3d11_device *)native, texture);
    for (size_t i = 0; texture->target_views && i < subresource_count(&texture->info); i++) {
        sp_d3d11_release(texture->target_views[i]);
    }
    sp_d3d11_release(texture->shader_view);
    sp_d3d11_release(texture->resource);
    free(texture->target_views);
    free(texture);
}
