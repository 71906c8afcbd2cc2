// Triangle set-up, a vector of triangles at a time: culling, bounds and the depth plane.
#include <float.h>

#include "gfx/cpu/stages/bin.h"
#include "gfx/cpu/stages/edges.h"
#include "gfx/cpu/stages/records.h"

enum {
    FARTHEST_SAMPLE = SP_FARTHEST_SAMPLE * SP_SUBPIXELS / 16,
    PREFETCH_BYTES = 16 * sizeof(sp_cpu_triangle),
};

typedef struct triangles {
    sp_vi x[3];
    sp_vi y[3];
    sp_vf depth[3];
    sp_vf w[3];
    sp_vi left; // The pixels that they may cover.
    sp_vi top;
    sp_vi right;
    sp_vi bottom;
    sp_vf area; // Twice over, and positive if clockwise.
    sp_vi back;
} triangles;

// The records and bin entries of a vector of triangles.
typedef struct prepared {
    _Alignas(64) sp_cpu_triangle records[SP_LANES];
    _Alignas(64) int32_t swapped[SP_LANES]; // Corners 1 and 2 changed places.
    _Alignas(64) int32_t tiles[SP_LANES];   // -1 for several.
    _Alignas(64) uint32_t blocks_in_tile[SP_LANES];
    _Alignas(64) int32_t blocks[4][SP_LANES];
} prepared;

// The pixels that have a sample between the least and the greatest position. A sample lies up to
// `reach` from its pixel's centre, and one on a right or a bottom edge is never covered.
SP_INLINE void bound(const sp_vi position[3], int reach, int low, int high, sp_vi *first,
                     sp_vi *last)
{
    sp_vi least = sp_min_int(sp_min_int(position[0], position[1]), position[2]);
    sp_vi greatest = sp_max_int(sp_max_int(position[0], position[1]), position[2]);
    *first = sp_max_int((least + (SP_SUBPIXELS / 2 - 1 - reach)) >> SP_SUBPIXEL_SHIFT,
                        sp_splat_int(low));
    *last = sp_min_int((greatest - (SP_SUBPIXELS / 2 + 1 - reach)) >> SP_SUBPIXEL_SHIFT,
                       sp_splat_int(high));
}

// Returns a bit for each triangle that may cover a sample, and that `cull` keeps.
SP_INLINE uint32_t cull_triangles(const sp_worker *worker, triangles *t, sp_cull cull)
{
    const sp_cpu_draw *draw = worker->draw;
    int reach = worker->round->pass.info.samples > 1 ? FARTHEST_SAMPLE : 0;
    bound(t->x, reach, draw->scissor.left, draw->scissor.right, &t->left, &t->right);
    bound(t->y, reach, draw->scissor.top, draw->scissor.bottom, &t->top, &t->bottom);
    t->area = sp_triangle_area(t->x, t->y);
    t->back = (t->area < 0) ^ -(int32_t)draw->pipeline->state.raster.front_counter_clockwise;
    uint32_t back = sp_sign_bits(t->back);
    uint32_t culled = cull == SP_CULL_BACK ? back : cull == SP_CULL_FRONT ? ~back : 0;
    // Empty bounds give a negative difference, and so the same sign bit as a mask.
    return ~(culled | sp_sign_bits((t->right - t->left) | (t->bottom - t->top) | (t->area == 0)));
}

// See D3D11.3, 15.10. A float's step depends on the triangle's greatest depth.
static sp_vf depth_bias(const sp_worker *worker, const triangles *t, sp_vf dx, sp_vf dy)
{
    const sp_cpu_pass *pass = &worker->round->pass;
    const sp_raster_state *raster = &worker->draw->pipeline->state.raster;
    sp_vf step = sp_splat(1);
    if (pass->float_depth) {
        sp_vf greatest = sp_max(sp_max(t->depth[0], t->depth[1]), t->depth[2]);
        step = sp_leading_bit(greatest) * FLT_EPSILON;
    }
    sp_vf bias = step * (float)raster->depth_bias +
                 sp_max(sp_abs(dx), sp_abs(dy)) * raster->slope_depth_bias;
    sp_vf limit = sp_splat(raster->depth_bias_clamp * pass->depth_scale);
    if (raster->depth_bias_clamp == 0) {
        return bias;
    }
    return raster->depth_bias_clamp > 0 ? sp_min(bias, limit) : sp_max(bias, limit);
}

