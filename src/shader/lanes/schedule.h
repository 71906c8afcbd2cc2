// Decides which nodes one function needs, their order, and the scratch rows between them.
#ifndef SP_SHADER_LANES_SCHEDULE_H
#define SP_SHADER_LANES_SCHEDULE_H

#include "shader/lanes/graph.h"

#include <southpaw/runtime/batch.h>

#define SP_NO_ROW UINT32_MAX

// Either one call, or a run: some uniform nodes, and then one loop over the batch's
// vectors for the varying ones. A varying value that leaves its step does so in a row.
typedef struct sp_step {
    uint32_t segment;
    uint32_t first; // In `order`.
    uint32_t end;
} sp_step;

typedef struct sp_placement {
    bool live;
    bool array_is_kept; // For a call on an array: all that writes it is live.
    uint32_t step;      // Not for leaves, phis and results, which are not in `order`.
    uint32_t row;       // Or SP_NO_ROW. A call has the first of its results'.
    int chain_cost;     // Of the longest chain in its step that ends with it.
} sp_placement;

typedef struct sp_schedule {
    sp_graph *graph;
    sp_placement *placements; // For each node.
    sp_ref *order;
    sp_step *steps;
    uint32_t step_count;
    uint32_t *first_steps; // For each segment, and one more. Every segment has a step.
    uint32_t row_count;
} sp_schedule;

// Call sp_schedule_free() whether or not this succeeds.
bool sp_schedule_build(sp_schedule *schedule, sp_graph *graph, sp_shader_part part);
void sp_schedule_free(sp_schedule *schedule);

// What the function reads and the scratch rows that it needs, with no code yet.
sp_cpu_function sp_describe_function(const sp_schedule *schedule);

// The last part of sp_schedule_build().
bool sp_assign_rows(sp_schedule *schedule);

#endif
