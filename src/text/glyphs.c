#include "text/glyphs.h"

#include "base/error.h"
#include "base/memory.h"
#include "sprite/shelves.h"

#include <stdlib.h>
#include <string.h>

enum {
    // A HUD fits the first page. A page of Chinese goes on to larger ones.
    FIRST_PAGE_SIDE = 256,
    PAGE_SIDE = 1024,
    // A weight counts texels, and this many more for each glyph's entry.
    ENTRY_WEIGHT = 64,
    WEIGHT_KEPT = 7 * PAGE_SIDE * PAGE_SIDE,
    CENSUS_BATCHES = 8, // A frame may have several, each with text of its own.
    ROW_STEP = 4,       // Heights are rounded up to this, so that more glyphs share a row.
};

typedef struct sp_glyph_page {
    sp_texture texture;
    sp_shelves shelves;
    uint8_t *pixels;
    size_t channels; // 1 for coverage, or 4 for colour.
    int stale_top;   // The rows that the texture has yet to receive.
    int stale_bottom;
} sp_glyph_page;

sp_glyph_cache sp_glyph_cache_make(sp_device *device, const sp_logger *logger)
{
    return (sp_glyph_cache){.device = device,
                            .logger = logger,
                            .limit = WEIGHT_KEPT,
                            .glyphs.item_size = sizeof(sp_cached_glyph)};
}