SP_INLINE void prepare_entries(const sp_worker *worker, const triangles *t, prepared *out)
{
    const sp_vi edges[4] = {t->left, t->top, t->right, t->bottom};
    sp_vi within[4];
    SP_UNROLL
    for (int i = 0; i < 4; i++) {
        *(sp_vi *)out->blocks[i] = edges[i] >> SP_BLOCK_SHIFT;
        within[i] = edges[i] >> SP_BLOCK_SHIFT & (SP_TILE_BLOCKS - 1);
    }
    *(sp_vi *)out->blocks_in_tile = sp_pack_bounds(within[0], within[1], within[2], within[3]);
    // Two pixels are in one tile if they differ only in their low bits.
    sp_vi several = ((t->left ^ t->right) | (t->top ^ t->bottom)) >= SP_TILE_SIZE;
    *(sp_vi *)out->tiles =
        ((t->top >> SP_TILE_SHIFT) * worker->round->pass.columns + (t->left >> SP_TILE_SHIFT)) |
        several;
}

SP_INLINE void prepare_records(const sp_worker *worker, const triangles *t, bool biased,
                               prepared *out)
{
    const sp_raster_state *raster = &worker->draw->pipeline->state.raster;
    sp_vf scale = (float)SP_SUBPIXELS / t->area;
    sp_vf rise1 = (t->depth[1] - t->depth[0]) * scale;
    sp_vf rise2 = (t->depth[2] - t->depth[0]) * scale;
    sp_vf dx = rise1 * sp_to_float(t->y[2] - t->y[0]) - rise2 * sp_to_float(t->y[1] - t->y[0]);
    sp_vf dy = rise2 * sp_to_float(t->x[1] - t->x[0]) - rise1 * sp_to_float(t->x[2] - t->x[0]);
    sp_vf depth = t->depth[0];
    if (biased && (raster->depth_bias || raster->slope_depth_bias != 0)) {
        depth += depth_bias(worker, t, dx, dy);
    }

    // Records run clockwise. XOR with their difference exchanges two values, where it is not
    // masked.
    sp_vi swap = t->area < 0;
    sp_vi x = (t->x[1] ^ t->x[2]) & swap;
    sp_vi y = (t->y[1] ^ t->y[2]) & swap;
    sp_vi w = ((sp_vi)t->w[1] ^ (sp_vi)t->w[2]) & swap;
    sp_corner_lanes corners = {
        .x = {t->x[0], t->x[1] ^ x, t->x[2] ^ x},
        .y = {t->y[0], t->y[1] ^ y, t->y[2] ^ y},
        .depth = depth,
        .draw = sp_splat_int((int32_t)(worker->draw - worker->round->draws)),
        .flags = t->back & SP_TRIANGLE_BACK,
    };
    sp_slope_lanes slopes = {
        .depth_dx = dx,
        .depth_dy = dy,
        .perspective = {t->w[0] / (sp_vf)((sp_vi)t->w[1] ^ w),
                        t->w[0] / (sp_vf)((sp_vi)t->w[2] ^ w)},
    };
    sp_store_triangles(out->records, &corners, &slopes);
    *(sp_vi *)out->swapped = swap & 1;
    prepare_entries(worker, t, out);
}

// Writes a lane's record, for vertices at these places in the chunk, and bins it.
SP_INLINE sp_cpu_triangle *emit(sp_worker *worker, const prepared *from, int lane, uint32_t offset,
                                uint32_t first, uint32_t second, uint32_t third)
{
    const sp_chunk *chunk = &worker->chunk;
    sp_cpu_triangle *record = (sp_cpu_triangle *)(worker->round->bin_memory + offset);
    // Other threads read this memory in the last round, and must give it up before it is written.
    __builtin_prefetch(worker->round->bin_memory + (offset + PREFETCH_BYTES) % SP_BIN_BYTES, 1);
    // Copied in the quads that it was just stored in, or the loads would wait for the cache.
    SP_UNROLL
    for (size_t i = 0; i < offsetof(sp_cpu_triangle, vertices) / sizeof(sp_quad); i++) {
        ((sp_quad *)record)[i] = ((const sp_quad *)&from->records[lane])[i];
    }
    record->vertices[0] = chunk->vertex_ids[first];
    record->vertices[1] = chunk->vertex_ids[second];
    record->vertices[2] = chunk->vertex_ids[third];
    record->instance = chunk->instance_ids[first];
    if (from->tiles[lane] < 0) {
        sp_bin_across_tiles(worker, offset,
                            (sp_cpu_box){from->blocks[0][lane], from->blocks[1][lane],
                                         from->blocks[2][lane], from->blocks[3][lane]});
    } else {
        sp_bin_in_tile(worker, from->tiles[lane],
                       sp_make_entry(offset, from->blocks_in_tile[lane]));
    }
    return record;
}

