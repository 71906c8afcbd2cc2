// Recording a pass and its draws.
#include "base/memory.h"
#include "gfx/cpu/buffer.h"

#include <math.h>
#include <string.h>

enum {
    MAX_WAITING_DRAWS = 16384,
    WORK_PER_DRAW = 16, // Starting a draw costs about as much as this many primitives.
};

// Keeps the count of work far from overflowing.
#define MAX_WAITING_WORK (UINT64_C(1) << 62)

static sp_cpu_color_target color_target(const sp_native_color_target *native)
{
    sp_cpu_texture *texture = (sp_cpu_texture *)native->texture;
    sp_cpu_texture *resolve = (sp_cpu_texture *)native->resolve;
    int channels = texture->channels;
    sp_color clear = native->clear;
    return (sp_cpu_color_target){
        .texture = texture,
        .resolve = resolve,
        .mip = native->mip,
        .layer = native->layer,
        .channels = (1u << channels) - 1,
        .keep = native->keep,
        .resolved = !resolve || (resolve->resolution && resolve->resolution == texture->resolution),
        .clear = {clear.r, channels > 1 ? clear.g : 0, channels > 2 ? clear.b : 0,
                  channels > 3 ? clear.a : 1},
    };
}

bool sp_cpu_begin_pass(sp_native_device *native_device, const sp_native_pass *native)
{
    sp_cpu_device *device = sp_cpu_device_of(native_device);
    const sp_pass_info *info = &native->info;
    bool float_depth = !info->has_depth || info->depth_format == SP_FORMAT_D32F;
    float unorm_scale = info->depth_format == SP_FORMAT_D16 ? 65535.0f : 16777215.0f;
    sp_cpu_pass *pass = &device->round.pass;
    *pass = (sp_cpu_pass){
        .info = *info,
        .columns = (info->width + SP_TILE_SIZE - 1) / SP_TILE_SIZE,
        .rows = (info->height + SP_TILE_SIZE - 1) / SP_TILE_SIZE,
        .depth = (sp_cpu_texture *)native->depth,
        .depth_layer = native->depth_layer,
        .keep_depth = native->keep_depth,
        .discard_depth = native->discard_depth,
        .float_depth = float_depth,
        .depth_scale = float_depth ? 1 : unorm_scale,
        .clear_depth = native->clear_depth,
        .clear_stencil = native->clear_stencil,
    };
    for (int i = 0; i < info->color_count; i++) {
        pass->colors[i] = color_target(&native->colors[i]);
    }
    for (int i = 0; i < device->base.threads; i++) {
        if (!SP_RESERVE(device->round.bins[i], device->bin_capacities[i],
                        pass->columns * pass->rows)) {
            return false;
        }
    }
    return true;
}

bool sp_cpu_end_pass(sp_native_device *device)
{
    sp_cpu_flush(sp_cpu_device_of(device), true);
    return true;
}

static const sp_cpu_buffer *use_buffer(const sp_cpu_device *device, sp_native_buffer *native)
{
    sp_cpu_buffer *buffer = (sp_cpu_buffer *)native;
    buffer->last_flush = device->flush_number;
    return buffer;
}

