// Turns a face's glyphs into pixels: outlines, layers of colour, and colour bitmaps.
#ifndef SP_TEXT_RASTER_H
#define SP_TEXT_RASTER_H

#include "text/face.h"

// How a glyph is turned into pixels.
typedef struct sp_glyph_form {
    uint32_t size;  // Pixels to the em, in 64ths.
    uint16_t shift; // To the right, in 64ths of a pixel.
    bool hinted;    // Fits its heights to whole pixels.
    bool monochrome;
    FT_Color foreground; // For the layers that take the text's colour.
} sp_glyph_form;

// The glyph in a face's slot. It is valid until the face is next used.
typedef struct sp_loaded_glyph {
    sp_irect box; // Its pixels, from the pen, with y down. Empty if it has no ink.
    bool colored;
    float scale;             // Of a colour glyph's bitmap.
    const char *unsupported; // The kind of colours that it has and that cannot be drawn, or NULL.
} sp_loaded_glyph;

// Whether the form's `foreground` matters to a glyph.
bool sp_glyph_takes_foreground(const sp_face *face, uint32_t index);

bool sp_glyph_load(sp_face *face, uint32_t index, sp_glyph_form form, sp_loaded_glyph *glyph);

// Writes the loaded glyph's box: a byte of coverage to a pixel, or premultiplied RGBA if coloured.
bool sp_glyph_render(sp_face *face, sp_glyph_form form, const sp_loaded_glyph *glyph, uint8_t *to,
                     size_t pitch);

#endif
