// Where southpaw render writes its pictures.
#ifndef SOUTHPAW_TOOL_OUTPUTS_H
#define SOUTHPAW_TOOL_OUTPUTS_H

#include <southpaw/image.h>

typedef struct outputs {
    const char *folder; // One of these two is NULL.
    const char *file;
    char **stems; // For each model, a path without its extension. No two are alike.
    int count;
} outputs;

// Chooses the names, and returns an exit status. The result must be freed either way.
int outputs_plan(outputs *plan, const char *output, char **models, int count);

void outputs_free(outputs *plan);

// Saves one of a model's pictures, making the folder first, and returns an exit status. `frame` is
// negative unless the picture is part of a turntable.
int outputs_save(const outputs *plan, int model, int frame, const sp_image *picture);

#endif
