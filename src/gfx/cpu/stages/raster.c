// The rasterizer, in three steps over a run of triangles. Their edges are set up with a triangle in
// each lane. One vector test then finds the 4x4 blocks of a 16x16 patch that a triangle may touch,
// and another the samples of each block that it covers. Patches start at the triangle's bounds.
// A run of small triangles needs no patches.
#include "gfx/cpu/stages/patches.h"
#include "gfx/cpu/stages/watch.h"

// Fragments that wait before an early test sees their depth. So many repay setting up a group.
enum {
    PROMPT_FRAGMENTS = 48
};

// The triangle whose blocks are being tested.
typedef struct subject {
    uint32_t triangle;
    const sp_face_tests *face;
    unsigned work;
    steps samples[SP_MAX_SAMPLES];
} subject;

SP_INLINE sp_vi test_anything(const state *s, const subject *of, int block, int part, int sample,
                              sp_vi outside, sp_vi depth)
{
    sp_tile *tile = &s->worker->tile;
    sp_vi *stored = (sp_vi *)&tile->depth[sample][block * 16] + part;
    sp_vi *stencil = (sp_vi *)&tile->stencil[sample][block * 16] + part;
    if (__builtin_expect(s->scissors, 0)) {
        sp_vi x = PART(lane_x, part) + block % SP_TILE_BLOCKS * SP_BLOCK_SIZE;
        sp_vi y = PART(lane_y, part) + block / SP_TILE_BLOCKS * SP_BLOCK_SIZE;
        outside |= (x - s->scissor.left) | (s->scissor.right - x) | (y - s->scissor.top) |
                   (s->scissor.bottom - y);
        if (s->watched) {
            sp_samples samples = {x, y, outside >= 0, depth, stored, stencil, of->triangle, sample};
            sp_test_watched(s->worker, &samples);
            return samples.covered;
        }
    }
    return sp_test_samples(&s->worker->tests, of->face, of->work, outside >= 0, depth, stored,
                           stencil);
}

// Returns the samples of a block that are covered and pass.
SP_INLINE uint64_t test_block(const state *s, const subject *of, const patch *blocks, size_t lane,
                              size_t block)
{
    uint64_t failed = 0;
    SP_UNROLL
    for (int i = 0; i < s->samples * PARTS; i++) {
        int sample = i / PARTS;
        int part = i % PARTS;
        const steps *to = &of->samples[sample];
        // Failing is a negative number, as in find_blocks(). Depths have 31 bits, so their
        // difference cannot overflow.
        sp_vi fails = (to->edges[0][part] + blocks->edges[0][lane]) |
                      (to->edges[1][part] + blocks->edges[1][lane]) |
                      (to->edges[2][part] + blocks->edges[2][lane]);
        if (s->test != TEST_NOTHING) {
            sp_vi depth = sp_stored_depth(to->depth[part] + blocks->depths[lane], s->min_depth,
                                          s->max_depth, s->float_depth);
            if (s->test == TEST_NEARER) {
                sp_vi *stored = (sp_vi *)&s->worker->tile.depth[sample][block * 16] + part;
                fails |= *stored - (depth + (1 - s->or_equal));
                *stored = sp_select_by_sign(fails | s->keeps_depth, *stored, depth);
            } else {
                fails = ~test_anything(s, of, (int)block, part, sample, fails, depth);
            }
        }
        failed |= (uint64_t)sp_sign_bits(fails) << (i * SP_LANES);
    }
    return failed ^ UINT64_MAX >> (64 - 16 * s->samples);
}

// Returns the end of the list, after which the fragments of MAX_PATCHES fit.
SP_INLINE sp_fragment *begin_fragments(const state *s)
{
    sp_tile *tile = &s->worker->tile;
    if (s->shades_soon && tile->fragment_count > PROMPT_FRAGMENTS) {
        sp_shade_fragments(s->worker);
    } else if (tile->fragment_count > SP_MAX_FRAGMENTS - MAX_PATCHES * 16) {
        sp_make_room(s->worker);
    }
    return &tile->fragments[tile->fragment_count];
}

