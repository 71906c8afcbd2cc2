// A pipeline's fixed state in Vulkan's terms.
#include "gfx/vulkan/pipeline.h"

static const VkPrimitiveTopology topologies[] = {
    [SP_TOPOLOGY_TRIANGLES] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
    [SP_TOPOLOGY_TRIANGLE_STRIP] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
    [SP_TOPOLOGY_LINES] = VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
    [SP_TOPOLOGY_LINE_STRIP] = VK_PRIMITIVE_TOPOLOGY_LINE_STRIP,
    [SP_TOPOLOGY_POINTS] = VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
    [SP_TOPOLOGY_TRIANGLES_ADJACENT] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY,
    [SP_TOPOLOGY_TRIANGLE_STRIP_ADJACENT] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP_WITH_ADJACENCY,
    [SP_TOPOLOGY_LINES_ADJACENT] = VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY,
    [SP_TOPOLOGY_LINE_STRIP_ADJACENT] = VK_PRIMITIVE_TOPOLOGY_LINE_STRIP_WITH_ADJACENCY,
    [SP_TOPOLOGY_PATCHES] = VK_PRIMITIVE_TOPOLOGY_PATCH_LIST,
};

static const VkCullModeFlags cull_modes[] = {
    [SP_CULL_BACK] = VK_CULL_MODE_BACK_BIT,
    [SP_CULL_FRONT] = VK_CULL_MODE_FRONT_BIT,
    [SP_CULL_NONE] = VK_CULL_MODE_NONE,
};

static const VkStencilOp stencil_ops[] = {
    [SP_STENCIL_KEEP] = VK_STENCIL_OP_KEEP,
    [SP_STENCIL_ZERO] = VK_STENCIL_OP_ZERO,
    [SP_STENCIL_REPLACE] = VK_STENCIL_OP_REPLACE,
    [SP_STENCIL_INCREMENT_CLAMP] = VK_STENCIL_OP_INCREMENT_AND_CLAMP,
    [SP_STENCIL_DECREMENT_CLAMP] = VK_STENCIL_OP_DECREMENT_AND_CLAMP,
    [SP_STENCIL_INVERT] = VK_STENCIL_OP_INVERT,
    [SP_STENCIL_INCREMENT_WRAP] = VK_STENCIL_OP_INCREMENT_AND_WRAP,
    [SP_STENCIL_DECREMENT_WRAP] = VK_STENCIL_OP_DECREMENT_AND_WRAP,
};

static const VkBlendFactor factors[] = {
    [SP_FACTOR_ZERO] = VK_BLEND_FACTOR_ZERO,
    [SP_FACTOR_ONE] = VK_BLEND_FACTOR_ONE,
    [SP_FACTOR_SRC_COLOR] = VK_BLEND_FACTOR_SRC_COLOR,
    [SP_FACTOR_INV_SRC_COLOR] = VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR,
    [SP_FACTOR_SRC_ALPHA] = VK_BLEND_FACTOR_SRC_ALPHA,
    [SP_FACTOR_INV_SRC_ALPHA] = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
    [SP_FACTOR_DST_COLOR] = VK_BLEND_FACTOR_DST_COLOR,
    [SP_FACTOR_INV_DST_COLOR] = VK_BLEND_FACTOR_ONE_MINUS_DST_COLOR,
    [SP_FACTOR_DST_ALPHA] = VK_BLEND_FACTOR_DST_ALPHA,
    [SP_FACTOR_INV_DST_ALPHA] = VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA,
    [SP_FACTOR_SRC_ALPHA_SATURATE] = VK_BLEND_FACTOR_SRC_ALPHA_SATURATE,
    [SP_FACTOR_CONSTANT] = VK_BLEND_FACTOR_CONSTANT_COLOR,
    [SP_FACTOR_INV_CONSTANT] = VK_BLEND_FACTOR_ONE_MINUS_CONSTANT_COLOR,
};

static const VkBlendOp blend_ops[] = {
    [SP_BLEND_OP_ADD] = VK_BLEND_OP_ADD,
    [SP_BLEND_OP_SUBTRACT] = VK_BLEND_OP_SUBTRACT,
    [SP_BLEND_OP_REVERSE_SUBTRACT] = VK_BLEND_OP_REVERSE_SUBTRACT,
    [SP_BLEND_OP_MIN] = VK_BLEND_OP_MIN,
    [SP_BLEND_OP_MAX] = VK_BLEND_OP_MAX,
};

static const VkDynamicState dynamic_states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                                VK_DYNAMIC_STATE_BLEND_CONSTANTS,
                                                VK_DYNAMIC_STATE_STENCIL_REFERENCE};

