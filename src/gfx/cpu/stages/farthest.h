// Hierarchical depth: the farthest depth in each block of a tile, which lets the rasterizer skip
// the blocks where a triangle is wholly hidden. While depths only come nearer, an old bound still
// holds, so it is found again only after enough tests were wasted to pay for that.
#ifndef SP_GFX_CPU_STAGES_FARTHEST_H
#define SP_GFX_CPU_STAGES_FARTHEST_H

#include "gfx/cpu/stages/worker.h"

enum {
    SP_WASTED_TESTS = 192 // About what reading a tile's 256 blocks costs.
};

// A patch that would leave the tile wraps into the next row, which can only make its bound farther.
SP_INLINE void sp_find_farthest_patches(sp_farthest *farthest)
{
    enum {
        BLOCKS = SP_TILE_BLOCKS * SP_TILE_BLOCKS
    };
    int32_t columns[BLOCKS + SP_LANES] = {0};
    for (int first = 0; first < BLOCKS; first += SP_LANES) {
        const int32_t *top = &farthest->depths[first];
        sp_store(&columns[first],
                 sp_max_int(sp_max_int(sp_load(top), sp_load(top + SP_TILE_BLOCKS)),
                            sp_max_int(sp_load(top + 2 * SP_TILE_BLOCKS),
                                       sp_load(top + 3 * SP_TILE_BLOCKS))));
    }
    for (int first = 0; first < BLOCKS; first += SP_LANES) {
        const int32_t *left = &columns[first];
        sp_store(&farthest->patches[first],
                 sp_max_int(sp_max_int(sp_load(left), sp_load(left + 1)),
                            sp_max_int(sp_load(left + 2), sp_load(left + 3))));
    }
}

// The farthest depth within each lane's bounds, or beyond, from the four patches at their corners.
// `columns` and `rows` count their blocks, less one, so a patch reaches 3 past its first.
SP_INLINE sp_vi sp_farthest_in_bounds(const sp_tile *tile, sp_vi first_block, sp_vi columns,
                                      sp_vi rows)
{
    const int32_t *patches = tile->farthest.patches;
    sp_vi right = sp_max_int(columns - 3, sp_splat_int(0));
    sp_vi bottom = first_block + sp_max_int(rows - 3, sp_splat_int(0)) * SP_TILE_BLOCKS;
    sp_vi found = sp_max_int(
        sp_max_int(sp_gather(patches, first_block), sp_gather(patches, first_block + right)),
        sp_max_int(sp_gather(patches, bottom), sp_gather(patches, bottom + right)));
    // Those do not meet in the middle of larger bounds.
    return found | (((columns | rows) > 7) & INT32_MAX);
}

SP_INLINE void sp_find_farthest(sp_tile *tile, int samples)
{
    _Alignas(64) uint32_t offsets[SP_LANES];
    *(sp_vi *)offsets = sp_lane_numbers() * (int32_t)sizeof(int32_t[16]);
    for (int first = 0; first < SP_TILE_BLOCKS * SP_TILE_BLOCKS; first += SP_LANES) {
        sp_vi greatest[4] = {0};
        for (int sample = 0; sample < samples; sample++) {
            const sp_quad *quads = (const sp_quad *)&tile->depth[sample][first * 16];
            SP_UNROLL
            for (int i = 0; i < 16; i++) {
                sp_vi depths = sp_load_quads(quads + i / 4, offsets + i % 4, 4);
                greatest[i % 4] = sp_max_int(greatest[i % 4], depths);
            }
        }
        sp_transpose_quads(greatest);
        sp_store(&tile->farthest.depths[first], sp_max_int(sp_max_int(greatest[0], greatest[1]),
                                                           sp_max_int(greatest[2], greatest[3])));
    }
}

// Takes note of some tested blocks, of which `passed` had a sample that passed. Small
// triangles miss many blocks anyway, so only a clear majority of failures counts as waste.
SP_INLINE void sp_note_tests(sp_tile *tile, int samples, int tested, int passed, bool writes)
{
    sp_farthest *farthest = &tile->farthest;
    int wasted = farthest->wasted + tested - 2 * passed;
    farthest->wasted = wasted > 0 ? wasted : 0;
    farthest->changed |= writes && passed > 0;
    if (farthest->wasted > SP_WASTED_TESTS && (farthest->changed || !farthest->known)) {
        sp_find_farthest(tile, samples);
        sp_find_farthest_patches(farthest);
        farthest->known = true;
        farthest->changed = false;
        farthest->wasted = 0;
    }
}

// One vector of the bounds of the 4x4 blocks from `first_block`, in quads.
SP_INLINE sp_vi sp_farthest_in_patch(const sp_tile *tile, int first_block, int part)
{
    sp_quad quads[SP_QUADS];
    SP_UNROLL
    for (int i = 0; i < SP_QUADS; i++) {
        int quad = part * SP_QUADS + i;
        const int32_t *pair =
            &tile->farthest.depths[first_block + quad / 2 * 2 * SP_TILE_BLOCKS + quad % 2 * 2];
        quads[i] = sp_join_pairs(pair, pair + SP_TILE_BLOCKS);
    }
    return sp_join_quads(quads);
}

// No more than any of the depth steps within a block.
SP_INLINE sp_vf sp_least_depth_step(sp_vf dx, sp_vf dy, int samples)
{
    float low = samples > 1 ? -(float)SP_FARTHEST_SAMPLE / 16 : 0;
    float high = SP_BLOCK_SIZE - 1 - low;
    return sp_min(dx * high, dx * low) + sp_min(dy * high, dy * low);
}

#endif
