// Choosing an instruction set.
#include "base/error.h"
#include "base/memory.h"
#include "gfx/cpu/device.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

static const char *const names[SP_SIMD_COUNT] = {"sse2", "avx2", "avx512", "neon", "wasm"};

#ifdef __aarch64__
extern const sp_cpu_stages sp_cpu_stages_neon;

static const sp_cpu_stages *stages_if_supported(sp_simd simd)
{
    return simd == SP_SIMD_NEON ? &sp_cpu_stages_neon : NULL;
}
#elif defined(__wasm__)
extern const sp_cpu_stages sp_cpu_stages_wasm;

static const sp_cpu_stages *stages_if_supported(sp_simd simd)
{
    return simd == SP_SIMD_WASM ? &sp_cpu_stages_wasm : NULL;
}
#else
extern const sp_cpu_stages sp_cpu_stages_sse2;
extern const sp_cpu_stages sp_cpu_stages_avx2;
extern const sp_cpu_stages sp_cpu_stages_avx512;

static const sp_cpu_stages *stages_if_supported(sp_simd simd)
{
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("bmi2");
    const sp_cpu_stages *stages[SP_SIMD_COUNT] = {
        [SP_SIMD_SSE2] = &sp_cpu_stages_sse2,
        [SP_SIMD_AVX2] = avx2 ? &sp_cpu_stages_avx2 : NULL,
    };
#ifndef SP_NO_AVX512
    if (avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")) {
        stages[SP_SIMD_AVX512] = &sp_cpu_stages_avx512;
    }
#endif
    return stages[simd];
}
#endif

bool sp_cpu_choose_simd(sp_cpu_device *device)
{
    const char *forced = getenv("SOUTHPAW_SIMD");
    bool known = false;
    for (int simd = SP_SIMD_COUNT - 1; simd >= 0; simd--) {
        if (forced && *forced && strcasecmp(forced, names[simd]) != 0) {
            continue;
        }
        known = true;
        device->simd = (sp_simd)simd;
        device->stages = stages_if_supported(device->simd);
        if (device->stages) {
            snprintf(device->base.name, sizeof device->base.name, "%s", names[simd]);
            return true;
        }
    }
    return sp_fail("SOUTHPAW_SIMD is \"%s\", %s", forced,
                   known ? "which this processor or build lacks"
                         : "but must be sse2, avx2, avx512, neon or wasm");
}
