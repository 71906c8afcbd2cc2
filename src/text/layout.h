// Breaks text into lines and places its glyphs.
#ifndef SP_TEXT_LAYOUT_H
#define SP_TEXT_LAYOUT_H

#include "text/paragraph.h"

// Zero is empty, and the memory is kept from one text to the next.
typedef struct sp_text_layout {
    sp_shaper shaper;
    sp_text_block block;
    size_t glyph_capacity;
    size_t cell_capacity;
    size_t line_capacity;
} sp_text_layout;

// Sets `layout->block`.
bool sp_text_lay_out(sp_text_layout *layout, const sp_block_key *key);

void sp_text_layout_free(sp_text_layout *layout);

#endif
