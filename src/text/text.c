// Text, as quads: one for each glyph, rendered at the size at which it shows.
#include "sprite/batch.h"

#include "base/memory.h"
#include "text/glyphs.h"
#include "text/layout.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// In pixels to the em.
#define DEFAULT_SIZE 16.0f
#define LARGEST_SNAPPED 96.0f // Larger text gains nothing from the pixel grid, and moves smoothly.
#define LARGEST_SHIFTED 48.0f // Up to here, a glyph is rendered for each quarter of a pixel.
#define LARGEST_RENDERED 512.0f

#define SHADOW_EMS (1 / 16.0f)

typedef struct sp_text_state {
    sp_glyph_cache cache;
    sp_text_layout layout;
    sp_font *default_font;
    char *default_font_error; // Kept, because looking again in every frame would be slow.
    char *formatted;
    size_t formatted_capacity;
} sp_text_state;

// How a set block reaches the view. Its grid is that of the glyphs' texels, and runs right and down
// the text.
typedef struct text_placement {
    sp_glyph_form form;
    bool snapped; // The grid is the target's pixels.
    int shifts;   // The places within a texel at which a glyph can start.
    float texels_per_em;
    sp_vec2 position;    // In the view, of the grid's origin.
    sp_vec2 texel;       // A texel's size in the view, before rotation.
    sp_vec2 corner;      // On the grid, of the block's top left.
    float shadow_offset; // In texels.
} text_placement;

static const sp_text_desc plain_text;

static bool upload_glyphs(sp_text_state *text)
{
    return sp_glyph_cache_upload(&text->cache);
}

static void destroy_text(sp_text_state *text)
{
    sp_glyph_cache_free(&text->cache);
    sp_font_destroy(text->default_font);
    free(text->layout.glyphs);
    free(text->default_font_error);
    free(text->formatted);
    free(text);
}

static sp_text_state *state_of(sp_sprite_batch *batch)
{
    if (!batch->text) {
        batch->text = sp_alloc(1, sizeof *batch->text);
        if (!batch->text) {
            return NULL;
        }
        batch->text->cache = sp_glyph_cache_make(batch->device);
        batch->upload_glyphs = upload_glyphs;
        batch->destroy_text = destroy_text;
    }
    return batch->text;
}

static sp_font *default_font(sp_text_state *text)
{
    if (text->default_font_error) {
        sp_fail("%s", text->default_font_error);
    } else if (!text->default_font) {
        text->default_font = sp_font_create(NULL);
        text->default_font_error = text->default_font ? NULL : sp_copy_text(sp_error());
    }
    return text->default_font;
}

static bool check_text(const sp_text_desc *desc, const char *text)
{
    if (!text) {
        return sp_fail("the text is NULL");
    }
    if (!(desc->size >= 0 && desc->width >= 0 && desc->line_spacing >= 0) ||
        !isfinite(desc->size + desc->width + desc->line_spacing)) {
        return sp_fail("the text's size, width and line_spacing must be finite, and not negative");
    }
    return (unsigned)desc->align <= SP_TEXT_RIGHT ||
           sp_fail("the text's align is not an sp_text_align");
}

// Sizes come in steps, so that zooming renders only so many. Snapped glyphs, which are not scaled,
// are then up to a quarter of a pixel too large or small for their spacing.
static float rendered_size(float pixels, bool snapped)
{
    if (snapped) {
        return roundf(2 * pixels) / 2;
    }
    float size = 4;
    while (size < pixels && size < LARGEST_RENDERED) {
        size += floorf(size / 8) + 1;
    }
    return size;
}

static bool can_snap(const sp_view_layout *view, const sp_text_desc *desc, sp_vec2 em)
{
    sp_vec2 pixels = {em.x * view->x_axis.x, em.y * view->y_axis.y};
    return desc->rotation == 0 && view->x_axis.y == 0 && view->y_axis.x == 0 && pixels.x >= 1 &&
           pixels.x <= LARGEST_SNAPPED && fabsf(pixels.y - pixels.x) < 0.001f * pixels.x;
}

