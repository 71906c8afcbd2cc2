// Elementary functions for translated shaders.
//
// They use only operations that IEEE 754 defines exactly, so every processor gives the same bits,
// apart from those of a NaN. The polynomials are minimax fits, no longer than Direct3D 11's
// tolerances need. Denormal arguments count as zero.
#ifndef SOUTHPAW_RUNTIME_SHADER_MATH_H
#define SOUTHPAW_RUNTIME_SHADER_MATH_H

#define SP_INFINITY __builtin_inff()

// Adding this to a float below 2^22 rounds it to a whole number, and leaves that in the low bits.
#define SP_ROUNDER 0x1.8p23f

SP_INLINE sp_vf sp_flip_sign(sp_vf value, sp_vu top_bit)
{
    return (sp_vf)((sp_vu)value ^ (top_bit & 0x80000000));
}

// As sp_clamp_lanes(), but NaN stays NaN.
SP_INLINE sp_vf sp_clamp_number(sp_vf value, float low, float high)
{
    return sp_min(sp_splat(high), sp_max(sp_splat(low), value));
}

SP_INLINE sp_vf sp_truncate(sp_vf value)
{
    return sp_flip_sign(sp_floor(sp_abs(value)), (sp_vu)value);
}

SP_INLINE sp_vf sp_rsqrt(sp_vf value)
{
    return 1.0f / sp_square_root(value);
}

// Twice 2^fraction, times 2^(whole - 1), so that the second factor cannot overflow. Whole
// arguments are exact, and results below 2^-125.5 are 0.
SP_INLINE sp_vf sp_exp2(sp_vf value)
{
    sp_vf x = sp_clamp_number(value, -126, 128);
    sp_vf biased = x + (SP_ROUNDER + 126);
    sp_vf f = x - (biased - (SP_ROUNDER + 126));
    sp_vf square = f * f;
    sp_vf high = (0.00265294692f * f + 0.0193430406f) * square + (0.111014676f * f + 0.480444839f);
    sp_vf doubled = high * square + (1.38629396f * f + 2.0f);
    return doubled * (sp_vf)((sp_vu)biased << 23);
}

// With the mantissa m between the roots of 1/2 and 2, the series in (m - 1) / (m + 1) is odd and
// short, and keeps its relative accuracy near 1, which high powers need.
SP_INLINE sp_vf sp_log2(sp_vf value)
{
    const uint32_t root_of_half = 0x3f3504f3;
    sp_vu shifted = (sp_vu)value - root_of_half;
    sp_vf m = (sp_vf)((shifted & 0x7fffff) + root_of_half);
    sp_vf s = (m - 1.0f) / (m + 1.0f);
    sp_vf square = s * s;
    sp_vf series = ((0.595793652f * square + 0.961587995f) * square + 2.88539042f) * s;
    sp_vf result = series + sp_to_float((sp_vi)shifted >> 23);
    result = sp_select(value < 0x1p-126f, sp_splat(-SP_INFINITY), result);
    result = sp_select(value < SP_INFINITY, result, value);
    return (sp_vf)((sp_vi)result | (value <= -0x1p-126f));
}

// sin(x - turns * pi), negated if `parity` is odd. Pi is in three parts, the first two so short
// that their products are exact for some thousands of turns.
SP_INLINE sp_vf sp_reduced_sine(sp_vf x, sp_vf turns, sp_vu parity)
{
    sp_vf r = x - turns * 3.140625f - turns * 9.67502593994140625e-4f - turns * 1.509957990978e-7f;
    sp_vf square = r * r;
    sp_vf high = 2.60577335e-06f * square - 0.000198095998f;
    sp_vf sine = ((high * square + 0.00833306621f) * square - 0.166666595f) * square * r + r;
    return sp_flip_sign(sp_clamp_number(sine, -1, 1), parity << 31);
}

SP_INLINE sp_vf sp_sine(sp_vf angle)
{
    sp_vf biased = angle * 0.318309886f + SP_ROUNDER;
    return sp_reduced_sine(angle, biased - SP_ROUNDER, (sp_vu)biased);
}

SP_INLINE sp_vf sp_cosine(sp_vf angle)
{
    sp_vf biased = (angle * 0.318309886f + 0.5f) + SP_ROUNDER;
    return sp_reduced_sine(angle, (biased - SP_ROUNDER) - 0.5f, (sp_vu)biased);
}

// atan2(0, 0) is 0.
SP_INLINE sp_vf sp_arctangent(sp_vf y, sp_vf x)
{
    sp_vf rise = sp_abs(y);
    sp_vf run = sp_abs(x);
    sp_vf t = sp_min(run, rise) / sp_max(sp_splat(0x1p-126f), sp_max(rise, run));
    sp_vf square = t * t;
    sp_vf series = (-0.00490959834f * square + 0.0250346608f) * square - 0.0606088318f;
    series = (series * square + 0.0999539984f) * square - 0.140503595f;
    series = (series * square + 0.199756062f) * square - 0.33332463f;
    sp_vf angle = series * square * t + t;
    angle = sp_select(rise > run, 1.57079633f - angle, angle);
    angle = sp_select(x < 0.0f, 3.14159265f - angle, angle);
    return sp_flip_sign(angle, (sp_vu)y);
}

#endif
