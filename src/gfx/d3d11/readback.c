// Reading buffers and textures through staging resources.
#include "gfx/d3d11/internal.h"

enum {
    DEPTH24_MAX = 0xffffff,
    STENCIL_BITS = 8
};

typedef struct readback {
    ID3D11Resource *staging;
    size_t row_size; // As stored. A buffer is one row.
    size_t rows;
    sp_format format;
    bool flushed;
} readback;

static bool stage_buffer(sp_d3d11_device *device, const sp_native_read *read, readback *staged)
{
    D3D11_BUFFER_DESC desc = {.ByteWidth = (UINT)read->size,
                              .Usage = D3D11_USAGE_STAGING,
                              .CPUAccessFlags = D3D11_CPU_ACCESS_READ};
    ID3D11Buffer *staging = NULL;
    HRESULT result = ID3D11Device_CreateBuffer(device->device, &desc, NULL, &staging);
    if (!sp_d3d11_check(device, result, "make a staging buffer")) {
        return false;
    }
    *staged = (readback){(ID3D11Resource *)staging, read->size, 1};
    ID3D11Buffer *source = sp_d3d11_current_buffer(device, (sp_d3d11_buffer *)read->buffer, false);
    sp_d3d11_copy_bytes(device, staging, 0, source, read->offset, read->size);
    return true;
}

static bool stage_texture(sp_d3d11_device *device, const sp_native_read *read, readback *staged)
{
    sp_d3d11_texture level = {.info = ((sp_d3d11_texture *)read->texture)->info};
    sp_texture_info *info = &level.info;
    info->width = sp_mip_size(info->width, read->mip);
    info->height = sp_mip_size(info->height, read->mip);
    info->depth = info->mips = info->layers = 1;
    level.resource = sp_d3d11_create_resource(device, info, D3D11_USAGE_STAGING, NULL);
    *staged = (readback){level.resource, sp_d3d11_row_pitch(info->format, info->width),
                         (size_t)info->height, info->format};
    sp_native_copy copy = {.to = (sp_native_texture *)&level,
                           .from = read->texture,
                           .from_origin = {.mip = read->mip, .layer = read->layer},
                           .width = info->width,
                           .height = info->height};
    return level.resource && sp_d3d11_copy_texture(&device->base, &copy);
}

sp_native_readback *sp_d3d11_begin_read(sp_native_device *native, const sp_native_read *read)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    readback *staged = sp_alloc(1, sizeof *staged);
    if (staged && !(read->buffer ? stage_buffer : stage_texture)(device, read, staged)) {
        free(staged);
        return NULL;
    }
    return (sp_native_readback *)staged;
}

void sp_d3d11_destroy_readback(sp_native_device *native, sp_native_readback *handle)
{
    (void)native;
    sp_d3d11_release(((readback *)handle)->staging);
    free(handle);
}

static bool fetch_stored(sp_d3d11_device *device, readback *staged, bool wait, char *bytes,
                         bool *done)
{
    D3D11_MAPPED_SUBRESOURCE mapped;
    HRESULT result = ID3D11DeviceContext_Map(device->context, staged->staging, 0, D3D11_MAP_READ,
                                             wait ? 0 : D3D11_MAP_FLAG_DO_NOT_WAIT, &mapped);
    *done = SUCCEEDED(result);
    if (result == DXGI_ERROR_WAS_STILL_DRAWING) {
        // The copy might otherwise never be sent to the GPU.
        if (SP_D3D11_CHANGES(staged->flushed, true)) {
            ID3D11DeviceContext_Flush(device->context);
        }
        return true;
    }
    if (!sp_d3d11_check(device, result, "map a staging resource")) {
        return false;
    }
    for (size_t y = 0; y < staged->rows; y++) {
        memcpy(bytes + y * staged->row_size, (char *)mapped.pData + y * mapped.RowPitch,
               staged->row_size);
    }
    ID3D11DeviceContext_Unmap(device->context, staged->staging, 0);
    return true;
}

// --- Depth ---

// Direct3D keeps the depth of D24S8 in the low bits, but Wine gives OpenGL's order, with the
// stencil there. Reading back a known texel tells which.
static bool probe_depth_shift(sp_d3d11_device *device)
{
    static const sp_texture_info info = {.format = SP_FORMAT_D24S8,
                                         .width = 1,
                                         .height = 1,
                                         .mips = 1,
                                         .layers = 1,
                                         .samples = 1,
                                         .render_target = true,
                                         .depth = 1};
    sp_native_texture *probe = sp_d3d11_create_texture(&device->base, &info, NULL, "depth probe");
    if (!probe) {
        return false;
    }
    sp_d3d11_clear_depth(device, ((sp_d3d11_texture *)probe)->target_views[0].view, info.format, 1,
                         0);
    readback staged;
    uint32_t texel = 0;
    bool read = stage_texture(device, &(sp_native_read){.texture = probe}, &staged) &&
                fetch_stored(device, &staged, true, (char *)&texel, &device->depth_shift_known);
    sp_d3d11_release(staged.staging);
    sp_d3d11_destroy_texture(&device->base, probe);
    device->depth_shift = texel == (uint32_t)DEPTH24_MAX << STENCIL_BITS ? STENCIL_BITS : 0;
    return read;
}

// Goes backwards, since a float may be wider than the texel that it replaces.
static void convert_depths(const readback *staged, char *bytes, int shift, uint32_t largest)
{
    size_t texel_size = sp_d3d11_row_pitch(staged->format, 1);
    for (size_t i = staged->row_size / texel_size * staged->rows; i-- > 0;) {
        uint32_t texel = 0;
        memcpy(&texel, bytes + i * texel_size, texel_size);
        float depth = (float)(texel >> shift & largest) / (float)largest;
        memcpy(bytes + i * sizeof depth, &depth, sizeof depth);
    }
}

bool sp_d3d11_finish_read(sp_native_device *native, sp_native_readback *handle, bool wait,
                          void *bytes, bool *done)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    readback *staged = (readback *)handle;
    if (!fetch_stored(device, staged, wait, bytes, done)) {
        return false;
    }
    if (*done && staged->format == SP_FORMAT_D16) {
        convert_depths(staged, bytes, 0, UINT16_MAX);
    } else if (*done && staged->format == SP_FORMAT_D24S8) {
        if (!device->depth_shift_known && !probe_depth_shift(device)) {
            return false;
        }
        convert_depths(staged, bytes, device->depth_shift, DEPTH24_MAX);
    }
    return true;
}

bool sp_d3d11_read_texture(sp_native_device *native, sp_native_texture *handle, int mip, int layer,
                           sp_image *image)
{
    sp_native_read read = {.texture = handle, .mip = mip, .layer = layer};
    readback staged;
    bool done;
    bool filled =
        stage_texture((sp_d3d11_device *)native, &read, &staged) &&
        sp_d3d11_finish_read(native, (sp_native_readback *)&staged, true, image->data, &done);
    sp_d3d11_release(staged.staging);
    return filled;
}
