// The operations of lanes.h for SSE2, NEON and WebAssembly, whose vectors are one quad.
#ifndef SP_GFX_CPU_STAGES_LANES_NARROW_H
#define SP_GFX_CPU_STAGES_LANES_NARROW_H

SP_INLINE sp_vi sp_join_quads(const sp_quad quads[1])
{
    return quads[0];
}

SP_INLINE sp_quad sp_quad_of(sp_vi value, int n)
{
    (void)n;
    return value;
}

SP_INLINE sp_quad sp_quad_min(sp_quad a, sp_quad b)
{
    return sp_min_int(a, b);
}

SP_INLINE sp_vi sp_spread(const void *values, sp_vi pick)
{
    (void)pick;
    return sp_splat_int(*(const int32_t *)values);
}

SP_INLINE sp_vi sp_look_up(const int32_t table[16], sp_vi index)
{
    return sp_gather(table, index);
}

SP_INLINE sp_vi sp_select_by_sign(sp_vi value, sp_vi if_negative, sp_vi otherwise)
{
    return sp_select_int(value >> 31, if_negative, otherwise);
}

SP_INLINE sp_vh sp_low_byte_in_halves(sp_vi value)
{
    return (sp_vh)((value & 0xff) | (value & 0xff) << 16);
}

#ifdef __aarch64__
SP_INLINE sp_vi sp_dot_halves(sp_vi a, sp_vi b)
{
    int32x4_t low = vmull_s16(vget_low_s16((int16x8_t)a), vget_low_s16((int16x8_t)b));
    return (sp_vi)vpaddq_s32(low, vmull_high_s16((int16x8_t)a, (int16x8_t)b));
}

SP_INLINE sp_vh sp_multiply_high(sp_vh a, sp_vh b)
{
    uint32x4_t low = vmull_u16(vget_low_u16((uint16x8_t)a), vget_low_u16((uint16x8_t)b));
    uint32x4_t high = vmull_high_u16((uint16x8_t)a, (uint16x8_t)b);
    return (sp_vh)vuzp2q_u16((uint16x8_t)low, (uint16x8_t)high);
}

SP_INLINE sp_vh sp_add_saturated(sp_vh a, sp_vh b)
{
    return (sp_vh)vqaddq_u16((uint16x8_t)a, (uint16x8_t)b);
}

SP_INLINE sp_vh sp_pack_masks(sp_vi a, sp_vi b)
{
    return (sp_vh)vuzp1q_u16((uint16x8_t)a, (uint16x8_t)b);
}
#elif defined(__wasm__)
SP_INLINE sp_vi sp_dot_halves(sp_vi a, sp_vi b)
{
    return (sp_vi)wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b);
}

SP_INLINE sp_vh sp_multiply_high(sp_vh a, sp_vh b)
{
    sp_vh low = (sp_vh)wasm_u32x4_extmul_low_u16x8((v128_t)a, (v128_t)b);
    sp_vh high = (sp_vh)wasm_u32x4_extmul_high_u16x8((v128_t)a, (v128_t)b);
    return __builtin_shufflevector(low, high, 1, 3, 5, 7, 9, 11, 13, 15);
}

SP_INLINE sp_vh sp_add_saturated(sp_vh a, sp_vh b)
{
    return (sp_vh)wasm_u16x8_add_sat((v128_t)a, (v128_t)b);
}

SP_INLINE sp_vh sp_pack_masks(sp_vi a, sp_vi b)
{
    return (sp_vh)wasm_i16x8_narrow_i32x4((v128_t)a, (v128_t)b);
}
#else
SP_INLINE sp_vi sp_dot_halves(sp_vi a, sp_vi b)
{
    return (sp_vi)_mm_madd_epi16((__m128i)a, (__m128i)b);
}

SP_INLINE sp_vh sp_multiply_high(sp_vh a, sp_vh b)
{
    return (sp_vh)_mm_mulhi_epu16((__m128i)a, (__m128i)b);
}

SP_INLINE sp_vh sp_add_saturated(sp_vh a, sp_vh b)
{
    return (sp_vh)_mm_adds_epu16((__m128i)a, (__m128i)b);
}

SP_INLINE sp_vh sp_pack_masks(sp_vi a, sp_vi b)
{
    return (sp_vh)_mm_packs_epi32((__m128i)a, (__m128i)b);
}
#endif

#endif
