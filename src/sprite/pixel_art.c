// The end of a batch with a pixel_art view: it is drawn small, and that picture is enlarged.
//
// Over what the target shows, the result is the picture plus the background times the light that
// gets through. That is 1 - alpha, unless something multiplies: then it differs by channel, and
// takes a second picture, the filter.
#include "sprite/batch.h"

#include "sprite.hlsl.h"

static const sp_blend_state replace;
static const sp_blend_state over = {{SP_FACTOR_ONE, SP_FACTOR_INV_SRC_ALPHA},
                                    {SP_FACTOR_ONE, SP_FACTOR_INV_SRC_ALPHA}};
static const sp_blend_state filtered = {{SP_FACTOR_ZERO, SP_FACTOR_SRC_COLOR},
                                        {SP_FACTOR_ZERO, SP_FACTOR_ONE}};
static const sp_blend_state over_filtered = {{SP_FACTOR_ONE, SP_FACTOR_ONE},
                                             {SP_FACTOR_ONE, SP_FACTOR_INV_SRC_ALPHA}};

// It blends as the target would, and loses none of its range.
static sp_format picture_format(const sp_sprite_batch *batch)
{
    sp_format format = batch->target.id ? sp_texture_describe(batch->device, batch->target).format
                                        : SP_FORMAT_RGBA8;
    return format == SP_FORMAT_RGBA8 || format == SP_FORMAT_RGBA8_SRGB ? format : SP_FORMAT_RGBA16F;
}

// Several are kept, since one batch may serve views of several sizes in every frame.
static sp_texture find_picture(sp_sprite_batch *batch, sp_format format, sp_texture taken)
{
    sp_texture *pictures = batch->pixel_art.pictures;
    sp_texture_desc desc = {.format = format,
                            .width = (int)batch->view.target_size.x,
                            .height = (int)batch->view.target_size.y,
                            .render_target = true,
                            .name = "pixel art"};
    int index = 0;
    for (; index < SP_SMALL_PICTURES; index++) {
        sp_texture_info info = sp_texture_describe(batch->device, pictures[index]);
        if (info.width == desc.width && info.height == desc.height && info.format == format &&
            pictures[index].id != taken.id) {
            break;
        }
    }
    if (index == SP_SMALL_PICTURES) {
        sp_texture_destroy(batch->device, pictures[--index]);
        pictures[index] = sp_texture_create(batch->device, &desc);
    }
    sp_texture found = pictures[index];
    memmove(pictures + 1, pictures, (size_t)index * sizeof *pictures);
    pictures[0] = found;
    return found;
}

static bool multiplies(const sp_quad_style *style)
{
    return style->blend.color.src == SP_FACTOR_DST_COLOR;
}

static bool needs_filter(const sp_sprite_batch *batch)
{
    for (size_t i = 0; !batch->pixel_art.clears && i < batch->binding_count; i++) {
        if (multiplies(&batch->styles[batch->bindings[i].style])) {
            return true;
        }
    }
    return false;
}

// Sorting spoils its input, so a batch that is drawn twice must keep the result.
static bool keep_sorted(sp_sprite_batch *batch)
{
    const sp_sort_entry *sorted =
        batch->count ? sp_sort(&batch->renderer.sorter, batch->order, batch->count) : NULL;
    if (sorted) {
        memmove(batch->order, sorted, batch->count * sizeof *sorted);
    }
    return sorted || !batch->count;
}

static bool draw_small(sp_sprite_batch *batch, sp_texture picture)
{
    sp_texture target = batch->target;
    batch->target = picture;
    batch->clears_target = true;
    bool drawn = sp_sprite_batch_render(batch);
    batch->target = target;
    return drawn;
}

// The same quads over white, adding no light of their own.
static bool draw_filter(sp_sprite_batch *batch, sp_texture filter)
{
    for (size_t i = 0; i < batch->style_count; i++) {
        if (!multiplies(&batch->styles[i])) {
            batch->styles[i].blend.color.src = SP_FACTOR_ZERO;
        }
    }
    batch->clear = SP_WHITE;
    return draw_small(batch, filter);
}

static bool add_enlarged(sp_sprite_batch *batch, sp_texture picture, const sp_blend_state *blend)
{
    sp_texture_info info = sp_texture_describe(batch->device, picture);
    sp_rect area = batch->pixel_art.enlarged.area;
    bool whole =
        fmodf(area.width, (float)info.width) == 0 && fmodf(area.height, (float)info.height) == 0;
    sp_sprite_style style = {.blend_state = blend,
                             .filter = whole ? SP_FILTER_POINT : SP_FILTER_LINEAR,
                             .pixel_shader = whole ? NULL : &sp_sprite_EnlargePS};
    sp_sprite sprite = {picture, .position = {area.x, area.y},
                        .size = &(sp_vec2){area.width, area.height}};
    return sp_sprite_batch_set_style(batch, &style) && sp_draw_sprite(batch, &sprite);
}

static bool enlarge(sp_sprite_batch *batch, sp_texture picture, sp_texture filter)
{
    sp_pixel_art *art = &batch->pixel_art;
    sp_view_layout pixels = {.x_axis = {1, 0},
                             .y_axis = {0, 1},
                             .pixels_per_unit = 1,
                             .down = 1,
                             .target_size = art->enlarged.target_size,
                             .viewport = art->enlarged.viewport,
                             .area = art->enlarged.viewport};
    const sp_blend_state *blend = filter.id ? &over_filtered : &over;
    const sp_color bars = SP_BLACK;
    art->active = false;
    return sp_sprite_batch_restart(batch, &pixels, art->clears ? &bars : NULL, art->has_viewport) &&
           (!filter.id || add_enlarged(batch, filter, &filtered)) &&
           add_enlarged(batch, picture, art->clears ? &replace : blend) &&
           sp_sprite_batch_render(batch);
}

bool sp_pixel_art_render(sp_sprite_batch *batch)
{
    if (sp_pass_describe(batch->device).width) {
        sp_fail("a pixel_art view needs passes of its own, but another is in progress; end that "
                "before the sprite batch");
        return sp_sprite_batch_refuse(batch);
    }
    if (!batch->count && !batch->pixel_art.clears) {
        return true;
    }
    bool filters = needs_filter(batch);
    sp_format format = picture_format(batch);
    sp_texture picture = find_picture(batch, format, (sp_texture){0});
    sp_texture filter = filters ? find_picture(batch, format, picture) : (sp_texture){0};
    if (!picture.id || (filters && !(filter.id && keep_sorted(batch)))) {
        return sp_sprite_batch_refuse(batch);
    }
    // As in any batch, a run that fails does not stop the others from showing.
    bool drawn = draw_small(batch, picture);
    drawn &= !filters || draw_filter(batch, filter);
    return enlarge(batch, picture, filter) && drawn;
}
