// Text, drawn through a sprite batch.
//
//     sp_draw_text(batch, &(sp_text_desc){.position = {8, 8}}, "Hello");
//
// Glyphs are rendered on demand at the size in pixels at which they show, so text is sharp at any
// scale. It is shaped, so scripts that join, stack or run right to left come out as they are read.
#ifndef SOUTHPAW_TEXT_H
#define SOUTHPAW_TEXT_H

#include <southpaw/sprite.h>

#ifdef __cplusplus
extern "C" {
#endif

// The most bytes in a font file.
#define SP_MAX_FONT_FILE_SIZE (256 << 20)

// The most bytes in one text.
#define SP_MAX_TEXT_SIZE (16 << 20)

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
    SP_TEXT_START, // Left or right: the side at which each paragraph begins.
} sp_text_align;

// The direction of a paragraph, which orders its words of either direction.
typedef enum sp_text_direction {
    SP_TEXT_DIRECTION_AUTO, // That of its first letter, or else left to right.
    SP_TEXT_LEFT_TO_RIGHT,
    SP_TEXT_RIGHT_TO_LEFT,
} sp_text_direction;

// How a block of text is set and placed. As a sprite is, it is scaled and then turned about its
// origin, which lands on its position.
typedef struct sp_text_desc {
    sp_font *font;          // Default: the system's sans-serif, which the batch loads on first use.
    float size;             // Of the em, in the view's units. Default 16.
    const sp_color *color;  // Default opaque white. Colour emoji take only its alpha.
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
    sp_text_direction direction;
    const char *language; // A BCP 47 tag such as "sr", for a font's local forms. Default: none.
    // Gives Latin, Greek and Cyrillic the font's ligatures, contextual forms and kerning with
    // spaces. Other scripts always have them.
    bool ligatures;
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

// For a text field. Offsets count bytes, and one beyond the text means its end. A cluster is what a
// reader takes for one character: a letter with its marks, a syllable of Hangul, an emoji sequence.
// Rectangles are as sp_measure_text()'s are: in the batch's latest view, before rotation.

// Where the caret stands before the cluster at an offset: a line's height, and no width. Zero on
// failure.
SP_API sp_rect sp_text_caret(sp_sprite_batch *batch, const sp_text_desc *desc, const char *text,
                             size_t offset);

// The offset at the nearer edge of the cluster under a point in the view, or of the cluster nearest
// to it in the nearest line. It allows for rotation. Zero on failure.
SP_API size_t sp_text_offset_at(sp_sprite_batch *batch, const sp_text_desc *desc, const char *text,
                                sp_vec2 point);

// The rectangles that cover the clusters between two offsets, in either order: one for each line,
// or more where directions mix. Writes up to `capacity`, and returns how many there are.
SP_API int sp_text_selection(sp_sprite_batch *batch, const sp_text_desc *desc, const char *text,
                             size_t from, size_t to, sp_rect *rects, int capacity);

// The offset so many clusters later in the text, or earlier if negative, and within it. With no
// steps, it is the start of the cluster that holds the offset.
SP_API size_t sp_text_step(const char *text, size_t offset, int steps);

#ifdef __cplusplus
}
#endif

#endif
