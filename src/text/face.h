// One face of a font file, through FreeType and HarfBuzz. Lengths are in ems.
#ifndef SP_TEXT_FACE_H
#define SP_TEXT_FACE_H

#include <southpaw/math.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_COLOR_H
#include <hb.h>

// No real glyph is so many ems across, and the bitmap of a broken one could take gigabytes.
enum {
    SP_MAX_GLYPH_EMS = 10
};

// Zero is closed. An open one must not move.
typedef struct sp_face {
    FT_Face handle;
    void *data;        // The file, unless FreeType opened it.
    char *name;        // For messages.
    uint64_t identity; // Equal for equal faces, so cached glyphs can outlive this one.
    uint32_t size;     // What FreeType was last set to.
    hb_font_t *shaping;
    float units_per_em; // Of what HarfBuzz gives.
    float ascent;
    float descent;
    float line_height;
    bool colored;       // It has colour layers or bitmaps.
    bool warned;        // Of colours that cannot be drawn.
    bool out_of_memory; // Why opening or shaping failed, where the file is not at fault.
} sp_face;

// Opens the face in `data`, which it takes over, or else in the system's file `name`.
bool sp_face_open(sp_face *face, FT_Library library, const char *name, void *data, size_t size,
                  int index);
void sp_face_close(sp_face *face);

// A font that works in the face's own units, or HarfBuzz's empty one if memory runs out.
hb_font_t *sp_face_make_shaping(sp_face *owner);

// FreeType's words for an error.
const char *sp_face_error(FT_Error error);

// As FT_New_Face(), for a path in UTF-8.
#ifdef _WIN32
FT_Error sp_face_open_file(FT_Library library, const char *path, FT_Long index, FT_Face *handle);
#else
#define sp_face_open_file FT_New_Face
#endif

#endif
