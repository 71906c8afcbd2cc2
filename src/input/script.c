#include "input/script.h"

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "input/script_line.h"

#include <stdlib.h>
#include <string.h>

// Lines are parsed again when they are played, which keeps hours of input to the size of its text.
typedef struct indexed_line {
    int frame;
    uint32_t offset;
} indexed_line;

struct sp_script {
    char *text;
    indexed_line *lines;
    size_t line_count;
    size_t line_capacity;
    size_t played;
    sp_script_line line;
};

typedef struct reader {
    sp_script *script;
    const char *name;
    const sp_logger *logger;
    int line_number;
    bool has_header;
    bool is_recording;
} reader;

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool index_event(sp_script *script, const char *start)
{
    int frame;
    sp_event event;
    if (!sp_script_line_read_event(&script->line, &frame, &event) ||
        !SP_RESERVE(script->lines, script->line_capacity, script->line_count + 1)) {
        return false;
    }
    script->lines[script->line_count++] = (indexed_line){frame, (uint32_t)(start - script->text)};
    return true;
}

static bool index_line(reader *reading, const char *start, size_t length)
{
    sp_script_line *line = &reading->script->line;
    line->next = start;
    if (sp_script_line_is_done(line)) {
        reading->is_recording |= length == strlen(SP_SCRIPT_RECORDING_MARK) &&
                                 starts_with(start, SP_SCRIPT_RECORDING_MARK);
        return true;
    }
    if (!reading->has_header) {
        reading->has_header = true;
        return sp_script_line_read_header(line);
    }
    // What is left of "mouse 3 -40" may still parse, as "mouse 3 -4".
    if (reading->is_recording && !start[length]) {
        sp_log(reading->logger, SP_LOG_WARNING,
               "%s:%d: the recording's last line has no line break, so it is left out as cut off",
               reading->name, reading->line_number);
        return true;
    }
    return index_event(reading->script, start);
}

static bool index_lines(reader *reading, size_t size)
{
    const char *next = reading->script->text;
    // A file system can pad a file with zeros after a power cut.
    while (size > 0 && !next[size - 1]) {
        size--;
    }
    if (memchr(next, 0, size)) {
        return sp_fail("%s: not an input script: it is not UTF-8 text", reading->name);
    }
    next += starts_with(next, "\xef\xbb\xbf") ? 3 : 0;
    while (*next) {
        reading->line_number++;
        size_t length = strcspn(next, "\r\n");
        if (!index_line(reading, next, length)) {
            return sp_fail("%s:%d: %s", reading->name, reading->line_number, sp_error());
        }
        next += length;
        next += *next == '\r';
        next += *next == '\n';
    }
    return reading->has_header ||
           sp_fail("%s: the script is empty; it must begin with \"" SP_SCRIPT_SIGNATURE " 1\"",
                   reading->name);
}

static int compare_lines(const void *left, const void *right)
{
    const indexed_line *a = left;
    const indexed_line *b = right;
    return a->frame != b->frame ? a->frame - b->frame : (int)a->offset - (int)b->offset;
}

// Takes over `text`, which has a zero byte after its `size`.
static sp_script *index_text(char *text, size_t size, const char *name, const sp_logger *logger)
{
    sp_script *script = sp_alloc(1, sizeof *script);
    if (!script) {
        free(text);
        return NULL;
    }
    script->text = text;
    if (!index_lines(&(reader){script, name, logger}, size)) {
        sp_script_destroy(script);
        return NULL;
    }
    if (script->lines) {
        qsort(script->lines, script->line_count, sizeof *script->lines, compare_lines);
    }
    return script;
}

sp_script *sp_script_load(const char *path, const sp_logger *logger)
{
    size_t size;
    char *text = sp_file_read(path, SP_SCRIPT_MAX_SIZE, &size);
    return text ? index_text(text, size, path, logger) : NULL;
}

sp_script *sp_script_parse(const void *data, size_t size, const char *name, const sp_logger *logger)
{
    if (size > SP_SCRIPT_MAX_SIZE) {
        sp_fail("%s: the script is larger than the limit of %d bytes", name, SP_SCRIPT_MAX_SIZE);
        return NULL;
    }
    char *text = sp_alloc(size + 1, 1);
    return text ? index_text(memcpy(text, data, size), size, name, logger) : NULL;
}

void sp_script_destroy(sp_script *script)
{
    if (script) {
        free(script->lines);
        free(script->text);
        free(script);
    }
}

int sp_script_last_frame(const sp_script *script)
{
    return script->line_count ? script->lines[script->line_count - 1].frame : -1;
}

bool sp_script_play(sp_script *script, int64_t frame, sp_input *input)
{
    while (script->played < script->line_count && script->lines[script->played].frame <= frame) {
        script->line.next = script->text + script->lines[script->played++].offset;
        int line_frame;
        sp_event event;
        if (!sp_script_line_read_event(&script->line, &line_frame, &event) ||
            !sp_input_add_event(input, &event)) {
            return false;
        }
    }
    return true;
}
