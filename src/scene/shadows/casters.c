// The objects that cast shadows, and which of them have changed.
#include "base/memory.h"
#include "scene/animation/state.h"
#include "scene/shadows/shadows.h"

#include <southpaw/transfer.h>

// Comparing adds a third to the cost of a caster, and gains nothing while a crowd moves. It is then
// tried only after this many updates.
enum {
    REST = 16
};

sp_box sp_deformed_box(sp_box box)
{
    float slack = sp_vec3_length(sp_narrow(box.extent));
    box.extent = sp_vec4_add(box.extent, (sp_vec4){slack, slack, slack, 0});
    return box;
}

// Each step can be undone, so a change to one word always shows. sp_hash_bytes() takes a byte a
// step, which is too slow for every object of every frame. The factor is 2^64 over the golden
// ratio.
static inline uint64_t sign(uint64_t signature, uint64_t word)
{
    signature = (signature ^ word) * 0x9e3779b97f4a7c15u;
    return signature ^ signature >> 32;
}

static inline uint64_t sign_matrix(uint64_t signature, const sp_mat4 *matrix)
{
    uint64_t words[sizeof *matrix / sizeof(uint64_t)];
    memcpy(words, matrix, sizeof words);
    for (size_t i = 0; i < SP_COUNT_OF(words); i++) {
        signature = sign(signature, words[i]);
    }
    return signature;
}

static uint64_t sign_actor(uint64_t signature, const sp_scene *scene, uint32_t slot)
{
    if (!slot) {
        return sign(signature, 0);
    }
    const sp_actor *actor = sp_actor_at(scene, slot);
    for (int i = 0; i < actor->weight_count; i++) {
        uint32_t bits;
        memcpy(&bits, &actor->weights[i], sizeof bits);
        signature = sign(signature, bits);
    }
    const sp_skin_record *skin = actor->skin ? sp_skin_at(scene, actor->skin) : NULL;
    for (int i = 0; skin && i < skin->joint_count; i++) {
        signature = sign_matrix(signature, &skin->matrices[i]);
    }
    return signature;
}

static sp_caster describe(const sp_scene *scene, const sp_object_record *object, sp_vec3 camera)
{
    const sp_material_record *material = sp_material_at(scene, object->material);
    if (!sp_object_takes_part(object, SP_OBJECT_NO_SHADOW) || material->blended) {
        return (sp_caster){0};
    }
    uint32_t shown = sp_shown_mesh(scene, object, camera);
    const sp_mesh_record *mesh = sp_mesh_at(scene, shown);
    if (!shown || !mesh->triangle_count) {
        return (sp_caster){0};
    }
    sp_caster caster = {.box = object->box, .deformed = material->desc.shaders.vertex != NULL};
    caster.box = caster.deformed ? sp_deformed_box(caster.box) : caster.box;

    uint64_t signature = sign(sign(0, sp_id_at(&scene->meshes, shown)), mesh->revision);
    signature = sign_matrix(signature, &object->world);
    signature = sign(signature, caster.deformed);
    caster.restless = caster.deformed;
    if (material->shading == SP_SHADING_MASKED) {
        uint64_t texels = sp_texture_revision(scene->device, material->desc.texture);
        signature = sign(sign(signature, sp_id_at(&scene->materials, object->material)),
                         material->revision);
        signature = sign(sign(signature, texels), object->tint.a);
        caster.restless |= material->desc.texture.id && !texels;
    }
    if (mesh->deformer) {
        // Its morph weights may be its parent's.
        signature = sign_actor(signature, scene, object->actor);
        signature = sign_actor(signature, scene, sp_object_at(scene, object->parent)->actor);
    }
    caster.signature = signature ? signature : 1;
    return caster;
}

// A map that is all out of date leaves the list, so that a crowd costs little.
static void touch(sp_map_list *maps, const sp_caster *caster)
{
    for (int i = maps->count - 1; i >= 0 && caster->signature; i--) {
        sp_map_touch(maps->maps[i], caster);
        if (sp_map_is_all_stale(maps->maps[i])) {
            maps->maps[i] = maps->maps[--maps->count];
        }
    }
}

// Counts those that have changed.
static int compare(sp_casters *casters, const sp_scene *scene, sp_map_list *maps)
{
    int changes = 0;
    casters->bounds = sp_bounds_empty();
    casters->watched = false;
    casters->have_levels = false;
    for (uint32_t slot = 1; slot < casters->count; slot++) {
        const sp_object_record *object = sp_object_at(scene, slot);
        sp_caster *kept = &casters->items[slot];
        sp_caster now = describe(scene, object, casters->camera);
        if (now.signature != kept->signature) {
            touch(maps, kept);
        }
        if (now.signature != kept->signature || now.restless) {
            touch(maps, &now);
            changes++;
        }
        *kept = now;
        casters->watched |=
            now.restless || (now.signature &&
                             sp_material_at(scene, object->material)->shading == SP_SHADING_MASKED);
        casters->have_levels |= sp_mesh_at(scene, object->mesh)->levels != NULL;
        sp_bounds bounds = sp_box_to_bounds(now.box);
        if (now.signature && sp_vec3_is_finite(sp_bounds_size(bounds))) {
            casters->bounds = sp_bounds_merge(casters->bounds, bounds);
        }
    }
    return changes;
}

static bool reserve(sp_casters *casters, size_t slots)
{
    if (!SP_RESERVE(casters->items, casters->capacity, slots) ||
        !SP_RESERVE(casters->found, casters->found_capacity, slots)) {
        return false;
    }
    while (casters->count < slots) {
        casters->items[casters->count++] = (sp_caster){0};
    }
    return true;
}

bool sp_casters_update(sp_casters *casters, sp_scene *scene, sp_vec3 camera, sp_map_list *maps,
                       bool only_fitted)
{
    bool changed = !casters->count || casters->scene_version != scene->version;
    bool moved = !sp_vec3_is_zero(sp_vec3_subtract(camera, casters->camera));
    if (!changed && !casters->outdated && !casters->watched && !(moved && casters->have_levels)) {
        return true;
    }
    if (!reserve(casters, scene->objects.slot_count)) {
        return false;
    }
    sp_scene_place(scene);
    casters->scene_version = scene->version;
    casters->camera = camera;
    bool resting = only_fitted && changed && casters->rest > 0;
    while ((resting || casters->outdated) && maps->count) {
        sp_map_touch_all(maps->maps[--maps->count]);
    }
    casters->outdated = resting;
    if (resting) {
        casters->rest--;
    } else {
        casters->rest = compare(casters, scene, maps) > SP_CROWD ? REST : 0;
    }
    return true;
}

size_t sp_casters_find(sp_casters *casters, const sp_shadow_map *map, sp_irect patch)
{
    sp_frustum frustum = sp_map_frustum_of(map, patch);
    size_t count = 0;
    for (uint32_t slot = 1; slot < casters->count; slot++) {
        const sp_caster *caster = &casters->items[slot];
        if (caster->signature && sp_caster_is_in(caster, map, &frustum)) {
            casters->found[count++] = slot;
        }
    }
    return count;
}
