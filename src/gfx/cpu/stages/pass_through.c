// The vertex shader of a draw whose vertices are already finished.
#include "gfx/cpu/stages/amplify.h"

static const sp_finished_layout *find_vertices(const sp_batch *batch, sp_row *offsets)
{
    const sp_finished_layout *layout = batch->resources->constants[0];
    const uint32_t *ids = batch->system[SP_ROW_VERTEX_ID].u;
    const uint32_t *covered = batch->system[SP_ROW_COVERED].u;
    for (int lane = 0; lane < batch->vectors * SP_LANES; lane++) {
        offsets->u[lane] = layout->corners[ids[lane] & covered[lane]];
    }
    return layout;
}

static void pass_position(const sp_batch *batch)
{
    sp_row offsets;
    const sp_finished_layout *layout = find_vertices(batch, &offsets);
    sp_load_rows(layout->memory, &offsets, batch->vectors, 1, &batch->system[SP_ROW_POSITION_X]);
    sp_load_rows(layout->memory + sp_finished_offset(layout->locations), &offsets, batch->vectors,
                 layout->distance_quads, &batch->system[SP_ROW_DISTANCES]);
}

static void pass_outputs(const sp_batch *batch)
{
    sp_row offsets;
    const sp_finished_layout *layout = find_vertices(batch, &offsets);
    sp_load_rows(layout->memory + sp_finished_offset(0), &offsets, batch->vectors,
                 layout->locations, batch->outputs);
}

const sp_cpu_amplify_stages SP_PER_SIMD(sp_cpu_amplify_stages) = {
    .pass_position = {.run = pass_position, .system_read = 1 << SP_ROW_VERTEX_ID},
    .pass_outputs = {.run = pass_outputs, .system_read = 1 << SP_ROW_VERTEX_ID},
    .shade_vertices = sp_shade_listed_vertices,
    .shade_patches = sp_shade_patches,
    .shade_domain = sp_shade_domain,
    .shade_geometry = sp_shade_geometry,
};

#include <southpaw/runtime/lanes_end.h>
