// A font's GPOS table. Nothing in it is refused, so this accepts the tables that kern a pair.
#include "fuzz/fuzz.h"

#include "base/error.h"
#include "base/memory.h"
#include "text/kerning.h"

#include <string.h>

bool fuzz_accepts(const uint8_t *data, size_t size)
{
    static const uint32_t glyphs[] = {0, 1, 2, 3, 300, UINT16_MAX};
    uint8_t *table = sp_alloc(size, 1);
    FUZZ_REQUIRE(table);
    sp_kerning kerning;
    FUZZ_REQUIRE(sp_kerning_read(&kerning, memcpy(table, data, size), size));
    bool kerns = false;
    for (size_t left = 0; left < SP_COUNT_OF(glyphs); left++) {
        for (size_t right = 0; right < SP_COUNT_OF(glyphs); right++) {
            int change = sp_kerning_find(&kerning, glyphs[left], glyphs[right]);
            FUZZ_REQUIRE(sp_kerning_find(&kerning, glyphs[left], glyphs[right]) == change);
            kerns |= change != 0;
        }
    }
    sp_kerning_free(&kerning);
    return kerns || sp_fail("no pair is kerned");
}

// One "kern" feature with one lookup, up to where its subtable begins.
static const uint16_t preamble[] = {
    1, 0, 0, 10, 24, 1, 'k' << 8 | 'e', 'r' << 8 | 'n', 8, 0, 1, 0, 1, 4, 2, 0, 1, 8,
};

static void add_table(fuzz_seed_sink *add, const uint16_t *subtable, size_t words)
{
    uint8_t bytes[256];
    size_t total = SP_COUNT_OF(preamble) + words;
    for (size_t i = 0; i < total; i++) {
        uint16_t word =
            i < SP_COUNT_OF(preamble) ? preamble[i] : subtable[i - SP_COUNT_OF(preamble)];
        bytes[2 * i] = (uint8_t)(word >> 8);
        bytes[2 * i + 1] = (uint8_t)word;
    }
    add(bytes, 2 * total);
}

// Each kerns glyph 1 before glyph 2 by 40 units.
void fuzz_make_seeds(fuzz_seed_sink *add)
{
    static const uint16_t by_glyph[] = {1, 12, 4, 0, 1, 18, 1, 1, 1, 1, 2, 40};
    static const uint16_t by_class[] = {2, 24, 4, 0, 34, 42, 2, 2, 0, 0, 0, 40, 2,
                                        1, 1,  1, 0, 1,  1,  1, 1, 2, 1, 2, 2,  1};
    add_table(add, by_glyph, SP_COUNT_OF(by_glyph));
    add_table(add, by_class, SP_COUNT_OF(by_class));
}
