// 16-bit floats in lanes.
#ifndef SP_GFX_CPU_STAGES_HALF_H
#define SP_GFX_CPU_STAGES_HALF_H

#include "gfx/cpu/stages/lanes.h"

#define SP_HALF_EXPONENT_BITS 5
#define SP_HALF_MANTISSA_BITS 10
#define SP_HALF_MIN_NORMAL 0x1p-14f

enum {
    SP_HALF_SIGN = 0x8000,
    SP_HALF_INFINITY = 0x7c00,
    SP_HALF_NAN = 0x7e00,
    SP_HALF_LEAST_NORMAL = 0x400,
    SP_HALF_SHIFT = 23 - SP_HALF_MANTISSA_BITS, // From a half's fields to a float's.
};

// `bits` holds a half in each lane's low 16 bits.
SP_INLINE sp_vf sp_widen_half(sp_vi bits)
{
    sp_vi magnitude = bits & (SP_HALF_SIGN - 1);
    // The biases are 15 and 127, but the greatest exponent must stay the greatest. A subnormal half
    // counts in steps of 2^-24.
    sp_vi rebias = sp_select_int(magnitude >= SP_HALF_INFINITY, sp_splat_int((255 - 31) << 23),
                                 sp_splat_int((127 - 15) << 23));
    sp_vf value = sp_select(magnitude < SP_HALF_LEAST_NORMAL, sp_to_float(magnitude) * 0x1p-24f,
                            (sp_vf)((magnitude << SP_HALF_SHIFT) + rebias));
    return (sp_vf)((sp_vu)value | ((sp_vu)bits & SP_HALF_SIGN) << 16);
}

// A small float has a half's exponent, and this much mantissa.
SP_INLINE float sp_greatest_small_float(int mantissa_bits)
{
    // One step short of 2^16.
    return (float)(0x10000 - (0x8000 >> mantissa_bits));
}

// For one within the range. Adding a multiple of its leading bit pushes all but the wanted bits out
// of the sum.
SP_INLINE sp_vf sp_round_magnitude(sp_vf magnitude, int mantissa_bits)
{
    sp_vf leading = sp_leading_bit(sp_max(magnitude, sp_splat(SP_HALF_MIN_NORMAL)));
    sp_vf shifter = leading * (float)(1 << (23 - mantissa_bits));
    return magnitude + shifter - shifter;
}

// The nearest value that a small float holds. Finite values stay finite (D3D11.3, 3.2.2).
SP_INLINE sp_vf sp_round_to_small_float(sp_vf value, int mantissa_bits)
{
    sp_vf magnitude = sp_abs(value);
    sp_vf limited = sp_min(magnitude, sp_splat(sp_greatest_small_float(mantissa_bits)));
    sp_vi rounded = (sp_vi)sp_round_magnitude(limited, mantissa_bits) | ((sp_vi)value & INT32_MIN);
    return sp_select(magnitude < __builtin_inff(), (sp_vf)rounded, value);
}

SP_INLINE sp_vf sp_round_to_half(sp_vf value)
{
    return sp_round_to_small_float(value, SP_HALF_MANTISSA_BITS);
}

// The inverse of sp_widen_half(), for values that a half holds. There is one NaN.
SP_INLINE sp_vi sp_narrow_half(sp_vf value)
{
    sp_vf magnitude = sp_abs(value);
    sp_vi tiny = sp_truncate_to_int(sp_min(magnitude, sp_splat(SP_HALF_MIN_NORMAL)) * 0x1p24f);
    sp_vi bits = sp_min_int(((sp_vi)magnitude - ((127 - 15) << 23)) >> SP_HALF_SHIFT,
                            sp_splat_int(SP_HALF_INFINITY));
    bits = sp_select_int(magnitude < SP_HALF_MIN_NORMAL, tiny, bits) |
           ((sp_vi)value >> 16 & SP_HALF_SIGN);
    return sp_select_int(magnitude <= __builtin_inff(), bits, sp_splat_int(SP_HALF_NAN));
}

#endif
