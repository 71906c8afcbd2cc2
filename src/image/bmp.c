// After Microsoft's pages on BITMAPV5HEADER and on bitmap compression.
#include "image/bmp.h"

#include "base/bytes.h"
#include "base/error.h"
#include "image/claims.h"
#include "image/convert.h"
#include "image/dds.h"

enum {
    FILE_HEADER_SIZE = 14,
    CORE_HEADER_SIZE = 12, // OS/2 1 and Windows 2.
    INFO_HEADER_SIZE = 40,
    V3_HEADER_SIZE = 56,
    OS2_HEADER_SIZE = 64, // Which may be cut to as little as 16.
    V5_HEADER_SIZE = 124,
};

enum {
    UNCOMPRESSED,
    RLE8,
    RLE4,
    BIT_FIELDS,
    EMBEDDED_JPEG,
    EMBEDDED_PNG,
    ALPHA_BIT_FIELDS,
};

// What follows a count of zero in run-length data. Any more is a number of literal pixels.
enum {
    END_OF_ROW,
    END_OF_BITMAP,
    DELTA,
};

// BITMAPINFOHEADER, up to its last field that matters.
typedef struct info_header {
    uint32_t size;
    int32_t width;
    int32_t height;
    uint16_t planes;
    uint16_t bits;
    uint32_t compression;
} info_header;

typedef struct bitmap {
    const uint8_t *file;
    size_t size;
    size_t pixels_offset;
    info_header header;
    sp_image shape;
    sp_dds_layout layout; // With no palette.
    int color_count;
    uint8_t palette[256][4];
} bitmap;

bool sp_is_bmp(const uint8_t *file, size_t size)
{
    return size >= 2 && file[0] == 'B' && file[1] == 'M';
}

static bool read_header(bitmap *from)
{
    if (from->size < FILE_HEADER_SIZE + CORE_HEADER_SIZE) {
        return sp_fail("the file is cut short in its header");
    }
    const uint8_t *bytes = from->file + FILE_HEADER_SIZE;
    uint32_t size = (uint32_t)sp_read_number(bytes, 4);
    if (size < CORE_HEADER_SIZE || size > V5_HEADER_SIZE) {
        return sp_fail("the BMP header is damaged: it gives its size as %u", (unsigned)size);
    }
    from->pixels_offset = (size_t)sp_read_number(from->file + 10, 4);
    if (from->pixels_offset < FILE_HEADER_SIZE + size) {
        return sp_fail("the BMP header is damaged: the pixels start inside it");
    }
    if (from->pixels_offset > from->size) {
        return sp_fail("the file is cut short before its pixels");
    }
    info_header *header = &from->header;
    if (size == CORE_HEADER_SIZE) {
        uint16_t fields[4];
        memcpy(fields, bytes + 4, sizeof fields);
        *header = (info_header){size, fields[0], fields[1], fields[2], fields[3]};
    } else {
        memcpy(header, bytes, size < sizeof *header ? size : sizeof *header);
    }
    if (header->planes != 1) {
        return sp_fail("the BMP header is damaged: it gives %d planes", header->planes);
    }
    int64_t height = header->height;
    return sp_claim_shape(SP_FORMAT_RGBA8, header->width, height < 0 ? -height : height,
                          &from->shape);
}

static bool check_coding(const info_header *header)
{
    int bits = header->bits;
    uint32_t compression = header->compression;
    bool is_os2 = header->size == OS2_HEADER_SIZE || header->size < INFO_HEADER_SIZE;
    if (is_os2 && compression > RLE4) {
        return sp_fail("BMP with OS/2's Huffman or RLE24 compression is not supported");
    }
    if (compression == EMBEDDED_JPEG || compression == EMBEDDED_PNG) {
        return sp_fail("BMP that wraps a %s file is not supported",
                       compression == EMBEDDED_PNG ? "PNG" : "JPEG");
    }
    bool is_direct = bits == 16 || bits == 24 || bits == 32;
    bool is_indexed = bits == 1 || bits == 2 || bits == 4 || bits == 8;
    bool has_masks = compression == BIT_FIELDS || compression == ALPHA_BIT_FIELDS;
    return (compression == UNCOMPRESSED && (is_direct || is_indexed)) || (has_masks && is_direct) ||
           (compression == RLE8 && bits == 8) || (compression == RLE4 && bits == 4) ||
           sp_fail("BMP of %d bits a pixel, with compression %u, is not supported", bits,
                   (unsigned)compression);
}

// Masks have the same place whether they are part of the header or follow it.
static bool read_masks(bitmap *from)
{
    const info_header *header = &from->header;
    sp_dds_layout *layout = &from->layout;
    *layout = (sp_dds_layout){SP_FORMAT_RGBA8, SP_DDS_UNORM, header->bits / 8};
    if (header->compression == UNCOMPRESSED) {
        static const uint64_t MASKS[3][4] = {
            {0x7c00, 0x3e0, 0x1f}, {0xff0000, 0xff00, 0xff}, {0xff0000, 0xff00, 0xff, 0xff000000}};
        memcpy(layout->masks, MASKS[layout->texel_bytes - 2], sizeof layout->masks);
        return true;
    }
    size_t count =
        header->size >= V3_HEADER_SIZE || header->compression == ALPHA_BIT_FIELDS ? 4 : 3;
    size_t start = FILE_HEADER_SIZE + INFO_HEADER_SIZE;
    if (from->pixels_offset < start + 4 * count) {
        return sp_fail("the BMP header is damaged: its masks are missing");
    }
    // Some writers leave an alpha mask beyond the bits that a pixel has.
    for (size_t i = 0; i < count; i++) {
        layout->masks[i] =
            sp_read_number(from->file + start + 4 * i, 4) & ((UINT64_C(1) << header->bits) - 1);
    }
    return sp_dds_are_masks_sound(layout) ||
           sp_fail("the BMP header is damaged: its masks are empty or have gaps");
}

