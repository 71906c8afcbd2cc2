// The sun's one map, fitted to where shadows can be seen.
#include "scene/camera.h"
#include "scene/shadows/shadows.h"

static sp_bounds intersect(sp_bounds a, sp_bounds b)
{
    return (sp_bounds){sp_vec3_max(a.min, b.min), sp_vec3_min(a.max, b.max)};
}

// A shadow needs a caster and a receiver, and a convex object cannot be both. So the largest convex
// one, which is often a wide floor, need not be covered: its shadows involve one of the others.
static sp_shadow_survey survey(const sp_scene *scene, const sp_mat4 *to_light)
{
    sp_shadow_survey found = {.world = sp_bounds_empty()};
    sp_bounds casters = sp_bounds_empty();
    sp_bounds others = sp_bounds_empty();
    sp_bounds largest = sp_bounds_empty();
    float largest_size = 0;
    for (uint32_t slot = 1; slot < scene->objects.slot_count; slot++) {
        const sp_object_record *object = sp_object_at(scene, slot);
        // Billboards have no corners. Their boxes change all the time, and must not move the map.
        if (!sp_object_takes_part(object, 0) || !sp_mesh_at(scene, object->mesh)->corner_count) {
            continue;
        }
        const sp_material_record *material = sp_material_at(scene, object->material);
        bool deformed = material->desc.shaders.vertex != NULL;
        sp_box box = deformed ? sp_deformed_box(object->box) : object->box;
        found.world = sp_bounds_merge(found.world, sp_box_to_bounds(box));
        box = sp_affine_box(to_light, &box);
        sp_bounds bounds = sp_box_to_bounds(box);
        if (!material->blended && sp_object_takes_part(object, SP_OBJECT_NO_SHADOW)) {
            casters = sp_bounds_merge(casters, bounds);
        }
        float size = box.extent.x + box.extent.y;
        if (size > largest_size && !deformed && sp_mesh_at(scene, object->mesh)->convex) {
            others = sp_bounds_merge(others, largest);
            largest = bounds;
            largest_size = size;
        } else {
            others = sp_bounds_merge(others, bounds);
        }
    }
    found.all = sp_bounds_merge(others, largest);
    found.shadows = intersect(casters, others);
    return found;
}

static const sp_shadow_survey *current_survey(sp_scene *scene, sp_vec3 direction,
                                              const sp_mat4 *to_light)
{
    sp_shadow_survey *kept = &scene->renderer->view->shadows->sun.survey;
    if (kept->scene_version != scene->version ||
        !sp_vec3_is_zero(sp_vec3_subtract(kept->direction, direction))) {
        sp_scene_place(scene);
        *kept = survey(scene, to_light);
        kept->scene_version = scene->version;
        kept->direction = direction;
    }
    return kept;
}

// The part of a camera's frustum that holds anything and is near enough, as the light sees it.
static sp_bounds seen_by(const sp_camera *camera, sp_vec2 size, float distance, sp_bounds world,
                         const sp_mat4 *to_light)
{
    sp_box box = sp_box_from_bounds(world);
    sp_vec3 look = sp_camera_axes(camera).look;
    float middle = sp_vec3_dot(look, sp_vec3_subtract(sp_narrow(box.center), camera->position));
    float reach = sp_vec3_dot(sp_narrow(sp_vec4_abs(sp_widen(look))), sp_narrow(box.extent));
    const float ends[2] = {fmaxf(camera->near_z, middle - reach),
                           fminf(fminf(camera->far_z, distance), middle + reach)};
    sp_bounds seen = sp_bounds_empty();
    for (int end = 0; end < 2 && ends[0] <= ends[1]; end++) {
        sp_vec3 corners[4];
        sp_camera_section(camera, size, ends[end], corners);
        for (int i = 0; i < 4; i++) {
            seen = sp_bounds_add(seen, sp_affine_point(to_light, corners[i]));
        }
    }
    return seen;
}

// The texel takes one of four sizes in each octave, and the map moves by whole texels, so shadows
// hold still while the camera moves.
static float texel_size(float least)
{
    int exponent;
    float fraction = frexpf(least, &exponent);
    return ldexpf(ceilf(fraction * 8) / 8, exponent);
}

bool sp_fit_sun(sp_scene *scene, const sp_shot *shot, const sp_light_desc *light,
                sp_shadow_filter filter, sp_camera *fitted)
{
    sp_mat4 to_light = sp_camera_view(fitted);
    const sp_shadow_survey *found = current_survey(scene, light->direction, &to_light);
    float distance = sp_or(light->shadow_distance, FLT_MAX);
    sp_bounds area = intersect(
        found->shadows, seen_by(&shot->camera, shot->size, distance, found->world, &to_light));
    if (!(area.min.x < area.max.x && area.min.y < area.max.y)) {
        return false;
    }
    float texels = (float)filter.size;
    sp_vec3 span = sp_bounds_size(area);
    sp_vec3 middle = sp_bounds_center(area);
    float texel = texel_size(fmaxf(span.x, span.y) / (texels - 2 * filter.border));
    float depth = found->all.max.z - found->all.min.z;
    float margin = (depth + texel * texels) / 64;
    sp_vec3 position = {roundf(middle.x / texel) * texel, roundf(middle.y / texel) * texel,
                        found->all.min.z - margin};
    fitted->position = sp_vec3_rotate(position, fitted->rotation);
    fitted->height = texel * texels;
    fitted->far_z = depth + 2 * margin;
    return sp_vec3_is_finite(fitted->position) && isfinite(fitted->height + fitted->far_z);
}
