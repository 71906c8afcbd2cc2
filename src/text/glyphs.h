// Rendered glyphs, packed into textures as they are first needed.
#ifndef SP_TEXT_GLYPHS_H
#define SP_TEXT_GLYPHS_H

#include "text/face.h"

#include <southpaw/gfx.h>

// A glyph's texels, with a clear border of one all round.
typedef struct sp_cached_glyph {
    sp_texture texture; // Zero if it has no ink.
    sp_rect source;
    sp_vec2 offset; // From the pen to their top left.
} sp_cached_glyph;

typedef struct sp_glyph_cache {
    sp_device *device;
    sp_table glyphs;
    struct sp_glyph_page *pages;
    size_t page_count;
    size_t page_capacity;
    uint32_t *texels; // On their way to a texture.
    size_t texel_capacity;
} sp_glyph_cache;

sp_glyph_cache sp_glyph_cache_make(sp_device *device);
void sp_glyph_cache_free(sp_glyph_cache *cache);

// Finds or renders a glyph, which is valid until the next call. NULL on failure.
const sp_cached_glyph *sp_glyph_cache_find(sp_glyph_cache *cache, sp_face *face, uint32_t index,
                                           sp_glyph_form form);

// Sends new glyphs to their textures.
bool sp_glyph_cache_upload(sp_glyph_cache *cache);

// Starts over if the cache has grown large. No glyph may be waiting to be drawn.
void sp_glyph_cache_trim(sp_glyph_cache *cache);

#endif
