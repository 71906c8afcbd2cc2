// The translator from SPIR-V to C for the CPU back end, which lives in cpu/.
#ifndef SP_SHADERC_TRANSLATE_H
#define SP_SHADERC_TRANSLATE_H

#include "base/text.h"
#include "shaderc/spirv_module.h"

// Appends C that defines `const sp_cpu_shader SP_PER_SIMD(symbol)` from a normalized module.
// The text is placed after batch.h and lanes.h, beside that of the file's other entry points, and
// compiled once for each instruction set. What can't be translated fails through sp_error().
bool sp_translate_to_c(const sp_spirv *module, const char *symbol, sp_text *out);

#endif
