#include "base/files/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

typedef wchar_t wide_path[SP_PATH_SIZE];

static bool widen(const char *text, wide_path wide)
{
    errno = EINVAL;
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, SP_PATH_SIZE) > 0;
}

static bool narrow(const wchar_t *wide, char path[SP_PATH_SIZE])
{
    errno = ENAMETOOLONG;
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, SP_PATH_SIZE, NULL, NULL)) {
        return false;
    }
    for (char *slash = path; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    return true;
}

// Returns `ok`, and gives errno the nearest thing to Windows' last error.
static bool check(bool ok)
{
    if (!ok) {
        DWORD error = GetLastError();
        errno = error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND       ? ENOENT
                : error == ERROR_FILE_EXISTS || error == ERROR_ALREADY_EXISTS        ? EEXIST
                : error == ERROR_DISK_FULL                                           ? ENOSPC
                : error == ERROR_INVALID_NAME || error == ERROR_FILENAME_EXCED_RANGE ? EINVAL
                                                                                     : EACCES;
    }
    return ok;
}

// --- Files and folders ---

static uint64_t ticks_of(FILETIME time)
{
    return (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
}

sp_file_kind sp_disk_describe(const char *path, sp_file_stamp *stamp)
{
    // Windows counts ticks of 100 nanoseconds from 1601.
    const uint64_t ticks_to_1970 = UINT64_C(116444736000000000);
    wide_path wide;
    WIN32_FILE_ATTRIBUTE_DATA data;
    if (_stricmp(path, "nul") == 0) {
        return SP_FILE_SPECIAL;
    }
    if (!widen(path, wide) || !check(GetFileAttributesExW(wide, GetFileExInfoStandard, &data))) {
        return SP_FILE_ABSENT;
    }
    if (data.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
        return SP_FILE_FOLDER;
    }
    stamp->size = (uint64_t)data.nFileSizeHigh << 32 | data.nFileSizeLow;
    stamp->identity = ticks_of(data.ftCreationTime);
    stamp->time = (int64_t)((ticks_of(data.ftLastWriteTime) - ticks_to_1970) * 100);
    return SP_FILE_REGULAR;
}

FILE *sp_disk_open(const char *path, const char *mode)
{
    wide_path wide;
    wide_path wide_mode;
    return widen(path, wide) && widen(mode, wide_mode) ? _wfopen(wide, wide_mode) : NULL;
}

bool sp_disk_seek(FILE *file, uint64_t position)
{
    return _fseeki64(file, (int64_t)position, SEEK_SET) == 0;
}

static HANDLE handle_of(FILE *file)
{
    return (HANDLE)_get_osfhandle(_fileno(file));
}

uint64_t sp_disk_size(FILE *file)
{
    LARGE_INTEGER size;
    HANDLE handle = handle_of(file);
    bool regular = GetFileType(handle) == FILE_TYPE_DISK && GetFileSizeEx(handle, &size);
    return regular ? (uint64_t)size.QuadPart : 0;
}

bool sp_disk_list(const char *path, sp_name_visitor *visit, void *user)
{
    char name[SP_PATH_SIZE];
    wide_path pattern;
    errno = ENAMETOOLONG;
    if (snprintf(name, sizeof name, "%s/*", path) >= SP_PATH_SIZE || !widen(name, pattern)) {
        return false;
    }
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern, &entry);
    if (!check(search != INVALID_HANDLE_VALUE)) {
        return false;
    }
    do {
        if (narrow(entry.cFileName, name) && strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
            visit(user, name, strlen(name));
        }
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return true;
}

bool sp_disk_make_folder(const char *path)
{
    wide_path wide;
    return widen(path, wide) && check(CreateDirectoryW(wide, NULL));
}

bool sp_disk_remove(const char *path)
{
    wide_path wide;
    return widen(path, wide) && check(DeleteFileW(wide));
}

// --- Places ---

bool sp_disk_absolute_path(const char *path, char absolute[SP_PATH_SIZE])
{
    wide_path given;
    wide_path full;
    return widen(path, given) && _wfullpath(full, given, SP_PATH_SIZE) && narrow(full, absolute);
}

bool sp_disk_real_path(const char *path, char real[SP_PATH_SIZE])
{
    wide_path wide;
    if (!widen(path, wide)) {
        return false;
    }
    HANDLE file = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (!check(file != INVALID_HANDLE_VALUE)) {
        return false;
    }
    DWORD length = GetFinalPathNameByHandleW(file, wide, SP_PATH_SIZE, 0);
    CloseHandle(file);
    if (!check(length > 4 && length < SP_PATH_SIZE)) {
        return false;
    }
    // It is \\?\C:\folder, or \\?\UNC\server\folder.
    bool remote = wcsncmp(wide + 4, L"UNC\\", 4) == 0;
    if (remote) {
        wide[6] = L'\\';
    }
    return narrow(wide + (remote ? 6 : 4), real);
}

bool sp_disk_program_file(char path[SP_PATH_SIZE])
{
    wide_path wide;
    DWORD length = GetModuleFileNameW(NULL, wide, SP_PATH_SIZE);
    return check(length > 0 && length < SP_PATH_SIZE) && narrow(wide, path);
}

bool sp_disk_user_folder(char path[SP_PATH_SIZE])
{
    const wchar_t *folder = _wgetenv(L"APPDATA");
    errno = ENOENT;
    return folder && folder[0] && narrow(folder, path);
}

// --- Drafts ---

static bool set_deleted_on_close(HANDLE file, bool deleted)
{
    FILE_DISPOSITION_INFO disposition = {deleted};
    return SetFileInformationByHandle(file, FileDispositionInfo, &disposition, sizeof disposition);
}

static HANDLE create_temporary(sp_draft *draft)
{
    int folder = (int)(sp_path_name(draft->target) - draft->target);
    HANDLE file = INVALID_HANDLE_VALUE;
    // A name that is waiting to be deleted is refused, rather than said to exist.
    errno = EEXIST;
    for (int attempt = 0;
         file == INVALID_HANDLE_VALUE && (errno == EEXIST || errno == EACCES) && attempt < 100;
         attempt++) {
        wide_path wide;
        errno = ENAMETOOLONG;
        if (snprintf(draft->temporary, SP_PATH_SIZE, "%.*s.southpaw-%lu-%d.tmp", folder,
                     draft->target, GetCurrentThreadId(), attempt) < SP_PATH_SIZE &&
            widen(draft->temporary, wide)) {
            file = CreateFileW(wide, GENERIC_WRITE | DELETE, 0, NULL, CREATE_NEW, 0, NULL);
            check(file != INVALID_HANDLE_VALUE);
        }
    }
    return file;
}

bool sp_disk_start_draft(sp_draft *draft, const char *path)
{
    if (!sp_disk_real_path(path, draft->target) && !sp_disk_absolute_path(path, draft->target)) {
        return false;
    }
    HANDLE file = create_temporary(draft);
    if (file == INVALID_HANDLE_VALUE) {
        draft->temporary[0] = '\0';
        return false;
    }
    set_deleted_on_close(file, true);
    int descriptor = _open_osfhandle((intptr_t)file, _O_WRONLY | _O_BINARY);
    if (descriptor < 0) {
        CloseHandle(file);
        return false;
    }
    draft->file = _fdopen(descriptor, "wb");
    if (!draft->file) {
        _close(descriptor);
    }
    return draft->file != NULL;
}

bool sp_disk_finish_draft(sp_draft *draft, bool durable)
{
    FILE *file = draft->file;
    if (durable && !check(FlushFileBuffers(handle_of(file)))) {
        return false;
    }
    set_deleted_on_close(handle_of(file), false);
    draft->file = NULL;
    wide_path from;
    wide_path to;
    DWORD flags = MOVEFILE_REPLACE_EXISTING | (durable ? MOVEFILE_WRITE_THROUGH : 0);
    if (fclose(file) != 0 || !widen(draft->temporary, from) || !widen(draft->target, to) ||
        !check(MoveFileExW(from, to, flags))) {
        return false;
    }
    draft->temporary[0] = '\0';
    return true;
}

// --- The lock ---

static SRWLOCK lock = SRWLOCK_INIT;

void sp_disk_lock(void)
{
    AcquireSRWLockExclusive(&lock);
}

void sp_disk_unlock(void)
{
    ReleaseSRWLockExclusive(&lock);
}
