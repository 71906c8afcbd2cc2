// A font: a face, and the others that supply what it lacks.
#ifndef SP_TEXT_FONT_H
#define SP_TEXT_FONT_H

#include "text/system_fonts.h"

#include <southpaw/text.h>

// The glyph that shows a character.
typedef struct sp_font_glyph {
    sp_face *face;
    uint32_t index;
    float advance; // In ems.
} sp_font_glyph;

struct sp_font {
    FT_Library library;
    sp_face face;
    bool bold;
    bool monochrome;
    sp_font *fallback;
    sp_table glyphs; // By character.

    // Listed, and opened one by one, when they are first needed.
    sp_system_fonts *system;
    struct sp_system_face *system_faces;
    int system_count;
};

// Finds a character's glyph, or else the font's sign for a missing one. It is valid until the next
// call; NULL if memory runs out.
const sp_font_glyph *sp_font_find_glyph(sp_font *font, uint32_t character);

#endif
