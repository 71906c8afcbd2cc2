// A shader as a graph of scalar operations, with control flow that is the same for every lane.
//
// Equal operations on equal operands are one node. A node's operands come before it, except a
// phi's. The first failure sets sp_error() and `failed`, and later nodes are SP_UNDEFINED, so a
// caller need only check now and then.
#ifndef SP_SHADER_LANES_GRAPH_H
#define SP_SHADER_LANES_GRAPH_H

#include "shader/lanes/operations.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SP_MAX_NODES = 1 << 17,
    SP_MAX_SEGMENTS = 1 << 13,
    SP_MAX_TABLE_WORDS = 1 << 18,
};

// A node's index.
typedef uint32_t sp_ref;

// The nodes that every graph begins with. The two literals are also false and true.
enum {
    SP_UNDEFINED,
    SP_ZERO,
    SP_ALL_ONES,
};

// The operands of SP_OP_TEXTURE; those not given are SP_UNDEFINED.
typedef enum sp_texture_operand {
    SP_TEXTURE_COORDINATES = 0,
    SP_TEXTURE_LOD = 3,
    SP_TEXTURE_REFERENCE = 4,
    SP_TEXTURE_DDX = 5,
    SP_TEXTURE_DDY = 8,
    SP_MAX_OPERANDS = 11,
} sp_texture_operand;

// Everything that tells one computation from another. It has no padding.
typedef struct sp_operation {
    sp_op op;
    sp_ref operands[SP_MAX_OPERANDS];
    uint32_t literal; // For SP_OP_TEXTURE, its sp_texture_op_kind.
    uint32_t slot;
    uint8_t sampler;
    uint8_t component;
    int8_t offset[2];
} sp_operation;

typedef struct sp_node {
    sp_operation is;
    bool varying;     // Whether lanes may differ.
    uint32_t segment; // Where it was made.
    sp_ref next_alike;
} sp_node;

// What stands between a segment and the one before it.
typedef enum sp_segment_kind {
    SP_SEGMENT_START,
    SP_SEGMENT_THEN,        // if (branch) {
    SP_SEGMENT_ELSE,        // } else {
    SP_SEGMENT_JOIN,        // }
    SP_SEGMENT_LOOP,        // for (;;) {
    SP_SEGMENT_AFTER_BREAK, // if (!branch) break;   Each loop has just one.
    SP_SEGMENT_AFTER_LOOP,  // }
} sp_segment_kind;

// A stretch of code with no branch. Segments are numbered in the order of the text.
typedef struct sp_segment {
    sp_segment_kind kind;
    sp_ref branch; // Of the `if` or loop that `kind` is part of.
    uint32_t dominator;
    uint32_t predecessors[2]; // The same twice, if there is one.
    int loop_depth;
} sp_segment;

typedef struct sp_graph {
    sp_node *nodes;
    size_t node_count;
    size_t node_capacity;
    sp_ref *buckets;
    sp_segment *segments;
    size_t segment_count;
    size_t segment_capacity;
    uint32_t *table; // Constant arrays that are indexed at run time.
    size_t table_length;
    size_t table_capacity;
    uint64_t varying_cost; // Of all nodes so far.
    uint64_t work;
    bool failed;
} sp_graph;

// Starts a zeroed graph, or empties a used one. Only `work` is kept.
bool sp_graph_reset(sp_graph *graph);
void sp_graph_free(sp_graph *graph);

// Counts steps of work, and fails if the translation has taken too many. Returns !failed.
bool sp_graph_charge(sp_graph *graph, uint64_t steps);

// The node that does this, or SP_UNDEFINED.
sp_ref sp_graph_find(const sp_graph *graph, const sp_operation *operation);

// Finds or adds a node, without simplifying it.
sp_ref sp_graph_add(sp_graph *graph, sp_operation operation);

// Starts a segment after `dominator`, and returns its number.
uint32_t sp_graph_add_segment(sp_graph *graph, sp_segment_kind kind, uint32_t dominator);

// The first gives room for some words, or NULL on failure. Once they are filled in, the second says
// where they start in the table, which gains them if it lacks them.
uint32_t *sp_graph_begin_table(sp_graph *graph, size_t count);
uint32_t sp_graph_end_table(sp_graph *graph, size_t count);

static inline uint32_t sp_current_segment(const sp_graph *graph)
{
    return (uint32_t)graph->segment_count - 1;
}

static inline bool sp_is_leaf(sp_op op)
{
    return op <= SP_OP_SYSTEM;
}

static inline bool sp_is_pinned(sp_op op)
{
    return op >= SP_OP_PHI && op <= SP_OP_SYSTEM_OUTPUT;
}

static inline bool sp_is_literal(const sp_graph *graph, sp_ref ref)
{
    return graph->nodes[ref].is.op == SP_OP_LITERAL;
}

static inline bool sp_is_varying(const sp_graph *graph, sp_ref ref)
{
    return graph->nodes[ref].varying;
}

#endif
