// Recording a draw, and whatever state differs from the last one's.
#include "gfx/vulkan/buffer.h"
#include "gfx/vulkan/descriptors.h"
#include "gfx/vulkan/patches.h"

#include <string.h>

enum {
    DRAW_COST = 256
};

// --- State ---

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
    sp_vk_applied *applied = &device->applied;
    bool first = !applied->has_draw_state;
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

static void apply_buffers(sp_vk_device *device, const sp_native_draw *draw)
{
    VkCommandBuffer commands = device->batch->commands;
    sp_vk_applied *applied = &device->applied;
    if (!applied->has_draw_state) {
        memset(applied->vertices, 0, sizeof applied->vertices);
        applied->indices = (sp_vk_span){0};
    }
    SP_VK_FOR_EACH_BIT(slot, draw->pipeline->linked.slot_mask)
    {
        // Bytes beyond the last update are unspecified, and may lie outside the ring.
        sp_vk_span span = draw->vertices[slot]->contents;
        span.offset += draw->vertex_offsets[slot] < span.size ? draw->vertex_offsets[slot] : 0;
        if (take_span(&applied->vertices[slot], span)) {
            device->vk.vkCmdBindVertexBuffers(commands, slot, 1, &span.buffer, &span.offset);
        }
    }
    if (draw->indices && take_span(&applied->indices, draw->indices->contents)) {
        device->vk.vkCmdBindIndexBuffer(commands, applied->indices.buffer, applied->indices.offset,
                                        draw->indices->index_type);
    }
}

static void note_buffers(sp_vk_hazards *hazards, const sp_native_draw *draw)
{
    const sp_linked_pipeline *linked = &draw->pipeline->linked;
    SP_VK_FOR_EACH_BIT(slot, linked->slot_mask)
    {
        sp_vk_note_read(hazards, &draw->vertices[slot]->history);
    }
    if (draw->indices) {
        sp_vk_note_read(hazards, &draw->indices->history);
    }
    if (draw->arguments) {
        sp_vk_note_read(hazards, &draw->arguments->history);
    }
    for (int slot = 0; linked->streams.element_count && slot < SP_MAX_STREAM_BUFFERS; slot++) {
        if (linked->streams.strides[slot]) {
            sp_vk_note_write(hazards, &draw->streams[slot]->history);
        }
    }
}

// --- The kinds of draw ---

static void draw_indexed(sp_vk_device *device, const sp_native_draw *draw)
{
    int64_t left = (int64_t)sp_vk_count_indices(draw->indices) - draw->first;
    if (left > 0) {
        device->vk.vkCmdDrawIndexed(device->batch->commands,
                                    (uint32_t)(draw->count < left ? draw->count : left),
                                    (uint32_t)draw->instances, (uint32_t)draw->first,
                                    draw->base_vertex, (uint32_t)draw->first_instance);
    }
}

static void record(sp_vk_device *device, const sp_native_draw *draw)
{
    VkCommandBuffer commands = device->batch->commands;
    if (draw->streamed) {
        const sp_native_buffer *source = draw->vertices[0];
        device->vk.vkCmdDrawIndirectByteCountEXT(commands, 1, 0, source->home.handle,
                                                 sp_vk_streamed_offset(source), 0,
                                                 (uint32_t)draw->pipeline->linked.slots[0].stride);
    } else if (draw->arguments) {
        (draw->indices ? device->vk.vkCmdDrawIndexedIndirect : device->vk.vkCmdDrawIndirect)(
            commands, draw->arguments->home.handle, draw->argument_offset, 1, 0);
    } else if (draw->indices) {
        draw_indexed(device, draw);
    } else {
        device->vk.vkCmdDraw(commands, (uint32_t)draw->count, (uint32_t)draw->instances,
                             (uint32_t)draw->first, (uint32_t)draw->first_instance);
    }
}

static void record_streaming(sp_vk_device *device, const sp_native_draw *draw)
{
    VkCommandBuffer commands = device->batch->commands;
    VkBuffer counters[SP_MAX_STREAM_BUFFERS] = {0};
    VkBuffer resumed[SP_MAX_STREAM_BUFFERS] = {0};
    VkDeviceSize offsets[SP_MAX_STREAM_BUFFERS] = {0};
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < SP_MAX_STREAM_BUFFERS; slot++) {
        if (!draw->pipeline->linked.streams.strides[slot]) {
            continue;
        }
        const sp_native_buffer *buffer = draw->streams[slot];
        device->vk.vkCmdBindTransformFeedbackBuffersEXT(commands, slot, 1, &buffer->home.handle,
                                                        &(VkDeviceSize){0}, &buffer->size);
        counters[slot] = buffer->home.handle;
        resumed[slot] = draw->restarted_streams >> slot & 1 ? VK_NULL_HANDLE : counters[slot];
        offsets[slot] = sp_vk_streamed_offset(buffer);
        count = slot + 1;
    }
    device->vk.vkCmdBeginTransformFeedbackEXT(commands, 0, count, resumed, offsets);
    record(device, draw);
    device->vk.vkCmdEndTransformFeedbackEXT(commands, 0, count, counters, offsets);
}

