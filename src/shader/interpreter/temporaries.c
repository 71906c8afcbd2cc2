// Finds rows for the varying values of one run, and adds their instructions.
//
// C keeps a run's values in registers, and the schedule gives rows only to those that leave it.
// Here the others take temporary rows, the latest freed first, since that one is still in cache.
#include "shader/interpreter/assembler.h"

typedef struct operands {
    sp_ref refs[SP_INSTRUCTION_OPERANDS];
} operands;

static operands operands_of(const sp_assembler *assembler, sp_ref ref)
{
    const sp_ref *own = assembler->nodes[ref].is.operands;
    sp_ref product = assembler->notes[ref].product;
    if (!product) {
        return (operands){{own[0], own[1], own[2]}};
    }
    const sp_ref *factors = assembler->nodes[product].is.operands;
    return (operands){{factors[0], factors[1], own[own[0] == product]}};
}

static uint32_t scheduled_row(const sp_assembler *assembler, sp_ref ref)
{
    return assembler->schedule->placements[ref].row;
}

static bool is_made_in_step_of(const sp_assembler *assembler, sp_ref ref, sp_ref user)
{
    const sp_placement *placements = assembler->schedule->placements;
    sp_op op = assembler->nodes[ref].is.op;
    return !sp_is_leaf(op) && op != SP_OP_PHI && op != SP_OP_RESULT &&
           placements[ref].step == placements[user].step;
}

// Whether a node takes an instruction on rows. A move of nothing, or within one row, does not.
static bool has_work(const sp_assembler *assembler, sp_ref ref)
{
    const sp_node *node = &assembler->nodes[ref];
    sp_ref source = node->is.operands[0];
    bool is_idle =
        node->is.op == SP_OP_MOVE &&
        (!source || scheduled_row(assembler, source) == scheduled_row(assembler, node->is.literal));
    return node->varying && !is_idle && !assembler->notes[ref].is_paired;
}

static void pair_with_product(sp_assembler *assembler, sp_ref ref)
{
    const sp_operation *node = &assembler->nodes[ref].is;
    for (int i = 0; i < 2 && (node->op == SP_OP_ADD || node->op == SP_OP_SUBTRACT); i++) {
        sp_ref operand = node->operands[i];
        if (assembler->nodes[operand].is.op == SP_OP_MULTIPLY &&
            assembler->nodes[operand].varying && assembler->notes[operand].use_count == 1 &&
            is_made_in_step_of(assembler, operand, ref)) {
            assembler->notes[ref].product = operand;
            assembler->notes[operand].is_paired = true;
            return;
        }
    }
}

// The row that a move or an output writes.
static sp_place target_of(sp_assembler *assembler, sp_ref ref)
{
    const sp_operation *node = &assembler->nodes[ref].is;
    return sp_place_of(assembler, node->op == SP_OP_MOVE ? node->literal : ref);
}

static void note_uses(sp_assembler *assembler, uint32_t at)
{
    sp_ref ref = assembler->schedule->order[at];
    sp_op op = assembler->nodes[ref].is.op;
    operands used = operands_of(assembler, ref);
    for (int i = 0; i < SP_INSTRUCTION_OPERANDS; i++) {
        sp_ref operand = used.refs[i];
        assembler->notes[operand].last_use = at;
        if (is_made_in_step_of(assembler, operand, ref)) {
            if (sp_is_pinned(op) && op != SP_OP_BRANCH) {
                assembler->notes[operand].wanted = target_of(assembler, ref);
            }
        } else if (scheduled_row(assembler, operand) != SP_NO_ROW) {
            assembler->last_reads[scheduled_row(assembler, operand)] = at;
        }
    }
}

static sp_place take_temporary(sp_assembler *assembler)
{
    uint32_t row = assembler->free_row_count ? assembler->free_rows[--assembler->free_row_count]
                                             : assembler->row_count++;
    return sp_row_place(SP_AREA_SCRATCH, row);
}

static bool is_temporary(const sp_assembler *assembler, sp_place place)
{
    return place.area == SP_AREA_SCRATCH &&
           place.offset / sizeof(sp_row) >= assembler->schedule->row_count;
}

