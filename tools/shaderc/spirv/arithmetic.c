// SPIR-V's core arithmetic, logic and comparisons, with Direct3D's results where it has none.
#include "base/memory.h"
#include "shaderc/spirv/componentwise.h"

enum {
    MAX_OPERANDS = 4
};

static sp_ir_value int_negate(sp_ir_module *module, const sp_ir_value *in)
{
    return sp_ir_binary(module, SP_IR_INT_SUBTRACT, sp_ir_word(module, 0), in[0]);
}

// These two give the remainder that has the divisor's sign.
static sp_ir_value float_modulo(sp_ir_module *module, const sp_ir_value *in)
{
    sp_ir_value quotient = sp_ir_binary(module, SP_IR_DIVIDE, in[0], in[1]);
    sp_ir_value whole = sp_ir_unary(module, SP_IR_FLOOR, quotient);
    return sp_ir_binary(module, SP_IR_SUBTRACT, in[0],
                        sp_ir_binary(module, SP_IR_MULTIPLY, whole, in[1]));
}

static sp_ir_value int_modulo(sp_ir_module *module, const sp_ir_value *in)
{
    sp_ir_value zero = sp_ir_word(module, 0);
    sp_ir_value remainder = sp_ir_binary(module, SP_IR_INT_REMAINDER, in[0], in[1]);
    sp_ir_value signs = sp_ir_binary(module, SP_IR_XOR, remainder, in[1]);
    sp_ir_value differ = sp_ir_binary(module, SP_IR_INT_LESS, signs, zero);
    sp_ir_value wrapped = sp_ir_binary(module, SP_IR_INT_ADD, remainder, in[1]);
    sp_ir_value exact = sp_ir_binary(module, SP_IR_INT_EQUAL, remainder, zero);
    return sp_ir_select(module, exact, zero, sp_ir_select(module, differ, wrapped, remainder));
}

static sp_ir_value less_or_greater(sp_ir_module *module, const sp_ir_value *in)
{
    sp_ir_value less = sp_ir_binary(module, SP_IR_LESS, in[0], in[1]);
    return sp_ir_binary(module, SP_IR_OR, less, sp_ir_binary(module, SP_IR_LESS, in[1], in[0]));
}

static sp_ir_value width(sp_ir_module *module, sp_ir_op ddx, sp_ir_op ddy, sp_ir_value x)
{
    sp_ir_value across = sp_ir_unary(module, SP_IR_ABS, sp_ir_unary(module, ddx, x));
    sp_ir_value down = sp_ir_unary(module, SP_IR_ABS, sp_ir_unary(module, ddy, x));
    return sp_ir_binary(module, SP_IR_ADD, across, down);
}

static sp_ir_value coarse_width(sp_ir_module *module, const sp_ir_value *in)
{
    return width(module, SP_IR_DDX_COARSE, SP_IR_DDY_COARSE, in[0]);
}

static sp_ir_value fine_width(sp_ir_module *module, const sp_ir_value *in)
{
    return width(module, SP_IR_DDX_FINE, SP_IR_DDY_FINE, in[0]);
}

