// Sprites, as quads.
#include "sprite/batch.h"

// A picture of `size`, of which the part `stored` is in the texture.
typedef struct sprite_picture {
    sp_vec2 size;
    sp_rect stored;
    sp_rect source; // As a quad has it.
} sprite_picture;

static sprite_picture picture_of_source(sp_rect source)
{
    return (sprite_picture){
        {source.width, source.height}, {0, 0, source.width, source.height}, source};
}

static sprite_picture picture_of_frame(const sp_sprite_frame *frame)
{
    sp_rect source = frame->source;
    sp_vec2 stored = {source.width, source.height};
    if (frame->rotated) {
        stored = (sp_vec2){source.height, source.width};
        source.x += source.width;
        source.width = -source.width;
    }
    return (sprite_picture){frame->size.x > 0 && frame->size.y > 0 ? frame->size : stored,
                            {frame->offset.x, frame->offset.y, stored.x, stored.y},
                            source};
}

static sp_rect box_of(const sp_sprite *sprite, sprite_picture picture, float down)
{
    sp_rect box = picture.stored;
    if (sprite->flip_x) {
        box.x = picture.size.x - box.x;
        box.width = -box.width;
    }
    if (sprite->flip_y) {
        box.y = picture.size.y - box.y;
        box.height = -box.height;
    }
    sp_vec2 scale = {1, down};
    if (sprite->scale) {
        scale = (sp_vec2){sprite->scale->x, sprite->scale->y * down};
    }
    if (sprite->size) {
        scale.x *= sprite->size->x / picture.size.x;
        scale.y *= sprite->size->y / picture.size.y;
    }
    return (sp_rect){(box.x - sprite->origin.x * picture.size.x) * scale.x,
                     (box.y - sprite->origin.y * picture.size.y) * scale.y, box.width * scale.x,
                     box.height * scale.y};
}

// A source that has shrunk to nothing is no mistake, but a negative one is.
static bool skip_source(sp_sprite_batch *batch, sp_rect source)
{
    if (source.width >= 0 && source.height >= 0) {
        return true;
    }
    sp_fail("the sprite's source is %g x %g; mirror it with flip_x or flip_y", source.width,
            source.height);
    return sp_sprite_batch_refuse(batch);
}

bool sp_draw_sprite(sp_sprite_batch *batch, const sp_sprite *sprite)
{
    static const sp_color white = {1, 1, 1, 1};
    const sp_sprite_frame *frame = sprite ? sprite->frame : NULL;
    if (!sprite || !(frame ? frame->texture : sprite->texture).id) {
        sp_fail("the sprite has no texture or frame");
        return sp_sprite_batch_refuse(batch);
    }
    if (!sp_sprite_batch_prepare(batch, frame ? frame->texture : sprite->texture)) {
        return false;
    }
    sp_quad_binding *binding = batch->binding;
    sprite_picture picture;
    const sp_rect *source = frame ? &frame->source : sprite->source;
    if (!source) {
        picture = picture_of_source((sp_rect){0, 0, binding->size.x, binding->size.y});
    } else if (source->width > 0 && source->height > 0) {
        picture = frame ? picture_of_frame(frame) : picture_of_source(*source);
        binding->partial = true;
    } else {
        return skip_source(batch, *source);
    }
    sp_quad *quad = sp_sprite_batch_push(batch, sp_order_key(sprite->layer, sprite->z));
    quad->position = sprite->position;
    quad->box = box_of(sprite, picture, batch->view.down);
    quad->source = picture.source;
    quad->rotation = sprite->rotation;
    quad->tint = sprite->tint ? *sprite->tint : white;
    return true;
}
