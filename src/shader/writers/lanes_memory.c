// Variables, cbuffers and tables. A variable is a run of cells, and an index that is only known at
// run time selects among those that it could reach; but see lanes_arrays.c.
#include "shader/writers/lanes_writer.h"

#include "shader/ir/build.h"

typedef struct element_index {
    sp_ref value; // SP_UNDEFINED if there is none.
    sp_ir_range range;
} element_index;

// Lanes that should not be here run too, with any bits in their cells. So an index is trusted only
// as far as its own arithmetic bounds it.
static element_index index_of(sp_lanes_writer *writer, const sp_ir_instruction *at, uint32_t last)
{
    element_index index = {SP_UNDEFINED, {0, 1}};
    if (at->operands[0]) {
        index.value = sp_lanes_value(writer, at->operands[0]);
        index.range = sp_ir_range_of(writer->module, at->operands[0]);
        index.range.stride = index.range.stride ? index.range.stride : 1;
    }
    if (index.range.most > last) {
        index.range.most = last - last % index.range.stride;
        sp_ref most = sp_bits(writer->graph, index.range.most);
        index.value = sp_binary(writer->graph, SP_OP_UINT_MIN, index.value, most);
    }
    return index;
}

static sp_ref read_uniform(sp_lanes_writer *writer, const sp_ir_instruction *at)
{
    sp_graph *graph = writer->graph;
    const sp_ir_resource *buffer = &writer->module->resources.items[at->index];
    uint32_t last_word = (uint32_t)buffer->size / sizeof(uint32_t) - 1;
    element_index index = index_of(writer, at, (last_word - at->literal) / 4);
    sp_operation load = {SP_OP_CONSTANT, .literal = at->literal, .slot = (uint32_t)buffer->slot};
    if (index.value) {
        load.op = SP_OP_INDEXED_CONSTANT;
        load.operands[0] = sp_binary(graph, SP_OP_INT_MULTIPLY, index.value, sp_bits(graph, 4));
    }
    return sp_graph_add(graph, load);
}

static sp_ref read_table(sp_lanes_writer *writer, const sp_ir_instruction *at)
{
    sp_graph *graph = writer->graph;
    const sp_ir_table *table = &writer->module->tables.items[at->index];
    uint32_t *start = &writer->table_starts[at->index];
    if (!*start) {
        uint32_t *words = sp_graph_begin_table(graph, table->length);
        for (uint32_t i = 0; words && i < table->length; i++) {
            words[i] = table->type == SP_IR_BOOL ? 0 - table->bits[i] : table->bits[i];
        }
        *start = sp_graph_end_table(graph, table->length) + 1;
    }
    sp_ref index = index_of(writer, at, table->length - 1 - at->literal).value;
    return sp_graph_add(
        graph, (sp_operation){SP_OP_TABLE, {index ? index : SP_ZERO}, *start - 1 + at->literal});
}

// Looks an element up in the table, if all that it could be are literals, or words of one cbuffer,
// as when an array is passed to a function. The table then holds the words' numbers.
static sp_ref load_through_table(sp_graph *graph, const sp_ref *cells, uint32_t length,
                                 uint32_t first, element_index index)
{
    sp_operation kind = graph->nodes[cells[first]].is;
    for (uint32_t i = 0; i <= index.range.most; i += index.range.stride) {
        const sp_operation *cell = &graph->nodes[cells[first + i]].is;
        if (cell->op != kind.op || cell->slot != kind.slot ||
            (cell->op != SP_OP_LITERAL && cell->op != SP_OP_CONSTANT)) {
            return SP_UNDEFINED;
        }
    }
    uint32_t *words = sp_graph_begin_table(graph, length);
    for (uint32_t i = 0; words && i < length; i++) {
        const sp_operation *cell = &graph->nodes[cells[i]].is;
        words[i] = cell->op == kind.op ? cell->literal : 0;
    }
    first += sp_graph_end_table(graph, length);
    sp_ref found = sp_graph_add(graph, (sp_operation){SP_OP_TABLE, {index.value}, first});
    if (kind.op == SP_OP_CONSTANT) {
        return sp_graph_add(graph,
                            (sp_operation){SP_OP_INDEXED_CONSTANT, {found}, .slot = kind.slot});
    }
    return found;
}

