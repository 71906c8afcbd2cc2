// Writes a schedule as a C function.
#ifndef SP_SHADER_LANES_EMIT_H
#define SP_SHADER_LANES_EMIT_H

#include "base/text.h"
#include "shader/lanes/schedule.h"

// Appends `static void SYMBOL_PART(const sp_batch *)`.
bool sp_emit_function(const sp_schedule *schedule, const char *symbol, const char *part,
                      sp_text *out);

#endif
