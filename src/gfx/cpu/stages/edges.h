// Edge functions, in exact integers.
#ifndef SP_GFX_CPU_STAGES_EDGES_H
#define SP_GFX_CPU_STAGES_EDGES_H

#include "gfx/cpu/stages/worker.h"

// Grows by dx and dy for each subpixel, from the corner at (x, y).
typedef struct sp_edge {
    int32_t dx;
    int32_t dy;
    int32_t x;
    int32_t y;
} sp_edge;

SP_INLINE sp_edge sp_edge_of(const sp_cpu_triangle *triangle, int corner)
{
    int next = corner == 2 ? 0 : corner + 1;
    return (sp_edge){.dx = triangle->y[corner] - triangle->y[next],
                     .dy = triangle->x[next] - triangle->x[corner],
                     .x = triangle->x[corner],
                     .y = triangle->y[corner]};
}

// Negative outside. A point on the edge is inside only for a left or a top edge (3.4.2.1).
SP_INLINE int64_t sp_edge_at(sp_edge edge, int32_t x, int32_t y)
{
    bool top_left = edge.dx + (edge.dy > 0) > 0;
    return (int64_t)edge.dx * (x - edge.x) + (int64_t)edge.dy * (y - edge.y) - !top_left;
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
