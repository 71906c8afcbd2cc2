#include "gfx/d3d11/internal.h"

static const UINT bind_flags[] = {
    [SP_BUFFER_VERTEX] = D3D11_BIND_VERTEX_BUFFER,
    [SP_BUFFER_INDEX16] = D3D11_BIND_INDEX_BUFFER,
    [SP_BUFFER_INDEX32] = D3D11_BIND_INDEX_BUFFER,
    [SP_BUFFER_CONSTANT] = D3D11_BIND_CONSTANT_BUFFER,
};

// NULL data writes zeros.
static bool write_discarding(sp_d3d11_device *device, const sp_d3d11_buffer *buffer,
                             const void *data, size_t size)
{
    ID3D11Resource *resource = (ID3D11Resource *)buffer->buffer;
    D3D11_MAPPED_SUBRESOURCE mapped;
    HRESULT result =
        ID3D11DeviceContext_Map(device->context, resource, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped);
    if (!sp_d3d11_check(device, result, "map a buffer")) {
        return false;
    }
    if (data) {
        memcpy(mapped.pData, data, size);
    } else {
        memset(mapped.pData, 0, size);
    }
    ID3D11DeviceContext_Unmap(device->context, resource, 0);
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
        (!desc->data && !write_discarding(device, buffer, NULL, desc->size))) {
        sp_d3d11_release(buffer->buffer);
        free(buffer);
        return NULL;
    }
    sp_d3d11_set_name(buffer->buffer, desc->name);
    return (sp_native_buffer *)buffer;
}

bool sp_d3d11_update_buffer(sp_native_device *native, sp_native_buffer *handle, const void *data,
                            size_t size)
{
    return write_discarding((sp_d3d11_device *)native, (sp_d3d11_buffer *)handle, data, size);
}

void sp_d3d11_destroy_buffer(sp_native_device *native, sp_native_buffer *handle)
{
    sp_d3d11_buffer *buffer = (sp_d3d11_buffer *)handle;
    sp_d3d11_unbind_buffer((sp_d3d11_device *)native, buffer);
    sp_d3d11_release(buffer->buffer);
    free(buffer);
}
