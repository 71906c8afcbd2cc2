// The operations of the graph. Each takes and gives one 32-bit value in each lane.
#ifndef SP_SHADER_LANES_OPERATIONS_H
#define SP_SHADER_LANES_OPERATIONS_H

// Those that only compute, as X(name, result, first, second, third, cost, code). The printer of C
// writes `code` out and the interpreter is compiled from it, so the two give the same bits. It
// calls its operands A, B and C. Types are f, i or u, for sp_vf, sp_vi or sp_vu, and empty for no
// operand.
// clang-format off
#define SP_LANE_OPERATIONS(X)                                                                      \
    X(SPREAD, f, f, , , 0, A) /* A varying copy, for what must be in a row. */                     \
    X(SELECT, f, i, f, f, 1, sp_select(A, B, C))                                                   \
    X(AND, i, i, i, , 1, A & B)                                                                    \
    X(OR, i, i, i, , 1, A | B)                                                                     \
    X(XOR, i, i, i, , 1, A ^ B)                                                                    \
    X(NOT, i, i, , , 1, ~A)                                                                        \
    X(ANY_IN_QUAD, i, i, , , 0, sp_any_in_quad(A))                                                 \
    X(INT_ADD, u, u, u, , 1, A + B)                                                                \
    X(INT_SUBTRACT, u, u, u, , 1, A - B)                                                           \
    X(INT_MULTIPLY, u, u, u, , 2, A * B)                                                           \
    X(SHIFT_LEFT, u, u, u, , 1, A << (B & 31))                                                     \
    X(INT_SHIFT_RIGHT, i, i, i, , 1, A >> (B & 31))                                                \
    X(UINT_SHIFT_RIGHT, u, u, u, , 1, A >> (B & 31))                                               \
    X(INT_DIVIDE, i, i, i, , 50, sp_int_divide(A, B))                                              \
    X(INT_REMAINDER, i, i, i, , 50, sp_int_remainder(A, B))                                        \
    X(UINT_DIVIDE, u, u, u, , 50, sp_uint_divide(A, B))                                            \
    X(UINT_REMAINDER, u, u, u, , 50, sp_uint_remainder(A, B))                                      \
    X(INT_MIN, i, i, i, , 1, sp_min_int(A, B))                                                     \
    X(INT_MAX, i, i, i, , 1, sp_max_int(A, B))                                                     \
    X(UINT_MIN, u, u, u, , 2, sp_uint_min(A, B))                                                   \
    X(UINT_MAX, u, u, u, , 2, sp_uint_max(A, B))                                                   \
    X(INT_EQUAL, i, i, i, , 1, A == B)                                                             \
    X(INT_LESS, i, i, i, , 1, A < B)                                                               \
    X(UINT_LESS, i, u, u, , 1, A < B)                                                              \
    X(COUNT_BITS, u, u, , , 12, sp_count_bits(A))                                                  \
    X(REVERSE_BITS, u, u, , , 20, sp_reverse_bits(A))                                              \
    X(HIGHEST_BIT, u, u, , , 22, sp_highest_bit(A))                                                \
    X(FROM_INT, f, i, , , 1, sp_to_float(A))                                                       \
    X(FROM_UINT, f, u, , , 6, sp_from_uint(A))                                                     \
    X(FROM_HALF, f, u, , , 12, sp_from_half(A))                                                    \
    X(TO_INT, i, f, , , 6, sp_to_int(A))                                                           \
    X(TO_UINT, u, f, , , 10, sp_to_uint(A))                                                        \
    X(TO_HALF, u, f, , , 18, sp_to_half(A))                                                        \
    X(ADD, f, f, f, , 1, A + B)                                                                    \
    X(SUBTRACT, f, f, f, , 1, A - B)                                                               \
    X(MULTIPLY, f, f, f, , 1, A * B)                                                               \
    X(DIVIDE, f, f, f, , 8, A / B)                                                                 \
    X(NEGATE, f, f, , , 1, -A)                                                                     \
    X(ABS, f, f, , , 1, sp_abs(A))                                                                 \
    X(MIN, f, f, f, , 1, sp_min(A, B)) /* These two give B if either is NaN. */                    \
    X(MAX, f, f, f, , 1, sp_max(A, B))                                                             \
    X(EQUAL, i, f, f, , 1, A == B)                                                                 \
    X(LESS, i, f, f, , 1, A < B)                                                                   \
    X(LESS_EQUAL, i, f, f, , 1, A <= B)                                                            \
    X(ROUND, f, f, , , 2, sp_round(A))                                                             \
    X(FLOOR, f, f, , , 2, sp_floor(A))                                                             \
    X(TRUNCATE, f, f, , , 4, sp_truncate(A))                                                       \
    X(SQRT, f, f, , , 10, sp_square_root(A))                                                       \
    X(RSQRT, f, f, , , 16, sp_rsqrt(A))                                                            \
    X(EXP2, f, f, , , 18, sp_exp2(A))                                                              \
    X(LOG2, f, f, , , 22, sp_log2(A))                                                              \
    X(SIN, f, f, , , 22, sp_sine(A))                                                               \
    X(COS, f, f, , , 22, sp_cosine(A))                                                             \
    X(ATAN2, f, f, f, , 40, sp_arctangent(A, B))                                                   \
    X(DDX_COARSE, f, f, , , 3, sp_ddx_coarse(A))                                                   \
    X(DDY_COARSE, f, f, , , 3, sp_ddy_coarse(A))                                                   \
    X(DDX_FINE, f, f, , , 3, sp_ddx_fine(A))                                                       \
    X(DDY_FINE, f, f, , , 3, sp_ddy_fine(A))

