// Which instruction sets the C from southpaw-shaderc is compiled for, or whether it is interpreted.
#ifndef SOUTHPAW_RUNTIME_GENERATED_H
#define SOUTHPAW_RUNTIME_GENERATED_H

#include <southpaw/runtime/shader.h>

// When Clang stands in for Visual C++, its headers hide AVX from a function that asks for it.
#if defined(SP_NO_CPU_SHADERS)
#define SP_GENERATE_PROGRAMS 0
#elif defined(SP_INTERPRET_SHADERS) || defined(_MSC_VER) || !defined(__GNUC__)
#define SP_GENERATE_PROGRAMS 1
#else
#define SP_GENERATE_PROGRAMS 0
#endif

#if SP_GENERATE_PROGRAMS || defined(SP_NO_CPU_SHADERS)
#define SP_GENERATE_BASELINE 0
#define SP_GENERATE_AVX 0
#elif defined(__x86_64__)
#define SP_GENERATE_BASELINE 1
#define SP_GENERATE_AVX 1
#elif defined(__aarch64__) || defined(__wasm_simd128__)
#define SP_GENERATE_BASELINE 1
#define SP_GENERATE_AVX 0
#else
#define SP_GENERATE_BASELINE 0
#define SP_GENERATE_AVX 0
#endif

#if SP_GENERATE_AVX && !defined(SP_NO_AVX512)
#define SP_GENERATE_AVX512 1
#else
#define SP_GENERATE_AVX512 0
#endif

#if SP_GENERATE_PROGRAMS
#include <southpaw/runtime/program.h>
#define SP_DECLARE_CPU_SHADERS(name)
#define SP_CPU_SHADERS(name)                                                                       \
    &sp_interpreted_##name, &sp_interpreted_##name, &sp_interpreted_##name,                        \
        &sp_interpreted_##name, &sp_interpreted_##name
_Static_assert(SP_SIMD_COUNT == 5, "SP_CPU_SHADERS has one for each instruction set");
#elif SP_GENERATE_AVX512
#define SP_DECLARE_CPU_SHADERS(name)                                                               \
    extern const struct sp_cpu_shader name##_sse2, name##_avx2, name##_avx512;
#define SP_CPU_SHADERS(name)                                                                       \
    [SP_SIMD_SSE2] = &name##_sse2, [SP_SIMD_AVX2] = &name##_avx2, [SP_SIMD_AVX512] = &name##_avx512
#elif SP_GENERATE_AVX
#define SP_DECLARE_CPU_SHADERS(name) extern const struct sp_cpu_shader name##_sse2, name##_avx2;
#define SP_CPU_SHADERS(name) [SP_SIMD_SSE2] = &name##_sse2, [SP_SIMD_AVX2] = &name##_avx2
#elif SP_GENERATE_BASELINE && defined(__wasm__)
#define SP_DECLARE_CPU_SHADERS(name) extern const struct sp_cpu_shader name##_wasm;
#define SP_CPU_SHADERS(name) [SP_SIMD_WASM] = &name##_wasm
#elif SP_GENERATE_BASELINE
#define SP_DECLARE_CPU_SHADERS(name) extern const struct sp_cpu_shader name##_neon;
#define SP_CPU_SHADERS(name) [SP_SIMD_NEON] = &name##_neon
#else
#define SP_DECLARE_CPU_SHADERS(name)
#define SP_CPU_SHADERS(name) NULL
#endif

#if SP_GENERATE_BASELINE
#include <southpaw/runtime/batch.h>
#ifdef __FAST_MATH__
#error "Compile generated shaders with -fno-fast-math, or pictures will differ between processors."
#endif
#endif

#endif
