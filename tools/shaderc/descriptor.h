// Writes the definition of an sp_shader.
#ifndef SP_SHADERC_DESCRIPTOR_H
#define SP_SHADERC_DESCRIPTOR_H

#include "shaderc/reflect.h"

typedef struct sp_descriptor {
    const char *symbol;
    const char *name;
    const sp_reflection *reflection;
    const sp_spirv *vulkan;
    const char *hlsl;
} sp_descriptor;

// The text uses the macros of runtime/generated.h.
void sp_write_descriptor(const sp_descriptor *descriptor, sp_text *out);

#endif
