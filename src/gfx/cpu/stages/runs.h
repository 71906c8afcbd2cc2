// The first step of raster.c: runs of triangles, whose edges are set up with one in each lane.
#ifndef SP_GFX_CPU_STAGES_RUNS_H
#define SP_GFX_CPU_STAGES_RUNS_H

#include "gfx/cpu/stages/depth.h"
#include "gfx/cpu/stages/edges.h"
#include "gfx/cpu/stages/farthest.h"
#include "gfx/cpu/stages/records.h"

enum {
    PARTS = 16 / SP_LANES, // Vectors in a block.
    RUN = 16,              // Triangles that are set up together: whole vectors of any width.
};

// The inner loops are compiled for each of these.
typedef enum test_kind {
    TEST_NOTHING,
    TEST_NEARER, // LESS or LESS_EQUAL, and neither stencil nor a scissor edge.
    TEST_ANYTHING,
} test_kind;

// The 16 pixels of a block, or blocks of a patch, in quads.
static const _Alignas(64) int32_t lane_x[16] = {0, 1, 0, 1, 2, 3, 2, 3, 0, 1, 0, 1, 2, 3, 2, 3};
static const _Alignas(64) int32_t lane_y[16] = {0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3};

#define PART(array, part) (((sp_vi *)(array))[part])
#define FLOAT_PART(array, part) (((sp_vf *)(array))[part])

// What the loops read of the draw, copied so that no store can change it.
typedef struct state {
    sp_worker *worker;
    test_kind test;
    int samples;
    bool lists; // Its fragments. It may even if they will not be shaded.
    bool float_depth;
    bool watched;
    bool scissors;       // Single pixels, and not only whole blocks.
    bool shades_soon;    // Early tests spare more if the late ones have written their depth.
    unsigned early_work; // Masks that of a face.
    int32_t keeps_depth; // For TEST_NEARER: all ones if it does not write.
    int16_t hides;
    int32_t or_equal;
    float min_depth;
    float max_depth;
    sp_cpu_box scissor; // From the tile's corner.
} state;

// Triangles of one draw. Edge values are in units of 256, so they step by dx and dy for each pixel.
typedef struct run {
    _Alignas(64) uint32_t triangles[RUN];
    int32_t starts[3][RUN]; // At the first sample of the bounds.
    int32_t sample_steps[SP_MAX_SAMPLES][3][RUN];
    int32_t dx[3][RUN];
    int32_t dy[3][RUN];
    int32_t halves[3][RUN];  // dx and dy in 16 bits each, if the run is `short_edged`.
    int32_t reaches[3][RUN]; // From a block's first sample to its greatest.
    int32_t columns[RUN];    // Of blocks in the bounds, less one.
    int32_t rows[RUN];
    float x[RUN]; // From corner 0 to the first pixel of the bounds.
    float y[RUN];
    float depths[RUN]; // At corner 0.
    float depth_dx[RUN];
    float depth_dy[RUN];
    float least_steps[RUN];
    int32_t first_blocks[RUN];
    bool short_edged;
    bool small; // No triangle's bounds have more than 2x2 blocks.
} run;

SP_INLINE void set_up_edge(const state *s, run *r, int part, int i, const sp_vi x[3],
                           const sp_vi y[3], sp_vi left, sp_vi top)
{
    sp_vi dx = y[i] - y[(i + 1) % 3];
    sp_vi dy = x[(i + 1) % 3] - x[i];
    sp_vi start = {0};
    sp_vi farthest = {0};
    SP_UNROLL
    for (int sample = 0; sample < s->samples; sample++) {
        int unit = s->samples > 1 ? SP_SUBPIXELS / 16 : 0;
        sp_vi value = sp_edges_at(dx, dy, left + sp_sample_positions[sample][0] * unit - x[i],
                                  top + sp_sample_positions[sample][1] * unit - y[i]);
        if (sample == 0) {
            start = value;
        } else {
            PART(r->sample_steps[sample][i], part) = value - start;
            farthest = sp_max_int(farthest, value - start);
        }
    }
    // The greatest of a block's values is three steps on, along each axis on which they rise.
    sp_vi reach = (dx & (dx > 0)) + (dy & (dy > 0));
    PART(r->starts[i], part) = start;
    PART(r->dx[i], part) = dx;
    PART(r->dy[i], part) = dy;
    PART(r->halves[i], part) = (sp_vi)(((sp_vu)dx & 0xffff) | (sp_vu)dy << 16);
    PART(r->reaches[i], part) = reach + reach + reach + farthest;
    // Steps that fit in 16 signed bits take one multiplication for both axes.
    r->short_edged &= !sp_any((sp_vu)((dx + 0x8000) | (dy + 0x8000)) > 0xffff);
}

// Returns a bit for each triangle that belongs to another draw.
SP_INLINE uint32_t set_up_part(const state *s, run *r, int part, const sp_cpu_bin_entry *entries,
                               int count)
{
    const sp_worker *worker = s->worker;
    sp_entry_lanes bounds = sp_load_entries(entries);
    PART(r->triangles, part) = sp_select_int(sp_lane_numbers() < count, bounds.triangle,
                                             sp_splat_int((int32_t)entries[0].triangle));
    PART(r->columns, part) = bounds.right - bounds.left;
    PART(r->rows, part) = bounds.bottom - bounds.top;
    PART(r->first_blocks, part) = bounds.top * SP_TILE_BLOCKS + bounds.left;
    r->small &=
        !sp_any(((PART(r->columns, part) | PART(r->rows, part)) > 1) & (sp_lane_numbers() < count));

    const uint8_t *memory = worker->round->bin_memory;
    const uint32_t *offsets = &r->triangles[part * SP_LANES];
    sp_corner_lanes corners = sp_load_corners(memory, offsets);
    sp_vi left = (bounds.left * SP_BLOCK_SIZE + worker->tile.x) * SP_SUBPIXELS + SP_SUBPIXELS / 2;
    sp_vi top = (bounds.top * SP_BLOCK_SIZE + worker->tile.y) * SP_SUBPIXELS + SP_SUBPIXELS / 2;
    SP_UNROLL
    for (int i = 0; i < 3; i++) {
        set_up_edge(s, r, part, i, corners.x, corners.y, left, top);
    }
    if (s->test != TEST_NOTHING) {
        sp_slope_lanes slopes = sp_load_depth_slopes(memory, offsets);
        FLOAT_PART(r->x, part) = sp_to_float(left - corners.x[0]) / SP_SUBPIXELS;
        FLOAT_PART(r->y, part) = sp_to_float(top - corners.y[0]) / SP_SUBPIXELS;
        FLOAT_PART(r->depths, part) = corners.depth;
        FLOAT_PART(r->depth_dx, part) = slopes.depth_dx;
        FLOAT_PART(r->depth_dy, part) = slopes.depth_dy;
        FLOAT_PART(r->least_steps, part) =
            sp_least_depth_step(slopes.depth_dx, slopes.depth_dy, s->samples);
    }
    return sp_sign_bits(corners.draw != (int32_t)(worker->draw - worker->round->draws));
}

// Returns how many of the entries, from the first, belong to the draw and are now in the run.
SP_INLINE int set_up_run(const state *s, run *r, const sp_cpu_bin_entry *entries, int count)
{
    r->short_edged = r->small = true;
    uint32_t others = 1u << count;
    for (int part = 0; part * SP_LANES < __builtin_ctz(others); part++) {
        int first = part * SP_LANES;
        others |= set_up_part(s, r, part, entries + first, count - first) << first;
    }
    return __builtin_ctz(others);
}

#endif
