// Recording the draws of a pass.
#include "gfx/cpu/pass.h"
#include "base/memory.h"
#include "gfx/cpu/amplify.h"
#include "gfx/cpu/bind.h"
#include "gfx/cpu/pixel_plan.h"
#include "gfx/cpu/topology.h"

#include <string.h>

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

// The limit on instances, which is a direct draw's, keeps the count of work from overflowing.
static sp_draw_indexed_arguments read_arguments(const sp_native_draw *native)
{
    const uint32_t *words = sp_cpu_buffer_words(native->arguments, native->argument_offset);
    sp_draw_indexed_arguments read;
    if (native->indices) {
        memcpy(&read, words, sizeof read);
    } else {
        sp_draw_arguments plain;
        memcpy(&plain, words, sizeof plain);
        read = (sp_draw_indexed_arguments){plain.count, plain.instances, plain.first, 0,
                                           plain.first_instance};
    }
    read.instances = read.instances < INT32_MAX ? read.instances : INT32_MAX;
    return read;
}

static uint32_t streamed_vertices(const sp_native_draw *native, const sp_cpu_pipeline *pipeline)
{
    uint32_t end = sp_cpu_tail_of((const sp_cpu_buffer *)native->vertices[0])->streamed;
    uint32_t start = native->vertex_offsets[0];
    return end > start ? (end - start) / (uint32_t)pipeline->state.slots[0].stride : 0;
}

static sp_draw_indexed_arguments arguments_of(const sp_native_draw *native,
                                              const sp_cpu_pipeline *pipeline)
{
    if (native->arguments) {
        return read_arguments(native);
    }
    if (native->streamed) {
        return (sp_draw_indexed_arguments){streamed_vertices(native, pipeline), .instances = 1};
    }
    return (sp_draw_indexed_arguments){(uint32_t)native->count, (uint32_t)native->instances,
                                       (uint32_t)native->first, native->base_vertex,
                                       (uint32_t)native->first_instance};
}

uint32_t sp_cpu_set_input(const sp_cpu_device *device, const sp_native_draw *native,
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
    sp_draw_indexed_arguments wanted = arguments_of(native, pipeline);
    draw->instances = wanted.instances;
    draw->first_instance = wanted.first_instance;
    draw->base_vertex = native->indices ? (uint32_t)wanted.base_vertex : wanted.first;
    if (!native->indices) {
        return wanted.count;
    }
    const sp_cpu_buffer *buffer = use_buffer(device, native->indices);
    uint32_t total = (uint32_t)buffer->size / (uint32_t)buffer->index_bytes;
    uint32_t first = wanted.first < total ? wanted.first : total;
    draw->index_bytes = buffer->index_bytes;
    draw->indices = buffer->data + (size_t)first * (size_t)buffer->index_bytes;
    draw->indices_held = total - first;
    // A direct draw passes the end only if the buffer's last update was short.
    return native->arguments || wanted.count < draw->indices_held ? wanted.count
                                                                  : draw->indices_held;
}

void sp_cpu_make_room_for_draw(sp_cpu_device *device, const sp_cpu_pipeline *pipeline, size_t bytes)
{
    if (bytes + pipeline->resource_bytes > SP_COMMAND_BYTES - device->command_bytes ||
        device->round.draw_count == MAX_WAITING_DRAWS || device->work > MAX_WAITING_WORK) {
        sp_cpu_flush(device, false);
    }
}

// Binds the pixel shader, and leaves the rest of the draw's `resource_bytes` to its vertices.
static inline sp_cpu_draw *begin_draw(sp_cpu_device *device, const sp_native_draw *native,
                                      sp_batch_resources **rest)
{
    sp_cpu_round *round = &device->round;
    if (!SP_RESERVE(round->draws, device->draw_capacity, round->draw_count + 1)) {
        return NULL;
    }
    sp_cpu_pipeline *pipeline = (sp_cpu_pipeline *)native->pipeline;
    const sp_shader *pixel = pipeline->state.shaders[SP_PIXEL_STAGE];
    char *resources = sp_cpu_command_memory(device, pipeline->resource_bytes);
    pipeline->last_flush = device->flush_number;
    sp_cpu_draw *draw = &round->draws[round->draw_count++];
    *draw = (sp_cpu_draw){.pipeline = pipeline, .first_work = device->work};
    if (pixel) {
        sp_cpu_bind_waiting(device, pixel, &native->stages[SP_PIXEL_STAGE],
                            (sp_batch_resources *)resources);
        draw->resources[SP_PIXEL_STAGE] = (sp_batch_resources *)resources;
    }
    *rest = (sp_batch_resources *)(resources + sp_cpu_resource_bytes(pixel));
    draw->resources[SP_VERTEX_STAGE] = *rest;
    return draw;
}

static void end_draw(sp_cpu_device *device, const sp_native_draw *native, sp_cpu_draw *draw)
{
    sp_cpu_plan_draw(device, native, draw);
    device->work += (uint64_t)draw->primitives * draw->instances + WORK_PER_DRAW;
}

bool sp_cpu_record_finished(sp_cpu_device *device, const sp_native_draw *native,
                            const sp_finished_layout *layout)
{
    sp_batch_resources *resources;
    sp_cpu_draw *draw = begin_draw(device, native, &resources);
    if (!draw) {
        return false;
    }
    draw->finished = memcpy(resources + 1, layout, sizeof *layout);
    resources->constants[0] = draw->finished;
    draw->primitives = layout->primitive_count;
    draw->instances = 1;
    end_draw(device, native, draw);
    return true;
}

static bool add_draw(sp_cpu_device *device, const sp_native_draw *native)
{
    const sp_cpu_pipeline *pipeline = (const sp_cpu_pipeline *)native->pipeline;
    if (pipeline->amplifies) {
        return sp_cpu_amplify(device, native);
    }
    sp_cpu_make_room_for_draw(device, pipeline, 0);
    sp_batch_resources *resources;
    sp_cpu_draw *draw = begin_draw(device, native, &resources);
    if (!draw) {
        return false;
    }
    sp_cpu_bind_waiting(device, pipeline->state.shaders[SP_VERTEX_STAGE],
                        &native->stages[SP_VERTEX_STAGE], resources);
    sp_cpu_topology topology = {.vertices = pipeline->corners,
                                .step = pipeline->strip ? 1 : pipeline->corners};
    draw->primitives = sp_primitives_in(topology, sp_cpu_set_input(device, native, draw));
    end_draw(device, native, draw);
    return true;
}

bool sp_cpu_record_draw(sp_native_device *native_device, const sp_native_draw *native)
{
    sp_cpu_device *device = sp_cpu_device_of(native_device);
    const sp_cpu_pipeline *pipeline = (const sp_cpu_pipeline *)native->pipeline;
    if (!pipeline->writes_views) {
        return add_draw(device, native);
    }
    sp_cpu_finish_draws(device);
    bool recorded = add_draw(device, native);
    sp_cpu_finish_draws(device);
    sp_cpu_finish_writes(pipeline->state.shaders[SP_PIXEL_STAGE], &native->stages[SP_PIXEL_STAGE]);
    return recorded;
}
