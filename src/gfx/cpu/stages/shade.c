// From fragments to shaded pixels. Those that a later opaque fragment covers are dropped, and the
// quads of the rest are packed into batches, across triangles.
#include "gfx/cpu/stages/worker.h"

enum {
    QUADS_IN_ROW = SP_TILE_SIZE / 2,
    PADDING_QUAD = SP_SPARE_QUAD << SP_QUAD_PLACE_SHIFT,
};

// Walks backwards, moving what shows to the end of the list; returns where that begins.
static const sp_fragment *remove_hidden(sp_tile *tile)
{
    if (!tile->some_hide) {
        return tile->fragments;
    }
    uint64_t hidden[SP_TILE_BLOCKS * SP_TILE_BLOCKS] = {0};
    sp_fragment *first = &tile->fragments[tile->fragment_count];
    for (const sp_fragment *next = first; next > tile->fragments;) {
        sp_fragment fragment = *--next;
        uint64_t before = hidden[fragment.block];
        hidden[fragment.block] = before | (fragment.mask & (uint64_t)(int64_t)fragment.hides);
        first[-1] = fragment;
        first[-1].mask = fragment.mask & ~before;
        first -= (fragment.mask & ~before) != 0;
    }
    return first;
}

// For each set of a block's quads, the words that list them in order: each keeps the coverage bits
// of its own quad, and adds that quad's distance from the block's first.
#define QUAD_WORD(n) (0xf << 4 * (n) | ((n) / 2 * QUADS_IN_ROW + (n) % 2) << SP_QUAD_PLACE_SHIFT)
#define QUAD_WORDS(a, b, c, d)                                                                     \
    {                                                                                              \
        QUAD_WORD(a), QUAD_WORD(b), QUAD_WORD(c), QUAD_WORD(d)                                     \
    }
static const _Alignas(16) int32_t quad_words[16][4] = {
    QUAD_WORDS(0, 0, 0, 0), QUAD_WORDS(0, 0, 0, 0), QUAD_WORDS(1, 0, 0, 0), QUAD_WORDS(0, 1, 0, 0),
    QUAD_WORDS(2, 0, 0, 0), QUAD_WORDS(0, 2, 0, 0), QUAD_WORDS(1, 2, 0, 0), QUAD_WORDS(0, 1, 2, 0),
    QUAD_WORDS(3, 0, 0, 0), QUAD_WORDS(0, 3, 0, 0), QUAD_WORDS(1, 3, 0, 0), QUAD_WORDS(0, 1, 3, 0),
    QUAD_WORDS(2, 3, 0, 0), QUAD_WORDS(0, 2, 3, 0), QUAD_WORDS(1, 2, 3, 0), QUAD_WORDS(0, 1, 2, 3),
};
static const uint8_t quad_counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

// A bit for each quad that has a sample.
SP_INLINE uint32_t quads_in(uint64_t mask, int samples)
{
    if (samples > 1) {
        mask |= mask >> 32;
        mask |= mask >> 16;
    }
    mask |= mask >> 1;
    mask |= mask >> 2;
    return ((uint32_t)mask & 0x1111) * 0x249 >> 9 & 15;
}

// Returns how many quads it added.
SP_INLINE int add_quads(sp_group *group, int count, const sp_fragment *fragment, uint32_t slot,
                        int samples)
{
    uint32_t set = quads_in(fragment->mask, samples);
    uint32_t place = (fragment->block + (fragment->block & -SP_TILE_BLOCKS)) * 2u;
    uint32_t common = slot << SP_QUAD_SLOT_SHIFT | place << SP_QUAD_PLACE_SHIFT;
    SP_UNROLL
    for (int sample = 0; sample < samples; sample++) {
        int32_t keep = (int32_t)(fragment->mask >> (16 * sample) | 0xffff0000);
        *(sp_quad *)&group->quads[sample][count] =
            (*(const sp_quad *)quad_words[set] & keep) | (int32_t)common;
    }
    return quad_counts[set];
}

// Fills the last vector with quads that cover nothing; returns the new count.
SP_INLINE int pad_quads(sp_group *group, int count, uint32_t slot, int samples)
{
    SP_UNROLL
    for (int sample = 0; sample < samples; sample++) {
        *(sp_quad *)&group->quads[sample][count] =
            (sp_quad){0} + (int32_t)(slot << SP_QUAD_SLOT_SHIFT | PADDING_QUAD);
    }
    return (count + SP_QUADS - 1) & -SP_QUADS;
}

