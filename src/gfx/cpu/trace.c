// The outline of a pixel's history: its passes, and the draws in them.
#include "base/memory.h"
#include "gfx/cpu/tracer.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MAX_HISTORY_BYTES = 8 << 20
};

static void append_and_free(sp_text *text, sp_text *part)
{
    sp_text_append(text, sp_text_string(part), part->length);
    text->failed |= part->failed;
    sp_text_free(part);
}

// Adds whole lines to the history, and frees them.
static void add_lines(sp_cpu_tracer *tracer, sp_text *lines)
{
    tracer->cut |= tracer->text.length > MAX_HISTORY_BYTES;
    if (tracer->cut) {
        sp_text_free(lines);
    } else {
        append_and_free(&tracer->text, lines);
    }
}

// --- Passes ---

static bool holds_pixel(const sp_cpu_tracer *tracer, const sp_cpu_pass *pass)
{
    return tracer->x < pass->info.width && tracer->y < pass->info.height;
}

void sp_cpu_trace_pass_begin(const sp_cpu_round *round)
{
    sp_cpu_tracer *tracer = round->tracer;
    const sp_cpu_pass *pass = &round->pass;
    const sp_pass_info *info = &pass->info;
    sp_text lines = {0};
    sp_text_print(&lines, "pass %d \"%s\", %dx%d", ++tracer->passes, pass->name, info->width,
                  info->height);
    if (info->samples > 1) {
        sp_text_print(&lines, ", %d samples", info->samples);
    }
    if (info->layers > 1) {
        sp_text_print(&lines, ", %d layers", info->layers);
    }
    if (holds_pixel(tracer, pass)) {
        sp_text_print(&lines, "\n");
        sp_cpu_trace_targets(&lines, round, false);
    } else {
        sp_text_print(&lines, ", which has no such pixel\n");
    }
    add_lines(tracer, &lines);
    tracer->draws = 0;
    tracer->misses = 0;
}

void sp_cpu_trace_pass_end(const sp_cpu_round *round)
{
    sp_cpu_tracer *tracer = round->tracer;
    const sp_cpu_pass *pass = &round->pass;
    sp_text lines = {0};
    if (!tracer->draws) {
        sp_text_print(&lines, "  no draws\n");
    }
    if (holds_pixel(tracer, pass)) {
        if (tracer->misses) {
            sp_text_print(&lines, "  %" PRIu64 " %s only elsewhere\n", tracer->misses,
                          tracer->misses == 1 ? "draw showed" : "draws showed");
        }
        sp_cpu_trace_targets(&lines, round, true);
    }
    add_lines(tracer, &lines);
}

// --- Draws ---

void sp_cpu_list_notes(sp_cpu_tracer *tracer)
{
    sp_traced_call *call = &tracer->call;
    for (int i = 0; i < tracer->note_count; i++) {
        sp_trace_note *note = &tracer->notes[i];
        bool covered = note->triangle || note->rejected;
        if (covered && call->primitives_text.length <= MAX_HISTORY_BYTES) {
            append_and_free(&call->primitives_text, &note->text);
        }
        sp_text_free(&note->text);
    }
    tracer->note_count = 0;
}

static void name_draw(sp_text *text, uint64_t number, const sp_cpu_pipeline *pipeline)
{
    static const int order[] = {SP_VERTEX_STAGE, SP_HULL_STAGE, SP_DOMAIN_STAGE, SP_GEOMETRY_STAGE,
                                SP_PIXEL_STAGE};
    sp_text_print(text, "  draw %" PRIu64 ", pipeline \"%s\" (", number, pipeline->name);
    for (size_t i = 0; i < SP_COUNT_OF(order); i++) {
        const sp_shader *shader = pipeline->state.shaders[order[i]];
        if (shader) {
            sp_text_print(text, "%s%s", i ? ", " : "", shader->name);
        }
    }
    sp_text_print(text, ")\n");
}

void sp_cpu_trace_draw(sp_cpu_tracer *tracer, const sp_cpu_pass *pass,
                       const sp_cpu_pipeline *pipeline, bool recorded)
{
    sp_traced_call *call = &tracer->call;
    sp_text body = call->primitives_text;
    if (call->has_unlisted) {
        sp_text_print(&body, "    more primitives covered the pixel than can be listed\n");
    }
    // The front end goes on to report a call that failed, as one that it refused.
    if (recorded) {
        sp_cpu_explain_call(&body, call, pass, pipeline);
    }
    sp_text lines = {0};
    if (body.length || body.failed) {
        name_draw(&lines, tracer->draws + 1, pipeline);
        append_and_free(&lines, &body);
    }
    tracer->draws += recorded;
    tracer->misses += recorded && !lines.length;
    add_lines(tracer, &lines);
    *call = (sp_traced_call){0};
}

void sp_cpu_trace_skipped(sp_native_device *native, const char *pipeline, const char *why)
{
    sp_cpu_round *round = &sp_cpu_device_of(native)->round;
    sp_text lines = {0};
    if (round->pass.open) {
        sp_text_print(&lines, "  draw %" PRIu64, ++round->tracer->draws);
    } else {
        sp_text_print(&lines, "a draw outside any pass that draws");
    }
    if (pipeline) {
        sp_text_print(&lines, ", pipeline \"%s\"", pipeline);
    }
    sp_text_print(&lines, "\n    showed nothing: %s\n", why);
    add_lines(round->tracer, &lines);
}

// --- Dispatches ---

void sp_cpu_trace_dispatch(sp_cpu_tracer *tracer, const sp_cpu_pipeline *pipeline)
{
    if (!tracer->thread.prints) {
        return;
    }
    sp_text lines = {0};
    sp_text_print(&lines, "dispatch, pipeline \"%s\" (%s)\n    thread %d,%d,0\n", pipeline->name,
                  pipeline->state.shaders[SP_COMPUTE_STAGE]->name, tracer->x, tracer->y);
    append_and_free(&lines, &tracer->thread.text);
    add_lines(tracer, &lines);
    tracer->thread = (sp_trace_note){0};
}

// --- The trace ---

bool sp_cpu_begin_trace(sp_native_device *native, int x, int y)
{
    sp_cpu_device *device = sp_cpu_device_of(native);
    sp_cpu_tracer *tracer = sp_alloc(1, sizeof *tracer);
    if (!tracer) {
        return false;
    }
    tracer->x = x;
    tracer->y = y;
    sp_text_print(&tracer->text, "history of pixel %d,%d\n", x, y);
    sp_cpu_finish_draws(device);
    device->round.tracer = tracer;
    if (device->round.pass.open) {
        sp_cpu_trace_pass_begin(&device->round);
    }
    return true;
}

const char *sp_cpu_end_trace(sp_native_device *native)
{
    sp_cpu_device *device = sp_cpu_device_of(native);
    sp_cpu_tracer *tracer = device->round.tracer;
    if (!tracer->passes) {
        sp_text_print(&tracer->text, "no pass drew anything\n");
    }
    if (tracer->cut) {
        sp_text_print(&tracer->text, "the history is too long, and the rest is left out\n");
    }
    sp_text_free(&device->history);
    device->history = tracer->text;
    device->round.tracer = NULL;
    free(tracer);
    if (device->history.failed) {
        sp_fail("out of memory for the pixel's history");
        return NULL;
    }
    return sp_text_string(&device->history);
}

void sp_cpu_free_trace(sp_cpu_device *device)
{
    if (device->round.tracer) {
        sp_text_free(&device->round.tracer->text);
        free(device->round.tracer);
    }
    sp_text_free(&device->history);
}
