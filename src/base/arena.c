#include "base/arena.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#define GAP 16 // After each piece, so that AddressSanitizer sees an overrun.
#endif
#endif
#ifndef GAP
#define GAP 0
#define ASAN_POISON_MEMORY_REGION(address, size)
#endif

enum {
    ALIGNMENT = 16,
    BLOCK_BYTES = 64 << 10,
};

typedef struct sp_arena_block {
    struct sp_arena_block *previous;
    _Alignas(ALIGNMENT) unsigned char bytes[];
} sp_arena_block;

static unsigned char *add_block(sp_arena *arena, size_t bytes)
{
    sp_arena_block *block = sp_alloc(1, sizeof *block + bytes);
    if (!block) {
        return NULL;
    }
    block->previous = arena->blocks;
    arena->blocks = block;
    arena->total += bytes;
    return block->bytes;
}

void *sp_arena_alloc(sp_arena *arena, size_t count, size_t size)
{
    if (size && count > PTRDIFF_MAX / 2 / size) {
        sp_fail("out of memory");
        return NULL;
    }
    size_t bytes =
        ((count && size ? count * size : 1) + GAP + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    // A large piece has a block to itself, so that the current one is not wasted.
    if (bytes > BLOCK_BYTES / 4) {
        return add_block(arena, bytes);
    }
    if (bytes > arena->left) {
        arena->next = add_block(arena, BLOCK_BYTES);
        arena->left = arena->next ? BLOCK_BYTES : 0;
    }
    unsigned char *piece = arena->next;
    if (piece) {
        arena->next += bytes;
        arena->left -= bytes;
        ASAN_POISON_MEMORY_REGION(piece + count * size, bytes - count * size);
    }
    return piece;
}

void *sp_arena_copy(sp_arena *arena, const void *bytes, size_t size)
{
    void *copy = sp_arena_alloc(arena, size + 1, 1);
    return copy && size ? memcpy(copy, bytes, size) : copy;
}

void sp_arena_free(sp_arena *arena)
{
    while (arena->blocks) {
        sp_arena_block *block = arena->blocks;
        arena->blocks = block->previous;
        free(block);
    }
    *arena = (sp_arena){0};
}
