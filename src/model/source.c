#include "model/source.h"

#include "base/file.h"
#include "model/paths.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void sp_model_warn(const sp_model_source *source, const char *format, ...)
{
    char message[SP_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    sp_log(&source->desc.logger, SP_LOG_WARNING, "%s: %s", source->path, message);
}

// As on disk, the whole name is tried before its last part alone.
const sp_model_file *sp_model_given_file(const sp_model_source *source, const char *name)
{
    const sp_model_file *respelled = NULL;
    const sp_model_file *namesake = NULL;
    for (const sp_model_file *file = source->desc.files; file && file->name; file++) {
        if (!file->data) {
            continue;
        }
        if (strcmp(file->name, name) == 0) {
            return file;
        }
        if (!respelled && sp_path_means(name, file->name)) {
            respelled = file;
        }
        if (!namesake && sp_path_means(sp_path_name(name), file->name)) {
            namesake = file;
        }
    }
    return respelled ? respelled : namesake;
}

bool sp_model_has_part(const sp_model_source *source, const char *name)
{
    char path[SP_PATH_SIZE];
    return sp_model_given_file(source, name) ||
           sp_path_find_part(source, name, path) == SP_FILE_FOUND;
}

void sp_model_warn_if_outside(const sp_model_source *source, const char *name)
{
    char path[SP_PATH_SIZE];
    if (source->desc.confined && sp_path_find_part(source, name, path) == SP_FILE_OUTSIDE) {
        sp_file_report_finding(SP_FILE_OUTSIDE, name);
        sp_model_warn(source, "%s", sp_error());
    }
}

const char *sp_model_read_part(const sp_model_source *source, const char *name, sp_arena *arena,
                               size_t *size)
{
    const sp_model_file *given = sp_model_given_file(source, name);
    if (given) {
        *size = given->size;
        return sp_arena_copy(arena, given->data, given->size);
    }
    char path[SP_PATH_SIZE];
    if (!sp_file_report_finding(sp_path_find_part(source, name, path), name)) {
        return NULL;
    }
    void *bytes = sp_file_read(path, SP_MAX_MODEL_FILE_SIZE, size);
    const char *copy = bytes ? sp_arena_copy(arena, bytes, *size) : NULL;
    free(bytes);
    return copy;
}
