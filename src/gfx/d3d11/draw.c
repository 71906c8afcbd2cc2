// Drawing, after giving the context only the state that differs from what it holds.
#include "gfx/d3d11/internal.h"

// Records a wanted value, and says whether it differs from the one that was there.
#define CHANGES(applied, wanted) ((applied) != (wanted) && ((applied) = (wanted), true))

static bool changes_bytes(void *applied, const void *wanted, size_t size)
{
    bool different = memcmp(applied, wanted, size) != 0;
    memcpy(applied, wanted, size);
    return different;
}

static void set_constants(sp_d3d11_device *device, int stage, UINT slot, ID3D11Buffer *buffer)
{
    if (!CHANGES(device->applied.stages[stage].constants[slot], buffer)) {
        return;
    }
    if (stage == SP_VERTEX_STAGE) {
        ID3D11DeviceContext_VSSetConstantBuffers(device->context, slot, 1, &buffer);
    } else {
        ID3D11DeviceContext_PSSetConstantBuffers(device->context, slot, 1, &buffer);
    }
}

static void set_texture(sp_d3d11_device *device, int stage, UINT slot,
                        ID3D11ShaderResourceView *view)
{
    if (!CHANGES(device->applied.stages[stage].textures[slot], view)) {
        return;
    }
    if (stage == SP_VERTEX_STAGE) {
        ID3D11DeviceContext_VSSetShaderResources(device->context, slot, 1, &view);
    } else {
        ID3D11DeviceContext_PSSetShaderResources(device->context, slot, 1, &view);
    }
}

static void set_sampler(sp_d3d11_device *device, int stage, UINT slot, ID3D11SamplerState *sampler)
{
    if (!CHANGES(device->applied.stages[stage].samplers[slot], sampler)) {
        return;
    }
    if (stage == SP_VERTEX_STAGE) {
        ID3D11DeviceContext_VSSetSamplers(device->context, slot, 1, &sampler);
    } else {
        ID3D11DeviceContext_PSSetSamplers(device->context, slot, 1, &sampler);
    }
}

static void set_vertices(sp_d3d11_device *device, UINT slot, sp_d3d11_vertex_binding binding)
{
    if (changes_bytes(&device->applied.vertices[slot], &binding, sizeof binding)) {
        ID3D11DeviceContext_IASetVertexBuffers(device->context, slot, 1, &binding.buffer,
                                               &binding.stride, &binding.offset);
    }
}

static void set_indices(sp_d3d11_device *device, ID3D11Buffer *buffer, DXGI_FORMAT format)
{
    if (CHANGES(device->applied.indices, buffer)) {
        ID3D11DeviceContext_IASetIndexBuffer(device->context, buffer, format, 0);
    }
}

static void apply_pipeline(sp_d3d11_device *device, const sp_d3d11_state *wanted)
{
    ID3D11DeviceContext *context = device->context;
    sp_d3d11_state *applied = &device->applied.state;
    if (CHANGES(applied->vertex_shader, wanted->vertex_shader)) {
        ID3D11DeviceContext_VSSetShader(context, wanted->vertex_shader, NULL, 0);
    }
    if (CHANGES(applied->pixel_shader, wanted->pixel_shader)) {
        ID3D11DeviceContext_PSSetShader(context, wanted->pixel_shader, NULL, 0);
    }
    if (CHANGES(applied->layout, wanted->layout)) {
        ID3D11DeviceContext_IASetInputLayout(context, wanted->layout);
    }
    if (CHANGES(applied->topology, wanted->topology)) {
        ID3D11DeviceContext_IASetPrimitiveTopology(context, wanted->topology);
    }
    if (CHANGES(applied->raster, wanted->raster)) {
        ID3D11DeviceContext_RSSetState(context, wanted->raster);
    }
}

static void apply_output_merger(sp_d3d11_device *device, const sp_d3d11_state *wanted,
                                const sp_native_draw *draw)
{
    sp_d3d11_applied *applied = &device->applied;
    bool new_reference = CHANGES(applied->stencil_reference, draw->stencil_reference);
    if (CHANGES(applied->state.depth, wanted->depth) || new_reference) {
        ID3D11DeviceContext_OMSetDepthStencilState(device->context, wanted->depth,
                                                   applied->stencil_reference);
    }
    bool new_constant = changes_bytes(applied->blend_constant, &draw->blend_constant,
                                      sizeof applied->blend_constant);
    if (CHANGES(applied->state.blend, wanted->blend) || new_constant) {
        ID3D11DeviceContext_OMSetBlendState(device->context, wanted->blend, applied->blend_constant,
                                            UINT32_MAX);
    }
}

