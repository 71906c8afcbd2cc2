// Splits a shader's inputs and outputs into scalars and vectors, each named for its semantic.
//
// The original variables become private. Inputs are copied into them as the shader starts, and
// outputs out of them as it returns, so each new variable is only ever loaded or stored whole.
#ifndef SP_SHADERC_INTERFACE_H
#define SP_SHADERC_INTERFACE_H

#include "shaderc/declarations.h"
#include "shaderc/rewriter.h"

typedef struct sp_interface {
    sp_rewriter *rewriter;
    bool from_hlsl;
    uint32_t locations[2]; // How many inputs and outputs have been given one.
    sp_words outputs;      // The new variables, in the order in which a walk meets them.
    bool writes_position;
} sp_interface;

bool sp_is_input_or_output(uint32_t storage_class);

// Emits the code for the start of the shader, and for before a return.
bool sp_copy_inputs(sp_interface *interface);
bool sp_copy_outputs(sp_interface *interface);

#endif
