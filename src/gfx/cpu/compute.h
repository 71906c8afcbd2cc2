// Dispatches.
#ifndef SP_GFX_CPU_COMPUTE_H
#define SP_GFX_CPU_COMPUTE_H

#include "gfx/cpu/device.h"

#define SP_CPU_COMPUTE_ENTRIES
#define SP_CPU_FREE_COMPUTE(device)

#endif
