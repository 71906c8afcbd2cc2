// A stable sort by 64-bit keys, in linear time.
#ifndef SP_BASE_SORT_H
#define SP_BASE_SORT_H

#include <southpaw/base.h>

typedef struct sp_sort_entry {
    uint64_t key;
    uint32_t item; // These two are the caller's.
    uint32_t group;
} sp_sort_entry;

// Memory that sorting keeps from one call to the next. Zero is empty.
typedef struct sp_sorter {
    sp_sort_entry *spare;
    size_t spare_capacity;
    uint32_t *starts;
    size_t start_capacity;
} sp_sorter;

// How many bits a number takes; 0 for 0.
int sp_bit_length(uint64_t value);

// Makes room, so that no sort of up to `count` entries allocates.
bool sp_sorter_reserve(sp_sorter *sorter, size_t count);

// Sorts at least one entry, and returns `entries` or the sorter's own array; NULL if memory runs
// out. It is quickest when the bits in which keys differ lie close together.
const sp_sort_entry *sp_sort(sp_sorter *sorter, sp_sort_entry *entries, size_t count);

void sp_sorter_free(sp_sorter *sorter);

#endif
