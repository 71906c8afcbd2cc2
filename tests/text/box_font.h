// A TrueType font of plain boxes, whose pixels can be worked out on paper.
//
// At size 16 the ascent is 12 pixels and the descent 4. From the pen, with y up:
//
//     character          x        y        advance
//     a to i, A, V, -    1 to 7   0 to 8   8
//     ( ) 1 2, Hebrew    1 to 7   0 to 8   8; those are U+05D0 to U+05D2
//     U+00E9             1 to 7   0 to 11  8
//     U+0301             0 to 2   9 to 11  0
//     U+AC01             1 to 15  -2 to 12 16
//     j                  -2 to 4  -6 to 8  4
//     space                                4
//     U+3002, U+FFFD     0 to 2   0 to 2   16
//     from U+4E00        0 to 15  -3 to 12 16, each a glyph of its own
//     missing            0 to 1   0 to 1   8
//
// The pair AV is kerned by -2. With GPOS, so is VA by -1, through classes and an extension.
#ifndef SP_TESTS_TEXT_BOX_FONT_H
#define SP_TESTS_TEXT_BOX_FONT_H

#include <southpaw/text.h>

enum {
    BOX_FONT_IDEOGRAPHS = 2200
};

typedef enum box_font_kind {
    BOX_KERN,   // Kerning is in a "kern" table.
    BOX_GPOS,   // Or in GPOS.
    BOX_LAYERS, // In COLR version 0, 'a' is red, under U+3002's box in the text's colour.
    BOX_PAINTS, // In COLR version 1, 'a' is red.
} box_font_kind;

typedef struct box_font_file {
    size_t size;
    uint8_t bytes[1 << 17];
} box_font_file;

// Released with free().
box_font_file *box_font_write(box_font_kind kind);

// That file as a font.
sp_font *box_font(box_font_kind kind);

int box_font_character(int glyph);

// A text of different ideographs, released with free().
char *box_font_ideographs(int first, int count);

#endif
