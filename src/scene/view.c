#include "scene/view.h"

#include "base/memory.h"
#include "scene/light.h"
#include "surface.hlsl.h"

#include <stdlib.h>

static bool create_shadow_parts(sp_device *device, sp_shadow_map *shadow)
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
    shadow->stand_in = sp_texture_create(device, &stand_in);
    shadow->sampler = sp_sampler_create(device, &sampler);
    return shadow->stand_in.id && shadow->sampler.id;
}

bool sp_view_parts_create(sp_renderer *renderer, int shadow_size)
{
    sp_view_parts *parts = renderer->view = sp_alloc(1, sizeof *parts);
    if (!parts) {
        return false;
    }
    parts->shadow.size = shadow_size;
    return sp_create_constants(renderer->device, &parts->constants, sizeof(sp_surface_SceneView),
                               "view") &&
           create_shadow_parts(renderer->device, &parts->shadow);
}

void sp_view_parts_destroy(sp_renderer *renderer)
{
    sp_view_parts *parts = renderer->view;
    if (!parts) {
        return;
    }
    sp_device *device = renderer->device;
    sp_buffer_destroy(device, parts->constants);
    sp_queue_free(&parts->shadow.queue, device);
    sp_texture_destroy(device, parts->shadow.texture);
    sp_texture_destroy(device, parts->shadow.stand_in);
    sp_sampler_destroy(device, parts->shadow.sampler);
    free(parts);
}

bool sp_check_light_shadows(const sp_scene *scene, const sp_light_desc *light)
{
    bool sun = light->kind == SP_LIGHT_DIRECTIONAL;
    int size = light->shadow_size;
    int limit = sun ? sp_device_describe(scene->device).max_texture_size : SP_MAX_LAMP_SHADOW_SIZE;
    if (size && (size < SP_LEAST_SHADOW_SIZE || size > limit)) {
        return sp_fail("shadow_size is %d, but must be from %d to %d", size, SP_LEAST_SHADOW_SIZE,
                       limit);
    }
    if (light->cascades < 0 || light->cascades > SP_MAX_CASCADES) {
        return sp_fail("cascades is %d, but must be from 1 to %d", light->cascades,
                       SP_MAX_CASCADES);
    }
    if (light->cascades > 1 && !sun) {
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

bool sp_bind_camera(sp_scene *scene, const sp_shot *shot, sp_surface_use use)
{
    sp_device *device = scene->device;
    const sp_view_parts *parts = scene->renderer->view;
    const sp_shadow_map *shadow = &parts->shadow;
    sp_pass_info pass = sp_pass_describe(device);
    sp_vec2 size = {(float)pass.width, (float)pass.height};
    sp_surface_SceneView view = {
        .SceneViewProjection = sp_camera_view_projection(&shot->camera, size),
        .SceneViewMatrix = sp_camera_view(&shot->camera),
        .SceneEye = eye_of(&shot->camera),
        .SceneShadowMatrix = shadow->matrix,
        .SceneShadowOffset = use.shadowed ? shadow->offset : 0,
        .SceneShadowSize = (float)shadow->size,
    };
    return sp_buffer_update(device, parts->constants, &view, sizeof view) &&
           sp_set_viewport(device, sp_camera_viewport(&shot->camera, size), 0, 1) &&
           sp_set_constants(device, SP_STAGE_BOTH, sp_surface_SceneView_slot, parts->constants) &&
           sp_set_texture(device, SP_STAGE_BOTH, sp_surface_SceneShadowMap_slot,
                          use.shadowed ? shadow->texture : shadow->stand_in) &&
           sp_set_sampler(device, SP_STAGE_BOTH, sp_surface_SceneShadowSampler_slot,
                          shadow->sampler);
}

bool sp_shows_shadows(sp_scene *scene, const sp_shot *shot)
{
    return shot->view.shadows != SP_SHADOWS_NONE && scene->renderer->view->shadow.offset > 0 &&
           sp_shadow_light(scene);
}

void sp_count_shadow_work(const sp_scene *scene, sp_scene_stats *stats)
{
    stats->shadow_draws = (int)scene->renderer->view->shadow.queue.run_count;
}

int sp_local_shadow_of(const sp_scene *scene, uint32_t light)
{
    (void)scene;
    (void)light;
    return 0;
}
