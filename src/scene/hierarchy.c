// The tree of objects. Nothing here recurses, so it may be of any depth.
#include "scene/scene.h"

void sp_object_link(sp_scene *scene, uint32_t slot, uint32_t parent)
{
    sp_object_record *object = sp_object_at(scene, slot);
    sp_object_record *owner = sp_object_at(scene, parent);
    object->parent = parent;
    object->previous_sibling = slot;
    object->next_sibling = 0;
    if (owner->first_child) {
        sp_object_record *first = sp_object_at(scene, owner->first_child);
        object->previous_sibling = first->previous_sibling;
        sp_object_at(scene, first->previous_sibling)->next_sibling = slot;
        first->previous_sibling = slot;
    } else {
        owner->first_child = slot;
    }
    object->pose = SP_NO_POSE; // It may have had its old parent's weights.
    object->changed = true;
    scene->version++;
}

void sp_object_unlink(sp_scene *scene, uint32_t slot)
{
    const sp_object_record *object = sp_object_at(scene, slot);
    sp_object_record *owner = sp_object_at(scene, object->parent);
    uint32_t after = object->next_sibling ? object->next_sibling : owner->first_child;
    sp_object_at(scene, after)->previous_sibling = object->previous_sibling;
    if (owner->first_child == slot) {
        owner->first_child = object->next_sibling;
    } else {
        sp_object_at(scene, object->previous_sibling)->next_sibling = object->next_sibling;
    }
    scene->version++;
}

// The next object among `root` and its descendants that is not below `slot`.
static inline uint32_t next_beside(const sp_object_record *objects, uint32_t slot, uint32_t root)
{
    for (; slot != root; slot = objects[slot].parent) {
        if (objects[slot].next_sibling) {
            return objects[slot].next_sibling;
        }
    }
    return 0;
}

uint32_t sp_object_next(const sp_scene *scene, uint32_t slot, uint32_t root)
{
    const sp_object_record *objects = sp_object_at(scene, 0);
    return objects[slot].first_child ? objects[slot].first_child : next_beside(objects, slot, root);
}

// All but the world matrix. Its parent must be up to date.
static inline void finish(sp_object_record *restrict object, const sp_object_record *parent,
                          const sp_mesh_record *meshes)
{
    object->inherited_flags = object->flags | parent->inherited_flags;
    object->inherited_layers = object->layers ? object->layers : parent->inherited_layers;
    if (object->mesh) {
        object->box = sp_affine_box(&object->world, &meshes[object->mesh].box);
        object->mirrored = sp_affine_mirrors(&object->world);
    }
    object->changed = false;
}

// Places all the descendants of an object that is up to date, and has some.
static void place_descendants(sp_object_record *objects, const sp_mesh_record *meshes,
                              sp_object_record *root)
{
    sp_object_record *parent = root;
    for (uint32_t slot = root->first_child;;) {
        sp_object_record *object = &objects[slot];
        sp_affine_multiply(&object->world, &object->local, &parent->world);
        finish(object, parent, meshes);
        slot = object->first_child;
        if (slot) {
            parent = object;
            continue;
        }
        for (slot = object->next_sibling; !slot; parent = &objects[parent->parent]) {
            if (parent == root) {
                return;
            }
            slot = parent->next_sibling;
        }
    }
}

// Places every changed object among `root` and its descendants, and all below those.
static void place_below(const sp_scene *scene, uint32_t root)
{
    sp_object_record *objects = sp_object_at(scene, 0);
    const sp_mesh_record *meshes = sp_mesh_at(scene, 0);
    for (uint32_t slot = root ? root : objects[0].first_child; slot;) {
        sp_object_record *object = &objects[slot];
        if (object->changed) {
            if (object->parent) {
                sp_affine_multiply(&object->world, &object->local, &objects[object->parent].world);
            } else {
                object->world = object->local;
            }
            finish(object, &objects[object->parent], meshes);
            if (object->first_child) {
                place_descendants(objects, meshes, object);
            }
        } else if (object->first_child) {
            slot = object->first_child;
            continue;
        }
        slot = next_beside(objects, slot, root);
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
