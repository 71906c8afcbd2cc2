#include "stage.h"

#include "command.h"

#include <southpaw/pbr.h>

#include <stdio.h>

// --- Poses ---

bool stage_pose(model_stage *stage, int clip, float time)
{
    sp_scene *scene = stage->scene;
    bool was_posed = stage->clip != NO_CLIP;
    stage->clip = clip;
    if (clip == NO_CLIP) {
        stage->time = 0;
        return !was_posed ||
               (sp_clip_stop(scene, stage->root, NULL, 0) && sp_scene_animate(scene, 0));
    }
    sp_clip_info info = sp_clip_at(scene, stage->root, clip);
    stage->time = time <= info.duration ? time : info.duration > 0 ? fmodf(time, info.duration) : 0;
    // Names may repeat or be empty, and a number may be another clip's name.
    char number[16];
    snprintf(number, sizeof number, "%d", clip);
    bool is_by_number = sp_clip_find(scene, stage->root, number).index == clip;
    return sp_clip_seek(scene, stage->root, is_by_number ? number : info.name, stage->time);
}

static bool take_first_pose(model_stage *stage, const char *path, const model_look *look)
{
    float time = isnan(look->time) ? 0 : look->time;
    if (look->animation) {
        int clip = sp_model_find(stage->model, SP_MODEL_CLIPS, look->animation);
        return clip >= 0 && stage_pose(stage, clip, time);
    }
    if (!isnan(look->time) && sp_model_count(stage->model, SP_MODEL_CLIPS) > 0) {
        return stage_pose(stage, 0, time);
    }
    if (time > 0) {
        report("warning: %s: --time does nothing, since it has no clips", path);
    }
    return true;
}

// --- Materials ---

// What a model's materials need from the stage.
typedef struct survey {
    bool has_phong;
    bool has_pbr;
    bool has_volume;
} survey;

// The one after `object` in a walk over `root` and its descendants, or zero.
static sp_object next_object(sp_scene *scene, sp_object root, sp_object object)
{
    sp_object next = sp_object_describe(scene, object).first_child;
    while (!next.id && object.id != root.id) {
        sp_object_info info = sp_object_describe(scene, object);
        next = info.next_sibling;
        object = info.parent;
    }
    return next;
}

// A Phong lobe of exponent n is near a microfacet lobe whose roughness is (1 / 2n)^(1/4).
static bool make_physical(sp_scene *scene, sp_material material)
{
    sp_material_desc phong = sp_material_describe(scene, material);
    bool shines = phong.specular.r + phong.specular.g + phong.specular.b > 0;
    sp_pbr_desc pbr = sp_pbr_defaults();
    pbr.color = phong.color;
    pbr.roughness = shines ? sqrtf(sqrtf(1 / (2 * phong.power))) : 1;
    pbr.emissive = phong.emissive;
    pbr.normal_scale = phong.normal_scale;
    pbr.alpha_mode = phong.alpha_mode;
    pbr.alpha_cutoff = phong.alpha_cutoff;
    pbr.unlit = phong.unlit;
    pbr.double_sided = phong.double_sided;
    pbr.maps[SP_PBR_MAP_COLOR].texture = phong.texture;
    pbr.maps[SP_PBR_MAP_NORMAL].texture = phong.normal_map;
    pbr.maps[SP_PBR_MAP_EMISSIVE].texture = phong.emissive_texture;
    for (int kind = 0; kind < SP_MAX_PBR_MAPS; kind++) {
        pbr.maps[kind].sampler = phong.sampler;
    }
    return sp_pbr_set(scene, material, &pbr);
}

// Phong materials would ignore the panorama, the exposure and the tone map.
static bool prepare_materials(const model_stage *stage, const model_look *look, survey *found)
{
    sp_scene *scene = stage->scene;
    for (sp_object at = stage->root; at.id; at = next_object(scene, stage->root, at)) {
        sp_material material = sp_object_describe(scene, at).material;
        bool is_phong = material.id && !sp_material_is_pbr(scene, material);
        if (is_phong && !look_is_physical(look)) {
            found->has_phong = true;
        } else if (is_phong && !make_physical(scene, material)) {
            return false;
        } else if (material.id) {
            found->has_pbr = true;
            found->has_volume |= sp_pbr_describe(scene, material).thickness > 0;
        }
    }
    return true;
}

// --- Lights ---

