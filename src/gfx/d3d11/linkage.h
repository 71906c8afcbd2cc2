// The HLSL that D3DCompile is given.
#ifndef SP_GFX_D3D11_LINKAGE_H
#define SP_GFX_D3D11_LINKAGE_H

#include "gfx/backend.h"

// The macros that fit one stage to the rest of its pipeline, released with free(). Equal macros
// and an equal shader make equal bytecode.
char *sp_d3d11_link_macros(const sp_linked_pipeline *linked, int stage);

// Those macros, and more that declare the texels of some `u` registers as unorm.
char *sp_d3d11_unorm_macros(const char *macros, uint32_t slot_mask);

// Macros and then the shader's text, released with free().
char *sp_d3d11_linked_source(const sp_shader *shader, const char *macros);

// The stage before the rasterizer, whose outputs can be streamed.
int sp_d3d11_last_stage(const sp_linked_pipeline *linked);

// For each stream element, the n of the semantic TEXCOORDn that holds it, or -1 for SV_Position.
void sp_d3d11_stream_semantics(const sp_linked_pipeline *linked,
                               int numbers[SP_MAX_STREAM_ELEMENTS]);

#endif
