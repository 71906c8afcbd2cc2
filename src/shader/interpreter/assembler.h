// What the two halves of sp_assemble_program() share.
#ifndef SP_SHADER_INTERPRETER_ASSEMBLER_H
#define SP_SHADER_INTERPRETER_ASSEMBLER_H

#include "shader/interpreter/program.h"

// What the assembler knows of one node.
typedef struct sp_node_notes {
    sp_place place;  // Where its value is now, once that is known.
    sp_place wanted; // The row that a move or output of its own step copies it to.
    uint32_t use_count;
    uint32_t last_use; // The latest position in the schedule's order that reads it, so far.
    sp_ref product;    // An operand that is computed as part of this node.
    bool is_paired;    // It is another's `product`.
    // For a branch.
    uint32_t open_jump;
    uint32_t loop_start;
    sp_place turns;
} sp_node_notes;

typedef struct sp_assembler {
    const sp_schedule *schedule;
    const sp_node *nodes;
    sp_node_notes *notes;
    sp_lane_instruction *instructions;
    size_t instruction_count;
    size_t instruction_capacity;
    size_t sum_start; // The latest MULTIPLY, which may begin a sum of products.
    sp_lane_call *calls;
    uint32_t call_count;
    uint32_t *literals;
    uint32_t literal_count;
    uint32_t word_count;
    // The schedule's rows are followed by temporary ones, for values that stay within a step.
    uint32_t row_count;
    uint32_t *free_rows;
    uint32_t free_row_count;
    uint32_t *last_reads; // For each of the schedule's rows, as `last_use`.
    bool failed;
} sp_assembler;

static inline sp_place sp_row_place(sp_area area, uint32_t row)
{
    return (sp_place){area, row * (uint32_t)sizeof(sp_row)};
}

// Where a value is. A literal, or a uniform value that has no word yet, gets one.
sp_place sp_place_of(sp_assembler *assembler, sp_ref ref);

// Appends an instruction, in the form that its operands call for.
void sp_add_instruction(sp_assembler *assembler, int op, sp_lane_instruction instruction);

// Appends a copy of a word or a row, or one that fills a row with a word.
void sp_add_copy(sp_assembler *assembler, sp_place to, sp_place from);

// Appends the instruction for a node that only computes, given where its operands are.
void sp_add_computation(sp_assembler *assembler, sp_ref ref, sp_lane_instruction instruction);

// Appends the instructions for the varying nodes of a run.
void sp_assemble_rows(sp_assembler *assembler, const sp_step *step);

#endif
