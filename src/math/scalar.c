// Elementary functions from +, -, *, / and sqrt, which IEEE 754 makes the same everywhere. Each is
// a Taylor series over a reduced range, in double precision, so that rounding to float hides its
// error.
#include <southpaw/math.h>

#include "base/memory.h"

static const double PI = 3.14159265358979323846;
static const double LN_2 = 0.69314718055994530942;

#define POLYNOMIAL(x, coefficients) polynomial(x, coefficients, SP_COUNT_OF(coefficients))

static double polynomial(double x, const double *coefficients, size_t count)
{
    double sum = coefficients[count - 1];
    for (size_t i = count - 1; i-- > 0;) {
        sum = sum * x + coefficients[i];
    }
    return sum;
}

// sin(angle + quarter_turns * pi / 2).
static double sine_after(double angle, int quarter_turns)
{
    static const double SINE[] = {1,           -1.0 / 6,     1.0 / 120,
                                  -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800};
    static const double COSINE[] = {1,           -1.0 / 2,       1.0 / 24,       -1.0 / 720,
                                    1.0 / 40320, -1.0 / 3628800, 1.0 / 479001600};
    // The high part has 33 bits, so its product with a count below 2^20 is exact.
    static const double QUARTER_HIGH = 0x1.921fb544p0;
    static const double QUARTER_LOW = 0x1.0b4611a626331p-34;

    if (!isfinite(angle)) {
        return NAN;
    }
    if (fabs(angle) > 1e6) {
        angle = fmod(angle, 2 * PI);
    }
    int quarters = (int)(angle * (2 / PI) + (angle < 0 ? -0.5 : 0.5));
    double rest = angle - quarters * QUARTER_HIGH - quarters * QUARTER_LOW;
    unsigned quadrant = (unsigned)(quarters + quarter_turns);
    double square = rest * rest;
    double value = quadrant & 1 ? POLYNOMIAL(square, COSINE) : rest * POLYNOMIAL(square, SINE);
    return quadrant & 2 ? -value : value;
}

// For a slope from 0 to 1. Halving the angle twice brings the slope below 0.2.
static double arctangent(double slope)
{
    static const double SERIES[] = {1, -1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13};
    for (int i = 0; i < 2; i++) {
        slope /= 1 + sqrt(1 + slope * slope);
    }
    return 4 * slope * POLYNOMIAL(slope * slope, SERIES);
}

static double angle_of(double y, double x)
{
    double rise = fabs(y);
    double run = fabs(x);
    if (rise == 0 && run == 0) {
        return 0;
    }
    double angle = PI / 4;
    if (rise != run) {
        angle = rise < run ? arctangent(rise / run) : PI / 2 - arctangent(run / rise);
    }
    return copysign(x < 0 ? PI - angle : angle, y);
}

static double exponential(double x)
{
    static const double SERIES[] = {1,         1,         1.0 / 2,    1.0 / 6,     1.0 / 24,
                                    1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880};
    if (isnan(x)) {
        return NAN;
    }
    if (fabs(x) > 200) {
        return x > 0 ? INFINITY : 0;
    }
    double doublings = floor(x / LN_2 + 0.5);
    return ldexp(POLYNOMIAL(x - doublings * LN_2, SERIES), (int)doublings);
}

// ln x = 2 artanh((x - 1) / (x + 1)).
static double logarithm(double x)
{
    static const double SERIES[] = {1, 1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13};
    if (!(x > 0)) {
        return x == 0 ? -INFINITY : NAN;
    }
    if (isinf(x)) {
        return x;
    }
    int exponent;
    double fraction = frexp(x, &exponent);
    if (fraction < 0.7) {
        fraction *= 2;
        exponent--;
    }
    double ratio = (fraction - 1) / (fraction + 1);
    return exponent * LN_2 + 2 * ratio * POLYNOMIAL(ratio * ratio, SERIES);
}

float sp_sin(float angle)
{
    return (float)sine_after(angle, 0);
}

float sp_cos(float angle)
{
    return (float)sine_after(angle, 1);
}

float sp_tan(float angle)
{
    return (float)(sine_after(angle, 0) / sine_after(angle, 1));
}

float sp_asin(float sine)
{
    double y = sp_clamp(sine, -1, 1);
    return (float)angle_of(y, sqrt(1 - y * y));
}

float sp_acos(float cosine)
{
    double x = sp_clamp(cosine, -1, 1);
    return (float)angle_of(sqrt(1 - x * x), x);
}

float sp_atan2(float y, float x)
{
    return (float)angle_of(y, x);
}

float sp_exp(float x)
{
    return (float)exponential(x);
}

float sp_ln(float x)
{
    return (float)logarithm(x);
}

float sp_pow(float base, float exponent)
{
    if (exponent == 0 || base == 1) {
        return 1;
    }
    if (base < 0 && floorf(exponent) != exponent) {
        return NAN;
    }
    float magnitude = (float)exponential(exponent * logarithm(fabsf(base)));
    return base < 0 && fabsf(fmodf(exponent, 2)) == 1 ? -magnitude : magnitude;
}

float sp_wrap_angle(float angle)
{
    if (fabsf(angle) <= SP_PI) {
        return angle;
    }
    double rest = fmod(angle, 2 * PI);
    return (float)(fabs(rest) > PI ? rest - copysign(2 * PI, rest) : rest);
}
