// The GLSL.std.450 instructions, which HLSL's intrinsics become.
//
// Most are spelled out in simple nodes, so that their uniform parts leave the vector loops.
#include "shaderc/cpu/reader.h"

#include "base/memory.h"

#include <math.h>

#define LOG2_OF_E 1.44269504f
#define LN_OF_2 0.693147181f
#define DEGREES_IN_RADIAN 57.2957795f

enum {
    MAX_MULTIPLIED_POWER = 256
};

// Direct3D's min and max give the operand that is not NaN (3.1.3.1); the nodes give the second.
static sp_ref extreme(sp_graph *graph, sp_op op, sp_ref a, sp_ref b)
{
    if (sp_is_literal(graph, b) && !isnan(sp_number_of(graph, b))) {
        return sp_binary(graph, op, a, b);
    }
    if (sp_is_literal(graph, a) && !isnan(sp_number_of(graph, a))) {
        return sp_binary(graph, op, b, a);
    }
    sp_ref ordered = sp_binary(graph, SP_OP_EQUAL, b, b);
    return sp_choose(graph, ordered, sp_binary(graph, op, a, b), a);
}

static sp_ref clamp(sp_graph *graph, sp_ref x, sp_ref low, sp_ref high)
{
    return extreme(graph, SP_OP_MIN, extreme(graph, SP_OP_MAX, x, low), high);
}

static sp_ref whole_power(sp_graph *graph, sp_ref x, uint32_t exponent)
{
    if (exponent < 2) {
        return exponent == 1 ? x : sp_number(graph, 1);
    }
    sp_ref root = whole_power(graph, x, exponent / 2);
    sp_ref square = sp_multiply(graph, root, root);
    return exponent % 2 ? sp_multiply(graph, square, x) : square;
}

// Like Direct3D's compiler, this multiplies out a whole exponent, so pow(-2, 2) is 4.
static sp_ref power(sp_graph *graph, sp_ref x, sp_ref y)
{
    float exponent = sp_is_literal(graph, y) ? sp_number_of(graph, y) : -1;
    if (exponent >= 0 && exponent <= MAX_MULTIPLIED_POWER && exponent == (float)(int)exponent) {
        return whole_power(graph, x, (uint32_t)exponent);
    }
    return sp_unary(graph, SP_OP_EXP2, sp_multiply(graph, sp_unary(graph, SP_OP_LOG2, x), y));
}

static sp_ref natural_exp(sp_graph *graph, sp_ref x)
{
    return sp_unary(graph, SP_OP_EXP2, sp_scale(graph, x, LOG2_OF_E));
}

// (e^x + e^-x) / 2, or the same with a difference.
static sp_ref hyperbolic(sp_graph *graph, sp_op op, sp_ref x)
{
    sp_ref rising = natural_exp(graph, x);
    return sp_scale(graph, sp_binary(graph, op, rising, sp_reciprocal(graph, rising)), 0.5f);
}

static sp_ref hyperbolic_tangent(sp_graph *graph, sp_ref x)
{
    sp_ref one = sp_number(graph, 1);
    sp_ref divisor = sp_add(graph, natural_exp(graph, sp_scale(graph, x, 2)), one);
    return sp_subtract(graph, one, sp_binary(graph, SP_OP_DIVIDE, sp_number(graph, 2), divisor));
}

// The other short side of a right triangle whose long side is 1.
static sp_ref other_leg(sp_graph *graph, sp_ref x)
{
    sp_ref one = sp_number(graph, 1);
    sp_ref square = sp_multiply(graph, sp_subtract(graph, one, x), sp_add(graph, one, x));
    return sp_unary(graph, SP_OP_SQRT, square);
}

