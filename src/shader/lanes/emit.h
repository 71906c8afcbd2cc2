// Writes a schedule as a C function.
#ifndef SP_SHADER_LANES_EMIT_H
#define SP_SHADER_LANES_EMIT_H

#include "base/text.h"
#include "shader/lanes/schedule.h"

// Appends `static void SYMBOL_PART(const sp_batch *)`.
bool sp_emit_function(const sp_schedule *schedule, const char *symbol, const char *part,
                      sp_text *out);

// These append the members that are not rows, as designated initializers.
void sp_write_texture_op(const sp_texture_op *op, sp_text *out);
void sp_write_call(const sp_call *call, sp_text *out);

#endif
