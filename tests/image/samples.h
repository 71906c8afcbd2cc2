// Image files put together from their specifications, for tests and as the fuzzer's seeds.
#ifndef SP_TESTS_IMAGE_SAMPLES_H
#define SP_TESTS_IMAGE_SAMPLES_H

#include "support/pictures.h"

typedef struct sample {
    size_t size;
    uint8_t bytes[16384];
} sample;

// A string literal as a pointer and a size.
#define BYTES(text) (text), sizeof(text) - 1

void sample_add(sample *file, const void *bytes, size_t size);

// Fails unless the file loads as these rows of 0xRRGGBBAA.
void assert_sample_shows(const sample *file, int width, int height, const uint32_t *texels);
void assert_sample_refused(const sample *file, const char *reason);

// The signature and IHDR.
sample png_begin(int width, int height, int depth, int color_type, bool interlaced);
void png_add_chunk(sample *file, const char *name, const void *data, size_t size);

// An IDAT chunk, not compressed, of rows that each start with their filter.
void png_add_rows(sample *file, const void *rows, size_t size);
void png_end(sample *file);

// Sets the checksum of each whole chunk.
void png_mend_checksums(uint8_t *file, size_t size);

typedef struct bmp_desc {
    int header_size;
    int width;
    int height;
    int bits;
    int compression;
    const char *pixels;
    size_t size;
    uint32_t masks[4];
} bmp_desc;

// With 8 bits or fewer, it has the first colours of red, green, blue and white.
sample bmp_make(const bmp_desc *desc);

typedef struct tga_desc {
    int type;
    int bits;
    int descriptor;
    const char *pixels;
    size_t size;
    int first_color;
} tga_desc;

// Of 2x2 pixels. Types 1 and 9 have a palette of red, green, blue and white.
sample tga_make(const tga_desc *desc);

// Not a multiple of any block's size.
enum {
    JPEG_WIDTH = 37,
    JPEG_HEIGHT = 21,
};

typedef enum jpeg_colors {
    JPEG_YCBCR,
    JPEG_GREY,
    JPEG_RGB,
    JPEG_CMYK,
    JPEG_YCCK,
} jpeg_colors;

typedef struct jpeg_desc {
    jpeg_colors colors;
    int across; // Luminance samples for each of colour. 0 means 1.
    int down;
    bool progressive;
    bool restarts;
    bool noise; // In place of the gradient.
} jpeg_desc;

// A channel of the gradient. Grey is its red.
int jpeg_gradient(int x, int y, int channel);

// Made by libjpeg's encoder. Empty in a build without it.
sample jpeg_make(const jpeg_desc *desc);

#endif
