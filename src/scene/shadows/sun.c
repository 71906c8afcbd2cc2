// The maps of a directional light.
//
// A cascade holds a ball around the camera, whichever way that looks. So turning and zooming change
// nothing, and a view that reuses the shadows may look anywhere. Its texels keep their size, and it
// moves by many whole texels at once, so that edges stay put and it is seldom drawn again.
#include "scene/light.h"
#include "scene/shadows/shadows.h"

// Of each cascade's radius to that of the one before.
#define GROWTH 3.0f

// A cascade moves in steps of its side over this, and loses that share of its texels to it.
#define STEPS 8

// The longest range of depth, in texels, over which the casters' bias stays within one.
#define DEEPEST 0x1p21f

// That of SceneFilterShadow(), in texels.
#define FITTED_OFFSET 1.5f

static bool reserve_layers(sp_device *device, sp_sun_maps *sun, int size, int layers)
{
    if (sun->widest.id) {
        sp_texture_info info = sp_texture_describe(device, sun->layers);
        if (info.width == size && info.layers == layers) {
            return true;
        }
    }
    sp_texture_destroy(device, sun->widest);
    sp_texture_destroy(device, sun->layers);
    *sun = (sp_sun_maps){.cascades = sun->cascades, .survey = sun->survey};
    sp_texture_desc desc = {.kind = SP_TEXTURE_2D_ARRAY,
                            .format = SP_FORMAT_D32F,
                            .width = size,
                            .height = size,
                            .layers = layers,
                            .name = "shadow map"};
    sun->layers = sp_texture_create(device, &desc);
    if (sun->layers.id) {
        sp_texture_view_desc widest = {sun->layers, SP_TEXTURE_2D, .name = "shadow map"};
        sun->widest = sp_texture_create_view(device, &widest);
    }
    for (int i = 0; sun->widest.id && i < layers; i++) {
        sun->maps[i] =
            (sp_shadow_map){.texture = sun->layers, .layer = i, .tile = {0, 0, size, size}};
    }
    return sun->widest.id != 0;
}

static float power_of_two_above(float value)
{
    int exponent;
    frexpf(fminf(value, FLT_MAX / 2), &exponent);
    return ldexpf(1, exponent);
}

// A camera that sees without end takes a radius that holds every caster, and seldom changes.
static float widest_radius(const sp_light_desc *light, const sp_camera *camera, sp_bounds casters)
{
    float radius = sp_or(light->shadow_distance, camera->far_z);
    if (isfinite(radius)) {
        return radius;
    }
    float away = sp_vec3_distance(camera->position, sp_bounds_center(casters));
    return power_of_two_above(away + sp_vec3_length(sp_bounds_size(casters)));
}

// `eye` and `nearest`, the depth of the first caster, are as the unmoved `camera` sees them.
static void place_cascade(sp_camera *camera, sp_vec3 eye, float nearest, float radius,
                          sp_shadow_filter filter)
{
    float size = (float)filter.size;
    float stride = floorf(size / STEPS);
    float texel = 2 * radius / (size - stride - 2 * filter.border);
    float step = stride * texel;
    sp_vec3 middle = {roundf(eye.x / step) * step, roundf(eye.y / step) * step,
                      roundf(eye.z / radius) * radius};
    camera->position = sp_vec3_rotate(middle, camera->rotation);
    camera->height = size * texel;
    // The camera stays beside the eye, where its place is precise, and reaches back to the sun.
    camera->far_z = 2 * radius;
    float back = power_of_two_above(fmaxf(middle.z - nearest, radius) + radius);
    camera->near_z = -fminf(back, DEEPEST * texel);
}

static sp_surface_SceneCascade aim_layer(sp_shadow_map *map, const sp_camera *camera, bool fitted,
                                         float offset, sp_map_list *needed)
{
    map->fitted = fitted;
    sp_map_aim(map, camera);
    needed->maps[needed->count++] = map;
    float side = (float)map->tile.width;
    sp_mat4 to_texels = sp_mat4_compose((sp_vec3){side / 2, -side / 2, 1}, sp_quat_identity(),
                                        (sp_vec3){side / 2, side / 2, 0});
    return (sp_surface_SceneCascade){
        .toMap = sp_mat4_multiply(map->matrix, to_texels),
        .fade = {1, 0},
        .offset = offset * camera->height / side,
        .layer = (float)map->layer,
    };
}

