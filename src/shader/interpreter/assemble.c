// Turns a schedule into instructions, step by step, as lanes/emit.c turns it into C.
#include "base/memory.h"
#include "shader/interpreter/assembler.h"

#include <stdlib.h>
#include <string.h>

static bool is_row(sp_place place)
{
    return place.area != SP_AREA_NONE && place.area < SP_AREA_WORDS;
}

static bool is_same_place(sp_place a, sp_place b)
{
    return a.area == b.area && a.offset == b.offset;
}

static sp_place word_place(uint32_t area, uint32_t word)
{
    return (sp_place){area, word * (uint32_t)sizeof(uint32_t)};
}

static sp_place first_place_of(sp_assembler *assembler, sp_ref ref)
{
    const sp_operation *node = &assembler->nodes[ref].is;
    switch (node->op) {
    case SP_OP_NONE:
    case SP_OP_LITERAL:
        assembler->literals[assembler->literal_count] = node->literal;
        return word_place(SP_AREA_LITERALS, assembler->literal_count++);
    case SP_OP_CONSTANT:
        return word_place(SP_AREA_CONSTANTS + node->slot, node->literal);
    case SP_OP_INPUT:
    case SP_OP_FLAT_INPUT:
        return sp_row_place(SP_AREA_INPUTS, node->literal);
    case SP_OP_SYSTEM:
    case SP_OP_SYSTEM_OUTPUT:
        return sp_row_place(SP_AREA_SYSTEM, node->literal);
    case SP_OP_OUTPUT:
        return sp_row_place(SP_AREA_OUTPUTS, node->literal);
    default:
        return assembler->nodes[ref].varying && node->op != SP_OP_BRANCH
                   ? sp_row_place(SP_AREA_SCRATCH, assembler->schedule->placements[ref].row)
                   : word_place(SP_AREA_WORDS, assembler->word_count++);
    }
}

sp_place sp_place_of(sp_assembler *assembler, sp_ref ref)
{
    sp_place *place = &assembler->notes[ref].place;
    if (place->area == SP_AREA_NONE) {
        *place = first_place_of(assembler, ref);
    }
    return *place;
}

void sp_add_instruction(sp_assembler *assembler, int op, sp_lane_instruction instruction)
{
    instruction.code = (uint32_t)op * SP_FORMS;
    for (int i = 0; i < SP_INSTRUCTION_OPERANDS; i++) {
        instruction.code |= (uint32_t)is_row(instruction.operands[i]) << i;
    }
    if (SP_RESERVE(assembler->instructions, assembler->instruction_capacity,
                   assembler->instruction_count + 1)) {
        assembler->instructions[assembler->instruction_count++] = instruction;
    } else {
        assembler->failed = true;
    }
}

void sp_add_copy(sp_assembler *assembler, sp_place to, sp_place from)
{
    if (!is_same_place(to, from)) {
        int op = is_row(to) == is_row(from) ? SP_OP_SPREAD : SP_OP_FILL;
        sp_add_instruction(assembler, op, (sp_lane_instruction){.result = to, .operands = {from}});
    }
}

static bool is_product(int op)
{
    return op == SP_OP_MULTIPLY || (op >= SP_OP_PRODUCT_PLUS && op <= SP_OP_MINUS_PRODUCT);
}

// Makes the last instruction, a PRODUCT_PLUS, part of the sum of products that ends just before it.
static void extend_sum(sp_assembler *assembler)
{
    size_t count = assembler->instruction_count - assembler->sum_start;
    if (assembler->failed || count < 2 || count > 4) {
        return;
    }
    sp_lane_instruction *first = &assembler->instructions[assembler->sum_start];
    const sp_lane_instruction *last = first + count - 1;
    uint32_t form = first->code % SP_FORMS;
    uint32_t so_far = count == 2 ? SP_OP_MULTIPLY : SP_OP_TWO_PRODUCTS + (uint32_t)count - 3;
    sp_place sum = last[-1].result;
    if (first->code / SP_FORMS == so_far && last->code % SP_FORMS == (form | 4) && form != 0 &&
        is_same_place(last->operands[2], sum)) {
        first->code = (SP_OP_TWO_PRODUCTS + (uint32_t)count - 2) * SP_FORMS + form;
    }
}

