// A batch's life, and the styles and textures that its quads refer to.
#include "sprite/batch.h"

#include "base/memory.h"

#include <southpaw/shader.h>

#include <stdlib.h>

enum {
    STYLES_SEARCHED = 16
};

// For premultiplied sources. Light that is added or taken away covers nothing, and leaves alpha.
static const sp_blend_state blend_states[] = {
    [SP_SPRITE_BLEND_ALPHA] = {{SP_FACTOR_ONE, SP_FACTOR_INV_SRC_ALPHA},
                               {SP_FACTOR_ONE, SP_FACTOR_INV_SRC_ALPHA}},
    [SP_SPRITE_BLEND_ADDITIVE] = {{SP_FACTOR_ONE, SP_FACTOR_ONE}, {SP_FACTOR_ZERO, SP_FACTOR_ONE}},
    [SP_SPRITE_BLEND_MULTIPLY] = {{SP_FACTOR_DST_COLOR, SP_FACTOR_INV_SRC_ALPHA},
                                  {SP_FACTOR_ZERO, SP_FACTOR_ONE}},
    [SP_SPRITE_BLEND_OPAQUE] = {{SP_FACTOR_ONE, SP_FACTOR_ZERO}, {SP_FACTOR_ONE, SP_FACTOR_ZERO}},
};

sp_sprite_batch *sp_sprite_batch_create(sp_device *device, const sp_sprite_batch_desc *desc)
{
    if (!device) {
        sp_fail("a sprite batch needs a device");
        return NULL;
    }
    sp_sprite_batch *batch = sp_alloc(1, sizeof *batch);
    if (batch) {
        batch->device = device;
        batch->logger = desc ? desc->logger : (sp_logger){0};
        batch->view =
            (sp_view_layout){.x_axis = {1, 0}, .y_axis = {0, 1}, .pixels_per_unit = 1, .down = 1};
    }
    return batch;
}

void sp_sprite_batch_destroy(sp_sprite_batch *batch)
{
    if (!batch) {
        return;
    }
    if (batch->text) {
        batch->destroy_text(batch->text);
    }
    for (int i = 0; i < SP_SMALL_PICTURES; i++) {
        sp_texture_destroy(batch->device, batch->pixel_art.pictures[i]);
    }
    sp_quad_renderer_free(&batch->renderer, batch->device);
    free(batch->quads);
    free(batch->order);
    free(batch->styles);
    free(batch->bindings);
    free(batch);
}

bool sp_sprite_batch_refuse(sp_sprite_batch *batch)
{
    if (batch) {
        sp_log_error_once(&batch->logger, &batch->logged);
    }
    return false;
}

static bool refuse(sp_sprite_batch *batch, const char *reason)
{
    sp_fail("%s", reason);
    return sp_sprite_batch_refuse(batch);
}

bool sp_sprite_batch_check_open(sp_sprite_batch *batch)
{
    if (!batch) {
        return sp_fail("the sprite batch is NULL");
    }
    return batch->open || refuse(batch, "the sprite batch has not begun");
}

// Styles that alternate find their earlier selves, and so can share draws once they are sorted.
static bool use_style(sp_sprite_batch *batch, const sp_quad_style *style)
{
    batch->room = 0;
    for (size_t back = 1; back <= STYLES_SEARCHED && back <= batch->style_count; back++) {
        if (memcmp(&batch->styles[batch->style_count - back], style, sizeof *style) == 0) {
            batch->style = (uint32_t)(batch->style_count - back);
            return true;
        }
    }
    if (!SP_RESERVE(batch->styles, batch->style_capacity, batch->style_count + 1)) {
        return sp_sprite_batch_refuse(batch);
    }
    batch->style = (uint32_t)batch->style_count++;
    batch->styles[batch->style] = *style;
    return true;
}

bool sp_sprite_batch_set_style(sp_sprite_batch *batch, const sp_sprite_style *style)
{
    static const sp_sprite_style plain;
    style = style ? style : &plain;
    if (!sp_sprite_batch_check_open(batch)) {
        return false;
    }
    if ((unsigned)style->blend >= SP_COUNT_OF(blend_states)) {
        return refuse(batch, "the style's blend is not an sp_sprite_blend");
    }
    if ((unsigned)style->filter > SP_FILTER_POINT) {
        return refuse(batch, "the style's filter is not an sp_filter");
    }
    bool point = batch->pixel_art.active && !style->sampler.id;
    sp_quad_style resolved = {
        .sampler = style->sampler,
        .constants = style->constants,
        .pixel_shader = style->pixel_shader,
        .blend = style->blend_state ? *style->blend_state : blend_states[style->blend],
        .scissor = sp_view_scissor(&batch->view, style->scissor),
        .filter = (uint16_t)(point ? SP_FILTER_POINT : style->filter),
        .opaque = !style->blend_state && style->blend == SP_SPRITE_BLEND_OPAQUE,
    };
    // The pipeline keeps a shader that is destroyed before the batch ends.
    if (style->pixel_shader && sp_shader_describe(style->pixel_shader).run_time &&
        !sp_quad_pipeline_for(batch, style->pixel_shader, &resolved.blend).id) {
        return sp_sprite_batch_refuse(batch);
    }
    return use_style(batch, &resolved);
}

// Replaces the pixels of an area with a colour, beneath everything else.
static bool paint(sp_sprite_batch *batch, sp_rect area, sp_color color)
{
    sp_view_layout view = batch->view;
    view.area = area;
    sp_quad_style style = {.blend = blend_states[SP_SPRITE_BLEND_OPAQUE],
                           .scissor = sp_view_scissor(&view, NULL)};
    sp_rect generous = {area.x - 1, area.y - 1, area.width + 2, area.height + 2};
    return use_style(batch, &style) &&
           sp_sprite_batch_fill(batch, sp_view_unproject(&view, generous), color, 0);
}

