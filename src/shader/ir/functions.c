#include "shader/ir/functions.h"

#define LOG2_OF_E 1.44269504f
#define LN_OF_2 0.693147181f
#define LOG10_OF_2 0.301029996f
#define DEGREES_IN_RADIAN 57.2957795f
#define RADIANS_IN_DEGREE 0.0174532925f
#define EXPONENT_FIELD 0x7f800000u

static sp_ir_value add(sp_ir_module *module, sp_ir_value a, sp_ir_value b)
{
    return sp_ir_binary(module, SP_IR_ADD, a, b);
}

static sp_ir_value subtract(sp_ir_module *module, sp_ir_value a, sp_ir_value b)
{
    return sp_ir_binary(module, SP_IR_SUBTRACT, a, b);
}

static sp_ir_value multiply(sp_ir_module *module, sp_ir_value a, sp_ir_value b)
{
    return sp_ir_binary(module, SP_IR_MULTIPLY, a, b);
}

static sp_ir_value scale(sp_ir_module *module, sp_ir_value a, float factor)
{
    return multiply(module, a, sp_ir_float(module, factor));
}

static sp_ir_value with_word(sp_ir_module *module, sp_ir_op op, sp_ir_value a, uint32_t bits)
{
    return sp_ir_binary(module, op, a, sp_ir_word(module, bits));
}

// --- Scalars ---

sp_ir_value sp_ir_rcp(sp_ir_module *module, const sp_ir_value *in)
{
    return sp_ir_binary(module, SP_IR_DIVIDE, sp_ir_float(module, 1), in[0]);
}

sp_ir_value sp_ir_ceil(sp_ir_module *module, const sp_ir_value *in)
{
    sp_ir_value below = sp_ir_unary(module, SP_IR_FLOOR, sp_ir_unary(module, SP_IR_NEGATE, in[0]));
    return sp_ir_unary(module, SP_IR_NEGATE, below);
}

sp_ir_value sp_ir_frac(sp_ir_module *module, const sp_ir_value *in)
{
    return subtract(module, in[0], sp_ir_unary(module, SP_IR_FLOOR, in[0]));
}

sp_ir_value sp_ir_fmod(sp_ir_module *module, const sp_ir_value *in)
{
    sp_ir_value quotient = sp_ir_binary(module, SP_IR_DIVIDE, in[0], in[1]);
    sp_ir_value whole = sp_ir_unary(module, SP_IR_TRUNCATE, quotient);
    return subtract(module, in[0], multiply(module, whole, in[1]));
}

sp_ir_value sp_ir_clamp(sp_ir_module *module, const sp_ir_value *in)
{
    return sp_ir_binary(module, SP_IR_MIN, sp_ir_binary(module, SP_IR_MAX, in[0], in[1]), in[2]);
}

sp_ir_value sp_ir_saturate(sp_ir_module *module, const sp_ir_value *in)
{
    sp_ir_value zero = sp_ir_float(module, 0);
    return sp_ir_clamp(module, (sp_ir_value[]){in[0], zero, sp_ir_float(module, 1)});
}

sp_ir_value sp_ir_lerp(sp_ir_module *module, const sp_ir_value *in)
{
    return add(module, in[0], multiply(module, subtract(module, in[1], in[0]), in[2]));
}

sp_ir_value sp_ir_step(sp_ir_module *module, const sp_ir_value *in)
{
    sp_ir_value reached = sp_ir_binary(module, SP_IR_LESS_EQUAL, in[0], in[1]);
    sp_ir_value one = sp_ir_float(module, 1);
    return sp_ir_select(module, reached, one, sp_ir_float(module, 0));
}

sp_ir_value sp_ir_smoothstep(sp_ir_module *module, const sp_ir_value *in)
{
    sp_ir_value width = subtract(module, in[1], in[0]);
    sp_ir_value slope = sp_ir_rcp(module, &width);
    sp_ir_value t = multiply(module, subtract(module, in[2], in[0]), slope);
    t = sp_ir_saturate(module, &t);
    sp_ir_value twice = add(module, t, t);
    sp_ir_value factor = subtract(module, sp_ir_float(module, 3), twice);
    return multiply(module, multiply(module, t, t), factor);
}

