// Lighting a scene with an environment, and showing it.
#include "scene/surroundings.h"

#include "base/memory.h"
#include "scene/air.h"
#include "scene/environment/environment.h"
#include "scene/values.h"
#include "sky.hlsl.h"

#include <stdlib.h>
#include <string.h>

typedef struct surroundings {
    sp_surroundings calls;
    sp_environment_light light;
    sp_environment *studio; // These are made when first needed.
    sp_environment *open_air;
    sp_sampler sampler;
    sp_buffer constants;
    sp_pipeline sky_pipeline;
    sp_sampler panorama_sampler;
    sp_buffer sky_constants;
} surroundings;

static surroundings *surroundings_of(const sp_scene *scene)
{
    return (surroundings *)(void *)scene->surroundings;
}

static bool lit_by_sky(const sp_scene *scene)
{
    return !surroundings_of(scene)->light.environment && scene->air && scene->air->has_sky;
}

static const sp_environment *environment_of(const sp_scene *scene)
{
    surroundings *around = surroundings_of(scene);
    if (around->light.environment) {
        return around->light.environment;
    }
    if (lit_by_sky(scene)) {
        if (!around->open_air) {
            around->open_air = sp_open_air_create(scene->device);
        }
        return around->open_air;
    }
    if (!around->studio) {
        around->studio = sp_studio_create(scene->device);
    }
    return around->studio;
}

static bool have_sampler(sp_device *device, sp_sampler *sampler, sp_address across)
{
    if (!sampler->id) {
        sp_sampler_desc desc = {
            .address_u = across, .address_v = SP_ADDRESS_CLAMP, .name = "environment"};
        *sampler = sp_sampler_create(device, &desc);
    }
    return sampler->id != 0;
}

static bool set_constants(sp_device *device, sp_buffer *buffer, int slot, const void *values,
                          size_t size)
{
    return (buffer->id || sp_create_constants(device, buffer, size, "environment")) &&
           sp_buffer_update(device, *buffer, values, size) &&
           sp_set_constants(device, SP_STAGE_BOTH, slot, *buffer);
}

static void describe_sky(const sp_air *air, sp_sky_SceneEnvironment *constants)
{
    _Static_assert(sizeof(sp_sky_SceneSky) == sizeof air->sky_colors, "they are one struct");
    constants->SceneEnvironmentIsSky = true;
    memcpy(&constants->SceneEnvironmentSkyColors, &air->sky_colors, sizeof air->sky_colors);
    constants->SceneEnvironmentMatte = air->sky_light.even;
    constants->SceneEnvironmentMatteX = air->sky_light.x;
    constants->SceneEnvironmentMatteY = air->sky_light.y;
    constants->SceneEnvironmentMatteZ = air->sky_light.z;
}

static bool bind_environment(sp_scene *scene, const sp_view_desc *view)
{
    sp_device *device = scene->device;
    surroundings *around = surroundings_of(scene);
    const sp_environment *environment = environment_of(scene);
    if (!environment) {
        return false;
    }
    const sp_environment_light *light = &around->light;
    sp_sky_SceneEnvironment constants = {
        .SceneEnvironmentTurn = {sp_cos(light->yaw), sp_sin(light->yaw)},
        .SceneEnvironmentIntensity =
            light->off ? 0 : sp_or(light->intensity, 1) * environment->unit,
        .SceneExposure = sp_or(view->exposure, 1),
        .SceneToneCurve = (uint32_t)view->tone_map,
        .SceneEnvironmentSkippedMips = (float)environment->skipped_mips,
    };
    if (lit_by_sky(scene)) {
        describe_sky(scene->air, &constants);
    }
    bool bound = set_constants(device, &around->constants, sp_sky_SceneEnvironment_slot, &constants,
                               sizeof constants) &&
                 have_sampler(device, &around->sampler, SP_ADDRESS_CLAMP) &&
                 sp_set_sampler(device, SP_STAGE_PIXEL, sp_sky_SceneEnvironmentSampler_slot,
                                around->sampler);
    for (int map = 0; bound && map < SP_ENVIRONMENT_SKY; map++) {
        bound = sp_set_texture(device, SP_STAGE_PIXEL, sp_sky_SceneRadianceMap_slot + map,
                               environment->maps[map]);
    }
    return bound;
}

