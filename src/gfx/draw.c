// Checking a draw against its pipeline and its pass, and handing it to the back end.
#include "gfx/registers.h"

#include <stdio.h>

// --- The pipeline against the pass ---

// Direct3D's outputs have no type, so a target takes their bits. That can be meant only where each
// channel keeps them all.
static bool check_other_type(sp_device *device, sp_pipeline_record *pipeline, int target)
{
    const sp_shader *pixel = pipeline->shaders[SP_PIXEL_STAGE];
    sp_format format = device->pass.info.color_formats[target];
    const sp_format_info *info = sp_format_describe(format);
    bool keeps_bits = device->native->untyped_outputs &&
                      info->block_bytes == info->channels * (int)sizeof(uint32_t);
    if (keeps_bits && pipeline->warned_of_bits) {
        return true;
    }
    char clash[SP_MESSAGE_SIZE];
    snprintf(clash, sizeof clash, "%s writes SV_Target%d as %s, but its format, %s, holds %s",
             pixel->name, target, sp_scalar_type_name(pixel->target_types[target]), info->name,
             sp_scalar_type_name(sp_texel_type(format)));
    if (!keeps_bits) {
        return sp_fail("%s", clash);
    }
    sp_log(&device->logger, SP_LOG_WARNING, "%s: the bits are copied, which vulkan refuses", clash);
    pipeline->warned_of_bits = true;
    return true;
}

static bool check_read_only(const sp_pass_info *pass, const sp_pipeline_record *pipeline)
{
    if (pipeline->writes_depth) {
        return sp_fail("the pass's depth is read_only, so the pipeline's must be too");
    }
    return !pipeline->writes_stencil || !sp_format_describe(pass->depth_format)->stencil ||
           sp_fail("it changes the stencil, but the pass's is read_only");
}

static bool check_targets(sp_device *device, sp_pipeline_record *pipeline)
{
    const sp_open_pass *pass = &device->pass;
    uint32_t differing = sp_differing_targets(pipeline->integers, pass->integers) &
                         pipeline->target_mask & ((1u << pass->info.color_count) - 1);
    for (; differing; differing &= differing - 1) {
        if (!check_other_type(device, pipeline, __builtin_ctz(differing))) {
            return false;
        }
    }
    if (pipeline->blend_mask & pass->unblendable_mask) {
        return sp_fail("it blends a target whose format this device cannot blend");
    }
    return !pass->read_only_depth || check_read_only(&pass->info, pipeline);
}

// --- Buffers ---

static bool resolve_vertices(sp_device *device, const sp_pipeline_record *pipeline)
{
    for (uint32_t rest = pipeline->slot_mask; rest; rest &= rest - 1) {
        int slot = __builtin_ctz(rest);
        const sp_buffer_record *record = sp_bound_buffer(device, device->pass.vertices[slot]);
        if (!record) {
            return sp_fail("vertex slot %d: %s", slot, sp_error());
        }
        device->draw.vertices[slot] = record->native;
    }
    return true;
}

static bool resolve_streams(sp_device *device, const sp_pipeline_record *pipeline)
{
    device->draw.restarted_streams = 0;
    for (uint32_t rest = pipeline->stream_mask; rest; rest &= rest - 1) {
        int slot = __builtin_ctz(rest);
        const sp_buffer_record *record = sp_bound_buffer(device, device->pass.streams[slot]);
        if (!record) {
            return sp_fail("stream output slot %d: %s", slot, sp_error());
        }
        device->draw.streams[slot] = record->native;
        device->draw.restarted_streams |= (uint32_t)!record->streamed << slot;
    }
    return true;
}

