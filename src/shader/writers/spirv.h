// What the parts of the SPIR-V writer share.
#ifndef SP_SHADER_WRITERS_SPIRV_H
#define SP_SHADER_WRITERS_SPIRV_H

#include "shader/writers/spirv_layout.h"
#include "shader/writers/spirv_words.h"

typedef struct sp_spirv_resource {
    uint32_t storage;
    uint32_t type;
    uint32_t variable;
    uint32_t hidden_zero; // For a cbuffer: an id to add to each register's number, or 0.
} sp_spirv_resource;

// Where an input or output is: a variable, or an element of one that is an array.
typedef struct sp_spirv_port {
    uint32_t variable; // 0 if Vulkan has no place for it.
    uint32_t storage;
    uint32_t element; // The id of its index, or 0.
    uint32_t type;    // As declared, which differs from the IR's for signed integers.
    sp_ir_type value_type;
    uint32_t components;
    uint32_t values[4]; // The ids that were loaded or are to be stored, or 0.
} sp_spirv_port;

typedef struct sp_spirv_writer {
    const sp_ir_module *module;
    sp_assembler *assembler;
    uint32_t *ids; // For each instruction.
    sp_spirv_resource *resources;
    sp_spirv_port *inputs;
    sp_spirv_port *outputs;
    uint32_t built_ins[2][SP_SYSTEM_COUNT]; // The variables of the inputs, and of the outputs.
    sp_spirv_words interface_variables;
    uint32_t location_words[2 * SP_MAX_VARYINGS]; // Within the section of decorations.
    uint32_t main;
    uint32_t glsl;
    uint32_t point;   // A hull shader's SV_OutputControlPointID.
    uint32_t emitted; // The variable that counts a geometry shader's vertices.
    uint32_t layers;  // The pass's, once it is needed.
} sp_spirv_writer;

// The id of a value that has been written, or of any constant.
static inline uint32_t sp_spirv_value(sp_spirv_writer *w, sp_ir_value value)
{
    const sp_ir_instruction *at = sp_ir_at(w->module, value);
    return at->op == SP_IR_CONSTANT ? sp_spirv_constant(w->assembler, at->type, at->literal)
                                    : w->ids[value];
}

static inline sp_ir_type sp_spirv_held_as(sp_scalar_type type)
{
    return type == SP_SCALAR_FLOAT ? SP_IR_FLOAT : SP_IR_WORD;
}

static inline const sp_spirv_resource *sp_spirv_resource_of(const sp_spirv_writer *w,
                                                            sp_ir_value handle)
{
    return &w->resources[sp_ir_resource_of(w->module, handle) - w->module->resources.items];
}

// --- spirv_code.c ---

// Writes a module's instructions, and returns whether their end is reached.
bool sp_spirv_write_code(sp_spirv_writer *w, const sp_ir_module *module);

// A branch that the IR does not have. The first returns what the second takes.
uint32_t sp_spirv_begin_if(sp_assembler *a, uint32_t condition);
void sp_spirv_end_if(sp_assembler *a, uint32_t merge);

// --- spirv_varyings.c ---

sp_spirv_port sp_spirv_declare_port(sp_spirv_writer *w, uint32_t storage,
                                    const sp_ir_varying *varying);

// A built-in scalar that is no system value.
sp_spirv_port sp_spirv_declare_extra(sp_spirv_writer *w, uint32_t storage, uint32_t number,
                                     sp_ir_type type);

uint32_t sp_spirv_point_to(sp_assembler *a, const sp_spirv_port *port);

// --- spirv_inputs.c ---

// Also loads those that do not belong to a vertex of a primitive.
void sp_spirv_declare_inputs(sp_spirv_writer *w);

// Writes an INPUT or an OUTPUT_POINT, and returns its id.
uint32_t sp_spirv_input(sp_spirv_writer *w, const sp_ir_instruction *input);

// --- spirv_outputs.c ---

void sp_spirv_declare_outputs(sp_spirv_writer *w);

// Stores the `values` of a hull shader's outputs for the patch, or else of all the others.
void sp_spirv_store_outputs(sp_spirv_writer *w, bool of_patch);

void sp_spirv_emit(sp_spirv_writer *w, uint32_t stream);
void sp_spirv_cut(sp_spirv_writer *w, uint32_t stream);

// --- spirv_resources.c ---

// Runs at the start of the function.
void sp_spirv_declare_resources(sp_spirv_writer *w);

// Each writes an instruction of its kind, and returns its id.
uint32_t sp_spirv_uniform(sp_spirv_writer *w, const sp_ir_instruction *uniform);
uint32_t sp_spirv_access(sp_spirv_writer *w, const sp_ir_access *access);
uint32_t sp_spirv_result(sp_spirv_writer *w, const sp_ir_instruction *result);

// --- spirv_images.c ---

uint32_t sp_spirv_image_type(sp_assembler *a, const sp_ir_resource *view);
uint32_t sp_spirv_use_image(sp_spirv_writer *w, const sp_ir_access *access);

// --- spirv_memory.c ---

uint32_t sp_spirv_use_words(sp_spirv_writer *w, const sp_ir_access *access);

// Carries out an ATOMIC on the scalar of `type` at `pointer`.
uint32_t sp_spirv_atomic(sp_spirv_writer *w, const sp_ir_access *access, uint32_t pointer,
                         uint32_t type);

void sp_spirv_barrier(sp_assembler *a, uint32_t barriers);

#endif
