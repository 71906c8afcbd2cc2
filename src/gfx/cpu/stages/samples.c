// Which samples a batch has to be merged into.
//
// Away from edges, a pixel's four samples hold one colour. So a tile keeps a quad in the planes of
// sample 0 alone, until something covers its samples unequally and splits it. What the other planes
// hold for it meanwhile is never used.
#include "gfx/cpu/stages/merge.h"

static int planes_of(const sp_cpu_color_target *target)
{
    return target->texture->texel_bytes == sizeof(int32_t) ? 1 : 4;
}

static void split_quad(sp_worker *worker, size_t quad)
{
    const sp_cpu_pass *pass = &worker->round->pass;
    for (int i = 0; i < pass->info.color_count; i++) {
        for (int plane = 0, planes = planes_of(&pass->colors[i]); plane < planes; plane++) {
            int32_t(*samples)[SP_PLANE_WORDS] = worker->tile.colors[i][plane];
            sp_quad first = ((const sp_quad *)samples[0])[quad];
            SP_UNROLL
            for (int sample = 1; sample < SP_MAX_SAMPLES; sample++) {
                ((sp_quad *)samples[sample])[quad] = first;
            }
        }
    }
    worker->tile.split[quad] = -1;
}

SP_INLINE size_t quad_at(const sp_pixels *pixels, int index)
{
    return pixels->offsets[index] / sizeof(sp_quad);
}

// This comes before any of the batch is merged, since two of its triangles may share a quad.
static void split_quads(sp_worker *worker)
{
    const sp_pixels *pixels = &worker->pixels;
    const int32_t *split = worker->tile.split;
    uint16_t wanted[SP_BATCH_QUADS + 1];
    int count = 0;
    for (int i = 0; i < pixels->vectors; i++) {
        sp_vi unequal = {0};
        SP_UNROLL
        for (int sample = 1; sample < SP_MAX_SAMPLES; sample++) {
            unequal |= SP_INTS(&pixels->coverage[0])[i] ^ SP_INTS(&pixels->coverage[sample])[i];
        }
        uint32_t lanes = sp_sign_bits(unequal);
        SP_UNROLL
        for (int n = 0; n < SP_QUADS; n++) {
            size_t quad = quad_at(pixels, i * SP_QUADS + n);
            wanted[count] = (uint16_t)quad;
            count += (lanes >> (4 * n) & 15 & ~(uint32_t)split[quad]) != 0;
        }
    }
    for (int i = 0; i < count; i++) {
        split_quad(worker, wanted[i]);
    }
}

static void list_covering(const sp_pixels *pixels, int samples, sp_vector_list *list)
{
    int count = 0;
    for (int i = 0, vectors = pixels->vectors; i < vectors; i++) {
        sp_vi covered = SP_INTS(&pixels->coverage[0])[i];
        for (int sample = 1; sample < samples; sample++) {
            covered |= SP_INTS(&pixels->coverage[sample])[i];
        }
        list->vectors[count] = (uint8_t)i;
        count += sp_any(covered);
    }
    list->count = count;
}

static void list_split(const sp_worker *worker, const sp_vector_list *among, sp_vector_list *list)
{
    int count = 0;
    for (int at = 0, end = among->count; at < end; at++) {
        int i = among->vectors[at];
        int32_t split = 0;
        SP_UNROLL
        for (int n = 0; n < SP_QUADS; n++) {
            split |= worker->tile.split[quad_at(&worker->pixels, i * SP_QUADS + n)];
        }
        list->vectors[count] = (uint8_t)i;
        count += split != 0;
    }
    list->count = count;
}

#define FOUR_FROM(n) (n), (n) + 1, (n) + 2, (n) + 3
#define SIXTEEN_FROM(n) FOUR_FROM(n), FOUR_FROM((n) + 4), FOUR_FROM((n) + 8), FOUR_FROM((n) + 12)

void sp_list_vectors(sp_worker *worker, sp_vector_list lists[2])
{
    static const uint8_t in_order[] = {SIXTEEN_FROM(0), SIXTEEN_FROM(16), SIXTEEN_FROM(32),
                                       SIXTEEN_FROM(48), SIXTEEN_FROM(64)};
    _Static_assert(sizeof in_order >= sizeof lists->vectors, "it has every vector of a batch");
    int samples = worker->round->pass.info.samples;
    if (worker->draw->late || worker->draw->pipeline->drops_samples) {
        list_covering(&worker->pixels, samples, &lists[0]);
    } else {
        memcpy(lists[0].vectors, in_order, sizeof lists[0].vectors);
        lists[0].count = worker->pixels.vectors;
    }
    if (samples > 1) {
        split_quads(worker);
        list_split(worker, &lists[0], &lists[1]);
    }
}

void sp_split_tile(sp_worker *worker)
{
    const sp_cpu_pass *pass = &worker->round->pass;
    sp_tile *tile = &worker->tile;
    for (int i = 0; i < pass->info.color_count; i++) {
        for (int plane = 0; plane < planes_of(&pass->colors[i]); plane++) {
            int32_t(*samples)[SP_PLANE_WORDS] = tile->colors[i][plane];
            for (int vector = 0; vector < SP_TILE_PIXELS / SP_LANES; vector++) {
                sp_vi split = sp_spread_quads((const uint32_t *)&tile->split[vector * SP_QUADS]);
                sp_vi first = ((const sp_vi *)samples[0])[vector];
                SP_UNROLL
                for (int sample = 1; sample < SP_MAX_SAMPLES; sample++) {
                    sp_vi *own = (sp_vi *)samples[sample] + vector;
                    *own = sp_select_by_sign(split, *own, first);
                }
            }
        }
    }
}

#include <southpaw/runtime/lanes_end.h>