static bool resolve_indices(sp_device *device, const sp_draw_desc *desc)
{
    device->draw.indices = NULL;
    if (!desc->indices.id) {
        return desc->base_vertex == 0 || sp_fail("base_vertex is set, but there are no indices");
    }
    const sp_buffer_record *record =
        sp_device_find(&device->buffers, desc->indices.id, "index buffer");
    if (!record) {
        return false;
    }
    if (record->kind == SP_BUFFER_VERTEX || record->kind == SP_BUFFER_CONSTANT) {
        return sp_fail("buffer \"%s\" is not an index buffer", record->name);
    }
    device->draw.indices = record->native;
    size_t held = record->size / (record->kind == SP_BUFFER_INDEX16 || record->stride == 2 ? 2 : 4);
    return (size_t)desc->first + (size_t)desc->count <= held ||
           sp_fail("first is %d and count is %d, but buffer \"%s\" holds %zu indices", desc->first,
                   desc->count, record->name, held);
}

// --- Every draw ---

// Fills in `device->draw` as a direct draw, and returns its pipeline; or NULL with an error.
static const sp_pipeline_record *prepare(sp_device *device, const sp_draw_desc *desc, int instances,
                                         sp_buffer arguments)
{
    sp_pipeline_record *pipeline = sp_current_pipeline(device);
    if (!pipeline || !resolve_indices(device, desc)) {
        return NULL;
    }
    if (!check_targets(device, pipeline) || !resolve_vertices(device, pipeline) ||
        !resolve_streams(device, pipeline) ||
        !sp_resolve_registers(device, pipeline, desc->indices, arguments)) {
        sp_fail_in("pipeline", pipeline->name);
        return NULL;
    }
    sp_native_draw *native = &device->draw;
    native->pipeline = pipeline->native;
    native->count = desc->count;
    native->first = desc->first;
    native->base_vertex = desc->base_vertex;
    native->instances = instances;
    native->first_instance = desc->first_instance;
    native->arguments = NULL;
    native->argument_offset = 0;
    native->streamed = false;
    return pipeline;
}

static uint64_t triangles_in(sp_topology topology, int count)
{
    switch (topology) {
    case SP_TOPOLOGY_TRIANGLES:
        return (uint64_t)count / 3;
    case SP_TOPOLOGY_TRIANGLE_STRIP:
        return count > 2 ? (uint64_t)count - 2 : 0;
    case SP_TOPOLOGY_TRIANGLES_ADJACENT:
        return (uint64_t)count / 6;
    case SP_TOPOLOGY_TRIANGLE_STRIP_ADJACENT:
        return count > 4 ? (uint64_t)count / 2 - 2 : 0;
    default:
        return 0;
    }
}

// Why no pixel can be drawn, or NULL.
static const char *why_hidden(const sp_native_draw *draw)
{
    if (draw->viewport.width == 0 || draw->viewport.height == 0) {
        return "the viewport is empty";
    }
    return draw->scissor.width && draw->scissor.height ? NULL : "the scissor rectangle is empty";
}

// Output is streamed even if no pixel can be drawn, but back ends take no empty viewport.
static bool stream(sp_device *device, const sp_pipeline_record *pipeline)
{
    sp_native_draw *native = &device->draw;
    sp_rect viewport = native->viewport;
    sp_irect scissor = native->scissor;
    if (why_hidden(native)) {
        native->viewport = (sp_rect){0, 0, 1, 1};
        native->scissor = (sp_irect){0};
    }
    bool drawn = device->table->draw(device->native, native);
    native->viewport = viewport;
    native->scissor = scissor;
    for (uint32_t rest = pipeline->stream_mask; drawn && rest; rest &= rest - 1) {
        sp_storage_find(device, device->pass.streams[__builtin_ctz(rest)])->streamed = true;
    }
    return drawn;
}

// Tells a pixel trace of a draw that the back end will not see.
static bool drop(sp_device *device, const char *why)
{
    if (device->tracing && !device->native->lost) {
        const sp_pipeline_record *pipeline =
            device->pass.open ? sp_pool_get(&device->pipelines, device->pass.pipeline.id) : NULL;
        device->table->trace_skipped(device->native, pipeline ? pipeline->name : NULL, why);
    }
    return true;
}

static bool refuse_draw(sp_device *device, const char *call)
{
    sp_device_refuse(device, call);
    if (device) {
        drop(device, sp_error());
    }
    return false;
}

