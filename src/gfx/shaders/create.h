// Compiling at run time. Whatever refers to this links the compiler.
#ifndef SP_GFX_SHADERS_CREATE_H
#define SP_GFX_SHADERS_CREATE_H

#include "shader/compiler.h"

// sp_shader_create() for a valid descriptor, which leaves in a zeroed `unit` the files that were
// read and looked for. Call sp_unit_close() whether or not this succeeds.
sp_shader *sp_shader_compile(const sp_shader_desc *desc, sp_unit *unit);

#endif