// Moves the grid onto the target's pixels, and leaves the block where it is.
static void snap(const sp_view_layout *view, text_placement *place)
{
    sp_vec2 pixel = sp_view_to_pixel(view, place->position);
    sp_vec2 excess = {pixel.x - floorf(pixel.x), pixel.y - floorf(pixel.y)};
    place->texel = (sp_vec2){1 / view->x_axis.x, 1 / view->y_axis.y};
    place->position.x -= excess.x * place->texel.x;
    place->position.y -= excess.y * place->texel.y;
    place->corner = sp_vec2_add(place->corner, excess);
}

static text_placement place_block(const sp_view_layout *view, const sp_text_desc *desc, float size,
                                  sp_vec2 block, bool monochrome)
{
    sp_vec2 scale = desc->scale ? *desc->scale : (sp_vec2){1, 1};
    sp_vec2 em = {size * scale.x, size * scale.y * view->down};
    bool snapped = can_snap(view, desc, em);
    float pixels = fmaxf(fabsf(em.x), fabsf(em.y)) * view->pixels_per_unit;
    pixels = snapped ? em.x * view->x_axis.x : pixels;
    float rendered = rendered_size(pixels, snapped);
    float texels = snapped ? pixels : rendered;
    text_placement place = {
        .form = {.size = (uint32_t)(rendered * 64), .hinted = snapped, .monochrome = monochrome},
        .snapped = snapped,
        .shifts = !monochrome && pixels <= LARGEST_SHIFTED ? 4 : 1,
        .texels_per_em = texels,
        .position = desc->position,
        .texel = {em.x / texels, em.y / texels},
        .corner = {-desc->origin.x * block.x * texels, -desc->origin.y * block.y * texels},
        .shadow_offset = snapped ? fmaxf(roundf(texels * SHADOW_EMS), 1) : texels * SHADOW_EMS,
    };
    if (snapped) {
        snap(view, &place);
    }
    return place;
}

static bool set_text(sp_sprite_batch *batch, const sp_text_desc *desc, const char *text,
                     text_placement *place)
{
    sp_text_state *state = check_text(desc, text) ? state_of(batch) : NULL;
    if (!state) {
        return false;
    }
    float size = desc->size > 0 ? desc->size : DEFAULT_SIZE;
    sp_layout_rules rules = {
        .font = desc->font ? desc->font : default_font(state),
        .width = desc->width / size,
        .align = (float)desc->align / SP_TEXT_RIGHT,
        .line_spacing = desc->line_spacing > 0 ? desc->line_spacing : 1,
    };
    if (!rules.font || !sp_text_lay_out(&state->layout, &rules, text)) {
        return false;
    }
    if (!batch->holds_glyphs) {
        sp_glyph_cache_trim(&state->cache);
    }
    *place = place_block(&batch->view, desc, size, state->layout.size, rules.font->monochrome);
    return true;
}

// Finds a glyph's texels, and the box on the grid that they cover.
static const sp_cached_glyph *find_glyph(sp_text_state *state, const text_placement *place,
                                         const sp_placed_glyph *placed, sp_rect *box)
{
    sp_vec2 pen = sp_vec2_add(place->corner, sp_vec2_scale(placed->pen, place->texels_per_em));
    sp_glyph_form form = place->form;
    if (place->snapped) {
        float x = floorf(pen.x * place->shifts + 0.5f) / place->shifts;
        pen = (sp_vec2){floorf(x), floorf(pen.y + 0.5f)};
        form.shift = (uint16_t)(sp_clamp(x - pen.x, 0, 1) * 64);
    }
    const sp_cached_glyph *glyph =
        sp_glyph_cache_find(&state->cache, placed->face, placed->index, form);
    if (glyph) {
        *box = (sp_rect){pen.x + glyph->offset.x, pen.y + glyph->offset.y, glyph->source.width,
                         glyph->source.height};
    }
    return glyph;
}

// A glyph that is broken does not stop the others.
static bool add_glyphs(sp_sprite_batch *batch, const sp_text_desc *desc,
                       const text_placement *place, sp_color color, float offset)
{
    const sp_text_layout *layout = &batch->text->layout;
    uint64_t key = sp_order_key(desc->layer, desc->z);
    sp_quad quad = {.position = place->position, .rotation = desc->rotation, .tint = color};
    bool all_added = true;
    for (size_t i = 0; i < layout->count; i++) {
        sp_rect box;
        const sp_cached_glyph *glyph = find_glyph(batch->text, place, &layout->glyphs[i], &box);
        all_added &= glyph != NULL;
        if (!glyph || !glyph->texture.id) {
            continue;
        }
        // The clear border keeps neighbours out, so the binding need not be marked partial.
        if (!sp_sprite_batch_prepare(batch, glyph->texture)) {
            return false;
        }
        quad.source = glyph->source;
        quad.box = (sp_rect){(box.x + offset) * place->texel.x, (box.y + offset) * place->texel.y,
                             box.width * place->texel.x, box.height * place->texel.y};
        *sp_sprite_batch_push(batch, key) = quad;
    }
    return all_added;
}

