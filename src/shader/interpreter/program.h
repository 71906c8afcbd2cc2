// What the interpreter runs. An instruction does one operation for a whole batch, so that the cost
// of choosing it is shared by all the lanes.
//
// A varying value is a row. A uniform value is one word, which is spread over a vector where it is
// used, so that it is computed by the same code as a varying one, to the same bits.
#ifndef SP_SHADER_INTERPRETER_PROGRAM_H
#define SP_SHADER_INTERPRETER_PROGRAM_H

#include "base/arena.h"
#include "base/text.h"
#include "shader/lanes/schedule.h"

#include <southpaw/runtime/program.h>

// Pairs of operations that save a trip through memory, in the form of SP_LANE_OPERATIONS. Each
// product is rounded, as it is alone.
// clang-format off
#define SP_PAIRED_OPERATIONS(X)                                                                    \
    X(PRODUCT_PLUS, f, f, f, f, 2, A * B + C)                                                      \
    X(PRODUCT_MINUS, f, f, f, f, 2, A * B - C)                                                     \
    X(MINUS_PRODUCT, f, f, f, f, 2, C - A * B)

// An instruction's operation is one of these, or of SP_LANE_OPERATIONS. a and b are its operands.
typedef enum sp_interpreter_op {
    SP_OP_STOP = SP_OP_COUNT,
    SP_OP_JUMP,        // By `distance` instructions.
    SP_OP_JUMP_UNLESS, // Likewise, if the word a is zero.
    SP_OP_COUNT_TURN,  // Likewise, and also once adding 1 to the result brings it to `max_turns`.
    SP_OP_ANY,         // A word that is not zero if any lane of a is set.
    SP_OP_FILL,        // A row of the word a.
    SP_OP_COPY_FLAT,   // A whole row of the flat input a.
    SP_OP_LOOK_UP,     // The word that lies a words after b.
    SP_OP_READ_BUFFER, // Word a of view `detail`.
    SP_OP_MEASURE,     // `detail` is a view times SP_EXTENT_MEMBERS, plus an sp_extent_member.
    SP_OP_USE_TEXTURE, // These two make the program's call number `detail`.
    SP_OP_MAKE_CALL,
    // The sum of a * b over this instruction and those after it, in order, into the last's result.
    SP_OP_TWO_PRODUCTS,
    SP_OP_THREE_PRODUCTS,
    SP_OP_FOUR_PRODUCTS,
    SP_PAIRED_OPERATIONS(SP_LANE_OPERATION_NAME)
    SP_INTERPRETER_OP_COUNT,
} sp_interpreter_op;
// clang-format on

// An operation has a form for each choice of which operands are rows: bit n is for operand n.
// An instruction's code is its operation times SP_FORMS, plus its form.
enum {
    SP_FORMS = 1 << SP_INSTRUCTION_OPERANDS,
};

// The stretches of memory that values lie in. Those before SP_AREA_WORDS hold rows.
typedef enum sp_area {
    SP_AREA_NONE,
    SP_AREA_SCRATCH,
    SP_AREA_INPUTS,
    SP_AREA_OUTPUTS,
    SP_AREA_SYSTEM,
    SP_AREA_WORDS, // These follow the scratch rows.
    SP_AREA_LITERALS,
    SP_AREA_CONSTANTS, // Plus the slot.
    SP_AREA_COUNT = SP_AREA_CONSTANTS + SP_MAX_CONSTANT_SLOTS,
} sp_area;

_Static_assert(SP_CALL_OPERANDS == SP_MAX_OPERANDS, "a call has room for every operand");

// Makes a schedule's program in the arena, and fills in all of `function` but `run`.
bool sp_assemble_program(const sp_schedule *schedule, sp_arena *arena, sp_cpu_function *function);

// Appends that program to `out` as C, and its member of an sp_cpu_shader to `members`.
bool sp_write_program(const sp_schedule *schedule, const char *symbol, const char *part,
                      sp_text *out, sp_text *members);

// These run `batch->program`.
void sp_interpret_sse2(const sp_batch *batch);
void sp_interpret_avx2(const sp_batch *batch);
void sp_interpret_avx512(const sp_batch *batch);
void sp_interpret_neon(const sp_batch *batch);
void sp_interpret_wasm(const sp_batch *batch);

#endif
