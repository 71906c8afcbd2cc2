// Places each node as late as its uses allow, and so inside the only branch that needs it, but
// outside any loop that does not change it (Click, "Global code motion", 1995).
#include "shader/lanes/schedule.h"

#include "base/memory.h"

#include <stdlib.h>

// A processor overlaps the turns of a vector loop only if several fit in its window, so a long
// chain of dependent operations is cut into runs. The C compiler is slow on very long ones.
enum {
    MAX_CHAIN_COST = 28,
    MAX_RUN_COST = 256,
};

#define NOWHERE UINT32_MAX

_Static_assert(SP_ROW_NEW_PRIMITIVE_ID <= 32, "sp_cpu_function.system_read has too few bits");

// Where a node goes. Within a segment, stages count down to 0, and each begins with the calls
// whose results it reads.
typedef struct position {
    uint32_t earliest; // Segment.
    uint32_t segment;
    uint32_t stage;
    uint32_t rank; // Within the stage.
    sp_ref node;
} position;

static bool is_output(sp_op op)
{
    return op == SP_OP_OUTPUT || op == SP_OP_SYSTEM_OUTPUT;
}

static bool is_wanted(const sp_operation *node, sp_shader_part part)
{
    return node->part == part && (is_output(node->op) || node->has_effect);
}

// Finds, for each segment, the first of the innermost `if` or loop that it is in, or 0.
static void find_openers(const sp_graph *graph, uint32_t *openers)
{
    openers[0] = 0;
    for (uint32_t at = 1; at < graph->segment_count; at++) {
        sp_segment_kind kind = graph->segments[at].kind;
        bool opens = kind == SP_SEGMENT_THEN || kind == SP_SEGMENT_LOOP;
        bool closes = kind == SP_SEGMENT_JOIN || kind == SP_SEGMENT_AFTER_LOOP;
        openers[at] = opens ? at : closes ? openers[openers[at - 1] - 1] : openers[at - 1];
    }
}

static void keep(sp_schedule *schedule, size_t *depth, sp_ref ref)
{
    if (ref && !schedule->placements[ref].live) {
        schedule->placements[ref].live = true;
        schedule->order[(*depth)++] = ref;
    }
}

// Keeps all that clears or writes the array that `read` reads, which serves its other reads too.
static void keep_writes(sp_schedule *schedule, size_t *depth, const sp_operation *read)
{
    sp_graph *graph = schedule->graph;
    for (sp_ref ref = 0; ref < graph->node_count; ref++) {
        const sp_operation *node = &graph->nodes[ref].is;
        if (!sp_is_array_call(node) || node->slot != read->slot || node->part != read->part) {
            continue;
        }
        schedule->placements[ref].array_is_kept = true;
        if (node->literal != SP_CALL_READ_ELEMENT) {
            keep(schedule, depth, ref);
        }
    }
    graph->work += graph->node_count / 16;
}

// An effect needs every branch around it. This borrows `order` as its stack.
static void mark_live(sp_schedule *schedule, sp_shader_part part, const uint32_t *openers)
{
    const sp_graph *graph = schedule->graph;
    size_t depth = 0;
    for (sp_ref ref = 0; ref < graph->node_count; ref++) {
        schedule->placements[ref].row = SP_NO_ROW;
        if (is_wanted(&graph->nodes[ref].is, part)) {
            keep(schedule, &depth, ref);
        }
    }
    while (depth > 0) {
        sp_ref ref = schedule->order[--depth];
        const sp_node *node = &graph->nodes[ref];
        for (int i = 0; i < SP_MAX_OPERANDS; i++) {
            keep(schedule, &depth, node->is.operands[i]);
        }
        if (sp_is_array_call(&node->is) && !schedule->placements[ref].array_is_kept) {
            keep_writes(schedule, &depth, &node->is);
        }
        if (sp_is_call(node->is.op) && sp_is_pinned(node->is.op)) {
            for (uint32_t at = openers[node->segment]; at; at = openers[at - 1]) {
                keep(schedule, &depth, graph->segments[at].branch);
            }
        }
    }
}

