// The table of mounts, and where a path leads through it. All of these take its lock.
#ifndef SP_BASE_FILES_MOUNTS_H
#define SP_BASE_FILES_MOUNTS_H

#include "base/file.h"

// Packed files. A name has forward slashes and none at its ends; the top folder's is empty. These
// are called with the lock held. Through them, a program that mounts nothing links no unpacker.
typedef struct sp_archive sp_archive;
struct sp_archive {
    sp_file_kind (*describe)(const sp_archive *archive, const char *name, sp_file_stamp *stamp);
    void (*list)(const sp_archive *archive, const char *name, sp_name_visitor *visit, void *user);
    // For a regular file; as sp_file_read(), but the error leaves out the path.
    void *(*unpack)(sp_archive *archive, const char *name, size_t limit, size_t *size);
    void (*close)(sp_archive *archive);
};

struct sp_mount {
    sp_mount *older;
    sp_archive *archive;       // NULL for a folder.
    char folder[SP_PATH_SIZE]; // This and the next are as sp_path_make_key() writes them.
    char at[SP_PATH_SIZE];
};

void sp_mounts_add(sp_mount *mount);

// False if it is not in the table.
bool sp_mounts_remove(sp_mount *mount);

// Zeroes `stamp`, and fills it in, but for `recent`, for a regular file.
sp_file_kind sp_mounts_describe(const char *path, sp_file_stamp *stamp);

// An open file on disk, or all the bytes of a packed one.
typedef struct sp_opened_file {
    FILE *file;
    char *bytes;
    size_t size;
} sp_opened_file;

// `limit` is for a packed file. The error leaves out the path.
bool sp_mounts_open(const char *path, size_t limit, sp_opened_file *opened);

// Whether a file, whose key begins with the key of `folder`, is still in it once links are
// followed.
bool sp_mounts_really_inside(const char *path, const char *folder);

#endif