static void remove_pages(sp_glyph_cache *cache)
{
    for (size_t i = 0; i < cache->page_count; i++) {
        sp_texture_destroy(cache->device, cache->pages[i].texture);
        free(cache->pages[i].pixels);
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
    size_t weight = cache->texel_count + cache->glyphs.count * ENTRY_WEIGHT;
    if (cache->census_batches == 0 && weight > cache->limit) {
        cache->census++;
        cache->census_batches = CENSUS_BATCHES;
        cache->weight_in_use = 0;
    } else if (cache->census_batches > 0 && --cache->census_batches == 0) {
        cache->limit = 2 * cache->weight_in_use;
        if (weight > cache->limit) {
            remove_pages(cache);
            sp_table_clear(&cache->glyphs);
            cache->texel_count = 0;
        }
        cache->limit = cache->limit > WEIGHT_KEPT ? cache->limit : WEIGHT_KEPT;
    }
}

static int larger(int a, int b)
{
    return a > b ? a : b;
}

static sp_glyph_page *add_page(sp_glyph_cache *cache, sp_irect least, size_t channels)
{
    int side = FIRST_PAGE_SIDE;
    for (size_t i = 0; i < cache->page_count; i++) {
        side = cache->pages[i].channels == channels ? PAGE_SIDE : side;
    }
    int width = larger(side, least.width);
    int height = larger(side, least.height);
    if (!SP_RESERVE(cache->pages, cache->page_capacity, cache->page_count + 1)) {
        return NULL;
    }
    sp_glyph_page page = {.shelves = {width, height},
                          .pixels = sp_alloc((size_t)width * channels, (size_t)height),
                          .channels = channels,
                          .stale_top = height};
    sp_texture_desc desc = {
        .width = width, .height = height, .premultiplied = true, .name = "glyphs"};
    page.texture = page.pixels ? sp_texture_create(cache->device, &desc) : (sp_texture){0};
    if (!page.texture.id) {
        free(page.pixels);
        return NULL;
    }
    cache->pages[cache->page_count] = page;
    return &cache->pages[cache->page_count++];
}

static sp_glyph_page *find_room(sp_glyph_cache *cache, sp_irect *cell, size_t channels)
{
    for (size_t i = cache->page_count; i-- > 0;) {
        if (cache->pages[i].channels == channels &&
            sp_shelves_place(&cache->pages[i].shelves, cell)) {
            return &cache->pages[i];
        }
    }
    sp_glyph_page *page = add_page(cache, *cell, channels);
    return page && sp_shelves_place(&page->shelves, cell) ? page : NULL;
}

static bool store(sp_glyph_cache *cache, sp_face *face, sp_glyph_form form,
                  const sp_loaded_glyph *loaded, sp_cached_glyph *glyph)
{
    int width = loaded->box.width + 2;
    int height = loaded->box.height + 2;
    sp_irect cell = {0, 0, width, (height + ROW_STEP - 1) / ROW_STEP * ROW_STEP};
    sp_glyph_page *page = find_room(cache, &cell, loaded->colored ? 4 : 1);
    if (!page) {
        return false;
    }
    cache->texel_count += (size_t)width * (size_t)height;
    size_t pitch = (size_t)page->shelves.width * page->channels;
    uint8_t *corner = page->pixels + (cell.y + 1) * pitch + (cell.x + 1) * page->channels;
    if (!sp_glyph_render(face, form, loaded, corner, pitch)) {
        return false;
    }
    page->stale_top = cell.y < page->stale_top ? cell.y : page->stale_top;
    page->stale_bottom = larger(cell.y + height, page->stale_bottom);
    glyph->texture = page->texture;
    glyph->source = (sp_rect){cell.x, cell.y, width, height};
    return true;
}

bool sp_glyph_shows(const sp_cached_glyph *glyph, const sp_rect *visible)
{
    return visible && glyph->source.width > 0 && glyph->offset.x < visible->x + visible->width &&
           glyph->offset.y < visible->y + visible->height &&
           glyph->offset.x + glyph->source.width > visible->x &&
           glyph->offset.y + glyph->source.height > visible->y;
}

static uint64_t key_of(const sp_face *face, uint32_t index, sp_glyph_form form)
{
    uint32_t foreground = 0;
    if (face->colored && sp_glyph_takes_foreground(face, index)) {
        memcpy(&foreground, &form.foreground, sizeof foreground);
    }
    const uint64_t parts[] = {face->identity, (uint64_t)index << 32 | form.size,
                              (uint64_t)foreground << 32 | (uint64_t)form.shift << 2 |
                                  form.hinted << 1 | form.monochrome};
    return sp_table_hash(parts, sizeof parts);
}

static sp_cached_glyph *add_glyph(sp_glyph_cache *cache, uint64_t key, sp_face *face,
                                  const sp_loaded_glyph *loaded)
{
    if (loaded->unsupported && !face->warned) {
        face->warned = true;
        sp_log(
            cache->logger, SP_LOG_WARNING,
            "%s: colour glyphs in %s cannot be drawn; only their plain outlines, if any, are shown",
            face->name, loaded->unsupported);
    }
    sp_irect box = loaded->box;
    sp_cached_glyph glyph = {.offset = {box.x - 1.0f, box.y - 1.0f}, .colored = loaded->colored};
    if (box.width || box.height) {
        glyph.source = (sp_rect){0, 0, box.width + 2, box.height + 2};
    }
    return sp_table_add(&cache->glyphs, key, &glyph);
}

const sp_cached_glyph *sp_glyph_cache_find(sp_glyph_cache *cache, sp_face *face, uint32_t index,
                                           sp_glyph_form form, const sp_rect *visible)
{
    uint64_t key = key_of(face, index, form);
    sp_cached_glyph *glyph = sp_table_find(&cache->glyphs, key);
    if (!glyph || (!glyph->texture.id && sp_glyph_shows(glyph, visible))) {
        sp_loaded_glyph loaded;
        if (!sp_glyph_load(face, index, form, &loaded)) {
            return NULL;
        }
        glyph = glyph ? glyph : add_glyph(cache, key, face, &loaded);
        if (!glyph ||
            (sp_glyph_shows(glyph, visible) && !store(cache, face, form, &loaded, glyph))) {
            return NULL;
        }
    }
    if (glyph->census != cache->census) {
        glyph->census = cache->census;
        float texels = glyph->texture.id ? glyph->source.width * glyph->source.height : 0;
        cache->weight_in_use += ENTRY_WEIGHT + (size_t)texels;
    }
    return glyph;
}

// Coverage becomes premultiplied white, so that glyphs are sprites like any other to a user's
// shader.
static bool upload_page(sp_glyph_cache *cache, sp_glyph_page *page)
{
    sp_image rows = {.width = page->shelves.width, .height = page->stale_bottom - page->stale_top};
    size_t count = (size_t)rows.width * (size_t)rows.height;
    uint8_t *pixels = page->pixels + (size_t)page->stale_top * (size_t)rows.width * page->channels;
    rows.data = pixels;
    if (page->channels == 1) {
        if (!SP_RESERVE(cache->texels, cache->texel_capacity, count)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            cache->texels[i] = pixels[i] * 0x01010101u;
        }
        rows.data = cache->texels;
    }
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
