// For tests that draw: a device on the back end under test, read-back and comparison.
//
// SOUTHPAW_BACKEND names the back end. If it cannot start, the program reports a skip, or fails
// when SOUTHPAW_REQUIRE_BACKENDS is 1. SOUTHPAW_TEST_THREADS sets the CPU back end's threads, and
// SOUTHPAW_TEST_FILTER picks tests by a pattern with wildcards. SOUTHPAW_D3D11_SKIPS names a list
// of tests to skip on Direct3D, such as tests/wine/skips.txt.
//
// On the CPU back end, a hash of every picture and buffer read goes to digest.txt in the working
// folder. That file must be the same everywhere, so a test's inputs must not come from the C
// library's sin, pow and the like, nor from calls whose order of evaluation is unspecified.
#ifndef SP_TESTS_CONFORMANCE_HARNESS_H
#define SP_TESTS_CONFORMANCE_HARNESS_H

#include "support/support.h"

#include <southpaw/compute.h>
#include <southpaw/transfer.h>

enum {
    TEST_SCREEN_SIZE = 64
};

// An entry of a test list. The test's `*state` is a fresh sp_device with a square screen. The test
// fails if one of its devices logs a warning or an error, as validation layers do.
#define device_test(function)                                                                      \
    cmocka_unit_test_prestate_setup_teardown(function, test_begin, test_finish, #function)
int test_begin(void **state);
int test_finish(void **state);

// Runs an array of tests, and returns the program's exit status.
#define run_device_tests(tests) test_run_all(tests, sizeof(tests) / sizeof((tests)[0]))
int test_run_all(const struct CMUnitTest *tests, size_t count);

// The same for several lists, each of which ends at a test with no name.
int test_run_groups(const struct CMUnitTest *const *groups, size_t group_count);

// Another device, destroyed when the test ends. SP_BACKEND_AUTO is the back end under test.
sp_device *test_device(sp_device_desc desc);

// Forgives what was logged so far, and returns how many warnings and errors that was.
int test_take_messages(void);

// Makes a 2D colour or depth target.
sp_texture test_target(sp_device *device, sp_format format, int width, int height);

// Reads a texture's first level, or any level. The picture is freed when the test ends.
const sp_image *test_read(sp_device *device, sp_texture texture);
const sp_image *test_read_level(sp_device *device, sp_texture texture, int mip, int layer);

// Reads a buffer's first `size` bytes, which are freed when the test ends.
const void *test_read_buffer(sp_device *device, sp_buffer buffer, size_t size);

// Reads a storage buffer's counter.
uint32_t test_read_count(sp_device *device, sp_buffer buffer);

// Makes a storage buffer. `data` may be NULL, and `stride` 0.
sp_buffer test_storage(sp_device *device, const void *data, size_t size, int stride);

// Skips the test unless the device has these sp_features.
void test_need_features(sp_device *device, unsigned features);

// A pixel of any uncompressed format, as stored: 8-bit values are divided by 255.
sp_color test_pixel(const sp_image *image, int x, int y);

// Fails unless each channel is within `tolerance`. The colour comes last, so it may be a literal.
#define assert_pixel(image, x, y, tolerance, ...)                                                  \
    test_assert_pixel(image, x, y, tolerance, __VA_ARGS__, __FILE__, __LINE__)
void test_assert_pixel(const sp_image *image, int x, int y, float tolerance, sp_color expected,
                       const char *file, int line);

// How far two pictures may differ.
typedef struct test_tolerance {
    float steps;  // In each channel, in 255ths.
    int outliers; // Pixels that may differ by more.
} test_tolerance;

// Fails unless two pictures agree, and then saves both as PNG files in the working folder.
void test_assert_alike(const sp_image *actual, const sp_image *expected, test_tolerance tolerance);

// Draws, and returns the texture that holds the result.
typedef sp_texture test_drawing(sp_device *device, const void *user);

// Runs a drawing on `device` and on a one-thread CPU device with the same screen, fails unless they
// agree (exactly, if both are CPU devices), and returns the first picture.
const sp_image *test_compare_with_cpu(sp_device *device, test_drawing *drawing, const void *user,
                                      test_tolerance tolerance);

#endif
