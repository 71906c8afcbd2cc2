// A growing pool of items, named by generation-checked ids.
#ifndef SP_BASE_POOL_H
#define SP_BASE_POOL_H

#include <southpaw/base.h>

// An id is a 16-bit tag of its pool, a 24-bit generation and a 24-bit slot, and is never 0.
enum {
    SP_POOL_SLOT_BITS = 24,
    SP_POOL_SLOT_MASK = (1 << SP_POOL_SLOT_BITS) - 1
};

typedef struct sp_pool_slot {
    uint64_t id; // 0 while the slot is free.
    uint32_t generation;
    uint32_t next_free;
} sp_pool_slot;

// Zero, with `item_size` set, is an empty pool.
typedef struct sp_pool {
    size_t item_size;
    unsigned char *items;
    size_t item_capacity;
    sp_pool_slot *slots;
    size_t slot_capacity;
    uint32_t slot_count;
    uint32_t first_free; // A slot plus one, or 0.
} sp_pool;

// Adds a zeroed item, or returns NULL. Adding may move the other items.
void *sp_pool_add(sp_pool *pool, uint64_t *id);

// Removes a live item. The id 0 does nothing.
void sp_pool_remove(sp_pool *pool, uint64_t id);

void sp_pool_free(sp_pool *pool);

// The item in a slot below `slot_count`, or NULL if the slot is free.
static inline void *sp_pool_at(const sp_pool *pool, uint32_t slot)
{
    return pool->slots[slot].id ? pool->items + slot * pool->item_size : NULL;
}

// The item with this id, or NULL if the id is zero, stale or another pool's. Sets no error.
static inline void *sp_pool_get(const sp_pool *pool, uint64_t id)
{
    uint32_t slot = (uint32_t)id & SP_POOL_SLOT_MASK;
    return slot < pool->slot_count && pool->slots[slot].id == id ? sp_pool_at(pool, slot) : NULL;
}

#endif
