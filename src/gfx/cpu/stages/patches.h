// The second step of raster.c, which alone includes this: the blocks that a run's triangles may
// touch.
#ifndef SP_GFX_CPU_STAGES_PATCHES_H
#define SP_GFX_CPU_STAGES_PATCHES_H

#include "gfx/cpu/stages/runs.h"

enum {
    PATCH_BLOCKS = 4, // Along a side.
    TILE_PATCHES = 16,
    SMALL_BLOCKS = 4, // Those of a triangle in a small run.
    MAX_PATCHES = 48, // That wait to be tested. Long loops mispredict their ends less often.
};

// From a patch's first block to each of them: in blocks, and in the quads of a plane.
static const uint8_t lane_block[16] = {0, 1, 16, 17, 2, 3, 18, 19, 32, 33, 48, 49, 34, 35, 50, 51};
static const uint8_t lane_place[16] = {0,   2,   64,  66,  4,   6,   68,  70,
                                       128, 130, 192, 194, 132, 134, 196, 198};

// From a block's first sample to each of the others.
typedef struct steps {
    sp_vi edges[3][PARTS];
    sp_vf depth[PARTS];
} steps;

typedef struct patch {
    _Alignas(64) int32_t edges[3][16]; // At each block's first sample.
    float depths[16];
    uint32_t lanes; // A bit for each block to test.
    int first_block;
    int slot; // In the run.
} patch;

// --- Small runs, whose blocks are found with a triangle in each lane ---

// Moves bit n of 16 to bit 4n.
SP_INLINE uint64_t space_bits(uint64_t bits)
{
    bits = (bits | bits << 24) & 0x000000ff000000ff;
    bits = (bits | bits << 12) & 0x000f000f000f000f;
    bits = (bits | bits << 6) & 0x0303030303030303;
    return (bits | bits << 3) & 0x1111111111111111;
}

// Each of `corners` gets one of every triangle's 2x2 blocks, in the lane of its slot. Returns bit
// 4 * slot + corner for each block that is in bounds and not wholly outside an edge.
SP_INLINE uint64_t find_small_blocks(const run *r, int length, patch corners[SMALL_BLOCKS])
{
    uint32_t wanted[SMALL_BLOCKS] = {0};
    for (int part = 0; part * SP_LANES < length; part++) {
        SP_UNROLL
        for (int corner = 0; corner < SMALL_BLOCKS; corner++) {
            int column = corner % 2;
            int row = corner / 2;
            sp_vi outside = (PART(r->columns, part) - column) | (PART(r->rows, part) - row);
            SP_UNROLL
            for (int i = 0; i < 3; i++) {
                sp_vi travel = PART(r->dx[i], part) * column + PART(r->dy[i], part) * row;
                sp_vi first = travel * SP_BLOCK_SIZE + PART(r->starts[i], part);
                PART(corners[corner].edges[i], part) = first;
                outside |= first + PART(r->reaches[i], part);
            }
            FLOAT_PART(corners[corner].depths, part) =
                sp_depths_at(FLOAT_PART(r->depths, part), FLOAT_PART(r->depth_dx, part),
                             FLOAT_PART(r->depth_dy, part),
                             (float)(column * SP_BLOCK_SIZE) + FLOAT_PART(r->x, part),
                             (float)(row * SP_BLOCK_SIZE) + FLOAT_PART(r->y, part));
            wanted[corner] |= sp_sign_bits(~outside) << (part * SP_LANES);
        }
    }
    uint64_t blocks = 0;
    SP_UNROLL
    for (int corner = 0; corner < SMALL_BLOCKS; corner++) {
        blocks |= space_bits(wanted[corner] & ((1u << length) - 1)) << corner;
    }
    return blocks;
}

// --- Patches ---

// A bit for each triangle that is behind all that lies in its bounds. Rounding keeps the order of
// depths along each axis, so the nearest block is at a corner.
SP_INLINE uint32_t find_hidden(const state *s, const run *r, int length)
{
    uint32_t hidden = 0;
    for (int part = 0; part * SP_LANES < length; part++) {
        sp_vi present = sp_lane_numbers() < length - part * SP_LANES;
        sp_vi columns = PART(r->columns, part) & present;
        sp_vi rows = PART(r->rows, part) & present;
        sp_vf dx = FLOAT_PART(r->depth_dx, part);
        sp_vf dy = FLOAT_PART(r->depth_dy, part);
        sp_vf x = sp_to_float((columns & (dx < 0)) * SP_BLOCK_SIZE) + FLOAT_PART(r->x, part);
        sp_vf y = sp_to_float((rows & (dy < 0)) * SP_BLOCK_SIZE) + FLOAT_PART(r->y, part);
        sp_vf nearest = sp_depths_at(FLOAT_PART(r->depths, part), dx, dy, x, y) +
                        FLOAT_PART(r->least_steps, part);
        sp_vi farthest =
            sp_farthest_in_bounds(&s->worker->tile, PART(r->first_blocks, part), columns, rows);
        hidden |= sp_sign_bits(farthest -
                               sp_stored_depth(nearest, s->min_depth, s->max_depth, s->float_depth))
                  << (part * SP_LANES);
    }
    return hidden;
}

