// SIMD lane types, and the few operations that GCC's and Clang's vector extensions lack.
//
// Define SP_LANES_AVX2 or SP_LANES_AVX512 (or neither, for the processor's baseline), include this
// after the system headers, and end the file by including lanes_end.h. Code in between is compiled
// for that instruction set, with no contraction.
//
// Every operation gives the same bits on every instruction set, within its stated domain, but
// WebAssembly keeps the denormals that the others flush.
// A mask has all ones or zero in each lane, as comparisons give.
#ifndef SOUTHPAW_RUNTIME_LANES_H
#define SOUTHPAW_RUNTIME_LANES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(SP_LANES_AVX512)
#include <immintrin.h>
#define SP_LANES 16
#define SP_LANES_SUFFIX _avx512
#define SP_EACH_QUAD(F, ...)                                                                       \
    F(0, __VA_ARGS__), F(4, __VA_ARGS__), F(8, __VA_ARGS__), F(12, __VA_ARGS__)
#elif defined(SP_LANES_AVX2)
#include <immintrin.h>
#define SP_LANES 8
#define SP_LANES_SUFFIX _avx2
#define SP_EACH_QUAD(F, ...) F(0, __VA_ARGS__), F(4, __VA_ARGS__)
#elif defined(__aarch64__)
#include <arm_neon.h>
#define SP_LANES 4
#define SP_LANES_SUFFIX _neon
#define SP_EACH_QUAD(F, ...) F(0, __VA_ARGS__)
#elif defined(__wasm__)
#include <wasm_simd128.h>
#define SP_LANES 4
#define SP_LANES_SUFFIX _wasm
#define SP_EACH_QUAD(F, ...) F(0, __VA_ARGS__)
#else
#include <emmintrin.h>
#define SP_LANES 4
#define SP_LANES_SUFFIX _sse2
#define SP_EACH_QUAD(F, ...) F(0, __VA_ARGS__)
#endif

#if defined(__clang__)
#pragma clang fp contract(off)
#if SP_LANES == 16
#pragma clang attribute push(                                                                      \
    __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2"))), apply_to = function)
#elif SP_LANES == 8
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2"))), apply_to = function)
#endif
#else
#pragma GCC optimize("fp-contract=off")
// GCC's generic tuning clears a texture op with `rep stos`, which is slow to start.
#if SP_LANES == 16
#pragma GCC target("avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2,tune=skylake")
#elif SP_LANES == 8
#pragma GCC target("avx2,bmi,bmi2,tune=skylake")
#endif
#endif

#define SP_INLINE static inline __attribute__((always_inline, unused))

// `name` with the instruction set's suffix, for symbols that exist once for each.
#define SP_PER_SIMD(name) SP_JOIN(name, SP_LANES_SUFFIX)
#define SP_JOIN(a, b) SP_JOIN_EXPANDED(a, b)
#define SP_JOIN_EXPANDED(a, b) a##b

typedef float sp_vf __attribute__((vector_size(SP_LANES * 4), may_alias));
typedef int32_t sp_vi __attribute__((vector_size(SP_LANES * 4), may_alias));
typedef uint32_t sp_vu __attribute__((vector_size(SP_LANES * 4), may_alias));

#define SP_QUAD_LANES(first, a, b, c, d) (first) + (a), (first) + (b), (first) + (c), (first) + (d)
#define SP_QUAD_VALUES(first, a, b, c, d) a, b, c, d

// Rearranges each group of four lanes. ddx_fine(v) is (1, 1, 3, 3) minus (0, 0, 2, 2).
#define SP_QUAD_SHUFFLE(v, a, b, c, d)                                                             \
    __builtin_shufflevector(v, v, SP_EACH_QUAD(SP_QUAD_LANES, a, b, c, d))

// The same four values in each group of four lanes, as an initializer.
#define SP_QUAD_PATTERN(a, b, c, d)                                                                \
    {                                                                                              \
        SP_EACH_QUAD(SP_QUAD_VALUES, a, b, c, d)                                                   \
    }

SP_INLINE sp_vf sp_splat(float value)
{
    return (sp_vf)SP_QUAD_PATTERN(value, value, value, value);
}

SP_INLINE sp_vi sp_splat_int(int32_t value)
{
    return (sp_vi)SP_QUAD_PATTERN(value, value, value, value);
}

SP_INLINE sp_vi sp_lane_numbers(void)
{
    return (sp_vi){SP_EACH_QUAD(SP_QUAD_LANES, 0, 1, 2, 3)};
}

SP_INLINE sp_vi sp_select_int(sp_vi mask, sp_vi if_set, sp_vi if_clear)
{
#ifdef __wasm__
    // On the portable form, LLVM 14 can loop for ever while it selects instructions.
    return (sp_vi)wasm_v128_bitselect((v128_t)if_set, (v128_t)if_clear, (v128_t)mask);
#else
    return (mask & if_set) | (~mask & if_clear);
#endif
}

// Unlike that, it takes only a true mask, which AVX2 has one instruction for.
SP_INLINE sp_vf sp_select(sp_vi mask, sp_vf if_set, sp_vf if_clear)
{
#if SP_LANES == 8
    return _mm256_blendv_ps(if_clear, if_set, (sp_vf)mask);
#else
    return (sp_vf)sp_select_int(mask, (sp_vi)if_set, (sp_vi)if_clear);
#endif
}

SP_INLINE sp_vf sp_abs(sp_vf value)
{
    return (sp_vf)((sp_vi)value & INT32_MAX);
}

SP_INLINE sp_vf sp_to_float(sp_vi value)
{
    return __builtin_convertvector(value, sp_vf);
}

// The instruction set's own header defines these:
//
//   sp_min(a, b), sp_max(a, b)    a < b ? a : b and a > b ? a : b, so b if either is NaN
//   sp_min_int, sp_max_int
//   sp_square_root(v)             correctly rounded
//   sp_floor(v), sp_round(v)      for any value; ties round to even
//   sp_truncate_to_int(v)         for values that fit; others differ between processors
//   sp_round_to_int(v)            likewise; ties round to even
//   sp_sign_bits(v)               bit n is the top bit of lane n
//   sp_gather(base, index)        the 32-bit words base[index]
#if defined(__aarch64__)
#include <southpaw/runtime/lanes_neon.h>
#elif defined(__wasm__)
#include <southpaw/runtime/lanes_wasm.h>
#else
#include <southpaw/runtime/lanes_x86.h>
#endif

SP_INLINE bool sp_any(sp_vi mask)
{
    return sp_sign_bits(mask) != 0;
}

// NaN becomes `low`.
SP_INLINE sp_vf sp_clamp_lanes(sp_vf value, float low, float high)
{
    return sp_min(sp_max(value, sp_splat(low)), sp_splat(high));
}

#endif
