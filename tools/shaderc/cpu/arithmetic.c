// SPIR-V's core arithmetic, logic and comparisons, with Direct3D's results where it has none.
#include "shaderc/cpu/reader.h"

#include "base/memory.h"

#include <math.h>

typedef enum variation {
    AS_IS = 0,
    SWAPPED = 1, // The operands.
    NEGATED = 2, // The result.
} variation;

// The instructions that are one node for each component.
static const struct direct_op {
    SpvOp from;
    sp_op to;
    int variations;
} direct_ops[] = {
    {SpvOpFAdd, SP_OP_ADD},
    {SpvOpFSub, SP_OP_SUBTRACT},
    {SpvOpFMul, SP_OP_MULTIPLY},
    {SpvOpVectorTimesScalar, SP_OP_MULTIPLY},
    {SpvOpMatrixTimesScalar, SP_OP_MULTIPLY},
    {SpvOpFNegate, SP_OP_NEGATE},
    {SpvOpIAdd, SP_OP_INT_ADD},
    {SpvOpISub, SP_OP_INT_SUBTRACT},
    {SpvOpIMul, SP_OP_INT_MULTIPLY},
    {SpvOpSDiv, SP_OP_INT_DIVIDE},
    {SpvOpSRem, SP_OP_INT_REMAINDER},
    {SpvOpUDiv, SP_OP_UINT_DIVIDE},
    {SpvOpUMod, SP_OP_UINT_REMAINDER},
    {SpvOpShiftLeftLogical, SP_OP_SHIFT_LEFT},
    {SpvOpShiftRightArithmetic, SP_OP_INT_SHIFT_RIGHT},
    {SpvOpShiftRightLogical, SP_OP_UINT_SHIFT_RIGHT},
    {SpvOpBitwiseAnd, SP_OP_AND},
    {SpvOpBitwiseOr, SP_OP_OR},
    {SpvOpBitwiseXor, SP_OP_XOR},
    {SpvOpNot, SP_OP_NOT},
    {SpvOpBitCount, SP_OP_COUNT_BITS},
    {SpvOpBitReverse, SP_OP_REVERSE_BITS},
    {SpvOpLogicalAnd, SP_OP_AND},
    {SpvOpLogicalOr, SP_OP_OR},
    {SpvOpLogicalNotEqual, SP_OP_XOR},
    {SpvOpLogicalEqual, SP_OP_XOR, NEGATED},
    {SpvOpLogicalNot, SP_OP_NOT},
    {SpvOpConvertSToF, SP_OP_FROM_INT},
    {SpvOpConvertUToF, SP_OP_FROM_UINT},
    {SpvOpConvertFToS, SP_OP_TO_INT},
    {SpvOpConvertFToU, SP_OP_TO_UINT},
    {SpvOpIEqual, SP_OP_INT_EQUAL},
    {SpvOpINotEqual, SP_OP_INT_EQUAL, NEGATED},
    {SpvOpSLessThan, SP_OP_INT_LESS},
    {SpvOpSGreaterThan, SP_OP_INT_LESS, SWAPPED},
    {SpvOpSLessThanEqual, SP_OP_INT_LESS, SWAPPED | NEGATED},
    {SpvOpSGreaterThanEqual, SP_OP_INT_LESS, NEGATED},
    {SpvOpULessThan, SP_OP_UINT_LESS},
    {SpvOpUGreaterThan, SP_OP_UINT_LESS, SWAPPED},
    {SpvOpULessThanEqual, SP_OP_UINT_LESS, SWAPPED | NEGATED},
    {SpvOpUGreaterThanEqual, SP_OP_UINT_LESS, NEGATED},
    {SpvOpFOrdEqual, SP_OP_EQUAL},
    {SpvOpFOrdLessThan, SP_OP_LESS},
    {SpvOpFOrdGreaterThan, SP_OP_LESS, SWAPPED},
    {SpvOpFOrdLessThanEqual, SP_OP_LESS_EQUAL},
    {SpvOpFOrdGreaterThanEqual, SP_OP_LESS_EQUAL, SWAPPED},
    {SpvOpFUnordNotEqual, SP_OP_EQUAL, NEGATED},
    {SpvOpFUnordLessThan, SP_OP_LESS_EQUAL, SWAPPED | NEGATED},
    {SpvOpFUnordGreaterThan, SP_OP_LESS_EQUAL, NEGATED},
    {SpvOpFUnordLessThanEqual, SP_OP_LESS, SWAPPED | NEGATED},
    {SpvOpFUnordGreaterThanEqual, SP_OP_LESS, NEGATED},
    {SpvOpDPdx, SP_OP_DDX_COARSE},
    {SpvOpDPdy, SP_OP_DDY_COARSE},
    {SpvOpDPdxCoarse, SP_OP_DDX_COARSE},
    {SpvOpDPdyCoarse, SP_OP_DDY_COARSE},
    {SpvOpDPdxFine, SP_OP_DDX_FINE},
    {SpvOpDPdyFine, SP_OP_DDY_FINE},
};

