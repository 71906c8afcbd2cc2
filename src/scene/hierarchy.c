// The tree of objects. Nothing here recurses, so it may be of any depth.
#include "scene/scene.h"

void sp_object_link(sp_scene *scene, uint32_t slot, uint32_t parent)
{
    sp_object_record *object = sp_object_at(scene, slot);
    sp_object_record *owner = sp_object_at(scene, parent);
    object->parent = parent;
    object->previous_sibling = owner->last_child;
    object->next_sibling = 0;
    if (owner->last_child) {
        sp_object_at(scene, owner->last_child)->next_sibling = slot;
    } else {
        owner->first_child = slot;
    }
    owner->last_child = slot;
    object->pose = SP_NO_POSE; // It may have had its old parent's weights.
    object->changed = true;
    scene->version++;
}

void sp_object_unlink(sp_scene *scene, uint32_t slot)
{
    const sp_object_record *object = sp_object_at(scene, slot);
    sp_object_record *owner = sp_object_at(scene, object->parent);
    if (object->previous_sibling) {
        sp_object_at(scene, object->previous_sibling)->next_sibling = object->next_sibling;
    } else {
        owner->first_child = object->next_sibling;
    }
    if (object->next_sibling) {
        sp_object_at(scene, object->next_sibling)->previous_sibling = object->previous_sibling;
    } else {
        owner->last_child = object->previous_sibling;
    }
    scene->version++;
}

static inline uint32_t next_of(const sp_object_record *objects, uint32_t slot, uint32_t root)
{
    if (objects[slot].first_child) {
        return objects[slot].first_child;
    }
    for (; slot != root; slot = objects[slot].parent) {
        if (objects[slot].next_sibling) {
            return objects[slot].next_sibling;
        }
    }
    return 0;
}

uint32_t sp_object_next(const sp_scene *scene, uint32_t slot, uint32_t root)
{
    return next_of(sp_object_at(scene, 0), slot, root);
}

// Its parent must be up to date.
static inline void place(sp_object_record *restrict object, const sp_object_record *parent,
                         const sp_mesh_record *mesh)
{
    if (object->parent) {
        sp_affine_multiply(&object->world, &object->local, &parent->world);
    } else {
        object->world = object->local;
    }
    object->inherited_flags = object->flags | parent->inherited_flags;
    if (object->mesh) {
        object->box = sp_affine_box(&object->world, &mesh->box);
        object->mirrored = sp_affine_mirrors(&object->world);
    }
    object->changed = false;
}

// Places every changed object among `root` and its descendants, and all below those.
static void place_below(const sp_scene *scene, uint32_t root)
{
    sp_object_record *objects = sp_object_at(scene, 0);
    const sp_mesh_record *meshes = sp_mesh_at(scene, 0);
    uint32_t slot = root ? root : objects[0].first_child;
    for (; slot; slot = next_of(objects, slot, root)) {
        sp_object_record *object = &objects[slot];
        if (object->changed) {
            place(object, &objects[object->parent], &meshes[object->mesh]);
            for (uint32_t child = object->first_child; child; child = objects[child].next_sibling) {
                objects[child].changed = true;
            }
        }
    }
}

void sp_object_place(sp_scene *scene, uint32_t slot)
{
    if (scene->placed_version == scene->version) {
        return;
    }
    uint32_t highest_changed = 0;
    for (; slot; slot = sp_object_at(scene, slot)->parent) {
        highest_changed = sp_object_at(scene, slot)->changed ? slot : highest_changed;
    }
    if (highest_changed) {
        place_below(scene, highest_changed);
    }
}

void sp_scene_place(sp_scene *scene)
{
    if (scene->placed_version != scene->version) {
        place_below(scene, 0);
        if (scene->pose_hooks) {
            scene->pose_hooks->place(scene);
        }
        scene->placed_version = scene->version;
    }
}
