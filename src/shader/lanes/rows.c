// Gives scratch rows to the values that leave their steps, using few so that they stay in cache.
//
// A value's lifetime is the set of steps at whose end its row must hold it. Values whose lifetimes
// don't meet share a row, and a phi prefers to share with what is moved into it, which then costs
// nothing.
#include "shader/lanes/schedule.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_RESULTS = 4
};

typedef struct allocator {
    sp_schedule *schedule;
    sp_graph *graph;
    size_t words;         // In a set of steps.
    uint64_t **lifetimes; // For each node; NULL if it needs no row, or has joined its leader's.
    sp_ref *leaders;      // A node with which this one shares its row, or 0.
    uint32_t *stack;
    uint64_t *rows; // A set of steps for each.
    size_t row_capacity;
} allocator;

static bool has_step(const uint64_t *set, uint32_t step)
{
    return set[step / 64] >> (step % 64) & 1;
}

static void add_step(uint64_t *set, uint32_t step)
{
    set[step / 64] |= 1ull << (step % 64);
}

static bool overlap(const allocator *a, const uint64_t *one, const uint64_t *other)
{
    uint64_t shared = 0;
    for (size_t i = 0; i < a->words; i++) {
        shared |= one[i] & other[i];
    }
    a->graph->work += a->words;
    return shared != 0;
}

static void unite(const allocator *a, uint64_t *into, const uint64_t *from)
{
    for (size_t i = 0; i < a->words; i++) {
        into[i] |= from[i];
    }
}

static sp_op op_of(const allocator *a, sp_ref ref)
{
    return a->graph->nodes[ref].is.op;
}

// A lifetime begins with the steps that write the value. NULL on failure.
static uint64_t *lifetime_of(allocator *a, sp_ref ref)
{
    if (!a->lifetimes[ref] && sp_graph_charge(a->graph, 16 * a->words)) {
        const sp_ref *operands = a->graph->nodes[ref].is.operands;
        bool is_phi = op_of(a, ref) == SP_OP_PHI;
        sp_ref writer = is_phi || op_of(a, ref) == SP_OP_RESULT ? operands[0] : ref;
        uint64_t *set = a->lifetimes[ref] = sp_alloc(a->words, sizeof *set);
        a->graph->failed |= !set;
        if (set) {
            add_step(set, a->schedule->placements[writer].step);
            add_step(set, a->schedule->placements[is_phi ? operands[1] : writer].step);
        }
    }
    return a->lifetimes[ref];
}

// Adds every step on a path from a writer to `use`.
static void extend(allocator *a, uint64_t *set, uint32_t use)
{
    const sp_schedule *schedule = a->schedule;
    size_t depth = 0;
    a->stack[depth++] = use;
    while (depth > 0) {
        uint32_t step = a->stack[--depth];
        uint32_t segment = schedule->steps[step].segment;
        for (int i = 0; i < 2 && step > 0; i++) {
            uint32_t previous = a->graph->segments[segment].predecessors[i];
            bool is_first = step == schedule->first_steps[segment];
            uint32_t before = (is_first ? schedule->first_steps[previous + 1] : step) - 1;
            if (!has_step(set, before)) {
                add_step(set, before);
                a->stack[depth++] = before;
            }
        }
        a->graph->work++;
    }
}

static bool crosses_to(const allocator *a, sp_ref operand, uint32_t step)
{
    sp_op op = op_of(a, operand);
    return sp_is_varying(a->graph, operand) && !sp_is_leaf(op) &&
           (op == SP_OP_PHI || op == SP_OP_RESULT || a->schedule->placements[operand].step != step);
}

// A call's results overlap none of its operands, so those last to the end of its step.
static void find_lifetimes(allocator *a, bool only_ends_of_calls)
{
    const sp_schedule *schedule = a->schedule;
    uint32_t count = schedule->steps[schedule->step_count - 1].end;
    for (uint32_t at = 0; at < count && sp_graph_charge(a->graph, 1); at++) {
        sp_ref user = schedule->order[at];
        uint32_t step = schedule->placements[user].step;
        if (sp_is_call(op_of(a, user))) {
            lifetime_of(a, user);
        } else if (only_ends_of_calls) {
            continue;
        }
        for (int i = 0; i < SP_MAX_OPERANDS; i++) {
            sp_ref operand = a->graph->nodes[user].is.operands[i];
            uint64_t *set = crosses_to(a, operand, step) ? lifetime_of(a, operand) : NULL;
            if (set && only_ends_of_calls) {
                add_step(set, step);
            } else if (set) {
                extend(a, set, step);
            }
        }
    }
}

static sp_ref leader_of(const allocator *a, sp_ref ref)
{
    while (a->leaders[ref]) {
        ref = a->leaders[ref];
        a->graph->work++;
    }
    return ref;
}

