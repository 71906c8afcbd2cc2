// Compiles HLSL, and checks what the compiler says of it.
#ifndef SP_TESTS_SHADER_DIAGNOSTICS_H
#define SP_TESTS_SHADER_DIAGNOSTICS_H

#include "support/support.h"

#include "base/memory.h"

#include <southpaw/shader.h>

// Fails unless the source compiles, or is refused, with a warning or an error that holds `message`.
// An empty message asks for silence.
void check_source(const char *source, const char *message, bool compiles);

#endif
