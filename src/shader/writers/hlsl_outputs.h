// The parts of a shader's HLSL that depend on its neighbours in a pipeline.
//
// Direct3D passes values between stages by register, and gives out registers in order of
// declaration. Southpaw links by semantic, so a shader must declare its outputs in the order of the
// next one's inputs. Both start with SV_Position, and each varying has four components, so that
// none is packed with another. There are two exceptions:
//
// - A geometry shader may emit only 1024 components, so it and its pixel shader declare exactly
//   those that are read, with the same modifiers, which makes both sides pack alike.
// - A domain shader must declare all that its hull shader writes, so there it is the inputs that
//   give way.
//
// A shader's text takes these parts from macros, and defines them itself only if they are not
// defined before it. This needs nothing else of the compiler, so the Direct3D back end can use it.
#ifndef SP_SHADER_WRITERS_HLSL_OUTPUTS_H
#define SP_SHADER_WRITERS_HLSL_OUTPUTS_H

#include <southpaw/runtime/shader.h>

// Stands before the text of a pixel shader that follows a geometry shader.
#define SP_HLSL_EXACT_INPUTS "#define WIDTH(components) components\n"

// Before a hull or domain shader, with the number of control points that it is given.
#define SP_HLSL_POINTS "#define POINTS %d\n"

// Before a shader that reads a UNORM format through the `u` register with this number. To read one
// as plain floats is undefined.
#define SP_HLSL_UNORM "#define RANGE%d unorm\n"

enum {
    // The next stage's varyings, its layer and primitive, and those that are only streamed.
    SP_HLSL_MAX_OUTPUTS = SP_MAX_VARYINGS + 2 + SP_MAX_STREAM_ELEMENTS,
    SP_HLSL_ZEROS = -1,
};

typedef struct sp_hlsl_macros {
    char text[256 + 160 * SP_HLSL_MAX_OUTPUTS];
} sp_hlsl_macros;

// The output at index n of a list has the semantic TEXCOORDn, unless it is a system value. A pixel
// shader reads the layer as an ordinary value, since Direct3D links it only if it is written.
typedef struct sp_hlsl_output {
    sp_system_value system; // NONE, LAYER, PRIMITIVE_ID, or POSITION for a copy of that.
    sp_shader_variable variable;
    int source; // SP_HLSL_ZEROS, or else the shader's own output: the one at this location.
} sp_hlsl_output;

// "float", "int" and so on.
const char *sp_hlsl_scalar_name(sp_scalar_type type);

// The modifiers of a pixel shader's input, each with a space after it.
const char *sp_hlsl_interpolation(const sp_shader_variable *variable);

// Defines VARYINGSn and SET_VARYINGSn for each stream of a vertex, domain or geometry shader.
sp_hlsl_macros sp_hlsl_link_outputs(sp_stages stage, int streams, const sp_hlsl_output *outputs,
                                    int count);

// Defines POINT_VARYINGS and PATCH_VARYINGS from a hull shader's outputs, and INPUTn as the one at
// `sources[n]`.
sp_hlsl_macros sp_hlsl_link_patch(const sp_shader_variable *outputs, int output_count,
                                  const uint8_t *sources, int source_count);

#endif
