// A pipeline as Direct3D's state objects. The runtime shares those that are equal.
#include "gfx/d3d11/internal.h"
#include "gfx/d3d11/linkage.h"

static const D3D11_PRIMITIVE_TOPOLOGY topologies[] = {
    [SP_TOPOLOGY_TRIANGLES] = D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST,
    [SP_TOPOLOGY_TRIANGLE_STRIP] = D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP,
    [SP_TOPOLOGY_LINES] = D3D11_PRIMITIVE_TOPOLOGY_LINELIST,
    [SP_TOPOLOGY_LINE_STRIP] = D3D11_PRIMITIVE_TOPOLOGY_LINESTRIP,
    [SP_TOPOLOGY_POINTS] = D3D11_PRIMITIVE_TOPOLOGY_POINTLIST,
    [SP_TOPOLOGY_TRIANGLES_ADJACENT] = D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST_ADJ,
    [SP_TOPOLOGY_TRIANGLE_STRIP_ADJACENT] = D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP_ADJ,
    [SP_TOPOLOGY_LINES_ADJACENT] = D3D11_PRIMITIVE_TOPOLOGY_LINELIST_ADJ,
    [SP_TOPOLOGY_LINE_STRIP_ADJACENT] = D3D11_PRIMITIVE_TOPOLOGY_LINESTRIP_ADJ,
    [SP_TOPOLOGY_PATCHES] = D3D11_PRIMITIVE_TOPOLOGY_1_CONTROL_POINT_PATCHLIST,
};

static const D3D11_CULL_MODE cull_modes[] = {
    [SP_CULL_BACK] = D3D11_CULL_BACK,
    [SP_CULL_FRONT] = D3D11_CULL_FRONT,
    [SP_CULL_NONE] = D3D11_CULL_NONE,
};

static const D3D11_STENCIL_OP stencil_ops[] = {
    [SP_STENCIL_KEEP] = D3D11_STENCIL_OP_KEEP,
    [SP_STENCIL_ZERO] = D3D11_STENCIL_OP_ZERO,
    [SP_STENCIL_REPLACE] = D3D11_STENCIL_OP_REPLACE,
    [SP_STENCIL_INCREMENT_CLAMP] = D3D11_STENCIL_OP_INCR_SAT,
    [SP_STENCIL_DECREMENT_CLAMP] = D3D11_STENCIL_OP_DECR_SAT,
    [SP_STENCIL_INVERT] = D3D11_STENCIL_OP_INVERT,
    [SP_STENCIL_INCREMENT_WRAP] = D3D11_STENCIL_OP_INCR,
    [SP_STENCIL_DECREMENT_WRAP] = D3D11_STENCIL_OP_DECR,
};

static const D3D11_BLEND blend_factors[] = {
    [SP_FACTOR_ZERO] = D3D11_BLEND_ZERO,
    [SP_FACTOR_ONE] = D3D11_BLEND_ONE,
    [SP_FACTOR_SRC_COLOR] = D3D11_BLEND_SRC_COLOR,
    [SP_FACTOR_INV_SRC_COLOR] = D3D11_BLEND_INV_SRC_COLOR,
    [SP_FACTOR_SRC_ALPHA] = D3D11_BLEND_SRC_ALPHA,
    [SP_FACTOR_INV_SRC_ALPHA] = D3D11_BLEND_INV_SRC_ALPHA,
    [SP_FACTOR_DST_COLOR] = D3D11_BLEND_DEST_COLOR,
    [SP_FACTOR_INV_DST_COLOR] = D3D11_BLEND_INV_DEST_COLOR,
    [SP_FACTOR_DST_ALPHA] = D3D11_BLEND_DEST_ALPHA,
    [SP_FACTOR_INV_DST_ALPHA] = D3D11_BLEND_INV_DEST_ALPHA,
    [SP_FACTOR_SRC_ALPHA_SATURATE] = D3D11_BLEND_SRC_ALPHA_SAT,
    [SP_FACTOR_CONSTANT] = D3D11_BLEND_BLEND_FACTOR,
    [SP_FACTOR_INV_CONSTANT] = D3D11_BLEND_INV_BLEND_FACTOR,
};

static const D3D11_BLEND_OP blend_ops[] = {
    [SP_BLEND_OP_ADD] = D3D11_BLEND_OP_ADD,
    [SP_BLEND_OP_SUBTRACT] = D3D11_BLEND_OP_SUBTRACT,
    [SP_BLEND_OP_REVERSE_SUBTRACT] = D3D11_BLEND_OP_REV_SUBTRACT,
    [SP_BLEND_OP_MIN] = D3D11_BLEND_OP_MIN,
    [SP_BLEND_OP_MAX] = D3D11_BLEND_OP_MAX,
};

