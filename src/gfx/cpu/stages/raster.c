// The rasterizer. One vector test finds the 4x4 blocks of a 16x16 patch that a triangle may touch,
// and another the samples of each block that it covers. Patches start at the triangle's bounds.
#include "gfx/cpu/stages/depth.h"
#include "gfx/cpu/stages/edges.h"

enum {
    PARTS = 16 / SP_LANES, // Vectors in a block.
    PATCH_BLOCKS = 4,      // Along a side.
    EDGE_LIMIT = 1 << 30,
    PREFETCH_DISTANCE = 6,
};

// The inner loop is compiled for each of these.
typedef enum test_kind {
    TEST_NOTHING,
    TEST_NEARER, // LESS or LESS_EQUAL with writes, and neither stencil nor a scissor edge.
    TEST_ANYTHING,
} test_kind;

// The 16 pixels of a block, or blocks of a patch, in quads.
static const _Alignas(64) int32_t lane_x[16] = {0, 1, 0, 1, 2, 3, 2, 3, 0, 1, 0, 1, 2, 3, 2, 3};
static const _Alignas(64) int32_t lane_y[16] = {0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3};
static const uint8_t lane_block[16] = {0, 1, 16, 17, 2, 3, 18, 19, 32, 33, 48, 49, 34, 35, 50, 51};

#define PART(array, part) (((const sp_vi *)(array))[part])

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

// Edge values are in units of 256, so that they step by dx and dy for each pixel.
typedef struct shape {
    const sp_cpu_triangle *triangle;
    uint32_t offset;
    int32_t start[3]; // At the first sample of the bounds.
    int32_t dx[3];
    int32_t dy[3];
    int32_t reach[3]; // From a block's first sample to its greatest.
    sp_vi block_steps[3][PARTS];
    sp_vi steps[SP_MAX_SAMPLES][3][PARTS];
    sp_vf depth_steps[SP_MAX_SAMPLES][PARTS];
} shape;

// Each block's first sample.
typedef struct patch {
    _Alignas(64) int32_t edges[3][16];
    _Alignas(64) float depths[16];
} patch;

// A value beyond the limit keeps its sign across the tile.
SP_INLINE int32_t narrow_edge(sp_edge edge, int32_t x, int32_t y, int samples, int sample)
{
    if (samples > 1) {
        x += sp_sample_positions[sample][0] * (SP_SUBPIXELS / 16);
        y += sp_sample_positions[sample][1] * (SP_SUBPIXELS / 16);
    }
    int64_t value = sp_edge_at(edge, x, y) >> 8;
    return (int32_t)(value < -EDGE_LIMIT ? -EDGE_LIMIT : value > EDGE_LIMIT ? EDGE_LIMIT : value);
}

SP_INLINE void prepare_edge(const state *s, shape *t, int i, int32_t x, int32_t y)
{
    sp_edge edge = sp_edge_of(t->triangle, i);
    t->start[i] = narrow_edge(edge, x, y, s->samples, 0);
    t->dx[i] = edge.dx;
    t->dy[i] = edge.dy;
    int32_t farthest_sample = 0;
    SP_UNROLL
    for (int sample = 0; sample < s->samples; sample++) {
        int32_t step = sample ? narrow_edge(edge, x, y, s->samples, sample) - t->start[i] : 0;
        farthest_sample = step > farthest_sample ? step : farthest_sample;
        SP_UNROLL
        for (int part = 0; part < PARTS; part++) {
            sp_vi pixel_step = PART(lane_x, part) * edge.dx + PART(lane_y, part) * edge.dy;
            t->steps[sample][i][part] = pixel_step + step;
            t->block_steps[i][part] = pixel_step * SP_BLOCK_SIZE;
        }
    }
    t->reach[i] = ((edge.dx > 0 ? edge.dx : 0) + (edge.dy > 0 ? edge.dy : 0)) * 3 + farthest_sample;
}

SP_INLINE void prepare_shape(const state *s, sp_cpu_bin_entry entry, shape *t)
{
    const sp_tile *tile = &s->worker->tile;
    t->offset = entry.triangle;
    t->triangle = sp_triangle_at(s->worker, entry.triangle);
    int32_t x = (tile->x + entry.left * SP_BLOCK_SIZE) * SP_SUBPIXELS + SP_SUBPIXELS / 2;
    int32_t y = (tile->y + entry.top * SP_BLOCK_SIZE) * SP_SUBPIXELS + SP_SUBPIXELS / 2;
    SP_UNROLL
    for (int i = 0; i < 3; i++) {
        prepare_edge(s, t, i, x, y);
    }
    SP_UNROLL
    for (int i = 0; i < s->samples * PARTS; i++) {
        t->depth_steps[i / PARTS][i % PARTS] = sp_depth_step(
            t->triangle, PART(lane_x, i % PARTS), PART(lane_y, i % PARTS), s->samples, i / PARTS);
    }
}

