// One model, lit and framed. It is scaled to a radius of 1 about the origin, so that lights, planes
// and speeds suit a screw and a city alike.
#ifndef SOUTHPAW_TOOL_STAGE_H
#define SOUTHPAW_TOOL_STAGE_H

#include <southpaw/model.h>

#define STAGE_BACKGROUND sp_color_from_hex(0x3c4048)
#define STAGE_FOV sp_radians(35)

typedef struct model_stage {
    sp_scene *scene;
    sp_model *model;
    sp_object root;
    sp_mat4 from_model; // From the model's coordinates to the stage's.
    sp_bounds bounds;   // On the stage.
    sp_light key;
    sp_light fill;
    sp_light rim;
} model_stage;

// Loads a model. On failure, sp_error() says why and the stage is zero.
bool stage_open(model_stage *stage, sp_device *device, const char *path, const sp_model_desc *desc);

// Does nothing to a zero stage.
void stage_close(model_stage *stage);

// The unit direction in which to look at the model: from the front, a little above and to the side.
sp_vec3 stage_best_direction(const model_stage *stage);

// What a camera looks at, and from how far.
typedef struct stage_framing {
    sp_vec3 target;
    float distance;
} stage_framing;

// The nearest that a camera with this rotation and angle sees the whole model, with a margin.
// A NULL `target` is chosen to centre the model.
stage_framing stage_frame(const model_stage *stage, const sp_camera *camera, float aspect,
                          const sp_vec3 *target);

// Sets a camera's near and far planes around the model.
void stage_fit_planes(sp_camera *camera);

// Sets the lights for a camera. The key light, which casts the shadows, is set for `key_camera`.
bool stage_light(const model_stage *stage, const sp_camera *camera, const sp_camera *key_camera);

#endif