static const sp_componentwise rows[] = {
    [SpvOpFAdd] = {"ff", SP_IR_ADD},
    [SpvOpFSub] = {"ff", SP_IR_SUBTRACT},
    [SpvOpFMul] = {"ff", SP_IR_MULTIPLY},
    [SpvOpFDiv] = {"ff", SP_IR_DIVIDE},
    [SpvOpFRem] = {"ff", .function = sp_ir_fmod},
    [SpvOpFMod] = {"ff", .function = float_modulo},
    [SpvOpVectorTimesScalar] = {"ff", SP_IR_MULTIPLY},
    [SpvOpMatrixTimesScalar] = {"ff", SP_IR_MULTIPLY},
    [SpvOpFNegate] = {"f", SP_IR_NEGATE},
    [SpvOpSNegate] = {"w", .function = int_negate},
    [SpvOpIAdd] = {"ww", SP_IR_INT_ADD},
    [SpvOpISub] = {"ww", SP_IR_INT_SUBTRACT},
    [SpvOpIMul] = {"ww", SP_IR_INT_MULTIPLY},
    [SpvOpSDiv] = {"ww", SP_IR_INT_DIVIDE},
    [SpvOpSRem] = {"ww", SP_IR_INT_REMAINDER},
    [SpvOpSMod] = {"ww", .function = int_modulo},
    [SpvOpUDiv] = {"ww", SP_IR_UINT_DIVIDE},
    [SpvOpUMod] = {"ww", SP_IR_UINT_REMAINDER},
    [SpvOpShiftLeftLogical] = {"ww", SP_IR_SHIFT_LEFT},
    [SpvOpShiftRightArithmetic] = {"ww", SP_IR_INT_SHIFT_RIGHT},
    [SpvOpShiftRightLogical] = {"ww", SP_IR_UINT_SHIFT_RIGHT},
    [SpvOpBitwiseAnd] = {"ww", SP_IR_AND},
    [SpvOpBitwiseOr] = {"ww", SP_IR_OR},
    [SpvOpBitwiseXor] = {"ww", SP_IR_XOR},
    [SpvOpNot] = {"w", SP_IR_NOT},
    [SpvOpBitCount] = {"w", SP_IR_COUNT_BITS},
    [SpvOpBitReverse] = {"w", SP_IR_REVERSE_BITS},
    [SpvOpLogicalAnd] = {"bb", SP_IR_AND},
    [SpvOpLogicalOr] = {"bb", SP_IR_OR},
    [SpvOpLogicalNotEqual] = {"bb", SP_IR_XOR},
    [SpvOpLogicalEqual] = {"bb", SP_IR_XOR, SP_NEGATED},
    [SpvOpLogicalNot] = {"b", SP_IR_NOT},
    [SpvOpConvertSToF] = {"w", SP_IR_FROM_INT},
    [SpvOpConvertUToF] = {"w", SP_IR_FROM_UINT},
    [SpvOpConvertFToS] = {"f", SP_IR_TO_INT},
    [SpvOpConvertFToU] = {"f", SP_IR_TO_UINT},
    [SpvOpIEqual] = {"ww", SP_IR_INT_EQUAL},
    [SpvOpINotEqual] = {"ww", SP_IR_INT_EQUAL, SP_NEGATED},
    [SpvOpSLessThan] = {"ww", SP_IR_INT_LESS},
    [SpvOpSGreaterThan] = {"ww", SP_IR_INT_LESS, SP_SWAPPED},
    [SpvOpSLessThanEqual] = {"ww", SP_IR_INT_LESS, SP_SWAPPED | SP_NEGATED},
    [SpvOpSGreaterThanEqual] = {"ww", SP_IR_INT_LESS, SP_NEGATED},
    [SpvOpULessThan] = {"ww", SP_IR_UINT_LESS},
    [SpvOpUGreaterThan] = {"ww", SP_IR_UINT_LESS, SP_SWAPPED},
    [SpvOpULessThanEqual] = {"ww", SP_IR_UINT_LESS, SP_SWAPPED | SP_NEGATED},
    [SpvOpUGreaterThanEqual] = {"ww", SP_IR_UINT_LESS, SP_NEGATED},
    [SpvOpFOrdEqual] = {"ff", SP_IR_EQUAL},
    [SpvOpFOrdNotEqual] = {"ff", .function = less_or_greater},
    [SpvOpFOrdLessThan] = {"ff", SP_IR_LESS},
    [SpvOpFOrdGreaterThan] = {"ff", SP_IR_LESS, SP_SWAPPED},
    [SpvOpFOrdLessThanEqual] = {"ff", SP_IR_LESS_EQUAL},
    [SpvOpFOrdGreaterThanEqual] = {"ff", SP_IR_LESS_EQUAL, SP_SWAPPED},
    [SpvOpFUnordEqual] = {"ff", .variations = SP_NEGATED, .function = less_or_greater},
    [SpvOpFUnordNotEqual] = {"ff", SP_IR_EQUAL, SP_NEGATED},
    [SpvOpFUnordLessThan] = {"ff", SP_IR_LESS_EQUAL, SP_SWAPPED | SP_NEGATED},
    [SpvOpFUnordGreaterThan] = {"ff", SP_IR_LESS_EQUAL, SP_NEGATED},
    [SpvOpFUnordLessThanEqual] = {"ff", SP_IR_LESS, SP_SWAPPED | SP_NEGATED},
    [SpvOpFUnordGreaterThanEqual] = {"ff", SP_IR_LESS, SP_NEGATED},
    [SpvOpIsNan] = {"f", .function = sp_ir_isnan},
    [SpvOpIsInf] = {"f", .function = sp_ir_isinf},
    [SpvOpDPdx] = {"f", SP_IR_DDX_COARSE},
    [SpvOpDPdy] = {"f", SP_IR_DDY_COARSE},
    [SpvOpFwidth] = {"f", .function = coarse_width},
    [SpvOpDPdxCoarse] = {"f", SP_IR_DDX_COARSE},
    [SpvOpDPdyCoarse] = {"f", SP_IR_DDY_COARSE},
    [SpvOpFwidthCoarse] = {"f", .function = coarse_width},
    [SpvOpDPdxFine] = {"f", SP_IR_DDX_FINE},
    [SpvOpDPdyFine] = {"f", SP_IR_DDY_FINE},
    [SpvOpFwidthFine] = {"f", .function = fine_width},
};

