// The branches and loops that a whole batch takes, and how cells merge where they end.
#include "shader/writers/lanes_writer.h"

#include <southpaw/runtime/batch.h>

#include <string.h>

// A branch whose varying work costs no more than this always runs, and is never jumped over. A
// chain of cheap sides that each end with an EXIT, as in a switch, may cost more in all.
enum {
    MAX_FLATTENED_UNIFORM = 3,
    MAX_FLATTENED_VARYING = 32,
    MAX_FLATTENED_CHAIN = 128,
};

enum {
    MAX_SEARCH_DEPTH = 6
};

static sp_region *innermost(sp_lanes_writer *writer)
{
    return &writer->regions[writer->depth - 1];
}

static void copy_cells(const sp_region *region, sp_ref *to, const sp_ref *from)
{
    memcpy(to, from, region->cell_count * sizeof *to);
}

// The regions at one depth share their memory.
static sp_region *push(sp_lanes_writer *writer, uint32_t cell_count)
{
    sp_compilation *compilation = writer->module->compilation;
    if (writer->depth == SP_MAX_REGION_DEPTH) {
        sp_refuse(compilation, sp_ir_at(writer->module, writer->at)->position,
                  "branches and loops are nested too deep for the CPU back end");
    }
    sp_region *region = &writer->regions[writer->depth];
    if (region->cell_capacity < cell_count) {
        region->cell_capacity = 2 * cell_count;
        region->entry = sp_take(compilation, region->cell_capacity, sizeof(sp_ref));
        region->other = sp_take(compilation, region->cell_capacity, sizeof(sp_ref));
    }
    *region = (sp_region){
        .condition = SP_ALL_ONES,
        .active = writer->depth > 0 ? region[-1].active : SP_ALL_ONES,
        .uses_quads = writer->at < writer->survey.quads_end,
        .cell_count = cell_count,
        .cell_capacity = region->cell_capacity,
        .entry = region->entry,
        .other = region->other,
    };
    writer->depth++;
    sp_graph_charge(writer->graph, 4 * (uint64_t)cell_count);
    copy_cells(region, region->entry, writer->cells);
    copy_cells(region, region->other, writer->cells);
    return region;
}

static sp_ref whole_quads(sp_graph *graph, const sp_region *region, sp_ref mask)
{
    return region->uses_quads ? sp_unary(graph, SP_OP_ANY_IN_QUAD, mask) : mask;
}

// No region with a call is cheap enough to flatten, so a uniform condition is a real branch.
static sp_ref narrow_lanes(sp_lanes_writer *writer, sp_ref lanes, int depth)
{
    sp_graph *graph = writer->graph;
    for (; depth < writer->depth; depth++) {
        sp_ref condition = writer->regions[depth].condition;
        lanes = sp_is_varying(graph, condition) ? sp_and(graph, lanes, condition) : lanes;
    }
    return sp_and(graph, lanes, writer->cells[SP_CELL_RUNNING]);
}

sp_ref sp_lanes_since(sp_lanes_writer *writer, int depth)
{
    return narrow_lanes(writer, SP_ALL_ONES, depth);
}

sp_ref sp_acting_lanes(sp_lanes_writer *writer)
{
    sp_graph *graph = writer->graph;
    sp_ref lanes = sp_graph_add(graph, (sp_operation){SP_OP_SYSTEM, .literal = SP_ROW_COVERED});
    lanes = narrow_lanes(writer, lanes, 0);
    lanes = sp_and(graph, lanes, sp_not(graph, writer->cells[SP_CELL_DISCARDED]));
    return sp_is_varying(graph, lanes) ? lanes : sp_unary(graph, SP_OP_SPREAD, lanes);
}

