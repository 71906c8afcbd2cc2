// Variables and pointers, and the rows through which a shader meets the back end.
//
// Every variable but a constant buffer is a run of cells. An index that is only known at run time
// is clamped, and then selects among the cells that it could reach.
#include "shaderc/cpu/reader.h"

#include <southpaw/runtime/batch.h>

enum {
    MAX_CONSTANT_WORDS = 4096 * 4,
    MAX_SEARCH_DEPTH = 6,
};

static SpvStorageClass storage_class(const sp_instruction *variable)
{
    return (SpvStorageClass)sp_operand(variable, 0);
}

static uint32_t variable_width(sp_reader *reader, const sp_instruction *variable)
{
    return sp_width(reader, sp_spirv_pointee(reader->module, variable->id));
}

static bool decoration_of(const sp_reader *reader, const sp_instruction *variable,
                          SpvDecoration decoration, uint32_t *value)
{
    return sp_spirv_decoration(reader->module, variable->id, SP_SPIRV_WHOLE, decoration, value);
}

// The node, less its operand, that reads or writes an input or output's first component.
static sp_operation interface_row(sp_reader *reader, const sp_instruction *variable)
{
    static const struct {
        SpvBuiltIn built_in;
        SpvStorageClass direction;
        sp_system_row row;
        uint32_t width;
    } system_values[] = {
        {SpvBuiltInPosition, SpvStorageClassOutput, SP_ROW_POSITION_X, 4},
        {SpvBuiltInFragDepth, SpvStorageClassOutput, SP_ROW_DEPTH, 1},
        {SpvBuiltInFragCoord, SpvStorageClassInput, SP_ROW_POSITION_X, 4},
        {SpvBuiltInVertexIndex, SpvStorageClassInput, SP_ROW_VERTEX_ID, 1},
        {SpvBuiltInInstanceIndex, SpvStorageClassInput, SP_ROW_INSTANCE_ID, 1},
        {SpvBuiltInFrontFacing, SpvStorageClassInput, SP_ROW_FRONT_FACING, 1},
    };
    bool is_input = storage_class(variable) == SpvStorageClassInput;
    uint32_t width = variable_width(reader, variable);
    uint32_t number;
    if (decoration_of(reader, variable, SpvDecorationBuiltIn, &number)) {
        for (size_t i = 0; i < sizeof system_values / sizeof *system_values; i++) {
            if ((uint32_t)system_values[i].built_in == number && system_values[i].width == width &&
                system_values[i].direction == storage_class(variable)) {
                sp_op op = is_input ? SP_OP_SYSTEM : SP_OP_SYSTEM_OUTPUT;
                return (sp_operation){op, .literal = system_values[i].row};
            }
        }
        sp_reader_refuse(reader, "this system value");
        return (sp_operation){0};
    }
    uint32_t limit = reader->is_pixel_shader && !is_input ? SP_MAX_COLOR_TARGETS : SP_MAX_VARYINGS;
    if (!decoration_of(reader, variable, SpvDecorationLocation, &number) || number >= limit ||
        width > 4) {
        sp_reader_refuse(reader, "an input or output that is not a vector at a valid location");
        return (sp_operation){0};
    }
    bool flat = reader->is_pixel_shader && decoration_of(reader, variable, SpvDecorationFlat, NULL);
    sp_op op = !is_input ? SP_OP_OUTPUT : flat ? SP_OP_FLAT_INPUT : SP_OP_INPUT;
    return (sp_operation){op, .literal = number * 4};
}

