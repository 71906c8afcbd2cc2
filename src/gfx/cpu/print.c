// Threads offer lines in any order, so the cap keeps those that come first in the final one.
#include "gfx/cpu/print.h"

#include "base/error.h"
#include "gfx/cpu/tracer.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static int place_in_pipeline(sp_stages stage)
{
    static const sp_stages order[] = {SP_STAGE_VERTEX, SP_STAGE_HULL, SP_STAGE_DOMAIN,
                                      SP_STAGE_GEOMETRY};
    int place = 0;
    while (place < 4 && order[place] != stage) {
        place++;
    }
    return place;
}

static bool comes_before(const sp_printed_line *a, const sp_printed_line *b)
{
    if (a->shader->stage != b->shader->stage) {
        return place_in_pipeline(a->shader->stage) < place_in_pipeline(b->shader->stage);
    }
    for (int i = 0; i < SP_WHO_WORDS; i++) {
        if (a->who[i] != b->who[i]) {
            return a->who[i] < b->who[i];
        }
    }
    return a->invocation != b->invocation ? a->invocation < b->invocation
                                          : a->sequence < b->sequence;
}

// Puts a line in place of the top of a heap of `count`.
static void replace_last(sp_printed_line *heap, int count, const sp_printed_line *line)
{
    int place = 0;
    for (int child = 1; child < count; child = 2 * place + 1) {
        child += child + 1 < count && comes_before(&heap[child], &heap[child + 1]);
        if (!comes_before(line, &heap[child])) {
            break;
        }
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = *line;
}

static void offer(sp_cpu_printer *printer, const sp_printed_line *line)
{
    sp_printed_line *heap = printer->lines;
    if (printer->count < SP_MAX_PRINTED_LINES - printer->logged) {
        int place = printer->count++;
        for (; place && comes_before(&heap[(place - 1) / 2], line); place = (place - 1) / 2) {
            heap[place] = heap[(place - 1) / 2];
        }
        heap[place] = *line;
    } else if (printer->count && comes_before(line, &heap[0])) {
        replace_last(heap, printer->count, line);
    }
}

void sp_cpu_print(const sp_batch *batch, const sp_call *call)
{
    const sp_cpu_print_source *source = batch->print_context;
    sp_cpu_printer *printer = source->printer;
    // These change only between draws. Once the log has warned, it takes no more in this frame.
    if (printer->warned && !printer->tracer) {
        return;
    }
    size_t arguments = strlen(source->shader->messages[call->target].types);
    size_t span = source->row_span ? (size_t)source->row_span : 1;
    const uint32_t *mask = (const uint32_t *)call->mask;
    sp_team_lock(printer->team);
    for (int lane = 0; lane < source->lanes; lane++) {
        if (!mask[lane]) {
            continue;
        }
        sp_printed_line line = {
            .shader = source->shader,
            .message = call->target,
            .invocation = source->first_invocation + (uint64_t)lane,
            .sequence = printer->offered++,
        };
        source->identify(source->context, lane, line.who);
        for (size_t i = 0; i < arguments; i++) {
            line.arguments[i] =
                ((const uint32_t *)&batch->system[(SP_ROW_ARGUMENTS + i) * span])[lane];
        }
        offer(printer, &line);
        if (printer->tracer) {
            sp_cpu_trace_thread_print(printer->tracer, &line);
        }
    }
    sp_team_unlock(printer->team);
}

// Appends ", NAME NUMBER", if it is wanted.
static void add_detail(char *text, size_t size, bool wanted, const char *name, uint32_t number)
{
    size_t length = strlen(text);
    if (wanted) {
        snprintf(text + length, size - length, "%s%s %" PRIu32, length ? ", " : "", name, number);
    }
}

static void describe_who(sp_stages stage, const uint32_t who[SP_WHO_WORDS], char *text, size_t size)
{
    *text = 0;
    if (stage == SP_STAGE_COMPUTE) {
        snprintf(text, size, "thread %" PRIu32 ",%" PRIu32 ",%" PRIu32, who[2], who[1], who[0]);
    } else if (stage == SP_STAGE_PIXEL) {
        snprintf(text, size, "pixel %" PRIu32 ",%" PRIu32, who[2], who[1]);
        add_detail(text, size, who[3], "sample", who[3] - 1);
        add_detail(text, size, who[0], "layer", who[0]);
    } else {
        add_detail(text, size, who[0], "instance", who[0]);
        add_detail(text, size, stage == SP_STAGE_VERTEX, "vertex", who[1]);
        add_detail(text, size, stage == SP_STAGE_GEOMETRY, "primitive", who[1]);
        add_detail(text, size, stage == SP_STAGE_GEOMETRY && who[2], "shader instance", who[2]);
        add_detail(text, size, stage & (SP_STAGE_HULL | SP_STAGE_DOMAIN), "patch", who[1]);
        add_detail(text, size, stage == SP_STAGE_HULL && who[2] != SP_WHO_PATCH_FUNCTION, "point",
                   who[2]);
        add_detail(text, size, stage == SP_STAGE_DOMAIN, "vertex", who[2]);
    }
}

static void log_line(const sp_logger *logger, const sp_printed_line *line)
{
    const sp_shader_message *message = &line->shader->messages[line->message];
    char who[96];
    char text[SP_PRINT_LINE_SIZE];
    describe_who(line->shader->stage, line->who, who, sizeof who);
    sp_cpu_format_message(message, line->arguments, text);
    if (logger->write) {
        sp_log(logger, SP_LOG_INFO, SP_PRINTF_PREFIX "%s: %s: %s", message->place, who, text);
    } else {
        fprintf(stderr, "southpaw: " SP_PRINTF_PREFIX "%s: %s: %s\n", message->place, who, text);
    }
}

void sp_cpu_log_prints(sp_cpu_printer *printer)
{
    sp_printed_line *lines = printer->lines;
    for (int left = printer->count - 1; left > 0; left--) {
        sp_printed_line moved = lines[left];
        lines[left] = lines[0];
        replace_last(lines, left, &moved);
    }
    for (int i = 0; i < printer->count; i++) {
        log_line(&printer->logger, &lines[i]);
    }
    if (printer->offered > (uint64_t)printer->count && !printer->warned) {
        sp_log(&printer->logger, SP_LOG_WARNING,
               "shaders printed more than %d lines in this frame, and the rest are not shown",
               SP_MAX_PRINTED_LINES);
        printer->warned = true;
    }
    printer->logged += printer->count;
    printer->count = 0;
    printer->offered = 0;
}
