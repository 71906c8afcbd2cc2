// The tree of objects. Nothing here recurses, so it may be of any depth.
#include "scene/scene.h"

void sp_scene_empty_list(sp_scene *scene, sp_list_kind kind)
{
    sp_change_lists *lists = scene->lists;
    for (size_t i = 0; i < lists->counts[kind]; i++) {
        sp_object_at(scene, lists->slots[kind][i])->listed &= (uint8_t) ~(1u << kind);
    }
    lists->counts[kind] = 0;
}

static void stop_listing(sp_scene *scene)
{
    sp_scene_empty_list(scene, SP_LIST_CHANGED);
    sp_scene_empty_list(scene, SP_LIST_MOVED);
    scene->listing = false;
}

bool sp_object_list(sp_scene *scene, sp_object_record *object, sp_list_kind kind)
{
    sp_change_lists *lists = scene->lists;
    if (object->listed & 1u << kind) {
        return true;
    }
    if (lists->counts[kind] < lists->limit) {
        lists->slots[kind][lists->counts[kind]++] = (uint32_t)(object - sp_object_at(scene, 0));
        object->listed |= 1u << kind;
    } else {
        stop_listing(scene);
    }
    return true;
}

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
    object->checked_version = 0;
    scene->inherits_anew = true;
    sp_object_mark_changed(scene, object);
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
                          const sp_mesh_record *meshes, bool inherits)
{
    if (inherits) {
        object->inherited_flags = object->flags | parent->inherited_flags;
        object->inherited_layers = object->layers ? object->layers : parent->inherited_layers;
    }
    if (object->mesh) {
        object->box = sp_affine_box(&object->world, &meshes[object->mesh].box);
        object->mirrored = sp_affine_mirrors(&object->world);
    }
    object->changed = false;
}

// Places all the descendants of an object that is up to date, and has some.
static void place_descendants(sp_object_record *objects, const sp_mesh_record *meshes,
                              sp_object_record *root, bool inherits)
{
    sp_object_record *parent = root;
    for (uint32_t slot = root->first_child;;) {
        sp_object_record *object = &objects[slot];
        sp_affine_multiply(&object->world, &object->local, &parent->world);
        finish(object, parent, meshes, inherits);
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

static inline void place(sp_object_record *objects, const sp_mesh_record *meshes,
                         sp_object_record *object, bool inherits)
{
    if (object->parent) {
        sp_affine_multiply(&object->world, &object->local, &objects[object->parent].world);
    } else {
        object->world = object->local;
    }
    finish(object, &objects[object->parent], meshes, inherits);
}

// Looks through the whole scene for the changed objects, and places them and all below them.
static void place_all(sp_scene *scene)
{
    sp_object_record *objects = sp_object_at(scene, 0);
    const sp_mesh_record *meshes = sp_mesh_at(scene, 0);
    bool inherits = scene->inherits_anew;
    for (uint32_t slot = objects[0].first_child; slot;) {
        sp_object_record *object = &objects[slot];
        if (object->changed) {
            place(objects, meshes, object, inherits);
            if (object->first_child) {
                place_descendants(objects, meshes, object, inherits);
            }
        } else if (object->first_child) {
            slot = object->first_child;
            continue;
        }
        slot = next_beside(objects, slot, 0);
    }
    scene->moved_skins = UINT64_MAX;
    scene->steps += scene->objects.slot_count;
}

// Places one object, and tells the poses and the queries.
static void place_and_tell(sp_scene *scene, sp_object_record *object)
{
    place(sp_object_at(scene, 0), sp_mesh_at(scene, 0), object, true);
    scene->moved_skins |= object->skins;
    scene->steps++;
    if (object->mesh) {
        sp_object_mark_moved(scene, object);
    }
}

// An object that is listed before one of its ancestors is placed twice. Once that has cost as much
// as looking through the whole scene would, the lists are given up.
static void place_listed(sp_scene *scene)
{
    const sp_change_lists *lists = scene->lists;
    uint64_t most_steps = scene->steps + scene->objects.slot_count;
    for (size_t i = 0; i < lists->counts[SP_LIST_CHANGED]; i++) {
        uint32_t root = lists->slots[SP_LIST_CHANGED][i];
        const sp_object_record *object = sp_object_at(scene, root);
        if (!object->changed || (object->parent && sp_object_at(scene, object->parent)->changed)) {
            continue;
        }
        for (uint32_t slot = root; slot; slot = sp_object_next(scene, slot, root)) {
            place_and_tell(scene, sp_object_at(scene, slot));
        }
        if (scene->steps > most_steps) {
            stop_listing(scene);
        }
    }
    sp_scene_empty_list(scene, SP_LIST_CHANGED);
}

// Places an object, and leaves what is below it for later.
static void place_alone(sp_scene *scene, sp_object_record *object)
{
    place_and_tell(scene, object);
    for (uint32_t slot = object->first_child; slot; scene->steps++) {
        sp_object_record *child = sp_object_at(scene, slot);
        child->changed = true;
        if (scene->listing && slot != object->way_down) {
            sp_object_list(scene, child, SP_LIST_CHANGED);
        }
        slot = child->next_sibling;
    }
}

void sp_object_place(sp_scene *scene, uint32_t slot)
{
    if (scene->placed_version == scene->version || !slot) {
        return;
    }
    sp_object_record *objects = sp_object_at(scene, 0);
    objects[slot].way_down = 0;
    while (objects[slot].parent && objects[slot].checked_version != scene->branch_version) {
        objects[objects[slot].parent].way_down = slot;
        slot = objects[slot].parent;
        scene->steps++;
    }
    for (; slot; slot = objects[slot].way_down) {
        objects[slot].checked_version = scene->branch_version;
        if (objects[slot].changed) {
            place_alone(scene, &objects[slot]);
        }
    }
}

void sp_scene_place(sp_scene *scene)
{
    if (scene->placed_version == scene->version) {
        return;
    }
    if (scene->listing) {
        place_listed(scene);
    }
    if (!scene->listing) {
        place_all(scene);
    }
    if (scene->pose_hooks) {
        scene->pose_hooks->place(scene);
    }
    scene->inherits_anew = false;
    scene->placed_version = scene->version;
}
