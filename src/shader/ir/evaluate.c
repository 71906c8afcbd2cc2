// Arithmetic on constants. Numbers in brackets are sections of the Direct3D 11.3 Functional
// Specification.
#include "shader/ir/simplify.h"

#include <southpaw/math.h>

#define SIGN_BIT 0x80000000u
#define INFINITY_BITS 0x7f800000u
#define NAN_BITS 0x7fc00000u

static uint32_t size_of(uint32_t bits)
{
    return bits & SIGN_BIT ? 0 - bits : bits;
}

static uint32_t divide_signed(uint32_t a, uint32_t b)
{
    uint32_t size = size_of(a) / size_of(b);
    return (a ^ b) & SIGN_BIT ? 0 - size : size;
}

static uint32_t evaluate_bits(sp_ir_op op, uint32_t a)
{
    uint32_t result = op == SP_IR_HIGHEST_BIT ? UINT32_MAX : 0;
    for (uint32_t bit = 0; bit < 32; bit++) {
        if (a >> bit & 1) {
            result = op == SP_IR_COUNT_BITS    ? result + 1
                     : op == SP_IR_HIGHEST_BIT ? bit
                                               : result | SIGN_BIT >> bit;
        }
    }
    return result;
}

static uint32_t evaluate_words(sp_ir_op op, uint32_t a, uint32_t b)
{
    bool less = (int32_t)a < (int32_t)b;
    switch (op) {
    case SP_IR_INT_ADD:
        return a + b;
    case SP_IR_INT_SUBTRACT:
        return a - b;
    case SP_IR_INT_MULTIPLY:
        return a * b;
    case SP_IR_SHIFT_LEFT:
        return a << (b & 31);
    case SP_IR_INT_SHIFT_RIGHT:
        return a & SIGN_BIT ? ~(~a >> (b & 31)) : a >> (b & 31);
    case SP_IR_UINT_SHIFT_RIGHT:
        return a >> (b & 31);
    case SP_IR_INT_DIVIDE:
        return b ? divide_signed(a, b) : UINT32_MAX;
    case SP_IR_INT_REMAINDER:
        return b ? a - divide_signed(a, b) * b : UINT32_MAX;
    case SP_IR_UINT_DIVIDE:
        return b ? a / b : UINT32_MAX;
    case SP_IR_UINT_REMAINDER:
        return b ? a % b : UINT32_MAX;
    case SP_IR_INT_MIN:
        return less ? a : b;
    case SP_IR_INT_MAX:
        return less ? b : a;
    case SP_IR_UINT_MIN:
        return a < b ? a : b;
    case SP_IR_UINT_MAX:
        return a < b ? b : a;
    case SP_IR_INT_EQUAL:
        return a == b;
    case SP_IR_INT_LESS:
        return less;
    case SP_IR_UINT_LESS:
        return a < b;
    default:
        return evaluate_bits(op, a);
    }
}

// Arithmetic flushes denormals to zero, both coming in and going out (D3D11.3, 3.1.3.1).
static float flushed(uint32_t bits)
{
    return sp_float_of_bits(bits & INFINITY_BITS ? bits : bits & SIGN_BIT);
}

static uint32_t from_half(uint32_t half)
{
    uint32_t size = half & 0x7fff;
    uint32_t bits = size >= 0x7c00  ? INFINITY_BITS | size << 13
                    : size >= 0x400 ? (size << 13) + ((127 - 15) << 23)
                                    : sp_bits_of_float((float)size * 0x1p-24f);
    return bits | (half & 0x8000) << 16;
}

// Only infinity becomes infinity (D3D11.3, 3.2.2).
static uint32_t to_half(uint32_t bits)
{
    uint32_t size = bits & ~SIGN_BIT;
    if (size > INFINITY_BITS) {
        return 0x7e00;
    }
    float number = sp_float_of_bits(size);
    uint32_t half = size == INFINITY_BITS ? 0x7c00
                    : number >= 65504     ? 0x7bff
                    : number >= 0x1p-14f  ? (size >> 13) - ((127 - 15) << 10)
                                          : (uint32_t)(number * 0x1p24f);
    return half | (bits >> 16 & 0x8000);
}

