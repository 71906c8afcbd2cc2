// A least-significant-digit radix sort, over only the bits in which the keys differ.
#include "base/sort.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    MIN_DIGIT_BITS = 4,
    MAX_DIGIT_BITS = 14, // Beyond this, the buckets' ends no longer stay in the cache.
};

typedef struct key_digit {
    uint64_t least_key; // Taken off first, so that keys either side of a carry differ little.
    int shift;
    uint32_t mask;
} key_digit;

static uint32_t digit_of(uint64_t key, key_digit digit)
{
    return (uint32_t)((key - digit.least_key) >> digit.shift) & digit.mask;
}

int sp_bit_length(uint64_t value)
{
    int length = 0;
    for (; value; value >>= 1) {
        length++;
    }
    return length;
}

static void sort_by_digit(const sp_sort_entry *restrict from, sp_sort_entry *restrict to,
                          size_t count, key_digit digit, uint32_t *restrict starts)
{
    memset(starts, 0, (digit.mask + 1) * sizeof *starts);
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        starts[digit_of(from[i].key, digit)]++;
    }
    uint32_t total = 0;
    for (size_t bucket = 0; bucket <= digit.mask; bucket++) {
        uint32_t size = starts[bucket];
        starts[bucket] = total;
        total += size;
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        to[starts[digit_of(from[i].key, digit)]++] = from[i];
    }
}

// With fewer buckets than entries, going through the buckets never dominates.
static int widest_digit(size_t count)
{
    int widest = sp_bit_length(count) - 1;
    widest = widest < MIN_DIGIT_BITS ? MIN_DIGIT_BITS : widest;
    return widest > MAX_DIGIT_BITS ? MAX_DIGIT_BITS : widest;
}

bool sp_sorter_reserve(sp_sorter *sorter, size_t count)
{
    return SP_RESERVE(sorter->spare, sorter->spare_capacity, count) &&
           SP_RESERVE(sorter->starts, sorter->start_capacity, (size_t)1 << widest_digit(count));
}

const sp_sort_entry *sp_sort(sp_sorter *sorter, sp_sort_entry *entries, size_t count)
{
    if (!sp_sorter_reserve(sorter, count)) {
        return NULL;
    }
    int widest = widest_digit(count);
    uint64_t least = UINT64_MAX;
    uint64_t greatest = 0;
    uint64_t differing = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        uint64_t key = entries[i].key;
        least = key < least ? key : least;
        greatest = key > greatest ? key : greatest;
        differing |= key ^ entries[0].key;
    }
    if (!differing) {
        return entries;
    }
    int first_bit = sp_bit_length(differing & (0 - differing)) - 1;
    int bits = sp_bit_length(greatest - least) - first_bit;
    int passes = (bits + widest - 1) / widest;
    int width = (bits + passes - 1) / passes;
    sp_sort_entry *arrays[2] = {entries, sorter->spare};
    for (int pass = 0; pass < passes; pass++) {
        key_digit digit = {least, first_bit + pass * width, (1u << width) - 1};
        sort_by_digit(arrays[pass % 2], arrays[1 - pass % 2], count, digit, sorter->starts);
    }
    return arrays[passes % 2];
}

void sp_sorter_free(sp_sorter *sorter)
{
    free(sorter->spare);
    free(sorter->starts);
}
