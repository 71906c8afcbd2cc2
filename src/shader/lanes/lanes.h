// The two ways from a graph to code that the CPU back end can call. They give the same bytes.
#ifndef SP_SHADER_LANES_LANES_H
#define SP_SHADER_LANES_LANES_H

#include "base/arena.h"
#include "base/text.h"
#include "shader/lanes/graph.h"

#include <southpaw/runtime/shader.h>

// Appends to `code` C that defines the sp_cpu_shader SP_PER_SIMD(symbol), and goes after batch.h
// and lanes.h. Appends to `data` C that defines sp_interpreted_SYMBOL, and goes after program.h.
bool sp_write_c(sp_graph *graph, sp_stages stage, const char *symbol, sp_text *code, sp_text *data);

// Fills `shader->cpu` for every instruction set of this processor family, by `shader->stage`. All
// that it points to is in the arena, so the graph can then be freed. The library has this, and
// the tool has not.
bool sp_prepare_to_interpret(sp_graph *graph, sp_arena *arena, sp_shader *shader);

#endif
