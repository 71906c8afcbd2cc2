// Packs rectangles into rows, for atlases and glyphs.
#ifndef SP_SPRITE_SHELVES_H
#define SP_SPRITE_SHELVES_H

#include <southpaw/math.h>

enum {
    SP_OPEN_SHELVES = 32
};

// Zero, with the size set, is empty.
typedef struct sp_shelves {
    int width;
    int height;
    int used_width;
    int used_height;
    sp_irect rests[SP_OPEN_SHELVES]; // The free ends of the rows that have most room.
} sp_shelves;

// Sets the position of a rectangle, or returns false, with no error, if there is no room.
bool sp_shelves_place(sp_shelves *shelves, sp_irect *rect);

#endif
