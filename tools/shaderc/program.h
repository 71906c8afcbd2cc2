// The C that one shader file becomes, gathered in memory.
#ifndef SP_SHADERC_PROGRAM_H
#define SP_SHADERC_PROGRAM_H

#include "shaderc/declarations.h"

typedef struct sp_program {
    const char *file_name; // "room.hlsl"
    const char *prefix;    // "room"
    sp_text declarations;  // For the header.
    sp_text descriptors;   // Each sp_shader, with its SPIR-V and HLSL.
    sp_text cpu_code;      // Compiled once for each instruction set.
} sp_program;

// Adds an entry point from its normalized module. `with_hlsl` needs a valid module; without it, any
// is safe.
bool sp_program_add(sp_program *program, sp_spirv *module, const char *name, bool with_hlsl);

// Writes the files that docs/shaders.md lists, each named `stem` and then its own ending.
bool sp_program_write(const sp_program *program, const char *stem);

// Removes them.
void sp_program_remove(const char *stem);

void sp_program_free(sp_program *program);

// Takes SPIR-V through every step that runs no other project's code, and drops the result. Any
// bytes are safe to give it.
bool sp_check_spirv(const void *bytes, size_t size);

#endif
