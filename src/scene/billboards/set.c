// The lives of sets: making, finding, cloning and freeing them.
#include "scene/billboards/set.h"

#include "base/memory.h"

#include <stdlib.h>

static void free_set(sp_billboard_set *set)
{
    if (set) {
        sp_emitter_free(set->emitter);
        free(set->items);
        free(set);
    }
}

sp_billboard_set *sp_set_at(sp_scene *scene, size_t mesh)
{
    sp_billboard_sets *sets = sp_sets_of(scene);
    if (!sets || mesh >= sets->slot_count || !sets->by_mesh[mesh]) {
        return NULL;
    }
    if (!sp_pool_get(&scene->meshes, sets->by_mesh[mesh]->mesh.id)) {
        free_set(sets->by_mesh[mesh]);
        sets->by_mesh[mesh] = NULL;
    }
    return sets->by_mesh[mesh];
}

sp_billboard_set *sp_set_find(sp_scene *scene, sp_object object)
{
    const sp_object_record *record = sp_object_find(scene, object);
    sp_billboard_set *set = record ? sp_set_at(scene, record->mesh) : NULL;
    if (record && !set) {
        sp_fail("it is neither a set of billboards nor an emitter");
        sp_fail_in_object(record->name);
    }
    return set;
}

static bool reach_slot(sp_billboard_sets *sets, size_t slot)
{
    if (slot >= sets->slot_capacity &&
        !sp_grow(&sets->by_mesh, &sets->slot_capacity, slot + 1, sizeof(sp_billboard_set *))) {
        return false;
    }
    while (sets->slot_count <= slot) {
        sets->by_mesh[sets->slot_count++] = NULL;
    }
    return true;
}

// Replaces an object's mesh with that of a new, empty set.
static sp_billboard_set *attach_set(sp_scene *scene, sp_object object, bool upright, sp_vec3 normal)
{
    sp_billboard_sets *sets = sp_sets_of(scene);
    sp_mesh mesh = {0};
    sp_mesh_record *record = sp_pool_add(&scene->meshes, &mesh.id);
    if (!record) {
        return NULL;
    }
    record->form = SP_FORM_COLORS;
    uint32_t slot = sp_slot_of(mesh.id);
    sp_billboard_set *set = reach_slot(sets, slot) ? sp_alloc(1, sizeof *set) : NULL;
    if (set) {
        *set = (sp_billboard_set){
            .object = object, .mesh = mesh, .upright = upright, .normal = normal};
        free_set(sets->by_mesh[slot]);
        sets->by_mesh[slot] = set;
    }
    bool attached = set && sp_object_set_mesh(scene, object, mesh);
    sp_mesh_destroy(scene, mesh);
    return attached ? set : NULL;
}

static bool clone_set(sp_scene *scene, const sp_billboard_set *original, uint32_t object)
{
    sp_object handle = {sp_id_at(&scene->objects, object)};
    sp_billboard_set *set = attach_set(scene, handle, original->upright, original->normal);
    if (!set || original->emitter) {
        return set && sp_emitter_copy(set, original->emitter);
    }
    return sp_billboards_set(scene, handle, original->items, (int)original->count);
}

static bool clone_sets(sp_scene *scene, uint32_t root, uint32_t copy)
{
    for (uint32_t from = root, to = copy; from;) {
        const sp_billboard_set *original = sp_set_at(scene, sp_object_at(scene, from)->mesh);
        if (original && !clone_set(scene, original, to)) {
            return false;
        }
        from = sp_object_next(scene, from, root);
        to = sp_object_next(scene, to, copy);
    }
    return true;
}

static void destroy_sets(sp_scene *scene)
{
    sp_billboard_sets *sets = sp_sets_of(scene);
    for (size_t slot = 0; slot < sets->slot_count; slot++) {
        free_set(sets->by_mesh[slot]);
    }
    sp_texture_destroy(scene->device, sets->spot);
    sp_sorter_free(&sets->sorter);
    free(sets->entries);
    free((void *)sets->by_mesh);
    free(sets);
    scene->billboards = NULL;
}

static bool install_hooks(sp_scene *scene)
{
    sp_billboard_sets *sets = scene->billboards ? NULL : sp_alloc(1, sizeof *sets);
    if (sets) {
        sets->hooks = (sp_billboard_hooks){
            .face = sp_face_sets, .clone = clone_sets, .destroy = destroy_sets};
        scene->billboards = &sets->hooks;
    }
    return scene->billboards != NULL;
}

// Like the mesh, the material is left to the object.
static bool give_default_material(sp_scene *scene, sp_object object, bool additive)
{
    sp_billboard_sets *sets = sp_sets_of(scene);
    if (!sets->spot.id) {
        sets->spot = sp_texture_spot(scene->device);
    }
    sp_material_desc desc = {
        .texture = sets->spot,
        .alpha_mode = additive ? SP_ALPHA_ADD : SP_ALPHA_BLEND,
        .unlit = true,
    };
    sp_material material = sets->spot.id ? sp_material_create(scene, &desc) : (sp_material){0};
    bool given = material.id && sp_object_set_material(scene, object, material);
    sp_material_destroy(scene, material);
    return given;
}

static bool check_look(const sp_billboards_desc *desc)
{
    return sp_check_vec3("normal", desc->normal) &&
           (!desc->additive || !desc->material.id ||
            sp_fail("additive is for the default material: give yours SP_ALPHA_ADD"));
}

sp_billboard_set *sp_set_create(sp_scene *scene, const sp_billboards_desc *desc)
{
    if (!sp_scene_exists(scene) || !check_look(desc) || !install_hooks(scene)) {
        return NULL;
    }
    sp_object object = sp_object_create(
        scene,
        &(sp_object_desc){.material = desc->material, .parent = desc->parent, .name = desc->name});
    bool ready =
        object.id && (desc->material.id || give_default_material(scene, object, desc->additive));
    sp_billboard_set *set =
        ready ? attach_set(scene, object, desc->upright, sp_vec3_normalize(desc->normal)) : NULL;
    if (!set) {
        sp_object_destroy(scene, object);
    }
    return set;
}
