#include "sprite/view.h"

#include "base/error.h"

static bool find_target_size(const sp_device *device, sp_texture target, sp_vec2 *size)
{
    if (target.id) {
        sp_texture_info texture = sp_texture_describe(device, target);
        *size = (sp_vec2){texture.width, texture.height};
        return texture.render_target || sp_fail("the view's target is stale, or no render target");
    }
    sp_pass_info pass = sp_pass_describe(device);
    if (pass.width) {
        *size = (sp_vec2){pass.width, pass.height};
    } else {
        sp_device_info screen = sp_device_describe(device);
        *size = (sp_vec2){screen.width, screen.height};
    }
    return true;
}

// Narrows the area to the virtual resolution, and returns the pixels to a unit.
static float letterbox(const sp_view2d *view, sp_rect *area)
{
    float scale = fminf(area->width / view->size.x, area->height / view->size.y);
    if (view->whole_scale && scale > 1) {
        scale = floorf(scale);
    }
    float width = view->size.x * scale;
    float height = view->size.y * scale;
    // Whole pixels keep pixel art on the grid.
    area->x += floorf(fmaxf(area->width - width, 0) / 2);
    area->y += floorf(fmaxf(area->height - height, 0) / 2);
    area->width = width;
    area->height = height;
    return scale;
}