static void share_across_moves(allocator *a)
{
    for (sp_ref ref = (sp_ref)a->graph->node_count; ref-- > 0 && sp_graph_charge(a->graph, 1);) {
        const sp_operation *move = &a->graph->nodes[ref].is;
        if (move->op != SP_OP_MOVE || !a->schedule->placements[ref].live ||
            op_of(a, move->operands[0]) == SP_OP_RESULT) {
            continue;
        }
        sp_ref to = leader_of(a, move->literal);
        sp_ref from = leader_of(a, move->operands[0]);
        uint64_t **sets = a->lifetimes;
        if (sets[to] && sets[from] && !overlap(a, sets[to], sets[from])) {
            unite(a, sets[to], sets[from]);
            free(sets[from]);
            sets[from] = NULL;
            a->leaders[from] = to;
        }
    }
}

// Occupies the first `count` neighbouring rows that are free for these lifetimes.
static uint32_t take_rows(allocator *a, uint64_t *const *lifetimes, uint32_t count)
{
    uint32_t *row_count = &a->schedule->row_count;
    uint32_t first = 0;
    for (uint32_t i = 0; i < count && first + i < *row_count;) {
        bool taken = overlap(a, a->rows + (first + i) * a->words, lifetimes[i]);
        first += taken;
        i = taken ? 0 : i + 1;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (first + i == *row_count) {
            if (!SP_RESERVE(a->rows, a->row_capacity, (*row_count + 1) * a->words)) {
                a->graph->failed = true;
                return SP_NO_ROW;
            }
            memset(a->rows + (*row_count)++ * a->words, 0, a->words * sizeof *a->rows);
        }
        unite(a, a->rows + (first + i) * a->words, lifetimes[i]);
    }
    return first;
}

static void place_call(allocator *a, sp_ref call)
{
    uint32_t count = a->graph->nodes[call].is.result_count;
    uint64_t *lifetimes[MAX_RESULTS];
    sp_ref results[MAX_RESULTS];
    for (uint32_t i = 0; i < count; i++) {
        results[i] = sp_graph_find(a->graph, &(sp_operation){SP_OP_RESULT, {call}, i});
        lifetimes[i] = a->lifetimes[a->lifetimes[results[i]] ? results[i] : call];
    }
    uint32_t first = a->schedule->placements[call].row = take_rows(a, lifetimes, count);
    for (uint32_t i = 0; i < count; i++) {
        if (results[i]) {
            a->schedule->placements[results[i]].row = first + i;
        }
    }
}

static void place_values(allocator *a)
{
    sp_placement *placements = a->schedule->placements;
    for (sp_ref ref = 0; ref < a->graph->node_count && sp_graph_charge(a->graph, 1); ref++) {
        if (a->lifetimes[ref] && sp_is_call(op_of(a, ref))) {
            place_call(a, ref);
        }
    }
    for (sp_ref ref = 0; ref < a->graph->node_count && sp_graph_charge(a->graph, 1); ref++) {
        sp_ref leader = leader_of(a, ref);
        if (a->lifetimes[leader] && placements[leader].row == SP_NO_ROW) {
            placements[leader].row = take_rows(a, &a->lifetimes[leader], 1);
        }
        placements[ref].row = placements[leader].row;
    }
}

// Arrays have the first rows.
static void make_room_for_arrays(sp_schedule *schedule)
{
    const sp_graph *graph = schedule->graph;
    uint32_t rows = 0;
    for (sp_ref ref = 0; ref < graph->node_count; ref++) {
        const sp_operation *node = &graph->nodes[ref].is;
        uint32_t end = node->slot + node->index_offset;
        if (schedule->placements[ref].live && sp_is_array_call(node) &&
            node->literal == SP_CALL_CLEAR_ELEMENTS && end > rows) {
            rows = end;
        }
    }
    for (sp_ref ref = 0; rows && ref < graph->node_count; ref++) {
        uint32_t *row = &schedule->placements[ref].row;
        *row += *row == SP_NO_ROW ? 0 : rows;
    }
    schedule->row_count += rows;
}

bool sp_assign_rows(sp_schedule *schedule)
{
    sp_graph *graph = schedule->graph;
    allocator a = {
        .schedule = schedule,
        .graph = graph,
        .words = schedule->step_count / 64 + 1,
        .lifetimes = sp_alloc(graph->node_count, sizeof *a.lifetimes),
        .leaders = sp_alloc(graph->node_count, sizeof *a.leaders),
        .stack = sp_alloc(schedule->step_count + 1, sizeof *a.stack),
    };
    bool ok = a.lifetimes && a.leaders && a.stack;
    if (ok) {
        find_lifetimes(&a, false);
        find_lifetimes(&a, true);
        share_across_moves(&a);
        place_values(&a);
        make_room_for_arrays(schedule);
        for (size_t i = 0; i < graph->node_count; i++) {
            free(a.lifetimes[i]);
        }
    }
    free(a.lifetimes);
    free(a.leaders);
    free(a.stack);
    free(a.rows);
    return ok && !graph->failed;
}
