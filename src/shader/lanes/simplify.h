// Adds nodes to a graph, each in its simplest form.
#ifndef SP_SHADER_LANES_SIMPLIFY_H
#define SP_SHADER_LANES_SIMPLIFY_H

#include "shader/lanes/graph.h"

sp_ref sp_bits(sp_graph *graph, uint32_t bits);
sp_ref sp_number(sp_graph *graph, float value);

// The value of a literal node, as a float.
float sp_number_of(const sp_graph *graph, sp_ref literal);

sp_ref sp_unary(sp_graph *graph, sp_op op, sp_ref a);
sp_ref sp_binary(sp_graph *graph, sp_op op, sp_ref a, sp_ref b);

// `mask` is all ones or zero in each lane. If `if_clear` is SP_UNDEFINED, gives `if_set`.
sp_ref sp_choose(sp_graph *graph, sp_ref mask, sp_ref if_set, sp_ref if_clear);

static inline sp_ref sp_add(sp_graph *graph, sp_ref a, sp_ref b)
{
    return sp_binary(graph, SP_OP_ADD, a, b);
}

static inline sp_ref sp_subtract(sp_graph *graph, sp_ref a, sp_ref b)
{
    return sp_binary(graph, SP_OP_SUBTRACT, a, b);
}

static inline sp_ref sp_multiply(sp_graph *graph, sp_ref a, sp_ref b)
{
    return sp_binary(graph, SP_OP_MULTIPLY, a, b);
}

static inline sp_ref sp_scale(sp_graph *graph, sp_ref a, float factor)
{
    return sp_multiply(graph, a, sp_number(graph, factor));
}

static inline sp_ref sp_reciprocal(sp_graph *graph, sp_ref a)
{
    return sp_binary(graph, SP_OP_DIVIDE, sp_number(graph, 1), a);
}

static inline sp_ref sp_and(sp_graph *graph, sp_ref a, sp_ref b)
{
    return sp_binary(graph, SP_OP_AND, a, b);
}

static inline sp_ref sp_not(sp_graph *graph, sp_ref a)
{
    return sp_unary(graph, SP_OP_NOT, a);
}

#endif
