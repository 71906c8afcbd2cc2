// What every test needs: cmocka, outside data and seeded random numbers.
#ifndef SP_TESTS_SUPPORT_H
#define SP_TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <southpaw/base.h>

// The exit status with which a whole test program reports a skip.
enum {
    TEST_SKIPPED = 77
};

// The path of a file under SOUTHPAW_TEST_DATA, valid until the next call. Skips the test if the
// folder is absent.
const char *test_data_path(const char *relative);

// Fails unless sp_error() contains `text`.
#define assert_error_has(text) test_assert_error(text, __FILE__, __LINE__)
void test_assert_error(const char *text, const char *file, int line);

// Fails, showing sp_error(), unless a call succeeded.
#define assert_ok(result) test_assert_ok(!!(result), __FILE__, __LINE__)
void test_assert_ok(bool ok, const char *file, int line);

// Fails unless |actual - expected| <= tolerance; NaN always fails.
#define assert_near(actual, expected, tolerance)                                                   \
    test_assert_near(actual, expected, tolerance, __FILE__, __LINE__)
void test_assert_near(double actual, double expected, double tolerance, const char *file, int line);

// The next number of a sequence that is the same everywhere. Any seed will do.
uint32_t test_random(uint64_t *seed);
float test_random_between(uint64_t *seed, float low, float high);

#endif
