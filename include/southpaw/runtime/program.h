// A shader as data for the CPU back end's interpreter. Generated code holds it in this form, which
// is plain C11, for compilers that lack the vector extensions of lanes.h.
#ifndef SOUTHPAW_RUNTIME_PROGRAM_H
#define SOUTHPAW_RUNTIME_PROGRAM_H

#include <southpaw/runtime/batch.h>

#define SP_INSTRUCTION_OPERANDS 3
#define SP_CALL_OPERANDS 13

typedef struct sp_place {
    uint32_t area;
    uint32_t offset; // In bytes.
} sp_place;

typedef struct sp_lane_instruction {
    uint32_t code; // The operation, and which of its operands are rows.
    union {
        int32_t distance;
        uint32_t detail;
    };
    sp_place result;
    sp_place operands[SP_INSTRUCTION_OPERANDS];
} sp_lane_instruction;

typedef struct sp_lane_call {
    union { // Without its rows.
        sp_texture_op op;
        sp_call call;
    };
    sp_place operands[SP_CALL_OPERANDS];
} sp_lane_call;

// It serves every instruction set.
typedef struct sp_lane_program {
    const sp_lane_instruction *instructions;
    const sp_lane_call *calls;
    const uint32_t *literals; // The graph's table comes first.
    uint32_t literal_count;
    uint32_t row_count; // In sp_rows.
    uint32_t max_turns;
} sp_lane_program;

// Runs `batch->program`, with the instruction set that `batch->vector_lanes` calls for.
SP_API void sp_interpret_batch(const sp_batch *batch);

#endif
