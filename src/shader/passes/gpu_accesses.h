// What the GPUs' passes do to the uses of textures and buffers.
#ifndef SP_SHADER_PASSES_GPU_ACCESSES_H
#define SP_SHADER_PASSES_GPU_ACCESSES_H

#include "shader/ir/build.h"

typedef struct sp_access_guard {
    const sp_ir_copier *copier;
    sp_ir_value *in_range; // For an ACCESS of the old module, a bool of the new one, or 0.
    sp_ir_value *sizes;    // For each resource, the latest SIZE of its top level.
} sp_access_guard;

sp_access_guard sp_begin_access_guard(const sp_ir_copier *copier);

// Each adds an instruction that has been translated, and takes the old module's ACCESS.
sp_ir_value sp_guard_access(sp_access_guard *guard, sp_ir_value value, sp_ir_access access);
sp_ir_value sp_guard_result(const sp_access_guard *guard, sp_ir_value access,
                            sp_ir_instruction result);

// Adds an access that has an effect, under a condition. If it has a result, this returns that, or
// zero where it is skipped, and sp_copy_result() passes it on.
sp_ir_value sp_use_only_if(sp_ir_module *to, sp_ir_value condition, const sp_ir_access *effect);

static inline sp_ir_value sp_copy_result(sp_ir_module *to, sp_ir_instruction result)
{
    return sp_ir_at(to, result.operands[0])->op == SP_IR_ACCESS ? sp_ir_add(to, result)
                                                                : result.operands[0];
}

#endif