// Neighbouring threads of a compute shader tend to take a branch together, as pixels do not.
sp_ref sp_reading_lanes(const sp_lanes_writer *writer, bool can_move)
{
    sp_ref lanes = SP_UNDEFINED;
    for (int depth = 0; depth < writer->depth && writer->module->stage == SP_STAGE_COMPUTE;
         depth++) {
        const sp_region *region = &writer->regions[depth];
        if (can_move && region->changes) {
            break;
        }
        lanes = sp_is_varying(writer->graph, region->active) ? region->active : SP_UNDEFINED;
    }
    return lanes;
}

// --- Phis ---

static sp_ref add_move(sp_graph *graph, sp_ref value)
{
    return sp_graph_add(graph, (sp_operation){SP_OP_MOVE, {value}});
}

static void link_move(sp_graph *graph, sp_ref phi, int index, sp_ref move)
{
    if (!graph->failed) {
        graph->nodes[phi].is.operands[index] = move;
        graph->nodes[move].is.literal = phi;
        graph->nodes[move].varying = sp_is_varying(graph, phi);
    }
}

static sp_ref add_phi(sp_graph *graph, sp_ref first_move, bool varying)
{
    sp_ref phi = sp_graph_add(graph, (sp_operation){SP_OP_PHI});
    if (phi) {
        graph->nodes[phi].varying = varying || sp_is_varying(graph, first_move);
        link_move(graph, phi, 0, first_move);
    }
    return phi;
}

static void complete_phi(sp_graph *graph, sp_ref phi, sp_ref second_move, sp_ref branch)
{
    link_move(graph, phi, 1, second_move);
    if (!graph->failed) {
        graph->nodes[phi].is.operands[2] = branch;
    }
}

static uint32_t add_segment(sp_graph *graph, sp_segment_kind kind, uint32_t dominator,
                            sp_ref branch)
{
    uint32_t segment = sp_graph_add_segment(graph, kind, dominator);
    graph->segments[segment].branch = branch;
    return segment;
}

// Gives a phi to each cell that differs between a branch's first side, which ended at segment `ran`
// with the cells `first`, and its second, which ends here. Where one side does not mind, a value
// from before the branch needs none.
static void join(sp_lanes_writer *writer, const sp_region *region, uint32_t ran, sp_ref *first,
                 sp_ref *second)
{
    sp_graph *graph = writer->graph;
    uint32_t other = sp_current_segment(graph);
    for (sp_cell cell = 0; cell < region->cell_count; cell++) {
        sp_ref either = first[cell] | second[cell];
        if ((!first[cell] || !second[cell]) && either < region->branch) {
            first[cell] = second[cell] = either;
        } else if (first[cell] != second[cell]) {
            first[cell] = add_move(graph, first[cell]);
            second[cell] = add_move(graph, second[cell]);
        }
    }
    uint32_t joined =
        add_segment(graph, SP_SEGMENT_JOIN, region->first_segment - 1, region->branch);
    graph->segments[joined].predecessors[0] = ran;
    graph->segments[joined].predecessors[1] = other;
    for (sp_cell cell = 0; cell < region->cell_count && !graph->failed; cell++) {
        if (first[cell] != second[cell]) {
            graph->nodes[first[cell]].segment = ran;
            sp_ref phi = add_phi(graph, first[cell], sp_is_varying(graph, second[cell]));
            complete_phi(graph, phi, second[cell], region->branch);
            writer->cells[cell] = phi;
        }
    }
}

// --- Branches ---

static void begin_side(sp_lanes_writer *writer, sp_region *region, sp_ref condition)
{
    sp_graph *graph = writer->graph;
    sp_ref test = region->condition = condition;
    region->active = writer->depth > 1 ? region[-1].active : SP_ALL_ONES;
    if (sp_is_varying(graph, condition)) {
        test = sp_and(graph, region->active, condition);
        region->active = whole_quads(graph, region, test);
    }
    region->branch = sp_graph_add(graph, (sp_operation){SP_OP_BRANCH, {test}});
    region->first_segment =
        add_segment(graph, SP_SEGMENT_THEN, sp_current_segment(graph), region->branch);
    region->cost_before = graph->varying_cost;
    region->chain_cost = 0;
    writer->cells[SP_CELL_RUNNING] = SP_ALL_ONES;
}

