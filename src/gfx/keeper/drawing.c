// Samplers, pipelines, and the passes, draws and dispatches that use them.
//
// Even with no device, each call is gone through, to learn what it would have written.
#include "gfx/keeper/internal.h"

#include <string.h>

typedef struct kept_sampler {
    sp_kept kept;
    sp_sampler_desc desc;
} kept_sampler;

// The front end keeps its shaders alive.
typedef struct kept_pipeline {
    sp_kept kept;
    sp_linked_pipeline linked;
} kept_pipeline;

// --- Samplers ---

static void *make_sampler(sp_keeper *keeper, sp_kept *kept)
{
    sp_sampler_desc desc = ((kept_sampler *)kept)->desc;
    desc.name = kept->name;
    return keeper->backend->create_sampler(keeper->real, &desc);
}

static void unmake_sampler(sp_keeper *keeper, void *real)
{
    keeper->backend->destroy_sampler(keeper->real, real);
}

static sp_native_sampler *create_sampler(sp_native_device *native, const sp_sampler_desc *desc)
{
    static const sp_kept_type type = {"sampler", make_sampler, unmake_sampler};
    kept_sampler sampler = {.desc = *desc};
    return sp_keep((sp_keeper *)native, &type, &sampler, sizeof sampler, desc->name);
}

static void destroy_sampler(sp_native_device *native, sp_native_sampler *sampler)
{
    sp_keeper_forget((sp_keeper *)native, (sp_kept *)sampler);
}

// --- Pipelines ---

static void *make_pipeline(sp_keeper *keeper, sp_kept *kept)
{
    return keeper->backend->create_pipeline(keeper->real, &((kept_pipeline *)kept)->linked,
                                            kept->name);
}

static void unmake_pipeline(sp_keeper *keeper, void *real)
{
    keeper->backend->destroy_pipeline(keeper->real, real);
}

static sp_native_pipeline *create_pipeline(sp_native_device *native,
                                           const sp_linked_pipeline *linked, const char *name)
{
    static const sp_kept_type type = {"pipeline", make_pipeline, unmake_pipeline};
    kept_pipeline pipeline = {.linked = *linked};
    return sp_keep((sp_keeper *)native, &type, &pipeline, sizeof pipeline, name);
}

static void destroy_pipeline(sp_native_device *native, sp_native_pipeline *pipeline)
{
    sp_keeper_forget((sp_keeper *)native, (sp_kept *)pipeline);
}

// --- From kept objects to real ones ---

typedef struct translation {
    sp_keeper *keeper;
    bool whole; // Every object so far has a real one.
} translation;

// NULL stays NULL.
static void *translate(translation *work, void *(*find)(sp_keeper *keeper, void *object),
                       void *object)
{
    void *real = object ? find(work->keeper, object) : NULL;
    work->whole &= real || !object;
    return real;
}

static void *translate_view(translation *work, void *object, unsigned uses)
{
    if (uses & ~(unsigned)(SP_USE_WRITE | SP_USE_COUNT)) {
        sp_keeper_source(work->keeper, object);
    }
    bool writes = uses & (SP_USE_WRITE | SP_USE_ATOMIC | SP_USE_COUNT);
    return translate(work, writes ? sp_keeper_target : sp_keeper_real, object);
}

static void translate_stage(translation *work, const sp_shader *shader,
                            const sp_stage_bindings *from, sp_stage_bindings *to)
{
    for (int i = 0; i < SP_MAX_CONSTANT_SLOTS; i++) {
        if (shader->constant_sizes[i]) {
            to->constants[i] = translate(work, sp_keeper_source, from->constants[i]);
        }
    }
    for (uint32_t rest = shader->sampler_mask; rest; rest &= rest - 1) {
        int slot = __builtin_ctz(rest);
        to->samplers[slot] = translate(work, sp_keeper_real, from->samplers[slot]);
    }
    for (int i = 0; i < shader->view_count; i++) {
        const sp_shader_view *view = &shader->views[i];
        if (view->kind == SP_VIEW_TEXTURE || view->kind == SP_VIEW_MULTISAMPLED) {
            to->views[i].texture = translate_view(work, from->views[i].texture, view->uses);
        } else {
            to->views[i].buffer = translate_view(work, from->views[i].buffer, view->uses);
        }
    }
}

// --- Passes ---

