// Textures as shaders see them.
//
// Only a view that is an array can start past the first layer, and Direct3D leaves it undefined
// what a shader reads from an array that it declares as a single texture. So such a view has a
// resource of its own, which is kept equal to those layers of its owner.
#include "gfx/d3d11/internal.h"

enum {
    CUBE_FACES = 6
};

static bool is_array(sp_texture_kind kind)
{
    return kind == SP_TEXTURE_1D_ARRAY || kind == SP_TEXTURE_2D_ARRAY ||
           kind == SP_TEXTURE_CUBE_ARRAY;
}

// Within its own resource.
static UINT first_layer_of(const sp_d3d11_texture *texture)
{
    return texture->is_copy ? 0 : (UINT)texture->first_layer;
}

static D3D11_SHADER_RESOURCE_VIEW_DESC describe_readable(const sp_texture_info *info, UINT mip,
                                                         UINT layer)
{
    static const D3D11_SRV_DIMENSION dimensions[][2] = {
        [SP_TEXTURE_2D] = {D3D11_SRV_DIMENSION_TEXTURE2D, D3D11_SRV_DIMENSION_TEXTURE2DMS},
        [SP_TEXTURE_2D_ARRAY] = {D3D11_SRV_DIMENSION_TEXTURE2DARRAY,
                                 D3D11_SRV_DIMENSION_TEXTURE2DMSARRAY},
        [SP_TEXTURE_CUBE] = {D3D11_SRV_DIMENSION_TEXTURECUBE},
        [SP_TEXTURE_CUBE_ARRAY] = {D3D11_SRV_DIMENSION_TEXTURECUBEARRAY},
        [SP_TEXTURE_1D] = {D3D11_SRV_DIMENSION_TEXTURE1D},
        [SP_TEXTURE_1D_ARRAY] = {D3D11_SRV_DIMENSION_TEXTURE1DARRAY},
        [SP_TEXTURE_3D] = {D3D11_SRV_DIMENSION_TEXTURE3D},
    };
    D3D11_SHADER_RESOURCE_VIEW_DESC desc = {sp_d3d11_texture_format(info->format).sampled,
                                            dimensions[info->kind][info->samples > 1]};
    UINT count = (UINT)info->layers / (info->kind == SP_TEXTURE_CUBE_ARRAY ? CUBE_FACES : 1);
    if (info->samples > 1) {
        desc.Texture2DMSArray = (D3D11_TEX2DMS_ARRAY_SRV){layer, count};
    } else {
        // The other members of the union have these fields, or the first two, in the same order.
        desc.Texture2DArray = (D3D11_TEX2D_ARRAY_SRV){mip, (UINT)info->mips, layer, count};
    }
    return desc;
}

ID3D11UnorderedAccessView *sp_d3d11_create_writable_view(sp_d3d11_device *device,
                                                         const sp_d3d11_texture *texture, int mip)
{
    static const D3D11_UAV_DIMENSION dimensions[] = {
        [SP_TEXTURE_2D] = D3D11_UAV_DIMENSION_TEXTURE2D,
        [SP_TEXTURE_2D_ARRAY] = D3D11_UAV_DIMENSION_TEXTURE2DARRAY,
        [SP_TEXTURE_CUBE] = D3D11_UAV_DIMENSION_TEXTURE2DARRAY,
        [SP_TEXTURE_CUBE_ARRAY] = D3D11_UAV_DIMENSION_TEXTURE2DARRAY,
        [SP_TEXTURE_1D] = D3D11_UAV_DIMENSION_TEXTURE1D,
        [SP_TEXTURE_1D_ARRAY] = D3D11_UAV_DIMENSION_TEXTURE1DARRAY,
        [SP_TEXTURE_3D] = D3D11_UAV_DIMENSION_TEXTURE3D,
    };
    const sp_texture_info *info = &texture->info;
    D3D11_UNORDERED_ACCESS_VIEW_DESC desc = {
        sp_d3d11_texture_format(info->format).typed, dimensions[info->kind],
        .Texture2DArray = {(UINT)(texture->first_mip + mip), first_layer_of(texture),
                           (UINT)sp_d3d11_layers_at(info, mip)}};
    ID3D11UnorderedAccessView *view = NULL;
    HRESULT result =
        ID3D11Device_CreateUnorderedAccessView(device->device, texture->resource, &desc, &view);
    return sp_d3d11_check(device, result, "make an unordered access view") ? view : NULL;
}

