// Functions of floats that are spelled out in simpler operations, once for every back end.
#ifndef SP_SHADER_IR_FUNCTIONS_H
#define SP_SHADER_IR_FUNCTIONS_H

#include "shader/ir/build.h"

// A function of up to three scalars, which are HLSL's arguments in order.
typedef sp_ir_value sp_ir_function(sp_ir_module *module, const sp_ir_value *in);

sp_ir_function sp_ir_acos, sp_ir_asin, sp_ir_atan, sp_ir_ceil, sp_ir_clamp, sp_ir_cosh,
    sp_ir_degrees, sp_ir_exp, sp_ir_fmod, sp_ir_frac, sp_ir_ldexp, sp_ir_lerp, sp_ir_log,
    sp_ir_log10, sp_ir_radians, sp_ir_rcp, sp_ir_saturate, sp_ir_sinh, sp_ir_smoothstep, sp_ir_step,
    sp_ir_tan, sp_ir_tanh;

// These give bools. They test bits, since drivers assume that no float is NaN or infinite.
sp_ir_function sp_ir_isfinite, sp_ir_isinf, sp_ir_isnan;

// The two halves of frexp(): a float from 0.5 to 1 with the sign, and a word. Both are 0 for 0.
sp_ir_function sp_ir_mantissa, sp_ir_exponent;

// These take and give words. The first is of an int.
sp_ir_function sp_ir_int_abs, sp_ir_highest_signed_bit, sp_ir_lowest_bit;

// The word -1, 0 or 1. `less` is the comparison for the value's type.
sp_ir_value sp_ir_sign(sp_ir_module *module, sp_ir_op less, sp_ir_value x);

// Functions of vectors with `count` components. `out` overlaps no operand.
sp_ir_value sp_ir_dot(sp_ir_module *module, const sp_ir_value *a, const sp_ir_value *b, int count);
sp_ir_value sp_ir_length(sp_ir_module *module, const sp_ir_value *v, int count);
void sp_ir_normalize(sp_ir_module *module, const sp_ir_value *v, int count, sp_ir_value *out);
void sp_ir_cross(sp_ir_module *module, const sp_ir_value *a, const sp_ir_value *b,
                 sp_ir_value *out);
void sp_ir_reflect(sp_ir_module *module, const sp_ir_value *incident, const sp_ir_value *normal,
                   int count, sp_ir_value *out);
void sp_ir_refract(sp_ir_module *module, const sp_ir_value *incident, const sp_ir_value *normal,
                   sp_ir_value ratio, int count, sp_ir_value *out);

// Of a square matrix with `size` rows.
sp_ir_value sp_ir_determinant(sp_ir_module *module, const sp_ir_value *matrix, int size);

#endif
