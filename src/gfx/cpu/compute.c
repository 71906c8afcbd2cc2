// Planning a dispatch: its batches, and what they must do in turn.
#include "gfx/cpu/compute.h"

#include "base/memory.h"
#include "gfx/cpu/bind.h"
#include "gfx/cpu/tracer.h"

#include <stdlib.h>

enum {
    JOBS_PER_MEMBER = 8,
    MAX_JOB_BATCHES = 16,
};

void sp_cpu_free_compute(sp_cpu_device *device)
{
    if (!device->compute) {
        return;
    }
    for (int i = 0; i < device->base.threads; i++) {
        sp_free_aligned(device->compute->memories[i]);
    }
    free(device->compute->resources);
    sp_free_aligned(device->compute);
    device->compute = NULL;
}

static bool allocate(sp_cpu_device *device)
{
    sp_cpu_compute *compute = device->compute = sp_alloc_aligned(sizeof *compute);
    if (!compute) {
        return false;
    }
    compute->resources =
        sp_alloc(1, sizeof(sp_batch_resources) + SP_MAX_VIEWS * sizeof(sp_batch_view));
    bool ok = compute->resources != NULL;
    for (int i = 0; ok && i < device->base.threads; i++) {
        compute->memories[i] = sp_alloc_aligned(sizeof(sp_compute_memory));
        ok = compute->memories[i] != NULL;
    }
    if (!ok) {
        sp_cpu_free_compute(device);
    }
    return ok;
}

static uint32_t count_batch_lanes(const sp_cpu_compute *compute)
{
    if (!compute->code->row_span) {
        return SP_COMPUTE_BATCH_LANES;
    }
    uint32_t words = (uint32_t)compute->shader->traits.group_words;
    uint32_t groups = SP_COMPUTE_BATCH_LANES / compute->group_threads;
    if (groups * words > SP_BATCH_GROUP_WORDS) {
        groups = SP_BATCH_GROUP_WORDS / words;
    }
    return (groups ? groups : 1) * compute->group_threads;
}

static void plan_lanes(sp_cpu_compute *compute)
{
    const sp_shader_traits *traits = &compute->shader->traits;
    const int *size = traits->group_size;
    compute->group_threads = (uint32_t)(size[0] * size[1] * size[2]);
    compute->threads = (uint64_t)compute->groups[0] * compute->groups[1] * compute->groups[2] *
                       compute->group_threads;
    compute->batch_lanes = count_batch_lanes(compute);
    uint32_t id[3] = {0};
    uint32_t start = 0;
    for (uint32_t lane = 0; lane < compute->group_threads + SP_COMPUTE_BATCH_LANES; lane++) {
        if (lane < SP_BATCH_LANES) {
            compute->group_starts.u[lane] = start;
        }
        bool carries = true;
        for (int axis = 0; axis < 3; axis++) {
            compute->thread_ids[axis][lane] = id[axis];
            id[axis] += carries;
            carries = id[axis] == (uint32_t)size[axis];
            id[axis] = carries ? 0 : id[axis];
        }
        start += carries && lane + 1 < compute->batch_lanes ? (uint32_t)traits->group_words : 0;
    }
}

// Whether no two threads have the same first `axes` components of SV_DispatchThreadID, nor
// components so large that the places which they name could wrap around.
static bool tells_threads_apart(const sp_cpu_compute *compute, int axes)
{
    bool apart = true;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t extent =
            compute->groups[axis] * (uint32_t)compute->shader->traits.group_size[axis];
        apart &= axis < axes ? (uint64_t)extent * compute->code->private_stride <= UINT32_MAX
                             : extent <= 1;
    }
    return apart;
}

// Returns whether a batch may have to stop half way for its turn.
static bool plan_turns(sp_cpu_compute *compute)
{
    bool stops = false;
    compute->jobs.has_turns = false;
    for (int i = 0; i < compute->shader->view_count; i++) {
        const sp_shader_view *view = &compute->shader->views[i];
        bool counts = view->uses & SP_USE_COUNT;
        bool contested = (view->uses & (SP_USE_WRITE | SP_USE_ATOMIC)) &&
                         !tells_threads_apart(compute, compute->code->private_axes[view->slot]);
        compute->jobs.is_contested[i] = contested;
        compute->jobs.has_turns |= contested || counts;
        stops |= counts || (contested && (view->uses & (SP_USE_READ | SP_USE_ATOMIC)));
    }
    return stops;
}

// The later batches of a job could not start while its first waits.
static void plan_jobs(sp_cpu_compute *compute, int members, bool stops)
{
    uint64_t share = compute->threads / compute->batch_lanes / (uint64_t)members / JOBS_PER_MEMBER;
    uint64_t batches = stops || !share ? 1 : share < MAX_JOB_BATCHES ? share : MAX_JOB_BATCHES;
    compute->job_threads = batches * compute->batch_lanes;
    compute->jobs.count = (compute->threads + compute->job_threads - 1) / compute->job_threads;
    compute->is_alone = members == 1 || compute->jobs.count == 1;
    compute->jobs.has_turns &= !compute->is_alone;
    sp_cpu_restart_jobs(&compute->jobs);
}

static void run_member(void *context, int member)
{
    sp_cpu_device *device = context;
    device->stages->run_compute(device, member);
}

bool sp_cpu_dispatch(sp_native_device *native, const sp_native_dispatch *dispatch)
{
    sp_cpu_device *device = sp_cpu_device_of(native);
    if (!device->compute && !allocate(device)) {
        return false;
    }
    sp_cpu_compute *compute = device->compute;
    const uint32_t *groups =
        dispatch->arguments ? sp_cpu_buffer_words(dispatch->arguments, dispatch->argument_offset)
                            : dispatch->groups;
    for (int axis = 0; axis < 3; axis++) {
        if (groups[axis] == 0 || groups[axis] > SP_MAX_DISPATCH_GROUPS) {
            return true;
        }
        compute->groups[axis] = groups[axis];
    }
    const sp_cpu_pipeline *pipeline = (const sp_cpu_pipeline *)dispatch->pipeline;
    compute->shader = pipeline->state.shaders[SP_COMPUTE_STAGE];
    compute->code = compute->shader->cpu[device->simd];
    sp_cpu_bind_now(compute->shader, dispatch->bindings, compute->resources);
    plan_lanes(compute);
    plan_jobs(compute, native->threads, plan_turns(compute));
    device->printer.tracer = device->round.tracer;
    if (compute->is_alone) {
        run_member(device, 0);
    } else {
        sp_team_run(device->team, run_member, device);
    }
    device->printer.tracer = NULL;
    if (device->round.tracer) {
        sp_cpu_trace_dispatch(device->round.tracer, pipeline);
    }
    sp_cpu_finish_writes(compute->shader, dispatch->bindings);
    sp_cpu_log_prints(&device->printer);
    return true;
}
