// Finds the pixel shaders whose colour is one sample times a tint: see sp_tinting.
#include "shader/lanes/graph.h"

// The row of the flat input by which `value` multiplies that channel of the sample, SP_NO_TINT if
// it is the channel itself, or else -1.
static int tint_of(const sp_graph *graph, sp_ref value, sp_ref sample, uint32_t channel)
{
    sp_ref texel = sp_graph_find(graph, &(sp_operation){SP_OP_RESULT, {sample}, channel});
    const sp_operation *product = &graph->nodes[value].is;
    if (texel && value == texel) {
        return SP_NO_TINT;
    }
    for (int i = 0; texel && product->op == SP_OP_MULTIPLY && i < 2; i++) {
        const sp_operation *other = &graph->nodes[product->operands[!i]].is;
        if (product->operands[i] == texel && other->op == SP_OP_FLAT_INPUT) {
            return (int)other->literal;
        }
    }
    return -1;
}

static bool is_plain_sample(const sp_operation *node)
{
    return node->op == SP_OP_TEXTURE && node->literal <= SP_TEXTURE_OP_GRADIENT &&
           !node->operands[SP_OPERAND_REFERENCE];
}

sp_tinting sp_find_tinting(const sp_graph *graph)
{
    sp_ref sample = SP_UNDEFINED;
    sp_ref colors[4] = {0};
    bool plain = graph->segment_count == 1;
    for (sp_ref ref = 0; plain && ref < graph->node_count; ref++) {
        const sp_operation *node = &graph->nodes[ref].is;
        if (sp_is_call(node->op)) {
            plain = !sample && is_plain_sample(node);
            sample = ref;
        } else if (node->op == SP_OP_OUTPUT && node->literal < 4) {
            colors[node->literal] = node->operands[0];
        } else {
            plain = node->op != SP_OP_OUTPUT && node->op != SP_OP_SYSTEM_OUTPUT;
        }
    }
    const sp_operation *call = &graph->nodes[sample].is;
    sp_tinting found = {true, (uint8_t)call->slot, call->sampler};
    for (uint32_t c = 0; c < 4; c++) {
        int row = plain && sample ? tint_of(graph, colors[c], sample, c) : -1;
        if (row < 0) {
            return (sp_tinting){0};
        }
        found.rows[c] = (uint8_t)row;
    }
    return found;
}
