#include "scene/view.h"

#include "base/memory.h"
#include "scene/heavy.h"
#include "scene/light.h"

#include <southpaw/compute.h>

#include <stdlib.h>

static bool create_shadow_parts(sp_device *device, sp_view_parts *parts)
{
    sp_texture_desc stand_in = {
        .format = SP_FORMAT_D32F, .width = 1, .height = 1, .name = "no shadows"};
    sp_sampler_desc sampler = {
        .mip_filter = SP_FILTER_POINT,
        .address_u = SP_ADDRESS_CLAMP,
        .address_v = SP_ADDRESS_CLAMP,
        .compare = SP_COMPARE_LESS_EQUAL,
        .name = "shadows",
    };
    parts->stand_in = sp_texture_create(device, &stand_in);
    stand_in.kind = SP_TEXTURE_2D_ARRAY;
    parts->stand_in_array = sp_texture_create(device, &stand_in);
    parts->sampler = sp_sampler_create(device, &sampler);
    return parts->stand_in.id && parts->stand_in_array.id && parts->sampler.id;
}

bool sp_view_parts_create(sp_renderer *renderer, int shadow_size)
{
    sp_view_parts *parts = renderer->view = sp_alloc(1, sizeof *parts);
    if (!parts) {
        return false;
    }
    parts->shadow_size = shadow_size;
    return sp_create_constants(renderer->device, &parts->constants, sizeof(sp_surface_SceneView),
                               "view") &&
           create_shadow_parts(renderer->device, parts);
}

void sp_view_parts_destroy(sp_renderer *renderer)
{
    sp_view_parts *parts = renderer->view;
    if (!parts) {
        return;
    }
    sp_device *device = renderer->device;
    sp_buffer_destroy(device, parts->constants);
    if (parts->shadows) {
        sp_heavy_shadows->destroy(parts->shadows, device);
    }
    sp_texture_destroy(device, parts->stand_in);
    sp_texture_destroy(device, parts->stand_in_array);
    sp_sampler_destroy(device, parts->sampler);
    free(parts);
}

bool sp_check_light_shadows(const sp_scene *scene, const sp_light_desc *light)
{
    if (light->shadows && !sp_check_linked(sp_heavy_shadows, "a light with shadows")) {
        return false;
    }
    // What does not suit a lamp is refused only with `shadows`, so they can be switched off alone.
    bool lamp = light->shadows && light->kind != SP_LIGHT_DIRECTIONAL;
    int size = light->shadow_size;
    int limit = lamp ? SP_MAX_LAMP_SHADOW_SIZE : sp_device_describe(scene->device).max_texture_size;
    if (size && (size < SP_LEAST_SHADOW_SIZE || size > limit)) {
        return sp_fail("shadow_size is %d, but must be from %d to %d", size, SP_LEAST_SHADOW_SIZE,
                       limit);
    }
    if (light->cascades < 0 || light->cascades > SP_MAX_CASCADES) {
        return sp_fail("cascades is %d, but must be from 1 to %d", light->cascades,
                       SP_MAX_CASCADES);
    }
    if (light->cascades > 1 && lamp) {
        return sp_fail("cascades is %d, but only a directional light has them", light->cascades);
    }
    return (light->shadow_softness >= 0 && light->shadow_softness <= SP_MAX_SHADOW_SOFTNESS) ||
           sp_fail("shadow_softness is %g, but must be from 0 to %d", light->shadow_softness,
                   SP_MAX_SHADOW_SOFTNESS);
}

static sp_vec4 eye_of(const sp_camera *camera)
{
    if (camera->projection == SP_PROJECTION_ORTHOGRAPHIC) {
        sp_vec3 look = sp_camera_axes(camera).look;
        return (sp_vec4){-look.x, -look.y, -look.z, 0};
    }
    return (sp_vec4){camera->position.x, camera->position.y, camera->position.z, 1};
}

static bool bind_map(sp_device *device, int slot, sp_texture map, sp_texture stand_in)
{
    return sp_set_texture(device, SP_STAGE_BOTH, slot, map.id ? map : stand_in);
}

