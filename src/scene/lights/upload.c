// Choosing the lights of a shot, and the constants that carry them to the shaders.
#include "base/memory.h"
#include "scene/air.h"
#include "scene/lights/clusters.h"
#include "scene/view.h"

#include <stdlib.h>

enum {
    LIST_SIZE = SP_COUNT_OF((sp_surface_SceneLights){0}.SceneLightList)
};

typedef struct choice {
    sp_surface_SceneLights constants;
    sp_shot_light *lights;
    int count;
    int in_sight;
} choice;

// From above and left of the camera, so that the faces of a box differ.
static sp_light_desc headlight(const sp_camera *camera)
{
    return (sp_light_desc){
        .direction = sp_vec3_rotate((sp_vec3){0.35f, -0.6f, 0.72f}, camera->rotation),
        .ambient = sp_rgb(0.35f, 0.35f, 0.35f),
        .diffuse = sp_rgb(0.7f, 0.7f, 0.7f),
        .specular = sp_rgb(0.7f, 0.7f, 0.7f),
    };
}

static sp_surface_SceneLight shader_light_of(const sp_light_desc *light)
{
    sp_surface_SceneLight made = {
        .kind = (int32_t)light->kind,
        .position = light->position,
        .rangeSquared = light->range > 0 ? fminf(light->range * light->range, FLT_MAX) : FLT_MAX,
        .direction = sp_vec3_normalize(light->direction),
        .exponent = light->exponent,
        .ambient = sp_color_rgb(light->ambient),
        .diffuse = sp_color_rgb(light->diffuse),
        .specular = sp_color_rgb(light->specular),
        .a0 = light->attenuation.x,
        .a1 = light->attenuation.y,
        .a2 = light->attenuation.z,
        .softness = light->soft_range && light->range > 0 ? 1 / fmaxf(light->range, 1e-9f) : 0,
    };
    if (light->outer_angle > 0) {
        float outer = sp_cos(light->outer_angle);
        made.coneScale = 1 / fmaxf(sp_cos(light->inner_angle) - outer, 0.001f);
        made.coneOffset = -outer * made.coneScale;
    }
    return made;
}

// A light that is black, or whose only light is in SceneAmbient, needs no place of its own.
static void choose(choice *chosen, const sp_light_desc *light, int shadow)
{
    sp_vec3 ambient = sp_color_rgb(light->ambient);
    bool directional = light->kind == SP_LIGHT_DIRECTIONAL;
    if (directional) {
        chosen->constants.SceneAmbient = sp_vec3_add(chosen->constants.SceneAmbient, ambient);
    }
    if (!sp_vec3_is_zero(sp_color_rgb(light->diffuse)) ||
        !sp_vec3_is_zero(sp_color_rgb(light->specular)) || sp_light_is_sun(light) ||
        (!directional && !sp_vec3_is_zero(ambient))) {
        chosen->lights[chosen->count++] = (sp_shot_light){shader_light_of(light), shadow};
    }
}

static bool reaches(const sp_light_desc *light, const sp_frustum *frustum)
{
    return light->kind == SP_LIGHT_DIRECTIONAL || light->range == 0 ||
           sp_frustum_overlaps_sphere(*frustum, light->position, light->range);
}

static bool keeps_lights_out_of_sight(const sp_scene *scene, const sp_shot *shot)
{
    return shot->view.no_culling ||
           (scene->renderer->lights->count > LIST_SIZE && sp_heavy_light_grid &&
            sp_heavy_light_grid->lights_vertices(scene));
}

// The sun goes first, where the shaders look for it.
static void choose_all(choice *chosen, sp_scene *scene, const sp_shot *shot,
                       const sp_frustum *frustum, bool shadowed)
{
    const sp_light_desc *sun = sp_shadow_light(scene);
    if (sun) {
        choose(chosen, sun, 0);
        chosen->in_sight++;
    }
    bool keeps_all = keeps_lights_out_of_sight(scene, shot);
    for (uint32_t slot = 0; slot < scene->lights.slot_count; slot++) {
        sp_light_desc light;
        if (!sp_placed_light(scene, slot, &light) || sp_light_is_sun(&light)) {
            continue;
        }
        bool in_sight = reaches(&light, frustum);
        chosen->in_sight += in_sight;
        if (in_sight || keeps_all) {
            choose(chosen, &light, shadowed && light.shadows ? sp_local_shadow_of(scene, slot) : 0);
        }
    }
}

