// Walks a function's blocks in order, opening a region for each that only some lanes reach.
//
// A branch to a block sets the block's phis and its `reached` cell for the lanes that take it. It
// is then pending until the walk gets there. If no branch made since a block's parent is still
// pending, every lane of the parent has arrived, and the block needs no region.
#include "shaderc/cpu/regions.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct block_state {
    uint32_t incoming;         // Pending branches to this block.
    uint32_t pending_at_entry; // Pending branches to any other.
    uint32_t quad_users_before;
    uint8_t *changes; // Of a loop.
} block_state;

typedef struct walk {
    sp_reader *reader;
    block_state *states; // One more than there are blocks.
    sp_cell first_reached;
    uint32_t pending;
    sp_regions regions;
} walk;

static const sp_block *block_at(const walk *w, uint32_t block)
{
    return &w->reader->blocks.blocks[block];
}

static bool uses_quads(const walk *w, uint32_t root)
{
    return w->states[block_at(w, root)->end].quad_users_before > w->states[root].quad_users_before;
}

static void count_quad_users(walk *w)
{
    for (uint32_t b = 0; b < w->reader->blocks.count; b++) {
        const sp_block *block = block_at(w, b);
        bool found = false;
        for (const sp_instruction *at = block->label; at < block->terminator; at++) {
            found |= (at->op >= SpvOpDPdx && at->op <= SpvOpFwidthCoarse) ||
                     at->op == SpvOpImageSampleImplicitLod ||
                     at->op == SpvOpImageSampleDrefImplicitLod || at->op == SpvOpImageQueryLod;
        }
        w->states[b + 1].quad_users_before = w->states[b].quad_users_before + found;
    }
}

// The phi after `at` in its block, or NULL. Start from the label.
static const sp_instruction *next_phi(const sp_instruction *at)
{
    do {
        at++;
    } while (at->op == SpvOpLine || at->op == SpvOpNoLine);
    return at->op == SpvOpPhi ? at : NULL;
}

static sp_ref *phi_cells(sp_reader *reader, const sp_instruction *phi, uint32_t *count)
{
    *count = sp_width(reader, sp_spirv_def(reader->module, phi->type));
    sp_graph_charge(reader->graph, *count + phi->operand_count);
    return &reader->cells[sp_record(reader, phi->id)->storage];
}

static void clear_phis(walk *w, uint32_t block)
{
    for (const sp_instruction *phi = block_at(w, block)->label; (phi = next_phi(phi));) {
        uint32_t count;
        sp_ref *cells = phi_cells(w->reader, phi, &count);
        memset(cells, SP_UNDEFINED, count * sizeof *cells);
    }
}

// Moves a block's phis from their cells to their ids.
static void take_phis(walk *w, uint32_t block)
{
    sp_reader *reader = w->reader;
    for (const sp_instruction *phi = block_at(w, block)->label; (phi = next_phi(phi));) {
        uint32_t count;
        const sp_ref *cells = phi_cells(reader, phi, &count);
        reader->at = phi;
        sp_ref *value = sp_define(reader, &count);
        for (uint32_t i = 0; value && i < count; i++) {
            value[i] = cells[i] ? cells[i] : SP_ZERO;
        }
    }
    clear_phis(w, block);
}

static void give_back_phis(walk *w, uint32_t block)
{
    for (const sp_instruction *phi = block_at(w, block)->label; (phi = next_phi(phi));) {
        uint32_t count;
        sp_ref *cells = phi_cells(w->reader, phi, &count);
        sp_value value = sp_value_of(w->reader, phi->id);
        for (uint32_t i = 0; i < count; i++) {
            cells[i] = sp_part(value, i);
        }
    }
}

static sp_region *innermost_loop(walk *w)
{
    for (int i = w->regions.depth; i-- > 0;) {
        if (w->regions.stack[i].changes) {
            return &w->regions.stack[i];
        }
    }
    return NULL;
}

