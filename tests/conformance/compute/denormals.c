// What the CPU back end does with denormals: see "Differences" in docs/backends.md. WebAssembly's
// results are its own, so none of these is added to the digest.
#include "conformance/compute/suite.h"

#include "denormals.hlsl.h"

enum {
    SMALLEST_NORMAL = 0x00800000, // The bits of 2^-126,
    DENORMAL = 0x00400000,        // 2^-127,
    HALF = 0x3f000000,            // 2^-1,
    LARGE = 0x7e800000,           // and 2^126.
};

typedef struct results {
    uint32_t underflow;
    uint32_t magnified;
    uint32_t is_positive;
    uint32_t copied;
    uint32_t as_half;
    uint32_t logarithm;
} results;

static results compute(sp_device *device)
{
    need_cpu(device);
    results found;
    sp_buffer buffer = make_words(device, sizeof found / sizeof(uint32_t), UNTOUCHED);
    run_job(device, (job){&denormals_Compute, .writables = {buffer},
                          .constants = {SMALLEST_NORMAL, DENORMAL, HALF, LARGE}});
    assert_ok(sp_buffer_read(device, buffer, 0, &found, sizeof found));
    return found;
}

static void test_arithmetic_flushes_denormals_except_on_webassembly(void **state)
{
    results found = compute(*state);
#ifdef __wasm__
    assert_int_equal(found.underflow, DENORMAL);
    assert_int_equal(found.magnified, HALF);
    assert_true(found.is_positive);
#else
    assert_int_equal(found.underflow, 0);
    assert_int_equal(found.magnified, 0);
    assert_false(found.is_positive);
#endif
}

static void test_denormals_are_copied_and_converted_alike_on_every_processor(void **state)
{
    results found = compute(*state);
    assert_int_equal(found.copied, DENORMAL);
    assert_int_equal(found.as_half, 0);
    assert_int_equal(found.logarithm, 0xff800000); // Minus infinity.
}

const struct CMUnitTest denormal_tests[] = {
    device_test(test_arithmetic_flushes_denormals_except_on_webassembly),
    device_test(test_denormals_are_copied_and_converted_alike_on_every_processor),
    {0},
};
