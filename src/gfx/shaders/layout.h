// Whether C that was written for one shader still suits another.
#ifndef SP_GFX_SHADERS_LAYOUT_H
#define SP_GFX_SHADERS_LAYOUT_H

#include <southpaw/runtime/shader.h>

// Fails, naming the constant or resource, if `edited` would misread what a program gives to
// `original`. Constants may be renamed, or removed where that moves no others.
bool sp_check_same_layout(const sp_shader *original, const sp_shader *edited);

#endif
