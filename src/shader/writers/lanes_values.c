// Arithmetic. A bool is a mask.
#include "shader/writers/lanes_writer.h"

#include <math.h>

#define SAME(name) [SP_IR_##name] = SP_OP_##name

// The operations that are one node.
// clang-format off
static const sp_op lane_ops[SP_IR_OP_COUNT] = {
    SAME(AND), SAME(OR), SAME(XOR), SAME(NOT), SAME(INT_ADD), SAME(INT_SUBTRACT),
    SAME(INT_MULTIPLY), SAME(SHIFT_LEFT), SAME(INT_SHIFT_RIGHT), SAME(UINT_SHIFT_RIGHT),
    SAME(INT_DIVIDE), SAME(INT_REMAINDER), SAME(UINT_DIVIDE), SAME(UINT_REMAINDER), SAME(INT_MIN),
    SAME(INT_MAX), SAME(UINT_MIN), SAME(UINT_MAX), SAME(INT_EQUAL), SAME(INT_LESS), SAME(UINT_LESS),
    SAME(COUNT_BITS), SAME(REVERSE_BITS), SAME(HIGHEST_BIT), SAME(FROM_INT), SAME(FROM_UINT),
    SAME(FROM_HALF), SAME(TO_INT), SAME(TO_UINT), SAME(TO_HALF), SAME(ADD), SAME(SUBTRACT),
    SAME(MULTIPLY), SAME(DIVIDE), SAME(NEGATE), SAME(ABS), SAME(EQUAL), SAME(LESS),
    SAME(LESS_EQUAL), SAME(ROUND), SAME(FLOOR), SAME(TRUNCATE), SAME(SQRT), SAME(RSQRT), SAME(EXP2),
    SAME(LOG2), SAME(SIN), SAME(COS), SAME(ATAN2), SAME(DDX_COARSE), SAME(DDY_COARSE),
    SAME(DDX_FINE), SAME(DDY_FINE),
};
// clang-format on

sp_ref sp_lanes_value(sp_lanes_writer *writer, sp_ir_value value)
{
    const sp_ir_instruction *at = sp_ir_at(writer->module, value);
    if (at->op != SP_IR_CONSTANT) {
        return writer->values[value];
    }
    return sp_bits(writer->graph, at->type == SP_IR_BOOL ? 0 - at->literal : at->literal);
}

// Direct3D's min and max give the operand that is not NaN (Direct3D 11.3 Functional Specification,
// 3.1.3.1); the nodes give the second.
static sp_ref extreme(sp_graph *graph, sp_op op, sp_ref a, sp_ref b)
{
    if (sp_is_literal(graph, b) && !isnan(sp_number_of(graph, b))) {
        return sp_binary(graph, op, a, b);
    }
    if (sp_is_literal(graph, a) && !isnan(sp_number_of(graph, a))) {
        return sp_binary(graph, op, b, a);
    }
    sp_ref ordered = sp_binary(graph, SP_OP_EQUAL, b, b);
    return sp_choose(graph, ordered, sp_binary(graph, op, a, b), a);
}

static sp_ref write_arithmetic(sp_lanes_writer *writer, const sp_ir_instruction *at)
{
    sp_graph *graph = writer->graph;
    sp_ref a = sp_lanes_value(writer, at->operands[0]);
    sp_ref b = sp_lanes_value(writer, at->operands[1]);
    switch (at->op) {
    case SP_IR_SELECT:
        return sp_choose(graph, a, b, sp_lanes_value(writer, at->operands[2]));
    case SP_IR_AS_FLOAT:
    case SP_IR_AS_WORD:
        return a;
    case SP_IR_DIVIDE_SHARED:
        return sp_multiply(graph, a, sp_reciprocal(graph, b));
    case SP_IR_MIN:
        return extreme(graph, SP_OP_MIN, a, b);
    case SP_IR_MAX:
        return extreme(graph, SP_OP_MAX, a, b);
    default:
        break;
    }
    sp_op op = lane_ops[at->op];
    if (op == SP_OP_NONE) {
        sp_refuse(writer->module->compilation, at->position,
                  "this is a fault of the compiler: the CPU back end was given operation %d",
                  (int)at->op);
    }
    return at->operands[1] ? sp_binary(graph, op, a, b) : sp_unary(graph, op, a);
}

sp_ref sp_write_simple(sp_lanes_writer *writer, const sp_ir_instruction *instruction)
{
    switch (instruction->op) {
    case SP_IR_INPUT:
    case SP_IR_OUTPUT_POINT:
    case SP_IR_OUTPUT:
    case SP_IR_EMIT:
    case SP_IR_CUT:
    case SP_IR_PRINT:
        return sp_write_interface_use(writer, instruction);
    case SP_IR_BARRIER:
        return SP_UNDEFINED;
    case SP_IR_DISCARD:
        writer->cells[SP_CELL_DISCARDED] = SP_ALL_ONES;
        return SP_UNDEFINED;
    case SP_IR_DECLARE:
    case SP_IR_LOAD:
    case SP_IR_STORE:
    case SP_IR_UNIFORM:
    case SP_IR_TABLE:
        return sp_write_memory_use(writer, instruction);
    case SP_IR_ACCESS:
        return sp_write_access(writer, instruction->access);
    case SP_IR_RESULT:
        return sp_write_access_result(writer, instruction);
    default:
        return write_arithmetic(writer, instruction);
    }
}
