// Describes a compiled module as an sp_shader, in memory that outlives its unit.
#ifndef SP_SHADER_DESCRIBE_H
#define SP_SHADER_DESCRIBE_H

#include "shader/compiler.h"
#include "shader/writers/writers.h"

// Fills in `compiled->shader`, but for `cpu`. It runs inside sp_attempt().
void sp_describe_module(sp_unit *unit, const sp_ir_module *module, const char *entry_name,
                        sp_spirv_code spirv, const char *hlsl, sp_compiled *compiled);

#endif
