// What the parts of the HLSL writer share.
#ifndef SP_SHADER_WRITERS_HLSL_H
#define SP_SHADER_WRITERS_HLSL_H

#include "shader/ir/ir.h"

typedef const char *sp_hlsl_components[4]; // Expressions, or NULL.

typedef struct sp_hlsl_writer {
    const sp_ir_module *module;
    sp_compilation *compilation;
    SP_LIST(char) text;
    int depth;                // Of indentation.
    const char **expressions; // For each instruction: its name, or the whole of it.
    sp_hlsl_components *outputs;
    bool is_patch_phase; // The module is a hull shader's patch constant function.
    bool *is_signed;     // For each resource: whether a groupshared variable is an array of int.
} sp_hlsl_writer;

// --- hlsl_text.c ---

// Adds an indented line.
SP_PRINTF(2) void sp_hlsl_line(sp_hlsl_writer *w, const char *format, ...);

// Adds text as it is.
void sp_hlsl_append(sp_hlsl_writer *w, const char *text);

const char *sp_hlsl_type_name(sp_ir_type type);
const char *sp_hlsl_literal(const sp_hlsl_writer *w, sp_ir_type type, uint32_t bits);

// A value that has been written, or any constant, in a form that can be any operator's operand.
const char *sp_hlsl_value(const sp_hlsl_writer *w, sp_ir_value value);

// `list` and then `item`, with a comma between. Either may be NULL.
const char *sp_hlsl_list(const sp_hlsl_writer *w, const char *list, const char *item);

// "float" for one component, "float2" for two, and so on.
const char *sp_hlsl_vector_name(const sp_hlsl_writer *w, const char *scalar, int components);

// A vector of as many of the values as there are, up to `most`, or NULL if there are none.
const char *sp_hlsl_vector(const sp_hlsl_writer *w, const char *scalar, const sp_ir_value *values,
                           int most);

// --- hlsl_entry.c ---

// Writes the structs that the functions take and give.
void sp_hlsl_declare_signatures(sp_hlsl_writer *w);

// Writes a function's attributes and its first line.
void sp_hlsl_open_function(sp_hlsl_writer *w);

// Returns `outputs` from the function, and ends it.
void sp_hlsl_close_function(sp_hlsl_writer *w);

// --- hlsl_inputs.c ---

// The input or output that is this system value, or NULL.
const sp_ir_varying *sp_hlsl_find_system(const sp_ir_varyings *list, sp_system_value system);

// Writes the struct Input, if there is one, of any but a domain shader.
void sp_hlsl_declare_inputs(sp_hlsl_writer *w);

// All the parameters but a geometry shader's streams, or NULL.
const char *sp_hlsl_input_parameters(const sp_hlsl_writer *w);

// The value of an INPUT or an OUTPUT_POINT.
const char *sp_hlsl_input(const sp_hlsl_writer *w, const sp_ir_instruction *input);

// --- hlsl_varyings.c ---

// Writes the structs Point and Patch, which pass from a hull shader to a domain shader.
void sp_hlsl_declare_patch(sp_hlsl_writer *w);

// Writes the struct Outputn for each stream of any other shader with outputs.
void sp_hlsl_declare_outputs(sp_hlsl_writer *w);

// The struct that the function gives, or adds to a stream; NULL if there is none.
const char *sp_hlsl_output_type(const sp_hlsl_writer *w, int stream);

// Declares one as `output`, and moves the stream's `outputs` into it.
void sp_hlsl_gather_outputs(sp_hlsl_writer *w, int stream);

// --- hlsl_resources.c ---

void sp_hlsl_declare_resources(sp_hlsl_writer *w);

const char *sp_hlsl_resource_name(const sp_hlsl_writer *w, const sp_ir_resource *resource);

// Whether it holds words, and not texels.
static inline bool sp_hlsl_holds_words(const sp_ir_resource *resource)
{
    return resource->in_group || resource->view_kind == SP_VIEW_RAW ||
           resource->view_kind == SP_VIEW_STRUCTURED;
}

const char *sp_hlsl_uniform(const sp_hlsl_writer *w, const sp_ir_instruction *uniform);

// --- hlsl_textures.c and hlsl_memory.c. These declare `name` with the results, as a vector. ---

void sp_hlsl_access_texels(sp_hlsl_writer *w, const sp_ir_access *access, const char *name);
void sp_hlsl_access_words(sp_hlsl_writer *w, const sp_ir_access *access, const char *name);

// An ATOMIC on `place`, an element whose type is int if `is_signed` and otherwise uint.
void sp_hlsl_atomic(sp_hlsl_writer *w, const sp_ir_access *access, const char *place,
                    bool is_signed, const char *name);

// Sets `is_signed`.
void sp_hlsl_choose_signs(sp_hlsl_writer *w);

void sp_hlsl_barrier(sp_hlsl_writer *w, sp_ir_barriers barriers);

#endif
