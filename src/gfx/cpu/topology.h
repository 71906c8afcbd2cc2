// How each topology cuts a run of vertices into primitives (Direct3D 11.3, 8.10 to 8.15).
#ifndef SP_GFX_CPU_TOPOLOGY_H
#define SP_GFX_CPU_TOPOLOGY_H

#include "gfx/backend.h"

typedef struct sp_cpu_topology {
    int corners;  // That are drawn; 0 for a patch.
    int vertices; // With any neighbours.
    int step;     // From one primitive's first vertex to the next one's.
} sp_cpu_topology;

static inline sp_cpu_topology sp_cpu_topology_of(const sp_linked_pipeline *state)
{
    static const sp_cpu_topology topologies[] = {
        [SP_TOPOLOGY_TRIANGLES] = {3, 3, 3},
        [SP_TOPOLOGY_TRIANGLE_STRIP] = {3, 3, 1},
        [SP_TOPOLOGY_LINES] = {2, 2, 2},
        [SP_TOPOLOGY_LINE_STRIP] = {2, 2, 1},
        [SP_TOPOLOGY_POINTS] = {1, 1, 1},
        [SP_TOPOLOGY_TRIANGLES_ADJACENT] = {3, 6, 6},
        [SP_TOPOLOGY_TRIANGLE_STRIP_ADJACENT] = {3, 6, 2},
        [SP_TOPOLOGY_LINES_ADJACENT] = {2, 4, 4},
        [SP_TOPOLOGY_LINE_STRIP_ADJACENT] = {2, 4, 1},
    };
    return state->topology == SP_TOPOLOGY_PATCHES
               ? (sp_cpu_topology){0, state->patch_points, state->patch_points}
               : topologies[state->topology];
}

#endif
