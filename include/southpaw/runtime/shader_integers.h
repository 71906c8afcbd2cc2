// Integer operations and conversions for translated shaders, with Direct3D 11's results.
// Numbers in brackets are sections of its functional specification.
#ifndef SOUTHPAW_RUNTIME_SHADER_INTEGERS_H
#define SOUTHPAW_RUNTIME_SHADER_INTEGERS_H

// For what is long and seldom hot, where inlining would only slow the C compiler.
#define SP_OUTLINE static __attribute__((noinline, unused))

SP_INLINE sp_vu sp_uint_min(sp_vu a, sp_vu b)
{
    return (sp_vu)sp_select_int(a < b, (sp_vi)a, (sp_vi)b);
}

SP_INLINE sp_vu sp_uint_max(sp_vu a, sp_vu b)
{
    return (sp_vu)sp_select_int(a > b, (sp_vi)a, (sp_vi)b);
}

// No vector instruction divides integers, but a quotient of doubles truncates to the right one.
// Conversions are signed, which every instruction set has, so `b` must be at least 2.
SP_OUTLINE sp_vu sp_divide_as_doubles(sp_vu a, sp_vu b)
{
    typedef double wide __attribute__((vector_size(SP_LANES * 8)));
    wide dividend = __builtin_convertvector((sp_vi)(a ^ 0x80000000), wide) + 0x1p31;
    wide divisor = __builtin_convertvector((sp_vi)(b ^ 0x80000000), wide) + 0x1p31;
    return (sp_vu) __builtin_convertvector(dividend / divisor, sp_vi);
}

// Division by zero gives all ones, as quotient and as remainder (D3D11.3, 22.12.9). A literal
// divisor, which is the same in every lane, is left for the C compiler to turn into a product.
SP_INLINE sp_vu sp_uint_divide(sp_vu a, sp_vu b)
{
    if (__builtin_constant_p(b[0]) && b[0] != 0) {
        return a / b[0];
    }
    sp_vi small = b < 2;
    sp_vu quotient = sp_divide_as_doubles(a, b | (sp_vu)small);
    return (sp_vu)(sp_select_int(small, (sp_vi)a, (sp_vi)quotient) | (b == 0));
}

SP_INLINE sp_vu sp_uint_remainder(sp_vu a, sp_vu b)
{
    return (a - sp_uint_divide(a, b) * b) | (sp_vu)(b == 0);
}

SP_INLINE sp_vu sp_negate_where(sp_vi mask, sp_vu value)
{
    return (value ^ (sp_vu)mask) - (sp_vu)mask;
}

SP_INLINE sp_vi sp_int_divide(sp_vi a, sp_vi b)
{
    sp_vu size = sp_uint_divide(sp_negate_where(a < 0, (sp_vu)a), sp_negate_where(b < 0, (sp_vu)b));
    return (sp_vi)sp_negate_where((a ^ b) < 0, size) | (b == 0);
}

SP_INLINE sp_vi sp_int_remainder(sp_vi a, sp_vi b)
{
    return (sp_vi)((sp_vu)a - (sp_vu)sp_int_divide(a, b) * (sp_vu)b) | (b == 0);
}

SP_OUTLINE sp_vu sp_count_bits(sp_vu value)
{
    value -= value >> 1 & 0x55555555;
    value = (value & 0x33333333) + (value >> 2 & 0x33333333);
    value = (value + (value >> 4)) & 0x0f0f0f0f;
    return value * 0x01010101 >> 24;
}

SP_OUTLINE sp_vu sp_reverse_bits(sp_vu value)
{
    value = (value >> 1 & 0x55555555) | (value & 0x55555555) << 1;
    value = (value >> 2 & 0x33333333) | (value & 0x33333333) << 2;
    value = (value >> 4 & 0x0f0f0f0f) | (value & 0x0f0f0f0f) << 4;
    value = (value >> 8 & 0x00ff00ff) | (value & 0x00ff00ff) << 8;
    return value >> 16 | value << 16;
}

// The number of the highest bit that is set, or all ones if none is.
SP_OUTLINE sp_vu sp_highest_bit(sp_vu value)
{
    for (int shift = 1; shift < 32; shift *= 2) {
        value |= value >> shift;
    }
    return sp_count_bits(value) - 1;
}

// Each half converts exactly, so the sum rounds once.
SP_INLINE sp_vf sp_from_uint(sp_vu value)
{
    return sp_to_float((sp_vi)(value >> 16)) * 65536.0f + sp_to_float((sp_vi)(value & 0xffff));
}

// These saturate, and turn NaN into 0 (D3D11.3, 22.13.3, 22.13.4).
SP_INLINE sp_vi sp_to_int(sp_vf value)
{
    sp_vi fits = sp_abs(value) < 0x1p31f;
    sp_vi limit = ((value > 0.0f) & INT32_MAX) | ((value < 0.0f) & INT32_MIN);
    return sp_select_int(fits, sp_truncate_to_int((sp_vf)(fits & (sp_vi)value)), limit);
}

SP_INLINE sp_vu sp_to_uint(sp_vf value)
{
    sp_vi high = value >= 0x1p31f;
    sp_vf rest = sp_clamp_lanes(sp_select(high, value - 0x1p31f, value), 0, 0x1.fffffep30f);
    return (sp_vu)(sp_truncate_to_int(rest) | (high & INT32_MIN) | (value >= 0x1p32f));
}

// Reads the low 16 bits.
SP_OUTLINE sp_vf sp_from_half(sp_vu half)
{
    sp_vi size = (sp_vi)(half & 0x7fff);
    sp_vi normal = ((size << 13) + ((127 - 15) << 23)) | ((size >= 0x7c00) & 0x7f800000);
    sp_vi denormal = (sp_vi)(sp_to_float(size) * 0x1p-24f);
    return (sp_vf)((sp_vu)sp_select_int(size < 0x400, denormal, normal) | (half & 0x8000) << 16);
}

// Rounds toward zero, so only infinity becomes infinity (D3D11.3, 3.2.2).
SP_OUTLINE sp_vu sp_to_half(sp_vf value)
{
    sp_vf size = sp_clamp_lanes(sp_abs(value), 0, 65504);
    sp_vi normal = ((sp_vi)size >> 13) - ((127 - 15) << 10);
    sp_vi denormal = sp_truncate_to_int(sp_min(size, sp_splat(1)) * 0x1p24f);
    sp_vi half = sp_select_int(size < 0x1p-14f, denormal, normal);
    sp_vi bits = (sp_vi)sp_abs(value);
    half = (half - (bits == 0x7f800000)) | ((sp_vi)value >> 16 & 0x8000);
    return (sp_vu)sp_select_int(bits > 0x7f800000, sp_splat_int(0x7e00), half);
}

#endif
