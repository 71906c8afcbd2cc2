// The operations of lanes.h for SSE2, AVX2 and AVX-512.
#ifndef SOUTHPAW_RUNTIME_LANES_X86_H
#define SOUTHPAW_RUNTIME_LANES_X86_H

#if SP_LANES == 16
#define SP_X86(name) _mm512_##name
typedef __m512i sp_x86_int;
#elif SP_LANES == 8
#define SP_X86(name) _mm256_##name
typedef __m256i sp_x86_int;
#else
#define SP_X86(name) _mm_##name
typedef __m128i sp_x86_int;
#endif

SP_INLINE sp_vf sp_min(sp_vf a, sp_vf b)
{
    return SP_X86(min_ps)(a, b);
}

SP_INLINE sp_vf sp_max(sp_vf a, sp_vf b)
{
    return SP_X86(max_ps)(a, b);
}

SP_INLINE sp_vf sp_square_root(sp_vf value)
{
    return SP_X86(sqrt_ps)(value);
}

SP_INLINE sp_vi sp_truncate_to_int(sp_vf value)
{
    return (sp_vi)SP_X86(cvttps_epi32)(value);
}

SP_INLINE sp_vi sp_round_to_int(sp_vf value)
{
    return (sp_vi)SP_X86(cvtps_epi32)(value);
}

SP_INLINE uint32_t sp_sign_bits(sp_vi value)
{
#if SP_LANES == 16
    return _mm512_movepi32_mask((__m512i)value);
#else
    return (uint32_t)SP_X86(movemask_ps)((sp_vf)value);
#endif
}

#if SP_LANES == 4
SP_INLINE sp_vi sp_min_int(sp_vi a, sp_vi b)
{
    return sp_select_int(a < b, a, b);
}

SP_INLINE sp_vi sp_max_int(sp_vi a, sp_vi b)
{
    return sp_select_int(a > b, a, b);
}

SP_INLINE sp_vf sp_round(sp_vf value)
{
    sp_vi rounded = (sp_vi)sp_to_float(sp_round_to_int(value)) | ((sp_vi)value & INT32_MIN);
    return sp_select(sp_abs(value) < 0x1p23f, (sp_vf)rounded, value);
}

SP_INLINE sp_vf sp_floor(sp_vf value)
{
    sp_vf rounded = sp_round(value);
    return rounded - (sp_vf)((rounded > value) & (sp_vi)sp_splat(1));
}

SP_INLINE sp_vi sp_gather(const void *base, sp_vi index)
{
    typedef int32_t __attribute__((may_alias)) word;
    const word *words = (const word *)base;
    return (sp_vi){words[index[0]], words[index[1]], words[index[2]], words[index[3]]};
}
#else
SP_INLINE sp_vi sp_min_int(sp_vi a, sp_vi b)
{
    return (sp_vi)SP_X86(min_epi32)((sp_x86_int)a, (sp_x86_int)b);
}

SP_INLINE sp_vi sp_max_int(sp_vi a, sp_vi b)
{
    return (sp_vi)SP_X86(max_epi32)((sp_x86_int)a, (sp_x86_int)b);
}

#if SP_LANES == 16
#define SP_X86_ROUND _mm512_roundscale_ps
#else
#define SP_X86_ROUND _mm256_round_ps
#endif

// GCC's macros for these pass an all-ones mask through a signed type.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Woverflow"
SP_INLINE sp_vf sp_round(sp_vf value)
{
    return SP_X86_ROUND(value, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

SP_INLINE sp_vf sp_floor(sp_vf value)
{
    return SP_X86_ROUND(value, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
}

SP_INLINE sp_vi sp_gather(const void *base, sp_vi index)
{
#if SP_LANES == 16
    return (sp_vi)_mm512_i32gather_epi32((__m512i)index, base, 4);
#else
    return (sp_vi)_mm256_i32gather_epi32((const int *)base, (__m256i)index, 4);
#endif
}
#pragma GCC diagnostic pop
#endif

#endif