#define SP_LANE_OPERATION_NAME(name, ...) SP_OP_##name,

typedef enum sp_op {
    SP_OP_NONE,

    // These are written out wherever they are used, and so take no place in the schedule.
    SP_OP_LITERAL,    // The bits `literal`.
    SP_OP_CONSTANT,   // Word `literal` of constant buffer `slot`.
    SP_OP_INPUT,      // Input row `literal`.
    SP_OP_FLAT_INPUT, // Likewise.
    SP_OP_SYSTEM,     // System row `literal`.

    // These stay in the segment that they were made in.
    SP_OP_PHI,           // Operands: the two moves that set it, and the branch between them.
    SP_OP_MOVE,          // Sets the phi `literal` to its operand as the segment ends.
    SP_OP_BRANCH,        // Ends the segment, testing whether any lane of its operand is set.
    SP_OP_OUTPUT,        // Writes output row `literal`.
    SP_OP_SYSTEM_OUTPUT, // Writes system row `literal`.
    // As the next two, for what has an effect or can see one. They keep their order.
    SP_OP_ORDERED_TEXTURE,
    SP_OP_ORDERED_CALL,

    // The rest depend only on their operands, and may be computed anywhere after them.
    SP_OP_TEXTURE,          // An sp_texture_op. Operands: see sp_call_operand.
    SP_OP_CALL,             // An sp_call, likewise.
    SP_OP_RESULT,           // Result `literal` of any of those four.
    SP_OP_EXTENT,           // The sp_extent_member `literal` of view `slot`.
    SP_OP_BUFFER_WORD,      // The word of view `slot` that the operand numbers. Nothing writes it.
    SP_OP_INDEXED_CONSTANT, // As SP_OP_CONSTANT, with the operand added to the word.
    SP_OP_TABLE,            // Word `literal`, plus the operand, of the graph's table.

    SP_LANE_OPERATIONS(SP_LANE_OPERATION_NAME)
    SP_OP_COUNT,
} sp_op;
// clang-format on

typedef struct sp_op_info {
    // The types of the result and of each operand: 'f', 'i' or 'u' for sp_vf, sp_vi or sp_vu.
    const char *types;
    const char *code; // As in SP_LANE_OPERATIONS; NULL for the others.
    int cost;         // Roughly, in instructions.
} sp_op_info;

extern const sp_op_info sp_ops[SP_OP_COUNT];

#endif
