// Walks a module in order, opening a region for whatever only some lanes reach.
#include "shader/writers/writers.h"

#include "shader/passes/passes.h"
#include "shader/writers/lanes_writer.h"

#include <southpaw/runtime/batch.h>

#include <string.h>

// What follows a possible EXIT is nested in a region, so that a batch can skip all of it at once.
// From this depth on each statement has its own instead, and a long switch stays shallow.
enum {
    MAX_NESTED_RESTS = 32
};

// A loop that lanes leave at different times ends after this many turns. docs/limits.md states
// them.
enum {
    MAX_TURNS = 1 << 16,
    MAX_COMPUTE_TURNS = 1 << 22,
};

// Instructions in a row. Reaching an ELSE skips to its END, so a stretch can begin in one side of
// an IF and go on after it.
typedef struct stretch {
    sp_ir_value first;
    sp_ir_value end;
    sp_ir_value block; // If it is the last of a BLOCK, that.
} stretch;

static void write_stretch(sp_lanes_writer *writer, stretch code);

static const sp_ir_instruction *instruction_at(const sp_lanes_writer *writer, sp_ir_value at)
{
    return sp_ir_at(writer->module, at);
}

static void check_graph(const sp_lanes_writer *writer)
{
    if (!sp_graph_charge(writer->graph, 1)) {
        sp_refuse(writer->module->compilation, instruction_at(writer, writer->at)->position, "%s",
                  sp_error());
    }
}

// --- Loops and blocks ---

static void leave(const sp_lanes_writer *writer, sp_ref *cells, sp_ir_value opener)
{
    const sp_construct *construct = writer->survey.notes[opener].construct;
    sp_graph_charge(writer->graph, construct->carried.count);
    for (uint32_t i = 0; i < construct->carried.count; i++) {
        cells[construct->arrived + 1 + i] = cells[construct->carried.items[i]];
    }
    cells[construct->arrived] = SP_ALL_ONES;
    cells[SP_CELL_RUNNING] = SP_ZERO;
}

static void arrive(sp_lanes_writer *writer, const sp_construct *construct, sp_ir_value end)
{
    sp_ref *cells = writer->cells;
    sp_ref running = construct->is_bypassed ? cells[construct->arrived] : SP_ALL_ONES;
    // What the other lanes hold depends on the rest of the batch, and a derivative could show it.
    bool clears = end < writer->survey.quads_end && sp_is_varying(writer->graph, running);
    for (uint32_t i = 0; i < construct->carried.count; i++) {
        sp_ref copy = cells[construct->arrived + 1 + i];
        copy = copy ? copy : SP_ZERO;
        cells[construct->carried.items[i]] = clears ? sp_and(writer->graph, running, copy) : copy;
    }
    cells[SP_CELL_RUNNING] = running;
}

// Lanes that are still in a loop when it has had its most turns leave it as they are.
static void release_stragglers(sp_lanes_writer *writer, const sp_construct *loop)
{
    sp_graph *graph = writer->graph;
    sp_ref *cells = writer->cells;
    sp_ref running = cells[SP_CELL_RUNNING];
    if (!sp_is_varying(graph, running)) {
        return;
    }
    for (uint32_t i = 0; i < loop->carried.count; i++) {
        sp_ref *copy = &cells[loop->arrived + 1 + i];
        *copy = sp_choose(graph, running, cells[loop->carried.items[i]], *copy);
    }
    cells[loop->arrived] = sp_binary(graph, SP_OP_OR, cells[loop->arrived], running);
}

static void write_construct(sp_lanes_writer *writer, sp_ir_value at)
{
    const sp_ir_instruction *opener = instruction_at(writer, at);
    sp_construct *construct = writer->survey.notes[at].construct;
    for (uint32_t i = 0; i <= construct->carried.count; i++) {
        writer->cells[construct->arrived + i] = i == 0 ? SP_ZERO : SP_UNDEFINED;
        writer->kinds[construct->arrived + i] = i == 0 ? SP_CELL_MASKED : SP_CELL_COPY;
    }
    if (opener->op == SP_IR_LOOP) {
        sp_open_loop(writer, construct);
        write_stretch(writer, (stretch){at + 1, opener->index});
        sp_close_loop(writer);
        release_stragglers(writer, construct);
    } else {
        write_stretch(writer, (stretch){at + 1, opener->index, at});
    }
    arrive(writer, construct, opener->index);
}

