// Types, constants, and the instructions that only rearrange scalars.
#include "shaderc/cpu/reader.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void sp_reader_refuse(sp_reader *reader, const char *what)
{
    if (!reader->graph->failed) {
        sp_spirv_fail(reader->module, reader->at, "the CPU back end does not support %s", what);
    }
    reader->graph->failed = true;
}

void sp_reader_malformed(sp_reader *reader)
{
    if (!reader->graph->failed) {
        sp_spirv_fail(reader->module, reader->at, "malformed SPIR-V at word %u (opcode %u)",
                      reader->at->start, (unsigned)reader->at->op);
    }
    reader->graph->failed = true;
}

sp_id_record *sp_record(const sp_reader *reader, uint32_t id)
{
    return &reader->ids[id < reader->module->id_bound ? id : 0];
}

static uint64_t measure(const sp_reader *reader, const sp_instruction *type)
{
    uint64_t count = sp_spirv_child_count(reader->module, type);
    uint64_t width = 0;
    switch (type->op) {
    case SpvOpTypeBool:
    case SpvOpTypePointer:
        return 1;
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        return sp_operand(type, 0) == 32 ? 1 : SP_MAX_WIDTH + 1;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
    case SpvOpTypeArray:
        return count * sp_record(reader, sp_operand(type, 0))->width;
    case SpvOpTypeStruct:
        for (uint32_t i = 0; i < count; i++) {
            width += sp_record(reader, sp_operand(type, i))->width;
        }
        return width;
    default:
        return 0;
    }
}

void sp_measure_type(sp_reader *reader, const sp_instruction *type)
{
    uint64_t width = measure(reader, type);
    if (width > 0) {
        sp_record(reader, type->id)->width = width > SP_MAX_WIDTH ? SP_MAX_WIDTH + 1 : width;
    }
}

uint32_t sp_width(sp_reader *reader, const sp_instruction *type)
{
    uint32_t width = sp_record(reader, type->id)->width;
    if (width > SP_MAX_WIDTH) {
        sp_reader_refuse(reader, "types of other than 32 bits, or of more than 32768 scalars");
        return 0;
    }
    return width;
}

uint32_t sp_child_offset(sp_reader *reader, const sp_instruction *type, uint32_t index)
{
    if (index >= sp_spirv_child_count(reader->module, type) || sp_width(reader, type) == 0) {
        sp_reader_malformed(reader);
        return 0;
    }
    if (type->op != SpvOpTypeStruct) {
        return index * sp_width(reader, sp_spirv_child(reader->module, type, 0));
    }
    uint32_t offset = 0;
    for (uint32_t i = 0; i < index && sp_graph_charge(reader->graph, 1); i++) {
        offset += sp_width(reader, sp_spirv_child(reader->module, type, i));
    }
    return offset;
}

sp_value sp_value_of(sp_reader *reader, uint32_t id)
{
    const sp_id_record *record = sp_record(reader, id);
    uint32_t home = sp_home_of(&reader->blocks, id);
    bool in_scope = home == SP_NO_BLOCK || sp_in_subtree(&reader->blocks, home, reader->block);
    if (in_scope && record->nodes) {
        return (sp_value){record->nodes, record->node_count};
    }
    if (!in_scope && record->carrier) {
        uint32_t width = sp_width(reader, sp_spirv_type_of(reader->module, id));
        return (sp_value){&reader->cells[record->carrier], width};
    }
    sp_reader_malformed(reader);
    return (sp_value){0};
}

sp_value sp_argument(sp_reader *reader, uint32_t operand)
{
    return sp_value_of(reader, sp_operand(reader->at, operand));
}

sp_ref *sp_define(sp_reader *reader, uint32_t *count)
{
    sp_id_record *record = sp_record(reader, reader->at->id);
    *count = sp_width(reader, sp_spirv_def(reader->module, reader->at->type));
    uint32_t room = *count > SP_MAX_SMALL_WIDTH ? *count : SP_MAX_SMALL_WIDTH;
    if (!sp_graph_charge(reader->graph, 8 * room)) {
        return NULL;
    }
    free(record->nodes);
    record->nodes = sp_alloc(room, sizeof *record->nodes);
    if (!record->nodes) {
        reader->graph->failed = true;
        return NULL;
    }
    record->node_count = *count;
    for (uint32_t i = 0; i < room; i++) {
        record->nodes[i] = SP_ZERO;
    }
    return record->nodes;
}

// Copies a value to `offset` in a result of `count` scalars.
static void put(sp_reader *reader, sp_ref *result, uint32_t count, uint32_t offset, sp_value value)
{
    if (offset > count || value.count > count - offset) {
        sp_reader_malformed(reader);
    } else if (value.count > 0) {
        memmove(result + offset, value.nodes, value.count * sizeof *result);
    }
}

// Follows the literal indices that start at an operand, within the type of `composite`.
static uint32_t literal_offset(sp_reader *reader, uint32_t composite, uint32_t first)
{
    const sp_instruction *type = sp_spirv_type_of(reader->module, composite);
    uint32_t offset = 0;
    for (uint32_t i = first; i < reader->at->operand_count; i++) {
        offset += sp_child_offset(reader, type, sp_operand(reader->at, i));
        type = sp_spirv_child(reader->module, type, sp_operand(reader->at, i));
    }
    return offset;
}

