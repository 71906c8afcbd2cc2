// Writes the definitions of a file's sp_shaders.
#ifndef SP_SHADERC_DESCRIPTOR_H
#define SP_SHADERC_DESCRIPTOR_H

#include "base/text.h"

#include <southpaw/runtime/shader.h>

// Appends what all the entry points of a file share: its declarations, and how to compile it again.
// Any of them can be given.
void sp_write_shared_tables(const sp_shader *shader, const char *prefix, sp_text *out);

// Appends one entry point, after those tables. The text uses the macros of runtime/generated.h.
void sp_write_descriptor(const sp_shader *shader, const char *prefix, const char *symbol,
                         sp_text *out);

#endif
