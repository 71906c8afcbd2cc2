// The passes over the IR. None changes the module that it takes.
#ifndef SP_SHADER_PASSES_PASSES_H
#define SP_SHADER_PASSES_PASSES_H

#include "shader/ir/build.h"

// Carries values through variables, takes the branches that constants decide, and unrolls loops.
// No POWER or REFUSE is left. A DISCARD is followed by an EXIT from the loop that it is in, unless
// that has both derivatives and a way out of its own.
sp_ir_module *sp_fold(const sp_ir_module *module);

// Removes what has no effect, and the inputs that are not read. A variable that is never indexed at
// run time becomes scalars. No IF_CONSTANT is left, the resources' `used` and the varyings'
// `location` are set, and the limits on both are checked. Writers take what this gives.
sp_ir_module *sp_prune(const sp_ir_module *module);

// Refuses a pruned module in which only some threads of a group may reach a barrier that waits.
void sp_check_barriers(const sp_ir_module *module);

// Part of a pruned module: only the effects that `keeps` accepts, and what they need. Its inputs,
// outputs, resources and traits stay as they are, so that it fits the same sp_shader.
sp_ir_module *sp_prune_to(const sp_ir_module *module, bool (*keeps)(const sp_ir_instruction *));

// Likewise, one side of a pruned hull shader's IF, with its OUTPUTs in no construct. Neither side
// reads SP_SYSTEM_PATCH_PHASE.
sp_ir_module *sp_hull_phase(const sp_ir_module *module, bool patch);

#endif
