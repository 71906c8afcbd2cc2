// BMP and TGA files, and the formats that are only named.
#include "base/memory.h"
#include "image/samples.h"

#define RED 0xff0000ff
#define GREEN 0x00ff00ff
#define BLUE 0x0000ffff
#define WHITE 0xffffffff

static const uint32_t FOUR_COLORS[] = {RED, GREEN, BLUE, WHITE};

static void assert_cuts_refused(sample file)
{
    while (file.size-- > 18) {
        assert_sample_refused(&file, "cut short");
    }
}

static void every_bmp_header_and_depth_shows_the_same_picture(void **state)
{
    (void)state;
    const bmp_desc cases[] = {
        {12, 2, 2, 4, 0, BYTES("\x23\0\0\0\x01")},
        {12, 2, 2, 24, 0, BYTES("\xff\0\0\xff\xff\xff\0\0\0\0\xff\0\xff\0")},
        {16, 2, 2, 8, 0, BYTES("\2\3\0\0\0\1")},
        {64, 2, 2, 8, 0, BYTES("\2\3\0\0\0\1")},
        {40, 2, 2, 2, 0, BYTES("\xb0\0\0\0\x10")},
        {40, 2, -2, 8, 0, BYTES("\0\1\0\0\2\3")},
        {124, 2, 2, 8, 1, BYTES("\1\2\1\3\0\0\1\0\1\1\0\1")},
        {40, 2, 2, 4, 2, BYTES("\2\x23\0\0\2\x01\0\1")},
        {40, 2, 2, 16, 0, BYTES("\x1f\0\xff\x7f\0\x7c\xe0\3")},
        {40, 2, 2, 16, 3, BYTES("\x1f\0\xff\xff\0\xf8\xe0\7"), {0xf800, 0x7e0, 0x1f}},
        {52, 2, 2, 16, 3, BYTES("\0\xf8\xff\xff\x1f\0\xe0\7"), {0x1f, 0x7e0, 0xf800}},
        {56, 2, 2, 16, 3, BYTES("\x0f\xf0\xff\xff\0\xff\xf0\xf0"), {0xf00, 0xf0, 0xf, 0xf000}},
        {40, 2, 2, 32, 0, BYTES("\xff\0\0\0\xff\xff\xff\0\0\0\xff\0\0\xff\0\0")},
        {108,
         2,
         2,
         32,
         3,
         BYTES("\xff\3\0\0\xff\xff\xff\x3f\0\0\xf0\x3f\0\xfc\x0f\0"),
         {0x3ff00000, 0xffc00, 0x3ff}},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sample file = bmp_make(&cases[i]);
        assert_sample_shows(&file, 2, 2, FOUR_COLORS);
        assert_cuts_refused(file);
    }
    sample file = bmp_make(&(bmp_desc){40, 3, 1, 1, 0, BYTES("\xa0\0\0\0")});
    assert_sample_shows(&file, 3, 1, (uint32_t[]){GREEN, RED, GREEN});
}

static void a_bmp_keeps_its_alpha(void **state)
{
    (void)state;
    const bmp_desc cases[] = {
        {40, 1, 1, 32, 0, BYTES("\3\2\1\4")},
        {40, 1, 1, 32, 6, BYTES("\1\2\3\4"), {0xff, 0xff00, 0xff0000, 0xff000000}},
        {124, 1, 1, 32, 3, BYTES("\4\3\2\1"), {0xff000000, 0xff0000, 0xff00, 0xff}},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sample file = bmp_make(&cases[i]);
        assert_sample_shows(&file, 1, 1, (uint32_t[]){0x01020304});
    }
}

static void runs_literals_and_deltas_land_where_they_should(void **state)
{
    (void)state;
    // From the bottom: three literals, a move right and up, a run into the padding, and a run.
    const bmp_desc cases[] = {
        {40, 5, 3, 8, 1, BYTES("\0\3\1\2\3\0\0\2\1\1\4\2\0\0\1\3\1\1\0\1")},
        {40, 5, 3, 4, 2, BYTES("\0\3\x12\x30\0\2\1\1\4\x22\0\0\2\x31\0\1")},
    };
    const uint32_t expected[3][5] = {
        {WHITE, GREEN, RED, RED, RED}, {RED, RED, RED, RED, BLUE}, {GREEN, BLUE, WHITE, RED, RED}};
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sample file = bmp_make(&cases[i]);
        assert_sample_shows(&file, 5, 3, (const uint32_t *)expected);
        assert_cuts_refused(file);
    }
}

static void a_bmp_that_cannot_be_shown_is_refused_by_name(void **state)
{
    (void)state;
    const struct {
        const char *reason;
        bmp_desc desc;
    } cases[] = {
        {"beyond the palette", {40, 1, 1, 8, 0, BYTES("\4\0\0\0")}},
        {"beyond the palette", {40, 1, 1, 4, 2, BYTES("\1\x40\0\1")}},
        {"beyond the picture", {40, 1, 1, 8, 1, BYTES("\5\0\0\1")}},
        {"beyond the picture", {40, 1, 1, 8, 1, BYTES("\0\2\0\2\0\1")}},
        {"claim 16384x16384", {40, 16384, 16384, 8, 1, BYTES("\0\1")}},
        {"1x2147483648", {40, 1, INT32_MIN, 8, 0, BYTES("")}},
        {"masks", {108, 1, 1, 16, 3, BYTES("\0\0"), {0x505, 2, 8}}},
        {"wraps a PNG", {124, 1, 1, 0, 5, BYTES("")}},
        {"Huffman", {64, 1, 1, 1, 3, BYTES("")}},
        {"64 bits", {40, 1, 1, 64, 0, BYTES("12345678")}},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sample file = bmp_make(&cases[i].desc);
        assert_sample_refused(&file, cases[i].reason);
    }
}

