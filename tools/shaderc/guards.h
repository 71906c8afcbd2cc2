// Gives GPUs Direct3D's results where SPIR-V defines none.
#ifndef SP_SHADERC_GUARDS_H
#define SP_SHADERC_GUARDS_H

#include "shaderc/gpu.h"
#include "shaderc/rewriter.h"

// Emits one instruction of a function, or the code that stands for it.
void sp_emit_guarded(sp_rewriter *rewriter, const sp_instruction *instruction, sp_gpu_api api);

#endif
