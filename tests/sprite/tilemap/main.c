#include "maps.h"

int main(void)
{
    const struct CMUnitTest *const groups[] = {drawing_tests, reading_tests, refusal_tests};
    return test_run_groups(groups, sizeof groups / sizeof groups[0]);
}
