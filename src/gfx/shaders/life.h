// Keeping run-time shaders alive while pipelines use them, on any thread.
#ifndef SP_GFX_SHADERS_LIFE_H
#define SP_GFX_SHADERS_LIFE_H

#include "base/arena.h"

#include <southpaw/runtime/shader.h>

// A copy of a shader that takes over the arena which it points into, leaving `arena` empty. It is
// ended with sp_shader_destroy(). NULL on failure.
sp_shader *sp_shader_adopt(const sp_shader *shader, sp_arena *arena);

// These do nothing to NULL, or to a built shader.
void sp_shader_retain(const sp_shader *shader);
void sp_shader_release(const sp_shader *shader);

// Whether sp_shader_destroy() has been called on a shader that something still retains.
bool sp_shader_is_destroyed(const sp_shader *shader);

#endif
