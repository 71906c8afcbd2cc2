#include "model/paths.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_escape(const char *text)
{
    return text[0] == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]);
}

// Takes one letter from the front of a path.
static char take_letter(const char **written, bool unescape)
{
    const char *text = *written;
    if (unescape && is_escape(text)) {
        *written += 3;
        return (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
    }
    ++*written;
    return (char)(*text == '\\' ? '/' : *text);
}

static int small_letter(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool sp_path_means(const char *written, const char *plain)
{
    written += strncmp(written, "./", 2) == 0 ? 2 : 0;
    while (*written && *plain) {
        if (small_letter(take_letter(&written, true)) != small_letter(take_letter(&plain, false))) {
            return false;
        }
    }
    return !*written && !*plain;
}

// Appends `written` to the first `length` bytes of `path`, and looks for the result.
static bool try_spelling(char *path, size_t length, const char *written, bool unescape)
{
    while (*written && length + 1 < SP_PATH_SIZE) {
        path[length++] = take_letter(&written, unescape);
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

static bool find_near(const char *model_path, const char *folder, const char *name, char *found)
{
    char relative[SP_PATH_SIZE];
    snprintf(relative, sizeof relative, "%s%s", folder, name);
    return find_in(model_path, folder_length_of(model_path), relative, found);
}

bool sp_path_find_part(const char *model_path, const char *written, char found[SP_PATH_SIZE])
{
    return (is_absolute(written) && find_in("", 0, written, found)) ||
           find_near(model_path, "", written + strspn(written, "/\\"), found) ||
           find_near(model_path, "", sp_path_name(written), found);
}

bool sp_path_find_texture(const char *model_path, const char *written, char found[SP_PATH_SIZE])
{
    return sp_path_find_part(model_path, written, found) ||
           find_near(model_path, "textures/", sp_path_name(written), found) ||
           find_near(model_path, "../textures/", sp_path_name(written), found);
}
