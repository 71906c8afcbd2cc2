#include "gfx/cpu/stages/watch.h"

#include "gfx/cpu/stages/depth.h"

SP_INLINE uint64_t count_lanes(sp_vi mask)
{
    return (uint64_t)__builtin_popcount(sp_sign_bits(mask));
}

// --- Tests ---

void sp_settle_query(sp_worker *worker)
{
    if (worker->query) {
        atomic_fetch_add(worker->query, worker->samples_drawn);
    }
    worker->query = NULL;
    worker->samples_drawn = 0;
}

static void trace_tests(const sp_worker *worker, const sp_samples *samples, sp_vi passed,
                        sp_vi old_depth, sp_vi old_stencil)
{
    const sp_cpu_round *round = worker->round;
    const sp_cpu_triangle *triangle = sp_triangle_at(worker, samples->triangle);
    sp_cpu_tracer *tracer = round->tracer;
    bool back = triangle->flags & SP_TRIANGLE_BACK;
    const sp_face_tests *face = sp_face_of(worker, samples->triangle);
    sp_vi stencil_passed = sp_passes_stencil(&worker->tests, face, face->work, &old_stencil);
    tracer->call.fates[SP_FATE_STENCIL] += count_lanes(samples->covered & ~stencil_passed);
    tracer->call.fates[SP_FATE_DEPTH] += count_lanes(samples->covered & stencil_passed & ~passed);
    tracer->call.fates[SP_FATE_DRAWN] += worker->draw->shades ? 0 : count_lanes(passed);

    uint32_t lanes = sp_sign_bits(samples->covered & (samples->x == tracer->x - worker->tile.x) &
                                  (samples->y == tracer->y - worker->tile.y));
    sp_trace_note *note = lanes ? sp_cpu_note_of(round, triangle) : NULL;
    if (note) {
        int lane = __builtin_ctz(lanes);
        sp_cpu_trace_test(&note->text, &round->pass, worker->draw,
                          &(sp_traced_test){
                              .sample = samples->sample,
                              .back = back,
                              .stencil_passed = stencil_passed[lane],
                              .passed = passed[lane],
                              .depth = samples->depth[lane],
                              .old_depth = old_depth[lane],
                              .old_stencil = old_stencil[lane],
                              .new_stencil = (*samples->stencil)[lane],
                          });
    }
}

void sp_test_watched(sp_worker *worker, sp_samples *samples)
{
    const sp_cpu_draw *draw = worker->draw;
    sp_vi old_depth = *samples->stored_depth;
    sp_vi old_stencil = *samples->stencil;
    const sp_face_tests *face = sp_face_of(worker, samples->triangle);
    sp_vi passed = sp_test_samples(&worker->tests, face, face->work, samples->covered,
                                   samples->depth, samples->stored_depth, samples->stencil);
    if (worker->query != draw->samples_drawn) {
        sp_settle_query(worker);
        worker->query = draw->samples_drawn;
    }
    worker->samples_drawn += count_lanes(passed);
    if (worker->round->tracer) {
        trace_tests(worker, samples, passed, old_depth, old_stencil);
    }
    samples->covered = passed;
}

// --- The pixel shader ---

// Where the traced pixel lies in a plane of colour; or -1, outside the tile.
static int traced_word(const sp_worker *worker)
{
    int x = worker->round->tracer->x - worker->tile.x;
    int y = worker->round->tracer->y - worker->tile.y;
    if (x < 0 || x >= SP_TILE_SIZE || y < 0 || y >= SP_TILE_SIZE) {
        return -1;
    }
    return (y / 2 * (SP_TILE_SIZE / 2) + x / 2) * 4 + y % 2 * 2 + x % 2;
}

static int word_of(const sp_pixels *pixels, int lane)
{
    return (int)(pixels->offsets[lane / 4] / sizeof(int32_t)) + lane % 4;
}

// Moves `lane` on to the next that shades the traced pixel and has a note, which it returns; or
// past the batch, returning NULL. Start from -1.
static sp_trace_note *next_note(const sp_worker *worker, int *lane)
{
    const sp_pixels *pixels = &worker->pixels;
    int word = traced_word(worker);
    while (word >= 0 && ++*lane < pixels->vectors * SP_LANES) {
        if (word_of(pixels, *lane) != word || !worker->system[SP_ROW_COVERED].i[*lane]) {
            continue;
        }
        uint32_t triangle = worker->group.triangles[pixels->quads[*lane / 4] >> SP_QUAD_SLOT_SHIFT];
        sp_trace_note *note = sp_cpu_note_of(worker->round, sp_triangle_at(worker, triangle));
        if (note) {
            return note;
        }
    }
    *lane = pixels->vectors * SP_LANES;
    return NULL;
}

void sp_trace_inputs(const sp_worker *worker, const sp_batch *batch)
{
    int lane = -1;
    for (sp_trace_note *note; (note = next_note(worker, &lane));) {
        sp_cpu_trace_inputs(&note->text, worker->draw->pipeline, batch, lane,
                            batch->flat_mask ? lane : lane % SP_LANES);
    }
}

void sp_trace_print(const sp_worker *worker, const sp_batch *batch, const sp_call *call)
{
    int lane = -1;
    for (sp_trace_note *note; (note = next_note(worker, &lane));) {
        if (call->mask->i[lane]) {
            sp_cpu_trace_print(note, batch, call->target, lane);
        }
    }
}

