// Binning. A job's entries wait in one list, and are then sorted by tile into segments.
#ifndef SP_GFX_CPU_STAGES_BIN_H
#define SP_GFX_CPU_STAGES_BIN_H

#include "gfx/cpu/stages/worker.h"

#define sp_start_binning SP_PER_SIMD(sp_cpu_start_binning)
#define sp_take_slab SP_PER_SIMD(sp_cpu_take_slab)
#define sp_publish_entries SP_PER_SIMD(sp_cpu_publish_entries)
#define sp_bin_across_tiles SP_PER_SIMD(sp_cpu_bin_across_tiles)

void sp_start_binning(sp_binner *binner, sp_cpu_bin *bins);
bool sp_take_slab(sp_worker *worker);
void sp_publish_entries(sp_worker *worker);

// `blocks` bounds the triangle, in blocks of the target.
void sp_bin_across_tiles(sp_worker *worker, uint32_t triangle, sp_cpu_box blocks);

// The offset of room for `count` records, or 0 if the bins are full.
SP_INLINE uint32_t sp_take_records(sp_worker *worker, uint32_t count)
{
    sp_binner *binner = &worker->binner;
    uint32_t bytes = count * (uint32_t)sizeof(sp_cpu_triangle);
    if (binner->slab_end - binner->next_triangle < bytes && !sp_take_slab(worker)) {
        return 0;
    }
    binner->next_triangle += bytes;
    return binner->next_triangle - bytes;
}

SP_INLINE void sp_bin_in_tile(sp_worker *worker, int tile, sp_cpu_bin_entry entry)
{
    sp_binner *binner = &worker->binner;
    if (binner->waiting_count == SP_WAITING_ENTRIES) {
        sp_publish_entries(worker);
    }
    binner->touched_tiles[binner->touched_count] = (uint16_t)tile;
    binner->touched_count += binner->bins[tile].waiting++ == 0;
    binner->waiting_tiles[binner->waiting_count] = (uint16_t)tile;
    binner->waiting[binner->waiting_count++] = entry;
}

#endif