sp_ir_value sp_ir_degrees(sp_ir_module *module, const sp_ir_value *in)
{
    return scale(module, in[0], DEGREES_IN_RADIAN);
}

sp_ir_value sp_ir_radians(sp_ir_module *module, const sp_ir_value *in)
{
    return scale(module, in[0], RADIANS_IN_DEGREE);
}

sp_ir_value sp_ir_exp(sp_ir_module *module, const sp_ir_value *in)
{
    return sp_ir_unary(module, SP_IR_EXP2, scale(module, in[0], LOG2_OF_E));
}

sp_ir_value sp_ir_ldexp(sp_ir_module *module, const sp_ir_value *in)
{
    return multiply(module, in[0], sp_ir_unary(module, SP_IR_EXP2, in[1]));
}

sp_ir_value sp_ir_log(sp_ir_module *module, const sp_ir_value *in)
{
    return scale(module, sp_ir_unary(module, SP_IR_LOG2, in[0]), LN_OF_2);
}

sp_ir_value sp_ir_log10(sp_ir_module *module, const sp_ir_value *in)
{
    return scale(module, sp_ir_unary(module, SP_IR_LOG2, in[0]), LOG10_OF_2);
}

sp_ir_value sp_ir_tan(sp_ir_module *module, const sp_ir_value *in)
{
    sp_ir_value sine = sp_ir_unary(module, SP_IR_SIN, in[0]);
    return sp_ir_binary(module, SP_IR_DIVIDE, sine, sp_ir_unary(module, SP_IR_COS, in[0]));
}

// The other short side of a right triangle whose long side is 1.
static sp_ir_value other_leg(sp_ir_module *module, sp_ir_value x)
{
    sp_ir_value one = sp_ir_float(module, 1);
    sp_ir_value less = subtract(module, one, x);
    return sp_ir_unary(module, SP_IR_SQRT, multiply(module, less, add(module, one, x)));
}

sp_ir_value sp_ir_asin(sp_ir_module *module, const sp_ir_value *in)
{
    return sp_ir_binary(module, SP_IR_ATAN2, in[0], other_leg(module, in[0]));
}

sp_ir_value sp_ir_acos(sp_ir_module *module, const sp_ir_value *in)
{
    return sp_ir_binary(module, SP_IR_ATAN2, other_leg(module, in[0]), in[0]);
}

sp_ir_value sp_ir_atan(sp_ir_module *module, const sp_ir_value *in)
{
    return sp_ir_binary(module, SP_IR_ATAN2, in[0], sp_ir_float(module, 1));
}

sp_ir_value sp_ir_sinh(sp_ir_module *module, const sp_ir_value *in)
{
    sp_ir_value rising = sp_ir_exp(module, in);
    return scale(module, subtract(module, rising, sp_ir_rcp(module, &rising)), 0.5f);
}

sp_ir_value sp_ir_cosh(sp_ir_module *module, const sp_ir_value *in)
{
    sp_ir_value rising = sp_ir_exp(module, in);
    return scale(module, add(module, rising, sp_ir_rcp(module, &rising)), 0.5f);
}

// 1 - 2 / (e^2x + 1) stays finite however large x is.
sp_ir_value sp_ir_tanh(sp_ir_module *module, const sp_ir_value *in)
{
    sp_ir_value one = sp_ir_float(module, 1);
    sp_ir_value doubled = scale(module, in[0], 2);
    sp_ir_value divisor = add(module, sp_ir_exp(module, &doubled), one);
    return subtract(module, one,
                    sp_ir_binary(module, SP_IR_DIVIDE, sp_ir_float(module, 2), divisor));
}

// --- Bits ---