static void branch_to(walk *w, uint32_t label, sp_ref condition)
{
    sp_reader *reader = w->reader;
    uint32_t target = sp_home_of(&reader->blocks, label);
    const sp_region *loop = innermost_loop(w);
    if (target <= reader->block && (!loop || loop->block != target)) {
        sp_reader_refuse(reader, "control flow that is not structured");
    }
    if (condition == SP_ZERO || reader->graph->failed) {
        return;
    }
    uint32_t from = block_at(w, reader->block)->label->id;
    for (const sp_instruction *phi = block_at(w, target)->label; (phi = next_phi(phi));) {
        uint32_t pair = 0;
        while (pair < phi->operand_count && sp_operand(phi, pair + 1) != from) {
            pair += 2;
        }
        uint32_t count;
        sp_ref *cells = phi_cells(reader, phi, &count);
        sp_value value = sp_value_of(reader, sp_operand(phi, pair));
        for (uint32_t i = 0; i < count && !reader->graph->failed; i++) {
            cells[i] = sp_choose(reader->graph, condition, sp_part(value, i), cells[i]);
        }
    }
    sp_ref *reached = &reader->cells[w->first_reached + target];
    *reached = sp_binary(reader->graph, SP_OP_OR, *reached, condition);
    w->states[target].incoming++;
    w->pending++;
}

static bool leaves(const walk *w, uint32_t header, uint32_t label)
{
    return !sp_in_subtree(&w->reader->blocks, header, sp_home_of(&w->reader->blocks, label));
}

static uint32_t count_exits(const walk *w, uint32_t header)
{
    uint32_t exits = 0;
    for (uint32_t b = header; b < block_at(w, header)->end; b++) {
        const sp_instruction *terminator = block_at(w, b)->terminator;
        uint32_t targets = sp_target_count(terminator);
        exits += targets == 0 && terminator->op != SpvOpUnreachable;
        for (uint32_t i = 0; i < targets; i++) {
            exits += leaves(w, header, sp_target(terminator, i));
        }
        sp_graph_charge(w->reader->graph, targets + 1);
    }
    return exits;
}

// The test of an ordinary `for` loop becomes a real break, which leaves the body unconditional.
static bool break_here(walk *w, uint32_t exit_label, uint32_t other_label, sp_ref stays)
{
    sp_graph *graph = w->reader->graph;
    const sp_region *loop = innermost_loop(w);
    if (!loop || loop != &w->regions.stack[w->regions.depth - 1] || loop->entered ||
        sp_is_varying(graph, stays) || sp_is_literal(graph, stays) ||
        !leaves(w, loop->block, exit_label) || count_exits(w, loop->block) != 1) {
        return false;
    }
    sp_ref *before = sp_copy_cells(w->reader);
    if (before) {
        branch_to(w, exit_label, SP_ALL_ONES);
        w->pending--;
        sp_break_loop(&w->regions, stays, before);
        branch_to(w, other_label, SP_ALL_ONES);
    }
    free(before);
    return true;
}

static void read_conditional(walk *w, const sp_instruction *at)
{
    sp_ref taken = sp_part(sp_argument(w->reader, 0), 0);
    sp_ref not_taken = sp_not(w->reader->graph, taken);
    if (!break_here(w, sp_target(at, 1), sp_target(at, 0), taken) &&
        !break_here(w, sp_target(at, 0), sp_target(at, 1), not_taken)) {
        branch_to(w, sp_target(at, 0), taken);
        branch_to(w, sp_target(at, 1), not_taken);
    }
}

static void read_switch(walk *w, const sp_instruction *at)
{
    sp_graph *graph = w->reader->graph;
    sp_ref selector = sp_part(sp_argument(w->reader, 0), 0);
    sp_ref matched = SP_ZERO;
    for (uint32_t i = 1; i < sp_target_count(at); i++) {
        sp_ref value = sp_bits(graph, sp_operand(at, 2 * i));
        sp_ref matches = sp_binary(graph, SP_OP_INT_EQUAL, selector, value);
        branch_to(w, sp_target(at, i), matches);
        matched = sp_binary(graph, SP_OP_OR, matched, matches);
    }
    branch_to(w, sp_target(at, 0), sp_not(graph, matched));
}

static void read_terminator(walk *w, const sp_instruction *at)
{
    w->reader->at = at;
    switch (at->op) {
    case SpvOpBranch:
        branch_to(w, sp_target(at, 0), SP_ALL_ONES);
        break;
    case SpvOpBranchConditional:
        read_conditional(w, at);
        break;
    case SpvOpSwitch:
        read_switch(w, at);
        break;
    case SpvOpReturn:
        w->pending++;
        break;
    case SpvOpUnreachable:
        break;
    default:
        // A discarded pixel runs on, for its neighbours' derivatives (22.5.1), but leaves loops.
        w->reader->cells[SP_CELL_DISCARDED] = SP_ALL_ONES;
        w->pending += innermost_loop(w) != NULL;
    }
}

