// assimp passes over a vertex that is indented, has a number such as ".5", has too few or too many
// numbers, or follows a comment that ends in a backslash. Every later face then uses the wrong
// ones.
#include "model/assimp/obj.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct tidier {
    const char *next;
    char *out;
    size_t line;
} tidier;

static bool is_line_end(char letter)
{
    return letter == '\n' || letter == '\r' || letter == '\0';
}

static void skip_line_end(tidier *at)
{
    at->next += at->next[0] == '\r' && at->next[1] == '\n' ? 2 : 1;
    at->line++;
}

// A backslash at the end of a line joins it to the next.
static bool is_continuation(const char *text)
{
    return text[0] == '\\' && (text[1] == '\n' || text[1] == '\r');
}

static void skip_blanks(tidier *at)
{
    while (*at->next == ' ' || *at->next == '\t' || is_continuation(at->next)) {
        if (*at->next++ == '\\') {
            skip_line_end(at);
        }
    }
}

static void copy(tidier *at, size_t length)
{
    memcpy(at->out, at->next, length);
    at->out += length;
    at->next += length;
}

// Copies words up to a comment or the line's end, and counts those that start as numbers do.
static int copy_numbers(tidier *at)
{
    int count = 0;
    for (skip_blanks(at); !is_line_end(*at->next) && *at->next != '#'; skip_blanks(at)) {
        *at->out++ = ' ';
        if (*at->next == '.') {
            *at->out++ = '0';
        }
        count += strchr("0123456789+-.", *at->next) != NULL;
        copy(at, 1 + strcspn(at->next + 1, " \t\r\n#\\"));
    }
    return count;
}

static bool tidy_line(tidier *at)
{
    skip_blanks(at);
    char first = *at->next;
    size_t length = strcspn(at->next, " \t\r\n");
    if ((first == 'v' && length <= 2) || (first == 'f' && length == 1)) {
        copy(at, length);
        int count = copy_numbers(at);
        if (first == 'v' && length == 1 && count != 3 && count != 4 && count != 6) {
            return sp_fail("line %zu: a vertex needs 3 finite numbers, or 6 with a colour",
                           at->line);
        }
    } else if (first != '#') {
        copy(at, strcspn(at->next, "\r\n"));
    }
    at->next += strcspn(at->next, "\r\n");
    *at->out++ = '\n';
    skip_line_end(at);
    return true;
}

char *sp_tidy_obj(const char *text, size_t *size)
{
    if (strncmp(text, "\xff\xfe", 2) == 0 || strncmp(text, "\xfe\xff", 2) == 0) {
        sp_fail("the text is UTF-16; save it as UTF-8");
        return NULL;
    }
    // No letter gains more than one beside it.
    char *tidy = sp_alloc(*size + 2, 2);
    tidier at = {text, tidy, 1};
    while (tidy && at.next < text + *size) {
        if (!tidy_line(&at)) {
            free(tidy);
            return NULL;
        }
    }
    *size = tidy ? (size_t)(at.out - tidy) : 0;
    return tidy;
}
