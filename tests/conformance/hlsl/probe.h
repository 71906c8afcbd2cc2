// Runs a shader once for each pixel of a small float target, on operands that the test chooses.
#ifndef SP_TESTS_CONFORMANCE_HLSL_PROBE_H
#define SP_TESTS_CONFORMANCE_HLSL_PROBE_H

#include "conformance/harness.h"

enum {
    PROBE_SIDE = 16,
    PROBE_LANES = PROBE_SIDE * PROBE_SIDE,
    PROBE_OPERANDS = 4,
    PROBE_CLEAR = 12345, // In every channel of a pixel that is not drawn.
    PROBE_TEXTURES = 4,
    PROBE_SAMPLERS = 2,
};

// A lane is a pixel, counted along the rows.
typedef float probe_lanes[PROBE_LANES][4];

typedef struct probe {
    sp_device *device;
    sp_pipeline pipeline;
    bool points;
    probe_lanes operands[PROBE_OPERANDS];
    sp_texture textures[PROBE_TEXTURES]; // From t1.
    sp_sampler samplers[PROBE_SAMPLERS];
    sp_irect scissor;
    sp_texture depth;
    probe_lanes results;
    int failures;
} probe;

// With no vertex shader, one triangle covers the target. With one, each lane is a point.
void probe_begin(probe *p, void **state, const sp_shader *vertex, const sp_shader *pixel);

// Draws with `Case` set to `which`, and fills in the results. Numbers[i][k] is 10 * i + k.
void probe_run(probe *p, int which);

// Reports the first result that is not within `tolerance` times the larger of 1 and the expected
// size, and counts a failure. An expected NaN accepts any result.
void probe_expect(probe *p, const char *name, double expected[PROBE_LANES][4], double tolerance);

// Fails if any expectation did.
void probe_end(const probe *p);

#endif
