// Instructions that work on each component alone, as rows of a table.
#ifndef SP_SHADERC_SPIRV_COMPONENTWISE_H
#define SP_SHADERC_SPIRV_COMPONENTWISE_H

#include "shader/ir/functions.h"
#include "shaderc/spirv/reader.h"

enum {
    SP_SWAPPED = 1, // The operands.
    SP_NEGATED = 2, // The result.
};

// Either one operation of the IR, or a function.
typedef struct sp_componentwise {
    const char *operands; // The kind of each; NULL in a row that stands for no instruction.
    sp_ir_op op;
    int variations;
    sp_ir_function *function;
} sp_componentwise;

// Applies a row to the current instruction's operands from `first` on.
void sp_read_componentwise(sp_spirv_reader *reader, const sp_componentwise *row, uint32_t first,
                           sp_parts result);

// An operand that must be at most a matrix of floats.
sp_parts sp_float_argument(const sp_spirv_reader *reader, uint32_t operand);

#endif
