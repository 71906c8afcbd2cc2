// What each back end is given, from a pruned module. These run inside sp_attempt().
#ifndef SP_SHADER_WRITERS_WRITERS_H
#define SP_SHADER_WRITERS_WRITERS_H

#include "shader/ir/ir.h"
#include "shader/lanes/graph.h"

typedef struct sp_spirv_code {
    const uint32_t *words; // In the compilation's memory.
    size_t count;
    uint32_t
        location_words[2 * SP_MAX_VARYINGS]; // For each input's location; see sp_shader_variable.
} sp_spirv_code;

// SPIR-V 1.3 for Vulkan 1.1.
sp_spirv_code sp_write_spirv(const sp_ir_module *module);

// Shader model 5.0 HLSL, as lines that end with a line break, in the compilation's memory.
const char *sp_write_hlsl(const sp_ir_module *module);

// Fills a zeroed graph, which the caller frees even after a refusal.
void sp_write_lanes(const sp_ir_module *module, sp_graph *graph);

#endif