static sp_vec2 center_of(sp_rect rect)
{
    return (sp_vec2){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static sp_vec2 along_axes(const sp_view_layout *layout, sp_vec2 v)
{
    return sp_vec2_add(sp_vec2_scale(layout->x_axis, v.x), sp_vec2_scale(layout->y_axis, v.y));
}

static float determinant(const sp_view_layout *layout)
{
    return layout->x_axis.x * layout->y_axis.y - layout->x_axis.y * layout->y_axis.x;
}

// The first pixel that the rasterizer, which has 8 bits of fraction, puts after an edge.
static float round_edge(float edge)
{
    float whole = floorf(edge);
    return edge - whole >= 0.5f + 1.0f / 512 ? whole + 1 : whole;
}

static void apply_projection(const sp_mat4 *projection, sp_view_layout *layout)
{
    const float(*m)[4] = projection->m;
    sp_vec2 half = {layout->area.width / 2, -layout->area.height / 2};
    layout->x_axis = (sp_vec2){m[0][0] * half.x, m[0][1] * half.y};
    layout->y_axis = (sp_vec2){m[1][0] * half.x, m[1][1] * half.y};
    layout->origin =
        sp_vec2_add(center_of(layout->area), (sp_vec2){m[3][0] * half.x, m[3][1] * half.y});
}

// Pixel art scrolls by whole pixels. They are rounded as a sprite's edges are, so that a sprite
// that the camera follows stands still.
static void apply_camera(const sp_camera2d *camera, bool pixel_art, sp_view_layout *layout)
{
    float zoom = camera->zoom != 0 ? camera->zoom : 1;
    sp_vec2 right = sp_vec2_rotate((sp_vec2){zoom, 0}, -camera->rotation);
    sp_vec2 x_axis = along_axes(layout, right);
    layout->y_axis = along_axes(layout, (sp_vec2){-right.y, right.x});
    layout->x_axis = x_axis;
    sp_vec2 center = center_of(layout->area);
    sp_vec2 scroll = along_axes(layout, camera->position);
    if (pixel_art) {
        center = (sp_vec2){floorf(center.x), floorf(center.y)};
        scroll = (sp_vec2){round_edge(scroll.x), round_edge(scroll.y)};
    }
    layout->origin = sp_vec2_subtract(center, scroll);
}

// Fills in the rest of a layout that has its area.
static void place_axes(const sp_view2d *view, float scale, sp_view_layout *layout)
{
    if (view->projection) {
        apply_projection(view->projection, layout);
    } else {
        sp_rect area = layout->area;
        layout->x_axis = (sp_vec2){scale, 0};
        layout->y_axis = (sp_vec2){0, view->y_up ? -scale : scale};
        layout->origin = (sp_vec2){area.x, view->y_up ? area.y + area.height : area.y};
    }
    if (view->camera) {
        apply_camera(view->camera, view->pixel_art, layout);
    }
    layout->down = determinant(layout) > 0 ? 1 : -1;
    layout->pixels_per_unit = fmaxf(sp_vec2_length(layout->x_axis), sp_vec2_length(layout->y_axis));
}

sp_view_layout sp_view_small_layout(const sp_view2d *view)
{
    sp_rect whole = {0, 0, view->size.x, view->size.y};
    sp_view_layout layout = {.target_size = view->size, .viewport = whole, .area = whole};
    place_axes(view, 1, &layout);
    return layout;
}

// Stretches the small picture over the area, once that is made whole pixels.
static void place_enlarged(const sp_view2d *view, sp_view_layout *layout)
{
    sp_rect area = layout->area;
    sp_vec2 low = {round_edge(area.x), round_edge(area.y)};
    sp_vec2 size = {fmaxf(round_edge(area.x + area.width) - low.x, 1),
                    fmaxf(round_edge(area.y + area.height) - low.y, 1)};
    sp_vec2 scale = {size.x / view->size.x, size.y / view->size.y};
    sp_view_layout inner = sp_view_small_layout(view);
    layout->area = (sp_rect){low.x, low.y, size.x, size.y};
    layout->x_axis = (sp_vec2){inner.x_axis.x * scale.x, inner.x_axis.y * scale.y};
    layout->y_axis = (sp_vec2){inner.y_axis.x * scale.x, inner.y_axis.y * scale.y};
    layout->origin = (sp_vec2){low.x + inner.origin.x * scale.x, low.y + inner.origin.y * scale.y};
    layout->down = inner.down;
    layout->pixels_per_unit = inner.pixels_per_unit * fmaxf(scale.x, scale.y);
}

static bool is_texture_size(float size)
{
    return size >= 1 && size <= SP_MAX_TEXTURE_SIZE && size == floorf(size);
}

static bool check_view(const sp_view2d *view)
{
    if ((view->size.x != 0 || view->size.y != 0) && !(view->size.x > 0 && view->size.y > 0)) {
        return sp_fail("the view's size is %g x %g; both must be positive", view->size.x,
                       view->size.y);
    }
    if (view->pixel_art && !(is_texture_size(view->size.x) && is_texture_size(view->size.y))) {
        return sp_fail("the view's size is %g x %g, but pixel_art needs whole numbers from 1 to %d",
                       view->size.x, view->size.y, SP_MAX_TEXTURE_SIZE);
    }
    if (!(view->scale >= 0)) {
        return sp_fail("the view's scale is %g; it must be positive", view->scale);
    }
    if (view->viewport && !(view->viewport->width > 0 && view->viewport->height > 0)) {
        return sp_fail("the view's viewport has no area");
    }
    const sp_mat4 *matrix = view->projection;
    if (matrix && (matrix->m[0][3] != 0 || matrix->m[1][3] != 0 || matrix->m[3][3] != 1)) {
        return sp_fail("the view's projection is not orthographic");
    }
    return true;
}

bool sp_view_resolve(const sp_device *device, const sp_view2d *view, sp_view_layout *layout)
{
    static const sp_view2d plain;
    view = view ? view : &plain;
    if (!device) {
        return sp_fail("a 2D view needs a device");
    }
    if (!check_view(view) || !find_target_size(device, view->target, &layout->target_size)) {
        return false;
    }
    sp_rect whole = {0, 0, layout->target_size.x, layout->target_size.y};
    layout->viewport = view->viewport ? *view->viewport : whole;
    layout->area = layout->viewport;
    float scale = view->scale > 0 ? view->scale : 1;
    if (view->size.x > 0) {
        scale = letterbox(view, &layout->area);
    }
    if (view->pixel_art) {
        place_enlarged(view, layout);
    } else {
        place_axes(view, scale, layout);
    }
    return (isnormal(determinant(layout)) && isfinite(layout->origin.x + layout->origin.y)) ||
           sp_fail("the view's scale, camera or projection is zero or not finite");
}

sp_vec2 sp_view_to_pixel(const sp_view_layout *layout, sp_vec2 point)
{
    return sp_vec2_add(along_axes(layout, point), layout->origin);
}

static sp_vec2 to_world(const sp_view_layout *layout, sp_vec2 pixel)
{
    sp_vec2 v = sp_vec2_subtract(pixel, layout->origin);
    float unit_area = determinant(layout);
    return (sp_vec2){(v.x * layout->y_axis.y - v.y * layout->y_axis.x) / unit_area,
                     (v.y * layout->x_axis.x - v.x * layout->x_axis.y) / unit_area};
}

static sp_rect mapped_bounds(const sp_view_layout *layout, sp_rect rect,
                             sp_vec2 (*map)(const sp_view_layout *, sp_vec2))
{
    sp_vec2 low = {INFINITY, INFINITY};
    sp_vec2 high = {-INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        sp_vec2 point = map(layout, (sp_vec2){rect.x + (corner & 1 ? rect.width : 0),
                                              rect.y + (corner & 2 ? rect.height : 0)});
        low = (sp_vec2){fminf(low.x, point.x), fminf(low.y, point.y)};
        high = (sp_vec2){fmaxf(high.x, point.x), fmaxf(high.y, point.y)};
    }
    return (sp_rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

sp_rect sp_view_unproject(const sp_view_layout *layout, sp_rect pixels)
{
    return mapped_bounds(layout, pixels, to_world);
}

// The first pixel whose centre is not before an edge, once that is moved into a span.
static int first_pixel(float edge, float start, float length)
{
    float inside = sp_clamp(edge, start, start + length);
    return (int)ceilf(sp_clamp(inside, 0, SP_MAX_TEXTURE_SIZE) - 0.5f);
}

sp_irect sp_view_scissor(const sp_view_layout *layout, const sp_rect *rect)
{
    if (rect && !(rect->width > 0 && rect->height > 0)) {
        return (sp_irect){0};
    }
    sp_rect area = layout->area;
    sp_rect pixels = rect ? mapped_bounds(layout, *rect, sp_view_to_pixel) : area;
    int left = first_pixel(pixels.x, area.x, area.width);
    int top = first_pixel(pixels.y, area.y, area.height);
    int right = first_pixel(pixels.x + pixels.width, area.x, area.width);
    int bottom = first_pixel(pixels.y + pixels.height, area.y, area.height);
    return (sp_irect){left, top, right > left ? right - left : 0, bottom > top ? bottom - top : 0};
}

sp_vec2 sp_view2d_to_world(const sp_device *device, const sp_view2d *view, sp_vec2 pixel)
{
    sp_view_layout layout;
    return sp_view_resolve(device, view, &layout) ? to_world(&layout, pixel) : (sp_vec2){0};
}

sp_vec2 sp_view2d_to_screen(const sp_device *device, const sp_view2d *view, sp_vec2 point)
{
    sp_view_layout layout;
    return sp_view_resolve(device, view, &layout) ? sp_view_to_pixel(&layout, point) : (sp_vec2){0};
}

sp_rect sp_view2d_bounds(const sp_device *device, const sp_view2d *view)
{
    sp_view_layout layout;
    return sp_view_resolve(device, view, &layout) ? sp_view_unproject(&layout, layout.area)
                                                  : (sp_rect){0};
}
