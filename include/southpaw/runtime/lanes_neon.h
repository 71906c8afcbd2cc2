// The operations of lanes.h for ARM64.
#ifndef SOUTHPAW_RUNTIME_LANES_NEON_H
#define SOUTHPAW_RUNTIME_LANES_NEON_H

// NEON's own minimum and maximum treat NaN and signed zeros differently from x86's.
SP_INLINE sp_vf sp_min(sp_vf a, sp_vf b)
{
    return sp_select(a < b, a, b);
}

SP_INLINE sp_vf sp_max(sp_vf a, sp_vf b)
{
    return sp_select(a > b, a, b);
}

SP_INLINE sp_vi sp_min_int(sp_vi a, sp_vi b)
{
    return (sp_vi)vminq_s32((int32x4_t)a, (int32x4_t)b);
}

SP_INLINE sp_vi sp_max_int(sp_vi a, sp_vi b)
{
    return (sp_vi)vmaxq_s32((int32x4_t)a, (int32x4_t)b);
}

SP_INLINE sp_vf sp_square_root(sp_vf value)
{
    return (sp_vf)vsqrtq_f32((float32x4_t)value);
}

SP_INLINE sp_vf sp_round(sp_vf value)
{
    return (sp_vf)vrndnq_f32((float32x4_t)value);
}

SP_INLINE sp_vf sp_floor(sp_vf value)
{
    return (sp_vf)vrndmq_f32((float32x4_t)value);
}

SP_INLINE sp_vi sp_truncate_to_int(sp_vf value)
{
    return (sp_vi)vcvtq_s32_f32((float32x4_t)value);
}

SP_INLINE sp_vi sp_round_to_int(sp_vf value)
{
    return (sp_vi)vcvtnq_s32_f32((float32x4_t)value);
}

SP_INLINE uint32_t sp_sign_bits(sp_vi value)
{
    return (uint32_t)vaddvq_s32((int32x4_t)((value >> 31) & (sp_vi){1, 2, 4, 8}));
}

SP_INLINE sp_vi sp_gather(const void *base, sp_vi index)
{
    typedef int32_t __attribute__((may_alias)) word;
    const word *words = (const word *)base;
    return (sp_vi){words[index[0]], words[index[1]], words[index[2]], words[index[3]]};
}

#endif
