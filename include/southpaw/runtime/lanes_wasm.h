// The operations of lanes.h for WebAssembly.
#ifndef SOUTHPAW_RUNTIME_LANES_WASM_H
#define SOUTHPAW_RUNTIME_LANES_WASM_H

// The pseudo-minimum and pseudo-maximum are x86's, with their arguments swapped.
SP_INLINE sp_vf sp_min(sp_vf a, sp_vf b)
{
    return (sp_vf)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
}

SP_INLINE sp_vf sp_max(sp_vf a, sp_vf b)
{
    return (sp_vf)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
}

SP_INLINE sp_vi sp_min_int(sp_vi a, sp_vi b)
{
    return (sp_vi)wasm_i32x4_min((v128_t)a, (v128_t)b);
}

SP_INLINE sp_vi sp_max_int(sp_vi a, sp_vi b)
{
    return (sp_vi)wasm_i32x4_max((v128_t)a, (v128_t)b);
}

SP_INLINE sp_vf sp_square_root(sp_vf value)
{
    return (sp_vf)wasm_f32x4_sqrt((v128_t)value);
}

SP_INLINE sp_vf sp_round(sp_vf value)
{
    return (sp_vf)wasm_f32x4_nearest((v128_t)value);
}

SP_INLINE sp_vf sp_floor(sp_vf value)
{
    return (sp_vf)wasm_f32x4_floor((v128_t)value);
}

SP_INLINE sp_vi sp_truncate_to_int(sp_vf value)
{
    return (sp_vi)wasm_i32x4_trunc_sat_f32x4((v128_t)value);
}

SP_INLINE sp_vi sp_round_to_int(sp_vf value)
{
    return sp_truncate_to_int(sp_round(value));
}

SP_INLINE uint32_t sp_sign_bits(sp_vi value)
{
    return wasm_i32x4_bitmask((v128_t)value);
}

SP_INLINE sp_vi sp_gather(const void *base, sp_vi index)
{
    typedef int32_t __attribute__((may_alias)) word;
    const word *words = (const word *)base;
    return (sp_vi){words[index[0]], words[index[1]], words[index[2]], words[index[3]]};
}

#endif