// The header's count of colours is wrong too often to heed.
static void read_palette(bitmap *from)
{
    size_t entry_size = from->header.size == CORE_HEADER_SIZE ? 3 : 4;
    size_t start = FILE_HEADER_SIZE + from->header.size;
    size_t count = (from->pixels_offset - start) / entry_size;
    from->color_count = count < 256 ? (int)count : 256;
    const uint8_t *entry = from->file + start;
    for (int i = 0; i < from->color_count; i++, entry += entry_size) {
        memcpy(from->palette[i], (uint8_t[]){entry[2], entry[1], entry[0], 255}, 4);
    }
}

static size_t row_pitch(const bitmap *from)
{
    return ((size_t)from->shape.width * from->header.bits + 31) / 32 * 4;
}

static uint8_t *row_at(const bitmap *from, const sp_image *image, int y)
{
    size_t row = from->header.height < 0 ? y : image->height - 1 - y;
    return (uint8_t *)image->data + row * image->width * 4;
}

// Paints from `x` on, as far as the row goes. A run repeats its one byte of indices.
static bool paint(const bitmap *from, uint8_t *row, int x, int count, const uint8_t *indices,
                  bool is_run)
{
    int bits = from->header.bits;
    for (int i = 0; i < count && x + i < from->shape.width; i++) {
        int byte = indices[is_run ? 0 : i * bits / 8];
        int index = byte >> (8 - bits - i * bits % 8) & ((1 << bits) - 1);
        if (index >= from->color_count) {
            return sp_fail("the file is damaged: a pixel names a colour beyond the palette");
        }
        memcpy(row + 4 * (size_t)(x + i), from->palette[index], 4);
    }
    return true;
}

static bool read_rows(const bitmap *from, sp_image *image)
{
    const uint8_t *pixels = from->file + from->pixels_offset;
    for (int y = 0; y < image->height; y++) {
        uint8_t *row = row_at(from, image, y);
        const uint8_t *source = pixels + y * row_pitch(from);
        if (from->header.bits > 8) {
            sp_dds_unpack(&from->layout, source,
                          &(sp_image){.width = image->width, .height = 1, .data = row});
        } else if (!paint(from, row, 0, image->width, source, false)) {
            return false;
        }
    }
    // Officially the fourth byte is unused, but writers that leave it other than zero mean alpha.
    if (from->header.bits == 32 && from->header.compression == UNCOMPRESSED) {
        sp_image_ignore_blank_alpha(image);
    }
    return true;
}

// The bytes of a command in run-length data, of which there are at least two.
static size_t command_size(const uint8_t *command, int bits)
{
    if (command[0] || command[1] < DELTA) {
        return 2;
    }
    return command[1] == DELTA ? 4 : 2 + ((size_t)command[1] * bits + 15) / 16 * 2;
}

static bool read_runs(const bitmap *from, sp_image *image)
{
    // Pixels that are passed over have the first colour, as in a bitmap that Windows loads.
    if (!paint(from, image->data, 0, image->width, (uint8_t[]){0}, true)) {
        return false;
    }
    size_t row_size = 4 * (size_t)image->width;
    for (int y = 1; y < image->height; y++) {
        memcpy((uint8_t *)image->data + y * row_size, image->data, row_size);
    }
    // ImageMagick encodes the padding of each row too.
    int padded_width = (int)row_pitch(from) * 8 / from->header.bits;
    size_t position = from->pixels_offset;
    for (int x = 0, y = 0; y < image->height;) {
        const uint8_t *command = from->file + position;
        size_t left = from->size - position;
        if (left < 2 || left < command_size(command, from->header.bits)) {
            return sp_fail("the file is cut short");
        }
        position += command_size(command, from->header.bits);
        bool is_run = command[0];
        if (is_run || command[1] > DELTA) {
            int count = is_run ? command[0] : command[1];
            if (!paint(from, row_at(from, image, y), x, count, command + 2 - is_run, is_run)) {
                return false;
            }
            x += count;
        } else if (command[1] == END_OF_BITMAP) {
            break;
        } else {
            x = command[1] == DELTA ? x + command[2] : 0;
            y += command[1] == DELTA ? command[3] : 1;
        }
        if (x > padded_width || y > image->height) {
            return sp_fail("the file is damaged: a run goes beyond the picture");
        }
    }
    return true;
}

sp_image *sp_bmp_decode(const uint8_t *file, size_t size)
{
    bitmap from = {.file = file, .size = size};
    if (!read_header(&from) || !check_coding(&from.header) ||
        (from.header.bits > 8 && !read_masks(&from))) {
        return NULL;
    }
    read_palette(&from);
    bool has_runs = from.header.compression == RLE8 || from.header.compression == RLE4;
    // Some writers leave out the last row's padding.
    uint64_t least = from.pixels_offset + (uint64_t)row_pitch(&from) * (from.shape.height - 1) +
                     ((uint64_t)from.shape.width * from.header.bits + 7) / 8;
    if (has_runs ? !sp_claim_density(&from.shape, size)
                 : !sp_claim_bytes(&from.shape, least, size)) {
        return NULL;
    }
    sp_image *image = sp_image_create(&from.shape);
    if (image && !(has_runs ? read_runs(&from, image) : read_rows(&from, image))) {
        sp_image_destroy(image);
        return NULL;
    }
    return image;
}