static void find_earliest(const sp_graph *graph, position *positions)
{
    for (sp_ref ref = 0; ref < graph->node_count; ref++) {
        const sp_node *node = &graph->nodes[ref];
        uint32_t earliest = sp_is_pinned(node->is.op) ? node->segment : 0;
        for (int i = 0; i < SP_MAX_OPERANDS && !sp_is_pinned(node->is.op); i++) {
            uint32_t needed = positions[node->is.operands[i]].earliest;
            earliest = needed > earliest ? needed : earliest;
        }
        positions[ref] = (position){earliest, NOWHERE, .node = ref};
    }
}

static uint32_t common_dominator(sp_graph *graph, uint32_t a, uint32_t b)
{
    while (a != b && b != NOWHERE) {
        uint32_t *later = a > b ? &a : &b;
        *later = graph->segments[*later].dominator;
        graph->work++;
    }
    return a;
}

static uint32_t least_looped(sp_graph *graph, uint32_t earliest, uint32_t latest)
{
    const sp_segment *segments = graph->segments;
    uint32_t best = latest;
    for (uint32_t at = latest; at > earliest && segments[best].loop_depth > 0; graph->work++) {
        at = segments[at].dominator;
        best = segments[at].loop_depth < segments[best].loop_depth ? at : best;
    }
    return best;
}

static void place_operand(sp_graph *graph, position *operand, const position *user, bool by_call)
{
    uint32_t segment = common_dominator(graph, user->segment, operand->segment);
    uint32_t stage = segment == user->segment ? user->stage + by_call : 0;
    operand->stage = segment == operand->segment && operand->stage > stage ? operand->stage : stage;
    operand->segment = segment;
}

// Users come after their operands, so going backward each node's uses are all known.
static void find_latest(const sp_schedule *schedule, position *positions)
{
    sp_graph *graph = schedule->graph;
    const position *next_ordered = &positions[SP_UNDEFINED];
    for (sp_ref ref = (sp_ref)graph->node_count; ref-- > 0 && sp_graph_charge(graph, 1);) {
        const sp_operation *node = &graph->nodes[ref].is;
        position *at = &positions[ref];
        if (!schedule->placements[ref].live || sp_is_leaf(node->op) || node->op == SP_OP_PHI) {
            continue;
        }
        uint32_t segment =
            sp_is_pinned(node->op) ? at->earliest : least_looped(graph, at->earliest, at->segment);
        at->stage = segment == at->segment ? at->stage : 0;
        at->segment = segment;
        bool is_ordered = sp_is_call(node->op) && sp_is_pinned(node->op);
        if ((is_ordered || is_output(node->op)) && next_ordered->segment == segment &&
            next_ordered->stage >= at->stage) {
            at->stage = next_ordered->stage + 1;
        }
        next_ordered = is_ordered ? at : next_ordered;
        for (int i = 0; i < SP_MAX_OPERANDS; i++) {
            sp_op operand = graph->nodes[node->operands[i]].is.op;
            if (!sp_is_leaf(operand) && operand != SP_OP_PHI) {
                place_operand(graph, &positions[node->operands[i]], at, sp_is_call(node->op));
            }
        }
    }
}

// An output follows its value at once, to free a register. Moves and branches end the segment.
static uint32_t rank_of(const sp_operation *node, sp_ref ref)
{
    switch (node->op) {
    case SP_OP_OUTPUT:
    case SP_OP_SYSTEM_OUTPUT:
        return node->operands[0] + 1;
    case SP_OP_MOVE:
    case SP_OP_BRANCH:
        return UINT32_MAX;
    default:
        return sp_is_call(node->op) ? 0 : ref + 1;
    }
}

static int compare_positions(const void *left, const void *right)
{
    const position *a = left;
    const position *b = right;
    if (a->segment != b->segment) {
        return a->segment < b->segment ? -1 : 1;
    }
    if (a->stage != b->stage) {
        return a->stage > b->stage ? -1 : 1;
    }
    if (a->rank != b->rank) {
        return a->rank < b->rank ? -1 : 1;
    }
    return (a->node > b->node) - (a->node < b->node);
}

static void add_step(sp_schedule *schedule, uint32_t segment, uint32_t first)
{
    schedule->steps[schedule->step_count++] = (sp_step){segment, first, first};
}

