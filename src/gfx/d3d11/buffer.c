#include "gfx/d3d11/internal.h"

static const UINT bind_flags[] = {
    [SP_BUFFER_VERTEX] = D3D11_BIND_VERTEX_BUFFER,
    [SP_BUFFER_INDEX16] = D3D11_BIND_INDEX_BUFFER,
    [SP_BUFFER_INDEX32] = D3D11_BIND_INDEX_BUFFER,
    [SP_BUFFER_CONSTANT] = D3D11_BIND_CONSTANT_BUFFER,
};

static ID3D11Resource *resource_of(sp_native_buffer *handle)
{
    return (ID3D11Resource *)((sp_d3d11_buffer *)handle)->buffer;
}

void *sp_d3d11_map_buffer(sp_native_device *native, sp_native_buffer *handle, size_t size)
{
    (void)size;
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    D3D11_MAPPED_SUBRESOURCE mapped;
    HRESULT result = ID3D11DeviceContext_Map(device->context, resource_of(handle), 0,
                                             D3D11_MAP_WRITE_DISCARD, 0, &mapped);
    return sp_d3d11_check(device, result, "map a buffer") ? mapped.pData : NULL;
}

void sp_d3d11_unmap_buffer(sp_native_device *native, sp_native_buffer *handle)
{
    ID3D11DeviceContext_Unmap(((sp_d3d11_device *)native)->context, resource_of(handle), 0);
}

static bool write_zeros(sp_native_device *native, sp_native_buffer *handle, size_t size)
{
    void *bytes = sp_d3d11_map_buffer(native, handle, size);
    if (!bytes) {
        return false;
    }
    memset(bytes, 0, size);
    sp_d3d11_unmap_buffer(native, handle);
    return true;
}

sp_native_buffer *sp_d3d11_create_buffer(sp_native_device *native, const sp_buffer_desc *desc)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    sp_d3d11_buffer *buffer = sp_alloc(1, sizeof *buffer);
    if (!buffer) {
        return NULL;
    }
    buffer->index_format =
        desc->kind == SP_BUFFER_INDEX16 ? DXGI_FORMAT_R16_UINT : DXGI_FORMAT_R32_UINT;
    D3D11_BUFFER_DESC shape = {
        .ByteWidth = (UINT)desc->size,
        .Usage = desc->dynamic ? D3D11_USAGE_DYNAMIC : D3D11_USAGE_IMMUTABLE,
        .BindFlags = bind_flags[desc->kind],
        .CPUAccessFlags = desc->dynamic ? D3D11_CPU_ACCESS_WRITE : 0,
    };
    D3D11_SUBRESOURCE_DATA contents = {.pSysMem = desc->data};
    HRESULT result = ID3D11Device_CreateBuffer(device->device, &shape,
                                               desc->data ? &contents : NULL, &buffer->buffer);
    if (!sp_d3d11_check(device, result, "make a buffer") ||
        (!desc->data && !write_zeros(native, (sp_native_buffer *)buffer, desc->size))) {
        sp_d3d11_release(buffer->buffer);
        free(buffer);
        return NULL;
    }
    sp_d3d11_set_name(buffer->buffer, desc->name);
    return (sp_native_buffer *)buffer;
}

void sp_d3d11_destroy_buffer(sp_native_device *native, sp_native_buffer *handle)
{
    sp_d3d11_buffer *buffer = (sp_d3d11_buffer *)handle;
    sp_d3d11_unbind_buffer((sp_d3d11_device *)native, buffer);
    sp_d3d11_release(buffer->buffer);
    free(buffer);
}
