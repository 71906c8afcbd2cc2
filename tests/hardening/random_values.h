// Random arguments, which are usually sensible.
#ifndef SP_TESTS_HARDENING_RANDOM_VALUES_H
#define SP_TESTS_HARDENING_RANDOM_VALUES_H

#include "hardening/random_calls.h"

#include "base/hash.h"
#include "base/memory.h"
#include "support/support.h"

#include <math.h>

static inline int below(random_caller *caller, int limit)
{
    return (int)(test_random(&caller->seed) % (uint32_t)limit);
}

static inline bool one_in(random_caller *caller, int times)
{
    return below(caller, times) == 0;
}

// Usually below `limit`.
static inline int number(random_caller *caller, int limit)
{
    const int odd[] = {-1, limit, limit + 1, INT32_MAX, INT32_MIN, 65537};
    return one_in(caller, 40) ? odd[below(caller, SP_COUNT_OF(odd))] : below(caller, limit);
}

// Usually the default.
static inline int option(random_caller *caller, int limit)
{
    return one_in(caller, 4) ? number(caller, limit) : 0;
}

static inline float real(random_caller *caller, float low, float high)
{
    static const float odd[] = {0, 1e-40f, -1e30f, 1e30f, 40000, INFINITY, -INFINITY, NAN};
    return one_in(caller, 20) ? odd[below(caller, SP_COUNT_OF(odd))]
                              : test_random_between(&caller->seed, low, high);
}

static inline sp_color color(random_caller *caller)
{
    return (sp_color){real(caller, -1, 2), real(caller, 0, 1), 0.5f, real(caller, 0, 1)};
}

// Mostly of one size, so that targets often go together.
static inline int side(random_caller *caller)
{
    return one_in(caller, 4) ? number(caller, 20) : 16;
}

static inline uint64_t *place(random_caller *caller, uint64_t *handles)
{
    return &handles[below(caller, CALLER_HANDLES)];
}

// Sometimes zero, or invented.
static inline uint64_t handle(random_caller *caller, uint64_t *handles)
{
    return one_in(caller, 12) ? (uint64_t)option(caller, 9) : *place(caller, handles);
}

static inline void *data(random_caller *caller)
{
    return one_in(caller, 20) ? NULL : caller->noise + below(caller, 1024);
}

static inline sp_buffer any_buffer(random_caller *caller)
{
    return (sp_buffer){handle(caller, caller->buffers)};
}

static inline sp_texture any_texture(random_caller *caller)
{
    return (sp_texture){handle(caller, caller->textures)};
}

static inline void add_to_digest(random_caller *caller, const void *bytes, size_t size)
{
    caller->digest = caller->digest * 3 + sp_hash_bytes(bytes, size);
}

#endif
