// What the tests of compute shaders share. Each list of tests ends with an empty entry.
#ifndef SP_TESTS_CONFORMANCE_COMPUTE_SUITE_H
#define SP_TESTS_CONFORMANCE_COMPUTE_SUITE_H

#include "base/memory.h"
#include "conformance/harness.h"

extern const struct CMUnitTest atomic_tests[];
extern const struct CMUnitTest buffer_tests[];
extern const struct CMUnitTest counter_tests[];
extern const struct CMUnitTest denormal_tests[];
extern const struct CMUnitTest flow_tests[];
extern const struct CMUnitTest group_tests[];
extern const struct CMUnitTest order_tests[];
extern const struct CMUnitTest pass_tests[];
extern const struct CMUnitTest texture_tests[];

enum {
    JOB_SLOTS = 4,
    UNTOUCHED = 0x5a5a5a5a, // For words that a shader is to leave alone.
};

// A dispatch, with its bindings by register.
typedef struct job {
    const sp_shader *shader;
    int groups[3]; // 0 is 1.
    sp_buffer writables[JOB_SLOTS];
    sp_buffer buffers[JOB_SLOTS];
    sp_texture writable_textures[JOB_SLOTS];
    sp_texture textures[JOB_SLOTS];
    uint32_t constants[4]; // At b0.
} job;

// Sets a job's pipeline and bindings, in an open pass of dispatches.
void bind_job(sp_device *device, const job *work);

// Runs a job in a pass of its own.
void run_job(sp_device *device, job work);

// Buffers of 32-bit words. The second fills `words` first.
sp_buffer make_words(sp_device *device, size_t count, uint32_t value);
sp_buffer make_random_words(sp_device *device, uint32_t *words, size_t count);

const uint32_t *read_words(sp_device *device, sp_buffer buffer, size_t count);

// Fails, naming the first word that differs.
void assert_words(sp_device *device, sp_buffer buffer, const uint32_t *expected, size_t count);

// Fails unless two lists hold the same words, in any order.
void assert_same_set(const uint32_t *actual, const uint32_t *expected, size_t count);

void sort_words(uint32_t *words, size_t count);

// Skips a test of what Direct3D leaves open and the CPU back end fixes.
void need_cpu(sp_device *device);

#endif
