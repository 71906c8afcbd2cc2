// Constants, and the instructions that only choose or rearrange scalars.
#include "shaderc/spirv/reader.h"

#include "base/memory.h"

#include <string.h>

static void put(const sp_spirv_reader *reader, sp_parts whole, uint32_t offset, sp_parts value)
{
    sp_require_fit(reader, value, whole, offset);
    memcpy(whole.values + offset, value.values, value.count * sizeof *value.values);
}

static void read_zeros(sp_spirv_reader *reader, sp_parts result)
{
    (void)reader;
    (void)result;
}

static void read_true(sp_spirv_reader *reader, sp_parts result)
{
    sp_set_part(reader, result, 0, sp_ir_bool(reader->module, true));
}

static void read_number(sp_spirv_reader *reader, sp_parts result)
{
    sp_ir_type type = result.kinds[0] == SP_PART_FLOAT ? SP_IR_FLOAT : SP_IR_WORD;
    sp_set_part(reader, result, 0, sp_ir_constant(reader->module, type, sp_operand(reader->at, 0)));
}

static void read_construct(sp_spirv_reader *reader, sp_parts result)
{
    uint32_t offset = 0;
    for (uint32_t i = 0; i < reader->at->operand_count; i++) {
        sp_parts part = sp_argument(reader, i);
        put(reader, result, offset, part);
        offset += part.count;
    }
    sp_spirv_require(reader, offset == result.count);
}

static void read_copy(sp_spirv_reader *reader, sp_parts result)
{
    read_construct(reader, result);
    sp_record_of(reader, reader->at->id)->pointer =
        sp_record_of(reader, sp_operand(reader->at, 0))->pointer;
}

static void read_bits(sp_spirv_reader *reader, sp_parts result)
{
    sp_parts from = sp_argument(reader, 0);
    bool from_float = from.kinds[0] == SP_PART_FLOAT;
    for (uint32_t i = 0; i < result.count; i++) {
        sp_ir_value bits = sp_part(reader, from, i, from_float ? SP_PART_FLOAT : SP_PART_WORD);
        if (result.kinds[i] != from.kinds[0]) {
            bits = sp_ir_unary(reader->module, from_float ? SP_IR_AS_WORD : SP_IR_AS_FLOAT, bits);
        }
        sp_set_part(reader, result, i, bits);
    }
}

// Follows the literal indices that come after the operand `composite`.
static uint32_t literal_offset(const sp_spirv_reader *reader, uint32_t composite)
{
    const sp_instruction *type =
        sp_spirv_type_of(&reader->spirv, sp_operand(reader->at, composite));
    uint32_t offset = 0;
    for (uint32_t i = composite + 1; i < reader->at->operand_count; i++) {
        offset += sp_child_offset(reader, type, sp_operand(reader->at, i));
        type = sp_child_type(reader, type, sp_operand(reader->at, i));
    }
    return offset;
}

static void read_extract(sp_spirv_reader *reader, sp_parts result)
{
    sp_parts whole = sp_argument(reader, 0);
    uint32_t offset = literal_offset(reader, 0);
    sp_require_fit(reader, result, whole, offset);
    memcpy(result.values, whole.values + offset, result.count * sizeof *result.values);
}

static void read_insert(sp_spirv_reader *reader, sp_parts result)
{
    put(reader, result, 0, sp_argument(reader, 1));
    put(reader, result, literal_offset(reader, 1), sp_argument(reader, 0));
}

static void read_shuffle(sp_spirv_reader *reader, sp_parts result)
{
    sp_parts first = sp_argument(reader, 0);
    sp_parts second = sp_argument(reader, 1);
    for (uint32_t i = 0; i < result.count; i++) {
        uint32_t index = sp_operand(reader->at, 2 + i);
        if (index < first.count) {
            result.values[i] = sp_part(reader, first, index, result.kinds[i]);
        } else if (index != UINT32_MAX) {
            result.values[i] = sp_part(reader, second, index - first.count, result.kinds[i]);
        }
    }
}

static sp_ir_value is_index(const sp_spirv_reader *reader, sp_parts index, uint32_t i)
{
    sp_ir_value word = sp_part(reader, index, 0, SP_PART_WORD);
    return sp_ir_binary(reader->module, SP_IR_INT_EQUAL, word, sp_ir_word(reader->module, i));
}

