// The vertex shader of a draw whose vertices are already finished.
#include "gfx/cpu/finished.h"

#include "gfx/cpu/stages/worker.h"

// Fills `4 * quads` rows from the words that begin `offset` bytes into each lane's vertex.
static void load_rows(const sp_batch *batch, size_t offset, int quads, sp_row *rows)
{
    const sp_finished_layout *layout = batch->resources->constants[0];
    for (int i = 0; i < batch->vectors; i++) {
        _Alignas(64) uint32_t offsets[SP_LANES];
        sp_vu ids = (sp_vu)(SP_INTS(&batch->system[SP_ROW_VERTEX_ID])[i] &
                            SP_INTS(&batch->system[SP_ROW_COVERED])[i]);
        *(sp_vu *)offsets = ids * layout->stride;
        for (int quad = 0; quad < quads; quad++) {
            sp_vi fields[4];
            sp_load_records((const sp_quad *)(layout->vertices + offset) + quad, offsets, 1,
                            fields);
            SP_UNROLL
            for (int c = 0; c < 4; c++) {
                SP_INTS(&rows[4 * quad + c])[i] = fields[c];
            }
        }
    }
}

static void pass_position(const sp_batch *batch)
{
    load_rows(batch, offsetof(sp_finished_vertex, position), 1, &batch->system[SP_ROW_POSITION_X]);
}

static void pass_outputs(const sp_batch *batch)
{
    const sp_finished_layout *layout = batch->resources->constants[0];
    load_rows(batch, offsetof(sp_finished_vertex, words), layout->locations, batch->outputs);
}

const sp_cpu_amplify_stages SP_PER_SIMD(sp_cpu_amplify_stages) = {
    .pass_position = {.run = pass_position, .system_read = 1 << SP_ROW_VERTEX_ID},
    .pass_outputs = {.run = pass_outputs, .system_read = 1 << SP_ROW_VERTEX_ID},
};

#include <southpaw/runtime/lanes_end.h>
