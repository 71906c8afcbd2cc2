// Geometry shaders: the vertices that each run emits, and the lists that their strips make.
#include "gfx/cpu/amplifier.h"
#include "gfx/cpu/topology.h"

enum {
    LEAST_JOB_RUNS = 16,
    JOB_VERTICES = 2048,
};

// A strip's odd triangles are (i, i + 2, i + 1), and a primitive is labelled by its first vertex.
static void list_run(const sp_cpu_step *step, uint32_t index)
{
    const sp_shader_traits *traits = &step->amplifier->state->shaders[SP_GEOMETRY_STAGE]->traits;
    const sp_finished_layout *to = &step->to->layout;
    const sp_geometry_run *run = &step->runs[index];
    const sp_emitted_vertex *emitted = &step->emitted[index * (uint32_t)traits->output_points];
    uint32_t instance =
        step->from->labels[(step->skipped + index) / (uint32_t)traits->instances].instance;
    uint32_t size = to->corner_count;
    uint32_t primitive = run->primitives[step->stream];
    for (const sp_emitted_vertex *last = emitted; last < emitted + run->emitted; last++) {
        if (last->stream != step->stream || last->strip_length < size) {
            continue;
        }
        const sp_emitted_vertex *first = last + 1 - size;
        bool odd = size == 3 && last->strip_length % 2 == 0;
        for (uint32_t i = 0; i < size; i++) {
            to->corners[primitive * size + i] = first[odd && i ? 3 - i : i].offset;
        }
        to->labels[primitive++] = (sp_primitive_label){first->number, instance, first->layer};
    }
}

static void list_runs(const sp_cpu_job *job)
{
    for (uint32_t i = 0; i < job->count; i++) {
        list_run(job->step, job->first + i);
    }
}

static void list_stream(sp_cpu_step *step, int stream)
{
    uint32_t total = 0;
    for (uint32_t i = 0; i < step->count; i++) {
        uint32_t made = step->runs[i].primitives[stream];
        step->runs[i].primitives[stream] = total;
        total += made;
    }
    sp_cpu_take_primitives(step->to, total);
    step->stream = stream;
    if (total) {
        uint64_t runs = (uint64_t)step->count * JOB_VERTICES / total + 1;
        sp_cpu_run_step(step, list_runs, runs < step->count ? (uint32_t)runs : step->count);
    }
}

// A shader that may emit much has few runs in a step, so they are shared out in short batches.
static uint32_t job_size(const sp_cpu_step *step)
{
    uint32_t threads = (uint32_t)step->amplifier->device->base.threads;
    uint32_t share = (step->count / threads / LEAST_JOB_RUNS + 1) * LEAST_JOB_RUNS;
    uint32_t most =
        (uint32_t)step->amplifier->state->shaders[SP_GEOMETRY_STAGE]->traits.output_points;
    bool is_small = step->count * most <= JOB_VERTICES;
    return is_small || share > SP_SHORT_BATCH_LANES ? SP_SHORT_BATCH_LANES : share;
}

bool sp_cpu_run_geometry_shader(sp_cpu_amplifier *amplifier, const sp_finished_layout *from)
{
    const sp_shader_traits *traits = &amplifier->state->shaders[SP_GEOMETRY_STAGE]->traits;
    sp_cpu_mesh mesh = {
        sp_cpu_shape_mesh(amplifier, SP_GEOMETRY_STAGE, sp_corners_of(traits->output))};
    // This is more than a run takes of the mesh, and more than it takes of the stage's own memory.
    uint32_t bytes = (uint32_t)sizeof(sp_geometry_run) +
                     (uint32_t)traits->output_points *
                         (sp_finished_stride(&mesh.layout) + sp_primitive_bytes(&mesh.layout));
    uint32_t runs = from->primitive_count * (uint32_t)traits->instances;
    sp_cpu_step step = {amplifier, from, &mesh};
    for (; step.skipped < runs; step.skipped += step.count) {
        step.count = sp_fit_in_mesh(runs - step.skipped, bytes);
        sp_cpu_open_mesh(amplifier, SP_GEOMETRY_STAGE, &mesh, (size_t)step.count * bytes);
        step.runs = (sp_geometry_run *)amplifier->memory[SP_GEOMETRY_STAGE];
        step.emitted = (sp_emitted_vertex *)(step.runs + step.count);
        sp_cpu_run_step(&step, amplifier->device->stages->amplify->shade_geometry, job_size(&step));
        amplifier->invocations[SP_GEOMETRY_STAGE] += step.count;
        for (int stream = 1; stream < traits->streams; stream++) {
            list_stream(&step, stream);
            sp_cpu_stream_out(amplifier, &mesh.layout, stream);
        }
        list_stream(&step, 0);
        if (!sp_cpu_hand_on(amplifier, SP_GEOMETRY_STAGE, &mesh)) {
            return false;
        }
    }
    return true;
}
