// Arithmetic that GPUs lack or leave undefined, in terms of what they all do alike.
#ifndef SP_SHADER_PASSES_GPU_ARITHMETIC_H
#define SP_SHADER_PASSES_GPU_ARITHMETIC_H

#include "shader/passes/gpu.h"

// Adds instructions that give an expression's value, or returns 0 if it is right as it is.
sp_ir_value sp_guard_arithmetic(sp_ir_module *module, const sp_ir_instruction *expression,
                                sp_gpu_language language);

#endif
