// The fonts that are installed, from the best match for a family to the worst.
#ifndef SP_TEXT_SYSTEM_FONTS_H
#define SP_TEXT_SYSTEM_FONTS_H

#include "text/face.h"

typedef struct sp_system_fonts sp_system_fonts;

typedef struct sp_system_font {
    const char *path; // In UTF-8. NULL if the font is known to lack the character.
    int index;
} sp_system_font;

// Lists the fonts, of which there may be none.
sp_system_fonts *sp_system_fonts_open(FT_Library library, const char *family, bool bold,
                                      int *count);
void sp_system_fonts_close(sp_system_fonts *fonts);

// The font at a place in the list, if it may have a character. Every font has the character 0.
sp_system_font sp_system_fonts_get(const sp_system_fonts *fonts, int place, uint32_t character);

#endif