// Returns false if there is nothing to draw.
static bool place_cascades(const sp_shot *shot, const sp_light_desc *light, sp_bounds casters,
                           sp_shadow_filter filter, sp_camera cameras[], float radii[])
{
    if (sp_bounds_is_empty(casters)) {
        return false;
    }
    const sp_camera unmoved = cameras[0];
    sp_mat4 to_light = sp_camera_view(&unmoved);
    sp_vec3 eye = sp_affine_point(&to_light, shot->camera.position);
    float nearest = sp_bounds_transform(casters, to_light).min.z;
    bool finite = true;
    for (int i = 0; i < light->cascades; i++) {
        radii[i] = i ? radii[i - 1] / GROWTH : widest_radius(light, &shot->camera, casters);
        cameras[i] = unmoved;
        place_cascade(&cameras[i], eye, nearest, radii[i], filter);
        finite &= sp_vec3_is_finite(cameras[i].position) && isfinite(cameras[i].height);
    }
    return finite;
}

// With no `cascades` to go through, shaders read the widest map alone.
static bool show(sp_scene *scene, const sp_surface_SceneCascade records[SP_MAX_CASCADES],
                 const sp_surface_SceneCascade *widest, int cascades)
{
    sp_view_parts *parts = scene->renderer->view;
    sp_sun_maps *sun = &parts->shadows->sun;
    if (cascades && !sp_upload_records(scene->device, &sun->cascades, records,
                                       SP_MAX_CASCADES * sizeof *records, sizeof *records)) {
        return false;
    }
    parts->shown.sun = (sp_shown_sun){
        .light = scene->renderer->lights->sun,
        .constants = {.SceneShadowMatrix = widest->toMap,
                      .SceneShadowOffset = widest->offset,
                      .SceneShadowSize = (float)sun->maps[0].tile.width,
                      .SceneCascadeCount = cascades},
        .widest = sun->widest,
        .layers = sun->layers,
        .cascades = sun->cascades,
    };
    return true;
}

// An orthographic camera sees all distances alike, so one map serves it best.
bool sp_sun_is_fitted(const sp_shot *shot, const sp_light_desc *light)
{
    return light->cascades == 1 || shot->camera.projection == SP_PROJECTION_ORTHOGRAPHIC;
}

bool sp_aim_sun(sp_scene *scene, const sp_shot *shot, const sp_light_desc *light,
                sp_map_list *needed)
{
    sp_view_parts *parts = scene->renderer->view;
    sp_sun_maps *sun = &parts->shadows->sun;
    sp_shadow_filter filter = sp_shadow_filter_for(light, parts->shadow_size);
    bool fitted = sp_sun_is_fitted(shot, light);
    bool plain = fitted && light->shadow_softness == 1;
    sp_camera cameras[SP_MAX_CASCADES] = {
        {.projection = SP_PROJECTION_ORTHOGRAPHIC, .viewport = {0, 0, 1, 1}}};
    sp_camera_look_to(&cameras[0], light->direction, (sp_vec3){0});
    float radii[SP_MAX_CASCADES] = {0};
    sp_bounds casters = parts->shadows->casters.bounds;
    if (fitted ? !sp_fit_sun(scene, shot, light, filter, &cameras[0])
               : !place_cascades(shot, light, casters, filter, cameras, radii)) {
        return true;
    }
    if (!reserve_layers(scene->device, sun, filter.size, light->cascades)) {
        return false;
    }
    int count = fitted ? 1 : light->cascades;
    float offset = plain ? FITTED_OFFSET : filter.offset;
    sp_surface_SceneCascade records[SP_MAX_CASCADES] = {0};
    for (int i = 0; i < count; i++) {
        sp_surface_SceneCascade *record = &records[count - 1 - i];
        *record = aim_layer(&sun->maps[i], &cameras[i], fitted, offset, needed);
        record->reach = filter.reach;
        if (!fitted) {
            record->center = shot->camera.position;
            record->fade = (sp_vec2){1 / SP_SHADOW_FADE, 1 / (SP_SHADOW_FADE * radii[i])};
        }
    }
    return show(scene, records, &records[count - 1], plain ? 0 : count);
}