static sp_ir_value masked(sp_ir_module *module, sp_ir_value number, uint32_t mask)
{
    return with_word(module, SP_IR_AND, sp_ir_unary(module, SP_IR_AS_WORD, number), mask);
}

sp_ir_value sp_ir_isfinite(sp_ir_module *module, const sp_ir_value *in)
{
    return with_word(module, SP_IR_INT_LESS, masked(module, in[0], INT32_MAX), EXPONENT_FIELD);
}

sp_ir_value sp_ir_isinf(sp_ir_module *module, const sp_ir_value *in)
{
    return with_word(module, SP_IR_INT_EQUAL, masked(module, in[0], INT32_MAX), EXPONENT_FIELD);
}

sp_ir_value sp_ir_isnan(sp_ir_module *module, const sp_ir_value *in)
{
    sp_ir_value size = masked(module, in[0], INT32_MAX);
    return sp_ir_binary(module, SP_IR_INT_LESS, sp_ir_word(module, EXPONENT_FIELD), size);
}

static sp_ir_value unless_zero(sp_ir_module *module, sp_ir_value number, sp_ir_value word)
{
    sp_ir_value is_zero =
        with_word(module, SP_IR_INT_EQUAL, masked(module, number, EXPONENT_FIELD), 0);
    return sp_ir_select(module, is_zero, sp_ir_word(module, 0), word);
}

sp_ir_value sp_ir_mantissa(sp_ir_module *module, const sp_ir_value *in)
{
    const uint32_t bits_of_half = 0x3f000000;
    sp_ir_value bits =
        with_word(module, SP_IR_OR, masked(module, in[0], ~EXPONENT_FIELD), bits_of_half);
    return sp_ir_unary(module, SP_IR_AS_FLOAT, unless_zero(module, in[0], bits));
}

sp_ir_value sp_ir_exponent(sp_ir_module *module, const sp_ir_value *in)
{
    sp_ir_value field = masked(module, in[0], EXPONENT_FIELD);
    field = with_word(module, SP_IR_UINT_SHIFT_RIGHT, field, 23);
    return unless_zero(module, in[0], with_word(module, SP_IR_INT_SUBTRACT, field, 126));
}

static sp_ir_value int_negate(sp_ir_module *module, sp_ir_value x)
{
    return sp_ir_binary(module, SP_IR_INT_SUBTRACT, sp_ir_word(module, 0), x);
}

sp_ir_value sp_ir_int_abs(sp_ir_module *module, const sp_ir_value *in)
{
    return sp_ir_binary(module, SP_IR_INT_MAX, in[0], int_negate(module, in[0]));
}

sp_ir_value sp_ir_highest_signed_bit(sp_ir_module *module, const sp_ir_value *in)
{
    sp_ir_value sign = with_word(module, SP_IR_INT_SHIFT_RIGHT, in[0], 31);
    return sp_ir_unary(module, SP_IR_HIGHEST_BIT, sp_ir_binary(module, SP_IR_XOR, in[0], sign));
}

sp_ir_value sp_ir_lowest_bit(sp_ir_module *module, const sp_ir_value *in)
{
    sp_ir_value alone = sp_ir_binary(module, SP_IR_AND, in[0], int_negate(module, in[0]));
    return sp_ir_unary(module, SP_IR_HIGHEST_BIT, alone);
}

sp_ir_value sp_ir_sign(sp_ir_module *module, sp_ir_op less, sp_ir_value x)
{
    sp_ir_value zero = sp_ir_constant(module, sp_ir_at(module, x)->type, 0);
    sp_ir_value positive = sp_ir_binary(module, less, zero, x);
    sp_ir_value negative = sp_ir_binary(module, less, x, zero);
    sp_ir_value one = sp_ir_word(module, 1);
    sp_ir_value rest = sp_ir_select(module, positive, one, sp_ir_word(module, 0));
    return sp_ir_select(module, negative, sp_ir_word(module, UINT32_MAX), rest);
}

