// Paths as another system may have written them.
#ifndef SP_BASE_PATH_H
#define SP_BASE_PATH_H

#include <southpaw/files.h>

enum {
    SP_PATH_SIZE = SP_MAX_PATH_SIZE
};

// Fails for NULL or an empty path.
bool sp_path_check(const char *path);

// Fails unless it is a relative path, with no "..", that means the same on every system.
bool sp_path_check_portable(const char *path);

// What follows the last slash or backslash.
const char *sp_path_name(const char *path);

// Whether the first `length` bytes of two paths, or all of shorter ones, differ only in the case of
// ASCII letters and in the kind of their slashes.
bool sp_path_same_letters(const char *a, const char *b, size_t length);

// Whether a path ends in `extension`, such as ".obj", in any letter case.
bool sp_path_ends_with(const char *path, const char *extension);

// Whether it begins with a drive's letter, or with one slash. Two name another machine on Windows.
bool sp_path_is_absolute(const char *path);

// Removes each "./" and "folder/../" from a path with forward slashes, and returns it.
char *sp_path_shorten(char *path);

// Finds a regular file in any letter case, and respells `path`, which has forward slashes, as its
// folders list it.
bool sp_path_find(char *path);

// Writes a path from the root, with forward slashes. The file need not exist.
bool sp_path_make_absolute(const char *path, char absolute[SP_PATH_SIZE]);

// The same, shortened and ending in a slash, so that paths can be compared. A failure sets errno.
bool sp_path_make_key(const char *path, char key[SP_PATH_SIZE]);

// What follows the key of a folder in another key; NULL if that is neither the folder nor in it.
const char *sp_path_within(const char *key, const char *folder_key);

#endif
