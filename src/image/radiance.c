// After "The RADIANCE Picture File Format".
#include "image/radiance.h"

#include "base/error.h"
#include "base/memory.h"
#include "image/claims.h"
#include "image/image.h"

#include <stdlib.h>
#include <string.h>

#define RGBE_FORMAT "FORMAT=32-bit_rle_rgbe"

enum {
    LINE_SIZE = 64, // Longer lines are comments, whose ends are not needed.
    RUN_FLAG = 128,
    EXPONENT_BIAS = 128 + 8,
    NARROWEST_WITH_RUNS = 8,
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

// The next `count` bytes, or NULL.
static const uint8_t *take(reader *from, size_t count)
{
    if (count > (size_t)(from->end - from->next)) {
        sp_fail("the file is cut short");
        return NULL;
    }
    from->next += count;
    return from->next - count;
}

// Fills every fourth byte.
static bool read_channel(reader *from, uint8_t *channel, size_t width)
{
    for (size_t x = 0; x < width;) {
        const uint8_t *code = take(from, 1);
        if (!code) {
            return false;
        }
        bool is_run = *code > RUN_FLAG;
        size_t count = is_run ? *code - RUN_FLAG : *code;
        if (count > width - x) {
            return sp_fail("the file is damaged: a run goes beyond its row");
        }
        const uint8_t *values = take(from, is_run ? 1 : count);
        if (!values) {
            return false;
        }
        for (size_t i = 0; i < count; i++, x++) {
            channel[4 * x] = values[is_run ? 0 : i];
        }
    }
    return true;
}

static bool read_row(reader *from, uint8_t *row, size_t width)
{
    const uint8_t *start = take(from, 4);
    if (!start) {
        return false;
    }
    if (width >= NARROWEST_WITH_RUNS && start[0] == 2 && start[1] == 2 && start[2] < RUN_FLAG) {
        if ((size_t)(start[2] << 8 | start[3]) != width) {
            return sp_fail("the file is damaged: a row has the wrong length");
        }
        return read_channel(from, row, width) && read_channel(from, row + 1, width) &&
               read_channel(from, row + 2, width) && read_channel(from, row + 3, width);
    }
    for (size_t x = 0; x < width; x++) {
        const uint8_t *texel = x ? take(from, 4) : start;
        if (!texel) {
            return false;
        }
        if (memcmp(texel, "\1\1\1", 3) == 0) {
            return sp_fail("Radiance's old run-length coding is not supported");
        }
        memcpy(row + 4 * x, texel, 4);
    }
    return true;
}

static bool read_texels(reader *from, sp_image *image)
{
    size_t width = image->width;
    uint8_t *row = sp_alloc(width, 4);
    sp_color *texel = image->data;
    int y = 0;
    for (; row && y < image->height && read_row(from, row, width); y++) {
        for (const uint8_t *bytes = row; bytes < row + 4 * width; bytes += 4) {
            float scale = bytes[3] ? ldexpf(1, bytes[3] - EXPONENT_BIAS) : 0;
            *texel++ = sp_rgb(bytes[0] * scale, bytes[1] * scale, bytes[2] * scale);
        }
    }
    free(row);
    return y == image->height;
}

sp_image *sp_radiance_decode(const uint8_t *file, size_t size)
{
    reader from = {.next = file, .end = file + size};
    sp_image shape = {0};
    if (!read_header(&from, &shape) ||
        !sp_claim_bytes(&shape, (uint64_t)shape.width * shape.height / MOST_TEXELS_PER_BYTE,
                        size)) {
        return NULL;
    }
    sp_image *image = sp_image_create(&shape);
    if (image && !read_texels(&from, image)) {
        sp_image_destroy(image);
        return NULL;
    }
    return image;
}
