// Writes the HLSL that glslc compiles.
#ifndef SP_SHADERC_PREPARE_H
#define SP_SHADERC_PREPARE_H

#include "shaderc/outline.h"

// A cbuffer that holds the integer 1, which glslc cannot know and normalizing removes. Multiplying
// by it keeps glslc from working out a remainder, with the wrong sign. It also marks an operand of
// mul(), which glslc does not tell apart from `*` on two matrices.
#define SP_OPAQUE_CBUFFER "sp_opaque"

// The entry point of sp_write_probe(), and the start of the names of the members that it adds.
#define SP_PROBE "sp_probe"

// The source, with Direct3D's defaults and without what glslc refuses or gets wrong.
void sp_write_prepared(sp_outline *outline, sp_text *out);

// The same, with a pixel shader that uses every cbuffer, since glslc drops those that are unused.
bool sp_write_probe(sp_outline *outline, sp_text *out);

#endif
