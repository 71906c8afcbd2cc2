// Matching a vertex layout and two shaders to each other, by semantic.
#ifndef SP_GFX_LINK_H
#define SP_GFX_LINK_H

#include "gfx/backend.h"

// Fills in the shaders, elements, slots and varying sources.
bool sp_link_shaders(const sp_pipeline_desc *desc, sp_linked_pipeline *linked);

#endif
