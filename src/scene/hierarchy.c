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

static uint32_t next_after_descendants(const sp_scene *scene, uint32_t slot, uint32_t root)
{
    while (slot != root) {
        const sp_object_record *object = sp_object_at(scene, slot);
        if (object->next_sibling) {
            return object->next_sibling;
        }
        slot = object->parent;
    }
    return 0;
}

uint32_t sp_object_next(const sp_scene *scene, uint32_t slot, uint32_t root)
{
    uint32_t child = sp_object_at(scene, slot)->first_child;
    return child ? child : next_after_descendants(scene, slot, root);
}

// Its parent must be up to date.
static inline void place(const sp_scene *scene, sp_object_record *object)
{
    sp_affine *world = &object->instance.world;
    if (object->parent) {
        const sp_object_record *parent = sp_object_at(scene, object->parent);
        *world = sp_affine_multiply(&object->local, &parent->instance.world);
        object->inherited_flags = object->flags | parent->inherited_flags;
    } else {
        *world = object->local;
        object->inherited_flags = object->flags;
    }
    object->box = sp_affine_box(world, &sp_mesh_at(scene, object->mesh)->box);
    object->mirrored = sp_affine_mirrors(world);
    object->changed = false;
}

// Places every changed object among `root` and its descendants, and all below those.
static void place_below(sp_scene *scene, uint32_t root)
{
    uint32_t slot = root ? root : sp_object_next(scene, 0, 0);
    for (; slot; slot = sp_object_next(scene, slot, root)) {
        sp_object_record *object = sp_object_at(scene, slot);
        if (!object->changed) {
            continue;
        }
        place(scene, object);
        for (uint32_t child = object->first_child; child;) {
            sp_object_record *record = sp_object_at(scene, child);
            record->changed = true;
            child = record->next_sibling;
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
        scene->placed_version = scene->version;
    }
}
