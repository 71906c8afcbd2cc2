// Pipelines. Vulkan ties a pipeline to its targets' formats, so each has a VkPipeline for every
// set of targets that it has drawn to.
#ifndef SP_GFX_VULKAN_PIPELINE_H
#define SP_GFX_VULKAN_PIPELINE_H

#include "gfx/vulkan/device.h"

// The registers that a stage uses.
typedef struct sp_vk_stage_layout {
    VkDescriptorSetLayout handle;
    uint32_t constant_mask;
    uint32_t dynamic_mask; // The constants that can move within the ring without a new set.
    const sp_shader_view *views;
    int view_count;
    uint32_t sampler_mask;
} sp_vk_stage_layout;

typedef struct sp_vk_variant {
    sp_vk_targets targets;
    VkPipeline handle;
} sp_vk_variant;

struct sp_native_pipeline {
    sp_vk_garbage garbage;
    sp_linked_pipeline linked;
    char *name;
    sp_vk_stage_layout stages[SP_STAGE_COUNT];
    VkPipelineLayout layout;
    sp_vk_variant *variants;
    size_t variant_count;
    size_t variant_capacity;
};

sp_native_pipeline *sp_vk_create_pipeline(sp_native_device *native,
                                          const sp_linked_pipeline *linked, const char *name);
void sp_vk_destroy_pipeline(sp_native_device *native, sp_native_pipeline *pipeline);

// The VkPipeline for the open pass, compiled if this is its first use; null on failure.
VkPipeline sp_vk_find_variant(sp_vk_device *device, sp_native_pipeline *pipeline);

// Compiles a pipeline's fixed state for the open pass, around its shader stages.
VkPipeline sp_vk_compile(sp_vk_device *device, const sp_native_pipeline *pipeline,
                         const VkPipelineShaderStageCreateInfo *stages, uint32_t stage_count);

#endif
