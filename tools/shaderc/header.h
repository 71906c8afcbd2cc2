// Writes the C view of a shader file's cbuffers and registers.
#ifndef SP_SHADERC_HEADER_H
#define SP_SHADERC_HEADER_H

#include "shaderc/declarations.h"

// Appends a struct for each cbuffer in `module`, and the slot of everything declared.
bool sp_write_declarations(const sp_spirv *module, const sp_declarations *declarations,
                           const char *prefix, sp_text *out);

// Appends text with an underscore for each run of characters that a C name cannot have.
void sp_write_identifier(sp_text *out, const char *text, size_t length);

#endif
