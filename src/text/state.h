// What a sprite batch keeps for text.
#ifndef SP_TEXT_STATE_H
#define SP_TEXT_STATE_H

#include "sprite/batch.h"
#include "text/glyphs.h"
#include "text/layout.h"

typedef struct sp_text_state {
    sp_glyph_cache cache;
    sp_text_layout layout;
    unsigned batches; // That have held text.
    sp_font *default_font;
    char *default_font_error; // Kept, because looking again in every frame would be slow.
    char *formatted;
    size_t formatted_capacity;
} sp_text_state;

// A description with its defaults filled in, and its text as that sets it.
typedef struct sp_set_text {
    sp_text_desc desc;
    const sp_text_block *block; // Valid until the next text is set.
    sp_vec2 em;                 // In the view, before rotation. Flips make it negative.
} sp_set_text;

// The batch's state, which is made when first needed. NULL if memory runs out.
sp_text_state *sp_text_state_of(sp_sprite_batch *batch);

// Checks a user's arguments, and sets the text or finds it set already.
bool sp_text_set(sp_sprite_batch *batch, const sp_text_desc *desc, const char *text,
                 sp_set_text *set);

#endif
