// A block of text that has been set, and the cache that keeps such blocks from frame to frame.
// Lengths are in ems, from the block's top left.
#ifndef SP_TEXT_BLOCK_H
#define SP_TEXT_BLOCK_H

#include "text/face.h"

#include <southpaw/text.h>

// A glyph that may have ink.
typedef struct sp_placed_glyph {
    sp_face *face;
    uint32_t index;
    sp_vec2 pen; // Where its baseline starts.
} sp_placed_glyph;

// The room that a grapheme takes in its line.
typedef struct sp_text_cell {
    uint32_t start; // In the text's bytes.
    uint32_t end;
    float leading; // The edge at which reading begins: the right one, in right-to-left text.
    float trailing;
} sp_text_cell;

typedef struct sp_text_line {
    uint32_t start; // In the text's bytes.
    uint32_t end;   // Before any line break.
    uint32_t first_glyph;
    uint32_t first_cell; // Cells run from left to right.
    uint32_t cell_count;
    float left;
    float top;
    float align; // The share of its spare room that goes before it.
} sp_text_line;

typedef struct sp_text_block {
    sp_placed_glyph *glyphs;
    sp_text_cell *cells;
    sp_text_line *lines;
    size_t glyph_count;
    size_t cell_count;
    size_t line_count; // At least one.
    sp_vec2 size;
    float line_height;
} sp_text_block;

// All that a block depends on, beside its text. It has no padding, so it compares as bytes.
typedef struct sp_layout_rules {
    sp_font *font;
    hb_language_t language;
    float width; // 0 does not wrap.
    float line_spacing;
    uint16_t align;     // An sp_text_align.
    uint16_t direction; // An sp_text_direction.
    uint32_t ligatures;
} sp_layout_rules;

typedef struct sp_block_key {
    sp_layout_rules rules;
    const char *text;
    size_t size;
} sp_block_key;

// Zero is empty.
typedef struct sp_block_cache {
    struct sp_cached_block **buckets; // At the start of its memory. The blocks follow.
    size_t capacity;
    size_t used;
    unsigned batch; // The latest that it has seen.
    unsigned age;   // In batches, since it was emptied.
} sp_block_cache;

// A block that was added with this key, or NULL. `batch` changes whenever a batch begins.
const sp_text_block *sp_block_cache_find(sp_block_cache *cache, const sp_block_key *key,
                                         unsigned batch);

// Adds a copy of a block, which is valid until the next is added. NULL if memory runs out.
const sp_text_block *sp_block_cache_add(sp_block_cache *cache, const sp_block_key *key,
                                        const sp_text_block *block);

void sp_block_cache_free(sp_block_cache *cache);

#endif