// In linear light. A white surface that faces them all comes to about 1. For physically based
// materials, the studio stands in for the ambient light and most of the fill.
static bool add_lights(model_stage *stage, const survey *found)
{
    sp_light_desc key = {.diffuse = sp_rgb(0.72f, 0.7f, 0.66f), .shadows = true};
    sp_light_desc fill = {.diffuse = sp_rgb(0.05f, 0.05f, 0.06f), .specular = SP_BLACK};
    sp_light_desc rim = {.diffuse = sp_rgb(0.15f, 0.15f, 0.15f)};
    if (found->has_phong || !found->has_pbr) {
        key.ambient = sp_rgb(0.13f, 0.135f, 0.15f);
        fill.diffuse = sp_rgb(0.27f, 0.28f, 0.3f);
    }
    if (found->has_pbr &&
        !sp_scene_set_environment(stage->scene, &(sp_environment_light){.intensity = 0.75f})) {
        return false;
    }
    stage->key = sp_light_create(stage->scene, &key);
    stage->fill = sp_light_create(stage->scene, &fill);
    stage->rim = sp_light_create(stage->scene, &rim);
    return stage->key.id && stage->fill.id && stage->rim.id;
}

// `direction` is as the camera sees it.
static bool aim(const model_stage *stage, sp_light light, const sp_camera *camera,
                sp_vec3 direction)
{
    sp_light_desc desc = sp_light_describe(stage->scene, light);
    desc.direction = sp_vec3_rotate(direction, camera->rotation);
    return sp_light_set(stage->scene, light, &desc);
}

bool stage_light(const model_stage *stage, const sp_camera *camera, const sp_camera *key_camera)
{
    if (!stage->key.id) {
        return true;
    }
    return aim(stage, stage->key, key_camera, (sp_vec3){0.6f, -0.75f, 0.5f}) &&
           aim(stage, stage->fill, camera, (sp_vec3){-0.45f, 0.15f, 1}) &&
           aim(stage, stage->rim, camera, (sp_vec3){-0.7f, -0.5f, -0.4f});
}

// --- Opening ---

static bool centre_model(model_stage *stage, bool keeps_units)
{
    sp_bounds bounds = stage->clip == NO_CLIP ? sp_model_describe(stage->model).bounds
                                              : sp_scene_bounds(stage->scene, stage->root);
    sp_vec3 size = sp_bounds_size(bounds);
    float radius = sp_vec3_dot(size, sp_vec3_normalize(size)) / 2;
    radius = radius > 0 ? radius : 1;
    float scale = keeps_units ? 1 : 1 / radius;
    stage->radius = keeps_units ? radius : 1;
    stage->reach = stage->radius;
    stage->from_model = sp_mat4_compose((sp_vec3){scale, scale, scale}, (sp_quat){0},
                                        sp_vec3_scale(sp_bounds_center(bounds), -scale));
    stage->bounds = sp_bounds_transform(bounds, stage->from_model);
    return sp_object_set_transform(stage->scene, stage->root, stage->from_model);
}

static bool arrange(model_stage *stage, const char *path, const model_look *look,
                    sp_environment *environment)
{
    stage->root = sp_model_place(stage->model, NULL);
    survey found = {0};
    if (!stage->root.id ||
        (look->variant && !sp_model_set_variant(stage->model, stage->root, look->variant)) ||
        (look->camera && sp_model_find(stage->model, SP_MODEL_CAMERAS, look->camera) < 0) ||
        !take_first_pose(stage, path, look) || !prepare_materials(stage, look, &found)) {
        return false;
    }
    // A light's falloff, a volume's absorption and a camera's planes go by the file's distances.
    bool has_lights = environment && sp_model_count(stage->model, SP_MODEL_LIGHTS) > 0;
    if (!centre_model(stage, has_lights || found.has_volume || look->camera)) {
        return false;
    }
    if (environment) {
        return sp_scene_set_environment(stage->scene, &(sp_environment_light){environment});
    }
    return add_lights(stage, &found);
}

bool stage_open(model_stage *stage, sp_device *device, const char *path, const model_look *look,
                sp_environment *environment, int anisotropy)
{
    sp_model_desc desc = {
        .z_up = look->z_up,
        .anisotropy = anisotropy,
        .logger = WARNINGS,
        .scene = look->scene,
        .lights = environment != NULL,
    };
    *stage = (model_stage){
        .scene = sp_scene_create(device, &(sp_scene_desc){.logger = WARNINGS}),
        .clip = NO_CLIP,
    };
    stage->model = stage->scene ? sp_model_load(stage->scene, path, &desc) : NULL;
    if (stage->model && arrange(stage, path, look, environment)) {
        return true;
    }
    stage_close(stage);
    return false;
}

void stage_close(model_stage *stage)
{
    sp_model_destroy(stage->model);
    sp_scene_destroy(stage->scene);
    *stage = (model_stage){0};
}