// Frees a node's temporary row, if it has one.
static void release(sp_assembler *assembler, sp_ref ref)
{
    sp_place *place = &assembler->notes[ref].place;
    if (is_temporary(assembler, *place)) {
        assembler->free_rows[assembler->free_row_count++] =
            (uint32_t)(place->offset / sizeof(sp_row));
        *place = (sp_place){SP_AREA_NONE};
    }
}

// A row may get its next value in the same run that last reads its old one, and not always later.
static sp_place row_to_write(sp_assembler *assembler, sp_place wanted, uint32_t at)
{
    bool is_busy = wanted.area == SP_AREA_SCRATCH &&
                   assembler->last_reads[wanted.offset / sizeof(sp_row)] > at;
    return wanted.area == SP_AREA_NONE || is_busy ? take_temporary(assembler) : wanted;
}

// Only the first vector of a flat input may be there, so other instructions read a copy.
static sp_place read_operand(sp_assembler *assembler, sp_ref ref)
{
    sp_place place = sp_place_of(assembler, ref);
    if (assembler->nodes[ref].is.op == SP_OP_FLAT_INPUT && place.area == SP_AREA_INPUTS) {
        sp_lane_instruction copy = {.result = take_temporary(assembler), .operands = {place}};
        sp_add_instruction(assembler, SP_OP_COPY_FLAT, copy);
        place = assembler->notes[ref].place = copy.result;
    }
    return place;
}

static void assemble_node(sp_assembler *assembler, uint32_t at)
{
    sp_ref ref = assembler->schedule->order[at];
    sp_op op = assembler->nodes[ref].is.op;
    sp_node_notes *notes = &assembler->notes[ref];
    operands used = operands_of(assembler, ref);
    sp_lane_instruction instruction = {0};
    for (int i = 0; i < SP_INSTRUCTION_OPERANDS; i++) {
        instruction.operands[i] = read_operand(assembler, used.refs[i]);
    }
    for (int i = 0; i < SP_INSTRUCTION_OPERANDS; i++) {
        if (assembler->notes[used.refs[i]].last_use == at &&
            scheduled_row(assembler, used.refs[i]) == SP_NO_ROW) {
            release(assembler, used.refs[i]);
        }
    }
    if (op == SP_OP_BRANCH) {
        instruction.result = sp_place_of(assembler, ref);
        sp_add_instruction(assembler, SP_OP_ANY, instruction);
    } else if (sp_is_pinned(op)) {
        notes->place = row_to_write(assembler, target_of(assembler, ref), at);
        sp_add_copy(assembler, notes->place, instruction.operands[0]);
    } else {
        bool leaves = scheduled_row(assembler, ref) != SP_NO_ROW;
        sp_place wanted = leaves ? sp_place_of(assembler, ref) : notes->wanted;
        instruction.result = notes->place = row_to_write(assembler, wanted, at);
        sp_add_computation(assembler, ref, instruction);
    }
}

// Copies a value that had to wait in a temporary row to its own.
static void settle(sp_assembler *assembler, sp_ref ref)
{
    sp_place waiting = assembler->notes[ref].place;
    if (is_temporary(assembler, waiting)) {
        release(assembler, ref);
        sp_add_copy(assembler, target_of(assembler, ref), waiting);
    }
}

void sp_assemble_rows(sp_assembler *assembler, const sp_step *step)
{
    const sp_ref *order = assembler->schedule->order;
    for (uint32_t at = step->first; at < step->end; at++) {
        pair_with_product(assembler, order[at]);
    }
    for (uint32_t at = step->first; at < step->end; at++) {
        if (has_work(assembler, order[at])) {
            note_uses(assembler, at);
        }
    }
    for (uint32_t at = step->first; at < step->end; at++) {
        if (has_work(assembler, order[at])) {
            assemble_node(assembler, at);
        }
    }
    for (uint32_t at = step->first; at < step->end; at++) {
        if (has_work(assembler, order[at])) {
            settle(assembler, order[at]);
        }
    }
}
