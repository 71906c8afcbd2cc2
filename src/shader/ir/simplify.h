// What sp_ir_add() does to an instruction before it adds it.
#ifndef SP_SHADER_IR_SIMPLIFY_H
#define SP_SHADER_IR_SIMPLIFY_H

#include "shader/ir/ir.h"

#include <string.h>

// Returns a simpler value that equals the instruction's. Otherwise returns 0, and may have put the
// instruction into its usual form.
sp_ir_value sp_ir_simplify(sp_ir_module *module, sp_ir_instruction *instruction);

// The bits that an arithmetic operation gives for constant operands, on every machine alike.
uint32_t sp_ir_evaluate(sp_ir_op op, sp_ir_type type, const uint32_t operands[3]);

static inline uint32_t sp_bits_of_float(float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static inline float sp_float_of_bits(uint32_t bits)
{
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

#endif