static void arrive(walk *w, uint32_t block)
{
    w->pending -= w->states[block].incoming;
    w->states[block].incoming = 0;
}

static void enter_block(walk *w, uint32_t index)
{
    sp_reader *reader = w->reader;
    const sp_block *block = block_at(w, index);
    block_state *state = &w->states[index];
    sp_cell reached = w->first_reached + index;
    sp_ref condition = reader->cells[reached];
    reader->block = index;
    reader->cells[reached] = SP_ZERO;
    arrive(w, index);
    take_phis(w, index);
    state->pending_at_entry = w->pending;
    bool is_else = w->regions.depth > 0 && w->regions.stack[w->regions.depth - 1].block == index;
    if (index > 0 && !is_else && w->pending != w->states[block->parent].pending_at_entry) {
        sp_open_branch(&w->regions, index, condition, uses_quads(w, index));
    }
    if (block->is_loop) {
        if (!state->changes && sp_graph_charge(reader->graph, reader->cell_count)) {
            state->changes = sp_alloc(reader->cell_count, 1);
        }
        reader->graph->failed |= !state->changes;
        give_back_phis(w, index);
        sp_open_loop(&w->regions, index, state->changes, reached, uses_quads(w, index));
        take_phis(w, index);
    }
    for (const sp_instruction *phi = block->label; (phi = next_phi(phi));) {
        sp_carry(reader, phi->id);
    }
}

static bool open_as_else(walk *w, uint32_t then_block, uint32_t block)
{
    return block < w->reader->blocks.count && !next_phi(block_at(w, block)->label) &&
           block_at(w, block)->parent == block_at(w, then_block)->parent &&
           w->states[block].incoming > 0 &&
           sp_open_else(&w->regions, block, w->first_reached + block);
}

static void close_regions_before(walk *w, uint32_t block)
{
    while (w->regions.depth > 0) {
        sp_region region = w->regions.stack[w->regions.depth - 1];
        if (block < block_at(w, region.block)->end || open_as_else(w, region.block, block)) {
            return;
        }
        sp_close_region(&w->regions);
        if (region.changes) {
            w->pending += region.at_break != NULL;
            arrive(w, region.block);
            clear_phis(w, region.block);
        }
    }
}

static void walk_blocks(walk *w)
{
    sp_reader *reader = w->reader;
    uint32_t count = reader->blocks.count;
    w->pending = 0;
    for (uint32_t b = 0; b < count; b++) {
        w->states[b].incoming = 0;
        clear_phis(w, b);
    }
    for (uint32_t b = 0; b < count && !reader->graph->failed;) {
        const sp_block *block = block_at(w, b);
        close_regions_before(w, b);
        if (b > 0 && w->states[b].incoming == 0) {
            b = block->end;
            continue;
        }
        enter_block(w, b++);
        for (const sp_instruction *at = block->label + 1; at < block->terminator; at++) {
            sp_read_instruction(reader, at);
        }
        read_terminator(w, block->terminator);
    }
    close_regions_before(w, count);
}

bool sp_read_function(sp_reader *reader)
{
    uint32_t count = reader->blocks.count;
    walk w = {reader, sp_alloc(count + 1, sizeof *w.states), sp_add_cells(reader, count)};
    reader->cells = sp_alloc(reader->cell_count, sizeof *reader->cells);
    if (!w.states || !reader->cells || reader->graph->failed) {
        free(w.states);
        return false;
    }
    count_quad_users(&w);
    w.regions = (sp_regions){reader, uses_quads(&w, 0), .learned = true};
    while (w.regions.learned && !reader->graph->failed && sp_begin_reading(reader)) {
        w.regions.learned = false;
        walk_blocks(&w);
    }
    if (!reader->graph->failed) {
        sp_write_outputs(reader);
    }
    for (uint32_t b = 0; b < count; b++) {
        free(w.states[b].changes);
    }
    free(w.states);
    return !reader->graph->failed;
}