SP_INLINE void end_fragments(const state *s, const sp_fragment *end, int tested)
{
    sp_tile *tile = &s->worker->tile;
    if (s->test == TEST_NEARER) {
        sp_note_tests(tile, s->samples, tested, (int)(end - tile->fragments) - tile->fragment_count,
                      s->worker->draw->writes_depth);
    }
    if (s->worker->draw->shades) {
        tile->fragment_count = (int)(end - tile->fragments);
        tile->some_hide |= s->hides != 0;
    }
}

SP_INLINE uint64_t tag_for(const state *s, uint32_t triangle, size_t block)
{
    // A row of blocks is two rows of quads, and a block two quads wide.
    return sp_fragment_tag(triangle, (block + block / SP_TILE_BLOCKS * SP_TILE_BLOCKS) * 2,
                           s->hides);
}

// One loop serves the whole run. A loop for each triangle would mispredict its few turns.
SP_INLINE void test_small_run(const state *s, const run *r, int length)
{
    patch corners[SMALL_BLOCKS];
    sp_fragment *end = begin_fragments(s);
    for (uint64_t blocks = find_small_blocks(r, length, corners); blocks; blocks &= blocks - 1) {
        size_t slot = (unsigned)__builtin_ctzll(blocks) / SMALL_BLOCKS;
        size_t corner = (unsigned)__builtin_ctzll(blocks) % SMALL_BLOCKS;
        size_t block = (size_t)r->first_blocks[slot] + lane_block[corner];
        subject of;
        find_steps(s, r, (int)slot, true, of.samples);
        uint64_t mask = test_block(s, &of, &corners[corner], slot, block);
        *end = (sp_fragment){mask, {.tag = tag_for(s, r->triangles[slot], block)}};
        end += mask != 0;
    }
    // These do not look at the farthest depths, so none of their tests counts as wasted.
    end_fragments(s, end, 0);
}

SP_INLINE void test_patches(const state *s, const run *r, const steps *all_steps,
                            const patch *blocks, const patch *patches_end)
{
    sp_fragment *end = begin_fragments(s);
    int tested = 0;
    for (; blocks < patches_end; blocks++) {
        subject of;
        of.triangle = r->triangles[blocks->slot];
        of.face = s->test == TEST_ANYTHING ? sp_face_of(s->worker, of.triangle) : NULL;
        of.work = s->test == TEST_ANYTHING ? of.face->work & s->early_work : 0;
        SP_UNROLL
        for (int sample = 0; sample < s->samples; sample++) {
            of.samples[sample] = all_steps[blocks->slot * s->samples + sample];
        }
        size_t first_block = (size_t)blocks->first_block;
        uint64_t tag = tag_for(s, of.triangle, first_block);
        uint32_t lanes = blocks->lanes;
        do {
            size_t lane = (unsigned)__builtin_ctz(lanes);
            uint64_t mask = test_block(s, &of, blocks, lane, first_block + lane_block[lane]);
            if (s->lists) {
                *end = (sp_fragment){mask, {.tag = tag + sp_fragment_tag(0, lane_place[lane], 0)}};
                end += mask != 0;
            }
            lanes &= lanes - 1;
            tested++;
        } while (lanes);
    }
    end_fragments(s, end, tested);
}

