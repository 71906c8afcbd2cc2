#include "image/samples.h"

#include "base/bytes.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef SP_HAS_JPEG
#include <jpeglib.h>
#endif

static const uint8_t PALETTE[4][4] = {{0, 0, 255}, {0, 255, 0}, {255, 0, 0}, {255, 255, 255}};

void sample_add(sample *file, const void *bytes, size_t size)
{
    assert_true(size <= sizeof file->bytes - file->size);
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

static void add_number(sample *file, uint32_t number, size_t size)
{
    sample_add(file, &number, size);
}

static void add_big_endian(sample *file, uint32_t number)
{
    add_number(file, sp_read_big_endian((const uint8_t *)&number), 4);
}

void assert_sample_shows(const sample *file, int width, int height, const uint32_t *texels)
{
    sp_image *image = sp_image_load_memory(file->bytes, file->size);
    assert_ok(image);
    assert_true(image->format == SP_FORMAT_RGBA8 && image->width == width);
    assert_int_equal(image->height, height);
    for (int i = 0; i < width * height; i++) {
        assert_int_equal(test_rgba_at(image, i % width, i / width), texels[i]);
    }
    sp_image_destroy(image);
}

void assert_sample_refused(const sample *file, const char *reason)
{
    assert_null(sp_image_load_memory(file->bytes, file->size));
    assert_error_has(reason);
}

static uint32_t checksum(const uint8_t *bytes, size_t size)
{
    uint32_t remainder = UINT32_MAX;
    for (size_t i = 0; i < 8 * size; i++) {
        remainder = remainder >> 1 ^ ((remainder ^ bytes[i / 8] >> i % 8) & 1 ? 0xedb88320 : 0);
    }
    return ~remainder;
}

void png_add_chunk(sample *file, const char *name, const void *data, size_t size)
{
    add_big_endian(file, (uint32_t)size);
    sample_add(file, name, 4);
    sample_add(file, data, size);
    add_big_endian(file, checksum(file->bytes + file->size - size - 4, size + 4));
}

sample png_begin(int width, int height, int depth, int color_type, bool interlaced)
{
    sample header = {0};
    add_big_endian(&header, width);
    add_big_endian(&header, height);
    sample_add(&header, (uint8_t[]){depth, color_type, 0, 0, interlaced}, 5);
    sample file = {0};
    sample_add(&file, BYTES("\x89PNG\r\n\x1a\n"));
    png_add_chunk(&file, "IHDR", header.bytes, header.size);
    return file;
}

void png_add_rows(sample *file, const void *rows, size_t size)
{
    sample stream = {0};
    sample_add(&stream, BYTES("\x78\1\1"));
    add_number(&stream, (uint32_t)size, 2);
    add_number(&stream, ~(uint32_t)size, 2);
    sample_add(&stream, rows, size);
    uint32_t sum = 1;
    uint32_t sum_of_sums = 0;
    for (size_t i = 0; i < size; i++) {
        sum = (sum + ((const uint8_t *)rows)[i]) % 65521;
        sum_of_sums = (sum_of_sums + sum) % 65521;
    }
    add_big_endian(&stream, sum_of_sums << 16 | sum);
    png_add_chunk(file, "IDAT", stream.bytes, stream.size);
}

void png_end(sample *file)
{
    png_add_chunk(file, "IEND", "", 0);
}

void png_mend_checksums(uint8_t *file, size_t size)
{
    for (size_t at = 8; at + 12 <= size && sp_read_big_endian(file + at) <= size - at - 12;) {
        size_t length = sp_read_big_endian(file + at);
        uint32_t sum = checksum(file + at + 4, length + 4);
        memcpy(file + at + 8 + length, (uint8_t[]){sum >> 24, sum >> 16, sum >> 8, sum}, 4);
        at += length + 12;
    }
}

sample bmp_make(const bmp_desc *desc)
{
    sample file = {.size = 14, .bytes = "BM"};
    size_t side_size = desc->header_size == 12 ? 2 : 4;
    add_number(&file, desc->header_size, 4);
    add_number(&file, desc->width, side_size);
    add_number(&file, desc->height, side_size);
    add_number(&file, 1, 2);
    add_number(&file, desc->bits, 2);
    add_number(&file, desc->compression, 4);
    memcpy(file.bytes + 54, desc->masks, sizeof desc->masks);
    file.size = 14 + desc->header_size;
    if (desc->header_size == 40 && desc->masks[0]) {
        file.size += desc->compression == 6 ? 16 : 12;
    }
    for (int i = 0; desc->bits <= 8 && i < (desc->bits == 1 ? 2 : 4); i++) {
        sample_add(&file, PALETTE[i], desc->header_size == 12 ? 3 : 4);
    }
    file.bytes[10] = (uint8_t)file.size;
    sample_add(&file, desc->pixels, desc->size);
    return file;
}

sample tga_make(const tga_desc *desc)
{
    bool is_mapped = desc->type % 8 == 1;
    sample file = {18,
                   {2, is_mapped, desc->type, desc->first_color, 0, 4 * is_mapped, 0,
                    24 * is_mapped, [12] = 2, 0, 2, 0, desc->bits, desc->descriptor}};
    sample_add(&file, BYTES("id"));
    for (int i = 0; is_mapped && i < 4; i++) {
        sample_add(&file, PALETTE[i], 3);
    }
    sample_add(&file, desc->pixels, desc->size);
    return file;
}

int jpeg_gradient(int x, int y, int channel)
{
    return (int[]){40 + 2 * x, 200 - 3 * y, 90 + x + y, 204}[channel];
}

#ifdef SP_HAS_JPEG

static void describe_jpeg(j_compress_ptr jpeg, const jpeg_desc *desc)
{
    static const J_COLOR_SPACE SPACES[] = {JCS_YCbCr, JCS_GRAYSCALE, JCS_RGB, JCS_CMYK, JCS_YCCK};
    jpeg->image_width = JPEG_WIDTH;
    jpeg->image_height = JPEG_HEIGHT;
    jpeg->input_components = desc->colors == JPEG_GREY ? 1 : desc->colors >= JPEG_CMYK ? 4 : 3;
    jpeg->in_color_space = desc->colors == JPEG_GREY   ? JCS_GRAYSCALE
                           : desc->colors >= JPEG_CMYK ? JCS_CMYK
                                                       : JCS_RGB;
    jpeg_set_defaults(jpeg);
    jpeg_set_colorspace(jpeg, SPACES[desc->colors]);
    jpeg_set_quality(jpeg, desc->noise ? 80 : 100, TRUE);
    for (int i = 0; i < jpeg->num_components; i++) {
        jpeg->comp_info[i].h_samp_factor = i == 0 && desc->across ? desc->across : 1;
        jpeg->comp_info[i].v_samp_factor = i == 0 && desc->down ? desc->down : 1;
    }
    jpeg->restart_interval = desc->restarts;
    if (desc->progressive) {
        jpeg_simple_progression(jpeg);
    }
}

sample jpeg_make(const jpeg_desc *desc)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    unsigned char *bytes = NULL;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &bytes, &size);
    describe_jpeg(&jpeg, desc);
    jpeg_start_compress(&jpeg, TRUE);
    uint64_t seed = 1;
    int channels = jpeg.input_components;
    for (int y = 0; y < JPEG_HEIGHT; y++) {
        uint8_t row[4 * JPEG_WIDTH];
        for (int i = 0; i < channels * JPEG_WIDTH; i++) {
            row[i] = desc->noise ? (uint8_t)test_random(&seed)
                                 : (uint8_t)jpeg_gradient(i / channels, y, i % channels);
        }
        jpeg_write_scanlines(&jpeg, (JSAMPROW[]){row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    sample file = {0};
    sample_add(&file, bytes, size);
    free(bytes);
    return file;
}

#else

sample jpeg_make(const jpeg_desc *desc)
{
    (void)desc;
    return (sample){0};
}

#endif
