// libpng only warns of some damage that changes pixels, and of much that does not. So it is shown
// just the chunks that make the picture, and then nearly all its warnings can be errors.
#include "base/error.h"
#include "image/png_files.h"

#ifdef SP_HAS_PNG

#include "base/bytes.h"
#include "image/claims.h"
#include "image/png_chunks.h"

#include <png.h>
#include <zlib.h>

enum {
    HEADER_LENGTH = 13,
    BEST_DEFLATE_RATIO = 1032,
    // libpng inflates all that follows the last row to reach its checksum, which could take hours.
    MOST_BYTES_AFTER_ROWS = 65536,
};

typedef struct reader {
    const uint8_t *file;
    size_t size;
    int bit_depth;
    int color_type;
    sp_png_chunk transparency; // Its length is 0 if there is none.
    size_t position;
    size_t chunk_end;
    size_t allowance; // Of bytes that libpng may yet read.
    sp_image *image;
} reader;

static bool has_checksum_of_transparency(const sp_png_chunk *chunk)
{
    return crc32(crc32(0, (const Bytef *)"tRNS", 4), chunk->data, chunk->length) == chunk->checksum;
}

// tRNS is the one ancillary chunk that changes pixels. Damage to its name must not hide it.
static bool survey_ancillary(reader *from, const sp_png_chunk *chunk, bool after_data)
{
    if (from->color_type & PNG_COLOR_MASK_ALPHA) {
        return true;
    }
    bool is_transparency = sp_png_chunk_is(chunk, "tRNS");
    if (is_transparency != has_checksum_of_transparency(chunk)) {
        return sp_fail("the file is damaged: the checksum of its tRNS chunk fails (CRC error)");
    }
    if (is_transparency && after_data) {
        return sp_fail("the file is damaged: its tRNS chunk follows its pixels");
    }
    from->transparency = is_transparency ? *chunk : from->transparency;
    return true;
}

static bool survey(reader *from, sp_image *shape)
{
    size_t position = SP_PNG_SIGNATURE_SIZE;
    if (from->size >= position && png_sig_cmp(from->file, 0, position) != 0) {
        return sp_fail("the file is damaged: its PNG signature was changed, as by a text editor");
    }
    sp_png_chunk chunk;
    if (!sp_png_next_chunk(from->file, from->size, &position, &chunk)) {
        return false;
    }
    if (sp_png_chunk_is(&chunk, "CgBI")) {
        return sp_fail("Apple's CgBI variant of PNG is not supported");
    }
    if (!sp_png_chunk_is(&chunk, "IHDR") || chunk.length != HEADER_LENGTH) {
        return sp_fail("the file is damaged: it does not start with an IHDR chunk");
    }
    from->bit_depth = chunk.data[8];
    from->color_type = chunk.data[9];
    if (!sp_claim_shape(SP_FORMAT_RGBA8, sp_read_big_endian(chunk.data),
                        sp_read_big_endian(chunk.data + 4), shape)) {
        return false;
    }
    for (bool after_data = false; !sp_png_chunk_is(&chunk, "IEND");) {
        if (!sp_png_next_chunk(from->file, from->size, &position, &chunk) ||
            (sp_png_chunk_is_ancillary(&chunk) && !survey_ancillary(from, &chunk, after_data))) {
            return false;
        }
        after_data |= sp_png_chunk_is(&chunk, "IDAT");
    }
    uint64_t least_bits = (uint64_t)shape->width * shape->height * from->bit_depth;
    return sp_claim_bytes(shape, least_bits / 8 / BEST_DEFLATE_RATIO, from->size);
}

static _Noreturn void on_error(png_structp png, const char *message)
{
    if (strstr(message, "memory")) {
        sp_fail("out of memory");
    } else if (strstr(message, "CRC error") || strstr(message, "data check")) {
        sp_fail("the file is damaged: its checksum fails (%s)", message);
    } else {
        sp_fail("the file is damaged (%s)", message);
    }
    png_longjmp(png, 1);
}

// Some writers pad the rows' data, or the stream that holds it, or set unused bits of the key
// colour.
static void on_warning(png_structp png, const char *message)
{
    if (!strstr(message, "Too much image data") && !strstr(message, "Extra compressed data") &&
        !strstr(message, "Too many IDATs") && !strstr(message, "out-of-range samples")) {
        on_error(png, message);
    }
}

static bool is_for_libpng(const reader *from, const sp_png_chunk *chunk)
{
    bool has_palette = from->color_type == PNG_COLOR_TYPE_PALETTE;
    if (sp_png_chunk_is_ancillary(chunk)) {
        return chunk->data == from->transparency.data && chunk->length && !has_palette;
    }
    return has_palette || !sp_png_chunk_is(chunk, "PLTE");
}