// Components that share a divisor share its reciprocal, which Direct3D allows.
static sp_ir_op op_for_component(sp_ir_op op, sp_parts second, uint32_t index)
{
    bool is_shared = op == SP_IR_DIVIDE && second.count > 1 &&
                     second.values[1] == second.values[0] &&
                     second.values[index] == second.values[0];
    return is_shared ? SP_IR_DIVIDE_SHARED : op;
}

void sp_read_componentwise(sp_spirv_reader *reader, const sp_componentwise *row, uint32_t first,
                           sp_parts result)
{
    sp_ir_module *module = reader->module;
    sp_parts operands[MAX_OPERANDS] = {0};
    for (uint32_t k = 0; row->operands[k]; k++) {
        operands[k] = sp_argument(reader, first + k);
    }
    for (uint32_t i = 0; i < result.count; i++) {
        sp_ir_value in[MAX_OPERANDS] = {0};
        for (int k = 0; row->operands[k]; k++) {
            in[row->variations & SP_SWAPPED ? 1 - k : k] =
                sp_part(reader, operands[k], i, row->operands[k]);
        }
        sp_ir_value value =
            row->function
                ? row->function(module, in)
                : sp_ir_binary(module, op_for_component(row->op, operands[1], i), in[0], in[1]);
        sp_set_part(reader, result, i,
                    row->variations & SP_NEGATED ? sp_ir_unary(module, SP_IR_NOT, value) : value);
    }
}

sp_parts sp_float_argument(const sp_spirv_reader *reader, uint32_t operand)
{
    sp_parts value = sp_argument(reader, operand);
    sp_spirv_require(reader, value.count > 0 && value.count <= SP_SPIRV_MATRIX_WIDTH);
    for (uint32_t i = 0; i < value.count; i++) {
        sp_part(reader, value, i, SP_PART_FLOAT);
    }
    return value;
}

// Every product is a (height x inner) matrix times an (inner x columns) one, both by columns.
static void multiply_matrices(sp_spirv_reader *reader, sp_parts result)
{
    sp_parts a = sp_float_argument(reader, 0);
    sp_parts b = sp_float_argument(reader, 1);
    uint32_t inner = 1;
    while (inner < 4 && inner * inner * result.count < a.count * b.count) {
        inner++;
    }
    uint32_t height = a.count / inner;
    sp_spirv_require(reader,
                     height * inner == a.count && height * (b.count / inner) == result.count);
    for (uint32_t i = 0; i < result.count; i++) {
        sp_ir_value row[4];
        for (uint32_t k = 0; k < inner; k++) {
            row[k] = a.values[k * height + i % height];
        }
        const sp_ir_value *column = b.values + (size_t)(i / height) * inner;
        sp_set_part(reader, result, i, sp_ir_dot(reader->module, row, column, (int)inner));
    }
}

static void reduce(sp_spirv_reader *reader, sp_ir_op op, sp_parts result)
{
    sp_parts vector = sp_argument(reader, 0);
    sp_ir_value so_far = sp_part(reader, vector, 0, SP_PART_BOOL);
    for (uint32_t i = 1; i < vector.count; i++) {
        so_far = sp_ir_binary(reader->module, op, so_far, sp_part(reader, vector, i, SP_PART_BOOL));
    }
    sp_set_part(reader, result, 0, so_far);
}

bool sp_read_arithmetic(sp_spirv_reader *reader, sp_parts result)
{
    SpvOp op = reader->at->op;
    if (op >= SpvOpDPdx && op <= SpvOpFwidthCoarse) {
        sp_spirv_require(reader, reader->module->stage == SP_STAGE_PIXEL);
    }
    if (op < SP_COUNT_OF(rows) && rows[op].operands) {
        sp_read_componentwise(reader, &rows[op], 0, result);
    } else if (op >= SpvOpVectorTimesMatrix && op <= SpvOpDot) {
        multiply_matrices(reader, result);
    } else if (op == SpvOpAny || op == SpvOpAll) {
        reduce(reader, op == SpvOpAny ? SP_IR_OR : SP_IR_AND, result);
    } else {
        return false;
    }
    return true;
}
