// Pipelines. Vulkan ties a pipeline to the formats of its targets and of its `u` registers, so each
// has a VkPipeline for every choice of them that it has met.
#ifndef SP_GFX_VULKAN_PIPELINE_H
#define SP_GFX_VULKAN_PIPELINE_H

#include "gfx/vulkan/device.h"

// The registers that a stage uses.
typedef struct sp_vk_stage_layout {
    uint32_t constant_mask;
    uint32_t dynamic_mask; // The constants that can move within the ring without a new set.
    const sp_shader_view *views;
    int view_count;
    uint32_t sampler_mask;
} sp_vk_stage_layout;

typedef struct sp_vk_set_layout {
    VkDescriptorSetLayout handle;
    uint32_t stage_mask; // The stages that have descriptors in it.
    uint32_t descriptor_count;
} sp_vk_set_layout;

// It has no padding, and is compared as bytes.
typedef struct sp_vk_variant_key {
    sp_vk_targets targets;
    uint32_t layers;                                 // 0 unless a shader chooses among them.
    uint32_t storage_formats[SP_MAX_WRITABLE_SLOTS]; // Each a SpvImageFormat, or 0.
} sp_vk_variant_key;

typedef struct sp_vk_variant {
    sp_vk_variant_key key;
    VkPipeline handle;
} sp_vk_variant;

struct sp_native_pipeline {
    sp_vk_garbage garbage;
    sp_linked_pipeline linked;
    char *name;
    VkPipelineBindPoint bind_point;
    uint32_t stage_mask;
    int patches_per_piece; // 0 unless its draws are divided; see patches.h.
    bool writes_texels;    // So its variant depends on what is bound.
    sp_vk_stage_layout stages[SP_STAGE_COUNT];
    sp_vk_set_layout sets[SP_SPIRV_SETS];
    uint32_t set_count;
    VkPipelineLayout layout;
    sp_vk_variant *variants;
    size_t variant_count;
    size_t variant_capacity;
};

#define SP_VK_FOR_EACH_BIT(bit, mask)                                                              \
    for (uint32_t rest_##bit = (mask), bit;                                                        \
         rest_##bit && ((bit) = (uint32_t)__builtin_ctz(rest_##bit), true);                        \
         rest_##bit &= rest_##bit - 1)

extern const VkShaderStageFlagBits sp_vk_stage_bits[SP_STAGE_COUNT];

sp_native_pipeline *sp_vk_create_pipeline(sp_native_device *native,
                                          const sp_linked_pipeline *linked, const char *name);
void sp_vk_destroy_pipeline(sp_native_device *native, sp_native_pipeline *pipeline);

// Binds the variant for the open pass and for the `u` registers of `writer`, the pixel or compute
// stage. It is compiled if this is its first use.
bool sp_vk_apply_pipeline(sp_vk_device *device, sp_native_pipeline *pipeline,
                          const sp_stage_bindings *writer);

// Compiles a pipeline's fixed state for the open pass, around its shader stages.
VkPipeline sp_vk_compile(sp_vk_device *device, const sp_native_pipeline *pipeline,
                         const VkPipelineShaderStageCreateInfo *stages, uint32_t stage_count);

// These refuse what needs more than the device has.
bool sp_vk_check_limits(const sp_vk_device *device, const sp_linked_pipeline *linked);
bool sp_vk_check_pass(const sp_vk_device *device, const sp_pass_info *pass);
bool sp_vk_check_viewport(const sp_vk_device *device, sp_rect area);

#endif
