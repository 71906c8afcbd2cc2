#include "lists.h"

#include <string.h>

int main(void)
{
    const test_list lists[] = {text_tests, font_tests, language_tests, shaping_tests, work_tests};
    struct CMUnitTest tests[256];
    size_t count = 0;
    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++) {
        memcpy(tests + count, lists[i].tests, lists[i].count * sizeof tests[0]);
        count += lists[i].count;
    }
    return test_run_all(tests, count);
}
