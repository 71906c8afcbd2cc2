// Pair kerning from OpenType's GPOS table, which is all that most recent fonts have. FreeType reads
// only the older "kern" table.
#ifndef SP_TEXT_KERNING_H
#define SP_TEXT_KERNING_H

#include "sprite/table.h"

// Zero is none.
typedef struct sp_kerning {
    uint8_t *bytes;
    size_t size;
    struct sp_pair_subtable *subtables;
    size_t subtable_count;
    size_t subtable_capacity;
    sp_table pairs; // Those looked up so far.
} sp_kerning;

// Takes over a GPOS table. It fails only for want of memory: what is broken kerns nothing.
bool sp_kerning_read(sp_kerning *kerning, uint8_t *bytes, size_t size);

// The change to the left glyph's advance, in the font's units.
int sp_kerning_find(sp_kerning *kerning, uint32_t left, uint32_t right);

void sp_kerning_free(sp_kerning *kerning);

#endif