// Fills the group from the start of the fragments, and returns the first that it left.
SP_INLINE const sp_fragment *collect(sp_worker *worker, const sp_fragment *fragment,
                                     const sp_fragment *end, int samples, bool ordered)
{
    sp_group *group = &worker->group;
    const uint8_t *memory = worker->round->bin_memory;
    uint32_t triangle = fragment->triangle;
    int draw = sp_triangle_at(worker, triangle)->draw;
    uint32_t slot = 0;
    int count = 0;
    group->triangles[0] = triangle;
    for (; fragment < end && count < SP_GROUP_QUADS; fragment++) {
        uint32_t next_slot = slot + (fragment->triangle != triangle);
        triangle = fragment->triangle;
        if (next_slot == SP_GROUP_TRIANGLES ||
            ((const sp_cpu_triangle *)(memory + triangle))->draw != draw) {
            break;
        }
        if (ordered && next_slot != slot) {
            count = pad_quads(group, count, slot, samples);
        }
        slot = next_slot;
        group->triangles[slot] = triangle;
        count += add_quads(group, count, fragment, slot, samples);
    }
    group->quad_count = pad_quads(group, count, slot, samples);
    group->triangle_count = (int)slot + 1;
    return fragment;
}

static void remove_discarded(sp_worker *worker)
{
    sp_pixels *pixels = &worker->pixels;
    const sp_vi *discarded = SP_INTS(&worker->system[SP_ROW_DISCARDED]);
    for (int sample = 0; sample < worker->round->pass.info.samples; sample++) {
        for (int i = 0; i < pixels->vectors; i++) {
            SP_INTS(&pixels->coverage[sample])[i] &= ~discarded[i];
        }
    }
}

static void shade_group(sp_worker *worker)
{
    const sp_cpu_pipeline *pipeline = worker->draw->pipeline;
    sp_prepare_group(worker);
    for (int first = 0; first < worker->group.quad_count; first += SP_BATCH_QUADS) {
        int left = (worker->group.quad_count - first) / SP_QUADS;
        int vectors = left < SP_BATCH_VECTORS ? left : SP_BATCH_VECTORS;
        int flat_mask = sp_interpolate(worker, first, vectors);
        sp_run_shader(worker, pipeline->pixel, SP_PIXEL_STAGE, vectors, flat_mask);
        if (pipeline->state.shaders[SP_PIXEL_STAGE]->discards) {
            remove_discarded(worker);
        }
        if (worker->draw->late) {
            sp_test_late(worker);
        }
        sp_merge(worker);
    }
}

static void shade_from(sp_worker *worker, const sp_fragment *fragment)
{
    sp_tile *tile = &worker->tile;
    const sp_cpu_draw *rasterizing = worker->draw;
    const sp_fragment *end = &tile->fragments[tile->fragment_count];
    while (fragment < end) {
        worker->draw = &worker->round->draws[sp_triangle_at(worker, fragment->triangle)->draw];
        if (worker->round->pass.info.samples > 1) {
            fragment = collect(worker, fragment, end, SP_MAX_SAMPLES, worker->draw->ordered);
        } else if (worker->draw->ordered) {
            fragment = collect(worker, fragment, end, 1, true);
        } else {
            fragment = collect(worker, fragment, end, 1, false);
        }
        shade_group(worker);
    }
    worker->draw = rasterizing;
    tile->fragment_count = 0;
    tile->some_hide = false;
}

void sp_shade_fragments(sp_worker *worker)
{
    shade_from(worker, remove_hidden(&worker->tile));
}

void sp_make_room(sp_worker *worker)
{
    sp_tile *tile = &worker->tile;
    const sp_fragment *first = remove_hidden(tile);
    size_t count = (size_t)(&tile->fragments[tile->fragment_count] - first);
    if (count > SP_MAX_FRAGMENTS / 2) {
        shade_from(worker, first);
    } else {
        memmove(tile->fragments, first, count * sizeof *first);
        tile->fragment_count = (int)count;
    }
}

#include <southpaw/runtime/lanes_end.h>
