// Finding a file by a name that was written on another machine.
#include "base/error.h"
#include "base/files/mounts.h"

#include <string.h>

typedef struct respelling {
    char *name;
    size_t length;
    bool found;
} respelling;

// Of several spellings the least is taken, so that the order of a listing does not matter.
static void consider(void *user, const char *name, size_t length)
{
    respelling *wanted = user;
    if (length == wanted->length && sp_path_same_letters(name, wanted->name, length) &&
        (!wanted->found || memcmp(name, wanted->name, length) < 0)) {
        memcpy(wanted->name, name, length);
        wanted->found = true;
    }
}

// Respells `name`, the last part of `path`, as its folder lists it.
static bool correct_case(const char *path, char *name)
{
    char folder[SP_PATH_SIZE];
    respelling wanted = {name, strlen(name)};
    if (snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path) < SP_PATH_SIZE) {
        sp_file_list(folder, consider, &wanted);
    }
    return wanted.found;
}

// A pipe or a device could block or never end, so only a regular file counts.
bool sp_path_find(char *path)
{
    sp_file_kind kind = sp_file_kind_of(path);
    if (kind != SP_FILE_ABSENT) {
        return kind == SP_FILE_REGULAR;
    }
    for (char *name = path + strspn(path, "/"); *name; name += strspn(name, "/")) {
        char *end = name + strcspn(name, "/");
        char separator = *end;
        *end = '\0';
        bool exists = sp_file_kind_of(path) != SP_FILE_ABSENT || correct_case(path, name);
        *end = separator;
        if (!exists) {
            return false;
        }
        name = end;
    }
    return sp_file_kind_of(path) == SP_FILE_REGULAR;
}

// Writes the path of `name`, with forward slashes, in the folder of `file`.
static bool join(const char *file, const char *name, char path[SP_PATH_SIZE])
{
    int folder = (int)(sp_path_name(file) - file);
    if (snprintf(path, SP_PATH_SIZE, "%.*s%s", folder, file, name) >= SP_PATH_SIZE) {
        return false;
    }
    for (char *slash = path + folder; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    return true;
}

static bool is_spelled_inside(const char *path, const char *folder)
{
    char key[SP_PATH_SIZE];
    char folder_key[SP_PATH_SIZE];
    return sp_path_make_key(path, key) && sp_path_make_key(folder, folder_key) &&
           sp_path_within(key, folder_key);
}

// The spelling is judged before the disk is asked, so a path that leads out is never even probed.
sp_file_finding sp_file_find_beside(const char *file, const char *name, const char *confined_to,
                                    char found[SP_PATH_SIZE])
{
    char bound[SP_PATH_SIZE];
    if (!*name || !join(file, name, found)) {
        return SP_FILE_NOT_FOUND;
    }
    if (confined_to && !(join(confined_to, ".", bound) && is_spelled_inside(found, bound))) {
        return SP_FILE_OUTSIDE;
    }
    if (!sp_path_find(found)) {
        return SP_FILE_NOT_FOUND;
    }
    bool escapes = confined_to && !sp_mounts_really_inside(found, bound);
    return escapes ? SP_FILE_OUTSIDE : SP_FILE_FOUND;
}

bool sp_file_report_finding(sp_file_finding finding, const char *name)
{
    return finding == SP_FILE_FOUND ||
           sp_fail("\"%.1000s\" %s", name,
                   finding == SP_FILE_OUTSIDE ? "is outside the folder that the file is confined to"
                                              : "was not found");
}

bool sp_file_find_named(const char *naming_file, const char *name, const char *confined_to,
                        char found[SP_PATH_SIZE])
{
    // Two leading slashes name another machine on Windows, and are not followed.
    bool remote = strspn(name, "/\\") > 1;
    bool absolute = sp_path_is_absolute(name);
    sp_file_finding finding =
        remote ? SP_FILE_NOT_FOUND
               : sp_file_find_beside(absolute ? "" : naming_file, name, confined_to, found);
    if (finding != SP_FILE_FOUND && (remote || absolute)) {
        sp_file_finding second =
            sp_file_find_beside(naming_file, sp_path_name(name), confined_to, found);
        finding = second > finding ? second : finding;
    }
    return sp_file_report_finding(finding, name);
}
