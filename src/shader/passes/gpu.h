// The passes that only GPUs need. Each takes a pruned module and leaves it as it is.
#ifndef SP_SHADER_PASSES_GPU_H
#define SP_SHADER_PASSES_GPU_H

#include "shader/ir/build.h"

typedef enum sp_gpu_language {
    SP_GPU_SPIRV = 1,
    SP_GPU_HLSL = 2,
} sp_gpu_language;

// Leaves only operations that give the IR's result when they are written as the language's own.
// - No INT_DIVIDE, INT_REMAINDER, DIVIDE_SHARED, FROM_HALF, TO_HALF, DDX_COARSE or DDY_COARSE is
//   left, and for HLSL no COUNT_BITS, REVERSE_BITS or HIGHEST_BIT.
// - A UNIFORM is a word, a FETCH has no OFFSET, and no texel or word is out of range.
// - A pixel shader may gain the input SP_SYSTEM_POSITION.
const sp_ir_module *sp_guard_for_gpu(const sp_ir_module *module, sp_gpu_language language);

// Makes each EXIT leave only the innermost LOOP or BLOCK, as `break` does.
const sp_ir_module *sp_shorten_exits(const sp_ir_module *module);

// For a DISCARD that stops the pixel at once, as SPIR-V's OpKill does: delays it until the other
// pixels of the quad have no more need of this one.
const sp_ir_module *sp_delay_discards(const sp_ir_module *module);

#endif
