// Copying texels to textures, and back through a staging texture.
#include "gfx/d3d11/internal.h"

enum {
    DEPTH24_MAX = 0xffffff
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

static void copy_row(sp_format format, const void *source, void *destination, int width)
{
    float *depths = destination;
    if (format == SP_FORMAT_D16) {
        for (int x = 0; x < width; x++) {
            depths[x] = (float)((const uint16_t *)source)[x] / UINT16_MAX;
        }
    } else if (format == SP_FORMAT_D24S8) {
        for (int x = 0; x < width; x++) {
            depths[x] = (float)(((const uint32_t *)source)[x] & DEPTH24_MAX) / DEPTH24_MAX;
        }
    } else {
        memcpy(destination, source, sp_d3d11_row_pitch(format, width));
    }
}

static bool read_staging(sp_d3d11_device *device, ID3D11Resource *staging, sp_format format,
                         sp_image *image)
{
    D3D11_MAPPED_SUBRESOURCE mapped;
    HRESULT result =
        ID3D11DeviceContext_Map(device->context, staging, 0, D3D11_MAP_READ, 0, &mapped);
    if (!sp_d3d11_check(device, result, "map a staging texture")) {
        return false;
    }
    size_t pitch = sp_d3d11_row_pitch(image->format, image->width);
    for (size_t y = 0; y < (size_t)image->height; y++) {
        copy_row(format, (const char *)mapped.pData + y * mapped.RowPitch,
                 (char *)image->data + y * pitch, image->width);
    }
    ID3D11DeviceContext_Unmap(device->context, staging, 0);
    return true;
}

bool sp_d3d11_read_texture(sp_native_device *native, sp_native_texture *handle, int mip, int layer,
                           sp_image *image)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    const sp_d3d11_texture *texture = (sp_d3d11_texture *)handle;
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
                                              0, texture->resource,
                                              sp_d3d11_subresource(texture, mip, layer), NULL);
    bool read = read_staging(device, (ID3D11Resource *)staging, texture->info.format, image);
    sp_d3d11_release(staging);
    return read;
}
