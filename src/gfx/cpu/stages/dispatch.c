// Runs the batches of a dispatch: the threads' IDs, group memory, and rows of more than one sp_row.
#include "gfx/cpu/compute.h"
#include "gfx/cpu/stages/float_mode.h"

#include "gfx/cpu/stages/turns.h"

#include "gfx/cpu/stages/memory.h"

enum {
    LINE_VECTORS = _Alignof(sp_row) / sizeof(sp_vi),
    ROW_VECTORS = SP_BATCH_LANES / SP_LANES,
    TEXTURE_RESULTS = 4,
};

_Static_assert(sizeof(sp_row) == SP_BATCH_LANES * sizeof(uint32_t), "a long row has no gaps");

typedef struct runner {
    sp_turns turns;
    const sp_cpu_compute *compute;
    sp_compute_memory *memory;
    int span;
    uint64_t first_thread; // Of the batch.
    sp_cpu_print_source printing;
} runner;

// --- What the shader calls ---

static void use_memory(const sp_batch *batch, const sp_call *call)
{
    runner *run = batch->context;
    const sp_cpu_compute *compute = run->compute;
    if (call->target != SP_GROUP_MEMORY) {
        sp_use_words_in_turn(&run->turns, batch, call);
        return;
    }
    sp_buffer_extent group = {run->memory->group_words + call->variable.first,
                              call->variable.count};
    bool has_several = compute->batch_lanes > compute->group_threads;
    sp_use_words(&group, has_several ? &compute->group_starts : NULL, call, batch->vectors);
}

static void advance(const sp_row **rows, int count, int vectors)
{
    for (int i = 0; i < count; i++) {
        rows[i] = rows[i] ? (const sp_row *)((const sp_vi *)rows[i] + vectors) : NULL;
    }
}

static void advance_operands(sp_texture_op *op, int vectors)
{
    advance(op->coordinates, 4, vectors);
    advance(&op->lod, 1, vectors);
    advance(&op->reference, 1, vectors);
    advance(op->ddx, 3, vectors);
    advance(op->ddy, 3, vectors);
    advance(&op->mask, 1, vectors);
    advance(op->values, 4, vectors);
}

// Textures take up to one sp_row at a time. The vectors at either end that no lane wants are left
// out.
static void use_texture(const sp_batch *batch, const sp_texture_op *whole)
{
    runner *run = batch->context;
    const sp_vi *mask = (const sp_vi *)whole->mask;
    int first = 0;
    int end = batch->vectors;
    while (mask && end > 0 && !sp_any(mask[end - 1])) {
        end--;
    }
    while (mask && first < end && !sp_any(mask[first])) {
        first++;
    }
    first -= first % LINE_VECTORS;

    sp_row results[TEXTURE_RESULTS];
    bool copies = whole->results && run->span > 1;
    sp_batch piece = *batch;
    for (; first < end; first += ROW_VECTORS) {
        sp_texture_op op = *whole;
        advance_operands(&op, first);
        if (op.results) {
            op.results = copies ? results : (sp_row *)((sp_vi *)op.results + first);
        }
        piece.vectors = end - first < ROW_VECTORS ? end - first : ROW_VECTORS;
        sp_use_texels_in_turn(&run->turns, &piece, &op);
        for (int i = 0; i < TEXTURE_RESULTS && copies; i++) {
            memcpy((sp_vi *)&whole->results[i * run->span] + first, &results[i],
                   (size_t)piece.vectors * sizeof(sp_vi));
        }
    }
}

// --- Batches ---

static void find_group(const sp_cpu_compute *compute, uint64_t thread, uint32_t id[3])
{
    uint64_t group = thread / compute->group_threads;
    for (int axis = 0; axis < 3; axis++) {
        id[axis] = (uint32_t)(group % compute->groups[axis]);
        group /= compute->groups[axis];
    }
}

static void identify(const void *context, int lane, uint32_t who[SP_WHO_WORDS])
{
    const runner *run = context;
    const sp_cpu_compute *compute = run->compute;
    uint64_t thread = run->first_thread + (uint64_t)lane;
    uint32_t group[3];
    find_group(compute, thread, group);
    for (int axis = 0; axis < 3; axis++) {
        who[2 - axis] = group[axis] * (uint32_t)compute->shader->traits.group_size[axis] +
                        compute->thread_ids[axis][thread % compute->group_threads];
    }
}