// Whether the term that is added to a node's product is used nowhere else, and made in its step.
static bool owns_term(const sp_assembler *assembler, sp_ref ref)
{
    const sp_ref *operands = assembler->nodes[ref].is.operands;
    sp_ref term = operands[operands[0] == assembler->notes[ref].product];
    return assembler->notes[term].use_count == 1 &&
           assembler->schedule->placements[term].row == SP_NO_ROW;
}

void sp_add_computation(sp_assembler *assembler, sp_ref ref, sp_lane_instruction instruction)
{
    const sp_operation *node = &assembler->nodes[ref].is;
    sp_ref product = assembler->notes[ref].product;
    int op = (int)node->op;
    if (node->op == SP_OP_SPREAD) {
        sp_add_copy(assembler, instruction.result, instruction.operands[0]);
        return;
    }
    if (node->op == SP_OP_EXTENT) {
        op = SP_OP_MEASURE;
        instruction = (sp_lane_instruction){
            .detail = node->slot * SP_EXTENT_MEMBERS + node->literal, .result = instruction.result};
    } else if (node->op == SP_OP_BUFFER_WORD) {
        op = SP_OP_READ_BUFFER;
        instruction.detail = node->slot;
    } else if (node->op == SP_OP_TABLE || node->op == SP_OP_INDEXED_CONSTANT) {
        op = SP_OP_LOOK_UP;
        uint32_t area = node->op == SP_OP_TABLE ? SP_AREA_LITERALS : SP_AREA_CONSTANTS + node->slot;
        instruction.operands[1] = word_place(area, node->literal);
    } else if (product && node->op == SP_OP_ADD) {
        op = SP_OP_PRODUCT_PLUS;
    } else if (product) {
        op = product == node->operands[0] ? SP_OP_PRODUCT_MINUS : SP_OP_MINUS_PRODUCT;
    }
    // A uniform factor goes first, so that products have fewer forms.
    sp_place first = instruction.operands[0];
    if (is_product(op) && is_row(first) && !is_row(instruction.operands[1])) {
        instruction.operands[0] = instruction.operands[1];
        instruction.operands[1] = first;
    }
    assembler->sum_start =
        op == SP_OP_MULTIPLY ? assembler->instruction_count : assembler->sum_start;
    sp_add_instruction(assembler, op, instruction);
    if (op == SP_OP_PRODUCT_PLUS && owns_term(assembler, ref)) {
        extend_sum(assembler);
    }
}

// A run's moves all happen at once, as it ends. So a move or a branch needs its own copy of a phi.
static void assemble_uniform(sp_assembler *assembler, sp_ref ref)
{
    const sp_operation *node = &assembler->nodes[ref].is;
    sp_lane_instruction instruction = {0};
    for (int i = 0; i < SP_INSTRUCTION_OPERANDS; i++) {
        instruction.operands[i] = sp_place_of(assembler, node->operands[i]);
    }
    if (!sp_is_pinned(node->op)) {
        instruction.result = sp_place_of(assembler, ref);
        sp_add_computation(assembler, ref, instruction);
    } else if (assembler->nodes[node->operands[0]].is.op == SP_OP_PHI) {
        sp_add_copy(assembler, sp_place_of(assembler, ref), instruction.operands[0]);
    } else {
        assembler->notes[ref].place = instruction.operands[0];
    }
}