static void every_tga_type_and_corner_shows_the_same_picture(void **state)
{
    (void)state;
    const tga_desc cases[] = {
        {1, 8, 0x00, BYTES("\2\3\0\1")},
        {1, 8, 0x10, BYTES("\3\2\1\0")},
        {1, 8, 0x30, BYTES("\1\0\3\2")},
        {1, 16, 0x20, BYTES("\7\0\x8\0\x9\0\xa\0"), 7},
        {9, 8, 0x20, BYTES("\2\0\1\2\x80\3")},
        {2, 15, 0x20, BYTES("\0\x7c\xe0\3\x1f\0\xff\x7f")},
        {2, 16, 0x21, BYTES("\0\x7c\xe0\3\x1f\0\xff\x7f")},
        {2, 32, 0x20, BYTES("\0\0\xff\0\0\xff\0\0\xff\0\0\0\xff\xff\xff\0")},
        {10, 24, 0x20, BYTES("\x80\0\0\xff\2\0\xff\0\xff\0\0\xff\xff\xff")},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sample file = tga_make(&cases[i]);
        assert_sample_shows(&file, 2, 2, FOUR_COLORS);
        assert_cuts_refused(file);
    }
}

static void a_tga_keeps_its_grey_and_its_alpha(void **state)
{
    (void)state;
    const struct {
        tga_desc desc;
        uint32_t first, rest;
    } cases[] = {
        {{3, 8, 0x20, BYTES("\1\2\2\2")}, 0x010101ff, 0x020202ff},
        {{11, 16, 0x28, BYTES("\0\1\2\x82\3\4")}, 0x01010102, 0x03030304},
        {{10, 16, 0x21, BYTES("\0\x1f\0\x82\x1f\x80")}, 0x0000ff00, BLUE},
        {{10, 32, 0x28, BYTES("\x83\3\2\1\0")}, 0x01020300, 0x01020300},
        {{10, 32, 0x20, BYTES("\x83\3\2\1\4")}, 0x01020304, 0x01020304},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sample file = tga_make(&cases[i].desc);
        uint32_t rest = cases[i].rest;
        assert_sample_shows(&file, 2, 2, (uint32_t[]){cases[i].first, rest, rest, rest});
    }
}

static void a_tga_that_cannot_be_shown_is_refused_by_name(void **state)
{
    (void)state;
    const struct {
        const char *reason;
        tga_desc desc;
    } cases[] = {
        {"beyond the palette", {1, 8, 0, BYTES("\0\0\0\4")}},
        {"beyond the palette", {1, 8, 0, BYTES("\1\1\1\0"), 1}},
        {"beyond the picture", {11, 8, 0, BYTES("\x84\0")}},
        {"interleaved", {3, 8, 0x40, BYTES("\0\0\0\0")}},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sample file = tga_make(&cases[i].desc);
        assert_sample_refused(&file, cases[i].reason);
    }
}

static void a_known_format_that_is_not_read_is_named(void **state)
{
    (void)state;
    const struct {
        const char *name;
        const char *start;
        size_t size;
    } cases[] = {
        {"GIF is not", BYTES("GIF89a")},
        {"TIFF is not", BYTES("II\x2a\0")},
        {"TIFF is not", BYTES("MM\0\x2a")},
        {"PSD is not", BYTES("8BPS\0\1")},
        {"EXR is not", BYTES("\x76\x2f\x31\x01")},
        {"KTX is not", BYTES("\xabKTX 11\xbb\r\n\x1a\n")},
        {"KTX2 is not", BYTES("\xabKTX 20\xbb\r\n\x1a\n")},
        {"AVIF is not", BYTES("\0\0\0 ftypmif1\0\0\0\0avifmiaf")},
        {"HEIC", BYTES("\0\0\0\30ftypheic")},
        {"JPEG XL is not", BYTES("\xff\x0a")},
        {"JPEG XL is not", BYTES("\0\0\0\x0cJXL \r\n\x87\n")},
        {"ICO is not", BYTES("\0\0\1\0\1\0\20\20\0\0\1\0 \0h\4\0\0\26")},
        {"CUR is not", BYTES("\0\0\2\0\1\0\20\20\0\0\1\0\1\0h\4\0\0\26")},
        {"QOI is not", BYTES("qoif")},
        {"SVG is not", BYTES("\xef\xbb\xbf<?xml version=\"1.0\"?>\r\n<!-- A logo -->\r\n<svg>")},
        {"PNM (PGM) is not", BYTES("P5\n1 1\n255\n")},
        {"PNM (PPM) is not", BYTES("P3\r\n1 1\r\n")},
        {"not a DDS, PNG", BYTES("<html><svg></svg></html>")},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sample file = {0};
        sample_add(&file, cases[i].start, cases[i].size);
        assert_sample_refused(&file, cases[i].name);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bmp_header_and_depth_shows_the_same_picture),
        cmocka_unit_test(a_bmp_keeps_its_alpha),
        cmocka_unit_test(runs_literals_and_deltas_land_where_they_should),
        cmocka_unit_test(a_bmp_that_cannot_be_shown_is_refused_by_name),
        cmocka_unit_test(every_tga_type_and_corner_shows_the_same_picture),
        cmocka_unit_test(a_tga_keeps_its_grey_and_its_alpha),
        cmocka_unit_test(a_tga_that_cannot_be_shown_is_refused_by_name),
        cmocka_unit_test(a_known_format_that_is_not_read_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
