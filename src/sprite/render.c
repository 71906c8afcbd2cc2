// Turns a batch's quads into instanced draws.
#include "sprite/batch.h"

#include "base/memory.h"
#include "sprite.hlsl.h"

#include <southpaw/shader.h>

#include <stdlib.h>

// Uploading in pieces keeps a batch of any size within the limit on a buffer.
enum {
    QUADS_PER_UPLOAD = 1 << 20
};

// The pipeline keeps its shader alive, so no other can take that address.
typedef struct sp_quad_pipeline {
    const sp_shader *pixel_shader;
    sp_blend_state blend;
    sp_pipeline pipeline;
} sp_quad_pipeline;

static const sp_vertex_layout quad_layout = {
    .elements = {{"POSITION", SP_VERTEX_FLOAT2, offsetof(sp_quad, position)},
                 {"BOX", SP_VERTEX_FLOAT4, offsetof(sp_quad, box)},
                 {"SOURCE", SP_VERTEX_FLOAT4, offsetof(sp_quad, source)},
                 {"ROTATION", SP_VERTEX_FLOAT1, offsetof(sp_quad, rotation)},
                 {"COLOR", SP_VERTEX_FLOAT4, offsetof(sp_quad, tint)}},
    .slots = {{.stride = sizeof(sp_quad), .per_instance = true}},
};

sp_pipeline sp_quad_pipeline_for(sp_sprite_batch *batch, const sp_shader *pixel_shader,
                                 const sp_blend_state *blend)
{
    sp_quad_renderer *renderer = &batch->renderer;
    for (size_t i = 0; i < renderer->pipeline_count; i++) {
        const sp_quad_pipeline *known = &renderer->pipelines[i];
        if (known->pixel_shader == pixel_shader &&
            memcmp(&known->blend, blend, sizeof *blend) == 0) {
            return known->pipeline;
        }
    }
    if (!SP_RESERVE(renderer->pipelines, renderer->pipeline_capacity,
                    renderer->pipeline_count + 1)) {
        return (sp_pipeline){0};
    }
    sp_pipeline_desc desc = {
        .vertex_shader =
            pixel_shader == &sp_sprite_ShapePS ? &sp_sprite_ShapeVS : &sp_sprite_SpriteVS,
        .pixel_shader = pixel_shader,
        .layout = quad_layout,
        .topology = SP_TOPOLOGY_TRIANGLE_STRIP,
        .raster = {.cull = SP_CULL_NONE},
        .depth = {.compare = SP_COMPARE_ALWAYS, .read_only = true},
        .blend = {*blend},
        .name = "sprites",
    };
    sp_pipeline pipeline = sp_pipeline_create(batch->device, &desc);
    if (pipeline.id) {
        renderer->pipelines[renderer->pipeline_count++] =
            (sp_quad_pipeline){pixel_shader, *blend, pipeline};
    }
    return pipeline;
}

void sp_quad_renderer_collect(sp_quad_renderer *renderer, sp_device *device)
{
    size_t kept = 0;
    for (size_t i = 0; i < renderer->pipeline_count; i++) {
        sp_quad_pipeline known = renderer->pipelines[i];
        if (sp_shader_describe(known.pixel_shader).destroyed) {
            sp_pipeline_destroy(device, known.pipeline);
        } else {
            renderer->pipelines[kept++] = known;
        }
    }
    renderer->pipeline_count = kept;
}

static bool bind_pipeline(sp_sprite_batch *batch, const sp_shader *pixel_shader,
                          const sp_blend_state *blend)
{
    sp_pipeline pipeline = sp_quad_pipeline_for(batch, pixel_shader, blend);
    return pipeline.id && sp_set_pipeline(batch->device, pipeline);
}

// Mips mix a part of a texture with its neighbours, so only whole textures use them.
static bool bind_sampler(sp_sprite_batch *batch, const sp_quad_style *style, bool partial)
{
    if (style->sampler.id) {
        return sp_set_sampler(batch->device, SP_STAGE_PIXEL, 0, style->sampler);
    }
    sp_sampler *sampler = &batch->renderer.samplers[style->filter][partial];
    if (!sampler->id) {
        sp_sampler_desc desc = {
            .min_filter = style->filter,
            .mag_filter = style->filter,
            .address_u = SP_ADDRESS_CLAMP,
            .address_v = SP_ADDRESS_CLAMP,
            .mip_count = partial || style->filter == SP_FILTER_POINT ? 1 : 0,
            .name = "sprites",
        };
        *sampler = sp_sampler_create(batch->device, &desc);
    }
    return sampler->id && sp_set_sampler(batch->device, SP_STAGE_PIXEL, 0, *sampler);
}

