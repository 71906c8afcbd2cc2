// The stages before the rasterizer, run ahead of it: see amplifier.h.
#include "gfx/cpu/amplify.h"
#include "base/memory.h"
#include "gfx/cpu/amplifier.h"
#include "gfx/cpu/bind.h"
#include "gfx/cpu/pass.h"
#include "gfx/cpu/stages/float_mode.h"
#include "gfx/cpu/topology.h"

#include <stdlib.h>

// --- Memory ---

static void *need(void *memory, size_t bytes)
{
    return memory ? memory : sp_alloc_aligned(bytes);
}

static bool prepare_stage(sp_cpu_amplifier *amplifier, int stage)
{
    size_t resource_bytes = sizeof(sp_batch_resources) + SP_MAX_VIEWS * sizeof(sp_batch_view);
    amplifier->resources[stage] = need(amplifier->resources[stage], resource_bytes);
    if (!amplifier->resources[stage]) {
        return false;
    }
    amplifier->memory[stage] = need(amplifier->memory[stage], SP_MESH_BYTES);
    return amplifier->memory[stage] != NULL;
}

// These blocks are large, but cost only the pages that are touched.
bool sp_cpu_prepare_amplifier(sp_cpu_device *device, const sp_linked_pipeline *state)
{
    sp_cpu_amplifier *amplifier = device->amplifier = need(device->amplifier, sizeof *amplifier);
    if (!amplifier) {
        return false;
    }
    amplifier->device = device;
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        if (state->shaders[stage] && stage != SP_PIXEL_STAGE && !prepare_stage(amplifier, stage)) {
            return false;
        }
    }
    if (!state->shaders[SP_HULL_STAGE]) {
        return true;
    }
    amplifier->patterns =
        need(amplifier->patterns, (size_t)device->base.threads * sizeof(sp_kept_pattern));
    return amplifier->patterns != NULL;
}

void sp_cpu_destroy_amplifier(sp_cpu_amplifier *amplifier)
{
    if (!amplifier) {
        return;
    }
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        sp_free_aligned(amplifier->resources[stage]);
        sp_free_aligned(amplifier->memory[stage]);
    }
    sp_free_aligned(amplifier->patterns);
    sp_free_aligned(amplifier);
}

// --- Meshes ---

// Returns the count of vertices in each instance.
static uint32_t bind_stages(sp_cpu_amplifier *amplifier)
{
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        const sp_shader *shader = amplifier->state->shaders[stage];
        if (shader && stage != SP_PIXEL_STAGE) {
            sp_cpu_bind_now(shader, &amplifier->native->stages[stage], amplifier->resources[stage]);
        }
    }
    amplifier->bound_flush = amplifier->device->flush_number;
    return sp_cpu_set_input(amplifier->device, amplifier->native, &amplifier->input);
}

sp_finished_layout sp_cpu_shape_mesh(const sp_cpu_amplifier *amplifier, int stage, int corners)
{
    const sp_shader *shader = amplifier->state->shaders[stage];
    int distances = shader->traits.clip_distances + shader->traits.cull_distances;
    return (sp_finished_layout){
        .corner_count = (uint32_t)corners,
        .locations = sp_point_locations(shader->outputs, shader->output_count),
        .distance_quads = stage == amplifier->last_stage ? (distances + 3) / 4 : 0,
    };
}

// The last mesh is built at the end of the command memory, and claims its part once it is complete.
void sp_cpu_open_mesh(sp_cpu_amplifier *amplifier, int stage, sp_cpu_mesh *mesh, size_t bytes)
{
    sp_cpu_device *device = amplifier->device;
    mesh->layout.memory = amplifier->memory[stage];
    atomic_store(&mesh->used, 0);
    if (stage == amplifier->last_stage) {
        sp_cpu_make_room_for_draw(device, amplifier->input.pipeline, bytes + SP_MESH_SLACK);
        mesh->layout.memory = sp_cpu_command_memory(device, 0);
    }
    if (amplifier->bound_flush != device->flush_number) {
        bind_stages(amplifier);
    }
}

