// No call here has two arguments that add instructions, since C leaves their order open, and the
// writers' output must not depend on the compiler that built them.
#include "shader/passes/gpu_arithmetic.h"

#define SIGN_BIT 0x80000000u
#define INFINITY_BITS 0x7f800000u

enum {
    BOTH = SP_GPU_SPIRV | SP_GPU_HLSL,
    HALF_SHIFT = 23 - 10,         // Between the mantissas of a float and a half.
    HALF_BIAS = (127 - 15) << 23, // Between their exponents.
    HALF_SIGN = 0x8000,
    HALF_NAN = 0x7e00,
    HALF_INFINITY = 0x7c00,
    HALF_LEAST_NORMAL = 0x400,
};

typedef sp_ir_value guard(sp_ir_module *m, sp_ir_op op, sp_ir_value a, sp_ir_value b);

static sp_ir_value with_word(sp_ir_module *m, sp_ir_op op, sp_ir_value a, uint32_t b)
{
    return sp_ir_binary(m, op, a, sp_ir_word(m, b));
}

static sp_ir_value with_float(sp_ir_module *m, sp_ir_op op, sp_ir_value a, float b)
{
    return sp_ir_binary(m, op, a, sp_ir_float(m, b));
}

static sp_ir_value replace_if(sp_ir_module *m, sp_ir_value condition, uint32_t bits,
                              sp_ir_value value)
{
    return sp_ir_select(m, condition, sp_ir_constant(m, sp_ir_at(m, value)->type, bits), value);
}

// Tests the bits, since shader compilers assume that no float is NaN.
static sp_ir_value is_number(sp_ir_module *m, sp_ir_value a)
{
    sp_ir_value size = with_word(m, SP_IR_AND, sp_ir_unary(m, SP_IR_AS_WORD, a), ~SIGN_BIT);
    return with_word(m, SP_IR_UINT_LESS, size, INFINITY_BITS + 1);
}

// --- Integers ---

// `sign` is all ones to negate, or zero.
static sp_ir_value apply_sign(sp_ir_module *m, sp_ir_value a, sp_ir_value sign)
{
    return sp_ir_binary(m, SP_IR_INT_SUBTRACT, sp_ir_binary(m, SP_IR_XOR, a, sign), sign);
}

// Vulkan leaves the remainders of negative numbers undefined, and INT_MIN / -1.
static sp_ir_value divide_signed(sp_ir_module *m, sp_ir_op op, sp_ir_value a, sp_ir_value b)
{
    sp_ir_value a_sign = with_word(m, SP_IR_INT_SHIFT_RIGHT, a, 31);
    sp_ir_value b_sign = with_word(m, SP_IR_INT_SHIFT_RIGHT, b, 31);
    a = apply_sign(m, a, a_sign);
    b = apply_sign(m, b, b_sign);
    if (op == SP_IR_INT_REMAINDER) {
        return apply_sign(m, sp_ir_binary(m, SP_IR_UINT_REMAINDER, a, b), a_sign);
    }
    sp_ir_value sign = sp_ir_binary(m, SP_IR_XOR, a_sign, b_sign);
    return apply_sign(m, sp_ir_binary(m, SP_IR_UINT_DIVIDE, a, b), sign);
}

static sp_ir_value divide(sp_ir_module *m, sp_ir_op op, sp_ir_value a, sp_ir_value b)
{
    sp_ir_value by_zero = with_word(m, SP_IR_INT_EQUAL, b, 0);
    b = replace_if(m, by_zero, 1, b);
    bool is_signed = op == SP_IR_INT_DIVIDE || op == SP_IR_INT_REMAINDER;
    sp_ir_value result = is_signed ? divide_signed(m, op, a, b) : sp_ir_binary(m, op, a, b);
    return replace_if(m, by_zero, UINT32_MAX, result);
}

static sp_ir_value shift(sp_ir_module *m, sp_ir_op op, sp_ir_value a, sp_ir_value b)
{
    return sp_ir_binary(m, op, a, with_word(m, SP_IR_AND, b, 31));
}