static sp_ref apply_direct(sp_graph *graph, const struct direct_op *direct, sp_ref a, sp_ref b)
{
    bool is_unary = sp_ops[direct->to].types[2] == '\0';
    sp_ref result = is_unary                       ? sp_unary(graph, direct->to, a)
                    : direct->variations & SWAPPED ? sp_binary(graph, direct->to, b, a)
                                                   : sp_binary(graph, direct->to, a, b);
    return direct->variations & NEGATED ? sp_not(graph, result) : result;
}

static sp_ref float_remainder(sp_graph *graph, sp_op rounding, sp_ref a, sp_ref b)
{
    sp_ref quotient = sp_unary(graph, rounding, sp_binary(graph, SP_OP_DIVIDE, a, b));
    return sp_subtract(graph, a, sp_multiply(graph, quotient, b));
}

// The remainder that has the divisor's sign.
static sp_ref int_modulo(sp_graph *graph, sp_ref a, sp_ref b)
{
    sp_ref remainder = sp_binary(graph, SP_OP_INT_REMAINDER, a, b);
    sp_ref signs = sp_binary(graph, SP_OP_XOR, remainder, b);
    sp_ref inexact = sp_not(graph, sp_binary(graph, SP_OP_INT_EQUAL, remainder, SP_ZERO));
    sp_ref wraps = sp_and(graph, inexact, sp_binary(graph, SP_OP_INT_LESS, signs, SP_ZERO));
    return sp_binary(graph, SP_OP_INT_ADD, remainder, sp_and(graph, wraps, b));
}

static sp_ref ordered_not_equal(sp_graph *graph, sp_ref a, sp_ref b)
{
    sp_ref less = sp_binary(graph, SP_OP_LESS, a, b);
    return sp_binary(graph, SP_OP_OR, less, sp_binary(graph, SP_OP_LESS, b, a));
}

static sp_ref derivative_width(sp_graph *graph, sp_op ddx, sp_op ddy, sp_ref a)
{
    sp_ref across = sp_unary(graph, SP_OP_ABS, sp_unary(graph, ddx, a));
    return sp_add(graph, across, sp_unary(graph, SP_OP_ABS, sp_unary(graph, ddy, a)));
}

// SP_UNDEFINED if the instruction does not work on each component alone.
static sp_ref apply(sp_graph *graph, SpvOp op, sp_ref a, sp_ref b, sp_ref c)
{
    for (size_t i = 0; i < SP_COUNT_OF(direct_ops); i++) {
        if (direct_ops[i].from == op) {
            return apply_direct(graph, &direct_ops[i], a, b);
        }
    }
    switch (op) {
    case SpvOpSelect:
        return sp_choose(graph, a, b, c);
    case SpvOpSNegate:
        return sp_binary(graph, SP_OP_INT_SUBTRACT, SP_ZERO, a);
    case SpvOpSMod:
        return int_modulo(graph, a, b);
    case SpvOpFRem:
        return float_remainder(graph, SP_OP_TRUNCATE, a, b);
    case SpvOpFMod:
        return float_remainder(graph, SP_OP_FLOOR, a, b);
    case SpvOpFOrdNotEqual:
        return ordered_not_equal(graph, a, b);
    case SpvOpFUnordEqual:
        return sp_not(graph, ordered_not_equal(graph, a, b));
    case SpvOpIsNan:
        return sp_not(graph, sp_binary(graph, SP_OP_EQUAL, a, a));
    case SpvOpIsInf:
        a = sp_unary(graph, SP_OP_ABS, a);
        return sp_binary(graph, SP_OP_EQUAL, a, sp_number(graph, INFINITY));
    case SpvOpFwidth:
    case SpvOpFwidthCoarse:
        return derivative_width(graph, SP_OP_DDX_COARSE, SP_OP_DDY_COARSE, a);
    case SpvOpFwidthFine:
        return derivative_width(graph, SP_OP_DDX_FINE, SP_OP_DDY_FINE, a);
    default:
        return SP_UNDEFINED;
    }
}

