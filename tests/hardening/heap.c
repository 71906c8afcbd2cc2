#include "hardening/heap.h"

#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>

enum {
    MAX_BLOCKS = 1 << 16
};

// The linker's --wrap chooses these symbols.
void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *memory, size_t size) __asm__("__real_realloc");
void real_free(void *memory) __asm__("__real_free");
void *watched_malloc(size_t size) __asm__("__wrap_malloc");
void *watched_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *watched_realloc(void *memory, size_t size) __asm__("__wrap_realloc");
void watched_free(void *memory) __asm__("__wrap_free");

static struct {
    pthread_mutex_t lock;
    // Addresses are kept inverted, so that LeakSanitizer does not take them for references.
    struct {
        uintptr_t inverted;
        size_t size;
    } blocks[MAX_BLOCKS];
    heap_use use;
    size_t until_failure; // 1 fails the next allocation, and 0 none.
    bool failed;
} heap = {.lock = PTHREAD_MUTEX_INITIALIZER};

static bool begin_allocation(void)
{
    pthread_mutex_lock(&heap.lock);
    bool fails = heap.until_failure > 0 && --heap.until_failure == 0;
    heap.failed |= fails;
    return !fails;
}

static void *end_allocation(void *memory, size_t size)
{
    if (memory) {
        if (heap.use.blocks == MAX_BLOCKS) {
            abort();
        }
        heap.blocks[heap.use.blocks].inverted = ~(uintptr_t)memory;
        heap.blocks[heap.use.blocks++].size = size;
        heap.use.bytes += size;
    }
    pthread_mutex_unlock(&heap.lock);
    return memory;
}

// An unknown address came from a shared library.
static void forget(uintptr_t address)
{
    for (size_t i = heap.use.blocks; address && i-- > 0;) {
        if (heap.blocks[i].inverted == ~address) {
            heap.use.bytes -= heap.blocks[i].size;
            heap.blocks[i] = heap.blocks[--heap.use.blocks];
            return;
        }
    }
}

void *watched_malloc(size_t size)
{
    return end_allocation(begin_allocation() ? real_malloc(size) : NULL, size);
}

void *watched_calloc(size_t count, size_t size)
{
    return end_allocation(begin_allocation() ? real_calloc(count, size) : NULL, count * size);
}

void *watched_realloc(void *memory, size_t size)
{
    uintptr_t address = (uintptr_t)memory;
    void *moved = begin_allocation() ? real_realloc(memory, size) : NULL;
    if (moved) {
        forget(address);
    }
    return end_allocation(moved, size);
}

void watched_free(void *memory)
{
    pthread_mutex_lock(&heap.lock);
    forget((uintptr_t)memory);
    pthread_mutex_unlock(&heap.lock);
    real_free(memory);
}

heap_use heap_in_use(void)
{
    pthread_mutex_lock(&heap.lock);
    heap_use use = heap.use;
    pthread_mutex_unlock(&heap.lock);
    return use;
}

void heap_fail_after(size_t successes)
{
    pthread_mutex_lock(&heap.lock);
    heap.until_failure = successes + 1;
    heap.failed = false;
    pthread_mutex_unlock(&heap.lock);
}

bool heap_stop_failing(void)
{
    pthread_mutex_lock(&heap.lock);
    heap.until_failure = 0;
    bool failed = heap.failed;
    pthread_mutex_unlock(&heap.lock);
    return failed;
}
