// A TrueType font of plain boxes, whose pixels can be worked out on paper.
//
// At size 16 the ascent is 12 pixels and the descent 4. From the pen, with y up:
//
//     character          x        y        advance
//     a to i, A, V, -    1 to 7   0 to 8   8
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
    BOX_FONT_IDEOGRAPHS = 1600
};

typedef struct box_font_file {
    size_t size;
    uint8_t bytes[1 << 17];
} box_font_file;

// Released with free(). Kerning is in a GPOS table, or else in a "kern" table.
box_font_file *box_font_write(bool gpos);

// That file as a font.
sp_font *box_font(bool gpos);

#endif
