// Recording a draw, and whatever state differs from the last one's.
#include "gfx/vulkan/buffer.h"
#include "gfx/vulkan/descriptors.h"

enum {
    DRAW_COST = 256
};

static bool apply_pipeline(sp_vk_device *device, sp_native_pipeline *pipeline)
{
    sp_vk_applied *applied = &device->pass.applied;
    if (applied->pipeline == pipeline) {
        return true;
    }
    VkPipeline variant = sp_vk_find_variant(device, pipeline);
    if (!variant) {
        return false;
    }
    device->vk.vkCmdBindPipeline(device->batch->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, variant);
    // The same shaders give identical layouts, whose sets stay bound.
    bool compatible = applied->pipeline != NULL;
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        compatible = compatible &&
                     applied->pipeline->linked.shaders[stage] == pipeline->linked.shaders[stage];
        if (!compatible) {
            applied->sets[stage].handle = VK_NULL_HANDLE;
        }
    }
    applied->pipeline = pipeline;
    return true;
}

static bool same_viewport(const VkViewport *a, const VkViewport *b)
{
    return a->x == b->x && a->y == b->y && a->width == b->width && a->height == b->height &&
           a->minDepth == b->minDepth && a->maxDepth == b->maxDepth;
}

static bool same_rectangle(VkRect2D a, VkRect2D b)
{
    return a.offset.x == b.offset.x && a.offset.y == b.offset.y &&
           a.extent.width == b.extent.width && a.extent.height == b.extent.height;
}

static bool same_color(sp_color a, sp_color b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

static void apply_dynamic_state(sp_vk_device *device, const sp_native_draw *draw)
{
    VkCommandBuffer commands = device->batch->commands;
    sp_vk_applied *applied = &device->pass.applied;
    bool first = !applied->has_dynamic_state;
    applied->has_dynamic_state = true;
    // A negative height turns Vulkan's clip space, whose Y points down, into Direct3D's.
    sp_rect area = draw->viewport;
    VkViewport viewport = {area.x,       area.y + area.height, area.width,
                           -area.height, draw->min_depth,      draw->max_depth};
    if (first || !same_viewport(&viewport, &applied->viewport)) {
        applied->viewport = viewport;
        device->vk.vkCmdSetViewport(commands, 0, 1, &viewport);
    }
    VkRect2D scissor = {{draw->scissor.x, draw->scissor.y},
                        {(uint32_t)draw->scissor.width, (uint32_t)draw->scissor.height}};
    if (first || !same_rectangle(scissor, applied->scissor)) {
        applied->scissor = scissor;
        device->vk.vkCmdSetScissor(commands, 0, 1, &scissor);
    }
    sp_color constant = draw->blend_constant;
    if (first || !same_color(constant, applied->blend_constant)) {
        applied->blend_constant = constant;
        device->vk.vkCmdSetBlendConstants(
            commands, (float[]){constant.r, constant.g, constant.b, constant.a});
    }
    if (first || draw->stencil_reference != applied->stencil_reference) {
        applied->stencil_reference = draw->stencil_reference;
        device->vk.vkCmdSetStencilReference(commands, VK_STENCIL_FACE_FRONT_AND_BACK,
                                            draw->stencil_reference);
    }
}

static bool take_span(sp_vk_span *applied, sp_vk_span wanted)
{
    bool changed = applied->buffer != wanted.buffer || applied->offset != wanted.offset;
    *applied = wanted;
    return changed;
}

static void apply_vertices(sp_vk_device *device, const sp_native_draw *draw)
{
    uint32_t mask = draw->pipeline->linked.slot_mask;
    for (uint32_t slot = 0; mask >> slot; slot++) {
        if (!(mask >> slot & 1)) {
            continue;
        }
        // Bytes beyond the last update are unspecified, and may lie outside the ring.
        sp_vk_span span = draw->vertices[slot]->contents;
        span.offset += draw->vertex_offsets[slot] < span.size ? draw->vertex_offsets[slot] : 0;
        if (take_span(&device->pass.applied.vertices[slot], span)) {
            device->vk.vkCmdBindVertexBuffers(device->batch->commands, slot, 1, &span.buffer,
                                              &span.offset);
        }
    }
}

static void draw_indexed(sp_vk_device *device, const sp_native_draw *draw)
{
    VkCommandBuffer commands = device->batch->commands;
    sp_vk_span span = draw->indices->contents;
    bool wide = draw->indices->kind == SP_BUFFER_INDEX32;
    if (take_span(&device->pass.applied.indices, span)) {
        device->vk.vkCmdBindIndexBuffer(commands, span.buffer, span.offset,
                                        wide ? VK_INDEX_TYPE_UINT32 : VK_INDEX_TYPE_UINT16);
    }
    int64_t left = (int64_t)(span.size / (wide ? 4 : 2)) - draw->first;
    if (left > 0) {
        device->vk.vkCmdDrawIndexed(commands, (uint32_t)(draw->count < left ? draw->count : left),
                                    (uint32_t)draw->instances, (uint32_t)draw->first,
                                    draw->base_vertex, (uint32_t)draw->first_instance);
    }
}

bool sp_vk_draw(sp_native_device *native, const sp_native_draw *draw)
{
    sp_vk_device *device = sp_vk_device_of(native);
    if (!sp_vk_pace(device) || !sp_vk_resume_pass(device) ||
        !apply_pipeline(device, draw->pipeline) ||
        !sp_vk_bind_stage(device, SP_VERTEX_STAGE, &draw->stages[SP_VERTEX_STAGE]) ||
        !sp_vk_bind_stage(device, SP_PIXEL_STAGE, &draw->stages[SP_PIXEL_STAGE])) {
        return false;
    }
    apply_dynamic_state(device, draw);
    apply_vertices(device, draw);
    device->batch->cost += DRAW_COST;
    if (draw->indices) {
        draw_indexed(device, draw);
    } else {
        device->vk.vkCmdDraw(device->batch->commands, (uint32_t)draw->count,
                             (uint32_t)draw->instances, (uint32_t)draw->first,
                             (uint32_t)draw->first_instance);
    }
    return true;
}