static uint32_t convert(sp_ir_op op, uint32_t bits)
{
    float number = sp_float_of_bits(bits);
    switch (op) {
    case SP_IR_FROM_INT:
        return sp_bits_of_float((float)(int32_t)bits);
    case SP_IR_FROM_UINT:
        return sp_bits_of_float((float)bits);
    case SP_IR_FROM_HALF:
        return from_half(bits);
    case SP_IR_TO_INT:
        return isnan(number)        ? 0
               : number >= 0x1p31f  ? INT32_MAX
               : number <= -0x1p31f ? SIGN_BIT
                                    : (uint32_t)(int32_t)number;
    case SP_IR_TO_UINT:
        return number >= 0x1p32f ? UINT32_MAX : number > 0 ? (uint32_t)number : 0;
    case SP_IR_TO_HALF:
        return to_half(bits);
    default:
        return bits;
    }
}

static float round_to_even(float a)
{
    float below = floorf(a);
    bool up = a - below > 0.5f || (a - below == 0.5f && floorf(below / 2) != below / 2);
    return copysignf(below + (float)up, a);
}

// Exact for powers of two.
static float binary_logarithm(float a)
{
    const double log2_of_e = 1.4426950408889634;
    if (!(a > 0) || isinf(a)) {
        return a == 0 ? -INFINITY : a > 0 ? a : NAN;
    }
    int exponent;
    float mantissa = frexpf(a, &exponent);
    if (mantissa < 0.75f) {
        mantissa *= 2;
        exponent--;
    }
    return (float)(exponent + sp_ln(mantissa) * log2_of_e);
}

static float evaluate_floats(sp_ir_op op, float a, float b)
{
    switch (op) {
    case SP_IR_ADD:
        return a + b;
    case SP_IR_SUBTRACT:
        return a - b;
    case SP_IR_MULTIPLY:
        return a * b;
    case SP_IR_DIVIDE:
    case SP_IR_DIVIDE_SHARED:
        return a / b;
    case SP_IR_MIN:
        return a < b || isnan(b) ? a : b;
    case SP_IR_MAX:
        return a > b || isnan(b) ? a : b;
    case SP_IR_ROUND:
        return round_to_even(a);
    case SP_IR_FLOOR:
        return floorf(a);
    case SP_IR_TRUNCATE:
        return truncf(a);
    case SP_IR_SQRT:
        return sqrtf(a);
    case SP_IR_RSQRT:
        return (float)(1 / sqrt((double)a));
    case SP_IR_EXP2:
        return sp_pow(2, a);
    case SP_IR_LOG2:
        return binary_logarithm(a);
    case SP_IR_POWER:
        return sp_pow(a, b);
    case SP_IR_SIN:
        return sp_sin(a);
    case SP_IR_COS:
        return sp_cos(a);
    case SP_IR_ATAN2:
        return sp_atan2(a, b);
    default:
        return 0; // A constant's derivative.
    }
}

uint32_t sp_ir_evaluate(sp_ir_op op, sp_ir_type type, const uint32_t operands[3])
{
    uint32_t a = operands[0];
    uint32_t b = operands[1];
    switch (op) {
    case SP_IR_SELECT:
        return a ? b : operands[2];
    case SP_IR_AND:
        return a & b;
    case SP_IR_OR:
        return a | b;
    case SP_IR_XOR:
        return a ^ b;
    case SP_IR_NOT:
        return type == SP_IR_BOOL ? !a : ~a;
    case SP_IR_NEGATE:
        return a ^ SIGN_BIT;
    case SP_IR_ABS:
        return a & ~SIGN_BIT;
    case SP_IR_EQUAL:
        return flushed(a) == flushed(b);
    case SP_IR_LESS:
        return flushed(a) < flushed(b);
    case SP_IR_LESS_EQUAL:
        return flushed(a) <= flushed(b);
    default:
        break;
    }
    if (op <= SP_IR_TO_HALF) {
        return op <= SP_IR_HIGHEST_BIT ? evaluate_words(op, a, b) : convert(op, a);
    }
    float result = evaluate_floats(op, flushed(a), flushed(b));
    return isnan(result) ? NAN_BITS : sp_bits_of_float(flushed(sp_bits_of_float(result)));
}
