// Pixel shaders that need more than shade.c gives: those that run for each sample, decide their
// coverage, know their primitive or have effects, and all that are traced.
#include "gfx/cpu/finished.h"

#include "gfx/cpu/stages/watch.h"

#include "gfx/cpu/stages/edges.h"

enum {

    INVOCATION_BITS = 40, // Enough to count a tile's in one round.
};

static const sp_shader *shader_of(const sp_worker *worker)
{
    return worker->draw->pipeline->state.shaders[SP_PIXEL_STAGE];
}

static uint32_t triangle_of(const sp_worker *worker, int quad)
{
    return worker->group.triangles[worker->pixels.quads[quad] >> SP_QUAD_SLOT_SHIFT];
}

// --- Inputs ---

static void fill_labels(sp_worker *worker)
{
    const sp_finished_layout *finished = worker->draw->finished;
    for (int quad = 0; quad < worker->pixels.vectors * SP_QUADS; quad++) {
        uint32_t vertex = sp_triangle_at(worker, triangle_of(worker, quad))->vertices[0];
        sp_primitive_label label =
            finished ? *sp_finished_label(finished, vertex) : (sp_primitive_label){0};
        for (int lane = 4 * quad; lane < 4 * quad + 4; lane++) {
            worker->system[SP_ROW_PRIMITIVE_ID].u[lane] = label.number;
            worker->system[SP_ROW_LAYER].u[lane] = label.layer;
        }
    }
}

// SV_Coverage is the triangle's own, whatever the tests and later triangles have taken from it.
static sp_vi find_coverage(const sp_worker *worker, int vector)
{
    _Alignas(64) uint32_t offsets[SP_LANES];
    for (int lane = 0; lane < SP_LANES; lane++) {
        offsets[lane] = triangle_of(worker, vector * SP_QUADS + lane / 4);
    }
    const uint8_t *memory = worker->round->bin_memory;
    sp_vi x[4];
    sp_vi y[4];
    sp_load_records(memory + offsetof(sp_cpu_triangle, x), offsets, 1, x);
    sp_load_records(memory + offsetof(sp_cpu_triangle, y), offsets, 1, y);
    sp_vi column;
    sp_vi row;
    sp_locate_pixels(sp_spread_quads(&worker->pixels.quads[vector * SP_QUADS]), &column, &row);
    sp_vi centre_x = (column + worker->tile.x) * SP_SUBPIXELS + SP_SUBPIXELS / 2;
    sp_vi centre_y = (row + worker->tile.y) * SP_SUBPIXELS + SP_SUBPIXELS / 2;
    int samples = worker->round->pass.info.samples;
    int unit = samples > 1 ? SP_SUBPIXELS / 16 : 0;
    sp_vi bits = {0};
    for (int sample = 0; sample < samples; sample++) {
        sp_vi outside = {0};
        for (int i = 0; i < 3; i++) {
            outside |= sp_edges_at(y[i] - y[(i + 1) % 3], x[(i + 1) % 3] - x[i],
                                   centre_x + sp_sample_positions[sample][0] * unit - x[i],
                                   centre_y + sp_sample_positions[sample][1] * unit - y[i]);
        }
        bits |= (outside >= 0) & 1 << sample;
    }
    return bits;
}

// Returns whether any lane is covered.
static bool fill_covered(sp_worker *worker)
{
    sp_vi any = {0};
    for (int i = 0; i < worker->pixels.vectors; i++) {
        sp_vi covered = {0};
        for (int sample = 0; sample < worker->round->pass.info.samples; sample++) {
            covered |= SP_INTS(&worker->pixels.coverage[sample])[i];
        }
        SP_INTS(&worker->system[SP_ROW_COVERED])[i] = covered;
        any |= covered;
    }
    return sp_any(any);
}

// --- Effects ---

static void use_texture(const sp_batch *batch, const sp_texture_op *op)
{
    sp_use_texels_in_turn(&((sp_worker *)batch->context)->turns, batch, op);
}

static void use_memory(const sp_batch *batch, const sp_call *call)
{
    sp_use_words_in_turn(&((sp_worker *)batch->context)->turns, batch, call);
}

static void identify(const void *context, int lane, uint32_t who[SP_WHO_WORDS])
{
    const sp_worker *worker = context;
    const sp_tile *tile = &worker->tile;
    uint32_t quad = worker->pixels.offsets[lane / 4] / sizeof(sp_quad);
    bool per_sample = shader_of(worker)->per_sample && worker->round->pass.info.samples > 1;
    who[0] = (uint32_t)tile->layer;
    who[1] = (uint32_t)(tile->y + lane / 2 % 2) + quad / (SP_TILE_SIZE / 2) * 2;
    who[2] = (uint32_t)(tile->x + lane % 2) + quad % (SP_TILE_SIZE / 2) * 2;
    who[3] = per_sample ? worker->system[SP_ROW_SAMPLE_INDEX].u[lane] + 1 : 0;
}

static void print(const sp_batch *batch, const sp_call *call)
{
    const sp_worker *worker = batch->context;
    sp_cpu_print(batch, call);
    if (worker->round->tracer) {
        sp_trace_print(worker, batch, call);
    }
}

