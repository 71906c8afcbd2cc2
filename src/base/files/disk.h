// All that files need of the operating system, which knows nothing of mounts. Paths are UTF-8.
// A failure sets errno, not sp_error().
#ifndef SP_BASE_FILES_DISK_H
#define SP_BASE_FILES_DISK_H

#include "base/file.h"

// `stamp`, but for `recent`, is filled in for a regular file.
sp_file_kind sp_disk_describe(const char *path, sp_file_stamp *stamp);

FILE *sp_disk_open(const char *path, const char *mode);
bool sp_disk_seek(FILE *file, uint64_t position);

// 0 unless it is a regular file.
uint64_t sp_disk_size(FILE *file);

// Leaves out "." and "..".
bool sp_disk_list(const char *path, sp_name_visitor *visit, void *user);

bool sp_disk_make_folder(const char *path);
bool sp_disk_remove(const char *path);

// These write paths from the root, with forward slashes. A real path has no links, and must exist.
bool sp_disk_absolute_path(const char *path, char absolute[SP_PATH_SIZE]);
bool sp_disk_real_path(const char *path, char real[SP_PATH_SIZE]);
bool sp_disk_program_file(char path[SP_PATH_SIZE]);
bool sp_disk_user_folder(char path[SP_PATH_SIZE]);

// A file that is being written, to take another's place. Where the system allows, it vanishes if
// the process dies.
typedef struct sp_draft {
    FILE *file;
    char target[SP_PATH_SIZE];    // With its links followed.
    char temporary[SP_PATH_SIZE]; // Empty while it has no name.
} sp_draft;

// Starts a zeroed draft. Whatever the results, the caller then closes `file` and removes
// `temporary`, where they are still set.
bool sp_disk_start_draft(sp_draft *draft, const char *path);

// Takes a flushed draft. If `durable`, waits until it is stored.
bool sp_disk_finish_draft(sp_draft *draft, bool durable);

// The lock of the mounts.
void sp_disk_lock(void);
void sp_disk_unlock(void);

#endif
