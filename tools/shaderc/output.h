// The C that one shader file becomes, gathered in memory.
#ifndef SP_SHADERC_OUTPUT_H
#define SP_SHADERC_OUTPUT_H

#include "base/text.h"
#include "shader/compiler.h"
#include "shaderc/names.h"

// Zero, with its first three members, is ready. The unit must be open for as long as it is used.
typedef struct sp_output {
    sp_unit *unit;
    const char *file_name;    // "room.hlsl"
    const char *given_prefix; // May be NULL.
    sp_names names;
    sp_text declarations; // For the header: structs and slots.
    sp_text entry_points; // For the header too.
    sp_text descriptors;  // Each sp_shader, with its SPIR-V and HLSL.
    sp_text cpu_code;     // Compiled once for each instruction set.
    sp_text programs;     // In its place, for a compiler that cannot take it.
} sp_output;

// Adds one of the unit's entry points, and gives the part of its name in C that follows the prefix.
bool sp_output_add(sp_output *output, sp_compiled *compiled, const char **identifier);

// Declares the unit's cbuffers and slots, after the last entry point.
bool sp_output_finish(sp_output *output);

// Writes the files that docs/shaders.md lists, each named `stem` and then its own ending.
bool sp_output_write(const sp_output *output, const char *stem);

// Removes them.
void sp_output_remove(const char *stem);

void sp_output_free(sp_output *output);

// Takes SPIR-V through every step, and drops the result. Any bytes are safe to give it.
bool sp_check_spirv(const void *bytes, size_t size);

#endif
