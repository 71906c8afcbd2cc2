#include "base/pool.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    LAST_GENERATION = (1 << 24) - 1
};

// A hash of the address tells pools apart, all but once in 65,536, with no global counter.
static uint64_t tag_of(const sp_pool *pool)
{
    return ((uint64_t)(uintptr_t)pool * 0x9e3779b97f4a7c15u) >> 48;
}

static bool add_free_slot(sp_pool *pool)
{
    size_t count = (size_t)pool->slot_count + 1;
    if (count > SP_POOL_SLOT_MASK) {
        return sp_fail("too many objects of one kind: the limit is %d", SP_POOL_SLOT_MASK);
    }
    if (!SP_RESERVE(pool->slots, pool->slot_capacity, count) ||
        !sp_grow(&pool->items, &pool->item_capacity, count, pool->item_size)) {
        return false;
    }
    pool->slots[pool->slot_count++] = (sp_pool_slot){0};
    pool->first_free = pool->slot_count;
    return true;
}

void *sp_pool_add(sp_pool *pool, uint64_t *id)
{
    if (!pool->first_free && !add_free_slot(pool)) {
        return NULL;
    }
    uint32_t index = pool->first_free - 1;
    sp_pool_slot *slot = &pool->slots[index];
    pool->first_free = slot->next_free;
    slot->generation++;
    slot->id = tag_of(pool) << 48 | (uint64_t)slot->generation << SP_POOL_SLOT_BITS | index;
    *id = slot->id;
    return memset(sp_pool_at(pool, index), 0, pool->item_size);
}

void sp_pool_remove(sp_pool *pool, uint64_t id)
{
    if (!id) {
        return;
    }
    uint32_t index = (uint32_t)id & SP_POOL_SLOT_MASK;
    sp_pool_slot *slot = &pool->slots[index];
    slot->id = 0;
    // A slot that has used every generation retires, so that no id ever comes back.
    if (slot->generation < LAST_GENERATION) {
        slot->next_free = pool->first_free;
        pool->first_free = index + 1;
    }
}

void sp_pool_free(sp_pool *pool)
{
    free(pool->items);
    free(pool->slots);
    *pool = (sp_pool){.item_size = pool->item_size};
}