// --- Branches ---

static bool ends_with_exit(const sp_lanes_writer *writer, stretch side)
{
    return side.first < side.end && instruction_at(writer, side.end - 1)->op == SP_IR_EXIT;
}

// The test of an ordinary `for` loop becomes a real break, which leaves the body unconditional.
static bool is_break(const sp_lanes_writer *writer, const sp_ir_instruction *test, sp_ref condition,
                     stretch side)
{
    return instruction_at(writer, test->scope)->op == SP_IR_LOOP &&
           writer->survey.notes[test->scope].construct->exit_count == 1 &&
           side.end == side.first + 1 && ends_with_exit(writer, side) &&
           !sp_is_varying(writer->graph, condition) && !writer->regions[writer->depth - 1].entered;
}

// Returns where to go on in `code`, of which the IF is the first instruction.
static sp_ir_value write_if(sp_lanes_writer *writer, stretch code)
{
    const sp_ir_instruction *test = instruction_at(writer, code.first);
    sp_ir_value end = test->index;
    sp_ref condition = sp_lanes_value(writer, test->operands[0]);
    stretch first = {code.first + 1, test->literal ? test->literal : end};
    stretch second = {test->literal ? test->literal + 1 : end, end};
    if (sp_is_literal(writer->graph, condition)) {
        return condition == SP_ZERO ? second.first : first.first;
    }
    if (first.first == first.end ||
        (ends_with_exit(writer, second) && !ends_with_exit(writer, first))) {
        stretch swapped = first;
        first = second;
        second = swapped;
        condition = sp_not(writer->graph, condition);
    }
    if (is_break(writer, test, condition, first)) {
        sp_ref *cells = sp_break_loop(writer, sp_not(writer->graph, condition));
        leave(writer, cells, instruction_at(writer, first.first)->index);
        return second.first;
    }
    bool takes_rest = ends_with_exit(writer, first) && writer->depth < MAX_NESTED_RESTS;
    if (takes_rest) {
        second = (stretch){second.first, code.end, code.block};
    }
    sp_open_branch(writer, condition);
    write_stretch(writer, first);
    if (second.first < second.end) {
        sp_open_other_side(writer);
        write_stretch(writer, second);
    }
    sp_close_branch(writer);
    return takes_rest ? code.end : end + 1;
}

// --- Stretches ---

// Writes the first instruction, with all that it opens, and returns where to go on.
static sp_ir_value write_first(sp_lanes_writer *writer, stretch code)
{
    const sp_ir_instruction *instruction = instruction_at(writer, code.first);
    switch (instruction->op) {
    case SP_IR_IF:
        return write_if(writer, code);
    case SP_IR_ELSE:
        return instruction_at(writer, instruction->index)->index + 1;
    case SP_IR_LOOP:
    case SP_IR_BLOCK:
        write_construct(writer, code.first);
        return instruction->index + 1;
    case SP_IR_EXIT:
        leave(writer, writer->cells, instruction->index);
        break;
    case SP_IR_NOTHING:
    case SP_IR_CONSTANT:
    case SP_IR_END:
        break;
    default:
        writer->values[code.first] = sp_write_simple(writer, instruction);
    }
    return code.first + 1;
}

// The end of the statement at `at` if it changes cells, and otherwise 0.
static sp_ir_value end_of_effect(const sp_lanes_writer *writer, sp_ir_value at)
{
    const sp_ir_instruction *instruction = instruction_at(writer, at);
    sp_ir_op op = instruction->op;
    if (op == SP_IR_IF || op == SP_IR_LOOP || op == SP_IR_BLOCK) {
        return instruction->index + 1;
    }
    return op == SP_IR_STORE || op == SP_IR_DISCARD || op == SP_IR_EXIT ? at + 1 : 0;
}

