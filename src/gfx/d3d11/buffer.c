// Buffers, and the views of storage buffers.
#include "gfx/d3d11/internal.h"

static const UINT bind_flags[] = {
    [SP_BUFFER_VERTEX] = D3D11_BIND_VERTEX_BUFFER,
    [SP_BUFFER_INDEX16] = D3D11_BIND_INDEX_BUFFER,
    [SP_BUFFER_INDEX32] = D3D11_BIND_INDEX_BUFFER,
    [SP_BUFFER_CONSTANT] = D3D11_BIND_CONSTANT_BUFFER,
    [SP_BUFFER_STORAGE] = D3D11_BIND_VERTEX_BUFFER | D3D11_BIND_INDEX_BUFFER |
                          D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS,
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

// A structured buffer could be no vertices, indices or arguments, so shaders read raw words.
static D3D11_BUFFER_DESC describe(const sp_buffer_desc *desc)
{
    D3D11_BUFFER_DESC shape = {
        .ByteWidth = (UINT)desc->size,
        .Usage = desc->dynamic ? D3D11_USAGE_DYNAMIC : D3D11_USAGE_DEFAULT,
        .BindFlags = bind_flags[desc->kind],
        .CPUAccessFlags = desc->dynamic ? D3D11_CPU_ACCESS_WRITE : 0,
    };
    if (desc->kind == SP_BUFFER_STORAGE) {
        shape.ByteWidth = (UINT)(sp_buffer_tail_offset(desc->size) + sizeof(sp_buffer_tail));
        shape.MiscFlags =
            D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS | D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS;
    }
    return shape;
}

static bool fill(sp_native_device *native, sp_native_buffer *handle, const sp_buffer_desc *desc)
{
    if (desc->kind != SP_BUFFER_STORAGE) {
        return desc->data || write_zeros(native, handle, desc->size);
    }
    return desc->data ? sp_d3d11_write_buffer(native, handle, 0, desc->data, desc->size)
                      : sp_d3d11_clear_buffer(native, handle, 0);
}

sp_native_buffer *sp_d3d11_create_buffer(sp_native_device *native, const sp_buffer_desc *desc)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    sp_d3d11_buffer *buffer = sp_alloc(1, sizeof *buffer);
    if (!buffer) {
        return NULL;
    }
    bool is_storage = desc->kind == SP_BUFFER_STORAGE;
    bool has_short_indices = desc->kind == SP_BUFFER_INDEX16 || desc->stride == sizeof(uint16_t);
    buffer->index_format = has_short_indices ? DXGI_FORMAT_R16_UINT : DXGI_FORMAT_R32_UINT;
    buffer->size = is_storage ? (UINT)desc->size : 0;
    buffer->format = desc->format;
    D3D11_BUFFER_DESC shape = describe(desc);
    D3D11_SUBRESOURCE_DATA contents = {.pSysMem = desc->data};
    HRESULT result = ID3D11Device_CreateBuffer(
        device->device, &shape, desc->data && !is_storage ? &contents : NULL, &buffer->buffer);
    sp_native_buffer *handle = (sp_native_buffer *)buffer;
    if (!sp_d3d11_check(device, result, "make a buffer") || !fill(native, handle, desc)) {
        sp_d3d11_destroy_buffer(native, handle);
        return NULL;
    }
    sp_d3d11_set_name(buffer->buffer, desc->name);
    return handle;
}

void sp_d3d11_destroy_buffer(sp_native_device *native, sp_native_buffer *handle)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    sp_d3d11_buffer *buffer = (sp_d3d11_buffer *)handle;
    sp_d3d11_unbind_buffer(device, buffer->buffer);
    sp_d3d11_unbind_buffer(device, buffer->twin);
    for (int i = 0; i < SP_D3D11_BUFFER_VIEWS; i++) {
        sp_d3d11_release(buffer->views[false][i]);
        sp_d3d11_release(buffer->views[true][i]);
    }
    sp_d3d11_release(buffer->twin);
    sp_d3d11_release(buffer->buffer);
    free(buffer);
}

// --- Views ---

