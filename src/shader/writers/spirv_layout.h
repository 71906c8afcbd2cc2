// What the SPIR-V writer and the Vulkan back end agree on.
#ifndef SP_SHADER_WRITERS_SPIRV_LAYOUT_H
#define SP_SHADER_WRITERS_SPIRV_LAYOUT_H

#include "shader/stages.h"

enum {
    // Vulkan promises no more descriptor sets, so the domain shader shares the hull shader's.
    SP_SPIRV_SETS = 4,
    // The specialization constants that hold the pass's numbers of layers and samples.
    SP_SPIRV_LAYERS_CONSTANT_ID = 1,
    SP_SPIRV_SAMPLES_CONSTANT_ID = 2,
};

// These two take a stage's row.
static inline uint32_t sp_spirv_set(int stage)
{
    return stage == SP_COMPUTE_STAGE  ? 0
           : stage == SP_DOMAIN_STAGE ? SP_HULL_STAGE
                                      : (uint32_t)stage;
}

static inline uint32_t sp_spirv_first_binding(int stage)
{
    return stage == SP_DOMAIN_STAGE ? SP_BINDING_TEXTURES + SP_MAX_TEXTURE_SLOTS : 0;
}

#endif