// Components that share a divisor share its reciprocal, which Direct3D allows (3.1.3.1). Any other
// quotient is exact, so that floor(x / 3) steps where its author expects.
static void divide(sp_graph *graph, sp_value a, sp_value b, sp_ref *result, uint32_t count)
{
    sp_ref first = sp_part(b, 0);
    bool shared = count > 1 && sp_part(b, 1) == first && !sp_is_literal(graph, first);
    for (uint32_t i = 0; i < count; i++) {
        result[i] = shared && sp_part(b, i) == first
                        ? sp_multiply(graph, sp_part(a, i), sp_reciprocal(graph, first))
                        : sp_binary(graph, SP_OP_DIVIDE, sp_part(a, i), sp_part(b, i));
    }
}

// The sum over k of a[k * stride] * b[k].
static sp_ref strided_dot(sp_graph *graph, const sp_ref *a, uint32_t stride, const sp_ref *b,
                          uint32_t count)
{
    sp_ref sum = SP_ZERO;
    for (uint32_t k = 0; k < count; k++) {
        sum = sp_add(graph, sum, sp_multiply(graph, a[k * stride], b[k]));
    }
    return sum;
}

sp_ref sp_dot(sp_graph *graph, sp_value a, sp_value b)
{
    return strided_dot(graph, a.nodes, 1, b.nodes, a.count < b.count ? a.count : b.count);
}

// Every product is a (rows x inner) matrix times an (inner x columns) one, both stored by columns.
static void multiply_matrices(sp_reader *reader, sp_value a, sp_value b, sp_ref *result,
                              uint32_t count)
{
    uint32_t inner = 1;
    while (inner < SP_MAX_SMALL_WIDTH && inner * inner * count < a.count * b.count) {
        inner++;
    }
    uint32_t rows = a.count / inner;
    if (count == 0 || rows * inner != a.count || rows * (b.count / inner) != count) {
        sp_reader_malformed(reader);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const sp_ref *column = b.nodes + i / rows * inner;
        result[i] = strided_dot(reader->graph, a.nodes + i % rows, rows, column, inner);
    }
}

static sp_ref reduce(sp_graph *graph, sp_op op, sp_value value)
{
    sp_ref result = sp_part(value, 0);
    for (uint32_t i = 1; i < value.count; i++) {
        result = sp_binary(graph, op, result, value.nodes[i]);
    }
    return result;
}

static bool is_arithmetic(SpvOp op)
{
    return (op >= SpvOpConvertFToU && op <= SpvOpConvertUToF) ||
           (op >= SpvOpSNegate && op <= SpvOpFwidthCoarse);
}

bool sp_read_arithmetic(sp_reader *reader)
{
    sp_graph *graph = reader->graph;
    SpvOp op = reader->at->op;
    if (!is_arithmetic(op) || !reader->at->id) {
        return false;
    }
    sp_value in[3] = {0};
    for (uint32_t i = 0; i < reader->at->operand_count && i < SP_COUNT_OF(in); i++) {
        in[i] = sp_argument(reader, i);
    }
    uint32_t count;
    sp_ref *result = sp_define(reader, &count);
    if (!result) {
        return true;
    }
    if (op == SpvOpFDiv) {
        divide(graph, in[0], in[1], result, count);
    } else if (op >= SpvOpVectorTimesMatrix && op <= SpvOpDot) {
        multiply_matrices(reader, in[0], in[1], result, count);
    } else if (op == SpvOpAny || op == SpvOpAll) {
        result[0] = reduce(graph, op == SpvOpAny ? SP_OP_OR : SP_OP_AND, in[0]);
    } else {
        for (uint32_t i = 0; i < count; i++) {
            result[i] = apply(graph, op, sp_part(in[0], i), sp_part(in[1], i), sp_part(in[2], i));
        }
    }
    return result[0] != SP_UNDEFINED;
}
