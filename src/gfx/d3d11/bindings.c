// The context's slots for shaders and for what they read.
#include "gfx/d3d11/internal.h"

#include <stddef.h>

// Each stage has its own methods, which differ only in the types of their objects.
typedef void(STDMETHODCALLTYPE *shader_setter)(ID3D11DeviceContext *context,
                                               ID3D11DeviceChild *shader,
                                               ID3D11ClassInstance *const *instances, UINT count);
typedef void(STDMETHODCALLTYPE *slot_setter)(ID3D11DeviceContext *context, UINT slot, UINT count,
                                             void *const *objects);

#define METHOD(name) offsetof(ID3D11DeviceContextVtbl, name)
#define METHODS(stage)                                                                             \
    {                                                                                              \
        METHOD(stage##SetShader), METHOD(stage##SetConstantBuffers),                               \
            METHOD(stage##SetShaderResources), METHOD(stage##SetSamplers)                          \
    }

static const struct {
    size_t shader;
    size_t constants;
    size_t views;
    size_t samplers;
} methods[SP_STAGE_COUNT] = {
    [SP_VERTEX_STAGE] = METHODS(VS),   [SP_PIXEL_STAGE] = METHODS(PS),
    [SP_GEOMETRY_STAGE] = METHODS(GS), [SP_HULL_STAGE] = METHODS(HS),
    [SP_DOMAIN_STAGE] = METHODS(DS),   [SP_COMPUTE_STAGE] = METHODS(CS),
};

void sp_d3d11_set_shader(sp_d3d11_device *device, int stage, ID3D11DeviceChild *shader)
{
    if (SP_D3D11_CHANGES(device->applied.state.shaders[stage], shader)) {
        shader_setter set;
        memcpy(&set, (const char *)device->context->lpVtbl + methods[stage].shader, sizeof set);
        set(device->context, shader, NULL, 0);
    }
}

static void set_slot(sp_d3d11_device *device, size_t method, UINT slot, void *object)
{
    slot_setter set;
    memcpy(&set, (const char *)device->context->lpVtbl + method, sizeof set);
    set(device->context, slot, 1, &object);
}

static void set_constants(sp_d3d11_device *device, int stage, UINT slot, ID3D11Buffer *buffer)
{
    if (SP_D3D11_CHANGES(device->applied.stages[stage].constants[slot], buffer)) {
        set_slot(device, methods[stage].constants, slot, buffer);
    }
}

static void set_view(sp_d3d11_device *device, int stage, UINT slot, ID3D11ShaderResourceView *view,
                     const void *resource)
{
    sp_d3d11_stage *applied = &device->applied.stages[stage];
    if (SP_D3D11_CHANGES(applied->views[slot], view)) {
        applied->viewed[slot] = view ? resource : NULL;
        applied->view_count = slot < applied->view_count ? applied->view_count : slot + 1;
        set_slot(device, methods[stage].views, slot, view);
    }
}

static void set_sampler(sp_d3d11_device *device, int stage, UINT slot, ID3D11SamplerState *sampler)
{
    if (SP_D3D11_CHANGES(device->applied.stages[stage].samplers[slot], sampler)) {
        set_slot(device, methods[stage].samplers, slot, sampler);
    }
}

void sp_d3d11_set_vertices(sp_d3d11_device *device, UINT slot, sp_d3d11_vertex_binding binding)
{
    if (sp_d3d11_changes_bytes(&device->applied.vertices[slot], &binding, sizeof binding)) {
        ID3D11DeviceContext_IASetVertexBuffers(device->context, slot, 1, &binding.buffer,
                                               &binding.stride, &binding.offset);
    }
}

void sp_d3d11_set_indices(sp_d3d11_device *device, ID3D11Buffer *buffer, DXGI_FORMAT format)
{
    if (SP_D3D11_CHANGES(device->applied.indices, buffer)) {
        ID3D11DeviceContext_IASetIndexBuffer(device->context, buffer, format, 0);
    }
}

static bool apply_view(sp_d3d11_device *device, int stage, const sp_shader_view *declared,
                       sp_native_view bound)
{
    UINT slot = (UINT)declared->slot;
    if (sp_d3d11_is_texture(declared)) {
        sp_d3d11_texture *texture = (sp_d3d11_texture *)bound.texture;
        if (texture->is_copy) {
            sp_d3d11_refresh_copy(device, texture);
        }
        set_view(device, stage, slot, texture->shader_view, texture->resource);
        return true;
    }
    sp_d3d11_buffer *buffer = (sp_d3d11_buffer *)bound.buffer;
    ID3D11View *view;
    if (!sp_d3d11_view_buffer(device, buffer, declared, &view)) {
        return false;
    }
    set_view(device, stage, slot, (ID3D11ShaderResourceView *)view, buffer->buffer);
    return true;
}

bool sp_d3d11_apply_stage(sp_d3d11_device *device, const sp_shader *shader,
                          const sp_stage_bindings *bindings)
{
    int stage = sp_stage_row(shader->stage);
    for (UINT i = 0; i < SP_MAX_CONSTANT_SLOTS; i++) {
        if (shader->constant_sizes[i]) {
            set_constants(device, stage, i, ((sp_d3d11_buffer *)bindings->constants[i])->buffer);
        }
    }
    for (uint32_t rest = shader->sampler_mask; rest; rest &= rest - 1) {
        UINT slot = (UINT)__builtin_ctz(rest);
        set_sampler(device, stage, slot, (ID3D11SamplerState *)bindings->samplers[slot]);
    }
    for (int i = 0; i < shader->view_count && !shader->views[i].writable; i++) {
        if (!apply_view(device, stage, &shader->views[i], bindings->views[i])) {
            return false;
        }
    }
    return true;
}

// --- Unbinding ---

static void unbind_views(sp_d3d11_device *device, const void *resource)
{
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        const sp_d3d11_stage *applied = &device->applied.stages[stage];
        for (UINT slot = 0; slot < applied->view_count; slot++) {
            if (applied->viewed[slot] == resource) {
                set_view(device, stage, slot, NULL, NULL);
            }
        }
    }
}

void sp_d3d11_unbind_texture(sp_d3d11_device *device, const sp_d3d11_texture *texture)
{
    unbind_views(device, texture->resource);
}

void sp_d3d11_unbind_buffer(sp_d3d11_device *device, const ID3D11Buffer *buffer)
{
    const sp_d3d11_applied *applied = &device->applied;
    if (!buffer) {
        return;
    }
    if (applied->indices == buffer) {
        sp_d3d11_set_indices(device, NULL, DXGI_FORMAT_UNKNOWN);
    }
    for (UINT slot = 0; slot < SP_MAX_VERTEX_BUFFERS; slot++) {
        if (applied->vertices[slot].buffer == buffer) {
            sp_d3d11_set_vertices(device, slot, (sp_d3d11_vertex_binding){0});
        }
    }
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        for (UINT slot = 0; slot < SP_MAX_CONSTANT_SLOTS; slot++) {
            if (applied->stages[stage].constants[slot] == buffer) {
                set_constants(device, stage, slot, NULL);
            }
        }
    }
    unbind_views(device, buffer);
}
