// A 2D view, worked out against its target.
#ifndef SP_SPRITE_VIEW_H
#define SP_SPRITE_VIEW_H

#include <southpaw/sprite.h>

// A point p lands on the pixel p.x * x_axis + p.y * y_axis + origin.
typedef struct sp_view_layout {
    sp_vec2 x_axis;
    sp_vec2 y_axis;
    sp_vec2 origin;
    float pixels_per_unit; // Along the axis that has more.
    float down;            // Which way a picture's rows run: 1 along +y, or -1.
    sp_vec2 target_size;
    sp_rect viewport;
    sp_rect area; // The viewport, less any letterbox bars.
} sp_view_layout;

// `view` may be NULL.
bool sp_view_resolve(const sp_device *device, const sp_view2d *view, sp_view_layout *layout);

// The layout of a valid pixel_art view within its small picture.
sp_view_layout sp_view_small_layout(const sp_view2d *view);

sp_vec2 sp_view_to_pixel(const sp_view_layout *layout, sp_vec2 point);

// The pixels whose centres lie in the bounds of a rectangle, and in the view's area.
sp_irect sp_view_scissor(const sp_view_layout *layout, const sp_rect *rect);

// The bounds of the points that show in a rectangle of pixels.
sp_rect sp_view_unproject(const sp_view_layout *layout, sp_rect pixels);

#endif
