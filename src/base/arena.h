// Memory that is given out in pieces, and released all at once.
#ifndef SP_BASE_ARENA_H
#define SP_BASE_ARENA_H

#include <southpaw/base.h>

// Zero is empty.
typedef struct sp_arena {
    struct sp_arena_block *blocks;
    unsigned char *next;
    size_t left;
    size_t total; // The bytes of all its blocks.
} sp_arena;

// Zeroed memory for `count` items, aligned for any type; NULL on failure.
void *sp_arena_alloc(sp_arena *arena, size_t count, size_t size);

// A copy of `size` bytes, followed by a zero byte; NULL on failure.
void *sp_arena_copy(sp_arena *arena, const void *bytes, size_t size);

void sp_arena_free(sp_arena *arena);

#endif
