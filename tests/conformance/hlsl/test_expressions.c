// Operators and intrinsics, against the C library and the formulas in HLSL's reference.
#include "probe.h"
#include "tests.h"

#include "expressions.hlsl.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PI 3.14159265358979323846
#define ANY INT64_MIN
#define ORDER(a, b)                                                                                \
    (((a) < (b)) + 2 * ((a) <= (b)) + 4 * ((a) == (b)) + 8 * ((a) != (b)) + 16 * ((a) >= (b)) +    \
     32 * ((a) > (b)))
#define UNUSED __attribute__((unused))

static double compare(double a, double b)
{
    return ORDER(a, b);
}

// Where a quotient is nearly whole, or huge, its rounding decides the remainder.
static double unless_whole(double quotient, double value)
{
    return fabs(quotient - rint(quotient)) < 1e-3 || fabs(quotient) > 100 ? NAN : value;
}

static double mantissa_plus_exponent(double value)
{
    int exponent;
    double mantissa = frexp(value, &exponent);
    return mantissa + exponent;
}

static double smooth(double t)
{
    return t < 0 ? 0 : t > 1 ? 1 : t * t * (3 - 2 * t);
}

static double dot(const double *a, const double *b, int count)
{
    return count == 0 ? 0 : a[0] * b[0] + dot(a + 1, b + 1, count - 1);
}

static double times_column(const double *row, double m[4][4], int column, int count)
{
    return dot(row, (double[]){m[0][column], m[1][column], m[2][column], m[3][column]}, count);
}

static double cross(const double *a, const double *b, int k)
{
    return a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3];
}

static double refract(const double *incident, const double *normal, double ratio, int k)
{
    double cosine = dot(incident, normal, 4);
    double square = 1 - ratio * ratio * (1 - cosine * cosine);
    if (square < 0.01) {
        return square < -0.01 ? 0 : NAN;
    }
    return ratio * incident[k] - (ratio * cosine + sqrt(square)) * normal[k];
}

static double lit(double diffuse, double specular, double power, int k)
{
    double highlight = diffuse < 0 || specular < 0 ? 0 : pow(specular, power);
    return k == 1 ? fmax(diffuse, 0) : k == 2 ? highlight : 1;
}

// Of the top left corner, by expansion along its last row.
static double determinant(double m[4][4], int size)
{
    double sum = size == 0;
    for (int skipped = 0; skipped < size; skipped++) {
        double minor[4][4] = {{0}};
        for (int i = 0; i < (size - 1) * (size - 1); i++) {
            int column = i % (size - 1);
            minor[i / (size - 1)][column] = m[i / (size - 1)][column + (column >= skipped)];
        }
        double term = m[size - 1][skipped] * determinant(minor, size - 1);
        sum += (size + skipped) % 2 ? term : -term;
    }
    return sum;
}

#define CASE(name, low, high, tolerance, hlsl, in_c)                                               \
    static double float_##name(double m[4][4], int k)                                              \
    {                                                                                              \
        UNUSED const double *a = m[0], *b = m[1], *c = m[2], *d = m[3];                            \
        UNUSED double x = a[k], y = b[k], z = c[k];                                                \
        return in_c;                                                                               \
    }
#include "float_cases.inc"
#undef CASE

static const struct float_case {
    const char *name;
    float low;
    float high;
    double tolerance;
    double (*compute)(double m[4][4], int k);
} float_cases[] = {
#define CASE(name, low, high, tolerance, hlsl, in_c) {#name, low, high, tolerance, float_##name},
#include "float_cases.inc"
#undef CASE
};

void test_float_expressions_match_double_precision(void **state)
{
    probe p;
    probe_begin(&p, state, NULL, &expressions_Floats);
    for (size_t which = 0; which < sizeof float_cases / sizeof *float_cases; which++) {
        const struct float_case *test = &float_cases[which];
        uint64_t seed = 1;
        double expected[PROBE_LANES][4];
        for (int lane = 0; lane < PROBE_LANES; lane++) {
            double m[4][4];
            for (int i = 0; i < 16; i++) {
                float value = test_random_between(&seed, test->low, test->high);
                m[i / 4][i % 4] = p.operands[i / 4][lane][i % 4] = value;
            }
            for (int k = 0; k < 4; k++) {
                expected[lane][k] = test->compute(m, k);
            }
        }
        probe_run(&p, (int)which);
        probe_expect(&p, test->name, expected, test->tolerance);
    }
    probe_end(&p);
}

