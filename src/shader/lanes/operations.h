// The operations of the graph. Each takes and gives one 32-bit value in each lane.
#ifndef SP_SHADER_LANES_OPERATIONS_H
#define SP_SHADER_LANES_OPERATIONS_H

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

    // The rest depend only on their operands, and may be computed anywhere after them.
    SP_OP_TEXTURE,          // Operands: see sp_texture_operand.
    SP_OP_TEXEL,            // Result `literal` of a texture operation.
    SP_OP_EXTENT,           // Member `literal` of the sp_texture_extent of texture `slot`.
    SP_OP_INDEXED_CONSTANT, // As SP_OP_CONSTANT, with the operand added to the word.
    SP_OP_TABLE,            // Word `literal`, plus the operand, of the graph's table.
    SP_OP_SPREAD,           // A varying copy, for what must be in a row.

    SP_OP_SELECT,
    SP_OP_AND,
    SP_OP_OR,
    SP_OP_XOR,
    SP_OP_NOT,
    SP_OP_ANY_IN_QUAD,

    SP_OP_INT_ADD,
    SP_OP_INT_SUBTRACT,
    SP_OP_INT_MULTIPLY,
    SP_OP_SHIFT_LEFT,
    SP_OP_INT_SHIFT_RIGHT,
    SP_OP_UINT_SHIFT_RIGHT,
    SP_OP_INT_DIVIDE,
    SP_OP_INT_REMAINDER,
    SP_OP_UINT_DIVIDE,
    SP_OP_UINT_REMAINDER,
    SP_OP_INT_MIN,
    SP_OP_INT_MAX,
    SP_OP_UINT_MIN,
    SP_OP_UINT_MAX,
    SP_OP_INT_EQUAL,
    SP_OP_INT_LESS,
    SP_OP_UINT_LESS,
    SP_OP_COUNT_BITS,
    SP_OP_REVERSE_BITS,
    SP_OP_HIGHEST_BIT,

    SP_OP_FROM_INT,
    SP_OP_FROM_UINT,
    SP_OP_FROM_HALF,
    SP_OP_TO_INT,
    SP_OP_TO_UINT,
    SP_OP_TO_HALF,

    SP_OP_ADD,
    SP_OP_SUBTRACT,
    SP_OP_MULTIPLY,
    SP_OP_DIVIDE,
    SP_OP_NEGATE,
    SP_OP_ABS,
    SP_OP_MIN, // The second operand if either is NaN.
    SP_OP_MAX, // Likewise.
    SP_OP_EQUAL,
    SP_OP_LESS,
    SP_OP_LESS_EQUAL,
    SP_OP_ROUND,
    SP_OP_FLOOR,
    SP_OP_TRUNCATE,
    SP_OP_SQRT,
    SP_OP_RSQRT,
    SP_OP_EXP2,
    SP_OP_LOG2,
    SP_OP_SIN,
    SP_OP_COS,
    SP_OP_ATAN2,
    SP_OP_DDX_COARSE,
    SP_OP_DDY_COARSE,
    SP_OP_DDX_FINE,
    SP_OP_DDY_FINE,

    SP_OP_COUNT,
} sp_op;

typedef struct sp_op_info {
    // The types of the result and of each operand: 'f', 'i' or 'u' for sp_vf, sp_vi or sp_vu.
    const char *types;
    const char *code; // C, with a $ for each operand in turn. NULL if the emitter knows better.
    int cost;         // Roughly, in instructions.
} sp_op_info;

extern const sp_op_info sp_ops[SP_OP_COUNT];

#endif
