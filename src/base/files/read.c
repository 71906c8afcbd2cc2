// Reading files, whole or in parts.
#include "base/error.h"
#include "base/files/disk.h"
#include "base/files/mounts.h"
#include "base/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

sp_file_kind sp_file_kind_of(const char *path)
{
    sp_file_stamp stamp;
    return sp_mounts_describe(path, &stamp);
}

bool sp_file_get_stamp(const char *path, sp_file_stamp *stamp)
{
    // FAT's times are the coarsest, in steps of two seconds.
    const int64_t recent_seconds = 3;
    int64_t now = time(NULL);
    if (sp_mounts_describe(path, stamp) != SP_FILE_REGULAR) {
        return false;
    }
    stamp->recent = llabs(now - stamp->time / SP_NANOSECONDS) <= recent_seconds;
    return true;
}

bool sp_file_same_stamp(const sp_file_stamp *a, const sp_file_stamp *b)
{
    return a->size == b->size && a->identity == b->identity && a->time == b->time;
}

static bool open_named(const char *path, size_t limit, sp_opened_file *opened)
{
    return sp_path_check(path) &&
           (sp_mounts_open(path, limit, opened) || sp_fail("%s: %s", path, sp_error()));
}

// --- Whole files ---

// Reads to the end, so that pipes work. A regular file's size is known, and is checked first.
static bool read_all(FILE *file, size_t limit, char **data, size_t *size)
{
    uint64_t expected = sp_disk_size(file);
    size_t capacity = 0;
    while (expected <= limit) {
        if (!SP_RESERVE(*data, capacity, (size_t)expected + 4096)) {
            return false;
        }
        *size += fread(*data + *size, 1, capacity - 1 - *size, file);
        if (ferror(file)) {
            return sp_fail("%s", strerror(errno));
        }
        if (feof(file) && *size <= limit) {
            (*data)[*size] = 0;
            return true;
        }
        expected = *size;
    }
    return sp_fail("the file is larger than the limit of %zu bytes", limit);
}

static void *read_and_close(FILE *file, const char *path, size_t limit, size_t *size)
{
    char *data = NULL;
    if (!read_all(file, limit, &data, size)) {
        sp_fail("%s: %s", path, sp_error());
        free(data);
        data = NULL;
        *size = 0;
    }
    fclose(file);
    return data;
}

void *sp_file_read(const char *path, size_t limit, size_t *size)
{
    sp_opened_file opened = {0};
    bool found = open_named(path, limit, &opened);
    *size = opened.size;
    return found && opened.file ? read_and_close(opened.file, path, limit, size) : opened.bytes;
}

void *sp_file_read_from_disk(const char *path, size_t limit, size_t *size)
{
    *size = 0;
    FILE *file = sp_file_open(path, "rb");
    return file ? read_and_close(file, path, limit, size) : NULL;
}

// --- Parts ---

struct sp_file_reader {
    sp_opened_file opened;
    uint64_t size;
    uint64_t position;
    char path[];
};

sp_file_reader *sp_file_reader_open(const char *path)
{
    if (!sp_path_check(path)) {
        return NULL;
    }
    if (sp_file_kind_of(path) == SP_FILE_SPECIAL) {
        sp_fail("%s: a pipe or a device cannot be read in parts", path);
        return NULL;
    }
    size_t path_size = strlen(path) + 1;
    sp_file_reader *reader = sp_alloc(1, sizeof *reader + path_size);
    if (!reader || !open_named(path, SP_MAX_FILE_SIZE, &reader->opened)) {
        free(reader);
        return NULL;
    }
    memcpy(reader->path, path, path_size);
    reader->size = reader->opened.file ? sp_disk_size(reader->opened.file) : reader->opened.size;
    return reader;
}

void sp_file_reader_close(sp_file_reader *reader)
{
    if (!reader) {
        return;
    }
    if (reader->opened.file) {
        fclose(reader->opened.file);
    }
    free(reader->opened.bytes);
    free(reader);
}

uint64_t sp_file_reader_size(const sp_file_reader *reader)
{
    return reader->size;
}

uint64_t sp_file_reader_tell(const sp_file_reader *reader)
{
    return reader->position;
}

bool sp_file_reader_seek(sp_file_reader *reader, uint64_t position)
{
    if (position > reader->size) {
        return sp_fail("%s: the file ends too soon", reader->path);
    }
    if (reader->opened.file && !sp_disk_seek(reader->opened.file, position)) {
        return sp_fail("%s: %s", reader->path, strerror(errno));
    }
    reader->position = position;
    return true;
}

bool sp_file_reader_read(sp_file_reader *reader, void *data, size_t size, size_t *count)
{
    FILE *file = reader->opened.file;
    uint64_t left = reader->size - reader->position;
    size_t wanted = size < left ? size : (size_t)left;
    *count = wanted;
    if (wanted && file) {
        *count = fread(data, 1, wanted, file);
    } else if (wanted) {
        memcpy(data, reader->opened.bytes + reader->position, wanted);
    }
    reader->position += *count;
    return *count == wanted ||
           sp_fail("%s: %s", reader->path,
                   ferror(file) ? strerror(errno) : "the file was cut short while it was open");
}
