// Updating, copying and clearing textures, and making their mips.
#include "gfx/d3d11/internal.h"

static UINT round_up(int size, int block)
{
    return (UINT)((size + block - 1) / block * block);
}

static UINT slice_of(const sp_d3d11_texture *texture, const sp_texture_origin *origin)
{
    return texture->info.kind == SP_TEXTURE_3D ? (UINT)origin->layer : 0;
}

// A box covers whole blocks even on a mip that is smaller than one.
static D3D11_BOX box_of(const sp_d3d11_texture *texture, const sp_texture_origin *origin, int width,
                        int height)
{
    int block = sp_format_describe(texture->info.format)->block_size;
    return (D3D11_BOX){
        .left = (UINT)origin->x,
        .top = (UINT)origin->y,
        .front = slice_of(texture, origin),
        .right = round_up(origin->x + width, block),
        .bottom = round_up(origin->y + height, block),
        .back = slice_of(texture, origin) + 1,
    };
}

bool sp_d3d11_update_texture(sp_native_device *native, sp_native_texture *handle,
                             const sp_image *image, const sp_texture_origin *origin)
{
    const sp_d3d11_device *device = (sp_d3d11_device *)native;
    sp_d3d11_texture *texture = (sp_d3d11_texture *)handle;
    D3D11_BOX box = box_of(texture, origin, image->width, image->height);
    UINT pitch = sp_d3d11_row_pitch(image->format, image->width);
    ID3D11DeviceContext_UpdateSubresource(device->context, texture->resource,
                                          sp_d3d11_subresource(texture, origin->mip, origin->layer),
                                          &box, image->data, pitch, pitch * (UINT)image->height);
    texture->changes++;
    return true;
}

// A copy of depth or of several samples must have no box.
static void copy_region(const sp_d3d11_device *device, const sp_native_copy *copy)
{
    sp_d3d11_texture *to = (sp_d3d11_texture *)copy->to;
    const sp_d3d11_texture *from = (sp_d3d11_texture *)copy->from;
    const sp_texture_origin *source = &copy->from_origin;
    const sp_texture_origin *target = &copy->to_origin;
    bool is_whole = from->info.kind != SP_TEXTURE_3D &&
                    copy->width == sp_mip_size(from->info.width, source->mip) &&
                    copy->height == sp_mip_size(from->info.height, source->mip);
    D3D11_BOX box = box_of(from, source, copy->width, copy->height);
    ID3D11DeviceContext_CopySubresourceRegion(
        device->context, to->resource, sp_d3d11_subresource(to, target->mip, target->layer),
        (UINT)target->x, (UINT)target->y, slice_of(to, target), from->resource,
        sp_d3d11_subresource(from, source->mip, source->layer), is_whole ? NULL : &box);
    to->changes++;
}

// Direct3D copies nothing within one subresource, as the slices of a volume's mip are.
static bool copy_between_slices(sp_d3d11_device *device, const sp_native_copy *copy)
{
    sp_d3d11_texture between = {
        .info = {SP_TEXTURE_3D, ((sp_d3d11_texture *)copy->from)->info.format, copy->width,
                 copy->height, .mips = 1, .layers = 1, .samples = 1, .depth = 1}};
    between.resource = sp_d3d11_create_resource(device, &between.info, D3D11_USAGE_DEFAULT, NULL);
    if (!between.resource) {
        return false;
    }
    sp_native_copy out = *copy;
    sp_native_copy back = *copy;
    out.to = back.from = (sp_native_texture *)&between;
    out.to_origin = back.from_origin = (sp_texture_origin){0};
    copy_region(device, &out);
    copy_region(device, &back);
    sp_d3d11_release(between.resource);
    return true;
}

bool sp_d3d11_copy_texture(sp_native_device *native, const sp_native_copy *copy)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    if (copy->to == copy->from && copy->to_origin.mip == copy->from_origin.mip &&
        ((sp_d3d11_texture *)copy->to)->info.kind == SP_TEXTURE_3D) {
        return copy_between_slices(device, copy);
    }
    copy_region(device, copy);
    return true;
}

bool sp_d3d11_clear_texture(sp_native_device *native, sp_native_texture *handle,
                            const uint32_t words[4])
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    sp_d3d11_texture *texture = (sp_d3d11_texture *)handle;
    float channels[4];
    memcpy(channels, words, sizeof channels);
    texture->changes++;
    for (int mip = 0; mip < texture->info.mips; mip++) {
        ID3D11UnorderedAccessView *view = sp_d3d11_create_writable_view(device, texture, mip);
        if (!view) {
            return false;
        }
        if (sp_format_describe(texture->info.format)->integer) {
            ID3D11DeviceContext_ClearUnorderedAccessViewUint(device->context, view, words);
        } else {
            ID3D11DeviceContext_ClearUnorderedAccessViewFloat(device->context, view, channels);
        }
        sp_d3d11_release(view);
    }
    return true;
}

bool sp_d3d11_generate_mips(sp_native_device *native, sp_native_texture *handle)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    sp_d3d11_texture *texture = (sp_d3d11_texture *)handle;
    if (!sp_d3d11_makes_mips(device, &texture->info)) {
        return sp_fail("this device cannot make mips of format %s",
                       sp_format_describe(texture->info.format)->name);
    }
    ID3D11DeviceContext_GenerateMips(device->context, texture->shader_view);
    texture->changes++;
    return true;
}
