// Which parts of a block of memory are free.
#ifndef SP_GFX_VULKAN_RANGES_H
#define SP_GFX_VULKAN_RANGES_H

#include <southpaw/base.h>

typedef struct sp_range {
    uint64_t offset;
    uint64_t size;
} sp_range;

typedef struct sp_ranges {
    sp_range *gaps; // In order, and never adjacent.
    size_t gap_count;
    size_t capacity;
    size_t taken_count;
} sp_ranges;

bool sp_ranges_start(sp_ranges *ranges, uint64_t size);
void sp_ranges_free(sp_ranges *ranges);

// Makes room to record one more range, so that neither taking nor returning it allocates.
bool sp_ranges_reserve(sp_ranges *ranges);

// Takes the lowest range that fits, if any does. The alignment is a power of two.
bool sp_ranges_take(sp_ranges *ranges, uint64_t size, uint64_t alignment, sp_range *taken);

void sp_ranges_return(sp_ranges *ranges, sp_range range);

static inline uint64_t sp_align_up(uint64_t value, uint64_t alignment)
{
    return (value + alignment - 1) & ~(alignment - 1);
}

#endif
