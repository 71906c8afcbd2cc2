// Cameras and lights. They face their node's -Z, which the mirror makes +Z.
#include "model/gltf/reader.h"

#include <float.h>

// With no far plane, this many times the near one is about as far as a float's depth can tell.
#define ENDLESS_DEPTH 1e6f

static void read_camera(sp_gltf_value item, void *made)
{
    sp_camera *camera = made;
    sp_gltf_value lens = sp_gltf_object(item, "perspective");
    if (lens.json) {
        camera->fov = sp_gltf_number(lens, "yfov", 0);
    } else {
        lens = sp_gltf_object(item, "orthographic");
        camera->projection = SP_PROJECTION_ORTHOGRAPHIC;
        camera->height = 2 * fabsf(sp_gltf_number(lens, "ymag", 0));
    }
    camera->near_z = sp_gltf_number(lens, "znear", 0);
    camera->far_z = sp_gltf_number(lens, "zfar", camera->near_z * ENDLESS_DEPTH);
}

static bool can_see(const sp_camera *camera)
{
    bool has_view = camera->projection == SP_PROJECTION_ORTHOGRAPHIC
                        ? camera->height > 0 && isfinite(camera->height)
                        : camera->fov > 0 && camera->fov < SP_PI && camera->near_z > 0;
    return has_view && camera->far_z > camera->near_z && isfinite(camera->far_z);
}

const sp_camera *sp_gltf_camera(sp_gltf_value node)
{
    sp_gltf_value item = sp_gltf_follow(node, "camera", SP_GLTF_CAMERAS);
    const sp_camera *camera =
        sp_gltf_once(item, SP_GLTF_CAMERAS, &node.file->model->arena, sizeof *camera, read_camera);
    if (camera && !can_see(camera)) {
        sp_gltf_warn(item, SP_GLTF_WARN_CAMERA, "its view is impossible, so it is left out");
        return NULL;
    }
    return camera;
}

// Intensities are in lux or candela, and to Southpaw 1 is pi of those.
static void read_light(sp_gltf_value item, void *made)
{
    static const char *const names[] = {"", "directional", "point", "spot", NULL};
    static const sp_light_kind kinds[] = {SP_LIGHT_DIRECTIONAL, SP_LIGHT_POINT, SP_LIGHT_SPOT};
    sp_light_desc *light = made;
    int type = sp_gltf_choice(item, "type", names);
    if (type <= 0) {
        sp_gltf_warn(item, SP_GLTF_WARN_LIGHT, "its \"type\" is unknown, so it is left out");
        return;
    }
    float rgb[3] = {1, 1, 1};
    sp_gltf_numbers(item, "color", rgb, 3);
    float strength = sp_gltf_number(item, "intensity", 1) / SP_PI;
    for (int i = 0; i < 3; i++) {
        rgb[i] = sp_clamp(rgb[i] * strength, 0, FLT_MAX);
    }
    light->kind = kinds[type - 1];
    light->direction.z = 1;
    light->diffuse = light->specular = sp_rgb(rgb[0], rgb[1], rgb[2]);
    if (light->kind != SP_LIGHT_DIRECTIONAL) {
        light->attenuation.z = 1;
        light->range = fmaxf(sp_gltf_number(item, "range", 0), 0);
        light->soft_range = light->range > 0;
    }
    if (light->kind == SP_LIGHT_SPOT) {
        sp_gltf_value spot = sp_gltf_object(item, "spot");
        float outer = sp_gltf_number(spot, "outerConeAngle", SP_PI / 4);
        light->outer_angle = sp_clamp(outer, FLT_EPSILON, SP_PI / 2);
        light->inner_angle =
            sp_clamp(sp_gltf_number(spot, "innerConeAngle", 0), 0, light->outer_angle);
    }
}

const sp_light_desc *sp_gltf_light(sp_gltf_value node)
{
    sp_gltf_value item =
        sp_gltf_follow(sp_gltf_extension(node, "KHR_lights_punctual"), "light", SP_GLTF_LIGHTS);
    const sp_light_desc *light =
        sp_gltf_once(item, SP_GLTF_LIGHTS, &node.file->model->arena, sizeof *light, read_light);
    return light && light->direction.z != 0 ? light : NULL;
}
