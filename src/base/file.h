// Files, with UTF-8 paths on every system. Errors begin with the path.
#ifndef SP_BASE_FILE_H
#define SP_BASE_FILE_H

#include <southpaw/base.h>

#include <stdio.h>

// fopen(), with an error that names the file.
FILE *sp_file_open(const char *path, const char *mode);

// A whole file of at most `limit` bytes, followed by a zero byte that `size` leaves out.
// Released with free().
void *sp_file_read(const char *path, size_t limit, size_t *size);

// Writes a whole file. A failure leaves nothing behind, and an existing file as it was.
bool sp_file_write(const char *path, const void *data, size_t size);

// What the system knows of a file without reading it.
typedef struct sp_file_stamp {
    uint64_t size;
    uint64_t identity; // Differs once another file has taken its name.
    int64_t time;      // Of its last change, in nanoseconds.
    bool recent;       // The clock is coarse, so that another write might leave `time` the same.
} sp_file_stamp;

// Returns false, with a zero stamp and no error, unless the path is an ordinary file.
bool sp_file_get_stamp(const char *path, sp_file_stamp *stamp);

bool sp_file_same_stamp(const sp_file_stamp *a, const sp_file_stamp *b);

#endif
