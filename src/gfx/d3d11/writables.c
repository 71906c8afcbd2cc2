// The `u` registers of a draw or a dispatch.
#include "gfx/d3d11/internal.h"
#include "gfx/d3d11/linkage.h"

// The declaration of a texel that is read depends on its format, which only now is known.
static ID3D11DeviceChild *find_variant(sp_d3d11_device *device, sp_d3d11_pipeline *pipeline,
                                       int stage, uint32_t unorm_mask)
{
    for (size_t i = 0; i < pipeline->variant_count; i++) {
        if (pipeline->variants[i].unorm_mask == unorm_mask) {
            return pipeline->variants[i].shader->object;
        }
    }
    if (!SP_RESERVE(pipeline->variants, pipeline->variant_capacity, pipeline->variant_count + 1)) {
        return NULL;
    }
    const sp_d3d11_shader *plain = pipeline->shaders[stage];
    sp_d3d11_shader *shader = sp_d3d11_use_shader(device, plain->source,
                                                  sp_d3d11_unorm_macros(plain->macros, unorm_mask));
    if (!shader) {
        return NULL;
    }
    pipeline->variants[pipeline->variant_count++] = (sp_d3d11_variant){unorm_mask, shader};
    return shader->object;
}

static bool add(sp_d3d11_device *device, const sp_shader_view *declared, sp_native_view bound,
                sp_d3d11_writables *writables)
{
    int slot = declared->slot;
    writables->count = (UINT)slot + 1;
    if (sp_d3d11_is_texture(declared)) {
        sp_d3d11_texture *texture = (sp_d3d11_texture *)bound.texture;
        if (texture->is_copy) {
            sp_d3d11_refresh_copy(device, texture);
        }
        sp_d3d11_unbind_texture(device, texture);
        writables->textures[slot] = texture;
        writables->views[slot] = texture->writable_view;
        return true;
    }
    sp_d3d11_buffer *buffer = (sp_d3d11_buffer *)bound.buffer;
    sp_d3d11_unbind_buffer(device, buffer->buffer);
    return sp_d3d11_view_buffer(device, buffer, declared, (ID3D11View **)&writables->views[slot]);
}

static bool reads_unorm(const sp_shader_view *declared, sp_native_view bound)
{
    if (!(declared->uses & SP_USE_READ)) {
        return false;
    }
    return sp_d3d11_is_texture(declared)
               ? sp_d3d11_is_unorm(((sp_d3d11_texture *)bound.texture)->info.format)
               : declared->kind == SP_VIEW_TYPED &&
                     sp_d3d11_is_unorm(((sp_d3d11_buffer *)bound.buffer)->format);
}

bool sp_d3d11_find_writables(sp_d3d11_device *device, sp_d3d11_pipeline *pipeline, int stage,
                             const sp_stage_bindings *bindings, sp_d3d11_writables *writables)
{
    *writables = (sp_d3d11_writables){.shader = pipeline->state.shaders[stage]};
    const sp_shader *shader = pipeline->shaders[stage] ? pipeline->shaders[stage]->source : NULL;
    uint32_t unorm_mask = 0;
    for (int i = 0; shader && i < shader->view_count; i++) {
        const sp_shader_view *declared = &shader->views[i];
        if (!declared->writable) {
            continue;
        }
        if (!add(device, declared, bindings->views[i], writables)) {
            return false;
        }
        unorm_mask |= (uint32_t)reads_unorm(declared, bindings->views[i]) << declared->slot;
    }
    if (unorm_mask) {
        writables->shader = find_variant(device, pipeline, stage, unorm_mask);
    }
    return !unorm_mask || writables->shader;
}

static void set_views(sp_d3d11_device *device, int stage, ID3D11UnorderedAccessView *const *views,
                      UINT count)
{
    if (stage == SP_COMPUTE_STAGE) {
        ID3D11DeviceContext_CSSetUnorderedAccessViews(device->context, 0, count, views, NULL);
        return;
    }
    UINT first = (UINT)device->pass.info.color_count;
    ID3D11DeviceContext_OMSetRenderTargetsAndUnorderedAccessViews(
        device->context, D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL, NULL, NULL, first,
        count - first, views + first, NULL);
}

void sp_d3d11_begin_writing(sp_d3d11_device *device, int stage, const sp_d3d11_writables *writables)
{
    if (writables->count) {
        set_views(device, stage, writables->views, writables->count);
    }
}

// While they stay bound, Direct3D puts NULL in place of any view that would read them.
void sp_d3d11_end_writing(sp_d3d11_device *device, int stage, const sp_d3d11_writables *writables)
{
    static ID3D11UnorderedAccessView *const none[SP_MAX_WRITABLE_SLOTS] = {0};
    if (writables->count) {
        set_views(device, stage, none, writables->count);
    }
    for (UINT slot = 0; slot < writables->count; slot++) {
        if (writables->textures[slot]) {
            sp_d3d11_note_written(device, writables->textures[slot]);
        }
    }
}
