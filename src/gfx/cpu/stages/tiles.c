// The tile stage: each tile takes its triangles from every thread's bin, in the order of the draws.
#include "gfx/cpu/pixel_plan.h"

#include "gfx/cpu/stages/watch.h"

enum {
    LOOKAHEAD = 8 // Entries.
};

// A late draw's fragments have not yet written their depth, which any other draw has to see.
static void switch_draw(sp_worker *worker, const sp_cpu_draw *draw)
{
    if (worker->draw && worker->draw->late) {
        sp_shade_fragments(worker);
    }
    worker->draw = draw;
    sp_prepare_tests(worker);
    worker->tile.farthest.known &= !draw->writes_depth || draw->keeps_nearer;
}

// Where each draw has a few triangles, their records are scattered over more than the caches hold.
// This asks for a draw some way ahead, for the bindings that shading the next will need, and for
// the constants of the last, whose bindings have arrived by now.
static void prefetch_draws(const sp_worker *worker, const sp_cpu_draw *next,
                           const sp_cpu_bin_entry *entries, uint32_t count)
{
    const sp_cpu_triangle *later =
        sp_triangle_at(worker, entries[count > LOOKAHEAD ? LOOKAHEAD : count - 1].triangle);
    const char *ahead = (const char *)&worker->round->draws[later->draw];
    for (size_t line = 0; line < sizeof *next; line += 64) {
        __builtin_prefetch(ahead + line);
    }
    __builtin_prefetch(next->resources[SP_VERTEX_STAGE]);
    __builtin_prefetch(next->resources[SP_PIXEL_STAGE]);
    const sp_cpu_draw *last = worker->draw;
    for (uint32_t slots = last ? last->pipeline->vertex_constants : 0; slots; slots &= slots - 1) {
        __builtin_prefetch(last->resources[SP_VERTEX_STAGE]->constants[__builtin_ctz(slots)]);
    }
}

static void draw_entries(sp_worker *worker, const sp_cpu_bin_entry *entries, uint32_t count)
{
    for (uint32_t done = 0; done < count;) {
        const sp_cpu_triangle *triangle = sp_triangle_at(worker, entries[done].triangle);
        const sp_cpu_draw *draw = &worker->round->draws[triangle->draw];
        if (draw != worker->draw) {
            prefetch_draws(worker, draw, entries + done, count - done);
            switch_draw(worker, draw);
        }
        done += sp_rasterize(worker, entries + done, count - done);
    }
}

// All layers share the bins, which would otherwise take too much memory.
static bool is_in_layer(const sp_worker *worker, sp_cpu_bin_entry entry)
{
    const sp_cpu_triangle *triangle = sp_triangle_at(worker, entry.triangle);
    const sp_cpu_round *round = worker->round;
    return sp_cpu_layer_of(&round->pass, round->draws[triangle->draw].finished,
                           triangle->vertices[0]) == worker->tile.layer;
}

static void draw_segment(sp_worker *worker, const sp_cpu_segment *segment)
{
    if (worker->round->pass.info.layers == 1) {
        draw_entries(worker, segment->entries, segment->count);
        return;
    }
    for (uint32_t first = 0, end = 0; first < segment->count; first = ++end) {
        while (end < segment->count && is_in_layer(worker, segment->entries[end])) {
            end++;
        }
        draw_entries(worker, segment->entries + first, end - first);
    }
}

static bool reaches_layer(const sp_worker *worker, uint32_t list)
{
    while (list) {
        const sp_cpu_segment *segment = (const sp_cpu_segment *)(worker->round->bin_memory + list);
        for (uint32_t i = 0; i < segment->count; i++) {
            if (is_in_layer(worker, segment->entries[i])) {
                return true;
            }
        }
        list = segment->next;
    }
    return false;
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

// Returns whether the tile now has to be stored.
static bool draw_tile(sp_worker *worker, int index, uint32_t jobs)
{
    const sp_cpu_round *round = worker->round;
    const sp_pass_info *info = &round->pass.info;
    sp_tile *tile = &worker->tile;
    tile->layer = index / (round->pass.columns * round->pass.rows);
    index %= round->pass.columns * round->pass.rows;
    uint32_t heads[SP_MAX_THREADS];
    int lists = 0;
    for (int i = 0; i < round->threads; i++) {
        heads[lists] = round->bins[i][index].first;
        lists += info->layers > 1 ? reaches_layer(worker, heads[lists]) : heads[lists] != 0;
    }
    if (!lists && !changes_empty_tiles(round)) {
        return false;
    }
    tile->x = index % round->pass.columns * SP_TILE_SIZE;
    tile->y = index / round->pass.columns * SP_TILE_SIZE;
    tile->width = info->width - tile->x < SP_TILE_SIZE ? info->width - tile->x : SP_TILE_SIZE;
    tile->height = info->height - tile->y < SP_TILE_SIZE ? info->height - tile->y : SP_TILE_SIZE;
    tile->farthest.known = false;
    tile->farthest.wasted = 0;

    tile->invocations = 0;
    worker->draw = NULL;
    sp_load_tile(worker);
    for (const sp_cpu_segment *segment; (segment = next_segment(round, heads, lists, jobs));) {
        draw_segment(worker, segment);
    }
    sp_shade_fragments(worker);
    return true;
}

void sp_run_tiles(sp_worker *worker, int thread)
{
    sp_cpu_round *round = worker->round;
    uint32_t jobs = atomic_load(&round->jobs);
    sp_turns *turns = &worker->turns;
    *turns = (sp_turns){
        .jobs = &round->tiles,
        .team = round->team,
        .member = thread,
        .resources = round->writes_views ? round->draws->resources[SP_PIXEL_STAGE] : NULL,
        .log = worker->log,
    };
    while (sp_begin_job(turns)) {
        bool drawn = draw_tile(worker, (int)turns->job, jobs);
        // Storing needs no turn: it fills the wait for one, or follows giving it up.
        bool stores_first = drawn && !turns->has_turn;
        if (stores_first) {
            sp_store_tile(worker);
        }
        sp_end_job(turns);
        if (drawn && !stores_first) {
            sp_store_tile(worker);
        }
    }
    sp_settle_query(worker);
}

#include <southpaw/runtime/lanes_end.h>
