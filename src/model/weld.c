#include "model/weld.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static size_t hash(const unsigned char *item, size_t size)
{
    uint64_t mixed = 0;
    for (size_t i = 0; i < size; i += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, item + i, sizeof word);
        mixed = (mixed ^ word) * 0x9e3779b97f4a7c15u;
        mixed ^= mixed >> 32;
    }
    return (size_t)mixed;
}

// The slot that holds an item, or the empty one where it belongs.
static uint32_t *find_slot(const sp_welder *welder, const void *item)
{
    size_t size = welder->item_size;
    for (size_t i = hash(item, size);; i++) {
        uint32_t *slot = &welder->slots[i & (welder->slot_count - 1)];
        if (!*slot || memcmp(welder->items + (*slot - 1) * size, item, size) == 0) {
            return slot;
        }
    }
}

static bool grow_table(sp_welder *welder)
{
    size_t slot_count = welder->slot_count ? 4 * welder->slot_count : 64;
    uint32_t *slots = sp_alloc(slot_count, sizeof *slots);
    if (!slots) {
        return false;
    }
    free(welder->slots);
    welder->slots = slots;
    welder->slot_count = slot_count;
    for (size_t i = 0; i < welder->count; i++) {
        *find_slot(welder, welder->items + i * welder->item_size) = (uint32_t)i + 1;
    }
    return true;
}

bool sp_weld(sp_welder *welder, const void *item, uint32_t *number)
{
    if (2 * welder->count >= welder->slot_count && !grow_table(welder)) {
        return false;
    }
    uint32_t *slot = find_slot(welder, item);
    if (!*slot) {
        if (!sp_grow(&welder->items, &welder->capacity, welder->count + 1, welder->item_size)) {
            return false;
        }
        memcpy(welder->items + welder->count * welder->item_size, item, welder->item_size);
        *slot = (uint32_t)++welder->count;
    }
    *number = *slot - 1;
    return true;
}

bool sp_welder_find(const sp_welder *welder, const void *item, uint32_t *number)
{
    uint32_t found = welder->count ? *find_slot(welder, item) : 0;
    *number = found - 1;
    return found != 0;
}

void sp_welder_free(sp_welder *welder)
{
    free(welder->items);
    free(welder->slots);
}
