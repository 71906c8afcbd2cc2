#include "text/glyphs.h"

#include "base/memory.h"
#include "sprite/shelves.h"

#include <stdlib.h>

enum {
    // A HUD fits the first page. A page of Chinese goes on to larger ones.
    FIRST_PAGE_SIDE = 256,
    PAGE_SIDE = 1024,
    TEXELS_KEPT = 8 * PAGE_SIDE * PAGE_SIDE,
    GLYPHS_KEPT = 1 << 17,
    ROW_STEP = 4, // Heights are rounded up to this, so that more glyphs share a row.
};

typedef struct sp_glyph_page {
    sp_texture texture;
    sp_shelves shelves;
    uint8_t *coverage;
    int stale_top; // The rows that the texture has yet to receive.
    int stale_bottom;
} sp_glyph_page;

sp_glyph_cache sp_glyph_cache_make(sp_device *device)
{
    return (sp_glyph_cache){.device = device, .glyphs.item_size = sizeof(sp_cached_glyph)};
}

static void remove_pages(sp_glyph_cache *cache)
{
    for (size_t i = 0; i < cache->page_count; i++) {
        sp_texture_destroy(cache->device, cache->pages[i].texture);
        free(cache->pages[i].coverage);
    }
    cache->page_count = 0;
}

void sp_glyph_cache_free(sp_glyph_cache *cache)
{
    remove_pages(cache);
    sp_table_free(&cache->glyphs);
    free(cache->pages);
    free(cache->texels);
}

void sp_glyph_cache_trim(sp_glyph_cache *cache)
{
    size_t texels = 0;
    for (size_t i = 0; i < cache->page_count; i++) {
        texels += (size_t)cache->pages[i].shelves.width * (size_t)cache->pages[i].shelves.height;
    }
    if (texels > TEXELS_KEPT || cache->glyphs.count > GLYPHS_KEPT) {
        remove_pages(cache);
        sp_table_clear(&cache->glyphs);
    }
}

static int larger(int a, int b)
{
    return a > b ? a : b;
}

static sp_glyph_page *add_page(sp_glyph_cache *cache, sp_irect least)
{
    int side = cache->page_count ? PAGE_SIDE : FIRST_PAGE_SIDE;
    int width = larger(side, least.width);
    int height = larger(side, least.height);
    if (!SP_RESERVE(cache->pages, cache->page_capacity, cache->page_count + 1)) {
        return NULL;
    }
    sp_glyph_page page = {.shelves = {width, height},
                          .coverage = sp_alloc((size_t)width, (size_t)height),
                          .stale_top = height};
    sp_texture_desc desc = {
        .width = width, .height = height, .premultiplied = true, .name = "glyphs"};
    page.texture = page.coverage ? sp_texture_create(cache->device, &desc) : (sp_texture){0};
    if (!page.texture.id) {
        free(page.coverage);
        return NULL;
    }
    cache->pages[cache->page_count] = page;
    return &cache->pages[cache->page_count++];
}

static sp_glyph_page *find_room(sp_glyph_cache *cache, sp_irect *cell)
{
    for (size_t i = cache->page_count; i-- > 0;) {
        if (sp_shelves_place(&cache->pages[i].shelves, cell)) {
            return &cache->pages[i];
        }
    }
    sp_glyph_page *page = add_page(cache, *cell);
    return page && sp_shelves_place(&page->shelves, cell) ? page : NULL;
}

static void copy_bitmap(const FT_Bitmap *bitmap, uint8_t *to, size_t pitch)
{
    for (unsigned y = 0; y < bitmap->rows; y++, to += pitch) {
        const uint8_t *row = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch;
        for (unsigned x = 0; x < bitmap->width; x++) {
            to[x] = bitmap->pixel_mode == FT_PIXEL_MODE_MONO
                        ? (uint8_t)((row[x / 8] >> (7 - x % 8) & 1) * UINT8_MAX)
                        : row[x];
        }
    }
}

static bool store(sp_glyph_cache *cache, const FT_GlyphSlotRec *slot, sp_cached_glyph *glyph)
{
    int width = (int)slot->bitmap.width + 2;
    int height = (int)slot->bitmap.rows + 2;
    sp_irect cell = {0, 0, width, (height + ROW_STEP - 1) / ROW_STEP * ROW_STEP};
    sp_glyph_page *page = find_room(cache, &cell);
    if (!page) {
        return false;
    }
    size_t pitch = (size_t)page->shelves.width;
    copy_bitmap(&slot->bitmap, page->coverage + (cell.y + 1) * pitch + cell.x + 1, pitch);
    page->stale_top = cell.y < page->stale_top ? cell.y : page->stale_top;
    page->stale_bottom = larger(cell.y + height, page->stale_bottom);
    *glyph = (sp_cached_glyph){page->texture,
                               {cell.x, cell.y, width, height},
                               {slot->bitmap_left - 1.0f, -1.0f - slot->bitmap_top}};
    return true;
}

const sp_cached_glyph *sp_glyph_cache_find(sp_glyph_cache *cache, sp_face *face, uint32_t index,
                                           sp_glyph_form form)
{
    const uint64_t parts[] = {face->identity, (uint64_t)index << 32 | form.size,
                              (uint64_t)form.shift << 2 | form.hinted << 1 | form.monochrome};
    uint64_t key = sp_table_hash(parts, sizeof parts);
    const sp_cached_glyph *known = sp_table_find(&cache->glyphs, key);
    if (known) {
        return known;
    }
    const FT_GlyphSlotRec *slot = sp_face_render(face, index, form);
    sp_cached_glyph glyph = {0};
    if (!slot || (slot->outline.n_points && !store(cache, slot, &glyph))) {
        return NULL;
    }
    return sp_table_add(&cache->glyphs, key, &glyph);
}

// Glyphs are premultiplied white, so that they are sprites like any other to a user's shader.
static bool upload_page(sp_glyph_cache *cache, sp_glyph_page *page)
{
    sp_image rows = {.width = page->shelves.width, .height = page->stale_bottom - page->stale_top};
    size_t count = (size_t)rows.width * (size_t)rows.height;
    if (!SP_RESERVE(cache->texels, cache->texel_capacity, count)) {
        return false;
    }
    const uint8_t *coverage = page->coverage + (size_t)page->stale_top * (size_t)rows.width;
    for (size_t i = 0; i < count; i++) {
        cache->texels[i] = coverage[i] * 0x01010101u;
    }
    rows.data = cache->texels;
    if (!sp_texture_update(cache->device, page->texture, &rows,
                           &(sp_texture_origin){.y = page->stale_top})) {
        return false;
    }
    page->stale_top = page->shelves.height;
    page->stale_bottom = 0;
    return true;
}

bool sp_glyph_cache_upload(sp_glyph_cache *cache)
{
    for (size_t i = 0; i < cache->page_count; i++) {
        sp_glyph_page *page = &cache->pages[i];
        if (page->stale_bottom > page->stale_top && !upload_page(cache, page)) {
            return false;
        }
    }
    return true;
}
