// Finds the vertex and pixel shaders in an HLSL file.
#ifndef SP_SHADERC_ENTRY_POINTS_H
#define SP_SHADERC_ENTRY_POINTS_H

#include "shaderc/includes.h"
#include "shaderc/outline.h"

#include <southpaw/gfx.h>

typedef struct sp_entry_point {
    char name[SP_NAME_SIZE];
    sp_stages stage;
    const sp_token *place;
    // For a function with uniform parameters: HLSL that defines `name`, and passes the arguments
    // that a technique gives.
    sp_text wrapper;
} sp_entry_point;

typedef struct sp_entry_points {
    sp_entry_point *items;
    size_t count;
    size_t capacity;
} sp_entry_points;

// Finds those that `wanted` names, or if it is empty, every function that a technique names or
// whose parameters and result all have semantics. Included files are searched for the latter only
// if `main_file` has none. Free the list even after a failure.
bool sp_find_entry_points(const sp_outline *outline, const char *main_file,
                          const sp_text_list *wanted, sp_entry_points *found);

void sp_entry_points_free(sp_entry_points *list);

#endif
