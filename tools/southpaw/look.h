// The options that render and view share: which part of a file to show, in what pose and light.
#ifndef SOUTHPAW_TOOL_LOOK_H
#define SOUTHPAW_TOOL_LOOK_H

#include "options.h"

#include <southpaw/scene.h>

// A colour, or the environment.
typedef struct backdrop {
    sp_color color;
    bool is_environment;
} backdrop;

// A name that is NULL, or a number that is NaN or -1, was not given.
typedef struct model_look {
    bool z_up;
    const char *environment;
    backdrop background;
    int tone_map;
    float exposure;
    const char *animation;
    float time;
    const char *variant;
    const char *scene;
    const char *camera;
} model_look;

// Sets the defaults, and appends the options to a command line's.
void look_add_options(model_look *look, sp_command_line *line);

// Whether the options ask for what only physically based materials can give.
bool look_is_physical(const model_look *look);

// The background, exposure and tone map.
sp_view_desc look_view(const model_look *look);

#endif
