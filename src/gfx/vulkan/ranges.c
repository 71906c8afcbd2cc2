#include "gfx/vulkan/ranges.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

bool sp_ranges_start(sp_ranges *ranges, uint64_t size)
{
    *ranges = (sp_ranges){0};
    if (!sp_ranges_reserve(ranges)) {
        return false;
    }
    ranges->gaps[ranges->gap_count++] = (sp_range){0, size};
    return true;
}

void sp_ranges_free(sp_ranges *ranges)
{
    free(ranges->gaps);
}

// n ranges leave at most n + 1 gaps, and there is one more while a returned range is merged.
bool sp_ranges_reserve(sp_ranges *ranges)
{
    return SP_RESERVE(ranges->gaps, ranges->capacity, ranges->taken_count + 3);
}

static uint64_t end_of(sp_range range)
{
    return range.offset + range.size;
}

static void insert_gap(sp_ranges *ranges, size_t index, sp_range gap)
{
    if (gap.size) {
        sp_range *place = &ranges->gaps[index];
        memmove(place + 1, place, (ranges->gap_count++ - index) * sizeof *place);
        *place = gap;
    }
}

static void remove_gap(sp_ranges *ranges, size_t index)
{
    sp_range *place = &ranges->gaps[index];
    memmove(place, place + 1, (--ranges->gap_count - index) * sizeof *place);
}

bool sp_ranges_take(sp_ranges *ranges, uint64_t size, uint64_t alignment, sp_range *taken)
{
    for (size_t i = 0; i < ranges->gap_count; i++) {
        sp_range gap = ranges->gaps[i];
        sp_range range = {sp_align_up(gap.offset, alignment), size};
        if (end_of(range) <= end_of(gap)) {
            remove_gap(ranges, i);
            insert_gap(ranges, i, (sp_range){end_of(range), end_of(gap) - end_of(range)});
            insert_gap(ranges, i, (sp_range){gap.offset, range.offset - gap.offset});
            ranges->taken_count++;
            *taken = range;
            return true;
        }
    }
    return false;
}

static void merge_with_next(sp_ranges *ranges, size_t index)
{
    sp_range *gap = &ranges->gaps[index];
    if (index + 1 < ranges->gap_count && end_of(gap[0]) == gap[1].offset) {
        gap[0].size += gap[1].size;
        remove_gap(ranges, index + 1);
    }
}

void sp_ranges_return(sp_ranges *ranges, sp_range range)
{
    size_t index = 0;
    while (index < ranges->gap_count && ranges->gaps[index].offset < range.offset) {
        index++;
    }
    insert_gap(ranges, index, range);
    merge_with_next(ranges, index);
    if (index > 0) {
        merge_with_next(ranges, index - 1);
    }
    ranges->taken_count--;
}
