// Finds and reads HLSL files, however they were saved.
#ifndef SP_SHADERC_SOURCE_FILE_H
#define SP_SHADERC_SOURCE_FILE_H

#include "base/text.h"

enum {
    SP_MAX_SOURCE_BYTES = 16 << 20
};

// Gives the absolute path, with forward slashes, of the file `name` under `folder`. As on Windows,
// `name` may have backslashes and any letter case. Returns false if there is no such file.
bool sp_find_source_file(const char *folder, const char *name, sp_text *path);

// Reads UTF-8 or UTF-16. The text ends each line with '\n', and has no comments or continued
// lines, but its lines keep their numbers.
bool sp_read_source_file(const char *path, sp_text *out);

#endif