// Robust access confines such a draw, but synchronization validation takes it to read whatever
// follows the buffer in memory.
static bool alarms_validation(const sp_vk_device *device, const sp_native_draw *draw)
{
    const sp_linked_pipeline *linked = &draw->pipeline->linked;
    bool overruns = false;
    SP_VK_FOR_EACH_BIT(slot, device->messenger ? linked->slot_mask : 0)
    {
        uint64_t end =
            ((uint64_t)draw->first + (uint64_t)draw->count) * (uint64_t)linked->slots[slot].stride;
        overruns |= !draw->indices && !linked->slots[slot].per_instance &&
                    draw->vertex_offsets[slot] + end > draw->vertices[slot]->contents.size;
    }
    return overruns;
}

bool sp_vk_draw_piece(sp_vk_device *device, const sp_native_draw *draw, sp_vk_piece piece)
{
    if (!sp_vk_pace(device)) {
        return false;
    }
    sp_vk_note_bindings(device, draw->pipeline, draw->stages);
    note_buffers(&device->hazards, draw);
    bool stands_alone = alarms_validation(device, draw);
    device->hazards.found |= stands_alone;
    sp_vk_settle(device);
    if (!sp_vk_resume_pass(device) ||
        !sp_vk_apply_pipeline(device, draw->pipeline, &draw->stages[SP_PIXEL_STAGE]) ||
        !sp_vk_apply_bindings(device, draw->stages) || !sp_vk_start_counting(device)) {
        return false;
    }
    apply_dynamic_state(device, draw);
    apply_buffers(device, draw);
    device->applied.has_draw_state = true;
    if (draw->pipeline->patches_per_piece) {
        device->vk.vkCmdPushConstants(device->batch->commands, draw->pipeline->layout,
                                      SP_VK_PIECE_STAGES, 0, sizeof piece, &piece);
    }
    device->batch->cost += DRAW_COST;
    (draw->pipeline->linked.streams.element_count ? record_streaming : record)(device, draw);
    if (stands_alone) {
        sp_vk_suspend_pass(device);
        sp_vk_full_barrier(device, device->batch->commands);
    }
    return true;
}

static bool draw_whole(sp_vk_device *device, const sp_native_draw *draw)
{
    return draw->pipeline->patches_per_piece ? sp_vk_draw_in_pieces(device, draw)
                                             : sp_vk_draw_piece(device, draw, (sp_vk_piece){0});
}

// Whether the driver bounds any range of them. Lavapipe 22.3 crashes on one that starts far out.
static bool trusts_indices(const sp_vk_device *device)
{
    return device->features.robust_indices && !device->features.is_lavapipe;
}

static bool draw_by(sp_vk_device *device, const sp_native_draw *draw, sp_native_buffer *arguments)
{
    sp_native_draw indirect = *draw;
    indirect.streamed = false;
    indirect.arguments = arguments;
    indirect.argument_offset = 0;
    return arguments && draw_whole(device, &indirect);
}

bool sp_vk_draw(sp_native_device *native, const sp_native_draw *draw)
{
    sp_vk_device *device = sp_vk_device_of(native);
    if (!sp_vk_check_viewport(device, draw->viewport)) {
        return false;
    }
    if (draw->arguments && !device->features.indirect_first_instance) {
        return sp_fail("this device lacks drawIndirectFirstInstance, which indirect draws need");
    }
    if (draw->arguments && draw->indices && !trusts_indices(device)) {
        return draw_by(device, draw, sp_vk_limit_indices(device, draw));
    }
    // Lavapipe 22.3 ignores the offset that vkCmdDrawIndirectByteCountEXT takes, and a draw in
    // pieces needs its count.
    if (draw->streamed && (draw->vertex_offsets[0] || draw->pipeline->patches_per_piece)) {
        return draw_by(device, draw, sp_vk_count_streamed(device, draw));
    }
    return draw_whole(device, draw);
}