static void run_shader(sp_worker *worker, int flat_mask)
{
    const sp_cpu_round *round = worker->round;
    const sp_cpu_function *function = worker->draw->pipeline->pixel;
    sp_cpu_print_source source = {
        .printer = round->printer,
        .shader = shader_of(worker),
        .lanes = worker->pixels.vectors * SP_LANES,
        .identify = identify,
        .context = worker,
        .first_invocation = (round->number << INVOCATION_BITS) + worker->tile.invocations,
    };
    worker->tile.invocations += (uint64_t)source.lanes;
    sp_batch batch = {
        .vectors = worker->pixels.vectors,
        .flat_mask = flat_mask,
        .inputs = worker->inputs,
        .outputs = worker->outputs,
        .system = worker->system,
        .resources = worker->draw->resources[SP_PIXEL_STAGE],
        .texture_op = use_texture,
        .scratch = worker->scratch,
        .program = function->program,
        .vector_lanes = SP_LANES,
        .memory_op = use_memory,
        .context = worker,
        .print = print,
        .print_context = &source,
    };
    if (round->tracer) {
        sp_trace_inputs(worker, &batch);
    }
    function->run(&batch);
    if (round->tracer) {
        sp_trace_outputs(worker, &batch);
    }
}

// --- Coverage ---

// `kept` has a bit for each sample.
static void keep_samples(sp_worker *worker, const sp_row *kept, sp_fate fate_of_others)
{
    if (worker->round->tracer) {
        sp_trace_drops(worker, kept, fate_of_others);
    }
    for (int sample = 0; sample < worker->round->pass.info.samples; sample++) {
        for (int i = 0; i < worker->pixels.vectors; i++) {
            SP_INTS(&worker->pixels.coverage[sample])[i] &= (SP_INTS(kept)[i] & 1 << sample) != 0;
        }
    }
}

// The nearest whole number of samples, from the first. Direct3D allows dithering, but asks only
// that 0 and NaN give none, 1 all, and more alpha never fewer.
static sp_vi samples_for_alpha(sp_vf alpha, int samples)
{
    sp_vi bits = {0};
    for (int sample = 0; sample < samples; sample++) {
        bits |= (alpha >= ((float)sample + 0.5f) / (float)samples) & 1 << sample;
    }
    return bits;
}

static void drop_samples(sp_worker *worker)
{
    const sp_shader *shader = shader_of(worker);
    int vectors = worker->pixels.vectors;
    sp_row kept;
    if (shader->discards) {
        for (int i = 0; i < vectors; i++) {
            SP_INTS(&kept)[i] = ~SP_INTS(&worker->system[SP_ROW_DISCARDED])[i];
        }
        keep_samples(worker, &kept, SP_FATE_DISCARDED);
    }
    if (shader->system_outputs >> SP_SYSTEM_COVERAGE & 1) {
        keep_samples(worker, &worker->system[SP_ROW_NEW_COVERAGE], SP_FATE_MASKED);
    }
    if (worker->draw->pipeline->alpha_covers) {
        const sp_vf *alphas = SP_FLOATS(&worker->outputs[3]);
        for (int i = 0; i < vectors; i++) {
            SP_INTS(&kept)[i] = samples_for_alpha(alphas[i], worker->round->pass.info.samples);
        }
        keep_samples(worker, &kept, SP_FATE_FAINT);
    }
}

// --- Batches ---

static void invoke_once(sp_worker *worker, int flat_mask)
{
    if (!fill_covered(worker)) {
        return;
    }
    run_shader(worker, flat_mask);
    if (worker->pixels.tinted) {
        sp_sample_tinted(worker, flat_mask); // A traced pixel must end as it would otherwise.
    }
    drop_samples(worker);
    if (worker->round->tracer) {
        sp_merge_traced(worker);
        return;
    }
    if (worker->draw->late) {
        sp_test_late(worker);
    }
    sp_merge(worker);
}

static void invoke_for_each_sample(sp_worker *worker, int flat_mask)
{
    sp_pixels *pixels = &worker->pixels;
    int samples = worker->round->pass.info.samples;
    size_t bytes = (size_t)pixels->vectors * sizeof(sp_vi);
    sp_row whole[SP_MAX_SAMPLES];
    for (int sample = 0; sample < samples; sample++) {
        memcpy(&whole[sample], &pixels->coverage[sample], bytes);
    }
    for (int sample = 0; sample < samples; sample++) {
        sp_move_to_sample(worker, sample);
        for (int other = 0; other < samples; other++) {
            memset(&pixels->coverage[other], 0, bytes);
        }
        memcpy(&pixels->coverage[sample], &whole[sample], bytes);
        invoke_once(worker, flat_mask);
    }
}

void sp_invoke(sp_worker *worker, int flat_mask)
{
    uint32_t read = worker->draw->pipeline->pixel->system_read;
    if (read & (1 << SP_ROW_PRIMITIVE_ID | 1 << SP_ROW_LAYER)) {
        fill_labels(worker);
    }
    for (int i = 0; read >> SP_ROW_COVERAGE & 1 && i < worker->pixels.vectors; i++) {
        SP_INTS(&worker->system[SP_ROW_COVERAGE])[i] = find_coverage(worker, i);
    }
    if (shader_of(worker)->per_sample) {
        invoke_for_each_sample(worker, flat_mask);
    } else {
        invoke_once(worker, flat_mask);
    }
}

#include <southpaw/runtime/lanes_end.h>