static bool begin_pass(sp_native_device *native, const sp_native_pass *asked)
{
    sp_keeper *keeper = (sp_keeper *)native;
    translation work = {keeper, !keeper->base.away};
    sp_native_pass pass = *asked;
    for (int i = 0; i < pass.info.color_count; i++) {
        pass.colors[i].texture = translate(&work, sp_keeper_target, pass.colors[i].texture);
        pass.colors[i].resolve = translate(&work, sp_keeper_target, pass.colors[i].resolve);
    }
    pass.depth =
        translate(&work, pass.read_only_depth ? sp_keeper_source : sp_keeper_target, pass.depth);
    return sp_keeper_settle(keeper, work.whole && keeper->backend->begin_pass(keeper->real, &pass));
}

static bool end_pass(sp_native_device *native)
{
    sp_keeper *keeper = (sp_keeper *)native;
    return sp_keeper_settle(keeper, keeper->base.away || keeper->backend->end_pass(keeper->real));
}

// --- Draws and dispatches ---

// The bindings of the stages are most of its size, and only those in use are needed.
static void copy_all_but_stages(sp_native_draw *to, const sp_native_draw *from)
{
    size_t before = offsetof(sp_native_draw, stages);
    size_t after = before + sizeof from->stages;
    memcpy(to, from, before);
    memcpy((char *)to + after, (const char *)from + after, sizeof *from - after);
}

// The front end believes that a buffer holds stream output, even if another device streamed it.
static void translate_streams(translation *work, const sp_linked_streams *streams,
                              sp_native_draw *draw)
{
    for (int slot = 0; slot < SP_MAX_STREAM_BUFFERS; slot++) {
        sp_kept_buffer *buffer = (sp_kept_buffer *)draw->streams[slot];
        if (streams->strides[slot]) {
            draw->streams[slot] = translate(work, sp_keeper_target, buffer);
            draw->restarted_streams |= (uint32_t)!buffer->streamed << slot;
            buffer->streamed = true;
        }
    }
}

static bool draw(sp_native_device *native, const sp_native_draw *asked)
{
    sp_keeper *keeper = (sp_keeper *)native;
    const sp_linked_pipeline *linked = &((kept_pipeline *)asked->pipeline)->linked;
    translation work = {keeper, true};
    sp_native_draw *real = &keeper->draw;
    copy_all_but_stages(real, asked);
    real->pipeline = translate(&work, sp_keeper_real, asked->pipeline);
    real->indices = translate(&work, sp_keeper_source, asked->indices);
    real->arguments = translate(&work, sp_keeper_source, asked->arguments);
    for (uint32_t rest = linked->slot_mask; rest; rest &= rest - 1) {
        int slot = __builtin_ctz(rest);
        real->vertices[slot] = translate(&work, sp_keeper_source, asked->vertices[slot]);
    }
    if (asked->streamed && !((sp_kept_buffer *)asked->vertices[0])->streamed) {
        return true;
    }
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        if (linked->shaders[stage]) {
            translate_stage(&work, linked->shaders[stage], &asked->stages[stage],
                            &real->stages[stage]);
        }
    }
    translate_streams(&work, &linked->streams, real);
    return sp_keeper_settle(keeper, work.whole && keeper->backend->draw(keeper->real, real));
}

static bool dispatch(sp_native_device *native, const sp_native_dispatch *asked)
{
    sp_keeper *keeper = (sp_keeper *)native;
    const sp_linked_pipeline *linked = &((kept_pipeline *)asked->pipeline)->linked;
    translation work = {keeper, true};
    sp_stage_bindings *bindings = &keeper->draw.stages[SP_COMPUTE_STAGE];
    sp_native_dispatch real = *asked;
    real.pipeline = translate(&work, sp_keeper_real, asked->pipeline);
    real.arguments = translate(&work, sp_keeper_source, asked->arguments);
    real.bindings = bindings;
    translate_stage(&work, linked->shaders[SP_COMPUTE_STAGE], asked->bindings, bindings);
    return sp_keeper_settle(keeper, work.whole && keeper->backend->dispatch(keeper->real, &real));
}

void sp_keeper_add_drawing(sp_backend_table *table)
{
    table->create_sampler = create_sampler;
    table->destroy_sampler = destroy_sampler;
    table->create_pipeline = create_pipeline;
    table->destroy_pipeline = destroy_pipeline;
    table->begin_pass = begin_pass;
    table->draw = draw;
    table->end_pass = end_pass;
    table->dispatch = dispatch;
}
