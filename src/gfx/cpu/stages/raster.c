// The rasterizer, in three steps over a run of triangles. Their edges are set up with a triangle in
// each lane. One vector test then finds the 4x4 blocks of a 16x16 patch that a triangle may touch,
// and another the samples of each block that it covers. Patches start at the triangle's bounds.
#include "gfx/cpu/stages/depth.h"
#include "gfx/cpu/stages/edges.h"

enum {
    PARTS = 16 / SP_LANES, // Vectors in a block.
    RUN = 16,
    PATCH_BLOCKS = 4, // Along a side.
    TILE_PATCHES = 16,
    MAX_PATCHES = 48,
};

// The inner loops are compiled for each of these.
typedef enum test_kind {
    TEST_NOTHING,
    TEST_NEARER, // LESS or LESS_EQUAL with writes, and neither stencil nor a scissor edge.
    TEST_ANYTHING,
} test_kind;

// The 16 pixels of a block, or blocks of a patch, in quads.
static const _Alignas(64) int32_t lane_x[16] = {0, 1, 0, 1, 2, 3, 2, 3, 0, 1, 0, 1, 2, 3, 2, 3};
static const _Alignas(64) int32_t lane_y[16] = {0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3};
// From a patch's first block to each of them: in blocks, and in the quads of a plane.
static const uint8_t lane_block[16] = {0, 1, 16, 17, 2, 3, 18, 19, 32, 33, 48, 49, 34, 35, 50, 51};
static const uint8_t lane_place[16] = {0,   2,   64,  66,  4,   6,   68,  70,
                                       128, 130, 192, 194, 132, 134, 196, 198};

#define PART(array, part) (((sp_vi *)(array))[part])
#define FLOAT_PART(array, part) (((sp_vf *)(array))[part])

// What the loops read of the draw, copied so that no store can change it.
typedef struct state {
    sp_worker *worker;
    test_kind test;
    int samples;
    bool float_depth;
    bool tests_early; // For a late draw: a sample that fails now would fail later too.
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
    float depth[3][RUN];
    bool short_edged;
} run;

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

// --- Runs ---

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
    sp_vi reach = (dx & (dx > 0)) + (dy & (dy > 0));
    PART(r->starts[i], part) = start;
    PART(r->dx[i], part) = dx;
    PART(r->dy[i], part) = dy;
    PART(r->halves[i], part) = (sp_vi)(((sp_vu)dx & 0xffff) | (sp_vu)dy << 16);
    PART(r->reaches[i], part) = reach + reach + reach + farthest;
    r->short_edged &= !sp_any((sp_vu)((dx + 0x8000) | (dy + 0x8000)) > 0xffff);
}

// Returns a bit for each triangle that belongs to another draw.
SP_INLINE uint32_t set_up_part(const state *s, run *r, int part, const sp_cpu_bin_entry *entries,
                               int count)
{
    const sp_worker *worker = s->worker;
    sp_vi words[2];
    sp_deinterleave(sp_load(entries), sp_load(entries + SP_LANES / 2), words);
    sp_vi present = sp_lane_numbers() < count;
    PART(r->triangles, part) =
        sp_select_int(present, words[0], sp_splat_int((int32_t)entries[0].triangle));
    sp_vi column = words[1] & (SP_TILE_BLOCKS - 1);
    sp_vi row = words[1] >> 8 & (SP_TILE_BLOCKS - 1);
    PART(r->columns, part) = (words[1] >> 16 & 0xff) - column;
    PART(r->rows, part) = (words[1] >> 24) - row;

    const sp_quad *records = (const sp_quad *)worker->round->bin_memory;
    const uint32_t *offsets = &r->triangles[part * SP_LANES];
    sp_vi x[4];
    sp_vi y[4];
    sp_load_records(records, offsets, 1, x);
    sp_load_records(records + 1, offsets, 1, y);
    sp_vi left = (column * SP_BLOCK_SIZE + worker->tile.x) * SP_SUBPIXELS + SP_SUBPIXELS / 2;
    sp_vi top = (row * SP_BLOCK_SIZE + worker->tile.y) * SP_SUBPIXELS + SP_SUBPIXELS / 2;
    SP_UNROLL
    for (int i = 0; i < 3; i++) {
        set_up_edge(s, r, part, i, x, y, left, top);
    }
    if (s->test != TEST_NOTHING) {
        sp_vi slopes[2];
        sp_load_pairs(records + 2, offsets, 1, slopes);
        FLOAT_PART(r->x, part) = sp_to_float(left - x[0]) / SP_SUBPIXELS;
        FLOAT_PART(r->y, part) = sp_to_float(top - y[0]) / SP_SUBPIXELS;
        PART(r->depth[0], part) = x[3];
        PART(r->depth[1], part) = slopes[0];
        PART(r->depth[2], part) = slopes[1];
    }
    return sp_sign_bits((y[3] & 0xffff) != (int32_t)(worker->draw - worker->round->draws));
}

