// The state that a pass's draws and dispatches use.
#include "gfx/device.h"

enum {
    VIEWPORT_LOW = -8192,
    VIEWPORT_HIGH = 16384
};

static bool claim_register(sp_device *device, sp_stages stages, int slot, int slot_count)
{
    if (!sp_pass_usable(device) ||
        !sp_check_range("stages", stages, SP_STAGE_VERTEX, SP_STAGE_ALL) ||
        !sp_check_range("slot", slot, 0, slot_count - 1)) {
        return false;
    }
    device->pass.bound_stages |= stages;
    return true;
}

static bool check_buffer(const sp_device *device, sp_buffer buffer, sp_buffer_kind kind,
                         size_t offset)
{
    if (!buffer.id) {
        return true;
    }
    const sp_buffer_record *record = sp_device_find(&device->buffers, buffer.id, "buffer");
    if (!record) {
        return false;
    }
    bool serves = kind == SP_BUFFER_VERTEX && record->kind == SP_BUFFER_STORAGE;
    if (record->kind != kind && !serves) {
        return sp_fail("buffer \"%s\" is not a %s buffer", record->name,
                       kind == SP_BUFFER_VERTEX ? "vertex" : "constant");
    }
    return (offset % 4 == 0 && offset < record->size) ||
           sp_fail("offset %zu is no multiple of 4 within the %zu bytes of buffer \"%s\"", offset,
                   record->size, record->name);
}

// A refused pipeline leaves none, so that the draws meant for it do not use the one before.
bool sp_set_pipeline(sp_device *device, sp_pipeline pipeline)
{
    if (!sp_pass_usable(device)) {
        return sp_device_refuse(device, __func__);
    }
    device->pass.pipeline = pipeline;
    return sp_device_find(&device->pipelines, pipeline.id, "pipeline") ||
           sp_device_refuse(device, __func__);
}

bool sp_set_vertices(sp_device *device, int slot, sp_buffer buffer, size_t offset)
{
    if (!sp_drawing_pass_usable(device) ||
        !sp_check_range("slot", slot, 0, SP_MAX_VERTEX_BUFFERS - 1) ||
        !check_buffer(device, buffer, SP_BUFFER_VERTEX, offset)) {
        return sp_device_refuse(device, __func__);
    }
    device->pass.vertices[slot] = buffer;
    device->draw.vertex_offsets[slot] = (uint32_t)offset;
    return true;
}

bool sp_set_constants(sp_device *device, sp_stages stages, int slot, sp_buffer buffer)
{
    if (!claim_register(device, stages, slot, SP_MAX_CONSTANT_SLOTS) ||
        !check_buffer(device, buffer, SP_BUFFER_CONSTANT, 0)) {
        return sp_device_refuse(device, __func__);
    }
    for (uint32_t rest = stages; rest; rest &= rest - 1) {
        device->stages[__builtin_ctz(rest)].constants[slot] = buffer;
    }
    return true;
}

static void set_view(sp_device *device, sp_stages stages, int slot, sp_view_handle handle)
{
    for (uint32_t rest = stages; rest; rest &= rest - 1) {
        device->stages[__builtin_ctz(rest)].views[slot] = handle;
    }
    if (slot >= device->pass.bound_views) {
        device->pass.bound_views = slot + 1;
    }
}

bool sp_set_texture(sp_device *device, sp_stages stages, int slot, sp_texture texture)
{
    if (!claim_register(device, stages, slot, SP_MAX_TEXTURE_SLOTS) ||
        (texture.id && !sp_texture_find(device, texture))) {
        return sp_device_refuse(device, __func__);
    }
    set_view(device, stages, slot, (sp_view_handle){texture.id, false});
    return true;
}

bool sp_set_buffer(sp_device *device, sp_stages stages, int slot, sp_buffer buffer)
{
    if (!claim_register(device, stages, slot, SP_MAX_TEXTURE_SLOTS) ||
        (buffer.id && !sp_storage_find(device, buffer))) {
        return sp_device_refuse(device, __func__);
    }
    set_view(device, stages, slot, (sp_view_handle){buffer.id, true});
    return true;
}

static bool check_writable_slot(const sp_device *device, int slot)
{
    return sp_pass_usable(device) && sp_check_range("slot", slot, 0, SP_MAX_WRITABLE_SLOTS - 1);
}

bool sp_set_writable_buffer(sp_device *device, int slot, sp_buffer buffer)
{
    if (!check_writable_slot(device, slot) || (buffer.id && !sp_storage_find(device, buffer))) {
        return sp_device_refuse(device, __func__);
    }
    device->pass.writables[slot] = (sp_view_handle){buffer.id, true};
    return true;
}

