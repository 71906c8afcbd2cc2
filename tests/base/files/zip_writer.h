// Zips in memory, honest or not.
#ifndef SP_TESTS_BASE_FILES_ZIP_WRITER_H
#define SP_TESTS_BASE_FILES_ZIP_WRITER_H

#include "base/text.h"

typedef struct zip_file {
    const char *name;
    const char *bytes;
    size_t size;         // Default: up to a zero byte.
    int method;          // 8 wraps the bytes in one Deflate block.
    uint32_t false_size; // Claimed in place of the true one.
    uint32_t damage;     // The bits of the checksum to flip.
    int flags;
    uint32_t mode; // As in Unix.
} zip_file;

// The files end at the first with no name. Released with sp_text_free().
sp_text zip_of(const zip_file *files);

#endif
