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

// Gives each cell that the region changed a phi, for whether the batch ran it or jumped over it.
static void join(sp_reader *reader, sp_region *region)
{
    sp_graph *graph = reader->graph;
    sp_ref *inner = reader->cells;
    sp_ref *outer = region->saved;
    for (sp_cell cell = 0; cell < reader->cell_count; cell++) {
        if (inner[cell] != outer[cell]) {
            inner[cell] = add_move(graph, inner[cell]);
        }
    }
    uint32_t before = region->first_segment - 1;
    uint32_t ran = sp_current_segment(graph);
    uint32_t skipped = add_segment(graph, SP_SEGMENT_ELSE, before, region->branch);
    for (sp_cell cell = 0; cell < reader->cell_count; cell++) {
        if (inner[cell] != outer[cell]) {
            outer[cell] = add_move(graph, outer[cell]);
        }
    }
    uint32_t joined = add_segment(graph, SP_SEGMENT_JOIN, before, region->branch);
    graph->segments[joined].predecessors[0] = ran;
    graph->segments[joined].predecessors[1] = skipped;
    for (sp_cell cell = 0; cell < reader->cell_count; cell++) {
        if (inner[cell] != outer[cell]) {
            inner[cell] = add_phi(graph, inner[cell], sp_is_varying(graph, outer[cell]));
            complete_phi(graph, inner[cell], outer[cell], region->branch);
        }
    }
}

static void close_branch(sp_regions *regions, sp_region *region)
{
    sp_reader *reader = regions->reader;
    sp_graph *graph = reader->graph;
    bool varying = sp_is_varying(graph, region->condition);
    uint64_t cost = graph->varying_cost - region->cost_before;
    bool flatten = sp_current_segment(graph) == region->first_segment &&
                   cost <= (varying ? MAX_FLATTENED_VARYING : MAX_FLATTENED_UNIFORM);
    for (sp_cell cell = 0; cell < reader->cell_count && (flatten || varying); cell++) {
        sp_ref *outer = &region->saved[cell];
        if (reader->cells[cell] == *outer) {
            continue;
        }
        // A neighbour's derivative could show whether the rest of the batch made the region run.
        if (!*outer && !flatten && regions->uses_quads && cell >= reader->loop_phi_end) {
            *outer = SP_ZERO;
        }
        reader->cells[cell] = sp_choose(graph, region->condition, reader->cells[cell], *outer);
    }
    if (flatten) {
        graph->segment_count--;
    } else {
        join(reader, region);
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