static sp_ref points_at(sp_graph *graph, element_index index, uint32_t element)
{
    return index.value ? sp_binary(graph, SP_OP_INT_EQUAL, index.value, sp_bits(graph, element))
                       : SP_ALL_ONES;
}

// The cell that an index points at, among the `span` from `first`, where `span` is a power of two.
// Each bit of the index halves them, which takes one test for a bit in place of one for a cell.
static sp_ref pick(sp_graph *graph, const sp_ref *cells, element_index index, uint32_t first,
                   uint32_t span)
{
    uint32_t stride = index.range.stride;
    uint32_t reached = (first + stride - 1) / stride * stride;
    if (reached > index.range.most || reached >= first + span) {
        return SP_UNDEFINED;
    }
    if (reached + stride > index.range.most || reached + stride >= first + span) {
        return cells[reached];
    }
    uint32_t bit = span / 2;
    sp_ref lower = pick(graph, cells, index, first, bit);
    sp_ref upper = pick(graph, cells, index, first + bit, bit);
    sp_ref tested = sp_and(graph, index.value, sp_bits(graph, bit));
    return sp_choose(graph, sp_binary(graph, SP_OP_INT_EQUAL, tested, SP_ZERO), lower, upper);
}

static sp_ref use_variable(sp_lanes_writer *writer, const sp_ir_instruction *at)
{
    sp_graph *graph = writer->graph;
    uint32_t length = writer->module->variables.items[at->index].length;
    sp_ref *cells = &writer->cells[writer->survey.first_cells[at->index]];
    element_index index = index_of(writer, at, length - 1 - at->literal);
    if (writer->arrays[at->index].has_rows) {
        return sp_use_array_rows(writer, at, index.value);
    }
    sp_graph_charge(graph, index.value ? length : 1);
    if (at->op == SP_IR_LOAD && index.value) {
        sp_ref found = load_through_table(graph, cells, length, at->literal, index);
        if (found) {
            return found;
        }
    }
    cells += at->literal;
    uint32_t reach = index.range.most / index.range.stride + 1;
    if (length > 1 && !sp_weigh_array_use(writer, at, index.value, reach)) {
        return sp_as_row(graph, SP_ZERO);
    }
    if (at->op == SP_IR_LOAD) {
        return pick(graph, cells, index, 0, SP_MAX_CELLS);
    }
    sp_ref value = sp_lanes_value(writer, at->operands[1]);
    for (uint32_t i = 0; i <= index.range.most; i += index.range.stride) {
        cells[i] = sp_choose(graph, points_at(graph, index, i), value, cells[i]);
    }
    return value;
}

static void declare(sp_lanes_writer *writer, uint32_t variable)
{
    uint32_t length = writer->module->variables.items[variable].length;
    sp_cell first = writer->survey.first_cells[variable];
    sp_graph_charge(writer->graph, length);
    for (sp_cell cell = first; cell < first + length; cell++) {
        writer->cells[cell] = SP_ZERO;
        writer->kinds[cell] = length == 1 ? SP_CELL_SCALAR : SP_CELL_MASKED;
    }
    if (length > 1) {
        sp_declare_array(writer, variable);
    }
}

sp_ref sp_write_memory_use(sp_lanes_writer *writer, const sp_ir_instruction *instruction)
{
    switch (instruction->op) {
    case SP_IR_UNIFORM:
        return read_uniform(writer, instruction);
    case SP_IR_TABLE:
        return read_table(writer, instruction);
    case SP_IR_DECLARE:
        declare(writer, instruction->index);
        return SP_UNDEFINED;
    default:
        return use_variable(writer, instruction);
    }
}