void sp_cpu_take_primitives(sp_cpu_mesh *mesh, uint32_t count)
{
    sp_finished_layout *layout = &mesh->layout;
    size_t corner_bytes = (size_t)count * layout->corner_count * sizeof *layout->corners;
    size_t label_bytes = (size_t)count * sizeof *layout->labels;
    layout->corners = (uint32_t *)(layout->memory + sp_cpu_take(mesh, corner_bytes));
    layout->labels = (sp_primitive_label *)(layout->memory + sp_cpu_take(mesh, label_bytes));
    layout->primitive_count = count;
}

bool sp_cpu_hand_on(sp_cpu_amplifier *amplifier, int stage, sp_cpu_mesh *mesh)
{
    if (!mesh->layout.primitive_count) {
        return true;
    }
    if (stage != amplifier->last_stage) {
        return sp_stage_after(amplifier->state->shaders, stage) == SP_HULL_STAGE
                   ? sp_cpu_run_tessellation(amplifier, &mesh->layout)
                   : sp_cpu_run_geometry_shader(amplifier, &mesh->layout);
    }
    sp_cpu_stream_out(amplifier, &mesh->layout, 0);
    if (amplifier->state->streams.only) {
        return true;
    }
    sp_cpu_command_memory(amplifier->device, atomic_load(&mesh->used));
    return sp_cpu_record_finished(amplifier->device, amplifier->native, &mesh->layout);
}

// --- Steps ---

typedef struct queue {
    const sp_cpu_step *step;
    sp_cpu_job_function *function;
    uint32_t job_size;
    atomic_uint next;
} queue;

static void take_jobs(void *context, int thread)
{
    queue *jobs = context;
    uint64_t mode = swap_float_mode(FLUSHING_MODE);
    uint32_t first;
    while ((first = atomic_fetch_add(&jobs->next, jobs->job_size)) < jobs->step->count) {
        uint32_t left = jobs->step->count - first;
        jobs->function(&(sp_cpu_job){jobs->step, thread, first,
                                     left < jobs->job_size ? left : jobs->job_size});
    }
    swap_float_mode(mode);
}

void sp_cpu_run_step(const sp_cpu_step *step, sp_cpu_job_function *function, uint32_t job_size)
{
    queue jobs = {step, function, job_size};
    if (step->count > job_size) {
        sp_team_run(step->amplifier->device->team, take_jobs, &jobs);
    } else {
        take_jobs(&jobs, 0);
    }
}

// --- The draw ---

static bool run_vertex_shader(sp_cpu_amplifier *amplifier, uint32_t vertices)
{
    sp_cpu_assembler assembler;
    sp_cpu_start_assembly(&assembler, &amplifier->input, vertices);
    sp_cpu_mesh mesh = {sp_cpu_shape_mesh(amplifier, SP_VERTEX_STAGE, assembler.listed)};
    sp_finished_layout *layout = &mesh.layout;
    uint32_t bytes = sp_primitive_bytes(layout) + layout->corner_count * sp_finished_stride(layout);
    uint32_t room;
    while ((room = sp_fit_in_mesh(sp_cpu_most_primitives_left(&assembler), bytes)) != 0) {
        sp_cpu_open_mesh(amplifier, SP_VERTEX_STAGE, &mesh, (size_t)room * bytes);
        sp_cpu_take_primitives(&mesh, room);
        sp_cpu_assemble(&assembler, layout);
        sp_cpu_step step = {amplifier, layout, &mesh, .count = layout->primitive_count};
        sp_cpu_run_step(&step, amplifier->device->stages->amplify->shade_vertices,
                        SP_VERTEX_JOB_CORNERS / layout->corner_count);
        amplifier->invocations[SP_VERTEX_STAGE] += (uint64_t)step.count * layout->corner_count;
        if (!sp_cpu_hand_on(amplifier, SP_VERTEX_STAGE, &mesh)) {
            return false;
        }
    }
    return true;
}

bool sp_cpu_amplify(sp_cpu_device *device, const sp_native_draw *native)
{
    const sp_cpu_pipeline *pipeline = (const sp_cpu_pipeline *)native->pipeline;
    sp_cpu_amplifier *amplifier = device->amplifier;
    amplifier->draw_number++;
    amplifier->native = native;
    amplifier->state = &pipeline->state;
    amplifier->input = (sp_cpu_draw){.pipeline = pipeline};
    amplifier->last_stage = sp_stage_before(pipeline->state.shaders, SP_PIXEL_STAGE);
    sp_cpu_begin_streams(amplifier);
    return run_vertex_shader(amplifier, bind_stages(amplifier));
}
