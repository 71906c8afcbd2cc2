// The text of a shader's printf.
#include "base/memory.h"
#include "gfx/cpu/print.h"
#include "support/support.h"

#include <string.h>

enum {
    ONE_AND_A_HALF = 0x3fc00000,
    INFINITE_BITS = 0x7f800000,
};

#define NEGATIVE 0x80000000u

typedef struct print_case {
    const char *format;
    const char *types;
    uint32_t arguments[3];
    const char *expected;
} print_case;

static void check(const print_case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char line[SP_PRINT_LINE_SIZE];
        sp_cpu_format_message(&(sp_shader_message){cases[i].format, cases[i].types},
                              cases[i].arguments, line);
        assert_string_equal(line, cases[i].expected);
    }
}

static void directives_mean_what_they_do_in_c(void **state)
{
    (void)state;
    static const print_case cases[] = {
        {"%d %i %u", "iiu", {NEGATIVE, 7, UINT32_MAX}, "-2147483648 7 4294967295"},
        {"%5d|%-5d|%05d", "iii", {42, 42, (uint32_t)-42}, "   42|42   |-0042"},
        {"%+d % d %.3d", "iii", {1, 2, 3}, "+1  2 003"},
        {"%x %#X %o", "uuu", {255, 255, 8}, "ff 0XFF 10"},
        {"%f %.1e %g", "fff", {ONE_AND_A_HALF, ONE_AND_A_HALF, NEGATIVE}, "1.500000 1.5e+00 -0"},
        {"%f %G", "ff", {NEGATIVE | INFINITE_BITS, INFINITE_BITS}, "-inf INF"},
        {"100%% of %d", "i", {3}, "100% of 3"},
    };
    check(cases, SP_COUNT_OF(cases));
}

static void a_value_keeps_its_type_under_the_wrong_directive(void **state)
{
    (void)state;
    static const print_case cases[] = {
        {"%d %x", "ff", {ONE_AND_A_HALF, ONE_AND_A_HALF}, "1.5 3fc00000"},
        {"%.1f %u %d", "iib", {3, UINT32_MAX, UINT32_MAX}, "3.0 -1 1"},
        {"%f %f", "ff", {0x7fc00000, 0xffc00001}, "nan nan"},
    };
    check(cases, SP_COUNT_OF(cases));
}

static void other_directives_are_text_and_spare_values_come_last(void **state)
{
    (void)state;
    static const print_case cases[] = {
        {"%s %n %*d %", "i", {5}, "%s %n %*d % 5"},
        {"%d and %d", "i", {5}, "5 and %d"},
        {"at\n", "fu", {ONE_AND_A_HALF, 2}, "at 1.5 2"},
    };
    check(cases, SP_COUNT_OF(cases));
}

static void a_long_line_is_cut(void **state)
{
    (void)state;
    char format[SP_MAX_PRINT_ARGUMENTS * 32] = "";
    char types[SP_MAX_PRINT_ARGUMENTS + 1] = "";
    uint32_t largest[SP_MAX_PRINT_ARGUMENTS];
    for (int i = 0; i < SP_MAX_PRINT_ARGUMENTS; i++) {
        static const char wide[] = "%99999999999.99999999999f";
        memcpy(format + i * (sizeof wide - 1), wide, sizeof wide);
        types[i] = 'f';
        largest[i] = INFINITE_BITS - 1;
    }
    char line[SP_PRINT_LINE_SIZE];
    sp_cpu_format_message(&(sp_shader_message){format, types}, largest, line);
    assert_int_equal(strlen(line), SP_PRINT_LINE_SIZE - 1);
    assert_memory_equal(line, "340282346", 9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(directives_mean_what_they_do_in_c),
        cmocka_unit_test(a_value_keeps_its_type_under_the_wrong_directive),
        cmocka_unit_test(other_directives_are_text_and_spare_values_come_last),
        cmocka_unit_test(a_long_line_is_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
