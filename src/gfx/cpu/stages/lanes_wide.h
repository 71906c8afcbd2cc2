// The operations of lanes.h for AVX2 and AVX-512.
#ifndef SP_GFX_CPU_STAGES_LANES_WIDE_H
#define SP_GFX_CPU_STAGES_LANES_WIDE_H

SP_INLINE sp_quad sp_quad_min(sp_quad a, sp_quad b)
{
    return (sp_quad)_mm_min_epi32((__m128i)a, (__m128i)b);
}

SP_INLINE sp_vh sp_multiply_high(sp_vh a, sp_vh b)
{
    return (sp_vh)SP_X86(mulhi_epu16)((sp_x86_int)a, (sp_x86_int)b);
}

SP_INLINE sp_vh sp_add_saturated(sp_vh a, sp_vh b)
{
    return (sp_vh)SP_X86(adds_epu16)((sp_x86_int)a, (sp_x86_int)b);
}

SP_INLINE sp_vh sp_pack_masks(sp_vi a, sp_vi b)
{
    return (sp_vh)SP_X86(packs_epi32)((sp_x86_int)a, (sp_x86_int)b);
}

SP_INLINE sp_vi sp_dot_halves(sp_vi a, sp_vi b)
{
    return (sp_vi)SP_X86(madd_epi16)((sp_x86_int)a, (sp_x86_int)b);
}

SP_INLINE sp_vh sp_low_byte_in_halves(sp_vi value)
{
    // A pick with its top bit set gives a zero.
    const sp_vu picks = SP_QUAD_PATTERN(0x80008000, 0x80048004, 0x80088008, 0x800c800c);
    return (sp_vh)SP_X86(shuffle_epi8)((sp_x86_int)value, (sp_x86_int)picks);
}

#if SP_LANES == 16
SP_INLINE sp_vi sp_join_quads(const sp_quad quads[4])
{
    __m512i joined = _mm512_castsi128_si512((__m128i)quads[0]);
    joined = _mm512_inserti32x4(joined, (__m128i)quads[1], 1);
    joined = _mm512_inserti32x4(joined, (__m128i)quads[2], 2);
    return (sp_vi)_mm512_inserti32x4(joined, (__m128i)quads[3], 3);
}

SP_INLINE sp_quad sp_quad_of(sp_vi value, int n)
{
    return (sp_quad)(n == 0   ? _mm512_castsi512_si128((__m512i)value)
                     : n == 1 ? _mm512_extracti32x4_epi32((__m512i)value, 1)
                     : n == 2 ? _mm512_extracti32x4_epi32((__m512i)value, 2)
                              : _mm512_extracti32x4_epi32((__m512i)value, 3));
}

SP_INLINE sp_vi sp_spread(const void *values, sp_vi pick)
{
    return (sp_vi)_mm512_permutexvar_epi32((__m512i)pick,
                                           _mm512_castsi128_si512(_mm_loadu_si128(values)));
}

SP_INLINE sp_vi sp_look_up(const int32_t table[16], sp_vi index)
{
    return (sp_vi)_mm512_permutexvar_epi32((__m512i)index, (__m512i)sp_load(table));
}

SP_INLINE sp_vi sp_select_by_sign(sp_vi value, sp_vi if_negative, sp_vi otherwise)
{
    return (sp_vi)_mm512_mask_blend_epi32(_mm512_movepi32_mask((__m512i)value), (__m512i)otherwise,
                                          (__m512i)if_negative);
}
#else
SP_INLINE sp_vi sp_join_quads(const sp_quad quads[2])
{
    return (sp_vi)_mm256_set_m128i((__m128i)quads[1], (__m128i)quads[0]);
}

SP_INLINE sp_quad sp_quad_of(sp_vi value, int n)
{
    return (sp_quad)(n ? _mm256_extracti128_si256((__m256i)value, 1)
                       : _mm256_castsi256_si128((__m256i)value));
}

SP_INLINE sp_vi sp_spread(const void *values, sp_vi pick)
{
    __m256i both = _mm256_broadcastsi128_si256(_mm_loadu_si128(values));
    return (sp_vi)_mm256_permutevar_ps((__m256)both, (__m256i)pick);
}

SP_INLINE sp_vi sp_select_by_sign(sp_vi value, sp_vi if_negative, sp_vi otherwise)
{
    return (sp_vi)_mm256_blendv_ps((__m256)otherwise, (__m256)if_negative, (__m256)value);
}

SP_INLINE sp_vi sp_look_up(const int32_t table[16], sp_vi index)
{
    sp_vi low = (sp_vi)_mm256_permutevar8x32_epi32((__m256i)sp_load(table), (__m256i)index);
    sp_vi high = (sp_vi)_mm256_permutevar8x32_epi32((__m256i)sp_load(table + 8), (__m256i)index);
    // Bit 3 of the index chooses the half, from the place of the sign.
    return sp_select_by_sign((sp_vi)((sp_vu)index << 28), high, low);
}
#endif

#endif