static void read_constant(sp_reader *reader, sp_ref *result, uint32_t count)
{
    (void)count;
    bool is_true = reader->at->op == SpvOpConstantTrue;
    uint32_t bits = reader->at->op == SpvOpConstant ? sp_operand(reader->at, 0) : 0;
    result[0] = is_true ? SP_ALL_ONES : sp_bits(reader->graph, bits);
}

static void read_construct(sp_reader *reader, sp_ref *result, uint32_t count)
{
    uint32_t offset = 0;
    for (uint32_t i = 0; i < reader->at->operand_count && !reader->graph->failed; i++) {
        sp_value part = sp_argument(reader, i);
        put(reader, result, count, offset, part);
        offset += part.count;
    }
}

static void read_copy(sp_reader *reader, sp_ref *result, uint32_t count)
{
    const sp_id_record *source = sp_record(reader, sp_operand(reader->at, 0));
    sp_id_record *copy = sp_record(reader, reader->at->id);
    copy->image = source->image;
    copy->sampler = source->sampler;
    if (reader->at->op == SpvOpCopyObject) {
        copy->pointer = source->pointer;
    }
    put(reader, result, count, 0, sp_argument(reader, 0));
}

static void read_extract(sp_reader *reader, sp_ref *result, uint32_t count)
{
    sp_value whole = sp_argument(reader, 0);
    uint32_t offset = literal_offset(reader, sp_operand(reader->at, 0), 1);
    for (uint32_t i = 0; i < count; i++) {
        result[i] = sp_part(whole, offset + i);
    }
}

static void read_insert(sp_reader *reader, sp_ref *result, uint32_t count)
{
    uint32_t offset = literal_offset(reader, sp_operand(reader->at, 1), 2);
    put(reader, result, count, 0, sp_argument(reader, 1));
    put(reader, result, count, offset, sp_argument(reader, 0));
}

static void read_shuffle(sp_reader *reader, sp_ref *result, uint32_t count)
{
    sp_value first = sp_argument(reader, 0);
    sp_value second = sp_argument(reader, 1);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = sp_operand(reader->at, 2 + i);
        result[i] = index < first.count ? first.nodes[index] : sp_part(second, index - first.count);
    }
}

static sp_ref is_index(sp_graph *graph, sp_value index, uint32_t i)
{
    return sp_binary(graph, SP_OP_INT_EQUAL, sp_part(index, 0), sp_bits(graph, i));
}

static void read_extract_dynamic(sp_reader *reader, sp_ref *result, uint32_t count)
{
    (void)count;
    sp_value vector = sp_argument(reader, 0);
    sp_value index = sp_argument(reader, 1);
    for (uint32_t i = 0; i < vector.count; i++) {
        sp_ref chosen = is_index(reader->graph, index, i);
        result[0] = sp_choose(reader->graph, chosen, vector.nodes[i], result[0]);
    }
}

static void read_insert_dynamic(sp_reader *reader, sp_ref *result, uint32_t count)
{
    sp_value vector = sp_argument(reader, 0);
    sp_ref scalar = sp_part(sp_argument(reader, 1), 0);
    sp_value index = sp_argument(reader, 2);
    for (uint32_t i = 0; i < count; i++) {
        sp_ref chosen = is_index(reader->graph, index, i);
        result[i] = sp_choose(reader->graph, chosen, scalar, sp_part(vector, i));
    }
}

static void read_transpose(sp_reader *reader, sp_ref *result, uint32_t count)
{
    const sp_spirv *module = reader->module;
    sp_value matrix = sp_argument(reader, 0);
    uint32_t columns = sp_spirv_child_count(module, sp_spirv_def(module, reader->at->type));
    for (uint32_t i = 0; i < count && columns > 0 && columns <= count; i++) {
        uint32_t rows = count / columns;
        result[i] = sp_part(matrix, i % rows * columns + i / rows);
    }
}

bool sp_read_composite(sp_reader *reader)
{
    static const struct {
        SpvOp op;
        void (*read)(sp_reader *reader, sp_ref *result, uint32_t count);
    } readers[] = {
        {SpvOpUndef, read_constant},
        {SpvOpConstant, read_constant},
        {SpvOpConstantTrue, read_constant},
        {SpvOpConstantFalse, read_constant},
        {SpvOpConstantNull, read_constant},
        {SpvOpConstantComposite, read_construct},
        {SpvOpCompositeConstruct, read_construct},
        {SpvOpCopyObject, read_copy},
        {SpvOpCopyLogical, read_copy},
        {SpvOpBitcast, read_copy},
        {SpvOpImage, read_copy},
        {SpvOpCompositeExtract, read_extract},
        {SpvOpCompositeInsert, read_insert},
        {SpvOpVectorShuffle, read_shuffle},
        {SpvOpVectorExtractDynamic, read_extract_dynamic},
        {SpvOpVectorInsertDynamic, read_insert_dynamic},
        {SpvOpTranspose, read_transpose},
    };
    for (size_t i = 0; i < SP_COUNT_OF(readers); i++) {
        if (readers[i].op == reader->at->op) {
            uint32_t count;
            sp_ref *result = sp_define(reader, &count);
            if (result) {
                readers[i].read(reader, result, count);
            }
            return true;
        }
    }
    return false;
}
