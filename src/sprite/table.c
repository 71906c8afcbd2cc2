#include "sprite/table.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_SLOT_COUNT = 256
};

// The multiplier is 2^64 over the golden ratio. The shift brings its well-mixed high bits down.
static uint64_t mix(uint64_t value)
{
    value *= 0x9e3779b97f4a7c15u;
    return value ^ value >> 32;
}

uint64_t sp_table_hash(const void *data, size_t size)
{
    const unsigned char *bytes = data;
    uint64_t hash = mix(size);
    uint64_t word;
    for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = mix(mix(hash ^ word));
    }
    word = 0;
    memcpy(&word, bytes, size);
    return mix(hash ^ word);
}

// The slot that holds a key, or else the free one where it belongs.
static sp_table_slot *slot_of(const sp_table *table, uint64_t key)
{
    for (size_t i = (size_t)mix(key);; i++) {
        sp_table_slot *slot = &table->slots[i & (table->slot_count - 1)];
        if (!slot->place || slot->key == key) {
            return slot;
        }
    }
}

void *sp_table_find(const sp_table *table, uint64_t key)
{
    size_t place = table->count ? slot_of(table, key)->place : 0;
    return place ? table->items + (place - 1) * table->item_size : NULL;
}

static bool grow(sp_table *table)
{
    sp_table larger = *table;
    larger.slot_count = table->slot_count ? 2 * table->slot_count : FIRST_SLOT_COUNT;
    larger.slots = sp_alloc(larger.slot_count, sizeof *larger.slots);
    larger.items = sp_alloc(larger.slot_count / 2, table->item_size);
    if (!larger.slots || !larger.items) {
        sp_table_free(&larger);
        return false;
    }
    for (size_t i = 0; i < table->slot_count; i++) {
        if (table->slots[i].place) {
            *slot_of(&larger, table->slots[i].key) = table->slots[i];
        }
    }
    if (table->count) {
        memcpy(larger.items, table->items, table->count * table->item_size);
    }
    sp_table_free(table);
    *table = larger;
    return true;
}

void *sp_table_add(sp_table *table, uint64_t key, const void *item)
{
    if (table->count == table->slot_count / 2 && !grow(table)) {
        return NULL;
    }
    void *copy = memcpy(table->items + table->count * table->item_size, item, table->item_size);
    *slot_of(table, key) = (sp_table_slot){key, ++table->count};
    return copy;
}

void sp_table_clear(sp_table *table)
{
    if (table->count) {
        memset(table->slots, 0, table->slot_count * sizeof *table->slots);
    }
    table->count = 0;
}

void sp_table_free(sp_table *table)
{
    free(table->items);
    free(table->slots);
}
