#include "compiling.h"

int main(void)
{
    const test_group groups[] = {command_tests,     entry_point_tests, error_tests,
                                 file_tests,        header_tests,      spirv_tests,
                                 spirv_input_tests, translate_tests};
    int failures = 0;
    for (size_t i = 0; i < SP_COUNT_OF(groups); i++) {
        failures +=
            _cmocka_run_group_tests("shaderc", groups[i].tests, groups[i].count, NULL, NULL);
    }
    return failures > 0;
}
