// The floating-point mode that every stage runs in.
#ifndef SP_GFX_CPU_STAGES_FLOAT_MODE_H
#define SP_GFX_CPU_STAGES_FLOAT_MODE_H

#include <stdint.h>
#if !defined(__aarch64__) && !defined(__wasm__)
#include <xmmintrin.h>
#endif

// Direct3D flushes denormals. The caller's own mode, whatever it is, must not change a picture.
#ifdef __aarch64__
enum {
    FLUSHING_MODE = 1 << 24
};

static inline uint64_t swap_float_mode(uint64_t mode)
{
    uint64_t previous;
    __asm__ volatile("mrs %0, fpcr" : "=r"(previous));
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
    return previous;
}
#elif defined(__wasm__)
// WebAssembly has one mode, which keeps denormals. Flushing them by hand would take three more
// operations after each sum and product, so this is the stated exception to the same bytes.
enum {
    FLUSHING_MODE
};

static inline uint64_t swap_float_mode(uint64_t mode)
{
    return mode;
}
#else
enum {
    DENORMALS_ARE_ZERO = 0x40,
    FLUSHING_MODE = _MM_MASK_MASK | _MM_FLUSH_ZERO_ON | DENORMALS_ARE_ZERO
};

static inline uint64_t swap_float_mode(uint64_t mode)
{
    uint64_t previous = _mm_getcsr();
    _mm_setcsr((unsigned)mode);
    return previous;
}
#endif

#endif
