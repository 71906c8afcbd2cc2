#include "shader/compilation.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_CAUSE = 700,
    MAX_SHOWN_BEFORE = 160, // Bytes of a long line that a message shows, around its caret.
    MAX_SHOWN_AFTER = 80,
};

bool sp_attempt(sp_compilation *compilation, void (*phase)(void *context), void *context)
{
    jmp_buf escape;
    jmp_buf *const outer = compilation->escape;
    compilation->escape = &escape;
    compilation->steps = 0;
    if (setjmp(escape)) {
        compilation->escape = outer;
        return false;
    }
    phase(context);
    compilation->escape = outer;
    return true;
}

// --- Messages ---

static bool starts_character(char byte)
{
    return ((unsigned char)byte & 0xC0) != 0x80;
}

const sp_source *sp_source_at(const sp_compilation *compilation, sp_position at, int *line)
{
    const sp_source *found = compilation->sources;
    for (uint32_t i = 0; i < compilation->source_count; i++) {
        const sp_source *source = &compilation->sources[i];
        found = source->start <= at && source->start >= found->start ? source : found;
    }
    *line = found->first_line;
    for (uint32_t i = 0; i < at - found->start; i++) {
        *line += found->text[i] == '\n';
    }
    return found;
}

static void describe(const sp_compilation *compilation, sp_position at, const char *severity,
                     const char *cause, char message[SP_MESSAGE_SIZE])
{
    if (!at) {
        snprintf(message, SP_MESSAGE_SIZE, "%s: %s: %s", compilation->name, severity, cause);
        return;
    }
    int line;
    const sp_source *source = sp_source_at(compilation, at, &line);
    const char *here = source->text + (at - source->start);
    const char *shown = here;
    int column = 1;
    for (const char *byte = here; byte > source->text && byte[-1] != '\n'; byte--) {
        column += starts_character(byte[-1]);
        shown = here - byte < MAX_SHOWN_BEFORE && starts_character(byte[-1]) ? byte - 1 : shown;
    }
    size_t after = 0;
    while (here[after] && here[after] != '\n' &&
           (after < MAX_SHOWN_AFTER ||
            (after < MAX_SHOWN_AFTER + 3 && !starts_character(here[after])))) {
        after++;
    }
    char indent[MAX_SHOWN_BEFORE + 1] = {0};
    size_t width = 0;
    for (const char *byte = shown; byte < here; byte++) {
        if (starts_character(*byte)) {
            indent[width++] = *byte == '\t' ? '\t' : ' ';
        }
    }
    snprintf(message, SP_MESSAGE_SIZE, "%.800s:%d:%d: %s: %s\n%.*s\n%s^", source->name, line,
             column, severity, cause, (int)(here + after - shown), shown, indent);
}

void sp_refuse(sp_compilation *compilation, sp_position at, const char *format, ...)
{
    char cause[MAX_CAUSE];
    char message[SP_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    describe(compilation, at, "error", cause, message);
    sp_fail("%s", message);
    longjmp(*compilation->escape, 1);
}

void sp_warn(sp_compilation *compilation, sp_position at, const char *format, ...)
{
    for (int i = 0; i < compilation->warning_count; i++) {
        if (compilation->warned[i] == at) {
            return;
        }
    }
    if (compilation->warning_count == SP_MAX_WARNINGS) {
        return;
    }
    compilation->warned[compilation->warning_count++] = at;
    char cause[MAX_CAUSE];
    char message[SP_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    describe(compilation, at, "warning", cause, message);
    sp_log(&compilation->logger, SP_LOG_WARNING, "%s%s", message,
           compilation->warning_count == SP_MAX_WARNINGS ? "\nNo more warnings are shown." : "");
}

void sp_charge(sp_compilation *compilation, sp_position at, uint64_t steps)
{
    compilation->steps += steps;
    if (compilation->steps > SP_MAX_COMPILER_STEPS) {
        sp_refuse(compilation, at,
                  "the shader is too large: it takes more than %d steps to compile",
                  SP_MAX_COMPILER_STEPS);
    }
}

// --- Memory ---

void *sp_take(sp_compilation *compilation, size_t count, size_t size)
{
    if ((uint64_t)count * size + compilation->arena.total > SP_MAX_COMPILER_BYTES) {
        sp_refuse(compilation, 0, "the shader is too large: it takes more than %d MiB to compile",
                  SP_MAX_COMPILER_BYTES >> 20);
    }
    void *memory = sp_arena_alloc(&compilation->arena, count, size);
    if (!memory) {
        sp_refuse(compilation, 0, "%s", sp_error());
    }
    return memory;
}

char *sp_take_text(sp_compilation *compilation, const char *text, size_t length)
{
    return memcpy(sp_take(compilation, length + 1, 1), text, length);
}

char *sp_take_printed(sp_compilation *compilation, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = sp_take(compilation, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void sp_make_room(sp_compilation *compilation, void *items, uint32_t *capacity, uint32_t count,
                  size_t size)
{
    if (count < *capacity) {
        return;
    }
    uint32_t grown = count * 2 + 4;
    void *old;
    memcpy(&old, items, sizeof old);
    void *moved = sp_take(compilation, grown, size);
    if (*capacity) {
        memcpy(moved, old, *capacity * size);
    }
    memcpy(items, &moved, sizeof moved);
    *capacity = grown;
}

// --- Sources ---

static void add_source(sp_compilation *compilation, sp_source source)
{
    sp_make_room(compilation, &compilation->sources, &compilation->source_capacity,
                 compilation->source_count, sizeof source);
    compilation->sources[compilation->source_count++] = source;
}

sp_position sp_add_source(sp_compilation *compilation, const char *name, const char *text,
                          size_t length)
{
    sp_position start = compilation->last_position + 1;
    if (length + start > SP_MAX_SOURCE_BYTES) {
        sp_refuse(compilation, 0, "with %s, the sources pass the limit of %d MiB", name,
                  SP_MAX_SOURCE_BYTES >> 20);
    }
    add_source(compilation, (sp_source){name, text, start, 1});
    compilation->last_position = start + (sp_position)length;
    return start;
}

void sp_renumber_source(sp_compilation *compilation, sp_position at, const char *name, int line)
{
    int unused;
    const sp_source *source = sp_source_at(compilation, at, &unused);
    sp_charge(compilation, at, compilation->source_count + at - source->start);
    const char *text = source->text + (at - source->start);
    add_source(compilation, (sp_source){name ? name : source->name, text, at, line});
}

void sp_compilation_free(sp_compilation *compilation)
{
    sp_arena_free(&compilation->arena);
}