// Only the registers that the shader uses are written, and so brought into the cache.
static void bind_stage(const sp_cpu_device *device, const sp_shader *shader,
                       const sp_stage_bindings *bindings, sp_batch_resources *resources)
{
    for (int i = 0; i < SP_MAX_CONSTANT_SLOTS; i++) {
        if (shader->constant_sizes[i]) {
            resources->constants[i] = use_buffer(device, bindings->constants[i])->data;
        }
    }
    for (int i = 0; i < shader->view_count; i++) {
        sp_cpu_texture *texture = (sp_cpu_texture *)bindings->views[i].texture;
        texture->last_flush = device->flush_number;
        resources->views[i].texture = &texture->extent;
    }
    for (uint32_t slots = shader->sampler_mask; slots; slots &= slots - 1) {
        sp_cpu_sampler *sampler = (sp_cpu_sampler *)bindings->samplers[__builtin_ctz(slots)];
        sampler->last_flush = device->flush_number;
        resources->samplers[__builtin_ctz(slots)] = sampler;
    }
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
        draw->index_bytes = buffer->kind == SP_BUFFER_INDEX16 ? 2 : 4;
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

// The first pixel whose centre is at or after `edge`, kept within a range.
static int pixel_from(float edge, int low, int high)
{
    int pixel = (int)ceilf(edge - 0.5f);
    return pixel < low ? low : pixel > high ? high : pixel;
}

static void set_viewport(const sp_cpu_pass *pass, const sp_native_draw *native, sp_cpu_draw *draw)
{
    sp_rect view = native->viewport;
    draw->scale[0] = view.width * (0.5f * SP_SUBPIXELS);
    draw->scale[1] = view.height * (-0.5f * SP_SUBPIXELS);
    draw->scale[2] = (native->max_depth - native->min_depth) * pass->depth_scale;
    draw->offset[0] = view.x * SP_SUBPIXELS + draw->scale[0];
    draw->offset[1] = view.y * SP_SUBPIXELS - draw->scale[1];
    draw->offset[2] = native->min_depth * pass->depth_scale;
    // Depths are compared as integers, so a negative zero must not get in.
    draw->min_depth = fabsf(fminf(native->min_depth, native->max_depth)) * pass->depth_scale;
    draw->max_depth = fabsf(fmaxf(native->min_depth, native->max_depth)) * pass->depth_scale;

    sp_irect cut = native->scissor;
    draw->scissor = (sp_cpu_box){
        .left = pixel_from(view.x, cut.x, cut.x + cut.width),
        .top = pixel_from(view.y, cut.y, cut.y + cut.height),
        .right = pixel_from(view.x + view.width, cut.x, cut.x + cut.width) - 1,
        .bottom = pixel_from(view.y + view.height, cut.y, cut.y + cut.height) - 1,
    };
}

static void plan_pixels(const sp_cpu_pass *pass, sp_cpu_draw *draw)
{
    const sp_linked_pipeline *state = &draw->pipeline->state;
    const sp_shader *shader = state->shaders[SP_PIXEL_STAGE];
    draw->writes_depth = pass->depth && !state->depth.read_only;
    draw->keeps_nearer = draw->writes_depth && (state->depth.compare == SP_COMPARE_LESS ||
                                                state->depth.compare == SP_COMPARE_LESS_EQUAL);
    draw->tests_depth =
        draw->writes_depth || (pass->depth && state->depth.compare != SP_COMPARE_ALWAYS);
    draw->tests_stencil = pass->depth && pass->depth->stencil && state->stencil_enabled;
    draw->late = shader && ((shader->writes_depth && draw->tests_depth) ||
                            (shader->discards && (draw->writes_depth || draw->tests_stencil)));
    draw->shades = draw->late;
    draw->ordered = draw->late;
    draw->hides = shader && !shader->discards && !draw->late;
    for (int i = 0; i < pass->info.color_count; i++) {
        unsigned written = pass->colors[i].channels & ~state->blend[i].keep_channels;
        draw->shades |= written != 0;
        draw->ordered |= state->blend_enabled[i];
        draw->hides &= written == pass->colors[i].channels && !state->blend_enabled[i];
    }
}

static size_t resource_bytes_of(const sp_shader *shader)
{
    return shader ? sizeof(sp_batch_resources) + (size_t)shader->view_count * sizeof(sp_batch_view)
                  : 0;
}

bool sp_cpu_record_draw(sp_native_device *native_device, const sp_native_draw *native)
{
    sp_cpu_device *device = sp_cpu_device_of(native_device);
    sp_cpu_round *round = &device->round;
    sp_cpu_pipeline *pipeline = (sp_cpu_pipeline *)native->pipeline;
    const sp_shader *const *shaders = pipeline->state.shaders;
    size_t resource_bytes = 0;
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        resource_bytes += resource_bytes_of(shaders[stage]);
    }
    char *resources = sp_cpu_command_memory(device, resource_bytes);
    if (!resources || round->draw_count == MAX_WAITING_DRAWS || device->work > MAX_WAITING_WORK) {
        sp_cpu_flush(device, false);
        resources = sp_cpu_command_memory(device, resource_bytes);
    }
    if (!SP_RESERVE(round->draws, device->draw_capacity, round->draw_count + 1)) {
        return false;
    }
    pipeline->last_flush = device->flush_number;
    sp_color constant = native->blend_constant;
    sp_cpu_draw *draw = &round->draws[round->draw_count++];
    *draw = (sp_cpu_draw){
        .pipeline = pipeline,
        .first_work = device->work,
        .blend_constant = {constant.r, constant.g, constant.b, constant.a},
        .stencil_reference = native->stencil_reference,
    };
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        if (shaders[stage]) {
            bind_stage(device, shaders[stage], &native->stages[stage],
                       (sp_batch_resources *)resources);
            draw->resources[stage] = (sp_batch_resources *)resources;
            resources += resource_bytes_of(shaders[stage]);
        }
    }
    set_geometry(device, native, draw);
    set_viewport(&round->pass, native, draw);
    plan_pixels(&round->pass, draw);
    round->uses_depth |= draw->tests_depth;
    round->uses_stencil |= draw->tests_stencil;
    device->work += (uint64_t)draw->primitives * draw->instances + WORK_PER_DRAW;
    return true;
}
