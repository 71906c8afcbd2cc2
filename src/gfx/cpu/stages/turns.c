#include "base/clock.h"

#include "gfx/cpu/stages/turns.h"

#include "gfx/cpu/stages/memory.h"
#include "gfx/cpu/stages/worker.h"

// In nanoseconds. Every job after a sleeper waits while it wakes, so a member that sleeps for more
// than it gets done ahead of its turn leaves the rest to the others.
enum {
    LONGEST_SPIN = 20000,
    COST_OF_SLEEP = 50000,
    MOST_DEBT = 4 * COST_OF_SLEEP,
};

enum {
    LINE_BYTES = 64,
    MOST_ROWS = 9, // Of an effect: a mask, four coordinates and four values.
};

// Copies of its rows follow it in the log.
typedef struct effect {
    _Alignas(LINE_BYTES) size_t end; // In the log.
    int vectors;
    bool is_texel;
    union {
        sp_call call;
        sp_texture_op op;
    };
} effect;

static void play_log(sp_turns *turns)
{
    sp_batch batch = {.resources = turns->resources};
    for (size_t at = 0; at < turns->log_bytes;) {
        const effect *next = (const effect *)(turns->log + at);
        batch.vectors = next->vectors;
        if (next->is_texel) {
            sp_run_texture_op(&batch, &next->op);
        } else {
            sp_run_memory_op(&batch, &next->call);
        }
        at = next->end;
    }
    turns->log_bytes = 0;
}

static bool is_next(const sp_turns *turns)
{
    return atomic_load(&turns->jobs->finished) == turns->job;
}

static void take_turn(sp_turns *turns)
{
    if (turns->has_turn) {
        return;
    }
    uint64_t now = sp_nanoseconds();
    turns->credit += (int64_t)(now - turns->start);
    while (!is_next(turns)) {
        if (sp_nanoseconds() - now > LONGEST_SPIN) {
            turns->credit -= COST_OF_SLEEP;
            sp_team_wait_for_turn(turns->team, turns->member);
        }
    }
    turns->has_turn = true;
    play_log(turns);
}

bool sp_begin_job(sp_turns *turns)
{
    sp_cpu_jobs *jobs = turns->jobs;
    if (!jobs->has_turns) {
        turns->has_turn = true;
        turns->job = atomic_fetch_add(&jobs->next, 1);
        return turns->job < jobs->count;
    }
    if (turns->member > 0 && turns->credit < -MOST_DEBT) {
        return false;
    }
    turns->job = sp_team_take_ticket(turns->team, turns->member);
    if (turns->job >= jobs->count) {
        sp_team_give_back_ticket(turns->team, turns->member);
        return false;
    }
    turns->has_turn = is_next(turns);
    turns->start = sp_nanoseconds();
    return true;
}

void sp_end_job(sp_turns *turns)
{
    if (turns->jobs->has_turns) {
        take_turn(turns);
        atomic_store(&turns->jobs->finished, turns->job + 1);
        sp_team_give_back_ticket(turns->team, turns->member);
    }
}

static size_t bytes_of_row(int vectors)
{
    return ((size_t)vectors * sizeof(sp_vi) + LINE_BYTES - 1) & ~(size_t)(LINE_BYTES - 1);
}

static bool is_for_no_lane(const sp_row *mask, int vectors)
{
    for (int i = 0; i < vectors; i++) {
        if (!mask || sp_any(((const sp_vi *)mask)[i])) {
            return false;
        }
    }
    return true;
}

// Starts an entry of the log; or takes the turn, and returns NULL.
static effect *put_off(sp_turns *turns, const sp_row *results, int vectors)
{
    size_t most = sizeof(effect) + MOST_ROWS * bytes_of_row(vectors);
    if (results || turns->log_bytes + most > SP_EFFECT_LOG_BYTES || is_next(turns)) {
        take_turn(turns);
        return NULL;
    }
    effect *entry = (effect *)(turns->log + turns->log_bytes);
    entry->end = turns->log_bytes += sizeof *entry;
    entry->vectors = vectors;
    return entry;
}

static void keep_rows(sp_turns *turns, effect *entry, const sp_row **rows, int count)
{
    for (int i = 0; i < count; i++) {
        if (rows[i]) {
            rows[i] = memcpy(turns->log + entry->end, rows[i], bytes_of_row(entry->vectors));
            entry->end = turns->log_bytes += bytes_of_row(entry->vectors);
        }
    }
}

void sp_use_words_in_turn(sp_turns *turns, const sp_batch *batch, const sp_call *call)
{
    bool waits = !turns->has_turn &&
                 (call->kind >= SP_CALL_INCREMENT || turns->jobs->is_contested[call->target]);
    if (waits && is_for_no_lane(call->mask, batch->vectors)) {
        return;
    }
    effect *entry = waits ? put_off(turns, call->results, batch->vectors) : NULL;
    if (!entry) {
        sp_run_memory_op(batch, call);
        return;
    }
    entry->is_texel = false;
    entry->call = *call;
    keep_rows(turns, entry, &entry->call.mask, 1);
    keep_rows(turns, entry, &entry->call.index, 1);
    keep_rows(turns, entry, entry->call.values, 4);
}

void sp_use_texels_in_turn(sp_turns *turns, const sp_batch *batch, const sp_texture_op *op)
{
    bool waits = !turns->has_turn && turns->jobs->is_contested[op->texture];

    effect *entry = waits ? put_off(turns, op->results, batch->vectors) : NULL;
    if (!entry) {
        sp_run_texture_op(batch, op);
        return;
    }
    entry->is_texel = true;
    entry->op = *op;
    keep_rows(turns, entry, &entry->op.mask, 1);
    keep_rows(turns, entry, entry->op.coordinates, 4);
    keep_rows(turns, entry, entry->op.values, 4);
}

#include <southpaw/runtime/lanes_end.h>
