// Draws a pixel shader over a small float target, with known values in every register.
//
// b1 holds the integers 1, 2, 3 and so on, and every other cbuffer those floats. Each texture is
// 4x4 with three mips, and its texels are (x, y, mip, register). Samplers take the nearest, and
// wrap.
#ifndef SP_TESTS_CONFORMANCE_IDIOMS_BENCH_H
#define SP_TESTS_CONFORMANCE_IDIOMS_BENCH_H

#include "conformance/harness.h"

enum {
    BENCH_WIDTH = 6,
    BENCH_HEIGHT = 5,
    BENCH_CLEAR = 12345, // In every channel of a pixel that is not drawn.
    BENCH_TEXTURES = 4,
};

typedef struct test_bench {
    sp_device *device;
    sp_texture target;
    sp_buffer floats;
    sp_buffer integers;
    sp_texture textures[BENCH_TEXTURES];
    sp_sampler sampler;
    int failures;
} test_bench;

test_bench bench_begin(sp_device *device);

// The shader may take TEXCOORD0. Returns NULL if the device refuses it.
const sp_image *bench_draw(const test_bench *bench, const sp_shader *shader);

// Reports and counts a failure unless pixel (2, 1) is within 0.001 of `expected`. A NULL shader is
// one that has just failed to compile.
void bench_expect(test_bench *bench, const sp_shader *shader, const double expected[4]);

// The same for an entry point that is compiled now, and so is interpreted on the CPU.
void bench_expect_at_run_time(test_bench *bench, const char *path, const char *entry,
                              const double expected[4]);

#endif