bool sp_draw_text(sp_sprite_batch *batch, const sp_text_desc *desc, const char *text)
{
    desc = desc ? desc : &plain_text;
    text_placement place;
    if (!sp_sprite_batch_check_open(batch) || !set_text(batch, desc, text, &place)) {
        return sp_sprite_batch_refuse(batch);
    }
    batch->holds_glyphs = true;
    sp_color color = desc->color ? *desc->color : SP_WHITE;
    bool added = true;
    if (desc->shadow) {
        sp_color shadow = *desc->shadow;
        shadow.a *= color.a;
        added = add_glyphs(batch, desc, &place, shadow, place.shadow_offset);
    }
    return (add_glyphs(batch, desc, &place, color, 0) && added) || sp_sprite_batch_refuse(batch);
}

#ifdef __GNUC__
__attribute__((format(printf, 2, 0)))
#endif
static const char *
format_text(sp_text_state *state, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(state->formatted, state->formatted_capacity, format, arguments);
    bool ok = length >= 0 || sp_fail("the text cannot be formatted");
    if (ok && (size_t)length >= state->formatted_capacity) {
        ok = SP_RESERVE(state->formatted, state->formatted_capacity, (size_t)length + 256) &&
             vsnprintf(state->formatted, state->formatted_capacity, format, again) >= 0;
    }
    va_end(again);
    return ok ? state->formatted : NULL;
}

bool sp_draw_textf(sp_sprite_batch *batch, const sp_text_desc *desc, const char *format, ...)
{
    if (!batch || !format) {
        return sp_draw_text(batch, desc, NULL);
    }
    sp_text_state *state = state_of(batch);
    va_list arguments;
    va_start(arguments, format);
    const char *text = state ? format_text(state, format, arguments) : NULL;
    va_end(arguments);
    return text ? sp_draw_text(batch, desc, text) : sp_sprite_batch_refuse(batch);
}

// Grows the corners `low` and `high` on the grid to hold every glyph's ink.
static bool include_ink(sp_text_state *state, const text_placement *place, float shadow_offset,
                        sp_vec2 *low, sp_vec2 *high)
{
    // Filtering spreads ink into the border, unless texels are pixels.
    float border = place->snapped ? 1 : 0;
    for (size_t i = 0; i < state->layout.count; i++) {
        sp_rect box;
        const sp_cached_glyph *glyph = find_glyph(state, place, &state->layout.glyphs[i], &box);
        if (!glyph) {
            return false;
        }
        if (glyph->texture.id) {
            low->x = fminf(low->x, box.x + border);
            low->y = fminf(low->y, box.y + border);
            high->x = fmaxf(high->x, box.x + box.width - border + shadow_offset);
            high->y = fmaxf(high->y, box.y + box.height - border + shadow_offset);
        }
    }
    return true;
}

sp_rect sp_measure_text(sp_sprite_batch *batch, const sp_text_desc *desc, const char *text)
{
    desc = desc ? desc : &plain_text;
    text_placement place;
    if (!(batch || sp_sprite_batch_check_open(batch)) || !set_text(batch, desc, text, &place)) {
        return (sp_rect){0};
    }
    sp_vec2 low = place.corner;
    sp_vec2 high = sp_vec2_add(low, sp_vec2_scale(batch->text->layout.size, place.texels_per_em));
    if (!include_ink(batch->text, &place, desc->shadow ? place.shadow_offset : 0, &low, &high)) {
        return (sp_rect){0};
    }
    return (sp_rect){place.position.x + fminf(low.x * place.texel.x, high.x * place.texel.x),
                     place.position.y + fminf(low.y * place.texel.y, high.y * place.texel.y),
                     fabsf((high.x - low.x) * place.texel.x),
                     fabsf((high.y - low.y) * place.texel.y)};
}