static bool bind_constants(sp_sprite_batch *batch, const sp_quad_binding *binding,
                           bool straight_alpha)
{
    const sp_view_layout *view = &batch->view;
    const sp_quad_style *style = &batch->styles[binding->style];
    sp_vec2 to_clip = {2 / view->target_size.x, -2 / view->target_size.y};
    sp_sprite_SpriteConstants constants = {
        .SpriteAxes = {view->x_axis.x * to_clip.x, view->x_axis.y * to_clip.y,
                       view->y_axis.x * to_clip.x, view->y_axis.y * to_clip.y},
        .SpriteOrigin = {view->origin.x * to_clip.x - 1, view->origin.y * to_clip.y + 1},
        .SpriteTextureSize = binding->size,
        .SpritePixelsPerUnit = view->pixels_per_unit,
        .SpriteStraightAlpha = straight_alpha,
        .SpriteOpaque = style->opaque,
        .SpritePointFilter = style->filter == SP_FILTER_POINT,
        .SpritePixelAxes = {view->x_axis.x, view->x_axis.y, view->y_axis.x, view->y_axis.y},
        .SpritePixelOrigin = view->origin,
        .SpritePixelToClip = to_clip,
    };
    sp_buffer *buffer = &batch->renderer.constants;
    if (!buffer->id) {
        sp_buffer_desc desc = {SP_BUFFER_CONSTANT, sizeof constants, .dynamic = true,
                               .name = "sprite constants"};
        *buffer = sp_buffer_create(batch->device, &desc);
    }
    return buffer->id && sp_buffer_update(batch->device, *buffer, &constants, sizeof constants) &&
           sp_set_constants(batch->device, SP_STAGE_BOTH, 0, *buffer);
}

// Only blocks are left as they were by sp_texture_premultiplied().
static bool has_straight_alpha(sp_texture_info info)
{
    return !info.premultiplied && sp_format_describe(info.format)->block_size > 1;
}

static bool bind(sp_sprite_batch *batch, const sp_quad_binding *binding)
{
    sp_device *device = batch->device;
    const sp_quad_style *style = &batch->styles[binding->style];
    if (!sp_set_scissor(device, style->scissor)) {
        return false;
    }
    if (!binding->texture.id) {
        return bind_pipeline(batch, &sp_sprite_ShapePS, &style->blend) &&
               bind_constants(batch, binding, false);
    }
    // Filtering straight alpha would let the colour of clear texels show as a fringe.
    sp_texture texture =
        style->opaque ? binding->texture : sp_texture_premultiplied(device, binding->texture);
    if (!texture.id) {
        return false;
    }
    bool straight_alpha = has_straight_alpha(sp_texture_describe(device, texture));
    const sp_shader *shader = straight_alpha || style->opaque ? &sp_sprite_SpritePS
                              : binding->partial              ? &sp_sprite_PartSpritePS
                                                              : &sp_sprite_WholeSpritePS;
    return bind_pipeline(batch, style->pixel_shader ? style->pixel_shader : shader,
                         &style->blend) &&
           bind_constants(batch, binding, straight_alpha) &&
           bind_sampler(batch, style, binding->partial) &&
           sp_set_texture(device, SP_STAGE_PIXEL, 0, texture) &&
           sp_set_constants(device, SP_STAGE_PIXEL, 1, style->constants);
}

// The length of the run at the start of `order` that one draw can take, and what that draw binds.
static size_t measure_run(const sp_sprite_batch *batch, const sp_sort_entry *order, size_t count,
                          sp_quad_binding *shared)
{
    *shared = batch->bindings[order[0].group];
    size_t length = batch->binding_count == 1 ? count : 0;
    while (length < count) {
        uint32_t index = order[length].group;
        const sp_quad_binding *binding = &batch->bindings[index];
        if (binding->texture.id != shared->texture.id || binding->style != shared->style) {
            break;
        }
        shared->partial |= binding->partial;
        while (length < count && order[length].group == index) {
            length++;
        }
    }
    return length;
}

static bool is_sorted(const sp_sort_entry *entries, size_t count)
{
#pragma GCC unroll 4
    for (size_t i = 1; i < count; i++) {
        if (entries[i].key < entries[i - 1].key) {
            return false;
        }
    }
    return true;
}

// Some of a batch's quads, in drawing order.
typedef struct quad_list {
    const sp_quad *quads;
    const sp_sort_entry *order;
    size_t count;
} quad_list;

