// 2D drawing: sprites and shapes, sorted into layers and drawn in as few calls as their order
// allows.
//
//     sp_sprite_batch_begin(batch, NULL);
//     sp_draw_sprite(batch, &(sp_sprite){.texture = ship, .position = {400, 300}});
//     sp_sprite_batch_end(batch);
//
// A field for which zero is a useful value, such as a tint or a scale, is a pointer, and NULL is
// its default. What it points to is read during the call. Angles turn from +x towards +y.
#ifndef SOUTHPAW_SPRITE_H
#define SOUTHPAW_SPRITE_H

#include <southpaw/gfx.h>

#ifdef __cplusplus
extern "C" {
#endif

// --- Views ---

// Pans, zooms and turns a 2D world.
typedef struct sp_camera2d {
    sp_vec2 position; // The point that shows in the middle of the view.
    float zoom;       // Default 1. 2 shows things twice as large.
    float rotation;   // Of the camera: the world appears to turn the other way.
} sp_camera2d;

// Where 2D drawing goes, and in what units. Zero is pixels from the top left, over whatever the
// target already shows.
typedef struct sp_view2d {
    sp_texture target;       // A render target. Default: the pass in progress, else the screen.
    const sp_color *clear;   // Fills the view first. Letterbox bars are black.
    const sp_rect *viewport; // The pixels of the target to use. Default: all.
    sp_vec2 size;            // A virtual resolution, centred and as large as fits the viewport.
    bool whole_scale;        // Enlarges `size` by whole numbers only, for pixel art.
    float scale;             // Pixels to a unit if there is no `size`: the display's. Default 1.
    bool y_up;               // Counts from the bottom left. Pictures and text stay upright.
    const sp_camera2d *camera;
    // An orthographic projection, with y up or down, in place of `scale` and `y_up`. Its depth
    // range plays no part.
    const sp_mat4 *projection;
    // Draws at `size`, which must be whole numbers, and then enlarges that picture, so that turned
    // sprites, shapes and text all keep to its pixels. The filter is SP_FILTER_POINT, the camera
    // moves by whole pixels, and the batch must end outside a pass.
    bool pixel_art;
} sp_view2d;

// The point that a view shows at a pixel of its target, such as the pointer's. Zero if the view is
// invalid, as in the next two calls.
SP_API sp_vec2 sp_view2d_to_world(const sp_device *device, const sp_view2d *view, sp_vec2 pixel);

// The pixel of its target at which a view shows a point.
SP_API sp_vec2 sp_view2d_to_screen(const sp_device *device, const sp_view2d *view, sp_vec2 point);

// The smallest rectangle that holds all that a view shows: for culling, or for placing a HUD.
SP_API sp_rect sp_view2d_bounds(const sp_device *device, const sp_view2d *view);

// --- Batches ---

// Collects sprites, shapes and text, with no limit but memory. A higher layer covers a lower one;
// within a layer a larger z covers a smaller one; and ties keep the order of the calls.
//
// Calls that add to a batch return false when they are refused, and also log the reason, so they
// need not be checked one by one.
typedef struct sp_sprite_batch sp_sprite_batch;

// A batch.
typedef struct sp_sprite_batch_desc {
    sp_logger logger;
} sp_sprite_batch_desc;

// How a sprite's colour combines with what is behind it.
typedef enum sp_sprite_blend {
    SP_SPRITE_BLEND_ALPHA,
    SP_SPRITE_BLEND_ADDITIVE, // Adds colour times alpha.
    SP_SPRITE_BLEND_MULTIPLY, // Darkens by the colour, as far as alpha says.
    SP_SPRITE_BLEND_OPAQUE,   // Replaces it, as if every alpha were 1.
} sp_sprite_blend;

// The state that things are drawn with. Neighbours in the drawing order that share a style and a
// texture take one draw call.
typedef struct sp_sprite_style {
    sp_sprite_blend blend;
    const sp_blend_state *blend_state; // In place of `blend`. The source is premultiplied.
    sp_filter filter;                  // SP_FILTER_POINT keeps pixel art crisp.
    // In place of `filter`, which clamps. If it is a point sampler, set `filter` too, which keeps
    // texels of one width at any position.
    sp_sampler sampler;
    // Shades sprites and text, but not shapes. See southpaw/hlsl/sprite.hlsli.
    const sp_shader *pixel_shader;
    sp_buffer constants;    // For that shader's b1.
    const sp_rect *scissor; // Confines drawing, in the units of the things drawn.
} sp_sprite_style;

// Makes a batch, which you destroy before its device.
SP_API sp_sprite_batch *sp_sprite_batch_create(sp_device *device, const sp_sprite_batch_desc *desc);

// Destroys a batch, without drawing what it holds.
SP_API void sp_sprite_batch_destroy(sp_sprite_batch *batch);

// Starts collecting, with the default style. A batch may begin and end many times in a frame.
SP_API bool sp_sprite_batch_begin(sp_sprite_batch *batch, const sp_view2d *view);

// Sets the style of what is added from now on; NULL is the default.
SP_API bool sp_sprite_batch_set_style(sp_sprite_batch *batch, const sp_sprite_style *style);

// Sorts and draws what was added; its textures, samplers and constants must last until now. Outside
// a pass it makes its own, which keeps the screen's depth unless it clears. Inside one it ignores
// depth, changes the pipeline and bindings, and leaves the viewport and scissor on the whole
// target.
SP_API bool sp_sprite_batch_end(sp_sprite_batch *batch);

// --- Sprites ---

// One picture in a texture that holds many, as atlas.h provides. Sizes are in texels.
typedef struct sp_sprite_frame {
    const char *name;
    sp_texture texture;
    sp_rect source; // The texels that it takes up.
    bool rotated;   // They hold the picture turned a quarter clockwise.
    sp_vec2 offset; // Where they belong in the picture, if its clear edges were trimmed off.
    sp_vec2 size;   // Of the picture before trimming. Default: the size of what is stored.
    sp_vec2 pivot;  // The origin that the artist chose, to pass as a sprite's.
    float duration; // Seconds that an animation shows it for. Default 0.1.
} sp_sprite_frame;

// A picture to draw: it is scaled and then turned about its origin, which lands on its position.
typedef struct sp_sprite {
    sp_texture texture;
    // The texels to show, with no bleeding from those around them. Default: all. To tile a texture,
    // reach outside it with a sampler that wraps.
    const sp_rect *source;
    const sp_sprite_frame *frame; // In place of `texture` and `source`.
    sp_vec2 position;
    sp_vec2 origin;       // From {0, 0} at the picture's top left to {1, 1} at its bottom right.
    float rotation;       // In radians.
    const sp_vec2 *size;  // Before scaling. Default: one unit for each texel.
    const sp_vec2 *scale; // Default {1, 1}.
    const sp_color *tint; // Multiplies the texels, and may exceed 1. Default opaque white.
    bool flip_x;          // Mirrors the picture where it stands.
    bool flip_y;
    int layer;
    float z;
} sp_sprite;

// Adds a sprite.
SP_API bool sp_draw_sprite(sp_sprite_batch *batch, const sp_sprite *sprite);

// --- Shapes ---

// How a shape is drawn. Curves and slanted lines are anti-aliased.
typedef struct sp_pen {
    // Of an outline, which lies inside the shape; 0 fills it. A line's default is 1.
    float thickness;
    float corner_radius; // Rounds a rectangle's corners, or a line's.
    int layer;
    float z;
} sp_pen;

// Adds a rectangle. One with no area draws nothing.
SP_API bool sp_draw_rect(sp_sprite_batch *batch, sp_rect rect, sp_color color, const sp_pen *pen);

// Adds a circle.
SP_API bool sp_draw_circle(sp_sprite_batch *batch, sp_vec2 center, float radius, sp_color color,
                           const sp_pen *pen);

// Adds a line, which stops square at its ends unless the pen rounds it.
SP_API bool sp_draw_line(sp_sprite_batch *batch, sp_vec2 from, sp_vec2 to, sp_color color,
                         const sp_pen *pen);

#ifdef __cplusplus
}
#endif

#endif
