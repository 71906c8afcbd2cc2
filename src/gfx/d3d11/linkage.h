// The HLSL that D3DCompile is given.
#ifndef SP_GFX_D3D11_LINKAGE_H
#define SP_GFX_D3D11_LINKAGE_H

#include "gfx/backend.h"

// One stage's source, released with free(). A vertex shader's outputs are arranged for the
// pipeline's pixel shader.
char *sp_d3d11_linked_source(const sp_linked_pipeline *linked, int stage);

#endif
