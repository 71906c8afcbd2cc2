#include "base/text.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool make_room(sp_text *text, size_t length)
{
    if (!text->failed && !SP_RESERVE(text->bytes, text->capacity, text->length + length + 1)) {
        text->failed = true;
    }
    return !text->failed;
}

void sp_text_append(sp_text *text, const char *bytes, size_t length)
{
    if (make_room(text, length)) {
        memcpy(text->bytes + text->length, bytes, length);
        text->length += length;
        text->bytes[text->length] = '\0';
    }
}

void sp_text_print_list(sp_text *text, const char *format, va_list arguments)
{
    // Most pieces are short, and are then formatted only once.
    char piece[256];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(piece, sizeof piece, format, arguments);
    if (length >= 0 && (size_t)length < sizeof piece) {
        sp_text_append(text, piece, (size_t)length);
    } else if (length >= 0 && make_room(text, (size_t)length)) {
        vsnprintf(text->bytes + text->length, (size_t)length + 1, format, again);
        text->length += (size_t)length;
    }
    va_end(again);
}

void sp_text_print(sp_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sp_text_print_list(text, format, arguments);
    va_end(arguments);
}

void sp_text_quote(sp_text *text, const char *bytes, size_t length)
{
    sp_text_append(text, "\"", 1);
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        bool trigraph = byte == '?' && i > 0 && bytes[i - 1] == '?';
        if (byte == '"' || byte == '\\' || trigraph) {
            sp_text_print(text, "\\%c", byte);
        } else if (byte == '\n') {
            sp_text_append(text, "\\n", 2);
        } else if (byte < ' ' || byte > '~') {
            sp_text_print(text, "\\%03o", byte);
        } else {
            sp_text_append(text, &bytes[i], 1);
        }
    }
    sp_text_append(text, "\"", 1);
}

const char *sp_text_string(const sp_text *text)
{
    return text->bytes ? text->bytes : "";
}

void sp_text_free(sp_text *text)
{
    free(text->bytes);
    *text = (sp_text){0};
}
