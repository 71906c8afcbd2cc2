#include "base/base64.h"

static int digit_of(char c)
{
    return c >= 'A' && c <= 'Z'   ? c - 'A'
           : c >= 'a' && c <= 'z' ? c - 'a' + 26
           : c >= '0' && c <= '9' ? c - '0' + 52
           : c == '+' || c == '-' ? 62
           : c == '/' || c == '_' ? 63
                                  : -1;
}

bool sp_base64_decode(const char *text, size_t length, unsigned char *bytes, size_t *size)
{
    uint32_t bits = 0;
    int bit_count = 0;
    *size = 0;
    for (size_t i = 0; i < length; i++) {
        char c = text[i];
        int digit = digit_of(c);
        if (digit >= 0) {
            bits = (bits & 0xff) << 6 | (uint32_t)digit;
            bit_count += 6;
        } else if (c == '=') {
            bit_count = 0;
        } else if (c != ' ' && c != '\r' && c != '\n') {
            return false;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[(*size)++] = (unsigned char)(bits >> bit_count);
        }
    }
    return true;
}
