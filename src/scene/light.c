// A scene's lights, and where they lie.
#include "scene/light.h"

#include "scene/view.h"

static bool check_cone(const sp_light_desc *desc)
{
    return sp_check_amount("inner_angle", desc->inner_angle) &&
           sp_check_amount("outer_angle", desc->outer_angle) &&
           (desc->outer_angle <= SP_PI ||
            sp_fail("outer_angle is %g, but must be at most pi radians", desc->outer_angle)) &&
           (desc->inner_angle <= desc->outer_angle ||
            sp_fail("inner_angle is %g, which is more than outer_angle", desc->inner_angle));
}

static bool complete_desc(sp_light_desc *desc)
{
    if (sp_vec3_is_zero(desc->direction)) {
        desc->direction = (sp_vec3){0, -1, 0};
    }
    if (sp_vec3_is_zero(desc->attenuation)) {
        desc->attenuation.x = 1;
    }
    desc->exponent = sp_or(desc->exponent, 8);
    desc->cascades = desc->cascades ? desc->cascades : 1;
    desc->shadow_softness = sp_or(desc->shadow_softness, 1);
    return sp_check_choice("kind", (int)desc->kind, SP_LIGHT_SPOT) &&
           sp_check_vec3("position", desc->position) &&
           sp_check_vec3("direction", desc->direction) &&
           sp_check_color("ambient", desc->ambient) && sp_check_color("diffuse", desc->diffuse) &&
           sp_check_color("specular", desc->specular) &&
           (desc->range == INFINITY || sp_check_amount("range", desc->range)) &&
           sp_check_amount("attenuation.x", desc->attenuation.x) &&
           sp_check_amount("attenuation.y", desc->attenuation.y) &&
           sp_check_amount("attenuation.z", desc->attenuation.z) &&
           sp_check_amount("exponent", desc->exponent) &&
           sp_check_amount("shadow_distance", desc->shadow_distance) && check_cone(desc);
}

// Objects know nothing of their lights, so one whose parent is gone stays until it is noticed.
static bool is_orphan(const sp_scene *scene, const sp_light_desc *light)
{
    return light->parent.id && !sp_pool_get(&scene->objects, light->parent.id);
}

static void remove_light(sp_scene *scene, uint64_t id)
{
    sp_pool_remove(&scene->lights, id);
    scene->renderer->lights->count--;
}

static sp_light_desc *light_at(sp_scene *scene, uint32_t slot)
{
    sp_light_desc *light = sp_pool_at(&scene->lights, slot);
    if (light && is_orphan(scene, light)) {
        remove_light(scene, scene->lights.slots[slot].id);
        return NULL;
    }
    return light;
}

// Moves a light from its parent's space to the world. Returns false if it is off.
static bool place(sp_scene *scene, sp_light_desc *light)
{
    if (!light->parent.id) {
        return true;
    }
    uint32_t slot = sp_slot_of(light->parent.id);
    sp_object_place(scene, slot);
    const sp_object_record *parent = sp_object_at(scene, slot);
    sp_vec3 direction = sp_vec3_transform_direction(light->direction, parent->world);
    light->position = sp_affine_point(&parent->world, light->position);
    light->direction = sp_vec3_is_zero(direction) ? light->direction : direction;
    return !(parent->inherited_flags & SP_OBJECT_HIDDEN);
}

bool sp_placed_light(sp_scene *scene, uint32_t slot, sp_light_desc *placed)
{
    const sp_light_desc *light = light_at(scene, slot);
    if (!light) {
        return false;
    }
    *placed = *light;
    return place(scene, placed);
}

static const sp_light_desc *find_caster(const sp_scene *scene)
{
    const sp_light_desc *light = sp_pool_get(&scene->lights, scene->renderer->lights->sun);
    return light && sp_light_is_sun(light) && !is_orphan(scene, light) ? light : NULL;
}

const sp_light_desc *sp_shadow_light(sp_scene *scene)
{
    const sp_light_desc *caster = find_caster(scene);
    if (!caster) {
        return NULL;
    }
    sp_light_desc *placed = &scene->renderer->lights->shadow_light;
    *placed = *caster;
    return place(scene, placed) ? placed : NULL;
}

static bool replace(sp_scene *scene, uint64_t id, sp_light_desc desc)
{
    if (!complete_desc(&desc) || !sp_check_light_shadows(scene, &desc)) {
        return false;
    }
    if (is_orphan(scene, &desc)) {
        return sp_fail_handle("parent", desc.parent.id);
    }
    sp_light_parts *parts = scene->renderer->lights;
    if (sp_light_is_sun(&desc)) {
        if (parts->sun != id && find_caster(scene)) {
            return sp_fail("shadows is set, but another directional light already casts them");
        }
        parts->sun = id;
    }
    *(sp_light_desc *)sp_pool_get(&scene->lights, id) = desc;
    return true;
}

// Only a full scene is searched for lights whose parents are gone.
static bool has_room(sp_scene *scene)
{
    const sp_light_parts *parts = scene->renderer->lights;
    if (parts->count == SP_MAX_LIGHTS) {
        for (uint32_t slot = 0; slot < scene->lights.slot_count; slot++) {
            light_at(scene, slot);
        }
    }
    return parts->count < SP_MAX_LIGHTS ||
           sp_fail("a scene holds at most %d lights", SP_MAX_LIGHTS);
}

sp_light sp_light_create(sp_scene *scene, const sp_light_desc *desc)
{
    sp_light_desc colored = desc ? *desc : (sp_light_desc){0};
    colored.diffuse = sp_color_or(colored.diffuse, SP_WHITE);
    colored.specular = sp_color_or(colored.specular, colored.diffuse);
    sp_light light = {0};
    if (sp_scene_exists(scene) && has_room(scene) && sp_pool_add(&scene->lights, &light.id)) {
        scene->renderer->lights->count++;
        if (replace(scene, light.id, colored)) {
            scene->ever_lit = true;
            return light;
        }
        remove_light(scene, light.id);
    }
    sp_fail("light: %s", sp_error());
    return (sp_light){0};
}

static sp_light_desc *find_light(const sp_scene *scene, sp_light light)
{
    if (!sp_scene_exists(scene)) {
        return NULL;
    }
    sp_light_desc *record = sp_pool_get(&scene->lights, light.id);
    if (!record || is_orphan(scene, record)) {
        sp_fail_handle("light", light.id);
        return NULL;
    }
    return record;
}

sp_light_desc sp_light_describe(const sp_scene *scene, sp_light light)
{
    const sp_light_desc *record = find_light(scene, light);
    return record ? *record : (sp_light_desc){0};
}

bool sp_light_set(sp_scene *scene, sp_light light, const sp_light_desc *desc)
{
    sp_light_desc *record = find_light(scene, light);
    return (record && (desc || sp_fail("the descriptor is NULL")) &&
            replace(scene, light.id, *desc)) ||
           sp_fail("light: %s", sp_error());
}

void sp_light_destroy(sp_scene *scene, sp_light light)
{
    if (scene && light.id && find_light(scene, light)) {
        remove_light(scene, light.id);
    }
}
