// Writes a schedule as a C function.
#ifndef SP_SHADERC_CPU_EMIT_H
#define SP_SHADERC_CPU_EMIT_H

#include "shaderc/cpu/schedule.h"
#include "shaderc/text.h"

// Appends `static void SYMBOL_PART(const sp_batch *)`.
bool sp_emit_function(const sp_schedule *schedule, const char *symbol, const char *part,
                      sp_text *out);

#endif