typedef struct input_state {
    VkVertexInputBindingDescription bindings[SP_MAX_VERTEX_BUFFERS];
    VkVertexInputAttributeDescription attributes[SP_MAX_VERTEX_ELEMENTS];
    VkPipelineVertexInputStateCreateInfo vertices;
    VkPipelineInputAssemblyStateCreateInfo assembly;
    VkPipelineTessellationStateCreateInfo patches;
} input_state;

typedef struct raster_state {
    VkPipelineRasterizationStateCreateInfo core;
    VkPipelineRasterizationLineStateCreateInfoEXT lines;
    VkPipelineRasterizationDepthClipStateCreateInfoEXT depth_clip;
} raster_state;

static bool can_cut(const sp_vk_device *device, sp_topology topology)
{
    const unsigned strips = 1u << SP_TOPOLOGY_TRIANGLE_STRIP | 1u << SP_TOPOLOGY_LINE_STRIP |
                            1u << SP_TOPOLOGY_TRIANGLE_STRIP_ADJACENT |
                            1u << SP_TOPOLOGY_LINE_STRIP_ADJACENT;
    return (strips >> topology & 1) ||
           (device->features.list_restart && topology != SP_TOPOLOGY_PATCHES);
}

static void describe_input(const sp_vk_device *device, const sp_linked_pipeline *linked,
                           input_state *state)
{
    state->vertices = (VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .pVertexBindingDescriptions = state->bindings,
        .vertexAttributeDescriptionCount = (uint32_t)linked->shaders[SP_VERTEX_STAGE]->input_count,
        .pVertexAttributeDescriptions = state->attributes,
    };
    for (uint32_t slot = 0; slot < SP_MAX_VERTEX_BUFFERS; slot++) {
        if (linked->slot_mask >> slot & 1) {
            state->bindings[state->vertices.vertexBindingDescriptionCount++] =
                (VkVertexInputBindingDescription){slot, (uint32_t)linked->slots[slot].stride,
                                                  linked->slots[slot].per_instance
                                                      ? VK_VERTEX_INPUT_RATE_INSTANCE
                                                      : VK_VERTEX_INPUT_RATE_VERTEX};
        }
    }
    for (uint32_t i = 0; i < state->vertices.vertexAttributeDescriptionCount; i++) {
        const sp_linked_element *element = &linked->elements[i];
        state->attributes[i] = (VkVertexInputAttributeDescription){
            i, (uint32_t)element->slot, sp_vk_vertex_format(element->format),
            (uint32_t)element->offset};
    }
    state->assembly = (VkPipelineInputAssemblyStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = topologies[linked->topology],
        .primitiveRestartEnable = can_cut(device, linked->topology),
    };
    state->patches = (VkPipelineTessellationStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
        .patchControlPoints = (uint32_t)linked->patch_points,
    };
}

// The viewport is flipped, so windings are the same on the target as Direct3D's.
static void describe_raster(const sp_vk_device *device, const sp_linked_pipeline *linked,
                            raster_state *state)
{
    const sp_raster_state *raster = &linked->raster;
    state->core = (VkPipelineRasterizationStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .rasterizerDiscardEnable = linked->streams.only,
        .polygonMode = raster->wireframe ? VK_POLYGON_MODE_LINE : VK_POLYGON_MODE_FILL,
        .cullMode = cull_modes[raster->cull],
        .frontFace = raster->front_counter_clockwise ? VK_FRONT_FACE_COUNTER_CLOCKWISE
                                                     : VK_FRONT_FACE_CLOCKWISE,
        .depthBiasEnable = raster->depth_bias || raster->slope_depth_bias != 0,
        .depthBiasConstantFactor = (float)raster->depth_bias,
        .depthBiasClamp = device->features.depth_bias_clamp ? raster->depth_bias_clamp : 0,
        .depthBiasSlopeFactor = raster->slope_depth_bias,
        .lineWidth = 1,
    };
    // Direct3D both clips to the depth range and clamps what bias or SV_Depth moves outside it.
    if (device->features.depth_clamp_with_clip) {
        state->depth_clip = (VkPipelineRasterizationDepthClipStateCreateInfoEXT){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_DEPTH_CLIP_STATE_CREATE_INFO_EXT,
            .depthClipEnable = VK_TRUE,
        };
        state->core.pNext = &state->depth_clip;
        state->core.depthClampEnable = VK_TRUE;
    }
    // These follow Direct3D's diamond-exit rule. Multisampled lines are rectangles in both APIs.
    // Vulkan allows them no alpha-to-coverage.
    if (device->features.bresenham_lines && device->pass.targets.samples == VK_SAMPLE_COUNT_1_BIT &&
        !linked->alpha_to_coverage) {
        state->lines = (VkPipelineRasterizationLineStateCreateInfoEXT){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_LINE_STATE_CREATE_INFO_EXT,
            .pNext = state->core.pNext,
            .lineRasterizationMode = VK_LINE_RASTERIZATION_MODE_BRESENHAM_EXT,
        };
        state->core.pNext = &state->lines;
    }
}

