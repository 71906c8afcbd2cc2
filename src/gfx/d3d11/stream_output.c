// Stream output: its declaration, and its buffers.
#include "gfx/d3d11/internal.h"
#include "gfx/d3d11/linkage.h"

// In place of an offset, this goes on from what the buffer holds.
#define APPEND UINT_MAX

// Given the code of a vertex or domain shader, Direct3D makes a stage that only passes it on.
bool sp_d3d11_create_streamer(sp_d3d11_device *device, const sp_linked_pipeline *linked,
                              sp_d3d11_pipeline *pipeline)
{
    const sp_linked_streams *streams = &linked->streams;
    int numbers[SP_MAX_STREAM_ELEMENTS];
    sp_d3d11_stream_semantics(linked, numbers);
    D3D11_SO_DECLARATION_ENTRY entries[SP_MAX_STREAM_ELEMENTS];
    UINT strides[SP_MAX_STREAM_BUFFERS];
    UINT stride_count = 0;
    for (int slot = 0; slot < SP_MAX_STREAM_BUFFERS; slot++) {
        strides[slot] = (UINT)streams->strides[slot];
        stride_count = strides[slot] ? (UINT)slot + 1 : stride_count;
        pipeline->stream_mask |= (uint32_t)(strides[slot] != 0) << slot;
    }
    for (int i = 0; i < streams->element_count; i++) {
        const sp_linked_stream_element *element = &streams->elements[i];
        entries[i] = (D3D11_SO_DECLARATION_ENTRY){
            .Stream = (UINT)element->stream,
            .SemanticName = numbers[i] < 0 ? "SV_Position" : "TEXCOORD",
            .SemanticIndex = numbers[i] < 0 ? 0 : (UINT)numbers[i],
            .ComponentCount = (BYTE)element->components,
            .OutputSlot = (BYTE)element->slot,
        };
    }
    ID3DBlob *code = pipeline->shaders[sp_d3d11_last_stage(linked)]->bytecode;
    HRESULT result = ID3D11Device_CreateGeometryShaderWithStreamOutput(
        device->device, ID3D10Blob_GetBufferPointer(code), ID3D10Blob_GetBufferSize(code), entries,
        (UINT)streams->element_count, strides, stride_count,
        streams->only ? D3D11_SO_NO_RASTERIZED_STREAM : 0, NULL, &pipeline->streamer);
    pipeline->state.shaders[SP_GEOMETRY_STAGE] = (ID3D11DeviceChild *)pipeline->streamer;
    return sp_d3d11_check(device, result, "make a shader with stream output");
}

bool sp_d3d11_apply_streams(sp_d3d11_device *device, uint32_t stream_mask,
                            const sp_native_draw *draw)
{
    ID3D11Buffer *buffers[SP_MAX_STREAM_BUFFERS] = {0};
    UINT offsets[SP_MAX_STREAM_BUFFERS] = {0};
    for (uint32_t rest = stream_mask; rest; rest &= rest - 1) {
        int slot = __builtin_ctz(rest);
        buffers[slot] = sp_d3d11_current_twin(device, (sp_d3d11_buffer *)draw->streams[slot], true);
        if (!buffers[slot]) {
            return false;
        }
        sp_d3d11_unbind_buffer(device, buffers[slot]);
        offsets[slot] = draw->restarted_streams >> slot & 1 ? 0 : APPEND;
    }
    if (sp_d3d11_changes_bytes(device->applied.streams, buffers, sizeof buffers) ||
        (stream_mask && draw->restarted_streams)) {
        ID3D11DeviceContext_SOSetTargets(device->context, SP_MAX_STREAM_BUFFERS, buffers, offsets);
    }
    return true;
}