static void forget_scalars(const sp_lanes_writer *writer, const sp_region *region, sp_ref *cells)
{
    for (sp_cell cell = 0; cell < region->cell_count; cell++) {
        cells[cell] = writer->kinds[cell] == SP_CELL_SCALAR ? SP_UNDEFINED : cells[cell];
    }
}

static void end_side(sp_lanes_writer *writer, const sp_region *region)
{
    sp_graph *graph = writer->graph;
    sp_ref *cells = writer->cells;
    sp_ref running = cells[SP_CELL_RUNNING];
    if (running == SP_ZERO) {
        forget_scalars(writer, region, cells);
    } else if (region->uses_quads && !region->is_rest && sp_is_varying(graph, region->condition)) {
        // What is in a lane that has left depends on the rest of the batch, and a neighbour's
        // derivative could show it.
        for (sp_cell cell = 0; cell < region->cell_count; cell++) {
            if (writer->kinds[cell] == SP_CELL_SCALAR) {
                cells[cell] = sp_choose(graph, running, cells[cell], region->entry[cell]);
            }
        }
    }
}

static bool is_cheap(const sp_graph *graph, const sp_region *region)
{
    uint64_t most =
        sp_is_varying(graph, region->condition) ? MAX_FLATTENED_VARYING : MAX_FLATTENED_UNIFORM;
    uint64_t cost = graph->varying_cost - region->cost_before;
    return sp_current_segment(graph) == region->first_segment &&
           cost - region->chain_cost <= most && cost <= MAX_FLATTENED_CHAIN;
}

static bool implies(const sp_graph *graph, sp_ref mask, sp_ref wider, int depth)
{
    const sp_operation *node = &graph->nodes[mask].is;
    return mask == wider || (depth > 0 && node->op == SP_OP_AND &&
                             (implies(graph, node->operands[0], wider, depth - 1) ||
                              implies(graph, node->operands[1], wider, depth - 1)));
}

// Whether `value` is already `outer` wherever `mask` is clear, as when only inner regions change
// it.
static bool keeps(const sp_graph *graph, sp_ref value, sp_ref outer, sp_ref mask, int depth)
{
    const sp_operation *node = &graph->nodes[value].is;
    const sp_ref *operands = node->operands;
    if (value == outer || depth-- == 0) {
        return value == outer;
    }
    switch (node->op) {
    case SP_OP_AND:
        return outer == SP_ZERO && implies(graph, value, mask, depth);
    case SP_OP_SELECT:
        return implies(graph, operands[0], mask, depth) &&
               keeps(graph, operands[2], outer, mask, depth);
    case SP_OP_PHI:
        return operands[1] &&
               keeps(graph, graph->nodes[operands[0]].is.operands[0], outer, mask, depth) &&
               keeps(graph, graph->nodes[operands[1]].is.operands[0], outer, mask, depth);
    default:
        return false;
    }
}

// Puts back the cells of the lanes that `mask` leaves out.
static void restore_lanes(sp_lanes_writer *writer, const sp_region *region, sp_ref mask)
{
    for (sp_cell cell = 0; cell < region->cell_count; cell++) {
        sp_ref *inner = &writer->cells[cell];
        if (!keeps(writer->graph, *inner, region->other[cell], mask, MAX_SEARCH_DEPTH)) {
            *inner = sp_choose(writer->graph, mask, *inner, region->other[cell]);
        }
    }
}

