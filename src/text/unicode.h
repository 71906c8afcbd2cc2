// What setting text needs to know of Unicode.
#ifndef SP_TEXT_UNICODE_H
#define SP_TEXT_UNICODE_H

#include <southpaw/base.h>

enum {
    SP_REPLACEMENT_CHARACTER = 0xfffd
};

// Reads a character and moves past it. Each ill-formed part gives one replacement character.
uint32_t sp_unicode_next(const char **text);

bool sp_unicode_ends_line(uint32_t character);

// Whether it is a space at which a line may wrap.
bool sp_unicode_is_space(uint32_t character);

// Whether it is a control or format character, which has no glyph and no width.
bool sp_unicode_is_invisible(uint32_t character);

// Whether a line may wrap between two characters, of which the second is not a space.
bool sp_unicode_can_wrap(uint32_t before, uint32_t after);

#endif
