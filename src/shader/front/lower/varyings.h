// What the files share that join an entry point to the stages before and after it.
#ifndef SP_SHADER_FRONT_LOWER_VARYINGS_H
#define SP_SHADER_FRONT_LOWER_VARYINGS_H

#include "shader/front/lower/lowering.h"

// Which of a stage's inputs or outputs a declaration stands for. Zero is the plain ones.
typedef struct sp_port {
    bool is_output;
    bool is_of_patch;  // A patch constant function's, or what a domain shader has beside its patch.
    sp_ir_value point; // The vertex or control point that is read.
    int stream;
} sp_port;

// The system values that are computed from others.
typedef enum sp_derivation {
    SP_DERIVE_NOTHING,
    SP_DERIVE_DISPATCH_THREAD,
    SP_DERIVE_GROUP_INDEX,
    SP_DERIVE_SIGN, // Direct3D 9's VFACE.
} sp_derivation;

// What the semantic of one vector means.
typedef struct sp_meaning {
    sp_ir_varying varying;
    sp_base base; // In the IR.
    sp_derivation derivation;
    sp_depth_bound depth_bound;
    sp_system_value distance; // Each component is also an output of this kind.
    const char *obstacle;     // Why it is refused.
} sp_meaning;

// semantics.c

// `declared` has the semantic and the number of components. `spelling` is the source's.
sp_meaning sp_meaning_of(sp_lowering *lowering, sp_port port, sp_shader_variable declared,
                         sp_base base, unsigned modifiers, const char *spelling);

// A component of a system input, which is added if it is new.
sp_ir_value sp_read_system(sp_ir_module *module, sp_system_value system, uint32_t component);

sp_ir_value sp_derive_input(sp_ir_module *module, sp_derivation derivation, uint32_t component);

// The index of the same input or output, or the list's count if there is none.
uint32_t sp_find_varying(sp_compilation *compilation, const sp_ir_varyings *list,
                         const sp_ir_varying *wanted);

// varyings.c: `type` is the declaration's own, or that of its points or its stream's vertices.

// Reads inputs, or a point of the outputs that are declared.
sp_value sp_read_varyings(sp_lowering *lowering, sp_port port, const sp_variable *declaration,
                          const sp_type *type);
void sp_declare_outputs(sp_lowering *lowering, sp_port port, const sp_variable *declaration,
                        const sp_type *type);
void sp_write_outputs(sp_lowering *lowering, sp_port port, const sp_variable *declaration,
                      sp_value value);

// Gives a vertex shader that has no position the one that its other outputs imply, if any.
void sp_complete_outputs(sp_lowering *lowering);

// streams.c

// Declares a geometry shader's outputs, and fills in the traits that its parameters give.
void sp_declare_streams(sp_lowering *lowering);

// What a parameter that is a stream holds.
sp_value sp_stream_handle(sp_lowering *lowering, const sp_variable *parameter);

// patches.c

// The place of a parameter that is a primitive's vertices or a patch, or else NULL.
const sp_place *sp_place_of_points(sp_lowering *lowering, const sp_variable *parameter,
                                   bool in_patch_function);

// How many factors of a kind, of the edges or the inside, a domain has.
int sp_factor_count(sp_domain domain, sp_system_value kind);

// Refuses a hull shader whose tessellation factors are not those of its domain.
void sp_check_factors(sp_lowering *lowering, const sp_function *patch_function);

#endif
