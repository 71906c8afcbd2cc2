// Finds and reads the sources of a unit: files, text in memory, and Southpaw's own includes.
#ifndef SP_SHADER_FRONT_PREPROCESS_FILES_H
#define SP_SHADER_FRONT_PREPROCESS_FILES_H

#include "shader/compiler.h"

// A source, in UTF-8 with plain line breaks. Each is read once, however often it is included.
typedef struct sp_source_file {
    const char *key;  // Tells it from every other.
    const char *name; // For messages.
    const char *text;
    sp_position start;
    bool is_in_memory;
    bool only_once; // It has had a #pragma once.
    bool is_open;
    struct sp_source_file *next;
} sp_source_file;

typedef struct sp_source_files {
    sp_unit *unit;
    sp_source_file *all;
} sp_source_files;

// The files of include/southpaw/hlsl, which the build embeds. They end at the first with no name.
extern const sp_shader_include sp_built_in_includes[];

// Fills in the unit's origin, and reads the source that the descriptor gives.
sp_source_file *sp_open_main_source(sp_source_files *files, const sp_shader_desc *desc);

// Looks in memory, beside `includer`, in the include folders, and among the built-in files.
sp_source_file *sp_open_include(sp_source_files *files, const sp_source_file *includer,
                                const char *name, sp_position at);

#endif
