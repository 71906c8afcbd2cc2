#include "base/file.h"

#include "base/error.h"
#include "base/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#define NANOSECONDS INT64_C(1000000000)

#ifdef _WIN32
#include <process.h>
#include <windows.h>

enum {
    PATH_LENGTH = 4096
};

static bool widen(const char *text, wchar_t wide[PATH_LENGTH])
{
    errno = EINVAL;
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, PATH_LENGTH) > 0;
}

static FILE *open_file(const char *path, const char *mode)
{
    wchar_t wide_path[PATH_LENGTH];
    wchar_t wide_mode[PATH_LENGTH];
    return widen(path, wide_path) && widen(mode, wide_mode) ? _wfopen(wide_path, wide_mode) : NULL;
}

static bool replace_file(const char *from, const char *to)
{
    wchar_t wide_from[PATH_LENGTH];
    wchar_t wide_to[PATH_LENGTH];
    if (!widen(from, wide_from) || !widen(to, wide_to)) {
        return false;
    }
    errno = EACCES;
    return MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING);
}

static void remove_file(const char *path)
{
    wchar_t wide[PATH_LENGTH];
    if (widen(path, wide)) {
        _wremove(wide);
    }
}

static bool is_device_or_pipe(const char *path)
{
    return _stricmp(path, "nul") == 0;
}

static uint64_t ticks_of(FILETIME time)
{
    return (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
}

static bool read_stamp(const char *path, sp_file_stamp *stamp)
{
    // Windows counts ticks of 100 nanoseconds from 1601.
    const uint64_t ticks_to_1970 = UINT64_C(116444736000000000);
    wchar_t wide[PATH_LENGTH];
    WIN32_FILE_ATTRIBUTE_DATA data;
    if (!widen(path, wide) || !GetFileAttributesExW(wide, GetFileExInfoStandard, &data) ||
        (data.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)) {
        return false;
    }
    stamp->size = (uint64_t)data.nFileSizeHigh << 32 | data.nFileSizeLow;
    stamp->identity = ticks_of(data.ftCreationTime);
    stamp->time = (int64_t)((ticks_of(data.ftLastWriteTime) - ticks_to_1970) * 100);
    return true;
}
#else
#include <unistd.h>

#define open_file fopen
#define remove_file remove

static bool replace_file(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

static bool is_device_or_pipe(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

// Unlike the time of modification, that of the last change cannot be set back by a copy.
static bool read_stamp(const char *path, sp_file_stamp *stamp)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return false;
    }
    stamp->size = (uint64_t)status.st_size;
    stamp->identity = status.st_ino;
    stamp->time = status.st_ctim.tv_sec * NANOSECONDS + status.st_ctim.tv_nsec;
    return true;
}
#endif

bool sp_file_get_stamp(const char *path, sp_file_stamp *stamp)
{
    // FAT's times are the coarsest, in steps of two seconds.
    const int64_t recent_seconds = 3;
    int64_t now = time(NULL);
    *stamp = (sp_file_stamp){0};
    if (!read_stamp(path, stamp)) {
        return false;
    }
    stamp->recent = llabs(now - stamp->time / NANOSECONDS) <= recent_seconds;
    return true;
}

bool sp_file_same_stamp(const sp_file_stamp *a, const sp_file_stamp *b)
{
    return a->size == b->size && a->identity == b->identity && a->time == b->time;
}

FILE *sp_file_open(const char *path, const char *mode)
{
    if (!path || !*path) {
        sp_fail("the file name is empty");
        return NULL;
    }
    FILE *file = open_file(path, mode);
    if (!file) {
        sp_fail("%s: %s", path, strerror(errno));
    }
    return file;
}

// Reads to the end, so that pipes work. A regular file's size is known, and is checked first.
static bool read_all(FILE *file, size_t limit, char **data, size_t *size)
{
    struct stat status;
    bool regular = fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode);
    uint64_t expected = regular ? (uint64_t)status.st_size : 0;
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

void *sp_file_read(const char *path, size_t limit, size_t *size)
{
    *size = 0;
    FILE *file = sp_file_open(path, "rb");
    if (!file) {
        return NULL;
    }
    char *data = NULL;
    if (!read_all(file, limit, &data, size)) {
        sp_fail("%s: %s", path, sp_error());
        free(data);
        data = NULL;
    }
    fclose(file);
    return data;
}

static bool write_all(const char *path, const void *data, size_t size)
{
    FILE *file = open_file(path, "wb");
    if (!file) {
        return false;
    }
    bool written = size == 0 || fwrite(data, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

bool sp_file_write(const char *path, const void *data, size_t size)
{
    if (!path || !*path) {
        return sp_fail("the file name is empty");
    }
    if (is_device_or_pipe(path)) {
        return write_all(path, data, size) || sp_fail("%s: %s", path, strerror(errno));
    }
    size_t length = strlen(path) + 32;
    char *temporary = sp_alloc(length, 1);
    if (!temporary) {
        return sp_fail("%s: %s", path, sp_error());
    }
    snprintf(temporary, length, "%s.%d.tmp", path, (int)getpid());
    bool written = write_all(temporary, data, size) && replace_file(temporary, path);
    if (!written) {
        sp_fail("%s: %s", path, strerror(errno));
        remove_file(temporary);
    }
    free(temporary);
    return written;
}
