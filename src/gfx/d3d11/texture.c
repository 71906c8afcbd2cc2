// Making and destroying textures.
#include "gfx/d3d11/internal.h"

bool sp_d3d11_makes_mips(const sp_d3d11_device *device, const sp_texture_info *info)
{
    return info->render_target && info->mips > 1 &&
           sp_d3d11_supports(device, sp_d3d11_texture_format(info->format).typed,
                             D3D11_FORMAT_SUPPORT_MIP_AUTOGEN);
}

static D3D11_TEXTURE2D_DESC describe(const sp_d3d11_device *device, const sp_texture_info *info,
                                     D3D11_USAGE usage)
{
    D3D11_TEXTURE2D_DESC desc = {
        .Width = (UINT)info->width,
        .Height = (UINT)info->height,
        .MipLevels = (UINT)info->mips,
        .ArraySize = (UINT)info->layers,
        .Format = sp_d3d11_texture_format(info->format).stored,
        .SampleDesc = {.Count = (UINT)info->samples,
                       .Quality = info->samples > 1 ? (UINT)D3D11_STANDARD_MULTISAMPLE_PATTERN : 0},
        .Usage = usage,
    };
    if (usage == D3D11_USAGE_STAGING) {
        desc.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
        return desc;
    }
    UINT target = sp_format_describe(info->format)->depth ? D3D11_BIND_DEPTH_STENCIL
                                                          : D3D11_BIND_RENDER_TARGET;
    bool is_cube = info->kind == SP_TEXTURE_CUBE || info->kind == SP_TEXTURE_CUBE_ARRAY;
    desc.BindFlags = D3D11_BIND_SHADER_RESOURCE | (info->render_target ? target : 0) |
                     (info->writable ? D3D11_BIND_UNORDERED_ACCESS : 0);
    desc.MiscFlags = (is_cube ? D3D11_RESOURCE_MISC_TEXTURECUBE : 0) |
                     (sp_d3d11_makes_mips(device, info) ? D3D11_RESOURCE_MISC_GENERATE_MIPS : 0);
    return desc;
}

ID3D11Resource *sp_d3d11_create_resource(sp_d3d11_device *device, const sp_texture_info *info,
                                         D3D11_USAGE usage, const D3D11_SUBRESOURCE_DATA *levels)
{
    D3D11_TEXTURE2D_DESC flat = describe(device, info, usage);
    ID3D11Resource *created = NULL;
    HRESULT result;
    if (info->kind == SP_TEXTURE_3D) {
        D3D11_TEXTURE3D_DESC desc = {flat.Width,     flat.Height,         (UINT)info->depth,
                                     flat.MipLevels, flat.Format,         usage,
                                     flat.BindFlags, flat.CPUAccessFlags, flat.MiscFlags};
        result = ID3D11Device_CreateTexture3D(device->device, &desc, levels,
                                              (ID3D11Texture3D **)&created);
    } else if (info->kind == SP_TEXTURE_1D || info->kind == SP_TEXTURE_1D_ARRAY) {
        D3D11_TEXTURE1D_DESC desc = {flat.Width,          flat.MipLevels, flat.ArraySize,
                                     flat.Format,         usage,          flat.BindFlags,
                                     flat.CPUAccessFlags, flat.MiscFlags};
        result = ID3D11Device_CreateTexture1D(device->device, &desc, levels,
                                              (ID3D11Texture1D **)&created);
    } else {
        result = ID3D11Device_CreateTexture2D(device->device, &flat, levels,
                                              (ID3D11Texture2D **)&created);
    }
    return sp_d3d11_check(device, result, "make a texture") ? created : NULL;
}

// With no data, every level is read from one block of zeros.
static bool create_filled(sp_d3d11_device *device, sp_d3d11_texture *texture, const void *data)
{
    const sp_texture_info *info = &texture->info;
    int count = info->mips * info->layers;
    sp_image image = {info->format, info->width, info->height,
                      .depth = info->kind == SP_TEXTURE_3D ? info->depth : 0};
    void *zeros = data ? NULL : sp_alloc(sp_image_size(&image), 1);
    D3D11_SUBRESOURCE_DATA *levels = sp_alloc((size_t)count, sizeof *levels);
    bool allocated = levels && (data || zeros);
    image.mips = info->mips;
    image.layers = info->layers;
    image.data = (void *)data;
    for (int i = 0; allocated && i < count; i++) {
        int mip = i % info->mips;
        UINT pitch = sp_d3d11_row_pitch(info->format, sp_mip_size(info->width, mip));
        levels[i] = (D3D11_SUBRESOURCE_DATA){
            data ? sp_image_level(&image, mip, i / info->mips).data : zeros, pitch,
            image.depth ? pitch * (UINT)sp_mip_size(info->height, mip) : 0};
    }
    if (allocated) {
        texture->resource = sp_d3d11_create_resource(device, info, D3D11_USAGE_DEFAULT, levels);
    }
    free(levels);
    free(zeros);
    return texture->resource != NULL;
}

// A multisampled texture takes no initial data, and clearing is quicker than uploading.
static bool create_cleared(sp_d3d11_device *device, sp_d3d11_texture *texture)
{
    const sp_texture_info *info = &texture->info;
    texture->resource = sp_d3d11_create_resource(device, info, D3D11_USAGE_DEFAULT, NULL);
    if (!texture->resource) {
        return false;
    }
    for (int mip = 0; mip < info->mips; mip++) {
        sp_d3d11_target target = {mip, 0, sp_d3d11_layers_at(info, mip)};
        ID3D11View *view = sp_d3d11_view_target(device, texture, target);
        if (!view) {
            return false;
        }
        if (sp_format_describe(info->format)->depth) {
            sp_d3d11_clear_depth(device, view, info->format, 0, 0);
        } else {
            sp_d3d11_clear_color(device, view, info->format, (sp_color){0});
        }
    }
    return true;
}

sp_native_texture *sp_d3d11_create_texture(sp_native_device *native, const sp_texture_info *info,
                                           const void *data, const char *name)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    sp_d3d11_texture *texture = sp_alloc(1, sizeof *texture);
    if (!texture) {
        return NULL;
    }
    texture->info = *info;
    bool created = info->render_target && !data ? create_cleared(device, texture)
                                                : create_filled(device, texture, data);
    if (!created || !sp_d3d11_create_shader_views(device, texture)) {
        sp_d3d11_destroy_texture(native, (sp_native_texture *)texture);
        return NULL;
    }
    sp_d3d11_set_name(texture->resource, name);
    return (sp_native_texture *)texture;
}

bool sp_d3d11_empty_texture(sp_native_device *native, sp_native_texture *handle)
{
    sp_d3d11_texture *texture = (sp_d3d11_texture *)handle;
    sp_d3d11_unbind_texture((sp_d3d11_device *)native, texture);
    sp_d3d11_release(texture->shader_view);
    sp_d3d11_release(texture->writable_view);
    texture->shader_view = NULL;
    texture->writable_view = NULL;
    return true;
}

void sp_d3d11_destroy_texture(sp_native_device *native, sp_native_texture *handle)
{
    sp_d3d11_texture *texture = (sp_d3d11_texture *)handle;
    sp_d3d11_empty_texture(native, handle);
    sp_d3d11_release_targets(texture);
    sp_d3d11_release(texture->resource);
    free(texture);
}
