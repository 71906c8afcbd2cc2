// The lights that the shaders' list cannot hold; see hlsl/lights.hlsli.
#ifndef SP_SCENE_LIGHTS_CLUSTERS_H
#define SP_SCENE_LIGHTS_CLUSTERS_H

#include "scene/heavy.h"
#include "scene/light.h"

#include "surface.hlsl.h"

// As SceneClusteredLight.
typedef struct sp_shot_light {
    sp_surface_SceneLight light;
    int32_t shadow;
} sp_shot_light;

static inline bool sp_light_is_bounded(const sp_surface_SceneLight *light)
{
    return light->kind != SP_LIGHT_DIRECTIONAL && light->rangeSquared < FLT_MAX;
}

typedef struct sp_light_grid_calls {
    // Whether some material lights its vertices, which may lie out of sight.
    bool (*lights_vertices)(const sp_scene *scene);

    // Uploads at least one light. Returns how many outermost clusters they make, or 0 on failure.
    int (*upload)(sp_scene *scene, const sp_shot_light *lights, int count);

    // These two need renderer->lights->clusters, which `upload` makes.
    bool (*bind)(sp_renderer *renderer);
    void (*destroy)(sp_renderer *renderer);
} sp_light_grid_calls;

#endif
