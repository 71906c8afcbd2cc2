// The geometry stage: jobs are cut into chunks, whose positions are shaded and projected.
#include <float.h>

#include "gfx/cpu/stages/bin.h"
#include "gfx/cpu/stages/project.h"
#include "gfx/cpu/stages/records.h"

enum {
    VIEW_PLANES = 6
};

// A bit for each of the VIEW_PLANES.
SP_INLINE sp_vi planes_beyond(const sp_vf clip[4])
{
    sp_vf w = clip[3];
    return ((clip[0] < -w) & 1) | ((clip[0] > w) & 2) | ((clip[1] < -w) & 4) | ((clip[1] > w) & 8) |
           ((clip[2] < 0) & 16) | ((clip[2] > w) & 32);
}

// False for NaN.
SP_INLINE sp_vi needs_no_clipping(const sp_vf clip[4], const sp_vf screen[3])
{
    return (clip[2] >= 0) & (clip[2] <= clip[3]) & (clip[3] <= FLT_MAX) &
           (screen[0] >= SP_GUARD_LOW_SUBPIXEL) & (screen[0] <= SP_GUARD_HIGH_SUBPIXEL) &
           (screen[1] >= SP_GUARD_LOW_SUBPIXEL) & (screen[1] <= SP_GUARD_HIGH_SUBPIXEL);
}

static void project_batch(sp_worker *worker, int first, int count)
{
    const sp_cpu_draw *draw = worker->draw;
    sp_chunk *chunk = &worker->chunk;
    for (int i = 0; i * SP_LANES < count; i++) {
        int place = first + i * SP_LANES;
        sp_vf clip[4];
        SP_UNROLL
        for (int axis = 0; axis < 4; axis++) {
            clip[axis] = SP_FLOATS(&worker->system[SP_ROW_POSITION_X + axis])[i];
            *(sp_vf *)&chunk->clip[axis][place] = clip[axis];
        }
        sp_vf screen[3];
        sp_project(draw, clip, screen);
        sp_vi x = sp_round_to_int(screen[0]);
        sp_vi y = sp_round_to_int(screen[1]);
        sp_vi inside = needs_no_clipping(clip, screen);
        if (sp_sign_bits(inside) != SP_ALL_LANES) {
            x = sp_select_int(inside, x, sp_splat_int(SP_OUTSIDE));
            y = sp_select_int(inside, y, planes_beyond(clip));
        }
        sp_store_screen_vertices(&chunk->screen[place],
                                 (sp_screen_lanes){x, y, screen[2], clip[3]});
    }
}

// A vertex with a distance that is negative, or NaN, is outside that plane. So set-up drops the
// triangles that are wholly outside one, and sends those that are partly so to be clipped.
static void apply_distances(sp_worker *worker, int first, int count)
{
    const sp_cpu_pipeline *pipeline = worker->draw->pipeline;
    sp_chunk *chunk = &worker->chunk;
    for (int i = 0; i * SP_LANES < count; i++) {
        int place = first + i * SP_LANES;
        sp_vi planes = {0};
        for (int plane = 0; plane < pipeline->clip_distances + pipeline->cull_distances; plane++) {
            sp_vf distance = SP_FLOATS(&worker->system[SP_ROW_DISTANCES + plane])[i];
            *(sp_vf *)&chunk->distances[plane][place] = distance;
            planes |= ~(distance >= 0) & 1 << (VIEW_PLANES + plane);
        }
        for (uint32_t lanes = sp_sign_bits(planes != 0); lanes; lanes &= lanes - 1) {
            int lane = __builtin_ctz(lanes);
            sp_screen_vertex *vertex = &chunk->screen[place + lane];
            vertex->y = (vertex->x == SP_OUTSIDE ? vertex->y : 0) | planes[lane];
            vertex->x = SP_OUTSIDE;
        }
    }
}

static void process_chunk(sp_worker *worker, uint32_t instances)
{
    const sp_cpu_pipeline *pipeline = worker->draw->pipeline;
    const sp_chunk *chunk = &worker->chunk;
    for (int first = 0; first < chunk->vertex_count; first += SP_SHORT_BATCH_LANES) {
        int left = chunk->vertex_count - first;
        int count = left < SP_SHORT_BATCH_LANES ? left : SP_SHORT_BATCH_LANES;
        uint64_t kept = first && instances == 1 ? pipeline->instance_rows : 0;
        sp_shade_vertices(worker, pipeline->position, kept, &chunk->vertex_ids[first],
                          &chunk->instance_ids[first], count);
        project_batch(worker, first, count);
        if (pipeline->clip_distances | pipeline->cull_distances) {
            apply_distances(worker, first, count);
        }
    }
    if (worker->round->surveys) {
        sp_survey_chunk(worker);
    } else if (pipeline->corners == 3 && !pipeline->state.raster.wireframe) {
        sp_set_up_triangles(worker);
    } else {
        sp_set_up_outlines(worker);
    }
}

// `first` and `end` count primitives through all of the draw's instances.
static void process_draw(sp_worker *worker, uint64_t first, uint64_t end)
{
    uint32_t primitives = worker->draw->primitives;
    while (first < end && !worker->binner.full) {
        uint32_t instance = (uint32_t)(first / primitives);
        uint32_t start = (uint32_t)(first % primitives);
        uint32_t left = (uint32_t)(end - first);
        uint32_t count = primitives - start < left ? primitives - start : left;
        count = count < SP_CHUNK_PRIMITIVES ? count : SP_CHUNK_PRIMITIVES;
        uint32_t instances = count == primitives ? left / primitives : 1;
        instances = sp_assemble_chunk(worker, start, count, instance, instances);
        process_chunk(worker, instances);
        first += count * instances;
    }
}

static size_t draw_holding(const sp_cpu_round *round, uint64_t work)
{
    size_t low = 0;
    for (size_t high = round->draw_count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        if (round->draws[middle].first_work <= work) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

static void run_job(sp_worker *worker, uint32_t job)
{
    const sp_cpu_round *round = worker->round;
    uint64_t first = round->first_work + (uint64_t)job * round->job_work;
    uint64_t end = first + round->job_work;
    const sp_cpu_draw *last = &round->draws[round->draw_count - 1];
    for (const sp_cpu_draw *draw = &round->draws[draw_holding(round, first)];
         draw <= last && draw->first_work < end; draw++) {
        uint64_t total = (uint64_t)draw->primitives * draw->instances;
        uint64_t stop = end - draw->first_work;
        worker->draw = draw;
        process_draw(worker, first > draw->first_work ? first - draw->first_work : 0,
                     stop < total ? stop : total);
    }
}

void sp_run_geometry(sp_worker *worker, int thread)
{
    sp_cpu_round *round = worker->round;
    sp_binner *binner = &worker->binner;
    sp_start_binning(binner, round->bins[thread]);
    worker->strip_scan.draw = NULL;
    while (!binner->full) {
        binner->job = atomic_fetch_add(&round->next_job, 1);
        if (binner->job >= atomic_load(&round->jobs)) {
            return;
        }
        run_job(worker, binner->job);
        sp_publish_entries(worker);
    }
    // The bins are full, so the round ends before the first job that any thread left unfinished.
    unsigned jobs = atomic_load(&round->jobs);
    while (binner->job < jobs && !atomic_compare_exchange_weak(&round->jobs, &jobs, binner->job)) {
    }
}

#include <southpaw/runtime/lanes_end.h>