// The cost of the longest chain in the latest step that a node would extend.
static int chain_before(const sp_schedule *schedule, const sp_operation *node)
{
    int longest = 0;
    for (int i = 0; i < SP_MAX_OPERANDS; i++) {
        const sp_placement *operand = &schedule->placements[node->operands[i]];
        if (operand->step == schedule->step_count - 1 && operand->chain_cost > longest) {
            longest = operand->chain_cost;
        }
    }
    return longest;
}

static void divide_into_steps(sp_schedule *schedule, const position *sorted)
{
    const sp_graph *graph = schedule->graph;
    uint32_t next = 0;
    for (uint32_t segment = 0; segment < graph->segment_count; segment++) {
        schedule->first_steps[segment] = schedule->step_count;
        add_step(schedule, segment, next);
        for (int run_cost = 0; sorted[next].segment == segment; next++) {
            const sp_node *node = &graph->nodes[sorted[next].node];
            bool is_call = sp_is_call(node->is.op);
            int cost = node->varying ? sp_ops[node->is.op].cost : 0;
            int chain = chain_before(schedule, &node->is);
            bool too_long =
                run_cost >= MAX_RUN_COST || (chain > 0 && chain + cost > MAX_CHAIN_COST);
            if (is_call || (cost > 0 && too_long)) {
                add_step(schedule, segment, next);
                run_cost = chain = 0;
            }
            sp_placement *placement = &schedule->placements[sorted[next].node];
            placement->step = schedule->step_count - 1;
            placement->chain_cost = chain + cost;
            schedule->order[next] = sorted[next].node;
            schedule->steps[placement->step].end++;
            if (is_call) {
                add_step(schedule, segment, next + 1);
            } else {
                run_cost += cost;
            }
        }
    }
    schedule->first_steps[graph->segment_count] = schedule->step_count;
}

bool sp_schedule_build(sp_schedule *schedule, sp_graph *graph, sp_shader_part part)
{
    size_t count = graph->node_count;
    *schedule = (sp_schedule){
        .graph = graph,
        .placements = sp_alloc(count, sizeof *schedule->placements),
        .order = sp_alloc(count, sizeof *schedule->order),
        .steps = sp_alloc(2 * count + graph->segment_count, sizeof *schedule->steps),
        .first_steps = sp_alloc(graph->segment_count + 1, sizeof *schedule->first_steps),
    };
    position *positions = sp_alloc(count, sizeof *positions);
    bool ok = positions && schedule->placements && schedule->order && schedule->steps &&
              schedule->first_steps;
    if (ok) {
        uint32_t *openers = schedule->first_steps; // Borrowed until there are steps.
        find_openers(graph, openers);
        mark_live(schedule, part, openers);
        find_earliest(graph, positions);
        find_latest(schedule, positions);
        for (sp_ref ref = 0; ref < count; ref++) {
            positions[ref].rank = rank_of(&graph->nodes[ref].is, ref);
            if (graph->nodes[ref].is.op == SP_OP_RESULT) {
                positions[ref].segment = NOWHERE;
            }
        }
        qsort(positions, count, sizeof *positions, compare_positions);
        divide_into_steps(schedule, positions);
    }
    free(positions);
    return ok && !graph->failed && sp_assign_rows(schedule);
}

sp_cpu_function sp_describe_function(const sp_schedule *schedule)
{
    uint32_t rows = schedule->row_count * sp_row_span(schedule->graph);
    sp_cpu_function function = {.scratch_bytes = rows * (uint32_t)sizeof(sp_row)};
    for (sp_ref ref = 0; ref < schedule->graph->node_count; ref++) {
        const sp_operation *node = &schedule->graph->nodes[ref].is;
        if (!schedule->placements[ref].live) {
            continue;
        }
        if (node->op == SP_OP_INPUT || node->op == SP_OP_FLAT_INPUT) {
            function.inputs_read |= 1ull << node->literal;
        } else if (node->op == SP_OP_SYSTEM) {
            function.system_read |= 1u << node->literal;
        }
    }
    return function;
}

void sp_schedule_free(sp_schedule *schedule)
{
    free(schedule->placements);
    free(schedule->order);
    free(schedule->steps);
    free(schedule->first_steps);
    *schedule = (sp_schedule){0};
}