static void gather(void *user, void *bytes)
{
    const quad_list list = *(const quad_list *)user;
    sp_quad *sorted = bytes;
#pragma GCC unroll 4
    for (size_t i = 0; i < list.count; i++) {
        sorted[i] = list.quads[list.order[i].item];
    }
}

static bool upload(sp_sprite_batch *batch, const sp_sort_entry *order, size_t count)
{
    sp_stream *stream = &batch->renderer.instances;
    quad_list list = {batch->quads, order, count};
    size_t size = count * sizeof(sp_quad);
    return sp_stream_reserve(batch->device, stream, size, "sprites") &&
           sp_buffer_fill(batch->device, stream->buffer, size, gather, &list) &&
           sp_set_vertices(batch->device, 0, stream->buffer, 0);
}

// A run that fails, say for a texture destroyed too soon, does not stop the others.
static bool draw_runs(sp_sprite_batch *batch, const sp_sort_entry *order, size_t count)
{
    bool all_drawn = true;
    for (size_t first = 0; first < count;) {
        sp_quad_binding binding;
        size_t length = measure_run(batch, order + first, count - first, &binding);
        sp_draw_desc draw = {.count = 4, .first_instance = (int)first};
        all_drawn &= bind(batch, &binding) && sp_draw_instanced(batch->device, &draw, (int)length);
        first += length;
    }
    return all_drawn;
}

static bool draw_quads(sp_sprite_batch *batch)
{
    const sp_sort_entry *order = is_sorted(batch->order, batch->count)
                                     ? batch->order
                                     : sp_sort(&batch->renderer.sorter, batch->order, batch->count);
    bool ok = order || !batch->count;
    for (size_t first = 0; ok && first < batch->count; first += QUADS_PER_UPLOAD) {
        size_t rest = batch->count - first;
        size_t count = rest < QUADS_PER_UPLOAD ? rest : QUADS_PER_UPLOAD;
        ok = upload(batch, order + first, count) && draw_runs(batch, order + first, count);
    }
    return ok;
}

static bool draw_in_pass(sp_sprite_batch *batch)
{
    sp_device *device = batch->device;
    sp_pass_info pass = sp_pass_describe(device);
    if (pass.width != batch->view.target_size.x || pass.height != batch->view.target_size.y) {
        return sp_fail("the sprite batch began on a target of another size; begin it in its pass");
    }
    bool drawn = sp_set_viewport(device, (sp_rect){0, 0, pass.width, pass.height}, 0, 1) &&
                 draw_quads(batch);
    return sp_set_scissor(device, (sp_irect){0, 0, pass.width, pass.height}) && drawn;
}

static bool draw_in_own_pass(sp_sprite_batch *batch)
{
    if (!batch->count && !batch->clears_target) {
        return true;
    }
    bool keep = !batch->clears_target;
    sp_pass_desc pass = {
        .colors = {{.texture = batch->target, .clear = batch->clear, .keep = keep}},
        .depth = {.keep = keep, .discard = !keep},
        .name = "sprites",
    };
    if (!sp_pass_begin(batch->device, &pass)) {
        return false;
    }
    bool drawn = draw_in_pass(batch);
    return sp_pass_end(batch->device) && drawn;
}

bool sp_sprite_batch_render(sp_sprite_batch *batch)
{
    bool drawn;
    if (!sp_pass_describe(batch->device).width) {
        drawn = draw_in_own_pass(batch);
    } else if (batch->target.id || batch->clears_target) {
        drawn = sp_fail("the sprite batch needs a pass of its own, for its view's target or to "
                        "clear, but another is in progress");
    } else {
        drawn = draw_in_pass(batch);
    }
    return drawn || sp_sprite_batch_refuse(batch);
}

void sp_quad_renderer_free(sp_quad_renderer *renderer, sp_device *device)
{
    for (size_t i = 0; i < renderer->pipeline_count; i++) {
        sp_pipeline_destroy(device, renderer->pipelines[i].pipeline);
    }
    for (size_t filter = 0; filter < SP_COUNT_OF(renderer->samplers); filter++) {
        sp_sampler_destroy(device, renderer->samplers[filter][false]);
        sp_sampler_destroy(device, renderer->samplers[filter][true]);
    }
    sp_buffer_destroy(device, renderer->constants);
    sp_buffer_destroy(device, renderer->instances.buffer);
    sp_sorter_free(&renderer->sorter);
    free(renderer->pipelines);
}