static HRESULT create_view(sp_d3d11_device *device, const sp_d3d11_buffer *buffer,
                           sp_d3d11_buffer_view kind, bool writable, ID3D11View **view)
{
    bool is_raw = kind != SP_D3D11_TEXELS;
    size_t size = kind == SP_D3D11_WORDS_AND_TAIL
                      ? sp_buffer_tail_offset(buffer->size) + sizeof(sp_buffer_tail)
                      : buffer->size;
    UINT count = (UINT)(size / (is_raw ? sizeof(uint32_t) : sp_d3d11_row_pitch(buffer->format, 1)));
    DXGI_FORMAT format =
        is_raw ? DXGI_FORMAT_R32_TYPELESS : sp_d3d11_texture_format(buffer->format).typed;
    ID3D11Resource *resource = (ID3D11Resource *)buffer->buffer;
    if (writable) {
        D3D11_UNORDERED_ACCESS_VIEW_DESC desc = {
            format, D3D11_UAV_DIMENSION_BUFFER,
            .Buffer = {.NumElements = count, .Flags = is_raw ? D3D11_BUFFER_UAV_FLAG_RAW : 0}};
        return ID3D11Device_CreateUnorderedAccessView(device->device, resource, &desc,
                                                      (ID3D11UnorderedAccessView **)view);
    }
    D3D11_SHADER_RESOURCE_VIEW_DESC desc = {
        format, D3D11_SRV_DIMENSION_BUFFEREX,
        .BufferEx = {.NumElements = count, .Flags = is_raw ? D3D11_BUFFEREX_SRV_FLAG_RAW : 0}};
    return ID3D11Device_CreateShaderResourceView(device->device, resource, &desc,
                                                 (ID3D11ShaderResourceView **)view);
}

bool sp_d3d11_view_buffer(sp_d3d11_device *device, sp_d3d11_buffer *buffer,
                          const sp_shader_view *declared, ID3D11View **view)
{
    sp_d3d11_buffer_view kind = declared->kind == SP_VIEW_TYPED ? SP_D3D11_TEXELS
                                : declared->uses & SP_USE_COUNT ? SP_D3D11_WORDS_AND_TAIL
                                                                : SP_D3D11_WORDS;
    ID3D11View **kept = &buffer->views[declared->writable][kind];
    if (!*kept && !buffer->empty &&
        !sp_d3d11_check(device, create_view(device, buffer, kind, declared->writable, kept),
                        "make a view of a buffer")) {
        return false;
    }
    sp_d3d11_current_buffer(device, buffer, declared->writable);
    *view = buffer->empty ? NULL : *kept;
    return true;
}

bool sp_d3d11_empty_buffer(sp_native_device *native, sp_native_buffer *handle)
{
    (void)native;
    ((sp_d3d11_buffer *)handle)->empty = true;
    return true;
}

// --- Transfers ---

static D3D11_BOX box_of(size_t offset, size_t size)
{
    return (D3D11_BOX){
        .left = (UINT)offset, .right = (UINT)(offset + size), .bottom = 1, .back = 1};
}

void sp_d3d11_copy_bytes(sp_d3d11_device *device, ID3D11Buffer *to, size_t to_offset,
                         ID3D11Buffer *from, size_t from_offset, size_t size)
{
    D3D11_BOX box = box_of(from_offset, size);
    ID3D11DeviceContext_CopySubresourceRegion(device->context, (ID3D11Resource *)to, 0,
                                              (UINT)to_offset, 0, 0, (ID3D11Resource *)from, 0,
                                              &box);
}

bool sp_d3d11_write_buffer(sp_native_device *native, sp_native_buffer *handle, size_t offset,
                           const void *data, size_t size)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    ID3D11Buffer *buffer = sp_d3d11_current_buffer(device, (sp_d3d11_buffer *)handle, true);
    D3D11_BOX box = box_of(offset, size);
    ID3D11DeviceContext_UpdateSubresource(device->context, (ID3D11Resource *)buffer, 0, &box, data,
                                          0, 0);
    return true;
}

bool sp_d3d11_copy_buffer(sp_native_device *native, sp_native_buffer *to, size_t to_offset,
                          sp_native_buffer *from, size_t from_offset, size_t size)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    ID3D11Buffer *source = sp_d3d11_current_buffer(device, (sp_d3d11_buffer *)from, false);
    ID3D11Buffer *target = sp_d3d11_current_buffer(device, (sp_d3d11_buffer *)to, true);
    sp_d3d11_copy_bytes(device, target, to_offset, source, from_offset, size);
    return true;
}

bool sp_d3d11_clear_buffer(sp_native_device *native, sp_native_buffer *handle, uint32_t word)
{
    static const sp_shader_view words = {.writable = true, .kind = SP_VIEW_RAW};
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    ID3D11View *view;
    if (!sp_d3d11_view_buffer(device, (sp_d3d11_buffer *)handle, &words, &view)) {
        return false;
    }
    const UINT values[4] = {word, word, word, word};
    ID3D11DeviceContext_ClearUnorderedAccessViewUint(device->context,
                                                     (ID3D11UnorderedAccessView *)view, values);
    return true;
}
