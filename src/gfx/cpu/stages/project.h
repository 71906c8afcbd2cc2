// From clip space to the screen. Every vertex goes through this, so shared edges meet exactly.
#ifndef SP_GFX_CPU_STAGES_PROJECT_H
#define SP_GFX_CPU_STAGES_PROJECT_H

#include "gfx/cpu/stages/worker.h"

#define SP_GUARD_LOW_SUBPIXEL ((float)SP_GUARD_LOW * SP_SUBPIXELS)
#define SP_GUARD_HIGH_SUBPIXEL ((float)SP_GUARD_HIGH * SP_SUBPIXELS)

// x and y in subpixels, not yet snapped, and depth.
SP_INLINE void sp_project(const sp_cpu_draw *draw, const sp_vf clip[4], sp_vf screen[3])
{
    sp_vf reciprocal = 1 / clip[3];
    SP_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        screen[axis] = clip[axis] * reciprocal * draw->scale[axis] + draw->offset[axis];
    }
}

#endif
