// What the parts of the SPIR-V writer share.
#ifndef SP_SHADER_WRITERS_SPIRV_H
#define SP_SHADER_WRITERS_SPIRV_H

#include "shader/writers/spirv_words.h"

typedef uint32_t sp_spirv_components[4]; // Ids, or 0.

typedef struct sp_spirv_resource {
    uint32_t variable;
    uint32_t type;
    uint32_t hidden_zero; // For a cbuffer: an id to add to each register's number, or 0.
} sp_spirv_resource;

typedef struct sp_spirv_writer {
    const sp_ir_module *module;
    sp_assembler *assembler;
    uint32_t *ids; // For each instruction.
    sp_spirv_resource *resources;
    sp_spirv_components *inputs;
    sp_spirv_components *outputs;
    sp_spirv_words interface_variables;
    uint32_t location_words[SP_MAX_VARYINGS]; // Within the section of decorations.
    uint32_t main;
} sp_spirv_writer;

// The id of a value that has been written, or of any constant.
static inline uint32_t sp_spirv_value(sp_spirv_writer *w, sp_ir_value value)
{
    const sp_ir_instruction *at = sp_ir_at(w->module, value);
    return at->op == SP_IR_CONSTANT ? sp_spirv_constant(w->assembler, at->type, at->literal)
                                    : w->ids[value];
}

// --- spirv_varyings.c ---

// Declares the inputs, and loads them into `inputs`.
void sp_spirv_load_inputs(sp_spirv_writer *w);

// Declares the outputs, and stores `outputs` in them if the end of the function `is_reached`.
void sp_spirv_store_outputs(sp_spirv_writer *w, bool is_reached);

// --- spirv_resources.c ---

// Runs at the start of the function.
void sp_spirv_declare_resources(sp_spirv_writer *w, uint32_t set);

// Each writes an instruction of its kind, and returns its id.
uint32_t sp_spirv_uniform(sp_spirv_writer *w, const sp_ir_instruction *uniform);
uint32_t sp_spirv_access(sp_spirv_writer *w, const sp_ir_access *access);
uint32_t sp_spirv_result(sp_spirv_writer *w, const sp_ir_instruction *result);

#endif
