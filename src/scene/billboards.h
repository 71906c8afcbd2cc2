// Billboards, as the drawing of a scene sees them.
#ifndef SP_SCENE_BILLBOARDS_H
#define SP_SCENE_BILLBOARDS_H

#include "scene/renderer.h"

// `southpaw_core` reaches the rest through these, so that other programs do not link it.
typedef struct sp_billboard_hooks {
    // Turns them to a shot's camera, and sorts them, before its queue is built.
    bool (*face)(sp_scene *scene, const sp_shot *shot);
    // Gives each set among the copies of `root` and its descendants billboards of its own.
    bool (*clone)(sp_scene *scene, uint32_t root, uint32_t copy);
    void (*destroy)(sp_scene *scene);
} sp_billboard_hooks;

#endif
