// Rendered glyphs, packed into textures as they are first needed.
#ifndef SP_TEXT_GLYPHS_H
#define SP_TEXT_GLYPHS_H

#include "sprite/table.h"
#include "text/raster.h"

#include <southpaw/gfx.h>

// A glyph's texels, with a clear border of one all round.
typedef struct sp_cached_glyph {
    sp_texture texture; // Zero until it has been rendered.
    sp_rect source;     // Empty if it has no ink.
    sp_vec2 offset;     // From the pen to their top left.
    bool colored;
    uint32_t census; // The latest that counted it.
} sp_cached_glyph;

typedef struct sp_glyph_cache {
    sp_device *device;
    const sp_logger *logger;
    sp_table glyphs;
    size_t texel_count; // That rendered glyphs take.
    size_t limit;       // The weight at which a census begins, of what is still in use.
    uint32_t census;
    int census_batches; // Those that it has yet to run for.
    size_t weight_in_use;
    struct sp_glyph_page *pages;
    size_t page_count;
    size_t page_capacity;
    uint32_t *texels; // On their way to a texture.
    size_t texel_capacity;
} sp_glyph_cache;

sp_glyph_cache sp_glyph_cache_make(sp_device *device, const sp_logger *logger);
void sp_glyph_cache_free(sp_glyph_cache *cache);

// Finds or measures a glyph, which is valid until the next call. It is rendered too if it reaches
// into `visible`, which is relative to its pen and may be NULL. NULL on failure.
const sp_cached_glyph *sp_glyph_cache_find(sp_glyph_cache *cache, sp_face *face, uint32_t index,
                                           sp_glyph_form form, const sp_rect *visible);

// Whether a glyph has ink in a rectangle that is relative to its pen.
bool sp_glyph_shows(const sp_cached_glyph *glyph, const sp_rect *visible);

// Sends new glyphs to their textures.
bool sp_glyph_cache_upload(sp_glyph_cache *cache);

// Starts over if the cache has grown large and most of it has gone out of use. It is called once
// for each batch, while no glyph is waiting to be drawn.
void sp_glyph_cache_trim(sp_glyph_cache *cache);

#endif
