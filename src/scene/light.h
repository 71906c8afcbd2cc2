// Lights, as hlsl/lighting.hlsli and hlsl/lights.hlsli have them.
#ifndef SP_SCENE_LIGHT_H
#define SP_SCENE_LIGHT_H

#include "scene/renderer.h"

typedef struct sp_light_parts {
    sp_buffer constants;
    int count;                  // With those whose parents are gone, until that is noticed.
    uint64_t sun;               // The last directional light to be given shadows.
    sp_light_desc shadow_light; // In the world.

    struct sp_shot_light *chosen; // For the last shot.
    size_t chosen_capacity;
    struct sp_light_clusters *clusters; // NULL until the shaders' list will not do.
    bool warned;                        // Of a shader that does not read them.
} sp_light_parts;

// Whether it is the kind of light of which a scene has only one: directional, with shadows.
static inline bool sp_light_is_sun(const sp_light_desc *light)
{
    return light->shadows && light->kind == SP_LIGHT_DIRECTIONAL;
}

// Makes renderer->lights. After a failure it must still be destroyed.
bool sp_light_parts_create(sp_renderer *renderer);
void sp_light_parts_destroy(sp_renderer *renderer);

// Gives the light in a slot of scene->lights as it lies in the world. False if there is none, or it
// is off.
bool sp_placed_light(sp_scene *scene, uint32_t slot, sp_light_desc *placed);

// The directional light that casts shadows, as it lies in the world, or NULL.
const sp_light_desc *sp_shadow_light(sp_scene *scene);

// Uploads the lights that reach into a shot, and counts them in the renderer's stats. It sets
// use->full if the plain shaders could not show them.
bool sp_upload_lights(sp_scene *scene, const sp_shot *shot, const sp_frustum *frustum,
                      sp_surface_use *use);

// Binds what those files declare, in the open pass.
bool sp_bind_lights(sp_scene *scene);

#endif