static void read_extract_dynamic(sp_spirv_reader *reader, sp_parts result)
{
    sp_parts vector = sp_argument(reader, 0);
    sp_parts index = sp_argument(reader, 1);
    for (uint32_t i = 0; i < vector.count; i++) {
        sp_ir_value part = sp_part(reader, vector, i, result.kinds[0]);
        result.values[0] =
            sp_ir_select(reader->module, is_index(reader, index, i), part, result.values[0]);
    }
}

static void read_insert_dynamic(sp_spirv_reader *reader, sp_parts result)
{
    put(reader, result, 0, sp_argument(reader, 0));
    sp_parts scalar = sp_argument(reader, 1);
    sp_parts index = sp_argument(reader, 2);
    for (uint32_t i = 0; i < result.count; i++) {
        sp_ir_value part = sp_part(reader, scalar, 0, result.kinds[i]);
        result.values[i] =
            sp_ir_select(reader->module, is_index(reader, index, i), part, result.values[i]);
    }
}

static void read_select(sp_spirv_reader *reader, sp_parts result)
{
    sp_parts conditions = sp_argument(reader, 0);
    sp_parts if_true = sp_argument(reader, 1);
    sp_parts if_false = sp_argument(reader, 2);
    for (uint32_t i = 0; i < result.count; i++) {
        sp_ir_value condition = sp_part(reader, conditions, i, SP_PART_BOOL);
        sp_ir_value first = sp_part(reader, if_true, i, result.kinds[i]);
        sp_ir_value second = sp_part(reader, if_false, i, result.kinds[i]);
        result.values[i] = sp_ir_select(reader->module, condition, first, second);
    }
}

static void read_transpose(sp_spirv_reader *reader, sp_parts result)
{
    sp_parts matrix = sp_argument(reader, 0);
    sp_spirv_require(reader, sp_spirv_def(&reader->spirv, reader->at->type)->op == SpvOpTypeMatrix);
    uint32_t columns = sp_record_of(reader, reader->at->type)->child_count;
    uint32_t rows = result.count / columns;
    for (uint32_t i = 0; i < result.count; i++) {
        result.values[i] = sp_part(reader, matrix, i % rows * columns + i / rows, result.kinds[i]);
    }
}

static void read_image(sp_spirv_reader *reader, sp_parts result)
{
    result.values[0] = sp_part(reader, sp_argument(reader, 0), 0, result.kinds[0]);
}

// A specialization constant keeps its default.
bool sp_read_composite(sp_spirv_reader *reader, sp_parts result)
{
    static const struct {
        SpvOp op;
        void (*read)(sp_spirv_reader *reader, sp_parts result);
    } readers[] = {
        {SpvOpUndef, read_zeros},
        {SpvOpConstantNull, read_zeros},
        {SpvOpConstantFalse, read_zeros},
        {SpvOpSpecConstantFalse, read_zeros},
        {SpvOpConstantTrue, read_true},
        {SpvOpSpecConstantTrue, read_true},
        {SpvOpConstant, read_number},
        {SpvOpSpecConstant, read_number},
        {SpvOpConstantComposite, read_construct},
        {SpvOpSpecConstantComposite, read_construct},
        {SpvOpCompositeConstruct, read_construct},
        {SpvOpSampledImage, read_construct},
        {SpvOpCopyObject, read_copy},
        {SpvOpCopyLogical, read_construct},
        {SpvOpBitcast, read_bits},
        {SpvOpCompositeExtract, read_extract},
        {SpvOpCompositeInsert, read_insert},
        {SpvOpVectorShuffle, read_shuffle},
        {SpvOpVectorExtractDynamic, read_extract_dynamic},
        {SpvOpVectorInsertDynamic, read_insert_dynamic},
        {SpvOpSelect, read_select},
        {SpvOpTranspose, read_transpose},
        {SpvOpImage, read_image},
    };
    for (size_t i = 0; i < SP_COUNT_OF(readers); i++) {
        if (readers[i].op == reader->at->op) {
            readers[i].read(reader, result);
            return true;
        }
    }
    return false;
}
