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

// --- hlsl_varyings.c ---

// Writes the structs of inputs and outputs, and the first line of the function.
void sp_hlsl_open_main(sp_hlsl_writer *w);

// Returns `outputs` from the function, and ends it.
void sp_hlsl_close_main(sp_hlsl_writer *w);

const char *sp_hlsl_input(const sp_hlsl_writer *w, const sp_ir_instruction *input);

// --- hlsl_resources.c ---

void sp_hlsl_declare_resources(sp_hlsl_writer *w);

const char *sp_hlsl_uniform(const sp_hlsl_writer *w, const sp_ir_instruction *uniform);

// Declares `name` with the results.
void sp_hlsl_access(sp_hlsl_writer *w, const sp_ir_access *access, const char *name);

#endif
