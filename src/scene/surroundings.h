// A scene's environment, as its drawing sees it. A scene has none until a call asks for one.
#ifndef SP_SCENE_SURROUNDINGS_H
#define SP_SCENE_SURROUNDINGS_H

#include "scene/scene.h"

// `southpaw_core` reaches the rest through these, so that other programs do not link it.
typedef struct sp_surroundings {
    // Binds all of hlsl/environment.hlsli for pixel shaders, in the open pass, with the view's
    // exposure and tone map. It makes the studio if that is needed.
    bool (*bind)(sp_scene *scene, const sp_view_desc *view);

    // After bind(): fills what is empty of the viewport with the environment, as a complete camera
    // sees it. It changes the pipeline, b0, t0, t1 and s0.
    bool (*draw)(sp_scene *scene, const sp_camera *camera);

    void (*destroy)(sp_scene *scene);
} sp_surroundings;

// Sets scene->surroundings, unless it is set. This is cheap, and may be called inside a pass.
bool sp_scene_surround(sp_scene *scene);

#endif
