// Recording the draws of a pass.
#include "base/memory.h"
#include "gfx/cpu/bind.h"
#include "gfx/cpu/pixel_plan.h"

enum {
    MAX_WAITING_DRAWS = 16384,
    WORK_PER_DRAW = 16, // Starting a draw costs about as much as this many primitives.
};

// Keeps the count of work far from overflowing.
#define MAX_WAITING_WORK (UINT64_C(1) << 62)

static const sp_cpu_buffer *use_buffer(const sp_cpu_device *device, sp_native_buffer *native)
{
    sp_cpu_buffer *buffer = (sp_cpu_buffer *)native;
    buffer->last_flush = device->flush_number;
    return buffer;
}

static void set_geometry(const sp_cpu_device *device, const sp_native_draw *native,
                         sp_cpu_draw *draw)
{
    const sp_cpu_pipeline *pipeline = draw->pipeline;
    for (uint32_t slots = pipeline->state.slot_mask; slots; slots &= slots - 1) {
        int slot = __builtin_ctz(slots);
        const sp_cpu_buffer *buffer = use_buffer(device, native->vertices[slot]);
        size_t offset = native->vertex_offsets[slot];
        offset = offset < buffer->size ? offset : buffer->size;
        draw->streams[slot] =
            (sp_cpu_stream){buffer->data + offset, (uint32_t)(buffer->size - offset)};
    }
    int count = native->count;
    draw->base_vertex = (uint32_t)native->first;
    if (native->indices) {
        const sp_cpu_buffer *buffer = use_buffer(device, native->indices);
        draw->index_bytes = buffer->index_bytes;
        int available = (int)(buffer->size / (size_t)draw->index_bytes) - native->first;
        count = count < available ? count : available;
        draw->indices = buffer->data + (count > 0 ? native->first * draw->index_bytes : 0);
        draw->base_vertex = (uint32_t)native->base_vertex;
    }
    int primitives = pipeline->strip ? count - pipeline->corners + 1 : count / pipeline->corners;
    draw->primitives = primitives > 0 ? (uint32_t)primitives : 0;
    draw->instances = (uint32_t)native->instances;
    draw->first_instance = (uint32_t)native->first_instance;
}

static bool add_draw(sp_cpu_device *device, const sp_native_draw *native)
{
    sp_cpu_round *round = &device->round;
    sp_cpu_pipeline *pipeline = (sp_cpu_pipeline *)native->pipeline;
    const sp_shader *const *shaders = pipeline->state.shaders;
    char *resources = sp_cpu_command_memory(device, pipeline->resource_bytes);
    if (!resources || round->draw_count == MAX_WAITING_DRAWS || device->work > MAX_WAITING_WORK) {
        sp_cpu_flush(device, false);
        resources = sp_cpu_command_memory(device, pipeline->resource_bytes);
    }
    if (!SP_RESERVE(round->draws, device->draw_capacity, round->draw_count + 1)) {
        return false;
    }
    pipeline->last_flush = device->flush_number;
    sp_cpu_draw *draw = &round->draws[round->draw_count++];
    *draw = (sp_cpu_draw){.pipeline = pipeline, .first_work = device->work};
    for (int stage = SP_VERTEX_STAGE; stage <= SP_PIXEL_STAGE && shaders[stage]; stage++) {
        sp_cpu_bind_waiting(device, shaders[stage], &native->stages[stage],
                            (sp_batch_resources *)resources);
        draw->resources[stage] = (sp_batch_resources *)resources;
        resources += sp_cpu_resource_bytes(shaders[stage]);
    }
    set_geometry(device, native, draw);
    sp_cpu_plan_draw(device, native, draw);
    device->work += (uint64_t)draw->primitives * draw->instances + WORK_PER_DRAW;
    return true;
}

static void flush_any_draws(sp_cpu_device *device)
{
    if (device->round.draw_count) {
        sp_cpu_flush(device, false);
    }
}

bool sp_cpu_record_draw(sp_native_device *native_device, const sp_native_draw *native)
{
    sp_cpu_device *device = sp_cpu_device_of(native_device);
    const sp_cpu_pipeline *pipeline = (const sp_cpu_pipeline *)native->pipeline;
    if (!pipeline->writes_views) {
        return add_draw(device, native);
    }
    flush_any_draws(device);
    bool recorded = add_draw(device, native);
    flush_any_draws(device);
    sp_cpu_finish_writes(pipeline->state.shaders[SP_PIXEL_STAGE], &native->stages[SP_PIXEL_STAGE]);
    return recorded;
}
