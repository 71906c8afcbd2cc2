// After the "Truevision TGA File Format Specification", version 2.0.
#include "image/tga.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "image/claims.h"
#include "image/convert.h"
#include "image/dds.h"

#include <stdlib.h>

enum {
    HEADER_SIZE = 18,
    LONGEST_PACKET = 128,
};

// The image type.
enum {
    MAPPED = 1,
    TRUE_COLOR = 2,
    GREY = 3,
    RUN_LENGTH_FLAG = 8,
};

// The image descriptor.
enum {
    ALPHA_BITS = 0x0f,
    RIGHT_TO_LEFT = 0x10,
    TOP_TO_BOTTOM = 0x20,
    INTERLEAVED = 0xc0,
};

typedef struct header {
    int type;
    bool has_runs;
    int first_color;
    int color_count; // 0 with no palette.
    int color_bits;
    int width;
    int height;
    int bits;
    int descriptor;
    size_t palette_offset;
    size_t pixels_offset;
} header;

static size_t bytes_for(int bits)
{
    return ((size_t)bits + 7) / 8;
}

static header read_header(const uint8_t *file)
{
    header read = {
        .type = file[2] & ~RUN_LENGTH_FLAG,
        .has_runs = file[2] & RUN_LENGTH_FLAG,
        .first_color = (int)sp_read_number(file + 3, 2),
        .color_count = file[1] ? (int)sp_read_number(file + 5, 2) : 0,
        .color_bits = file[7],
        .width = (int)sp_read_number(file + 12, 2),
        .height = (int)sp_read_number(file + 14, 2),
        .bits = file[16],
        .descriptor = file[17],
        .palette_offset = HEADER_SIZE + file[0],
    };
    read.pixels_offset = read.palette_offset + read.color_count * bytes_for(read.color_bits);
    return read;
}