void sp_trace_outputs(const sp_worker *worker, const sp_batch *batch)
{
    const sp_shader *shader = worker->draw->pipeline->state.shaders[SP_PIXEL_STAGE];
    int lane = -1;
    for (sp_trace_note *note; (note = next_note(worker, &lane));) {
        if (!shader->discards || !worker->system[SP_ROW_DISCARDED].i[lane]) {
            sp_cpu_trace_outputs(&note->text, shader, batch, lane);
        }
    }
}

// A bit for each sample that a lane covers.
static uint32_t samples_of(const sp_worker *worker, int lane)
{
    uint32_t bits = 0;
    for (int sample = 0; sample < worker->round->pass.info.samples; sample++) {
        bits |= worker->pixels.coverage[sample].u[lane] & 1u << sample;
    }
    return bits;
}

void sp_trace_drops(const sp_worker *worker, const sp_row *kept, sp_fate fate)
{
    for (int lane = 0; lane < worker->pixels.vectors * SP_LANES; lane++) {
        worker->round->tracer->call.fates[fate] +=
            (uint64_t)__builtin_popcount(samples_of(worker, lane) & ~kept->u[lane]);
    }
    int lane = -1;
    for (sp_trace_note *note; (note = next_note(worker, &lane));) {
        uint32_t covered = samples_of(worker, lane);
        uint32_t dropped = covered & ~kept->u[lane];
        if (dropped && dropped == covered) {
            sp_text_print(&note->text, "      rejected: %s\n", sp_cpu_fate_text(fate));
            continue;
        }
        for (; dropped; dropped &= dropped - 1) {
            sp_text_print(&note->text, "      sample %d rejected: %s\n", __builtin_ctz(dropped),
                          sp_cpu_fate_text(fate));
        }
    }
}

// --- Colour ---

// Of every word that merging the batch could change.
static uint64_t hash_colors(const sp_worker *worker)
{
    const sp_pass_info *info = &worker->round->pass.info;
    uint64_t hash = 0;
    for (int plane = 0; plane < 4 * info->color_count; plane++) {
        for (int sample = 0; sample < info->samples; sample++) {
            const int32_t *words = worker->tile.colors[plane / 4][plane % 4][sample];
            for (int lane = 0; lane < worker->pixels.vectors * SP_LANES; lane++) {
                // Any odd multiplier with its bits well mixed would do.
                hash = (hash + (uint32_t)words[word_of(&worker->pixels, lane)]) *
                       UINT64_C(0x9e3779b97f4a7c15);
                hash ^= hash >> 32;
            }
        }
    }
    return hash;
}

static void merge_and_count(sp_worker *worker)
{
    sp_traced_call *call = &worker->round->tracer->call;
    if (worker->draw->late) {
        sp_test_late(worker);
    }
    for (int sample = 0; sample < worker->round->pass.info.samples; sample++) {
        for (int i = 0; i < worker->pixels.vectors; i++) {
            call->fates[SP_FATE_DRAWN] += count_lanes(SP_INTS(&worker->pixels.coverage[sample])[i]);
        }
    }
    uint64_t before = call->changed_color ? 0 : hash_colors(worker);
    sp_merge(worker);
    call->changed_color = call->changed_color || hash_colors(worker) != before;
}

static void trace_colors(const sp_worker *worker, sp_text *text)
{
    const sp_cpu_pass *pass = &worker->round->pass;
    int word = traced_word(worker);
    for (int i = 0; i < pass->info.color_count; i++) {
        uint32_t words[SP_MAX_SAMPLES][4];
        for (int n = 0; n < 4 * pass->info.samples; n++) {
            int sample = n / 4;
            int channel = n % 4;
            words[sample][channel] = (uint32_t)worker->tile.colors[i][channel][sample][word];
            if (pass->colors[i].texture->storage == SP_STORE_BYTES) {
                uint32_t packed = (uint32_t)worker->tile.colors[i][0][sample][word];
                float value = (float)(packed >> (8 * channel) & UINT8_MAX) / UINT8_MAX;
                memcpy(&words[sample][channel], &value, sizeof value);
            }
        }
        if (pass->colors[i].channels & ~worker->draw->pipeline->state.blend[i].keep_channels) {
            sp_cpu_trace_color(text, pass, i, words);
        }
    }
}

// Several triangles of a batch may cover the pixel, so it is merged up to each of them in turn.
void sp_merge_traced(sp_worker *worker)
{
    sp_pixels *pixels = &worker->pixels;
    sp_row whole[SP_MAX_SAMPLES];
    memcpy(whole, pixels->coverage, sizeof whole);
    for (int done = -1, lane = -1; done < pixels->vectors * SP_LANES; done = lane) {
        sp_trace_note *note = next_note(worker, &lane);
        for (int sample = 0; sample < worker->round->pass.info.samples; sample++) {
            for (int i = 0; i < pixels->vectors; i++) {
                sp_vi lanes = sp_lane_numbers() + i * SP_LANES;
                sp_vi covered = SP_INTS(&whole[sample])[i] & (lanes > done) & (lanes <= lane);
                SP_INTS(&pixels->coverage[sample])[i] = covered;
            }
        }
        merge_and_count(worker);
        if (note && samples_of(worker, lane)) {
            trace_colors(worker, &note->text);
        }
    }
}

#include <southpaw/runtime/lanes_end.h>
