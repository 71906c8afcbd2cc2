// What a normalized module reads and writes.
#ifndef SP_SHADERC_REFLECT_H
#define SP_SHADERC_REFLECT_H

#include "shaderc/declarations.h"

#include <southpaw/runtime/shader.h>

typedef struct sp_variable {
    uint32_t id;
    char semantic[SP_NAME_SIZE];
    sp_shader_variable description; // Without its semantic.
} sp_variable;

typedef struct sp_variables {
    sp_variable items[SP_MAX_VARYINGS];
    int count;
} sp_variables;

typedef struct sp_reflection {
    sp_shader shader; // Only its numbers and flags.
    sp_variables inputs;
    sp_variables outputs;
} sp_reflection;

// Also checks the limits that can be judged only after optimizing, and closes the gaps that unused
// inputs have left in the module's locations.
bool sp_reflect(sp_spirv *module, sp_reflection *out);

// The index of the word that holds a variable's Location, or 0.
uint32_t sp_location_word(const sp_spirv *module, uint32_t variable);

#endif