// Returns a bit for each block of the patch at (column, row) that is in bounds and not wholly
// outside an edge.
SP_INLINE uint32_t find_blocks(const state *s, const shape *t, sp_cpu_bin_entry entry, int column,
                               int row, patch *found)
{
    const sp_tile *tile = &s->worker->tile;
    uint32_t rejected = 0;
    SP_UNROLL
    for (int part = 0; part < PARTS; part++) {
        sp_vi columns = PART(lane_x, part) + column;
        sp_vi rows = PART(lane_y, part) + row;
        sp_vi outside = (entry.right - columns) | (entry.bottom - rows);
        SP_UNROLL
        for (int i = 0; i < 3; i++) {
            int32_t travel = t->dx[i] * (column - entry.left) + t->dy[i] * (row - entry.top);
            sp_vi first = t->block_steps[i][part] + (t->start[i] + travel * SP_BLOCK_SIZE);
            ((sp_vi *)found->edges[i])[part] = first;
            outside |= first + t->reach[i];
        }
        if (s->test != TEST_NOTHING) {
            ((sp_vf *)found->depths)[part] = sp_depth_of_blocks(
                t->triangle, columns * SP_BLOCK_SIZE + tile->x, rows * SP_BLOCK_SIZE + tile->y);
        }
        rejected |= sp_sign_bits(outside) << (part * SP_LANES);
    }
    return rejected ^ 0xffff;
}

SP_INLINE sp_vi test_anything(const state *s, const shape *t, int block, int part, int sample,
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
        return sp_test_samples(draw, t->triangle, covered, depth, stored, stencil);
    }
    if (s->tests_early) {
        covered &= sp_passes(draw->pipeline->state.depth.compare, depth, *stored);
    }
    return covered;
}

// Returns the samples of a block that are covered and pass.
SP_INLINE uint64_t test_block(const state *s, const shape *t, const patch *blocks, int lane,
                              int block)
{
    uint64_t failed = 0;
    SP_UNROLL
    for (int i = 0; i < s->samples * PARTS; i++) {
        int sample = i / PARTS;
        int part = i % PARTS;
        sp_vi fails = (t->steps[sample][0][part] + blocks->edges[0][lane]) |
                      (t->steps[sample][1][part] + blocks->edges[1][lane]) |
                      (t->steps[sample][2][part] + blocks->edges[2][lane]);
        if (s->test != TEST_NOTHING) {
            sp_vi depth = sp_stored_depth(t->depth_steps[sample][part] + blocks->depths[lane],
                                          s->min_depth, s->max_depth, s->float_depth);
            if (s->test == TEST_NEARER) {
                sp_vi *stored = (sp_vi *)&s->worker->tile.depth[sample][block * 16] + part;
                fails |= *stored + (s->or_equal - 1) - depth;
                *stored = sp_select_by_sign(fails, *stored, depth);
            } else {
                fails = ~test_anything(s, t, block, part, sample, fails, depth);
            }
        }
        failed |= (uint64_t)sp_sign_bits(fails) << (i * SP_LANES);
    }
    return failed ^ (s->samples == 1 ? 0xffff : UINT64_MAX);
}

// Appends the triangle's fragments, and returns the new end of the list.
SP_INLINE sp_fragment *rasterize(const state *s, sp_cpu_bin_entry entry, sp_fragment *end)
{
    shape t;
    prepare_shape(s, entry, &t);
    for (int row = entry.top; row <= entry.bottom; row += PATCH_BLOCKS) {
        for (int column = entry.left; column <= entry.right; column += PATCH_BLOCKS) {
            patch blocks;
            uint32_t lanes = find_blocks(s, &t, entry, column, row, &blocks);
            for (; lanes; lanes &= lanes - 1) {
                int lane = __builtin_ctz(lanes);
                int block = row * SP_TILE_BLOCKS + column + lane_block[lane];
                uint64_t mask = test_block(s, &t, &blocks, lane, block);
                *end = (sp_fragment){mask, t.offset, (uint16_t)block, s->hides};
                end += mask != 0;
            }
        }
    }
    return end;
}

SP_INLINE uint32_t rasterize_run(state s, test_kind test, int samples,
                                 const sp_cpu_bin_entry *entries, uint32_t count)
{
    s.test = test;
    s.samples = samples;
    sp_worker *worker = s.worker;
    sp_tile *tile = &worker->tile;
    const sp_fragment *last_start =
        &tile->fragments[SP_MAX_FRAGMENTS - SP_TILE_BLOCKS * SP_TILE_BLOCKS];
    int draw = sp_triangle_at(worker, entries[0].triangle)->draw;
    bool shades = worker->draw->shades;
    sp_fragment *end = &tile->fragments[tile->fragment_count];
    uint32_t i = 0;
    for (; i < count && end <= last_start; i++) {
        if (sp_triangle_at(worker, entries[i].triangle)->draw != draw) {
            break;
        }
        uint32_t ahead = i + PREFETCH_DISTANCE < count ? i + PREFETCH_DISTANCE : i;
        __builtin_prefetch(sp_triangle_at(worker, entries[ahead].triangle));
        sp_fragment *new_end = rasterize(&s, entries[i], end);
        end = shades ? new_end : end;
    }
    tile->fragment_count = (int)(end - tile->fragments);
    tile->some_hide |= s.hides != 0;
    if (end > last_start) {
        sp_make_room(worker);
    }
    return i;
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
        return test == TEST_NEARER
                   ? rasterize_run(s, TEST_NEARER, SP_MAX_SAMPLES, entries, count)
                   : rasterize_run(s, TEST_ANYTHING, SP_MAX_SAMPLES, entries, count);
    }
    if (test == TEST_ANYTHING) {
        return rasterize_run(s, TEST_ANYTHING, 1, entries, count);
    }
    return test == TEST_NEARER ? rasterize_run(s, TEST_NEARER, 1, entries, count)
                               : rasterize_run(s, TEST_NOTHING, 1, entries, count);
}

#include <southpaw/runtime/lanes_end.h>
