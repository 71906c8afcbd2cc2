#include "operations.h"

#include <math.h>
#include <string.h>

// Floats stay multiples of 1/256 of at most 8192. Sums of a few of those fit in 24 bits, so it does
// not matter in what order a back end adds, or whether it fuses.
static double exact(double x)
{
    return fabs(x) <= 8192 && x * 256 == floor(x * 256) ? x : NAN;
}

static uint32_t bits(double x)
{
    return (uint32_t)(int64_t)x;
}

static double fit(double x, base to)
{
    if (isnan(x) || to == BASE_FLOAT) {
        return exact(x);
    }
    if (to == BASE_BOOL) {
        return x != 0;
    }
    uint32_t word = bits(x);
    return to == BASE_INT && word >> 31 ? word - 0x1p32 : word;
}

double component_convert(double x, base from, base to)
{
    return from == BASE_FLOAT && to == BASE_UINT && x <= -1 ? NAN : fit(x, to);
}

static double count_bits(const double *x)
{
    int count = 0;
    for (uint32_t word = bits(x[0]); word; word >>= 1) {
        count += (int)(word & 1);
    }
    return count;
}

static double reverse_bits(const double *x)
{
    uint32_t reversed = 0;
    for (int i = 0; i < 32; i++) {
        reversed = reversed << 1 | (bits(x[0]) >> i & 1);
    }
    return reversed;
}

static double first_bit_low(const double *x)
{
    return x[0] ? ilogb(bits(x[0]) & (0 - bits(x[0]))) : -1;
}

// Both of the usual formulas must be exact.
static double interpolate(const double *x)
{
    return exact(x[0] * (1 - x[2])) + exact(x[1] * x[2]);
}

static bool has_quotient(const double *x)
{
    return x[1] != 0 && !(x[0] == INT32_MIN && x[1] == -1);
}

#define FORMULA(name, value)                                                                       \
    static double name(const double *x)                                                            \
    {                                                                                              \
        return value;                                                                              \
    }

FORMULA(add, x[0] + x[1])
FORMULA(subtract, x[0] - x[1])
// Only integers can be so large that a double would lose their product's low bits.
FORMULA(multiply, fabs(x[0] * x[1]) < 0x1p53 ? x[0] * x[1] : (double)(bits(x[0]) * bits(x[1])))
FORMULA(divide, has_quotient(x) ? x[0] / x[1] : NAN)
FORMULA(modulo, has_quotient(x) ? fmod(x[0], x[1]) : NAN)
FORMULA(bit_and, bits(x[0]) & bits(x[1]))
FORMULA(bit_or, bits(x[0]) | bits(x[1]))
FORMULA(bit_xor, bits(x[0]) ^ bits(x[1]))
FORMULA(shift_left, bits(x[0]) << (bits(x[1]) & 31))
FORMULA(shift_right, floor(ldexp(x[0], -(int)(bits(x[1]) & 31))))
FORMULA(less, x[0] < x[1])
FORMULA(less_or_equal, x[0] <= x[1])
FORMULA(greater, x[0] > x[1])
FORMULA(greater_or_equal, x[0] >= x[1])
FORMULA(equal, x[0] == x[1])
FORMULA(unequal, x[0] != x[1])
FORMULA(both, x[0] != 0 && x[1] != 0)
FORMULA(either, x[0] != 0 || x[1] != 0)
FORMULA(negate, -x[0])
FORMULA(complement, ~bits(x[0]))
FORMULA(is_zero, x[0] == 0)
FORMULA(magnitude, fabs(x[0]))
FORMULA(sign, (x[0] > 0) - (x[0] < 0))
FORMULA(least, fmin(x[0], x[1]))
FORMULA(most, fmax(x[0], x[1]))
FORMULA(clamp, fmin(fmax(x[0], x[1]), x[2]))
FORMULA(saturate, fmin(fmax(x[0], 0), 1))
FORMULA(round_down, floor(x[0]))
FORMULA(round_up, ceil(x[0]))
FORMULA(round_to_zero, trunc(x[0]))
FORMULA(round_to_even, nearbyint(x[0]))
FORMULA(fraction, x[0] - floor(x[0]))
FORMULA(multiply_add, exact(x[0] * x[1]) + x[2])