static VkStencilOpState stencil_face(const sp_stencil_state *stencil, const sp_stencil_face *face)
{
    return (VkStencilOpState){
        .failOp = stencil_ops[face->fail],
        .passOp = stencil_ops[face->pass],
        .depthFailOp = stencil_ops[face->depth_fail],
        .compareOp = sp_vk_compare(face->compare),
        .compareMask = stencil->read_mask,
        .writeMask = stencil->write_mask,
    };
}

static VkPipelineDepthStencilStateCreateInfo depth_state(const sp_linked_pipeline *linked,
                                                         const sp_pass_info *pass)
{
    bool has_stencil = pass->has_depth && sp_format_describe(pass->depth_format)->stencil;
    return (VkPipelineDepthStencilStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = linked->depth.compare != SP_COMPARE_ALWAYS || !linked->depth.read_only,
        .depthWriteEnable = !linked->depth.read_only,
        .depthCompareOp = sp_vk_compare(linked->depth.compare),
        .stencilTestEnable = linked->stencil_enabled && has_stencil,
        .front = stencil_face(&linked->stencil, &linked->stencil.front),
        .back = stencil_face(&linked->stencil, &linked->stencil.back),
    };
}

static VkPipelineMultisampleStateCreateInfo multisample_state(const sp_linked_pipeline *linked,
                                                              VkSampleCountFlagBits samples)
{
    const sp_shader *pixel = linked->shaders[SP_PIXEL_STAGE];
    // In Direct3D, SV_Coverage takes the place of alpha-to-coverage.
    bool writes_coverage = pixel && (pixel->system_outputs >> SP_SYSTEM_COVERAGE & 1);
    return (VkPipelineMultisampleStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = samples,
        .sampleShadingEnable = pixel && pixel->per_sample && samples != VK_SAMPLE_COUNT_1_BIT,
        .minSampleShading = 1,
        .alphaToCoverageEnable = linked->alpha_to_coverage && !writes_coverage,
    };
}

// sp_channels has the bits of VkColorComponentFlags.
static VkPipelineColorBlendAttachmentState blend_state(const sp_blend_state *blend, bool enabled)
{
    return (VkPipelineColorBlendAttachmentState){
        .blendEnable = enabled,
        .srcColorBlendFactor = factors[blend->color.src],
        .dstColorBlendFactor = factors[blend->color.dst],
        .colorBlendOp = blend_ops[blend->color.op],
        .srcAlphaBlendFactor = factors[blend->alpha.src],
        .dstAlphaBlendFactor = factors[blend->alpha.dst],
        .alphaBlendOp = blend_ops[blend->alpha.op],
        .colorWriteMask = SP_CHANNEL_ALL & ~blend->keep_channels,
    };
}

VkPipeline sp_vk_compile(sp_vk_device *device, const sp_native_pipeline *pipeline,
                         const VkPipelineShaderStageCreateInfo *stages, uint32_t stage_count)
{
    const sp_linked_pipeline *linked = &pipeline->linked;
    input_state input;
    raster_state raster;
    describe_input(device, linked, &input);
    describe_raster(device, linked, &raster);
    VkPipelineDepthStencilStateCreateInfo depth = depth_state(linked, &device->pass.desc.info);
    VkPipelineColorBlendAttachmentState blends[SP_MAX_COLOR_TARGETS];
    for (int i = 0; i < SP_MAX_COLOR_TARGETS; i++) {
        blends[i] = blend_state(&linked->blend[i], linked->blend_enabled[i]);
    }
    VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1,
    };
    VkPipelineMultisampleStateCreateInfo multisample =
        multisample_state(linked, device->pass.targets.samples);
    VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = device->pass.targets.color_count,
        .pAttachments = blends,
    };
    VkPipelineDynamicStateCreateInfo dynamic = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = SP_COUNT_OF(dynamic_states),
        .pDynamicStates = dynamic_states,
    };
    VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = stage_count,
        .pStages = stages,
        .pVertexInputState = &input.vertices,
        .pInputAssemblyState = &input.assembly,
        .pTessellationState = linked->topology == SP_TOPOLOGY_PATCHES ? &input.patches : NULL,
        .pViewportState = &viewport,
        .pRasterizationState = &raster.core,
        .pMultisampleState = &multisample,
        .pDepthStencilState = &depth,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic,
        .layout = pipeline->layout,
        .renderPass = device->pass.render_pass,
    };
    VkPipeline handle;
    return SP_VK_CALL(device, vkCreateGraphicsPipelines, VK_NULL_HANDLE, 1, &info, NULL, &handle)
               ? handle
               : VK_NULL_HANDLE;
}
