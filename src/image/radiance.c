// stb decodes the texels, but knows one spelling of the header and gives one reason for refusing
// all others. So the header is read here, and stb is given the spelling that it knows.
#include "image/radiance.h"

#include "base/error.h"
#include "base/memory.h"
#include "image/image.h"
#include "image/stb.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RGBE_FORMAT "FORMAT=32-bit_rle_rgbe"

enum {
    LINE_SIZE = 64, // Longer lines are comments, whose ends are not needed.
    HEADER_SIZE = 80,
    MOST_TEXELS_PER_BYTE = 16, // A run of 127 takes two bytes in each of four channels.
};

typedef struct reader {
    const uint8_t *next;
    const uint8_t *end;
    char line[LINE_SIZE];
} reader;

bool sp_is_radiance(const uint8_t *file, size_t size)
{
    return size >= 2 && file[0] == '#' && file[1] == '?';
}

static bool read_line(reader *from)
{
    const uint8_t *end = memchr(from->next, '\n', (size_t)(from->end - from->next));
    if (!end) {
        return sp_fail("the file is cut short in its header");
    }
    size_t length = 0;
    for (; from->next + length < end && length < LINE_SIZE - 1; length++) {
        uint8_t byte = from->next[length];
        from->line[length] = (char)(byte < ' ' ? ' ' : byte > '~' ? '?' : byte);
    }
    while (length && from->line[length - 1] == ' ') {
        length--;
    }
    from->line[length] = '\0';
    from->next = end + 1;
    return true;
}

// Reads such as "-Y 256", and moves past it.
static bool read_side(const char **text, const char *axis, int *side)
{
    const char *start = *text + strspn(*text, " ");
    if (strncmp(start, axis, 2) != 0) {
        return false;
    }
    char *end;
    long long value = strtoll(start + 2, &end, 10);
    *side = value > INT32_MAX ? INT32_MAX : (int)(value < 0 ? 0 : value);
    *text = end;
    return *side > 0;
}

static bool read_header(reader *from, sp_image *shape)
{
    do {
        if (!read_line(from)) {
            return false;
        }
        if (strncmp(from->line, "FORMAT=", 7) == 0 && strcmp(from->line, RGBE_FORMAT) != 0) {
            return sp_fail("Radiance's %s is not supported, only " RGBE_FORMAT, from->line);
        }
    } while (from->line[0]);
    if (!read_line(from)) {
        return false;
    }
    sp_image claimed = {.format = SP_FORMAT_RGBA32F};
    const char *text = from->line;
    if (!read_side(&text, "-Y", &claimed.height) || !read_side(&text, "+X", &claimed.width)) {
        return sp_fail("Radiance's layout \"%s\" is not supported, only \"-Y height +X width\"",
                       from->line);
    }
    return sp_image_check_shape(&claimed, shape);
}

sp_image *sp_radiance_decode(const uint8_t *file, size_t size)
{
    reader from = {.next = file, .end = file + size};
    sp_image shape;
    if (!read_header(&from, &shape)) {
        return NULL;
    }
    size_t left = (size_t)(from.end - from.next);
    if ((size_t)shape.width * shape.height / MOST_TEXELS_PER_BYTE > left) {
        sp_fail("the file is cut short: %zu bytes cannot hold %dx%d texels", size, shape.width,
                shape.height);
        return NULL;
    }
    char *plain = sp_alloc(HEADER_SIZE + left, 1);
    if (!plain) {
        return NULL;
    }
    size_t header = (size_t)snprintf(plain, HEADER_SIZE, "#?RADIANCE\n%s\n\n-Y %d +X %d\n",
                                     RGBE_FORMAT, shape.height, shape.width);
    memcpy(plain + header, from.next, left);
    sp_image *image = sp_stb_decode_radiance((const uint8_t *)plain, header + left);
    free(plain);
    return image;
}