static void assemble_run(sp_assembler *assembler, const sp_step *step)
{
    const sp_ref *order = assembler->schedule->order;
    for (uint32_t at = step->first; at < step->end; at++) {
        if (!assembler->nodes[order[at]].varying) {
            assemble_uniform(assembler, order[at]);
        }
    }
    sp_assemble_rows(assembler, step);
    for (uint32_t at = step->first; at < step->end; at++) {
        const sp_node *node = &assembler->nodes[order[at]];
        if (node->is.op == SP_OP_MOVE && !node->varying) {
            sp_place phi = sp_place_of(assembler, node->is.literal);
            sp_add_copy(assembler, phi, sp_place_of(assembler, order[at]));
        }
    }
}

static void assemble_call(sp_assembler *assembler, sp_ref ref)
{
    const sp_operation *node = &assembler->nodes[ref].is;
    sp_lane_call *call = &assembler->calls[assembler->call_count];
    bool is_texture = sp_is_texture_call(node->op);
    if (is_texture) {
        call->op = sp_texture_op_of(assembler->schedule->graph, ref);
    } else {
        call->call = sp_call_of(assembler->schedule->graph, ref);
    }
    for (int i = 0; i < SP_MAX_OPERANDS; i++) {
        if (node->operands[i]) {
            call->operands[i] = sp_place_of(assembler, node->operands[i]);
        }
    }
    sp_lane_instruction instruction = {.detail = assembler->call_count++};
    if (node->result_count) {
        instruction.result = sp_place_of(assembler, ref);
    }
    sp_add_instruction(assembler, is_texture ? SP_OP_USE_TEXTURE : SP_OP_MAKE_CALL, instruction);
}

// Makes a jump land on the next instruction to be added.
static void land(sp_assembler *assembler, uint32_t jump)
{
    if (!assembler->failed) {
        assembler->instructions[jump].distance = (int32_t)(assembler->instruction_count - jump);
    }
}

static void assemble_boundary(sp_assembler *assembler, const sp_segment *segment)
{
    sp_node_notes *branch = &assembler->notes[segment->branch];
    bool varying = assembler->nodes[segment->branch].varying;
    uint32_t here = (uint32_t)assembler->instruction_count;
    switch (segment->kind) {
    case SP_SEGMENT_THEN:
    case SP_SEGMENT_AFTER_BREAK:
        sp_add_instruction(
            assembler, branch->turns.area ? SP_OP_COUNT_TURN : SP_OP_JUMP_UNLESS,
            (sp_lane_instruction){.result = branch->turns, .operands = {branch->place}});
        branch->open_jump = here;
        break;
    case SP_SEGMENT_ELSE:
        sp_add_instruction(assembler, SP_OP_JUMP, (sp_lane_instruction){0});
        land(assembler, branch->open_jump);
        branch->open_jump = here;
        break;
    case SP_SEGMENT_LOOP:
        if (varying) {
            branch->turns = word_place(SP_AREA_WORDS, assembler->word_count++);
            sp_add_copy(assembler, branch->turns, sp_place_of(assembler, SP_ZERO));
        }
        branch->loop_start = (uint32_t)assembler->instruction_count;
        break;
    case SP_SEGMENT_AFTER_LOOP:
        sp_add_instruction(
            assembler, SP_OP_JUMP,
            (sp_lane_instruction){.distance = -(int32_t)(here - branch->loop_start)});
        land(assembler, branch->open_jump);
        break;
    default:
        land(assembler, branch->open_jump);
    }
}

static void assemble_steps(sp_assembler *assembler)
{
    const sp_schedule *schedule = assembler->schedule;
    for (uint32_t index = 0; index < schedule->step_count; index++) {
        const sp_step *step = &schedule->steps[index];
        const sp_segment *segment = &schedule->graph->segments[step->segment];
        if (index == schedule->first_steps[step->segment] &&
            schedule->placements[segment->branch].live) {
            assemble_boundary(assembler, segment);
        }
        sp_ref first = step->first < step->end ? schedule->order[step->first] : SP_UNDEFINED;
        if (sp_is_call(assembler->nodes[first].is.op)) {
            assemble_call(assembler, first);
        } else {
            assemble_run(assembler, step);
        }
    }
    sp_add_instruction(assembler, SP_OP_STOP, (sp_lane_instruction){0});
}