static sp_ref smooth_step(sp_graph *graph, sp_ref low, sp_ref high, sp_ref x)
{
    sp_ref scale = sp_reciprocal(graph, sp_subtract(graph, high, low));
    sp_ref t = sp_multiply(graph, sp_subtract(graph, x, low), scale);
    t = clamp(graph, t, SP_ZERO, sp_number(graph, 1));
    sp_ref factor = sp_subtract(graph, sp_number(graph, 3), sp_add(graph, t, t));
    return sp_multiply(graph, sp_multiply(graph, t, t), factor);
}

// Masks are -1 or 0, so their difference is the sign.
static sp_ref sign_as_int(sp_graph *graph, sp_op less, sp_ref x)
{
    sp_ref negative = sp_binary(graph, less, x, SP_ZERO);
    return sp_binary(graph, SP_OP_INT_SUBTRACT, negative, sp_binary(graph, less, SP_ZERO, x));
}

static sp_ref apply_to_ints(sp_graph *graph, enum GLSLstd450 which, sp_ref x, sp_ref y, sp_ref z)
{
    switch (which) {
    case GLSLstd450SAbs:
        return sp_binary(graph, SP_OP_INT_MAX, x, sp_binary(graph, SP_OP_INT_SUBTRACT, SP_ZERO, x));
    case GLSLstd450SSign:
        return sign_as_int(graph, SP_OP_INT_LESS, x);
    case GLSLstd450SClamp:
        return sp_binary(graph, SP_OP_INT_MIN, sp_binary(graph, SP_OP_INT_MAX, x, y), z);
    case GLSLstd450UClamp:
        return sp_binary(graph, SP_OP_UINT_MIN, sp_binary(graph, SP_OP_UINT_MAX, x, y), z);
    case GLSLstd450FindILsb:
        y = sp_binary(graph, SP_OP_INT_SUBTRACT, SP_ZERO, x);
        return sp_unary(graph, SP_OP_HIGHEST_BIT, sp_and(graph, x, y));
    case GLSLstd450FindSMsb:
        y = sp_binary(graph, SP_OP_INT_LESS, x, SP_ZERO);
        return sp_unary(graph, SP_OP_HIGHEST_BIT, sp_binary(graph, SP_OP_XOR, x, y));
    default:
        return SP_UNDEFINED;
    }
}

static sp_ref apply_transcendental(sp_graph *graph, enum GLSLstd450 which, sp_ref x, sp_ref y)
{
    switch (which) {
    case GLSLstd450Tan:
        y = sp_unary(graph, SP_OP_COS, x);
        return sp_binary(graph, SP_OP_DIVIDE, sp_unary(graph, SP_OP_SIN, x), y);
    case GLSLstd450Asin:
        return sp_binary(graph, SP_OP_ATAN2, x, other_leg(graph, x));
    case GLSLstd450Acos:
        return sp_binary(graph, SP_OP_ATAN2, other_leg(graph, x), x);
    case GLSLstd450Atan:
        return sp_binary(graph, SP_OP_ATAN2, x, sp_number(graph, 1));
    case GLSLstd450Sinh:
        return hyperbolic(graph, SP_OP_SUBTRACT, x);
    case GLSLstd450Cosh:
        return hyperbolic(graph, SP_OP_ADD, x);
    case GLSLstd450Tanh:
        return hyperbolic_tangent(graph, x);
    case GLSLstd450Pow:
        return power(graph, x, y);
    case GLSLstd450Exp:
        return natural_exp(graph, x);
    case GLSLstd450Log:
        return sp_scale(graph, sp_unary(graph, SP_OP_LOG2, x), LN_OF_2);
    default:
        return SP_UNDEFINED;
    }
}

