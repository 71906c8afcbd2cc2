// A font: a face, and the others that supply what it lacks.
#ifndef SP_TEXT_FONT_H
#define SP_TEXT_FONT_H

#include "sprite/table.h"
#include "text/block.h"
#include "text/system_fonts.h"

#include <southpaw/text.h>

struct sp_font {
    FT_Library library;
    sp_face face;
    bool bold;
    bool monochrome;
    sp_font *fallback;
    bool installed;        // Its face is the system's choice, and not a file of the user's.
    sp_table faces;        // By grapheme.
    sp_block_cache blocks; // Here, so that none outlives the faces that it points to.

    // Listed, and opened one by one, when they are first needed.
    sp_system_fonts *system;
    struct sp_system_face *system_faces;
    int system_count;
};

// The face that shows a whole grapheme, or else its first character, or else the font's own. NULL
// if memory runs out.
sp_face *sp_font_find_face(sp_font *font, const uint32_t *characters, size_t count);

#endif
