// Queries.
#ifndef SP_GFX_CPU_QUERY_H
#define SP_GFX_CPU_QUERY_H

#include "gfx/cpu/device.h"

#define SP_CPU_PIXEL_ENTRIES
#define SP_CPU_FREE_PIXELS(device)

#endif
