#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/number.h"
#include "input/event.h"
#include "input/script.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct sp_recorder {
    FILE *file;
    char *path;
};

static void write_text(FILE *file, const char *text)
{
    fputs(" \"", file);
    for (; *text; text++) {
        if (*text == '"' || *text == '\\') {
            fprintf(file, "\\%c", *text);
        } else if ((unsigned char)*text < ' ') {
            fprintf(file, "\\x%02x", *text);
        } else {
            fputc(*text, file);
        }
    }
    fputc('"', file);
}

static void write_field(FILE *file, const sp_event *event, const sp_event_field *field)
{
    if (field->type == SP_FIELD_TEXT) {
        write_text(file, event->text);
        return;
    }
    double value = sp_event_get(event, field);
    if (field->names) {
        fprintf(file, " %s", sp_names_word(field->names, (int)value));
    } else if (value != 0 || !field->optional) {
        char number[SP_NUMBER_SIZE];
        sp_format_float((float)value, number);
        fprintf(file, " %s", number);
    }
}

static void write_event(FILE *file, int64_t frame, const sp_event *event)
{
    const sp_event_form *form = sp_event_form_of(event->kind);
    fprintf(file, "%lld %s", (long long)frame, form->word);
    for (const sp_event_field *const *field = form->fields; *field; field++) {
        write_field(file, event, *field);
    }
    fputc('\n', file);
}

static bool flush(const sp_recorder *recorder)
{
    return (fflush(recorder->file) == 0 && !ferror(recorder->file)) ||
           sp_fail("%s: %s", recorder->path, strerror(errno));
}

sp_recorder *sp_recorder_open(const char *path)
{
    sp_recorder *recorder = sp_alloc(1, sizeof *recorder);
    if (!recorder) {
        return NULL;
    }
    recorder->path = sp_copy_text(path);
    recorder->file = recorder->path ? sp_file_open(path, "wb") : NULL;
    if (recorder->file) {
        fprintf(recorder->file, SP_SCRIPT_SIGNATURE " %d\n" SP_SCRIPT_RECORDING_MARK "\n",
                SP_SCRIPT_VERSION);
    }
    if (!recorder->file || !flush(recorder)) {
        sp_recorder_close(recorder, -1);
        return NULL;
    }
    return recorder;
}

static bool has_room(const sp_recorder *recorder, int64_t frame)
{
    // The margin leaves room for this frame, so that what is written can still be replayed.
    if (frame >= SP_SCRIPT_MAX_FRAME || ftell(recorder->file) > SP_SCRIPT_MAX_SIZE - (1 << 20)) {
        return sp_fail("%s: the recording has reached the limit of %d MiB or %d frames",
                       recorder->path, SP_SCRIPT_MAX_SIZE >> 20, SP_SCRIPT_MAX_FRAME);
    }
    return true;
}

bool sp_recorder_write(sp_recorder *recorder, int64_t frame, const sp_input *input)
{
    if (!has_room(recorder, frame)) {
        return false;
    }
    for (int i = 0; sp_input_event(input, i); i++) {
        const sp_event *event = sp_input_event(input, i);
        // The recording of a replay ends where the new run does.
        if (event->kind != SP_EVENT_END) {
            write_event(recorder->file, frame, event);
        }
    }
    return flush(recorder);
}

bool sp_recorder_write_clipboard(sp_recorder *recorder, int64_t frame, const char *text)
{
    size_t rest = strlen(text);
    do {
        if (!has_room(recorder, frame)) {
            return false;
        }
        char piece[SP_EVENT_TEXT_SIZE];
        size_t length = rest < sizeof piece ? rest : sizeof piece - 1;
        while (sp_is_continuation_byte(text[length])) {
            length--;
        }
        memcpy(piece, text, length);
        piece[length] = 0;
        write_event(recorder->file, frame, &(sp_event){SP_EVENT_CLIPBOARD, .text = piece});
        text += length;
        rest -= length;
    } while (rest > 0);
    return flush(recorder);
}

bool sp_recorder_close(sp_recorder *recorder, int64_t last_frame)
{
    if (!recorder) {
        return true;
    }
    bool written = true;
    if (last_frame >= 0) {
        write_event(recorder->file, last_frame, &(sp_event){.kind = SP_EVENT_END});
        written = flush(recorder);
    }
    if (recorder->file) {
        fclose(recorder->file);
    }
    free(recorder->path);
    free(recorder);
    return written;
}
