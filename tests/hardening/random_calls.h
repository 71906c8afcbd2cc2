// Device calls with random arguments, which are often wrong.
#ifndef SP_TESTS_HARDENING_RANDOM_CALLS_H
#define SP_TESTS_HARDENING_RANDOM_CALLS_H

#include "gfx/quad.h"

enum {
    CALLER_HANDLES = 6,
    CALLER_NOISE_FLOATS = 1 << 15
};

// Handles of each kind stay in their place when they are destroyed, so many are stale.
typedef struct random_caller {
    sp_device *device;
    uint64_t seed;
    test_quad quad; // Never destroyed, so that many draws succeed.
    uint64_t buffers[CALLER_HANDLES];
    uint64_t textures[CALLER_HANDLES];
    uint64_t samplers[CALLER_HANDLES];
    uint64_t pipelines[CALLER_HANDLES];
    float noise[CALLER_NOISE_FLOATS]; // The data of buffers and images.
} random_caller;

typedef struct random_call {
    const char *name;
    bool (*make)(random_caller *caller);
    int weight;
} random_call;

// Ends with an entry of weight 0.
extern const random_call random_calls[];

// Fills the noise with ordinary numbers, and some that are huge, infinite or NaN.
void random_caller_make_noise(random_caller *caller);

#endif
