// A shader as a graph of scalar operations, with control flow that is the same for every lane.
//
// Equal operations on equal operands are one node. A node's operands come before it, except a
// phi's. The first failure sets sp_error() and `failed`, and later nodes are SP_UNDEFINED, so a
// caller need only check now and then.
#ifndef SP_SHADER_LANES_GRAPH_H
#define SP_SHADER_LANES_GRAPH_H

#include "shader/lanes/operations.h"

#include <southpaw/runtime/batch.h>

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

// The operands of a texture operation or a call; those not given are SP_UNDEFINED.
typedef enum sp_call_operand {
    SP_OPERAND_COORDINATES = 0, // Or a call's index.
    SP_OPERAND_LOD = 4,
    SP_OPERAND_REFERENCE = 5,
    SP_OPERAND_DDX = 6,
    SP_OPERAND_DDY = 9,
    SP_OPERAND_VALUES = SP_OPERAND_DDX, // Nothing has both.
    SP_OPERAND_MASK = 12,               // Every effect has one, and a read may.
    SP_MAX_OPERANDS = 13,
} sp_call_operand;

typedef enum sp_extent_member {
    SP_EXTENT_WIDTH,
    SP_EXTENT_HEIGHT,
    SP_EXTENT_LAYERS,
    SP_EXTENT_MIPS,
    SP_EXTENT_SAMPLES,
    SP_EXTENT_WORDS,
    SP_EXTENT_TEXELS,
    SP_EXTENT_MEMBERS,
} sp_extent_member;

// The functions of an sp_cpu_shader.
typedef enum sp_shader_part {
    SP_PART_MAIN,
    SP_PART_POSITION,
    SP_PART_PATCH,
    SP_PART_COUNT,
} sp_shader_part;

// Everything that tells one computation from another. It has no padding.
typedef struct sp_operation {
    sp_op op;
    sp_ref operands[SP_MAX_OPERANDS];
    uint32_t literal; // For a texture operation or a call, its kind.
    uint32_t slot;    // Or a call's target.
    uint32_t index_offset;
    sp_group_variable variable;
    uint8_t sampler;
    uint8_t component; // Or a call's detail.
    int8_t offset[3];
    bool is_buffer;
    bool has_effect;
    uint8_t result_count; // The rows that a texture operation or a call writes.
    sp_shader_part part;  // That has this output or effect.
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

    // These outlast a reset.
    uint32_t max_turns;  // Of a loop that lanes leave at different times, whatever they hold.
    sp_cpu_shader facts; // With no functions.
} sp_graph;

// Starts a zeroed graph, or empties a used one. It keeps `work`.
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

// What the back end is given for a node, but for its rows.
sp_texture_op sp_texture_op_of(const sp_graph *graph, sp_ref ref);
sp_call sp_call_of(const sp_graph *graph, sp_ref ref);

// For the finished graph of a pixel shader.
sp_tinting sp_find_tinting(const sp_graph *graph);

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
    return op >= SP_OP_PHI && op <= SP_OP_ORDERED_CALL;
}

// Whether the back end does it, for the whole batch.
static inline bool sp_is_call(sp_op op)
{
    return op >= SP_OP_ORDERED_TEXTURE && op <= SP_OP_CALL;
}

static inline bool sp_is_texture_call(sp_op op)
{
    return op == SP_OP_TEXTURE || op == SP_OP_ORDERED_TEXTURE;
}

static inline bool sp_is_array_call(const sp_operation *node)
{
    return node->op == SP_OP_ORDERED_CALL && node->literal >= SP_CALL_CLEAR_ELEMENTS;
}

static inline bool sp_has_part(sp_stages stage, sp_shader_part part)
{
    return part == SP_PART_MAIN ||
           stage == (part == SP_PART_POSITION ? SP_STAGE_VERTEX : SP_STAGE_HULL);
}

// The sp_rows that each row takes.
static inline uint32_t sp_row_span(const sp_graph *graph)
{
    return graph->facts.row_span ? (uint32_t)graph->facts.row_span : 1;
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