void sp_write_outputs(sp_reader *reader)
{
    for (size_t i = 0; i < reader->module->first_function; i++) {
        const sp_instruction *variable = reader->at = &reader->module->instructions[i];
        if (variable->op != SpvOpVariable || storage_class(variable) != SpvStorageClassOutput) {
            continue;
        }
        const sp_ref *cells = &reader->cells[sp_record(reader, variable->id)->storage];
        sp_operation write = interface_row(reader, variable);
        for (uint32_t c = 0; c < variable_width(reader, variable); c++, write.literal++) {
            write.operands[0] = cells[c];
            sp_graph_add(reader->graph, write);
        }
    }
    if (reader->discards) {
        sp_ref discarded = reader->cells[SP_CELL_DISCARDED];
        sp_graph_add(reader->graph,
                     (sp_operation){SP_OP_SYSTEM_OUTPUT, {discarded}, SP_ROW_DISCARDED});
    }
}

static void read_variable(sp_reader *reader)
{
    const sp_instruction *variable = reader->at;
    sp_id_record *record = sp_record(reader, variable->id);
    uint32_t count;
    record->pointer = (sp_pointer){.variable = variable};
    if (!sp_define(reader, &count) || !record->storage) {
        return;
    }
    bool is_input = storage_class(variable) == SpvStorageClassInput;
    sp_operation input = is_input ? interface_row(reader, variable) : (sp_operation){0};
    sp_value initial = variable->operand_count > 1 ? sp_argument(reader, 1) : (sp_value){0};
    for (uint32_t i = 0; i < variable_width(reader, variable); i++, input.literal++) {
        reader->cells[record->storage + i] =
            is_input ? sp_graph_add(reader->graph, input) : sp_part(initial, i);
    }
}