static bool submit(sp_device *device, const sp_pipeline_record *pipeline)
{
    const sp_native_draw *native = &device->draw;
    if (!pipeline->stream_mask && why_hidden(native)) {
        return drop(device, why_hidden(native));
    }
    device->stats.draws++;
    device->stats.triangles +=
        triangles_in(pipeline->topology, native->count) * (uint64_t)native->instances;
    return pipeline->stream_mask ? stream(device, pipeline)
                                 : device->table->draw(device->native, native);
}

// --- The kinds of draw ---

static bool check_counts(const sp_draw_desc *desc, int instances)
{
    return (desc || sp_fail("the descriptor is NULL")) &&
           sp_check_range("count", desc->count, 0, INT32_MAX) &&
           sp_check_range("first", desc->first, 0, INT32_MAX - desc->count) &&
           sp_check_range("instances", instances, 0, INT32_MAX) &&
           sp_check_range("first_instance", desc->first_instance, 0, INT32_MAX - instances);
}

static bool draw(sp_device *device, const sp_draw_desc *desc, int instances)
{
    if (!sp_drawing_pass_usable(device) || !check_counts(desc, instances)) {
        return false;
    }
    const sp_pipeline_record *pipeline = prepare(device, desc, instances, (sp_buffer){0});
    if (pipeline && (!desc->count || !instances)) {
        return drop(device, instances ? "its count is 0" : "it has no instances");
    }
    return pipeline && submit(device, pipeline);
}

bool sp_draw(sp_device *device, const sp_draw_desc *desc)
{
    return draw(device, desc, 1) || refuse_draw(device, __func__);
}

bool sp_draw_instanced(sp_device *device, const sp_draw_desc *desc, int instances)
{
    return draw(device, desc, instances) || refuse_draw(device, __func__);
}

static bool draw_indirect(sp_device *device, sp_buffer indices, sp_buffer arguments, size_t offset)
{
    size_t size = indices.id ? sizeof(sp_draw_indexed_arguments) : sizeof(sp_draw_arguments);
    sp_native_buffer *native = sp_resolve_arguments(device, arguments, offset, size);
    const sp_pipeline_record *pipeline =
        native ? prepare(device, &(sp_draw_desc){.indices = indices}, 0, arguments) : NULL;
    if (!pipeline) {
        return false;
    }
    device->draw.arguments = native;
    device->draw.argument_offset = (uint32_t)offset;
    return submit(device, pipeline);
}

bool sp_draw_indirect(sp_device *device, sp_buffer arguments, size_t offset)
{
    return (sp_drawing_pass_usable(device) &&
            draw_indirect(device, (sp_buffer){0}, arguments, offset)) ||
           refuse_draw(device, __func__);
}

bool sp_draw_indexed_indirect(sp_device *device, sp_buffer indices, sp_buffer arguments,
                              size_t offset)
{
    return (sp_drawing_pass_usable(device) &&
            sp_device_find(&device->buffers, indices.id, "index buffer") &&
            draw_indirect(device, indices, arguments, offset)) ||
           refuse_draw(device, __func__);
}

static bool draw_streamed(sp_device *device)
{
    const sp_pipeline_record *pipeline = prepare(device, &(sp_draw_desc){0}, 1, (sp_buffer){0});
    if (!pipeline) {
        return false;
    }
    if (!pipeline->steps_slot_zero) {
        return sp_fail("pipeline \"%s\" reads no vertices from slot 0", pipeline->name);
    }
    const sp_buffer_record *source = sp_storage_find(device, device->pass.vertices[0]);
    if (!source) {
        return sp_fail_in("vertex slot 0", NULL);
    }
    if (!source->streamed) {
        return drop(device, "nothing was streamed into its buffer");
    }
    device->draw.streamed = true;
    return submit(device, pipeline);
}

bool sp_draw_streamed(sp_device *device)
{
    return (sp_drawing_pass_usable(device) && sp_check_features(device, SP_FEATURE_STREAM_OUTPUT) &&
            draw_streamed(device)) ||
           refuse_draw(device, __func__);
}
