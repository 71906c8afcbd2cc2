// The tile stage: each tile takes its triangles from every thread's bin, in the order of the draws.
#include "gfx/cpu/stages/worker.h"

// A late draw's fragments have not yet written their depth, which any other draw has to see.
static void switch_draw(sp_worker *worker, const sp_cpu_draw *draw)
{
    if (worker->draw && worker->draw->late) {
        sp_shade_fragments(worker);
    }
    worker->draw = draw;
    worker->tile.farthest.known &= !draw->writes_depth || draw->keeps_nearer;
}

static void draw_segment(sp_worker *worker, const sp_cpu_segment *segment)
{
    for (uint32_t done = 0; done < segment->count;) {
        const sp_cpu_triangle *triangle = sp_triangle_at(worker, segment->entries[done].triangle);
        const sp_cpu_draw *draw = &worker->round->draws[triangle->draw];
        if (draw != worker->draw) {
            switch_draw(worker, draw);
        }
        done += sp_rasterize(worker, segment->entries + done, segment->count - done);
    }
}

// Takes the segment with the lowest job from the heads of the lists; NULL when none is left of the
// jobs that fitted.
static const sp_cpu_segment *next_segment(const sp_cpu_round *round, uint32_t *heads, int count,
                                          uint32_t jobs)
{
    const sp_cpu_segment *earliest = NULL;
    int list = 0;
    for (int i = 0; i < count; i++) {
        const sp_cpu_segment *segment = (const sp_cpu_segment *)(round->bin_memory + heads[i]);
        if (heads[i] && segment->job < jobs) {
            earliest = segment;
            jobs = segment->job;
            list = i;
        }
    }
    if (earliest) {
        heads[list] = earliest->next;
        __builtin_prefetch(round->bin_memory + earliest->next);
    }
    return earliest;
}

static bool changes_empty_tiles(const sp_cpu_round *round)
{
    const sp_cpu_pass *pass = &round->pass;
    bool changes = pass->depth && !pass->keep_depth && sp_stores_depth(round);
    for (int i = 0; i < pass->info.color_count; i++) {
        changes |= !pass->colors[i].keep || !pass->colors[i].resolved;
    }
    return changes;
}

static void draw_tile(sp_worker *worker, int index, uint32_t jobs)
{
    const sp_cpu_round *round = worker->round;
    uint32_t heads[SP_MAX_THREADS];
    int lists = 0;
    for (int i = 0; i < round->threads; i++) {
        heads[lists] = round->bins[i][index].first;
        lists += heads[lists] != 0;
    }
    if (!lists && !changes_empty_tiles(round)) {
        return;
    }
    const sp_pass_info *info = &round->pass.info;
    sp_tile *tile = &worker->tile;
    tile->x = index % round->pass.columns * SP_TILE_SIZE;
    tile->y = index / round->pass.columns * SP_TILE_SIZE;
    tile->width = info->width - tile->x < SP_TILE_SIZE ? info->width - tile->x : SP_TILE_SIZE;
    tile->height = info->height - tile->y < SP_TILE_SIZE ? info->height - tile->y : SP_TILE_SIZE;
    tile->farthest.known = false;
    tile->farthest.wasted = 0;
    worker->draw = NULL;
    sp_load_tile(worker);
    for (const sp_cpu_segment *segment; (segment = next_segment(round, heads, lists, jobs));) {
        draw_segment(worker, segment);
    }
    sp_shade_fragments(worker);
    sp_store_tile(worker);
}

void sp_run_tiles(sp_worker *worker)
{
    sp_cpu_round *round = worker->round;
    uint32_t jobs = atomic_load(&round->jobs);
    unsigned count = (unsigned)(round->pass.columns * round->pass.rows);
    for (unsigned index; (index = atomic_fetch_add(&round->next_tile, 1)) < count;) {
        draw_tile(worker, (int)index, jobs);
    }
}

#include <southpaw/runtime/lanes_end.h>
