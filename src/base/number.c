#include "base/number.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

static size_t sign_length(const char *text)
{
    return *text == '+' || *text == '-';
}

bool sp_parse_integer(const char *text, int *value)
{
    const char *digits = text + sign_length(text);
    if (!*digits || digits[strspn(digits, DIGITS)]) {
        return false;
    }
    long long parsed = strtoll(text, NULL, 10);
    if (parsed < INT_MIN || parsed > INT_MAX) {
        return false;
    }
    *value = (int)parsed;
    return true;
}

// strtof() expects the locale's decimal mark, so it is given the number without one: 1.25 as
// 125e-2.
bool sp_parse_float(const char *text, float *value)
{
    size_t sign = sign_length(text);
    size_t whole = strspn(text + sign, DIGITS);
    const char *fraction = text + sign + whole;
    fraction += *fraction == '.';
    size_t decimals = strspn(fraction, DIGITS);
    const char *rest = fraction + decimals;
    int exponent = 0;
    if (*rest && !((*rest == 'e' || *rest == 'E') && sp_parse_integer(rest + 1, &exponent))) {
        return false;
    }
    if (whole + decimals == 0 || whole + decimals > SP_NUMBER_SIZE) {
        return false;
    }
    char plain[2 * SP_NUMBER_SIZE];
    snprintf(plain, sizeof plain, "%.*s%.*se%lld", (int)(sign + whole), text, (int)decimals,
             fraction, (long long)exponent - (long long)decimals);
    float parsed = strtof(plain, NULL);
    if (!isfinite(parsed)) {
        return false;
    }
    *value = parsed;
    return true;
}

static void replace_decimal_mark(char *text)
{
    char *mark = text + strspn(text, DIGITS "+-e");
    if (*mark) {
        const char *decimals = mark + strcspn(mark, DIGITS);
        *mark = '.';
        memmove(mark + 1, decimals, strlen(decimals) + 1);
    }
}

void sp_format_float(float value, char text[SP_NUMBER_SIZE])
{
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(text, SP_NUMBER_SIZE, "%.*g", digits, value);
        replace_decimal_mark(text);
        float parsed;
        if (sp_parse_float(text, &parsed) && parsed == value) {
            return;
        }
    }
}