// Splits a word into fields of 1 bit, then 2 and so on, and adds or swaps each pair of them.
static sp_ir_value combine_fields(sp_ir_module *m, sp_ir_op op, sp_ir_value a, sp_ir_value b)
{
    static const uint32_t lower_fields[] = {0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0xffff};
    (void)b;
    for (int i = 0; i < 5; i++) {
        sp_ir_value lower = with_word(m, SP_IR_AND, a, lower_fields[i]);
        sp_ir_value upper = with_word(m, SP_IR_UINT_SHIFT_RIGHT, a, 1u << i);
        upper = with_word(m, SP_IR_AND, upper, lower_fields[i]);
        if (op == SP_IR_REVERSE_BITS) {
            lower = with_word(m, SP_IR_SHIFT_LEFT, lower, 1u << i);
        }
        a = sp_ir_binary(m, SP_IR_INT_ADD, lower, upper);
    }
    return a;
}

static sp_ir_value highest_bit(sp_ir_module *m, sp_ir_op op, sp_ir_value a, sp_ir_value b)
{
    (void)op;
    for (uint32_t distance = 1; distance < 32; distance *= 2) {
        a = sp_ir_binary(m, SP_IR_OR, a, with_word(m, SP_IR_UINT_SHIFT_RIGHT, a, distance));
    }
    return with_word(m, SP_IR_INT_SUBTRACT, combine_fields(m, SP_IR_COUNT_BITS, a, b), 1);
}

// --- Conversions ---

static sp_ir_value to_integer(sp_ir_module *m, sp_ir_op op, sp_ir_value a, sp_ir_value b)
{
    (void)b;
    bool is_signed = op == SP_IR_TO_INT;
    sp_ir_value limit = sp_ir_float(m, is_signed ? 0x1p31f : 0x1p32f);
    sp_ir_value is_high = sp_ir_binary(m, SP_IR_LESS_EQUAL, limit, a);
    sp_ir_value result = sp_ir_unary(m, op, with_float(m, SP_IR_MAX, a, is_signed ? -0x1p31f : 0));
    result = replace_if(m, is_high, is_signed ? INT32_MAX : UINT32_MAX, result);
    return replace_if(m, sp_ir_unary(m, SP_IR_NOT, is_number(m, a)), 0, result);
}

// Vulkan may flush a half's denormals.
static sp_ir_value from_half(sp_ir_module *m, sp_ir_op op, sp_ir_value a, sp_ir_value b)
{
    (void)op, (void)b;
    sp_ir_value size = with_word(m, SP_IR_AND, a, HALF_SIGN - 1);
    sp_ir_value moved = with_word(m, SP_IR_SHIFT_LEFT, size, HALF_SHIFT);
    sp_ir_value normal = with_word(m, SP_IR_INT_ADD, moved, HALF_BIAS);
    sp_ir_value special = with_word(m, SP_IR_OR, moved, INFINITY_BITS);
    sp_ir_value tiny = sp_ir_unary(m, SP_IR_FROM_UINT, size);
    tiny = sp_ir_unary(m, SP_IR_AS_WORD, with_float(m, SP_IR_MULTIPLY, tiny, 0x1p-24f));
    sp_ir_value bits =
        sp_ir_select(m, with_word(m, SP_IR_UINT_LESS, size, HALF_INFINITY), normal, special);
    bits = sp_ir_select(m, with_word(m, SP_IR_UINT_LESS, size, HALF_LEAST_NORMAL), tiny, bits);
    sp_ir_value sign = with_word(m, SP_IR_SHIFT_LEFT, with_word(m, SP_IR_AND, a, HALF_SIGN), 16);
    return sp_ir_unary(m, SP_IR_AS_FLOAT, sp_ir_binary(m, SP_IR_OR, bits, sign));
}

