// Rectangles, circles and lines, as quads that the shape shader fills.
//
// Upright edges are left hard, so that rectangles that meet show no seam. Everything else is a
// rounded rectangle with a soft edge.
#include "sprite/batch.h"

// A half size, and a thickness, that no edge of a shape comes near.
#define BOUNDLESS 1e12f
#define SOLID (4 * BOUNDLESS)

typedef struct soft_shape {
    sp_vec2 center;
    sp_vec2 half_size;
    float rotation;
    float corner_radius;
    float thickness; // 0 fills it.
} soft_shape;

static const sp_pen plain_pen;

static bool add_quad(sp_sprite_batch *batch, sp_quad quad, sp_color color, uint64_t key)
{
    if (!sp_sprite_batch_prepare(batch, (sp_texture){0})) {
        return false;
    }
    quad.tint = color;
    *sp_sprite_batch_push(batch, key) = quad;
    return true;
}

bool sp_sprite_batch_fill(sp_sprite_batch *batch, sp_rect rect, sp_color color, uint64_t key)
{
    return add_quad(batch, (sp_quad){.box = rect, .source = {BOUNDLESS, BOUNDLESS, 0, SOLID}},
                    color, key);
}

static float pixel_size(const sp_sprite_batch *batch)
{
    return 1 / batch->view.pixels_per_unit;
}

// What is thinner than a pixel would break up, so it is made a pixel thick, and fainter.
static float thicken(const sp_sprite_batch *batch, float thickness, sp_color *color)
{
    float thick = fmaxf(thickness, pixel_size(batch));
    color->a *= thickness / thick;
    return thick;
}

static bool add_soft(sp_sprite_batch *batch, soft_shape shape, sp_color color, const sp_pen *pen)
{
    if (!(shape.half_size.x > 0 && shape.half_size.y > 0)) {
        return true;
    }
    sp_vec2 half = {thicken(batch, 2 * shape.half_size.x, &color) / 2,
                    thicken(batch, 2 * shape.half_size.y, &color) / 2};
    float narrowest = fminf(half.x, half.y);
    bool hollow = shape.thickness > 0 && shape.thickness < narrowest;
    sp_vec2 reach = {half.x + pixel_size(batch), half.y + pixel_size(batch)};
    sp_quad quad = {
        .position = shape.center,
        .box = {-reach.x, -reach.y, 2 * reach.x, 2 * reach.y},
        .source = {half.x, half.y, sp_clamp(shape.corner_radius, 0, narrowest),
                   hollow ? shape.thickness : SOLID},
        .rotation = shape.rotation,
    };
    return add_quad(batch, quad, color, sp_order_key(pen->layer, pen->z));
}

// The sides do not overlap, so a translucent outline has no darker corners.
static bool add_hard(sp_sprite_batch *batch, sp_rect rect, sp_color color, const sp_pen *pen)
{
    uint64_t key = sp_order_key(pen->layer, pen->z);
    float thickness = pen->thickness > 0 ? thicken(batch, pen->thickness, &color) : INFINITY;
    if (2 * thickness >= fminf(rect.width, rect.height)) {
        return sp_sprite_batch_fill(batch, rect, color, key);
    }
    float inner_y = rect.y + thickness;
    float inner_height = rect.height - 2 * thickness;
    const sp_rect sides[4] = {
        {rect.x, rect.y, rect.width, thickness},
        {rect.x, inner_y, thickness, inner_height},
        {rect.x + rect.width - thickness, inner_y, thickness, inner_height},
        {rect.x, inner_y + inner_height, rect.width, thickness},
    };
    bool added = true;
    for (int i = 0; added && i < 4; i++) {
        added = sp_sprite_batch_fill(batch, sides[i], color, key);
    }
    return added;
}

static bool is_hard(const sp_sprite_batch *batch, const sp_pen *pen)
{
    return !(pen->corner_radius > 0) && batch->view.x_axis.y == 0;
}

bool sp_draw_rect(sp_sprite_batch *batch, sp_rect rect, sp_color color, const sp_pen *pen)
{
    pen = pen ? pen : &plain_pen;
    if (!sp_sprite_batch_check_open(batch)) {
        return false;
    }
    if (!(rect.width > 0 && rect.height > 0)) {
        return true;
    }
    if (!(pen->corner_radius > 0)) {
        return add_hard(batch, rect, color, pen);
    }
    sp_vec2 half = {rect.width / 2, rect.height / 2};
    soft_shape shape = {
        {rect.x + half.x, rect.y + half.y}, half, 0, pen->corner_radius, pen->thickness};
    return add_soft(batch, shape, color, pen);
}

bool sp_draw_circle(sp_sprite_batch *batch, sp_vec2 center, float radius, sp_color color,
                    const sp_pen *pen)
{
    pen = pen ? pen : &plain_pen;
    soft_shape shape = {center, {radius, radius}, 0, radius, pen->thickness};
    return sp_sprite_batch_check_open(batch) && add_soft(batch, shape, color, pen);
}

bool sp_draw_line(sp_sprite_batch *batch, sp_vec2 from, sp_vec2 to, sp_color color,
                  const sp_pen *pen)
{
    pen = pen ? pen : &plain_pen;
    if (!sp_sprite_batch_check_open(batch)) {
        return false;
    }
    float thickness = thicken(batch, pen->thickness > 0 ? pen->thickness : 1, &color);
    sp_vec2 span = sp_vec2_subtract(to, from);
    if (is_hard(batch, pen) && (span.x == 0 || span.y == 0)) {
        sp_rect rect = {from.x - thickness / 2, fminf(from.y, to.y), thickness, fabsf(span.y)};
        if (span.y == 0) {
            rect = (sp_rect){fminf(from.x, to.x), from.y - thickness / 2, fabsf(span.x), thickness};
        }
        return sp_sprite_batch_fill(batch, rect, color, sp_order_key(pen->layer, pen->z));
    }
    // Rounded ends reach past the end points, so that lines that share one join smoothly.
    float radius = sp_clamp(pen->corner_radius, 0, thickness / 2);
    soft_shape shape = {
        .center = sp_vec2_lerp(from, to, 0.5f),
        .half_size = {sp_vec2_length(span) / 2 + radius, thickness / 2},
        .rotation = sp_atan2(span.y, span.x),
        .corner_radius = radius,
    };
    return add_soft(batch, shape, color, pen);
}
