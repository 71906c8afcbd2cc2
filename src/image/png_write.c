#include "base/error.h"
#include "image/png_files.h"

#ifdef SP_HAS_PNG

#include "base/memory.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

// On rendered pictures, level 3 takes twice as long to save a tenth. Other filters gain nothing.
enum {
    COMPRESSION_LEVEL = 1
};

typedef struct output {
    uint8_t *bytes;
    size_t size;
    size_t capacity;
} output;

bool sp_has_png(void)
{
    return true;
}

static _Noreturn void on_error(png_structp png, const char *message)
{
    sp_fail("%s", strstr(message, "memory") ? "out of memory" : message);
    png_longjmp(png, 1);
}

static void write_bytes(png_structp png, png_bytep bytes, size_t count)
{
    output *file = png_get_io_ptr(png);
    if (!SP_RESERVE(file->bytes, file->capacity, file->size + count)) {
        png_longjmp(png, 1);
    }
    memcpy(file->bytes + file->size, bytes, count);
    file->size += count;
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

static bool write_picture(png_structp png, png_infop info, const sp_image *level, output *file)
{
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    const sp_format_info *format = sp_format_describe(level->format);
    png_set_write_fn(png, file, write_bytes, flush_nothing);
    png_set_compression_level(png, COMPRESSION_LEVEL);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
    png_set_IHDR(png, info, level->width, level->height, 8 * format->block_bytes / format->channels,
                 format->channels == 1 ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGBA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    png_write_info(png, info);
    png_set_swap(png);
    size_t pitch = (size_t)level->width * format->block_bytes;
    for (int y = 0; y < level->height; y++) {
        png_write_row(png, (const uint8_t *)level->data + y * pitch);
    }
    png_write_end(png, NULL);
    return true;
}

void *sp_png_encode(const sp_image *level, size_t *size)
{
    output file = {0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, on_error);
    png_infop info = png_create_info_struct(png);
    bool written = info ? write_picture(png, info, level, &file) : sp_fail("out of memory");
    png_destroy_write_struct(&png, &info);
    if (!written) {
        free(file.bytes);
        return NULL;
    }
    *size = file.size;
    return file.bytes;
}

#else

bool sp_has_png(void)
{
    return false;
}

void *sp_png_encode(const sp_image *level, size_t *size)
{
    (void)level;
    *size = 0;
    sp_fail(SP_WITHOUT_PNG);
    return NULL;
}

#endif