static bool clear_view(sp_sprite_batch *batch, sp_color color, bool has_viewport)
{
    sp_rect area = batch->view.area;
    sp_rect viewport = batch->view.viewport;
    bool bars = area.width < viewport.width || area.height < viewport.height;
    batch->clears_target = !has_viewport && !sp_pass_describe(batch->device).width;
    batch->clear =
        bars ? SP_BLACK : sp_rgba(color.r * color.a, color.g * color.a, color.b * color.a, color.a);
    if (bars && !batch->clears_target && !paint(batch, viewport, SP_BLACK)) {
        return false;
    }
    return (batch->clears_target && !bars) || paint(batch, area, color);
}

static void empty(sp_sprite_batch *batch)
{
    batch->open = false;
    batch->count = 0;
    batch->room = 0;
    batch->style_count = 0;
    batch->binding_count = 0;
    batch->holds_glyphs = false;
}

bool sp_sprite_batch_restart(sp_sprite_batch *batch, const sp_view_layout *layout,
                             const sp_color *clear, bool has_viewport)
{
    empty(batch);
    batch->view = *layout;
    batch->clears_target = false;
    batch->open = true;
    return !clear || clear_view(batch, *clear, has_viewport);
}

static bool open_on(sp_sprite_batch *batch, const sp_view2d *view, const sp_view_layout *layout)
{
    sp_pixel_art *art = &batch->pixel_art;
    batch->target = view->target;
    art->active = view->pixel_art;
    if (!art->active) {
        return sp_sprite_batch_restart(batch, layout, view->clear, view->viewport != NULL);
    }
    art->enlarged = *layout;
    art->has_viewport = view->viewport != NULL;
    art->clears = view->clear != NULL;
    sp_view_layout inner = sp_view_small_layout(view);
    return sp_sprite_batch_restart(batch, &inner, view->clear ? view->clear : &(sp_color){0},
                                   false);
}

bool sp_sprite_batch_begin(sp_sprite_batch *batch, const sp_view2d *view)
{
    if (!batch) {
        return sp_sprite_batch_check_open(batch);
    }
    if (batch->open) {
        return refuse(batch, "the sprite batch has already begun");
    }
    sp_view_layout layout;
    if (!sp_view_resolve(batch->device, view, &layout)) {
        return sp_sprite_batch_refuse(batch);
    }
    static const sp_view2d plain;
    if (!open_on(batch, view ? view : &plain, &layout) || !sp_sprite_batch_set_style(batch, NULL)) {
        empty(batch);
    }
    return batch->open;
}

bool sp_sprite_batch_end(sp_sprite_batch *batch)
{
    if (!sp_sprite_batch_check_open(batch)) {
        return false;
    }
    bool uploaded =
        !batch->holds_glyphs || batch->upload_glyphs(batch->text) || sp_sprite_batch_refuse(batch);
    bool drawn =
        batch->pixel_art.active ? sp_pixel_art_render(batch) : sp_sprite_batch_render(batch);
    empty(batch);
    sp_quad_renderer_collect(&batch->renderer, batch->device);
    return uploaded && drawn;
}

static bool make_room(sp_sprite_batch *batch)
{
    if (batch->count >= UINT32_MAX) {
        return sp_fail("a sprite batch holds fewer than 2^32 things");
    }
    return SP_RESERVE(batch->quads, batch->quad_capacity, batch->count + 1) &&
           SP_RESERVE(batch->order, batch->order_capacity, batch->quad_capacity);
}

static bool add_binding(sp_sprite_batch *batch, sp_texture texture)
{
    sp_quad_binding binding = {.texture = texture, .style = batch->style};
    if (texture.id) {
        sp_texture_info info = sp_texture_describe(batch->device, texture);
        if (!info.width) {
            return sp_fail("the sprite's texture is stale, or another device's");
        }
        if (info.kind != SP_TEXTURE_2D || info.samples > 1) {
            return sp_fail("the sprite's texture is an array, a cube or multisampled");
        }
        binding.size = (sp_vec2){info.width, info.height};
    }
    if (!SP_RESERVE(batch->bindings, batch->binding_capacity, batch->binding_count + 1)) {
        return false;
    }
    batch->bindings[batch->binding_count++] = binding;
    return true;
}

static bool use_binding(sp_sprite_batch *batch, sp_texture texture)
{
    uint32_t *index =
        &batch->recent_bindings[((uint32_t)texture.id + batch->style * 31) % SP_RECENT_BINDINGS];
    if (*index >= batch->binding_count || batch->bindings[*index].texture.id != texture.id ||
        batch->bindings[*index].style != batch->style) {
        if (!add_binding(batch, texture)) {
            return false;
        }
        *index = (uint32_t)batch->binding_count - 1;
    }
    batch->binding_index = *index;
    batch->binding = &batch->bindings[*index];
    return true;
}

bool sp_sprite_batch_extend(sp_sprite_batch *batch, sp_texture texture)
{
    if (!sp_sprite_batch_check_open(batch)) {
        return false;
    }
    if ((batch->count >= batch->room && !make_room(batch)) || !use_binding(batch, texture)) {
        return sp_sprite_batch_refuse(batch);
    }
    batch->room = batch->quad_capacity < UINT32_MAX ? batch->quad_capacity : UINT32_MAX;
    return true;
}
