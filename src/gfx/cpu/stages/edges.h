// Edge functions, in exact integers.
#ifndef SP_GFX_CPU_STAGES_EDGES_H
#define SP_GFX_CPU_STAGES_EDGES_H

#include "gfx/cpu/stages/worker.h"

// For edges that grow by dx and dy with each subpixel, their values at (x, y) from a corner, in
// units of 256 and negative outside. A point on an edge is inside only if that is a left or a top
// edge (D3D11.3, 3.4.2.1). A value too great for 31 bits is cut to one that keeps its sign across a
// tile.
SP_INLINE sp_vi sp_edges_at(sp_vi dx, sp_vi dy, sp_vi x, sp_vi y)
{
    // The whole product has 46 bits. Whole pixels and the rest, taken apart, each need only 32.
    sp_vi pixels_x = (x + SP_SUBPIXELS / 2) >> SP_SUBPIXEL_SHIFT;
    sp_vi pixels_y = (y + SP_SUBPIXELS / 2) >> SP_SUBPIXEL_SHIFT;
    // All ones, which takes one off, for an edge that is neither left (dx > 0) nor top (dy > 0).
    sp_vi excluded = dx - (dy > 0) <= 0;
    sp_vi rest = dx * (x - pixels_x * SP_SUBPIXELS) + dy * (y - pixels_y * SP_SUBPIXELS) + excluded;
    sp_vu wrapped = (sp_vu)dx * (sp_vu)pixels_x + (sp_vu)dy * (sp_vu)pixels_y +
                    (sp_vu)(rest >> SP_SUBPIXEL_SHIFT);

    // Floats say whether that has wrapped around, and what its sign should be.
    sp_vf estimate = sp_to_float(dx) * sp_to_float(x) + sp_to_float(dy) * sp_to_float(y);
    sp_vi limit = ((sp_vi)estimate & INT32_MIN) | 1 << 30;
    return sp_select_int(sp_abs(estimate) < 0x1p30f * SP_SUBPIXELS, (sp_vi)wrapped, limit);
}

// Twice the area, positive if clockwise. The products have up to 46 bits, which doubles hold.
SP_INLINE sp_vf sp_triangle_area(const sp_vi x[3], const sp_vi y[3])
{
    typedef double doubles __attribute__((vector_size(SP_LANES * 8)));
    doubles area = __builtin_convertvector(x[1] - x[0], doubles) *
                       __builtin_convertvector(y[2] - y[0], doubles) -
                   __builtin_convertvector(x[2] - x[0], doubles) *
                       __builtin_convertvector(y[1] - y[0], doubles);
    return __builtin_convertvector(area, sp_vf);
}

#endif
