#include "gfx/cpu/stages/bin.h"

enum {
    SLAB_BYTES = 32 << 10 // 512 records for each atomic addition.
};

void sp_start_binning(sp_binner *binner, sp_cpu_bin *bins)
{
    binner->bins = bins;
    binner->full = false;
    binner->next_triangle = 0;
    binner->slab_end = 0;
}

static uint32_t take_bytes(sp_worker *worker, uint32_t bytes)
{
    if (worker->binner.full) {
        return 0;
    }
    // Whole cache lines, so that no two threads write to one.
    bytes = (bytes + 63) & ~63u;
    uint32_t offset = atomic_fetch_add(&worker->round->bin_bytes_used, bytes);
    worker->binner.full = offset + bytes > SP_BIN_BYTES;
    return worker->binner.full ? 0 : offset;
}

bool sp_take_slab(sp_worker *worker)
{
    sp_binner *binner = &worker->binner;
    binner->next_triangle = take_bytes(worker, SLAB_BYTES);
    binner->slab_end = binner->next_triangle ? binner->next_triangle + SLAB_BYTES : 0;
    return binner->next_triangle != 0;
}

// Until the entries are placed, a bin's `waiting` is the offset of its next one.
static void open_segments(sp_binner *binner, uint8_t *memory, uint32_t offset)
{
    for (int i = 0; i < binner->touched_count; i++) {
        sp_cpu_bin *bin = &binner->bins[binner->touched_tiles[i]];
        *(sp_cpu_segment *)(memory + offset) =
            (sp_cpu_segment){.job = binner->job, .count = bin->waiting};
        *(bin->last ? &((sp_cpu_segment *)(memory + bin->last))->next : &bin->first) = offset;
        bin->last = offset;
        uint32_t entries = offset + (uint32_t)sizeof(sp_cpu_segment);
        offset = entries + bin->waiting * (uint32_t)sizeof(sp_cpu_bin_entry);
        bin->waiting = entries;
    }
}

void sp_publish_entries(sp_worker *worker)
{
    sp_binner *binner = &worker->binner;
    uint8_t *memory = worker->round->bin_memory;
    size_t bytes = (size_t)binner->touched_count * sizeof(sp_cpu_segment) +
                   (size_t)binner->waiting_count * sizeof(sp_cpu_bin_entry);
    uint32_t offset = bytes ? take_bytes(worker, (uint32_t)bytes) : 0;
    if (offset) {
        for (size_t line = 0; line < bytes; line += 64) {
            __builtin_prefetch(memory + offset + line, 1);
        }
        open_segments(binner, memory, offset);
        for (int i = 0, count = binner->waiting_count; i < count; i++) {
            uint32_t *place = &binner->bins[binner->waiting_tiles[i]].waiting;
            uint32_t at = *place;
            *place = at + sizeof(sp_cpu_bin_entry);
            *(sp_cpu_bin_entry *)(memory + at) = binner->waiting[i];
        }
    }
    for (int i = 0; i < binner->touched_count; i++) {
        binner->bins[binner->touched_tiles[i]].waiting = 0;
    }
    binner->touched_count = 0;
    binner->waiting_count = 0;
}

// False only if the whole tile is outside an edge.
static bool reaches_tile(const sp_cpu_triangle *triangle, int column, int row)
{
    const int side = SP_TILE_SIZE * SP_SUBPIXELS;
    for (int i = 0, previous = 2; i < 3; previous = i++) {
        int64_t dx = triangle->y[previous] - triangle->y[i];
        int64_t dy = triangle->x[i] - triangle->x[previous];
        int32_t x = (column + (dx > 0)) * side - triangle->x[i];
        int32_t y = (row + (dy > 0)) * side - triangle->y[i];
        if (dx * x + dy * y < 0) {
            return false;
        }
    }
    return true;
}

SP_INLINE uint8_t block_in_tile(int block, int tile)
{
    int within = block - tile * SP_TILE_BLOCKS;
    return (uint8_t)(within < 0 ? 0 : within < SP_TILE_BLOCKS ? within : SP_TILE_BLOCKS - 1);
}

void sp_bin_across_tiles(sp_worker *worker, uint32_t triangle, sp_cpu_box blocks)
{
    sp_cpu_box tiles = {blocks.left / SP_TILE_BLOCKS, blocks.top / SP_TILE_BLOCKS,
                        blocks.right / SP_TILE_BLOCKS, blocks.bottom / SP_TILE_BLOCKS};
    // A triangle in up to 2x2 tiles misses too few of them to repay testing.
    bool large = tiles.right - tiles.left + tiles.bottom - tiles.top > 2;
    for (int row = tiles.top; row <= tiles.bottom; row++) {
        for (int column = tiles.left; column <= tiles.right; column++) {
            if (large && !reaches_tile(sp_triangle_at(worker, triangle), column, row)) {
                continue;
            }
            sp_cpu_bin_entry entry = {
                triangle, block_in_tile(blocks.left, column), block_in_tile(blocks.top, row),
                block_in_tile(blocks.right, column), block_in_tile(blocks.bottom, row)};
            sp_bin_in_tile(worker, row * worker->round->pass.columns + column, entry);
        }
    }
}

#include <southpaw/runtime/lanes_end.h>
