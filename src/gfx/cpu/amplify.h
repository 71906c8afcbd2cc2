// Draws that make geometry of their own.
#ifndef SP_GFX_CPU_AMPLIFY_H
#define SP_GFX_CPU_AMPLIFY_H

#include "gfx/cpu/device.h"

#define SP_CPU_GEOMETRY_ENTRIES
#define SP_CPU_FREE_GEOMETRY(device)

#endif
