// Running the waiting draws, in as many rounds as the bin memory needs.
#include "gfx/cpu/buffer.h"
#include "gfx/cpu/tracer.h"

#include <string.h>

enum {
    MIN_JOB_WORK = 512,
    MAX_JOB_WORK = 8192,
    FIXED_JOB_WORK = 2048,
    JOBS_PER_THREAD = 8,
    MAX_JOBS = 1 << 24,
    FIRST_BIN_BYTE = 64, // Offset 0 means none.
};

void *sp_cpu_command_memory(sp_cpu_device *device, size_t size)
{
    size = (size + 15) & ~(size_t)15;
    if (size > SP_COMMAND_BYTES - device->command_bytes) {
        return NULL;
    }
    device->command_bytes += size;
    return device->commands + device->command_bytes - size;
}

static void run_geometry(void *context, int thread)
{
    sp_cpu_device *device = context;
    device->stages->run_geometry(&device->round, thread, device->workers[thread],
                                 device->scratch + (size_t)thread * device->scratch_bytes);
}

static void run_tiles(void *context, int thread)
{
    sp_cpu_device *device = context;
    void *scratch =
        device->scratch ? device->scratch + (size_t)thread * device->scratch_bytes : NULL;
    device->stages->run_tiles(&device->round, thread, device->workers[thread], scratch);
}

static void run_task(sp_cpu_device *device, sp_team_task *task, size_t pieces, bool shared)
{
    if (pieces > 1 && shared) {
        sp_team_run(device->team, task, device);
    } else if (pieces) {
        task(device, 0);
    }
}

static uint64_t jobs_left(const sp_cpu_round *round)
{
    return (round->end_work - round->first_work + round->job_work - 1) / round->job_work;
}

// Bins up to `job_limit` jobs from the round's first work, and returns how many fitted.
static uint32_t bin_jobs(sp_cpu_device *device, uint32_t job_limit, bool shared)
{
    sp_cpu_round *round = &device->round;
    uint64_t jobs = jobs_left(round) < job_limit ? jobs_left(round) : job_limit;
    size_t tiles = (size_t)round->pass.columns * (size_t)round->pass.rows;
    for (int i = 0; i < round->threads; i++) {
        memset(round->bins[i], 0, tiles * sizeof(sp_cpu_bin));
    }
    atomic_store(&round->jobs, (uint32_t)jobs);
    atomic_store(&round->next_job, 0);
    atomic_store(&round->bin_bytes_used, FIRST_BIN_BYTE);
    run_task(device, run_geometry, jobs, shared);
    return atomic_load(&round->jobs);
}

static uint32_t bin_quickly(sp_cpu_device *device)
{
    sp_cpu_round *round = &device->round;
    uint64_t left = round->end_work - round->first_work;
    uint64_t share = left / ((uint64_t)round->threads * JOBS_PER_THREAD);
    round->job_work = share < MIN_JOB_WORK   ? MIN_JOB_WORK
                      : share > MAX_JOB_WORK ? MAX_JOB_WORK
                                             : (uint32_t)share;
    return bin_jobs(device, MAX_JOBS, true);
}

// The order of writes to `u` registers shows where jobs and rounds end, so they end where they
// would with one thread. What takes the team no more than half of the bins would fit then too.
static uint32_t bin_repeatably(sp_cpu_device *device)
{
    sp_cpu_round *round = &device->round;
    round->job_work = FIXED_JOB_WORK;
    uint32_t jobs = bin_jobs(device, MAX_JOBS, true);
    bool roomy = atomic_load(&round->bin_bytes_used) <= SP_BIN_BYTES / 2;
    return roomy || round->threads == 1 ? jobs : bin_jobs(device, MAX_JOBS, false);
}

static void survey_jobs(sp_cpu_device *device, uint32_t jobs)
{
    sp_cpu_round *round = &device->round;
    round->surveys = true;
    atomic_store(&round->next_job, 0);
    run_task(device, run_geometry, jobs, false);
    round->surveys = false;
}

