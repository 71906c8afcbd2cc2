// The inside of a sprite batch: what sprites, shapes and text add to, and what is then drawn.
#ifndef SP_SPRITE_BATCH_H
#define SP_SPRITE_BATCH_H

#include "base/error.h"
#include "base/sort.h"
#include "gfx/stream.h"
#include "sprite/view.h"

#include <string.h>

enum {
    SP_RECENT_BINDINGS = 256,
    SP_SMALL_PICTURES = 8,
};

// One instance, as the vertex shaders read it.
typedef struct sp_quad {
    sp_vec2 position;
    // Relative to the position, before rotation, from the picture's top left. Flips make its size
    // negative.
    sp_rect box;
    // A sprite's texels. A negative width means that the picture's rows are the texture's columns,
    // from the right. For a shape: its half width, half height, corner radius and thickness.
    sp_rect source;
    float rotation;
    sp_color tint;
} sp_quad;

// An sp_sprite_style with its defaults filled in. It has no padding, so it compares as bytes.
typedef struct sp_quad_style {
    sp_sampler sampler;
    sp_buffer constants;
    const sp_shader *pixel_shader;
    sp_blend_state blend;
    sp_irect scissor;
    uint16_t filter;
    uint16_t opaque;
} sp_quad_style;

// A texture and a style: all that quads must share to be drawn together.
typedef struct sp_quad_binding {
    sp_texture texture; // Zero for shapes.
    sp_vec2 size;
    uint32_t style;
    bool partial; // Some quad shows only part of the texture.
} sp_quad_binding;

// The device's objects, made as they are needed. Zero is empty.
typedef struct sp_quad_renderer {
    struct sp_quad_pipeline *pipelines;
    size_t pipeline_count;
    size_t pipeline_capacity;
    sp_sampler samplers[2][2]; // By filter, then by `partial`.
    sp_buffer constants;
    sp_stream instances;
    sp_sorter sorter;
} sp_quad_renderer;

// What a pixel_art view adds. Until the batch ends, its own view is that of the small picture.
typedef struct sp_pixel_art {
    bool active;
    sp_view_layout enlarged;
    bool has_viewport;
    bool clears;
    sp_texture pictures[SP_SMALL_PICTURES]; // The most recently used first.
} sp_pixel_art;

struct sp_sprite_batch {
    sp_quad *quads;
    sp_sort_entry *order; // Each item is a quad, and its group is its binding.
    size_t count;
    // What both arrays hold. It is 0 while the batch is not open or has no binding for its style,
    // so that one test covers all three.
    size_t room;
    sp_quad_binding *binding; // That of the latest quad.
    uint32_t binding_index;
    size_t quad_capacity;
    size_t order_capacity;

    sp_quad_style *styles;
    size_t style_count;
    size_t style_capacity;
    uint32_t style;

    sp_quad_binding *bindings;
    size_t binding_count;
    size_t binding_capacity;
    // Indices of bindings, by a hash of each. They may be out of date, and are checked when read.
    uint32_t recent_bindings[SP_RECENT_BINDINGS];

    sp_device *device;
    bool open;
    sp_view_layout view;
    sp_texture target;
    bool clears_target;
    sp_color clear;
    sp_pixel_art pixel_art;
    sp_quad_renderer renderer;

    // Reached through a pointer so that a program that draws no text does not link FreeType.
    struct sp_text_state *text;
    bool (*upload_glyphs)(struct sp_text_state *text);
    void (*destroy_text)(struct sp_text_state *text);
    bool holds_glyphs;

    sp_logger logger;
    sp_recent_errors logged;
};

// Logs sp_error(), unless it repeats a recent message, as it would every frame. Returns false.
bool sp_sprite_batch_refuse(sp_sprite_batch *batch);

// Fails, and logs, unless there is a batch and it has begun.
bool sp_sprite_batch_check_open(sp_sprite_batch *batch);

// The slow part of sp_sprite_batch_prepare().
bool sp_sprite_batch_extend(sp_sprite_batch *batch, sp_texture texture);

// Drops what the batch holds and opens it on a layout, with no style yet. `clear` may be NULL.
bool sp_sprite_batch_restart(sp_sprite_batch *batch, const sp_view_layout *layout,
                             const sp_color *clear, bool has_viewport);

// Draws the quads into a small picture, and that into the target. It uses the batch up.
bool sp_pixel_art_render(sp_sprite_batch *batch);

// Draws the quads, in a pass of its own unless one is in progress.
bool sp_sprite_batch_render(sp_sprite_batch *batch);

// Finds or makes a pipeline; zero on failure.
sp_pipeline sp_quad_pipeline_for(sp_sprite_batch *batch, const sp_shader *pixel_shader,
                                 const sp_blend_state *blend);

// Destroys the pipelines of destroyed shaders, once no style names them.
void sp_quad_renderer_collect(sp_quad_renderer *renderer, sp_device *device);
void sp_quad_renderer_free(sp_quad_renderer *renderer, sp_device *device);

// Adds a rectangle with hard edges.
bool sp_sprite_batch_fill(sp_sprite_batch *batch, sp_rect rect, sp_color color, uint64_t key);

// A number that grows with the layer, then with z.
static inline uint64_t sp_order_key(int layer, float z)
{
    // Adding zero turns -0 into 0, so that the two tie.
    z += 0.0f;
    uint32_t bits;
    memcpy(&bits, &z, sizeof bits);
    bits ^= (0u - (bits >> 31)) | 0x80000000u;
    return (uint64_t)((uint32_t)layer ^ 0x80000000u) << 32 | bits;
}

// Makes room for one quad, and makes `binding` the one for its texture. A failure is logged.
static inline bool sp_sprite_batch_prepare(sp_sprite_batch *batch, sp_texture texture)
{
    return (batch && batch->count < batch->room && batch->binding->texture.id == texture.id) ||
           sp_sprite_batch_extend(batch, texture);
}

// Takes the room that sp_sprite_batch_prepare() made, for the caller to fill in.
static inline sp_quad *sp_sprite_batch_push(sp_sprite_batch *batch, uint64_t key)
{
    size_t index = batch->count++;
    batch->order[index] = (sp_sort_entry){key, (uint32_t)index, batch->binding_index};
    return &batch->quads[index];
}

#endif