// libpng reads no further than the end of a chunk at a time.
static void read_bytes(png_structp png, png_bytep target, size_t count)
{
    reader *from = png_get_io_ptr(png);
    while (from->position == from->chunk_end) {
        sp_png_chunk chunk;
        if (!sp_png_next_chunk(from->file, from->size, &from->chunk_end, &chunk)) {
            png_longjmp(png, 1);
        }
        from->position = is_for_libpng(from, &chunk) ? from->position : from->chunk_end;
    }
    if (count > from->allowance || count > from->chunk_end - from->position) {
        png_error(png, "it holds far more data than its header describes");
    }
    memcpy(target, from->file + from->position, count);
    from->position += count;
    from->allowance -= count;
}

// Returns the format that the rows will have. No gamma is applied.
static sp_format choose_transforms(png_structp png, const reader *from, bool precise)
{
    if (from->color_type == PNG_COLOR_TYPE_PALETTE) {
        png_set_packing(png);
        return SP_FORMAT_RGBA8;
    }
    precise = precise && from->bit_depth == 16;
    if (precise) {
        png_set_swap(png);
    } else {
        png_set_strip_16(png);
    }
    if (precise && from->color_type == PNG_COLOR_TYPE_GRAY && !from->transparency.length) {
        return SP_FORMAT_R16;
    }
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    return precise ? SP_FORMAT_RGBA16 : SP_FORMAT_RGBA8;
}

// Each row starts with its indices. libpng would make those beyond the palette black.
static void apply_palette(png_structp png, png_infop info, const reader *from)
{
    png_colorp colors = NULL;
    int count = 0;
    png_get_PLTE(png, info, &colors, &count);
    uint8_t palette[PNG_MAX_PALETTE_LENGTH][4];
    for (int i = 0; i < count; i++) {
        uint8_t alpha = (uint32_t)i < from->transparency.length ? from->transparency.data[i] : 255;
        memcpy(palette[i], (uint8_t[]){colors[i].red, colors[i].green, colors[i].blue, alpha}, 4);
    }
    size_t width = from->image->width;
    uint8_t *row = from->image->data;
    for (int y = 0; y < from->image->height; y++, row += 4 * width) {
        for (size_t x = width; x-- > 0;) {
            if (row[x] >= count) {
                png_error(png, "a pixel names a colour beyond the palette");
            }
            memcpy(row + 4 * x, palette[row[x]], 4);
        }
    }
}

static bool read_picture(png_structp png, png_infop info, reader *from, sp_image *shape,
                         bool precise)
{
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    png_set_read_fn(png, from, read_bytes);
    png_set_sig_bytes(png, SP_PNG_SIGNATURE_SIZE);
    // Some writers understate the window that they used.
    png_set_option(png, PNG_MAXIMUM_INFLATE_WINDOW, PNG_OPTION_ON);
    png_set_chunk_malloc_max(png, 0);
    png_read_info(png, info);
    shape->format = choose_transforms(png, from, precise);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    from->image = sp_image_create(shape);
    if (!from->image) {
        return false;
    }
    size_t pitch = sp_image_size(shape) / shape->height;
    for (int row = 0; row < passes * shape->height; row++) {
        // The last row that has data may be any of the last few of an interlaced file.
        if (row == passes * shape->height - 2 || shape->height == 1) {
            from->allowance = 4 * pitch + MOST_BYTES_AFTER_ROWS;
        }
        png_read_row(png, (uint8_t *)from->image->data + row % shape->height * pitch, NULL);
    }
    from->allowance = SIZE_MAX;
    png_read_end(png, info);
    if (from->color_type == PNG_COLOR_TYPE_PALETTE) {
        apply_palette(png, info, from);
    }
    return true;
}

sp_image *sp_png_decode(const uint8_t *file, size_t size, bool precise)
{
    reader from = {.file = file,
                   .size = size,
                   .position = SP_PNG_SIGNATURE_SIZE,
                   .chunk_end = SP_PNG_SIGNATURE_SIZE,
                   .allowance = SIZE_MAX};
    sp_image shape = {0};
    if (!survey(&from, &shape)) {
        return NULL;
    }
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    bool read = info ? read_picture(png, info, &from, &shape, precise) : sp_fail("out of memory");
    png_destroy_read_struct(&png, &info, NULL);
    if (!read) {
        sp_image_destroy(from.image);
        return NULL;
    }
    return from.image;
}

#else

sp_image *sp_png_decode(const uint8_t *file, size_t size, bool precise)
{
    (void)file;
    (void)size;
    (void)precise;
    sp_fail(SP_WITHOUT_PNG);
    return NULL;
}

#endif