const operation operations[] = {
    {"+", 2, PRECEDENCE_ADD, TAKES_NUMBERS, TRAIT_NONE, add},
    {"-", 2, PRECEDENCE_ADD, TAKES_NUMBERS, TRAIT_NONE, subtract},
    {"*", 2, PRECEDENCE_MULTIPLY, TAKES_NUMBERS, TRAIT_NONE, multiply},
    {"/", 2, PRECEDENCE_MULTIPLY, TAKES_NUMBERS, TRAIT_DIVIDES, divide},
    {"%", 2, PRECEDENCE_MULTIPLY, TAKES_NUMBERS, TRAIT_DIVIDES, modulo},
    {"&", 2, PRECEDENCE_BIT_AND, TAKES_INTEGERS, TRAIT_NONE, bit_and},
    {"|", 2, PRECEDENCE_BIT_OR, TAKES_INTEGERS, TRAIT_NONE, bit_or},
    {"^", 2, PRECEDENCE_BIT_XOR, TAKES_INTEGERS, TRAIT_NONE, bit_xor},
    {"<<", 2, PRECEDENCE_SHIFT, TAKES_INTEGERS, TRAIT_SHIFTS, shift_left},
    {">>", 2, PRECEDENCE_SHIFT, TAKES_INTEGERS, TRAIT_SHIFTS, shift_right},
    {"<", 2, PRECEDENCE_COMPARE, TAKES_NUMBERS, TRAIT_TESTS, less},
    {"<=", 2, PRECEDENCE_COMPARE, TAKES_NUMBERS, TRAIT_TESTS, less_or_equal},
    {">", 2, PRECEDENCE_COMPARE, TAKES_ALL, TRAIT_TESTS, greater},
    {">=", 2, PRECEDENCE_COMPARE, TAKES_NUMBERS, TRAIT_TESTS, greater_or_equal},
    {"==", 2, PRECEDENCE_EQUAL, TAKES_ALL, TRAIT_TESTS, equal},
    {"!=", 2, PRECEDENCE_EQUAL, TAKES_ALL, TRAIT_TESTS, unequal},
    {"&&", 2, PRECEDENCE_AND, TAKES_ALL, TRAIT_TESTS, both},
    {"||", 2, PRECEDENCE_OR, TAKES_ALL, TRAIT_TESTS, either},
    {"-", 1, PRECEDENCE_UNARY, TAKES_NUMBERS, TRAIT_NONE, negate},
    {"~", 1, PRECEDENCE_UNARY, TAKES_INTEGERS, TRAIT_NONE, complement},
    {"!", 1, PRECEDENCE_UNARY, TAKES_ALL, TRAIT_TESTS, is_zero},
    {"abs", 1, PRECEDENCE_POSTFIX, TAKES_SIGNED, TRAIT_NONE, magnitude},
    {"sign", 1, PRECEDENCE_POSTFIX, TAKES_SIGNED, TRAIT_SIGN, sign},
    {"min", 2, PRECEDENCE_POSTFIX, TAKES_NUMBERS, TRAIT_NONE, least},
    {"max", 2, PRECEDENCE_POSTFIX, TAKES_NUMBERS, TRAIT_NONE, most},
    {"clamp", 3, PRECEDENCE_POSTFIX, TAKES_NUMBERS, TRAIT_NONE, clamp},
    {"saturate", 1, PRECEDENCE_POSTFIX, TAKES_FLOAT, TRAIT_NONE, saturate},
    {"floor", 1, PRECEDENCE_POSTFIX, TAKES_FLOAT, TRAIT_NONE, round_down},
    {"ceil", 1, PRECEDENCE_POSTFIX, TAKES_FLOAT, TRAIT_NONE, round_up},
    {"trunc", 1, PRECEDENCE_POSTFIX, TAKES_FLOAT, TRAIT_NONE, round_to_zero},
    {"round", 1, PRECEDENCE_POSTFIX, TAKES_FLOAT, TRAIT_NONE, round_to_even},
    {"frac", 1, PRECEDENCE_POSTFIX, TAKES_FLOAT, TRAIT_NONE, fraction},
    {"fmod", 2, PRECEDENCE_POSTFIX, TAKES_FLOAT, TRAIT_DIVIDES, modulo},
    {"step", 2, PRECEDENCE_POSTFIX, TAKES_FLOAT, TRAIT_NONE, less_or_equal},
    {"lerp", 3, PRECEDENCE_POSTFIX, TAKES_FLOAT, TRAIT_NONE, interpolate},
    {"mad", 3, PRECEDENCE_POSTFIX, TAKES_SIGNED, TRAIT_NONE, multiply_add},
    {"countbits", 1, PRECEDENCE_POSTFIX, TAKES_UINT, TRAIT_NONE, count_bits},
    {"reversebits", 1, PRECEDENCE_POSTFIX, TAKES_UINT, TRAIT_NONE, reverse_bits},
    {"firstbitlow", 1, PRECEDENCE_POSTFIX, TAKES_UINT, TRAIT_NONE, first_bit_low},
};

const int operation_count = sizeof operations / sizeof *operations;

const operation *operation_named(const char *name)
{
    const operation *o = operations;
    while (strcmp(o->name, name) != 0) {
        o++;
    }
    return o;
}

double operation_apply(const operation *o, const double *operands, base result)
{
    for (int i = 0; i < o->arity; i++) {
        if (isnan(operands[i])) {
            return NAN;
        }
    }
    return fit(o->apply(operands), result);
}
