// Numbers distinct items in the order in which they are first seen.
#ifndef SP_MODEL_WELD_H
#define SP_MODEL_WELD_H

#include <southpaw/base.h>

// Zero, with `item_size` set to a multiple of 4, is empty. Items are compared as bytes.
typedef struct sp_welder {
    size_t item_size;
    unsigned char *items;
    size_t count;
    size_t capacity;
    uint32_t *slots; // A hash table of item numbers plus one.
    size_t slot_count;
} sp_welder;

// Finds an item's number, adding the item if it is new.
bool sp_weld(sp_welder *welder, const void *item, uint32_t *number);

// Finds an item's number, or returns false with no error.
bool sp_welder_find(const sp_welder *welder, const void *item, uint32_t *number);

void sp_welder_free(sp_welder *welder);

#endif
