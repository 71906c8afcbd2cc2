// A text's characters, and the glyphs that they are shaped into. Lengths are in ems.
#ifndef SP_TEXT_PARAGRAPH_H
#define SP_TEXT_PARAGRAPH_H

#include "text/font.h"

#include <fribidi.h>

// Characters from `start` up to `end`.
typedef struct sp_character_span {
    size_t start;
    size_t end;
} sp_character_span;

typedef struct sp_character {
    uint32_t code;
    uint32_t offset; // In the text's bytes.
    hb_script_t script;
    sp_face *face;
    bool starts_grapheme;
    bool is_space; // A whole grapheme, at which a line may wrap.

    // A cluster is the graphemes that share glyphs, as those of a ligature do. Its first character
    // holds the rest of these.
    bool starts_cluster;
    bool tied; // Ending a line before it changes the glyphs on either side.
    uint32_t first_glyph;
    uint32_t glyph_count;
    float advance;
    float reach; // Its advance at the end of a line, with nothing to kern against.
} sp_character;

// Zero is empty, and the memory is kept from one text to the next.
typedef struct sp_shaper {
    hb_buffer_t *buffer;
    size_t count;
    size_t capacity;          // Of each of these six arrays, which share the first one's memory.
    sp_character *characters; // One more than `count` marks the end.
    uint32_t *codes;          // As they are shaped.
    FriBidiCharType *types;
    FriBidiBracketType *brackets;
    FriBidiStrIndex *order;
    FriBidiLevel *levels;

    sp_character_span paragraph;
    bool right_to_left;
    sp_placed_glyph *glyphs; // The paragraph's, each relative to its cluster's left.
    size_t glyph_count;
    size_t glyph_capacity;
} sp_shaper;

// Takes a text apart into characters and graphemes.
bool sp_shaper_read(sp_shaper *shaper, const char *text, size_t size);

// Finds the paragraph that begins at a character, and its directions, scripts and faces.
bool sp_shaper_begin_paragraph(sp_shaper *shaper, const sp_layout_rules *rules, size_t start);

// Shapes whole graphemes of the paragraph, in place of any glyphs that they had.
bool sp_shaper_shape(sp_shaper *shaper, const sp_layout_rules *rules, sp_character_span span);

// Fills in `order` over a line with its characters' indices, from left to right.
bool sp_shaper_order_line(sp_shaper *shaper, sp_character_span line);

void sp_shaper_free(sp_shaper *shaper);

#endif
