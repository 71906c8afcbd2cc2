// Questions about an object and its descendants.
#include "scene/scene.h"

sp_object sp_scene_find(sp_scene *scene, sp_object root, const char *name)
{
    if (!sp_check_root(scene, root) || !(name || sp_fail("the name is NULL"))) {
        return (sp_object){0};
    }
    uint32_t first = sp_slot_of(root.id);
    uint32_t slot = first;
    do {
        const char *own = sp_object_at(scene, slot)->name;
        if (own && strcmp(own, name) == 0) {
            return (sp_object){sp_id_at(&scene->objects, slot)};
        }
        slot = sp_object_next(scene, slot, first);
    } while (slot);
    sp_fail("no object is named \"%s\"", name);
    return (sp_object){0};
}

sp_bounds sp_scene_bounds(sp_scene *scene, sp_object root)
{
    sp_bounds bounds = sp_bounds_empty();
    if (!sp_check_root(scene, root)) {
        return bounds;
    }
    sp_scene_place(scene);
    uint32_t first = sp_slot_of(root.id);
    uint32_t slot = first;
    do {
        const sp_object_record *object = sp_object_at(scene, slot);
        const sp_mesh_record *mesh = sp_mesh_at(scene, object->mesh);
        int corners = sp_object_takes_part(object, 0) ? mesh->corner_count : 0;
        const sp_vec3 *posed =
            corners && scene->pose_hooks ? scene->pose_hooks->positions(scene, slot) : NULL;
        for (int i = 0; i < corners; i++) {
            uint32_t vertex = mesh->corners[i];
            bounds = sp_bounds_add(
                bounds,
                posed ? posed[vertex] : sp_affine_point(&object->world, mesh->positions[vertex]));
        }
        slot = sp_object_next(scene, slot, first);
    } while (slot);
    return bounds;
}
