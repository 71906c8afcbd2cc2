// The outside programs: glslc, which reads HLSL, and spirv-opt. Nothing else runs them.
#ifndef SP_SHADERC_TOOLCHAIN_H
#define SP_SHADERC_TOOLCHAIN_H

#include "base/text.h"
#include "shaderc/spirv_module.h"

#include <southpaw/gfx.h>

typedef struct sp_toolchain {
    const char *glslc;
    const char *spirv_opt;
    const char *scratch; // The start of the paths of temporary files, which each call removes.
} sp_toolchain;

// Expands the macros and conditions of HLSL that has no #include left.
bool sp_preprocess_hlsl(const sp_toolchain *tools, const sp_text *source, sp_text *out);

// Compiles one entry point into one function. What glslc warns about is added to `warnings`.
bool sp_compile_hlsl(const sp_toolchain *tools, const sp_text *source, sp_stages stage,
                     const char *entry_point, sp_text *warnings, sp_spirv *out);

// Validates a module and inlines its functions.
bool sp_inline_spirv(const sp_toolchain *tools, const sp_spirv *module, sp_spirv *out);

// Validates and optimizes a module, and splits its arrays of textures and samplers.
bool sp_optimize_spirv(const sp_toolchain *tools, const sp_spirv *module, sp_spirv *out);

#endif
