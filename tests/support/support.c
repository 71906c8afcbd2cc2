#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *test_data_path(const char *relative)
{
    static char path[4096];
    const char *folder = getenv("SOUTHPAW_TEST_DATA");
    folder = folder ? folder : SP_DEFAULT_TEST_DATA;
    struct stat status;
    if (stat(folder, &status) != 0) {
        skip();
    }
    snprintf(path, sizeof path, "%s/%s", folder, relative);
    return path;
}

void test_assert_error(const char *text, const char *file, int line)
{
    if (!strstr(sp_error(), text)) {
        print_error("\"%s\" is not in the error \"%s\"\n", text, sp_error());
        _fail(file, line);
    }
}

void test_assert_ok(bool ok, const char *file, int line)
{
    if (!ok) {
        print_error("failed: %s\n", sp_error());
        _fail(file, line);
    }
}

void test_assert_near(double actual, double expected, double tolerance, const char *file, int line)
{
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%.9g is not within %g of %.9g\n", actual, tolerance, expected);
        _fail(file, line);
    }
}

uint32_t test_random(uint64_t *seed)
{
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*seed >> 32);
}

float test_random_between(uint64_t *seed, float low, float high)
{
    return low + (high - low) * (float)(test_random(seed) >> 8) / 16777216.0f;
}