static void emit_derived(sp_worker *worker, const sp_source *source, const prepared *from,
                         const sp_derived_vertex *const corners[3])
{
    uint32_t offset = sp_take_records(worker, 2);
    if (!offset) {
        return;
    }
    const uint32_t *vertices = source->vertices;
    sp_cpu_triangle *record = emit(worker, from, 0, offset, vertices[0], vertices[1], vertices[2]);
    record->flags |= SP_TRIANGLE_DERIVED;
    sp_cpu_derivation *derivation = (sp_cpu_derivation *)(record + 1);
    derivation->corner_w = corners[0]->screen.w;
    for (int i = 0; i < 2; i++) {
        derivation->weights[i][0] = corners[0]->weights[i];
        derivation->weights[i][1] = corners[1 + from->swapped[0]]->weights[i];
        derivation->weights[i][2] = corners[2 - from->swapped[0]]->weights[i];
        derivation->vertex_w[i] = worker->chunk.clip[3][vertices[i + 1]] / derivation->corner_w;
    }
}

void sp_set_up_polygon(sp_worker *worker, const sp_source *source, const sp_derived_vertex *corners,
                       int count)
{
    sp_cull cull = source->cull ? worker->draw->pipeline->state.raster.cull : SP_CULL_NONE;
    for (int last = 2; last < count; last++) {
        const sp_derived_vertex *const fan[3] = {corners, corners + last - 1, corners + last};
        triangles t;
        for (int i = 0; i < 3; i++) {
            t.x[i] = sp_splat_int(fan[i]->screen.x);
            t.y[i] = sp_splat_int(fan[i]->screen.y);
            t.depth[i] = sp_splat(fan[i]->screen.depth);
            t.w[i] = sp_splat(fan[i]->screen.w);
        }
        if (cull_triangles(worker, &t, cull) & 1) {
            t.back = source->cull ? t.back : sp_splat_int(-source->back);
            prepared out;
            prepare_records(worker, &t, source->biased, &out);
            emit_derived(worker, source, &out, fan);
        }
    }
}

static void set_up_clipped(sp_worker *worker, const uint32_t offsets[3])
{
    sp_source source = {.cull = true, .biased = true};
    for (int i = 0; i < 3; i++) {
        source.vertices[i] = offsets[i] / sizeof(sp_screen_vertex);
    }
    sp_derived_vertex corners[SP_MAX_CLIPPED_CORNERS];
    sp_set_up_polygon(worker, &source, corners, sp_clip_triangle(worker, &source, corners));
}

// Returns a bit for each triangle with a vertex outside, and sets those that may still show.
SP_INLINE uint32_t find_outside(triangles *t, uint32_t *to_clip)
{
    *to_clip = 0;
    sp_vi outside = sp_min_int(sp_min_int(t->x[0], t->x[1]), t->x[2]) == SP_OUTSIDE;
    if (!sp_any(outside)) {
        return 0;
    }
    sp_vi shared_planes = sp_splat_int(-1);
    SP_UNROLL
    for (int i = 0; i < 3; i++) {
        shared_planes &= t->y[i] & (t->x[i] == SP_OUTSIDE);
        t->x[i] &= ~outside; // So that culling these lanes cannot overflow.
    }
    *to_clip = sp_sign_bits(outside & (shared_planes == 0));
    return sp_sign_bits(outside);
}

SP_INLINE void set_up_vector(sp_worker *worker, const uint32_t *corners, uint32_t present)
{
    triangles t;
    SP_UNROLL
    for (int i = 0; i < 3; i++) {
        sp_screen_lanes corner = sp_load_screen_vertices(worker->chunk.screen, corners + i, 3);
        t.x[i] = corner.x;
        t.y[i] = corner.y;
        t.depth[i] = corner.depth;
        t.w[i] = corner.w;
    }
    uint32_t to_clip;
    uint32_t kept = present & ~find_outside(&t, &to_clip);
    kept &= cull_triangles(worker, &t, worker->draw->pipeline->state.raster.cull);
    prepared out;
    if (kept) {
        prepare_records(worker, &t, true, &out);
    }
    for (uint32_t lanes = kept | (to_clip & present); lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        const uint32_t *own = &corners[3 * lane];
        if (!(kept >> lane & 1)) {
            set_up_clipped(worker, own);
            continue;
        }
        uint32_t offset = sp_take_records(worker, 1);
        if (offset) {
            emit(worker, &out, lane, offset, own[0] / sizeof(sp_screen_vertex),
                 own[1 + out.swapped[lane]] / sizeof(sp_screen_vertex),
                 own[2 - out.swapped[lane]] / sizeof(sp_screen_vertex));
        }
    }
}

void sp_set_up_triangles(sp_worker *worker)
{
    const sp_chunk *chunk = &worker->chunk;
    for (int first = 0; first < chunk->primitive_count; first += SP_LANES) {
        int left = chunk->primitive_count - first;
        set_up_vector(worker, &chunk->corners[3 * first],
                      left < SP_LANES ? (1u << left) - 1 : SP_ALL_LANES);
    }
}

#include <southpaw/runtime/lanes_end.h>