static void apply_rectangles(sp_d3d11_device *device, const sp_native_draw *draw)
{
    sp_rect area = draw->viewport;
    D3D11_VIEWPORT viewport = {area.x,      area.y,          area.width,
                               area.height, draw->min_depth, draw->max_depth};
    if (changes_bytes(&device->applied.viewport, &viewport, sizeof viewport)) {
        ID3D11DeviceContext_RSSetViewports(device->context, 1, &viewport);
    }
    sp_irect cut = draw->scissor;
    D3D11_RECT scissor = {cut.x, cut.y, cut.x + cut.width, cut.y + cut.height};
    if (changes_bytes(&device->applied.scissor, &scissor, sizeof scissor)) {
        ID3D11DeviceContext_RSSetScissorRects(device->context, 1, &scissor);
    }
}

static void apply_stage(sp_d3d11_device *device, const sp_shader *shader, int stage,
                        const sp_stage_bindings *bindings)
{
    for (UINT i = 0; i < SP_MAX_CONSTANT_SLOTS; i++) {
        if (shader->constant_sizes[i]) {
            set_constants(device, stage, i, ((sp_d3d11_buffer *)bindings->constants[i])->buffer);
        }
    }
    for (int i = 0; i < shader->view_count; i++) {
        set_texture(device, stage, (UINT)shader->views[i].slot,
                    ((sp_d3d11_texture *)bindings->views[i].texture)->shader_view);
    }
    for (UINT i = 0; shader->sampler_mask >> i; i++) {
        if (shader->sampler_mask >> i & 1) {
            set_sampler(device, stage, i, (ID3D11SamplerState *)bindings->samplers[i]);
        }
    }
}

static void apply_bindings(sp_d3d11_device *device, const sp_d3d11_pipeline *pipeline,
                           const sp_native_draw *draw)
{
    for (UINT slot = 0; pipeline->slot_mask >> slot; slot++) {
        if (pipeline->slot_mask >> slot & 1) {
            const sp_d3d11_buffer *vertices = (sp_d3d11_buffer *)draw->vertices[slot];
            set_vertices(device, slot,
                         (sp_d3d11_vertex_binding){vertices->buffer, pipeline->strides[slot],
                                                   draw->vertex_offsets[slot]});
        }
    }
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        if (pipeline->shaders[stage]) {
            apply_stage(device, pipeline->shaders[stage], stage, &draw->stages[stage]);
        }
    }
}

bool sp_d3d11_draw(sp_native_device *native, const sp_native_draw *draw)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    const sp_d3d11_pipeline *pipeline = (sp_d3d11_pipeline *)draw->pipeline;
    const sp_d3d11_buffer *indices = (sp_d3d11_buffer *)draw->indices;
    apply_pipeline(device, &pipeline->state);
    apply_output_merger(device, &pipeline->state, draw);
    apply_rectangles(device, draw);
    apply_bindings(device, pipeline, draw);
    if (indices) {
        set_indices(device, indices->buffer, indices->index_format);
        ID3D11DeviceContext_DrawIndexedInstanced(device->context, (UINT)draw->count,
                                                 (UINT)draw->instances, (UINT)draw->first,
                                                 draw->base_vertex, (UINT)draw->first_instance);
    } else {
        ID3D11DeviceContext_DrawInstanced(device->context, (UINT)draw->count, (UINT)draw->instances,
                                          (UINT)draw->first, (UINT)draw->first_instance);
    }
    return true;
}

void sp_d3d11_unbind_texture(sp_d3d11_device *device, const sp_d3d11_texture *texture)
{
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        for (UINT slot = 0; slot < SP_MAX_TEXTURE_SLOTS; slot++) {
            if (device->applied.stages[stage].textures[slot] == texture->shader_view) {
                set_texture(device, stage, slot, NULL);
            }
        }
    }
}

void sp_d3d11_unbind_buffer(sp_d3d11_device *device, const sp_d3d11_buffer *buffer)
{
    const sp_d3d11_applied *applied = &device->applied;
    if (applied->indices == buffer->buffer) {
        set_indices(device, NULL, buffer->index_format);
    }
    for (UINT slot = 0; slot < SP_MAX_VERTEX_BUFFERS; slot++) {
        if (applied->vertices[slot].buffer == buffer->buffer) {
            set_vertices(device, slot, (sp_d3d11_vertex_binding){0});
        }
    }
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        for (UINT slot = 0; slot < SP_MAX_CONSTANT_SLOTS; slot++) {
            if (applied->stages[stage].constants[slot] == buffer->buffer) {
                set_constants(device, stage, slot, NULL);
            }
        }
    }
}
