// Fitting a shader's SPIR-V to a pipeline.
#ifndef SP_GFX_VULKAN_SPIRV_H
#define SP_GFX_VULKAN_SPIRV_H

#include "gfx/backend.h"

typedef struct sp_vk_code {
    uint32_t *words; // Released with free().
    size_t count;
} sp_vk_code;

// Copies a stage's code. Inputs move to the locations of the outputs with their semantics, and
// outputs that nothing receives are removed: Direct3D allows them, but validation warns of them.
bool sp_vk_link_code(const sp_linked_pipeline *linked, int stage, uint32_t target_count,
                     sp_vk_code *code);

#endif
