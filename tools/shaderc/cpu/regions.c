#include "shaderc/cpu/regions.h"

#include "base/memory.h"

#include <southpaw/runtime/batch.h>

#include <stdlib.h>
#include <string.h>

// A branch whose varying work costs no more than this always runs, and is never jumped over.
enum {
    MAX_FLATTENED_UNIFORM = 3,
    MAX_FLATTENED_VARYING = 32,
};

enum {
    MAX_SEARCH_DEPTH = 6
};

sp_ref *sp_copy_cells(sp_reader *reader)
{
    if (!sp_graph_charge(reader->graph, 4 * reader->cell_count)) {
        return NULL;
    }
    sp_ref *copy = sp_alloc(reader->cell_count, sizeof *copy);
    if (!copy) {
        reader->graph->failed = true;
        return NULL;
    }
    return memcpy(copy, reader->cells, reader->cell_count * sizeof *copy);
}

static sp_region *push(sp_regions *regions, uint32_t block)
{
    if (regions->depth == SP_MAX_REGION_DEPTH) {
        sp_reader_refuse(regions->reader, "branches and loops nested more than 200 deep");
    }
    sp_ref *saved = sp_copy_cells(regions->reader);
    if (!saved) {
        return NULL;
    }
    sp_region *region = &regions->stack[regions->depth];
    sp_ref active = regions->depth++ > 0 ? region[-1].active : SP_ALL_ONES;
    *region = (sp_region){block, SP_ALL_ONES, active, .saved = saved};
    return region;
}

static sp_ref whole_quads(sp_graph *graph, sp_ref mask, bool wanted)
{
    return wanted ? sp_unary(graph, SP_OP_ANY_IN_QUAD, mask) : mask;
}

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

void sp_open_branch(sp_regions *regions, uint32_t block, sp_ref condition, bool uses_quads)
{
    sp_graph *graph = regions->reader->graph;
    sp_region *region = push(regions, block);
    if (!region) {
        return;
    }
    sp_ref test = region->condition = condition;
    if (sp_is_varying(graph, condition)) {
        test = sp_and(graph, region->active, condition);
        region->active = whole_quads(graph, test, uses_quads);
    }
    region->branch = sp_graph_add(graph, (sp_operation){SP_OP_BRANCH, {test}});
    region->first_segment =
        add_segment(graph, SP_SEGMENT_THEN, sp_current_segment(graph), region->branch);
    region->cost_before = graph->varying_cost;
}

// Ends one side of a branch, with a move for each cell of `own` that is not as in `other`.
static void add_moves(sp_reader *reader, sp_ref *own, const sp_ref *other)
{
    for (sp_cell cell = 0; cell < reader->cell_count; cell++) {
        if (own[cell] != other[cell]) {
            own[cell] = add_move(reader->graph, own[cell]);
        }
    }
}

// Gives a phi to each cell that differs between the region's first side, which ended at segment
// `ran` with the cells `first`, and its second, which ends here.
static void join(sp_reader *reader, const sp_region *region, uint32_t ran, sp_ref *first,
                 sp_ref *second)
{
    sp_graph *graph = reader->graph;
    uint32_t other = sp_current_segment(graph);
    add_moves(reader, first, second);
    add_moves(reader, second, first);
    uint32_t joined =
        add_segment(graph, SP_SEGMENT_JOIN, region->first_segment - 1, region->branch);
    graph->segments[joined].predecessors[0] = ran;
    graph->segments[joined].predecessors[1] = other;
    for (sp_cell cell = 0; cell < reader->cell_count && !graph->failed; cell++) {
        if (first[cell] != second[cell]) {
            graph->nodes[first[cell]].segment = ran;
            sp_ref phi = add_phi(graph, first[cell], sp_is_varying(graph, second[cell]));
            complete_phi(graph, phi, second[cell], region->branch);
            reader->cells[cell] = phi;
        }
    }
}

static bool is_cheap(const sp_graph *graph, const sp_region *region)
{
    uint64_t most =
        sp_is_varying(graph, region->condition) ? MAX_FLATTENED_VARYING : MAX_FLATTENED_UNIFORM;
    return sp_current_segment(graph) == region->first_segment &&
           graph->varying_cost - region->cost_before <= most;
}

