// Descriptor sets, written when their stages' bindings change and freed with the batch.
#ifndef SP_GFX_VULKAN_DESCRIPTORS_H
#define SP_GFX_VULKAN_DESCRIPTORS_H

#include "gfx/vulkan/pipeline.h"

enum {
    // Vulkan promises eight for a pipeline, which go to its vertex and pixel shaders.
    SP_VK_MAX_DYNAMIC_CONSTANTS = 4,
    SP_VK_MAX_STAGE_BINDINGS = SP_MAX_CONSTANT_SLOTS + SP_MAX_VIEWS + SP_MAX_SAMPLER_SLOTS,
};

// --- layouts.c ---

VkDescriptorType sp_vk_view_type(const sp_shader_view *view);

// Lists a stage's constants, then its views and then its samplers, and returns how many they are.
uint32_t sp_vk_list_bindings(const sp_vk_stage_layout *layout, int stage,
                             VkDescriptorSetLayoutBinding *bindings);

// Fills in a pipeline's `stages`, `sets` and `layout`.
bool sp_vk_create_layouts(sp_vk_device *device, sp_native_pipeline *pipeline);

// --- descriptor_pools.c ---

// Null on failure.
VkDescriptorSet sp_vk_allocate_set(sp_vk_device *device, const sp_vk_set_layout *layout);

void sp_vk_destroy_descriptor_pools(sp_vk_device *device, sp_vk_descriptor_pools *pools);

// --- descriptors.c ---

// In both, `stages` has an entry for each stage, or for a compute pipeline only its own.

// Notes the uses of what is bound, for sp_vk_settle().
void sp_vk_note_bindings(sp_vk_device *device, const sp_native_pipeline *pipeline,
                         const sp_stage_bindings *stages);

// Brings the sets up to date for the applied pipeline.
bool sp_vk_apply_bindings(sp_vk_device *device, const sp_stage_bindings *stages);

#endif
