// Writing files whole or not at all.
#include "base/error.h"
#include "base/files/disk.h"
#include "base/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct sp_file_writer {
    sp_draft draft;
    bool direct; // To a pipe or a device, which cannot be replaced.
    int error;   // The errno of the first failure.
    uint64_t size;
    char path[];
};

FILE *sp_file_open(const char *path, const char *mode)
{
    if (!sp_path_check(path)) {
        return NULL;
    }
    FILE *file = sp_disk_open(path, mode);
    if (!file) {
        sp_fail("%s: %s", path, strerror(errno));
    }
    return file;
}

// Takes the result of a step, and tells whether all so far have succeeded.
static bool note(sp_file_writer *writer, bool ok)
{
    if (!ok && !writer->error) {
        writer->error = errno ? errno : EIO;
    }
    return !writer->error || sp_fail("%s: %s", writer->path, strerror(writer->error));
}

static bool start(sp_file_writer *writer)
{
    sp_file_kind kind = sp_disk_describe(writer->path, &(sp_file_stamp){0});
    if (kind == SP_FILE_FOLDER) {
        errno = EISDIR;
        return false;
    }
    writer->direct = kind == SP_FILE_SPECIAL;
    if (writer->direct) {
        writer->draft.file = sp_disk_open(writer->path, "wb");
        return writer->draft.file != NULL;
    }
    return sp_disk_start_draft(&writer->draft, writer->path);
}

sp_file_writer *sp_file_writer_open(const char *path)
{
    if (!sp_path_check(path)) {
        return NULL;
    }
    size_t path_size = strlen(path) + 1;
    sp_file_writer *writer = sp_alloc(1, sizeof *writer + path_size);
    if (!writer) {
        sp_fail("%s: %s", path, sp_error());
        return NULL;
    }
    memcpy(writer->path, path, path_size);
    if (!note(writer, start(writer))) {
        sp_file_writer_discard(writer);
        return NULL;
    }
    return writer;
}

static bool put(const sp_file_writer *writer, const void *data, size_t size)
{
    return !writer->error && (size == 0 || fwrite(data, 1, size, writer->draft.file) == size);
}

bool sp_file_writer_write(sp_file_writer *writer, const void *data, size_t size)
{
    writer->size += size;
    return note(writer, put(writer, data, size));
}

bool sp_file_writer_patch(sp_file_writer *writer, uint64_t position, const void *data, size_t size)
{
    FILE *file = writer->draft.file;
    errno = EINVAL;
    return note(writer, position <= writer->size && size <= writer->size - position &&
                            sp_disk_seek(file, position) && put(writer, data, size) &&
                            sp_disk_seek(file, writer->size));
}

static bool finish(sp_file_writer *writer, bool durable)
{
    bool finished =
        note(writer, !writer->error && fflush(writer->draft.file) == 0 &&
                         (writer->direct || sp_disk_finish_draft(&writer->draft, durable)));
    sp_file_writer_discard(writer);
    return finished;
}

bool sp_file_writer_commit(sp_file_writer *writer)
{
    return finish(writer, false);
}

void sp_file_writer_discard(sp_file_writer *writer)
{
    if (!writer) {
        return;
    }
    if (writer->draft.file) {
        fclose(writer->draft.file);
    }
    if (writer->draft.temporary[0]) {
        sp_disk_remove(writer->draft.temporary);
    }
    free(writer);
}

static bool write_whole(const char *path, const void *data, size_t size, bool durable)
{
    sp_file_writer *writer = sp_file_writer_open(path);
    if (!writer) {
        return false;
    }
    sp_file_writer_write(writer, data, size);
    return finish(writer, durable);
}

bool sp_file_write(const char *path, const void *data, size_t size)
{
    return write_whole(path, data, size, false);
}

static bool is_folder(const char *path)
{
    return sp_disk_describe(path, &(sp_file_stamp){0}) == SP_FILE_FOLDER;
}

// It goes from the inside out, since the start of a path, such as "//server", may be no folder.
static bool make_folder(char *path)
{
    if (!*path || is_folder(path)) {
        return true;
    }
    size_t name = (size_t)(sp_path_name(path) - path);
    if (name > 0) {
        char separator = path[name - 1];
        path[name - 1] = '\0';
        bool made = make_folder(path);
        path[name - 1] = separator;
        if (!made) {
            return false;
        }
    }
    if (sp_disk_make_folder(path)) {
        return true;
    }
    int error = errno == EEXIST ? ENOTDIR : errno;
    return is_folder(path) || sp_fail("%s: %s", path, strerror(error));
}

bool sp_file_make_folders(const char *path, size_t length)
{
    char folder[SP_PATH_SIZE];
    if (length >= sizeof folder) {
        return sp_fail("%.200s...: the path is too long", path);
    }
    memcpy(folder, path, length);
    folder[length] = '\0';
    return make_folder(folder);
}

bool sp_file_save(const char *path, const void *data, size_t size)
{
    if (!sp_path_check(path)) {
        return false;
    }
    if (!data && size) {
        return sp_fail("%s: the data is NULL", path);
    }
    return sp_file_make_folders(path, (size_t)(sp_path_name(path) - path)) &&
           write_whole(path, data, size, true);
}