static void write_rest(sp_lanes_writer *writer, stretch code)
{
    sp_open_rest(writer);
    write_stretch(writer, code);
    sp_close_branch(writer);
}

static void write_stretch(sp_lanes_writer *writer, stretch code)
{
    const sp_ref *running = &writer->cells[SP_CELL_RUNNING];
    while (code.first < code.end && *running != SP_ZERO) {
        writer->at = code.first;
        check_graph(writer);
        sp_ir_value end = *running == SP_ALL_ONES ? 0 : end_of_effect(writer, code.first);
        if (*running != SP_ALL_ONES && writer->depth < MAX_NESTED_RESTS) {
            write_rest(writer, code);
            return;
        }
        if (end) {
            write_rest(writer, (stretch){code.first, end});
        }
        code.first = end ? end : write_first(writer, code);
    }
    check_graph(writer);
    if (code.block && *running == SP_ALL_ONES) {
        leave(writer, writer->cells, code.block);
    } else if (code.block && *running != SP_ZERO) {
        writer->at = code.end;
        write_rest(writer, (stretch){code.end, code.end, code.block});
    }
}

static sp_lanes_writer *make_writer(const sp_ir_module *module, sp_shader_part part,
                                    sp_graph *graph)
{
    sp_compilation *compilation = module->compilation;
    sp_lanes_writer *writer = sp_take(compilation, 1, sizeof *writer);
    writer->module = module;
    writer->graph = graph;
    writer->part = part;
    writer->survey = sp_survey_for_lanes(module);
    writer->values = sp_take(compilation, module->code.count, sizeof *writer->values);
    writer->table_starts = sp_take(compilation, module->tables.count, sizeof(uint32_t));
    writer->cells = sp_take(compilation, writer->survey.most_cells, sizeof *writer->cells);
    writer->arrays = sp_take(compilation, module->variables.count, sizeof *writer->arrays);
    writer->kinds = sp_take(compilation, writer->survey.most_cells, sizeof *writer->kinds);
    return writer;
}

// Returns whether the graph must be written again.
static bool write_module(sp_lanes_writer *writer)
{
    check_graph(writer);
    memset(writer->table_starts, 0, writer->module->tables.count * sizeof(uint32_t));
    memset(writer->cells, 0, writer->survey.most_cells * sizeof *writer->cells);
    writer->top_array = NULL;
    writer->learned = false;
    writer->cells[SP_CELL_RUNNING] = SP_ALL_ONES;
    writer->cells[SP_CELL_DISCARDED] = SP_ZERO;
    write_stretch(writer, (stretch){1, writer->module->code.count});
    if (writer->survey.discards) {
        sp_ref discarded = writer->cells[SP_CELL_DISCARDED];
        sp_graph_add(writer->graph,
                     (sp_operation){SP_OP_SYSTEM_OUTPUT, {discarded}, SP_ROW_DISCARDED});
    }
    check_graph(writer);
    return writer->learned;
}

void sp_write_lanes(const sp_ir_module *module, sp_graph *graph)
{
    bool is_hull = module->stage == SP_STAGE_HULL;
    bool is_compute = module->stage == SP_STAGE_COMPUTE;
    sp_lanes_writer *first =
        make_writer(is_hull ? sp_hull_phase(module, false) : module, SP_PART_MAIN, graph);
    sp_lanes_writer *patch =
        is_hull ? make_writer(sp_hull_phase(module, true), SP_PART_PATCH, graph) : NULL;
    graph->max_turns = is_compute ? MAX_COMPUTE_TURNS : MAX_TURNS;
    graph->facts = is_compute ? sp_survey_compute(module) : (sp_cpu_shader){0};
    for (bool learned = true; learned;) {
        sp_graph_reset(graph);
        learned = write_module(first);
        learned |= patch && write_module(patch);
    }
    if (module->stage == SP_STAGE_PIXEL) {
        graph->facts.tinting = sp_find_tinting(graph);
    }
}
