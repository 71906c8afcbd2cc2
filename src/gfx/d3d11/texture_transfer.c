// Copying texels to textures, and back through a staging texture.
#include "gfx/d3d11/internal.h"

enum {
    DEPTH24_MAX = 0xffffff,
    STENCIL_BITS = 8
};

static UINT round_up(int size, int block)
{
    return (UINT)((size + block - 1) / block * block);
}

bool sp_d3d11_update_texture(sp_native_device *native, sp_native_texture *handle,
                             const sp_image *image, const sp_texture_origin *origin)
{
    const sp_d3d11_device *device = (sp_d3d11_device *)native;
    const sp_d3d11_texture *texture = (sp_d3d11_texture *)handle;
    // A box covers whole blocks even on a mip that is smaller than one.
    int block = sp_format_describe(image->format)->block_size;
    D3D11_BOX box = {
        .left = (UINT)origin->x,
        .top = (UINT)origin->y,
        .right = round_up(origin->x + image->width, block),
        .bottom = round_up(origin->y + image->height, block),
        .back = 1,
    };
    ID3D11DeviceContext_UpdateSubresource(device->context, texture->resource,
                                          sp_d3d11_subresource(texture, origin->mip, origin->layer),
                                          &box, image->data,
                                          sp_d3d11_row_pitch(image->format, image->width), 0);
    return true;
}

static bool copy_from_staging(sp_d3d11_device *device, ID3D11Resource *staging, size_t row_size,
                              const sp_image *image)
{
    D3D11_MAPPED_SUBRESOURCE mapped;
    HRESULT result =
        ID3D11DeviceContext_Map(device->context, staging, 0, D3D11_MAP_READ, 0, &mapped);
    if (!sp_d3d11_check(device, result, "map a staging texture")) {
        return false;
    }
    for (size_t y = 0; y < (size_t)image->height; y++) {
        memcpy((char *)image->data + y * row_size, (char *)mapped.pData + y * mapped.RowPitch,
               row_size);
    }
    ID3D11DeviceContext_Unmap(device->context, staging, 0);
    return true;
}

// Fills the image's data with the texels as they are stored.
static bool read_stored(sp_d3d11_device *device, const sp_d3d11_texture *texture, UINT subresource,
                        const sp_image *image)
{
    D3D11_TEXTURE2D_DESC desc = {
        .Width = (UINT)image->width,
        .Height = (UINT)image->height,
        .MipLevels = 1,
        .ArraySize = 1,
        .Format = sp_d3d11_texture_format(texture->info.format).stored,
        .SampleDesc = {.Count = 1},
        .Usage = D3D11_USAGE_STAGING,
        .CPUAccessFlags = D3D11_CPU_ACCESS_READ,
    };
    ID3D11Texture2D *staging = NULL;
    HRESULT result = ID3D11Device_CreateTexture2D(device->device, &desc, NULL, &staging);
    if (!sp_d3d11_check(device, result, "make a staging texture")) {
        return false;
    }
    ID3D11DeviceContext_CopySubresourceRegion(device->context, (ID3D11Resource *)staging, 0, 0, 0,
                                              0, texture->resource, subresource, NULL);
    bool read = copy_from_staging(device, (ID3D11Resource *)staging,
                                  sp_d3d11_row_pitch(texture->info.format, image->width), image);
    sp_d3d11_release(staging);
    return read;
}

// Direct3D keeps the depth of D24S8 in the low bits, but Wine gives OpenGL's order, with the
// stencil there. Reading back a known texel tells which.
static bool find_depth_shift(sp_d3d11_device *device, int *shift)
{
    static const sp_texture_info info = {.format = SP_FORMAT_D24S8,
                                         .width = 1,
                                         .height = 1,
                                         .mips = 1,
                                         .layers = 1,
                                         .samples = 1,
                                         .render_target = true};
    sp_native_texture *handle = sp_d3d11_create_texture(&device->base, &info, NULL, "depth probe");
    if (!handle) {
        return false;
    }
    const sp_d3d11_texture *probe = (sp_d3d11_texture *)handle;
    uint32_t texel = 0;
    sp_d3d11_clear_depth(device, probe->target_views[0], info.format, 1, 0);
    bool read = read_stored(device, probe, 0, &(sp_image){.width = 1, .height = 1, .data = &texel});
    sp_d3d11_destroy_texture(&device->base, handle);
    *shift = texel == (uint32_t)DEPTH24_MAX << STENCIL_BITS ? STENCIL_BITS : 0;
    return read;
}

// Goes backwards, since a float may be wider than the texel that it replaces.
static void convert_depths(const sp_image *image, size_t texel_size, int shift, uint32_t largest)
{
    for (size_t i = (size_t)image->width * (size_t)image->height; i-- > 0;) {
        uint32_t texel = 0;
        memcpy(&texel, (char *)image->data + i * texel_size, texel_size);
        ((float *)image->data)[i] = (float)(texel >> shift & largest) / (float)largest;
    }
}

bool sp_d3d11_read_texture(sp_native_device *native, sp_native_texture *handle, int mip, int layer,
                           sp_image *image)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    const sp_d3d11_texture *texture = (sp_d3d11_texture *)handle;
    if (!read_stored(device, texture, sp_d3d11_subresource(texture, mip, layer), image)) {
        return false;
    }
    if (texture->info.format == SP_FORMAT_D16) {
        convert_depths(image, sizeof(uint16_t), 0, UINT16_MAX);
    } else if (texture->info.format == SP_FORMAT_D24S8) {
        int shift;
        if (!find_depth_shift(device, &shift)) {
            return false;
        }
        convert_depths(image, sizeof(uint32_t), shift, DEPTH24_MAX);
    }
    return true;
}