static uint32_t common_divisor(uint32_t a, uint32_t b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

// A number that an unsigned value never exceeds.
static uint32_t upper_bound(const sp_graph *graph, sp_ref ref, int depth)
{
    const sp_operation *node = &graph->nodes[ref].is;
    bool narrows = node->op == SP_OP_UINT_MIN || node->op == SP_OP_AND;
    if (node->op == SP_OP_LITERAL) {
        return node->literal;
    }
    if (depth == 0 || !(narrows || node->op == SP_OP_INT_ADD || node->op == SP_OP_INT_MULTIPLY)) {
        return UINT32_MAX;
    }
    uint64_t a = upper_bound(graph, node->operands[0], depth - 1);
    uint64_t b = upper_bound(graph, node->operands[1], depth - 1);
    uint64_t bound = narrows ? (a < b ? a : b) : node->op == SP_OP_INT_ADD ? a + b : a * b;
    return bound < UINT32_MAX ? (uint32_t)bound : UINT32_MAX;
}

// Clamps an index unless it is surely in range, and takes out any literal that it adds, so that
// the members of one array element share their address.
static sp_ref split_index(sp_graph *graph, sp_ref index, uint32_t last, uint32_t *fixed)
{
    sp_operation node = graph->nodes[index].is;
    if (node.op == SP_OP_UINT_MIN && sp_is_literal(graph, node.operands[1]) &&
        upper_bound(graph, node.operands[0], MAX_SEARCH_DEPTH) <=
            graph->nodes[node.operands[1]].is.literal) {
        index = node.operands[0];
    }
    if (upper_bound(graph, index, MAX_SEARCH_DEPTH) > last) {
        index = sp_binary(graph, SP_OP_UINT_MIN, index, sp_bits(graph, last));
    }
    node = graph->nodes[index].is;
    bool adds = node.op == SP_OP_INT_ADD && sp_is_literal(graph, node.operands[1]);
    sp_ref literal = adds ? node.operands[1] : node.op == SP_OP_LITERAL ? index : SP_ZERO;
    *fixed = graph->nodes[literal].is.literal;
    return adds ? node.operands[0] : node.op == SP_OP_LITERAL ? SP_ZERO : index;
}

// Steps into a child of `type`, and returns the child's type.
static const sp_instruction *follow_index(sp_reader *reader, const sp_instruction *type,
                                          sp_ref index, sp_pointer *pointer, sp_ref *added)
{
    sp_graph *graph = reader->graph;
    uint32_t fixed;
    index = split_index(graph, index, sp_spirv_child_count(reader->module, type) - 1, &fixed);
    pointer->offset += sp_child_offset(reader, type, fixed);
    uint32_t most = upper_bound(graph, index, MAX_SEARCH_DEPTH);
    if (most > 0) {
        if (type->op == SpvOpTypeStruct) {
            sp_reader_malformed(reader);
        }
        uint32_t stride = sp_child_offset(reader, type, 1);
        sp_ref scaled = sp_binary(graph, SP_OP_INT_MULTIPLY, index, sp_bits(graph, stride));
        *added = sp_binary(graph, SP_OP_INT_ADD, *added, scaled);
        pointer->reach += sp_child_offset(reader, type, most);
        pointer->stride = common_divisor(stride, pointer->stride);
    }
    return sp_spirv_child(reader->module, type, fixed);
}

static void read_access_chain(sp_reader *reader)
{
    uint32_t base = sp_operand(reader->at, 0);
    const sp_instruction *type = sp_spirv_pointee(reader->module, base);
    sp_pointer pointer = sp_record(reader, base)->pointer;
    sp_ref added = sp_part(sp_argument(reader, 0), 0);
    for (uint32_t i = 1; i < reader->at->operand_count && !reader->graph->failed; i++) {
        type = follow_index(reader, type, sp_part(sp_argument(reader, i), 0), &pointer, &added);
    }
    if (pointer.offset > SP_MAX_WIDTH || pointer.reach > SP_MAX_WIDTH) {
        sp_reader_malformed(reader);
    }
    uint32_t count;
    sp_ref *result = sp_define(reader, &count);
    if (result) {
        result[0] = added;
        sp_record(reader, reader->at->id)->pointer = pointer;
    }
}

// The pointer of a load or store of `count` scalars, or NULL if it could leave its variable.
static const sp_pointer *checked_pointer(sp_reader *reader, uint32_t id, uint32_t count)
{
    const sp_pointer *pointer = &sp_record(reader, id)->pointer;
    if (!pointer->variable ||
        pointer->offset + pointer->reach + count > variable_width(reader, pointer->variable)) {
        sp_reader_malformed(reader);
        return NULL;
    }
    return pointer;
}

static void load_constants(sp_reader *reader, const sp_pointer *pointer, sp_ref added,
                           sp_ref *result, uint32_t count)
{
    uint32_t slot;
    if (!decoration_of(reader, pointer->variable, SpvDecorationBinding, &slot) ||
        slot >= SP_MAX_CONSTANT_SLOTS ||
        variable_width(reader, pointer->variable) > MAX_CONSTANT_WORDS) {
        sp_reader_malformed(reader);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        sp_operation load = {SP_OP_CONSTANT, .literal = pointer->offset + i, .slot = slot};
        if (pointer->reach > 0) {
            load.op = SP_OP_INDEXED_CONSTANT;
            load.operands[0] = added;
        }
        result[i] = sp_graph_add(reader->graph, load);
    }
}

// Looks cells up in the table, if they are all literals, or all words of one constant buffer, as
// when an array is passed to a function. The table then holds the words' numbers.
static bool load_through_table(sp_graph *graph, const sp_ref *cells, uint32_t reach, sp_ref added,
                               sp_ref *result, uint32_t count)
{
    sp_operation first = graph->nodes[cells[0]].is;
    for (uint32_t i = 0; i < reach + count; i++) {
        const sp_operation *cell = &graph->nodes[cells[i]].is;
        if (cell->op != first.op || cell->slot != first.slot ||
            (cell->op != SP_OP_LITERAL && cell->op != SP_OP_CONSTANT)) {
            return false;
        }
    }
    uint32_t start = sp_graph_add_table(graph, cells, reach + count);
    for (uint32_t i = 0; i < count; i++) {
        result[i] = sp_graph_add(graph, (sp_operation){SP_OP_TABLE, {added}, start + i});
        if (first.op == SP_OP_CONSTANT) {
            sp_operation load = {SP_OP_INDEXED_CONSTANT, {result[i]}, .slot = first.slot};
            result[i] = sp_graph_add(graph, load);
        }
    }
    return true;
}

static sp_ref points_at(sp_graph *graph, const sp_pointer *pointer, sp_ref added, uint32_t offset)
{
    return pointer->reach == 0 ? SP_ALL_ONES
                               : sp_binary(graph, SP_OP_INT_EQUAL, added, sp_bits(graph, offset));
}

static void load_cells(sp_reader *reader, const sp_pointer *pointer, sp_ref added, sp_ref *result,
                       uint32_t count)
{
    sp_graph *graph = reader->graph;
    const sp_ref *cells = &reader->cells[sp_record(reader, pointer->variable->id)->storage];
    cells += pointer->offset;
    if (pointer->reach > 0 && sp_graph_charge(graph, pointer->reach) &&
        load_through_table(graph, cells, pointer->reach, added, result, count)) {
        return;
    }
    uint32_t stride = pointer->stride ? pointer->stride : 1;
    for (uint32_t at = 0; at <= pointer->reach && sp_graph_charge(graph, count); at += stride) {
        sp_ref chosen = at == 0 ? SP_ALL_ONES : points_at(graph, pointer, added, at);
        for (uint32_t i = 0; i < count; i++) {
            result[i] = sp_choose(graph, chosen, cells[at + i], result[i]);
        }
    }
}

static void read_load(sp_reader *reader)
{
    uint32_t count;
    sp_ref added = sp_part(sp_argument(reader, 0), 0);
    sp_ref *result = sp_define(reader, &count);
    const sp_pointer *pointer = checked_pointer(reader, sp_operand(reader->at, 0), count);
    if (!result || !pointer) {
        return;
    }
    SpvStorageClass class = storage_class(pointer->variable);
    sp_id_record *record = sp_record(reader, reader->at->id);
    if (class == SpvStorageClassUniformConstant) {
        bool is_image =
            sp_spirv_pointee(reader->module, pointer->variable->id)->op == SpvOpTypeImage;
        *(is_image ? &record->image : &record->sampler) = pointer->variable;
    } else if (class == SpvStorageClassUniform) {
        load_constants(reader, pointer, added, result, count);
    } else if (sp_record(reader, pointer->variable->id)->storage) {
        load_cells(reader, pointer, added, result, count);
    } else {
        sp_reader_refuse(reader, "this kind of variable");
    }
}

void sp_store(sp_reader *reader, uint32_t pointer_id, sp_value value)
{
    sp_graph *graph = reader->graph;
    sp_ref added = sp_part(sp_value_of(reader, pointer_id), 0);
    const sp_pointer *pointer = checked_pointer(reader, pointer_id, value.count);
    if (!pointer) {
        return;
    }
    sp_cell storage = sp_record(reader, pointer->variable->id)->storage;
    if (!storage) {
        sp_reader_refuse(reader, "writing to this kind of variable");
        return;
    }
    sp_ref *cells = &reader->cells[storage + pointer->offset];
    uint32_t stride = pointer->stride ? pointer->stride : 1;
    for (uint32_t at = 0; at <= pointer->reach && sp_graph_charge(graph, value.count);
         at += stride) {
        sp_ref chosen = points_at(graph, pointer, added, at);
        for (uint32_t i = 0; i < value.count; i++) {
            cells[at + i] = sp_choose(graph, chosen, value.nodes[i], cells[at + i]);
        }
    }
}

bool sp_read_memory_access(sp_reader *reader)
{
    switch (reader->at->op) {
    case SpvOpVariable:
        read_variable(reader);
        return true;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
        read_access_chain(reader);
        return true;
    case SpvOpLoad:
        read_load(reader);
        return true;
    case SpvOpStore:
        sp_store(reader, sp_operand(reader->at, 0), sp_argument(reader, 1));
        return true;
    default:
        return false;
    }
}
