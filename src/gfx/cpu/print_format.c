// The text of a shader's printf. Its format is the user's, so it is read here, and the C library
// sees only one number at a time, under a format of ours.
#include "gfx/cpu/print.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_FIELD = 64, // Of a width or a precision.
    DIGITS_SIZE = 128,
    NO_PRECISION = -1,
};

typedef struct output {
    char *bytes;
    size_t length;
} output;

typedef struct directive {
    bool left;
    bool zeros;
    bool radix_prefix;
    char plus; // What stands before a number that is not negative, if anything.
    int width;
    int precision;
    char conversion;
} directive;

static void put(output *out, char byte, int count)
{
    bool is_control = (unsigned char)byte < ' ' && byte != '\n' && byte != '\t';
    for (; count > 0 && out->length < SP_PRINT_LINE_SIZE - 1; count--) {
        out->bytes[out->length++] = (char)(is_control ? '?' : byte);
    }
}

static void put_text(output *out, const char *text)
{
    for (; *text; text++) {
        put(out, *text, 1);
    }
}

static int read_field(const char **text)
{
    int number = 0;
    for (; **text >= '0' && **text <= '9'; ++*text) {
        number = number * 10 + (**text - '0');
        number = number < MAX_FIELD ? number : MAX_FIELD;
    }
    return number;
}

// `text` follows a percent sign. Returns the directive's end, or NULL if it is not a number's.
static const char *read_directive(const char *text, directive *found)
{
    *found = (directive){.precision = NO_PRECISION};
    for (; *text && strchr("-0#+ ", *text); text++) {
        found->left |= *text == '-';
        found->zeros |= *text == '0';
        found->radix_prefix |= *text == '#';
        if (*text == '+' || (*text == ' ' && !found->plus)) {
            found->plus = *text;
        }
    }
    found->width = read_field(&text);
    if (*text == '.') {
        text++;
        found->precision = read_field(&text);
    }
    text += strspn(text, "lh");
    found->conversion = *text;
    return *text && strchr("diuxXofFeEgG", *text) ? text + 1 : NULL;
}

static void spell_real(const directive *as, double magnitude, char digits[DIGITS_SIZE])
{
    int precision = as->precision == NO_PRECISION ? 6 : as->precision;
    int conversion = tolower(as->conversion);
    if (!isfinite(magnitude)) {
        snprintf(digits, DIGITS_SIZE, "%s", isnan(magnitude) ? "nan" : "inf");
    } else if (conversion == 'f') {
        snprintf(digits, DIGITS_SIZE, "%.*f", precision, magnitude);
    } else if (conversion == 'e') {
        snprintf(digits, DIGITS_SIZE, "%.*e", precision, magnitude);
    } else {
        snprintf(digits, DIGITS_SIZE, "%.*g", precision, magnitude);
    }
}

static void spell_whole(const directive *as, uint32_t magnitude, char digits[DIGITS_SIZE])
{
    int precision = as->precision == NO_PRECISION ? 1 : as->precision;
    if (tolower(as->conversion) == 'x') {
        snprintf(digits, DIGITS_SIZE, "%.*" PRIx32, precision, magnitude);
    } else if (as->conversion == 'o') {
        snprintf(digits, DIGITS_SIZE, "%.*" PRIo32, precision, magnitude);
    } else {
        snprintf(digits, DIGITS_SIZE, "%.*" PRIu32, precision, magnitude);
    }
}

// A value keeps its own type whatever the directive says, except that %x and %o show its bits.
// Returns whether it is negative. No NaN is, since processors differ in its sign.
static bool spell(const directive *as, char type, uint32_t bits, char digits[DIGITS_SIZE])
{
    bool shows_bits = strchr("xXo", as->conversion);
    bool negative = !shows_bits && (type == 'f' || type == 'i') && bits >> 31;
    if (type == 'f' && !shows_bits) {
        float value;
        memcpy(&value, &bits, sizeof value);
        spell_real(as, fabs((double)value), digits);
        return negative && !isnan(value);
    }
    uint32_t magnitude = type == 'b' ? bits != 0 : negative ? 0 - bits : bits;
    if (strchr("fFeEgG", as->conversion)) {
        spell_real(as, magnitude, digits);
    } else {
        spell_whole(as, magnitude, digits);
    }
    return negative;
}

static void put_number(output *out, const directive *as, char type, uint32_t bits)
{
    char digits[DIGITS_SIZE];
    char prefix[3] = {(char)(spell(as, type, bits, digits) ? '-' : as->plus)};
    if (as->radix_prefix && tolower(as->conversion) == 'x') {
        prefix[0] = '0';
        prefix[1] = as->conversion;
    }
    for (char *digit = digits; *digit && isupper(as->conversion); digit++) {
        *digit = (char)toupper(*digit);
    }
    int padding = as->width - (int)(strlen(prefix) + strlen(digits));
    put(out, ' ', as->left || as->zeros ? 0 : padding);
    put_text(out, prefix);
    put(out, '0', as->zeros && !as->left ? padding : 0);
    put_text(out, digits);
    put(out, ' ', as->left ? padding : 0);
}

static void drop_newlines(output *out)
{
    while (out->length && out->bytes[out->length - 1] == '\n') {
        out->length--;
    }
}

void sp_cpu_format_message(const sp_shader_message *message, const uint32_t *arguments,
                           char line[SP_PRINT_LINE_SIZE])
{
    output out = {line};
    const char *types = message->types;
    for (const char *text = message->format; *text;) {
        directive found;
        const char *end = *text == '%' && *types ? read_directive(text + 1, &found) : NULL;
        if (end) {
            put_number(&out, &found, *types++, *arguments++);
            text = end;
        } else {
            put(&out, *text, 1);
            text += text[0] == '%' && text[1] == '%' ? 2 : 1;
        }
    }
    drop_newlines(&out);
    while (*types) {
        put(&out, ' ', 1);
        put_number(&out, &(directive){.precision = NO_PRECISION, .conversion = 'd'}, *types++,
                   *arguments++);
    }
    line[out.length] = 0;
}