SP_INLINE void find_steps(const state *s, const run *r, int slot, bool short_edged, steps *samples)
{
    SP_UNROLL
    for (int part = 0; part < PARTS; part++) {
        sp_vi x = PART(lane_x, part);
        sp_vi y = PART(lane_y, part);
        SP_UNROLL
        for (int i = 0; i < 3; i++) {
            sp_vi step;
            if (short_edged) {
                step = sp_dot_halves(x | y << 16, sp_splat_int(r->halves[i][slot]));
            } else {
                step = x * r->dx[i][slot] + y * r->dy[i][slot];
            }
            samples[0].edges[i][part] = step;
            SP_UNROLL
            for (int sample = 1; sample < s->samples; sample++) {
                samples[sample].edges[i][part] = step + r->sample_steps[sample][i][slot];
            }
        }
        SP_UNROLL
        for (int sample = 0; sample < s->samples; sample++) {
            if (s->test != TEST_NOTHING) {
                samples[sample].depth[part] =
                    sp_depth_step(r->depth_dx[slot], r->depth_dy[slot], x, y, s->samples, sample);
            }
        }
    }
}

// Finds the blocks that are in bounds and not wholly outside an edge, in the patch that lies
// `column` and `row` blocks into the bounds. Returns a bit for each.
SP_INLINE uint32_t find_blocks(const state *s, const run *r, int slot, const steps *first_sample,
                               int column, int row, patch *found)
{
    uint32_t wanted = 0;
    SP_UNROLL
    for (int part = 0; part < PARTS; part++) {
        sp_vi columns = PART(lane_x, part) + column;
        sp_vi rows = PART(lane_y, part) + row;
        // Each reason to skip a block is a negative number, so OR gathers them in the sign.
        sp_vi outside = (r->columns[slot] - columns) | (r->rows[slot] - rows);
        SP_UNROLL
        for (int i = 0; i < 3; i++) {
            sp_vi travel = first_sample->edges[i][part];
            if (column | row) {
                travel += r->dx[i][slot] * column + r->dy[i][slot] * row;
            }
            sp_vi first = travel * SP_BLOCK_SIZE + r->starts[i][slot];
            PART(found->edges[i], part) = first;
            outside |= first + r->reaches[i][slot];
        }
        if (s->test != TEST_NOTHING) {
            FLOAT_PART(found->depths, part) =
                sp_depth_at(r->depths[slot], r->depth_dx[slot], r->depth_dy[slot],
                            sp_to_float(columns * SP_BLOCK_SIZE) + r->x[slot],
                            sp_to_float(rows * SP_BLOCK_SIZE) + r->y[slot]);
        }
        if (s->test == TEST_NEARER && s->worker->tile.farthest.known) {
            sp_vf nearest = FLOAT_PART(found->depths, part) + r->least_steps[slot];
            outside |= sp_farthest_in_patch(&s->worker->tile, found->first_block, part) -
                       sp_stored_depth(nearest, s->min_depth, s->max_depth, s->float_depth);
        }
        wanted |= sp_sign_bits(~outside) << (part * SP_LANES);
    }
    return wanted;
}

SP_INLINE patch *add_patch(const state *s, const run *r, int slot, sp_cpu_bin_entry entry,
                           const steps *first_sample, int column, int row, patch *end)
{
    end->first_block = (entry.top + row) * SP_TILE_BLOCKS + entry.left + column;
    end->slot = slot;
    uint32_t lanes = find_blocks(s, r, slot, first_sample, column, row, end);
    end->lanes = lanes;
    return end + (lanes != 0);
}

// Appends the triangle's patches, and returns the new end of the list.
SP_INLINE patch *find_patches(const state *s, const run *r, int slot, sp_cpu_bin_entry entry,
                              steps *samples, patch *end)
{
    find_steps(s, r, slot, r->short_edged, samples);
    end = add_patch(s, r, slot, entry, samples, 0, 0, end);
    for (int column = 0, row = 0;;) {
        column += PATCH_BLOCKS;
        bool next_row = column > r->columns[slot];
        column = next_row ? 0 : column;
        row += next_row ? PATCH_BLOCKS : 0;
        if (row > r->rows[slot]) {
            return end;
        }
        end = add_patch(s, r, slot, entry, samples, column, row, end);
    }
}

#endif
