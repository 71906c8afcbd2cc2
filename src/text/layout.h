// Breaks text into lines and places its glyphs. Lengths are in ems, from the block's top left.
#ifndef SP_TEXT_LAYOUT_H
#define SP_TEXT_LAYOUT_H

#include "text/font.h"

// A glyph that may have ink.
typedef struct sp_placed_glyph {
    sp_face *face;
    uint32_t index;
    sp_vec2 pen; // Where its baseline starts.
} sp_placed_glyph;

// A set block. Zero is empty, and the memory is kept from one text to the next.
typedef struct sp_text_layout {
    sp_placed_glyph *glyphs;
    size_t count;
    size_t capacity;
    sp_vec2 size;
} sp_text_layout;

typedef struct sp_layout_rules {
    sp_font *font;
    float width; // 0 does not wrap.
    float align; // The share of a line's spare room that goes before it.
    float line_spacing;
} sp_layout_rules;

bool sp_text_lay_out(sp_text_layout *layout, const sp_layout_rules *rules, const char *text);

#endif
