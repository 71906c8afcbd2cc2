// Fitting a shader's SPIR-V to a pipeline.
#ifndef SP_GFX_VULKAN_SPIRV_H
#define SP_GFX_VULKAN_SPIRV_H

#include "gfx/backend.h"
#include "gfx/vulkan/spirv_edit.h"

// An output that has to stay, though the next shader does not read it.
typedef struct sp_vk_spare_output {
    uint32_t location;
    sp_scalar_type type;
    uint32_t components;
} sp_vk_spare_output;

typedef struct sp_vk_linker {
    const sp_linked_pipeline *linked;
    uint32_t target_count;
    const uint32_t *storage_formats; // A SpvImageFormat, or 0, for each `u` register.
    bool in_pieces;
    // Of the stage that was linked last.
    sp_vk_spare_output spares[SP_MAX_VARYINGS];
    int spare_count;
} sp_vk_linker;

// Copies a stage's code, which the caller frees even on failure. Stages come in the pipeline's
// order. Inputs move to the locations of the outputs with their semantics, streamed outputs are
// marked, and storage images get their formats.
bool sp_vk_link_code(sp_vk_linker *linker, int stage, sp_vk_code *code);

#endif
