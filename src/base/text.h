// Text that grows as it is written.
#ifndef SP_BASE_TEXT_H
#define SP_BASE_TEXT_H

#include "base/error.h"

#include <stdarg.h>

// Zero is empty. Once an allocation has failed, `failed` stays set and writes do nothing, so a
// writer checks only at its end.
typedef struct sp_text {
    char *bytes;
    size_t length;
    size_t capacity;
    bool failed;
} sp_text;

void sp_text_append(sp_text *text, const char *bytes, size_t length);

SP_PRINTF(2) void sp_text_print(sp_text *text, const char *format, ...);
SP_PRINTF_LIST(2) void sp_text_print_list(sp_text *text, const char *format, va_list arguments);

// Appends any bytes as a C string literal, with its quotes.
void sp_text_quote(sp_text *text, const char *bytes, size_t length);

// What has been written, ending in a zero byte. Never NULL; valid until the next write.
const char *sp_text_string(const sp_text *text);

// Releases the memory and leaves the text empty.
void sp_text_free(sp_text *text);

#endif
