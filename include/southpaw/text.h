// Text, drawn through a sprite batch.
//
//     sp_draw_text(batch, &(sp_text_desc){.position = {8, 8}}, "Hello");
//
// Glyphs are rendered on demand at the size in pixels at which they show, so text is sharp at any
// scale. It runs left to right with pair kerning; scripts that need shaping are not joined.
#ifndef SOUTHPAW_TEXT_H
#define SOUTHPAW_TEXT_H

#include <southpaw/sprite.h>

#ifdef __cplusplus
extern "C" {
#endif

// The most bytes in a font file.
#define SP_MAX_FONT_FILE_SIZE (256 << 20)

// A typeface, at every size and for any device. Characters that it lacks come from its fallback,
// then from the system's fonts.
typedef struct sp_font sp_font;

// A font, from the first of `path`, `data` and `family` that is set. Zero is the system's
// sans-serif.
typedef struct sp_font_desc {
    const char *path; // A TrueType or OpenType file, or any other outline font that FreeType reads.
    const void *data; // Such a file in memory, which is copied.
    size_t size;
    int index; // Which face of a collection.
    // An installed family, or "sans-serif", "serif" or "monospace". The nearest match is taken.
    const char *family;
    bool bold;         // Prefers the family's bold face.
    bool monochrome;   // No anti-aliasing, for pixel fonts.
    sp_font *fallback; // Kept: it must outlive this font.
} sp_font_desc;

// Makes a font.
SP_API sp_font *sp_font_create(const sp_font_desc *desc);

// Makes a font from a file.
SP_API sp_font *sp_font_load(const char *path);

// Destroys a font. Text that is already in a batch is still drawn.
SP_API void sp_font_destroy(sp_font *font);

// Where lines lie within their block.
typedef enum sp_text_align {
    SP_TEXT_LEFT,
    SP_TEXT_CENTER,
    SP_TEXT_RIGHT,
} sp_text_align;

// How a block of text is set and placed. As a sprite is, it is scaled and then turned about its
// origin, which lands on its position.
typedef struct sp_text_desc {
    sp_font *font;          // Default: the system's sans-serif, which the batch loads on first use.
    float size;             // Of the em, in the view's units. Default 16.
    const sp_color *color;  // Default opaque white.
    const sp_color *shadow; // Of a drop shadow, which keeps a HUD readable. Default: none.
    sp_vec2 position;
    sp_vec2 origin; // From {0, 0} at the block's top left to {1, 1} at its bottom right.
    float rotation;
    const sp_vec2 *scale; // Default {1, 1}.
    float width;          // Of the block, at which lines wrap. Default: that of the longest line.
    sp_text_align align;
    float line_spacing; // Multiplies the font's line height. Default 1.
    int layer;
    float z;
} sp_text_desc;

// Adds text. It may hold line breaks and tabs; invalid UTF-8 shows as U+FFFD. With no font on the
// system it fails, and the rest of the batch is still drawn.
SP_API bool sp_draw_text(sp_sprite_batch *batch, const sp_text_desc *desc, const char *text);

// Adds text that is formatted as by printf().
#if defined(__GNUC__) && !defined(_WIN32)
__attribute__((format(printf, 3, 4)))
#endif
SP_API bool
sp_draw_textf(sp_sprite_batch *batch, const sp_text_desc *desc, const char *format, ...);

// The rectangle that holds the block and all that sp_draw_text() would draw, before rotation. It
// may be called at any time, and is for the batch's latest view. Zero on failure.
SP_API sp_rect sp_measure_text(sp_sprite_batch *batch, const sp_text_desc *desc, const char *text);

#ifdef __cplusplus
}
#endif

#endif
