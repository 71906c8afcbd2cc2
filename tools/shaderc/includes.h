// Joins an HLSL file and all that it includes into one text.
//
// glslc's own #include lacks what files from Windows need: byte order marks, UTF-16, backslashes,
// names in another letter case and #pragma once.
#ifndef SP_SHADERC_INCLUDES_H
#define SP_SHADERC_INCLUDES_H

#include "base/text.h"

enum {
    SP_MAX_INCLUDE_DEPTH = 64,
};

// Owns its items.
typedef struct sp_text_list {
    char **items;
    size_t count;
    size_t capacity;
} sp_text_list;

bool sp_text_list_add(sp_text_list *list, const char *item);
void sp_text_list_free(sp_text_list *list);

// Appends the text, with #line directives and without comments. Conditions are not evaluated, so a
// missing file becomes an #error. Each file read is added to `files`, the first being `path` as
// #line spells it.
bool sp_join_includes(const char *path, const sp_text_list *folders, sp_text_list *files,
                      sp_text *out);

#endif