// Vulkan and OpenGL leave the rounding open.
static sp_ir_value to_half(sp_ir_module *m, sp_ir_op op, sp_ir_value a, sp_ir_value b)
{
    (void)op, (void)b;
    sp_ir_value bits = sp_ir_unary(m, SP_IR_AS_WORD, a);
    sp_ir_value size = with_word(m, SP_IR_AND, bits, ~SIGN_BIT);
    sp_ir_value half = with_word(m, SP_IR_INT_SUBTRACT, size, HALF_BIAS);
    half = with_word(m, SP_IR_UINT_SHIFT_RIGHT, half, HALF_SHIFT);
    half = with_word(m, SP_IR_UINT_MIN, half, HALF_INFINITY - 1);
    sp_ir_value tiny = with_float(m, SP_IR_MULTIPLY, sp_ir_unary(m, SP_IR_ABS, a), 0x1p24f);
    tiny = sp_ir_unary(m, SP_IR_TO_UINT, tiny);
    uint32_t least_normal = HALF_BIAS + (HALF_LEAST_NORMAL << HALF_SHIFT);
    half = sp_ir_select(m, with_word(m, SP_IR_UINT_LESS, size, least_normal), tiny, half);
    half = replace_if(m, with_word(m, SP_IR_INT_EQUAL, size, INFINITY_BITS), HALF_INFINITY, half);
    sp_ir_value sign = with_word(m, SP_IR_UINT_SHIFT_RIGHT, bits, 16);
    half = sp_ir_binary(m, SP_IR_OR, half, with_word(m, SP_IR_AND, sign, HALF_SIGN));
    return replace_if(m, sp_ir_unary(m, SP_IR_NOT, is_number(m, a)), HALF_NAN, half);
}

// --- Floats ---

static sp_ir_value divide_alone(sp_ir_module *m, sp_ir_op op, sp_ir_value a, sp_ir_value b)
{
    (void)op;
    return sp_ir_binary(m, SP_IR_DIVIDE, a, b);
}

static sp_ir_value equal(sp_ir_module *m, sp_ir_op op, sp_ir_value a, sp_ir_value b)
{
    (void)op;
    return a == b ? is_number(m, a) : 0;
}

// Vulkan leaves the angle of the origin undefined.
static sp_ir_value angle(sp_ir_module *m, sp_ir_op op, sp_ir_value y, sp_ir_value x)
{
    sp_ir_value on_axis = with_float(m, SP_IR_EQUAL, y, 0);
    sp_ir_value at_origin = sp_ir_binary(m, SP_IR_AND, on_axis, with_float(m, SP_IR_EQUAL, x, 0));
    return replace_if(m, at_origin, 0, sp_ir_binary(m, op, y, x));
}

sp_ir_value sp_guard_arithmetic(sp_ir_module *module, const sp_ir_instruction *expression,
                                sp_gpu_language language)
{
    // Direct3D itself needs few of these, but Wine turns its shaders into GLSL or SPIR-V, and
    // Wine's compiler has no functions on bits.
    static const struct {
        guard *build;
        unsigned languages;
    } guards[SP_IR_OP_COUNT] = {
        [SP_IR_SHIFT_LEFT] = {shift, BOTH},
        [SP_IR_INT_SHIFT_RIGHT] = {shift, BOTH},
        [SP_IR_UINT_SHIFT_RIGHT] = {shift, BOTH},
        [SP_IR_INT_DIVIDE] = {divide, BOTH},
        [SP_IR_INT_REMAINDER] = {divide, BOTH},
        [SP_IR_UINT_DIVIDE] = {divide, BOTH},
        [SP_IR_UINT_REMAINDER] = {divide, BOTH},
        [SP_IR_COUNT_BITS] = {combine_fields, SP_GPU_HLSL},
        [SP_IR_REVERSE_BITS] = {combine_fields, SP_GPU_HLSL},
        [SP_IR_HIGHEST_BIT] = {highest_bit, SP_GPU_HLSL},
        [SP_IR_FROM_HALF] = {from_half, BOTH},
        [SP_IR_TO_INT] = {to_integer, BOTH},
        [SP_IR_TO_UINT] = {to_integer, BOTH},
        [SP_IR_TO_HALF] = {to_half, BOTH},
        [SP_IR_DIVIDE_SHARED] = {divide_alone, BOTH},
        [SP_IR_EQUAL] = {equal, BOTH},
        [SP_IR_ATAN2] = {angle, BOTH},
    };
    sp_ir_op op = expression->op;
    return guards[op].languages & language
               ? guards[op].build(module, op, expression->operands[0], expression->operands[1])
               : 0;
}
