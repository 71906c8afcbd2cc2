// A growing array of items, found by 64-bit keys.
#ifndef SP_SPRITE_TABLE_H
#define SP_SPRITE_TABLE_H

#include <southpaw/base.h>

typedef struct sp_table_slot {
    uint64_t key;
    size_t place; // The item's index plus one, or 0 if the slot is free.
} sp_table_slot;

// Zero, with `item_size` set, is an empty table.
typedef struct sp_table {
    size_t item_size;
    unsigned char *items;
    size_t count;
    sp_table_slot *slots;
    size_t slot_count; // A power of two, and twice what `items` can hold.
} sp_table;

// A key for some bytes. It is not proof against input that is made to collide.
uint64_t sp_table_hash(const void *data, size_t size);

// The item with this key, or NULL. Adding may move it.
void *sp_table_find(const sp_table *table, uint64_t key);

// Adds a copy of an item whose key is new, and returns it; NULL if memory runs out.
void *sp_table_add(sp_table *table, uint64_t key, const void *item);

// Removes every item, and keeps the memory.
void sp_table_clear(sp_table *table);

void sp_table_free(sp_table *table);

#endif