static uint32_t *system_row(const runner *run, int row)
{
    return (uint32_t *)&run->memory->system[row * run->span];
}

// It may go on for up to a vector past `end`.
static void fill(uint32_t *row, uint32_t first, uint32_t end, uint32_t value)
{
    for (uint32_t lane = first; lane < end; lane += SP_LANES) {
        sp_store(row + lane, sp_splat_int((int32_t)value));
    }
}

static void write_ids(const runner *run, uint32_t lanes)
{
    const sp_cpu_compute *compute = run->compute;
    uint32_t skipped = (uint32_t)(run->first_thread % compute->group_threads);
    uint32_t group[3];
    find_group(compute, run->first_thread, group);
    for (uint32_t first = 0, end = compute->group_threads - skipped; first < lanes;
         first = end, end += compute->group_threads) {
        bool carries = true;
        for (int axis = 0; axis < 3; axis++) {
            fill(system_row(run, SP_ROW_GROUP_ID + axis), first, end < lanes ? end : lanes,
                 group[axis]);
            group[axis] += carries;
            carries = group[axis] == compute->groups[axis];
            group[axis] = carries ? 0 : group[axis];
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        memcpy(system_row(run, SP_ROW_GROUP_THREAD_ID + axis), &compute->thread_ids[axis][skipped],
               lanes * sizeof(uint32_t));
    }
}

// The lanes that fill the last vector repeat a thread, and so read nothing of another batch's.
static void pad(const runner *run, uint32_t lanes)
{
    for (int row = SP_ROW_GROUP_ID; row < SP_ROW_GROUP_THREAD_ID + 3; row++) {
        uint32_t *ids = system_row(run, row);
        for (uint32_t lane = lanes; lane % SP_LANES; lane++) {
            ids[lane] = ids[0];
        }
    }
    if (run->printing.lanes != (int)lanes) {
        fill(system_row(run, SP_ROW_COVERED), 0, lanes, UINT32_MAX);
        fill(system_row(run, SP_ROW_COVERED), lanes, lanes + 1, 0);
    }
}

static void run_job(runner *run, sp_batch *batch)
{
    const sp_cpu_compute *compute = run->compute;
    uint64_t first = run->turns.job * compute->job_threads;
    uint64_t end = first + compute->job_threads;
    end = end < compute->threads ? end : compute->threads;
    for (; first < end; first += compute->batch_lanes) {
        uint32_t lanes =
            end - first < compute->batch_lanes ? (uint32_t)(end - first) : compute->batch_lanes;
        run->first_thread = first;
        write_ids(run, lanes);
        pad(run, lanes);
        run->printing.lanes = (int)lanes;
        size_t words = (size_t)compute->shader->traits.group_words;
        memset(run->memory->group_words, 0,
               compute->batch_lanes / compute->group_threads * words * sizeof(uint32_t));
        batch->vectors = (int)(lanes + SP_LANES - 1) / SP_LANES;
        compute->code->main.run(batch);
    }
}

void sp_run_compute(sp_cpu_device *device, int member)
{
    sp_cpu_compute *compute = device->compute;
    sp_compute_memory *memory = compute->memories[member];
    int span = compute->code->row_span ? compute->code->row_span : 1;
    runner run = {
        .turns = {.jobs = &compute->jobs,
                  .team = device->team,
                  .member = member,
                  .resources = compute->resources,
                  .log = memory->log},
        .compute = compute,
        .memory = memory,
        .span = span,
        .printing = {.printer = &device->printer,
                     .shader = compute->shader,
                     .row_span = span,
                     .identify = identify,
                     .context = &run},
    };
    sp_batch batch = {
        .system = memory->system,
        .resources = compute->resources,
        .texture_op = use_texture,
        .scratch = device->scratch + (size_t)member * device->scratch_bytes,
        .program = compute->code->main.program,
        .vector_lanes = SP_LANES,
        .memory_op = use_memory,
        .context = &run,
        .print = sp_cpu_print,
        .print_context = &run.printing,
    };
    uint64_t mode = swap_float_mode(FLUSHING_MODE);
    while (sp_begin_job(&run.turns)) {
        run_job(&run, &batch);
        sp_end_job(&run.turns);
    }
    swap_float_mode(mode);
}

#include <southpaw/runtime/lanes_end.h>
