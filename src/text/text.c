// Text, as quads: one for each glyph, rendered at the size at which it shows.
#include "text/state.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>

// In pixels to the em.
#define LARGEST_SNAPPED 96.0f // Larger text gains nothing from the pixel grid, and moves smoothly.
#define LARGEST_SHIFTED 48.0f // Up to here, a glyph is rendered for each quarter of a pixel.
#define LARGEST_RENDERED 512.0f

#define SHADOW_EMS (1 / 16.0f)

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

static uint8_t to_byte(float share)
{
    return (uint8_t)(fminf(fmaxf(share, 0), 1) * UINT8_MAX + 0.5f);
}

static text_placement place_block(const sp_view_layout *view, const sp_set_text *set)
{
    const sp_text_desc *desc = &set->desc;
    sp_vec2 em = set->em;
    sp_vec2 block = set->block->size;
    bool monochrome = desc->font->monochrome;
    sp_color color = desc->color ? *desc->color : SP_WHITE;
    bool snapped = can_snap(view, desc, em);
    float pixels = fmaxf(fabsf(em.x), fabsf(em.y)) * view->pixels_per_unit;
    pixels = snapped ? em.x * view->x_axis.x : pixels;
    float rendered = rendered_size(pixels, snapped);
    float texels = snapped ? pixels : rendered;
    text_placement place = {
        .form = {.size = (uint32_t)(rendered * 64),
                 .hinted = snapped,
                 .monochrome = monochrome,
                 .foreground = {to_byte(color.b), to_byte(color.g), to_byte(color.r), UINT8_MAX}},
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

// The bounds on the grid of what the view shows. Text with no area shows nowhere: those are NaN.
static sp_rect find_visible(const sp_view_layout *view, const text_placement *place, float rotation)
{
    sp_rect seen = sp_view_unproject(view, view->area);
    sp_vec2 center = {seen.x + seen.width / 2, seen.y + seen.height / 2};
    center = sp_vec2_rotate(sp_vec2_subtract(center, place->position), -rotation);
    sp_vec2 axis = sp_vec2_rotate((sp_vec2){1, 0}, rotation);
    axis = (sp_vec2){fabsf(axis.x), fabsf(axis.y)};
    float width = (seen.width * axis.x + seen.height * axis.y) / fabsf(place->texel.x);
    float height = (seen.width * axis.y + seen.height * axis.x) / fabsf(place->texel.y);
    return (sp_rect){center.x / place->texel.x - width / 2, center.y / place->texel.y - height / 2,
                     width, height};
}

// A glyph's pen on the grid, and the form that it takes there.
static sp_vec2 place_pen(const text_placement *place, const sp_placed_glyph *placed,
                         sp_glyph_form *form)
{
    sp_vec2 pen = sp_vec2_add(place->corner, sp_vec2_scale(placed->pen, place->texels_per_em));
    *form = place->form;
    if (place->snapped) {
        int shifts = placed->face->colored ? 1 : place->shifts;
        float x = floorf(pen.x * shifts + 0.5f) / shifts;
        pen = (sp_vec2){floorf(x), floorf(pen.y + 0.5f)};
        form->shift = (uint16_t)(sp_clamp(x - pen.x, 0, 1) * 64);
    }
    return pen;
}

// Whether any glyph could reach into a rectangle that is relative to its pen.
static bool is_near(const sp_rect *visible, float texels_per_em)
{
    float reach = SP_MAX_GLYPH_EMS * texels_per_em;
    return visible->x < reach && visible->x + visible->width > -reach && visible->y < reach &&
           visible->y + visible->height > -reach;
}

// A glyph that is broken does not stop the others. Colour glyphs take `colored_tint`.
static bool add_glyphs(sp_sprite_batch *batch, const sp_set_text *set, const text_placement *place,
                       sp_color tint, sp_color colored_tint, float offset)
{
    uint64_t key = sp_order_key(set->desc.layer, set->desc.z);
    sp_rect seen = find_visible(&batch->view, place, set->desc.rotation);
    sp_quad quad = {.position = place->position, .rotation = set->desc.rotation};
    bool all_added = true;
    for (size_t i = 0; i < set->block->glyph_count; i++) {
        const sp_placed_glyph *placed = &set->block->glyphs[i];
        sp_glyph_form form;
        sp_vec2 pen = place_pen(place, placed, &form);
        sp_rect visible = {seen.x - pen.x - offset, seen.y - pen.y - offset, seen.width,
                           seen.height};
        if (!is_near(&visible, place->texels_per_em)) {
            continue;
        }
        const sp_cached_glyph *glyph =
            sp_glyph_cache_find(&batch->text->cache, placed->face, placed->index, form, &visible);
        all_added &= glyph != NULL;
        if (!glyph || !sp_glyph_shows(glyph, &visible)) {
            continue;
        }
        // The clear border keeps neighbours out, so the binding need not be marked partial.
        if (!sp_sprite_batch_prepare(batch, glyph->texture)) {
            return false;
        }
        quad.source = glyph->source;
        quad.tint = glyph->colored ? colored_tint : tint;
        quad.box =
            (sp_rect){(pen.x + glyph->offset.x + offset) * place->texel.x,
                      (pen.y + glyph->offset.y + offset) * place->texel.y,
                      glyph->source.width * place->texel.x, glyph->source.height * place->texel.y};
        *sp_sprite_batch_push(batch, key) = quad;
    }
    return all_added;
}

bool sp_draw_text(sp_sprite_batch *batch, const sp_text_desc *desc, const char *text)
{
    sp_set_text set;
    if (!sp_sprite_batch_check_open(batch) || !sp_text_set(batch, desc, text, &set)) {
        return sp_sprite_batch_refuse(batch);
    }
    if (!batch->holds_glyphs) {
        sp_glyph_cache_trim(&batch->text->cache);
        batch->text->batches++;
        batch->holds_glyphs = true;
    }
    text_placement place = place_block(&batch->view, &set);
    sp_color color = set.desc.color ? *set.desc.color : SP_WHITE;
    bool added = true;
    if (set.desc.shadow) {
        sp_color shadow = *set.desc.shadow;
        shadow.a *= color.a;
        added = add_glyphs(batch, &set, &place, shadow, shadow, place.shadow_offset);
    }
    added &= add_glyphs(batch, &set, &place, color, (sp_color){1, 1, 1, color.a}, 0);
    return added || sp_sprite_batch_refuse(batch);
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
    sp_text_state *state = sp_text_state_of(batch);
    va_list arguments;
    va_start(arguments, format);
    const char *text = state ? format_text(state, format, arguments) : NULL;
    va_end(arguments);
    return text ? sp_draw_text(batch, desc, text) : sp_sprite_batch_refuse(batch);
}

// Grows the corners `low` and `high` on the grid to hold every glyph's ink.
static bool include_ink(sp_glyph_cache *cache, const sp_set_text *set, const text_placement *place,
                        sp_vec2 *low, sp_vec2 *high)
{
    // Filtering spreads ink into the border, unless texels are pixels.
    float border = place->snapped ? 1 : 0;
    float shadow_offset = set->desc.shadow ? place->shadow_offset : 0;
    for (size_t i = 0; i < set->block->glyph_count; i++) {
        const sp_placed_glyph *placed = &set->block->glyphs[i];
        sp_glyph_form form;
        sp_vec2 pen = place_pen(place, placed, &form);
        const sp_cached_glyph *glyph =
            sp_glyph_cache_find(cache, placed->face, placed->index, form, NULL);
        if (!glyph) {
            return false;
        }
        if (glyph->source.width > 0) {
            sp_vec2 corner = sp_vec2_add(pen, glyph->offset);
            low->x = fminf(low->x, corner.x + border);
            low->y = fminf(low->y, corner.y + border);
            high->x = fmaxf(high->x, corner.x + glyph->source.width - border + shadow_offset);
            high->y = fmaxf(high->y, corner.y + glyph->source.height - border + shadow_offset);
        }
    }
    return true;
}

sp_rect sp_measure_text(sp_sprite_batch *batch, const sp_text_desc *desc, const char *text)
{
    sp_set_text set;
    if (!sp_text_set(batch, desc, text, &set)) {
        return (sp_rect){0};
    }
    // A batch that only measures has no other time to trim, and no texture to lose.
    sp_glyph_cache *cache = &batch->text->cache;
    if (!cache->page_count) {
        sp_glyph_cache_trim(cache);
    }
    text_placement place = place_block(&batch->view, &set);
    sp_vec2 low = place.corner;
    sp_vec2 high = sp_vec2_add(low, sp_vec2_scale(set.block->size, place.texels_per_em));
    if (!include_ink(cache, &set, &place, &low, &high)) {
        return (sp_rect){0};
    }
    return (sp_rect){place.position.x + fminf(low.x * place.texel.x, high.x * place.texel.x),
                     place.position.y + fminf(low.y * place.texel.y, high.y * place.texel.y),
                     fabsf((high.x - low.x) * place.texel.x),
                     fabsf((high.y - low.y) * place.texel.y)};
}