static void merge_with_other(sp_lanes_writer *writer, const sp_region *region)
{
    sp_graph *graph = writer->graph;
    if (region->then_end) {
        join(writer, region, region->then_end, region->other, writer->cells);
    } else if (is_cheap(graph, region)) {
        restore_lanes(writer, region, region->condition);
        graph->segment_count--;
    } else {
        if (sp_is_varying(graph, region->condition)) {
            restore_lanes(writer, region, graph->nodes[region->branch].is.operands[0]);
        }
        uint32_t ran = sp_current_segment(graph);
        add_segment(graph, SP_SEGMENT_ELSE, region->first_segment - 1, region->branch);
        join(writer, region, ran, writer->cells, region->other);
    }
}

void sp_open_branch(sp_lanes_writer *writer, sp_ref condition)
{
    begin_side(writer, push(writer, writer->survey.notes[writer->at].cell_count), condition);
}

void sp_open_rest(sp_lanes_writer *writer)
{
    sp_open_branch(writer, writer->cells[SP_CELL_RUNNING]);
    sp_region *region = innermost(writer);
    region->is_rest = true;
    region->other[SP_CELL_RUNNING] = SP_ZERO;
    forget_scalars(writer, region, region->other);
}

// A uniform branch gets a real else. Otherwise the second side is a branch of its own, whose end
// merges the scalars and copies of both.
void sp_open_other_side(sp_lanes_writer *writer)
{
    sp_graph *graph = writer->graph;
    sp_region *region = innermost(writer);
    end_side(writer, region);
    if (graph->failed) {
        return;
    }
    region->is_rest = writer->cells[SP_CELL_RUNNING] == SP_ZERO;
    if (!sp_is_varying(graph, region->condition) && !is_cheap(graph, region)) {
        copy_cells(region, region->other, writer->cells);
        copy_cells(region, writer->cells, region->entry);
        region->then_end = sp_current_segment(graph);
        add_segment(graph, SP_SEGMENT_ELSE, region->first_segment - 1, region->branch);
        return;
    }
    for (sp_cell cell = 0; cell < region->cell_count; cell++) {
        if (cell == SP_CELL_RUNNING || writer->kinds[cell] != SP_CELL_MASKED) {
            region->other[cell] = SP_UNDEFINED;
        }
    }
    merge_with_other(writer, region);
    copy_cells(region, region->other, writer->cells);
    for (sp_cell cell = 0; cell < region->cell_count; cell++) {
        if (writer->kinds[cell] != SP_CELL_MASKED) {
            writer->cells[cell] = region->entry[cell];
        }
    }
    region->first_condition = region->condition;
    begin_side(writer, region, sp_not(graph, region->condition));
}

void sp_close_branch(sp_lanes_writer *writer)
{
    sp_region *region = innermost(writer);
    end_side(writer, region);
    // What only the first side copied needs no phi here, and can share a loop's own selection.
    for (sp_cell cell = 0; cell < region->cell_count && region->first_condition; cell++) {
        if (writer->kinds[cell] == SP_CELL_COPY && writer->cells[cell] == region->entry[cell]) {
            writer->cells[cell] = region->other[cell] = sp_choose(
                writer->graph, region->first_condition, region->other[cell], region->entry[cell]);
        }
    }
    if (!writer->graph->failed) {
        merge_with_other(writer, region);
    }
    // If every lane has left, those that no EXIT copied are still wanted as they were.
    for (sp_cell cell = 0; cell < region->cell_count; cell++) {
        writer->cells[cell] = writer->cells[cell] ? writer->cells[cell] : region->entry[cell];
    }
    if (--writer->depth > 0 && region->is_rest && region[-1].is_rest &&
        sp_is_varying(writer->graph, region[-1].condition)) {
        region[-1].chain_cost += writer->graph->varying_cost - region->cost_before;
    }
}

// --- Loops ---

