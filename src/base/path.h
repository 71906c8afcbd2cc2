// Paths as another system may have written them.
#ifndef SP_BASE_PATH_H
#define SP_BASE_PATH_H

#include <southpaw/base.h>

enum {
    SP_PATH_SIZE = 4096
};

// What follows the last slash or backslash.
const char *sp_path_name(const char *path);

// Whether a path ends in `extension`, such as ".obj", in any letter case.
bool sp_path_ends_with(const char *path, const char *extension);

// Finds a regular file in any letter case, and respells `path`, which has forward slashes, as its
// folders list it.
bool sp_path_find(char *path);

// Writes a path from the root, with forward slashes. The file need not exist.
bool sp_path_make_absolute(const char *path, char absolute[SP_PATH_SIZE]);

#endif
