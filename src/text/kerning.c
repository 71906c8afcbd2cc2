// Names and layouts are those of the OpenType specification: "GPOS" and "Common Table Formats".
#include "text/kerning.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
    KERN_TAG = 'k' << 24 | 'e' << 16 | 'r' << 8 | 'n',
    PAIR_ADJUSTMENT = 2,
    EXTENSION = 9,
    PLACEMENTS = 3, // The bits of a value format that come before X_ADVANCE.
    X_ADVANCE = 4,
    // Far beyond any real font. They keep a broken one from taking long.
    MAX_LOOKUPS = 1024,
    MAX_SUBTABLES = 4096,
    MAX_REMEMBERED_PAIRS = 1 << 16,
};

typedef struct sp_pair_subtable {
    size_t start;
    uint32_t lookup;
} sp_pair_subtable;

// Every read comes through here, and finds zeros beyond the table.
static uint32_t read16(const sp_kerning *table, size_t at)
{
    return at < table->size && table->size - at >= 2
               ? (uint32_t)table->bytes[at] << 8 | table->bytes[at + 1]
               : 0;
}

static uint32_t read32(const sp_kerning *table, size_t at)
{
    return read16(table, at) << 16 | read16(table, at + 2);
}

// Where the offset in a field of the structure at `start` leads.
static size_t follow(const sp_kerning *table, size_t start, size_t field)
{
    return start + read16(table, start + field);
}

static uint32_t at_most(uint32_t value, uint32_t limit)
{
    return value < limit ? value : limit;
}

static bool add_lookup(sp_kerning *table, uint32_t index)
{
    size_t lookup = follow(table, follow(table, 0, 8), 2 + 2 * index);
    uint32_t count = at_most(read16(table, lookup + 4), MAX_SUBTABLES);
    for (uint32_t i = 0; i < count && table->subtable_count < MAX_SUBTABLES; i++) {
        uint32_t type = read16(table, lookup);
        size_t start = follow(table, lookup, 6 + 2 * i);
        if (type == EXTENSION) {
            type = read16(table, start + 2);
            start += read32(table, start + 4);
        }
        if (type != PAIR_ADJUSTMENT) {
            break;
        }
        if (!SP_RESERVE(table->subtables, table->subtable_capacity, table->subtable_count + 1)) {
            return false;
        }
        table->subtables[table->subtable_count++] = (sp_pair_subtable){start, index};
    }
    return true;
}

// Each script has a "kern" feature. They cover different glyphs or share lookups, so all are taken,
// with each lookup once.
bool sp_kerning_read(sp_kerning *kerning, uint8_t *bytes, size_t size)
{
    *kerning = (sp_kerning){.bytes = bytes, .size = size, .pairs.item_size = sizeof(int)};
    bool wanted[MAX_LOOKUPS] = {0};
    size_t features = follow(kerning, 0, 6);
    for (uint32_t i = 0; i < read16(kerning, features); i++) {
        if (read32(kerning, features + 2 + 6 * i) != KERN_TAG) {
            continue;
        }
        size_t feature = follow(kerning, features, 6 + 6 * i);
        for (uint32_t j = 0; j < at_most(read16(kerning, feature + 2), MAX_LOOKUPS); j++) {
            wanted[read16(kerning, feature + 4 + 2 * j) % MAX_LOOKUPS] = true;
        }
    }
    for (uint32_t index = 0; index < MAX_LOOKUPS; index++) {
        if (wanted[index] && !add_lookup(kerning, index)) {
            return false;
        }
    }
    return true;
}

// In a count and that many records, each starting with a glyph, the last record whose glyph is not
// above `glyph`; or 0.
static size_t search(const sp_kerning *table, size_t list, size_t record_size, uint32_t glyph)
{
    size_t low = 0;
    size_t high = read16(table, list);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (read16(table, list + 2 + middle * record_size) <= glyph) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low ? list + 2 + (low - 1) * record_size : 0;
}

// The record of the range that holds a glyph, in format 2 of a coverage or class table; or 0.
static size_t find_range(const sp_kerning *table, size_t start, uint32_t glyph)
{
    size_t range = search(table, start + 2, 6, glyph);
    return range && glyph <= read16(table, range + 2) ? range : 0;
}

// A glyph's index in a coverage table, or -1.
static int covered(const sp_kerning *table, size_t coverage, uint32_t glyph)
{
    if (read16(table, coverage) == 1) {
        size_t record = search(table, coverage + 2, 2, glyph);
        return record && read16(table, record) == glyph ? (int)(record - coverage - 4) / 2 : -1;
    }
    size_t range = find_range(table, coverage, glyph);
    return range ? (int)(read16(table, range + 4) + glyph - read16(table, range)) : -1;
}

static size_t class_of(const sp_kerning *table, size_t classes, uint32_t glyph)
{
    if (read16(table, classes) == 1) {
        uint32_t index = glyph - read16(table, classes + 2);
        return index < read16(table, classes + 4) ? read16(table, classes + 6 + 2 * index) : 0;
    }
    size_t range = find_range(table, classes, glyph);
    return range ? read16(table, range + 4) : 0;
}

static size_t value_size(uint32_t format)
{
    size_t size = 0;
    for (; format; format &= format - 1) {
        size += 2;
    }
    return size;
}

// The left glyph's value record, or 0 if the subtable says nothing of the pair.
static size_t find_value(const sp_kerning *table, size_t start, uint32_t left, uint32_t right)
{
    int index = covered(table, follow(table, start, 2), left);
    if (index < 0) {
        return 0;
    }
    size_t size = value_size(read16(table, start + 4)) + value_size(read16(table, start + 6));
    if (read16(table, start) == 1) {
        size_t pair = search(table, follow(table, start, 10 + 2 * (size_t)index), 2 + size, right);
        return pair && read16(table, pair) == right ? pair + 2 : 0;
    }
    size_t row = class_of(table, follow(table, start, 8), left);
    size_t column = class_of(table, follow(table, start, 10), right);
    size_t columns = read16(table, start + 14);
    bool listed = row < read16(table, start + 12) && column < columns;
    return listed ? start + 16 + (row * columns + column) * size : 0;
}

// Lookups add up; within one, the first subtable that has the pair decides.
static int look_up(const sp_kerning *table, uint32_t left, uint32_t right)
{
    int total = 0;
    uint32_t decided = MAX_LOOKUPS;
    for (size_t i = 0; i < table->subtable_count; i++) {
        sp_pair_subtable subtable = table->subtables[i];
        size_t value =
            subtable.lookup == decided ? 0 : find_value(table, subtable.start, left, right);
        uint32_t format = read16(table, subtable.start + 4);
        if (value && format & X_ADVANCE) {
            total += (int16_t)read16(table, value + value_size(format & PLACEMENTS));
        }
        decided = value ? subtable.lookup : decided;
    }
    return total;
}

int sp_kerning_find(sp_kerning *kerning, uint32_t left, uint32_t right)
{
    uint64_t key = (uint64_t)left << 32 | right;
    const int *known = sp_table_find(&kerning->pairs, key);
    if (known) {
        return *known;
    }
    if (kerning->pairs.count == MAX_REMEMBERED_PAIRS) {
        sp_table_clear(&kerning->pairs);
    }
    int value = look_up(kerning, left, right);
    // A pair that cannot be remembered is only looked up again.
    sp_table_add(&kerning->pairs, key, &value);
    return value;
}

void sp_kerning_free(sp_kerning *kerning)
{
    free(kerning->bytes);
    free(kerning->subtables);
    sp_table_free(&kerning->pairs);
}
