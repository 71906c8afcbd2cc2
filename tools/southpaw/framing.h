// Where a camera must stand to see a stage's model.
#ifndef SOUTHPAW_TOOL_FRAMING_H
#define SOUTHPAW_TOOL_FRAMING_H

#include "stage.h"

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
void stage_fit_planes(const model_stage *stage, sp_camera *camera);

#endif