// --- Vectors ---

sp_ir_value sp_ir_dot(sp_ir_module *module, const sp_ir_value *a, const sp_ir_value *b, int count)
{
    sp_ir_value sum = multiply(module, a[0], b[0]);
    for (int i = 1; i < count; i++) {
        sum = add(module, sum, multiply(module, a[i], b[i]));
    }
    return sum;
}

sp_ir_value sp_ir_length(sp_ir_module *module, const sp_ir_value *v, int count)
{
    return count == 1 ? sp_ir_unary(module, SP_IR_ABS, v[0])
                      : sp_ir_unary(module, SP_IR_SQRT, sp_ir_dot(module, v, v, count));
}

void sp_ir_normalize(sp_ir_module *module, const sp_ir_value *v, int count, sp_ir_value *out)
{
    sp_ir_value factor = sp_ir_unary(module, SP_IR_RSQRT, sp_ir_dot(module, v, v, count));
    for (int i = 0; i < count; i++) {
        out[i] = multiply(module, v[i], factor);
    }
}

void sp_ir_cross(sp_ir_module *module, const sp_ir_value *a, const sp_ir_value *b, sp_ir_value *out)
{
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        sp_ir_value first = multiply(module, a[j], b[k]);
        out[i] = subtract(module, first, multiply(module, a[k], b[j]));
    }
}

void sp_ir_reflect(sp_ir_module *module, const sp_ir_value *incident, const sp_ir_value *normal,
                   int count, sp_ir_value *out)
{
    sp_ir_value twice = scale(module, sp_ir_dot(module, incident, normal, count), 2);
    for (int i = 0; i < count; i++) {
        out[i] = subtract(module, incident[i], multiply(module, twice, normal[i]));
    }
}

void sp_ir_refract(sp_ir_module *module, const sp_ir_value *incident, const sp_ir_value *normal,
                   sp_ir_value ratio, int count, sp_ir_value *out)
{
    sp_ir_value zero = sp_ir_float(module, 0);
    sp_ir_value one = sp_ir_float(module, 1);
    sp_ir_value cosine = sp_ir_dot(module, incident, normal, count);
    sp_ir_value sine_squared = subtract(module, one, multiply(module, cosine, cosine));
    sp_ir_value ratio_squared = multiply(module, ratio, ratio);
    sp_ir_value k = subtract(module, one, multiply(module, ratio_squared, sine_squared));
    sp_ir_value passes = sp_ir_binary(module, SP_IR_LESS_EQUAL, zero, k);
    sp_ir_value root = sp_ir_unary(module, SP_IR_SQRT, k);
    sp_ir_value bend = add(module, multiply(module, ratio, cosine), root);
    for (int i = 0; i < count; i++) {
        sp_ir_value along = multiply(module, ratio, incident[i]);
        sp_ir_value passed = subtract(module, along, multiply(module, bend, normal[i]));
        out[i] = sp_ir_select(module, passes, passed, zero);
    }
}

// Expands along row `row`, over the columns that have a bit in `columns`.
static sp_ir_value minor_of(sp_ir_module *module, const sp_ir_value *matrix, int size, int row,
                            unsigned columns)
{
    sp_ir_value sum = sp_ir_float(module, columns ? 0 : 1);
    bool adds = true;
    for (int column = 0; column < size; column++) {
        if (columns >> column & 1) {
            sp_ir_value rest = minor_of(module, matrix, size, row + 1, columns & ~(1u << column));
            sp_ir_value term = multiply(module, matrix[row * size + column], rest);
            sum = sp_ir_binary(module, adds ? SP_IR_ADD : SP_IR_SUBTRACT, sum, term);
            adds = !adds;
        }
    }
    return sum;
}

sp_ir_value sp_ir_determinant(sp_ir_module *module, const sp_ir_value *matrix, int size)
{
    return minor_of(module, matrix, size, 0, (1u << size) - 1);
}
