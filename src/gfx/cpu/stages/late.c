// Depth and stencil after the pixel shader, for one that drops samples, or writes depth or memory.
// No vector mixes triangles, so no two of its quads share a place.
#include "gfx/cpu/stages/depth.h"
#include "gfx/cpu/stages/watch.h"

// From the offsets of quads in a plane of colour to those in the blocks of depth.
SP_INLINE sp_vu offsets_in_blocks(sp_vu offsets)
{
    sp_vu quad = offsets / (uint32_t)sizeof(sp_quad);
    sp_vu column = quad % (SP_TILE_SIZE / 2);
    sp_vu row = quad / (SP_TILE_SIZE / 2);
    sp_vu block = row / 2 * SP_TILE_BLOCKS + column / 2;
    return (block * 4 + row % 2 * 2 + column % 2) * (uint32_t)sizeof(sp_quad);
}

// The triangle's own depth at each sample of a vector's pixels.
SP_INLINE void find_depths(const sp_worker *worker, const sp_cpu_triangle *triangle, sp_vi x,
                           sp_vi y, int samples, sp_vf depths[SP_MAX_SAMPLES])
{
    sp_vi left = ((x & -SP_BLOCK_SIZE) + worker->tile.x) * SP_SUBPIXELS + SP_SUBPIXELS / 2;
    sp_vi top = ((y & -SP_BLOCK_SIZE) + worker->tile.y) * SP_SUBPIXELS + SP_SUBPIXELS / 2;
    float dx = triangle->depth_dx;
    float dy = triangle->depth_dy;
    sp_vf block_depth =
        sp_depth_at(triangle->depth, dx, dy, sp_to_float(left - triangle->x[0]) / SP_SUBPIXELS,
                    sp_to_float(top - triangle->y[0]) / SP_SUBPIXELS);
    int sample = 0;
    do {
        depths[sample] = block_depth + sp_depth_step(dx, dy, x & 3, y & 3, samples, sample);
    } while (++sample < samples);
}

// What the loop reads of the draw, copied so that no store can change it.
typedef struct state {
    sp_worker *worker;
    int samples;
    bool replaces_depth;
    bool watched;
    bool has_depth;
    bool has_stencil;
    bool float_depth;
    sp_depth_bound bound;
    float depth_scale;
    float min_depth;
    float max_depth;
} state;

SP_INLINE bool needs_own_depth(const state *s)
{
    return !s->replaces_depth || s->bound != SP_DEPTH_UNBOUND;
}

// SV_DepthGreaterEqual and SV_DepthLessEqual are held to their promise. It is made for the whole
// pixel, so the sample that asks least of it decides.
SP_INLINE void replace_depths(const state *s, int vector, sp_vf depths[SP_MAX_SAMPLES])
{
    sp_vf depth = SP_FLOATS(&s->worker->system[SP_ROW_DEPTH])[vector] * s->depth_scale;
    if (needs_own_depth(s)) {
        sp_vf least = depths[0];
        sp_vf greatest = depths[0];
        for (int sample = 1; sample < s->samples; sample++) {
            least = sp_min(least, depths[sample]);
            greatest = sp_max(greatest, depths[sample]);
        }
        depth = s->bound == SP_DEPTH_GREATER_EQUAL ? sp_max(depth, least) : sp_min(depth, greatest);
    }
    for (int sample = 0; sample < SP_MAX_SAMPLES; sample++) {
        depths[sample] = depth;
    }
}

SP_INLINE void test_vector(const state *s, int vector, const uint32_t *offsets)
{
    sp_worker *worker = s->worker;
    sp_tile *tile = &worker->tile;
    sp_pixels *pixels = &worker->pixels;
    const uint32_t *quads = &pixels->quads[vector * SP_QUADS];
    uint32_t triangle = worker->group.triangles[quads[0] >> SP_QUAD_SLOT_SHIFT];
    const sp_face_tests *face = sp_face_of(worker, triangle);
    unsigned work = face->work & ~(s->has_depth ? 0u : SP_COMPARES_DEPTH | SP_WRITES_DEPTH);
    sp_vi x;
    sp_vi y;
    sp_locate_pixels(sp_spread_quads(quads), &x, &y);
    sp_vf depths[SP_MAX_SAMPLES];
    if (needs_own_depth(s)) {
        find_depths(worker, sp_triangle_at(worker, triangle), x, y, s->samples, depths);
    }
    if (s->replaces_depth) {
        replace_depths(s, vector, depths);
    }
    for (int sample = 0; sample < s->samples; sample++) {
        sp_vi depth = sp_stored_depth(depths[sample], s->min_depth, s->max_depth, s->float_depth);
        sp_vi stored = sp_load_quads(tile->depth[sample], offsets, 1);
        sp_vi stencil =
            s->has_stencil ? sp_load_quads(tile->stencil[sample], offsets, 1) : (sp_vi){0};
        sp_vi *covered = &SP_INTS(&pixels->coverage[sample])[vector];
        if (s->watched) {
            sp_samples samples = {x, y, *covered, depth, &stored, &stencil, triangle, sample};
            sp_test_watched(worker, &samples);
            *covered = samples.covered;
        } else {
            *covered =
                sp_test_samples(&worker->tests, face, work, *covered, depth, &stored, &stencil);
        }
        if (s->has_depth) {
            sp_store_quads(tile->depth[sample], offsets, stored);
        }
        if (s->has_stencil) {
            sp_store_quads(tile->stencil[sample], offsets, stencil);
        }
    }
}

SP_INLINE void test_batch(state s, const uint32_t *offsets)
{
    for (int i = 0, vectors = s.worker->pixels.vectors; i < vectors; i++) {
        test_vector(&s, i, &offsets[i * SP_QUADS]);
    }
}

void sp_test_late(sp_worker *worker)
{
    const sp_cpu_draw *draw = worker->draw;
    const sp_pixels *pixels = &worker->pixels;
    _Alignas(64) uint32_t offsets[SP_BATCH_QUADS + SP_LANES];
    for (int i = 0; i < pixels->vectors * SP_QUADS; i += SP_LANES) {
        *(sp_vu *)&offsets[i] = offsets_in_blocks(*(const sp_vu *)&pixels->offsets[i]);
    }
    const sp_shader *shader = draw->pipeline->state.shaders[SP_PIXEL_STAGE];
    state s = {
        .worker = worker,
        .samples = worker->round->pass.info.samples,
        .replaces_depth = shader->writes_depth,
        .bound = shader->traits.depth_bound,
        .depth_scale = worker->round->pass.depth_scale,
        .watched = draw->watched,
        .has_depth = true,
        .has_stencil = draw->tests_stencil,
        .float_depth = worker->round->pass.float_depth,
        .min_depth = draw->min_depth,
        .max_depth = draw->max_depth,
    };
    if (s.samples > 1 || s.watched || (s.replaces_depth && s.bound != SP_DEPTH_UNBOUND)) {
        test_batch(s, offsets);
        return;
    }
    // The loop is compiled again for SV_Depth, for a shader that only discards, and for when the
    // depth test has nothing left to decide.
    s.samples = 1;
    s.watched = false;
    if (s.replaces_depth) {
        s.bound = SP_DEPTH_UNBOUND;
        test_batch(s, offsets);
    } else if (draw->writes_depth || (draw->tests_depth && !draw->tests_early)) {
        test_batch(s, offsets);
    } else {
        s.has_depth = false;
        test_batch(s, offsets);
    }
}

#include <southpaw/runtime/lanes_end.h>
