// One face of a font file, through FreeType. Lengths are in ems.
#ifndef SP_TEXT_FACE_H
#define SP_TEXT_FACE_H

#include "text/kerning.h"

#include <southpaw/math.h>

#include <ft2build.h>
#include FT_FREETYPE_H

// Zero is closed.
typedef struct sp_face {
    FT_Face handle;
    void *data;        // The file, unless FreeType opened it.
    char *name;        // For messages.
    uint64_t identity; // Equal for equal faces, so cached glyphs can outlive this one.
    uint32_t size;     // What FreeType was last set to.
    sp_kerning kerning;
    float ascent;
    float descent;
    float line_height;
    bool out_of_memory; // Why opening failed, where the file is not at fault.
} sp_face;

// How a glyph is turned into pixels.
typedef struct sp_glyph_form {
    uint32_t size;  // Pixels to the em, in 64ths.
    uint16_t shift; // To the right, in 64ths of a pixel.
    bool hinted;    // Fits its heights to whole pixels.
    bool monochrome;
} sp_glyph_form;

// Opens the face in `data`, which it takes over, or else in the system's file `name`.
bool sp_face_open(sp_face *face, FT_Library library, const char *name, void *data, size_t size,
                  int index);
void sp_face_close(sp_face *face);

float sp_face_advance(const sp_face *face, uint32_t glyph);
float sp_face_kerning(sp_face *face, uint32_t left, uint32_t right);

// Renders a glyph into the face's slot, or returns NULL.
const FT_GlyphSlotRec *sp_face_render(sp_face *face, uint32_t glyph, sp_glyph_form form);

// FreeType's words for an error.
const char *sp_face_error(FT_Error error);

#endif
