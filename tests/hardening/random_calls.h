// Device calls with random arguments, which are often wrong.
#ifndef SP_TESTS_HARDENING_RANDOM_CALLS_H
#define SP_TESTS_HARDENING_RANDOM_CALLS_H

#include "hardening/stages.h"

enum {
    CALLER_HANDLES = 6,
    CALLER_NOISE_FLOATS = 1 << 15
};

// Handles of each kind stay in their place when they are destroyed, so many are stale.
typedef struct random_caller {
    sp_device *device;
    uint64_t seed;
    uint64_t digest; // Of all that has been read back.
    stage_kit kit;   // Never destroyed, so that many draws succeed.
    uint64_t fittings[FITTING_COUNT];
    uint64_t buffers[CALLER_HANDLES];
    uint64_t textures[CALLER_HANDLES];
    uint64_t samplers[CALLER_HANDLES];
    uint64_t pipelines[CALLER_HANDLES];
    uint64_t readbacks[CALLER_HANDLES];
    uint64_t queries[CALLER_HANDLES];
    float noise[CALLER_NOISE_FLOATS]; // The data of buffers and images.
} random_caller;

// Where in a frame a call can succeed, as bits.
enum {
    BETWEEN_PASSES = 1,
    DRAWING = 2,
    DISPATCHING = 4,
    IN_A_PASS = DRAWING | DISPATCHING,
    NOT_DRAWING = BETWEEN_PASSES | DISPATCHING,
    ANYWHERE = BETWEEN_PASSES | IN_A_PASS
};

typedef struct random_call {
    const char *name;
    bool (*make)(random_caller *caller);
    int weight;
    unsigned places;
    bool cpu_only; // Other back ends always refuse it.
} random_call;

// Ends with an entry of weight 0.
extern const random_call random_calls[];

// Fills the noise with ordinary numbers, and some that are huge, infinite or NaN.
void random_caller_make_noise(random_caller *caller);

// random_compute.c
bool bind_fittings(random_caller *caller);
bool bind_storage(random_caller *caller);
bool begin_compute(random_caller *caller);
bool use_stages(random_caller *caller);
bool dispatch(random_caller *caller);
bool dispatch_indirect(random_caller *caller);
bool draw_indirect(random_caller *caller);
bool set_stream_output(random_caller *caller);
bool draw_streamed(random_caller *caller);
bool use_counter(random_caller *caller);
bool trace(random_caller *caller);

// random_transfers.c
bool change_buffer(random_caller *caller);
bool read_buffer(random_caller *caller);
bool copy_texture(random_caller *caller);
bool clear_texture(random_caller *caller);
bool generate_mips(random_caller *caller);
bool create_view(random_caller *caller);
bool read_later(random_caller *caller);
bool finish_read(random_caller *caller);
bool create_query(random_caller *caller);
bool mark_query(random_caller *caller);
bool finish_query(random_caller *caller);

#endif