SP_INLINE uint32_t rasterize(state s, test_kind test, int samples, const sp_cpu_bin_entry *entries,
                             uint32_t count)
{
    s.test = test;
    s.samples = samples;
    run r;
    steps all_steps[RUN * SP_MAX_SAMPLES];
    patch patches[MAX_PATCHES];
    const patch *enough = &patches[s.shades_soon ? 0 : MAX_PATCHES - TILE_PATCHES];
    uint32_t done = 0;
    for (int length = RUN; length == RUN && done < count; done += (uint32_t)length) {
        length = set_up_run(&s, &r, entries + done, count - done < RUN ? (int)(count - done) : RUN);
        // The next run's records were written by any thread, and are seldom in this cache.
        for (uint32_t next = done + RUN, end = next + RUN; next < end && next < count; next++) {
            __builtin_prefetch(sp_triangle_at(s.worker, entries[next].triangle));
        }
        if (test == TEST_NEARER && r.small && r.short_edged) {
            test_small_run(&s, &r, length);
            continue;
        }
        uint32_t slots = (1u << length) - 1;
        if (test == TEST_NEARER && s.worker->tile.farthest.known) {
            slots &= ~find_hidden(&s, &r, length);
        }
        while (slots) {
            patch *end = patches;
            for (; slots && end <= enough; slots &= slots - 1) {
                int slot = __builtin_ctz(slots);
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

// A late draw only spares itself what is sure to fail, and changes nothing yet.
static unsigned find_early_work(const sp_cpu_draw *draw)
{
    return !draw->late ? ~0u : draw->tests_early ? SP_COMPARES_DEPTH : 0;
}

static test_kind choose_test(const state *s)
{
    const sp_cpu_draw *draw = s->worker->draw;
    sp_compare compare = draw->pipeline->state.depth.compare;
    if (s->scissors || (draw->tests_stencil && !draw->late)) {
        return TEST_ANYTHING;
    }
    if (!draw->tests_depth || !s->early_work) {
        return TEST_NOTHING;
    }
    return compare == SP_COMPARE_LESS || compare == SP_COMPARE_LESS_EQUAL ? TEST_NEARER
                                                                          : TEST_ANYTHING;
}

uint32_t sp_rasterize(sp_worker *worker, const sp_cpu_bin_entry *entries, uint32_t count)
{
    const sp_cpu_draw *draw = worker->draw;
    const sp_linked_pipeline *pipeline = &draw->pipeline->state;
    const sp_tile *tile = &worker->tile;
    state s = {
        .worker = worker,
        .lists = true,
        .float_depth = worker->round->pass.float_depth,
        .watched = draw->watched && !draw->late,
        .shades_soon = draw->tests_early && draw->writes_depth,
        .early_work = find_early_work(draw),
        .keeps_depth = draw->writes_depth && !draw->late ? 0 : -1,
        .hides = (int16_t)-draw->hides,
        .or_equal = pipeline->depth.compare == SP_COMPARE_LESS_EQUAL,
        .min_depth = draw->min_depth,
        .max_depth = draw->max_depth,
        .scissor = {draw->scissor.left - tile->x, draw->scissor.top - tile->y,
                    draw->scissor.right - tile->x, draw->scissor.bottom - tile->y},
    };
    bool sees_every_pixel = draw->watched || draw->pipeline->has_effects;
    s.scissors = sees_every_pixel || cuts_blocks(s.scissor, tile);
    test_kind test = choose_test(&s);
    if (worker->round->pass.info.samples > 1) {
        return test == TEST_NEARER ? rasterize(s, TEST_NEARER, SP_MAX_SAMPLES, entries, count)
                                   : rasterize(s, TEST_ANYTHING, SP_MAX_SAMPLES, entries, count);
    }
    if (test == TEST_ANYTHING && !draw->shades && !s.scissors) {
        // Masks and shadow volumes get a loop with nothing but the tests.
        s.lists = s.scissors = false;
        return rasterize(s, TEST_ANYTHING, 1, entries, count);
    }
    if (test == TEST_ANYTHING) {
        return rasterize(s, TEST_ANYTHING, 1, entries, count);
    }
    return test == TEST_NEARER ? rasterize(s, TEST_NEARER, 1, entries, count)
                               : rasterize(s, TEST_NOTHING, 1, entries, count);
}

#include <southpaw/runtime/lanes_end.h>
