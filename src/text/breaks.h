// Where text divides into clusters and lines, which HarfBuzz leaves to its caller.
#ifndef SP_TEXT_BREAKS_H
#define SP_TEXT_BREAKS_H

#include <southpaw/base.h>

#include <hb.h>

enum {
    // In characters, and far beyond any language's. HarfBuzz takes quadratic time over a pile of
    // marks, so a longer one is cut, and shaped in parts.
    SP_LONGEST_GRAPHEME = 64,
    SP_ZERO_WIDTH_JOINER = 0x200d,
    SP_TEXT_SELECTOR = 0xfe0e,
    SP_EMOJI_SELECTOR = 0xfe0f,
};

// Decodes UTF-8 into a buffer, in which each character's `cluster` is its byte offset.
bool sp_characters_decode(hb_buffer_t *buffer, const char *text, size_t size);

// Where the grapheme, which a reader takes for one character, that begins at `start` ends.
size_t sp_grapheme_end(const hb_glyph_info_t *characters, size_t count, size_t start);

bool sp_character_ends_line(uint32_t character);

// Whether it is a space at which a line may wrap.
bool sp_character_is_space(uint32_t character);

// Whether it is a control or format character, which has no glyph and no width.
bool sp_character_is_invisible(uint32_t character);

// Whether it is shown in colour, with no selector to ask for that.
bool sp_character_is_emoji(uint32_t character);

// Whether a line may wrap between two characters, of which the second is not a space.
bool sp_characters_can_wrap(uint32_t before, uint32_t after);

#endif
