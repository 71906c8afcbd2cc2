// SPIR-V from another compiler, as a second front end. Any bytes are safe to give it.
#ifndef SP_SHADERC_SPIRV_READ_H
#define SP_SHADERC_SPIRV_READ_H

#include "shader/compiler.h"

enum {
    SP_SPIRV_MAX_BYTES = 64 << 20
};

// Compiles a module's one entry point, and fills in a zeroed unit's declarations and members. Call
// sp_compiled_free() and sp_unit_close() whether or not this succeeds.
bool sp_compile_spirv(sp_unit *unit, const char *path, const void *bytes, size_t size,
                      sp_compiled *compiled);

#endif