static sp_ref apply_to_floats(sp_graph *graph, enum GLSLstd450 which, sp_ref x, sp_ref y, sp_ref z)
{
    switch (which) {
    case GLSLstd450FSign:
        return sp_unary(graph, SP_OP_FROM_INT, sign_as_int(graph, SP_OP_LESS, x));
    case GLSLstd450Ceil:
        x = sp_unary(graph, SP_OP_FLOOR, sp_unary(graph, SP_OP_NEGATE, x));
        return sp_unary(graph, SP_OP_NEGATE, x);
    case GLSLstd450Fract:
        return sp_subtract(graph, x, sp_unary(graph, SP_OP_FLOOR, x));
    case GLSLstd450Radians:
        return sp_scale(graph, x, 1 / DEGREES_IN_RADIAN);
    case GLSLstd450Degrees:
        return sp_scale(graph, x, DEGREES_IN_RADIAN);
    case GLSLstd450FMin:
    case GLSLstd450NMin:
        return extreme(graph, SP_OP_MIN, x, y);
    case GLSLstd450FMax:
    case GLSLstd450NMax:
        return extreme(graph, SP_OP_MAX, x, y);
    case GLSLstd450FClamp:
    case GLSLstd450NClamp:
        return clamp(graph, x, y, z);
    case GLSLstd450FMix:
        return sp_add(graph, x, sp_multiply(graph, sp_subtract(graph, y, x), z));
    case GLSLstd450Step:
        x = sp_binary(graph, SP_OP_LESS_EQUAL, x, y);
        return sp_and(graph, x, sp_number(graph, 1));
    case GLSLstd450SmoothStep:
        return smooth_step(graph, x, y, z);
    case GLSLstd450Fma:
        return sp_add(graph, sp_multiply(graph, x, y), z);
    case GLSLstd450Ldexp:
        return sp_multiply(graph, x,
                           sp_unary(graph, SP_OP_EXP2, sp_unary(graph, SP_OP_FROM_INT, y)));
    default:
        return SP_UNDEFINED;
    }
}

// SP_UNDEFINED if the instruction does not work on each component alone.
static sp_ref apply(sp_graph *graph, enum GLSLstd450 which, sp_ref x, sp_ref y, sp_ref z)
{
    static const sp_op direct_ops[GLSLstd450Count] = {
        [GLSLstd450Round] = SP_OP_ROUND,
        [GLSLstd450RoundEven] = SP_OP_ROUND,
        [GLSLstd450Trunc] = SP_OP_TRUNCATE,
        [GLSLstd450FAbs] = SP_OP_ABS,
        [GLSLstd450Floor] = SP_OP_FLOOR,
        [GLSLstd450Sin] = SP_OP_SIN,
        [GLSLstd450Cos] = SP_OP_COS,
        [GLSLstd450Atan2] = SP_OP_ATAN2,
        [GLSLstd450Exp2] = SP_OP_EXP2,
        [GLSLstd450Log2] = SP_OP_LOG2,
        [GLSLstd450Sqrt] = SP_OP_SQRT,
        [GLSLstd450InverseSqrt] = SP_OP_RSQRT,
        [GLSLstd450UMin] = SP_OP_UINT_MIN,
        [GLSLstd450SMin] = SP_OP_INT_MIN,
        [GLSLstd450UMax] = SP_OP_UINT_MAX,
        [GLSLstd450SMax] = SP_OP_INT_MAX,
        [GLSLstd450FindUMsb] = SP_OP_HIGHEST_BIT,
    };
    sp_op op = direct_ops[which];
    if (op != SP_OP_NONE) {
        return sp_ops[op].types[2] ? sp_binary(graph, op, x, y) : sp_unary(graph, op, x);
    }
    sp_ref result = apply_to_floats(graph, which, x, y, z);
    result = result ? result : apply_transcendental(graph, which, x, y);
    return result ? result : apply_to_ints(graph, which, x, y, z);
}

static sp_ref length(sp_graph *graph, sp_value v)
{
    return v.count == 1 ? sp_unary(graph, SP_OP_ABS, v.nodes[0])
                        : sp_unary(graph, SP_OP_SQRT, sp_dot(graph, v, v));
}

