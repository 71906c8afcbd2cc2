#include "base/path.h"

#include "base/error.h"
#include "base/files/disk.h"
#include "base/memory.h"

#include <errno.h>
#include <string.h>

static int fold(char letter)
{
    return letter == '\\' ? '/' : letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool sp_path_same_letters(const char *a, const char *b, size_t length)
{
    for (size_t i = 0; i < length && (a[i] || b[i]); i++) {
        if (fold(a[i]) != fold(b[i])) {
            return false;
        }
    }
    return true;
}

bool sp_path_check(const char *path)
{
    return (path && *path) || sp_fail("the file name is empty");
}

// Windows takes these for devices, whatever their extension.
static bool is_device(const char *part)
{
    static const char NAMES[][4] = {"con", "prn", "aux", "nul", "com", "lpt"};
    size_t length = strcspn(part, "./");
    for (size_t i = 0; i < SP_COUNT_OF(NAMES); i++) {
        bool numbered = i >= 4;
        if (sp_path_same_letters(part, NAMES[i], 3) &&
            (numbered ? length == 4 && part[3] >= '1' && part[3] <= '9' : length == 3)) {
            return true;
        }
    }
    return false;
}

bool sp_path_check_portable(const char *path)
{
    if (!path || !*path) {
        return sp_fail("the name is empty");
    }
    for (const char *part = path;; part++) {
        size_t length = strcspn(part, "/");
        bool plain = length > 0 && !strchr(". ", part[length - 1]) && !is_device(part);
        for (; length > 0; length--, part++) {
            plain = plain && (unsigned char)*part >= ' ' && !strchr("\\:*?\"<>|", *part);
        }
        if (!plain) {
            return sp_fail("\"%.200s\" is not a plain name that every system allows", path);
        }
        if (!*part) {
            return true;
        }
    }
}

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
    return dot && sp_path_same_letters(dot, extension, SIZE_MAX);
}

bool sp_path_is_absolute(const char *path)
{
    return strspn(path, "/\\") == 1 ||
           (fold(path[0]) >= 'a' && fold(path[0]) <= 'z' && path[1] == ':');
}

static bool ends_going_up(const char *root, const char *end)
{
    return end - root >= 3 && strncmp(end - 3, "../", 3) == 0 &&
           (end - root == 3 || end[-4] == '/');
}

char *sp_path_shorten(char *path)
{
    char *root = path + strspn(path, "/");
    char *end = root;
    for (const char *part = root; *part;) {
        size_t length = strcspn(part, "/");
        size_t step = length + (part[length] == '/');
        if (strncmp(part, "../", 3) == 0 && end > root && !ends_going_up(root, end)) {
            do {
                end--;
            } while (end > root && end[-1] != '/');
        } else if (length > 0 && strncmp(part, "./", 2) != 0) {
            memmove(end, part, step);
            end += step;
        }
        part += step;
    }
    *end = '\0';
    return path;
}

bool sp_path_make_absolute(const char *path, char absolute[SP_PATH_SIZE])
{
    return sp_disk_absolute_path(path, absolute) ||
           sp_fail("%s: %s", path,
                   errno == ENAMETOOLONG ? "the path is too long" : strerror(errno));
}

bool sp_path_make_key(const char *path, char key[SP_PATH_SIZE])
{
    if (!sp_disk_absolute_path(path, key)) {
        return false;
    }
    size_t length = strlen(key);
    if (length + 2 > SP_PATH_SIZE) {
        errno = ENAMETOOLONG;
        return false;
    }
    if (key[length - 1] != '/') {
        memcpy(key + length, "/", 2);
    }
    sp_path_shorten(key);
    return true;
}

const char *sp_path_within(const char *key, const char *folder_key)
{
    size_t length = strlen(folder_key);
#ifdef _WIN32
    bool begins = sp_path_same_letters(key, folder_key, length);
#else
    bool begins = strncmp(key, folder_key, length) == 0;
#endif
    return begins && strncmp(key + length, "../", 3) != 0 ? key + length : NULL;
}
