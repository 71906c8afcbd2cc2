// Primitives in order, with their neighbours and their IDs. Sections are those of the Direct3D 11.3
// functional specification.
#include "gfx/cpu/topology.h"

enum {
    ADJACENT_TRIANGLE = 6
};

static void start_strip(sp_cpu_assembler *assembler, uint32_t start)
{
    const sp_cpu_draw *draw = assembler->draw;
    assembler->start = start;
    assembler->position = start;
    assembler->end = assembler->count;
    if (!draw->indices || assembler->topology.step == assembler->topology.vertices) {
        return;
    }
    for (uint32_t i = start; i < assembler->count && i < draw->indices_held; i++) {
        if (sp_is_cut(draw, sp_index_at(draw, i))) {
            assembler->end = i;
            return;
        }
    }
}

void sp_cpu_start_assembly(sp_cpu_assembler *assembler, const sp_cpu_draw *draw, uint32_t count)
{
    const sp_linked_pipeline *state = &draw->pipeline->state;
    sp_cpu_topology topology = sp_cpu_topology_of(state);
    bool whole = state->shaders[SP_GEOMETRY_STAGE] || state->shaders[SP_HULL_STAGE];
    *assembler = (sp_cpu_assembler){
        .draw = draw,
        .topology = topology,
        .listed = whole ? topology.vertices : topology.corners,
        .count = count,
    };
    start_strip(assembler, 0);
}

uint64_t sp_cpu_most_primitives_left(const sp_cpu_assembler *assembler)
{
    sp_cpu_topology topology = assembler->topology;
    uint64_t instances = assembler->draw->instances - assembler->next.instance;
    return instances
               ? instances * sp_primitives_in(topology, assembler->count) - assembler->next.number
               : 0;
}

// IDs count on across cuts, and start again with each instance (D3D11.3, 8.17).
static bool find_primitive(sp_cpu_assembler *assembler)
{
    sp_primitive_label *next = &assembler->next;
    while (assembler->end - assembler->position < (uint32_t)assembler->topology.vertices) {
        if (assembler->end < assembler->count) {
            start_strip(assembler, assembler->end + 1);
            continue;
        }
        // If this instance had none, then neither has any other.
        next->instance = next->number ? next->instance + 1 : assembler->draw->instances;
        next->number = 0;
        if (next->instance == assembler->draw->instances) {
            return false;
        }
        start_strip(assembler, 0);
    }
    return true;
}

// A corner, then the neighbour across the edge that leaves it, and so on around (D3D11.3, 8.15). At
// each end of the strip, the vertex beside it stands in for that of the triangle before or after.
static void order_adjacent_strip(const sp_cpu_assembler *assembler, int places[ADJACENT_TRIANGLE])
{
    uint32_t along = assembler->position - assembler->start;
    int before = along ? -2 : 1;
    int after = assembler->end - assembler->position < ADJACENT_TRIANGLE + 2 ? 5 : 6;
    const int even[ADJACENT_TRIANGLE] = {0, before, 2, after, 4, 3};
    for (int i = 1; i < ADJACENT_TRIANGLE; i++) {
        places[i] = even[along / 2 % 2 ? ADJACENT_TRIANGLE - i : i];
    }
}

static void list_indices(const sp_cpu_assembler *assembler, uint32_t *indices)
{
    const sp_cpu_draw *draw = assembler->draw;
    sp_cpu_topology topology = assembler->topology;
    uint32_t position = assembler->position;
    bool drops_neighbours = assembler->listed < topology.vertices;
    if (topology.corners != 3 || topology.step == topology.vertices) {
        uint32_t first = position + (drops_neighbours && topology.corners == 2);
        uint32_t step = drops_neighbours && topology.corners == 3 ? 2 : 1;
        for (int i = 0; i < assembler->listed; i++) {
            indices[i] = sp_index_at(draw, first + (uint32_t)i * step);
        }
        return;
    }
    int odd = (int)((position - assembler->start) % 2);
    int places[ADJACENT_TRIANGLE] = {0, 1 + odd, 2 - odd};
    if (topology.vertices == ADJACENT_TRIANGLE) {
        order_adjacent_strip(assembler, places);
    }
    for (int i = 0; i < assembler->listed; i++) {
        indices[i] = sp_index_at(draw, position + (uint32_t)places[drops_neighbours ? 2 * i : i]);
    }
}

void sp_cpu_assemble(sp_cpu_assembler *assembler, sp_finished_layout *layout)
{
    uint32_t count = 0;
    for (; count < layout->primitive_count && find_primitive(assembler); count++) {
        list_indices(assembler, &layout->corners[count * layout->corner_count]);
        layout->labels[count] = assembler->next;
        assembler->next.number++;
        assembler->position += (uint32_t)assembler->topology.step;
    }
    layout->primitive_count = count;
}