// Expands along column `column`, over the rows that have a bit in `rows`.
static sp_ref determinant(sp_graph *graph, sp_value m, uint32_t size, uint32_t column,
                          uint32_t rows)
{
    sp_ref sum = rows ? SP_ZERO : sp_number(graph, 1);
    bool adds = true;
    for (uint32_t row = 0; row < size; row++) {
        if (rows >> row & 1) {
            sp_ref minor = determinant(graph, m, size, column + 1, rows & ~(1u << row));
            sp_ref term = sp_multiply(graph, sp_part(m, column * size + row), minor);
            sum = sp_binary(graph, adds ? SP_OP_ADD : SP_OP_SUBTRACT, sum, term);
            adds = !adds;
        }
    }
    return sum;
}

static sp_ref cross(sp_graph *graph, sp_value a, sp_value b, uint32_t i)
{
    uint32_t j = (i + 1) % 3;
    uint32_t k = (i + 2) % 3;
    sp_ref first = sp_multiply(graph, sp_part(a, j), sp_part(b, k));
    return sp_subtract(graph, first, sp_multiply(graph, sp_part(a, k), sp_part(b, j)));
}

static sp_ref refract(sp_graph *graph, sp_value incident, sp_value normal, sp_ref ratio, uint32_t i)
{
    sp_ref one = sp_number(graph, 1);
    sp_ref cosine = sp_dot(graph, incident, normal);
    sp_ref sine_squared = sp_subtract(graph, one, sp_multiply(graph, cosine, cosine));
    sp_ref ratio_squared = sp_multiply(graph, ratio, ratio);
    sp_ref k = sp_subtract(graph, one, sp_multiply(graph, ratio_squared, sine_squared));
    sp_ref root = sp_unary(graph, SP_OP_SQRT, k);
    sp_ref bend = sp_add(graph, sp_multiply(graph, ratio, cosine), root);
    sp_ref along = sp_multiply(graph, ratio, sp_part(incident, i));
    sp_ref passed = sp_subtract(graph, along, sp_multiply(graph, bend, sp_part(normal, i)));
    return sp_and(graph, sp_binary(graph, SP_OP_LESS_EQUAL, SP_ZERO, k), passed);
}

// The fraction in [0.5, 1), or the exponent that goes with it. Both are 0 for 0.
static sp_ref split_exponent(sp_graph *graph, sp_ref x, bool wants_exponent)
{
    sp_ref field = sp_and(graph, x, sp_bits(graph, 0x7f800000));
    sp_ref normal = sp_not(graph, sp_binary(graph, SP_OP_INT_EQUAL, field, SP_ZERO));
    if (wants_exponent) {
        field = sp_binary(graph, SP_OP_UINT_SHIFT_RIGHT, field, sp_bits(graph, 23));
        return sp_and(graph, normal, sp_binary(graph, SP_OP_INT_ADD, field, sp_bits(graph, -126u)));
    }
    x = sp_binary(graph, SP_OP_XOR, x, field);
    return sp_and(graph, normal, sp_binary(graph, SP_OP_OR, x, sp_number(graph, 0.5f)));
}

static sp_ref pack_halves(sp_graph *graph, sp_value pair)
{
    sp_ref high = sp_unary(graph, SP_OP_TO_HALF, sp_part(pair, 1));
    high = sp_binary(graph, SP_OP_SHIFT_LEFT, high, sp_bits(graph, 16));
    return sp_binary(graph, SP_OP_OR, high, sp_unary(graph, SP_OP_TO_HALF, sp_part(pair, 0)));
}

