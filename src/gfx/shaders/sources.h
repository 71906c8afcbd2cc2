// The files that a device's shaders come from, and what each holds now.
#ifndef SP_GFX_SHADERS_SOURCES_H
#define SP_GFX_SHADERS_SOURCES_H

#include "base/file.h"
#include "base/pool.h"

// An item of a pool. Shaders share them, so that all see a save in the same frame.
typedef struct sp_watched_file {
    char *path;
    size_t users;
    bool readable;
    uint64_t hash;
    bool settled; // `stamp` would differ after any write since the file was read.
    sp_file_stamp stamp;
} sp_watched_file;

// A file as one attempt to compile found it.
typedef struct sp_dependency {
    uint64_t file; // An id in the pool.
    bool found;
    uint64_t hash;
    bool edited; // The last good shader came from other contents.
} sp_dependency;

// Zero is empty.
typedef struct sp_dependencies {
    sp_dependency *items;
    size_t count;
    size_t capacity;
} sp_dependencies;

// Brings every file's hash up to date.
void sp_poll_files(sp_pool *files);

// Adds a dependency on a path, unless there is one. A NULL `hash` means that it was not found.
bool sp_depend_on(sp_pool *files, sp_dependencies *list, const char *path, const uint64_t *hash,
                  bool edited);

// Adds one on whatever the path holds now, for a file that a failed attempt did not reach.
bool sp_depend_on_present(sp_pool *files, sp_dependencies *list, const char *path,
                          uint64_t good_hash);

void sp_dependencies_free(sp_pool *files, sp_dependencies *list);

// Whether some file holds other contents than were found. One that has gone does not count.
bool sp_dependencies_changed(const sp_pool *files, const sp_dependencies *list);

// Whether one edited file is in both lists.
bool sp_dependencies_share_edit(const sp_dependencies *a, const sp_dependencies *b);

#endif
