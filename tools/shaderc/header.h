// Writes the C view of a shader file's cbuffers and registers.
#ifndef SP_SHADERC_HEADER_H
#define SP_SHADERC_HEADER_H

#include "base/text.h"
#include "shader/compiler.h"
#include "shaderc/names.h"

// Appends a struct for each cbuffer, and the slot of everything declared. It runs within an
// attempt of the unit's compilation.
void sp_write_declarations(const sp_unit *unit, sp_names *names, sp_text *out);

#endif
