// From fragments to shaded pixels. Those that a later opaque fragment covers are dropped, and the
// quads of the rest are packed into batches, across triangles.
#include "gfx/cpu/stages/worker.h"

enum {
    LARGE_TRIANGLE_VECTORS = 8, // On average. So many repay the start of a batch.
    QUADS_IN_ROW = SP_TILE_SIZE / 2,
    PADDING_QUAD = SP_SPARE_QUAD << SP_QUAD_PLACE_SHIFT,
    WIDEST_QUADS = 4, // In a vector of any instruction set.
};

// Walks backwards, moving what shows to the end of the list; returns where that begins.
static const sp_fragment *remove_hidden(sp_tile *tile)
{
    if (!tile->some_hide) {
        return tile->fragments;
    }
    // A block starts at an even place.
    uint64_t hidden[SP_SPARE_QUAD / 2] = {0};
    sp_fragment *first = &tile->fragments[tile->fragment_count];
    for (const sp_fragment *next = first; next > tile->fragments;) {
        next--;
        uint64_t *covered = &hidden[next->place / 2];
        uint64_t visible = next->mask & ~*covered;
        *covered |= visible & (uint64_t)(int64_t)next->hides;
        // It is always written, and kept only if it shows: a branch here could not be predicted.
        first[-1] = (sp_fragment){visible, {.tag = next->tag}};
        first -= visible != 0;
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
SP_INLINE size_t quads_in(uint64_t mask, int samples)
{
    if (samples > 1) {
        mask |= mask >> 32;
        mask |= mask >> 16;
    }
    // Adding 7 to a quad's low three bits carries into its top one, unless they are all clear.
    uint32_t top_bits = ((((uint32_t)mask & 0x7777) + 0x7777) | (uint32_t)mask) & 0x8888;
    // Copies three apart bring bits 3, 7, 11 and 15 together, at the top of the word.
    const uint32_t copies = (1 | 1 << 3 | 1 << 6 | 1 << 9) << 16;
    return top_bits * copies >> 28;
}

// `slot` is already shifted into place. Returns how many quads it added.
SP_INLINE size_t add_quads(sp_group *group, size_t count, const sp_fragment *fragment,
                           uint32_t slot, int samples)
{
    size_t set = quads_in(fragment->mask, samples);
    sp_quad words = *(const sp_quad *)quad_words[set];
    uint32_t common = slot | (uint32_t)fragment->place << SP_QUAD_PLACE_SHIFT;
    SP_UNROLL
    for (int sample = 0; sample < samples; sample++) {
        int32_t own = (int32_t)(common | (uint16_t)(fragment->mask >> (16 * sample)));
        *(sp_quad *)&group->quads[sample][count] = (own & (words | ~0xffff)) | (words & ~0xffff);
    }
    return quad_counts[set];
}

// Adds quads that cover nothing, up to a multiple of a power of two; returns the new count.
SP_INLINE size_t pad_quads(sp_group *group, size_t count, uint32_t slot, int samples,
                           size_t multiple)
{
    SP_UNROLL
    for (int sample = 0; sample < samples; sample++) {
        *(sp_quad *)&group->quads[sample][count] = (sp_quad){0} + (int32_t)(slot | PADDING_QUAD);
    }
    return (count + multiple - 1) & ~(multiple - 1);
}

// Fills the group from the start of the fragments, and returns the first that it left.
SP_INLINE const sp_fragment *collect(sp_worker *worker, const sp_fragment *fragment,
                                     const sp_fragment *end, int samples)
{
    sp_group *group = &worker->group;
    const uint8_t *memory = worker->round->bin_memory;
    bool ordered = worker->draw->ordered;
    // The order of writes shows where batches end, which must not depend on the instruction set.
    size_t multiple = worker->round->writes_views ? WIDEST_QUADS : SP_QUADS;
    int draw = sp_triangle_at(worker, fragment->triangle)->draw;
    uint32_t slots = 0;
    uint32_t slot = 0;
    size_t count = 0;
    do {
        uint32_t triangle = fragment->triangle;
        slot = slots << SP_QUAD_SLOT_SHIFT;
        group->triangles[slots++] = triangle;
        do {
            count += add_quads(group, count, fragment++, slot, samples);
        } while (fragment->triangle == triangle);
        if (ordered) {
            count = pad_quads(group, count, slot, samples, multiple);
            group->ends[slots - 1] = (int)count;
        }
    } while (fragment < end && slots < SP_GROUP_TRIANGLES &&
             count <= SP_GROUP_QUADS - SP_SPARE_QUAD &&
             ((const sp_cpu_triangle *)(memory + fragment->triangle))->draw == draw);
    group->quad_count = (int)pad_quads(group, count, slot, samples, multiple);
    group->triangle_count = (int)slots;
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

// Storing a tile waits for each line of the target to arrive, unless it was asked for meanwhile.
// A few rows with each batch spread the requests over the shading.
SP_INLINE void prefetch_target(sp_tile *tile)
{
    for (int row = 0; row < 2 && tile->unfetched_rows; row++, tile->unfetched_rows--) {
        for (int line = 0, end = tile->target_row_bytes; line < end; line += 64) {
            __builtin_prefetch(tile->unfetched + line, 1);
        }
        tile->unfetched += tile->target_pitch;
    }
}

// Interpolating within one triangle is so much quicker that large ones get batches of their own.
// That takes triangles that start on whole vectors.
SP_INLINE int batch_length(const sp_worker *worker, int first_quad)
{
    const uint32_t *quads = &worker->group.quads[0][first_quad];
    int left = (worker->group.quad_count - first_quad) / SP_QUADS;
    int most = worker->draw->pipeline->pixel_lanes / SP_LANES;
    int vectors = left < most ? left : most;
    uint32_t slot = quads[0] >> SP_QUAD_SLOT_SHIFT;
    int others = (int)((quads[vectors * SP_QUADS - 1] >> SP_QUAD_SLOT_SHIFT) - slot);
    if (!worker->draw->ordered || !others || others * LARGE_TRIANGLE_VECTORS > vectors ||
        worker->round->writes_views) {
        return vectors;
    }
    return (worker->group.ends[slot] - first_quad) / SP_QUADS;
}

SP_INLINE void invoke_plainly(sp_worker *worker, int flat_mask)
{
    const sp_cpu_pipeline *pipeline = worker->draw->pipeline;
    if (worker->pixels.tinted) {
        sp_sample_tinted(worker, flat_mask);
    } else {
        sp_run_shader(worker, pipeline->pixel, SP_PIXEL_STAGE, worker->pixels.vectors, flat_mask);
    }
    if (pipeline->drops_samples) {
        remove_discarded(worker);
    }
    if (worker->draw->late) {
        sp_test_late(worker);
    }
    sp_merge(worker);
}

static void shade_group(sp_worker *worker)
{
    sp_prepare_group(worker);
    const sp_group *group = &worker->group;
    uint32_t all = UINT32_MAX >> (SP_GROUP_TRIANGLES - group->triangle_count);
    uint32_t tinted = worker->draw->tinted ? sp_prepare_tints(worker) & all : 0;
    for (int first = 0; first < group->quad_count;) {
        int vectors = batch_length(worker, first);
        uint32_t slot = group->quads[0][first] >> SP_QUAD_SLOT_SHIFT;
        // Where only some triangles are tinted, each gets batches of its own.
        if (tinted && tinted != all && first + vectors * SP_QUADS > group->ends[slot]) {
            vectors = (group->ends[slot] - first) / SP_QUADS;
        }
        worker->pixels.tinted = tinted >> slot & 1;
        prefetch_target(&worker->tile);
        int flat_mask = sp_interpolate(worker, first, vectors);
        if (worker->draw->elaborate) {
            sp_invoke(worker, flat_mask);
        } else {
            invoke_plainly(worker, flat_mask);
        }
        first += vectors * SP_QUADS;
    }
}

static void shade_from(sp_worker *worker, const sp_fragment *fragment)
{
    sp_tile *tile = &worker->tile;
    const sp_cpu_draw *rasterizing = worker->draw;
    sp_fragment *end = &tile->fragments[tile->fragment_count];
    end->triangle = 0;
    while (fragment < end) {
        worker->draw = &worker->round->draws[sp_triangle_at(worker, fragment->triangle)->draw];
        fragment = worker->round->pass.info.samples > 1
                       ? collect(worker, fragment, end, SP_MAX_SAMPLES)
                       : collect(worker, fragment, end, 1);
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

// Dropping what is hidden is cheap. Shading early loses the chance that the rest be hidden too.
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
