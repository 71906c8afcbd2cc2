// The part of a vertex shader's HLSL that depends on the pixel shader.
//
// Direct3D passes values between stages by register, and gives out registers in order of
// declaration. Southpaw links by semantic, so a vertex shader must declare its outputs in the order
// of the pixel shader's inputs. Both start with SV_Position, and each varying has four components,
// so that none is packed with another. The vertex shader's text takes the rest from two macros, and
// defines them itself only if they are not defined before it.
//
// This needs nothing else of the compiler, so the Direct3D back end can use it.
#ifndef SP_SHADER_WRITERS_HLSL_OUTPUTS_H
#define SP_SHADER_WRITERS_HLSL_OUTPUTS_H

#include <southpaw/runtime/shader.h>

typedef struct sp_hlsl_macros {
    char text[64 + 64 * SP_MAX_VARYINGS];
} sp_hlsl_macros;

// "float", "int" and so on.
const char *sp_hlsl_scalar_name(sp_scalar_type type);

// Defines VARYINGS and SET_VARYINGS, so that each of `count` variables is given the vertex shader's
// output at the location in `sources`.
sp_hlsl_macros sp_hlsl_link_outputs(const sp_shader_variable *variables, const uint8_t *sources,
                                    int count);

#endif
