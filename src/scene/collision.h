// What stops a controller's camera. The core reaches it through heavy.h.
#ifndef SP_SCENE_COLLISION_H
#define SP_SCENE_COLLISION_H

#include <southpaw/controller.h>

// How far a camera can get from what it looks at.
typedef struct sp_reach {
    float share;  // Of the offset.
    bool cramped; // It may end up nearer to a surface than its radius.
} sp_reach;

// Each needs a controller that has `collide_with`.
typedef struct sp_camera_collision {
    // Where the camera ends up if it slides along what it meets. A level one keeps its height.
    sp_vec3 (*slide)(const sp_controller *controller, sp_vec3 offset, bool level);
    sp_reach (*reach)(const sp_controller *controller, sp_vec3 target, sp_vec3 offset);
    // Moves an eye off the surfaces that are within its radius.
    sp_vec3 (*keep_clear)(const sp_controller *controller, sp_vec3 eye);
} sp_camera_collision;

#endif