bool sp_d3d11_create_shader_views(sp_d3d11_device *device, sp_d3d11_texture *texture)
{
    D3D11_SHADER_RESOURCE_VIEW_DESC desc =
        describe_readable(&texture->info, (UINT)texture->first_mip, first_layer_of(texture));
    HRESULT result = ID3D11Device_CreateShaderResourceView(device->device, texture->resource, &desc,
                                                           &texture->shader_view);
    if (!sp_d3d11_check(device, result, "make a shader resource view")) {
        return false;
    }
    if (texture->info.writable) {
        texture->writable_view = sp_d3d11_create_writable_view(device, texture, 0);
    }
    return !texture->info.writable || texture->writable_view;
}

// --- Views of part of a texture ---

// A compressed resource must start with whole blocks, so a copy has its owner's larger mips too.
static ID3D11Resource *create_copy(sp_d3d11_device *device, const sp_d3d11_texture *view)
{
    sp_texture_info info = view->info;
    info.width = view->owner->info.width;
    info.height = view->owner->info.height;
    info.mips += view->first_mip;
    return sp_d3d11_create_resource(device, &info, D3D11_USAGE_DEFAULT, NULL);
}

sp_native_texture *sp_d3d11_create_view(sp_native_device *native, sp_native_texture *handle,
                                        const sp_texture_info *info, int first_mip, int first_layer,
                                        const char *name)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    sp_d3d11_texture *owner = (sp_d3d11_texture *)handle;
    sp_d3d11_texture *view = sp_alloc(1, sizeof *view);
    if (!view) {
        return NULL;
    }
    *view = (sp_d3d11_texture){.info = *info,
                               .changes = owner->changes - 1,
                               .owner = owner,
                               .first_mip = first_mip,
                               .first_layer = first_layer,
                               .is_copy = first_layer > 0 && !is_array(info->kind)};
    if (view->is_copy) {
        view->resource = create_copy(device, view);
    } else {
        view->resource = owner->resource;
        ID3D11Resource_AddRef(view->resource);
    }
    if (!view->resource || !sp_d3d11_create_shader_views(device, view)) {
        sp_d3d11_destroy_texture(native, (sp_native_texture *)view);
        return NULL;
    }
    sp_d3d11_set_name(view->shader_view, name);
    return (sp_native_texture *)view;
}

static void copy_levels(sp_d3d11_device *device, const sp_d3d11_texture *view, int mips,
                        bool to_owner)
{
    ID3D11Resource *resources[2] = {view->resource, view->owner->resource};
    for (int layer = 0; layer < view->info.layers; layer++) {
        for (int mip = view->first_mip; mip < view->first_mip + mips; mip++) {
            UINT levels[2] = {(UINT)(layer * (view->first_mip + view->info.mips) + mip),
                              sp_d3d11_subresource(view->owner, mip, view->first_layer + layer)};
            ID3D11DeviceContext_CopySubresourceRegion(
                device->context, resources[to_owner], levels[to_owner], 0, 0, 0,
                resources[!to_owner], levels[!to_owner], NULL);
        }
    }
}

void sp_d3d11_refresh_copy(sp_d3d11_device *device, sp_d3d11_texture *view)
{
    if (SP_D3D11_CHANGES(view->changes, view->owner->changes)) {
        copy_levels(device, view, view->info.mips, false);
    }
}

void sp_d3d11_note_written(sp_d3d11_device *device, sp_d3d11_texture *texture)
{
    if (texture->is_copy) {
        copy_levels(device, texture, 1, true);
    }
    (texture->owner ? texture->owner : texture)->changes++;
}
