#include "shader/lanes/graph.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    BUCKET_COUNT = 1 << 14,
    MAX_WORK = 1 << 28,
};

static void fail_too_large(sp_graph *graph, int limit, const char *what)
{
    if (!graph->failed) {
        sp_fail("the shader is too large for the CPU back end: it needs more than %d %s", limit,
                what);
    }
    graph->failed = true;
}

bool sp_graph_reset(sp_graph *graph)
{
    free(graph->buckets);
    graph->buckets = sp_alloc(BUCKET_COUNT, sizeof *graph->buckets);
    if (!graph->buckets || !SP_RESERVE(graph->nodes, graph->node_capacity, SP_ALL_ONES + 1) ||
        !SP_RESERVE(graph->segments, graph->segment_capacity, 1)) {
        graph->failed = true;
        return false;
    }
    graph->nodes[SP_UNDEFINED] = (sp_node){0};
    graph->node_count = 1;
    graph->segments[0] = (sp_segment){.kind = SP_SEGMENT_START};
    graph->segment_count = 1;
    graph->table_length = 0;
    graph->varying_cost = 0;
    sp_graph_add(graph, (sp_operation){SP_OP_LITERAL, .literal = 0});
    sp_graph_add(graph, (sp_operation){SP_OP_LITERAL, .literal = UINT32_MAX});
    return sp_graph_charge(graph, BUCKET_COUNT);
}

void sp_graph_free(sp_graph *graph)
{
    free(graph->nodes);
    free(graph->buckets);
    free(graph->segments);
    free(graph->table);
    *graph = (sp_graph){0};
}

bool sp_graph_charge(sp_graph *graph, uint64_t steps)
{
    graph->work += steps;
    if (graph->work > MAX_WORK) {
        fail_too_large(graph, MAX_WORK, "steps to translate");
    }
    return !graph->failed;
}

static uint32_t bucket_of(const sp_operation *operation)
{
    uint32_t words[sizeof *operation / sizeof(uint32_t)];
    memcpy(words, operation, sizeof words);
    uint32_t hash = 0;
    for (size_t i = 0; i < SP_COUNT_OF(words); i++) {
        hash = (hash ^ (hash >> 15) ^ words[i]) * 0x9e3779b1u;
    }
    return (hash >> 16) % BUCKET_COUNT;
}

static bool varies(const sp_graph *graph, const sp_operation *operation)
{
    sp_op op = operation->op;
    bool varying = op == SP_OP_INPUT || op == SP_OP_FLAT_INPUT || op == SP_OP_SYSTEM ||
                   op == SP_OP_OUTPUT || op == SP_OP_SYSTEM_OUTPUT || op == SP_OP_SPREAD ||
                   sp_is_call(op);
    for (int i = 0; i < SP_MAX_OPERANDS; i++) {
        varying |= sp_is_varying(graph, operation->operands[i]);
    }
    return varying;
}

sp_ref sp_graph_find(const sp_graph *graph, const sp_operation *operation)
{
    sp_ref alike = graph->buckets[bucket_of(operation)];
    while (alike && memcmp(&graph->nodes[alike].is, operation, sizeof *operation) != 0) {
        alike = graph->nodes[alike].next_alike;
    }
    return alike;
}

sp_ref sp_graph_add(sp_graph *graph, sp_operation operation)
{
    if (!sp_graph_charge(graph, 16)) {
        return SP_UNDEFINED;
    }
    sp_ref found = sp_graph_find(graph, &operation);
    if (found) {
        return found;
    }
    if (graph->node_count == SP_MAX_NODES) {
        fail_too_large(graph, SP_MAX_NODES, "scalar operations");
    }
    if (graph->failed || !SP_RESERVE(graph->nodes, graph->node_capacity, graph->node_count + 1)) {
        graph->failed = true;
        return SP_UNDEFINED;
    }
    sp_ref ref = (sp_ref)graph->node_count++;
    sp_ref *bucket = &graph->buckets[bucket_of(&operation)];
    sp_node *node = &graph->nodes[ref];
    *node = (sp_node){operation, varies(graph, &operation), sp_current_segment(graph), *bucket};
    if (!sp_is_pinned(operation.op)) {
        *bucket = ref;
    }
    graph->varying_cost += node->varying ? sp_ops[operation.op].cost : 0;
    return ref;
}

uint32_t sp_graph_add_segment(sp_graph *graph, sp_segment_kind kind, uint32_t dominator)
{
    if (graph->segment_count == SP_MAX_SEGMENTS) {
        fail_too_large(graph, SP_MAX_SEGMENTS, "stretches of code between branches");
    }
    if (graph->failed ||
        !SP_RESERVE(graph->segments, graph->segment_capacity, graph->segment_count + 1)) {
        graph->failed = true;
        return 0;
    }
    int deeper = (kind == SP_SEGMENT_LOOP) - (kind == SP_SEGMENT_AFTER_LOOP);
    graph->segments[graph->segment_count++] = (sp_segment){
        .kind = kind,
        .dominator = dominator,
        .predecessors = {dominator, dominator},
        .loop_depth = graph->segments[dominator].loop_depth + deeper,
    };
    return sp_current_segment(graph);
}

uint32_t *sp_graph_begin_table(sp_graph *graph, size_t count)
{
    size_t end = graph->table_length;
    if (end + count > SP_MAX_TABLE_WORDS) {
        fail_too_large(graph, SP_MAX_TABLE_WORDS, "values in constant arrays");
    }
    if (graph->failed || !SP_RESERVE(graph->table, graph->table_capacity, end + count)) {
        graph->failed = true;
        return NULL;
    }
    return graph->table + end;
}

uint32_t sp_graph_end_table(sp_graph *graph, size_t count)
{
    size_t end = graph->table_length;
    for (size_t start = 0; start + count <= end && !graph->failed; start++) {
        size_t same = 0;
        while (same < count && graph->table[start + same] == graph->table[end + same]) {
            same++;
        }
        if (same == count) {
            return (uint32_t)start;
        }
        sp_graph_charge(graph, same + 1);
    }
    graph->table_length += graph->failed ? 0 : count;
    return (uint32_t)end;
}

sp_texture_op sp_texture_op_of(const sp_graph *graph, sp_ref ref)
{
    const sp_operation *node = &graph->nodes[ref].is;
    return (sp_texture_op){
        .kind = (sp_texture_op_kind)node->literal,
        .texture = (int)node->slot,
        .is_buffer = node->is_buffer,
        .sampler = node->sampler,
        .offset = {node->offset[0], node->offset[1], node->offset[2]},
        .component = node->component,
    };
}

sp_call sp_call_of(const sp_graph *graph, sp_ref ref)
{
    const sp_operation *node = &graph->nodes[ref].is;
    const sp_operation *index = &graph->nodes[node->operands[SP_OPERAND_COORDINATES]].is;
    return (sp_call){
        .kind = (sp_call_kind)node->literal,
        .target = (int)node->slot,
        .detail = node->component,
        .offset = node->index_offset,
        .row_span = (int)sp_row_span(graph),
        .variable = node->variable,
        .is_uniform = index->op == SP_OP_SPREAD && !sp_is_varying(graph, index->operands[0]),
    };
}