static bool create_layout(sp_d3d11_device *device, const sp_linked_pipeline *linked,
                          ID3DBlob *bytecode, sp_d3d11_state *state)
{
    D3D11_INPUT_ELEMENT_DESC elements[SP_MAX_VERTEX_ELEMENTS];
    UINT count = (UINT)linked->shaders[SP_VERTEX_STAGE]->input_count;
    if (count == 0) {
        return true;
    }
    for (UINT i = 0; i < count; i++) {
        const sp_linked_element *element = &linked->elements[i];
        bool per_instance = linked->slots[element->slot].per_instance;
        elements[i] = (D3D11_INPUT_ELEMENT_DESC){
            .SemanticName = "TEXCOORD",
            .SemanticIndex = i,
            .Format = sp_d3d11_vertex_format(element->format),
            .InputSlot = (UINT)element->slot,
            .AlignedByteOffset = (UINT)element->offset,
            .InputSlotClass =
                per_instance ? D3D11_INPUT_PER_INSTANCE_DATA : D3D11_INPUT_PER_VERTEX_DATA,
            .InstanceDataStepRate = per_instance,
        };
    }
    HRESULT result = ID3D11Device_CreateInputLayout(
        device->device, elements, count, ID3D10Blob_GetBufferPointer(bytecode),
        ID3D10Blob_GetBufferSize(bytecode), &state->layout);
    return sp_d3d11_check(device, result, "make an input layout");
}

static bool attach_shaders(sp_d3d11_device *device, const sp_linked_pipeline *linked,
                           sp_d3d11_pipeline *pipeline)
{
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        if (!linked->shaders[stage]) {
            continue;
        }
        sp_d3d11_shader *shader = sp_d3d11_use_shader(device, linked->shaders[stage],
                                                      sp_d3d11_link_macros(linked, stage));
        if (!shader) {
            return false;
        }
        pipeline->shaders[stage] = shader;
        pipeline->state.shaders[stage] = shader->object;
    }
    return true;
}

// MultisampleEnable affects only lines. It makes them quadrilaterals 1.4 pixels wide, even on a
// target of one sample, and without it they cover whole pixels (D3D11.3, 15.14.1).
static bool create_raster(sp_d3d11_device *device, const sp_raster_state *raster, bool multisampled,
                          ID3D11RasterizerState **state)
{
    D3D11_RASTERIZER_DESC desc = {
        .FillMode = raster->wireframe ? D3D11_FILL_WIREFRAME : D3D11_FILL_SOLID,
        .CullMode = cull_modes[raster->cull],
        .FrontCounterClockwise = raster->front_counter_clockwise,
        .DepthBias = raster->depth_bias,
        .DepthBiasClamp = raster->depth_bias_clamp,
        .SlopeScaledDepthBias = raster->slope_depth_bias,
        .DepthClipEnable = TRUE,
        .ScissorEnable = TRUE,
        .MultisampleEnable = multisampled,
    };
    HRESULT result = ID3D11Device_CreateRasterizerState(device->device, &desc, state);
    return sp_d3d11_check(device, result, "make a rasterizer state");
}

static D3D11_DEPTH_STENCILOP_DESC stencil_face(const sp_stencil_face *face)
{
    return (D3D11_DEPTH_STENCILOP_DESC){
        .StencilFailOp = stencil_ops[face->fail],
        .StencilDepthFailOp = stencil_ops[face->depth_fail],
        .StencilPassOp = stencil_ops[face->pass],
        .StencilFunc = sp_d3d11_comparison(face->compare),
    };
}

static bool create_depth(sp_d3d11_device *device, const sp_linked_pipeline *linked,
                         sp_d3d11_state *state)
{
    const sp_depth_state *depth = &linked->depth;
    D3D11_DEPTH_STENCIL_DESC desc = {
        .DepthEnable = !depth->read_only || depth->compare != SP_COMPARE_ALWAYS,
        .DepthWriteMask =
            depth->read_only ? D3D11_DEPTH_WRITE_MASK_ZERO : D3D11_DEPTH_WRITE_MASK_ALL,
        .DepthFunc = sp_d3d11_comparison(depth->compare),
        .StencilEnable = linked->stencil_enabled,
        .StencilReadMask = linked->stencil.read_mask,
        .StencilWriteMask = linked->stencil.write_mask,
        .FrontFace = stencil_face(&linked->stencil.front),
        .BackFace = stencil_face(&linked->stencil.back),
    };
    HRESULT result = ID3D11Device_CreateDepthStencilState(device->device, &desc, &state->depth);
    return sp_d3d11_check(device, result, "make a depth-stencil state");
}

