#include "model/paths.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    return !*written && sp_path_find(path);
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
