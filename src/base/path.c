#include "base/path.h"

#include "base/error.h"
#include "base/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>

#define strcasecmp _stricmp

bool sp_path_find(char *path)
{
    FILE *file = sp_file_open(path, "rb");
    return file && fclose(file) == 0;
}

bool sp_path_make_absolute(const char *path, char absolute[SP_PATH_SIZE])
{
    wchar_t given[SP_PATH_SIZE];
    wchar_t full[SP_PATH_SIZE];
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, given, SP_PATH_SIZE) ||
        !_wfullpath(full, given, SP_PATH_SIZE) ||
        !WideCharToMultiByte(CP_UTF8, 0, full, -1, absolute, SP_PATH_SIZE, NULL, NULL)) {
        return sp_fail("%s: the path is too long", path);
    }
    for (char *slash = absolute; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    return true;
}
#else
#include <dirent.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

// Respells `name`, the last part of `path`, as its folder lists it.
static bool correct_case(const char *path, char *name)
{
    char folder_path[SP_PATH_SIZE];
    snprintf(folder_path, sizeof folder_path, "%.*s.", (int)(name - path), path);
    DIR *folder = opendir(folder_path);
    if (!folder) {
        return false;
    }
    const struct dirent *entry = readdir(folder);
    while (entry && strcasecmp(entry->d_name, name) != 0) {
        entry = readdir(folder);
    }
    bool found = entry != NULL;
    if (found) {
        memcpy(name, entry->d_name, strlen(name) + 1);
    }
    closedir(folder);
    return found;
}

// A pipe or a device could block or never end, so only a regular file counts.
bool sp_path_find(char *path)
{
    struct stat status;
    for (char *name = path + strspn(path, "/"); *name; name += strspn(name, "/")) {
        char *end = name + strcspn(name, "/");
        char separator = *end;
        *end = '\0';
        bool exists = stat(path, &status) == 0 || correct_case(path, name);
        *end = separator;
        if (!exists) {
            return false;
        }
        name = end;
    }
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool sp_path_make_absolute(const char *path, char absolute[SP_PATH_SIZE])
{
    char folder[SP_PATH_SIZE] = "";
    if (path[0] != '/' && !getcwd(folder, sizeof folder)) {
        return sp_fail("%s: %s", path, strerror(errno));
    }
    path += strncmp(path, "./", 2) == 0 ? 2 : 0;
    int length = snprintf(absolute, SP_PATH_SIZE, "%s%s%s", folder, folder[0] ? "/" : "", path);
    return length < SP_PATH_SIZE || sp_fail("%s: the path is too long", path);
}
#endif

const char *sp_path_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    return name;
}

bool sp_path_ends_with(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}
