// The HLSL compiler, as a library.
//
//     HLSL -> front/ -> ir/ -> passes/ -> writers/ -+-> SPIR-V, for Vulkan
//                                                   +-> HLSL, for D3DCompile
//                                                   +-> lanes/ -> C, or a program to interpret
#ifndef SP_SHADER_COMPILER_H
#define SP_SHADER_COMPILER_H

#include "shader/ir/ir.h"
#include "shader/lanes/graph.h"

// What all the entry points of a file share.
typedef struct sp_unit {
    sp_compilation compilation;
    SP_LIST(sp_shader_declaration) declarations;
    SP_LIST(sp_shader_member) members;
    SP_LIST(sp_shader_file) files; // Those that were read, even if the unit then failed to open.
    SP_LIST(const char *) absent;  // Where an include that was not found was looked for.
    sp_shader_desc origin;         // A copy with absolute paths, and no entry, stage or logger.
    struct sp_program *program;    // The front end's.
} sp_unit;

typedef struct sp_entry_point {
    const char *name;
    sp_stages stage;
    const struct sp_entry_source *source; // The front end's.
} sp_entry_point;

typedef SP_LIST(sp_entry_point) sp_entry_points;

// One entry point for every back end.
typedef struct sp_compiled {
    sp_arena arena;   // Holds all that `shader` points to, so that it outlives its unit.
    sp_shader shader; // Complete, but for `cpu`.
    sp_graph graph;   // For the CPU.
} sp_compiled;

// Reads and checks a whole file, ignoring the descriptor's entry and stage. Call sp_unit_close()
// whether or not this succeeds. The unit must not move.
bool sp_unit_open(sp_unit *unit, const sp_shader_desc *desc);
void sp_unit_close(sp_unit *unit);

// Finds the entry points with these names, which end with NULL, or all if `names` is NULL or empty.
// It finds at least one, or fails.
bool sp_unit_find_entries(sp_unit *unit, const char *const *names, sp_entry_points *found);

// Finds the one entry point that an sp_shader_desc's `entry` and `stage` mean.
bool sp_unit_find_entry(sp_unit *unit, const char *name, sp_stages stage, sp_entry_point *found);

// Call sp_compiled_free() whether or not these succeed.
bool sp_compile_entry(sp_unit *unit, const sp_entry_point *entry, sp_compiled *compiled);

// The same for a module that another front end has made, in a unit whose compilation, declarations
// and members it has filled in itself.
bool sp_compile_module(sp_unit *unit, sp_ir_module *module, const char *entry_name,
                       sp_compiled *compiled);

void sp_compiled_free(sp_compiled *compiled);

#endif
