// The C compiler folds arithmetic on literals. What is folded here is what changes the shape of
// the code: masks, indices, and operations that leave a value as it was.
#include "shader/lanes/simplify.h"

#include <string.h>

enum {
    BITS_OF_ONE = 0x3f800000
};

sp_ref sp_bits(sp_graph *graph, uint32_t bits)
{
    return sp_graph_add(graph, (sp_operation){SP_OP_LITERAL, .literal = bits});
}

sp_ref sp_number(sp_graph *graph, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return sp_bits(graph, bits);
}

float sp_number_of(const sp_graph *graph, sp_ref literal)
{
    float value;
    memcpy(&value, &graph->nodes[literal].is.literal, sizeof value);
    return value;
}

static bool has_bits(const sp_graph *graph, sp_ref ref, uint32_t bits)
{
    return sp_is_literal(graph, ref) && graph->nodes[ref].is.literal == bits;
}

sp_ref sp_unary(sp_graph *graph, sp_op op, sp_ref a)
{
    sp_operation inner = graph->nodes[a].is;
    if ((op == SP_OP_NOT || op == SP_OP_NEGATE) && inner.op == op) {
        return inner.operands[0];
    }
    if (op == SP_OP_NOT && inner.op == SP_OP_LITERAL) {
        return sp_bits(graph, ~inner.literal);
    }
    if (op == SP_OP_ANY_IN_QUAD && (inner.op == op || !sp_is_varying(graph, a))) {
        return a;
    }
    return sp_graph_add(graph, (sp_operation){op, {a}});
}

static bool commutes(sp_op op)
{
    return op == SP_OP_AND || op == SP_OP_OR || op == SP_OP_XOR || op == SP_OP_INT_ADD ||
           op == SP_OP_INT_MULTIPLY || op == SP_OP_INT_EQUAL || op == SP_OP_ADD ||
           op == SP_OP_MULTIPLY;
}

static sp_ref fold_literals(sp_graph *graph, sp_op op, uint32_t a, uint32_t b)
{
    switch (op) {
    case SP_OP_INT_ADD:
        return sp_bits(graph, a + b);
    case SP_OP_INT_MULTIPLY:
        return sp_bits(graph, a * b);
    case SP_OP_AND:
        return sp_bits(graph, a & b);
    case SP_OP_UINT_MIN:
        return sp_bits(graph, a < b ? a : b);
    case SP_OP_INT_EQUAL:
        return a == b ? SP_ALL_ONES : SP_ZERO;
    default:
        return SP_UNDEFINED;
    }
}

// Any literal operand of an operation that commutes is `b`.
static sp_ref fold_identity(const sp_graph *graph, sp_op op, sp_ref a, sp_ref b)
{
    switch (op) {
    case SP_OP_AND:
        return b == SP_ALL_ONES || a == b ? a : b == SP_ZERO ? b : SP_UNDEFINED;
    case SP_OP_OR:
        if (b == SP_ALL_ONES ||
            (graph->nodes[a].is.op == SP_OP_NOT && graph->nodes[a].is.operands[0] == b)) {
            return SP_ALL_ONES;
        }
        return b == SP_ZERO || a == b ? a : SP_UNDEFINED;
    case SP_OP_INT_ADD:
    case SP_OP_ADD: // Only the sign of a zero could change, which Direct3D's compiler ignores too.
    case SP_OP_SUBTRACT:
        return b == SP_ZERO ? a : SP_UNDEFINED;
    case SP_OP_INT_MULTIPLY:
        return has_bits(graph, b, 1) ? a : SP_UNDEFINED;
    case SP_OP_MULTIPLY: // Likewise, it takes any value times a literal zero to be zero.
        return has_bits(graph, b, BITS_OF_ONE) ? a : b == SP_ZERO ? b : SP_UNDEFINED;
    default:
        return SP_UNDEFINED;
    }
}

sp_ref sp_binary(sp_graph *graph, sp_op op, sp_ref a, sp_ref b)
{
    bool literal_a = sp_is_literal(graph, a);
    bool literal_b = sp_is_literal(graph, b);
    if (commutes(op) && (literal_a == literal_b ? a < b : literal_a)) {
        return sp_binary(graph, op, b, a);
    }
    sp_operation inner = graph->nodes[a].is;
    if ((op == SP_OP_INT_ADD || op == SP_OP_INT_MULTIPLY) && inner.op == op && literal_b &&
        sp_is_literal(graph, inner.operands[1])) {
        return sp_binary(graph, op, inner.operands[0], sp_binary(graph, op, inner.operands[1], b));
    }
    sp_ref folded = fold_identity(graph, op, a, b);
    if (!folded && literal_a && literal_b) {
        folded = fold_literals(graph, op, graph->nodes[a].is.literal, graph->nodes[b].is.literal);
    }
    return folded ? folded : sp_graph_add(graph, (sp_operation){op, {a, b}});
}

sp_ref sp_choose(sp_graph *graph, sp_ref mask, sp_ref if_set, sp_ref if_clear)
{
    if (mask == SP_ZERO || if_set == SP_UNDEFINED) {
        return if_clear;
    }
    if (mask == SP_ALL_ONES || if_clear == SP_UNDEFINED || if_set == if_clear) {
        return if_set;
    }
    sp_operation test = graph->nodes[mask].is;
    sp_operation inner = graph->nodes[if_set].is;
    if (if_clear == SP_ZERO) {
        return sp_and(graph, mask, if_set);
    }
    if (if_set == SP_ALL_ONES) {
        return sp_binary(graph, SP_OP_OR, mask, if_clear);
    }
    if (if_set == SP_ZERO && if_clear == SP_ALL_ONES) {
        return sp_not(graph, mask);
    }
    if (inner.op == SP_OP_SELECT && inner.operands[2] == if_clear) {
        mask = sp_and(graph, mask, inner.operands[0]);
        if_set = inner.operands[1];
    } else if (test.op == SP_OP_NOT) {
        return sp_choose(graph, test.operands[0], if_clear, if_set);
    }
    return sp_graph_add(graph, (sp_operation){SP_OP_SELECT, {mask, if_set, if_clear}});
}
