#include "base/memory.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#elif defined(__wasm__)
#include <malloc.h>
#endif

enum {
    ALIGNMENT = 64
};

static bool out_of_memory(size_t count, size_t size)
{
    return sp_fail("out of memory for %.0f bytes", (double)count * (double)size);
}

#ifdef __wasm__
// Emscripten's malloc() aligns to 8 bytes, and vectors need the 16 that other systems give.
static void *reallocate(void *old, size_t size)
{
    void *memory = aligned_alloc(16, (size + 16) / 16 * 16);
    if (memory && old) {
        size_t held = malloc_usable_size(old);
        memcpy(memory, old, held < size ? held : size);
        free(old);
    }
    return memory;
}

static void *allocate_zeros(size_t count, size_t size)
{
    void *memory = reallocate(NULL, count * size);
    return memory ? memset(memory, 0, count * size) : NULL;
}
#else
#define reallocate realloc
#define allocate_zeros calloc
#endif

void *sp_alloc(size_t count, size_t size)
{
    void *memory =
        size && count > PTRDIFF_MAX / size ? NULL : allocate_zeros(count ? count : 1, size);
    if (!memory) {
        out_of_memory(count, size);
    }
    return memory;
}

char *sp_copy_text(const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = sp_alloc(size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool sp_grow(void *items, size_t *capacity, size_t needed, size_t size)
{
    if (needed <= *capacity) {
        return true;
    }
    if (needed > PTRDIFF_MAX / 2 / size) {
        return out_of_memory(needed, size);
    }
    size_t grown = *capacity + *capacity / 2 + 8;
    grown = grown > needed ? grown : needed;
    void *memory;
    memcpy(&memory, items, sizeof memory);
    memory = reallocate(memory, grown * size);
    if (!memory) {
        return out_of_memory(grown, size);
    }
    memcpy(items, &memory, sizeof memory);
    *capacity = grown;
    return true;
}

// This is only advice, so a refusal is no failure.
void sp_prefer_huge_pages(void *memory, size_t size)
{
#ifdef __linux__
    const size_t huge_page = 2 << 20;
    size_t lead = -(uintptr_t)memory % huge_page;
    if (size >= lead + huge_page) {
        (void)madvise((char *)memory + lead, (size - lead) / huge_page * huge_page, MADV_HUGEPAGE);
    }
#else
    (void)memory;
    (void)size;
#endif
}

// Built on calloc, whose large blocks cost nothing until they are touched. The byte before the
// aligned block holds its distance from the real one.
void *sp_alloc_aligned(size_t size)
{
    unsigned char *memory = sp_alloc(size / ALIGNMENT + 2, ALIGNMENT);
    if (!memory) {
        return NULL;
    }
    sp_prefer_huge_pages(memory, size);
    size_t shift = ALIGNMENT - (uintptr_t)memory % ALIGNMENT;
    memory[shift - 1] = (unsigned char)shift;
    return memory + shift;
}

void sp_free_aligned(void *memory)
{
    unsigned char *bytes = memory;
    if (bytes) {
        free(bytes - bytes[-1]);
    }
}