// Returns how many of the entries, from the first, belong to the draw and are now in the run.
SP_INLINE int set_up_run(const state *s, run *r, const sp_cpu_bin_entry *entries, int count)
{
    r->short_edged = true;
    uint32_t others = 1u << count;
    for (int part = 0; part * SP_LANES < __builtin_ctz(others); part++) {
        int first = part * SP_LANES;
        others |= set_up_part(s, r, part, entries + first, count - first) << first;
    }
    return __builtin_ctz(others);
}

// --- Patches ---

SP_INLINE void find_steps(const state *s, const run *r, int slot, steps *samples)
{
    SP_UNROLL
    for (int part = 0; part < PARTS; part++) {
        sp_vi x = PART(lane_x, part);
        sp_vi y = PART(lane_y, part);
        SP_UNROLL
        for (int i = 0; i < 3; i++) {
            sp_vi step;
            if (r->short_edged) {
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
                    sp_depth_step(r->depth[1][slot], r->depth[2][slot], x, y, s->samples, sample);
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
                sp_depth_at(r->depth[0][slot], r->depth[1][slot], r->depth[2][slot],
                            sp_to_float(columns * SP_BLOCK_SIZE) + r->x[slot],
                            sp_to_float(rows * SP_BLOCK_SIZE) + r->y[slot]);
        }
        wanted |= sp_sign_bits(~outside) << (part * SP_LANES);
    }
    return wanted;
}

SP_INLINE patch *add_patch(const state *s, const run *r, int slot, sp_cpu_bin_entry entry,
                           const steps *first_sample, int column, int row, patch *end)
{
    uint32_t lanes = find_blocks(s, r, slot, first_sample, column, row, end);
    end->lanes = lanes;
    end->first_block = (entry.top + row) * SP_TILE_BLOCKS + entry.left + column;
    end->slot = slot;
    return end + (lanes != 0);
}

// Appends the triangle's patches, and returns the new end of the list.
SP_INLINE patch *find_patches(const state *s, const run *r, int slot, sp_cpu_bin_entry entry,
                              steps *samples, patch *end)
{
    find_steps(s, r, slot, samples);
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

// --- Blocks ---

SP_INLINE sp_vi test_anything(const state *s, uint32_t triangle, int block, int part, int sample,
                              sp_vi outside, sp_vi depth)
{
    const sp_cpu_draw *draw = s->worker->draw;
    sp_tile *tile = &s->worker->tile;
    sp_vi x = PART(lane_x, part) + block % SP_TILE_BLOCKS * SP_BLOCK_SIZE;
    sp_vi y = PART(lane_y, part) + block / SP_TILE_BLOCKS * SP_BLOCK_SIZE;
    sp_vi covered = (outside | (x - s->scissor.left) | (s->scissor.right - x) |
                     (y - s->scissor.top) | (s->scissor.bottom - y)) >= 0;
    sp_vi *stored = (sp_vi *)&tile->depth[sample][block * 16] + part;
    if (!draw->late) {
        sp_vi *stencil = (sp_vi *)&tile->stencil[sample][block * 16] + part;
        return sp_test_samples(draw, sp_triangle_at(s->worker, triangle), covered, depth, stored,
                               stencil);
    }
    if (s->tests_early) {
        covered &= sp_passes(draw->pipeline->state.depth.compare, depth, *stored);
    }
    return covered;
}

// Returns the samples of a block that are covered and pass.
SP_INLINE uint64_t test_block(const state *s, uint32_t triangle, const steps *samples,
                              const patch *blocks, size_t lane, size_t block)
{
    uint64_t passed = 0;
    SP_UNROLL
    for (int i = 0; i < s->samples * PARTS; i++) {
        int sample = i / PARTS;
        int part = i % PARTS;
        const steps *to = &samples[sample];
        sp_vi fails = (to->edges[0][part] + blocks->edges[0][lane]) |
                      (to->edges[1][part] + blocks->edges[1][lane]) |
                      (to->edges[2][part] + blocks->edges[2][lane]);
        if (s->test != TEST_NOTHING) {
            sp_vi depth = sp_stored_depth(to->depth[part] + blocks->depths[lane], s->min_depth,
                                          s->max_depth, s->float_depth);
            if (s->test == TEST_NEARER) {
                sp_vi *stored = (sp_vi *)&s->worker->tile.depth[sample][block * 16] + part;
                fails |= *stored - (depth + (1 - s->or_equal));
                *stored = sp_select_by_sign(fails, *stored, depth);
            } else {
                fails = ~test_anything(s, triangle, (int)block, part, sample, fails, depth);
            }
        }
        passed |= (uint64_t)sp_sign_bits(~fails) << (i * SP_LANES);
    }
    return passed;
}

SP_INLINE void test_patches(const state *s, const run *r, const steps *all_steps,
                            const patch *blocks, const patch *patches_end)
{
    sp_tile *tile = &s->worker->tile;
    if (tile->fragment_count > SP_MAX_FRAGMENTS - MAX_PATCHES * 16) {
        sp_make_room(s->worker);
    }
    sp_fragment *end = &tile->fragments[tile->fragment_count];
    for (; blocks < patches_end; blocks++) {
        steps samples[SP_MAX_SAMPLES];
        SP_UNROLL
        for (int sample = 0; sample < s->samples; sample++) {
            samples[sample] = all_steps[blocks->slot * s->samples + sample];
        }
        uint32_t triangle = r->triangles[blocks->slot];
        size_t first_block = (size_t)blocks->first_block;
        size_t first_place = (first_block + first_block / SP_TILE_BLOCKS * SP_TILE_BLOCKS) * 2;
        uint64_t tag = triangle | (uint64_t)first_place << 32 | (uint64_t)(uint16_t)s->hides << 48;
        uint32_t lanes = blocks->lanes;
        do {
            size_t lane = (unsigned)__builtin_ctz(lanes);
            uint64_t mask =
                test_block(s, triangle, samples, blocks, lane, first_block + lane_block[lane]);
            *end = (sp_fragment){mask, {.tag = tag + ((uint64_t)lane_place[lane] << 32)}};
            end += mask != 0;
            lanes &= lanes - 1;
        } while (lanes);
    }
    if (s->worker->draw->shades) {
        tile->fragment_count = (int)(end - tile->fragments);
        tile->some_hide |= s->hides != 0;
    }
}

SP_INLINE uint32_t rasterize(state s, test_kind test, int samples, const sp_cpu_bin_entry *entries,
                             uint32_t count)
{
    s.test = test;
    s.samples = samples;
    run r;
    steps all_steps[RUN * SP_MAX_SAMPLES];
    patch patches[MAX_PATCHES];
    uint32_t done = 0;
    for (int length = RUN; length == RUN && done < count; done += (uint32_t)length) {
        length = set_up_run(&s, &r, entries + done, count - done < RUN ? (int)(count - done) : RUN);
        for (int slot = 0; slot < length;) {
            patch *end = patches;
            for (; slot < length && end <= &patches[MAX_PATCHES - TILE_PATCHES]; slot++) {
                uint32_t ahead = done + RUN + (uint32_t)slot;
                __builtin_prefetch(
                    sp_triangle_at(s.worker, entries[ahead < count ? ahead : 0].triangle));
                end = find_patches(&s, &r, slot, entries[done + (uint32_t)slot],
                                   &all_steps[slot * samples], end);
            }
            test_patches(&s, &r, all_steps, patches, end);
        }
    }
    return done;
}

// Bin entries are bounded in whole blocks, and pixels beyond the target are never stored.
static bool cuts_blocks(sp_cpu_box scissor, const sp_tile *tile)
{
    return (scissor.left > 0 && scissor.left % SP_BLOCK_SIZE) ||
           (scissor.top > 0 && scissor.top % SP_BLOCK_SIZE) ||
           (scissor.right + 1 < tile->width && (scissor.right + 1) % SP_BLOCK_SIZE) ||
           (scissor.bottom + 1 < tile->height && (scissor.bottom + 1) % SP_BLOCK_SIZE);
}

static test_kind choose_test(const state *s)
{
    const sp_cpu_draw *draw = s->worker->draw;
    sp_compare compare = draw->pipeline->state.depth.compare;
    if (draw->late || draw->tests_stencil || cuts_blocks(s->scissor, &s->worker->tile)) {
        return TEST_ANYTHING;
    }
    if (!draw->tests_depth) {
        return TEST_NOTHING;
    }
    bool nearer = compare == SP_COMPARE_LESS || compare == SP_COMPARE_LESS_EQUAL;
    return nearer && draw->writes_depth ? TEST_NEARER : TEST_ANYTHING;
}

uint32_t sp_rasterize(sp_worker *worker, const sp_cpu_bin_entry *entries, uint32_t count)
{
    const sp_cpu_draw *draw = worker->draw;
    const sp_linked_pipeline *pipeline = &draw->pipeline->state;
    const sp_tile *tile = &worker->tile;
    state s = {
        .worker = worker,
        .float_depth = worker->round->pass.float_depth,
        .tests_early = draw->late && draw->tests_depth && !draw->tests_stencil &&
                       !pipeline->shaders[SP_PIXEL_STAGE]->writes_depth &&
                       pipeline->depth.compare != SP_COMPARE_NOT_EQUAL,
        .hides = (int16_t)-draw->hides,
        .or_equal = pipeline->depth.compare == SP_COMPARE_LESS_EQUAL,
        .min_depth = draw->min_depth,
        .max_depth = draw->max_depth,
        .scissor = {draw->scissor.left - tile->x, draw->scissor.top - tile->y,
                    draw->scissor.right - tile->x, draw->scissor.bottom - tile->y},
    };
    test_kind test = choose_test(&s);
    if (worker->round->pass.info.samples > 1) {
        return test == TEST_NEARER ? rasterize(s, TEST_NEARER, SP_MAX_SAMPLES, entries, count)
                                   : rasterize(s, TEST_ANYTHING, SP_MAX_SAMPLES, entries, count);
    }
    if (test == TEST_ANYTHING) {
        return rasterize(s, TEST_ANYTHING, 1, entries, count);
    }
    return test == TEST_NEARER ? rasterize(s, TEST_NEARER, 1, entries, count)
                               : rasterize(s, TEST_NOTHING, 1, entries, count);
}

#include <southpaw/runtime/lanes_end.h>
