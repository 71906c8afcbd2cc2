// The tables are laid out as in the OpenType specification, in 16-bit words.
#include "box_font.h"

#include "support/support.h"

#include <stdlib.h>
#include <string.h>

enum {
    PIXEL = 64,
    TABLE_COUNT = 9,
    GLYPH_SIZE = 36,
    GLYPH_A = 7,
    GLYPH_V = 8,
    GLYPH_SMALL_A = 9,
    GLYPH_FULL_STOP = 24,
    GLYPH_COUNT = 25 + BOX_FONT_IDEOGRAPHS + 2,
};

// In order of characters, which is also that of glyphs.
static const struct box_range {
    int first, count;
    int left, right, bottom, top, advance;
} ranges[] = {
    {0, 1, 0, 1, 0, 1, 8},          {' ', 1, 0, 0, 0, 0, 4},
    {'(', 2, 1, 7, 0, 8, 8},        {'-', 1, 1, 7, 0, 8, 8},
    {'1', 2, 1, 7, 0, 8, 8},        {'A', 1, 1, 7, 0, 8, 8},
    {'V', 1, 1, 7, 0, 8, 8},        {'a', 9, 1, 7, 0, 8, 8},
    {'j', 1, -2, 4, -6, 8, 4},      {0xe9, 1, 1, 7, 0, 11, 8},
    {0x301, 1, 0, 2, 9, 11, 0},     {0x5d0, 3, 1, 7, 0, 8, 8},
    {0x3002, 1, 0, 2, 0, 2, 16},    {0x4e00, BOX_FONT_IDEOGRAPHS, 0, 15, -3, 12, 16},
    {0xac01, 1, 1, 15, -2, 12, 16}, {0xfffd, 1, 0, 2, 0, 2, 16},
};
enum {
    RANGE_COUNT = sizeof ranges / sizeof ranges[0]
};

#define PUT(file, ...) put(file, (int[]){__VA_ARGS__}, sizeof((int[]){__VA_ARGS__}) / sizeof(int))
static void put(box_font_file *file, const int *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        file->bytes[file->size++] = (uint8_t)((unsigned)words[i] >> 8);
        file->bytes[file->size++] = (uint8_t)words[i];
    }
}

// Leaves in `glyph` its place in the range.
static const struct box_range *range_of(int *glyph)
{
    const struct box_range *range = ranges;
    for (; *glyph >= range->count; range++) {
        *glyph -= range->count;
    }
    return range;
}

int box_font_character(int glyph)
{
    const struct box_range *range = range_of(&glyph);
    return range->first + glyph;
}

char *box_font_ideographs(int first, int count)
{
    char *text = calloc(3 * (size_t)count + 1, 1);
    assert_non_null(text);
    for (int i = 0; i < count; i++) {
        int character = 0x4e00 + first + i;
        text[3 * i] = (char)(0xe0 | character >> 12);
        text[3 * i + 1] = (char)(0x80 | (character >> 6 & 63));
        text[3 * i + 2] = (char)(0x80 | (character & 63));
    }
    return text;
}

static void put_cmap(box_font_file *file)
{
    PUT(file, 0, 1, 3, 10, 0, 12);
    PUT(file, 12, 0, 0, 16 + 12 * (RANGE_COUNT - 1), 0, 0, 0, RANGE_COUNT - 1);
    for (int i = 1, glyph = 1; i < RANGE_COUNT; glyph += ranges[i++].count) {
        PUT(file, 0, ranges[i].first, 0, ranges[i].first + ranges[i].count - 1, 0, glyph);
    }
}

static void put_glyf(box_font_file *file)
{
    for (int glyph = 0; glyph < GLYPH_COUNT; glyph++) {
        const struct box_range *box = range_of(&(int){glyph});
        int left = box->left * PIXEL;
        int bottom = box->bottom * PIXEL;
        int width = box->right * PIXEL - left;
        int height = box->top * PIXEL - bottom;
        PUT(file, width > 0, left, bottom, left + width, bottom + height, 3, 0, 0x101, 0x101);
        PUT(file, left, 0, width, 0, bottom, height, 0, -height, 0);
    }
}

static void put_head(box_font_file *file)
{
    PUT(file, 1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, 16 * PIXEL, 0, 0, 0, 0, 0, 0, 0, 0);
    PUT(file, -2 * PIXEL, -6 * PIXEL, 15 * PIXEL, 12 * PIXEL, 0, 8, 2, 0, 0);
}

static void put_hhea(box_font_file *file)
{
    PUT(file, 1, 0, 12 * PIXEL, -4 * PIXEL, 0, 16 * PIXEL, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0,
        GLYPH_COUNT);
}

