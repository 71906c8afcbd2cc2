// Fog and the sky, as the drawing of a scene sees them.
#ifndef SP_SCENE_AIR_H
#define SP_SCENE_AIR_H

#include "scene/renderer.h"

#include "surface.hlsl.h"

// The light that a sky gives a matte surface of unit normal n: even + x n.x + y n.y + z n.z.
typedef struct sp_sky_light {
    sp_vec3 even;
    sp_vec3 x;
    sp_vec3 y;
    sp_vec3 z;
} sp_sky_light;

// `southpaw_core` reaches the rest through these, so that other programs do not link it.
typedef struct sp_air {
    bool has_sky;
    sp_sky_light sky_light; // In linear light.
    sp_surface_SceneSky sky_colors;

    bool has_fog;
    sp_surface_SceneFog (*fog_constants)(const sp_scene *scene, const sp_shot *shot);

    // If there is a sky: fills what is empty of the viewport with it, after sp_bind_view(). Of the
    // shot it reads only the camera. It changes the pipeline, b0, t0 and s0.
    bool (*draw_sky)(sp_scene *scene, const sp_shot *shot);
    void (*destroy)(sp_scene *scene);
} sp_air;

#endif
