// Allocation that reports failure through sp_error().
#ifndef SP_BASE_MEMORY_H
#define SP_BASE_MEMORY_H

#include <southpaw/base.h>

#define SP_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Zeroed memory for `count` items, released with free(). Never NULL for a count of 0.
void *sp_alloc(size_t count, size_t size);

// A copy of `text`, released with free().
char *sp_copy_text(const char *text);

// Grows the array whose pointer is at `items` to hold at least `needed` items. New items are not
// initialized. On failure the array is as it was.
bool sp_grow(void *items, size_t *capacity, size_t needed, size_t size);

// sp_grow() for a typed pointer and its size_t capacity.
#define SP_RESERVE(items, capacity, needed)                                                        \
    ((size_t)(needed) <= (capacity) || sp_grow(&(items), &(capacity), (needed), sizeof *(items)))

// Zeroed memory on a 64-byte boundary, released with sp_free_aligned().
void *sp_alloc_aligned(size_t size);
void sp_free_aligned(void *memory);

// For a large block that will all be used. Small pages each cost a fault, and miss the TLB when
// they are read in a scattered order, as targets, bins and meshes are.
void sp_prefer_huge_pages(void *memory, size_t size);

#endif
