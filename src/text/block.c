#include "text/block.h"

#include "base/memory.h"
#include "sprite/table.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 1 << 17,
    LARGEST_CAPACITY = 1 << 25, // Unless one block needs more.
    BYTES_TO_A_BUCKET = 256,
    // A cache that fills up in fewer batches is too small for what they draw, and grows. One that
    // takes longer is full of old scores and times, and starts over in the same memory.
    LEAST_LIFE = 16,
};

typedef struct sp_cached_block {
    struct sp_cached_block *next;
    sp_block_key key;
    sp_text_block block;
} sp_cached_block;

static sp_cached_block **bucket_of(const sp_block_cache *cache, const sp_block_key *key)
{
    uint64_t hash =
        sp_table_hash(key->text, key->size) ^ sp_table_hash(&key->rules, sizeof key->rules);
    return &cache->buckets[hash & (cache->capacity / BYTES_TO_A_BUCKET - 1)];
}

static bool same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

const sp_text_block *sp_block_cache_find(sp_block_cache *cache, const sp_block_key *key,
                                         unsigned batch)
{
    cache->age += batch != cache->batch && cache->age < LEAST_LIFE;
    cache->batch = batch;
    const sp_cached_block *known = cache->buckets ? *bucket_of(cache, key) : NULL;
    for (; known; known = known->next) {
        if (known->key.size == key->size && same_bytes(known->key.text, key->text, key->size) &&
            same_bytes(&known->key.rules, &key->rules, sizeof key->rules)) {
            return &known->block;
        }
    }
    return NULL;
}

static size_t padded(size_t size)
{
    return (size + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *);
}

static bool start_over(sp_block_cache *cache, size_t needed)
{
    size_t capacity = cache->capacity ? cache->capacity : FIRST_CAPACITY;
    if (cache->capacity && cache->age < LEAST_LIFE && capacity < LARGEST_CAPACITY) {
        capacity *= 2;
    }
    while (capacity / 2 < needed) {
        capacity *= 2;
    }
    if (capacity != cache->capacity) {
        void *memory = sp_alloc(capacity, 1);
        if (!memory) {
            return false;
        }
        free(cache->buckets);
        cache->buckets = memory;
        cache->capacity = capacity;
    }
    cache->used = capacity / BYTES_TO_A_BUCKET * sizeof(void *);
    cache->age = 0;
    memset(cache->buckets, 0, cache->used);
    return true;
}

static void *keep(sp_block_cache *cache, const void *bytes, size_t size)
{
    void *copy = (char *)cache->buckets + cache->used;
    cache->used += padded(size);
    return size ? memcpy(copy, bytes, size) : copy;
}

const sp_text_block *sp_block_cache_add(sp_block_cache *cache, const sp_block_key *key,
                                        const sp_text_block *block)
{
    size_t glyphs = block->glyph_count * sizeof *block->glyphs;
    size_t cells = block->cell_count * sizeof *block->cells;
    size_t lines = block->line_count * sizeof *block->lines;
    size_t needed = sizeof(sp_cached_block) + padded(key->size) + padded(glyphs) + padded(cells) +
                    padded(lines);
    if (needed > cache->capacity - cache->used && !start_over(cache, needed)) {
        return NULL;
    }
    sp_cached_block **bucket = bucket_of(cache, key);
    sp_cached_block *copy = keep(cache, &(sp_cached_block){*bucket, *key, *block}, sizeof *copy);
    copy->key.text = keep(cache, key->text, key->size);
    copy->block.glyphs = keep(cache, block->glyphs, glyphs);
    copy->block.cells = keep(cache, block->cells, cells);
    copy->block.lines = keep(cache, block->lines, lines);
    *bucket = copy;
    return &copy->block;
}

void sp_block_cache_free(sp_block_cache *cache)
{
    free(cache->buckets);
}
