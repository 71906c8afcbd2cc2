// A storage buffer's twin: a second buffer with the same bytes, but no tail.
//
// Nothing that shaders can write may take stream output (D3D11.3, 5.3.9.1), so that
// goes to the twin. The bytes are copied across only when the other of the two is needed.
#include "gfx/d3d11/internal.h"

ID3D11Buffer *sp_d3d11_current_buffer(sp_d3d11_device *device, sp_d3d11_buffer *buffer,
                                      bool to_write)
{
    if (buffer->currency == SP_D3D11_TWIN_CURRENT) {
        sp_d3d11_copy_bytes(device, buffer->buffer, 0, buffer->twin, 0, buffer->size);
        buffer->currency = SP_D3D11_BOTH_CURRENT;
    }
    if (to_write) {
        buffer->currency = SP_D3D11_BUFFER_CURRENT;
    }
    return buffer->buffer;
}

static bool create_twin(sp_d3d11_device *device, sp_d3d11_buffer *buffer)
{
    D3D11_BUFFER_DESC desc = {
        .ByteWidth = buffer->size,
        .Usage = D3D11_USAGE_DEFAULT,
        .BindFlags = D3D11_BIND_STREAM_OUTPUT | D3D11_BIND_VERTEX_BUFFER | D3D11_BIND_INDEX_BUFFER,
    };
    HRESULT result = ID3D11Device_CreateBuffer(device->device, &desc, NULL, &buffer->twin);
    return sp_d3d11_check(device, result, "make a second copy of a storage buffer");
}

ID3D11Buffer *sp_d3d11_current_twin(sp_d3d11_device *device, sp_d3d11_buffer *buffer, bool to_write)
{
    if (!buffer->twin && !create_twin(device, buffer)) {
        return NULL;
    }
    if (buffer->currency == SP_D3D11_BUFFER_CURRENT) {
        sp_d3d11_copy_bytes(device, buffer->twin, 0, buffer->buffer, 0, buffer->size);
        buffer->currency = SP_D3D11_BOTH_CURRENT;
    }
    if (to_write) {
        buffer->currency = SP_D3D11_TWIN_CURRENT;
    }
    return buffer->twin;
}