// Counts each node's uses, and takes room for what the program keeps beside its instructions.
static bool survey(sp_assembler *assembler, sp_arena *arena)
{
    const sp_graph *graph = assembler->schedule->graph;
    size_t calls = 0;
    size_t literals = graph->table_length;
    for (sp_ref ref = 0; ref < graph->node_count; ref++) {
        const sp_operation *node = &graph->nodes[ref].is;
        bool live = assembler->schedule->placements[ref].live;
        literals += node->op <= SP_OP_LITERAL;
        calls += live && sp_is_call(node->op);
        for (int i = 0; live && i < SP_MAX_OPERANDS; i++) {
            assembler->notes[node->operands[i]].use_count++;
        }
    }
    assembler->calls = sp_arena_alloc(arena, calls + 1, sizeof(sp_lane_call));
    assembler->literals = sp_arena_alloc(arena, literals, sizeof(uint32_t));
    if (!assembler->calls || !assembler->literals) {
        return false;
    }
    while (assembler->literal_count < graph->table_length) {
        assembler->literals[assembler->literal_count] = graph->table[assembler->literal_count];
        assembler->literal_count++;
    }
    return true;
}

static void widen_places(sp_place *places, int count, uint32_t span)
{
    for (int i = 0; i < count; i++) {
        places[i].offset *= is_row(places[i]) ? span : 1;
    }
}

static void widen_rows(sp_assembler *assembler, uint32_t span)
{
    for (size_t i = 0; i < assembler->instruction_count; i++) {
        widen_places(&assembler->instructions[i].result, 1, span);
        widen_places(assembler->instructions[i].operands, SP_INSTRUCTION_OPERANDS, span);
    }
    for (uint32_t i = 0; i < assembler->call_count; i++) {
        widen_places(assembler->calls[i].operands, SP_MAX_OPERANDS, span);
    }
    assembler->row_count *= span;
}

static bool finish(sp_assembler *assembler, sp_arena *arena, sp_cpu_function *function)
{
    widen_rows(assembler, sp_row_span(assembler->schedule->graph));
    size_t bytes = assembler->instruction_count * sizeof(sp_lane_instruction);
    sp_lane_program program = {
        .instructions = sp_arena_copy(arena, assembler->instructions, bytes),
        .calls = assembler->calls,
        .literals = assembler->literals,
        .literal_count = assembler->literal_count,
        .row_count = assembler->row_count,
        .max_turns = assembler->schedule->graph->max_turns,
    };
    *function = sp_describe_function(assembler->schedule);
    function->scratch_bytes = (uint32_t)(assembler->row_count * sizeof(sp_row) +
                                         assembler->word_count * sizeof(uint32_t));
    function->program = sp_arena_copy(arena, &program, sizeof program);
    return program.instructions && function->program;
}

bool sp_assemble_program(const sp_schedule *schedule, sp_arena *arena, sp_cpu_function *function)
{
    size_t node_count = schedule->graph->node_count;
    sp_assembler assembler = {
        .schedule = schedule,
        .nodes = schedule->graph->nodes,
        .notes = sp_alloc(node_count, sizeof *assembler.notes),
        .row_count = schedule->row_count,
        .free_rows = sp_alloc(node_count, sizeof *assembler.free_rows),
        .last_reads = sp_alloc(schedule->row_count, sizeof *assembler.last_reads),
    };
    bool ok =
        assembler.notes && assembler.free_rows && assembler.last_reads && survey(&assembler, arena);
    if (ok) {
        assemble_steps(&assembler);
        ok = !assembler.failed && finish(&assembler, arena, function);
    }
    free(assembler.notes);
    free(assembler.instructions);
    free(assembler.free_rows);
    free(assembler.last_reads);
    return ok;
}
