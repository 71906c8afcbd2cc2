#include "conformance/harness.h"
#include "tests.h"

#define LIST_TEST(name) device_test(name),

int main(void)
{
    const struct CMUnitTest tests[] = {HLSL_TESTS(LIST_TEST)};
    return run_device_tests(tests);
}