// Moves every light to the list if all fit, and otherwise only those that no cluster could bound.
// It has no place for the shadows of a spot or point light.
static void fill_list(choice *chosen)
{
    sp_surface_SceneLights *constants = &chosen->constants;
    bool all_fit = chosen->count <= LIST_SIZE;
    int left = 0;
    for (int i = 0; i < chosen->count; i++) {
        const sp_shot_light *next = &chosen->lights[i];
        if (constants->SceneLightCount < LIST_SIZE && !next->shadow &&
            (all_fit || !sp_light_is_bounded(&next->light))) {
            constants->SceneLightList[constants->SceneLightCount++] = next->light;
        } else {
            chosen->lights[left++] = *next;
        }
    }
    chosen->count = left;
}

static bool cluster_the_rest(choice *chosen, sp_scene *scene)
{
    if (!sp_check_linked(sp_heavy_light_grid, "a view of more than 32 lights")) {
        return false;
    }
    chosen->constants.SceneClusterCount =
        sp_heavy_light_grid->upload(scene, chosen->lights, chosen->count);
    return chosen->constants.SceneClusterCount > 0;
}

static void add_sky(sp_surface_SceneLights *constants, const sp_sky_light *sky)
{
    constants->SceneHasSky = true;
    constants->SceneSkyEven = sky->even;
    constants->SceneSkyX = sky->x;
    constants->SceneSkyY = sky->y;
    constants->SceneSkyZ = sky->z;
}

bool sp_upload_lights(sp_scene *scene, const sp_shot *shot, const sp_frustum *frustum,
                      sp_surface_use *use)
{
    sp_light_parts *parts = scene->renderer->lights;
    if (!SP_RESERVE(parts->chosen, parts->chosen_capacity, parts->count + 1)) {
        return false;
    }
    choice chosen = {.lights = parts->chosen};
    choose_all(&chosen, scene, shot, frustum, use->shadowed);
    if (scene->air && scene->air->has_sky) {
        add_sky(&chosen.constants, &scene->air->sky_light);
    } else if (!scene->ever_lit) {
        sp_light_desc light = headlight(&shot->camera);
        choose(&chosen, &light, 0);
        chosen.constants.SceneLightIsDefault = true;
    }
    fill_list(&chosen);
    scene->renderer->stats.lights = chosen.in_sight;
    use->full |= chosen.count > 0 || chosen.constants.SceneHasSky;
    return (!chosen.count || cluster_the_rest(&chosen, scene)) &&
           sp_buffer_update(scene->device, parts->constants, &chosen.constants,
                            sizeof chosen.constants);
}

bool sp_bind_lights(sp_scene *scene)
{
    const sp_light_parts *parts = scene->renderer->lights;
    return sp_set_constants(scene->device, SP_STAGE_BOTH, sp_surface_SceneLights_slot,
                            parts->constants) &&
           (!parts->clusters || sp_heavy_light_grid->bind(scene->renderer));
}

bool sp_light_parts_create(sp_renderer *renderer)
{
    renderer->lights = sp_alloc(1, sizeof *renderer->lights);
    return renderer->lights && sp_create_constants(renderer->device, &renderer->lights->constants,
                                                   sizeof(sp_surface_SceneLights), "lights");
}

void sp_light_parts_destroy(sp_renderer *renderer)
{
    sp_light_parts *parts = renderer->lights;
    if (!parts) {
        return;
    }
    if (parts->clusters) {
        sp_heavy_light_grid->destroy(renderer);
    }
    sp_buffer_destroy(renderer->device, parts->constants);
    free(parts->chosen);
    free(parts);
}
