// Descriptor sets: one for each stage, written when its bindings change and freed with the batch.
#ifndef SP_GFX_VULKAN_DESCRIPTORS_H
#define SP_GFX_VULKAN_DESCRIPTORS_H

#include "gfx/vulkan/pipeline.h"

// The shader may be NULL.
bool sp_vk_create_stage_layout(sp_vk_device *device, const sp_shader *shader,
                               sp_vk_stage_layout *layout);

// Brings a stage's set up to date for the applied pipeline.
bool sp_vk_bind_stage(sp_vk_device *device, int stage, const sp_stage_bindings *bindings);

void sp_vk_destroy_descriptor_pools(sp_vk_device *device, sp_vk_descriptor_pools *pools);

#endif