static bool bind_shadows(sp_device *device, const sp_view_parts *parts,
                         const sp_shown_shadows *shown)
{
    return bind_map(device, sp_surface_SceneShadowMap_slot, shown->sun.widest, parts->stand_in) &&
           bind_map(device, sp_surface_SceneCascadeMaps_slot, shown->sun.layers,
                    parts->stand_in_array) &&
           bind_map(device, sp_surface_SceneLocalAtlas_slot, shown->atlas, parts->stand_in_array) &&
           sp_set_buffer(device, SP_STAGE_BOTH, sp_surface_SceneCascades_slot,
                         shown->sun.cascades) &&
           sp_set_buffer(device, SP_STAGE_BOTH, sp_surface_SceneLocalMaps_slot,
                         shown->local_maps) &&
           sp_set_sampler(device, SP_STAGE_BOTH, sp_surface_SceneShadowSampler_slot,
                          parts->sampler);
}

bool sp_bind_camera(sp_scene *scene, const sp_shot *shot, sp_surface_use use)
{
    static const sp_shown_shadows NONE = {0};
    sp_device *device = scene->device;
    const sp_view_parts *parts = scene->renderer->view;
    const sp_shown_shadows *shown = use.shadowed ? &parts->shown : &NONE;
    sp_pass_info pass = sp_pass_describe(device);
    sp_vec2 size = {(float)pass.width, (float)pass.height};
    sp_surface_SceneView view = shown->sun.constants;
    view.SceneViewProjection =
        use.casting ? parts->casting : sp_camera_view_projection(&shot->camera, size);
    view.SceneViewMatrix = sp_camera_view(&shot->camera);
    view.SceneEye = eye_of(&shot->camera);
    view.SceneShadowSize = sp_or(view.SceneShadowSize, (float)parts->shadow_size);
    return sp_buffer_update(device, parts->constants, &view, sizeof view) &&
           sp_set_viewport(device, sp_camera_viewport(&shot->camera, size), 0, 1) &&
           sp_set_constants(device, SP_STAGE_BOTH, sp_surface_SceneView_slot, parts->constants) &&
           bind_shadows(device, parts, shown);
}

bool sp_draw_shadows(sp_scene *scene, const sp_shot *shot)
{
    sp_shown_shadows *shown = &scene->renderer->view->shown;
    int recoveries = sp_device_describe(scene->device).recoveries;
    if (shot->view.shadows == SP_SHADOWS_REUSE && shown->size.x > 0 &&
        shown->recoveries != recoveries) {
        return sp_draw_shadows(scene, &(sp_shot){.camera = shown->camera, .size = shown->size});
    }
    if (shot->view.shadows != SP_SHADOWS_UPDATE || !sp_heavy_shadows) {
        return true;
    }
    *shown =
        (sp_shown_shadows){.camera = shot->camera, .size = shot->size, .recoveries = recoveries};
    if (sp_heavy_shadows->update(scene, shot)) {
        return true;
    }
    *shown = (sp_shown_shadows){0};
    return false;
}

bool sp_shows_shadows(sp_scene *scene, const sp_shot *shot)
{
    sp_shown_shadows *shown = &scene->renderer->view->shown;
    // Shaders give the sun's shadows to the first light, which may be another by now.
    if (shown->sun.light &&
        (!sp_shadow_light(scene) || scene->renderer->lights->sun != shown->sun.light)) {
        shown->sun = (sp_shown_sun){0};
    }
    if (shot->view.shadows != SP_SHADOWS_UPDATE) {
        shown->maps_drawn = 0;
    }
    return shot->view.shadows != SP_SHADOWS_NONE && (shown->sun.light || shown->atlas.id);
}

void sp_count_shadow_work(const sp_scene *scene, sp_scene_stats *stats)
{
    stats->shadow_maps = scene->renderer->view->shown.maps_drawn;
    stats->shadow_draws = scene->renderer->view->draws;
}

int sp_local_shadow_of(const sp_scene *scene, uint32_t light)
{
    const sp_shown_shadows *shown = &scene->renderer->view->shown;
    for (int i = 0; i < SP_MAX_SHADOWED_LAMPS; i++) {
        if (shown->lamps[i] && shown->lamps[i] == scene->lights.slots[light].id) {
            return i + 1;
        }
    }
    return 0;
}