static bool is_color_size(int bits)
{
    return bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

bool sp_is_tga(const uint8_t *file, size_t size)
{
    if (size < HEADER_SIZE || file[1] > 1) {
        return false;
    }
    header read = read_header(file);
    if (read.type == MAPPED) {
        return read.color_count && is_color_size(read.color_bits) &&
               (read.bits == 8 || read.bits == 16);
    }
    return (read.type == TRUE_COLOR || read.type == GREY) && is_color_size(read.bits);
}

static sp_dds_layout color_layout(const header *read, int bits)
{
    if (bits == 8 || (bits == 16 && read->type == GREY)) {
        return (sp_dds_layout){
            SP_FORMAT_RGBA8, SP_DDS_LUMINANCE, bits / 8, {0xff, 0, 0, bits == 16 ? 0xff00 : 0}};
    }
    if (bits <= 16) {
        uint64_t alpha = bits == 16 && read->descriptor & ALPHA_BITS ? 0x8000 : 0;
        return (sp_dds_layout){SP_FORMAT_RGBA8, SP_DDS_UNORM, 2, {0x7c00, 0x3e0, 0x1f, alpha}};
    }
    uint64_t alpha = bits == 32 ? 0xff000000 : 0;
    return (sp_dds_layout){
        SP_FORMAT_RGBA8, SP_DDS_UNORM, bits / 8, {0xff0000, 0xff00, 0xff, alpha}};
}

// A packet may go on into the next row, as version 1 allowed.
static bool expand_runs(const header *read, const uint8_t *file, size_t size, uint8_t *pixels)
{
    size_t pixel_size = bytes_for(read->bits);
    size_t position = read->pixels_offset;
    for (size_t left = (size_t)read->width * read->height; left;) {
        if (position == size) {
            return sp_fail("the file is cut short");
        }
        bool is_run = file[position] & LONGEST_PACKET;
        size_t count = file[position++] % LONGEST_PACKET + 1;
        size_t stored = (is_run ? 1 : count) * pixel_size;
        if (stored > size - position) {
            return sp_fail("the file is cut short");
        }
        if (count > left) {
            return sp_fail("the file is damaged: a run goes beyond the picture");
        }
        for (size_t done = 0; done < count * pixel_size; done += stored, pixels += stored) {
            memcpy(pixels, file + position, stored);
        }
        position += stored;
        left -= count;
    }
    return true;
}

static bool look_up_colors(const header *read, const uint8_t *file, const uint8_t *indices,
                           sp_image *image)
{
    sp_dds_layout layout = color_layout(read, read->color_bits);
    sp_image palette = {.width = read->color_count, .height = 1};
    palette.data = sp_alloc(read->color_count, 4);
    if (!palette.data) {
        return false;
    }
    sp_dds_unpack(&layout, file + read->palette_offset, &palette);
    size_t index_size = bytes_for(read->bits);
    size_t count = (size_t)image->width * image->height;
    size_t done = 0;
    for (; done < count; done++) {
        int index =
            (int)sp_read_number(indices + done * index_size, index_size) - read->first_color;
        if (index < 0 || index >= read->color_count) {
            break;
        }
        ((uint32_t *)image->data)[done] = ((const uint32_t *)palette.data)[index];
    }
    free(palette.data);
    return done == count ||
           sp_fail("the file is damaged: a pixel names a colour beyond the palette");
}

static void swap_texels(uint32_t *a, uint32_t *b)
{
    uint32_t kept = *a;
    *a = *b;
    *b = kept;
}

static void turn_upright(sp_image *image, int descriptor)
{
    uint32_t *texels = image->data;
    size_t width = image->width;
    size_t height = image->height;
    for (size_t y = 0; !(descriptor & TOP_TO_BOTTOM) && y < height / 2; y++) {
        for (size_t x = 0; x < width; x++) {
            swap_texels(&texels[y * width + x], &texels[(height - 1 - y) * width + x]);
        }
    }
    for (size_t y = 0; descriptor & RIGHT_TO_LEFT && y < height; y++) {
        for (size_t x = 0; x < width / 2; x++) {
            swap_texels(&texels[y * width + x], &texels[y * width + width - 1 - x]);
        }
    }
}

static sp_image *make_image(const header *read, const uint8_t *file, const uint8_t *pixels)
{
    sp_image *image = sp_image_create(&(sp_image){.width = read->width, .height = read->height});
    if (!image) {
        return NULL;
    }
    if (read->type != MAPPED) {
        sp_dds_layout layout = color_layout(read, read->bits);
        sp_dds_unpack(&layout, pixels, image);
    } else if (!look_up_colors(read, file, pixels, image)) {
        sp_image_destroy(image);
        return NULL;
    }
    // Writers both fill alpha that they do not declare, and declare one bit that they do not fill.
    if ((read->descriptor & ALPHA_BITS) < 8) {
        sp_image_ignore_blank_alpha(image);
    }
    turn_upright(image, read->descriptor);
    return image;
}

sp_image *sp_tga_decode(const uint8_t *file, size_t size)
{
    header read = read_header(file);
    if (read.descriptor & INTERLEAVED) {
        sp_fail("TGA with interleaved rows is not supported");
        return NULL;
    }
    uint64_t pixel_bytes = (uint64_t)read.width * read.height * bytes_for(read.bits);
    uint64_t least = read.pixels_offset + pixel_bytes / (read.has_runs ? LONGEST_PACKET : 1);
    sp_image shape;
    if (!sp_claim_shape(SP_FORMAT_RGBA8, read.width, read.height, &shape) ||
        !sp_claim_bytes(&shape, least, size)) {
        return NULL;
    }
    if (!read.has_runs) {
        return make_image(&read, file, file + read.pixels_offset);
    }
    uint8_t *pixels = sp_alloc((size_t)pixel_bytes, 1);
    sp_image *image =
        pixels && expand_runs(&read, file, size, pixels) ? make_image(&read, file, pixels) : NULL;
    free(pixels);
    return image;
}