static void put_hmtx(box_font_file *file)
{
    for (int glyph = 0; glyph < GLYPH_COUNT; glyph++) {
        const struct box_range *box = range_of(&(int){glyph});
        PUT(file, box->advance * PIXEL, box->left * PIXEL);
    }
}

static void put_loca(box_font_file *file)
{
    for (int glyph = 0; glyph <= GLYPH_COUNT; glyph++) {
        PUT(file, glyph * GLYPH_SIZE / 2);
    }
}

static void put_maxp(box_font_file *file)
{
    PUT(file, 1, 0, GLYPH_COUNT, 4, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0);
}

static void put_kern(box_font_file *file)
{
    PUT(file, 0, 1, 0, 20, 1, 1, 6, 0, 0, GLYPH_A, GLYPH_V, -2 * PIXEL);
}

static void put_gpos(box_font_file *file)
{
    // The header, the default script, a feature with two lookups, and the list of those.
    PUT(file, 1, 0, 10, 30, 46);
    PUT(file, 1, 'D' << 8 | 'F', 'L' << 8 | 'T', 8, 4, 0, 0, 0xffff, 1, 0);
    PUT(file, 1, 'k' << 8 | 'e', 'r' << 8 | 'n', 8, 0, 2, 0, 1);
    PUT(file, 2, 6, 38);
    // Format 1: a coverage list and a pair set.
    PUT(file, 2, 0, 1, 8);
    PUT(file, 1, 12, 4, 0, 1, 18, 1, 1, GLYPH_A, 1, GLYPH_V, -2 * PIXEL);
    // An extension to format 2: 2 by 2 values of a placement and an advance, a coverage range, and
    // classes as a list and as a range.
    PUT(file, 9, 0, 1, 8, 1, 2, 0, 8);
    PUT(file, 2, 32, 5, 0, 42, 50, 2, 2, 0, 0, 0, 0, 0, 0, 0, -PIXEL);
    PUT(file, 2, 1, GLYPH_V, GLYPH_V, 0, 1, GLYPH_V, 1, 1, 2, 1, GLYPH_A, GLYPH_A, 1);
}

static void put_cpal(box_font_file *file)
{
    PUT(file, 0, 1, 1, 1, 0, 14, 0, 0x0000, 0xffff);
}

static void put_layers(box_font_file *file)
{
    PUT(file, 0, 1, 0, 14, 0, 20, 2);
    PUT(file, GLYPH_SMALL_A, 0, 2, GLYPH_SMALL_A, 0, GLYPH_FULL_STOP, 0xffff);
}

static void put_paints(box_font_file *file)
{
    // The header, a list of one glyph, and a PaintSolid.
    PUT(file, 1, 0, 0, 0, 0, 0, 0, 0, 34, 0, 0, 0, 0, 0, 0, 0, 0);
    PUT(file, 0, 1, GLYPH_SMALL_A, 0, 10, 0x0200, 0x0040, 0, 0, 0);
}

box_font_file *box_font_write(box_font_kind kind)
{
    const struct table {
        const char *tag;
        void (*write)(box_font_file *);
    } last[] = {[BOX_KERN] = {"kern", put_kern},
                [BOX_GPOS] = {"GPOS", put_gpos},
                [BOX_LAYERS] = {"COLR", put_layers},
                [BOX_PAINTS] = {"COLR", put_paints}};
    const struct table tables[TABLE_COUNT] = {
        {"CPAL", put_cpal}, {"cmap", put_cmap}, {"glyf", put_glyf},
        {"head", put_head}, {"hhea", put_hhea}, {"hmtx", put_hmtx},
        {"loca", put_loca}, {"maxp", put_maxp}, last[kind],
    };
    box_font_file *file = calloc(1, sizeof *file);
    assert_non_null(file);
    PUT(file, 1, 0, TABLE_COUNT, 128, 3, 0);
    int end = 12 + 16 * TABLE_COUNT;
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        int start = (end + 3) / 4 * 4;
        file->size = (size_t)start;
        tables[i].write(file);
        end = (int)file->size;
        memcpy(file->bytes + 12 + 16 * i, tables[i].tag, 4);
        file->size = 12 + 16 * i + 8;
        PUT(file, start >> 16, start, (end - start) >> 16, end - start);
    }
    file->size = (size_t)end;
    return file;
}

sp_font *box_font(box_font_kind kind)
{
    box_font_file *file = box_font_write(kind);
    sp_font *font = sp_font_create(&(sp_font_desc){.data = file->bytes, .size = file->size});
    free(file);
    assert_ok(font);
    return font;
}
