// How each topology cuts a run of vertices into primitives (Direct3D 11.3, 8.10 to 8.15).
#ifndef SP_GFX_CPU_TOPOLOGY_H
#define SP_GFX_CPU_TOPOLOGY_H

#include "gfx/cpu/finished.h"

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

static inline uint32_t sp_primitives_in(sp_cpu_topology topology, uint32_t count)
{
    uint32_t vertices = (uint32_t)topology.vertices;
    return count < vertices ? 0 : (count - vertices) / (uint32_t)topology.step + 1;
}

static inline int sp_corners_of(sp_primitive primitive)
{
    return primitive == SP_PRIMITIVE_TRIANGLES ? 3 : primitive == SP_PRIMITIVE_LINES ? 2 : 1;
}

// An indirect draw may reach past its indices, and finds zeros there (D3D11.3, 8.19.2).
static inline uint32_t sp_index_at(const sp_cpu_draw *draw, uint32_t position)
{
    if (!draw->indices) {
        return position;
    }
    if (position >= draw->indices_held) {
        return 0;
    }
    return draw->index_bytes == 2 ? ((const uint16_t *)draw->indices)[position]
                                  : ((const uint32_t *)draw->indices)[position];
}

static inline bool sp_is_cut(const sp_cpu_draw *draw, uint32_t index)
{
    return index == (draw->index_bytes == 2 ? UINT16_MAX : UINT32_MAX);
}

// Lists a draw's primitives in order, for amplify.c.
typedef struct sp_cpu_assembler {
    const sp_cpu_draw *draw;
    sp_cpu_topology topology;
    int listed;     // Vertices of each primitive. Only a geometry shader gets the neighbours.
    uint32_t count; // Vertices of each instance.
    sp_primitive_label next;
    uint32_t start; // The current strip, or the whole of a list.
    uint32_t end;
    uint32_t position; // Of the next primitive.
} sp_cpu_assembler;

void sp_cpu_start_assembly(sp_cpu_assembler *assembler, const sp_cpu_draw *draw, uint32_t count);

// 0 once all are listed. Cuts may leave fewer than this.
uint64_t sp_cpu_most_primitives_left(const sp_cpu_assembler *assembler);

// Fills the layout's labels, and its corners with indices, and lowers its count if they run out.
void sp_cpu_assemble(sp_cpu_assembler *assembler, sp_finished_layout *layout);

#endif