static bool create_blend(sp_d3d11_device *device, const sp_linked_pipeline *linked,
                         sp_d3d11_state *state)
{
    D3D11_BLEND_DESC desc = {.AlphaToCoverageEnable = linked->alpha_to_coverage,
                             .IndependentBlendEnable = TRUE};
    for (int target = 0; target < SP_MAX_COLOR_TARGETS; target++) {
        const sp_blend_state *blend = &linked->blend[target];
        desc.RenderTarget[target] = (D3D11_RENDER_TARGET_BLEND_DESC){
            .BlendEnable = linked->blend_enabled[target],
            .SrcBlend = blend_factors[blend->color.src],
            .DestBlend = blend_factors[blend->color.dst],
            .BlendOp = blend_ops[blend->color.op],
            .SrcBlendAlpha = blend_factors[blend->alpha.src],
            .DestBlendAlpha = blend_factors[blend->alpha.dst],
            .BlendOpAlpha = blend_ops[blend->alpha.op],
            .RenderTargetWriteMask = (UINT8)(SP_CHANNEL_ALL & ~blend->keep_channels),
        };
    }
    HRESULT result = ID3D11Device_CreateBlendState(device->device, &desc, &state->blend);
    return sp_d3d11_check(device, result, "make a blend state");
}

static bool create_fixed_state(sp_d3d11_device *device, const sp_linked_pipeline *linked,
                               sp_d3d11_pipeline *pipeline)
{
    sp_d3d11_state *state = &pipeline->state;
    int later_points = linked->topology == SP_TOPOLOGY_PATCHES ? linked->patch_points - 1 : 0;
    state->topology = (D3D11_PRIMITIVE_TOPOLOGY)(topologies[linked->topology] + later_points);
    pipeline->slot_mask = linked->slot_mask;
    for (int slot = 0; slot < SP_MAX_VERTEX_BUFFERS; slot++) {
        pipeline->strides[slot] = (UINT)linked->slots[slot].stride;
    }
    return create_layout(device, linked, pipeline->shaders[SP_VERTEX_STAGE]->bytecode, state) &&
           create_raster(device, &linked->raster, false, &state->raster) &&
           create_raster(device, &linked->raster, true, &pipeline->multisampled_raster) &&
           create_depth(device, linked, state) && create_blend(device, linked, state) &&
           (!linked->streams.element_count || sp_d3d11_create_streamer(device, linked, pipeline));
}

sp_native_pipeline *sp_d3d11_create_pipeline(sp_native_device *native,
                                             const sp_linked_pipeline *linked, const char *name)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    sp_d3d11_pipeline *pipeline = sp_alloc(1, sizeof *pipeline);
    if (!pipeline) {
        return NULL;
    }
    if (!attach_shaders(device, linked, pipeline) ||
        (linked->shaders[SP_VERTEX_STAGE] && !create_fixed_state(device, linked, pipeline))) {
        sp_d3d11_destroy_pipeline(native, (sp_native_pipeline *)pipeline);
        return NULL;
    }
    sp_d3d11_set_name(pipeline->state.layout, name);
    sp_d3d11_set_name(pipeline->state.raster, name);
    sp_d3d11_set_name(pipeline->state.depth, name);
    sp_d3d11_set_name(pipeline->state.blend, name);
    sp_d3d11_set_name(pipeline->multisampled_raster, name);
    sp_d3d11_set_name(pipeline->streamer, name);
    return (sp_native_pipeline *)pipeline;
}

void sp_d3d11_destroy_pipeline(sp_native_device *native, sp_native_pipeline *handle)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    sp_d3d11_pipeline *pipeline = (sp_d3d11_pipeline *)handle;
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        sp_d3d11_leave_shader(device, pipeline->shaders[stage]);
    }
    for (size_t i = 0; i < pipeline->variant_count; i++) {
        sp_d3d11_leave_shader(device, pipeline->variants[i].shader);
    }
    sp_d3d11_release(pipeline->state.layout);
    sp_d3d11_release(pipeline->state.raster);
    sp_d3d11_release(pipeline->state.depth);
    sp_d3d11_release(pipeline->state.blend);
    sp_d3d11_release(pipeline->multisampled_raster);
    sp_d3d11_release(pipeline->streamer);
    free(pipeline->variants);
    free(pipeline);
}
