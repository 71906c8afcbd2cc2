// Pipelines: the shaders' code for this processor, and the path that their draws take.
#include "base/error.h"
#include "base/memory.h"
#include "gfx/cpu/amplifier.h"
#include "gfx/cpu/amplify.h"
#include "gfx/cpu/bind.h"
#include "gfx/cpu/pixel_plan.h"
#include "gfx/cpu/topology.h"

#include <stdlib.h>

static bool prepare_shader(sp_cpu_device *device, const sp_shader *shader)
{
    const sp_cpu_shader *code = shader->cpu[device->simd];
    if (!code) {
        return sp_fail("%s was built without %s code", shader->name, device->base.name);
    }
    return sp_cpu_reserve_scratch(device, &code->main) &&
           sp_cpu_reserve_scratch(device, &code->position) &&
           sp_cpu_reserve_scratch(device, &code->patch);
}

// An ordinary draw runs its vertex shader in parts, late and more than once, which would show in
// what it prints. Nor does it count its primitives.
static bool needs_amplifier(const sp_linked_pipeline *state)
{
    const sp_shader *pixel = state->shaders[SP_PIXEL_STAGE];
    sp_cpu_topology topology = sp_cpu_topology_of(state);
    return state->shaders[SP_GEOMETRY_STAGE] || topology.corners != topology.vertices ||
           state->streams.element_count || state->shaders[SP_VERTEX_STAGE]->message_count ||
           (pixel && (pixel->system_inputs >> SP_SYSTEM_PRIMITIVE_ID & 1));
}

static void plan_ordinary(const sp_cpu_device *device, sp_cpu_pipeline *pipeline)
{
    const sp_linked_pipeline *state = &pipeline->state;
    const sp_shader *vertex = state->shaders[SP_VERTEX_STAGE];
    sp_cpu_topology topology = sp_cpu_topology_of(state);
    pipeline->position = &vertex->cpu[device->simd]->position;
    pipeline->vertex = &vertex->cpu[device->simd]->main;
    pipeline->corners = topology.corners;
    pipeline->strip = topology.step < topology.vertices;
    pipeline->resource_bytes += sp_cpu_resource_bytes(vertex);
    for (int slot = 0; slot < SP_MAX_CONSTANT_SLOTS; slot++) {
        pipeline->vertex_constants |= (uint32_t)(vertex->constant_sizes[slot] != 0) << slot;
    }
    for (int i = 0; i < vertex->input_count; i++) {
        if (state->slots[state->elements[i].slot].per_instance) {
            pipeline->instance_rows |= UINT64_C(15) << (4 * i);
        }
    }
}

static void plan_amplified(const sp_cpu_device *device, sp_cpu_pipeline *pipeline)
{
    const sp_shader *const *shaders = pipeline->state.shaders;
    const sp_shader *maker =
        shaders[SP_GEOMETRY_STAGE] ? shaders[SP_GEOMETRY_STAGE] : shaders[SP_HULL_STAGE];
    pipeline->position = &device->stages->amplify->pass_position;
    pipeline->vertex = &device->stages->amplify->pass_outputs;
    pipeline->corners =
        maker ? sp_corners_of(maker->traits.output) : sp_cpu_topology_of(&pipeline->state).corners;
    pipeline->resource_bytes += sizeof(sp_batch_resources) + sizeof(sp_finished_layout);
}

static bool plan_vertices(sp_cpu_device *device, sp_cpu_pipeline *pipeline)
{
    const sp_shader *const *shaders = pipeline->state.shaders;
    const sp_shader *pixel = shaders[SP_PIXEL_STAGE];
    const sp_shader *last = shaders[sp_stage_before(shaders, SP_PIXEL_STAGE)];
    pipeline->clip_distances = last->traits.clip_distances;
    pipeline->cull_distances = last->traits.cull_distances;
    pipeline->writes_views = pixel && sp_cpu_writes_views(pixel);
    pipeline->resource_bytes = sp_cpu_resource_bytes(pixel);
    pipeline->amplifies = needs_amplifier(&pipeline->state);
    if (!pipeline->amplifies) {
        plan_ordinary(device, pipeline);
        return true;
    }
    plan_amplified(device, pipeline);
    return sp_cpu_prepare_amplifier(device, &pipeline->state);
}

sp_native_pipeline *sp_cpu_create_pipeline(sp_native_device *native,
                                           const sp_linked_pipeline *linked, const char *name)
{
    sp_cpu_device *device = sp_cpu_device_of(native);
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        if (linked->shaders[stage] && !prepare_shader(device, linked->shaders[stage])) {
            return NULL;
        }
    }
    sp_cpu_pipeline *pipeline = sp_alloc(1, sizeof *pipeline);
    if (!pipeline) {
        return NULL;
    }
    pipeline->state = *linked;
    if (linked->shaders[SP_COMPUTE_STAGE]) {
        return (sp_native_pipeline *)pipeline;
    }
    if (!plan_vertices(device, pipeline) || !sp_cpu_plan_pipeline_pixels(device, pipeline, name)) {
        free(pipeline);
        return NULL;
    }
    return (sp_native_pipeline *)pipeline;
}

void sp_cpu_destroy_pipeline(sp_native_device *device, sp_native_pipeline *pipeline)
{
    sp_cpu_release(sp_cpu_device_of(device), ((sp_cpu_pipeline *)pipeline)->last_flush);
    free(pipeline);
}
