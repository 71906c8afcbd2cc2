// One model, posed, lit and framed. Its middle is at the origin, and it is scaled to a radius of 1,
// so that the arithmetic suits a screw and a city alike, unless its look depends on its units.
#ifndef SOUTHPAW_TOOL_STAGE_H
#define SOUTHPAW_TOOL_STAGE_H

#include "look.h"

#include <southpaw/environment.h>
#include <southpaw/model.h>

#define STAGE_FOV sp_radians(35)

enum {
    NO_CLIP = -1
};

typedef struct model_stage {
    sp_scene *scene;
    sp_model *model;
    sp_object root;
    sp_mat4 from_model; // From the model's coordinates to the stage's.
    sp_bounds bounds;   // On the stage, in the first pose.
    float radius;       // Of those bounds.
    float reach;        // From the origin, in any pose that will be shown.
    int clip;
    float time;
    sp_light key; // These three are zero under a panorama.
    sp_light fill;
    sp_light rim;
} model_stage;

// Loads a model. `environment` is the one that the look names, if any. On failure, sp_error() says
// why and the stage is zero.
bool stage_open(model_stage *stage, sp_device *device, const char *path, const model_look *look,
                sp_environment *environment, int anisotropy);

// Does nothing to a zero stage.
void stage_close(model_stage *stage);

// Poses the model by a clip, which repeats beyond its end, or as the file does for NO_CLIP.
bool stage_pose(model_stage *stage, int clip, float time);

// Sets the lights for a camera. The key light, which casts the shadows, is set for `key_camera`.
bool stage_light(const model_stage *stage, const sp_camera *camera, const sp_camera *key_camera);

#endif
