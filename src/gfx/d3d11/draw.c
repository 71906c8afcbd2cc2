// Drawing, after giving the context only the state that differs from what it holds.
#include "gfx/d3d11/internal.h"

static void apply_pipeline(sp_d3d11_device *device, const sp_d3d11_pipeline *pipeline,
                           ID3D11DeviceChild *pixel_shader)
{
    ID3D11DeviceContext *context = device->context;
    sp_d3d11_state *applied = &device->applied.state;
    const sp_d3d11_state *wanted = &pipeline->state;
    for (int stage = 0; stage < SP_COMPUTE_STAGE; stage++) {
        sp_d3d11_set_shader(device, stage,
                            stage == SP_PIXEL_STAGE ? pixel_shader : wanted->shaders[stage]);
    }
    if (SP_D3D11_CHANGES(applied->layout, wanted->layout)) {
        ID3D11DeviceContext_IASetInputLayout(context, wanted->layout);
    }
    if (SP_D3D11_CHANGES(applied->topology, wanted->topology)) {
        ID3D11DeviceContext_IASetPrimitiveTopology(context, wanted->topology);
    }
    ID3D11RasterizerState *raster =
        device->pass.info.samples > 1 ? pipeline->multisampled_raster : wanted->raster;
    if (SP_D3D11_CHANGES(applied->raster, raster)) {
        ID3D11DeviceContext_RSSetState(context, raster);
    }
}

static void apply_output_merger(sp_d3d11_device *device, const sp_d3d11_state *wanted,
                                const sp_native_draw *draw)
{
    sp_d3d11_applied *applied = &device->applied;
    bool new_reference = SP_D3D11_CHANGES(applied->stencil_reference, draw->stencil_reference);
    if (SP_D3D11_CHANGES(applied->state.depth, wanted->depth) || new_reference) {
        ID3D11DeviceContext_OMSetDepthStencilState(device->context, wanted->depth,
                                                   applied->stencil_reference);
    }
    bool new_constant = sp_d3d11_changes_bytes(applied->blend_constant, &draw->blend_constant,
                                               sizeof applied->blend_constant);
    if (SP_D3D11_CHANGES(applied->state.blend, wanted->blend) || new_constant) {
        ID3D11DeviceContext_OMSetBlendState(device->context, wanted->blend, applied->blend_constant,
                                            UINT32_MAX);
    }
}

static void apply_rectangles(sp_d3d11_device *device, const sp_native_draw *draw)
{
    sp_rect area = draw->viewport;
    D3D11_VIEWPORT viewport = {area.x,      area.y,          area.width,
                               area.height, draw->min_depth, draw->max_depth};
    if (sp_d3d11_changes_bytes(&device->applied.viewport, &viewport, sizeof viewport)) {
        ID3D11DeviceContext_RSSetViewports(device->context, 1, &viewport);
    }
    sp_irect cut = draw->scissor;
    D3D11_RECT scissor = {cut.x, cut.y, cut.x + cut.width, cut.y + cut.height};
    if (sp_d3d11_changes_bytes(&device->applied.scissor, &scissor, sizeof scissor)) {
        ID3D11DeviceContext_RSSetScissorRects(device->context, 1, &scissor);
    }
}

static bool apply_stages(sp_d3d11_device *device, const sp_d3d11_pipeline *pipeline,
                         const sp_native_draw *draw)
{
    for (int stage = 0; stage < SP_COMPUTE_STAGE; stage++) {
        const sp_d3d11_shader *shader = pipeline->shaders[stage];
        if (shader && !sp_d3d11_apply_stage(device, shader->source, &draw->stages[stage])) {
            return false;
        }
    }
    return true;
}

static bool apply_vertices(sp_d3d11_device *device, const sp_d3d11_pipeline *pipeline,
                           const sp_native_draw *draw)
{
    for (uint32_t rest = pipeline->slot_mask; rest; rest &= rest - 1) {
        UINT slot = (UINT)__builtin_ctz(rest);
        sp_d3d11_buffer *vertices = (sp_d3d11_buffer *)draw->vertices[slot];
        // Only the twin knows how much was streamed.
        bool takes_twin =
            vertices->currency == SP_D3D11_TWIN_CURRENT || (draw->streamed && slot == 0);
        ID3D11Buffer *buffer =
            takes_twin ? sp_d3d11_current_twin(device, vertices, false) : vertices->buffer;
        if (!buffer) {
            return false;
        }
        sp_d3d11_set_vertices(
            device, slot,
            (sp_d3d11_vertex_binding){buffer, pipeline->strides[slot], draw->vertex_offsets[slot]});
    }
    return true;
}

// Indirect arguments may reach past a storage buffer's indices, where its tail is not zeros.
static bool apply_indices(sp_d3d11_device *device, const sp_native_draw *draw)
{
    sp_d3d11_buffer *indices = (sp_d3d11_buffer *)draw->indices;
    if (!indices) {
        return true;
    }
    ID3D11Buffer *buffer = draw->arguments && indices->size
                               ? sp_d3d11_current_twin(device, indices, false)
                               : sp_d3d11_current_buffer(device, indices, false);
    sp_d3d11_set_indices(device, buffer, indices->index_format);
    return buffer != NULL;
}

static void submit(sp_d3d11_device *device, const sp_native_draw *draw)
{
    ID3D11DeviceContext *context = device->context;
    ID3D11Buffer *arguments =
        draw->arguments ? sp_d3d11_current_buffer(device, (sp_d3d11_buffer *)draw->arguments, false)
                        : NULL;
    if (draw->streamed) {
        ID3D11DeviceContext_DrawAuto(context);
    } else if (arguments && draw->indices) {
        ID3D11DeviceContext_DrawIndexedInstancedIndirect(context, arguments, draw->argument_offset);
    } else if (arguments) {
        ID3D11DeviceContext_DrawInstancedIndirect(context, arguments, draw->argument_offset);
    } else if (draw->indices) {
        ID3D11DeviceContext_DrawIndexedInstanced(context, (UINT)draw->count, (UINT)draw->instances,
                                                 (UINT)draw->first, draw->base_vertex,
                                                 (UINT)draw->first_instance);
    } else {
        ID3D11DeviceContext_DrawInstanced(context, (UINT)draw->count, (UINT)draw->instances,
                                          (UINT)draw->first, (UINT)draw->first_instance);
    }
}

// What the draw writes comes first, since that unbinds what earlier calls read.
bool sp_d3d11_draw(sp_native_device *native, const sp_native_draw *draw)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    sp_d3d11_pipeline *pipeline = (sp_d3d11_pipeline *)draw->pipeline;
    sp_d3d11_writables writables;
    if (!sp_d3d11_apply_streams(device, pipeline->stream_mask, draw) ||
        !sp_d3d11_find_writables(device, pipeline, SP_PIXEL_STAGE, &draw->stages[SP_PIXEL_STAGE],
                                 &writables) ||
        !apply_stages(device, pipeline, draw) || !apply_vertices(device, pipeline, draw) ||
        !apply_indices(device, draw)) {
        return false;
    }
    apply_pipeline(device, pipeline, writables.shader);
    apply_output_merger(device, &pipeline->state, draw);
    apply_rectangles(device, draw);
    sp_d3d11_begin_writing(device, SP_PIXEL_STAGE, &writables);
    submit(device, draw);
    sp_d3d11_end_writing(device, SP_PIXEL_STAGE, &writables);
    return true;
}