// Bins as much as fits, and moves the round's first work past it.
static void bin_round(sp_cpu_device *device)
{
    sp_cpu_round *round = &device->round;
    uint64_t left = round->end_work - round->first_work;
    uint32_t jobs = round->writes_views ? bin_repeatably(device) : bin_quickly(device);
    while (left && !jobs && round->job_work > 1) {
        round->job_work = (round->job_work + 3) / 4;
        jobs = bin_jobs(device, 1, false);
    }
    if (round->tracer) {
        survey_jobs(device, jobs);
    }
    uint64_t done = (uint64_t)jobs * round->job_work;
    round->first_work += done < left ? done : left;
}

// All the draws of such a round are parts of one call.
static void mark_written_views(sp_cpu_round *round)
{
    const sp_shader *shader = round->draws->pipeline->state.shaders[SP_PIXEL_STAGE];
    for (int i = 0; i < shader->view_count; i++) {
        round->tiles.is_contested[i] = shader->views[i].uses & (SP_USE_WRITE | SP_USE_ATOMIC);
    }
}

static void draw_tiles(sp_cpu_device *device)
{
    sp_cpu_round *round = &device->round;
    sp_cpu_pass *pass = &round->pass;
    size_t tiles = (size_t)pass->columns * (size_t)pass->rows * (size_t)pass->info.layers;
    bool shared = tiles > 1 && round->threads > 1 && !round->tracer;
    round->number++;
    round->tiles.count = tiles;
    round->tiles.has_turns = round->writes_views && shared;
    if (round->tiles.has_turns) {
        mark_written_views(round);
    }
    sp_cpu_restart_jobs(&round->tiles);
    run_task(device, run_tiles, tiles, shared);
    if (round->tracer) {
        sp_cpu_list_notes(round->tracer);
    }
    pass->keep_depth = true;
    for (int i = 0; i < pass->info.color_count; i++) {
        pass->colors[i].keep = true;
        pass->colors[i].resolved = true;
    }
}

// Framing one face of a cube frames them all.
static void frame_layers(sp_cpu_texture *texture, int mip, int first, int count)
{
    for (int layer = first; layer < first + count; layer++) {
        if (!texture->cube || layer == first || layer % 6 == 0) {
            sp_cpu_texture_frame(texture, mip, layer);
        }
    }
}

static void finish_targets(sp_cpu_device *device)
{
    const sp_cpu_pass *pass = &device->round.pass;
    bool sampled = pass->info.samples == 1;
    for (int i = 0; i < pass->info.color_count; i++) {
        const sp_cpu_color_target *color = &pass->colors[i];
        color->texture->resolution = color->resolve ? ++device->resolutions : 0;
        if (color->resolve) {
            color->resolve->resolution = color->texture->resolution;
            sp_cpu_texture_frame(color->resolve, 0, 0);
        } else if (sampled) {
            frame_layers(color->texture, color->mip, color->layer, pass->info.layers);
        }
    }
    if (pass->depth && sampled && sp_stores_depth(&device->round)) {
        frame_layers(pass->depth, 0, pass->depth_layer, pass->info.layers);
    }
}

void sp_cpu_flush(sp_cpu_device *device, bool ends_pass)
{
    sp_cpu_round *round = &device->round;
    round->first_work = 0;
    round->end_work = device->work;
    do {
        bin_round(device);
        round->ends_pass = ends_pass && round->first_work == round->end_work;
        draw_tiles(device);
    } while (round->first_work < round->end_work);
    if (ends_pass) {
        finish_targets(device);
    }
    sp_cpu_return_buffers_home(device);
    round->draw_count = 0;
    round->uses_depth = false;
    round->uses_stencil = false;
    round->writes_views = false;
    device->work = 0;
    device->command_bytes = 0;
    device->flush_number++;
}

void sp_cpu_finish_draws(sp_cpu_device *device)
{
    if (device->round.draw_count) {
        sp_cpu_flush(device, false);
    }
}

// Once it is lost, its pass never ends, and the targets may be gone.
void sp_cpu_release(sp_cpu_device *device, uint64_t last_flush)
{
    if (last_flush == device->flush_number && !device->base.lost) {
        sp_cpu_flush(device, false);
    }
}
