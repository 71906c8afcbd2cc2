// Adapts a normalized module to a GPU's API.
#ifndef SP_SHADERC_GPU_H
#define SP_SHADERC_GPU_H

#include "base/text.h"
#include "shaderc/spirv_module.h"

typedef enum sp_gpu_api {
    SP_GPU_VULKAN,
    SP_GPU_DIRECT3D, // What sp_write_hlsl() takes.
} sp_gpu_api;

// The result has no names or lines, and its variables keep their ids.
bool sp_adapt_to_gpu(const sp_spirv *module, sp_gpu_api api, sp_spirv *out);

// Appends shader model 5.0 HLSL, through SPIRV-Cross. The module must be valid.
bool sp_write_hlsl(const sp_spirv *module, const char *name, sp_text *out);

#endif