static int64_t limit(int64_t value, int64_t low, int64_t high)
{
    return value < low ? low : value > high ? high : value;
}

static int64_t count_bits(int64_t value)
{
    return value ? value % 2 + count_bits(value / 2) : 0;
}

static int64_t highest_bit(int64_t value)
{
    return value ? highest_bit(value / 2) + 1 : -1;
}

static int64_t reverse_bits(int64_t value)
{
    int64_t reversed = 0;
    for (int bit = 0; bit < 32; bit++) {
        reversed = 2 * reversed + (value >> bit & 1);
    }
    return reversed;
}

static int64_t bits_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static float float_of(int64_t bits)
{
    float value;
    memcpy(&value, &(uint32_t){(uint32_t)bits}, sizeof value);
    return value;
}

static float half_of(int64_t bits)
{
    int exponent = bits >> 10 & 31;
    int fraction = bits & 1023;
    float size = exponent == 0   ? ldexpf(fraction, -24)
                 : exponent < 31 ? ldexpf(1024 + fraction, exponent - 25)
                 : fraction      ? NAN
                                 : INFINITY;
    return bits & 0x8000 ? -size : size;
}

static int64_t saturated(double value, double low, double high)
{
    return isnan(value) ? 0 : (int64_t)fmin(fmax(value, low), high);
}

#define CASE(name, hlsl, in_c)                                                                     \
    static int64_t integer_##name(int64_t u, int64_t v)                                            \
    {                                                                                              \
        UNUSED int64_t i = (int32_t)u, j = (int32_t)v;                                             \
        return in_c;                                                                               \
    }
#include "integer_cases.inc"
#undef CASE

static const struct integer_case {
    const char *name;
    int64_t (*compute)(int64_t u, int64_t v);
} integer_cases[] = {
#define CASE(name, hlsl, in_c) {#name, integer_##name},
#include "integer_cases.inc"
#undef CASE
};

// Every pair of the edge values comes first. The rest are random, and of every length.
static void choose_integers(uint32_t pairs[PROBE_LANES * 4][2])
{
    static const uint32_t edges[] = {
        0,          1,          31,         32,         0x7c00,     0xffff,
        0x41200000, 0x4effffff, 0x4f000000, 0x4f7fffff, 0x4f800000, 0x7f800000,
        0x7fc00000, 0x7fffffff, 0x80000000, 0xcf000000, 0xff800000, 0xffffffff,
    };
    const int count = sizeof edges / sizeof *edges;
    uint64_t seed = 2;
    for (int n = 0; n < PROBE_LANES * 4; n++) {
        for (int side = 0; side < 2; side++) {
            uint32_t shift = n % 2 ? test_random(&seed) % 32 : 0;
            uint32_t random = (uint32_t)((int32_t)test_random(&seed) >> shift);
            pairs[n][side] = n < count * count ? edges[side ? n / count : n % count] : random;
        }
    }
}

void test_integer_expressions_match_exactly(void **state)
{
    probe p;
    uint32_t pairs[PROBE_LANES * 4][2];
    probe_begin(&p, state, NULL, &expressions_Integers);
    choose_integers(pairs);
    for (int n = 0; n < PROBE_LANES * 4; n++) {
        for (int i = 0; i < PROBE_OPERANDS; i++) {
            p.operands[i][n / 4][n % 4] = pairs[n][i / 2] >> (i % 2 ? 0 : 16) & 0xffff;
        }
    }
    for (size_t which = 0; which < 2 * (sizeof integer_cases / sizeof *integer_cases); which++) {
        const struct integer_case *test = &integer_cases[which / 2];
        double expected[PROBE_LANES][4];
        for (int n = 0; n < PROBE_LANES * 4; n++) {
            int64_t whole = test->compute(pairs[n][0], pairs[n][1]);
            expected[n / 4][n % 4] = whole == ANY ? NAN : whole >> (which % 2 * 16) & 0xffff;
        }
        probe_run(&p, (int)which);
        probe_expect(&p, test->name, expected, 0);
    }
    probe_end(&p);
}