bool sp_open_else(sp_regions *regions, uint32_t block, sp_cell reached)
{
    sp_reader *reader = regions->reader;
    sp_graph *graph = reader->graph;
    sp_region *region = &regions->stack[regions->depth - 1];
    if (region->changes || region->then_end || sp_is_varying(graph, region->condition) ||
        is_cheap(graph, region) || region->saved[reached] != reader->cells[reached] ||
        region->saved[reached] != sp_not(graph, region->condition)) {
        return false;
    }
    sp_ref *then_cells = reader->cells;
    then_cells[reached] = SP_ZERO;
    reader->cells = region->saved;
    region->saved = then_cells;
    region->block = block;
    region->then_end = sp_current_segment(graph);
    add_segment(graph, SP_SEGMENT_ELSE, region->first_segment - 1, region->branch);
    return true;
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
static void restore_lanes(sp_regions *regions, sp_region *region, sp_ref mask, bool always_runs)
{
    sp_reader *reader = regions->reader;
    for (sp_cell cell = 0; cell < reader->cell_count; cell++) {
        sp_ref *inner = &reader->cells[cell];
        sp_ref *outer = &region->saved[cell];
        // A neighbour's derivative could show whether the rest of the batch made the region run.
        if (*inner && !*outer && !always_runs && regions->uses_quads &&
            cell >= reader->loop_phi_end) {
            *outer = SP_ZERO;
        }
        if (!keeps(reader->graph, *inner, *outer, mask, MAX_SEARCH_DEPTH)) {
            *inner = sp_choose(reader->graph, mask, *inner, *outer);
        }
    }
}

static void close_branch(sp_regions *regions, sp_region *region)
{
    sp_reader *reader = regions->reader;
    sp_graph *graph = reader->graph;
    if (region->then_end) {
        join(reader, region, region->then_end, region->saved, reader->cells);
    } else if (is_cheap(graph, region)) {
        restore_lanes(regions, region, region->condition, true);
        graph->segment_count--;
    } else {
        if (sp_is_varying(graph, region->condition)) {
            restore_lanes(regions, region, graph->nodes[region->branch].is.operands[0], false);
        }
        uint32_t ran = sp_current_segment(graph);
        add_segment(graph, SP_SEGMENT_ELSE, region->first_segment - 1, region->branch);
        join(reader, region, ran, reader->cells, region->saved);
    }
}

void sp_open_loop(sp_regions *regions, uint32_t block, uint8_t *changes, sp_cell repeats,
                  bool uses_quads)
{
    sp_reader *reader = regions->reader;
    sp_graph *graph = reader->graph;
    sp_region *loop = push(regions, block);
    if (!loop) {
        return;
    }
    loop->changes = changes;
    loop->repeats = repeats;
    sp_ref *top = loop->saved;
    top[repeats] = SP_ALL_ONES;
    for (sp_cell cell = 0; cell < reader->cell_count; cell++) {
        if (changes[cell]) {
            top[cell] = add_move(graph, top[cell] ? top[cell] : SP_ZERO);
        }
    }
    loop->first_segment = sp_graph_add_segment(graph, SP_SEGMENT_LOOP, sp_current_segment(graph));
    for (sp_cell cell = 0; cell < reader->cell_count; cell++) {
        if (changes[cell]) {
            top[cell] = add_phi(graph, top[cell], changes[cell] == SP_CHANGES_BY_LANE);
        }
        reader->cells[cell] = top[cell];
    }
    reader->cells[repeats] = SP_ZERO;
    if (changes[repeats] == SP_CHANGES_BY_LANE) {
        sp_ref covered =
            sp_graph_add(graph, (sp_operation){SP_OP_SYSTEM, .literal = SP_ROW_COVERED});
        loop->entered =
            sp_and(graph, loop->active, whole_quads(graph, covered, regions->uses_quads));
        loop->condition = top[repeats];
        loop->active =
            whole_quads(graph, sp_and(graph, loop->entered, loop->condition), uses_quads);
    }
}

static void add_break(sp_graph *graph, sp_region *loop, sp_ref stays)
{
    loop->branch = sp_graph_add(graph, (sp_operation){SP_OP_BRANCH, {stays}});
    loop->break_segment = sp_current_segment(graph);
    add_segment(graph, SP_SEGMENT_AFTER_BREAK, loop->break_segment, loop->branch);
}

void sp_break_loop(sp_regions *regions, sp_ref stays, const sp_ref *cells)
{
    sp_reader *reader = regions->reader;
    sp_region *loop = &regions->stack[regions->depth - 1];
    loop->at_break = sp_copy_cells(reader);
    memcpy(reader->cells, cells, reader->cell_count * sizeof *cells);
    add_break(reader->graph, loop, stays);
}

// Lanes that have left the loop keep their cells, apart from the header's phis, which only the
// loop itself reads.
static void end_turn(sp_regions *regions, sp_region *loop)
{
    sp_reader *reader = regions->reader;
    sp_graph *graph = reader->graph;
    for (sp_cell cell = 0; cell < reader->cell_count; cell++) {
        sp_ref top = loop->saved[cell];
        sp_ref *next = &reader->cells[cell];
        bool is_loop_phi = cell != SP_CELL_DISCARDED && cell < reader->loop_phi_end;
        sp_ref kept = cell == loop->repeats ? SP_ZERO : is_loop_phi && *next ? *next : top;
        *next = sp_choose(graph, loop->condition, *next, kept);
        sp_change change = *next == top                  ? SP_UNCHANGED
                           : sp_is_varying(graph, *next) ? SP_CHANGES_BY_LANE
                                                         : SP_CHANGES_UNIFORMLY;
        if (change > loop->changes[cell]) {
            loop->changes[cell] = change;
            loop->saved[cell] = SP_UNDEFINED;
            regions->learned = true;
        }
    }
}

static void close_loop(sp_regions *regions, sp_region *loop)
{
    sp_reader *reader = regions->reader;
    sp_graph *graph = reader->graph;
    end_turn(regions, loop);
    if (!loop->branch) {
        sp_ref stays = reader->cells[loop->repeats];
        add_break(graph, loop, loop->entered ? sp_and(graph, loop->entered, stays) : stays);
    }
    for (sp_cell cell = 0; cell < reader->cell_count; cell++) {
        if (loop->changes[cell] && loop->saved[cell]) {
            sp_ref move = add_move(graph, reader->cells[cell]);
            complete_phi(graph, loop->saved[cell], move, loop->branch);
        }
    }
    graph->segments[loop->first_segment].branch = loop->branch;
    graph->segments[loop->first_segment].predecessors[1] = sp_current_segment(graph);
    add_segment(graph, SP_SEGMENT_AFTER_LOOP, loop->break_segment, loop->branch);
    if (loop->at_break) {
        memcpy(reader->cells, loop->at_break, reader->cell_count * sizeof *reader->cells);
    }
    reader->cells[loop->repeats] = SP_ZERO;
}

void sp_close_region(sp_regions *regions)
{
    sp_region *region = &regions->stack[--regions->depth];
    if (!regions->reader->graph->failed) {
        (region->changes ? close_loop : close_branch)(regions, region);
    }
    free(region->saved);
    free(region->at_break);
}