// Scalar `i` of the result. The graph merges the work that components have in common.
static sp_ref apply_to_vectors(sp_graph *graph, enum GLSLstd450 which, const sp_value *in,
                               uint32_t i)
{
    sp_ref x = sp_part(in[0], i);
    sp_ref parts[SP_MAX_SMALL_WIDTH];
    uint32_t size = in[0].count == 16 ? 4 : in[0].count == 9 ? 3 : 2;
    switch (which) {
    case GLSLstd450Length:
        return length(graph, in[0]);
    case GLSLstd450Distance:
        for (uint32_t k = 0; k < in[0].count; k++) {
            parts[k] = sp_subtract(graph, in[0].nodes[k], sp_part(in[1], k));
        }
        return length(graph, (sp_value){parts, in[0].count});
    case GLSLstd450Normalize:
        return sp_multiply(graph, x, sp_unary(graph, SP_OP_RSQRT, sp_dot(graph, in[0], in[0])));
    case GLSLstd450Cross:
        return cross(graph, in[0], in[1], i);
    case GLSLstd450Reflect:
        parts[0] = sp_scale(graph, sp_dot(graph, in[0], in[1]), 2);
        return sp_subtract(graph, x, sp_multiply(graph, parts[0], sp_part(in[1], i)));
    case GLSLstd450Refract:
        return refract(graph, in[0], in[1], sp_part(in[2], 0), i);
    case GLSLstd450FaceForward:
        parts[0] = sp_binary(graph, SP_OP_LESS, sp_dot(graph, in[1], in[2]), SP_ZERO);
        return sp_choose(graph, parts[0], x, sp_unary(graph, SP_OP_NEGATE, x));
    case GLSLstd450Determinant:
        return determinant(graph, in[0], size, 0, (1u << size) - 1);
    case GLSLstd450PackHalf2x16:
        return pack_halves(graph, in[0]);
    case GLSLstd450UnpackHalf2x16:
        x = sp_binary(graph, SP_OP_UINT_SHIFT_RIGHT, x, sp_bits(graph, 16 * i));
        return sp_unary(graph, SP_OP_FROM_HALF, x);
    case GLSLstd450Modf:
    case GLSLstd450ModfStruct:
        if (i < in[0].count) {
            return sp_subtract(graph, x, sp_unary(graph, SP_OP_TRUNCATE, x));
        }
        return sp_unary(graph, SP_OP_TRUNCATE, sp_part(in[0], i - in[0].count));
    case GLSLstd450Frexp:
    case GLSLstd450FrexpStruct:
        return i < in[0].count ? split_exponent(graph, x, false)
                               : split_exponent(graph, sp_part(in[0], i - in[0].count), true);
    default:
        return apply(graph, which, x, sp_part(in[1], i), sp_part(in[2], i));
    }
}

static void store_second_result(sp_reader *reader, enum GLSLstd450 which, const sp_value *in)
{
    sp_ref second[SP_MAX_SMALL_WIDTH];
    for (uint32_t i = 0; i < in[0].count; i++) {
        second[i] = apply_to_vectors(reader->graph, which, in, in[0].count + i);
    }
    sp_store(reader, sp_operand(reader->at, 3), (sp_value){second, in[0].count});
}

bool sp_read_intrinsic(sp_reader *reader)
{
    const sp_instruction *at = reader->at;
    uint32_t which = sp_operand(at, 1);
    if (at->op != SpvOpExtInst || which >= GLSLstd450Count) {
        return false;
    }
    sp_value in[3] = {0};
    for (uint32_t i = 0; i + 2 < at->operand_count && i < SP_COUNT_OF(in); i++) {
        in[i] = sp_argument(reader, i + 2);
    }
    if (in[0].count > SP_MAX_SMALL_WIDTH) {
        sp_reader_malformed(reader);
    } else if (which == GLSLstd450Modf || which == GLSLstd450Frexp) {
        store_second_result(reader, (enum GLSLstd450)which, in);
    }
    uint32_t count;
    sp_ref *result = sp_define(reader, &count);
    for (uint32_t i = 0; result && i < count; i++) {
        result[i] = apply_to_vectors(reader->graph, (enum GLSLstd450)which, in, i);
    }
    return !result || result[0] != SP_UNDEFINED;
}