static bool check_writable(const sp_device *device, sp_texture texture)
{
    const sp_texture_record *record = sp_texture_find(device, texture);
    return record &&
           (record->info.writable || sp_fail("texture \"%s\" is not writable", record->name));
}

bool sp_set_writable_texture(sp_device *device, int slot, sp_texture texture)
{
    if (!check_writable_slot(device, slot) || (texture.id && !check_writable(device, texture))) {
        return sp_device_refuse(device, __func__);
    }
    device->pass.writables[slot] = (sp_view_handle){texture.id, false};
    return true;
}

bool sp_set_stream_output(sp_device *device, int slot, sp_buffer buffer, bool append)
{
    if (!sp_drawing_pass_usable(device) ||
        !sp_check_range("slot", slot, 0, SP_MAX_STREAM_BUFFERS - 1) ||
        !sp_check_features(device, SP_FEATURE_STREAM_OUTPUT) ||
        (buffer.id && !sp_storage_find(device, buffer))) {
        return sp_device_refuse(device, __func__);
    }
    // As with SOSetTargets(), the buffer counts as empty from now on, even if nothing is drawn.
    if (buffer.id && !append) {
        sp_storage_find(device, buffer)->streamed = false;
    }
    device->pass.streams[slot] = buffer;
    return true;
}

bool sp_set_sampler(sp_device *device, sp_stages stages, int slot, sp_sampler sampler)
{
    if (!claim_register(device, stages, slot, SP_MAX_SAMPLER_SLOTS) ||
        (sampler.id && !sp_device_find(&device->samplers, sampler.id, "sampler"))) {
        return sp_device_refuse(device, __func__);
    }
    for (uint32_t rest = stages; rest; rest &= rest - 1) {
        device->stages[__builtin_ctz(rest)].samplers[slot] = sampler;
    }
    return true;
}

static bool span_fits(float start, float length)
{
    return start >= VIEWPORT_LOW && length >= 0 && length <= SP_MAX_TEXTURE_SIZE &&
           start + length <= VIEWPORT_HIGH;
}

static bool check_viewport(sp_rect area, float min_depth, float max_depth)
{
    if (!span_fits(area.x, area.width) || !span_fits(area.y, area.height)) {
        return sp_fail(
            "a viewport of %gx%g at (%g, %g) is not within %d to %d, or is larger than %d",
            area.width, area.height, area.x, area.y, VIEWPORT_LOW, VIEWPORT_HIGH,
            SP_MAX_TEXTURE_SIZE);
    }
    return (min_depth >= 0 && min_depth <= max_depth && max_depth <= 1) ||
           sp_fail("depths %g to %g are not in order within 0 to 1", min_depth, max_depth);
}

bool sp_set_viewport(sp_device *device, sp_rect area, float min_depth, float max_depth)
{
    if (!sp_drawing_pass_usable(device) || !check_viewport(area, min_depth, max_depth)) {
        return sp_device_refuse(device, __func__);
    }
    device->draw.viewport = area;
    device->draw.min_depth = min_depth;
    device->draw.max_depth = max_depth;
    return true;
}

static int clamp_edge(int64_t edge, int size)
{
    return edge < 0 ? 0 : edge > size ? size : (int)edge;
}

bool sp_set_scissor(sp_device *device, sp_irect area)
{
    if (!sp_drawing_pass_usable(device) || !sp_check_range("width", area.width, 0, INT32_MAX) ||
        !sp_check_range("height", area.height, 0, INT32_MAX)) {
        return sp_device_refuse(device, __func__);
    }
    const sp_pass_info *pass = &device->pass.info;
    sp_irect *scissor = &device->draw.scissor;
    scissor->x = clamp_edge(area.x, pass->width);
    scissor->y = clamp_edge(area.y, pass->height);
    scissor->width = clamp_edge((int64_t)area.x + area.width, pass->width) - scissor->x;
    scissor->height = clamp_edge((int64_t)area.y + area.height, pass->height) - scissor->y;
    return true;
}

bool sp_set_blend_constant(sp_device *device, sp_color color)
{
    if (!sp_drawing_pass_usable(device)) {
        return sp_device_refuse(device, __func__);
    }
    device->draw.blend_constant = color;
    return true;
}

bool sp_set_stencil_reference(sp_device *device, uint8_t reference)
{
    if (!sp_drawing_pass_usable(device)) {
        return sp_device_refuse(device, __func__);
    }
    device->draw.stencil_reference = reference;
    return true;
}
