// Watches, and can fail, the allocations of Southpaw and of the test. Shared libraries are unseen.
#ifndef SP_TESTS_HARDENING_HEAP_H
#define SP_TESTS_HARDENING_HEAP_H

#include <stdbool.h>
#include <stddef.h>

typedef struct heap_use {
    size_t blocks;
    size_t bytes;
} heap_use;

heap_use heap_in_use(void);

// Lets `successes` allocations through, and fails the next one alone.
void heap_fail_after(size_t successes);

// Calls off that failure, and says whether it had already happened.
bool heap_stop_failing(void);

#endif
