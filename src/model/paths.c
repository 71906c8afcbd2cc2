#include "model/paths.h"

#include "base/file.h"
#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define strcasecmp _stricmp

static bool find_ignoring_case(char *path)
{
    FILE *file = sp_file_open(path, "rb");
    return file && fclose(file) == 0;
}
#else
#include <dirent.h>
#include <strings.h>
#include <sys/stat.h>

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
static bool find_ignoring_case(char *path)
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

static bool is_escape(const char *text)
{
    return text[0] == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]);
}

// Appends `written` to the first `length` bytes of `path`, and looks for the result.
static bool try_spelling(char *path, size_t length, const char *written, bool unescape)
{
    for (; *written && length + 1 < SP_PATH_SIZE; written++) {
        char letter = (char)(*written == '\\' ? '/' : *written);
        if (unescape && is_escape(written)) {
            letter = (char)strtol((char[]){written[1], written[2], '\0'}, NULL, 16);
            written += 2;
        }
        path[length++] = letter;
    }
    path[length] = '\0';
    return !*written && find_ignoring_case(path);
}

static bool find_in(const char *folder, size_t length, const char *written, char *found)
{
    if (length >= SP_PATH_SIZE) {
        return false;
    }
    memcpy(found, folder, length);
    return try_spelling(found, length, written, false) ||
           try_spelling(found, length, written, true);
}

static size_t folder_length_of(const char *path)
{
    return (size_t)(sp_path_name(path) - path);
}

bool sp_path_resolve(const char *model_path, const char *written, char found[SP_PATH_SIZE])
{
    size_t length = folder_length_of(model_path);
    length = strncmp(written, model_path, length) == 0 ? length : 0;
    return find_in(written, length, written + length, found);
}

// Two leading slashes name another machine on Windows, and are not followed.
static bool is_absolute(const char *path)
{
    return strspn(path, "/\\") == 1 || (isalpha((unsigned char)path[0]) && path[1] == ':');
}

bool sp_path_find_texture(const char *model_path, const char *written, char found[SP_PATH_SIZE])
{
    if (is_absolute(written) && find_in("", 0, written, found)) {
        return true;
    }
    const char *name = sp_path_name(written);
    const char *const places[][2] = {
        {"", written + strspn(written, "/\\")},
        {"", name},
        {"textures/", name},
        {"../textures/", name},
    };
    for (size_t i = 0; i < SP_COUNT_OF(places); i++) {
        char relative[SP_PATH_SIZE];
        snprintf(relative, sizeof relative, "%s%s", places[i][0], places[i][1]);
        if (find_in(model_path, folder_length_of(model_path), relative, found)) {
            return true;
        }
    }
    return false;
}
