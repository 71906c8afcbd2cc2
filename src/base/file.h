// Files, with UTF-8 paths on every system. Reading goes through the mounts, and writing does not.
// Errors begin with the path.
#ifndef SP_BASE_FILE_H
#define SP_BASE_FILE_H

#include "base/path.h"

#include <stdio.h>

#define SP_NANOSECONDS INT64_C(1000000000)

// --- Whole files and folders ---

typedef enum sp_file_kind {
    SP_FILE_ABSENT,
    SP_FILE_REGULAR,
    SP_FILE_FOLDER,
    SP_FILE_SPECIAL, // A pipe or a device.
} sp_file_kind;

// It sets no error.
sp_file_kind sp_file_kind_of(const char *path);

// `name` need not end in a zero byte. The mounts' lock may be held, so it must not use files.
typedef void sp_name_visitor(void *user, const char *name, size_t length);

// Visits the names in a folder in no order, once for each mount that has them. A failure sets
// errno.
bool sp_file_list(const char *path, sp_name_visitor *visit, void *user);

// Makes the folder that the first `length` bytes of `path` name, and those that it is in.
bool sp_file_make_folders(const char *path, size_t length);

// fopen(), with an error that names the file. It knows nothing of mounts.
FILE *sp_file_open(const char *path, const char *mode);

// A whole file of at most `limit` bytes, followed by a zero byte that `size` leaves out.
// Released with free().
void *sp_file_read(const char *path, size_t limit, size_t *size);

// The same, whatever is mounted.
void *sp_file_read_from_disk(const char *path, size_t limit, size_t *size);

// Writes a whole file. A failure leaves nothing behind, and an existing file as it was. A link is
// followed, and the old file's permissions are kept.
bool sp_file_write(const char *path, const void *data, size_t size);

// --- Files that other files name ---

// Finds the regular file that `naming_file` calls `name`: from its own folder, with slashes or
// backslashes, in any letter case. An absolute path is taken as one on the artist's machine, so its
// last part is looked for beside `naming_file` if nothing is there. If `confined_to` is not NULL,
// nothing outside the folder of that file is found, by any path or link. The error begins with
// `name`, in quotes.
bool sp_file_find_named(const char *naming_file, const char *name, const char *confined_to,
                        char found[SP_PATH_SIZE]);

// For readers that try several spellings. Of several findings, the greatest is the one to report.
typedef enum sp_file_finding {
    SP_FILE_NOT_FOUND,
    SP_FILE_OUTSIDE,
    SP_FILE_FOUND,
} sp_file_finding;

// One try: `name` in the folder of `file`, which is "" to take it as it is. It sets no error.
sp_file_finding sp_file_find_beside(const char *file, const char *name, const char *confined_to,
                                    char found[SP_PATH_SIZE]);

// Fails, as sp_file_find_named() does, unless it was found.
bool sp_file_report_finding(sp_file_finding finding, const char *name);

// --- Reading in parts ---

// It outlives its mount, and may move between threads. A zip's file is unpacked and checked as it
// is opened.
typedef struct sp_file_reader sp_file_reader;

// Only for a regular file.
sp_file_reader *sp_file_reader_open(const char *path);
void sp_file_reader_close(sp_file_reader *reader);

uint64_t sp_file_reader_size(const sp_file_reader *reader);
uint64_t sp_file_reader_tell(const sp_file_reader *reader);

// From the start. It fails beyond the end.
bool sp_file_reader_seek(sp_file_reader *reader, uint64_t position);

// `count` receives how many bytes were read, which is less than `size` only at the end.
bool sp_file_reader_read(sp_file_reader *reader, void *data, size_t size, size_t *count);

// --- Writing in parts ---

// Nothing shows under the file's name until it is committed, unless it is a pipe or a device.
typedef struct sp_file_writer sp_file_writer;

sp_file_writer *sp_file_writer_open(const char *path);

// Appends. After a failure every later call fails too.
bool sp_file_writer_write(sp_file_writer *writer, const void *data, size_t size);

// Replaces bytes that were written before, such as a header's sizes. A pipe refuses.
bool sp_file_writer_patch(sp_file_writer *writer, uint64_t position, const void *data, size_t size);

// Each of these ends the writer, whatever the result. Discarding NULL does nothing.
bool sp_file_writer_commit(sp_file_writer *writer);
void sp_file_writer_discard(sp_file_writer *writer);

// --- Noticing changes ---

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
