// Zip files, after PKWARE's APPNOTE.TXT.
#ifndef SP_BASE_FILES_ZIP_H
#define SP_BASE_FILES_ZIP_H

#include "base/arena.h"
#include "base/files/mounts.h"

enum {
    SP_ZIP_MAX_ENTRIES = 100000,
    SP_ZIP_MAX_NAME_LENGTH = 1024,
};

// Opens `data` if it is not NULL, and otherwise the file. Here and below, errors leave out the
// path.
sp_archive *sp_zip_open(const char *path, const void *data, size_t size);

// A zip's bytes, in a file or in memory.
typedef struct sp_zip_source {
    FILE *file;
    const uint8_t *data;
    uint64_t size;
} sp_zip_source;

bool sp_zip_read_at(const sp_zip_source *source, uint64_t position, void *bytes, size_t size);

typedef struct sp_zip_entry {
    const char *name;    // A folder's ends in a slash.
    const char *refusal; // Why it cannot be unpacked, or NULL.
    uint64_t size;
    uint32_t checksum;
} sp_zip_entry;

// Zero is empty.
typedef struct sp_zip_index {
    sp_arena arena;
    sp_zip_entry *entries; // Sorted by name.
    size_t count;
} sp_zip_index;

// Reads and checks the central directory. The arena must be freed whatever the result.
bool sp_zip_read_index(const sp_zip_source *source, sp_zip_index *index);

#endif