void sp_open_loop(sp_lanes_writer *writer, sp_construct *loop)
{
    sp_graph *graph = writer->graph;
    sp_region *region = push(writer, loop->arrived + 1 + loop->carried.count);
    if (!loop->changes) {
        loop->changes = sp_take(writer->module->compilation, region->cell_count, 1);
    }
    const uint8_t *changes = region->changes = loop->changes;
    sp_ref *top = region->other;
    for (sp_cell cell = 0; cell < region->cell_count; cell++) {
        if (changes[cell]) {
            top[cell] = add_move(graph, top[cell] ? top[cell] : SP_ZERO);
        }
    }
    region->first_segment = sp_graph_add_segment(graph, SP_SEGMENT_LOOP, sp_current_segment(graph));
    for (sp_cell cell = 0; cell < region->cell_count; cell++) {
        if (changes[cell]) {
            top[cell] = add_phi(graph, top[cell], changes[cell] == SP_CHANGES_BY_LANE);
        }
    }
    copy_cells(region, writer->cells, top);
    writer->cells[SP_CELL_RUNNING] = SP_ALL_ONES;
    // Only the lanes that have left mind the loop's own copies, and end_turn() keeps theirs.
    memset(&writer->cells[loop->arrived + 1], 0, loop->carried.count * sizeof *writer->cells);
    if (changes[SP_CELL_RUNNING] == SP_CHANGES_BY_LANE) {
        sp_ref covered =
            sp_graph_add(graph, (sp_operation){SP_OP_SYSTEM, .literal = SP_ROW_COVERED});
        region->entered = sp_and(graph, region->active, whole_quads(graph, region, covered));
        region->condition = top[SP_CELL_RUNNING];
        region->active =
            whole_quads(graph, region, sp_and(graph, region->entered, region->condition));
    }
}

sp_ref *sp_break_loop(sp_lanes_writer *writer, sp_ref stays)
{
    sp_graph *graph = writer->graph;
    sp_region *loop = innermost(writer);
    loop->branch = sp_graph_add(graph, (sp_operation){SP_OP_BRANCH, {stays}});
    loop->break_segment = sp_current_segment(graph);
    add_segment(graph, SP_SEGMENT_AFTER_BREAK, loop->break_segment, loop->branch);
    copy_cells(loop, loop->entry, writer->cells);
    return loop->entry;
}

static void end_turn(sp_lanes_writer *writer, sp_region *loop)
{
    sp_graph *graph = writer->graph;
    for (sp_cell cell = 0; cell < loop->cell_count; cell++) {
        sp_ref top = loop->other[cell];
        sp_ref *next = &writer->cells[cell];
        if (writer->kinds[cell] != SP_CELL_SCALAR) {
            *next =
                sp_choose(graph, loop->condition, *next, cell == SP_CELL_RUNNING ? SP_ZERO : top);
        }
        sp_cell_change change = *next == top                  ? SP_UNCHANGED
                                : sp_is_varying(graph, *next) ? SP_CHANGES_BY_LANE
                                                              : SP_CHANGES_UNIFORMLY;
        if (change > loop->changes[cell]) {
            loop->changes[cell] = (uint8_t)change;
            loop->other[cell] = SP_UNDEFINED;
            writer->learned = true;
        }
    }
}

void sp_close_loop(sp_lanes_writer *writer)
{
    sp_graph *graph = writer->graph;
    sp_region *loop = innermost(writer);
    end_turn(writer, loop);
    if (!loop->branch) {
        sp_ref stays = writer->cells[SP_CELL_RUNNING];
        sp_break_loop(writer, loop->entered ? sp_and(graph, loop->entered, stays) : stays);
    }
    for (sp_cell cell = 0; cell < loop->cell_count; cell++) {
        if (loop->changes[cell] && loop->other[cell]) {
            sp_ref move = add_move(graph, writer->cells[cell]);
            complete_phi(graph, loop->other[cell], move, loop->branch);
        }
    }
    graph->segments[loop->first_segment].branch = loop->branch;
    graph->segments[loop->first_segment].predecessors[1] = sp_current_segment(graph);
    add_segment(graph, SP_SEGMENT_AFTER_LOOP, loop->break_segment, loop->branch);
    copy_cells(loop, writer->cells, loop->entry);
    writer->depth--;
}