static sp_sky_Constants sky_constants_of(const sp_device *device, sp_camera camera,
                                         sp_texture_info sky)
{
    // Parallel rays would all see one texel, so an orthographic camera sees the sky by its `fov`.
    if (camera.projection == SP_PROJECTION_ORTHOGRAPHIC) {
        camera.projection = SP_PROJECTION_PERSPECTIVE;
    }
    sp_pass_info pass = sp_pass_describe(device);
    sp_vec2 size = {(float)pass.width, (float)pass.height};
    sp_vec2 extent = sp_camera_extent(&camera, size, 1);
    sp_axes axes = sp_camera_axes(&camera);
    bool is_cube = sky.kind == SP_TEXTURE_CUBE;
    float texel_angle = (is_cube ? 2 : SP_PI) / (float)sky.height;
    float pixel_angle = extent.y / fmaxf(sp_camera_viewport(&camera, size).height, 1);
    return (sp_sky_Constants){
        .Look = axes.look,
        .Right = sp_vec3_scale(axes.right, extent.x / 2),
        .Up = sp_vec3_scale(axes.up, extent.y / 2),
        .IsCube = is_cube,
        .Encode = pass.color_count && !sp_format_is_linear(pass.color_formats[0]),
        .Mip = sp_ln(fmaxf(pixel_angle / texel_angle, 1)) / sp_ln(2),
    };
}

static bool have_sky_pipeline(sp_device *device, sp_pipeline *pipeline)
{
    if (!pipeline->id) {
        sp_pipeline_desc desc = {
            .vertex_shader = &sp_sky_VS,
            .pixel_shader = &sp_sky_PS,
            .depth = {.compare = SP_COMPARE_LESS_EQUAL, .read_only = true},
            .name = "environment",
        };
        *pipeline = sp_pipeline_create(device, &desc);
    }
    return pipeline->id != 0;
}

static bool draw_sky(sp_scene *scene, const sp_camera *camera)
{
    if (lit_by_sky(scene)) {
        return scene->air->draw_sky(scene, &(sp_shot){.camera = *camera});
    }
    sp_device *device = scene->device;
    surroundings *around = surroundings_of(scene);
    const sp_environment *environment = environment_of(scene);
    if (!environment) {
        return false;
    }
    const sp_texture *maps = environment->maps;
    sp_texture sky =
        maps[maps[SP_ENVIRONMENT_SKY].id ? SP_ENVIRONMENT_SKY : SP_ENVIRONMENT_RADIANCE];
    sp_sky_Constants constants =
        sky_constants_of(device, *camera, sp_texture_describe(device, sky));
    if (!maps[SP_ENVIRONMENT_SKY].id) {
        constants.Mip = 0;
    }
    // The shader does not read the other kind of texture, but it must have one.
    sp_texture cube = constants.IsCube ? sky : maps[SP_ENVIRONMENT_DIFFUSE];
    sp_texture panorama = constants.IsCube ? maps[SP_ENVIRONMENT_ALBEDO] : sky;
    return have_sky_pipeline(device, &around->sky_pipeline) &&
           have_sampler(device, &around->panorama_sampler, SP_ADDRESS_WRAP) &&
           sp_set_pipeline(device, around->sky_pipeline) &&
           set_constants(device, &around->sky_constants, sp_sky_Constants_slot, &constants,
                         sizeof constants) &&
           sp_set_texture(device, SP_STAGE_PIXEL, sp_sky_Cube_slot, cube) &&
           sp_set_texture(device, SP_STAGE_PIXEL, sp_sky_Panorama_slot, panorama) &&
           sp_set_sampler(device, SP_STAGE_PIXEL, sp_sky_PanoramaSampler_slot,
                          around->panorama_sampler) &&
           sp_draw(device, &(sp_draw_desc){.count = 3});
}

static void destroy(sp_scene *scene)
{
    sp_device *device = scene->device;
    surroundings *around = surroundings_of(scene);
    sp_environment_destroy(around->light.environment);
    sp_environment_destroy(around->studio);
    sp_environment_destroy(around->open_air);
    sp_sampler_destroy(device, around->sampler);
    sp_sampler_destroy(device, around->panorama_sampler);
    sp_buffer_destroy(device, around->constants);
    sp_buffer_destroy(device, around->sky_constants);
    sp_pipeline_destroy(device, around->sky_pipeline);
    free(around);
    scene->surroundings = NULL;
}

bool sp_scene_surround(sp_scene *scene)
{
    if (!scene->surroundings) {
        surroundings *around = sp_alloc(1, sizeof *around);
        if (!around) {
            return false;
        }
        around->calls = (sp_surroundings){bind_environment, draw_sky, destroy};
        scene->surroundings = &around->calls;
    }
    return true;
}

static bool check_light(const sp_scene *scene, const sp_environment_light *light)
{
    return sp_check_amount("intensity", light->intensity) &&
           (isfinite(light->yaw) || sp_fail("yaw is %g", light->yaw)) &&
           (!light->environment || light->environment->device == scene->device ||
            sp_fail("the environment is another device's"));
}

bool sp_scene_set_environment(sp_scene *scene, const sp_environment_light *light)
{
    sp_environment_light given = light ? *light : (sp_environment_light){0};
    if (!sp_scene_exists(scene) || !check_light(scene, &given) || !sp_scene_surround(scene)) {
        return sp_fail("%s: %s", __func__, sp_error());
    }
    surroundings *around = surroundings_of(scene);
    if (given.environment) {
        given.environment->users++;
    }
    sp_environment_destroy(around->light.environment);
    around->light = given;
    return true;
}
